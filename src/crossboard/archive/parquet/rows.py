"""Games as the rows of a table. Columns are named with their Arrow types."""

from typing import Any

from crossboard.formats import kept_headers
from crossboard.formats.all_tags import all_tags
from crossboard.formats.building import Periods
from crossboard.formats.pgn.clocks import control_text, controls_of
from crossboard.formats.pgn.tags import UNKNOWN
from crossboard.formats.shogi import headers as shogi
from crossboard.notation import SIDES
from crossboard.record.model import Record
from crossboard.referee.report import Report
from crossboard.referee.start import start_of

Row = tuple[Any, ...]

GAME_COLUMNS = {
    "game_id": "int64",
    "source": "string",
    "index": "int64",
    "valid": "bool",
    "passed": "string",
    "plies": "int32",
    "status": "string",
    "winner": "string",
    "error": "string",
    "error_ply": "int32",
    "error_message": "string",
    "first_style": "string",
    "second_style": "string",
    "first_name": "string",
    "second_name": "string",
    "first_elo": "int64",
    "second_elo": "int64",
    "date": "string",
    "event": "string",
    "setup": "string",
    "position": "string",
    "time_control": "string",
    "eco": "string",
}
"""After these comes `tags`, a map of texts, whose type has no such name."""


def game_row(number: int, record: Record, report: Report) -> Row:
    """`number` stands for both the id and the index, until the block's place is known."""
    error = next(iter(report.errors), None)
    players = [record.player(side) for side in SIDES]
    ratings = [player.get("elo") for player in players]
    tags = all_tags(record)
    return (
        number,
        _storable(record.source),
        number,
        report.valid,
        report.passed,
        report.plies,
        report.status and report.status.value,
        report.winner,
        *((error.code, error.ply, _storable(error.message)) if error else (None,) * 3),
        *(start_of(record).names if report.to_move else (None, None)),
        *(player.get("name") for player in players),
        *(elo if type(elo) is int and elo < 2**63 else None for elo in ratings),
        record.facts.get("started_at"),
        record.facts.get("event"),
        record.setup or None,
        report.position,
        _time_control(record, tags),
        None if (code := tags.get("ECO") or tags.get("ECCO", "")) in UNKNOWN else code,
        list(tags.items()),
    )


def _time_control(record: Record, tags: kept_headers.Table) -> str | None:
    """As PGN writes it; the first side's and the second's, if they differ."""
    texts = [text.strip() or "?" for text in controls_of(tags)]
    if texts == ["?", "?"] and any(periods := _periods(record)):
        texts = [(control_text(each, True) or "?") if each else "-" for each in periods]
    return None if texts == ["?", "?"] else " v ".join(dict.fromkeys(texts))


def _periods(record: Record) -> list[Periods | None]:
    """A game whose moves have no times has them only among its headers."""
    periods = [record.player(side).get("periods") for side in SIDES]
    for key, dialect in kept_headers.SHOGI.items():
        if not any(periods) and (table := kept_headers.kept(record, key)):
            periods = list(shogi.time_control(table, dialect).periods)
    return periods


def _storable(text: str) -> str:
    """Parquet's text is UTF-8, which a file's name may not be."""
    return text.encode(errors="backslashreplace").decode()
