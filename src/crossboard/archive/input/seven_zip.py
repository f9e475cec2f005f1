"""The members of a 7z archive. py7zr pushes its bytes, so a thread turns that into pulling."""

from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from types import ModuleType
from typing import IO, Self

from crossboard.archive.input.streams import PeekableStream, unpacked, unpacking
from crossboard.errors import RecordError, import_extra
from crossboard.formats.stream.cutting import BLOCK_BYTES

Event = str | bytes | Exception | None
"""A member's name, some of its bytes, what went wrong, or the end."""


def members(stream: PeekableStream) -> Iterator[tuple[str, PeekableStream]]:
    py7zr = import_extra("py7zr", "7z", "Reading a .7z archive")
    with stream.as_file() as file, unpacking("7z"):
        extraction = _Extraction(py7zr, file)
        try:
            extraction.advance()
            while isinstance(name := extraction.event, str):
                member = unpacked("7z", extraction.chunks())
                yield name, member
                if member.has_raised:
                    return
                member.drain()
        finally:
            extraction.stop()


class _Extraction:
    def __init__(self, py7zr: ModuleType, file: IO[bytes]) -> None:
        self.event: Event = None
        self._events: Queue[Event] = Queue(16)
        self._is_wanted = True
        self._thread = Thread(target=self._extract, args=(py7zr, file), daemon=True)
        self._thread.start()

    def advance(self) -> Event:
        self.event = self._events.get()
        if isinstance(self.event, Exception):
            raise self.event
        return self.event

    def chunks(self) -> Iterator[bytes]:
        while isinstance(chunk := self.advance(), bytes):
            yield chunk

    def stop(self) -> None:
        self._is_wanted = False
        with suppress(Empty):
            while True:
                self._events.get_nowait()

    def _extract(self, py7zr: ModuleType, file: IO[bytes]) -> None:
        try:
            with py7zr.SevenZipFile(file) as archive:
                archive.extractall(factory=self)
        except py7zr.PasswordRequired:
            self._events.put(RecordError("the archive needs a password; unpack it first"))
        except Exception as error:
            self._events.put(error)
        else:
            self._events.put(None)

    def _put(self, event: Event) -> None:
        if not self._is_wanted:
            raise EOFError
        self._events.put(event)

    # What py7zr asks of a factory of files, and of each file.

    def create(self, name: str) -> Self:
        self._put(name)
        return self

    def write(self, data: bytes) -> int:
        for start in range(0, len(data), BLOCK_BYTES):
            self._put(bytes(data[start : start + BLOCK_BYTES]))
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return 0

    def close(self) -> None:
        pass
