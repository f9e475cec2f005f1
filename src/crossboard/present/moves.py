"""A move's number and names, from the board before it."""

from crossboard import movetext
from crossboard.movetext.japanese import numbers_of
from crossboard.notation import Action, Square
from crossboard.rules.board import BaseBoard

_HINTS = frozenset("左右直上引寄(")


def number_of(board: BaseBoard) -> str:
    first, second = board.styles
    if first.notation == second.notation == "japanese":
        return str(board.move_number)
    return f"{board.move_number}{'.' if board.turn == 'first' else '…'}"


def names_of(board: BaseBoard, action: Action) -> tuple[str, str]:
    """In the mover's own notation, and in Latin letters if that one is not."""
    name = movetext.write_move(board, action)
    return name, "" if name.isascii() else _western(board, action, name)


def _western(board: BaseBoard, action: Action, japanese: str) -> str:
    """Shogi's Western notation, with numbers for both file and rank: P-76, Bx22+, G58-48, S*52.
    The origin is given where the Japanese name had to tell one piece from another."""
    origin, target = action.origin, action.target
    piece = action.piece or (board[origin] if origin and board.contains(origin) else None)
    if not piece or not target:
        return str(action)
    start = _numbers(board, origin) if origin and not _HINTS.isdisjoint(japanese) else ""
    sign = "*" if not origin else "x" if board[target] else "-"
    promotion = "=" if "不成" in japanese else ""
    if becomes := action.becomes:
        promotion = "+" if becomes.letter == piece.letter else f"={becomes.letter}"
    return f"{piece.state}{piece.letter}{start}{sign}{_numbers(board, target)}{promotion}"


def _numbers(board: BaseBoard, square: Square) -> str:
    file, rank = numbers_of(board, square)
    return f"{file}{',' * (max(file, rank) > 9)}{rank}"
