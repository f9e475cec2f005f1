"""What a client and an engine tell each other, whatever the protocol."""

from typing import Literal, Self

from msgspec import Struct

from crossboard.notation import Action
from crossboard.record.clock import Clock
from crossboard.search.opponent import Limit, Variation

Result = Literal["win", "lose", "draw"]

POINTS_TO_ACCEPT_A_DRAW = -100


class TimeLeft(Struct, frozen=True):
    """A clock, in the few terms that the protocols have, and in seconds."""

    left: float
    increment: float = 0
    byoyomi: float = 0
    moves_to_go: int | None = None
    has_increment_first: bool = False
    """Whether this move may use the increment, as under USI. Our clocks add it afterwards."""

    @classmethod
    def of(cls, clock: Clock) -> Self:
        """A delay is told as byōyomi, which is as much as this one move can use."""
        period, *later = clock.periods[clock.period :]
        if period.moves == 1:
            return cls(0, byoyomi=clock.seconds + period.delay)
        if period.moves:
            return cls(clock.seconds, period.inc, period.delay, clock.moves_left)
        byoyomi = later[0].time if later and later[0].moves == 1 else 0
        return cls(clock.seconds, period.inc, period.delay + byoyomi)


class Go(Struct, frozen=True):
    """A search that is asked for. `own` is the mover's clock, and `only` has moves' names."""

    limit: Limit = Limit()
    own: TimeLeft | None = None
    other: TimeLeft | None = None
    only: tuple[str, ...] = ()
    is_infinite: bool = False
    is_pondering: bool = False
    offers_draw: bool = False


class Info(Struct):
    """One line of an engine's thinking. `mate` is in moves, and `rank` counts from 1."""

    moves: list[str] = []
    points: int | None = None
    mate: int | None = None
    is_bound: bool = False
    rank: int = 1
    depth: int = 0
    nodes: int = 0
    seconds: float = 0

    @property
    def is_scored(self) -> bool:
        return self.points is not None or self.mate is not None


class Option(Struct, frozen=True):
    name: str
    type: str
    default: str = ""
    least: int | None = None
    most: int | None = None
    choices: tuple[str, ...] = ()

    def objection_to(self, value: str) -> str | None:
        """What it takes, if this is no such value."""
        if self.type == "check" and value.lower() not in ("true", "false"):
            return "true or false"
        if self.type == "combo" and value.lower() not in map(str.lower, self.choices):
            return f"one of {', '.join(self.choices)}"
        if self.type != "spin":
            return None
        number = whole_number(value)
        if self.least is None or self.most is None:
            return "a whole number" if number is None else None
        fits = number is not None and self.least <= number <= self.most
        return None if fits else f"a whole number from {self.least} to {self.most}"


class Choice(Struct, frozen=True):
    """What an engine does on its turn. It has no `action` if it `resigns`, or `declares` an
    entered king. `variation` is the play that it expects, if it has said."""

    action: Action | None
    variation: Variation | None = None
    resigns: bool = False
    declares: bool = False


def whole_number(text: str) -> int | None:
    digits = text[1:] if text[:1] in "+-" else text
    return int(text) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None
