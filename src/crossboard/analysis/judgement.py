"""How bad a move was, from what the position was worth before it and after."""

from math import exp
from typing import Self

from msgspec import Struct

from crossboard.api.board import Board
from crossboard.notation import Action, Side
from crossboard.search.results import Variation
from crossboard.styles.schema import Style

# A lead of this many points wins about three games in four. It takes more where pieces come back.
_SCALE, _SCALE_WITH_DROPS = 272, 600
_MOST_POINTS = 1000


class Fault(Struct, frozen=True):
    name: str
    plural: str
    glyph: int
    sign: str
    least_loss: float
    """In the mover's expected score, which runs from 0 to 1."""


FAULTS = (
    Fault("inaccuracy", "inaccuracies", 6, "?!", 0.05),
    Fault("mistake", "mistakes", 2, "?", 0.10),
    Fault("blunder", "blunders", 4, "??", 0.15),
)


class Evaluation(Struct, frozen=True):
    """What a position is worth to the first side. Where the game is over it has only `result`,
    that side's score; where the engine gave no score, only `moves`."""

    turn: Side
    moves: list[Action] = []
    points: int | None = None
    mate: int | None = None
    depth: int = 0
    result: float | None = None

    @classmethod
    def of(cls, variation: Variation, turn: Side) -> Self:
        """A variation's score is for the side to move."""
        points, mate, sign = variation.points, variation.mate, 1 if turn == "first" else -1
        return cls(
            turn, variation.moves, points and points * sign, mate and mate * sign, variation.depth
        )

    def bounded_points(self, side: Side) -> int | None:
        """For that side. Beyond a point, more makes no difference."""
        points = self.points
        if self.result is not None:
            points = round((2 * self.result - 1) * _MOST_POINTS)
        elif self.mate:
            points = self.mate * _MOST_POINTS
        if points is None:
            return None
        return max(min(points, _MOST_POINTS), -_MOST_POINTS) * (1 if side == "first" else -1)

    def __str__(self) -> str:
        if self.result is not None:
            return {1.0: "1-0", 0.0: "0-1"}.get(self.result, "draw")
        if self.mate:
            return f"#{self.mate}"
        return "?" if self.points is None else f"{self.points / 100:+.2f}"


def judge(
    before: Evaluation, played: Action, after: Evaluation, styles: tuple[Style, Style]
) -> tuple[int | None, Fault | None]:
    """The points that the move lost, and its fault. The engine's own choice loses none. Without a
    score before it and after, the loss is not known."""
    had, has = before.bounded_points(before.turn), after.bounded_points(before.turn)
    if had is None or has is None or not before.moves:
        return None, None
    if before.moves[0] == played:
        return 0, None
    loss = expected_score(had, styles) - expected_score(has, styles)
    fault = next((each for each in reversed(FAULTS) if loss >= each.least_loss), None)
    return max(had - has, 0), fault


def expected_score(points: int, styles: tuple[Style, Style]) -> float:
    """From 0 to 1, for the side that leads by these bounded points."""
    scale = _SCALE_WITH_DROPS if any(s.captures.change_side for s in styles) else _SCALE
    return 1 / (1 + exp(-points / scale))


def share_of(evaluation: Evaluation, board: Board) -> float:
    """The expected score of the side that is to move on the board."""
    return expected_score(evaluation.bounded_points(board.turn) or 0, board.styles)
