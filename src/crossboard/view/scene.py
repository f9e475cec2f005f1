"""What a picture is made from. The layers that know the rules fill these in."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

Art = Literal["chess", "makruk", "shogi", "xiangqi", "janggi", "sittuyin", "shatranj", "token"]
Point = tuple[int, int]
"""File and rank, from 0 at the first side's left corner."""


class Way(NamedTuple):
    """One direction in which a piece goes, in files to its right and ranks ahead."""

    file: int
    rank: int
    reach: int
    moves: bool
    captures: bool
    hops: bool


class Figure(Struct, frozen=True):
    """One piece. `glyph` picks its shape within `art`; `label` is the same in Latin letters."""

    art: Art
    glyph: str
    label: str
    name: str
    side: int
    promoted: bool = False
    ways: tuple[Way, ...] = ()
    rare_ways: tuple[Way, ...] = ()
    """Those that it has only in some places, or on its first move."""
    image: str = ""
    """An SVG of the user's, as a data: address."""

    @property
    def is_chessman(self) -> bool:
        """Shatranj's art is chess's, on a board of one colour."""
        return self.art in ("chess", "shatranj")


class Held(Struct, frozen=True):
    """One kind of piece in a hand. Those that cannot be dropped are mere trophies."""

    figure: Figure
    count: int
    droppable: bool


class Army(Struct, frozen=True):
    """One side's style, and the markings that its rules put on the board."""

    style: str
    art: Art
    palace: tuple[Point, Point] | None = None
    river: int | None = None
    """How many ranks, from this side's own edge, lie on its bank."""
    goal: frozenset[Point] = frozenset()
    """The squares that it wins by reaching."""
    diagonals: frozenset[Point] = frozenset()
    """The squares where it promotes, if its tradition rules lines through them."""
    checks_to_win: int | None = None
    check_token: str | None = None
    """What its hand holds, in FEEN, for each check that it has given."""
    drops: bool = False
    notation: str = "san"


def slopes(armies: Sequence[Army]) -> dict[Point, int]:
    """Which way the line runs through each square of the diagonals: 1 for /, and -1 for \\."""
    return {
        (file, rank): slope
        for army in armies
        for file, rank in sorted(army.diagonals)
        for slope in (1, -1)
        if army.diagonals & {(file + 1, rank + slope), (file - 1, rank - slope)}
    }


class Mark(Struct, frozen=True):
    """An arrow, or a marked square if its ends are the same: green, red, yellow or blue."""

    origin: Point
    target: Point
    colour: str


class Scene(Struct, frozen=True):
    """One position. Pairs are (first side, second side), and so is `turn`: 0 or 1."""

    width: int
    height: int
    armies: tuple[Army, Army]
    pieces: Mapping[Point, Figure]
    hands: tuple[Sequence[Held], Sequence[Held]]
    turn: int
    feen: str
    last_move: Sequence[Point] = ()
    check: Point | None = None
    marks: Sequence[Mark] = ()
    checks_given: tuple[int, int] = (0, 0)


class ClockFace(Struct, frozen=True):
    """What a side has left, and in which of its periods."""

    seconds: float
    period: int
    moves_left: int | None = None


class Frame(Struct, frozen=True):
    """One position of a game with the move that led to it. The first frame is the setup."""

    scene: Scene
    parent: int | None = None
    """The index of the frame before. Of frames with one parent, the first continues the line."""
    ply: int = 0
    number: str = ""
    """The move's number as its tradition writes it: "12.", "12…" or "23"."""
    move: str = ""
    pan: str = ""
    seconds: float | None = None
    clocks: tuple[ClockFace | None, ClockFace | None] = (None, None)
    glyphs: str = ""
    comments_before: Sequence[str] = ()
    comments: Sequence[str] = ()
    variation: bool = False
    """Whether the frame is off the main line."""
    fault: str | None = None
    """Why this move could not be played; `scene` is then the position before it."""
    loses: bool = False
    """Whether that is how a valid game ended, as when a flag falls, and no fault of the record."""
    evaluation: str = ""
    """What an engine made of the position, if the record says: "+0.3", "#2"."""
    latin: str = ""
    """The move in Latin letters, if `move` is not."""
    asides: Sequence[str] = ()
    """Variations of this move that are only a comment."""
    ending: str = ""
    """How the variation that stops here ends."""


class Player(Struct, frozen=True):
    name: str
    style: str
    elo: int | None = None
    periods: Sequence[str] = ()
    """Each period of the side's time control, in words."""


class Replay(Struct, frozen=True):
    """A whole game. It has no frames if it could not be read at all."""

    title: str
    players: tuple[Player, Player]
    frames: Sequence[Frame]
    result: str
    details: Sequence[tuple[str, str]] = ()
    """Labelled facts: the event, the place, the date."""
    errors: Sequence[str] = ()
    warnings: Sequence[str] = ()
    error_on_frame: int | None = None
    """Which of the errors is also the fault of the main line's last frame."""
    figures: Mapping[str, Figure] = {}
    """Every piece that may appear, by its token in FEEN without any ^."""
    winner: str | None = None
