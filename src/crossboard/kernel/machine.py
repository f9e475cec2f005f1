"""A game in progress: the kernel's parts, joined.

Only `start`, `pop` and the methods that play change a machine. A query that has to try moves does
so on a copy of the position, so threads may read one machine together.
"""

from crossboard.errors import TooLargeError
from crossboard.kernel import (
    attacks,
    codes,
    feen,
    goals,
    legality,
    make,
    material,
    moves,
    native,
    pan,
)
from crossboard.kernel.diagram import Diagram
from crossboard.kernel.history import History
from crossboard.kernel.movegen import Generator
from crossboard.kernel.state import State
from crossboard.kernel.text import Text
from crossboard.notation import Action

LEGAL, CAPTURES = range(2)
_LEGAL = LEGAL  # Compiled, this is a C integer.

_MOST_IDLE = 16
_MOST_FORCED_MOVES = 3
_idle: list["Machine"] = []


def borrow() -> "Machine":
    """Making a machine takes as long as refereeing a game, so those released are used again."""
    try:
        return _idle.pop()
    except IndexError:
        return Machine()


class Machine:
    """`may_have_ended` is about the last move, and `may_have_ended_before` about the others.
    `misspelt` counts the legal moves that were written with the wrong one of -, + and ~."""

    setup: Diagram

    def __init__(self) -> None:
        self.state = State()
        self.generator = Generator(self.state)
        self.history = History(self.state)
        self.text = Text()
        if not native.COMPILED:
            self.origins = native.zeros(codes.SQUARES + 1)  # `lookup` lists squares here.

    def start(self, setup: Diagram, halfmove_clock: int, allow_pass: bool) -> bool:
        """As `make.set_up`."""
        self.setup, self.first_halfmove_clock = setup, halfmove_clock
        is_lawful = make.set_up(self.state, setup)
        self.state.halfmove_clock = halfmove_clock
        self.history.restart()
        self.generator.allow_pass = allow_pass
        self.may_have_ended, self.may_have_ended_before = self.history.may_have_ended(), False
        self.misspelt = self.first_misspelt = 0
        return is_lawful

    def resume_count(self, limit: int) -> None:
        """Right after `start`: a count of this many plies is already running."""
        self.history.resume_count(limit)
        self.may_have_ended = self.history.may_have_ended()

    def release(self) -> None:
        """The caller must not use it again."""
        self._check_log()
        if len(_idle) < _MOST_IDLE:
            _idle.append(self)

    def copy_from(self, other: "Machine") -> None:
        self.setup, self.first_halfmove_clock = other.setup, other.first_halfmove_clock
        self.state.copy_from(other.state)
        self.state.copy_log_from(other.state)
        self.history.copy_from(other.history)
        self.generator.allow_pass = other.generator.allow_pass
        self.may_have_ended = self.history.may_have_ended()
        self.may_have_ended_before = other.may_have_ended_before
        self.misspelt = self.first_misspelt = 0

    # Playing

    def push(self, move: int) -> bool:
        """Play a resolved move if it is legal."""
        # The room is tested here too, since a call to another module costs more than the test.
        if self.state.top + 2 * codes.PLY_ROOM > len(self.state.log):
            self.state.reserve(1)
        if self.history.end == len(self.history.entries):
            self.history.reserve(1)
        is_plain = not (moves.is_drop(move) or self.state.tables.rules)
        if not (make.make(self.state, move) if is_plain else self.generator.play(move)):
            self._check_log()
            return False
        self.may_have_ended_before |= self.may_have_ended
        self.may_have_ended = self.history.advance(move)
        return True

    def pop(self) -> int:
        move = self.history.move_at(self.state.ply - 1)
        self.history.retreat()
        make.undo(self.state)
        return move

    def play_written(self, written: int) -> bool:
        """Play a move as `pan.encode` gives it, if it is plainly legal."""
        move = self._resolve(written)
        if move < 0 or not self.push(move):
            return False
        if moves.operator(moves.as_written(move)) != moves.operator(written):
            if not self.misspelt:
                self.first_misspelt = self.state.ply - 1
            self.misspelt += 1
        return True

    def _resolve(self, written: int) -> int:
        if written < 0:
            return written
        if moves.operator(written) == moves.PASS:
            has_pass = self.state.tables.operators[self.state.side] >> moves.PASS & 1
            if not (has_pass or (self.generator.allow_pass and self.generator.has_move())):
                return moves.REFUSED
        return legality.resolve(self.state, written)

    def _check_log(self) -> None:
        if self.state.overflowed:
            raise TooLargeError("too many drops in a row answer check with check to try them all")

    # Queries

    def _scratch(self) -> "Machine":
        other = borrow()
        other.state.copy_from(self.state)
        other.generator.allow_pass = self.generator.allow_pass
        other.generator.end = 0
        return other

    def fit(self, action: Action | str) -> int:
        """The move that an action or its PAN means, check aside; or a negative reason."""
        other = self._scratch()
        move = other._resolve(pan.encode(action))
        other.release()
        return move

    def legal(self, written: int) -> int:
        """The legal move for one as `pan.encode` gives it, or a negative reason."""
        other = self._scratch()
        move = other._resolve(written)
        if move >= 0 and not other.generator.play(move):
            move = moves.REFUSED
        other.release()
        return move

    def checkers_after(self, move: int) -> list[int]:
        """The pieces that would attack the mover's royal piece. `move` is from `fit`."""
        other = self._scratch()
        make.force(other.state, move)
        royal = other.state.royal_square(self.state.side)
        is_checked = attacks.in_check(other.state, self.state.side)
        found = attacks.attackers(other.state, royal, 1 << other.state.side) if is_checked else []
        other.release()
        return found

    def pinners(self, square: int, side: int) -> list[int]:
        other = self._scratch()
        found = attacks.pinners(other.state, square, side)
        other.release()
        return found

    def fault_of(self, move: int) -> int:
        """Which of `Tables.rules` forbids a move from `fit`, or 0."""
        other = self._scratch()
        other.state.fault = 0
        fault = 0 if other.generator.play(move) else other.state.fault
        other.release()
        return fault

    def ending(self) -> int:
        """As `goals.ending`."""
        other = self._scratch()
        ending = goals.ending(other.state)
        other.release()
        return ending

    def try_move(self, move: int) -> str | None:
        """None if a move from `fit` is illegal; else its mark: +, # or nothing."""
        other, mark = self._scratch(), None
        if move >= 0 and other.generator.play(move):
            mark = chr(other.generator.mark()).strip("\0")
        other.release()
        return mark

    def generate(self, stage: int) -> list[int]:
        """The LEGAL moves, or the CAPTURES among them."""
        other = self.generated(stage)
        found = [other.generator.buffer[index] for index in range(other.generator.end)]
        other.release()
        return found

    def generated(self, stage: int) -> "Machine":
        """A copy whose generator holds those moves. The caller releases it."""
        other = self._scratch()
        generator = other.generator
        generator.sort_army()
        while True:
            if stage == _LEGAL:
                generator.legal()
            else:
                generator.captures()
            if generator.end <= generator.capacity:
                return other
            generator.grow()
            generator.end = 0

    def moves_to(self, piece: int, target: int) -> list[int]:
        """The legal moves of a kind of the mover's pieces to a square, but for castling."""
        kind = self.state.tables.kind[codes.with_side(piece, self.state.side)]
        if not kind:
            return []
        other, found = self.generated(_LEGAL), []
        for index in range(other.generator.end):
            move = other.generator.buffer[index]
            if (
                moves.target(move) == target
                and moves.operator(moves.ungated(move))
                in (moves.STEP, moves.CAPTURE, moves.EN_PASSANT)
                and self.state.tables.kind[self.state.cells[moves.origin(move)]] == kind
            ):
                found.append(move)
        other.release()
        return found

    def has_move(self) -> bool:
        other = self._scratch()
        has_move = other.generator.has_move()
        other.release()
        return has_move

    def may_be_over(self) -> bool:
        return self.history.may_have_ended() or not self.has_move() or self.may_be_dead()

    def may_be_dead(self) -> bool:
        """False if the styles play on in a dead position, or this one is plainly none."""
        return (
            self.state.tables.minds_material
            and (material.majors(self.state) <= 1 or material.may_be_locked(self.state))
            and self.is_win_in_doubt(0)
            and self.is_win_in_doubt(1)
        )

    def is_win_in_doubt(self, side: int) -> bool:
        """False if the side plainly could still win."""
        return (
            material.may_be_too_little(self.state, side)
            or material.may_be_locked(self.state)
            or self.is_forced()
        )

    def is_forced(self) -> bool:
        """Whether the mover has few moves, or only captures."""
        other = self._scratch()
        is_forced = other.generator.is_forced(_MOST_FORCED_MOVES)
        other.release()
        return is_forced

    def perft(self, depth: int) -> int:
        """Other threads run meanwhile."""
        other = self._scratch()
        other.state.reserve(depth)
        while True:
            thread = native.release_gil()
            total = other.generator.perft(depth)
            native.take_gil(thread)
            if not other.generator.ran_out:
                break
            other.generator.grow()
        other.release()
        return total

    def feen(self) -> str:
        other = borrow()  # A spare machine lends its text buffer.
        self.write_feen(other.text)
        text = other.text.take()
        other.release()
        return text

    def write_feen(self, text: Text) -> None:
        feen.write(self.state, text)
