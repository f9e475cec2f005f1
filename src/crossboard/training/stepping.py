"""A ply in each of many games, in one compiled call. Callers check the size of every array."""

from array import array
from collections.abc import Callable

from crossboard.kernel import moves
from crossboard.rules.board import BaseBoard
from crossboard.training.numbering import Numbering
from crossboard.training.planes import PlaneWriter


class Slot:
    """One game of a batch. Its `count` legal moves are in its generator's buffer, and their
    numbers in `numbers`."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering, self.numbers = numbering, array("i", [0])
        self.count = self.chosen = 0

    def start(self, board: BaseBoard, max_plies: int) -> None:
        """The board must be a copy that nobody else has."""
        self.board, self.machine = board, board.machine
        self.machine.generator.allow_pass = False
        self.last_ply = self.machine.state.ply + max_plies
        self._list_moves()

    def choose(self, number: int) -> bool:
        """Whether it is legal. If so, `play` will make it."""
        for index in range(self.count):
            if self.numbers[index] == number:
                self.chosen = self.machine.generator.buffer[index]
                return True
        return False

    def play(self) -> None:
        self.count = 0  # if an error comes between, no move of the last position stays legal
        self.machine.push(self.chosen)
        self._list_moves()

    def _list_moves(self) -> None:
        generator, state = self.machine.generator, self.machine.state
        state.reserve(2)
        generator.end = self.count = 0
        while generator.legal() > generator.capacity:
            generator.grow()
            generator.end = 0
        self.machine._check_log()
        if generator.end > len(self.numbers):
            self.numbers = array("i", [0]) * len(generator.buffer)
        for index in range(generator.end):
            self.numbers[index] = self.numbering.number_of(state, generator.buffer[index])
        self.count = generator.end

    def may_have_ended(self, claim_repetitions: int, claim_plies: int) -> bool:
        """Quick, and False only if the game surely goes on. A threshold of 0 is none."""
        if not self.count or self.machine.may_have_ended:
            return True
        return (
            0 < claim_repetitions <= self.machine.history.seen
            or 0 < claim_plies <= self.machine.state.halfmove_clock
            or self._must_promote()
            or self.machine.may_be_dead()
        )

    def _must_promote(self) -> bool:
        """In sittuyin, a side may then claim stalemate."""
        for index in range(self.count):
            if not moves.becomes(self.machine.generator.buffer[index]):
                return False
        return True

    def write_mask(self, out: memoryview, at: int) -> None:
        for index in range(at, at + self.numbering.size):
            out[index] = 0
        for index in range(self.count):
            if self.numbers[index] >= 0:
                out[at + self.numbers[index]] = 1


class Stepper:
    """`conclude` is told of each game that may be over, by its index and its board, and whether it
    is out of plies. It gives the board to go on with if the game has ended, and else None."""

    def __init__(
        self,
        writer: PlaneWriter,
        numbering: Numbering,
        count: int,
        max_plies: int,
        claims: tuple[int, int],
    ) -> None:
        self.writer, self.max_plies = writer, max_plies
        self.claim_repetitions, self.claim_plies = claims
        self.slots = [Slot(numbering) for _ in range(count)]

    def start(self, index: int, board: BaseBoard) -> None:
        slot = self.slots[index]
        slot.start(board, self.max_plies)

    def board_at(self, index: int) -> BaseBoard:
        slot = self.slots[index]
        return slot.board

    def choose(self, numbers: memoryview) -> int:
        """The index of the first that is not legal, or -1."""
        for index in range(len(self.slots)):
            slot = self.slots[index]
            if not slot.choose(numbers[index]):
                return index
        return -1

    def step(
        self,
        planes: memoryview,
        masks: memoryview,
        conclude: Callable[[int, BaseBoard, bool], BaseBoard | None],
    ) -> None:
        """Play the moves that `choose` has just accepted."""
        for index in range(len(self.slots)):
            slot = self.slots[index]
            slot.play()
            is_last = slot.machine.state.ply >= slot.last_ply
            if is_last or slot.may_have_ended(self.claim_repetitions, self.claim_plies):
                board = conclude(index, slot.board, is_last)
                if board is not None:
                    slot.start(board, self.max_plies)
            self._write(slot, index, planes, masks)

    def write(self, planes: memoryview, masks: memoryview) -> None:
        for index in range(len(self.slots)):
            self._write(self.slots[index], index, planes, masks)

    def _write(self, slot: Slot, index: int, planes: memoryview, masks: memoryview) -> None:
        self.writer.write(slot.machine, slot.machine.state.side, planes, index * self.writer.size)
        slot.write_mask(masks, index * slot.numbering.size)

    def pick(self, draws: memoryview) -> None:
        """Turn a random number for each game, 0 or more, into one of its legal moves."""
        for index in range(len(self.slots)):
            slot = self.slots[index]
            draws[index] = slot.numbers[draws[index] % slot.count] if slot.count else -1
