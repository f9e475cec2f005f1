"""The built-in opponent, for any pair of styles."""

import threading
from collections.abc import Callable, Collection, Generator
from contextlib import ExitStack, closing

from crossboard.kernel import pan
from crossboard.kernel.machine import LEGAL
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard
from crossboard.search import units
from crossboard.search.deepening import PrincipalVariation
from crossboard.search.evaluation_tables import EvaluationTables, evaluation_tables_of
from crossboard.search.levels import LEVELS, level_at
from crossboard.search.network import AUTOMATIC, network_for
from crossboard.search.problems import LONGEST, Solver, tsume_attacker
from crossboard.search.proof import Prover
from crossboard.search.results import Limit as Limit
from crossboard.search.results import Variation as Variation
from crossboard.search.thread import SearchThread
from crossboard.search.time_manager import TimeManager
from crossboard.search.transposition import TranspositionTable, new_words

MAX_HASH_MEGABYTES = 4096
MAX_THREADS = 256
_MOST_UNASKED_NODES = 5_000_000  # for a tsume problem's mate, where none was asked for


class Opponent:
    """It remembers positions from one search to the next. One caller may use it at a time.

    Below full strength it has one thread, and `seed` decides what it overlooks and chooses.
    """

    def __init__(
        self,
        hash_megabytes: int = 16,
        level: int = LEVELS[-1],
        seed: int = 0,
        threads: int = 1,
        eval_file: str = AUTOMATIC,
    ) -> None:
        if level not in LEVELS:
            raise ValueError(f"a level is from {LEVELS[0]} to {LEVELS[-1]}, not {level!r}")
        if not 1 <= hash_megabytes <= MAX_HASH_MEGABYTES:
            raise ValueError(
                f"the hash is from 1 to {MAX_HASH_MEGABYTES} megabytes, not {hash_megabytes!r}"
            )
        self.level, self.seed, self._eval_file = level, seed, eval_file
        self._megabytes = int(hash_megabytes)
        words = new_words(self._megabytes)
        count = threads if level == LEVELS[-1] else 1
        self._threads = [SearchThread(TranspositionTable(words)) for _ in range(count)]
        self._main, self._stack = self._threads[0], self._threads[0].stack
        self._prover: Prover | None = None
        self._evaluation_tables: EvaluationTables | None = None
        self._is_searching = threading.Lock()

    def new_game(self) -> None:
        """Forget earlier searches, so that a limit of nodes gives the same moves again."""
        self._evaluation_tables = None

    def prepare(self, board: BaseBoard) -> EvaluationTables:
        """Get ready for this board's game, which else takes part of the first search's time."""
        if not self._evaluation_tables or self._evaluation_tables.tables is not board.setup.tables:
            network = network_for(board.setup, self._eval_file)
            evaluation_tables = evaluation_tables_of(board.setup, network)
            self._main.table.clear()
            for thread in self._threads:
                thread.prepare(evaluation_tables)
            self._evaluation_tables, self._prover = evaluation_tables, None
        return self._evaluation_tables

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
            time_manager, best = TimeManager(limit.seconds, limit.nodes, stop), []
            with closing(self._results(board, limit, lines, only, time_manager)) as results:
                for best in results:
                    if self._stack.error:
                        raise self._stack.error
                    if on_progress:
                        on_progress([self._variation(each, time_manager) for each in best])
            return [self._variation(each, time_manager) for each in best]
        finally:
            self._stack.finish()
            self._is_searching.release()

    def _results(
        self,
        board: BaseBoard,
        limit: Limit,
        lines: int,
        only: Collection[Action],
        time_manager: TimeManager,
    ) -> Generator[list[PrincipalVariation], None, None]:
        moves = board.machine.generate(LEGAL)
        if only:
            wanted = {board.machine.fit(str(action)) for action in only}
            moves = [move for move in moves if move in wanted]
        if not moves:
            return
        level = level_at(LEVELS[-1] if limit.mate else self.level, board, self.prepare(board))
        time_manager.limit_nodes(level.nodes)
        self._main.begin(
            board, lambda _: time_manager.poll(self._nodes()), level.blindness, self.seed
        )
        for thread in self._threads[1:]:
            thread.begin(board, lambda _: 1 << 40, 0, 0)
        attacker = tsume_attacker(board)
        if limit.mate:
            yield self._mates(moves, lines, limit.mate, limit.by_checks or attacker == board.turn)
            return
        # Only in games with drops is it the custom to set a problem so.
        if attacker and board.styles[attacker == "second"].drops and self.level == LEVELS[-1]:
            solver = self._solver(True, _MOST_UNASKED_NODES)
            moves = solver.checks(moves) or moves if attacker == board.turn else moves
            yield from self._main.deepen(moves, lines, 1)
            if attacker == board.turn:
                found = solver.attacks(moves, lines, LONGEST)
            else:
                found = solver.defences(moves, lines) if board.is_check() else []
            if found:
                yield found
            if found or self._stack.is_stopped:
                return
        deepest = min(units.MAX_DEPTH if limit.depth is None else limit.depth, level.depth)
        if limit.seconds is not None and len(moves) == 1 and not only:
            deepest = min(deepest, 4)  # The only move needs just a score, so time is saved.
        with ExitStack() as helpers:
            for thread in self._threads[1:]:
                helpers.enter_context(thread.helping(moves))
            for found in self._main.deepen(moves, max(lines, level.choices), max(deepest, 1)):
                yield level.preferred(found, board, self.seed)[:lines]

    def _mates(
        self, moves: list[int], lines: int, most: int, is_tsume: bool
    ) -> list[PrincipalVariation]:
        # A move in case of no mate is found first, since the proof may take all the time. A deeper
        # search might report a mate that is too long, or not by checks alone.
        [short], solver = self._main.deepen(moves, lines, 1), self._solver(is_tsume)
        return solver.attacks(self._main.search.ranked(moves), lines, 2 * most - 1) or [
            each._replace(score=min(each.score, units.MOST_POINTS), no_mate=solver.is_refuted)
            for each in short
        ]

    def _solver(self, is_tsume: bool, last_node: int | None = None) -> Solver:
        """Most games never need the prover's table."""
        self._prover = self._prover or Prover(self._stack, self._megabytes)
        return Solver(self._prover, self._stack, is_tsume, last_node)

    def _nodes(self) -> int:
        return sum([thread.stack.nodes for thread in self._threads])

    def _variation(self, found: PrincipalVariation, time_manager: TimeManager) -> Variation:
        points, mate = found.score, None
        if abs(points) > units.SURELY_WON:
            mate = (units.WON - abs(points) + 1) // 2 * (1 if points > 0 else -1)
        actions = [Action.parse(pan.spell(move)) for move in found.moves]
        cost = found.depth, self._nodes(), time_manager.elapsed
        return Variation(actions, None if mate else points, mate, *cost, found.no_mate)
