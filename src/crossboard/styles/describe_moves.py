"""How a piece moves, in words that need no knowledge of Betza's notation."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from crossboard.styles import betza
from crossboard.styles.betza import MovePattern, Offset

_LINES = {
    "in any direction": "K",
    "in a straight line": "W",
    "diagonally": "F",
    "diagonally forward": "fF",
    "diagonally back": "bF",
    "forward": "fW",
    "sideways": "sW",
    "back": "bW",
    "to its left": "lW",
    "to its right": "rW",
}
_NUMBERS = {1: "one", 2: "two", 3: "three"}


class _Way(NamedTuple):
    """What the patterns of one sentence share."""

    verb: str
    leap: tuple[int, int]
    """The longer and the shorter side of a step. One along a line has 0 for the shorter."""
    reach: int
    is_lame: bool
    hops: bool


def move_notes(patterns: Iterable[MovePattern]) -> Iterator[str]:
    """Such as "moves one square forward" and "captures any distance diagonally"."""
    steps: dict[_Way, set[Offset]] = {}
    for each in patterns:
        steps.setdefault(_way_of(each), set()).add(each.step)
    for way, offsets in steps.items():
        yield _words(way, offsets)


def _way_of(pattern: MovePattern) -> _Way:
    short, long = sorted(map(abs, pattern.step))
    verb = "moves" if pattern.captures else "moves, without capturing,"
    leap = long, 0 if short == long else short
    return _Way(
        verb if pattern.moves else "captures", leap, pattern.reach, bool(pattern.legs), pattern.hops
    )


def _words(way: _Way, steps: set[Offset]) -> str:
    long, short = way.leap
    distance = f"{_NUMBERS[long]} square{'s' if long > 1 else ''}"
    if short:
        is_forward = all(ranks == long for _, ranks in steps)
        some = "" if len(steps) == 8 or is_forward else " in some directions"
        ahead = f"{distance} forward" if is_forward else distance
        words = f"{ahead} and {_NUMBERS[short]} across{some}"
    else:
        if long == 1 and way.reach > 1:
            is_unlimited = way.reach == betza.UNLIMITED
            distance = "any distance" if is_unlimited else f"up to {way.reach} squares"
        words = f"{distance} {_directions({(x // long, y // long) for x, y in steps})}"
    if long > 1:
        words += ", again and again" if way.reach > 1 else ""
        words += ", unless a piece is in the way" if way.is_lame else ", jumping over any piece"
    return f"{way.verb} {words}{', over exactly one piece' if way.hops else ''}"


def _directions(steps: set[Offset]) -> str:
    names = []
    for name, text in _LINES.items():
        if (line := {each.step for each in betza.parse(text)}) <= steps:
            names.append(name)
            steps = steps - line
    *others, last = [*names, "along some diagonals"] if steps else names
    return f"{', '.join(others)} or {last}" if others else last
