"""Searching the open games with the filters of `find`, for a moment at a time."""

from collections.abc import Callable
from time import monotonic
from typing import Any

import numpy as np
from msgspec.structs import replace

from crossboard.archive.find import conditions, names
from crossboard.archive.find.choosing import chosen
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import Match, matcher_for
from crossboard.archive.find.worker import Candidate, Hit, Searched, Searcher
from crossboard.archive.workers.tasks import Part
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup
from crossboard.server.study.library.catalogue import Catalogue
from crossboard.server.study.library.extracts import code_of_rules
from crossboard.server.study.library.index import Array

NO_PLY = -1
_GAMES_AT_A_TIME = 2000


class Search:
    """The index tells which games have a position or may have a name. The summaries of those settle
    most filters, and for the rest their blocks are read. With `make`, they always are."""

    def __init__(self, filters: Filters, make: Callable[[Candidate], object] | None = None) -> None:
        self.filters, self._make, self._sought = filters, make, _whole_position(filters)
        self._matcher = matcher_for(replace(filters, position=None) if self._sought else filters)
        self._chooses = filters.drops_copies or (filters.sample, filters.limit) != (None, None)
        matcher, self._needs_text = self._matcher, bool(make) or filters.drops_copies
        self._may_read = (
            self._needs_text or matcher.needs_board or matcher.needs_game or bool(filters.tag)
        )
        self._needs_tests = (
            self._may_read or matcher.has_conditions or self._chooses or filters.invert
        )
        self._matches = Searched[Any]()
        """Kept only if some of them are then chosen."""
        self.found = np.zeros((3, 0), "i8")
        """Each game's number, the ply that matched, and whether the player is its second side."""
        self.values: list[Any] = []
        self._waiting, self._listed = self.found, 0
        self.searched = 0

    def advance(self, games: Catalogue, seconds: float) -> None:
        deadline, before = monotonic() + seconds, self.searched
        while self.searched < len(games) and monotonic() < deadline:
            if not self._waiting.size:
                self._waiting, self._listed = self._candidates(games), len(games)
            if self._needs_tests and self._waiting.size:
                self._test_some(games)
            else:
                self.found, self._waiting = (
                    np.hstack([self.found, self._waiting]),
                    self.found[:, :0],
                )
            self.searched = int(self._waiting[0, 0]) if self._waiting.size else self._listed
        if self._chooses and before < self.searched == len(games):
            self.found, self.values = self.found[:, :0], []
            whole = Part("", 0, self.searched, True, True, self._matches)
            self._add(list(chosen([whole], self.filters, lambda *_: None)))

    def _candidates(self, games: Catalogue) -> Array:
        filters = self.filters
        if self._sought:
            _, numbers, plies, _ = games.visits(*self._sought)
        else:
            numbers, plies = np.arange(len(games)), np.full(len(games), NO_PLY)
        is_kept = numbers >= self._listed
        for text in filter(None, (*filters.player, filters.first, filters.second)):
            if not filters.invert:
                is_kept &= games.with_name(names.plain_words(names.folded(text)))[numbers]
        numbers, plies = numbers[is_kept], plies[is_kept]
        return np.stack([numbers, plies, np.zeros_like(numbers)])

    def _test_some(self, games: Catalogue) -> None:
        """Those that their summaries settle, up to the end of the first block that must be read."""
        numbers, plies = self._waiting[:2, :_GAMES_AT_A_TIME]
        if self._may_read:
            end = games.firsts[games.places(numbers[0]) + 1]
            numbers, plies = self._waiting[:2, : self._waiting[0].searchsorted(end)]
        self._waiting = self._waiting[:, len(numbers) :]
        summaries = [each.summary for each in games.listed(numbers)]
        verdicts = list(map(self._matcher.verdict, summaries))
        if None in verdicts or (self._needs_text and any(verdicts)):
            hits = self._read(games, int(games.places(numbers[0])))
        else:
            hits = [
                Hit(number, Match(None if ply == NO_PLY else ply), None)
                for number, ply, matches in zip(
                    numbers.tolist(), plies.tolist(), verdicts, strict=True
                )
                if matches
            ]
        summary_of = dict(zip(numbers.tolist(), summaries, strict=True))
        hits = [hit for hit in hits if hit.index in summary_of]
        for hit in hits:
            hit.value = (
                hit.value,
                conditions.side_of(self.filters, summary_of[hit.index]) == "second",
            )
        if self._chooses:
            self._matches.hits += hits
        else:
            self._add(hits)

    def _read(self, games: Catalogue, place: int) -> list[Hit[Any]]:
        searcher = Searcher(self.filters, self._make or bool, "record" if self._make else "text")
        hits = searcher(games.index.block(games.blocks[place]))[1].hits
        return [replace(hit, index=int(games.firsts[place]) + hit.index) for hit in hits]

    def _add(self, hits: list[Hit[Any]]) -> None:
        rows = [(h.index, NO_PLY if h.match.ply is None else h.match.ply, h.value[1]) for h in hits]
        self.found = np.hstack([self.found, np.array(rows, "i8").reshape(-1, 3).T])
        self.values += [hit.value[0] for hit in hits] if self._make else []


def _whole_position(filters: Filters) -> tuple[int, int] | None:
    """Its key and its rules, if the filters ask nothing else of the moves."""
    others = filters.moves, filters.pattern, filters.material, filters.variations, filters.swapped
    position = matcher_for(filters).position
    if not (position and position.is_whole) or any(others) or filters.invert:
        return None
    board = BaseBoard(Setup(position.position, *position.styles))
    return board.key(), code_of_rules(position.styles)
