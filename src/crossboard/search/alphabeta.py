"""Principal variation search to one depth, and the quiescence search at its leaves."""

from math import log
from typing import TYPE_CHECKING

from crossboard.kernel import codes, legality, moves, native
from crossboard.search import units
from crossboard.search.corrections import Corrections
from crossboard.search.evaluation import Evaluator
from crossboard.search.ordering import Ordering
from crossboard.search.stack import SearchStack
from crossboard.search.transposition import TranspositionTable

if TYPE_CHECKING:
    from crossboard.search.evaluation_tables import EvaluationTables

# A reduction goes by depth and by how many moves came before, and is in 16ths of a ply.
_REDUCTIONS = [
    round(16 * (0.7 + log(depth or 1) * log(tried or 1) / 2.3))
    for depth in range(32)
    for tried in range(64)
]


class AlphaBeta:
    """`margin` is the value of a pawn, or more where a capture also fills a hand."""

    def __init__(
        self,
        stack: SearchStack,
        evaluator: Evaluator,
        ordering: Ordering,
        table: TranspositionTable,
    ) -> None:
        self.stack, self.ordering, self.table = stack, ordering, table
        self.state, self.generator = self.stack.state, self.stack.generator
        self.evaluator, self.corrections = evaluator, Corrections(ordering)
        self.reductions = _REDUCTIONS
        if not native.COMPILED:  # These arrays are all by ply.
            self.best_lines = native.zeros(128 * 128)
            self.lengths, self.evaluations = native.zeros(128), native.zeros(128)
            # Moves that were tried lose merit if another causes a cutoff.
            self.failed = native.zeros(128 * 32)
        self.root_depth = 0

    def prepare(self, evaluation_tables: "EvaluationTables") -> None:
        self.evaluator.prepare(evaluation_tables)
        self.corrections.prepare(evaluation_tables)
        self.has_drops, self.prunes = (
            evaluation_tables.has_drops,
            evaluation_tables.has_plain_captures,
        )
        self.margin = 150 if self.has_drops else 100

    def ranked(self, candidates: list[int]) -> list[int]:
        """The root's moves, in the order to try them at first."""
        count = min(len(candidates), units.MOVE_ROOM)
        for index in range(count):
            self.generator.buffer[index] = candidates[index]
        self.ordering.rank(0, count)
        ranks = [(-self.ordering.ranks[index], index) for index in range(count)]
        return [candidates[index] for _, index in sorted(ranks)]

    def search_root(
        self, candidates: list[int], depth: int, alpha: int, beta: int
    ) -> tuple[int, list[int]]:
        """The best score and its line, which is empty if no move is known to pass alpha."""
        self.root_depth, count = depth, len(candidates)
        for index in range(count):
            self.generator.buffer[index] = candidates[index]
        self.generator.end = count
        thread = native.release_gil()
        score = self._root(count, depth, alpha, beta)
        native.take_gil(thread)
        self.generator.end = 0
        return score, [self.best_lines[index] for index in range(self.lengths[0])]

    def _root(self, count: int, depth: int, alpha: int, beta: int) -> int:
        best, self.lengths[0] = -units.WON, 0
        self.evaluations[0] = units.NO_SCORE if self.state.checked else self.evaluator.evaluate()
        for index in range(count):
            move = self.generator.buffer[index]
            reduction = 0
            if depth > 2 and index > 2 and self.ordering.is_quiet(move):
                reduction = self._reduction(depth, index) // 16 - 1
            self.ordering.note(move)
            if not self.stack.play(move):
                continue
            score = self._reply(alpha, beta, depth - 1, reduction, index == 0, False)
            self.stack.undo()
            if self.stack.is_stopped:
                break
            best = max(best, score)
            if score > alpha:
                alpha = score
                self._extend_line(0, move)
                if score >= beta:
                    break
        return best

    def _reply(
        self, alpha: int, beta: int, depth: int, reduction: int, is_first: bool, is_cut_node: bool
    ) -> int:
        """The score of the move just made. Any but the first need only be shown to be no better,
        at less depth; it is searched in full if that fails."""
        if is_first:
            return -self._search(-beta, -alpha, depth, beta - alpha == 1 and not is_cut_node)
        reduction = max(min(reduction - self.state.checked, depth - 1), 0)
        score = -self._search(
            -alpha - 1, -alpha, depth - reduction, reduction > 0 or not is_cut_node
        )
        if score > alpha and reduction:
            score = -self._search(-alpha - 1, -alpha, depth, not is_cut_node)
        if alpha < score < beta:
            score = -self._search(-beta, -alpha, depth, False)
        return score

    def _search(self, alpha: int, beta: int, depth: int, is_cut_node: bool) -> int:
        """`is_cut_node` is whether some move is expected to reach beta."""
        if depth <= 0:
            return self._quiesce(alpha, beta, 0)
        ply, is_principal = self.stack.ply, beta - alpha > 1
        score = self._settled()
        if score != units.NO_SCORE:
            return score
        if alpha >= units.WON - ply - 1 or beta <= ply - units.WON:  # a quicker mate is known
            return alpha if alpha > 0 else beta
        self.table.find(self.state.key(), ply)
        if not is_principal and self.table.depth >= depth and self._is_known(beta):
            return self.table.score
        first, known = self.table.move, self.table.score
        may_be_singular = (
            6 <= depth <= self.table.depth + 3
            and self.table.bound & units.AT_LEAST != 0
            and not units.is_decisive(known)
        )
        raw = self._raw_evaluation()
        self.evaluations[ply] = guess = self._corrected(raw)
        if not self.state.checked and self.prunes and not is_principal:
            if self._bounds(guess):
                guess = self.table.score
            score = self._prune(guess, beta, depth, is_cut_node)
            if score != units.NO_SCORE:
                return score
        if first and legality.resolve(self.state, first) != first:
            first = 0
        if depth > 3 and not first:  # A position that the table lacks is unlikely to matter.
            depth -= 1
        extension = 0
        if first and may_be_singular and ply < 2 * self.root_depth:
            # The table's move is singular if no other comes near its score, at half the depth.
            near = known - depth * self.margin // 64
            score = self._try_moves(
                near - 1, near, depth - 1 >> 1, is_cut_node, first, raw, units.EXCLUDED
            )
            if score < near:
                extension = 1 + (
                    not is_principal and score < near - self.margin // 4 and ply < self.root_depth
                )
            elif score >= beta and not units.is_decisive(score):
                return score
            elif known >= beta or is_cut_node:
                extension = -1 - (known >= beta)
        return self._try_moves(alpha, beta, depth, is_cut_node, first, raw, extension)

    def _prune(self, guess: int, beta: int, depth: int, is_cut_node: bool) -> int:
        """A score, if the position is so good or so bad that its moves need no search."""
        if units.is_decisive(beta) or units.is_decisive(guess):
            return units.NO_SCORE
        if self.stack.may_declare(self.state.side ^ 1):  # The evaluation does not see that threat.
            return units.NO_SCORE
        if depth < 8 and guess - self.margin * (3 * depth - 2 * self._improves()) // 4 >= beta:
            return (guess + beta) >> 1
        if depth < 3 and guess + self.margin * (1 + 2 * depth) < beta:
            score = self._quiesce(beta - 1, beta, 0)
            if score < beta:
                return score
        if depth < 2 or guess < beta or not self._may_play_null():
            return units.NO_SCORE
        reduction = 4 + depth // 4 + min((guess - beta) // (2 * self.margin), 3)
        self.ordering.note(0)
        if not self.stack.play_null():
            return units.NO_SCORE
        score = -self._search(-beta, 1 - beta, depth - reduction, not is_cut_node)
        self.stack.undo_null()
        if score < beta:
            return units.NO_SCORE
        return beta if units.is_decisive(score) else score

    def _may_play_null(self) -> bool:
        """With only pawns, having to move may be what loses."""
        side = self.state.side
        if (
            self.stack.is_after_null()
            or self.state.cells[codes.PASSES] | self.state.cells[codes.FACING]
        ):
            return False
        for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
            piece = self.state.cells[self.state.cells[slot]]
            if self.evaluator.force[piece] and not self.evaluator.roles[piece] & (
                units.SOLDIER | units.CONFINED
            ):
                return True
        return False

    def _try_moves(
        self,
        alpha: int,
        beta: int,
        depth: int,
        is_cut_node: bool,
        first: int,
        raw: int,
        singularity: int,
    ) -> int:
        """The table's move is tried before any are listed, since it often settles the matter.
        `singularity` is the plies by which that one is extended."""
        ply, start, is_principal = self.stack.ply, self.generator.end, beta - alpha > 1
        best, best_move, tried = -units.NO_SCORE, 0, 0
        improves = self._improves()
        enough = (3 + depth * depth) * (2 + self.has_drops) // (4 - 2 * improves)
        # This much is added to each reduction, in 16ths of a ply.
        doubt = (
            24 * is_cut_node - 16 * is_principal + 8 * (1 - improves) + 12 * moves.is_capture(first)
        )
        index, end = start - (first != 0 and singularity != units.EXCLUDED), -1
        while True:
            if index == start:
                self.generator.legal()
                if self.stack.is_full():
                    self.generator.end = start
                    return self.evaluator.evaluate()
                end = self.generator.end
                self.ordering.rank(start, end)
            if index == end:
                break
            may_skip = self.prunes and best > -units.MOST_POINTS
            is_late = may_skip and tried >= enough and not self.state.checked
            move = first
            if index >= start:
                if not is_late:
                    self.ordering.bring_forward(index, end)
                move = self.generator.buffer[index]
            index += 1
            if (index > start and move == first) or (
                moves.operator(move) == moves.PASS and self.stack.is_after_null()
            ):
                continue
            if self.ordering.overlooks(move):
                continue
            is_quiet, checks = self.ordering.is_quiet(move), self.ordering.checks_directly(move)
            rank, reduction = self.ordering.ranks[index - 1] if tried else 0, 0
            if is_quiet and (
                (is_late and not checks) or (may_skip and depth < 5 and rank < -2500 * depth)
            ):
                continue
            if tried and (is_quiet or rank < 0):
                merit = rank >> 8 if is_quiet and rank < units.KILLER else 16
                reduction = max(self._reduction(depth, tried + 1) + doubt - merit, 0) // 16
            if may_skip and self._is_futile(move, alpha, depth, reduction, is_quiet, checks):
                continue
            extension = singularity if move == first else 0
            if checks and not extension and ply < 2 * self.root_depth:
                extension = self.ordering.wins(move, 0)
            self.ordering.note(move)
            if not self.stack.play(move):
                continue
            score = self._reply(
                alpha, beta, depth - 1 + extension, reduction, tried == 0, is_cut_node
            )
            self.stack.undo()
            if self.stack.is_stopped:
                self.generator.end = start
                return 0
            self.failed[32 * ply + min(tried, 31)] = move
            tried += 1
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                if is_principal:
                    self._extend_line(ply, move)
                if score >= beta:
                    self._learn(move, is_quiet, depth, min(tried - 1, 31))
                    break
        self.generator.end = start
        if not tried:
            return alpha if end > start else self.stack.without_moves()
        if singularity != units.EXCLUDED:
            bound = units.AT_LEAST if best >= beta else units.EXACT if best_move else units.AT_MOST
            self._remember(best_move, best, raw, depth, bound)
        return best

    def _is_futile(
        self, move: int, alpha: int, depth: int, reduction: int, is_quiet: bool, checks: bool
    ) -> bool:
        """Whether it could hardly reach alpha in the depth that is left, or gives a piece away."""
        if depth > 8:
            return False
        if checks or not is_quiet:
            return not self.ordering.wins(move, -self.margin * depth * (1 + checks))
        left = max(depth - 1 - reduction, 0)
        hope = self.evaluations[self.stack.ply] + self.margin * (left + 1) + 20
        return hope <= alpha or not self.ordering.wins(move, -(self.margin * left * left // 4))

    def _learn(self, move: int, is_quiet: bool, depth: int, failures: int) -> None:
        """A capture that causes a cutoff says nothing against the quiet moves."""
        amount = min(120 * depth - 40, 1200)
        if is_quiet:
            self.ordering.add_killer(move)
        self.ordering.credit(move, amount)
        for index in range(32 * self.stack.ply, 32 * self.stack.ply + failures):
            if is_quiet or not self.ordering.is_quiet(self.failed[index]):
                self.ordering.credit(self.failed[index], -amount)

    def _remember(self, move: int, score: int, raw: int, depth: int, bound: int) -> None:
        """The evaluation is not blamed for missing a capture, nor where a bound leaves it right."""
        ply = self.stack.ply
        self.table.store(self.state.key(), ply, move, score, raw, depth, bound)
        if not move:
            self.ordering.credit_last(min(60 * depth - 20, 600))
        error = score - self.evaluations[ply]
        if (
            not self.state.checked
            and (not move or self.ordering.is_quiet(move))
            and bound & (units.AT_LEAST if error > 0 else units.AT_MOST)
        ):
            self.corrections.learn(ply, error * depth * (3200 // self.margin) + 64 >> 7)

    def _quiesce(self, alpha: int, beta: int, past: int) -> int:
        """Only captures, and ways out of check. `past` counts the plies since the horizon."""
        ply, start, is_checked = self.stack.ply, self.generator.end, self.state.checked
        best = self._settled()
        if best != units.NO_SCORE:
            return best
        self.table.find(self.state.key(), ply)
        if beta - alpha == 1 and self._is_known(beta):
            return self.table.score
        raw = self._raw_evaluation()
        stand_pat = -units.NO_SCORE if is_checked else self._corrected(raw)
        if not is_checked and self._bounds(stand_pat):
            stand_pat = self.table.score
        may_owe = self.state.tables.side_rules[self.state.side] & codes.MUST_CAPTURE
        if stand_pat >= beta and not may_owe:
            self.table.store(self.state.key(), ply, 0, stand_pat, raw, 0, units.AT_LEAST)
            return stand_pat if units.is_decisive(beta) else stand_pat + beta >> 1
        count = self.generator.legal() if is_checked else self.generator.captures()
        if self.stack.is_full() or past > (16 if self.prunes else 6):
            self.generator.end = start
            return self.evaluator.evaluate()
        if not count and (is_checked or (may_owe and not self.generator.has_move())):
            return self.stack.without_moves()
        best, best_move = -units.NO_SCORE if may_owe and count else stand_pat, 0
        alpha = max(alpha, best)
        self.ordering.rank(start, start + count)
        for index in range(start, start + count):
            self.ordering.bring_forward(index, start + count)
            move = self.generator.buffer[index]
            if not may_owe and self.ordering.overlooks(move):
                continue
            if self.prunes and best > -units.MOST_POINTS:
                if self.ordering.ranks[index] < units.WINNING // 2:
                    break
                hope = stand_pat + self.ordering.winnings(move) + 3 * self.margin // 2
                is_small = not is_checked and (hope <= alpha or index > start + 2)
                if (
                    is_small
                    and not self.state.tables.rules
                    and not self.ordering.checks_directly(move)
                ):
                    continue
            self.ordering.note(move)
            if not self.stack.play(move):
                continue
            score = -self._quiesce(-beta, -alpha, past + 1)
            self.stack.undo()
            if self.stack.is_stopped:
                self.generator.end = start
                return 0
            best = max(best, score)
            if score > alpha:
                alpha, best_move = score, move
                self._extend_line(ply, move)
            if best >= beta:
                break
        self.generator.end = start
        bound = units.AT_LEAST if best >= beta else units.AT_MOST
        self.table.store(self.state.key(), ply, best_move, best, raw, 0, bound)
        return best

    # One position

    def _settled(self) -> int:
        """Its score, if the line ends here."""
        self.lengths[self.stack.ply] = 0
        score = self.stack.ending()
        if score == units.NO_SCORE:
            score = self.stack.repetition()
        if score == units.NO_SCORE:
            score = self.stack.declared()
        if score == units.NO_SCORE and self.stack.is_full():
            return self.evaluator.evaluate()
        return score

    def _is_known(self, beta: int) -> bool:
        """Whether the table tells which side of beta it is on. A key omits the move counters."""
        wanted = units.AT_LEAST if self.table.score >= beta else units.AT_MOST
        return self.table.bound & wanted != 0 and self.stack.plies_left() > 10

    def _bounds(self, guess: int) -> bool:
        """Whether the table's score is nearer the truth than this."""
        wanted = units.AT_LEAST if self.table.score > guess else units.AT_MOST
        return self.table.bound & wanted != 0 and not units.is_decisive(self.table.score)

    def _raw_evaluation(self) -> int:
        if self.state.checked or self.table.evaluation != units.NO_SCORE:
            return self.table.evaluation
        return self.evaluator.evaluate()

    def _corrected(self, raw: int) -> int:
        """By what like positions have shown. A lead also shrinks as a draw by count comes near."""
        if self.state.checked:
            return units.NO_SCORE
        raw += self.corrections.find(self.stack.ply) * self.margin >> 11
        points = abs(raw) * (min(self.stack.plies_left(), 100) + 60) // 160
        return points if raw > 0 else -points

    def _improves(self) -> int:
        ply = self.stack.ply
        if self.state.checked:
            return 0
        return (
            ply < 2
            or self.evaluations[ply - 2] == units.NO_SCORE
            or self.evaluations[ply] > self.evaluations[ply - 2]
        )

    def _reduction(self, depth: int, tried: int) -> int:
        return self.reductions[min(depth, 31) * 64 + min(tried, 63)]

    def _extend_line(self, ply: int, move: int) -> None:
        self.best_lines[128 * ply] = move
        for index in range(self.lengths[ply + 1]):
            self.best_lines[128 * ply + index + 1] = self.best_lines[128 * (ply + 1) + index]
        self.lengths[ply] = self.lengths[ply + 1] + 1
