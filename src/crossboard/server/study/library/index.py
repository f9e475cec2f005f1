"""What is kept of each game so that it need not be read again, in a temporary file."""

import os
import pickle
from array import array
from bisect import bisect_right
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import NamedTuple

import msgspec
import zstandard
from msgspec import Struct

from crossboard.archive.find import lines
from crossboard.archive.find.summary import Summary, known_tags, summary_of
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_block
from crossboard.limits import MAX_PLIES
from crossboard.record.model import Record
from crossboard.referee.check import check
from crossboard.rules.position_matcher import Keys

_KEY_BYTES = 8


class Listed(Struct, array_like=True, gc=False):
    """`block` counts within the game's chunk, and `index` within that block."""

    summary: Summary
    title: str | None
    fault: str | None
    block: int
    index: int


class Visit(NamedTuple):
    """Where a game of a chunk first has a position, and the key of its next if it goes on."""

    game: int
    ply: int
    next_key: int | None


class Spool:
    """A temporary file that only grows. It has no name, so it ends with its process."""

    def __init__(self) -> None:
        self._file = TemporaryFile()  # noqa: SIM115

    def add(self, data: bytes) -> tuple[int, int]:
        return self._file.seek(0, os.SEEK_END), self._file.write(data)

    def read(self, span: tuple[int, int]) -> bytes:
        self._file.seek(span[0])
        return self._file.read(span[1])

    def close(self) -> None:
        self._file.close()


class Chunk:
    """The games of a few blocks. Only four bytes a game stay in memory."""

    def __init__(self, spool: Spool, blocks: list[Block], first: int) -> None:
        """`first` is the number of its first game among all that are open."""
        self.first, self._spool = first, spool
        self.sources = [block.source for block in blocks]
        self.encodings: list[set[str]] = []
        """For each block, those of its games that are not all ASCII."""
        self.counts: list[int] = []
        """How many games each block has."""
        self._starts, keys, listed, tags = array("I", [0]), array("Q"), list[Listed](), []
        for place, block in enumerate(blocks):
            self.encodings.append(set())
            before = len(listed)
            for index, (record, text, encoding) in enumerate(read_block(block)):
                keys.extend(_keys(record))
                self._starts.append(len(keys))
                fault = _fault(record)  # This is quicker while the headers are unread.
                listed.append(Listed(summary_of(record), _title(record), fault, place, index))
                tags.append(known_tags(record))
                self.encodings[-1].update(() if text.isascii() else [encoding])
            self.counts.append(len(listed) - before)
        self._blocks = spool.add(zstandard.compress(pickle.dumps(blocks), 1))
        self._listed, self._tags = (spool.add(_ENCODER.encode(each)) for each in (listed, tags))
        self._keys = spool.add(keys.tobytes())

    def __len__(self) -> int:
        return len(self._starts) - 1

    def blocks(self) -> list[Block]:
        blocks: list[Block] = pickle.loads(zstandard.decompress(self._spool.read(self._blocks)))
        return blocks

    def listed(self, with_tags: bool = False) -> list[Listed]:
        listed = _LISTED.decode(self._spool.read(self._listed))
        if with_tags:
            for each, tags in zip(listed, _TAGS.decode(self._spool.read(self._tags)), strict=True):
                each.summary.tags = tags
        return listed

    def visits(self, key: int) -> Iterator[Visit]:
        data, starts = self._spool.read(self._keys), self._starts
        keys, wanted = memoryview(data).cast("Q"), array("Q", [key]).tobytes()
        at = data.find(wanted)
        while at >= 0:
            place, is_askew = divmod(at, _KEY_BYTES)
            if is_askew:
                at = data.find(wanted, at + 1)
                continue
            game = bisect_right(starts, place) - 1
            end = starts[game + 1]
            yield Visit(game, place - starts[game], keys[place + 1] if place + 1 < end else None)
            at = data.find(wanted, end * _KEY_BYTES)


_ENCODER = msgspec.msgpack.Encoder()
_LISTED = msgspec.msgpack.Decoder(list[Listed])
_TAGS = msgspec.msgpack.Decoder(list[dict[str, str]])


def _keys(record: Record) -> list[int]:
    """Of the main line's positions, as far as it can be played."""
    keys = Keys(MAX_PLIES + 1)
    if record.setup and (board := lines.board_at_start(record)):
        lines.follow(record, board, keys)
    return keys.keys


def _title(record: Record) -> str | None:
    title = record.facts.get("name")
    return title if isinstance(title, str) else None


def _fault(record: Record) -> str | None:
    for error in check(record).errors:
        return (f"ply {error.ply}: " if error.ply else "") + error.message
    return None
