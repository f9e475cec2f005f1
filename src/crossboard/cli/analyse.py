"""`crossboard analyse`."""

import sys
import warnings
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext, redirect_stdout
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.api.game import Game
from crossboard.archive.input.sources import Inputs
from crossboard.cli.batch import Batch, Games, GamesOutput
from crossboard.cli.common import AsJson, complain, print_folder_notes
from crossboard.cli.engine_options import EngineCommand, Limits, Settings
from crossboard.cli.progress import ProgressBar
from crossboard.errors import ConversionError, CrossboardError
from crossboard.formats.stream.reading import read_blocks

if TYPE_CHECKING:
    from crossboard.cli.analysed_games import AnalysedGames
    from crossboard.live.engine_config import EngineConfig

_USUAL_SECONDS = 0.2


def analyse(
    *,
    output: GamesOutput = None,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help="Else by -o, else pcn.")] = None,
    command: EngineCommand = None,
    settings: Settings = None,
    limits: Limits,
    as_json: AsJson = False,
    batch: Games,
) -> None:
    """Evaluate each move, and mark the bad ones.

    With --json, a game's line has each side's counts, with null for what is unknown, its faults,
    and its last position's evaluation. Exits with 1 if a game could not be analysed.
    """
    from msgspec.structs import replace

    from crossboard.cli.analysed_games import AnalysedGames
    from crossboard.live.engine_config import EngineConfig

    if as_json and output == "-":
        raise ConversionError("give only one of --json and -o -")
    config = EngineConfig.of(command, settings or (), **limits)
    config = config if config.has_limit else replace(config, seconds=_USUAL_SECONDS)
    written = AnalysedGames(output, to, batch.destinations())
    job = _Job(batch, written, as_json)
    # If the games take standard output, the report goes with the notes.
    report = redirect_stdout(sys.stderr) if output == "-" else nullcontext()
    with warnings.catch_warnings(record=True) as losses, report:
        warnings.simplefilter("always")
        job.run(config)
    for message in dict.fromkeys(str(each.message) for each in losses):
        complain(message)
    print_folder_notes(written.folder)
    raise batch.exit(not job.failures)


class _Job:
    def __init__(self, batch: Batch, output: "AnalysedGames", as_json: bool) -> None:
        from crossboard.cli.analysis_text import Printer

        self._batch, self._output = batch, output
        self._printer = Printer(as_json)
        self._positions = self._games_read = self.failures = 0
        self._bar = ProgressBar(lambda: _count_positions(batch.inputs), lambda: self._positions)

    def run(self, config: "EngineConfig") -> None:
        try:
            with closing(self._annotated(config)) as games:
                if (first := next(games, None)) is not None:
                    self._output.write(chain([first], games))
                for _ in games:
                    pass
        finally:
            self._bar.hide()
        self._printer.finish()

    def _annotated(self, config: "EngineConfig") -> Generator[Game, None, None]:
        from crossboard.analysis.annotation import annotate
        from crossboard.analysis.run import evaluate

        jobs, scheduler = self._batch.jobs, self._batch.scheduler
        with closing(evaluate(self._games(), config, jobs, scheduler, self._advance)) as results:
            for each in results:
                self._bar.hide()
                if each.failure:
                    self._fail(each.game, "not analysed", each.failure)
                else:
                    evaluations = [found for found in each.evaluations if found is not None]
                    self._printer.add(each.game, annotate(each.game, evaluations, self._output.to))
                yield each.game

    def _games(self) -> Iterator[Game]:
        """Those that the output cannot hold are left out now, and not after hours of work."""
        for game in map(Game._of, read_blocks(self._batch.inputs.blocks())):
            try:
                self._output.require_place_for(game)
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


def _count_positions(inputs: Inputs) -> int | None:
    """Reading takes no time beside analysing. A pipe cannot be read twice."""
    paths = list(inputs.paths())
    if "-" in paths or inputs.size() is None:
        return None
    blocks = Inputs(paths, inputs.options, lambda *_: None).blocks()
    return sum(game.game_tree.length + 1 for game in read_blocks(blocks))
