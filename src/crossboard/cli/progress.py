"""A progress bar on standard error, for a run that lasts and a person who watches."""

import sys
from collections.abc import Callable
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_DRAWINGS = 0.2


class ProgressBar:
    def __init__(self, total: Callable[[], int | None], done: Callable[[], int]) -> None:
        """The two are asked only if the bar is drawn, and `total` only once."""
        self._total, self._done = total, done
        self._is_watched = sys.stderr.isatty()
        self._games = 0
        self._started = self._drawn = monotonic()
        self._bar: Progress | None = None

    def advance(self, games: int) -> None:
        """For quick work, which is drawn only now and then."""
        self._games += games
        if self._is_watched and monotonic() - self._drawn >= _SECONDS_BETWEEN_DRAWINGS:
            rate = self._games / (monotonic() - self._started)
            self.show(f"{self._games:,} games, {rate:,.0f} a second")

    def show(self, description: str) -> None:
        if not self._is_watched:
            return
        self._drawn = monotonic()
        bar = self._bar = self._bar or _new_bar(self._total())
        bar.update(bar.task_ids[0], completed=self._done(), description=description)
        sys.stdout.flush()
        bar.start()
        bar.refresh()

    def hide(self) -> None:
        """Make way for other text. The bar comes back as the run advances."""
        if self._bar and self._bar.live.is_started:
            self._bar.stop()


def _new_bar(size: int | None) -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    time_left = (TaskProgressColumn(), TimeRemainingColumn(), "left") if size else ()
    bar = Progress(
        "{task.description}",
        BarColumn(),
        *time_left,
        console=Console(stderr=True),
        auto_refresh=False,  # That would take a thread, and workers are forked.
        transient=True,
        speed_estimate_period=600,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=size or None)
    return bar
