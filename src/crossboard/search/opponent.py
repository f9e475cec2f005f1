"""The built-in opponent, for any pair of styles."""

import threading
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from crossboard.kernel import pan, zobrist
from crossboard.kernel.machine import LEGAL
from crossboard.notation import SIDES, Action
from crossboard.rules.board import BaseBoard
from crossboard.search import units
from crossboard.search.alphabeta import AlphaBeta
from crossboard.search.deepening import PrincipalVariation, deepen
from crossboard.search.evaluation_tables import EvaluationTables, evaluation_tables_of
from crossboard.search.mate import Prover
from crossboard.search.ordering import Ordering
from crossboard.search.problems import solutions
from crossboard.search.results import Limit as Limit
from crossboard.search.results import Variation as Variation
from crossboard.search.stack import SearchStack
from crossboard.search.time_manager import TimeManager
from crossboard.search.transposition import TranspositionTable
from crossboard.styles.starts import starts_with_royal

MAX_HASH_MEGABYTES = 4096


class _Handicap(NamedTuple):
    depth: int
    nodes: int | None
    noise: int


_HANDICAPS = (
    _Handicap(1, 2_000, 1200),
    _Handicap(1, 2_000, 400),
    _Handicap(2, 2_000, 250),
    _Handicap(3, 2_000, 160),
    _Handicap(4, 3_000, 100),
    _Handicap(5, 5_000, 60),
    _Handicap(7, 10_000, 35),
    _Handicap(9, 30_000, 20),
    _Handicap(12, 100_000, 10),
    _Handicap(units.MAX_DEPTH, None, 0),
)

LEVELS = range(1, len(_HANDICAPS) + 1)
"""From one that a beginner beats to full strength."""


class Opponent:
    """It remembers positions from one search to the next. One thread may use it at a time.

    Below full strength it looks less far, and misjudges each position by up to `noise` points.
    `seed` decides by how much.
    """

    def __init__(self, hash_megabytes: int = 16, level: int = LEVELS[-1], seed: int = 0) -> None:
        if level not in LEVELS:
            raise ValueError(f"a level is from {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
        if not 1 <= hash_megabytes <= MAX_HASH_MEGABYTES:
            raise ValueError(
                f"the hash is from 1 to {MAX_HASH_MEGABYTES} megabytes, not {hash_megabytes!r}"
            )
        self.level, self.seed = level, seed
        self._handicap = _HANDICAPS[LEVELS.index(level)]
        self.noise = self._handicap.noise
        self._stack, self._table = SearchStack(), TranspositionTable(int(hash_megabytes))
        self._ordering = Ordering(self._stack)
        self._search = AlphaBeta(self._stack, self._ordering, self._table)
        self._prover = Prover(self._stack, self._ordering, self._table)
        self._evaluation_tables: EvaluationTables | None = None
        self._is_searching = threading.Lock()

    def new_game(self) -> None:
        """Forget earlier searches, so that a limit of nodes gives the same moves again."""
        self._evaluation_tables = None

    def prepare(self, board: BaseBoard) -> None:
        """Get ready for this board's game, which else takes part of the first search's time."""
        evaluation_tables = evaluation_tables_of(board.setup)
        if evaluation_tables is not self._evaluation_tables:
            self._table.clear()
            self._ordering.prepare(evaluation_tables)
            self._search.prepare(evaluation_tables)
            self._evaluation_tables = evaluation_tables

    def search(
        self,
        board: BaseBoard,
        limit: Limit,
        *,
        lines: int = 1,
        only: Collection[Action] = (),
        on_progress: Callable[[list[Variation]], None] | None = None,
        stop: threading.Event | None = None,
    ) -> list[Variation]:
        """The best `lines` variations, best first; none if there is no legal move.

        `only` limits the first move. `on_progress` is given the variations after each depth.
        If a mate is asked for and there is none, a short search gives a move anyway.
        The board is left unchanged, and other threads run meanwhile.
        """
        if lines < 1:
            raise ValueError(f"`lines` is 1 or more, not {lines!r}")
        # Compiled code checks no index, so two searches at once would write out of bounds.
        if not self._is_searching.acquire(blocking=False):
            raise RuntimeError("this opponent is searching already")
        try:
            caps = limit.nodes, None if limit.mate else self._handicap.nodes
            nodes = min((cap for cap in caps if cap is not None), default=None)
            time_manager, best = TimeManager(limit.seconds, nodes, stop), []
            for best in self._results(board, limit, lines, only, time_manager):
                if self._stack.error:
                    raise self._stack.error
                if on_progress:
                    on_progress([self._variation(each, time_manager) for each in best])
            return [self._variation(each, time_manager) for each in best]
        finally:
            self._is_searching.release()

    def _results(
        self,
        board: BaseBoard,
        limit: Limit,
        lines: int,
        only: Collection[Action],
        time_manager: TimeManager,
    ) -> Iterator[list[PrincipalVariation]]:
        moves = board.machine.generate(LEGAL)
        if only:
            wanted = {board.machine.fit(str(action)) for action in only}
            moves = [move for move in moves if move in wanted]
        if not moves:
            return
        self._begin(board, time_manager)
        deepest = min(units.MAX_DEPTH if limit.depth is None else limit.depth, self._handicap.depth)
        if limit.mate:
            side = SIDES.index(board.turn)
            has_royal = starts_with_royal(board.styles[side], side)
            is_tsume = has_royal and not board.royal_square(board.turn)
            self._prover.checks_only = is_tsume or limit.by_checks
            # A move in case of no mate is found first, since the proof may take all the time. A
            # deeper search might report a mate that is too long, or not by checks alone.
            [short] = deepen(self._search, self._stack, moves, lines, 1)
            ranked = self._search.ranked(moves)
            yield solutions(self._prover, self._stack, ranked, lines, limit.mate) or [
                each._replace(score=min(each.score, units.MOST_POINTS)) for each in short
            ]
            return
        if limit.seconds is not None and len(moves) == 1 and not only:
            deepest = min(deepest, 4)  # The only move needs just a score, so time is saved.
        yield from deepen(self._search, self._stack, moves, lines, max(deepest, 1))

    def _begin(self, board: BaseBoard, time_manager: TimeManager) -> None:
        self._stack.start(board, time_manager.poll)
        self.prepare(board)
        self._table.begin_search()
        self._search.noise = self.noise
        self._search.seed = zobrist.splitmix64(self.seed & zobrist.MASK)

    def _variation(self, found: PrincipalVariation, time_manager: TimeManager) -> Variation:
        points, mate = found.score, None
        if abs(points) > units.SURELY_WON:
            mate = (units.WON - abs(points) + 1) // 2 * (1 if points > 0 else -1)
        actions = [Action.parse(pan.spell(move)) for move in found.moves]
        nodes = self._stack.nodes
        return Variation(
            actions, None if mate else points, mate, found.depth, nodes, time_manager.elapsed
        )
