"""The games that a training has played, kept on disk so that it can go on if it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
import zstandard

from crossboard.archive.atomic import atomic_write
from crossboard.archive.locking import lock
from crossboard.errors import EngineError
from crossboard.learning.selfplay import Batch
from crossboard.search.network import Network, load


@contextmanager
def opened(folder: Path) -> Iterator["Store"]:
    """Keeps any other training from the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("ab") as file:
        if not lock(file.fileno()):
            raise EngineError(f"another training is using {folder}", "bad-network")
        yield Store(folder)


class Store:
    """Each batch is a file, named by its number."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def numbers(self) -> list[int]:
        stems = (path.stem for path in self.folder.glob("*.games"))
        return sorted(int(stem) for stem in stems if stem.isdecimal())

    def base(self, best: Network | None) -> Network | None:
        """The network that there was before any of these games, which every fit starts from. To go
        on from the last fit instead would learn the first games by heart."""
        path = self.folder / "base"
        if best and not self.numbers():
            with atomic_write(path) as file:
                file.write(best.encoded())
        return load(path) if path.exists() else None

    def add(self, batch: Batch) -> None:
        packer = zstandard.ZstdCompressor(write_checksum=True)
        with atomic_write(self._path(batch.number)) as file:
            file.write(packer.compress(msgspec.msgpack.encode(batch)))

    def newest_first(self) -> Iterator[Batch]:
        for path in map(self._path, reversed(self.numbers())):
            try:
                yield msgspec.msgpack.decode(zstandard.decompress(path.read_bytes()), type=Batch)
            except (zstandard.ZstdError, msgspec.DecodeError, UnicodeDecodeError):
                raise EngineError(f"{path} is damaged; delete it", "bad-network") from None

    def _path(self, number: int) -> Path:
        return self.folder / f"{number:06}.games"
