"""A game's moves as the kernel's codes, so that it is refereed with no object made for a ply."""

from crossboard.kernel import codes, pan
from crossboard.kernel.machine import Machine
from crossboard.kernel.state import COMPILED
from crossboard.limits import MAX_PLIES
from crossboard.record.clock import Clock


class _Part:
    """Compiled, these are C arrays of a fixed size, which cost far less to make than others."""

    def __init__(self) -> None:
        self.length = 0
        if not COMPILED:
            self.written = codes.zeros(codes.PART)
            self.seconds = list(map(float, self.written))


class Script:
    """A reader that had to play the moves may vouch for them: from `played_from`, a setup and a
    count of quiet plies, they are legal and lead to `position`, with no sign of an ending."""

    last: _Part

    def __init__(self) -> None:
        self.parts: list[_Part] = []
        self.length = 0
        self.played_from: object = None
        self.position = ""

    def add(self, written: int, seconds: float) -> bool:
        """Take a move, if `unpack` could spell it just as it was written."""
        operator = written >> codes.OPERATOR
        if written < 0 or self.length == MAX_PLIES:
            return False
        if codes.DROP <= operator <= codes.DROP_CAPTURE and (
            not written & codes.FIELD or written >> codes.BECOMES & codes.FIELD
        ):
            return False
        if not self.length % codes.PART:
            self._add_part()
        self.last.written[self.last.length] = written
        self.last.seconds[self.last.length] = seconds
        self.last.length += 1
        self.length += 1
        return True

    def _add_part(self) -> None:
        self.last = _Part()
        self.parts.append(self.last)

    def unpack(self) -> list[tuple[str, float]]:
        moves = []
        for part in self.parts:
            for index in range(part.length):
                moves.append((pan.spell(part.written[index]), part.seconds[index]))
        return moves

    def set_seconds(self, seconds: list[float]) -> None:
        for ply in range(min(self.length, len(seconds))):
            part = self.parts[ply // codes.PART]
            part.seconds[ply % codes.PART] = seconds[ply]

    def is_in_time(self, mover: Clock | None, waiter: Clock | None) -> bool:
        """Charge the moves to the two clocks in turn."""
        return (mover is None or self._charge(mover, 0)) and (
            waiter is None or self._charge(waiter, 1)
        )

    def _charge(self, clock: Clock, first: int) -> bool:
        for part in self.parts:
            for index in range(first, part.length, 2):
                if not clock.spend(part.seconds[index]):
                    return False
        return True

    def time_by_readings(self, readings: list[float], mover: Clock, waiter: Clock) -> int:
        """Give each move the seconds that lead to its clock's reading; return how many could be."""
        for ply in range(min(self.length, len(readings))):
            part = self.parts[ply // codes.PART]
            clock = waiter if ply & 1 else mover
            seconds = clock.wind_to(readings[ply])
            if seconds < 0:
                return ply
            part.seconds[ply % codes.PART] = seconds
        return min(self.length, len(readings))

    def plays_on(self, machine: Machine) -> bool:
        """Whether every move is legal and rightly spelt, and none may come after the game's end."""
        for part in self.parts:
            for index in range(part.length):
                if machine.alarm or not machine.play_written(part.written[index]):
                    return False
        return machine.misspelt == 0


def pack(moves: list[tuple[str, float]]) -> Script | None:
    script = Script()
    for text, seconds in moves:
        if not script.add(pan.encode(text), seconds):
            return None
    return script


def transcribe(machine: Machine, played_from: object) -> Script:
    """The moves that a machine has played, with no times."""
    script = Script()
    for ply in range(machine.state.ply):
        move = machine.state.move_at(ply)
        if move >> codes.OPERATOR == codes.EN_PASSANT:
            move ^= (codes.EN_PASSANT ^ codes.CASTLE) << codes.OPERATOR
        script.add(move, 0.0)
        if move >> codes.OPERATOR == codes.PASS:
            played_from = None  # whether a pass is legal is for the referee to say
    if not machine.was_alarmed and not machine.may_be_over():
        script.played_from, script.position = played_from, machine.feen()
    return script
