"""`crossboard play`: its arguments, and the file that the game is kept in."""

from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from crossboard.api.files import load
from crossboard.api.match import Match
from crossboard.cli.common import Letters, StyleFiles, can_print_glyphs
from crossboard.errors import ConversionError
from crossboard.formats.registry import format_of_suffix


def play(
    first: Annotated[
        str, typer.Argument(help="The first side's style, or a saved game to go on with.")
    ],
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
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Where to save the game, as PCN."),
    ] = None,
    letters: Letters = False,
    style_files: StyleFiles = None,
) -> None:
    """Play a game in the terminal, for two people. It is saved after every move."""
    from crossboard.cli.live_game import LiveGame

    if output and (named := format_of_suffix(output.name)) and named.name != "pcn":
        raise ConversionError(f"{output}: a game is saved as PCN; convert it to {named.name} later")
    saved = Path(first) if second is None and ("." in first or Path(first).is_file()) else None
    if saved:
        if any((time, first_time, second_time, first_name, second_name)):
            raise ConversionError("a saved game keeps its own clocks and names")
        match = Match(load(saved))
        output = output or (saved if _is_own_record(saved) else _free_name(saved.stem))
    else:
        if second is None and "/" in first:
            first, second = first.split("/", 1)
        controls = first_time or time, second_time or time
        game = Match.start(first, second, time=controls, names=(first_name, second_name)).record
        game.meta["started_at"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        match = Match(game)
        output = output or _free_name(f"{first}-{second or first}".lower())
    if output.exists() and not (saved and output.samefile(saved) and _is_own_record(saved)):
        raise ConversionError(f"{output} exists; to go on with it, run: crossboard play {output}")
    LiveGame(match, output, letters or not can_print_glyphs()).run()


def _is_own_record(path: Path) -> bool:
    """Games are saved as PCN, so a file of another format is never written over."""
    return path.suffix.lower() == ".pcn"


def _free_name(stem: str) -> Path:
    names = (Path(f"{stem}{f'-{number}' if number > 1 else ''}.pcn") for number in count(1))
    return next(name for name in names if not name.exists())
