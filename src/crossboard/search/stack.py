"""The line of play that a search is on: its moves, how it may end, and when to stop looking."""

from collections.abc import Callable

from crossboard.kernel import codes, declaration, goals, make, material, moves, native, zobrist
from crossboard.kernel.machine import Machine
from crossboard.kernel.repetition import Arbiter
from crossboard.notation import SIDES
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import winning
from crossboard.rules.endings.declaration import points_given
from crossboard.search import units

_RESULTS = {"loss": -1, "draw": 0, "win": 1}
_NO_KEYS = [0] * 256


class SearchStack:
    """`ply` counts from the root. `last_null` has, by ply, that after the latest null move."""

    def __init__(self) -> None:
        self.machine = Machine()
        self.state, self.generator = self.machine.state, self.machine.generator
        self.history = self.machine.history
        self.arbiter = Arbiter(self.generator, self.history)
        while self.generator.capacity < units.MOVE_ROOM:
            self.generator.grow()
        if not native.COMPILED:
            self.last_null = native.zeros(128)
        self.ply = self.nodes = self.next_poll = 0
        self.poll: Callable[[int], int] = int
        self.is_stopped = False
        self.error: BaseException | None = None

    def start(self, board: BaseBoard, poll: Callable[[int], int]) -> None:
        """`poll` is given the nodes so far. It says after how many more to ask again; 0 stops."""
        self.machine.copy_from(board.machine)
        self.state.reserve(units.MAX_PLY + 8)
        self.history.reserve(units.MAX_PLY + 8)
        self.ply = self.nodes = self.generator.end = 0
        self.poll, self.next_poll, self.is_stopped, self.error = poll, 1, False, None

        pairing = board.setup.pairing
        self.move_limit = pairing.move_limit.claim or pairing.move_limit.automatic or 0
        self.repetitions = pairing.repetition.claim or pairing.repetition.automatic or 0
        self.stalemates = [_RESULTS[style.endings.stalemate] for style in board.styles]
        self.points_given = [points_given(board.setup, side) for side in SIDES]
        self.pairing, self.dead_keys = pairing, _NO_KEYS[:]
        self.is_root_dead = self.machine.may_be_dead() and winning.is_dead(self.state, pairing)

    def finish(self) -> None:
        """`poll` may refer to its owner, whose tables would then wait for the cycle collector."""
        self.poll = int

    def play(self, move: int) -> bool:
        """Make a move that the generator has listed."""
        if not make.make(self.state, move):
            return False
        self.history.advance(move)
        self.ply += 1
        self.last_null[self.ply] = self.last_null[self.ply - 1]
        self.nodes += not self.is_stopped  # A few moves are tried in vain on the way out.
        if self.nodes >= self.next_poll and not self.is_stopped:
            self._ask()
        return True

    def undo(self) -> None:
        self.history.retreat()
        make.undo(self.state)
        self.ply -= 1

    def play_null(self) -> bool:
        if not make.make(self.state, moves.pack(moves.PASS, 0, 0, 0)):
            return False
        self.ply += 1
        self.last_null[self.ply] = self.ply
        return True

    def undo_null(self) -> None:
        make.undo(self.state)
        self.ply -= 1

    def is_after_null(self) -> bool:
        return 0 < self.last_null[self.ply] == self.ply

    def is_full(self) -> bool:
        """Whether there is no room to go deeper, or for the moves that were just listed."""
        return self.ply >= units.MAX_PLY or self.generator.end > units.MOVE_ROOM

    def _ask(self) -> None:
        """Compiled, this takes the GIL. An error, such as Ctrl-C, waits in `error`."""
        try:
            more = self.poll(self.nodes)
        except BaseException as error:
            self.error, more = error, 0
        self.next_poll = self.nodes + more
        if not more:
            self.stop()

    def stop(self) -> None:
        """Another thread may call this."""
        self.is_stopped = True

    # Endings. Each gives a score for the side to move, or NO_SCORE.

    def ending(self) -> int:
        """By a goal, a limit on moves, or a dead position."""
        if self.state.tables.rules:
            ending = goals.ending(self.state)
            if ending:
                return self._won_by(ending & codes.WINNER, units.WON - self.ply)
        if self.plies_left() <= 0:
            if not self.generator.has_move():
                return self.without_moves()
            return self._won_by(goals.winner_of_a_draw(self.state), units.RULED)
        if self._is_dead():
            return 0
        return units.NO_SCORE

    def plies_left(self) -> int:
        """Until a limit on moves or a count draws the game; at most 1000."""
        left = 1000
        if self.move_limit:
            left = min(left, self.move_limit - self.state.halfmove_clock)
        if self.history.limit:
            left = min(left, self.history.deadline - self.state.ply)
        return left

    def without_moves(self) -> int:
        side = self.state.side
        if self.state.tables.side_rules[side] & codes.FEWER_PIECES_WIN and not self.state.checked:
            return self._won_by(goals.side_with_fewer(self.state), units.WON - self.ply)
        result = -1 if self.state.checked else self.stalemates[side]
        if not result and self.state.cells[codes.ARMY_END + side] == codes.army_start(side):
            result = -1
        return result * (units.WON - self.ply)

    def repetition(self) -> int:
        """What can be repeated once within the search can be repeated until it counts."""
        if self.history.seen < 2 or not self.repetitions:
            return units.NO_SCORE
        is_due = self.history.seen >= self.repetitions
        plies = self.history.plies_repeated(self.repetitions if is_due else 2)
        if self.last_null[self.ply] and plies >= self.ply - self.last_null[self.ply]:
            return units.NO_SCORE
        ruling = self.arbiter.ruling(plies)
        winner = ruling & codes.WINNER
        # The side that searches gives up an offence at once, lest a shallow search repeat it.
        is_offender = ruling >= codes.PERPETUAL_CHECK and winner != self.state.side ^ self.ply & 1
        if plies >= self.ply and self.history.seen < min(self.repetitions, 3) and not is_offender:
            return units.NO_SCORE
        return self._won_by(winner, units.RULED)

    def may_declare(self, side: int) -> bool:
        return declaration.has_enough(self.state, side, self.points_given[side])

    def declared(self) -> int:
        """It is no mate, so it scores less than one."""
        if self.may_declare(self.state.side) and not self.state.checked:
            return units.RULED - self.ply
        return units.NO_SCORE

    def _is_dead(self) -> bool:
        """Only a capture or a pawn's move can make a position dead. The referee's answer needs
        the GIL, so it is kept. Without pawns, it depends only on the colours of the squares."""
        if self.is_root_dead or self.state.halfmove_clock or not self.state.tables.minds_material:
            return self.is_root_dead
        key = self.state.key()
        if not material.majors(self.state):
            key = self.state.hand_key + self.state.side
            for side in range(2):
                for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
                    square = self.state.cells[slot]
                    colour = codes.file_of(square) + codes.rank_of(square) & 1
                    key = key + zobrist.splitmix64(2 * self.state.cells[square] + colour)
            key &= zobrist.MASK
        elif not material.may_be_locked(self.state):
            return False
        if self.dead_keys[key & 255] >> 1 != key >> 1:
            self.dead_keys[key & 255] = key >> 1 << 1 | self._ask_if_dead()
        return self.dead_keys[key & 255] & 1 != 0

    def _ask_if_dead(self) -> bool:
        try:
            return winning.is_dead(self.state, self.pairing)
        except BaseException as error:
            self.error, self.is_stopped = error, True
            return False

    def _won_by(self, winner: int, score: int) -> int:
        if winner == codes.DRAWN:
            return 0
        return score if winner == self.state.side else -score
