"""A worker's side of a run: reading the items of a task, and doing the work on each block."""

import os
import stat
from collections.abc import Callable, Iterator
from typing import BinaryIO, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from crossboard.archive.input.notes import Note, Unopened
from crossboard.archive.input.sources import InputFile
from crossboard.archive.input.streams import PeekableStream
from crossboard.archive.input.unpacking import unpack
from crossboard.errors import MissingExtraError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream.cutting import BLOCK_BYTES, Block
from crossboard.styles import registry

T = TypeVar("T")
Work = Callable[[Block], tuple[int, T]]
"""Gives how many games a block has, and what came of them. It must pickle."""

# A task's results are sent all at once, and a small file may unpack to any size.
_MOST_BYTES_UNPACKED = 48 * BLOCK_BYTES
_LEAST_BYTES_FOR_A_BLOCK = 1024


class Part(Struct, Generic[T]):
    """What came of one block. `index` is that of its first game, within `source`."""

    source: str
    index: int
    games: int
    is_first: bool
    is_last: bool
    result: T

    @property
    def has_siblings(self) -> bool:
        """Whether the source has more than one game."""
        return self.index + self.games > 1 or not self.is_last


class StoredFile(Struct, frozen=True):
    """A file as one process saw it. No copy, and no later state of it, has the same `stamp`."""

    path: str
    size: int
    stamp: tuple[int, int, int]

    @classmethod
    def at(cls, path: str) -> Self | None:
        """Only a plain file has one. The path is made absolute, since a worker has its own working
        folder. The stamp lacks the device's number, which differs between machines."""
        try:
            status = os.stat(path)  # noqa: PTH116, since Path is slow
            whole = path if os.path.isabs(path) else os.getcwd() + os.sep + path  # noqa: PTH109, PTH117
        except OSError:
            return None
        stamp = status.st_ino, status.st_mtime_ns, status.st_ctime_ns
        return cls(whole, status.st_size, stamp) if stat.S_ISREG(status.st_mode) else None

    def open(self) -> BinaryIO:
        if self.at(self.path) != self:
            raise FileNotFoundError(self.path)
        return open(self.path, "rb")  # noqa: PTH123


class WholeFile(Struct, frozen=True):
    """`size` is a guess at the file's size once it is unpacked."""

    stored: StoredFile
    size: int
    input: InputFile
    options: ReadOptions


class FileRange(Struct, frozen=True):
    """A block that travels without its data, which is `size` bytes of the file."""

    stored: StoredFile
    size: int
    block: Block


WorkItem = Block | Note | WholeFile | FileRange


class Declined(Struct, frozen=True):
    """The worker could not read a task's files, so it must be sent their bytes."""

    sees_the_files: bool = True


def run_task(
    work: Work[T], style_texts: tuple[str, ...], items: list[WorkItem]
) -> list[Part[T] | Note] | Declined:
    registry.define_styles(style_texts)
    contents, room = [], _MOST_BYTES_UNPACKED
    try:
        for item in items:
            for each in _read(item):
                contents.append(each)
                if isinstance(item, WholeFile):
                    room -= _LEAST_BYTES_FOR_A_BLOCK + len(getattr(each, "data", b""))
                    # The main process may have an extra for an archive that this one lacks.
                    if room < 0 or isinstance(each, Unopened):
                        return Declined()
    except (OSError, MissingExtraError) as error:
        return Declined(sees_the_files=not isinstance(error, FileNotFoundError))
    return [each if isinstance(each, Note) else _part(work, each) for each in contents]


def _read(item: WorkItem) -> Iterator[Block | Note]:
    if isinstance(item, Block | Note):
        yield item
        return
    with item.stored.open() as file:
        if isinstance(item, WholeFile):
            source, is_asked_for = item.input.source, item.input.is_asked_for
            yield from unpack(PeekableStream.of(file), source, item.options, is_asked_for)
        else:
            file.seek(item.block.offset)
            if len(data := file.read(item.size)) < item.size:
                raise OSError("the file has shrunk")
            yield replace(item.block, data=data)


def _part(work: Work[T], block: Block) -> Part[T]:
    games, result = work(block)
    return Part(block.source, 0, games, block.is_first, block.is_last, result)
