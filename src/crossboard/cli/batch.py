"""What the commands over many games share: their options, and a run over the input."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, Annotated, BinaryIO, TypeVar

import typer

from crossboard.archive.input.sources import Inputs
from crossboard.archive.workers.tasks import Part, Work, Workers, run
from crossboard.cli.common import CANNOT_RUN, INVALID, Reading, StyleFiles, complain, output_option
from crossboard.cli.groups import Group
from crossboard.cli.progress import ProgressBar

if TYPE_CHECKING:
    from crossboard.archive.convert.destination import Destinations

T = TypeVar("T")

Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, archives, folders, or -.")
]
GamesOutput = Annotated[
    str | None, output_option("FILE_OR_FOLDER", "Write the games; - prints them.")
]
Strict = Annotated[bool, typer.Option("--strict", help="Count warnings as errors.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, metavar="N", help="How many workers; else one a core."),
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask scheduler's cluster.")
]


def write_all(stream: BinaryIO, data: bytes) -> None:
    """With PYTHONUNBUFFERED standard output is raw, and may take less than it is given."""
    rest = memoryview(data)
    while rest:
        rest = rest[stream.write(rest) or 0 :]


class Batch:
    def __init__(
        self,
        paths: Paths,
        jobs: Jobs = None,
        scheduler: Scheduler = None,
        *,
        options: Reading,
        style_files: StyleFiles = None,
    ) -> None:
        self.inputs = Inputs(paths, options, lambda path, why: self.complain(f"{path}: {why}"))
        self.jobs, self.scheduler, self._style_files = jobs, scheduler, style_files
        self._bar = ProgressBar(self.inputs.size, self.inputs.bytes_read)
        self._prints_to_terminal = sys.stdout.isatty()

    def destinations(self) -> "Destinations":
        from crossboard.archive.convert.destination import Destinations

        return Destinations(self.inputs, self._style_files)

    @contextmanager
    def running(self, work: Work[T]) -> Iterator[Iterator[Part[T]]]:
        """However the block is left, the workers stop and the bar goes."""
        with ExitStack() as stack:
            stack.callback(self._bar.hide)
            workers = Workers(self.jobs)
            if self.scheduler is not None:
                from crossboard.archive.workers.cluster import dask_workers

                workers = stack.enter_context(dask_workers(self.scheduler, self.jobs))
            parts = stack.enter_context(closing(run(work, self.inputs, workers)))
            yield self._counted(parts)
        if skipped := self.inputs.skipped:
            names = self.inputs.first_skipped
            what = "1 file that holds" if skipped == 1 else f"{skipped:,} files that hold"
            more = ", ..." if skipped > len(names) else ""
            complain(f"skipped {what} no game: {', '.join(names)}{more}")

    def before_printing(self) -> None:
        if self._prints_to_terminal:
            self._bar.hide()

    def print_bytes(self, data: bytes) -> None:
        self.before_printing()
        write_all(sys.stdout.buffer, data)

    def complain(self, message: str) -> None:
        self._bar.hide()
        complain(message)

    def exit(self, all_is_well: bool) -> typer.Exit:
        return typer.Exit(CANNOT_RUN if self.inputs.failures else 0 if all_is_well else INVALID)

    def _counted(self, parts: Iterator[Part[T]]) -> Iterator[Part[T]]:
        for part in parts:
            yield part
            self._bar.advance(part.games)


Games = Annotated[Batch, Group(Batch)]
