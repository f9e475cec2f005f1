"""`crossboard find`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from crossboard.cli.batch import GamesOutput
from crossboard.cli.common import AsJson, complain, counted, print_folder_notes, printable
from crossboard.cli.filters import FilteredGames, Search
from crossboard.errors import ConversionError

if TYPE_CHECKING:
    from crossboard.archive.find.copying import Copying


def find(
    *,
    count: Annotated[bool, typer.Option("--count", help="Print only how many there are.")] = False,
    as_json: AsJson = False,
    output: GamesOutput = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="FORMAT", help="Write them in this; else by -o, else in their own."),
    ] = None,
    search: FilteredGames,
) -> None:
    """Find games by tags or positions.

    Exits with 1 if there are none, 2 if it could not run.
    """
    is_written = output is not None or to is not None
    if count + as_json + is_written > 1:
        raise ConversionError("give only one of --count, --json and -o")
    if is_written:
        output = None if output in ("", "-") else output
        raise search.exit(_write(search, output, to))
    found = _count(search) if count else _list(search, as_json)
    raise search.exit(found > 0)


def _count(search: Search) -> int:
    from crossboard.archive.find.worker import Searcher

    with search.hits(Searcher(search.filters, bool, "text")) as hits:
        found = sum(1 for _ in hits)
    print(found)
    return found


def _list(search: Search, as_json: bool) -> int:
    from crossboard.archive.find import listing
    from crossboard.archive.find.worker import Searcher

    describe = listing.as_json if as_json else listing.in_words
    found = 0
    with search.hits(Searcher(search.filters, describe, "summary")) as hits:
        for hit in hits:
            found += 1
            search.before_printing()
            print(listing.json_line(hit) if as_json else printable(listing.line(hit)))
    if not (found or as_json or search.inputs.failures):
        complain("no game matches")
    return found


def _write(search: Search, output: str | None, to: str | None) -> bool:
    """Whether there were games, and all of them were written."""
    from crossboard.archive.find.choosing import place_of
    from crossboard.archive.find.copying import Copying

    destinations = search.destinations()
    copying = Copying(output, to, search.filters, search.inputs, destinations, search.print_bytes)
    found = 0
    with copying.opened(), search.hits(copying.searcher) as hits:
        for hit in hits:
            found += 1
            try:
                copying.add(hit.source, hit.value)
            except ConversionError as error:
                search.complain(f"{place_of(hit.source, hit.index)}: {error}")
    sys.stdout.flush()
    _print_notes(copying, found, output)
    return 0 < found == copying.written


def _print_notes(copying: "Copying", found: int, output: str | None) -> None:
    print_folder_notes(copying.output.folder)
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
