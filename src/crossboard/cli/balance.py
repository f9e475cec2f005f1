"""`crossboard balance`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from typing import Annotated

import typer

from crossboard.api.board import Board
from crossboard.cli.batch import Jobs, Scheduler
from crossboard.cli.common import INVALID, AsJson, StyleFiles, complain, print_json
from crossboard.cli.engine_options import NodesAMove, Seed
from crossboard.cli.progress import ProgressBar
from crossboard.styles import registry

_UNFAIR = 0.15


def balance(
    first: Annotated[str, typer.Argument(help="The style that moves first, or chess/shogi.")],
    second: Annotated[str | None, typer.Argument(help="The other style.")] = None,
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="How many games measure a start.")
    ] = 100,
    odds: Annotated[
        bool, typer.Option("--odds", help="Find starts that favour each, too.")
    ] = False,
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
    from crossboard.arena.balance import Balancer, ladder
    from crossboard.arena.candidates import forced_loss
    from crossboard.styles.named_starts import FAIR
    from crossboard.styles.reinforcing import in_words

    styles = registry.styles_named(first, second)
    usual, bar = Board.start(*styles), ProgressBar(lambda: None, lambda: 0)

    def spread(play: Callable[[int], float], seeds: Iterable[int]) -> Iterator[float]:
        with closing(map_unordered(play, seeds, jobs, scheduler)) as scores:
            for score in scores:
                bar.advance(1)
                yield score

    def say(line: object) -> None:
        bar.hide()
        if not as_json:
            print(line)

    balancer, name = Balancer(styles, nodes, seed, spread), styles[0].name
    rungs = {}
    try:
        before = balancer.measure([usual], games)
        say(f"From the usual start, {name} scores {before}.")
        if capture := forced_loss(usual):
            say(f"A piece is lost by force there; the first capture is {capture}.")
        for rung, logit in ({FAIR: 0} | (ladder(*styles) if odds else {})).items():
            gains = balancer.find(games, logit)
            boards = balancer.boards(gains)
            tally, words = balancer.measure(boards, games), in_words(styles, gains)
            rungs[rung] = tally, boards, words
            start = "the fairest start found" if rung == FAIR else rung
            say(f"\nIn {start}, {words}. In fresh games, {name} scores {tally}.")
            for board in reversed(boards):
                say(board.feen())
    finally:
        bar.hide()
    facts = {
        rung: {"position": boards[0].feen(), "turned": boards[-1].feen(), "changes": [words]}
        | {"fair" if rung == FAIR else "result": tally.facts()}
        for rung, (tally, boards, words) in rungs.items()
    }
    if as_json:
        print_json(facts.pop(FAIR) | {"usual": before.facts()} | ({"odds": facts} if odds else {}))
    if abs(rungs[FAIR][0].score - 0.5) > _UNFAIR:
        complain("that is not fair yet; try more --games, or another --seed")
        raise typer.Exit(INVALID)
