"""The search for a forced mate, by proof numbers (df-pn). It skips no defence, so what it finds is
proved. It goes where the fewest positions are left to settle, and so follows narrow lines far."""

from array import array

from crossboard.kernel import codes, moves, native
from crossboard.search import units
from crossboard.search.proof_table import ProofTable
from crossboard.search.stack import SearchStack


class Prover:
    """`left` is how many plies the mate may still take. Since it only falls, no line goes on for
    ever, and no result depends on the way by which a position was reached.

    A position's `own` number is about how many positions must be settled for its mover to succeed,
    and `other` the same for the other side. `plies`, `spare` and `room` are as in the table. The
    arrays of these lie beside the generator's buffer, for the position after each move."""

    def __init__(self, stack: SearchStack, megabytes: int) -> None:
        self.stack = stack
        self.state, self.generator = self.stack.state, self.stack.generator
        self.table = ProofTable(stack.state, megabytes)
        self.owns, self.others, self.lengths = [
            array("i", [0]) * (units.MOVE_ROOM + 1) for _ in range(3)
        ]
        self.spares, self.rooms = [array("q", [0]) * (units.MOVE_ROOM + 1) for _ in range(2)]
        self.checks_only = self.is_thorough = False
        self.attacker = self.own = self.other = self.plies = self.last_node = 0

    def settle(self, candidates: list[int], left: int, last_node: int) -> tuple[int, int] | None:
        """The mate's length and its next move, which is one of these: the attacker's quickest that
        is known, or the defender's slowest. The length is -1 for no mate. None if it is not known
        once the stack has counted `last_node`, or is stopped."""
        count = self.generator.end = min(len(candidates), units.MOVE_ROOM)
        for index in range(count):
            self.generator.buffer[index] = candidates[index]
        self.last_node, self.is_thorough = last_node, True
        thread = native.release_gil()
        self._weigh_moves(0, left)
        self.is_thorough = False
        best = self._search(0, left, units.ENDLESS, units.ENDLESS)
        native.take_gil(thread)
        self.generator.end = 0
        if self.own and self.other:
            return None
        is_mate = (not self.own) == (self.state.side == self.attacker)
        return self.plies if is_mate else -1, self.generator.buffer[best]

    def note_mate(self, plies: int) -> None:
        """The attacker is known to mate from here in so many."""
        self._locate(plies)
        self.table.spare = self.table.room = 0
        self.table.store(0, units.ENDLESS, plies, units.ENDLESS)

    def _visit(self, left: int, own_limit: int, other_limit: int) -> None:
        """Search until one of the position's numbers reaches its limit."""
        start, nodes = self.generator.end, self.stack.nodes
        if not self.generator.legal():
            self._settled(self.stack.without_moves())
        elif self.stack.is_full():
            self.last_node, self.own, self.other = 0, 1, 1
        else:
            self._weigh_moves(start, left)
            self._search(start, left, own_limit, other_limit)
        self.generator.end = start
        self._locate(left)
        self._store(self.stack.nodes - nodes)

    def _store(self, nodes: int) -> None:
        """With a kind of piece that it lacks, the side that fails might have had another move."""
        is_defence = self.state.side != self.attacker
        if not self.other and not (is_defence and self.generator.is_past_blocking()):
            hand = self.table.defenders if is_defence else self.table.attackers
            self.table.room = self.table.fewest(self.table.room, self.table.kinds_in(hand))
        if is_defence:
            self.table.store(self.other, self.own, self.plies, nodes)
        else:
            self.table.store(self.own, self.other, self.plies, nodes)

    def _search(self, start: int, left: int, own_limit: int, other_limit: int) -> int:
        """Returns the place of the move that decides `plies`, or else of the most promising."""
        end = self.generator.end
        while True:
            best, second, own, total = start, units.ENDLESS, units.ENDLESS, 0
            for index in range(start, end):
                if self.others[index] < own:
                    best, second, own = index, own, self.others[index]
                else:
                    second = min(second, self.others[index])
                total += self.owns[index]
            other = min(total, units.ENDLESS - 1) if own else units.ENDLESS
            self.own, self.other = own, other
            if not own or not other:
                return self._deciding(start, end)
            if own >= own_limit or other >= other_limit:
                return best
            if self.stack.is_stopped or self.stack.nodes >= self.last_node:
                return best
            self.stack.play(self.generator.buffer[best])
            # To stay a little past the second best saves much going back and forth.
            next_best = min(own_limit, second + second // 3 + 3)
            self._visit(left - 1, other_limit - other + self.owns[best], next_best)
            self.stack.undo()
            self._keep(best)

    def _deciding(self, start: int, end: int) -> int:
        """The attacker is credited with its shortest move, and the defender with its longest."""
        is_defence = self.state.side != self.attacker
        best, plies = start, -1 if is_defence else units.ANY_LENGTH + 1
        spare = room = units.HAND_ROOM
        for index in range(start, end):
            if self.own:
                spare = self.table.fewest(spare, self.spares[index])
                room = self.table.fewest(room, self.rooms[index])
            is_better = self.lengths[index] > plies if is_defence else self.lengths[index] < plies
            if is_better and (self.own or not self.others[index]):
                best, plies = index, self.lengths[index]
        self.plies = min(plies + 1, units.ANY_LENGTH)
        self.table.spare = spare if self.own else self.spares[best]
        self.table.room = room if self.own else self.rooms[best]
        return best

    def _weigh_moves(self, start: int, left: int) -> None:
        """Keep those of the listed moves that may be tried, each with its numbers."""
        side, end = self.state.side, start
        royal = self.state.cells[codes.ROYAL_SQUARE + (side ^ 1)]
        is_last = left == 1 and not self.state.tables.rules and not self.stack.stalemates[side ^ 1]
        must_check = side == self.attacker and royal != 0 and (self.checks_only or is_last)
        for index in range(start, self.generator.end):
            move = self.generator.buffer[index]
            if (must_check and not self._may_check(move, royal)) or not self.stack.play(move):
                continue
            is_kept = self.state.checked or not must_check
            if is_kept:
                self._estimate(left - 1)
                self.generator.buffer[end] = move
                self._keep(end)
                end += 1
            self.stack.undo()
            if is_kept and not self.other and not self.is_thorough:
                break
        if must_check and not self.checks_only:  # A quiet move may yet mate in more.
            self._too_late(True)
            self._keep(end)
            self.generator.buffer[end] = 0
            end += 1
        self.generator.end = end

    def _may_check(self, move: int, royal: int) -> bool:
        """It may unless neither its piece points at the royal one, nor it clears a line to that."""
        operator, origin, target = moves.operator(move), moves.origin(move), moves.target(move)
        if self.state.tables.has_hoppers or (operator > moves.CAPTURE and operator != moves.DROP):
            return True
        piece = origin if operator == moves.DROP else self.state.cells[origin]
        delta = self.state.tables.delta_base[moves.becomes(move) or piece] + royal - target
        if self.state.tables.attack_groups[delta] or self.state.tables.rules:
            return True
        centre = self.state.side * codes.DELTAS + codes.NO_DELTA - royal
        return operator != moves.DROP and (
            self.state.attackers[self.state.side]
            & self.state.tables.groups_through[centre + origin]
            != 0
        )

    def _estimate(self, left: int) -> None:
        """The numbers of a position, without a search."""
        is_defence, score = self.state.side != self.attacker, self.stack.ending()
        if score != units.NO_SCORE:
            self._settled(score)
            self.table.spare = self.table.room = 0
            return
        self._locate(left)
        # Numbers that are not settled may have been stored when there were more plies left.
        is_known = self.table.find(left)
        if is_known and (left > 0 or not (self.table.to_prove and self.table.to_refute)):
            self.own = self.table.to_refute if is_defence else self.table.to_prove
            self.other = self.table.to_prove if is_defence else self.table.to_refute
            self.plies = self.table.plies
        elif left <= 0 and self.generator.has_move():
            self._too_late(is_defence)
        elif not is_defence:
            self.own, self.other = 1 + 2 * (self.state.taken != 0), 1  # It has just lost a piece.
        else:
            self._count_defences()
            self._store(0)
        if self.own and self.other and self.stack.history.seen > 1:  # No quickest mate repeats.
            self.own += units.REPEATING * (not is_defence)
            self.other += units.REPEATING * is_defence

    def _count_defences(self) -> None:
        """A defence that takes something is the harder to beat. All drops count as one."""
        start, count, has_drop = self.generator.end, 0, False
        self.generator.legal()
        for index in range(start, min(self.generator.end, units.MOVE_ROOM)):
            move = self.generator.buffer[index]
            has_drop |= moves.is_drop(move)
            count += (not moves.is_drop(move)) + moves.is_capture(move)
        self.own, self.other = 1, max(2 * (count + has_drop) - 1, 1) + (not self.state.taken)
        if self.generator.end == start:
            self._settled(self.stack.without_moves())
        self.generator.end = start

    def _too_late(self, is_defence: bool) -> None:
        """No ply is left for a mate."""
        self.own = 0 if is_defence else units.ENDLESS
        self.other, self.plies = units.ENDLESS - self.own, 0
        self.table.spare, self.table.room = 0, units.HAND_ROOM * is_defence

    def _settled(self, score: int) -> None:
        """The game is over, with this score for the mover."""
        is_defence = self.state.side != self.attacker
        is_mate = (-score if is_defence else score) > units.SURELY_WON
        self.own = units.ENDLESS if is_mate == is_defence else 0
        self.other, self.plies = units.ENDLESS - self.own, 0 if is_mate else units.ANY_LENGTH
        self.table.spare = self.table.room = units.HAND_ROOM if self.state.checked else 0

    def _locate(self, left: int) -> None:
        """Where a limit on moves could end the game in time, what is left of it counts too."""
        salt, plies_left = 2 * self.attacker + self.checks_only, self.stack.plies_left()
        self.table.locate(self.attacker, salt + 4 * plies_left * (plies_left <= left))

    def _keep(self, index: int) -> None:
        self.owns[index] = min(self.own, units.ENDLESS - 1) if self.other else units.ENDLESS
        self.others[index] = min(self.other, units.ENDLESS - 1) if self.own else units.ENDLESS
        self.lengths[index] = self.plies
        self.spares[index], self.rooms[index] = self.table.spare, self.table.room
