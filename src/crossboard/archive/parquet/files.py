"""The names of a table's files, and which of those on disk it may replace.

Each file's own metadata is its manifest, since DuckDB's `folder/*` would read a hidden file too."""

import glob
import os
from contextlib import suppress
from pathlib import Path

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.convert.destination import Destinations, in_the_way
from crossboard.archive.convert.manifest import output_id
from crossboard.errors import ConversionError, import_extra

_KEY = b"crossboard.output"


class TableFiles:
    """The first shard is the file that was asked for; games.part-00002.parquet comes next."""

    def __init__(self, first: Path, destinations: Destinations, sources: list[str] | None) -> None:
        """`sources` are given if the user named only the folder. Then the table replaces none but
        one that was made from them."""
        self._parquet = import_extra("pyarrow.parquet", "parquet", "Writing Parquet")
        self._first, self._destinations, self._sources = first, destinations, sources
        self._earlier_shards()
        destinations.claim_named(first)
        self.paths: list[Path] = []

    def add(self) -> Path:
        name = f"{self._first.stem}.part-{len(self.paths) + 1:05}{self._first.suffix}"
        path = self._destinations.claim(self._first.with_name(name)) if self.paths else self._first
        self.paths.append(path)
        return path

    def metadata(self, path: Path) -> dict[bytes, bytes]:
        """None for a file that the user named, or one whose input cannot be known again."""
        if path != self._first:
            output = output_id(path.parent, path.name)
        else:
            output = output_id(path.parent, path.name, self._sources) if self._sources else None
        return {_KEY: output.encode()} if output else {}

    def publish(self, drafts: AtomicWriter) -> None:
        """An earlier, longer run's last shards go, or they would be read as part of this table."""
        stale = self._earlier_shards() - set(self.paths)
        drafts.publish()
        for path in stale:
            path.unlink()

    def _earlier_shards(self) -> set[Path]:
        """Raises if any file that has one of the table's names is not the table's to replace."""
        first = self._first
        if self._sources and os.path.lexists(first) and not self._is_ours(first):
            raise ConversionError(
                f"{first} is there already, and nothing shows that it was made from these inputs; "
                "name that file with -o to replace it, or name another"
            )
        pattern = f"{glob.escape(first.stem)}.part-{'[0-9]' * 5}{glob.escape(first.suffix)}"
        shards = set(first.parent.glob(pattern))
        for path in sorted(shards):
            if not self._is_ours(path):
                raise in_the_way(path)
        return shards

    def _is_ours(self, path: Path) -> bool:
        if path.is_file() and not path.is_symlink() and (ours := self.metadata(path)):
            with suppress(OSError, ValueError), path.open("rb") as file:
                return ours.items() <= (self._parquet.read_metadata(file).metadata or {}).items()
        return False
