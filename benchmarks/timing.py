"""How times are taken, and what a line of the results holds."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

ROUNDS = 5
LEAST_SECONDS = 0.2

Job = tuple[Callable[[], object], int]
"""Some work, and how many calls it makes."""


@dataclass
class Row:
    work: str
    ours: str
    beside: str
    ratio: float
    least: float | None = None
    most: float | None = None

    @property
    def is_missed(self) -> bool:
        return self.ratio < (self.least or 0) or self.ratio > (self.most or self.ratio)

    def __str__(self) -> str:
        bounds = (("at least", self.least), ("at most", self.most))
        mark = ", ".join(f"{words} {bound:g}×" for words, bound in bounds if bound)
        ratio = f"{self.ratio:.{0 if self.ratio >= 10 else 2}f}×"
        cells = self.work, self.ours, self.beside, ratio, mark + " MISSED" * self.is_missed
        return f"| {' | '.join(cells)} |"


def best_times(*jobs: Callable[[], object], rounds: int = ROUNDS) -> list[float]:
    """Each job's shortest wall time. They take turns, so that a busy moment hits them all."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for index, job in enumerate(jobs):
            began = ended = time.perf_counter()
            while ended - began < LEAST_SECONDS:
                start = ended
                job()
                ended = time.perf_counter()
                best[index] = min(best[index], ended - start)
    return best


def seconds_each(jobs: Sequence[Job], least_seconds: float) -> list[float]:
    """The shortest CPU time of a call in each job. The jobs take turns."""
    best = [float("inf")] * len(jobs)
    for _ in range(3):
        for index, (work, count) in enumerate(jobs):
            began = ended = time.process_time()
            while ended - began < least_seconds:
                start = ended
                work()
                ended = time.process_time()
                best[index] = min(best[index], (ended - start) / count)
    return best


def micro(seconds: float) -> str:
    return f"{seconds * 1e6:,.{2 if seconds < 1e-5 else 0}f} µs"
