"""The names of a table's files, and which of those on disk it may replace."""

import glob
import os
from pathlib import Path

from crossboard.archive.atomic import Drafts
from crossboard.archive.convert.destination import Destinations, in_the_way
from crossboard.archive.convert.manifest import Manifest, digest_of, output_id
from crossboard.errors import ConversionError


class TableFiles:
    """The first shard is the file that was asked for; games.part-00002.parquet comes next."""

    def __init__(self, first: Path, destinations: Destinations, sources: list[str] | None) -> None:
        """`sources` are given if the user named only the folder. Then the table replaces none but
        one that was made from them."""
        self._first, self._destinations = first, destinations
        self._table_id = str(output_id(first.parent, ("table", first.name)))
        self._first_id = None
        if sources is not None:
            self._first_id = output_id(first.parent, "table", sources) or os.urandom(8).hex()
        self._earlier_shards()
        destinations.claim_named(first)
        self.paths: list[Path] = []

    def add(self) -> Path:
        name = f"{self._first.stem}.part-{len(self.paths) + 1:05}{self._first.suffix}"
        path = self._destinations.claim(self._first.with_name(name)) if self.paths else self._first
        self.paths.append(path)
        return path

    def publish(self, drafts: Drafts) -> None:
        """An earlier, longer run's last shards go, or they would be read as part of this table."""
        stale = self._earlier_shards() - set(self.paths)
        drafts.publish()
        for path in stale:
            path.unlink()
        manifest = Manifest(self._first.parent)
        if self._first_id:
            manifest.add(self._first, self._first_id, digest_of(self._first))
        for path in self.paths[1:]:
            manifest.add(path, self._table_id, digest_of(path))

    def _earlier_shards(self) -> set[Path]:
        """Raises if any file that has one of the table's names is not the table's to replace."""
        first, manifest = self._first, Manifest(self._first.parent)
        if self._first_id and os.path.lexists(first) and not manifest.shows(first, self._first_id):
            raise ConversionError(
                f"{first} is there already, and no manifest shows that it was made from these "
                "inputs; name that file with -o to replace it, or name another"
            )
        pattern = f"{glob.escape(first.stem)}.part-{'[0-9]' * 5}{glob.escape(first.suffix)}"
        shards = set(first.parent.glob(pattern))
        for path in sorted(shards):
            if self._destinations.is_input(path) or not manifest.shows(path, self._table_id):
                raise in_the_way(path)
        return shards
