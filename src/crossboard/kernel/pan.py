"""PAN text to a move's code and back, for boards on which rules apply.

`notation.Action` is the full grammar. This reads the part of it that fits a 16×16 board, without
making an object, and calls the rest unreadable.
"""

from crossboard.kernel import codes, diagram, moves, native
from crossboard.notation import Action

_LONGEST_TEXT = 20
_REMEMBERED = 200_000
_encoded: dict[Action | str, int] = {}
_spelt: dict[int, str] = {}


def _square(data: bytes, index: int) -> tuple[int, int]:
    """Like `diagram.scan_piece`, for a square."""
    file, rank = data[index] - ord("a"), data[index + 1] - ord("0")
    if not (0 <= file < 16 and 1 <= rank <= 9):
        return 0, index
    if rank == 1 and ord("0") <= data[index + 2] <= ord("6"):
        return codes.cell(file, 9 + data[index + 2] - ord("0")), index + 3
    return codes.cell(file, rank - 1), index + 2


def encode(action: Action | str) -> int:
    known = _encoded.get(action)
    if known is None:
        text = str(action)
        if len(text) > _LONGEST_TEXT:
            return moves.UNREADABLE
        if len(_encoded) == _REMEMBERED:
            _encoded.clear()
        written, end = scan(text.encode("ascii", "replace") + native.PADDING, 0)
        known = _encoded[action] = written if end == len(text) else moves.UNREADABLE
    return known


def scan(data: bytes, start: int) -> tuple[int, int]:
    """The action that starts here in a padded text, or UNREADABLE, and where it ends."""
    origin, index = _square(data, start)
    sign = data[index]
    if origin and sign == ord("="):
        operator, target, origin = moves.TRANSFORM, origin, 0
    else:
        if origin:
            if sign not in b"-+~":
                return moves.UNREADABLE, start
            operator = (sign == ord("+")) * moves.CAPTURE + (sign == ord("~")) * moves.CASTLE
        elif sign == ord("+") and _square(data, start + 1)[0]:
            operator = moves.STRIKE
        elif sign == ord(".") and data[start + 1] == sign and data[start + 2] == sign:
            return moves.pack(moves.PASS, 0, 0, 0), start + 3
        else:
            origin, index = diagram.scan_piece(data, start)
            if data[index] not in b"*.":
                return moves.UNREADABLE, start
            operator = moves.DROP if data[index] == ord("*") else moves.DROP_CAPTURE
        target, index = _square(data, index + 1)
        if not target or (operator <= moves.CASTLE and origin == target):
            return moves.UNREADABLE, start
    becomes = 0
    if data[index] == ord("="):
        becomes, index = diagram.scan_piece(data, index + 1)
        if not becomes or operator == moves.STRIKE:
            return moves.UNREADABLE, start
    return moves.pack(operator, origin, target, becomes), index


def spell(move: int) -> str:
    """A move as PAN. The text is shared between games, which saves both time and memory."""
    text = "..." if moves.operator(move) == moves.PASS else _spelt.get(move)
    if text is None:
        if len(_spelt) == _REMEMBERED:
            _spelt.clear()
        origin, becomes = moves.origin(move), moves.becomes(move)
        start = origin and (codes.piece_of if moves.is_drop(move) else codes.square_at)(origin)
        sign = ("-", "+", "~", "~", "+", "*", ".", "")[moves.operator(moves.as_written(move))]
        ending = f"={codes.piece_of(becomes)}" if becomes else ""
        text = _spelt[move] = f"{start or ''}{sign}{codes.square_at(moves.target(move))}{ending}"
    return text


def is_spelt_back(written: int) -> bool:
    """Whether `spell` gives the very text that the code was read from."""
    is_odd_drop = moves.is_drop(written) and (not moves.origin(written) or moves.becomes(written))
    return written >= 0 and not is_odd_drop
