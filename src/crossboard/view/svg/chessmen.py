"""Chess's six pieces, from a font, and the pieces of its variants, drawn to match them."""

from itertools import permutations
from typing import NamedTuple

from crossboard.view.svg.carving import Finish, Part, carved, oval
from crossboard.view.svg.lettering import outlines
from crossboard.view.svg.markup import element, placed
from crossboard.view.words import WHITE_CHESSMEN

_INK, _PALE = "#161412", "#e4e0d8"
_FINISHES = Finish("#ffffff", "", _INK, _INK, ""), Finish(_INK, "", _INK, _PALE, "")
_FOOT = 39


class Glyph(NamedTuple):
    """One of the font's pieces, by its black character."""

    character: str
    x: float = 0
    scale: float = 0.106


_BASE = Part("M-27 39V35Q-27 29-20 29H20Q27 29 27 35V39Z", "M-19 29H19")

_DRAWINGS: dict[str, tuple[Glyph | Part, ...]] = {
    **{character: (Glyph(character),) for character in WHITE_CHESSMEN},
    # The font's pawn is as tall as its king.
    "♟": (Glyph("♟", scale=0.09),),
    "archbishop": (Glyph("♝", 11, 0.102), Glyph("♞", -18, 0.08)),
    "chancellor": (Glyph("♜", 16, 0.104), Glyph("♞", -18, 0.08)),
    # The vizier, in his turban.
    "ferz": (
        Part("M-19 30C-12 22-9 14-9 4H9C9 14 12 22 19 30Z"),
        _BASE,
        Part("M-9-26C-9-34-3-35 0-41C3-35 9-34 9-26Z"),
        Part(
            "M-15 3C-33-2-32-26-9-28H9C32-26 33-2 15 3Z",
            "M-8-27H8M-23-6Q-2-10 15-25M-24-15Q-12-18-3-26M3-16Q12-9 23-7M10-21Q17-16 24-15",
            oval(0, -5, 3.2),
        ),
        Part("M-15 3H15Q18 6.5 15 10H-15Q-18 6.5-15 3Z", "M-13 3H13M-8 10H8"),
    ),
    "alfil": (
        Part("M-15 30C-11 20-12 10-14 0H14C12 10 11 20 15 30Z"),
        _BASE,
        Part(
            "M12-26C22-39 43-34 43-16C43-2 34 11 26 11C20 11 15 4 12-2Z",
            "M25-26C33-28 37-22 36-14",
            paired=True,
        ),
        Part("M12 0C14 10 20 16 30 18C19 25 9 18 5 7Z", "M9 8Q13 17 22 19", paired=True),
        Part(
            "M0-36C12-36 19-27 19-16C19-6 12-1 9 5C7 11 7 18 6 24Q0 28-6 24C-7 18-7 11-9 5"
            "C-12-1-19-6-19-16C-19-27-12-36 0-36Z",
            "M16-27C23-12 13-3 9 5C7 11 7 18 6 24M-16-27C-23-12-13-3-9 5C-7 11-7 18-6 24"
            "M-3 5H3M-2.5 11H2.5M-2 17H2",
            oval(-9, -15, 2.6) + oval(9, -15, 2.6),
        ),
    ),
    "lancer": (
        Part("M28-25L-4-36L6-25L-4-16L28-14Z"),
        Part("M28 39V-24H33V39Z"),
        Part("M30.5-45C33-38 37-33 37-29L30.5-22L24-29C24-33 28-38 30.5-45Z", "M30.5-35v7"),
        Glyph("♞", -12, 0.074),
    ),
    "archer": (
        Part("M12-42L-8-6L12 30L-8-6Z"),
        Part(
            "M12-42C13-35 32-32 32-16Q29-6 32 4C32 20 13 23 12 30C10 20 26 16 26 4Q23-6 26-16"
            "C26-28 10-32 12-42Z"
        ),
        Part("M-8-6H36V-11L45-6L36-1V-6Z"),
        Glyph("♞", -20, 0.07),
    ),
    "cannon": (
        Part("M-34 39L-8 8H8L20 39Z"),
        Part(oval(-34, 12, 6)),
        Part("M-32 0L24-36L36-17L-19 22C-30 29-42 9-32 0Z", "M-17-8L-5 11M15-28L26-12"),
        Part("M21-40Q25-43 28-39L41-19Q43-15 38-13Z"),
        Part(
            oval(2, 19, 20),
            oval(2, 19, 14) + "M2 5V33M-12 19H16M-8 9L12 29M-8 29L12 9",
            oval(2, 19, 4),
        ),
    ),
    # A helmet with its visor down.
    "guard": (
        Part("M-4-28C-6-42 14-46 26-36C14-36 8-33 5-26Z"),
        Part("M-17 30L-13 14H13L17 30Z"),
        _BASE,
        Part(
            "M-22-6C-22-36 22-36 22-6V12L0 21L-22 12Z",
            "M0-27V-13M0-3V18M-13 4V10M-7 5V13M7 5V13M13 4V10",
            "M-17-11H17V-5H-17Z",
        ),
    ),
    # A foot soldier, behind a round shield.
    "hoplite": (
        Part("M22 39V-20H26V39Z"),
        Part("M24-40L30-24L24-18L18-24Z"),
        Glyph("♟", -4, 0.09),
        Part(oval(-8, 20, 18), oval(-8, 20, 16.5), oval(-8, 20, 5)),
    ),
    # The khan's guard, behind a shield.
    "kheshig": (
        Glyph("♞", -4, 0.104),
        Part(oval(19, 17, 23), oval(19, 17, 21.5) + oval(19, 17, 14), oval(19, 17, 5.5)),
    ),
    "yurt": (
        Part("M-10-22C-9-33 9-33 10-22Z"),
        Part(
            "M-36 3H36L37 38H-37Z",
            "M-34 15H-13M13 15H34M-34 27H-13M13 27H34",
            "M-8 36V12H8V36Z",
        ),
        Part(
            "M-40 4C-34-8-22-17-11-22H11C22-17 34-8 40 4Z",
            "M-35 4H35M-9-22H9M-7-18L-21 0M7-18L21 0M0-18V0",
        ),
    ),
    "khan": (
        Part("M-34 39C-34 25-23 19-10 16H10C23 19 34 25 34 39Z", "M-20 24L-8 36M20 24L8 36"),
        Part(
            "M-17-8H17V5C17 16 8 21 0 30C-8 21-17 16-17 5Z",
            "M-14 15Q-10 21 0 30Q10 21 14 15M-11 0L-5 2M11 0L5 2M-9 16C-9 7 9 7 9 16M0 17V22",
        ),
        Part("M-17-16C-16-28-7-31-3-36H3C7-31 16-28 17-16Z"),
        Part(oval(0, -39, 4.2)),
        Part(
            "M-21-4L-34-29L-15-20L0-27L15-20L34-29L21-4Q0-9-21-4Z",
            "M-15-20L0-27L15-20M-17-5Q0-9 17-5",
            oval(0, -16, 3) + oval(-17, -13, 2.3) + oval(17, -13, 2.3),
        ),
    ),
}

# Two characters are a piece that has something of both. The first stands behind.
_DRAWINGS |= {
    rear + front: (Glyph(rear, 13, 0.1 if rear != "♟" else 0.08), Glyph(front, -19, 0.072))
    for rear, front in permutations(WHITE_CHESSMEN, 2)
}

GLYPHS = frozenset(_DRAWINGS)


def chessman(glyph: str, side: int) -> str:
    return "".join(
        carved([part], _FINISHES[side])
        if isinstance(part, Part)
        else _from_font(part, side, overlaps=index > 0)
        for index, part in enumerate(_DRAWINGS[glyph])
    )


def _from_font(glyph: Glyph, side: int, *, overlaps: bool) -> str:
    drawing, silhouette = outlines().chess[
        glyph.character if side else WHITE_CHESSMEN[glyph.character]
    ]
    # A font leaves the inside of a piece empty, so the silhouette goes beneath. Its pale edge
    # parts a black piece from another behind it.
    edge: dict[str, str | float] = {}
    if overlaps and side:
        edge = {"stroke": _PALE, "stroke_width": 40, "stroke_linejoin": "round"}
    inside = element("path", d=silhouette, fill=_PALE if side else "#ffffff", **edge)
    lines = element("path", d=drawing, fill=_INK)
    return element("g", inside + lines, transform=placed(glyph.x, _FOOT, glyph.scale))
