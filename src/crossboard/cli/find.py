"""`crossboard find`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.archive.find.filters import Filters
from crossboard.cli.batch import Batch, Jobs, Paths, Scheduler
from crossboard.cli.common import (
    AsJson,
    Encoding,
    FromFormat,
    StyleFiles,
    complain,
    counted,
    print_folder_notes,
    printable,
)
from crossboard.cli.filters import ReadAs, searching, with_filters
from crossboard.errors import ConversionError
from crossboard.formats.registry import checked_options

if TYPE_CHECKING:
    from crossboard.archive.find.copying import Copying


@with_filters
def find(
    paths: Paths,
    *,
    count: Annotated[bool, typer.Option("--count", help="Print only how many there are.")] = False,
    as_json: AsJson = False,
    output: Annotated[
        str | None,
        typer.Option(
            "--output", "-o", metavar="FILE_OR_FOLDER", help="Write the games; - prints them."
        ),
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="Write them in this; else by -o, else in their own."),
    ] = None,
    filters: Filters,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    from_format: FromFormat = None,
    encoding: Encoding = None,
    read_as: ReadAs = None,
    style_files: StyleFiles = None,
) -> None:
    """Find games by tags or positions.

    Exits with 1 if there are none, 2 if it could not run.
    """
    is_written = output is not None or to is not None
    if count + as_json + is_written > 1:
        raise ConversionError("give only one of --count, --json and -o")
    batch = Batch(paths, checked_options(from_format, encoding, read_as), jobs, scheduler)
    if is_written:
        output = None if output in ("", "-") else output
        raise batch.exit(_write(batch, filters, output, to, style_files))
    found = _count(batch, filters) if count else _list(batch, filters, as_json)
    raise batch.exit(found > 0)


def _count(batch: Batch, filters: Filters) -> int:
    from crossboard.archive.find.worker import Searcher

    with searching(batch, Searcher(filters, bool, "text")) as hits:
        found = sum(1 for _ in hits)
    print(found)
    return found


def _list(batch: Batch, filters: Filters, as_json: bool) -> int:
    from crossboard.archive.find import listing
    from crossboard.archive.find.worker import Searcher

    describe = listing.as_json if as_json else listing.in_words
    found = 0
    with searching(batch, Searcher(filters, describe, "summary")) as hits:
        for hit in hits:
            found += 1
            batch.before_printing()
            print(listing.json_line(hit) if as_json else printable(listing.line(hit)))
    if not (found or as_json or batch.inputs.failures):
        complain("no game matches")
    return found


def _write(
    batch: Batch,
    filters: Filters,
    output: str | None,
    to: str | None,
    style_files: list[Path] | None,
) -> bool:
    """Whether there were games, and all of them were written."""
    from crossboard.archive.convert.destination import Destinations
    from crossboard.archive.find.choosing import place_of
    from crossboard.archive.find.copying import Copying

    destinations = Destinations(batch.inputs, style_files)
    copying = Copying(output, to, filters, batch.inputs, destinations, batch.print_bytes)
    found = 0
    with copying.opened(), searching(batch, copying.searcher) as hits:
        for hit in hits:
            found += 1
            try:
                copying.add(hit.source, hit.value)
            except ConversionError as error:
                batch.complain(f"{place_of(hit.source, hit.index)}: {error}")
    sys.stdout.flush()
    _print_notes(copying, found, output)
    return 0 < found == copying.written


def _print_notes(copying: "Copying", found: int, output: str | None) -> None:
    print_folder_notes(copying.folder)
    if copying.left_out:
        parts = (f"{part} ({counted(n, 'game')})" for part, n in copying.left_out.items())
        complain(f"{copying.to or 'pcn'} has no place for: {', '.join(parts)}")
    if copying.mixed_encodings:
        complain(
            f"the games keep their own encodings ({', '.join(sorted(copying.mixed_encodings))}), "
            "which other programs may not read from one file; `convert` gives them one"
        )
    if found > copying.written:
        complain(f"{found - copying.written:,} of {counted(found, 'game')} found not written")
    if not found:
        complain("no game matches, so nothing was written")
    elif output and copying.written:
        complain(f"{counted(copying.written, 'game')} put in {output}")
