"""`crossboard balance`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Annotated

import typer

from crossboard.cli.batch import Jobs, Scheduler
from crossboard.cli.common import INVALID, AsJson, StyleFiles, complain, print_json
from crossboard.cli.engine_options import NodesAMove, Seed
from crossboard.cli.progress import ProgressBar
from crossboard.rules.setup import prepare, start_feen
from crossboard.styles import registry

_UNFAIR = 0.15


def balance(
    first: Annotated[str, typer.Argument(help="The style that moves first, or chess/shogi.")],
    second: Annotated[str | None, typer.Argument(help="The other style.")] = None,
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many games measure a start.")
    ] = 100,
    nodes: NodesAMove = 1000,
    seed: Seed = 0,
    as_json: AsJson = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    style_files: StyleFiles = None,
) -> None:
    """Find a fair start for two styles by self-play.

    Exits with 1 if it finds none.
    """
    from crossboard.archive.workers.unordered import map_unordered
    from crossboard.arena.balance import Balancer
    from crossboard.arena.changes import changed

    styles = registry.styles_named(first, second)
    usual, bar = prepare(start_feen(*styles), *styles), ProgressBar(lambda: None, lambda: 0)

    def spread(play: Callable[[int], float], seeds: Iterable[int]) -> Iterator[float]:
        with closing(map_unordered(play, seeds, jobs, scheduler)) as scores:
            for score in scores:
                bar.advance(1)
                yield score

    def say(line: object) -> None:
        bar.hide()
        if not as_json:
            print(line)

    balancer = Balancer(usual, nodes, seed, spread)
    try:
        before = balancer.measure(usual, games)
        say(f"From the usual start, {styles[0].name} scores {before}.")
        if capture := balancer.forced_loss(usual):
            say(f"A piece is lost by force there; the first capture is {capture}.")
        changes = balancer.find(games)
        fair = changed(usual, changes)
        after = balancer.measure(fair, games)
    finally:
        bar.hide()
    words = [change.described(usual) for change in changes]
    say("In the fairest start found:" if changes else "No change was found that is fairer.")
    for each in words:
        say(f"  {each}")
    say(f"In fresh games from it, {styles[0].name} scores {after}.")
    say(fair.position)
    if as_json:
        scores = {"usual": before.facts(), "fair": after.facts()}
        print_json({"position": str(fair.position), "changes": words} | scores)
    if abs(after.score - 0.5) > _UNFAIR:
        complain("that is not fair yet; try more --games, or another --seed")
        raise typer.Exit(INVALID)
