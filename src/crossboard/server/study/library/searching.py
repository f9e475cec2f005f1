"""Searching the open files with the filters of `find`, a chunk at a time."""

from array import array
from collections.abc import Iterator, Sequence
from time import monotonic

from msgspec.structs import replace

from crossboard.archive.find.choosing import chosen
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import Match, matcher_for
from crossboard.archive.find.targets import game_of
from crossboard.archive.find.worker import Hit, Searched, Searcher
from crossboard.archive.workers.tasks import Part
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup
from crossboard.server.study.library.index import Chunk, Listed, Visit
from crossboard.styles import registry
from crossboard.styles.schema import Style

_NO_PLY = -1


class KeyQuery:
    """A whole position, which the index finds by its key."""

    def __init__(self, key: int, styles: tuple[Style, Style]) -> None:
        self._key, self._game = key, game_of(styles)
        self._is_same_game: dict[tuple[str, str] | None, bool] = {None: False}

    def find(self, chunk: Chunk, with_tags: bool = False) -> Iterator[tuple[Visit, Listed]]:
        """A key does not tell the styles, so those are compared too."""
        visits, known = list(chunk.visits(self._key)), self._is_same_game
        listed = chunk.listed(with_tags) if visits else []
        for visit in visits:
            styles = listed[visit.game].summary.styles
            if styles and styles not in known:
                known[styles] = game_of(map(registry.get_style, styles)) == self._game
            if known[styles]:
                yield visit, listed[visit.game]


class Search:
    """The games found so far, by their numbers, each with the ply that matched."""

    def __init__(self, filters: Filters) -> None:
        self.filters, self.numbers, self._plies = filters, array("I"), array("i")
        self.searched = self._chunks_done = 0
        self._sought = _key_query(filters)
        self._matcher = matcher_for(replace(filters, position=None) if self._sought else filters)
        self._chooses = filters.drops_copies or (filters.sample, filters.limit) != (None, None)
        self._matches = Searched[None]()
        """Kept only if some of them are then chosen."""

    def advance(self, chunks: Sequence[Chunk], seconds: float) -> None:
        deadline, before = monotonic() + seconds, self._chunks_done
        while self._chunks_done < len(chunks) and monotonic() < deadline:
            chunk = chunks[self._chunks_done]
            hits = self._hits(chunk)
            for hit in hits:
                hit.index += chunk.first
            if self._chooses:
                self._matches.hits += hits
            else:
                self._add(hits)
            self.searched, self._chunks_done = self.searched + len(chunk), self._chunks_done + 1
        if self._chooses and before < self._chunks_done == len(chunks):
            del self.numbers[:], self._plies[:]
            whole = Part("", 0, self.searched, True, True, self._matches)
            self._add(list(chosen([whole], self.filters, lambda *_: None)))

    def ply_at(self, place: int) -> int | None:
        return None if self._plies[place] == _NO_PLY else self._plies[place]

    def _add(self, hits: list[Hit[None]]) -> None:
        self.numbers.extend([hit.index for hit in hits])
        self._plies.extend([_NO_PLY if hit.match.ply is None else hit.match.ply for hit in hits])

    def _hits(self, chunk: Chunk) -> list[Hit[None]]:
        """From the index alone, if that can tell."""
        verdict, with_tags = self._matcher.verdict, bool(self.filters.tag)
        if self._sought:
            found = self._sought.find(chunk, with_tags)
            return [
                Hit(at.game, Match(at.ply), None) for at, game in found if verdict(game.summary)
            ]
        verdicts = [verdict(game.summary) for game in chunk.listed(with_tags)]
        if None in verdicts or (self.filters.drops_copies and any(verdicts)):
            return self._read(chunk)
        by_tags = Match()
        return [Hit(index, by_tags, None) for index, matches in enumerate(verdicts) if matches]

    def _read(self, chunk: Chunk) -> list[Hit[None]]:
        searcher, hits, first = Searcher(self.filters, lambda _: None, "text"), [], 0
        for block in chunk.blocks():
            games, searched = searcher(block)
            hits += [replace(hit, index=first + hit.index) for hit in searched.hits]
            first += games
        return hits


def _key_query(filters: Filters) -> KeyQuery | None:
    """The position, if it is whole and the filters ask nothing else of the moves."""
    others = filters.moves, filters.pattern, filters.material, filters.variations, filters.swapped
    position = matcher_for(filters).position
    if (
        position is None
        or not position.is_whole
        or any(others)
        or filters.invert
        or filters.drops_copies
    ):
        return None
    return KeyQuery(BaseBoard(Setup(position.position, *position.styles)).key(), position.styles)
