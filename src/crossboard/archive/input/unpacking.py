"""The blocks of one file, through any layers of compression and archives."""

import os
import stat
from collections.abc import Callable, Iterator
from typing import BinaryIO, Generic, TypeVar

from crossboard.archive.input import compression, containers, folders
from crossboard.archive.input.notes import Note, Skipped, Unopened
from crossboard.archive.input.streams import PeekableStream
from crossboard.errors import CrossboardError, MissingExtraError, Problem, TooLargeError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream import binary, cutting
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.ranges import Ranges, Text
from crossboard.formats.xiangqi import signs

T = TypeVar("T")
CutRanges = Callable[[BinaryIO, Text], Iterator[T]]

MAX_LAYERS = 8


def cut_here(file: BinaryIO, text: Text) -> Iterator[Block]:
    return Ranges(file, text).blocks()


class Unpacker(Generic[T]):
    """A large file that is not packed goes to `cut_ranges`, if there is one."""

    def __init__(
        self, file: BinaryIO, options: ReadOptions, cut_ranges: CutRanges[T] | None
    ) -> None:
        self._file, self._options, self._cut_ranges = file, options, cut_ranges

    def contents(self, source: str, is_asked_for: bool) -> Iterator[Block | Note | T]:
        return self._unpack(PeekableStream.of(self._file), source, is_asked_for, 0)

    def _unpack(
        self, stream: PeekableStream, source: str, is_asked_for: bool, layers: int
    ) -> Iterator[Block | Note | T]:
        try:
            if layers > MAX_LAYERS:
                raise TooLargeError(f"it is packed past the limit of {MAX_LAYERS} layers")
            if inner := compression.decompressed(stream):
                yield from self._unpack(inner, source, is_asked_for, layers + 1)
            elif members := containers.members(stream):
                yield from self._members(members, source, layers + 1)
            else:
                yield from self._games(stream, source, is_asked_for, is_packed=layers > 0)
        except MissingExtraError:
            raise
        except CrossboardError as error:
            yield verdict(source, self._options, error.as_problem())

    def _members(
        self, members: containers.Members, archive: str, layers: int
    ) -> Iterator[Block | Note | T]:
        for name, member in members:
            source = (archive and archive + "/") + name.removeprefix("./").lstrip("/")
            if folders.is_hidden(name):
                continue
            if is_document(name):
                yield Skipped(source)
                continue
            try:
                yield from self._unpack(member, source, False, layers)
            except MissingExtraError as error:
                yield Unopened(source, error)

    def _games(
        self, stream: PeekableStream, source: str, is_asked_for: bool, is_packed: bool
    ) -> Iterator[Block | Note | T]:
        name = compression.without_suffix(source)
        if format := signs.binary_format(stream.peek(signs.HEAD), name, self._options.format):
            yield from binary.blocks(stream, source, self._options, format)
        elif not (options := self._options_for_text(stream, name, is_asked_for)):
            yield Skipped(source)
        elif self._cut_ranges and not is_packed and _is_large(self._file):
            yield from self._cut_ranges(self._file, Text(source, name, options))
        else:
            yield from cutting.blocks(stream, source, options, name)

    def _options_for_text(
        self, stream: PeekableStream, name: str, is_asked_for: bool
    ) -> ReadOptions | None:
        """None if it holds no games."""
        if signs.is_page(stream.peek(signs.HEAD), name) and (
            for_page := signs.page_options(stream.peek(signs.PAGE_HEAD), self._options)
        ):
            return for_page
        is_wanted = is_asked_for or (
            not signs.is_named_as_page(name)
            and folders.may_hold_games(name, stream, self._options.format)
        )
        return self._options if is_wanted else None


def verdict(source: str, options: ReadOptions, problem: Problem) -> Block:
    """On a whole file."""
    return Block(source, "", options, b"", 0, True, True, problem)


def is_document(name: str) -> bool:
    """A web page is one too, unless it proves to have games in it."""
    return folders.is_document(name) and not signs.is_named_as_page(name)


def _is_large(file: BinaryIO) -> bool:
    status = os.fstat(file.fileno())
    return stat.S_ISREG(status.st_mode) and status.st_size > 2 * cutting.BLOCK_BYTES
