"""`crossboard analyse`."""

import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.api.files import dumps, write
from crossboard.api.game import Game
from crossboard.archive.input.sources import Inputs
from crossboard.cli.batch import Jobs, Paths, Scheduler
from crossboard.cli.common import (
    CANNOT_RUN,
    INVALID,
    AsJson,
    Encoding,
    FromFormat,
    StyleFiles,
    StyleName,
    complain,
)
from crossboard.cli.engine_options import Depth, EngineCommand, Nodes, Seconds, Settings
from crossboard.cli.progress import ProgressBar
from crossboard.errors import ConversionError, CrossboardError
from crossboard.formats.base import ReadOptions
from crossboard.formats.registry import checked_options, writer_of
from crossboard.formats.stream.reading import read_blocks

if TYPE_CHECKING:
    from crossboard.live.recipe import Recipe

_USUAL_SECONDS = 0.2
_HOLD_NO_COMMENTS = "usi", "fen"


def analyse(
    paths: Paths,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to write the annotated games."),
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help="Else by -o, else pcn.")] = None,
    command: EngineCommand = None,
    settings: Settings = None,
    seconds: Seconds = None,
    nodes: Nodes = None,
    depth: Depth = None,
    as_json: AsJson = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    from_format: FromFormat = None,
    encoding: Encoding = None,
    style: StyleName = None,
    style_files: StyleFiles = None,
) -> None:
    """Evaluate each move, and mark the bad ones.

    Exits with 1 if a game could not be analysed.
    """
    from msgspec.structs import replace

    from crossboard.live.recipe import Recipe

    recipe = Recipe.of(command, settings or (), seconds=seconds, nodes=nodes, depth=depth)
    recipe = recipe if recipe.has_limit else replace(recipe, seconds=_USUAL_SECONDS)
    options = checked_options(from_format, encoding, style)
    inputs = Inputs(paths, options, lambda path, why: complain(f"{path}: {why}"))
    inputs.freeze()
    job = _Job(inputs, output, to, as_json, lambda: _count_positions(paths, options))
    if scheduler is None:
        recipe.start().close()  # so that a wrong command is found at once
    with warnings.catch_warnings(record=True) as losses:
        warnings.simplefilter("always")
        job.run(recipe, jobs, scheduler)
    for message in dict.fromkeys(str(each.message) for each in losses):
        complain(message)
    raise typer.Exit(CANNOT_RUN if inputs.failures else INVALID * bool(job.failures))


class _Job:
    def __init__(
        self,
        inputs: Inputs,
        output: Path | None,
        to: str | None,
        as_json: bool,
        total: Callable[[], int | None],
    ) -> None:
        from crossboard.archive.convert.destination import Destinations
        from crossboard.archive.convert.job import PARQUET, encoding_by_suffix, format_by_suffix
        from crossboard.archive.input.compression import without_suffix
        from crossboard.cli.analysis_text import Printer

        name = without_suffix(str(output or "")).lower()
        self._inputs, self._output, self._to = (
            inputs,
            output,
            (to or format_by_suffix(name)).lower(),
        )
        self._text_format = "jsonl" if self._to == PARQUET else self._to
        writer_of(self._text_format)
        self._encoding = encoding_by_suffix(self._to, name)
        if self._to in _HOLD_NO_COMMENTS:
            raise ConversionError(f"{self._to} has no place for analysis; choose another format")
        if output:
            Destinations(inputs.file_stats()).claim_named(output)
        self._printer = Printer(as_json)
        self._positions = self._games_read = self.failures = 0
        self._bar = ProgressBar(total, lambda: self._positions)

    def run(self, recipe: "Recipe", jobs: int | None, scheduler: str | None) -> None:
        try:
            with closing(self._annotated(recipe, jobs, scheduler)) as games:
                first = next(games, None)
                if first is not None and self._output:
                    write(chain([first], games), self._output, self._to)
                for _ in games:
                    pass
        finally:
            self._bar.hide()
        self._printer.finish()

    def _annotated(
        self, recipe: "Recipe", jobs: int | None, scheduler: str | None
    ) -> Generator[Game, None, None]:
        from crossboard.analysis.annotation import annotate
        from crossboard.analysis.run import evaluate

        with closing(evaluate(self._games(), recipe, jobs, scheduler, self._advance)) as results:
            for each in results:
                self._bar.hide()
                if each.failure:
                    self._fail(each.game, "not analysed", each.failure)
                else:
                    evaluations = [found for found in each.evaluations if found is not None]
                    self._printer.add(each.game, annotate(each.game, evaluations, self._to))
                yield each.game

    def _games(self) -> Iterator[Game]:
        """Those that the output cannot hold are left out now, and not after hours of work."""
        from crossboard.archive.convert.worker import SHIFT_JIS, for_shift_jis

        for game in map(Game._of, read_blocks(self._inputs.blocks())):
            try:
                with warnings.catch_warnings(action="ignore"):
                    text = dumps(game, self._text_format)
                if self._encoding == SHIFT_JIS:
                    for_shift_jis(text)
            except CrossboardError as error:
                self._fail(game, "left out", str(error))
            else:
                self._games_read += 1
                self._advance(0)
                yield game

    def _fail(self, game: Game, what: str, reason: str) -> None:
        self.failures += 1
        self._bar.hide()
        reason = reason.removeprefix(f"{game.source}: ")
        complain(f"{game.source}, game {game.index + 1}, {what}: {reason}")

    def _advance(self, positions: int) -> None:
        self._positions += positions
        self._bar.show(f"game {self._games_read:,}, {self._positions:,} positions")


def _count_positions(paths: list[str], options: ReadOptions) -> int | None:
    """Reading takes no time beside analysing. A pipe cannot be read twice."""
    inputs = Inputs(paths, options, lambda *_: None)
    if "-" in paths or inputs.size() is None:
        return None
    return sum(len(game.moves) + 1 for game in read_blocks(inputs.blocks()))
