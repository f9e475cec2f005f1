"""The open files. Each call does a moment's work, so that the next never waits long."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from hashlib import sha256
from io import BytesIO
from itertools import groupby, islice
from pathlib import Path

from msgspec import Struct, field

from crossboard.api.game import Game
from crossboard.archive.find.filters import Filters
from crossboard.archive.input.sources import InputFile, Inputs
from crossboard.errors import CrossboardError
from crossboard.formats.base import ReadOptions
from crossboard.formats.pgn.tags import RESULTS
from crossboard.formats.stream.cutting import BLOCK_BYTES, Block
from crossboard.formats.stream.reading import read_block
from crossboard.server.study.library import rewriting
from crossboard.server.study.library.index import Chunk, Listed, Spool
from crossboard.server.study.library.searching import Search
from crossboard.server.study.library.splicing import Spliced, splice

PAGE = 50
_SECONDS_A_CALL = 0.25
_BLOCKS_IN_A_CHUNK = 100
_SEARCHES_KEPT = 4


class Row(Struct):
    number: int
    players: tuple[str | None, str | None]
    ratings: tuple[int | None, int | None]
    result: str
    about: list[str]
    fault: str | None
    ply: int | None


class Listing(Struct):
    """`reading` is how much of the files has been read, from 0 to 1, while more is to come."""

    rows: list[Row]
    found: int
    searched: int
    games: int
    reading: float | None
    failures: list[str]


class Opened(Struct):
    """`id` is the same for as long as the game's file has that text in that place."""

    id: str
    game: Game
    source: str
    index: int
    is_in_file: bool
    """Or else it came from the page."""


class _Source(Struct):
    stamp: rewriting.Stamp | None
    blocks: list[tuple[int, int]] = field(default_factory=list)
    """For each, its chunk and its place in that."""
    is_whole: bool = False


class Library:
    def __init__(self, paths: Sequence[Path], options: ReadOptions | None = None) -> None:
        self._spool, self._failures = Spool(), list[str]()
        self.chunks: list[Chunk] = []
        self._sources: dict[str, _Source] = {}
        self._searches: dict[Filters, Search] = {}
        self._inputs = Inputs(
            [each.absolute() for each in paths], options or ReadOptions(), self._note_failure
        )
        self._size: int | None = None
        self._unread = [self._chunked(self._inputs.blocks(), are_files=True)]

    def __len__(self) -> int:
        return self.chunks[-1].first + len(self.chunks[-1]) if self.chunks else 0

    def close(self) -> None:
        self._spool.close()

    def read_on(self) -> bool:
        """Index one more chunk. False if all had been."""
        while self._unread:
            if next(self._unread[-1], None) is not None:
                return True
            self._unread.pop()
        return False

    def add(self, name: str, data: bytes) -> int:
        """A file from the page is read before any that wait. Gives its first game's number."""
        first, source = len(self), f"upload {len(self._sources) + 1}/{name}"
        blocks = uploaded_blocks(source, data, self._note_failure)
        self._unread.append(self._chunked(blocks, are_files=False))
        self.read_on()
        return first

    def listing(self, filters: Filters, start: int) -> Listing:
        """Asked again, it has searched further."""
        numbers: Sequence[int] = range(len(self))
        search = self._search(filters) if filters != Filters() else None
        if search:
            search.advance(self.chunks, _SECONDS_A_CALL)
            numbers = search.numbers
        rows = list(self._rows(numbers[start : start + PAGE]))
        for place, row in enumerate(rows, start):
            row.ply = search.ply_at(place) if search else None
        searched = search.searched if search else len(self)
        return Listing(rows, len(numbers), searched, len(self), self.reading(), self._failures[:20])

    def reading(self) -> float | None:
        if not self._unread:
            return None
        self._size = self._size or self._inputs.size() or 1
        return min(self._inputs.bytes_read() / self._size, 1.0)

    def open(self, number: int) -> Opened:
        while number >= len(self) and self.read_on():
            pass
        chunk, listed = self._place(number)
        block = chunk.blocks()[listed.block]
        record, text, _ = next(islice(read_block(block), listed.index, None))
        before = self._sources[block.source].blocks
        before = before[: before.index((self.chunks.index(chunk), listed.block))]
        record.index = listed.index + sum(self.chunks[at].counts[place] for at, place in before)
        identity = repr((block.source, record.index, text)).encode(errors="backslashreplace")
        id, is_in_file = sha256(identity).hexdigest()[:24], Path(block.source).is_absolute()
        return Opened(id, Game._of(record), block.source, record.index, is_in_file)

    def number_of(self, source: str, index: int) -> int | None:
        for at, place in self._sources[source].blocks if source in self._sources else ():
            chunk = self.chunks[at]
            if index < chunk.counts[place]:
                return chunk.first + sum(chunk.counts[:place]) + index
            index -= chunk.counts[place]
        return None

    def try_writing(self, number: int, game: Game) -> tuple[str, list[str]]:
        """The format that `write` would use, and what that would lose. Raises as it would."""
        spliced = self._spliced(number, game)
        name = spliced.block.source
        rewriting.require_rewritable(Path(name), self._sources[name].stamp, self._data(name))
        return spliced.format, spliced.loses

    def write(self, number: int, game: Game) -> Opened:
        """Replace a game in its file, and give it as the file now has it."""
        (chunk, listed), new = self._place(number), self._spliced(number, game).block
        path, source, at = Path(new.source), self._sources[new.source], self.chunks.index(chunk)
        changed = source.blocks.index((at, listed.block))
        data = (new.data if n == changed else old for n, old in enumerate(self._data(new.source)))
        rewriting.require_rewritable(path, source.stamp, self._data(new.source))
        rewriting.rewrite(path, source.stamp, self._data(new.source), data)
        blocks = chunk.blocks()
        blocks[listed.block] = new
        self.chunks[at] = Chunk(self._spool, blocks, chunk.first)
        source.stamp = rewriting.stamp_of(new.source)
        self._searches.clear()
        return self.open(number)

    def _spliced(self, number: int, game: Game) -> Spliced:
        chunk, listed = self._place(number)
        block = chunk.blocks()[listed.block]
        if self._unread and not self._sources[block.source].is_whole:
            raise CrossboardError(
                "the file is still being read; try again when it is all listed", "busy"
            )
        blocks = self._sources[block.source].blocks
        seen = Counter(each for at, place in blocks for each in self.chunks[at].encodings[place])
        return splice(block, listed.index, game, max(seen, key=seen.__getitem__, default="utf-8"))

    def _data(self, source: str) -> Iterator[bytes]:
        for at, places in groupby(self._sources[source].blocks, key=lambda each: each[0]):
            blocks = self.chunks[at].blocks()
            yield from (blocks[place].data for _, place in places)

    def _chunked(self, blocks: Iterator[Block], are_files: bool) -> Iterator[Chunk]:
        """Small files share a chunk. One that is named twice is read once."""
        waiting: list[Block] = []
        is_repeat = False
        for block in blocks:
            if block.is_first and not (is_repeat := block.source in self._sources):
                stamp = rewriting.stamp_of(block.source) if are_files else None
                self._sources[block.source] = _Source(stamp)
            waiting += [] if is_repeat else [block]
            size = sum(len(each.data) for each in waiting)
            if len(waiting) == _BLOCKS_IN_A_CHUNK or size >= BLOCK_BYTES // 2:
                yield self._indexed(waiting)
                waiting = []
        if waiting:
            yield self._indexed(waiting)

    def _indexed(self, blocks: list[Block]) -> Chunk:
        self.chunks.append(Chunk(self._spool, blocks, len(self)))
        for place, block in enumerate(blocks):
            source = self._sources.setdefault(block.source, _Source(None))
            source.blocks.append((len(self.chunks) - 1, place))
            source.is_whole = block.is_last
        return self.chunks[-1]

    def _search(self, filters: Filters) -> Search:
        known = self._searches.pop(filters, None)  # Put back, it is the last to be forgotten.
        self._searches[filters] = known or Search(filters)
        if len(self._searches) > _SEARCHES_KEPT:
            del self._searches[next(iter(self._searches))]
        return self._searches[filters]

    def _chunk_of(self, number: int) -> Chunk:
        if not 0 <= number < len(self):
            raise CrossboardError(f"the open files have no game {number + 1:,}", "not-found")
        return self.chunks[bisect_right(self.chunks, number, key=lambda chunk: chunk.first) - 1]

    def _place(self, number: int) -> tuple[Chunk, Listed]:
        chunk = self._chunk_of(number)
        return chunk, chunk.listed()[number - chunk.first]

    def _rows(self, numbers: Sequence[int]) -> Iterator[Row]:
        for chunk, own in groupby(numbers, key=self._chunk_of):
            listed = chunk.listed()
            for number in own:
                game = listed[number - chunk.first]
                file = Path(chunk.sources[game.block]).name
                yield _row(number, game, file if len(self._sources) > 1 else None)

    def _note_failure(self, source: str, reason: str) -> None:
        self._failures.append(f"{source}: {reason}")


def uploaded_blocks(
    name: str, data: bytes, on_failure: Callable[[str, str], None] | None = None
) -> Iterator[Block]:
    """The name only hints at the format and labels the games: no file is opened by it."""
    inputs = Inputs([], ReadOptions(), on_failure)
    return inputs.noting(inputs.read(InputFile(name, stream=BytesIO(data))))


def _row(number: int, game: Listed, file: str | None) -> Row:
    summary = game.summary
    about = [each for each in (game.title, summary.event, summary.date, file) if each]
    result = RESULTS[summary.winner].replace("1/2", "½") if summary.winner else ""
    ratings = summary.first_rating, summary.second_rating
    return Row(number, (summary.first, summary.second), ratings, result, about, game.fault, None)
