"""A move's number and names, from the board before it."""

from functools import lru_cache

from crossboard import movetext
from crossboard.movetext import san
from crossboard.notation import Action, Piece, Square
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
    if name.isascii():
        return name, ""
    piece = action.piece or (action.origin and board[action.origin])
    return name, _western(name, action, piece, board.width, board.height)


def legal_names_of(board: BaseBoard, action: Action) -> tuple[str, str]:
    """The same for a move that is known to be legal, which SAN's compiled writer can name."""
    if board.styles[board.turn == "second"].notation == "san" and (
        name := san.writer_for(board.setup.pairing).name(board.machine, action)
    ):
        return name, ""
    return names_of(board, action)


@lru_cache(maxsize=16_384)
def _western(japanese: str, action: Action, piece: Piece | None, width: int, height: int) -> str:
    """Shogi's Western notation, with numbers for both file and rank: P-76, Bx22+, G58-48, S*52.
    The origin is given where the Japanese name had to tell one piece from another."""

    def numbers(square: Square) -> str:
        file, rank = width - square.file, height - square.rank
        return f"{file},{rank}" if max(file, rank) > 9 else f"{file}{rank}"

    origin, target = action.origin, action.target
    if not piece or not target:
        return str(action)
    start = numbers(origin) if origin and not _HINTS.isdisjoint(japanese) else ""
    sign = {"drop": "*", "capture": "x"}.get(action.kind, "-")
    promotion = "=" if "不成" in japanese else ""
    if becomes := action.becomes:
        promotion = "+" if becomes.letter == piece.letter else f"={becomes.letter}"
    return f"{piece.state}{piece.letter}{start}{sign}{numbers(target)}{promotion}"
