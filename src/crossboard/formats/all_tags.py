"""The headers of every format as one table, under PGN's names."""

from crossboard.formats import kept_headers
from crossboard.formats.kept_headers import SHOGI, Table
from crossboard.formats.pgn import tags as pgn
from crossboard.record.model import Record

BY_FIELD = {
    ("first", "name"): "White",
    ("second", "name"): "Black",
    ("meta", "name"): "Title",
    ("meta", "event"): "Event",
    ("meta", "location"): "Site",
}
FIELD_OF = {
    name: (key, field)
    for key, dialect in SHOGI.items()
    for field, names in kept_headers.shogi_names(dialect).items()
    for name in names
}
"""For each of shogi's headers that has a field, its table and that field."""


def tables_of(record: Record) -> dict[str, Table]:
    """PGN's, and each of shogi's that the game has, up to date with its fields."""
    keys = [pgn.KEY, *(key for key in SHOGI if key in record.facts)]
    return {key: kept_headers.up_to_date(record, key) for key in keys}


def all_tags(record: Record, tables: dict[str, Table] | None = None) -> Table:
    """Shogi's headers that have a field are listed once, under PGN's name."""
    tables = dict(tables or tables_of(record))
    listed = dict(tables.pop(pgn.KEY))
    for table in tables.values():
        for name, value in table.items():
            is_unread_date = value and "started_at" not in record.facts
            field = FIELD_OF[name][1] if name in FIELD_OF else None
            if not field or (field not in BY_FIELD and is_unread_date):
                listed.setdefault(name, value)
    return listed
