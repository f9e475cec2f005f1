"""`crossboard arrays`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.archive.checking import Referee
from crossboard.archive.workers.tasks import cores
from crossboard.cli.batch import Strict
from crossboard.cli.common import (
    AsJson,
    complain,
    counted,
    output_option,
    path_to_write,
    print_json,
)
from crossboard.cli.filters import FilteredGames

if TYPE_CHECKING:
    from crossboard.training.shards import Shards

_REASONS = {
    "invalid": "with an error",
    "unknown-style": "in a style that is not known; --style-file loads one",
    "no-moves": "with no moves",
    "no-result": "with no result; --unfinished keeps them",
    "no-number": "with a move that the styles do not list, such as a pass",
    "other-game": "of other styles or on another board than the first; --style chooses",
}


def arrays(
    *,
    output: Annotated[Path, output_option("FOLDER", "Where the shards go.", path_to_write)],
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
    as_json: AsJson = False,
    search: FilteredGames,
) -> None:
    """Turn games into NumPy arrays.

    Exits with 1 if any is left out, 2 if it could not run.
    """
    from crossboard.archive.find.choosing import place_of
    from crossboard.archive.find.worker import Searcher
    from crossboard.training.examples import ExampleMaker, LeftOut
    from crossboard.training.shards import Shards

    threads = search.jobs or cores()
    shards = Shards(output, search.destinations(), mover_view, masks, shard_rows, threads)
    maker = ExampleMaker(Referee(strict=strict), mover_view, unfinished)
    with shards.opened(), search.hits(Searcher(search.filters, maker)) as hits:
        for hit in hits:
            if isinstance(hit.value, LeftOut) and (problem := hit.value.problem):
                ply = f" (ply {problem.ply})" if problem.ply else ""
                search.complain(f"{place_of(hit.source, hit.index)}: {problem.message}{ply}")
            shards.add(hit.value)
    _print_notes(shards, output)
    if as_json:
        counts = {"games": shards.games, "rows": shards.rows, "shards": len(shards.listed)}
        print_json(counts | {"left_out": dict(shards.left_out)})
    raise search.exit(shards.games > 0 and not (search.has_faults or shards.left_out))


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
