"""`crossboard show`."""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from crossboard.cli.common import (
    INVALID,
    AllowPass,
    AsJson,
    Letters,
    Reading,
    StartName,
    StyleFiles,
    can_print_glyphs,
    complain,
    console,
    file_to_write,
    names_styles,
    output_option,
    print_json,
)
from crossboard.cli.positions import board_of
from crossboard.errors import ConversionError, RecordError, StyleError
from crossboard.formats.base import ReadOptions
from crossboard.movetext import fen
from crossboard.record.model import Record

if TYPE_CHECKING:
    from crossboard.view.scene import Replay

MAX_GAMES_ON_A_PAGE = 1000
_STILLS = ".svg", ".png"
_PICTURES = *_STILLS, ".gif"
_SUFFIXES = *_PICTURES, ".html", ".htm"
# Ranks and then a side to move, or ranks alone if they are too many for a likely path.
_FEN = re.compile(r"[^/]+/.* [wbr]( .*)?|[^/]+(/[^/]+){4,}")


def show(
    subject: Annotated[
        str,
        typer.Argument(
            metavar="PATH_OR_FEEN", help="A game's file, -, a FEEN, FEN or SFEN, or chess/shogi."
        ),
    ],
    ply: Annotated[
        int | None, typer.Option(min=0, help="The position after this ply; else the last.")
    ] = None,
    game: Annotated[int | None, typer.Option(min=1, help="Which game of the file, from 1.")] = None,
    output: Annotated[
        Path | None, output_option("FILE", "Write .svg, .png, .gif or .html.", file_to_write)
    ] = None,
    mechanical: Annotated[
        bool, typer.Option("--mechanical", help="Make the moves with no regard for the rules.")
    ] = False,
    flip: Annotated[bool, typer.Option("--flip", help="The second side at the bottom.")] = False,
    letters: Letters = False,
    size: Annotated[int | None, typer.Option(min=1, help="A picture's width in pixels.")] = None,
    arrows: Annotated[
        list[str] | None,
        typer.Option(metavar="LIST", help="Like e2e4,Rd1h5. The colours are G, R, Y and B."),
    ] = None,
    squares: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="Squares to mark, like e4,Rf7.")
    ] = None,
    caption: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Words below the picture.")
    ] = None,
    monochrome: Annotated[
        bool, typer.Option("--monochrome", help="Black and white, for print.")
    ] = False,
    no_trays: Annotated[
        bool, typer.Option("--no-trays", help="The board alone, without the hands.")
    ] = False,
    allow_pass: AllowPass = False,
    as_json: AsJson = False,
    *,
    reading: Reading,
    style_files: StyleFiles = None,
    start: StartName = None,
) -> None:
    """Draw a position or a game, as far as its first fault: in the terminal, or to a file."""
    from crossboard.archive.atomic import atomic_write
    from crossboard.archive.convert.destination import Destinations
    from crossboard.archive.input.sources import Inputs
    from crossboard.present.marks import with_marks
    from crossboard.present.replay import frame_at, main_scenes, played_frames
    from crossboard.view import animation, raster
    from crossboard.view.page import document
    from crossboard.view.svg import drawing
    from crossboard.view.svg.layout import Options

    suffix = output.suffix.lower() if output else ""
    if output and as_json:
        raise ConversionError("give only one of --json and -o")
    if output and suffix not in _SUFFIXES:
        raise ConversionError(f"{output}: the name must end in .svg, .png, .gif or .html")
    if (arrows or squares) and suffix not in _STILLS:
        raise ConversionError("--arrows and --squares need -o with a .svg or .png file")
    if (caption or monochrome or no_trays) and suffix not in _PICTURES:
        raise ConversionError(
            "--caption, --monochrome and --no-trays need -o with a .svg, .png or .gif file"
        )
    if output:
        is_file = not os.path.isdir(subject)  # noqa: PTH112, since Path.is_dir may raise
        Destinations(Inputs([subject] if is_file else [], reading), style_files).claim_named(output)
    most = MAX_GAMES_ON_A_PAGE if suffix.startswith(".htm") and game is None else 1
    records = _chosen(_start(subject, start) if start else _games(subject, reading), game, most)
    faults: list[str] = []
    replays = _replays(records, faults, mechanical=mechanical, allow_pass=allow_pass)
    replay = next(replays)
    if len(records) == 1 and not replay.frames:
        raise RecordError(f"{records[0].source or 'the position'}: {replay.errors[0]}")
    if output is None:
        if as_json:
            frame = frame_at(replay, ply)
            moves = [each.move for each in played_frames(replay)[1 : frame.ply + 1]]
            facts = {"ply": frame.ply, "position": frame.scene.feen, "moves": moves}
            print_json(
                {"title": replay.title, **facts, "result": replay.result, "errors": replay.errors}
            )
        else:
            _print_replay(replay, ply, flip, letters or not can_print_glyphs())
        raise typer.Exit(INVALID if replay.errors else 0)
    options = Options(
        flipped=flip,
        letters=letters,
        size=size,
        caption=caption,
        monochrome=monochrome,
        trays=not no_trays,
    )
    if suffix in _STILLS:
        scene = with_marks(
            frame_at(replay, ply).scene, ",".join(arrows or ()), ",".join(squares or ())
        )
        is_svg = suffix == ".svg"
        data = drawing.draw(scene, **options).encode() if is_svg else raster.png(scene, **options)
    elif suffix == ".gif":
        data = animation.gif(main_scenes(replay)[: frame_at(replay, ply).ply + 1], **options)
    else:
        ply = ply and frame_at(replay, ply).ply
        data = document.page_bytes(chain([replay], replays), flipped=flip, letters=letters, ply=ply)
    with atomic_write(output) as file:
        file.write(data)
    for fault in faults:
        complain(fault)


def _replays(records: list[Record], faults: list[str], **options: bool) -> Iterator["Replay"]:
    """One at a time, since a page may have a thousand. Their faults are added to `faults`."""
    from crossboard.present.replay import replay_of

    for record in records:
        replay = replay_of(record, **options)
        if replay.errors:
            place = f"{record.source}, game {record.index + 1}" if record.source else "the position"
            faults.append(f"{place} is drawn with its fault: {replay.errors[0]}")
        yield replay


def _games(subject: str, options: ReadOptions) -> Iterator[Record]:
    from crossboard.archive.input.sources import read_games
    from crossboard.formats import fen as fen_format

    if subject == "-" or os.path.lexists(subject):
        return read_games(subject, options)
    if "." not in subject and (fen.is_feen(subject) or _FEN.fullmatch(subject)):
        return iter([fen_format.read(subject, 0, options)])
    if not names_styles(subject):
        return read_games(subject, options)
    try:
        return _start(subject)
    except StyleError as error:
        raise StyleError(f"{subject}: there is no such file, and {error}") from None


def _start(styles: str, start: str | None = None) -> Iterator[Record]:
    board = board_of(styles, start=start)
    first, second = ({"style": style.record_name} for style in board.styles)
    return iter([Record(board.feen(), sides={"first": first, "second": second})])


def _chosen(games: Iterator[Record], number: int | None, most: int) -> list[Record]:
    found = list(islice(games, (number or 1) - 1, (number or 1) + most))
    if not found:
        raise RecordError(f"there is no game {number or 1}")
    if len(found) > most and number is None:
        shown = "the first game" if most == 1 else f"the first {most:,} games"
        complain(f"showing {shown}; choose another with --game")
    return found[:most]


def _print_replay(replay: "Replay", ply: int | None, flipped: bool, letters: bool) -> None:
    from crossboard.present.replay import frame_at, main_frames
    from crossboard.view.terminal import moves_text, position_text, safe

    out, frame, main = console(), frame_at(replay, ply), main_frames(replay)
    if ply is None and not replay.errors:  # A flag may have fallen since the last ply played.
        frame = replace(frame, clocks=main[-1].clocks)
    if len(main) > 1:
        out.print(safe(replay.title), style="bold")
        if details := [f"round {fact}" if key == "Round" else fact for key, fact in replay.details]:
            out.print(safe(", ".join(details)), style="dim")
        out.print("\n", moves_text(replay.frames, frame.ply, letters=letters), "\n", sep="")
    out.print(position_text(frame, replay.players, flipped=flipped, letters=letters), end="\n\n")
    out.print(frame.scene.feen, style="dim")
    if not replay.errors and (len(main) > 1 or replay.result != "in progress"):
        out.print(safe(replay.result))
    for message in replay.errors:
        out.print(f"error: {safe(message)}", style="red")
    for message in replay.warnings:
        out.print(f"warning: {safe(message)}", style="yellow")
