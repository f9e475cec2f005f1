"""`crossboard puzzles`."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from operator import attrgetter
from typing import Annotated

import typer

from crossboard.cli.common import counted, output_option
from crossboard.cli.engine_options import EngineCommand, Limits, Settings
from crossboard.cli.filters import FilteredGames
from crossboard.cli.progress import ProgressBar
from crossboard.notation import Side

_USUAL_NODES = 200_000


def puzzles(
    *,
    output: Annotated[
        str | None, output_option("FILE", "Write them; else they are printed.")
    ] = None,
    to: Annotated[str | None, typer.Option(metavar="FORMAT", help="Else by -o, else pcn.")] = None,
    command: EngineCommand = None,
    settings: Settings = None,
    limits: Limits,
    search: FilteredGames,
) -> None:
    """Find the positions where one move was clearly best, and was missed.

    With --player, only that player's. Exits with 1 if there are none.
    """
    from msgspec.structs import replace

    from crossboard.analysis.engines import KeptEngines
    from crossboard.analysis.puzzles import puzzles_in
    from crossboard.api.game import Game
    from crossboard.archive.find.choosing import place_of
    from crossboard.archive.find.conditions import side_of
    from crossboard.archive.find.summary import as_recorded
    from crossboard.archive.find.worker import Searcher
    from crossboard.archive.workers.unordered import map_unordered
    from crossboard.live.engine_config import EngineConfig

    config = EngineConfig.of(command, settings or (), **limits)
    config = config if config.has_limit else replace(config, nodes=_USUAL_NODES)
    write = search.writer(output, to)
    with search.hits(Searcher(search.filters, attrgetter("record"))) as hits:
        games = list(hits)

    def tasks() -> Iterator[tuple[int, Game, Side | None]]:
        for number, hit in enumerate(games):
            yield number, Game._of(hit.value), side_of(search.filters, as_recorded(hit.value))

    engines, done = KeptEngines(config, search.scheduler is not None), dict[int, list[Game]]()
    results = map_unordered(partial(puzzles_in, engines), tasks(), search.jobs, search.scheduler)
    bar = ProgressBar(lambda: len(games), lambda: len(done))
    with closing(engines), closing(results):
        for each in results:
            done[each.number] = each.puzzles
            bar.advance(1)
            if each.failure:
                bar.hide()
                hit = games[each.number]
                search.complain(f"{place_of(hit.source, hit.index)}, left out: {each.failure}")
    bar.hide()
    found = [puzzle for number in sorted(done) for puzzle in done[number]]
    if found:
        write(found)
    search.complain(f"{counted(len(found), 'puzzle')} in {counted(len(games), 'game')}")
    raise search.exit(bool(found))
