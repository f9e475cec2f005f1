"""Cutting a large file a range at a time, so that other processes can cut its later ranges.

The cutter starts afresh at each range, and knows only its `Bookmark`. Whoever starts from an equal
bookmark therefore gets the same blocks. A survey guesses its bookmark, and counts only if the range
before it proves to end at that very one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from msgspec import Struct
from msgspec.structs import replace

from crossboard.formats.base import ONE_A_LINE, ReadOptions
from crossboard.formats.registry import reader_named
from crossboard.formats.stream import cutting
from crossboard.formats.stream.cutting import Block, Cutter

BLOCKS_IN_A_RANGE = 16


class Text(Struct, frozen=True):
    """What `cutting.blocks` is told of a file."""

    source: str
    name: str
    options: ReadOptions


class Bookmark(Struct, frozen=True):
    """A range starts with the game at `offset`, and ends at the first cut after `until` is read."""

    offset: int
    reader: str
    until: int


class Survey(Struct, frozen=True):
    """A range's blocks, each with its size in place of its data, and with lines counted from 0."""

    start: Bookmark
    blocks: list[tuple[Block, int]]
    lines: int
    end: Bookmark | None


class Ranges:
    """`bookmark` is where the next range starts, on `line`; None at the end of the file."""

    def __init__(self, file: BinaryIO, text: Text) -> None:
        self._file, self._text = file, text
        # The first is short, since nothing can be surveyed until the format is known.
        self.bookmark: Bookmark | None = Bookmark(0, "", cutting.BLOCK_BYTES)
        self.line = 1

    def blocks(self) -> Iterator[Block]:
        while self.bookmark:
            yield from self.cut_next()

    def cut_next(self, limit: int | None = None) -> Iterator[Block]:
        """Once UTF-16 or a mail's quoting has moved any byte, this is all the rest of the file."""
        start, self.bookmark, text = self.bookmark, None, self._text
        assert start
        cutter = Cutter(text.source, text.name or text.source, text.options)
        if start.reader:
            cutter.resume(start.reader, self.line)
        self._file.seek(start.offset)
        for block in cutter.blocks(self._chunks(limit)):
            if limit and (block.problem or not cutter.is_as_stored):
                raise _IrregularError
            yield block
            self.line, read = cutter.line, self._file.tell()
            if read >= start.until and cutter.is_as_stored and _has_sequel(block):
                until = read - (read - start.until) % range_bytes() + range_bytes()
                self.bookmark = Bookmark(start.offset + cutter.offset, block.reader, until)
                return

    def skip(self, survey: Survey) -> Iterator[tuple[Block, int, int]]:
        """In place of cutting the next range: each block, and the offset and size of its data."""
        assert survey.start == self.bookmark
        offset = survey.start.offset
        for block, size in survey.blocks:
            self._file.seek(offset + size)  # which is how progress is told
            yield replace(block, line=self.line + block.line), offset, size
            offset += size
        self.bookmark, self.line = survey.end, self.line + survey.lines

    def _chunks(self, limit: int | None) -> Iterator[bytes]:
        """They end at the same places wherever they start, and so the cuts mostly do too."""
        size = cutting.BLOCK_BYTES
        while chunk := self._file.read(size - self._file.tell() % size):
            if limit and self._file.tell() > limit:
                raise _IrregularError
            yield chunk


class _IrregularError(Exception):
    """The range is best left to the process that has read all before it."""


def range_bytes() -> int:
    return BLOCKS_IN_A_RANGE * cutting.BLOCK_BYTES


def survey(file: BinaryIO, text: Text, reader: str, until: int) -> Survey | None:
    """Of the range that ends at `until`, supposing that the one before it ends in `reader`."""
    ranges, limit = Ranges(file, text), until + range_bytes()
    with suppress(_IrregularError):
        ranges.bookmark = _near_end(file, reader, until - range_bytes())
        for _ in ranges.cut_next(limit):
            pass
        if start := ranges.bookmark:
            ranges.line = 0
            blocks = [(replace(each, data=b""), len(each.data)) for each in ranges.cut_next(limit)]
            return Survey(start, blocks, ranges.line, ranges.bookmark)
    return None


def _near_end(file: BinaryIO, reader: str, until: int) -> Bookmark:
    """A likely start of a game, from which to find where the range would end."""
    offset = file.seek(until - cutting.BLOCK_BYTES)
    known = reader_named(reader).BOUNDARIES
    likely = known.start or known.likely_start or ONE_A_LINE.start
    match = re.search(likely, file.read(cutting.BLOCK_BYTES // 4))
    return Bookmark(offset + (match.end() if match else 0), reader, until)


def _has_sequel(block: Block) -> bool:
    """Whether the next game is for the same reader."""
    return not (block.closes or block.problem)
