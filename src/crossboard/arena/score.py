"""A's score against B, and the difference in Elo that it implies."""

from collections.abc import Callable
from functools import cached_property
from math import log, log10, sqrt
from statistics import fmean, pvariance
from typing import Literal, NamedTuple

from crossboard.api.game import Game
from crossboard.arena.game import FORFEIT
from crossboard.notation import Status
from crossboard.notation.side import first_sides_score

ENOUGH_EVIDENCE = log(0.95 / 0.05)
_Z = 1.96  # This gives intervals of 95%.


class _Result(NamedTuple):
    points: float
    """A's."""
    identity: int
    """A hash of A's side, the setup, the moves and the winner."""
    is_forfeit: bool
    is_on_time: bool


class Score:
    def __init__(self) -> None:
        self.played: dict[int, _Result] = {}
        """By the game's number."""

    def add(self, game: Game) -> None:
        number, points = game.meta["round"], first_sides_score(game.winner)
        identity = hash((number % 2, game.setup, game.winner, *(move for move, _ in game.moves)))
        how = bool(forfeit_of(game)), game.status == Status.TIME_LIMIT
        self.played[number] = _Result(points if number % 2 else 1 - points, identity, *how)
        vars(self).pop("points", None)

    @cached_property
    def points(self) -> dict[int, float]:
        """A's, in the games that count. A pair that only repeats earlier games tells nothing new.
        It is left out whole or not at all, so that A has each side as often as B."""
        seen, pairs = set(), set()
        for number, result in sorted(self.played.items()):
            if result.identity not in seen:
                seen.add(result.identity)
                pairs.add((number - 1) // 2)
        return {n: each.points for n, each in self.played.items() if (n - 1) // 2 in pairs}

    @property
    def repeats(self) -> int:
        return len(self.played) - len(self.points)

    @property
    def forfeits(self) -> list[int]:
        return self._losses(lambda result: result.is_forfeit)

    @property
    def losses_on_time(self) -> list[int]:
        return self._losses(lambda result: result.is_on_time)

    def _losses(self, is_such: Callable[[_Result], bool]) -> list[int]:
        """A's, and B's."""
        points = [each for number, each in self.points.items() if is_such(self.played[number])]
        return [points.count(0), points.count(1)]

    def first_sides_share(self) -> float:
        return fmean(each if number % 2 else 1 - each for number, each in self.points.items())

    def count(self, points: float) -> int:
        return sum(each == points for each in self.points.values())

    def share(self) -> float:
        return fmean(self.points.values())

    def interval(self) -> tuple[float, float]:
        """Where the true share lies, with 95% confidence. The two games of an opening are not
        independent, so each pair is one sample. One won pair and one lost are added, as Agresti
        and Coull do, so that a short or one-sided run does not look certain."""
        samples = [*map(fmean, self._pairs()), 0.0, 1.0]
        middle, margin = fmean(samples), _Z * sqrt(pvariance(samples) / (len(samples) - 1))
        share = self.share()
        return max(min(middle - margin, share), 0.0), min(max(middle + margin, share), 1.0)

    def _pairs(self) -> list[list[float]]:
        pairs: dict[int, list[float]] = {}
        for number, points in self.points.items():
            pairs.setdefault((number - 1) // 2, []).append(points)
        return list(pairs.values())

    def whole_pairs(self) -> list[float]:
        """A's share of each."""
        return [fmean(pair) for pair in self._pairs() if len(pair) == 2]


class Sprt(NamedTuple):
    """A sequential test of whether A is stronger than B by `high` Elo, or only by `low`. It gives
    the wrong verdict once in twenty if the truth is at either."""

    low: float
    high: float

    def evidence(self, pairs: list[float]) -> float:
        """The log of the likelihood ratio, by the normal approximation. As for the interval, a won
        pair and a lost one are added."""
        samples = [*pairs, 0.0, 1.0]
        low, high = (1 / (1 + 10 ** (-each / 400)) for each in self)
        mean = fmean(samples)
        variance = fmean([each * each for each in samples]) - mean * mean
        return len(pairs) * (high - low) * (2 * mean - low - high) / (2 * variance)

    def verdict(self, pairs: list[float]) -> Literal["passed", "failed"] | None:
        evidence = self.evidence(pairs)
        return None if abs(evidence) < ENOUGH_EVIDENCE else "passed" if evidence > 0 else "failed"


def elo(share: float) -> int | None:
    """None where it is infinite."""
    return round(400 * log10(share / (1 - share))) if 0 < share < 1 else None


def forfeit_of(game: Game) -> str | None:
    """What the engine did, if the game was lost by its failing."""
    comments = game.game_tree.comments_after(game.game_tree.end())
    return next((each.removeprefix(FORFEIT) for each in comments if each.startswith(FORFEIT)), None)
