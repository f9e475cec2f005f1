"""The filters as options, for every command that takes them."""

import inspect
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import parse_filters
from crossboard.cli.batch import Batch, Jobs, Paths, Scheduler
from crossboard.cli.common import Encoding, FromFormat, StyleFiles, counted, file_to_write
from crossboard.cli.groups import Group
from crossboard.formats.registry import checked_options, writer_of

if TYPE_CHECKING:
    from crossboard.archive.find.worker import Hit, Searcher
    from crossboard.record.model import Record

T = TypeVar("T")

_TAGS, _BOARD, _CHOICE = "Filters by tags", "Filters by positions", "Choosing among matches"

# Each is the field of `Filters` that has its name. Then come its panel, its value and its help.
_OPTIONS: dict[str, tuple[Any, str, str | None, str]] = {
    "player": (list[str], _TAGS, "NAME", "Part of either side's name; twice for opponents."),
    "first": (str, _TAGS, "NAME", "Part of the name of White, Sente or Red."),
    "second": (str, _TAGS, "NAME", "Part of the other side's name."),
    "side": (str, _TAGS, "SIDE", "The player's: first or second."),
    "outcome": (str, _TAGS, "LIST", "The player's: win, draw or loss."),
    "rating": (str, _TAGS, "RANGE", "Of both sides: 2500 or more, 1800..2000, ..1400."),
    "first_rating": (str, _TAGS, "RANGE", "Of the first side."),
    "second_rating": (str, _TAGS, "RANGE", "Of the second side."),
    "date": (str, _TAGS, "RANGE", "2024, 2024-03-15, 2020..2024-06."),
    "event": (str, _TAGS, "NAME", "Part of the event's name."),
    "result": (str, _TAGS, "LIST", "1-0, 0-1, draw or *."),
    "ending": (str, _TAGS, "LIST", "Such as checkmate, resignation or time_limit."),
    "plies": (str, _TAGS, "RANGE", "The main line's length: 41, 20..60."),
    "time_control": (str, _TAGS, "LIST", "3+2, '10m 30s', bullet, blitz, rapid or classical."),
    "style": (str, _TAGS, "LIST", "shogi, chess/shogi, chess/*."),
    "tag": (list[str], _TAGS, "NAME[=VALUE]", "ECO=B9*, ECO=B20..B99; may be repeated."),
    "opening": (str, _BOARD, "NAME", "Part of the opening's name."),
    "opening_list": (list[Path], _BOARD, "FILE", "Names of openings, as a TSV or an eco.pgn."),
    "glyph": (str, _BOARD, "LIST", "A move that is marked so, such as '??'."),
    "moves": (str, _BOARD, "MOVES", "The first moves, in this order: 'e4 c5'."),
    "position": (str, _BOARD, "FEEN", "A FEEN, FEN or SFEN, however it was reached."),
    "pattern": (str, _BOARD, "PIECES", "Some pieces on their squares: 'Bh7 kg8 .f6'."),
    "material": (str, _BOARD, "PIECES", "'KRP v KR', 'RP* v RP*', '2Q... v ...'."),
    "variations": (bool, _BOARD, None, "Look in variations too."),
    "swapped": (bool, _BOARD, None, "Match with the sides swapped too."),
    "invert": (bool, _CHOICE, None, "Take the games that do not match."),
    "unique": (bool, _CHOICE, None, "Drop the games that are copies of others."),
    "unique_moves": (bool, _CHOICE, None, "One game for each main line, whoever played it."),
    "sample": (int, _CHOICE, "N", "This many, at random."),
    "seed": (int, _CHOICE, "N", "Another number gives another sample."),
    "limit": (int, _CHOICE, "N", "Stop after this many."),
}

ReadAs = Annotated[
    str | None, typer.Option(metavar="STYLE", help="The style of a PGN or a FEN that does not say.")
]
"""What other commands call --style, which is a filter here."""


def _parameter(name: str) -> inspect.Parameter:
    kind, panel, value, words = _OPTIONS[name]
    flag = f"--{name.replace('_', '-')}"
    option = typer.Option(flag, metavar=value, help=words, rich_help_panel=panel)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind if kind is bool else kind | None, option],
    )


def _filters(opening_list: list[Path] | None, **given: object) -> Filters:
    lists = [path.read_bytes() for path in opening_list or ()]
    return parse_filters(given | {"opening_list": lists or None})


_filters.__signature__ = inspect.Signature(list(map(_parameter, _OPTIONS)))  # type: ignore[attr-defined]


class Search(Batch):
    def __init__(
        self,
        filters: Annotated[Filters, Group(_filters)],
        paths: Paths,
        jobs: Jobs = None,
        scheduler: Scheduler = None,
        from_format: FromFormat = None,
        encoding: Encoding = None,
        read_as: ReadAs = None,
        style_files: StyleFiles = None,
    ) -> None:
        options = checked_options(from_format, encoding, read_as)
        super().__init__(paths, jobs, scheduler, options=options, style_files=style_files)
        self.filters, self.has_faults = filters, False

    @contextmanager
    def hits(self, searcher: "Searcher[T]") -> "Iterator[Iterator[Hit[T]]]":
        """The games that the filters choose. Those with a fault are named on standard error."""
        from crossboard.archive.find.choosing import chosen

        with self.running(searcher) as parts:
            yield chosen(parts, self.filters, self._tell_fault, self._tell_copies)

    def writer(self, output: str | None, to: str | None) -> "Callable[[Sequence[Record]], None]":
        """For games that are made of what is found. It refuses a destination before the search,
        which may be long."""
        from crossboard.api.files import dumps, write
        from crossboard.archive.convert.job import format_by_suffix
        from crossboard.archive.input.compression import without_suffix

        name = to or format_by_suffix(without_suffix(output or "").lower())
        writer_of(name)
        path = None
        if not output or output == "-":
            self.destinations().claim_standard_output()
        else:
            path = self.destinations().claim_named(file_to_write(output))

        def write_all(games: "Sequence[Record]") -> None:
            with warnings.catch_warnings(record=True) as losses:
                warnings.simplefilter("always")
                if path:
                    write(games, path, name)
                else:
                    self.print_bytes("\n".join(dumps(game, name) for game in games).encode())
            for message in dict.fromkeys(str(loss.message) for loss in losses):
                self.complain(message)

        return write_all

    def _tell_fault(self, message: str) -> None:
        self.has_faults = True
        self.complain(message)

    def _tell_copies(self, copies: int) -> None:
        self.complain(f"dropped {counted(copies, 'duplicate')}")


FilteredGames = Annotated[Search, Group(Search)]
