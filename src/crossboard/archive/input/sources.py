"""Where games come from: files, folders, standard input and streams, packed or not."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from msgspec import Struct

from crossboard.archive.input import folders
from crossboard.archive.input.notes import Ended, Failure, Note, Skipped, Unopened
from crossboard.archive.input.streams import PeekableStream
from crossboard.archive.input.unpacking import failed_file, unpack
from crossboard.errors import MissingExtraError, Problem
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_blocks
from crossboard.record.model import Record

T = TypeVar("T")
Source = str | os.PathLike[str] | BinaryIO

_SKIPPED_NAMES_KEPT = 3


def read_games(source: Source, options: ReadOptions) -> Iterator[Record]:
    return read_blocks(Inputs([source], options).blocks())


class InputFile(Struct, frozen=True):
    """With no `stream`, `source` is a path that is yet to be opened."""

    source: str
    is_asked_for: bool = True
    stream: BinaryIO | None = None


class Inputs:
    """The sources of one run. What cannot be opened never hides the rest: it goes to `on_failure`.
    Without that, a file in a folder gets a verdict, and a source's error is raised at the end."""

    def __init__(
        self,
        sources: Iterable[Source | InputFile],
        options: ReadOptions,
        on_failure: Callable[[str, str], None] | None = None,
    ) -> None:
        self._sources, self.options, self._on_failure = sources, options, on_failure
        self._listings: dict[str, list[str | OSError]] = {}
        self._open_files: list[BinaryIO] = []
        self.bytes_of_finished_files = 0
        self.failures = 0
        self.skipped = 0
        self.first_skipped: list[str] = []

    def blocks(self) -> Iterator[Block]:
        return self.noting(self.contents(self.read))

    def contents(self, read: Callable[[InputFile], Iterable[T]]) -> Iterator[Block | Note | T]:
        """What `read` gives for each file. It must all go through `noting`, in this order."""
        for source in self._sources:
            name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
            try:
                for each in self._files_of(source, name):
                    yield from read(each) if isinstance(each, InputFile) else self._noted(each)
            except OSError as error:
                yield Unopened(name, error, is_asked_for=True)
            if not isinstance(source, InputFile):
                yield Ended(name)

    def read(self, file: InputFile) -> Iterator[Block | Note]:
        try:
            with self._opened(file) as stream:
                for each in unpack(stream, file.source, self.options, file.is_asked_for):
                    yield from self._noted(each)
        except (OSError, MissingExtraError) as error:
            yield from self._noted(Unopened(file.source, error, file.is_asked_for))

    def noting(self, contents: Iterable[T | Note]) -> Iterator[T]:
        """Acts on the notes, and gives the rest."""
        postponed: Failure | None = None
        is_empty = True
        for each in contents:
            if not isinstance(each, Note):
                is_empty = False
                yield each
            elif isinstance(each, Skipped):
                self._skip(each.source)
            elif isinstance(each, Unopened):
                is_empty = False
                self._report(each.source, each.reason)
                if each.is_asked_for and not self._on_failure:
                    postponed = postponed or each.error
            else:
                if is_empty:
                    self._report(each.source, "there is no file of games in it")
                is_empty = True
        if postponed:
            raise postponed

    def freeze(self) -> None:
        """List the folders now, so that a file written into one is not then read as input."""
        for path in self.paths():
            if _is_folder(path):
                self._listings[path] = list(folders.walk(path))

    def are_many(self) -> bool:
        paths = list(self.paths())
        return len(paths) > 1 or any(map(_is_folder, paths))

    def file_stats(self) -> Iterator[os.stat_result]:
        for path in self.paths():
            for file in self._listing(path) if _is_folder(path) else [path]:
                if isinstance(file, str):
                    with suppress(OSError):
                        yield os.fstat(0) if file == "-" else Path(file).stat()

    def size(self) -> int | None:
        """The bytes as they are stored, or None if there is a pipe among the sources."""
        total = 0
        for each in self.file_stats():
            if not stat.S_ISREG(each.st_mode):
                return None
            total += each.st_size
        return total

    def bytes_read(self) -> int:
        return self.bytes_of_finished_files + sum(map(_position, self._open_files))

    def paths(self) -> Iterator[str]:
        return (os.fspath(each) for each in self._sources if isinstance(each, str | os.PathLike))

    def _listing(self, folder: str) -> Iterable[str | OSError]:
        return self._listings[folder] if folder in self._listings else folders.walk(folder)

    def _files_of(self, source: Source | InputFile, name: str) -> Iterator[InputFile | Note]:
        if isinstance(source, InputFile):
            yield source
        elif not isinstance(source, str | os.PathLike):
            yield InputFile(name, stream=source)
        elif source == "-":
            if sys.stdin is None:
                raise OSError(errno.EBADF, "standard input is closed", name)
            yield InputFile(name, stream=sys.stdin.buffer)
        elif not _is_folder(name):
            yield InputFile(name)
        else:
            os.scandir(name).close()  # This folder was asked for, so its own error is raised.
            for path in self._listing(name):
                if isinstance(path, OSError):
                    yield Unopened(str(path.filename), path)
                else:
                    yield Skipped(path) if folders.is_document(path) else InputFile(path, False)

    @contextmanager
    def _opened(self, file: InputFile) -> Iterator[PeekableStream]:
        stream = open(file.source, "rb") if file.stream is None else file.stream  # noqa: PTH123, SIM115
        self._open_files.append(stream)
        try:
            yield PeekableStream.of(stream)
        finally:
            # An archive is not read in order, nor is a file that holds no game read to its end.
            self.bytes_of_finished_files += max(_position(stream), _stored_size(stream))
            self._open_files.remove(stream)
            if file.stream is None:
                stream.close()

    def _noted(self, found: Block | Note) -> Iterator[Block | Note]:
        yield found
        if isinstance(found, Unopened) and not (self._on_failure or found.is_asked_for):
            problem = Problem("error", "io", None, found.reason)
            yield failed_file(found.source, self.options, problem)

    def _report(self, source: str, reason: str) -> None:
        self.failures += 1
        if self._on_failure:
            self._on_failure(source, reason)

    def _skip(self, source: str) -> None:
        self.skipped += 1
        if self.skipped <= _SKIPPED_NAMES_KEPT:
            self.first_skipped.append(source)


def _is_folder(path: str) -> bool:
    return path != "-" and os.path.isdir(path)  # noqa: PTH112, since Path.is_dir may raise


def _stored_size(file: BinaryIO) -> int:
    try:
        return os.fstat(file.fileno()).st_size
    except (OSError, ValueError, AttributeError):
        return 0


def _position(file: BinaryIO) -> int:
    try:
        return file.tell()
    except (OSError, ValueError, AttributeError):
        return 0
