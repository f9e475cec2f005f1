"""Where games come from: files, folders, standard input and streams, packed or not."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from crossboard.archive.input import compression, containers, folders
from crossboard.archive.input.streams import Stream
from crossboard.errors import CrossboardError, MissingExtraError, Problem, TooLargeError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream import binary
from crossboard.formats.stream.cutting import Block, blocks
from crossboard.formats.stream.reading import read_blocks
from crossboard.formats.xiangqi import signs
from crossboard.record.model import Record

Source = str | os.PathLike[str] | BinaryIO
Failure = OSError | MissingExtraError

MAX_LAYERS = 8
_SKIPPED_NAMES_KEPT = 3


def read_games(source: Source, options: ReadOptions) -> Iterator[Record]:
    return read_blocks(Inputs([source], options).blocks())


class Inputs:
    """The sources of one run. What cannot be opened never hides the rest: it goes to `on_failure`.
    Without that, a file in a folder gets a verdict, and a source's error is raised at the end."""

    def __init__(
        self,
        sources: Iterable[Source],
        options: ReadOptions,
        on_failure: Callable[[str, str], None] | None = None,
    ) -> None:
        self._sources, self._options, self._on_failure = sources, options, on_failure
        self._listings: dict[str, list[str | OSError]] = {}
        self._file: BinaryIO | None = None
        self._bytes_of_closed_files = 0
        self.failures = 0
        self.skipped = 0
        self.first_skipped: list[str] = []

    def blocks(self) -> Iterator[Block]:
        postponed: Failure | None = None
        for source in self._sources:
            name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
            try:
                failures, found = self.failures, False
                for block in self._blocks_of_source(source, name):
                    found = True
                    yield block
                if not found and failures == self.failures:
                    self._report(name, "there is no file of games in it")
            except (OSError, MissingExtraError) as error:
                if not self._report(name, _reason(error)):
                    postponed = postponed or error
        if postponed:
            raise postponed

    def freeze(self) -> None:
        """List the folders now, so that a file written into one is not then read as input."""
        for path in self._paths():
            if _is_folder(path):
                self._listings[path] = list(folders.walk(path))

    def are_many(self) -> bool:
        paths = list(self._paths())
        return len(paths) > 1 or any(map(_is_folder, paths))

    def file_stats(self) -> Iterator[os.stat_result]:
        for path in self._paths():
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

    def _paths(self) -> Iterator[str]:
        return (os.fspath(each) for each in self._sources if isinstance(each, str | os.PathLike))

    def _listing(self, folder: str) -> Iterable[str | OSError]:
        return self._listings[folder] if folder in self._listings else folders.walk(folder)

    def _blocks_of_source(self, source: Source, name: str) -> Iterator[Block]:
        if not isinstance(source, str | os.PathLike):
            yield from self._blocks_of_file(source, name, is_asked_for=True)
        elif source == "-":
            if sys.stdin is None:
                raise OSError(errno.EBADF, "standard input is closed", name)
            yield from self._blocks_of_file(sys.stdin.buffer, name, is_asked_for=True)
        elif _is_folder(name):
            os.scandir(name).close()  # this folder was asked for, so its own error is raised
            yield from self._blocks_of_folder(name)
        else:
            with open(name, "rb") as file:  # noqa: PTH123, since Path("") is the current folder
                yield from self._blocks_of_file(file, name, is_asked_for=True)

    def _blocks_of_folder(self, folder: str) -> Iterator[Block]:
        for path in self._listing(folder):
            if isinstance(path, OSError):
                yield from self._unopened(str(path.filename), path)
            elif _is_document(path):
                self._skip(path)
            else:
                try:
                    with Path(path).open("rb") as file:
                        yield from self._blocks_of_file(file, path, is_asked_for=False)
                except (OSError, MissingExtraError) as error:
                    yield from self._unopened(path, error)

    def _blocks_of_file(self, file: BinaryIO, source: str, is_asked_for: bool) -> Iterator[Block]:
        self._file = file
        try:
            yield from self._unpack(Stream.of(file), source, is_asked_for, 0)
        finally:
            self._bytes_of_closed_files, self._file = self.bytes_read(), None

    def _unpack(
        self, stream: Stream, source: str, is_asked_for: bool, layers: int
    ) -> Iterator[Block]:
        try:
            if layers > MAX_LAYERS:
                raise TooLargeError(f"it is packed past the limit of {MAX_LAYERS} layers")
            if inner := compression.decompressed(stream):
                yield from self._unpack(inner, source, is_asked_for, layers + 1)
            elif members := containers.members(stream):
                yield from self._blocks_of_members(members, source, layers + 1)
            else:
                yield from self._blocks_of_games(stream, source, is_asked_for)
        except MissingExtraError:
            raise
        except CrossboardError as error:
            yield self._verdict(source, error.as_problem())

    def _blocks_of_games(self, stream: Stream, source: str, is_asked_for: bool) -> Iterator[Block]:
        name, options = compression.without_suffix(source), self._options
        head = stream.peek(signs.HEAD)
        if format := signs.binary_format(head, name, options.format):
            yield from binary.blocks(stream, source, options, format)
        elif signs.is_page(head, name) and (
            for_page := signs.page_options(stream.peek(signs.PAGE_HEAD), options)
        ):
            yield from blocks(stream, source, for_page, name)
        elif is_asked_for or (
            not signs.is_named_as_page(name)
            and folders.may_hold_games(name, stream, options.format)
        ):
            yield from blocks(stream, source, options, name)
        else:
            self._skip(source)

    def _blocks_of_members(
        self, members: containers.Members, archive: str, layers: int
    ) -> Iterator[Block]:
        for name, member in members:
            source = (archive and archive + "/") + name.removeprefix("./").lstrip("/")
            if folders.is_hidden(name):
                continue
            if _is_document(name):
                self._skip(source)
                continue
            try:
                yield from self._unpack(member, source, False, layers)
            except MissingExtraError as error:
                yield from self._unopened(source, error)

    def _unopened(self, source: str, error: Failure) -> Iterator[Block]:
        if not self._report(source, _reason(error)):
            yield self._verdict(source, Problem("error", "io", None, _reason(error)))

    def _verdict(self, source: str, problem: Problem) -> Block:
        return Block(source, "", self._options, b"", 0, True, True, problem)

    def _report(self, source: str, reason: str) -> bool:
        self.failures += 1
        if self._on_failure:
            self._on_failure(source, reason)
        return bool(self._on_failure)

    def _skip(self, source: str) -> None:
        self.skipped += 1
        if self.skipped <= _SKIPPED_NAMES_KEPT:
            self.first_skipped.append(source)


def _is_document(name: str) -> bool:
    """A web page is one too, unless it proves to have games in it."""
    return folders.is_document(name) and not signs.is_named_as_page(name)


def _is_folder(path: str) -> bool:
    return path != "-" and os.path.isdir(path)  # noqa: PTH112, since Path.is_dir may raise


def _reason(error: Failure) -> str:
    return getattr(error, "strerror", None) or str(error)


def _position(file: BinaryIO | None) -> int:
    try:
        return file.tell() if file else 0
    except (OSError, ValueError, AttributeError):
        return 0
