"""The database of the games that have been read. It can always be made again from their files.

A row for each position would take longer to write than the games take to read. So the positions of
a batch of games are sorted by key, and a row holds a page of them.
"""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from crossboard.archive.find.names import folded
from crossboard.formats.stream.cutting import Block
from crossboard.server.study.library import extracts
from crossboard.server.study.library.extracts import Extract, Listed

_VERSION = 1
_SCHEMA = f"""
PRAGMA page_size = 16384;
CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE, stamp TEXT);
CREATE TABLE blocks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, file INTEGER, place INTEGER, source BLOB,
    batch INTEGER, start INTEGER, encodings TEXT, columns BLOB
);
CREATE INDEX blocks_by_file ON blocks (file, place);
CREATE TABLE texts (block INTEGER PRIMARY KEY, packed BLOB);
CREATE TABLE games (id INTEGER PRIMARY KEY, listed BLOB);
CREATE TABLE names (folded TEXT, code INTEGER, PRIMARY KEY (folded, code)) WITHOUT ROWID;
CREATE TABLE pages (batch INTEGER, low INTEGER, high INTEGER, keys, games, plies, following);
CREATE INDEX pages_by_key ON pages (low, high, batch);
PRAGMA user_version = {_VERSION};
"""
POSITIONS_IN_A_BATCH = 2_000_000
_POSITIONS_IN_A_PAGE = 2048
_BITS_FOR_A_BLOCKS_GAMES = 24
_TYPES = "<i8", "<u4", "<u2", "<u4"

Array = NDArray[Any]


class Visits(NamedTuple):
    """For each time that a game has a position: its key, the game, the ply, and the lower half of
    the next position's key, which is 0 if the game ends there."""

    keys: Array
    games: Array
    plies: Array
    following: Array


class Stored(Struct):
    """A block in the index. Its games are those of its batch from `start` on."""

    id: int
    file: int
    place: int
    source: str
    batch: int
    start: int
    encodings: list[str]
    columns: Array


class Index:
    def __init__(self, path: Path | None) -> None:
        """With no path it is in memory. What was being read when it was last open is dropped."""
        if path:
            with suppress(OSError):  # SQLite then says what is wrong.
                path.touch(0o600)
        self._db = sqlite3.connect(path or ":memory:")
        try:
            version = self._one("PRAGMA user_version")
            if version not in (0, _VERSION):
                raise sqlite3.DatabaseError("another release made it")
            if not version:
                self._db.executescript(_SCHEMA)
            self._db.executescript("PRAGMA secure_delete = OFF; PRAGMA cache_size = -32768")
            self._batch: int = self._one("SELECT coalesce(max(batch), 0) + 1 FROM pages")
            self._batch = max(
                self._batch, self._one("SELECT coalesce(max(batch), 0) + 1 FROM blocks")
            )
        except sqlite3.Error:
            self._db.close()
            raise
        self._waiting: list[Visits] = []
        self._games = self._positions = 0

    def close(self) -> None:
        self._db.close()

    def files(self) -> dict[str, tuple[int, str | None]]:
        """Each one's id, and the stamp with which it was read to its end, if it was."""
        rows = self._db.execute("SELECT path, id, stamp FROM files")
        return {os.fsdecode(path): (id, stamp) for path, id, stamp in rows}

    def begin_file(self, path: str) -> int:
        row = self._db.execute("INSERT INTO files (path) VALUES (?)", [os.fsencode(path)])
        return row.lastrowid or 0

    def stamp(self, file: int, stamp: str | None) -> None:
        self._db.execute("UPDATE files SET stamp = ? WHERE id = ?", [stamp, file])

    def forget_file(self, file: int) -> None:
        for (block,) in self._db.execute("SELECT id FROM blocks WHERE file = ?", [file]).fetchall():
            self.forget_block(block)
        self._db.execute("DELETE FROM files WHERE id = ?", [file])

    def forget_block(self, block: int) -> None:
        """Its positions stay for as long as their batch has any other block."""
        ids = _game_id(block, 0), _game_id(block + 1, 0)
        self._db.execute("DELETE FROM games WHERE id >= ? AND id < ?", ids)
        self._db.execute("DELETE FROM texts WHERE block = ?", [block])
        self._db.execute("DELETE FROM blocks WHERE id = ?", [block])

    def tidy(self) -> None:
        self._db.execute(
            "DELETE FROM pages WHERE rowid IN (SELECT rowid FROM pages INDEXED BY pages_by_key"
            " WHERE batch NOT IN (SELECT batch FROM blocks))"
        )
        if not self._one("SELECT count(*) FROM blocks"):
            self._db.execute("DELETE FROM names")
        self.commit()

    def blocks_of(self, file: int) -> list[Stored]:
        rows = self._db.execute("SELECT * FROM blocks WHERE file = ? ORDER BY place", [file])
        return [_stored(*row) for row in rows]

    def add(self, file: int, place: int, source: str, made: Extract) -> Stored:
        row = file, place, os.fsencode(source), self._batch, self._games
        fields = *row, " ".join(made.encodings), made.columns
        id = self._db.execute(
            "INSERT INTO blocks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", fields
        ).lastrowid
        assert id
        self._db.execute("INSERT INTO texts VALUES (?, ?)", [id, made.block])
        self._db.executemany(
            "INSERT INTO games VALUES (?, ?)", enumerate(made.listed, _game_id(id, 0))
        )
        names = ((folded(name).encode(errors="replace"), code) for name, code in made.names)
        self._db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?)", names)
        self._waiting.append(visits := _visits_of(made, self._games))
        self._games += len(made.lengths)
        self._positions += len(visits.keys)
        if self._positions >= POSITIONS_IN_A_BATCH:
            self.commit()
        return _stored(id, *fields)

    def commit(self) -> None:
        """It ends the batch, so that no block is ever on disk without its positions."""
        if self._waiting:
            keys, *others = map(np.concatenate, zip(*self._waiting, strict=True))
            order = keys.argsort()
            arrays = [each[order] for each in (keys, *others)]
            starts = range(0, len(keys), _POSITIONS_IN_A_PAGE)
            pages = ([each[at : at + _POSITIONS_IN_A_PAGE] for each in arrays] for at in starts)
            rows = ((self._batch, int(p[0][0]), int(p[0][-1]), *(a.data for a in p)) for p in pages)
            self._db.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
            self._waiting, self._games, self._positions = [], 0, 0
            self._batch += 1
        self._db.commit()

    def block(self, stored: Stored) -> Block:
        packed = self._one("SELECT packed FROM texts WHERE block = ?", stored.id)
        return extracts.unpacked(packed, stored.source)

    def listed(self, blocks: Array, places: Array) -> list[Listed]:
        """Each game is given by its block's id and its place there."""
        ids = _game_id(blocks.astype("i8"), places).tolist()
        query = "SELECT listed FROM json_each(?) AS wanted CROSS JOIN games ON games.id = value"
        rows = self._db.execute(query, [json.dumps(ids)]).fetchall()
        if len(rows) < len(ids):
            raise sqlite3.DatabaseError("a game is missing")
        return [extracts.LISTED.decode(data) for (data,) in rows]

    def names_with(self, words: Iterable[bytes]) -> list[int]:
        """The codes of the names that have all of some folded words."""
        words = sorted(words, key=len, reverse=True)[:4]
        tests = " AND ".join(["instr(folded, ?)"] * len(words)) or "1"
        return [
            code for (code,) in self._db.execute(f"SELECT code FROM names WHERE {tests}", words)
        ]

    def visits(self, key: int) -> Iterator[tuple[int, Visits]]:
        """Some at a time, with their batch."""
        signed = (key + 2**63) % 2**64 - 2**63
        query = (
            "SELECT batch, keys, games, plies, following FROM pages WHERE low <= ?1 AND ?1 <= high"
        )
        for batch, *data in self._db.execute(query, [signed]):
            page = [np.frombuffer(each, kind) for each, kind in zip(data, _TYPES, strict=True)]
            own = slice(page[0].searchsorted(signed), page[0].searchsorted(signed, "right"))
            yield batch, Visits(*(each[own] for each in page))
        for waiting in self._waiting:
            if len(found := np.flatnonzero(waiting.keys == signed)):
                yield self._batch, Visits(*(each[found] for each in waiting))

    def _one(self, query: str, *values: object) -> Any:
        if (row := self._db.execute(query, values).fetchone()) is None:
            raise sqlite3.DatabaseError("a row is missing")
        return row[0]


def _game_id(block: Any, place: Any) -> Any:
    return (block << _BITS_FOR_A_BLOCKS_GAMES) + place


def _stored(
    id: int,
    file: int,
    place: int,
    source: bytes,
    batch: int,
    start: int,
    encodings: str,
    columns: bytes,
) -> Stored:
    table = np.frombuffer(columns, extracts.COLUMNS)
    return Stored(id, file, place, os.fsdecode(source), batch, start, encodings.split(), table)


def _visits_of(made: Extract, first_game: int) -> Visits:
    keys, lengths = np.frombuffer(made.keys, "i8"), np.array(made.lengths, "i8")
    games = np.arange(first_game, first_game + len(lengths), dtype="u4").repeat(lengths)
    ends = lengths.cumsum()
    plies = np.arange(len(keys)) - (ends - lengths).repeat(lengths)
    following = np.roll(keys, -1).astype("u4")
    following[ends[lengths > 0] - 1] = 0
    return Visits(keys, games, plies.astype("u2"), following)
