"""A's score against B, and the difference in Elo that it implies."""

from math import log10, sqrt
from statistics import fmean, pvariance

from crossboard.api.game import Game
from crossboard.arena.game import FORFEIT
from crossboard.notation import Status
from crossboard.notation.side import first_sides_score
from crossboard.record.annotations import main_line

_Z = 1.96  # for 95%


class Score:
    def __init__(self) -> None:
        self.points: dict[int, float] = {}
        """A's, by the game's number."""
        self.first_sides_points = 0.0
        self.forfeits = [0, 0]
        self.losses_on_time = [0, 0]

    def add(self, game: Game) -> None:
        number = game.meta["round"]
        points = first_sides_score(game.winner)
        self.first_sides_points += points
        self.points[number] = points = points if number % 2 else 1 - points
        if points != 0.5:
            self.forfeits[int(points)] += bool(forfeit_of(game))
            self.losses_on_time[int(points)] += game.status == Status.TIME_LIMIT

    def count(self, points: float) -> int:
        return sum(each == points for each in self.points.values())

    def share(self) -> float:
        return fmean(self.points.values())

    def interval(self) -> tuple[float, float]:
        """Where the true share lies, with 95% confidence. The two games of an opening are not
        independent, so each pair is one sample. One won pair and one lost are added, as Agresti
        and Coull do, so that a short or one-sided run does not look certain."""
        pairs: dict[int, list[float]] = {}
        for number, points in self.points.items():
            pairs.setdefault((number - 1) // 2, []).append(points)
        samples = [*map(fmean, pairs.values()), 0.0, 1.0]
        middle, margin = fmean(samples), _Z * sqrt(pvariance(samples) / (len(samples) - 1))
        share = self.share()
        return max(min(middle - margin, share), 0.0), min(max(middle + margin, share), 1.0)


def elo(share: float) -> int | None:
    """None where it is infinite."""
    return round(400 * log10(share / (1 - share))) if 0 < share < 1 else None


def forfeit_of(game: Game) -> str | None:
    """What the engine did, if the game was lost by its failing."""
    line = main_line(game)
    comments = line[-1].comments if line.nodes else line.comments
    return next((each.removeprefix(FORFEIT) for each in comments if each.startswith(FORFEIT)), None)
