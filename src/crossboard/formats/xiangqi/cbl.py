"""CCBridge's library: a header, an index, and then records, each in whole pages of 4 KiB."""

import struct
from array import array
from collections.abc import Iterator

from msgspec import Struct

from crossboard.errors import CrossboardError, RecordError, TooLargeError
from crossboard.formats.xiangqi.cbr import text_of
from crossboard.formats.xiangqi.parsed import Cursor, at_byte
from crossboard.formats.xiangqi.signs import RECORD, Peekable
from crossboard.limits import MAX_GAME_BYTES

_HEADER_BYTES, _PAGE = 66624, 4096
_SLOTS = 60
_FIELDS = {
    "Library": (64, 512),
    "LibrarySource": (576, 256),
    "LibraryAuthor": (832, 64),
    "LibraryAuthorEmail": (896, 64),
}
_ENTRY = struct.Struct("<B7xI264x")
_LIVE, _DELETED = 7, 5
# Beyond these, the time that a damaged library takes would have no bound.
_MOST_SLOTS = 2**21
_MOST_IDLE_BYTES = 16 * MAX_GAME_BYTES


class Member(Struct):
    """One record. Its `data` stops just past the limit on a game's size."""

    offset: int
    data: bytearray
    tags: dict[str, str]
    is_deleted: bool


def records(stream: Peekable) -> Iterator[Member]:
    """In the order in which they are stored. They are found by their own marks, since other
    programs write the index carelessly; it serves to tell whether any is missing."""
    header = Cursor(stream.read(_HEADER_BYTES), 0).take(_HEADER_BYTES, "the library's header")
    tags = {name: text_of(header[at : at + size]) for name, (at, size) in _FIELDS.items()}
    index = _Index(stream, int.from_bytes(header[_SLOTS : _SLOTS + 4], "little"))
    offset = index.end + _skip_to_record(stream, index.end)
    base = offset if (offset - index.end) % _PAGE and stream.peek(1) else index.end
    found, seen = None, array("Q")
    try:
        while page := stream.read(_PAGE):
            if page.startswith(RECORD):
                yield from [found] if found else []
                found = Member(offset, bytearray(), tags, offset - base in index.deleted)
                seen.extend([] if found.is_deleted else [offset - base])
            if found and len(found.data) <= MAX_GAME_BYTES:
                found.data += page
            offset += len(page)
            _check_idle(offset - (found.offset if found else base), offset)
    except CrossboardError:
        yield from [found] if found else []
        raise
    yield from [found] if found else []
    if len(seen) < len(index.live):
        reason = f"only {len(seen):,} of the {len(index.live):,} games in its index are there"
        error = RecordError(f"the library is cut short or damaged: {reason}")
        missing = min(set(index.live) - set(seen), default=offset)
        raise at_byte(error, min(base + missing, offset))
    if not found:
        raise RecordError("there is no game in this library")


class _Index:
    """Where each game should be, counted from the index's `end`."""

    def __init__(self, stream: Peekable, slots: int) -> None:
        self.live, self.deleted, self.end = array("Q"), set[int](), _HEADER_BYTES
        start = 0
        for _ in range(min(slots, _MOST_SLOTS)):
            if stream.peek(len(RECORD)) == RECORD:
                break
            entry = Cursor(stream.read(_ENTRY.size), self.end).take(_ENTRY.size, "an index entry")
            state, pages = _ENTRY.unpack(entry)
            if state & 7 == _LIVE:
                self.live.append(start)
            elif state & 7 == _DELETED:
                self.deleted.add(start)
            start += min(pages, _MOST_IDLE_BYTES) * _PAGE * (state & 1)
            self.end += _ENTRY.size


def _skip_to_record(stream: Peekable, offset: int) -> int:
    """Gives the number of bytes before the first."""
    skipped = 0
    while (ahead := stream.peek(_PAGE + len(RECORD))) and not ahead.startswith(RECORD):
        skipped += len(stream.read(ahead.find(RECORD) if RECORD in ahead else _PAGE))
        _check_idle(skipped, offset + skipped)
    return skipped


def _check_idle(count: int, offset: int) -> None:
    if count > _MOST_IDLE_BYTES:
        limit = f"the limit of {_MOST_IDLE_BYTES // 2**20} MiB"
        error = TooLargeError(f"no game starts within {limit}, so the rest is not read")
        raise at_byte(error, offset)
