"""Cutting a stream into blocks of whole games, which any process can then read by itself."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import CrossboardError, Problem, RecordError, TooLargeError
from crossboard.formats import text
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.registry import reader_named
from crossboard.formats.stream.detection import HEAD, detect
from crossboard.formats.stream.encoding import as_utf8, decodings, encoding_named, wide_encoding
from crossboard.limits import MAX_GAME_BYTES

BLOCK_BYTES = 512 * 1024
MAX_SKIPPED_BYTES = 16 * MAX_GAME_BYTES

_TAILS = 4 * 1024, 64 * 1024
_LONGEST_START = 64


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Block(Struct, frozen=True):
    """Whole games, or else the `problem` that stands in place of some. `is_first` and `is_last`
    give its place in its source."""

    source: str
    reader: str
    options: ReadOptions
    data: bytes
    line: int
    is_first: bool = False
    is_last: bool = False
    problem: Problem | None = None


def blocks(stream: Readable, source: str, options: ReadOptions, name: str = "") -> Iterator[Block]:
    """Memory stays flat however long the stream is. `name` hints at the format, if `source` does
    not. If the stream raises RecordError, its whole games are followed by that problem."""
    cutter = _Cutter(source, name or source, options)
    try:
        yield from cutter.cut(iter(lambda: stream.read(BLOCK_BYTES), b""))
    except CrossboardError as error:
        yield from cutter.give_up(error)


def too_large(sequel: str = "") -> TooLargeError:
    limit = f"{MAX_GAME_BYTES // 2**20} MiB of text"
    return TooLargeError(f"the game is past the limit of {limit}{sequel}")


class _Cutter:
    """`buffer` always begins where a game does, on `line`."""

    def __init__(self, source: str, name: str, options: ReadOptions) -> None:
        self.source, self.name, self.options = source, name, options
        self.reader = ""
        self.buffer = b""
        self.line = 1
        self.is_first = True

    def cut(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        chunks = self._in_narrow_encoding(chunks)
        enough = BLOCK_BYTES
        for chunk in chunks:
            self.buffer += chunk
            if len(self.buffer) < enough:
                continue
            _keep_freed_blocks()
            if end := self._last_start():
                yield self._take(end)
            elif len(self.buffer) > MAX_GAME_BYTES + BLOCK_BYTES:
                yield from self._skip_large_game(chunks)
            # Looking again only when there is twice as much keeps the work in proportion.
            enough = min(2 * len(self.buffer), MAX_GAME_BYTES + BLOCK_BYTES) + BLOCK_BYTES // 2
        if self.is_first and not self.buffer.removeprefix(b"\xef\xbb\xbf").strip():
            raise RecordError("there is no game here: the text is empty")
        if self.buffer:
            yield self._take(len(self.buffer), is_last=True)

    def give_up(self, error: CrossboardError) -> Iterator[Block]:
        """The whole games that are still in the buffer, and then the error."""
        with suppress(CrossboardError):  # what there is cannot be told apart; the error says why
            for find_end in self._last_start, self._last_start_by_reading, self._last_end:
                if self.buffer and (end := find_end()):
                    yield self._take(end)
        yield self._problem(error, is_last=True)

    def _in_narrow_encoding(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        head = next(chunks, b"")
        chunks = chain([head], chunks)
        told = self.options.encoding and encoding_named(self.options.encoding)
        wide = told if told and told.startswith(("utf-16", "utf-32")) else wide_encoding(head)
        narrow = "utf-8" if wide or told == "utf-8-sig" else told
        self.options = replace(self.options, encoding=narrow)
        return as_utf8(chunks, wide) if wide else chunks

    def _detected(self) -> str:
        if not self.reader:
            head = self.buffer[: HEAD + 1]
            if self.options.encoding not in (None, "utf-8"):
                head = head.decode(str(self.options.encoding), "ignore").encode(errors="ignore")
            self.reader = detect(head, self.name, self.options.format)
        return self.reader

    def _boundaries(self) -> Boundaries:
        return reader_named(self._detected()).BOUNDARIES

    def _last_start(self) -> int:
        """Where the buffer's last game begins, or a game near it; 0 if there is only one."""
        try:
            sure = self._boundaries().start
        except RecordError:
            if count_lines(self.buffer[:HEAD]):
                raise
            return 0  # one endless line, which may yet prove to be past the limit
        for tail in *_TAILS, len(self.buffer):
            start = max(len(self.buffer) - tail, 0)
            if sure and (
                ends := [match.end() for match in re.compile(sure).finditer(self.buffer, start)]
            ):
                return ends[-1]
        return self._last_start_by_reading()

    def _last_start_by_reading(self) -> int:
        data = self.buffer
        if not self._detected().startswith("json"):  # half a line could be taken for anything
            data = data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]
        count, (start, _) = self._last_span(data)
        return start if count > 1 else 0

    def _last_end(self) -> int:
        """Where the buffer's one game ends, if it is whole."""
        if sure := self._boundaries().end:
            return max((match.end() for match in re.finditer(sure, self.buffer)), default=0)
        if self.reader.startswith("json"):
            _, (start, end) = self._last_span(self.buffer)
            with suppress(ValueError, msgspec.DecodeError, RecursionError):
                msgspec.json.decode(self.buffer[start:end])
                return end
        return 0

    def _last_span(self, data: bytes) -> tuple[int, Span]:
        """How many games the reader sees, and at which bytes the last one is."""
        encoding = self.options.encoding or _likeliest_encoding(data)
        decoded = data.decode(encoding, "surrogateescape")
        count, last = 0, (0, 0)
        for span in reader_named(self.reader).split(text.with_same_offsets(decoded)):
            count, last = count + 1, span
        start, end = (
            len(data) - len(decoded[at:].encode(encoding, "surrogateescape")) for at in last
        )
        return count, (start, end)

    def _skip_large_game(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        known = self._boundaries() if self.reader else Boundaries()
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
        self.buffer = self.buffer[end:]
        return end

    def _take(self, end: int, is_last: bool = False) -> Block:
        reader = self._detected()
        data, self.buffer = self.buffer[:end], self.buffer[end:]
        block = Block(self.source, reader, self.options, data, self.line, self.is_first, is_last)
        self.line += count_lines(data)
        self.is_first = False
        return block

    def _problem(self, error: CrossboardError, line: int = 0, is_last: bool = False) -> Block:
        line, is_first, self.is_first = line or self.line, self.is_first, False
        problem = Problem("error", error.code, None, str(error), error.line).at_line(line)
        return Block(self.source, self.reader, self.options, b"", line, is_first, is_last, problem)


@cache
def _keep_freed_blocks() -> None:
    """glibc returns freed buffers to the system, to be faulted in again for the next block, until
    it has once freed a larger one. These pages are never touched."""
    bytes(16 * BLOCK_BYTES)


def _likeliest_encoding(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        if error.end < len(data):
            return decodings(data)[0][0]
    return "utf-8"
