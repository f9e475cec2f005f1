"""`crossboard train`."""

from math import isnan
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from crossboard.cli.batch import Jobs, Scheduler
from crossboard.cli.common import AsJson, StyleFiles, complain, counted, print_json
from crossboard.cli.engine_options import NodesAMove, Position, Seed, Settings
from crossboard.cli.progress import ProgressBar
from crossboard.errors import EngineError, import_extra


def train(
    first: Annotated[str, typer.Argument(help="A style, or a pair such as chess/shogi.")],
    second: Annotated[str | None, typer.Argument(help="The other style.")] = None,
    minutes: Annotated[
        float, typer.Option(min=0, max=1_000_000, metavar="N", help="Train for about this long.")
    ] = 30,
    nodes: NodesAMove = 400,
    position: Position = None,
    games: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Start half of the games from this file's positions."),
    ] = None,
    engine: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="Learn from this program's games and scores."),
    ] = None,
    settings: Settings = None,
    folder: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Work here, and not where the opponent looks."),
    ] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    style_files: StyleFiles = None,
) -> None:
    """Teach the opponent a style or a pair, by self-play.

    Run it again to go on from where it stopped.
    """
    from crossboard.learning import sources, store
    from crossboard.live.engine_config import EngineConfig
    from crossboard.search import network

    began, usual = monotonic(), sources.usual_start(first, second, position)
    if isnan(minutes):
        raise typer.BadParameter("it must be a number", param_hint="--minutes")
    if settings and engine is None:
        raise EngineError("--option is for the program that --engine names", "engine-option")
    teacher = None if engine is None else EngineConfig.of(engine, settings or [])
    given = sources.positions_of(games or [], usual, seed)
    import_extra("torch", "learning", "training a network")
    from crossboard.learning.rounds import Terms, Training

    path = (folder or network.users_folder()) / network.file_name(usual)
    bar = ProgressBar(lambda: round(60 * minutes), lambda: round(monotonic() - began))
    terms = Terms(usual, nodes, seed, given, teacher, jobs, scheduler)
    with store.opened(path.with_suffix("")) as kept:
        training = Training(terms, path, kept, bar.show)
        if training.games:
            complain(f"going on from {counted(training.games, 'game')} in {kept.folder}")
        try:
            has_last = training.best is not None
            for done in training.rounds(began + 60 * minutes - monotonic()):
                bar.hide()
                facts = {"games": training.games, "positions": done.positions}
                if as_json:
                    verdict = {"kept": done.is_kept, "file": str(path) if path.exists() else None}
                    print_json(facts | done.tally.facts() | verdict)
                else:
                    last = "the last" if has_last else "no network"
                    fate = "kept" if done.is_kept else "not kept"
                    print(
                        f"After {counted(training.games, 'game')}, a new network scores "
                        f"{done.tally} against {last}, and is {fate}.",
                        flush=True,
                    )
                has_last |= done.is_kept
        finally:
            bar.hide()
    if not as_json:
        print(_closing_words(path, is_found=folder is None))


def _closing_words(path: Path, is_found: bool) -> str:
    if not path.exists():
        return "No network has done better yet. The games are saved: train for longer."
    if is_found:
        return f"The opponent now plays with {path}"
    return f"To play with it, set the option EvalFile={path}"
