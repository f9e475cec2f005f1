"""Betza's notation for how a piece moves, as XBoard extends it."""

import re
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from crossboard.errors import StyleError, quote

UNLIMITED = 15

Offset = tuple[int, int]
"""Files to the mover's right, and ranks forward."""

_LEAPS = {
    "W": (1, 0),
    "F": (1, 1),
    "D": (2, 0),
    "N": (2, 1),
    "A": (2, 2),
    "H": (3, 0),
    "C": (3, 1),
    "L": (3, 1),
    "Z": (3, 2),
    "J": (3, 2),
    "G": (3, 3),
}
_COMPOUNDS = {"K": "WF", "Q": "WF", "R": "W", "B": "F"}
_RIDERS = "QRB"
_MODES = "mcenpg"
_DIRECTIONS = "fblrvsh"
# XBoard writes these in Betza, but a style file has a key for each.
_KEYS_INSTEAD = {
    "i": "for a first move of two squares, use the key double_step",
    "O": "for castling, use the keys castling and castles",
}
_AXES = {
    "f": [(0, 1)],
    "b": [(0, -1)],
    "r": [(1, 0)],
    "l": [(-1, 0)],
    "v": [(0, 1), (0, -1)],
    "s": [(1, 0), (-1, 0)],
}
_TERM = re.compile(r"([a-z]*)([A-Z])(\2|[0-9]{1,2})?")
_DIRECTION = re.compile(r"[fblr]h|[fbv][lrs]|[lrs][fbv]|([fblrvs])\1?")


class MovePattern(Struct, frozen=True):
    """One direction of one way to move: `step`, repeated up to `reach` times."""

    step: Offset
    reach: int = 1
    moves: bool = True
    captures: bool = True
    en_passant: bool = False
    legs: tuple[Offset, ...] = ()
    """The squares on which a lame leap can be blocked."""
    hops: bool = False
    lands_behind_screen: bool = False
    keeps_to_zone: bool = False
    """It ends in the zone that it must start from. A style's key says so, and no letter."""


@cache
def parse(text: str) -> tuple[MovePattern, ...]:
    if stray := _TERM.sub("", text):
        raise StyleError(f"cannot read {quote(stray)} in {quote(text)}: a term is like fmW or R4")
    patterns = (pattern for term in _TERM.findall(text) for pattern in _term(*term))
    return tuple(dict.fromkeys(patterns))


def _term(modifiers: str, atom: str, repeat: str) -> Iterator[MovePattern]:
    term = quote(modifiers + atom + repeat)
    if atom not in _LEAPS and atom not in _COMPOUNDS:
        hint = _KEYS_INSTEAD.get(atom) or f"use one of {' '.join(_LEAPS | _COMPOUNDS)}"
        raise StyleError(f"{term}: {atom} is no atom; {hint}")
    if unknown := set(modifiers) - set(_MODES + _DIRECTIONS):
        hint = _KEYS_INSTEAD.get(min(unknown)) or f"use one of {' '.join(_MODES + _DIRECTIONS)}"
        raise StyleError(f"{term}: {min(unknown)} is no modifier; {hint}")
    reach = UNLIMITED if repeat or atom in _RIDERS else 1
    if repeat.isdigit():
        reach = min(int(repeat), UNLIMITED) or UNLIMITED
    hops = "p" in modifiers or "g" in modifiers
    if hops and (reach == 1 or "n" in modifiers):
        raise StyleError(f"{term}: only a rider that is not lame can hop; try pR or gQ")
    if "e" in modifiers and reach > 1:
        raise StyleError(f"{term}: only a single step can take en passant; try ceF")
    directions = "".join(letter for letter in modifiers if letter in _DIRECTIONS)
    if _DIRECTION.sub("", directions):
        raise StyleError(f"{term}: h must follow f, b, l or r, as in fhN")
    either = not set(modifiers) & set("mce")
    for leap in _COMPOUNDS.get(atom, atom):
        for step in _steps(_LEAPS[leap], directions):
            yield MovePattern(
                step,
                reach,
                moves=either or "m" in modifiers,
                captures=either or "c" in modifiers,
                en_passant="e" in modifiers,
                legs=_legs(step) if "n" in modifiers else (),
                hops=hops,
                lands_behind_screen="g" in modifiers,
            )


def _steps(leap: Offset, directions: str) -> list[Offset]:
    long, short = leap
    steps = {(x * a, y * b) for x, y in (leap, (short, long)) for a in (1, -1) for b in (1, -1)}
    # An orthogonal leap has no direction to narrow, so fs means forward or sideways.
    groups = [match[0] for match in _DIRECTION.finditer(directions)]
    if short == 0:
        groups = list(directions.replace("h", ""))
    return sorted(step for step in steps if not groups or any(_fits(step, g) for g in groups))


def _fits(step: Offset, group: str) -> bool:
    """The last letter gives the long way of the leap, and the first a side that it leans to."""

    def along(letter: str) -> int:
        return max(step[0] * x + step[1] * y for x, y in _AXES[letter])

    leans = along(group[0]) > 0
    return leans and (group[-1] == "h" or along(group[-1]) == max(map(abs, step)))


def _legs(step: Offset) -> tuple[Offset, ...]:
    """A lame leaper goes straight first, then diagonally, as xiangqi's horse does."""
    x, y = step
    right, forward = (x > 0) - (x < 0), (y > 0) - (y < 0)
    return tuple(
        (right * max(abs(x) - left, 0), forward * max(abs(y) - left, 0))
        for left in range(1, max(abs(x), abs(y)))
    )
