"""A progress bar on standard error, for a run that lasts and a person who watches."""

import sys
from time import monotonic
from typing import TYPE_CHECKING

from crossboard.archive.input.sources import Inputs

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_DRAWINGS = 0.2


class ProgressBar:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self._is_watched = sys.stderr.isatty()
        self._games = 0
        self._started = self._drawn = monotonic()
        self._bar: Progress | None = None

    def advance(self, games: int) -> None:
        self._games += games
        if not self._is_watched or monotonic() - self._drawn < _SECONDS_BETWEEN_DRAWINGS:
            return
        self._drawn = monotonic()
        bar = self._bar = self._bar or _new_bar(self._inputs.size())
        rate = self._games / (self._drawn - self._started)
        description = f"{self._games:,} games, {rate:,.0f} a second"
        bar.update(bar.task_ids[0], completed=self._inputs.bytes_read(), description=description)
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
        auto_refresh=False,  # it would take a thread, and workers are forked
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("", total=size or None)
    return bar
