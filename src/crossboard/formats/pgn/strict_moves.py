"""Moves that are written just as the standards have them, played straight on the kernel.

Any other word is left for `words.py`, which reads it with all the leniency and the messages.
"""

from collections.abc import Mapping

from crossboard.formats.pgn.lexer import Lexer
from crossboard.kernel import lookup
from crossboard.kernel.machine import Machine
from crossboard.styles.schema import Style

# `letters` has three rows of the first side's pieces, each by letter from 1, with 0 for the pawn.
ALIKE = 32  # This row has a second kind of piece that is written with the same letter.
PROMOTED = 64  # This row has what the letter means after =.


def _digit(data: bytes, index: int) -> int:
    return data[index] - ord("0") if ord("0") <= data[index] <= ord("9") else -1


def _file(data: bytes, index: int) -> int:
    return data[index] - ord("a") if ord("a") <= data[index] <= ord("p") else lookup.ANY


def _rank(data: bytes, index: int) -> int:
    return data[index] - ord("1") if ord("1") <= data[index] <= ord("9") else lookup.ANY


def _sign(data: bytes, index: int) -> int:
    return (data[index] == ord("+")) - (data[index] == ord("-"))


def _capital(data: bytes, index: int) -> int:
    return data[index] & 31 if ord("A") <= data[index] <= ord("Z") else 0


def _letter(data: bytes, index: int) -> int:
    return data[index] & 31 if ord("a") <= data[index] | 32 <= ord("z") else 0


def letter_table(style: Style, pieces: Mapping[str, tuple[str, ...]]) -> tuple[int, ...]:
    table = [0] * (PROMOTED + 32)
    promotions = {key for rule in style.pieces.values() for key in rule.promotes_to}
    for letter, keys in pieces.items():
        if len(letter) < 2 and len(keys) < 3:
            index = ord(letter or "@") - ord("@")
            for row, key in zip((0, ALIKE), keys, strict=False):
                table[row + index] = lookup.piece_named(key)
                if key in promotions:
                    table[PROMOTED + index] = table[row + index]
    return tuple(table)


def play(lexer: Lexer, machine: Machine, letters: tuple[int, ...], is_xiangqi: bool) -> bool:
    """Play the word in hand, if exactly one legal move is written so."""
    data, start = lexer.data, lexer.start
    end = lexer.end - (data[lexer.end - 1] in b"+#")
    if is_xiangqi:
        return _xiangqi(machine, letters, data, start, end, lexer.text)
    if data[start] == ord("O"):
        return _castling(machine, data, start, end)
    return _san(machine, letters, data, start, end)


def _san(machine: Machine, letters: tuple[int, ...], data: bytes, index: int, end: int) -> bool:
    letter = _capital(data, index)
    index += letter != 0
    file = _file(data, index)
    index += file >= 0
    rank = _rank(data, index)
    index += rank >= 0
    if data[index] == ord("x") and not letter and file < 0:
        return False
    if data[index] == ord("x") or _file(data, index) >= 0:
        index += data[index] == ord("x")
        to_file, to_rank = _file(data, index), _rank(data, index + 1)
        index += 2
    else:
        to_file, to_rank, file, rank = file, rank, lookup.ANY, lookup.ANY
    becomes = 0
    if data[index] == ord("=") and _capital(data, index + 1):
        becomes = letters[PROMOTED + _capital(data, index + 1)] or -1
        index += 2
    if becomes < 0 or (not letter and rank >= 0) or index != end:
        return False
    pieces = letters[letter], letters[ALIKE + letter]
    # A pawn's move that names no file of origin is never a capture.
    may_capture = letter != 0 or file >= 0
    return lookup.play_to(machine, pieces, (file, rank), (to_file, to_rank), becomes, may_capture)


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
