"""Cutting a stream into blocks of whole games, which any process can then read by itself."""

import codecs
import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from functools import cache
from itertools import chain
from typing import Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import CrossboardError, Problem, RecordError, TooLargeError
from crossboard.formats.base import ReadOptions, Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.registry import reader_named
from crossboard.formats.stream import decoding, signatures
from crossboard.formats.stream.detection import HEAD, detect
from crossboard.formats.stream.encoding import wide_encoding
from crossboard.limits import MAX_GAME_BYTES

BLOCK_BYTES = 512 * 1024
# If no game starts within this many bytes, the rest of the stream is not read.
MAX_BLOCK_BYTES = MAX_GAME_BYTES + BLOCK_BYTES

_TAILS = 4 * 1024, 64 * 1024


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class Block(Struct, frozen=True):
    """Whole games, or else the `problem` that stands in place of some."""

    source: str
    reader: str
    options: ReadOptions
    data: bytes
    line: int
    is_first: bool = False
    is_last: bool = False
    problem: Problem | None = None
    offset: int = 0
    is_in_file: bool = False
    """Whether the source's file has `data` at `offset`, where another process can read it."""


def blocks(
    stream: Readable, source: str, options: ReadOptions, name: str = "", is_file: bool = False
) -> Iterator[Block]:
    """Memory stays flat however long the stream is. `name` hints at the format, if `source` does
    not. If the stream raises RecordError, its whole games are followed by that problem."""
    cutter = _Cutter(source, name or source, options, is_file)
    try:
        yield from cutter.cut(iter(lambda: stream.read(BLOCK_BYTES), b""))
    except CrossboardError as error:
        yield from cutter.give_up(error)


def too_large(sequel: str = "") -> TooLargeError:
    limit = f"{MAX_GAME_BYTES // 2**20} MiB of text"
    return TooLargeError(f"the game is past the limit of {limit}{sequel}")


class _Cutter:
    """`buffer` always begins where a game does, on `line`."""

    def __init__(self, source: str, name: str, options: ReadOptions, is_file: bool) -> None:
        self.source, self.name, self.options, self.is_file = source, name, options, is_file
        self.reader = ""
        self.buffer = b""
        self.line = 1
        self.offset = 0
        self.is_first = True

    def cut(self, chunks: Iterator[bytes]) -> Iterator[Block]:
        chunks, enough = self._in_narrow_encoding(chunks), BLOCK_BYTES
        while self._fill(chunks, enough):
            _keep_freed_blocks()
            # One endless line has no format, but may yet prove to be past the limit.
            is_endless = not self.reader and not count_lines(self.buffer[:HEAD])
            with suppress(RecordError) if is_endless else nullcontext():
                if end := self._last_start():
                    yield self._take(end)
            if len(self.buffer) > MAX_BLOCK_BYTES:
                self.buffer = b""
                raise too_large("; no next game was found, so the rest of the file is not read")
            # Looking again only when there is twice as much keeps the work in proportion.
            enough = min(2 * len(self.buffer), MAX_BLOCK_BYTES) + BLOCK_BYTES // 2
        if self.is_first and not self.buffer.removeprefix(codecs.BOM_UTF8).strip():
            raise RecordError("there is no game here: the text is empty")
        if self.buffer:
            yield self._take(len(self.buffer), is_last=True)

    def give_up(self, error: CrossboardError) -> Iterator[Block]:
        """The whole games that are still in the buffer, and then the error."""
        with suppress(CrossboardError):  # If the rest has no known format, the error says why.
            for find_end in self._last_start, self._last_start_by_splitting, self._last_end:
                if self.buffer and (end := find_end()):
                    yield self._take(end)
        problem = error.at_line(self.line).as_problem()
        place = self.line, self.is_first, True
        yield Block(self.source, self.reader, self.options, b"", *place, problem)

    def _in_narrow_encoding(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        """UTF-16 and UTF-32 become UTF-8, in whose bytes lines and games can be found."""
        head, told = next(chunks, b""), self.options.encoding
        chunks = chain([head], chunks)
        wide = told if told and told.startswith(("utf-16", "utf-32")) else wide_encoding(head)
        if wide and wide != told and signatures.has_proof(head.partition(b"\0")[0]):
            wide = None
        if told and (wide or told == "utf-8-sig"):
            self.options = replace(self.options, encoding="utf-8")
        self.is_file &= not wide
        return _as_utf8(chunks, wide) if wide else chunks

    def _fill(self, chunks: Iterator[bytes], size: int) -> bool:
        """Whether the stream had enough for the buffer to reach that size."""
        parts, held = [self.buffer] if self.buffer else [], len(self.buffer)
        try:
            while held < size and (chunk := next(chunks, None)) is not None:
                parts.append(chunk)
                held += len(chunk)
        finally:
            self.buffer = b"".join(parts)
        return held >= size

    def _detected(self) -> str:
        if not self.reader:
            head = self.buffer[: HEAD + 1]
            if self.options.encoding not in (None, "utf-8"):
                head = head.decode(str(self.options.encoding), "ignore").encode(errors="ignore")
            self.reader = detect(head, self.name, self.options.format)
        return self.reader

    def _last_start(self) -> int:
        """Where the last game begins, or a game near it, or 0 if there is only one."""
        data, start = self.buffer, reader_named(self._detected()).BOUNDARIES.start
        for tail in (*_TAILS, len(data)) if start else ():
            matches = re.compile(start).finditer(data, max(len(data) - tail, 0))
            if end := max((match.end() for match in matches), default=0):
                return end
        if signatures.family_of(self.reader) == "kif":
            # Its splitter is slow, but finds its way from any line once a game has gone by.
            since = data.rfind(b"\n", 0, -_TAILS[1] // 2) + 1
            if since and len(spans := self._spans(since)) > 2:
                return since + spans[-1][0]
        return self._last_start_by_splitting()

    def _last_start_by_splitting(self) -> int:
        spans = self._spans(0)
        return spans[-1][0] if len(spans) > 1 else 0

    def _last_end(self) -> int:
        """Where the one game ends, if it is whole."""
        if sure := reader_named(self.reader).BOUNDARIES.end:
            return max((match.end() for match in re.finditer(sure, self.buffer)), default=0)
        for start, end in self._spans(0)[-1:] if self.reader.startswith("json") else ():
            with suppress(ValueError, msgspec.DecodeError, RecursionError):
                msgspec.json.decode(self.buffer[start:end])
                return end
        return 0

    def _spans(self, since: int) -> list[Span]:
        data, reader = self.buffer, self._detected()
        # Half a line could be taken for anything, but JSON may all be on one.
        end = max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
        data = data[since:] if reader.startswith("json") else data[since:end]
        split = reader_named(reader).split
        return list(decoding.byte_spans(data, reader, self.options.encoding, split))

    def _take(self, end: int, is_last: bool = False) -> Block:
        reader, place = self._detected(), (self.line, self.is_first, is_last)
        data, self.buffer, offset = self.buffer[:end], self.buffer[end:], self.offset
        if not is_last:
            self.line, self.offset = self.line + count_lines(data), offset + end
        self.is_first = False
        return Block(self.source, reader, self.options, data, *place, None, offset, self.is_file)


def _as_utf8(chunks: Iterator[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            narrow = _narrow_start(chunk)
            text, swapped_mark, _ = decoder.decode(chunk[:narrow]).partition("\ufffe")
            yield text.encode()
            if narrow is not None or swapped_mark:
                advice = "so the rest is not read; pass joined files apart"
                raise RecordError(f"the text goes on in another encoding than {encoding}, {advice}")
        yield decoder.decode(b"", final=True).encode()
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(error.encoding, "ignore").encode()
        raise RecordError(f"the text stops being {encoding} here: {error.reason}") from None
    except UnicodeError as error:
        raise RecordError(f"the text is not {encoding}: {error}") from None


def _narrow_start(chunk: bytes) -> int | None:
    """A narrow file that was joined to a wide one would decode as Chinese, and be lost unseen."""
    for run in re.finditer(rb"(?<![^\0])[^\0]{16,}+", chunk):
        # Half of each kana is the digit 0, which could pass for a move's number.
        if signatures.has_proof(run[0].replace(b"0", b"O")):
            return run.start()
    return None


@cache
def _keep_freed_blocks() -> None:
    """glibc returns freed buffers to the system, to be faulted in again for the next block, until
    it has once freed a larger one. These pages are never touched."""
    bytes(16 * BLOCK_BYTES)
