"""The search for a forced mate. It skips no defence, so what it finds is proved."""

from crossboard.kernel import codes, native, zobrist
from crossboard.search import units
from crossboard.search.ordering import Ordering
from crossboard.search.stack import SearchStack
from crossboard.search.transposition import TranspositionTable


class Prover:
    """`left` is how many more moves the attacker has. With `checks_only`, each must check."""

    def __init__(self, stack: SearchStack, ordering: Ordering, table: TranspositionTable) -> None:
        self.stack, self.ordering, self.table = stack, ordering, table
        self.state, self.generator = self.stack.state, self.stack.generator
        self.checks_only = False

    def mates_with(self, move: int, left: int) -> bool:
        """Whether this move, the first of those left, wins against any defence."""
        thread = native.release_gil()
        is_proved = self._wins_with(move, left)
        native.take_gil(thread)
        return is_proved and not self.stack.is_stopped

    def _wins_with(self, move: int, left: int) -> bool:
        self.ordering.note(move)
        if not self.stack.play(move):
            return False
        needs_check = self.checks_only or (
            left == 1 and not self.state.tables.rules and not self.stack.stalemates[self.state.side]
        )
        has_royal = self.state.cells[codes.ROYAL_SQUARE + self.state.side] != 0
        is_proved = (self.state.checked or not (needs_check and has_royal)) and self._loses(
            left - 1
        )
        self.stack.undo()
        return is_proved

    def _loses(self, left: int) -> bool:
        """The defender is to move."""
        score = self.stack.ending()
        if score != units.NO_SCORE:
            return score < -units.SURELY_WON
        if not self.generator.has_move():
            return self.stack.without_moves() < 0
        if not left:
            return False
        start = self.generator.end
        end = start + self.generator.legal()
        is_lost = not self.stack.is_full()
        if is_lost:
            self.ordering.rank(start, end)
        for index in range(start, end if is_lost else start):
            self.ordering.bring_forward(index, end)
            move = self.generator.buffer[index]
            self.ordering.note(move)
            is_lost = self.stack.play(move)
            if is_lost:
                is_lost = self._wins(left)
                self.stack.undo()
            if not is_lost:
                self.ordering.add_killer(move)
                break
        self.generator.end = start
        return is_lost

    def _wins(self, left: int) -> bool:
        """The attacker is to move. Its key is changed, to keep apart from other searches."""
        score = self.stack.ending()
        if score != units.NO_SCORE:
            return score > units.SURELY_WON
        key = self.state.key() ^ zobrist.splitmix64(1 + self.checks_only)
        is_timeless = self.stack.plies_left() > 2 * left
        if is_timeless and self.table.find(key, 0):
            if self.table.score and self.table.depth <= left:
                return True
            if not self.table.score and self.table.depth >= left:
                return False
        start = self.generator.end
        end = start + self.generator.legal()
        if end == start:
            return self.stack.without_moves() > 0
        is_proved = False
        if not self.stack.is_full():
            self.ordering.rank(start, end)
            for index in range(start, end):
                if index < start + 8:  # the rest are unlikely enough not to be worth sorting
                    self.ordering.bring_forward(index, end)
                is_proved = self._wins_with(self.generator.buffer[index], left)
                if is_proved:
                    self.ordering.add_killer(self.generator.buffer[index])
                if is_proved or self.stack.is_stopped:
                    break
        self.generator.end = start
        if self.stack.is_stopped:
            return False
        if is_timeless:
            self.table.store(key, 0, 0, is_proved, 0, left, units.EXACT)
        return is_proved
