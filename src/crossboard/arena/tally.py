"""Wins, draws and losses in games that are independent of each other."""

from dataclasses import asdict, dataclass
from math import log, sqrt


@dataclass
class Tally:
    """One player's results."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    def add(self, score: float) -> None:
        self.wins += score == 1
        self.draws += score == 0.5
        self.losses += score == 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def margin(self) -> float:
        """Half of the score's 95% interval. A win and a loss are added, so that it is never 0."""
        games = self.games + 2
        mean = (self.wins + 1 + self.draws / 2) / games
        return 1.96 * sqrt(((self.wins + 1 + self.draws / 4) / games - mean**2) / games)

    def logit(self) -> tuple[float, float]:
        """The score as a logit, and the variance of that."""
        score = (self.wins + self.draws / 2 + 0.5) / (self.games + 1)
        return log(score / (1 - score)), 1 / ((self.games + 1) * score * (1 - score))

    def percentage(self) -> str:
        return f"{self.score:.0%} ± {100 * self.margin:.0f}"

    def __str__(self) -> str:
        return f"{self.percentage()} (+{self.wins} ={self.draws} -{self.losses})"

    def facts(self) -> dict[str, float]:
        return asdict(self) | {"score": round(self.score, 4)}
