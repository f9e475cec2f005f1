"""The open files. Each call does a moment's work, so that the next never waits long."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from hashlib import sha256
from itertools import groupby, islice
from pathlib import Path

import numpy as np
from msgspec import Struct

from crossboard.api.game import Game
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.worker import Candidate
from crossboard.errors import CrossboardError
from crossboard.formats.base import ReadOptions
from crossboard.formats.pgn.tags import RESULTS
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_block
from crossboard.server.study.library import rewriting
from crossboard.server.study.library.catalogue import Catalogue
from crossboard.server.study.library.extracts import Listed, extract
from crossboard.server.study.library.index import Array, Index, Stored
from crossboard.server.study.library.reading import Reader, is_from
from crossboard.server.study.library.searching import NO_PLY, Search
from crossboard.server.study.library.splicing import as_utf_8, splice

PAGE = 50
_SECONDS_A_CALL = 0.25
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


class Library:
    def __init__(
        self,
        paths: Sequence[Path],
        options: ReadOptions | None = None,
        index: Path | None = None,
        uploads: Sequence[Path] = (),
    ) -> None:
        """The options are for the `paths` alone. With no `index`, it is kept in memory."""
        self._index, self.failures = Index(index), list[str]()
        self._reader = Reader(
            self._index, lambda source, why: self.failures.append(f"{source}: {why}")
        )
        self._blocks: list[Stored] = []
        self._stamps: dict[str, rewriting.Stamp | None] = {}
        self._games: Catalogue | None = None
        self._searches: dict[tuple[Filters, object], Search] = {}
        self._unread = [self._read_all(paths, options or ReadOptions(), uploads)]

    @property
    def games(self) -> Catalogue:
        if self._games is None:
            self._games = Catalogue(self._index, self._blocks)
        return self._games

    def close(self) -> None:
        for each in self._unread:
            each.close()
        self._index.close()

    def read_on(self) -> bool:
        """List some more games. False if all had been."""
        while self._unread:
            if (blocks := next(self._unread[-1], None)) is not None:
                self._blocks += blocks
                self._games = None
                for source in {each.source for each in blocks}.difference(self._stamps):
                    self._stamps[source] = rewriting.stamp_of(source)
                return True
            self._unread.pop()
        return False

    def add(self, path: Path) -> int:
        """A file from the page is read before any that wait. Gives its first game's number."""
        self._unread.append(self._reader.read([path], ReadOptions()))
        if (number := self.number_of(str(path.absolute()), 0)) is None:
            raise CrossboardError("there is no game in that")
        return number

    def listing(self, filters: Filters, start: int) -> Listing:
        """Asked again, it has searched further."""
        games = self.games
        if filters == Filters(opening_list=filters.opening_list):
            found = searched = len(games)
            numbers = np.arange(start, min(start + PAGE, found))
            plies = np.full(len(numbers), NO_PLY)
        else:
            search = self.search(filters)
            found, searched = search.found.shape[1], search.searched
            numbers, plies = search.found[:2, start : start + PAGE]
        blocks = [games.blocks[place] for place in games.places(numbers)]
        files = [Path(each.source).name if len(self._stamps) > 1 else None for each in blocks]
        rows = list(map(_row, numbers.tolist(), games.listed(numbers), files, plies.tolist()))
        return Listing(rows, found, searched, len(games), self.reading(), self.failures[:20])

    def search(self, filters: Filters, make: Callable[[Candidate], object] | None = None) -> Search:
        """It is taken a little further each time."""
        key = filters, make
        known = self._searches.pop(key, None)  # Put back, it is the last to be forgotten.
        search = self._searches[key] = known or Search(filters, make)
        if len(self._searches) > _SEARCHES_KEPT:
            del self._searches[next(iter(self._searches))]
        search.advance(self.games, _SECONDS_A_CALL)
        return search

    def reading(self) -> float | None:
        return self._reader.progress() if self._unread else None

    def open(self, number: int) -> Opened:
        place, index = self._place(number)
        stored = self._blocks[place]
        record, text, _ = next(islice(read_block(self._index.block(stored)), index, None))
        before = (each for each in self._blocks[:place] if each.source == stored.source)
        record.index = index + sum(len(each.columns) for each in before)
        identity = repr((stored.source, record.index, text)).encode(errors="backslashreplace")
        return Opened(
            sha256(identity).hexdigest()[:24], Game._of(record), stored.source, record.index
        )

    def each_game(self, numbers: Array) -> Iterator[tuple[int, Game]]:
        """The numbers are in order."""
        games = self.games
        for place, own in groupby(numbers.tolist(), lambda number: int(games.places(number))):
            wanted, block = set(own), self._index.block(games.blocks[place])
            for number, (record, _, _) in enumerate(read_block(block), int(games.firsts[place])):
                if number in wanted:
                    yield number, Game._of(record)

    def number_of(self, source: str, index: int) -> int | None:
        """It reads on until that game is listed. An archive's is that of its first member."""
        number = place = 0
        while place < len(self._blocks) or self.read_on():
            for stored in self._blocks[place:]:
                is_own = is_from(stored.source, source)
                if is_own and index < len(stored.columns):
                    return number + index
                index -= len(stored.columns) * is_own
                number, place = number + len(stored.columns), place + 1
        return None

    def try_writing(self, number: int, game: Game, to_utf_8: bool = False) -> tuple[str, list[str]]:
        """The format that `write` would use, and what that would lose. Raises as it would."""
        _, format, loses = self._changed(number, game, to_utf_8)
        source = self._blocks[self._place(number)[0]].source
        rewriting.require_rewritable(Path(source), self._stamps[source], self._data(source))
        return format, loses

    def write(self, number: int, game: Game, to_utf_8: bool = False) -> Opened:
        """Replace a game in its file, and give it as the file now has it."""
        changed, stored = (
            self._changed(number, game, to_utf_8)[0],
            self._blocks[self._place(number)[0]],
        )
        source, stamp = stored.source, self._stamps[stored.source]
        rewriting.require_rewritable(Path(source), stamp, self._data(source))
        rewriting.rewrite(Path(source), stamp, self._data(source), self._data(source, changed))
        for place, block in changed.items():
            old = self._blocks[place]
            self._index.forget_block(old.id)
            self._blocks[place] = self._index.add(old.file, old.place, source, extract(block)[1])
        self._index.stamp(stored.file, self._reader.stamp_of(source))
        self._index.commit()
        self._stamps[source], self._games = rewriting.stamp_of(source), None
        self._searches.clear()
        return self.open(number)

    def _changed(
        self, number: int, game: Game, to_utf_8: bool
    ) -> tuple[dict[int, Block], str, list[str]]:
        """The new blocks by their places, the format, and what that loses."""
        place, index = self._place(number)
        stored = self._blocks[place]
        if stored.file in self._reader.unfinished:
            reason = "the file is still being read; try again when it is all listed"
            raise CrossboardError(reason, "busy")
        own = {at: each for at, each in enumerate(self._blocks) if each.source == stored.source}
        seen = Counter(encoding for each in own.values() for encoding in each.encodings)
        encoding = max(seen, key=seen.__getitem__, default="utf-8")
        blocks = {place: self._index.block(stored)}
        if to_utf_8:
            blocks = {at: as_utf_8(self._index.block(each), encoding) for at, each in own.items()}
        spliced = splice(blocks[place], index, game, "utf-8" if to_utf_8 else encoding)
        return blocks | {place: spliced.block}, spliced.format, spliced.loses

    def _data(self, source: str, changed: dict[int, Block] | None = None) -> Iterator[bytes]:
        for place, stored in enumerate(self._blocks):
            if stored.source == source:
                yield ((changed or {}).get(place) or self._index.block(stored)).data

    def _read_all(
        self, paths: Sequence[Path], options: ReadOptions, uploads: Sequence[Path]
    ) -> Generator[list[Stored], None, None]:
        yield from self._reader.read(paths, options)
        yield from self._reader.read(uploads, ReadOptions())
        self._reader.tidy()

    def _place(self, number: int) -> tuple[int, int]:
        """Of its block, and within that."""
        while number >= len(self.games) and self.read_on():
            pass
        if not 0 <= number < len(self.games):
            raise CrossboardError(f"the open files have no game {number + 1:,}", "not-found")
        place = int(self.games.places(np.array(number)))
        return place, number - int(self.games.firsts[place])


def _row(number: int, game: Listed, file: str | None, ply: int) -> Row:
    summary = game.summary
    about = [each for each in (game.title, summary.event, summary.date, file) if each]
    result = RESULTS[summary.winner].replace("1/2", "½") if summary.winner else ""
    players, ratings = (
        (summary.first, summary.second),
        (summary.first_rating, summary.second_rating),
    )
    return Row(number, players, ratings, result, about, game.fault, None if ply == NO_PLY else ply)
