"""Sittuyin's pieces: carved figures on plinths, lacquered red or black."""

from functools import cache

from crossboard.view.svg.carving import EBONY, IVORY, Finish, Part, carved, oval, rounded
from crossboard.view.svg.makruk import horse

_LACQUER = Finish("#c92a1e", "#9c1a12", "#3a0b07", "#ffe3a3", "#ffe3a3")


def _plinth(half: int) -> Part:
    return Part(f"M{-half} 41L{3 - half} 32H{half - 3}L{half} 41Z", f"M{7 - half} 36.5H{half - 7}")


_FIGURES: dict[str, tuple[Part, ...]] = {
    # Min-gyi: seated, with winged shoulders and a spired crown.
    "K": (
        Part("M8 0C18 0 24-4 29-12C31-2 27 5 20 9Z", paired=True),
        Part(
            "M-9-2C-20 0-23 8-24 20C-33 22-34 30-29 33H29C34 30 33 22 24 20C23 8 20 0 9-2Z",
            "M-12 4Q0 16 12 4M-15 11Q-15 22-2 21M15 11Q15 22 2 21M-24 26Q0 31 24 26",
        ),
        _plinth(35),
        Part(oval(0, -8, 10, 11), "", oval(-4, -8, 1.6) + oval(4, -8, 1.6)),
        Part(
            "M-12-13L-17-25L-9-22L-10-31L-4-30L0-46L4-30L10-31L9-22L17-25L12-13Z",
            "M-9-16H9M-5-24H5",
        ),
    ),
    # Sit-ke: helmeted, with his sword raised.
    "F": (
        Part("M-27 10C-31-4-31-20-24-33C-21-20-21-4-22 10Z", "M-25.5-18V2"),
        Part(
            "M-4 1C-11 3-14 9-20 11L-28 10L-28 17C-22 20-16 18-11 15L-17 33H23"
            "C20 26 23 18 21 11C20 5 16 2 10 1Z",
            "M-5 6L12 22M-8 24H16",
        ),
        _plinth(26),
        Part(oval(3, -6, 9, 10), "", oval(-0.5, -5, 1.5) + oval(6.5, -5, 1.5)),
        Part("M-11-10C-7-14-7-21 0-23L3-30L6-23C13-21 13-14 17-10Z", "M-4-13H10"),
    ),
    # Sin: the elephant, with its saddle cloth.
    "S": (
        Part("M-3-16L-5-26Q7-21 19-26L17-16Z"),
        Part("M-28 3Q-35 8-44 3Q-37 14-25 9Z"),
        Part(
            "M-10-17C4-20 33-22 34 3L33 33H21L19 18Q8 21-2 18L-3 33H-16L-17 10L-24 7"
            "C-28 12-28 19-25 25L-32 28C-39 18-37 6-36-6C-36-24-18-26-10-17Z",
            "M-18-14C-5-19-3 0-15 5Q-19 2-19-2M2-16V8H21V-15",
            oval(-27, -8, 2.1) + "M11.5-9L16-3L11.5 3L7-3Z",
        ),
        _plinth(35),
    ),
    # Yahhta: a pavilion on wheels.
    "R": (
        Part("M-19-6H19V20H-19Z", "", "M-6 14V4Q0-5 6 4V14Z"),
        Part("M-32-12Q-20-9-12-20H12Q20-9 32-12Q29-3 22-3H-22Q-29-3-32-12Z", "M-19-7H19"),
        Part("M-21-27Q-8-24-3-33L0-40L3-33Q8-24 21-27Q19-18 13-18H-13Q-19-18-21-27Z", "M-9-22H9"),
        Part("M-31 16H31V25H-31Z"),
        _plinth(33),
        Part(oval(17, 23, 10), oval(17, 23, 6.5), oval(17, 23, 2.4), paired=True),
    ),
    # Nè: a foot soldier, crouching behind his shield.
    "P": (
        Part("M-21 33C-23 17-16 6-6 3H6C16 6 23 17 21 33Z"),
        _plinth(24),
        Part(oval(0, -19, 4.5)),
        Part(oval(0, -6, 11), "", oval(-4, -6, 1.5) + oval(4, -6, 1.5)),
        Part(oval(0, 20, 11), "M-7.5 13Q0 7 7.5 13", oval(0, 20, 3)),
    ),
}

GLYPHS = frozenset({*_FIGURES, "N"})


@cache
def sittuyin_piece(glyph: str, side: int, *, monochrome: bool) -> str:
    # In print, red would be as black as the other side.
    finish = EBONY if side else IVORY if monochrome else _LACQUER
    if glyph == "N":
        plinth = Part("M-22 26H23V33H-22Z"), _plinth(29)
        return rounded(horse(finish)) + carved(plinth, finish)
    return carved(_FIGURES[glyph], finish)
