"""The blocks of one file, through any layers of compression and archives."""

from collections.abc import Iterator

from crossboard.archive.input import compression, containers, folders
from crossboard.archive.input.notes import Note, Skipped, Unopened
from crossboard.archive.input.streams import PeekableStream
from crossboard.errors import CrossboardError, MissingExtraError, Problem, TooLargeError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream import binary, cutting
from crossboard.formats.stream.cutting import Block
from crossboard.formats.xiangqi import signs

MAX_LAYERS = 8


def unpack(
    stream: PeekableStream, source: str, options: ReadOptions, is_asked_for: bool, layers: int = 0
) -> Iterator[Block | Note]:
    """A file that was not asked for by name is skipped if it holds no game."""
    try:
        if layers > MAX_LAYERS:
            raise TooLargeError(f"it is packed past the limit of {MAX_LAYERS} layers")
        name, head = compression.without_suffix(source), stream.peek(signs.HEAD)
        if inner := compression.decompressed(stream):
            yield from unpack(inner, source, options, is_asked_for, layers + 1)
        elif members := containers.members(stream):
            yield from _unpack_members(members, source, options, layers + 1)
        elif format := signs.binary_format(head, name, options.format):
            yield from binary.blocks(stream, source, options, format)
        elif signs.is_page(head, name) and (
            for_page := signs.page_options(stream.peek(signs.PAGE_HEAD), options)
        ):
            yield from cutting.blocks(stream, source, for_page, name)
        elif is_asked_for or folders.may_hold_games(name, stream, options.format):
            yield from cutting.blocks(stream, source, options, name, is_file=not layers)
        else:
            yield Skipped(source)
    except MissingExtraError:
        raise
    except CrossboardError as error:
        yield failed_file(source, options, error.as_problem())


def failed_file(source: str, options: ReadOptions, problem: Problem) -> Block:
    return Block(source, "", options, b"", 0, True, True, problem)


def _unpack_members(
    members: containers.Members, archive: str, options: ReadOptions, layers: int
) -> Iterator[Block | Note]:
    for name, member in members:
        source = (archive and archive + "/") + name.removeprefix("./").lstrip("/")
        if folders.is_hidden(name):
            continue
        if folders.is_document(name):
            yield Skipped(source)
            continue
        try:
            yield from unpack(member, source, options, False, layers)
        except MissingExtraError as error:
            yield Unopened(source, error)
