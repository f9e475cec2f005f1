"""Cutting a binary file into blocks of one game each, and reading such a block."""

from collections.abc import Iterator

from msgspec.structs import replace

from crossboard.errors import CrossboardError, TooLargeError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream.cutting import Block
from crossboard.formats.xiangqi.signs import Peekable
from crossboard.limits import MAX_GAME_BYTES
from crossboard.record.model import Record


class BinaryBlock(Block, frozen=True, kw_only=True):
    """It has an `offset` but no line. Its own fields are what a library says of the game."""

    tags: dict[str, str] = {}  # noqa: RUF012, since a Struct copies it
    is_deleted: bool = False


def blocks(stream: Peekable, source: str, options: ReadOptions, format: str) -> Iterator[Block]:
    """Each is held until the next is found, since the last must say that it is."""
    held: Block | None = None
    for block in _cut(stream, source, options, format):
        if held:
            yield held
        held = replace(block, is_first=held is None)
    if held:
        yield replace(held, is_last=True)


def _cut(stream: Peekable, source: str, options: ReadOptions, format: str) -> Iterator[Block]:
    from crossboard.formats.xiangqi import cbl, signs

    is_library = stream.peek(len(signs.LIBRARY)) == signs.LIBRARY
    empty = BinaryBlock(source, "xqf" if format == "xqf" else "cbr", options, b"", 0)
    try:
        for each in cbl.records(stream) if is_library else ():
            place = {"offset": each.offset, "tags": each.tags, "is_deleted": each.is_deleted}
            yield replace(empty, data=bytes(each.data), **place)
        if not is_library:
            yield replace(empty, data=stream.read(MAX_GAME_BYTES + 1))
            stream.read(1)  # An archive's damage is raised only after its bytes.
    except CrossboardError as error:
        yield replace(empty, problem=error.as_problem())


def read_game(block: BinaryBlock) -> tuple[Record, str, str]:
    """Also gives the game's bytes, as text in an encoding that gives them back."""
    from crossboard.formats.xiangqi.parsed import at_byte

    try:
        record = Record.unreadable(block.problem) if block.problem else _read(block)
    except CrossboardError as error:
        located = error if str(error).startswith("byte ") else at_byte(error, block.offset)
        record = Record.unreadable(located.as_problem())
    record.source = block.source
    original = block.data.decode("latin-1") if len(block.data) <= MAX_GAME_BYTES else ""
    return record, original, "latin-1"


def _read(block: BinaryBlock) -> Record:
    from crossboard.formats.xiangqi import builder, cbr, xqf

    if len(block.data) > MAX_GAME_BYTES:
        raise TooLargeError(f"the game is past the limit of {MAX_GAME_BYTES // 2**20} MiB")
    if block.reader == "xqf":
        game = xqf.parse(block.data, block.options.encoding)
    else:
        game = cbr.parse(block.data, block.offset)
    game.tags |= block.tags
    if block.is_deleted:
        game.doubts.append((block.offset, "the library's index marks this game as deleted"))
    return builder.build(game, block.options)
