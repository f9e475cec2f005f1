"""The position as FEEN, and the ranks that FEN and SFEN share with it."""

from array import array
from collections.abc import Sequence

from crossboard.kernel import codes, native
from crossboard.kernel.state import State
from crossboard.kernel.text import Text, spelling

_LONGEST_RANK = 4 * 16 + 1


def _epin(piece: int) -> int:
    prefix = ("-", "+", "", "")[(piece & codes.PREFIX) // codes.PLUS]
    letter = chr(ord("`" if piece & codes.SECOND else "@") + (piece >> codes.LETTER))
    suffix = ("", "'", "^", "^'")[piece & codes.SUFFIX]
    return spelling(prefix + letter + suffix)


_EPIN = array("i", [_epin(piece) for piece in range(codes.PIECES)])


def write(state: State, text: Text) -> None:
    write_ranks(state, _EPIN, text)
    text.put(ord(" "))
    _hand(state, 0, text)
    text.put(ord("/"))
    _hand(state, 1, text)
    text.put(ord(" "))
    text.put(state.letters[state.side])
    text.put(ord("/"))
    text.put(state.letters[state.side ^ 1])


def write_ranks(state: State, spellings: Sequence[int], text: Text) -> None:
    """`spellings` has one for each piece."""
    text.reserve(state.tables.height * _LONGEST_RANK)
    data, at, width = text.data, text.length, state.tables.width
    for rank in range(state.tables.height - 1, -1, -1):
        run = 0
        for square in range(codes.cell(0, rank), codes.cell(width, rank)):
            piece = state.cells[square]
            if not piece:
                run += 1
                continue
            if run:
                at, run = _run(data, at, run), 0
            if square == state.passant or state.tables.flags[piece] & codes.MARKS:
                piece = state.shown_at(square)
            letters = spellings[piece]
            while letters:
                data[at] = letters & 255
                at += 1
                letters >>= 8
        if run:
            at = _run(data, at, run)
        data[at] = ord("/")
        at += 1
    text.length = at - 1


def _run(data: bytearray, at: int, squares: int) -> int:
    if squares > 9:
        data[at], at, squares = ord("1"), at + 1, squares - 10
    data[at] = ord("0") + squares
    return at + 1


def _hand(state: State, holder: int, text: Text) -> None:
    """Largest counts first, and then in the order of the pieces' codes."""
    kinds = 0
    if not native.IS_C:
        orders = native.zeros(codes.PIECES)
    for index in range(state.held_kinds):
        slot, count = state.held[index] - codes.hand_cell(holder, 0), state.cells[state.held[index]]
        if 0 <= slot < codes.PIECES and count:
            order, at = count * codes.PIECES + codes.PIECES - 1 - slot, kinds
            while at and orders[at - 1] < order:
                orders[at] = orders[at - 1]
                at -= 1
            orders[at] = order
            kinds += 1
    for index in range(kinds):
        if orders[index] >= 2 * codes.PIECES:
            text.number(orders[index] // codes.PIECES)
        text.spell(_EPIN[codes.PIECES - 1 - orders[index] % codes.PIECES])
