"""The clocks. They never look at the time of day: they are told how long each move took."""

from crossboard.kernel.tree import Tree
from crossboard.notation import Side, Status
from crossboard.notation.side import Winner
from crossboard.record.schema import Period

# Some 95,000 years. Times saturate here, so that no sum of three overflows 64 bits.
LONGEST = 3 * 10**18


def _microseconds(seconds: float) -> int:
    return int(seconds * 1e6 + 0.5) if seconds < LONGEST / 1e6 else LONGEST


class Clock:
    """`left` is in microseconds; `moves_left` counts down a quota, and is 0 in a bank."""

    def __init__(self, periods: tuple[Period, ...]) -> None:
        self.periods = periods
        self.has_flagged = False
        self._enter(0)

    def _enter(self, period: int) -> None:
        current = self.periods[period]
        self.period = period
        self.time = self.left = _microseconds(current.time)
        self.inc = _microseconds(current.inc)
        self.delay = _microseconds(current.delay)
        self.quota = self.moves_left = min(current.moves or 0, LONGEST)
        self.carry = current.carry

    def _runs_on(self) -> bool:
        """Whether a move that outlasts this period goes on in the next."""
        return self.quota <= 1 and self.period + 1 < len(self.periods)

    @property
    def seconds(self) -> float:
        return self.left / 1e6

    def copy(self) -> "Clock":
        other = Clock.__new__(Clock)  # Reading the period again would cost more than the rest.
        other.periods, other.period, other.has_flagged = self.periods, self.period, self.has_flagged
        other.time, other.inc, other.delay, other.carry = (
            self.time,
            self.inc,
            self.delay,
            self.carry,
        )
        other.left, other.quota, other.moves_left = self.left, self.quota, self.moves_left
        return other

    def time_to_flag(self) -> float:
        """The longest that the next move may take."""
        clock, total = self.copy(), self.delay + self.left
        while clock._runs_on():
            clock._enter(clock.period + 1)
            total = min(total + clock.left, LONGEST)
        return total / 1e6

    def periods_left(self) -> int:
        """The current one counts, until the flag falls."""
        return 0 if self.has_flagged else len(self.periods) - self.period

    def run(self, seconds: float) -> bool:
        """Let a move's time pass, from its start. If the flag falls, return False with nothing
        left."""
        spent = max(_microseconds(seconds) - self.delay, 0)
        while spent > self.left:
            if not self._runs_on():
                self.run_out()
                return False
            spent -= self.left
            self._enter(self.period + 1)
        self.left -= spent
        return True

    def run_out(self) -> None:
        while self._runs_on():
            self._enter(self.period + 1)
        self.left, self.has_flagged = 0, True

    def spend(self, seconds: float) -> bool:
        """Charge one whole move, and say whether it was made in time."""
        inc = self.inc
        if not self.run(seconds):
            return False
        self.left = min(self.left + inc, LONGEST)
        if self.quota == 1:
            self.left = self.time
        elif self.quota:
            self.moves_left -= 1
            if not self.moves_left:
                saved = self.left if self.carry else 0
                self._enter(min(self.period + 1, len(self.periods) - 1))
                self.left = min(self.left + saved, LONGEST)
        return True

    def wind_to(self, seconds_left: float) -> float:
        """Charge the move after which the clock showed this. Return how long it took, which is
        negative if no move in time could leave that much."""
        allowed = self.left
        self.spend(0)
        spent = self.left - _microseconds(seconds_left)
        self.left -= spent
        return spent / 1e6 if spent <= allowed else -1


class Clocks:
    """The two sides' clocks, which run in turn. A side with no periods has None."""

    def __init__(self, first: tuple[Period, ...], second: tuple[Period, ...], turn: Side) -> None:
        self.first = Clock(first) if first else None
        self.second = Clock(second) if second else None
        self.is_seconds_turn = turn == "second"

    def running(self) -> Clock | None:
        return self.second if self.is_seconds_turn else self.first

    def left(self) -> dict[Side, float | None]:
        """The seconds that each side has in its current period."""
        return {
            "first": None if self.first is None else self.first.left / 1e6,
            "second": None if self.second is None else self.second.left / 1e6,
        }

    def copy(self) -> "Clocks":
        other = Clocks((), (), "second" if self.is_seconds_turn else "first")
        other.first = None if self.first is None else self.first.copy()
        other.second = None if self.second is None else self.second.copy()
        return other

    def run(self, seconds: float) -> bool:
        """Let time pass within a move, and say whether the flag is still up."""
        clock = self.running()
        return clock is None or clock.run(seconds)

    def spend(self, seconds: float) -> bool:
        """Charge one whole move, and say whether it was made in time."""
        clock = self.running()
        self.is_seconds_turn = not self.is_seconds_turn
        return clock is None or clock.spend(seconds)

    def spend_all(self, tree: Tree, stop: int) -> int:
        """Charge the first `stop` moves, and return how many of them were made in time."""
        if self.first is not None or self.second is not None:
            for ply in range(stop):
                if not self.spend(tree.seconds(tree.node_at(ply + 1))):
                    return ply
        return stop

    def settle(self, status: Status | None, winner: Winner | None, to_move: Side) -> None:
        """Run out the clock of a side that lost on time: a record need not hold the late move."""
        if status == Status.TIME_LIMIT and winner != to_move:
            clock = self.first if to_move == "first" else self.second
            if clock is not None:
                clock.run_out()

    def time_by_readings(self, tree: Tree) -> int:
        """Each move has its clock's reading for its seconds. Give it the seconds that lead to that,
        and return for how many moves that could be done."""
        for ply in range(tree.length):
            clock, node = self.running(), tree.node_at(ply + 1)
            self.is_seconds_turn = not self.is_seconds_turn
            seconds = -1.0 if clock is None else clock.wind_to(tree.seconds(node))
            if seconds < 0:
                return ply
            tree.set_seconds(node, seconds)
        return tree.length
