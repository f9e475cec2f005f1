"""`crossboard openings`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from crossboard.archive.find.openings import Opening, Root, Tree, largest_tree, searcher_for
from crossboard.cli.common import (
    AsJson,
    complain,
    console,
    counted,
    file_to_write,
    output_option,
    print_json,
)
from crossboard.cli.filters import FilteredGames, Search
from crossboard.errors import ConversionError
from crossboard.formats.registry import writer_of

_DEPTH_OF_A_GAME = 10


def openings(
    *,
    depth: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="How many plies; else 1, or 10 with -o.")
    ] = None,
    min_games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Leave out the moves of fewer games.")
    ] = 1,
    as_json: AsJson = False,
    output: Annotated[str | None, output_option("FILE", "Write a game with variations.")] = None,
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="That game's; else by -o, else pcn.")
    ] = None,
    search: FilteredGames,
) -> None:
    """Count the moves played from the start, --position or --moves.

    Exits with 1 if no game gets there, 2 if it could not run.
    """
    is_written = output is not None or to is not None
    if as_json and is_written:
        raise ConversionError("give only one of --json and -o")
    path, to = _destination(search, output, to) if is_written else (None, None)
    depth = depth or (_DEPTH_OF_A_GAME if is_written else 1)
    with search.hits(searcher_for(search.filters, depth)) as hits:
        tree, found = largest_tree(hit.value for hit in hits)
    if tree:
        opening = tree.opening(depth, min_games)
        if to:
            _write(search, opening, tree.root, path, to)
        elif as_json:
            print_json({"styles": tree.root.styles} | msgspec.to_builtins(opening))
        else:
            _print_table(opening, tree.root)
    _print_notes(found, tree)
    raise search.exit(tree is not None)


def _destination(search: Search, output: str | None, to: str | None) -> tuple[Path | None, str]:
    """Known before the search, which may be long."""
    from crossboard.archive.convert.job import format_by_suffix
    from crossboard.archive.input.compression import without_suffix

    to = to or format_by_suffix(without_suffix(output or "").lower())
    writer_of(to)
    destinations = search.destinations()
    if not output or output == "-":
        destinations.claim_standard_output()
        return None, to
    return destinations.claim_named(file_to_write(output)), to


def _write(search: Search, opening: Opening, root: Root, path: Path | None, to: str) -> None:
    import warnings

    from crossboard.api.files import dumps, write
    from crossboard.archive.find.tree_game import game_of_tree

    game = game_of_tree(opening, root)
    with warnings.catch_warnings(record=True) as losses:
        warnings.simplefilter("always")
        if path:
            write(game, path, to)
        else:
            search.print_bytes(dumps(game, to).encode())
    for loss in losses:
        complain(str(loss.message))


def _print_table(opening: Opening, root: Root) -> None:
    from rich.cells import cell_len

    titles = "Move", "Games", "Share", "1-0", "Draws", "0-1", "Score", "Rating"
    rows = [titles, *_rows(opening, 0), _row("all", opening)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    first, second = root.styles
    console().print(f"{first} v {second}, {root.board().turn} to move: {root.feen}")
    for name, *figures in rows:
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        print(name + " " * (widths[0] - cell_len(name)), *cells, sep="  ")


def _rows(opening: Opening, level: int) -> Iterator[tuple[str, ...]]:
    for each in opening.moves:
        yield _row(f"{'  ' * level}{each.name}{' (transposes)' if each.transposes else ''}", each)
        yield from _rows(each, level + 1)


def _row(name: str, move: Opening) -> tuple[str, ...]:
    results = (f"{count:,}" for count in (move.first_wins, move.draws, move.second_wins))
    score = "-" if move.score is None else f"{move.score:.0%}"
    rating = "-" if move.rating is None else f"{move.rating:.0f}"
    share = f"{move.share or 1:.0%}" if move.games else "-"
    return name, f"{move.games:,}", share, *results, score, rating


def _print_notes(found: int, tree: Tree | None) -> None:
    if not found:
        complain("no game matches")
    if tree and tree.ended:
        complain(f"left out {counted(tree.ended, 'game')} with no move from this position")
    if others := found - (tree.games + tree.ended if tree else 0):
        complain(
            f"left out {counted(others, 'game')} of other styles or from other positions; "
            "--style or --position chooses"
        )
