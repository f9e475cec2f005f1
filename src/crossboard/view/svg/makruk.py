"""Makruk's pieces: four turned on a lathe, a carved horse, and the cowrie."""

from functools import cache

from crossboard.view.svg.carving import EBONY, IVORY, Finish, rounded
from crossboard.view.svg.markup import element

# A tier is one curve of the profile, from the top down, as the (radius, y) of a cubic Bézier.
Tier = tuple[tuple[float, float], ...]

_TURNED: dict[str, tuple[Tier, ...]] = {
    # Khun: the tallest, with a spire in steps like a chedi's.
    "K": (
        ((0, -46), (2, -39), (9, -32), (5, -26)),
        ((7, -26), (13, -26), (13, -19), (9, -19)),
        ((11, -19), (20, -18), (20, -11), (16, -11)),
        ((16, -11), (24, -9), (35, -5), (35, 4)),
        ((35, 4), (35, 17), (16, 19), (14, 27)),
        ((17, 27), (22, 27), (22, 33), (20, 33)),
        ((23, 33), (29, 33), (30, 38), (30, 41)),
    ),
    # Khon: a lotus bud on a stem.
    "S": (
        ((0, -34), (3, -20), (22, -16), (23, 1)),
        ((23, 1), (23, 14), (10, 16), (9, 23)),
        ((12, 23), (17, 23), (17, 29), (12, 29)),
        ((12, 29), (16, 34), (24, 33), (24, 41)),
    ),
    # Met: the khun's small companion.
    "M": (
        ((0, -13), (2, -8), (8, -4), (4, 2)),
        ((5, 2), (11, 5), (20, 7), (20, 15)),
        ((20, 15), (20, 25), (9, 26), (8, 33)),
        ((11, 33), (16, 33), (17, 38), (17, 41)),
    ),
    # Ruea: squat and wide, like a lidded bowl.
    "R": (
        ((0, -13), (5, -12), (8, -9), (7, -5)),
        ((9, -5), (17, -4), (22, -2), (24, 2)),
        ((25, 2), (34, 3), (40, 7), (40, 13)),
        ((40, 13), (41, 15), (41, 18), (40, 20)),
        ((40, 20), (39, 28), (31, 32), (24, 34)),
        ((25, 34), (29, 35), (30, 38), (30, 41)),
    ),
}
_HORSE_BASE: tuple[Tier, ...] = (
    ((21, 26), (26, 26), (26, 33), (23, 33)),
    ((24, 33), (29, 33), (30, 38), (30, 41)),
)
_HORSE = (
    "M-19 26C-25 13-14 2-5-8C-9-7-12-6-15-4C-18 0-22 4-27 3C-32 2-35-3-33-8"
    "C-29-16-23-27-13-33L-13-44L-4-37C17-39 28-22 27-3C27 9 22 18 20 26Z"
)
_MANE = "M-4-37C17-39 28-22 27-3C27 9 22 18 20 26H11C14 14 19 4 18-7C17-20 11-29-1-30Z"
_HORSE_LINES = (
    "M-1-30C11-29 17-20 18-7C19 4 14 14 11 25M7-28L10-33M13-22L19-26M17-13L24-15M18-3H25"
    "M16 7L23 9M14 16L20 18M-5-8C0-11 2-15 1-19M-29 0L-24-5"
)

GLYPHS = frozenset({*_TURNED, "N", "P"})


@cache
def makruk_piece(glyph: str, side: int, promoted: bool) -> str:
    finish = EBONY if side else IVORY
    if glyph == "P":
        shape = _cowrie(finish, overturned=promoted)
    elif glyph == "N":
        shape = horse(finish) + _turned(_HORSE_BASE, finish)
    else:
        shape = _turned(_TURNED[glyph], finish)
    return rounded(shape)


def _band(tiers: tuple[Tier, ...], left: float, right: float) -> str:
    """The path round a profile, between two fractions of its radius: -1 and 1 for all of it."""

    def side(curves: list[Tier], reach: float) -> str:
        return "".join(
            "L{}C{} {} {}".format(*(f"{radius * reach:g} {y}" for radius, y in curve))
            for curve in curves
        )

    down = side(list(tiers), right)
    up = side([tier[::-1] for tier in reversed(tiers)], left)
    return f"M{down[1:]}{up}Z"


def _turned(tiers: tuple[Tier, ...], finish: Finish) -> str:
    whole = _band(tiers, -1, 1)
    joints = [tier[0] for tier in tiers[1:]]
    grooves = "".join(f"M{1 - radius} {y}H{radius - 1}" for radius, y in joints)
    return (
        element("path", d=whole, fill=finish.body)
        + element("path", d=_band(tiers, 0.45, 1), fill=finish.shade)
        + element("path", d=grooves, stroke=finish.line, stroke_width=1.8)
        + element("path", d=whole, stroke=finish.edge, stroke_width=2.8)
    )


def horse(finish: Finish) -> str:
    return (
        element("path", d=_HORSE, fill=finish.body)
        + element("path", d=_MANE, fill=finish.shade)
        + element("path", d=_HORSE_LINES, stroke=finish.line, stroke_width=1.8)
        + element("circle", cx=-14, cy=-21, r=2.5, fill=finish.line)
        + element("path", d=_HORSE, stroke=finish.edge, stroke_width=2.8)
    )


def _cowrie(finish: Finish, *, overturned: bool) -> str:
    """Seen from above: rings on its back, or its toothed mouth once it is turned over."""
    edge: dict[str, str | float] = {"stroke": finish.edge, "stroke_width": 2.8}
    rim = element("ellipse", cy=9, rx=27, ry=23, fill=finish.shade, **edge)
    face = element("ellipse", cy=3, rx=27, ry=23, fill=finish.body, **edge)
    if overturned:
        marks = element("ellipse", cy=3, rx=12, ry=9.5, fill=finish.accent)
        marks += element(
            "ellipse",
            cy=3,
            rx=18,
            ry=15,
            stroke=finish.accent,
            stroke_width=7,
            stroke_dasharray="3.2 4.22",
            stroke_linecap="butt",
        )
    else:
        line: dict[str, str | float] = {"stroke": finish.line, "stroke_width": 1.8}
        marks = element("ellipse", cy=2, rx=17, ry=14, **line)
        marks += element("ellipse", cy=1, rx=7.5, ry=6, fill=finish.shade, **line)
    return rim + face + marks
