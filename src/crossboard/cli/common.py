"""The options and the printing that several commands share."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crossboard.cli.groups import Group
from crossboard.errors import SetupError
from crossboard.formats.base import ReadOptions
from crossboard.formats.registry import checked_options
from crossboard.styles.registry import load_style

if TYPE_CHECKING:
    from rich.console import Console

    from crossboard.archive.convert.folder import OutputFolder

INVALID = 1
CANNOT_RUN = 2


def _load_styles(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or ():
        load_style(path)
    return paths


def path_to_write(text: str) -> Path:
    if text in ("", "-"):
        raise typer.BadParameter("this cannot go to standard output; give it a name")
    return Path(text)


def file_to_write(text: str) -> Path:
    """A Path has no trailing slash, so it would make a file where a folder was meant."""
    if text.endswith(("/", os.sep)):
        raise typer.BadParameter(f"{printable(text)} is a folder; name a file")
    return path_to_write(text)


def output_option(metavar: str, help: str, parser: Callable[[str], Path] | None = None) -> Any:
    return typer.Option("--output", "-o", metavar=metavar, parser=parser, help=help)


StyleFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--style-file",
        callback=_load_styles,
        metavar="FILE",
        help="A style of your own in TOML, or a variants.ini.",
    ),
]
FromFormat = Annotated[
    str | None, typer.Option("--from", metavar="FORMAT", help="The input's format.")
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="The input's encoding.")]
StyleName = Annotated[
    str | None,
    typer.Option("--style", metavar="NAME", help="The style of a PGN or a FEN that does not say."),
]
AllowPass = Annotated[bool, typer.Option("--allow-pass", help="Let any side pass.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print lines of JSON, for a program.")]
Letters = Annotated[bool, typer.Option("--letters", help="Draw pieces as Latin letters.")]


def _start_name(
    start: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Odds or another start that `crossboard styles` lists."),
    ] = None,
    fair: Annotated[bool, typer.Option("--fair", help="Short for --start fair.")] = False,
) -> str | None:
    if fair and start is not None:
        raise SetupError("give --start or --fair, not both")
    return "fair" if fair else start


StartName = Annotated[str | None, Group(_start_name)]


def _read_options(
    from_format: FromFormat = None, encoding: Encoding = None, style: StyleName = None
) -> ReadOptions:
    return checked_options(from_format, encoding, style)


Reading = Annotated[ReadOptions, Group(_read_options)]


@cache
def console() -> "Console":
    """Made on first use, since Rich is slow to import. It prints Text, and never reads markup."""
    from rich.console import Console

    class PipeAware(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError(32, "Broken pipe")

    return PipeAware(markup=False, emoji=False, highlight=False, soft_wrap=True)


def complain(message: str) -> None:
    print(f"crossboard: {printable(message)}", file=sys.stderr)


def printable(text: str) -> str:
    """As `safe`, whose module is slow to import and seldom needed."""
    if text.isprintable():
        return text
    from crossboard.view.terminal import safe

    return safe(text)


def print_json(value: object) -> None:
    """One line, in ASCII, so that it suits any terminal and any code page."""
    import json

    print(json.dumps(value), flush=True)


def can_print_glyphs() -> bool:
    return (sys.stdout.encoding or "").lower().startswith("utf")


def names_styles(text: str) -> bool:
    """Whether it is spelled as chess or chess/shogi is, and so is no position."""
    return bool(re.fullmatch("[A-Za-z][A-Za-z0-9]*(/[A-Za-z][A-Za-z0-9]*)?", text))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def free_name(stem: str, suffix: str) -> Path:
    names = (Path(f"{stem}{f'-{number}' if number > 1 else ''}{suffix}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def print_folder_notes(folder: "OutputFolder | None") -> None:
    def named(paths: list[Path]) -> str:
        return f"{paths[0]}" + (
            f" and {counted(len(paths) - 1, 'other file')}" if len(paths) > 1 else ""
        )

    if folder and folder.numbered:
        complain(f"wrote {named(folder.numbered)}, so as to replace nothing that was there")
    if folder and folder.replaced:
        complain(f"replaced {named(folder.replaced)}, which the same command wrote earlier")


def print_table(rows: Sequence[Sequence[str]], notes: Sequence[str] = ()) -> None:
    """A name and then figures, in columns. A row's note follows it."""
    from rich.cells import cell_len

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for (name, *figures), note in zip(rows, notes or [""] * len(rows), strict=True):
        cells = (figure.rjust(width) for figure, width in zip(figures, widths[1:], strict=True))
        name += " " * (widths[0] - cell_len(name))
        print(printable("  ".join([name, *cells, note]).rstrip()))
