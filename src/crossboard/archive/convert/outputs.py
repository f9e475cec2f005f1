"""Writing converted texts: to one stream or file, or to a file for each input."""

import re
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path, PurePath
from typing import IO, Any, Protocol

from crossboard.archive.atomic import Drafts, naming
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.worker import Converted
from crossboard.archive.input.compression import compressing, without_suffix
from crossboard.archive.workers.tasks import Part
from crossboard.formats.registry import Format
from crossboard.formats.writing import Joiner

# The marks that it refuses, and the end of a device's name.
_NOT_ON_WINDOWS = r'(?i)[\1-\37<>:"|?*]|(?:(?<=^(?:con|prn|aux|nul))|(?<=^(?:com|lpt)\d))(?=\.|$)'


class Output(Protocol):
    """Makes no file until there is something to put in it."""

    def add(self, part: Part[Converted[Any]]) -> None: ...

    def finish(self) -> None: ...


class DraftFile:
    """A file that is opened by its first write, and compressed if its name says so. If `cleanup`
    ends before it is closed, it is abandoned."""

    def __init__(self, path: Path, drafts: Drafts, cleanup: ExitStack) -> None:
        self.path, self._drafts, self._cleanup = path, drafts, cleanup
        self._stack = ExitStack()
        self._file: IO[bytes] | None = None

    def open(self) -> IO[bytes]:
        if self._file is None:
            self._cleanup.enter_context(self._stack)
            file = self._stack.enter_context(self._drafts.write(self.path))
            self._file = self._stack.enter_context(compressing(file, self.path.name))
        return self._file

    def write(self, data: bytes) -> None:
        with naming(self.path):
            self.open().write(data)

    def close(self) -> None:
        self._stack.close()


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

    def __init__(
        self, folder: Path, to: Format, destinations: Destinations, cleanup: ExitStack
    ) -> None:
        self._folder, self._to, self._destinations = folder, to, destinations
        self._drafts = cleanup.enter_context(Drafts())
        self._open_file = cleanup.enter_context(ExitStack())
        self._joined: Joined | None = None

    def add(self, part: Part[Converted[list[str]]]) -> None:
        if part.is_first:
            self.finish()
        if not self._joined and part.result.output:
            self._folder.mkdir(parents=True, exist_ok=True)
            path = self._destinations.claim_like(
                self._folder, stem_of(part.source), self._to.suffixes[0]
            )
            file = DraftFile(path, self._drafts, self._open_file)
            self._joined = Joined(self._to, "utf-8", file.write)
        if self._joined:
            self._joined.add(part)

    def finish(self) -> None:
        if self._joined:
            self._joined.finish()
            self._open_file.close()
            self._drafts.publish()
        self._joined = None


def stem_of(source: str) -> str:
    stem = PurePath(without_suffix(source)).stem.replace("\0", "").lstrip(".")
    if sys.platform == "win32":  # an archive's member may have any name
        stem = re.sub(_NOT_ON_WINDOWS, "_", stem)
    return "games" if stem in ("", "-") else stem
