"""What a search is asked for, and what it finds."""

from msgspec import Struct

from crossboard.notation import Action


class Limit(Struct, frozen=True):
    """A search ends at the first of these that it reaches. With none, it goes on until it is
    stopped or can go no deeper.

    `mate` asks for a forced mate in at most that many moves. If the mover has no royal piece it
    is a tsume problem, and each of its moves must check.
    """

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    mate: int | None = None
    by_checks: bool = False
    """Whether `mate` is a tsume problem even though the mover has a royal piece."""


class Variation(Struct, frozen=True):
    """A line of play, and what it is worth to the side to move: either `points`, in hundredths
    of a pawn, or `mate`, the moves to the end of the game, negative if it is losing."""

    moves: list[Action]
    points: int | None
    mate: int | None
    depth: int
    nodes: int
    seconds: float
    no_mate: bool = False
    """Whether a mate was asked for, and it is proved that there is none so short."""
