"""What a game's past means for its end: repeated positions, quiet plies and makruk's count.

This only raises the alarm, cheaply. `rules/endings.py` confirms it and gives the ruling.
"""

from array import array

from crossboard.kernel import codes
from crossboard.kernel.state import COMPILED, State


class History:
    """`seen` is how often the hash of this position has occurred, `quiet` the plies since a
    capture or a pawn's move, and `deadline` the ply on which a running count draws the game."""

    def __init__(self, state: State) -> None:
        self.state = state
        if not COMPILED:
            self.latest = codes.zeros(codes.BUCKETS)
        self.length = self.seen = self.quiet = self.deadline = 0
        self.capacity = 8
        self.entries = array("q", bytes(8 * codes.ENTRY * self.capacity))

    def restart(self, quiet: int) -> None:
        for index in range(self.length):
            self.latest[
                self.entries[index * codes.ENTRY + codes.IDENTITY] >> 8 & codes.BUCKETS - 1
            ] = 0
        self.length = self.deadline = 0
        self.quiet = quiet
        self._append()

    def advance(self, move: int) -> bool:
        """Take note of the move just made, and say whether it may have ended the game."""
        changed = self.state.taken != 0 or move >> codes.BECOMES & codes.FIELD != 0
        self.quiet += 1
        if self.state.taken or self.state.tables.flags[self.state.moved] & codes.PAWN:
            self.quiet = 0
        if self.state.tables.count_limit and not self.state.census >> codes.PAWNS & codes.COUNT:
            self._count(changed)
        self._append()
        return self.may_be_over() if changed else self._past_a_limit()

    def _append(self) -> int:
        if self.length == self.capacity:
            self._grow()
        identity = self.state.identity()
        bucket = identity >> 8 & codes.BUCKETS - 1
        earlier = self.latest[bucket]
        while earlier and self.entries[(earlier - 1) * codes.ENTRY + codes.IDENTITY] != identity:
            earlier = self.entries[(earlier - 1) * codes.ENTRY + codes.EARLIER]
        self.seen = self.entries[(earlier - 1) * codes.ENTRY + codes.SEEN] + 1 if earlier else 1
        entry = self.length * codes.ENTRY
        self.entries[entry + codes.IDENTITY] = identity
        self.entries[entry + codes.EARLIER] = self.latest[bucket]
        self.entries[entry + codes.SEEN] = self.seen
        self.entries[entry + codes.QUIET] = self.quiet
        self.entries[entry + codes.DEADLINE] = self.deadline
        self.length += 1
        self.latest[bucket] = self.length
        return 0

    def _grow(self) -> None:
        self.entries = array("q", bytes(self.entries) * 2)
        self.capacity *= 2

    def retreat(self) -> None:
        """Forget the last position. It must not be the first."""
        self.length -= 1
        entry = self.length * codes.ENTRY
        self.latest[self.entries[entry + codes.IDENTITY] >> 8 & codes.BUCKETS - 1] = self.entries[
            entry + codes.EARLIER
        ]
        entry -= codes.ENTRY
        self.seen = self.entries[entry + codes.SEEN]
        self.quiet = self.entries[entry + codes.QUIET]
        self.deadline = self.entries[entry + codes.DEADLINE]

    def may_be_over(self) -> bool:
        return self._past_a_limit() or (
            self.state.tables.minds_material and not self.state.census >> codes.MAJORS & codes.COUNT
        )

    def _past_a_limit(self) -> bool:
        return (
            0 < self.state.tables.repetitions <= self.seen
            or 0 < self.state.tables.move_limit <= self.quiet
            or 0 < self.deadline <= self.state.ply
        )

    def _army(self, side: int) -> int:
        return self.state.census >> codes.ARMY + side * codes.ARMY_WIDTH & codes.COUNT

    def _count(self, changed: bool) -> None:
        """Start the count, or start it again when a king is laid bare. No pawn is unpromoted."""
        side = self.state.side
        total = self._army(0) + self._army(1)
        if self._army(side ^ 1) == 1:
            if self._army(side) == 1 or not self.state.tables.flags[self.state.taken] & codes.PAWN:
                return
            # The bare king has itself taken the last pawn, so its count began with that move.
            left = 2 * (self._limit_against(side ^ 1) - total) + 1
        elif self._army(side) == 1 and (changed or not self.deadline):
            left = 2 * (self._limit_against(side) - total)
        elif not self.deadline:
            left = 2 * self.state.tables.count_limit
        else:
            return
        self.deadline = self.state.ply + max(left + 1, 0)

    def _limit_against(self, side: int) -> int:
        """How many moves the other side has to mate this side's bare king."""
        row = 0
        while self.state.tables.count_rows[row]:
            found = 0
            for rank in range(self.state.tables.height):
                for file in range(self.state.tables.width):
                    piece = self.state.cells[codes.CORNER + rank * codes.ROW + file]
                    found += (
                        self.state.tables.kind[piece] == self.state.tables.count_rows[row]
                        and piece & codes.SECOND != side * codes.SECOND
                    )
            if found >= self.state.tables.count_rows[row + 1]:
                return self.state.tables.count_rows[row + 2]
            row += 3
        return self.state.tables.count_limit
