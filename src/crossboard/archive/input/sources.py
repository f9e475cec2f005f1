"""Where games come from: files, folders, standard input and streams, packed or not."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Protocol, TypeVar

from crossboard.archive.input import folders
from crossboard.archive.input.notes import Ended, Failure, Note, Skipped, Unopened
from crossboard.archive.input.unpacking import CutRanges, Unpacker, cut_here, is_document, verdict
from crossboard.errors import MissingExtraError, Problem
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.ranges import Text
from crossboard.formats.stream.reading import read_blocks
from crossboard.record.model import Record

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Source = str | os.PathLike[str] | BinaryIO

_SKIPPED_NAMES_KEPT = 3


def read_games(source: Source, options: ReadOptions) -> Iterator[Record]:
    return read_blocks(Inputs([source], options).blocks())


class Sharer(Protocol[T_co]):
    """Leaves the reading of files to others, and gives something in place of their blocks."""

    def whole_file(self, path: str, is_asked_for: bool) -> tuple[T_co, int] | None:
        """With the file's size. None if the file is to be opened here."""

    def ranges(self, file: BinaryIO, text: Text) -> Iterator[Block | T_co]: ...


class Inputs:
    """The sources of one run. What cannot be opened never hides the rest: it goes to `on_failure`.
    Without that, a file in a folder gets a verdict, and a source's error is raised at the end."""

    def __init__(
        self,
        sources: Iterable[Source],
        options: ReadOptions,
        on_failure: Callable[[str, str], None] | None = None,
    ) -> None:
        self._sources, self.options, self._on_failure = sources, options, on_failure
        self._listings: dict[str, list[str | OSError]] = {}
        self._file: BinaryIO | None = None
        self._bytes_of_closed_files = 0
        self.failures = 0
        self.skipped = 0
        self.first_skipped: list[str] = []

    def blocks(self) -> Iterator[Block]:
        return self.noting(self.contents(None))

    def contents(self, sharer: Sharer[T] | None) -> Iterator[Block | Note | T]:
        """Whatever is made of these must go through `noting`, with the notes in their places."""
        for source in self._sources:
            name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
            yield from self.guarded(self._of_source(source, name, sharer), name, is_asked_for=True)
            yield Ended(name)

    def reread(self, path: str, is_asked_for: bool) -> Iterator[Block | Note]:
        """A file that the sharer was given after all."""

        def contents() -> Iterator[Block | Note]:
            with Path(path).open("rb") as file:
                yield from Unpacker(file, self.options, cut_here).contents(path, is_asked_for)

        return self.guarded(contents(), path, is_asked_for)

    def guarded(
        self, contents: Iterator[Block | Note | T], source: str, is_asked_for: bool
    ) -> Iterator[Block | Note | T]:
        """With notes, and any verdicts, for what cannot be opened or read."""
        try:
            for each in contents:
                yield from self._unopened(each) if isinstance(each, Unopened) else [each]
        except (OSError, MissingExtraError) as error:
            yield from self._unopened(Unopened(source, error, is_asked_for))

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
        """In bytes as they are stored; unknown if there is a pipe among them."""
        total = 0
        for each in self.file_stats():
            if not stat.S_ISREG(each.st_mode):
                return None
            total += each.st_size
        return total

    def bytes_read(self) -> int:
        return self._bytes_of_closed_files + _position(self._file)

    def paths(self) -> Iterator[str]:
        return (os.fspath(each) for each in self._sources if isinstance(each, str | os.PathLike))

    def _listing(self, folder: str) -> Iterable[str | OSError]:
        return self._listings[folder] if folder in self._listings else folders.walk(folder)

    def _of_source(
        self, source: Source, name: str, sharer: Sharer[T] | None
    ) -> Iterator[Block | Note | T]:
        if not isinstance(source, str | os.PathLike):
            yield from self._of_file(source, name, True, None)
        elif source == "-":
            if sys.stdin is None:
                raise OSError(errno.EBADF, "standard input is closed", name)
            yield from self._of_file(sys.stdin.buffer, name, True, None)
        elif _is_folder(name):
            os.scandir(name).close()  # this folder was asked for, so its own error is raised
            yield from self._of_folder(name, sharer)
        else:
            yield from self._of_path(name, True, sharer)

    def _of_folder(self, folder: str, sharer: Sharer[T] | None) -> Iterator[Block | Note | T]:
        for path in self._listing(folder):
            if isinstance(path, OSError):
                yield Unopened(str(path.filename), path)
            elif is_document(path):
                yield Skipped(path)
            else:
                try:
                    yield from self._of_path(path, False, sharer)
                except (OSError, MissingExtraError) as error:
                    yield Unopened(path, error)

    def _of_path(
        self, path: str, is_asked_for: bool, sharer: Sharer[T] | None
    ) -> Iterator[Block | Note | T]:
        if sharer and (shared := sharer.whole_file(path, is_asked_for)):
            self._bytes_of_closed_files += shared[1]
            yield shared[0]
            return
        cut_ranges: CutRanges[Block | T] = sharer.ranges if sharer else cut_here
        with open(path, "rb") as file:  # noqa: PTH123, since Path("") is the current folder
            yield from self._of_file(file, path, is_asked_for, cut_ranges)

    def _of_file(
        self, file: BinaryIO, source: str, is_asked_for: bool, cut_ranges: CutRanges[T] | None
    ) -> Iterator[Block | Note | T]:
        self._file = file
        try:
            yield from Unpacker(file, self.options, cut_ranges).contents(source, is_asked_for)
        finally:
            # An archive is not read in order, nor is a file that holds no game read to its end.
            self._bytes_of_closed_files += max(_position(file), _stored_size(file))
            self._file = None

    def _unopened(self, note: Unopened) -> Iterator[Block | Note]:
        yield note
        if not (self._on_failure or note.is_asked_for):
            yield verdict(note.source, self.options, Problem("error", "io", None, note.reason))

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


def _position(file: BinaryIO | None) -> int:
    try:
        return file.tell() if file else 0
    except (OSError, ValueError, AttributeError):
        return 0
