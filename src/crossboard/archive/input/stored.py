"""Files, and parts of files, for another process to read by itself."""

import os
from typing import BinaryIO, Self

from msgspec import Struct
from msgspec.structs import replace

from crossboard.archive.input.notes import Note, Unopened
from crossboard.archive.input.unpacking import Unpacker, cut_here
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream.cutting import Block

_LEAST_BYTES_IN_A_BLOCK = 1024  # what one costs in memory, however little it holds


class DeclinedError(Exception):
    """This process cannot read what it was given to, so it must be sent the bytes."""


class StoredFile(Struct, frozen=True):
    """A file as one process saw it. No copy, and no later state of it, has the same `stamp`."""

    path: str
    size: int
    stamp: tuple[int, int, int]

    @classmethod
    def of(cls, path: str, status: os.stat_result) -> Self:
        # The device's number is left out, since each machine that mounts a disk gives it its own.
        return cls(path, status.st_size, (status.st_ino, status.st_mtime_ns, status.st_ctime_ns))

    def open(self) -> BinaryIO:
        # It is looked at first, since to open a pipe would wait for a writer.
        if self.of(self.path, os.stat(self.path)) != self:  # noqa: PTH116, since Path is slow
            raise DeclinedError
        return open(self.path, "rb")  # noqa: PTH123


class WholeFile(Struct, frozen=True):
    """`size` is a guess at its size once it is unpacked."""

    file: StoredFile
    size: int
    source: str
    options: ReadOptions
    is_asked_for: bool

    def read(self, most_bytes: int) -> list[Block | Note]:
        found: list[Block | Note] = []
        with self.file.open() as file:
            unpacker = Unpacker(file, self.options, cut_here)
            for each in unpacker.contents(self.source, self.is_asked_for):
                most_bytes -= cost_of(each)
                # What this machine cannot open, the one that was asked to still may.
                if most_bytes < 0 or isinstance(each, Unopened):
                    raise DeclinedError
                found.append(each)
        return found


class Extent(Struct, frozen=True):
    """A block that lacks its data, and where that is."""

    file: StoredFile
    block: Block
    offset: int
    size: int

    def read(self) -> Block:
        with self.file.open() as file:
            return self.read_from(file)

    def read_from(self, file: BinaryIO) -> Block:
        file.seek(self.offset)
        if len(data := file.read(self.size)) < self.size:
            raise OSError("the file shrank while it was being read")
        return replace(self.block, data=data)


def cost_of(found: Block | Note) -> int:
    return max(len(found.data) if isinstance(found, Block) else 0, _LEAST_BYTES_IN_A_BLOCK)
