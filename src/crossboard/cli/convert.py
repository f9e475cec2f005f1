"""`crossboard convert`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from crossboard.cli.batch import Games
from crossboard.cli.check import Refereeing
from crossboard.cli.common import (
    AsJson,
    complain,
    counted,
    file_to_write,
    output_option,
    print_folder_notes,
    print_json,
)
from crossboard.errors import ConversionError
from crossboard.formats.registry import FORMATS

if TYPE_CHECKING:
    from crossboard.archive.convert.job import Conversion

_TARGETS = ", ".join(each.name for each in FORMATS.values() if each.is_writable)


def convert(
    *,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help=f"{_TARGETS} or parquet; else by -o, else pcn."),
    ] = None,
    output: Annotated[
        str | None, output_option("FILE_OR_FOLDER", "A folder gets a file for each input.")
    ] = None,
    valid_only: Annotated[
        bool, typer.Option("--valid-only", help="Keep only valid games.")
    ] = False,
    rejects: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            parser=file_to_write,
            help="Keep only valid games, and put the rest here.",
        ),
    ] = None,
    referee: Refereeing,
    rows: Annotated[
        Literal["games", "plies"] | None,
        typer.Option(help="What a row of Parquet is; else a game."),
    ] = None,
    shard_rows: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Rows in a Parquet file; else 10 million."),
    ] = None,
    as_json: AsJson = False,
    batch: Games,
) -> None:
    """Rewrite games in another format.

    Exits with 1 if any is left out, 2 if it could not run.
    """
    from crossboard.archive.convert.job import Conversion

    if as_json and output in (None, "", "-"):
        raise ConversionError("--json needs -o, since the games would else be printed too")
    conversion = Conversion(
        batch.inputs,
        batch.destinations(),
        None if output in ("", "-") else output,
        to,
        referee,
        batch.print_bytes,
        valid_only=valid_only,
        rejects=rejects,
        rows=rows,
        shard_rows=shard_rows,
    )
    with conversion.opened(), batch.running(conversion.work) as parts:
        for part in parts:
            for refusal in part.result.refusals:
                number = f", game {part.index + refusal.index + 1}" if part.has_siblings else ""
                batch.complain(f"{part.source}{number}: {refusal.message}")
            conversion.add(part)
    sys.stdout.flush()
    _print_notes(conversion)
    if as_json:
        counts = {name: getattr(conversion, name) for name in ("games", "written", "refused")}
        print_json({"to": conversion.to, **counts, "left_out": dict(conversion.left_out)})
    raise batch.exit(not conversion.refused)


def _print_notes(conversion: "Conversion") -> None:
    print_folder_notes(conversion.folder)
    if conversion.left_out:
        parts = (
            part if conversion.games == 1 else f"{part} ({counted(count, 'game')})"
            for part, count in conversion.left_out.items()
        )
        complain(f"{conversion.to} has no place for: {', '.join(parts)}")
    if conversion.refused:
        # A table has rows for as much of a game as could be read.
        sequel = " in full" if conversion.shards else ""
        sequel += "" if conversion.written else ", so nothing was written"
        complain(
            f"{conversion.refused:,} of {counted(conversion.games, 'game')} not converted{sequel}"
        )
    if conversion.rejects:
        for path, count in conversion.rejects.counts.items():
            complain(f"{counted(count, 'game')} put in {path}")
    if conversion.written and conversion.shards and len(paths := conversion.shards.paths) > 1:
        complain(f"the table is in {len(paths):,} shards, from {paths[0]} to {paths[-1]}")
