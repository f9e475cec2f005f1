"""Which files and ranges the workers are to read for themselves."""

import os
import stat
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from crossboard.archive.input.notes import Note
from crossboard.archive.input.sources import Inputs
from crossboard.archive.input.stored import DeclinedError, Extent, StoredFile, WholeFile
from crossboard.archive.workers.results import result_of
from crossboard.formats.stream import cutting, ranges
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.ranges import Bookmark, Ranges, Survey, Text

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_MOST_BLOCKS_IN_A_WHOLE_FILE = 8
_USUAL_PACKING = 4
_PACKED_SUFFIXES = ".zip", ".7z", ".tgz", ".gz", ".bz2", ".xz", ".zst"
# Each piece that is declined stalls the run for a moment, so few may be, of all that are shared.
_DECLINES_FORGIVEN, _SHARED_FOR_EACH_DECLINE = 4, 20


class Shared(NamedTuple):
    """What a worker is told to read, and how to read it here if the worker declines."""

    stored: WholeFile | Extent
    reread: Callable[[], Iterator[Block | Note]]


class Sharing:
    """Nothing is shared until there is an `executor`, or once its workers have declined often."""

    def __init__(self, inputs: Inputs, jobs: int) -> None:
        self._inputs, self._jobs = inputs, jobs
        self.executor: Executor | None = None
        self._bytes_met = self._taken = self._declined = 0

    def count(self, is_declined: bool) -> None:
        self._declined += is_declined
        self._taken += not is_declined
        if self._declined > _DECLINES_FORGIVEN + self._taken // _SHARED_FOR_EACH_DECLINE:
            self.executor = None

    def whole_file(self, path: str, is_asked_for: bool) -> tuple[Shared, int] | None:
        """One that is large beside the input so far would leave the other workers idle."""
        if not self.executor or not (file := _stored(path)):
            return None
        size = file.size * (_USUAL_PACKING if path.lower().endswith(_PACKED_SUFFIXES) else 1)
        self._bytes_met += size
        block = cutting.BLOCK_BYTES
        if size > min(max(self._bytes_met // 16, block), _MOST_BLOCKS_IN_A_WHOLE_FILE * block):
            return None
        whole = WholeFile(file, size, path, self._inputs.options, is_asked_for)
        return Shared(whole, partial(self._inputs.reread, path, is_asked_for)), file.size

    def ranges(self, file: BinaryIO, text: Text) -> Iterator[Block | Shared]:
        """Workers survey the ranges ahead. One that is not borne out is cut here."""
        cutter = Ranges(file, text)
        if not (large := _LargeFile.of(file, text)):
            yield from cutter.blocks()
            return
        try:
            while cutter.bookmark:
                if survey := self._survey(large, cutter.bookmark):
                    for place in cutter.skip(survey):
                        extent = Extent(large.stored, *place)
                        yield Shared(extent, partial(self._reread, large, extent))
                else:
                    yield from cutter.cut_next()
        finally:
            large.forget_surveys()

    def _survey(self, large: "_LargeFile", start: Bookmark) -> Survey | None:
        if not (self.executor and start.reader):
            return None
        try:
            survey = result_of(large.survey(start, self.executor, ahead=self._jobs))
        except DeclinedError:
            self.count(is_declined=True)
            return None
        return survey if survey and survey.start == start else None

    def _reread(self, large: "_LargeFile", extent: Extent) -> Iterator[Block | Note]:
        block = map(extent.read_from, [large.file])
        return self._inputs.guarded(block, extent.block.source, is_asked_for=True)


class _LargeFile:
    """It stays open while a worker may yet decline a part of it, as they all do if it is renamed
    or added to in the meantime."""

    def __init__(self, stored: StoredFile, text: Text) -> None:
        self.stored, self._text, self.file = stored, text, stored.open()
        weakref.finalize(self, self.file.close)
        self._surveys: dict[int, Future[Survey | None]] = {}

    @classmethod
    def of(cls, file: BinaryIO, text: Text) -> "_LargeFile | None":
        with suppress(OSError, DeclinedError):
            stored = _stored(text.source)
            if stored and stored.stamp[0] == os.fstat(file.fileno()).st_ino:
                return cls(stored, text)
        return None

    def survey(self, start: Bookmark, executor: "Executor", ahead: int) -> "Future[Survey | None]":
        """Of the range at `start`. Those of the next few are begun too."""
        step = ranges.range_bytes()
        later = range(start.until + step, self.stored.size + step, step)[:ahead]
        for until in start.until, *later:
            if until not in self._surveys:
                task = partial(_survey, self.stored, self._text, start.reader, until)
                self._surveys[until] = executor.submit(task)
        return self._surveys.pop(start.until)

    def forget_surveys(self) -> None:
        while self._surveys:
            self._surveys.popitem()[1].cancel()


def _survey(stored: StoredFile, text: Text, reader: str, until: int) -> Survey | None:
    try:
        with stored.open() as file:
            return ranges.survey(file, text, reader, until)
    except OSError:
        raise DeclinedError from None


def _stored(path: str) -> StoredFile | None:
    """None unless it is a plain file. Its path is whole, since a worker has its own folder."""
    try:
        status = os.stat(path)  # noqa: PTH116, since Path is slow
        whole = path if os.path.isabs(path) else os.getcwd() + os.sep + path  # noqa: PTH109, PTH117
    except OSError:
        return None
    return StoredFile.of(whole, status) if stat.S_ISREG(status.st_mode) else None
