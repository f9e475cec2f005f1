"""`crossboard report`."""

from collections.abc import Iterator

import msgspec

from crossboard.archive.find.preparation import Line, Report, Sampler, report_of
from crossboard.archive.find.worker import Searcher
from crossboard.cli.common import AsJson, complain, counted, print_json, print_table, printable
from crossboard.cli.filters import FilteredGames

_MOST_OPENINGS, _MOST_LINES = 12, 3


def report(*, as_json: AsJson = False, search: FilteredGames) -> None:
    """Prepare against a --player: their openings, scores and mistakes.

    Exits with 1 if no game matches, 2 if it could not run.
    """
    with search.hits(Searcher(search.filters, Sampler(search.filters))) as hits:
        found = report_of(hit.value for hit in hits)
    if not found.names:
        complain("no game matches")
    elif as_json:
        print_json(msgspec.to_builtins(found))
    else:
        _print(found)
    raise search.exit(bool(found.names))


def _print(found: Report) -> None:
    names = [f"{name} ({counted(games, 'game')})" for name, games in found.names.items()]
    print(printable("; ".join(names[:5])) + "; …" * (len(names) > 5))
    titles = "Games", "Won", "Drawn", "Lost", "Score", "Earlier", "Later", "Mistakes"
    for side in found.sides.values():
        print()
        rows = [(f"As {side.name}", *titles), *_rows(side), _row("all", side)]
        print_table([row if found.analysed else row[:-1] for row in rows])
    if not found.analysed:
        print("\nNo game is analysed. After `crossboard analyse`, this lists the mistakes too.")
        return
    stages = ", ".join(f"{stage}: {count}" for stage, count in found.stages.items())
    print(f"\nMistakes in {counted(found.analysed, 'analysed game')}; {stages}")
    for each in found.mistakes:
        move, times = each.mistake, f", {each.games} times" * (each.games > 1)
        print(printable(f"move {move.move_number}, {move.move}{times}, in {each.opening}"))
        print(f"  {move.position}")


def _rows(side: Line) -> Iterator[tuple[str, ...]]:
    for opening in side.lines[:_MOST_OPENINGS]:
        yield _row(opening.name, opening)
        for line in opening.lines[:_MOST_LINES]:
            yield _row(f"  {line.name.partition(': ')[2] or 'other lines'}", line)


def _row(name: str, line: Line) -> tuple[str, ...]:
    halves = (line.earlier_games, line.earlier_score), (line.later_games, line.later_score)
    trend = (f"{_percent(score)} of {games}" if games else "-" for games, score in halves)
    counts = map(str, (line.games, line.wins, line.draws, line.losses))
    return name, *counts, _percent(line.score), *trend, str(line.mistakes)


def _percent(score: float | None) -> str:
    return "-" if score is None else f"{score:.0%}"
