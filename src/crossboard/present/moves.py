"""A move's number and names, from the board before it."""

from crossboard import movetext
from crossboard.errors import CrossboardError
from crossboard.movetext import san
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard


def number_of(board: BaseBoard) -> str:
    first, second = board.styles
    if first.notation == second.notation == "japanese":
        return str(board.move_number)
    return f"{board.move_number}{'.' if board.turn == 'first' else '…'}"


def names_of(board: BaseBoard, action: Action) -> tuple[str, str]:
    """In the mover's own notation, and in Latin letters if that one is not."""
    name = movetext.write_move(board, action)
    if action.kind == "pass":  # Janggi's files write one as the general's move to its own square.
        return ("pass", "") if name.isascii() else (name, "pass")
    try:
        return name, "" if name.isascii() else movetext.write_move(board, action, "western")
    except CrossboardError:
        return name, str(action)


def legal_names_of(board: BaseBoard, action: Action) -> tuple[str, str]:
    """The same for a move that is known to be legal, which SAN's compiled writer can name."""
    is_san = board.styles[board.turn == "second"].notation == "san" and action.kind != "pass"
    if is_san and (name := san.writer_for(board.setup.pairing).name(board.machine, action)):
        return name, ""
    return names_of(board, action)
