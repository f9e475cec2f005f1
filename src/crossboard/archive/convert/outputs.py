"""Writing converted texts: to one stream or file, or to a file for each input."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Protocol

from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.worker import Converted
from crossboard.archive.workers.tasks import Part
from crossboard.formats.registry import Format
from crossboard.formats.writing import Joiner


class ConversionOutput(Protocol):
    """Makes no file until there is something to put in it."""

    def add(self, part: Part[Converted[Any]]) -> None: ...

    def finish(self) -> None: ...


class Joined:
    """All the games, as one text."""

    def __init__(self, to: Format, encoding: str, write: Callable[[bytes], None]) -> None:
        self._joiner, self._encoding, self._write = Joiner(to.name), encoding, write
        self._is_empty = True

    def add(self, part: Part[Converted[list[str]]]) -> None:
        if texts := part.result.output:
            self._is_empty = False
            self._write("".join(map(self._joiner.add, texts)).encode(self._encoding))

    def finish(self) -> None:
        if not self._is_empty:
            self._write(self._joiner.finish().encode(self._encoding))


class FileForEachInput:
    """Each file appears as soon as its input has been read to the end."""

    def __init__(self, folder: OutputFolder, to: Format, cleanup: ExitStack) -> None:
        self._folder, self._to = cleanup.enter_context(folder), to
        self._open_file = cleanup.enter_context(ExitStack())
        self._joined: Joined | None = None

    def add(self, part: Part[Converted[list[str]]]) -> None:
        if part.is_first:
            self.finish()
        if not self._joined and part.result.output:
            file = self._folder.file_for(part.source, self._to.suffixes[0], self._open_file)
            self._joined = Joined(self._to, "utf-8", file.write)
        if self._joined:
            self._joined.add(part)

    def finish(self) -> None:
        if self._joined:
            self._joined.finish()
            self._open_file.close()
            self._folder.publish()
        self._joined = None
