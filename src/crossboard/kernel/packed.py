"""A game's moves as the kernel's integers, so that no object need be made for a ply."""

from crossboard.kernel import moves, native, pan
from crossboard.kernel.machine import Machine
from crossboard.limits import MAX_PLIES


class Visitor:
    """What `PackedMoves.play` calls at each ply. A compiled subclass is called in C."""

    def visit(self, machine: Machine, seconds: float) -> bool:
        """The machine stands after the ply. Return False to stop there."""
        return True


class PackedMoves:
    """A reader that had to play the moves may vouch for them: from `played_from`, a setup and a
    halfmove clock, they are legal and lead to `position`, with no sign of an ending, and
    either side could still win there."""

    def __init__(self) -> None:
        self.length = self.capacity = 0
        self.memory = bytearray()
        self.played_from: object = None
        self.position = ""

    def add_pan(self, data: bytes, start: int) -> int:
        """Take the action that starts here in a padded text. Return where it ends, or 0."""
        written, end = pan.scan(data, start)
        return end if self._add(written) else 0

    def _add(self, written: int) -> bool:
        """Only if `unpack` could spell it just as it was written."""
        if written < 0 or self.length == MAX_PLIES:
            return False
        if moves.is_drop(written) and (not moves.origin(written) or moves.becomes(written)):
            return False
        if self.length == self.capacity:
            self._grow()
        self.written[2 * self.length], self.seconds[2 * self.length + 1] = written, 0.0
        self.length += 1
        return True

    def _grow(self) -> None:
        """Each ply has two words of `memory`: its move, and its seconds."""
        self.memory = self.memory * 2 or bytearray(16 * 128)
        self.written, self.seconds = native.integers_in(self.memory), native.floats_in(self.memory)
        self.capacity = len(self.memory) // 16

    def written_at(self, ply: int) -> int:
        if not 0 <= ply < self.length:
            raise IndexError(ply)
        return self.written[2 * ply]

    def seconds_at(self, ply: int) -> float:
        return self.seconds[2 * ply + 1] if 0 <= ply < self.length else 0.0

    def set_seconds(self, ply: int, seconds: float) -> None:
        if 0 <= ply < self.length:
            self.seconds[2 * ply + 1] = seconds

    def unpack(self) -> list[tuple[str, float]]:
        return [
            (pan.spell(self.written[2 * ply]), self.seconds_at(ply)) for ply in range(self.length)
        ]

    def play(self, machine: Machine, visitor: Visitor | None) -> int:
        """Play on from the machine's ply, and return how many are then played. Stop short before
        a move that is not plainly legal. With no visitor, also where the game may have ended."""
        for ply in range(machine.state.ply, self.length):
            if visitor is None and machine.may_have_ended:
                break
            if not machine.play_written(self.written[2 * ply]):
                break
            if visitor is not None and not visitor.visit(machine, self.seconds_at(ply)):
                break
        return machine.state.ply


def pack(game: list[tuple[str, float]]) -> PackedMoves | None:
    packed = PackedMoves()
    for text, seconds in game:
        if not packed._add(pan.encode(text)):
            return None
        packed.set_seconds(packed.length - 1, seconds)
        if not 0 <= packed.seconds_at(packed.length - 1) <= 1e308:
            return None
    return packed


def played_by(machine: Machine, played_from: object) -> PackedMoves:
    """The moves that a machine has played, with no times."""
    packed = PackedMoves()
    for ply in range(machine.state.ply):
        move = machine.history.move_at(ply)
        packed._add(moves.as_written(move))
        if moves.operator(move) == moves.PASS:
            played_from = None  # whether a pass is legal is for the referee to say
    if not (
        machine.may_have_ended_before
        or machine.history.may_have_ended()
        or machine.is_win_in_doubt(0)
        or machine.is_win_in_doubt(1)
    ):
        packed.played_from, packed.position = played_from, machine.feen()
    return packed
