"""What a game's past means for its end: repeated positions, and makruk's count.

This only says, cheaply, that the game may have ended. `rules/endings` gives the ruling.
"""

from array import array

from crossboard.kernel import codes, entry, moves, native
from crossboard.kernel.state import State


class History:
    """`seen` is how often this position has occurred, and `deadline` the ply on which a running
    count draws the game. `limit` is that count's length in plies, or 0 if none runs."""

    def __init__(self, state: State) -> None:
        self.state = state
        if not native.COMPILED:
            self.chain_ends = native.zeros(entry.CHAINS)
        self.end = entry.SIZE  # no entry starts at 0, which ends a chain
        self.seen = self.deadline = self.limit = self.first_limit = 0
        self.entries = array("Q", bytes(8 * entry.SIZE * 64))
        self.shared, self.shared_plies = bytearray(), -1

    def restart(self) -> None:
        self._clear()
        self.deadline = self.limit = self.first_limit = 0
        self._append(0)

    def copy_from(self, other: "History") -> None:
        self._clear()
        self.reserve(other.end // entry.SIZE)
        for index in range(other.end):
            self.entries[index] = other.entries[index]
        for at in range(1, other.end // entry.SIZE):
            self.chain_ends[self.entries[at * entry.SIZE + entry.KEY] & entry.CHAINS - 1] = (
                at * entry.SIZE
            )
        self.end, self.seen, self.deadline = other.end, other.seen, other.deadline
        self.limit, self.first_limit = other.limit, other.first_limit

    def _clear(self) -> None:
        for at in range(1, self.end // entry.SIZE):
            self.chain_ends[self.entries[at * entry.SIZE + entry.KEY] & entry.CHAINS - 1] = 0
        self.end, self.shared_plies = entry.SIZE, -1

    def resume_count(self, limit: int) -> None:
        """At the first position, whose halfmove clock says how much has been counted."""
        self.limit = self.first_limit = limit
        self.deadline = max(limit - self.state.halfmove_clock + 1, 0)
        self.entries[entry.SIZE + entry.DEADLINE] = self.deadline | limit << entry.LIMIT

    def reserve(self, plies: int) -> None:
        while self.end + plies * entry.SIZE > len(self.entries):
            self.entries = array("Q", bytes(self.entries) * 2)

    def advance(self, move: int) -> bool:
        """Take note of the move just made, and say whether it may have ended the game. There must
        be room for it."""
        changes_material = self.state.taken != 0 or moves.becomes(move) != 0
        if self.state.tables.has_count:
            self._count(changes_material)
        self._append(move)
        return self.may_have_ended() if changes_material else self._is_past_a_limit()

    def retreat(self) -> None:
        """Forget the last position. It must not be the first."""
        self.end, self.shared_plies = self.end - entry.SIZE, -1
        chain = self.entries[self.end + entry.KEY] & entry.CHAINS - 1
        self.chain_ends[chain] = self.entries[self.end + entry.EARLIER]
        self.seen = self.entries[self.end - entry.SIZE + entry.SEEN]
        self.limit = self.entries[self.end - entry.SIZE + entry.DEADLINE] >> entry.LIMIT
        self.deadline = self.entries[self.end - entry.SIZE + entry.DEADLINE] - (
            self.limit << entry.LIMIT
        )

    def move_at(self, ply: int) -> int:
        """The move that was made after `ply` others."""
        if not 0 <= ply < self.end // entry.SIZE - 2:
            raise IndexError(ply)
        return self.entries[(ply + 2) * entry.SIZE + entry.MOVE]

    def all_moves(self) -> bytearray:
        """All that were made, as 64-bit integers."""
        return self.shared_moves()[: 8 * self.state.ply]

    def shared_moves(self) -> bytearray:
        """The same, with room for more. Those in it never change, so callers share it until a move
        is taken back or the room runs out."""
        plies = self.end // entry.SIZE - 2
        start, found = self.shared_plies, self.shared
        if not 0 <= start <= plies <= len(found) // 8:
            found, start = native.new_bytearray(8 * (plies + plies // 2 + 32)), 0
        played = native.integers_in(found)
        for ply in range(start, plies):
            played[ply] = self.entries[(ply + 2) * entry.SIZE + entry.MOVE]
        self.shared, self.shared_plies = found, plies
        return found

    def earlier_move(self, plies: int) -> int:
        """The move that was made so many plies before the last. There must be one."""
        return self.entries[self.end - (plies + 1) * entry.SIZE + entry.MOVE]

    def plies_repeated(self, times: int) -> int:
        """How many plies ago the earliest of this position's last `times` occurrences was."""
        at = self.end - entry.SIZE
        for _ in range(min(times, self.seen) - 1):
            at = self._find(self.entries[at + entry.EARLIER], self.entries[at + entry.KEY])
        return (self.end - at) // entry.SIZE - 1

    def most_seen(self) -> int:
        """How often the commonest of the positions with the other side to move has occurred."""
        most = 0
        for at in range(self.end // entry.SIZE - 2, 0, -2):
            most = max(most, self.entries[at * entry.SIZE + entry.SEEN])
        return most

    def may_have_ended(self) -> bool:
        has_majors = self.state.material >> codes.MAJORS & codes.COUNT
        return self._is_past_a_limit() or (self.state.tables.minds_material and not has_majors)

    def _find(self, at: int, key: int) -> int:
        while at and self.entries[at + entry.KEY] != key:
            at = self.entries[at + entry.EARLIER]
        return at

    def _append(self, move: int) -> None:
        key = self.state.key()
        last = self.chain_ends[key & entry.CHAINS - 1]
        same = self._find(last, key)
        self.seen = self.entries[same + entry.SEEN] + 1
        self.entries[self.end + entry.KEY] = key
        self.entries[self.end + entry.EARLIER] = last
        self.entries[self.end + entry.SEEN] = self.seen
        self.entries[self.end + entry.DEADLINE] = self.deadline | self.limit << entry.LIMIT
        self.entries[self.end + entry.MOVE] = move
        self.chain_ends[key & entry.CHAINS - 1] = self.end
        self.end += entry.SIZE

    def _is_past_a_limit(self) -> bool:
        return (
            0 < self.state.tables.repetitions <= self.seen
            or 0 < self.state.tables.move_limit <= self.state.halfmove_clock
            or (self.limit != 0 and self.deadline <= self.state.ply)
        )

    def _count(self, changes_material: bool) -> None:
        """Start the count, or start it again when a king is laid bare."""
        has_pawns, few = (
            self.state.material >> codes.PAWNS & codes.COUNT,
            self.state.tables.count_from,
        )
        if has_pawns and not few:
            return
        side = self.state.side
        ours = self.state.cells[codes.ARMY_END + side] - codes.army_start(side)
        theirs = self.state.cells[codes.ARMY_END + (side ^ 1)] - codes.army_start(side ^ 1)
        if has_pawns and min(ours, theirs) == 1:
            return
        if theirs == 1:
            took_pawn = self.state.tables.flags[self.state.taken] & codes.PAWN
            if ours == 1 or not took_pawn or self.state.tables.counts_from_zero:
                return
            # The bare king has itself taken the last pawn, so its count began with that move.
            limit, counted = self._moves_to_mate(side), 2 * (ours + theirs) - 1
        elif ours == 1 and (changes_material or not self.deadline):
            limit = self._moves_to_mate(side ^ 1)
            counted = 0 if self.state.tables.counts_from_zero else 2 * (ours + theirs)
        elif not self.deadline and ours <= (few or ours):
            limit, counted = self.state.tables.count_limit, 0
        else:
            return
        if limit:
            self.deadline = self.state.ply + max(2 * limit - counted + 1, 0)
            self.limit = 2 * limit

    def _moves_to_mate(self, side: int) -> int:
        """How many moves this side has to mate a bare king."""
        row = 0
        while self.state.tables.count_rows[row]:
            found = self.state.count_of(side, self.state.tables.count_rows[row])
            if found >= self.state.tables.count_rows[row + 1]:
                return self.state.tables.count_rows[row + 2]
            row += 3
        return self.state.tables.count_limit
