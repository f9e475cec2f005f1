"""Parquet: workers make a table of each block, and the parent writes them in shards."""

from contextlib import ExitStack
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.checking import Referee
from crossboard.archive.convert.worker import Converted, convert_each, refuse_errors
from crossboard.archive.parquet.files import TableFiles
from crossboard.archive.parquet.plies import POSITION_COLUMNS, PlyTable
from crossboard.archive.parquet.rows import GAME_COLUMNS, Row, game_row
from crossboard.archive.workers.tasks import Part
from crossboard.errors import import_extra
from crossboard.formats.stream.cutting import Block
from crossboard.record.model import Record

Table = Any

_ROWS_IN_A_GROUP = 32_768
_MOST_TABLES_HELD = 1000


def _arrow(part: str = "") -> Any:
    return import_extra("pyarrow" + part, "parquet", "Writing Parquet")


class TableMaker(Struct, frozen=True):
    rows: Literal["games", "plies"]
    referee: Referee
    valid_only: bool

    def __call__(self, block: Block) -> tuple[int, Converted[Table]]:
        converted: Converted[Table] = Converted(block.reader, None)
        rows: list[Row] = []
        plies = PlyTable()

        def add(number: int, record: Record) -> None:
            report = self.referee.check(record)
            if self.valid_only:
                refuse_errors(report.problems)
            converted.written += report.to_move is not None
            if self.rows == "games":
                rows.append(game_row(number, record, report))
            else:
                if self.referee.level != "rules":
                    report = replace(self.referee, level="rules").check(record)
                plies.add(number, record, report.plies)
                if report.plies < record.game_tree.length:
                    refuse_errors(report.problems)
            refuse_errors(record.problems)

        games = convert_each(block, converted, add)
        converted.output = _game_table(rows) if self.rows == "games" else plies.as_table(_arrow())
        return games, converted


def _game_table(rows: list[Row]) -> Table:
    arrow = _arrow()
    schema = arrow.schema((GAME_COLUMNS | {"tags": arrow.map_(*[arrow.string()] * 2)}).items())
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    return arrow.table(list(map(arrow.array, columns, schema.types)), schema=schema)


class Shards:
    def __init__(
        self, files: TableFiles, shard_rows: int, drafts: AtomicWriter, cleanup: ExitStack
    ) -> None:
        self._parquet, self._add = _arrow(".parquet"), _arrow(".compute").add
        self._files, self._shard_rows, self._drafts = files, shard_rows, drafts
        self._open_shard = cleanup.enter_context(ExitStack())
        self._writer: Any = None
        self._room = 0
        self._held: list[Table] = []
        self._held_rows = 0
        self._games = 0

    def add(self, part: Part[Converted[Table]]) -> None:
        table = part.result.output
        for name, offset in ("game_id", self._games), ("index", part.index):
            if offset and (at := table.schema.get_field_index(name)) >= 0:
                table = table.set_column(at, name, self._add(table[name], offset))
        self._games += part.games
        self._held.append(table)
        self._held_rows += len(table)
        if self._held_rows >= _ROWS_IN_A_GROUP:
            self._write_held()
        elif len(self._held) > _MOST_TABLES_HELD:  # Each costs memory, however few its rows.
            self._held = [_arrow().concat_tables(self._held).combine_chunks()]

    def finish(self) -> None:
        if self._held:
            self._write_held()
        self._open_shard.close()

    def _write_held(self) -> None:
        table = _arrow().concat_tables(self._held)
        self._held, self._held_rows = [], 0
        while len(table) or not self._writer:
            if not self._room:
                self._start_shard(table.schema)
            rows = min(len(table), self._room)
            self._writer.write_table(table.slice(0, rows))
            table, self._room = table.slice(rows), self._room - rows

    def _start_shard(self, schema: Any) -> None:
        self._open_shard.close()
        path = self._files.add()
        file = self._open_shard.enter_context(self._drafts.write(path))
        # Hardly two positions are alike, so a dictionary of them, or their range, is of no use.
        others = [name for name in schema.names if name not in (*POSITION_COLUMNS, "tags")]
        others += ["tags.key_value.key", "tags.key_value.value"] if "tags" in schema.names else []
        writer = self._parquet.ParquetWriter(
            file, schema, compression="zstd", use_dictionary=others, write_statistics=others
        )
        # Unlike a schema's metadata, this does not pass to a file that the user makes of the table.
        writer.add_key_value_metadata(self._files.metadata(path))
        self._writer, self._room = self._open_shard.enter_context(writer), self._shard_rows
