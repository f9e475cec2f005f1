"""A folder of shards, and the manifest that says what they hold."""

import json
import os
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.convert.destination import Destinations, in_the_way
from crossboard.archive.convert.manifest import digest_of
from crossboard.errors import ConversionError
from crossboard.training.examples import Example, LeftOut, Reason, Terms, encoder_for
from crossboard.training.npz import shard_of

MANIFEST = "shards.json"


class _Listed(Struct):
    file: str


class _Earlier(Struct):
    """As much of a manifest as tells which files are its run's."""

    layout: int
    shards: list[_Listed]
    sha256: dict[str, str] | None = None
    """Those of release 0.2.0 lack it."""


class Shards:
    """The first game settles the styles and the board. No game is split between two shards."""

    def __init__(
        self,
        folder: Path,
        destinations: Destinations,
        mover_view: bool,
        has_masks: bool,
        shard_rows: int,
        threads: int,
    ) -> None:
        if folder.exists() and not folder.is_dir():
            raise ConversionError(f"{folder} is a file, but the arrays go in a folder")
        self._folder, self._destinations = folder, destinations
        self._mover_view, self._has_masks = mover_view, has_masks
        self._shard_rows, self._threads = shard_rows, threads
        # Compressing is most of the work, and other threads run meanwhile.
        self._drafts, self._pool = AtomicWriter(), ThreadPoolExecutor(threads)
        self._manifest_path = destinations.claim(folder / MANIFEST)
        self._held: list[Example] = []
        self._held_rows = 0
        self._pending: deque[tuple[Path, Future[bytes]]] = deque()
        self.terms: Terms | None = None
        self.games = self.rows = 0
        self.left_out: Counter[Reason] = Counter()
        self.listed: list[dict[str, Any]] = []
        self._digests: dict[str, str] = {}
        self.replaced = len(self._earlier_shards())

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Files appear only if the block ends well, and has added a game."""
        with self._drafts, self._pool:
            yield
            if self.games:
                self._publish()

    def add(self, game: Example | LeftOut) -> None:
        if isinstance(game, LeftOut):
            self.left_out[game.reason] += 1
        elif self.terms not in (None, game.terms):
            self.left_out["other-game"] += 1
        else:
            self.terms, self.games, self.rows = game.terms, self.games + 1, self.rows + game.plies
            self._held.append(game)
            self._held_rows += game.plies
            if self._held_rows >= self._shard_rows:
                self._start_shard()

    def _publish(self) -> None:
        if self._held:
            self._start_shard()
        while self._pending:
            self._write_shard()
        with self._drafts.write(self._manifest_path) as file:
            file.write(json.dumps(self._manifest(), indent=2).encode() + b"\n")
        earlier = self._earlier_shards()
        # The new one is renamed last, so a folder that has a manifest is never half replaced.
        self._manifest_path.resolve().unlink(missing_ok=True)
        for path in earlier:
            path.unlink()
        self._drafts.publish()

    def _earlier_shards(self) -> list[Path]:
        """Raises if any file that has one of our names is not shown to be an earlier run's."""
        earlier = _Earlier(0, [])
        if os.path.lexists(self._manifest_path):
            try:
                earlier = msgspec.json.decode(self._manifest_path.read_bytes(), type=_Earlier)
            except (msgspec.DecodeError, UnicodeError, RecursionError):
                reason = "is not a manifest of ours; move or delete it, or write elsewhere"
                raise ConversionError(f"{self._manifest_path} {reason}") from None
        listed, digests = {each.file for each in earlier.shards}, earlier.sha256
        found = sorted(self._folder.glob("shard-*.npz"))
        shards = [path for path in found if path.stem.removeprefix("shard-").isdecimal()]
        for path in shards:
            if path.name not in listed or (digests and digests.get(path.name) != digest_of(path)):
                raise in_the_way(path)
        return shards

    def _start_shard(self) -> None:
        if len(self._pending) == self._threads:
            self._write_shard()
        games, name = self._held, f"shard-{len(self.listed) + 1:05}.npz"
        path = self._destinations.claim(self._folder / name)
        self.listed.append({"file": name, "games": len(games), "rows": self._held_rows})
        encoder = encoder_for(games[0].terms, self._mover_view)
        made = self._pool.submit(shard_of, games, self.games - len(games), encoder, self._has_masks)
        self._pending.append((path, made))
        self._held, self._held_rows = [], 0

    def _write_shard(self) -> None:
        path, made = self._pending.popleft()
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._drafts.write(path) as file:
            file.write(made.result())
        self._digests[path.name] = sha256(made.result()).hexdigest()

    def _manifest(self) -> dict[str, Any]:
        assert self.terms
        encoder = encoder_for(self.terms, self._mover_view)
        return {
            "layout": encoder.version,
            "styles": self.terms[:2],
            "size": self.terms[2:],
            "mover_view": encoder.mover_view,
            "games": self.games,
            "rows": self.rows,
            "left_out": dict(sorted(self.left_out.items())),
            "shards": self.listed,
            "sha256": self._digests,
            "plane_names": encoder.plane_names,
            "move_types": encoder.move_types,
        }
