"""Cutting a stream into blocks of whole games, which any process can then read by itself."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import CrossboardError, Problem, RecordError, TooLargeError
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.registry import reader_named
from crossboard.formats.stream import edges, seams, wide
from crossboard.formats.stream.detection import HEAD, detect
from crossboard.formats.stream.encoding import encoding_named
from crossboard.formats.stream.quoting import Unquoter
from crossboard.limits import MAX_GAME_BYTES

BLOCK_BYTES = 512 * 1024
MAX_SKIPPED_BYTES = 16 * MAX_GAME_BYTES

_LONGEST_START = 64


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Block(Struct, frozen=True):
    """Whole games, or else the `problem` that stands in place of some. `is_first` and `is_last`
    give its place in its source, and `opens` and `closes` in a stretch of one format."""

    source: str
    reader: str
    options: ReadOptions
    data: bytes
    line: int
    is_first: bool = False
    is_last: bool = False
    problem: Problem | None = None
    opens: bool = False
    closes: bool = False
    quoted: tuple[Span, ...] = ()
    """The first and last of each run of lines that a mail's > was taken off."""


def blocks(stream: Readable, source: str, options: ReadOptions, name: str = "") -> Iterator[Block]:
    """Memory stays flat however long the stream is. `name` hints at the format, if `source` does
    not. If the stream raises RecordError, its whole games are followed by that problem."""
    chunks = iter(lambda: stream.read(BLOCK_BYTES), b"")
    return Cutter(source, name or source, options).blocks(chunks)


def too_large(sequel: str = "") -> TooLargeError:
    limit = f"{MAX_GAME_BYTES // 2**20} MiB of text"
    return TooLargeError(f"the game is past the limit of {limit}{sequel}")


class Cutter:
    """`buffer` always begins where a game does, on `line`."""

    def __init__(self, source: str, name: str, options: ReadOptions) -> None:
        self.source, self.name, self.options = source, name, options
        self.reader = ""
        self.buffer = b""
        self.line = 1
        self.offset = 0
        self.is_first = self.opens = True
        self.unquoter = Unquoter()
        self.was_wide = False

    @property
    def is_as_stored(self) -> bool:
        """Whether the blocks so far are the stream's own bytes, so that `offset` is one in it."""
        return not (self.was_wide or self.unquoter.is_mail)

    def resume(self, reader: str, line: int) -> None:
        """The stream starts between two games of a file, and not at its start."""
        self.reader, self.line = reader, line
        self.is_first = self.opens = False

    def blocks(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        try:
            yield from self._cut(chunks)
        except CrossboardError as error:
            yield from self._give_up(error)

    def _cut(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        chunks = self.unquoter.unquoted(self._in_narrow_encoding(chunks))
        enough = BLOCK_BYTES if self.is_first else BLOCK_BYTES // 2
        for chunk in chunks:
            self.buffer += chunk
            if len(self.buffer) < enough:
                continue
            _keep_freed_blocks()
            yield from self._earlier_formats(ahead=min(HEAD, BLOCK_BYTES))
            if not self.reader and len(self.buffer) < min(HEAD, BLOCK_BYTES):
                continue
            if end := self._last_start():
                yield self._take(end)
            elif len(self.buffer) > MAX_GAME_BYTES + BLOCK_BYTES:
                yield from self._skip_large_game(chunks)
            # Looking again only when there is twice as much keeps the work in proportion.
            enough = min(2 * len(self.buffer), MAX_GAME_BYTES + BLOCK_BYTES) + BLOCK_BYTES // 2
        if self.is_first and not self.buffer.removeprefix(b"\xef\xbb\xbf").strip():
            raise RecordError("there is no game here: the text is empty")
        yield from self._earlier_formats()
        if self.buffer:
            yield self._take(len(self.buffer), closes=True, is_last=True)

    def _give_up(self, error: CrossboardError) -> Iterator[Block]:
        """The whole games that are still in the buffer, and then the error."""
        with suppress(CrossboardError):  # what there is cannot be told apart; the error says why
            yield from self._earlier_formats()
            for find_end in edges.last_start, edges.last_start_by_reading, edges.last_end:
                if self.buffer and (
                    end := find_end(self.buffer, self._detected(), self.options.encoding)
                ):
                    yield self._take(end)
        yield self._problem(error, is_last=True)

    def _in_narrow_encoding(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        if not self.options.encoding:
            return wide.narrowed(chunks, self._note_wide)
        head = next(chunks, b"")
        chunks = chain([head], chunks)
        told = encoding_named(self.options.encoding)
        broad = told if told.startswith(("utf-16", "utf-32")) else wide.wide_encoding(head)
        narrow = "utf-8" if broad or told == "utf-8-sig" else told
        self.options = replace(self.options, encoding=narrow)
        self.was_wide = bool(broad)
        return wide.as_utf8(chunks, broad) if broad else chunks

    def _note_wide(self) -> None:
        self.was_wide = True

    def _earlier_formats(self, ahead: int = 0) -> Iterator[Block]:
        """All but the last format in the buffer. Each is told from `ahead` bytes at the least."""
        while self.buffer and not self.options.format:
            if not self.reader and len(self.buffer) < ahead:
                return
            try:
                reader = self._detected()
            except RecordError:
                return  # whoever next asks for the reader hears of it
            seam = seams.next_format(self.buffer, reader, least=int(self.opens))
            if seam is None:
                return
            if seam:
                yield self._take(seam, closes=True)
            self.reader, self.opens = "", True

    def _detected(self) -> str:
        if not self.reader:
            head = self.buffer[: HEAD + 1]
            if self.options.encoding not in (None, "utf-8"):
                head = head.decode(str(self.options.encoding), "ignore").encode(errors="ignore")
            self.reader = detect(head, self.name, self.options.format)
        return self.reader

    def _last_start(self) -> int:
        try:
            reader = self._detected()
        except RecordError:
            if count_lines(self.buffer[:HEAD]):
                raise
            return 0  # one endless line, which may yet prove to be past the limit
        return edges.last_start(self.buffer, reader, self.options.encoding)

    def _skip_large_game(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        known = reader_named(self.reader).BOUNDARIES if self.reader else Boundaries()
        fresh, line, skipped = known.start or known.likely_start, self.line, 0
        while fresh and skipped < MAX_SKIPPED_BYTES:
            skipped += self._drop(len(self.buffer) - _LONGEST_START)
            try:
                chunk = next(chunks, None)
            except RecordError as error:
                self.buffer = b""
                yield self._problem(too_large(), line)
                raise error from None
            if chunk is None:
                self.buffer = b""
                yield self._problem(too_large(), line, is_last=True)
                return
            self.buffer += chunk
            # Looking for a line end first is far quicker, and often there is none.
            if (b"\n" in self.buffer or b"\r" in self.buffer) and (
                at := re.search(fresh, self.buffer)
            ):
                self._drop(at.end())
                yield self._problem(too_large(), line)
                return
        self.buffer, self.line = b"", line
        raise too_large("; no next game was found, so the rest of the file is not read")

    def _drop(self, end: int) -> int:
        end = max(end, 0)
        if end and self.buffer[end - 1 : end + 1] == b"\r\n":
            end -= 1
        self.line += count_lines(self.buffer[:end])
        self.buffer, self.offset = self.buffer[end:], self.offset + end
        return end

    def _take(self, end: int, closes: bool = False, is_last: bool = False) -> Block:
        reader = self._detected()
        data, self.buffer = self.buffer[:end], self.buffer[end:]
        quoted = self.unquoter.lines_within(data, self.offset, self.line)
        place = self.line, self.is_first, is_last, None, self.opens, closes
        self.line, self.offset = self.line + count_lines(data), self.offset + end
        self.is_first = self.opens = False
        return Block(self.source, reader, self.options, data, *place, quoted)

    def _problem(self, error: CrossboardError, line: int = 0, is_last: bool = False) -> Block:
        line, is_first, self.is_first = line or self.line, self.is_first, False
        problem = Problem("error", error.code, None, str(error), error.line).at_line(line)
        return Block(self.source, self.reader, self.options, b"", line, is_first, is_last, problem)


@cache
def _keep_freed_blocks() -> None:
    """glibc returns freed buffers to the system, to be faulted in again for the next block, until
    it has once freed a larger one. These pages are never touched."""
    bytes(16 * BLOCK_BYTES)
