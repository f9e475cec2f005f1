"""Finding by self-play what the weaker of two styles must be given, for a fair game or for odds."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, islice
from math import sqrt
from random import Random

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.arena.candidates import Candidate, candidates, forced_loss
from crossboard.arena.game import play
from crossboard.arena.openings import sound_opening
from crossboard.arena.tally import Tally
from crossboard.errors import SetupError
from crossboard.live.game import Computer
from crossboard.search.levels import LEVELS
from crossboard.styles import registry
from crossboard.styles.reinforcing import Gains, reinforced, whole_start
from crossboard.styles.schema import Style

_BATCH, _OPENING_PLIES, _OPENING_NODES = 20, 8, 1000
_MOST_TRIES = 5  # how many times `games` one search may play
_POINTS_A_LOGIT = 330  # the lead that scores 73%
_LOGITS_A_STEP = 1.1  # This is about 190 Elo, or a score of 75%.
_DOUBT = 0.2  # the variance, in logits, of a start's score about what its material foretells

Spread = Callable[[Callable[[int], float], Iterable[int]], Iterable[float]]
"""Plays a game for each seed, as `map` would, and gives the scores in any order."""


def ladder(first: Style, second: Style) -> dict[str, float]:
    """The names of the odds, each with the logit of the first style's score that it aims at."""
    one, other = (first.name, second.name) if first is not second else first.sides
    return {
        f"{name}+{step}": sign * step * _LOGITS_A_STEP
        for name, sign in ((one, 1), (other, -1))
        for step in (1, 2)
    }


class Balancer:
    """A score is that of the first of `styles`. No two games have the same seed, so each
    measurement is a fresh one."""

    def __init__(
        self, styles: tuple[Style, Style], nodes: int, seed: int = 0, spread: Spread = map
    ) -> None:
        self.styles, self._nodes, self._spread = styles, nodes, spread
        self._seeds, self._candidates = count(seed << 32), candidates(styles)
        self.tallies: dict[Gains, Tally] = {}

    def boards(self, gains: Gains) -> list[Board]:
        """With each style first, unless the two have a game of their own, and so an order."""
        first, second = self.styles
        orders = [(self.styles, gains)]
        if first is not second and not registry.game_of(first, second):
            orders.append(((second, first), tuple(g._replace(side=1 - g.side) for g in gains)))
        return [Board(str(reinforced(whole_start(*s), s, each)), *s) for s, each in orders]

    def measure(
        self, boards: list[Board], games: int, tally: Tally | None = None, level: int = LEVELS[-1]
    ) -> Tally:
        """The games are shared among the boards."""
        tally = tally or Tally()
        starts = [(board.feen(), board.styles[0].name, board.styles[1].name) for board in boards]
        game = partial(_play, starts, self.styles[0].name, self._nodes, level)
        for score in self._spread(game, islice(self._seeds, games)):
            tally.add(score)
        return tally

    def find(self, games: int, logit: float = 0) -> Gains:
        """Play small batches from whichever start looks nearest to a score of this logit, until
        one has kept near it over `games`. If none does in time, give the nearest."""
        tallies = self.tallies

        def miss(gains: Gains) -> float:
            """In standard errors of a start that has all its games."""
            own, variance = tallies[gains].logit()
            return abs(own - logit) / sqrt(variance * tallies[gains].games / games)

        for _ in range(-(-_MOST_TRIES * games // _BATCH)):
            if not (choice := self._next(games, logit)):
                break
            gains = choice.gains
            tally = self.measure(self.boards(gains), min(_BATCH, games), tallies.get(gains))
            tallies[gains] = tally
            if tally.games >= games and miss(gains) <= 1:
                return gains
        if not tallies:
            raise SetupError("every start that was tried loses a piece by force")
        return min(
            tallies, key=lambda g: abs(tallies[g].logit()[0] - logit) + tallies[g].logit()[1] ** 0.5
        )

    def _next(self, games: int, logit: float) -> Candidate | None:
        """A candidate is dropped when it is first looked at, if it cannot be played."""
        for choice in _likeliest(list(self._candidates.values()), self.tallies, logit):
            if tally := self.tallies.get(choice.gains):
                if tally.games < games:
                    return choice
                continue
            try:
                if not any(map(forced_loss, self.boards(choice.gains))):
                    return choice
            except SetupError:
                pass
            del self._candidates[choice.gains]
        return None


def _play(
    starts: list[tuple[str, str, str]], style: str, nodes: int, level: int, seed: int
) -> float:
    """Its arguments are plain, so that they can be sent to another process."""
    start = Board(*starts[seed % len(starts)])
    # A lower level varies its own openings, and may well lose a game that is won.
    is_full = level == LEVELS[-1]
    opening = sound_opening(
        start, _OPENING_PLIES * is_full, Random(seed), min(nodes, _OPENING_NODES)
    )
    options = {"Hash": 1, "Seed": seed % 1_000_003}
    with Engine(level=level, options=options) as one, Engine(level=level, options=options) as other:
        computers = Computer(one, nodes=nodes), Computer(other, nodes=nodes)
        score = play(opening, computers, adjudicates=is_full).score
    return score if start.styles[0].name == style else 1 - score


def _likeliest(
    choices: list[Candidate], tallies: dict[Gains, Tally], aim: float
) -> list[Candidate]:
    """All the games so far tell how much the first style leads by. That foretells each start's
    score, and the start's own games correct it."""
    total, weight = 0.0, 1e-9
    for choice in choices:
        if tally := tallies.get(choice.gains):
            logit, variance = tally.logit()
            # A rout says little, and a start far from the aim says little of those near it.
            trust = 1 / (variance + _DOUBT + 3 * (logit - aim) ** 2)
            total += trust * (logit - choice.points / _POINTS_A_LOGIT)
            weight += trust

    def unfitness(choice: Candidate) -> float:
        logit, doubt = total / weight + choice.points / _POINTS_A_LOGIT, _DOUBT
        if tally := tallies.get(choice.gains):
            own, variance = tally.logit()
            logit = (logit * variance + own * _DOUBT) / (variance + _DOUBT)
            doubt = variance * _DOUBT / (variance + _DOUBT)
            if tally.score in (0, 1):
                logit = own
        return sqrt((logit - aim) ** 2 + doubt / 2) + choice.oddness

    return sorted(choices, key=unfitness)
