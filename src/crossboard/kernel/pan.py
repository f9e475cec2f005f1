"""PAN text to a move's code and back, for boards on which rules apply.

`notation.Action` is the full grammar. This reads the part of it that fits a 16×16 board, without
making an object, and calls the rest unreadable.
"""

from crossboard.kernel import codes

PADDING = bytes(8)  # after a text, so that looking a few bytes ahead needs no check

_LONGEST_TEXT = 20
_REMEMBERED = 200_000
_encoded: dict[str, int] = {}
_spelt: dict[int, str] = {}


def _square(data: bytes, index: int) -> int:
    """Like `_piece`, gives a code with the length of its text in the next field up, or 0."""
    file = data[index] - ord("a")
    rank = data[index + 1] - ord("0")
    if not (0 <= file < 16 and 1 <= rank <= 9):
        return 0
    more = data[index + 2] - ord("0")
    if rank == 1 and 0 <= more <= 6:
        return 3 << codes.TARGET | codes.CORNER + (9 + more) * codes.ROW + file
    return 2 << codes.TARGET | codes.CORNER + (rank - 1) * codes.ROW + file


def _piece(data: bytes, index: int) -> int:
    end = index
    piece = codes.BARE
    if data[end] == ord("+") or data[end] == ord("-"):
        piece = codes.PLUS if data[end] == ord("+") else codes.MINUS
        end += 1
    letter = data[end]
    if ord("a") <= letter <= ord("z"):
        piece |= codes.SECOND
    elif not ord("A") <= letter <= ord("Z"):
        return 0
    end += 1
    if data[end] == ord("^"):
        piece |= codes.CARET
        end += 1
    if data[end] == ord("'"):
        piece |= codes.FOREIGN
        end += 1
    return (end - index) << codes.TARGET | (letter & 31) << codes.LETTER | piece


def encode(text: str) -> int:
    code = _encoded.get(text)
    if code is None:
        if len(text) > _LONGEST_TEXT:
            return codes.UNREADABLE
        if len(_encoded) == _REMEMBERED:
            _encoded.clear()
        code = scan(text.encode("ascii", "replace") + PADDING, 0)
        code -= len(text) * codes.ONE_LONG
        code = _encoded[text] = code if 0 <= code < codes.ONE_LONG else codes.UNREADABLE
    return code


def scan(data: bytes, start: int) -> int:
    """The action that starts here in a padded text, plus ONE_LONG for each of its bytes."""
    origin = _square(data, start)
    index = start + (origin >> codes.TARGET)
    sign = data[index]
    if origin and sign == ord("="):
        operator, target, origin = codes.TRANSFORM, origin, 0
    else:
        if origin:
            if sign not in b"-+~":
                return codes.UNREADABLE
            operator = (sign == ord("+")) * codes.CAPTURE + (sign == ord("~")) * codes.CASTLE
        elif sign == ord("+") and _square(data, start + 1):
            operator = codes.STRIKE
        elif sign == ord(".") and data[start + 1] == sign and data[start + 2] == sign:
            return 3 * codes.ONE_LONG | codes.PASS << codes.OPERATOR
        else:
            origin = _piece(data, start)
            index = start + (origin >> codes.TARGET)
            if data[index] != ord("*") and data[index] != ord("."):
                return codes.UNREADABLE
            operator = codes.DROP if data[index] == ord("*") else codes.DROP_CAPTURE
        target = _square(data, index + 1)
        index += 1 + (target >> codes.TARGET)
        if not target or (operator <= codes.CASTLE and origin == target):
            return codes.UNREADABLE
    becomes = 0
    if data[index] == ord("="):
        becomes = _piece(data, index + 1)
        if not becomes or operator == codes.STRIKE:
            return codes.UNREADABLE
        index += 1 + (becomes >> codes.TARGET)
    return (
        (index - start) * codes.ONE_LONG
        | operator << codes.OPERATOR
        | (becomes & codes.FIELD) << codes.BECOMES
        | (target & codes.FIELD) << codes.TARGET
        | origin & codes.FIELD
    )


def screen(moves: list[tuple[str, float]], start: int, even: int, odd: int) -> int:
    """The index of the next move that is unreadable or needs an operator outside its side's set.
    `even` and `odd` are the sets for moves at such indexes."""
    for ply in range(start, len(moves)):
        text, _ = moves[ply]
        move = encode(text)
        if move < 0:
            return ply
        needed = 1 << (move >> codes.OPERATOR)
        if move >> codes.BECOMES & codes.FIELD and move >> codes.OPERATOR != codes.TRANSFORM:
            needed |= 1 << codes.PROMOTES
        if needed & ~(odd if ply & 1 else even):
            return ply
    return len(moves)


def spell(move: int) -> str:
    """A move as PAN. The text is shared between games, which saves both time and memory."""
    text = _spelt.get(move)
    if text is None:
        if len(_spelt) == _REMEMBERED:
            _spelt.clear()
        text = _spelt[move] = _spell_anew(move)
    return text


def _spell_anew(move: int) -> str:
    operator, origin = move >> codes.OPERATOR, move & codes.FIELD
    if operator == codes.PASS:
        return "..."
    target, becomes = (
        codes.square_at(move >> codes.TARGET & codes.FIELD),
        move >> codes.BECOMES & codes.FIELD,
    )
    ending = f"={codes.piece_of(becomes)}" if becomes else ""
    if operator <= codes.EN_PASSANT:
        return f"{codes.square_at(origin)}{'-+~~'[operator]}{target}{ending}"
    if operator in (codes.DROP, codes.DROP_CAPTURE):
        return f"{codes.piece_of(origin)}{'*' if operator == codes.DROP else '.'}{target}"
    return f"{'+' if operator == codes.STRIKE else ''}{target}{ending}"
