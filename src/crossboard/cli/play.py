"""`crossboard play`: its arguments, and the file that the game is kept in."""

from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from crossboard.api.files import load
from crossboard.api.match import Match
from crossboard.cli.common import (
    Letters,
    StartName,
    StyleFiles,
    can_print_glyphs,
    file_to_write,
    free_name,
    output_option,
)
from crossboard.cli.engine_options import EngineCommand, Limits, Position, Settings
from crossboard.cli.positions import first_board
from crossboard.errors import ConversionError, SetupError
from crossboard.formats.registry import format_of_suffix
from crossboard.notation import SIDES
from crossboard.styles import registry

if TYPE_CHECKING:
    from crossboard.api.engine import Engine

_USUAL_LEVEL = 4

Who = Literal["first", "second", "both"]


def play(
    first: Annotated[
        str | None, typer.Argument(help="The first side's style, or a saved game to go on with.")
    ] = None,
    second: Annotated[str | None, typer.Argument(help="The second side's style.")] = None,
    time: Annotated[
        str | None, typer.Option(metavar="CONTROL", help="For both: 3+2, '5 d3', '10m 30s'.")
    ] = None,
    first_time: Annotated[
        str | None, typer.Option(metavar="CONTROL", help="For the first side alone.")
    ] = None,
    second_time: Annotated[
        str | None, typer.Option(metavar="CONTROL", help="For the second side alone.")
    ] = None,
    first_name: Annotated[str | None, typer.Option(metavar="NAME", help="Who moves first.")] = None,
    second_name: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who moves second.")
    ] = None,
    output: Annotated[
        Path | None, output_option("FILE", "Where to save the game, as PCN.", file_to_write)
    ] = None,
    letters: Letters = False,
    style_files: StyleFiles = None,
    position: Position = None,
    start: StartName = None,
    computer: Annotated[Who | None, typer.Option(help="The side that the computer plays.")] = None,
    level: Annotated[
        int | None,
        typer.Option(
            "--strength", metavar="N", help=f"Its level, from 1 to 10; else {_USUAL_LEVEL}."
        ),
    ] = None,
    command: EngineCommand = None,
    settings: Settings = None,
    *,
    limits: Limits,
) -> None:
    """Play a game in the terminal, with a friend or the computer. It is saved after every move.

    With no clock or limit, another program takes a second for a move.
    """
    from crossboard.archive.convert.destination import Destinations
    from crossboard.cli.saved_game import SavedGame, content_of
    from crossboard.cli.terminal_game import TerminalGame, resuming
    from crossboard.live.engine_config import BUILT_IN, EngineConfig
    from crossboard.live.game import new_game

    if output and (named := format_of_suffix(output.name)) and named.name != "pcn":
        raise ConversionError(f"{output}: a game is saved as PCN; convert it to {named.name} later")
    is_built_in = command in (None, BUILT_IN)
    if level is not None and not is_built_in:
        raise SetupError("--strength is for the built-in opponent; use --option for another")
    computer = computer or ("second" if level is not None or command else None)
    flags = _flags(
        ("--style-file", style_files),
        ("--computer", computer),
        ("--strength", level),
        ("--engine", command),
        ("--option", settings),
        *((f"--{name}", limit) for name, limit in limits.items()),
    ) + (["--letters"] if letters else [])
    own = f"Level={_USUAL_LEVEL if level is None else level}", f"Seed={randrange(2**31)}"
    config = EngineConfig.of(command, [*own * is_built_in, *(settings or ())], **limits)
    sides = [side for side in SIDES if computer in (side, "both")]

    saved = (
        Path(first) if first and not second and ("." in first or Path(first).is_file()) else None
    )
    content = None
    if saved:
        if any((time, first_time, second_time, first_name, second_name, position, start)):
            raise ConversionError("a saved game keeps its own start, clocks and names")
        game, content = load(saved), content_of(saved)
        output = output or (saved if _is_own_record(saved) else free_name(saved.stem, ".pcn"))
    else:
        styles = "/".join(filter(None, (first, second))) or None
        controls = first_time or time, second_time or time
        if position is start is None and any(s.shuffled for s in registry.styles_named(styles)):
            start = "shuffled"
        board = first_board(styles, position, start)
        game = new_game(Match.start(position=board, time=controls, names=(first_name, second_name)))
        output = output or free_name("-".join(style.name for style in board.styles), ".pcn")
    Destinations(None, style_files).claim(output)
    if output.exists() and not (saved and output.samefile(saved) and _is_own_record(saved)):
        raise ConversionError(f"{output} exists; to go on with it, run: {resuming(output, flags)}")

    with ExitStack() as engines:

        @cache
        def adviser() -> "Engine":
            """At full strength, whatever the level of the game."""
            return engines.enter_context((EngineConfig() if is_built_in else config).start())

        computers = {}
        for side in sides:
            engine = engines.enter_context(config.start())
            engine.new_game(Match(game).board)
            computers[side] = config.computer(engine)
            if not saved:
                game.sides[side].setdefault("name", engine.name)
        file = SavedGame(output, content)
        letters = letters or not can_print_glyphs()
        TerminalGame(game, computers, file, letters, adviser, flags).run()


def _flags(*options: tuple[str, object]) -> list[str]:
    return [
        word
        for flag, given in options
        for value in (given if isinstance(given, list | tuple) else [given])
        if value is not None
        for word in (flag, str(value))
    ]


def _is_own_record(path: Path) -> bool:
    """Games are saved as PCN, so a file of another format is never written over."""
    return path.suffix.lower() == ".pcn"
