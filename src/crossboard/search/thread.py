"""One thread's part of a search. Threads share only the transposition table, and help each other by
what they leave in it (Lazy SMP)."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from crossboard.kernel import zobrist
from crossboard.rules.board import BaseBoard
from crossboard.search import units
from crossboard.search.alphabeta import AlphaBeta
from crossboard.search.deepening import PrincipalVariation, deepen
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import EvaluationTables
from crossboard.search.ordering import Ordering
from crossboard.search.stack import SearchStack
from crossboard.search.transposition import TranspositionTable


class SearchThread:
    def __init__(self, table: TranspositionTable) -> None:
        self.stack, self.table = SearchStack(), table
        evaluator = Evaluator(self.stack.state)
        self._ordering = Ordering(self.stack, evaluator.control)
        self.search = AlphaBeta(self.stack, evaluator, self._ordering, table)

    def prepare(self, evaluation_tables: EvaluationTables) -> None:
        self.table.forget_age()
        self._ordering.prepare(evaluation_tables)
        self.search.prepare(evaluation_tables)

    def begin(
        self, board: BaseBoard, poll: Callable[[int], int], blindness: int, seed: int
    ) -> None:
        self.stack.start(board, poll)
        self.table.begin_search()
        self._ordering.set_blindness(blindness, seed & zobrist.MASK)

    def deepen(
        self, moves: list[int], lines: int, deepest: int
    ) -> Iterator[list[PrincipalVariation]]:
        return deepen(self.search, self.stack, moves, lines, deepest)

    @contextmanager
    def helping(self, moves: list[int]) -> Iterator[None]:
        """Search in the background until the block ends."""
        depths = self.deepen(moves, 1, units.MAX_DEPTH)
        thread = threading.Thread(target=list, args=[depths], daemon=True)
        thread.start()
        try:
            yield
        finally:
            self.stack.stop()
            thread.join()
