"""Correction history: by how much the search has found the evaluation wrong in like positions."""

from array import array

from crossboard.kernel import codes, native, zobrist
from crossboard.search import units
from crossboard.search.evaluation_tables import EvaluationTables
from crossboard.search.ordering import Ordering


class Corrections:
    """Positions are alike in four ways: by their soldiers, by either side's other pieces, and by
    the last two moves. A piece's key lies in the 16 bits for its way, so one sum gives them all."""

    def __init__(self, ordering: Ordering) -> None:
        self.ordering = ordering
        self.state = self.ordering.state
        self.errors = array("h", [0]) * (8 * units.LIKENESSES)
        if not native.COMPILED:
            self.sums = native.zeros(128)  # by ply

    def prepare(self, evaluation_tables: EvaluationTables) -> None:
        for index in range(8 * units.LIKENESSES):
            self.errors[index] = 0
        self.keys = array("q", [0]) * len(evaluation_tables.nearness)  # by kind and square
        for number, kind in evaluation_tables.kinds.items():
            way = 0 if kind.rule.is_soldier else 1 + kind.side
            for at in range(number * codes.CELLS, (number + 1) * codes.CELLS):
                self.keys[at] = (zobrist.splitmix64(at) & units.LIKENESSES - 1) << 16 * way

    def find(self, ply: int) -> int:
        """What to add to the evaluation of the position at this ply, in 2048ths of a margin."""
        keys = self.ordering.last_two_moves() % units.LIKENESSES << 48
        for side in range(2):
            for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
                square = self.state.cells[slot]
                keys ^= self.keys[
                    self.state.tables.kind[self.state.cells[square]] * codes.CELLS + square
                ]
        self.sums[ply], total = keys, 0
        for way in range(4):
            total += self.errors[self._place(ply, way)]
        return total + (total >> 2)

    def learn(self, ply: int, amount: int) -> None:
        """After `find`. The further a correction is from 0, the less it moves that way."""
        amount = max(min(amount, 256), -256)
        for way in range(4):
            at = self._place(ply, way)
            self.errors[at] += amount - (self.errors[at] * abs(amount) >> 10)

    def _place(self, ply: int, way: int) -> int:
        return ((self.sums[ply] >> 16 * way & 0xFFFF) * 4 + way) * 2 + self.state.side
