"""A stream of bytes that can be looked into, and that gives all it has before it breaks."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from select import select
from typing import IO, Self

from crossboard.errors import CrossboardError, RecordError
from crossboard.formats.stream.cutting import BLOCK_BYTES

STEP = 32 * 1024
"""How much to ask of a decompressor at a time. What it holds when it fails is lost."""


class PeekableStream:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._buffer, self._at = b"", 0
        self._file: IO[bytes] | None = None
        self.error: Exception | None = None
        """What `read` will raise once the bytes before it are used up."""
        self.has_raised = False

    @classmethod
    def of(cls, file: IO[bytes]) -> Self:
        stream = cls(chunks_of(file, BLOCK_BYTES))
        if hasattr(file, "seekable") and file.seekable() and not file.tell():
            stream._file = file
        return stream

    def peek(self, size: int) -> bytes:
        """The next `size` bytes, or as many as there are. It never raises."""
        if len(self._buffer) - self._at < size:
            self._fill(size)
        return self._buffer[self._at : self._at + size]

    def read(self, size: int, /) -> bytes:
        data = self.peek(size)
        self._at += len(data)
        if size and not data and self.error:
            self.has_raised = True
            raise self.error
        return data

    def unread(self, size: int) -> None:
        """Give back the end of what the last call read."""
        self._at -= size

    def drain(self) -> None:
        while self.read(BLOCK_BYTES):
            pass

    @contextmanager
    def as_file(self) -> Iterator[IO[bytes]]:
        """Some archives list their members at the end, so a pipe is first copied to disk."""
        if self._file:
            self._file.seek(0)
            yield self._file
            return
        from tempfile import TemporaryFile

        with TemporaryFile() as file:
            file.writelines(iter(lambda: self.read(BLOCK_BYTES), b""))
            file.seek(0)
            yield file

    def _fill(self, size: int) -> None:
        parts = [self._buffer[self._at :]] if self._at < len(self._buffer) else []
        held = len(self._buffer) - self._at
        try:
            while held < size and (chunk := next(self._chunks, None)) is not None:
                parts.append(chunk)
                held += len(chunk)
        except (CrossboardError, OSError) as error:
            self.error = error
        self._buffer, self._at = b"".join(parts), 0


def chunks_of(file: IO[bytes], size: int = STEP) -> Iterator[bytes]:
    read = getattr(file, "read1", file.read)
    may_stall = sys.platform != "win32" and file is getattr(sys.__stdin__, "buffer", None)
    while True:
        # Python acts on a signal that comes just before a read only when the read has ended.
        if may_stall and not select([file], [], [], 1)[0]:
            continue
        if not (chunk := read(size)):
            return
        if isinstance(chunk, str):
            raise TypeError("a stream of games must be binary: open it with 'rb', or use loads")
        yield chunk


@contextmanager
def unpacking(kind: str) -> Iterator[None]:
    """Each library has its own many errors for bad data; this makes one of ours of them all."""
    try:
        yield
    except CrossboardError:
        raise
    except EOFError:
        raise RecordError(f"the {kind} data is cut short here") from None
    except Exception as error:
        if isinstance(error, OSError) and error.errno:
            raise  # The disk is at fault, and not the data.
        reason = str(error).partition("\n")[0][:200] or type(error).__name__
        raise RecordError(f"the {kind} data cannot be unpacked from here on: {reason}") from None


def unpacked(kind: str, chunks: Iterator[bytes]) -> PeekableStream:
    def guarded() -> Iterator[bytes]:
        with unpacking(kind):
            yield from chunks

    return PeekableStream(guarded())
