"""The open games, numbered as in the list, and which of them the index says to look at."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

import numpy as np

from crossboard.server.study.library import extracts
from crossboard.server.study.library.extracts import Listed
from crossboard.server.study.library.index import Array, Index, Stored, Visits


class Catalogue:
    """It never changes, so it works out each of its tables once, when that is first needed."""

    def __init__(self, index: Index, blocks: Iterable[Stored]) -> None:
        self.index, self.blocks = index, list(blocks)
        self.firsts = np.array([0, *accumulate(len(each.columns) for each in self.blocks)])
        """The number of each block's first game, and then how many there are in all."""
        self._columns: dict[str, Array] = {}

    def __len__(self) -> int:
        return int(self.firsts[-1])

    def column(self, name: str) -> Array:
        if name not in self._columns:
            tables = [np.zeros(0, extracts.COLUMNS), *(each.columns for each in self.blocks)]
            self._columns[name] = np.concatenate([each[name] for each in tables])
        return self._columns[name]

    def places(self, numbers: Array) -> Array:
        """Which of the blocks each game is in."""
        return self.firsts.searchsorted(numbers, "right") - 1

    def listed(self, numbers: Array) -> list[Listed]:
        places = self.places(numbers)
        return self.index.listed(self._ids[places], numbers - self.firsts[places])

    def with_name(self, words: Iterable[bytes]) -> Array:
        """Whether each game may have a player with those words."""
        codes, names = np.array(self.index.names_with(words), "u4"), self.column("names")
        # A table of the codes' upper bits is quicker than a set, and lets few others through.
        table = np.zeros(2**22, bool)
        table[codes >> 10] = True
        found = table[names >> 10]
        return np.asarray(found[:, 0] | found[:, 1])

    def visits(self, key: int, rules: int) -> Visits:
        """The first that each game makes, by the game's number."""
        parts = [
            (self._numbers[batch].take(each.games, mode="clip"), each.plies, each.following)
            for batch, each in self.index.visits(key)
            if batch in self._numbers
        ]
        nothing = np.zeros(0, "i4"), np.zeros(0, "u2"), np.zeros(0, "u4")
        games, plies, following = map(np.concatenate, zip(nothing, *parts, strict=True))
        # The ply and the move go into one number, of which each game keeps its least. The games
        # that are not open all have the last place.
        none = np.iinfo("i8").max
        first = np.full(len(self) + 1, none)
        np.minimum.at(first, games, plies.astype("i8") << 32 | following)
        games = np.flatnonzero((first[:-1] != none) & (self.column("rules") == rules))
        first = first[games]
        return Visits(nothing[0], games, first >> 32, first.astype("u4"))

    @cached_property
    def _ids(self) -> Array:
        return np.array([each.id for each in self.blocks], "i8")

    @cached_property
    def _numbers(self) -> dict[int, Array]:
        """For each batch, the number of each of its games, or -1. The last is always -1."""
        sizes = defaultdict[int, int](int)
        for each in self.blocks:
            sizes[each.batch] = max(sizes[each.batch], each.start + len(each.columns))
        numbers = {batch: np.full(size + 1, -1, "i4") for batch, size in sizes.items()}
        for each, first in zip(self.blocks, self.firsts.tolist(), strict=False):
            count = len(each.columns)
            numbers[each.batch][each.start : each.start + count] = np.arange(first, first + count)
        return numbers
