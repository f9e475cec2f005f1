"""`crossboard openings`."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

from crossboard.archive.find.openings import Opening, Tree, largest_tree, searcher_for
from crossboard.cli.common import (
    AsJson,
    complain,
    console,
    counted,
    output_option,
    print_json,
    print_table,
)
from crossboard.cli.filters import FilteredGames
from crossboard.errors import ConversionError
from crossboard.notation import Side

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
    write = search.writer(output, to) if is_written else None
    depth, by_side = depth or (_DEPTH_OF_A_GAME if is_written else 1), dict[Side, Tree]()
    with search.hits(searcher_for(search.filters, depth)) as hits:
        tree, found = largest_tree((hit.value for hit in hits), by_side)
    limits = depth, min_games, search.filters.opening_list
    if tree and write:
        from crossboard.archive.find.tree_game import game_of_tree

        write([game_of_tree(tree.opening(*limits), tree.root)])
    elif tree and as_json:
        sides = {side: each.opening(*limits) for side, each in by_side.items()}
        facts = {"styles": tree.root.styles} | msgspec.to_builtins(tree.opening(*limits))
        print_json(facts | ({"player": msgspec.to_builtins(sides)} if sides else {}))
    elif tree:
        first, second = tree.root.styles
        console().print(f"{first} v {second}, {tree.root.board().turn} to move: {tree.root.feen}")
        if not by_side:
            _print_table(tree.opening(*limits), None)
        for side, each in by_side.items():
            own = tree.root.board().styles[side == "second"]
            print(f"\nAs {own.side_name(side)}, with the player's score")
            _print_table(each.opening(*limits), side)
    _print_notes(found, tree)
    raise search.exit(tree is not None)


def _print_table(opening: Opening, side: Side | None) -> None:
    titles = "Move", "Games", "Share", "1-0", "Draws", "0-1", "Score", "Rating"
    moves = [*_moves(opening, 0), ("all", opening)]
    rows = [titles, *(_row(name, move, side) for name, move in moves)]
    print_table(rows, ["", *(move.opening or "" for _, move in moves)])


def _moves(opening: Opening, level: int) -> Iterator[tuple[str, Opening]]:
    for each in opening.moves:
        yield f"{'  ' * level}{each.name}{' (transposes)' if each.transposes else ''}", each
        yield from _moves(each, level + 1)


def _row(name: str, move: Opening, side: Side | None) -> tuple[str, ...]:
    results, score = (move.first_wins, move.draws, move.second_wins), move.score
    if side and score is not None:
        score = (results[0 if side == "first" else 2] + move.draws / 2) / sum(results)
    return (
        name,
        f"{move.games:,}",
        f"{move.share or 1:.0%}" if move.games else "-",
        *(f"{count:,}" for count in results),
        "-" if score is None else f"{score:.0%}",
        "-" if move.rating is None else f"{move.rating:.0f}",
    )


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
