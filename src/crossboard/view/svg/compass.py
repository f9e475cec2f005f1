"""A small diagram of how a piece moves, to put on its face."""

from collections.abc import Iterable
from math import atan2, degrees, hypot

from crossboard.view.scene import Way
from crossboard.view.svg.markup import element, number

_STEP, _LEAP, _START_OF_A_LINE = 23, 31, 15


def compass(ways: Iterable[Way], ink: str) -> str:
    """For a piece that faces up. A dot is a step or a leap, and an arrow a slide, which is broken
    if it needs a piece to jump. A ring only moves, and a cross only captures."""
    merged: dict[tuple[int, int, bool], Way] = {}
    for way in ways:
        other = merged.get(key := (way.file, way.rank, way.reach > 1), way)
        merged[key] = way._replace(
            moves=way.moves or other.moves,
            captures=way.captures or other.captures,
            hops=way.hops or other.hops,
        )
    marks = "".join(map(_mark, merged.values()))
    return element("g", marks, fill=ink, stroke=ink, stroke_width=3, stroke_linecap="round")


def _mark(way: Way) -> str:
    length = hypot(way.file, way.rank)
    distance = _LEAP if length > 1.5 else _STEP * min(length, 1.2)
    turn = f"rotate({number(degrees(atan2(way.file, way.rank)))})"
    if way.reach > 1:
        shaft = f"M0-{_START_OF_A_LINE}v-2m0-6v-2" if way.hops else f"M0-{_START_OF_A_LINE}V-27"
        head = element("path", d="M-4-26L0-33L4-26Z", stroke_width=1.5)
        return element("g", element("path", d=shaft) + head, transform=turn)
    if not way.moves:
        cross = f"M-4.5-{number(distance)}h9m-4.5-4.5v9"
        return element("path", d=cross, transform=turn, stroke_width=2.6)
    paint = {} if way.captures else {"fill": "none"}
    radius = 2.6 if length > 1.5 else 3.6
    return element("circle", cy=-distance, r=radius, transform=turn, stroke_width=2.4, **paint)
