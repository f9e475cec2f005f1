"""Training in rounds: self-play, a fit to all the games so far, and a match against the last
network, whose place the new one takes if it scores half or more."""

from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic

from msgspec import Struct

from crossboard.archive.atomic import atomic_write
from crossboard.archive.workers.tasks import cores
from crossboard.archive.workers.unordered import map_unordered
from crossboard.arena.tally import Tally
from crossboard.learning import fitting, selfplay
from crossboard.learning.store import Store
from crossboard.learning.targets import Targets
from crossboard.live.engine_config import EngineConfig
from crossboard.rules.setup import Setup
from crossboard.search.network import AUTOMATIC, Network, network_for

_FIRST_ROUND, _LONGEST_ROUND = 20, 1800  # seconds
_GROWTH = 0.7  # A round lasts this share of all the play before it.
_SELF_PLAY, _LEAST_MATCH = 0.84, 0.08  # shares of a round
_FEWEST_IN_A_MATCH = 40  # games
_TASK_SECONDS, _GIVEN_A_TASK = 5, 200
_MOST_POSITIONS = 10_000_000  # Only the newest are fitted to. They take about 2 GB.


class Terms(Struct, frozen=True):
    """`given` are FEENs to start from, and `teacher` is a program to play the games."""

    usual: Setup
    nodes: int
    seed: int
    given: list[str]
    teacher: EngineConfig | None
    jobs: int | None
    scheduler: str | None


class Round(Struct, frozen=True):
    positions: int
    """How many the new network was fitted to."""
    tally: Tally
    """Its results."""
    is_kept: bool


class Training:
    def __init__(self, terms: Terms, path: Path, store: Store, say: Callable[[str], None]) -> None:
        """`say` is told, every few seconds, what is being done."""
        self._terms, self._path, self._store, self._say = terms, path, store, say
        self._numbers = count(max(store.numbers(), default=0) + 1)
        self.best = network_for(terms.usual, str(path) if path.exists() else AUTOMATIC)
        self._base = store.base(self.best)
        self.games, self._played = 0, 0.0
        for batch in store.newest_first():
            self._count(batch)

    def rounds(self, seconds: float) -> Iterator[Round]:
        """The last one is stretched to use all the time."""
        deadline, is_last = monotonic() + seconds, False
        while not is_last:
            began, length = monotonic(), _GROWTH * self._played / (self._terms.jobs or cores())
            length = min(max(length, _FIRST_ROUND), _LONGEST_ROUND)
            if is_last := deadline - began < 2 * length:
                length = deadline - began
            self._play(began + _SELF_PLAY * length, None)
            new = self._fit()
            tally = self._play(max(began + length, monotonic() + _LEAST_MATCH * length), new)
            if is_kept := tally.score >= 0.5:
                with atomic_write(self._path) as file:
                    file.write(new.encoded())
                self.best = new
            yield Round(new.positions, tally, is_kept)

    def _fit(self) -> Network:
        usual, threads = self._terms.usual, self._terms.jobs or cores()
        samples = (sample for batch in self._store.newest_first() for sample in batch.samples)
        targets = Targets(samples, fitting.spread_of(usual), _MOST_POSITIONS)

        def report(share: float) -> None:
            self._say(f"fitting to {len(targets.feens):,} positions, {share:.0%}")

        return fitting.fit(usual, self._base, targets, threads, report)

    def _play(self, until: float, rival: Network | None) -> Tally:
        """The games of a match are learnt from too, unless a teacher gives better ones."""
        tally, terms = Tally(), self._terms
        tasks = self._tasks(until, rival, tally)
        with closing(map_unordered(selfplay.run, tasks, terms.jobs, terms.scheduler)) as batches:
            for batch in batches:
                if not (rival and terms.teacher):
                    self._store.add(batch)
                    self._count(batch)
                for score in batch.scores:
                    tally.add(score)
                self._say(f"match, {tally}" if rival else f"self-play, {self.games:,} games")
        return tally

    def _count(self, batch: selfplay.Batch) -> None:
        self.games += len(batch.samples)
        self._played += batch.seconds

    def _tasks(self, until: float, rival: Network | None, tally: Tally) -> Iterator[selfplay.Task]:
        """However late it is, there is one, and enough for a match to mean something."""
        terms = self._terms
        first, second = terms.usual.styles
        best, new = (each.encoded() if each else None for each in (self.best, rival))
        for number in self._numbers:
            seed = f"{terms.seed} {number}"
            yield selfplay.Task(
                number,
                (terms.usual.feen(), first.name, second.name),
                Random(seed).sample(terms.given, min(len(terms.given), _GIVEN_A_TASK)),
                best,
                terms.nodes,
                min(until - monotonic(), _TASK_SECONDS),
                seed,
                new,
                None if rival else terms.teacher,
            )
            if monotonic() >= until and (not rival or tally.games >= _FEWEST_IN_A_MATCH):
                return
