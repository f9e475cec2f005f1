"""A worker's side of a run: reading what it is told to, and doing the work on each block."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Generic, TypeVar

from msgspec import Struct

from crossboard.archive.input.notes import Note
from crossboard.archive.input.stored import DeclinedError, Extent, WholeFile, cost_of
from crossboard.errors import MissingExtraError
from crossboard.formats.stream.cutting import BLOCK_BYTES, Block
from crossboard.styles import registry

T = TypeVar("T")
Work = Callable[[Block], tuple[int, T]]
"""Gives how many games a block has, and what came of them. It must pickle."""
WorkItem = Block | WholeFile | Extent

# A task's results are sent all at once, and a small file may unpack to any size.
_MOST_BYTES_UNPACKED = 48 * BLOCK_BYTES


class Part(Struct, Generic[T]):
    """What came of one block. `index` is that of its first game, within `source`."""

    source: str
    index: int
    games: int
    is_first: bool
    is_last: bool
    result: T

    @property
    def has_siblings(self) -> bool:
        """Whether the source has more than one game."""
        return self.index + self.games > 1 or not self.is_last


Answer = list[Part[T] | Note] | None
"""To one item. None if the worker declines it."""


def run_task(
    work: Work[T], style_texts: tuple[str, ...], work_items: list[WorkItem]
) -> list[Answer[T]]:
    registry.define_styles(style_texts)
    return [
        None if contents is None else [_done(work, each) for each in contents]
        for contents in _contents(work_items)
    ]


def _contents(work_items: list[WorkItem]) -> Iterator[list[Block | Note] | None]:
    room = _MOST_BYTES_UNPACKED
    for item in work_items:
        contents: list[Block | Note] | None = None
        with suppress(DeclinedError, OSError, MissingExtraError):
            if isinstance(item, WholeFile):
                contents = item.read(room)
                room -= sum(map(cost_of, contents))
            else:
                contents = [item.read() if isinstance(item, Extent) else item]
        yield contents


def _done(work: Work[T], found: Block | Note) -> Part[T] | Note:
    if isinstance(found, Note):
        return found
    games, result = work(found)
    return Part(found.source, 0, games, found.is_first, found.is_last, result)
