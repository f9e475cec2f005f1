"""`crossboard arrays`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.archive.checking import Referee
from crossboard.archive.find.filters import Filters
from crossboard.archive.workers.tasks import cores
from crossboard.cli.batch import Batch, Jobs, Paths, Scheduler, Strict
from crossboard.cli.common import Encoding, FromFormat, StyleFiles, complain, counted, path_to_write
from crossboard.cli.filters import ReadAs, searching, with_filters
from crossboard.formats.registry import checked_options

if TYPE_CHECKING:
    from crossboard.training.examples import ExampleMaker
    from crossboard.training.shards import Shards

_REASONS = {
    "invalid": "with an error",
    "unknown-style": "in a style that is not known; --style-file loads one",
    "no-moves": "with no moves",
    "no-result": "with no result; --unfinished keeps them",
    "no-number": "with a move that the styles do not list, such as a pass",
    "other-game": "of other styles or on another board than the first; --style chooses",
}


@with_filters
def arrays(
    paths: Paths,
    *,
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="FOLDER", parser=path_to_write, help="Where the shards go."
        ),
    ],
    mover_view: Annotated[
        bool, typer.Option("--mover-view", help="Turn the board to the side to move.")
    ] = False,
    masks: Annotated[bool, typer.Option("--masks", help="Add masks of legal moves.")] = False,
    unfinished: Annotated[
        bool, typer.Option("--unfinished", help="Keep games with no result; theirs is NaN.")
    ] = False,
    shard_rows: Annotated[
        int, typer.Option(min=1, metavar="N", help="A shard ends with the game that reaches this.")
    ] = 100_000,
    strict: Strict = False,
    filters: Filters,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    from_format: FromFormat = None,
    encoding: Encoding = None,
    read_as: ReadAs = None,
    style_files: StyleFiles = None,
) -> None:
    """Turn games into NumPy arrays.

    Exits with 1 if any is left out, 2 if it could not run.
    """
    from crossboard.archive.convert.destination import Destinations
    from crossboard.training.examples import ExampleMaker
    from crossboard.training.shards import Request, sharding

    batch = Batch(paths, checked_options(from_format, encoding, read_as), jobs, scheduler)
    request = Request(output, mover_view, masks, shard_rows, jobs or cores())
    maker = ExampleMaker(Referee(strict=strict), mover_view, unfinished)
    with sharding(request, Destinations(batch.inputs, style_files)) as shards:
        is_all_read = _add_games(batch, filters, maker, shards)
    _print_notes(shards, output)
    raise batch.exit(is_all_read and shards.games > 0 and not shards.left_out)


def _add_games(batch: Batch, filters: Filters, maker: "ExampleMaker", shards: "Shards") -> bool:
    """Whether every game could be read."""
    from crossboard.archive.find.choosing import place_of
    from crossboard.archive.find.worker import Searcher
    from crossboard.training.examples import LeftOut

    is_all_read = True

    def report_unread(message: str) -> None:
        nonlocal is_all_read
        is_all_read = False
        batch.complain(message)

    with searching(batch, Searcher(filters, maker), report_unread) as hits:
        for hit in hits:
            if isinstance(hit.value, LeftOut) and (problem := hit.value.problem):
                ply = f" (ply {problem.ply})" if problem.ply else ""
                batch.complain(f"{place_of(hit.source, hit.index)}: {problem.message}{ply}")
            shards.add(hit.value)
    return is_all_read


def _print_notes(shards: "Shards", folder: Path) -> None:
    from crossboard.training.encoder import game_name

    for reason, count in shards.left_out.most_common():
        complain(f"left out {counted(count, 'game')} {_REASONS[reason]}")
    if not shards.terms:
        complain("there is no game to put in arrays, so nothing was written")
        return
    games = f"{counted(shards.games, 'game')} of {game_name(shards.terms[:2], *shards.terms[2:])}"
    rows = f"{counted(shards.rows, 'row')} in {counted(len(shards.listed), 'shard')}"
    earlier = f", in place of the {counted(shards.replaced, 'shard')} of an earlier run"
    complain(f"{games} put in {folder}: {rows}{earlier if shards.replaced else ''}")
