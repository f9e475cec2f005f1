"""Patterns of pieces and counts of material, as users write them, in any style's letters."""

import re
from collections import Counter
from functools import lru_cache
from itertools import product

from msgspec import Struct

from crossboard.errors import NotationError, quote
from crossboard.movetext import squares
from crossboard.notation import SIDES, Piece, Side, Square
from crossboard.rules import position_matcher
from crossboard.rules.board import BaseBoard
from crossboard.styles.pairing import Pairing

EMPTY = "."

_PLACED = re.compile(r"(\.|\+?[A-Za-z])([a-p][0-9]{1,2}|[0-9]\w{1,2})")
_COUNTED = re.compile(r"([0-9]{0,2})(\+?[A-Z])(\*?)")
# What xiangqi's FEN calls them.
_XIANGQI = {"K": "G", "B": "E", "N": "H"}

Pattern = list[tuple[Piece | None, str]]
"""Each piece, or None for an empty square, with its square as it was written."""


class Army(Struct, frozen=True):
    """A side's material, by letters such as P and +R."""

    least: Counter[str]
    unlimited: frozenset[str]
    allows_others: bool


def read_pattern(text: str) -> Pattern:
    pattern: Pattern = []
    for word in text.replace(",", " ").split() or [""]:
        if not (match := _PLACED.fullmatch(word)):
            raise NotationError(
                f"{quote(word)} is not a piece on a square: write one like Ke1, pd5, +R22 or .e4"
            )
        pattern.append((None if match[1] == EMPTY else Piece.parse(match[1]), match[2]))
    return pattern


def read_material(text: str) -> tuple[Army, Army]:
    sides = re.split(r"\s+[vV][sS]?\s+|(?<![a-z])vs?(?![a-z])", text.replace("…", "..."))
    if len(sides) != 2:
        raise NotationError("write the two sides with v between them, like KRP v KR")
    return _read_army(sides[0]), _read_army(sides[1])


def _read_army(text: str) -> Army:
    listed = "".join(text.upper().split()).removesuffix("...")
    if not text.strip() or _COUNTED.sub("", listed):
        raise NotationError(f"{quote(text.strip())} is not material like KRP, K2R, KRP* or Q...")
    least: Counter[str] = Counter()
    unlimited = set()
    for count, letter, star in _COUNTED.findall(listed):
        least[letter] += int(count or not star)
        unlimited |= {letter} if star else set()
    return Army(least, frozenset(unlimited), text.rstrip().endswith("..."))


@lru_cache(maxsize=64)
def names_in(pairing: Pairing) -> dict[Piece, int]:
    """What a search calls each piece. One that SAN writes as another, like makruk's promoted pawn,
    is that other."""
    letters = {key[-1] for style in pairing.styles for key in style.pieces}
    letters |= {a for s in pairing.styles for rule in s.pieces.values() for a in rule.also_written}
    names = {}
    for fields in product(letters, SIDES, ("", "+", "-"), (False, True), (False, True)):
        piece = Piece(*fields)
        style = pairing.style_of(piece)
        if key := style.key_of(piece):
            named = Piece.parse(style.pieces[key].san_letter or key)
            names[piece] = position_matcher.name_of(named.for_side(piece.side))
    return names


@lru_cache(maxsize=64)
def name_table(pairing: Pairing) -> bytes:
    return position_matcher.name_table(names_in(pairing))


def name_in(pairing: Pairing, piece: Piece) -> int:
    """Of a piece that a user wrote. Raises if its side has none such."""
    style = pairing.style_of(piece)
    if style.fen == "xiangqi" and not style.key_of(piece):
        piece = Piece(_XIANGQI.get(piece.letter, piece.letter), piece.side, piece.state)
    is_promoted_in_vain = piece.state and piece.state + piece.letter not in style.pieces
    if piece not in names_in(pairing) or is_promoted_in_vain:
        raise NotationError(f"{style.name} has no piece {piece}", "unknown-piece")
    return names_in(pairing)[piece]


def placed_on(board: BaseBoard, pattern: Pattern, swap: bool) -> dict[Square, int]:
    """With `swap`, each piece is the other side's, but its square is still as it was written."""
    placed: dict[Square, int] = {}
    for piece, text in pattern:
        square = squares.read(board, text)
        board[square]  # This raises if it is off the board.
        if square in placed:
            raise NotationError(f"{text} is given twice")
        piece = piece and piece.for_side(SIDES[(piece.side == "second") != swap])
        placed[square] = name_in(board.setup.pairing, piece) if piece else 0
    return placed


def counts_of(pairing: Pairing, side: Side, army: Army) -> tuple[Counter[int], Counter[int]]:
    """The least and the most, by name. A royal piece goes without saying."""
    least: Counter[int] = Counter()
    unlimited = set()
    for letter, count in army.least.items():
        name = name_in(pairing, Piece.parse(letter).for_side(side))
        least[name] += count
        unlimited |= {name} if letter in army.unlimited else set()
    for piece, name in names_in(pairing).items():
        is_free = army.allows_others or pairing.rule_of(piece).royal
        if piece.side == side and is_free and name not in least:
            unlimited.add(name)
    return least, least | Counter(dict.fromkeys(unlimited, position_matcher.ANY_NUMBER))
