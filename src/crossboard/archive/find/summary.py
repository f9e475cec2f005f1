"""What the filters ask of a game besides its positions, in one shape for every format."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct

from crossboard.errors import CrossboardError
from crossboard.formats.pgn import clocks as pgn_clocks
from crossboard.formats.pgn import tags as pgn
from crossboard.notation import SIDES, Status
from crossboard.notation.side import Winner
from crossboard.record.dates import in_usual_form
from crossboard.record.model import Record
from crossboard.referee.check import check
from crossboard.referee.start import start_of
from crossboard.styles import registry

Control = tuple[tuple[float, float, int], ...]
"""Each period's seconds, increment and quota of moves, which is 0 if it has none."""

_SHOGI_TAGS = "kif_tags", "csa_tags"
_ALSO_CALLED = {"red": "white", "redelo": "whiteelo", "戦型": "opening"}


class Summary(Struct, gc=False):
    """None is for what is not known. Until `is_judged`, the moves may yet tell the last four."""

    first: str | None
    second: str | None
    first_rating: int | None
    second_rating: int | None
    date: str | None
    """In ISO 8601, with no time, and perhaps with no day or month."""
    event: str | None
    control: Control | None
    """The first side's."""
    styles: tuple[str, str] | None
    plies: int | None
    winner: Winner | None
    ending: Status | None
    is_judged: bool = False
    tags: dict[str, str] | None = None
    """From `known_tags`. They are large, so they are here only if somebody has put them here."""


def summary_of(record: Record) -> Summary:
    """It replays the moves if that may tell the result."""
    return judged(as_recorded(record), record)


def with_result(record: Record) -> Summary:
    """It replays the moves only if the record names no winner."""
    summary = as_recorded(record)
    return summary if summary.winner else judged(summary, record)


def as_recorded(record: Record) -> Summary:
    """It replays nothing."""
    first, second, meta = record.player("first"), record.player("second"), record.facts
    tags = meta.get(pgn.KEY)
    # Where a reader stopped short, or doubted the result, the tag is still what the file says.
    said = record.problems and isinstance(tags, dict) and pgn.winner_of(str(tags.get("Result")))
    date = meta.get("started_at")
    return Summary(
        first.get("name"),
        second.get("name"),
        first.get("elo") or None,
        second.get("elo") or None,
        _day(date) if date else None,
        meta.get("event"),
        control_of(first.get("periods") or _stated_periods(meta)) or None,
        _styles(record),
        None,
        said or record.winner,
        None,
    )


def judged(summary: Summary, record: Record) -> Summary:
    """The same summary, completed from a record that has its moves."""
    summary.plies, summary.winner = record.game_tree.length, summary.winner or record.winner
    summary.ending, summary.is_judged = record.status, True
    if record.setup and not (summary.winner and summary.ending):
        report = check(record)
        summary.winner = summary.winner or report.winner
        summary.ending = summary.ending or report.status
    return summary


def control_of(periods: Iterable[Mapping[str, Any]]) -> Control:
    return tuple([(each["time"], each.get("inc", 0), each.get("moves") or 0) for each in periods])


def known_tags(record: Record, winner: Winner | None = None) -> dict[str, str]:
    """The headers of any format that have a value, by their names in small letters. Fields are
    there under PGN's names, and so is the result of a summary's `winner`, or else the record's."""
    tables = [pgn.kept_tags(record, key) or {} for key in _SHOGI_TAGS]
    tables.append(pgn.tags_of(record, "White")[0])
    tags = {
        name.lower(): value
        for table in tables
        for name, value in table.items()
        if value.strip(" ?.-:*")
    }
    if winner := winner or record.winner:
        tags["result"] = pgn.RESULTS[winner]
    return {usual: tags[name] for name, usual in _ALSO_CALLED.items() if name in tags} | tags


@lru_cache(maxsize=1024)
def _day(started_at: str) -> str:
    return in_usual_form(started_at).partition("T")[0]


def _stated_periods(meta: dict[str, Any]) -> list[dict[str, Any]]:
    """A game whose moves have no times has its control only among its headers."""
    tags = meta.get(pgn.KEY)
    if isinstance(tags, dict) and (text := pgn_clocks.controls_of(tags)[0]):
        control = pgn_clocks.parse_control(str(text))
        return control[0] if control else []
    for key in _SHOGI_TAGS:
        if key in meta and (tags := pgn.kept_tags(Record("", facts=meta), key)):
            from crossboard.formats.shogi import headers

            dialect = headers.KIF if key == "kif_tags" else headers.CSA
            return headers.time_control(tags, dialect).periods[0]
    return []


def _styles(record: Record) -> tuple[str, str] | None:
    first, second = (record.player(side).get("style") for side in SIDES)
    if not (first and second):
        try:
            first, second = start_of(record).names if record.setup else (None, None)
        except CrossboardError:
            return None
    return _pair(first, second) if first and second else None


@registry.cached
def _pair(first: str, second: str) -> tuple[str, str]:
    """By the styles' own names, which a record spells in letters. Summaries share it."""
    first, second = (registry.known_name(name) or name.lower() for name in (first, second))
    return first, second
