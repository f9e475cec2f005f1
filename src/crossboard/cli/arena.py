"""`crossboard arena`."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.api.board import Board
from crossboard.api.files import read
from crossboard.cli.batch import Jobs, Scheduler
from crossboard.cli.common import (
    INVALID,
    AsJson,
    StartName,
    StyleFiles,
    complain,
    counted,
    file_to_write,
    free_name,
    output_option,
    print_json,
)
from crossboard.cli.engine_options import Limits, Position
from crossboard.cli.positions import first_board
from crossboard.cli.progress import ProgressBar
from crossboard.errors import CrossboardError, EngineError, SetupError, quote
from crossboard.record.time_control import parse_time_control

if TYPE_CHECKING:
    from crossboard.arena.plan import Entrant, Plan
    from crossboard.arena.run import Run
    from crossboard.arena.score import Score, Sprt

_USUAL_TIME = "10s+0.1"
_USUAL_PLIES = 8
_GAMES, _GAMES_OF_A_TEST = 100, 20_000
_ENGINE = "A command, FILE.py:FUNCTION, or builtin."


def arena(
    a: Annotated[str, typer.Argument(metavar="A", help=_ENGINE)],
    b: Annotated[str, typer.Argument(metavar="B", help=_ENGINE)],
    style: Annotated[
        str | None, typer.Option(metavar="FIRST[/SECOND]", help="The game; else chess.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help=f"How many in all: {_GAMES}, or with --sprt {_GAMES_OF_A_TEST:,}.",
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="LOW,HIGH", help="Stop once it is clear which Elo A is nearer to."),
    ] = None,
    time: Annotated[
        str | None,
        typer.Option(metavar="CONTROL", help=f"Each side's clock; with no limit, {_USUAL_TIME}."),
    ] = None,
    *,
    limits: Limits,
    for_a: Annotated[
        list[str] | None,
        typer.Option("-a", metavar="NAME=VALUE", help="For A: an option, name, time or limit."),
    ] = None,
    for_b: Annotated[
        list[str] | None, typer.Option("-b", metavar="NAME=VALUE", help="The same for B.")
    ] = None,
    position: Position = None,
    start: StartName = None,
    openings: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Start from these positions or games.")
    ] = None,
    random_plies: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help=f"Sound moves by chance: {_USUAL_PLIES}, but 0 at an opening's first use.",
        ),
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, metavar="N", help="For those.")] = 0,
    max_plies: Annotated[
        int, typer.Option(min=1, max=10_000, metavar="N", help="A longer game is drawn.")
    ] = 400,
    output: Annotated[
        Path | None, output_option("FILE", "A .jsonl or .pgn, to save or resume.", file_to_write)
    ] = None,
    as_json: AsJson = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    style_files: StyleFiles = None,
) -> None:
    """Let two engines play each other, and give the score with its Elo interval.

    With --sprt, exits with 1 unless A passes.
    """
    from msgspec.structs import replace

    from crossboard.archive.convert.destination import Destinations
    from crossboard.arena.plan import Plan
    from crossboard.arena.run import running

    test = None if sprt is None else _test(sprt)
    if output:
        Destinations(None, [*(style_files or ()), *filter(None, [openings])]).claim(output)
    if openings and (position or start):
        raise SetupError("give only one of --openings, --position, --start and --fair")
    starts = list(_openings(openings, style)) if openings else [first_board(style, position, start)]
    one, other = (
        _entrant(command, settings or [], time, limits, starts)
        for command, settings in ((a, for_a), (b, for_b))
    )
    if one.name == other.name:
        one, other = replace(one, name=f"{one.name} A"), replace(other, name=f"{other.name} B")
    plies = _USUAL_PLIES * (not openings) if random_plies is None else random_plies
    when_reused = _USUAL_PLIES * (random_plies is None)
    plan = Plan(one, other, starts, plies, seed, max_plies, when_reused)
    path = output or _new_file()
    with running(plan, path) as run:
        _play(run, path, games or (_GAMES_OF_A_TEST if test else _GAMES), test, jobs, scheduler)
    (_print_for_a_program if as_json else _print_for_a_person)(plan, run.score, test, path)
    if test and test.verdict(run.score.whole_pairs()) != "passed":
        raise typer.Exit(INVALID)


def _test(bounds: str) -> "Sprt":
    from crossboard.arena.score import Sprt

    with suppress(ValueError):
        low, high = map(float, bounds.split(","))
        if -1000 <= low < high <= 1000:
            return Sprt(low, high)
    raise SetupError(f"--sprt takes a lower Elo and a higher, such as 0,10, not {quote(bounds)}")


def _new_file() -> Path:
    """It is made at once, since a run that starts at the same moment would choose the same name."""
    while True:
        with suppress(FileExistsError):
            (path := free_name("arena", ".jsonl")).touch(exist_ok=False)
            return path


def _openings(path: Path, style: str | None) -> Iterator[Board]:
    for game in read(path, style=style if style and "/" not in style else None):
        try:
            game.require_whole()
            board = game.board()
            if outcome := board.outcome():
                raise SetupError(f"it is over: {outcome.reason}")
        except CrossboardError as error:
            raise SetupError(f"{path}, opening {game.index + 1}: {error}") from None
        yield board


def _entrant(
    command: str, settings: list[str], time: str | None, limits: Limits, starts: list[Board]
) -> "Entrant":
    """The engine is started once here, so that what is wrong with it is found before any game."""
    from crossboard.arena.plan import Entrant
    from crossboard.live.engine_config import EngineConfig

    ours = dict(each.split("=", 1) for each in settings if each.startswith(("name=", "time=")))
    rest = [each for each in settings if not each.startswith(("name=", "time="))]
    config = EngineConfig.of(command, rest, **limits)
    time = ours.get("time") or time or (None if config.has_limit else _USUAL_TIME)
    if time:
        parse_time_control(time)
    if not command.strip():
        raise EngineError("an engine is a command, or builtin", "engine-start")
    with config.start() as engine:
        for board in {board.styles: board for board in starts}.values():
            engine.new_game(board)
        return Entrant(ours.get("name") or engine.name, config, time)


def _play(
    run: "Run", path: Path, total: int, test: "Sprt | None", jobs: int | None, scheduler: str | None
) -> None:
    from crossboard.arena.score import forfeit_of

    score = run.score
    bar = ProgressBar(lambda: total, lambda: len(score.played))
    if score.played:
        complain(f"{path} has {counted(len(score.played), 'game')} of this run")
    if test and test.verdict(score.whole_pairs()):
        return
    try:
        bar.show("playing")
        with closing(run.games(total, jobs, scheduler)) as games:
            for game in games:
                if reason := forfeit_of(game):
                    bar.hide()
                    complain(f"game {game.meta['round']} is forfeit: {reason}")
                bar.show(f"+{score.count(1)} ={score.count(0.5)} -{score.count(0)}")
                if test and test.verdict(score.whole_pairs()):
                    break
    except BaseException:
        bar.hide()
        if score.played:
            saved = counted(len(score.played), "game")
            complain(f"{saved} saved; to go on, run the same command with -o {path}")
        raise
    bar.hide()


def _print_for_a_program(plan: "Plan", score: "Score", test: "Sprt | None", path: Path) -> None:
    from crossboard.arena.score import elo

    summary: dict[str, object] = {
        "a": plan.a.name,
        "b": plan.b.name,
        "games": len(score.points),
        "repeats": score.repeats,
        "wins": score.count(1),
        "draws": score.count(0.5),
        "losses": score.count(0),
        "score": round(score.share(), 4),
        "elo": elo(score.share()),
        "elo_interval": list(map(elo, score.interval())),
        "first_side_score": round(score.first_sides_share(), 4),
        "forfeits": score.forfeits,
        "losses_on_time": score.losses_on_time,
        "file": str(path),
    }
    if test:
        pairs = score.whole_pairs()
        summary["sprt"] = {"verdict": test.verdict(pairs), "llr": round(test.evidence(pairs), 2)}
    print_json(summary)


def _print_for_a_person(plan: "Plan", score: "Score", test: "Sprt | None", path: Path) -> None:
    from crossboard.arena.score import ENOUGH_EVIDENCE, elo
    from crossboard.view.terminal import safe

    def signed(share: float) -> str:
        points = elo(share)
        return f"{points:+}" if points is not None else "+inf" if share else "-inf"

    games, (low, high) = len(score.played), score.interval()
    results = f"+{score.count(1)} ={score.count(0.5)} -{score.count(0)}"
    lines = [
        f"{plan.a.name} v {plan.b.name}: {results}, {score.share():.1%}",
        f"Elo {signed(score.share())} (95% interval {signed(low)} to {signed(high)})",
        f"The first side scored {score.first_sides_share():.1%}.",
    ]
    if test:
        pairs = score.whole_pairs()
        lines.append(
            f"The test of {test.high:+g} Elo against {test.low:+g} has "
            f"{test.verdict(pairs) or 'no verdict yet'} "
            f"(LLR {test.evidence(pairs):+.2f}, of ±{ENOUGH_EVIDENCE:.2f})."
        )
    for index, entrant in enumerate((plan.a, plan.b)):
        for counts, how in (score.forfeits, "by forfeit"), (score.losses_on_time, "on time"):
            if counts[index]:
                lines.append(f"{entrant.name} lost {counted(counts[index], 'game')} {how}.")
    if score.repeats:
        lines.append(f"Not counted: {counted(score.repeats, 'game')} that repeated earlier ones.")
    print(*map(safe, lines), safe(f"{counted(games, 'game')} in {path}"), sep="\n")
