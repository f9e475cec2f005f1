"""Who loses by a repeated position: a side that checked or chased throughout, or one that the
styles name. The referee and the search both ask here. It allocates nothing and needs no GIL.

A chase is as the Asian Xiangqi Federation has it.
docs/rules.md rules on what that leaves open.
"""

from crossboard.kernel import attacks, codes, goals, make, moves, native
from crossboard.kernel.history import History
from crossboard.kernel.movegen import Generator


class Arbiter:
    """It takes moves back and makes them again, so no other thread may read the position
    meanwhile. The undo log must have room for four more plies."""

    def __init__(self, generator: Generator, history: History) -> None:
        self.generator, self.history = generator, history
        self.state = self.generator.state
        if not native.COMPILED:
            # Each side has a list of the pieces that it may be chasing.
            self.victims = native.zeros(2 * codes.SQUARES)
            self.victim_counts = [0, 0]

    def ruling(self, plies: int) -> int:
        """A cause plus the winner, as `codes` names them, for a position that first occurred so
        many plies ago."""
        offence, mover = self._offence(plies), self.state.side ^ 1
        if offence:
            return offence
        if self.state.tables.repetition_winner[mover] != codes.DRAWN:
            return codes.LOST_BY_REPEATING + self.state.tables.repetition_winner[mover]
        return codes.REPEATED + goals.winner_of_a_draw(self.state)

    def _offence(self, plies: int) -> int:
        """Each of `checks` and `chases` has a bit for a side that may still be guilty of it."""
        checks, chases = self.state.tables.may_not_check_on, self.state.tables.may_not_chase_on
        for side in range(2):
            self._list_victims(side, chases >> side & 1 != 0)
        taken_back = 0
        while taken_back < plies and checks | chases:
            mover, move = self.state.side ^ 1, self.history.earlier_move(taken_back)
            checks &= ~((not self.state.checked) << mover)
            if not self._keep_chased(mover, move):
                chases &= ~(1 << mover)
            make.undo(self.state)
            self._follow_back(mover ^ 1, move)
            taken_back += 1
        for index in range(taken_back - 1, -1, -1):
            make.force(self.state, self.history.earlier_move(index))
        guilty = checks or chases
        if guilty != 1 and guilty != 2:
            return 0
        return (codes.PERPETUAL_CHECK if checks else codes.PERPETUAL_CHASE) + (guilty == 1)

    def _list_victims(self, side: int, may_be_guilty: bool) -> None:
        first = codes.army_start(side ^ 1)
        count = self.state.cells[codes.ARMY_END + (side ^ 1)] - first if may_be_guilty else 0
        self.victim_counts[side] = count
        for index in range(count):
            self.victims[side * codes.SQUARES + index] = self.state.cells[first + index]

    def _keep_chased(self, mover: int, move: int) -> int:
        """Keep the victims that the last move threatens anew, and say how many there are."""
        first, kept = mover * codes.SQUARES, 0
        for index in range(first, first + self.victim_counts[mover]):
            if self._threatens_anew(move, self.victims[index]):
                self.victims[first + kept] = self.victims[index]
                kept += 1
        self.victim_counts[mover] = kept
        return kept

    def _follow_back(self, side: int, move: int) -> None:
        for index in range(side * codes.SQUARES, side * codes.SQUARES + self.victim_counts[side]):
            if self.victims[index] == moves.target(move) and not moves.is_drop(move):
                self.victims[index] = moves.origin(move) or moves.target(move)

    def _threatens_anew(self, move: int, victim: int) -> bool:
        mover = self.state.side ^ 1
        if not codes.is_of(self.state.cells[victim], mover ^ 1):
            return False
        for slot in range(codes.army_start(mover), self.state.cells[codes.ARMY_END + mover]):
            origin = self.state.cells[slot]
            if attacks.reaches(
                self.state, self.state.cells[origin], origin, victim, codes.CAPTURES
            ):
                make.force(self.state, moves.pack(moves.PASS, 0, 0, 0))
                is_threat = self._is_chase(origin, victim)
                make.undo(self.state)
                if is_threat and not self._was_chase(move, origin, victim):
                    return True
        return False

    def _was_chase(self, move: int, origin: int, victim: int) -> bool:
        """Whether the piece that now stands there had that threat before the last move."""
        if origin == moves.target(move):
            # A piece that closes in along its line keeps its threat. One that draws back makes it
            # anew, which the federation's rules leave open and Fairy-Stockfish holds.
            if moves.is_drop(move) or abs(origin - victim) >= abs(moves.origin(move) - victim):
                return False
            origin = moves.origin(move)
        make.undo(self.state)
        if self.state.checked:  # A check puts off every capture, but ends no threat.
            piece = self.state.cells[origin]
            was_chase = attacks.reaches(self.state, piece, origin, victim, codes.ATTACKS)
        else:
            was_chase = self._is_chase(origin, victim)
        make.force(self.state, move)
        return was_chase

    def _is_chase(self, origin: int, target: int) -> bool:
        """Whether the side to move could take a piece that outranks its own or is unprotected."""
        attacker, victim = self.state.cells[origin], self.state.cells[target]
        rank = self.state.tables.chase_rank[attacker]
        if (
            not rank  # Generals and soldiers may chase.
            or not self.state.tables.zones[self.state.tables.chase_zone[victim] + target]
            or not self._may_take(origin, target)
        ):
            return False
        if self.state.tables.chase_rank[victim] > rank:
            return True
        # A check that was given along with the threat will have been answered by then.
        ignores_check = attacks.in_check(self.state, self.state.side ^ 1)
        is_like = codes.with_side(self.state.tables.identity[victim], self.state.side)
        if is_like == self.state.tables.identity[attacker]:
            make.force(self.state, moves.pack(moves.PASS, 0, 0, 0))
            is_exchange = self._could_take(target, origin, ignores_check)
            make.undo(self.state)
            if is_exchange:
                return False
        make.force(self.state, moves.pack(moves.CAPTURE, origin, target, 0))
        is_protected, side = False, self.state.side
        for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
            is_protected = is_protected or self._could_take(
                self.state.cells[slot], target, ignores_check
            )
        make.undo(self.state)
        return not is_protected

    def _could_take(self, origin: int, target: int, ignores_check: bool) -> bool:
        if ignores_check:
            piece = self.state.cells[origin]
            return attacks.reaches(self.state, piece, origin, target, codes.ATTACKS)
        return self._may_take(origin, target)

    def _may_take(self, origin: int, target: int) -> bool:
        """Whether it is a legal capture for the side to move."""
        return (
            codes.is_of(self.state.cells[target], self.state.side ^ 1)
            and not self.state.tables.flags[self.state.cells[target]] & codes.NEVER_TAKEN
            and attacks.reaches(
                self.state, self.state.cells[origin], origin, target, codes.CAPTURES
            )
            and self.generator.is_legal(moves.pack(moves.CAPTURE, origin, target, 0))
        )
