"""Moves that are written just as the standards have them, played straight on the kernel.

Any other word is left for `words.py`, which reads it with all the leniency and the messages.
"""

from collections.abc import Mapping

from crossboard.formats.pgn.lexer import Lexer
from crossboard.kernel import lookup
from crossboard.kernel.machine import Machine
from crossboard.styles.schema import Style

# For each side, `letters` has four rows of pieces, each by letter from 1, with 0 for the pawn.
_ALIKE = 32  # This row has a second kind of piece that is written with the same letter.
_PROMOTED = 64  # This row has what the letter means after =.
_DROPPED = 96
_SIDE = 128
_FIRST_RANK = 256


def _digit(data: bytes, index: int) -> int:
    return data[index] - ord("0") if ord("0") <= data[index] <= ord("9") else -1


def _file(data: bytes, index: int) -> int:
    return data[index] - ord("a") if ord("a") <= data[index] <= ord("p") else lookup.ANY


def _rank(data: bytes, index: int, first: int) -> tuple[int, int]:
    """The rank that is numbered here, and where its number ends."""
    number = _digit(data, index)
    if number == 1 and _digit(data, index + 1) >= 0:
        return 10 + _digit(data, index + 1) - first, index + 2
    return (number - first, index + 1) if number >= first else (lookup.ANY, index)


def _sign(data: bytes, index: int) -> int:
    return (data[index] == ord("+")) - (data[index] == ord("-"))


def _capital(data: bytes, index: int) -> int:
    return data[index] & 31 if ord("A") <= data[index] <= ord("Z") else 0


def _letter(data: bytes, index: int) -> int:
    return data[index] & 31 if ord("a") <= data[index] | 32 <= ord("z") else 0


def letter_table(
    *sides: tuple[Style, Mapping[str, tuple[str, ...]]], first_rank: int = 1
) -> tuple[int, ...]:
    """From the style and the letters of each side, or of both."""
    table = [0] * _FIRST_RANK + [first_rank]
    for side, (style, pieces) in (0, sides[0]), (_SIDE, sides[len(sides) - 1]):
        promotions = {key for rule in style.pieces.values() for key in rule.promotes_to}
        for letter, keys in pieces.items():
            if len(letter) < 2 and len(keys) < 3:
                index = side + ord(letter or "@") - ord("@")
                for row, key in zip((0, _ALIKE), keys, strict=False):
                    table[row + index] = lookup.piece_named(key)
                    if key in promotions:
                        table[_PROMOTED + index] = table[row + index]
        for key in style.pieces:
            if len(key) == 1:
                table[side + _DROPPED + ord(key) - ord("@")] = lookup.piece_named(key)
    return tuple(table)


def play(lexer: Lexer, machine: Machine, letters: tuple[int, ...], is_xiangqi: bool) -> bool:
    """Play the word in hand, if exactly one legal move is written so."""
    data, start = lexer.data, lexer.start
    # The data alone cannot tell a check's mark from the Chinese for "forward".
    end = lexer.end - (data[lexer.end - 1] in b"+#" and lexer.text[lexer.end - 1] in "+#")
    if is_xiangqi and _xiangqi(machine, letters, data, start, end, lexer.text):
        return True
    if data[start] == ord("O") and data[start + 1] == ord("-"):
        return _castling(machine, data, start, end)
    return _san(machine, letters, data, start, end)


def _san(machine: Machine, letters: tuple[int, ...], data: bytes, index: int, end: int) -> bool:
    side, first_rank = _SIDE * machine.state.side, letters[_FIRST_RANK]
    letter = _capital(data, index)
    index += letter != 0
    is_drop = data[index] == ord("@")
    index += is_drop
    file = _file(data, index)
    rank, index = _rank(data, index + (file >= 0), first_rank)
    if data[index] == ord("x") and not letter and file < 0:
        return False
    if (data[index] == ord("x") or _file(data, index) >= 0) and not is_drop:
        index += data[index] == ord("x")
        to_file = _file(data, index)
        to_rank, index = _rank(data, index + 1, first_rank)
    else:
        to_file, to_rank, file, rank = file, rank, lookup.ANY, lookup.ANY
    if is_drop:
        piece = letters[side + _DROPPED + letter]
        return index == end and piece != 0 and lookup.play_drop(machine, piece, to_file, to_rank)
    becomes = 0
    if data[index] == ord("=") and _capital(data, index + 1):
        becomes = letters[side + _PROMOTED + _capital(data, index + 1)] or -1
        index += 2
    if becomes < 0 or (not letter and rank >= 0) or index != end:
        return False
    pieces = letters[side + letter], letters[side + _ALIKE + letter]
    # A pawn's move that names no file of origin goes straight on, and is never a capture.
    may_capture = letter != 0 or file >= 0
    origin = file if may_capture else to_file, rank
    return lookup.play_to(machine, pieces, origin, (to_file, to_rank), becomes, may_capture)


def _castling(machine: Machine, data: bytes, start: int, end: int) -> bool:
    index = start + 1
    while data[index] == ord("-") and data[index + 1] == ord("O"):
        index += 2
    is_castling = index == end and end - start in (3, 5)
    return is_castling and lookup.play_castling(machine, 2 if end - start == 3 else -2)


def _xiangqi(
    machine: Machine, letters: tuple[int, ...], data: bytes, index: int, end: int, text: str
) -> bool:
    """C2=5, C+=5 or +C=5 in WXF, and h2e2 or H2-E2 in ICCS."""
    letter, which = _letter(data, index), index + 1
    if data[index] in b"+-":
        letter, which = _letter(data, index + 1), index
    way, number = _sign(data, index + 2), _digit(data, index + 3)
    file, place = _digit(data, which), _sign(data, which)
    if letter and (file > 0 or place) and (way or data[index + 2] in b"=.") and number > 0:
        # In the data, Chinese "front" and "forward" are both +, and the two behind are both -.
        if index + 4 != end or text[which] in "进進退" or text[index + 2] in "前后後":
            return False
        return lookup.play_phrase(machine, letters[letter], file, place, way, number)
    target = index + 2 + (way < 0)
    file, rank = _letter(data, index) - 1, _digit(data, index + 1)
    return target + 2 == end and lookup.play_between(
        machine, file, rank, _letter(data, target) - 1, _digit(data, target + 1), 0
    )
