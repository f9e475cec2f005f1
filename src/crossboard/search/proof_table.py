"""What the search for a mate has found of each position, in memory of a fixed size."""

from crossboard.kernel import codes, zobrist
from crossboard.kernel.state import State
from crossboard.search import units


class ProofTable:
    """`to_prove` and `to_refute` are about how many more positions it takes to show that the
    attacker mates, or does not. If the first is 0, `plies` is the mate's length. If the second is,
    there is none within `plies`.

    An entry is four words: the key, the attacker's hand, the defender's, and the numbers. A
    bucket has its keys side by side, so that a miss reads little memory. Hands are
    kept apart since a result holds for many: the side that succeeds could `spare` some pieces, and
    there is `room` for the other to hold some more. Each of these has seven bits for a kind."""

    def __init__(self, state: State, megabytes: int) -> None:
        self.state, words = state, 1 << (megabytes << 17).bit_length() - 1
        self.words, self.mask = memoryview(bytearray(8 * words)).cast("Q"), words - 4 * units.BUCKET
        self.key = self.attackers = self.defenders = 0
        self.to_prove = self.to_refute = self.plies = self.spare = self.room = 0

    def locate(self, attacker: int, salt: int) -> None:
        """Turn to the present position. Those with another `salt` are kept apart."""
        self.key = self.state.board_key ^ self.state.passant_key ^ zobrist.splitmix64(salt)
        self.attackers, self.defenders = self._packed(attacker), self._packed(attacker ^ 1)
        if self.state.tables.rules or (self.attackers | self.defenders) & units.HAND_GUARDS:
            self.key ^= self.state.hand_key
            self.attackers = self.defenders = 0

    def _packed(self, side: int) -> int:
        """If the hand does not fit, it is all guards."""
        index, packed, shift = self.state.tables.droppable[side], 0, 0
        while self.state.tables.lists[index]:
            count = self.state.cells[codes.hand_cell(side, self.state.tables.lists[index])]
            if count > 31 or (count and shift > 56):
                return units.HAND_GUARDS
            packed |= count << min(shift, 56)
            index, shift = index + 1, shift + 7
        return packed

    def find(self, left: int) -> bool:
        """For a mate within `left` plies. Of several that are known, the shortest."""
        first, is_found, shortest = self.key & self.mask, False, left + 1
        for at in range(first, first + units.BUCKET):
            if self.words[at] != self.key:
                continue
            data = self.words[at + 3 * units.BUCKET]
            to_prove, to_refute, plies = data >> 38, data >> 14 & units.ENDLESS, data >> 7 & 127
            attackers, defenders = self.words[at + units.BUCKET], self.words[at + 2 * units.BUCKET]
            if not to_prove:
                holds = plies < shortest and _covers(self.attackers, attackers)
                holds = holds and _covers(defenders, self.defenders)
                shortest = plies if holds else shortest
            elif not to_refute:
                holds = plies >= left and _covers(attackers, self.attackers)
                holds = holds and _covers(self.defenders, defenders)
            else:
                holds = not is_found and attackers == self.attackers and defenders == self.defenders
            if holds:
                self.to_prove, self.to_refute, self.plies = to_prove, to_refute, plies
                is_found = True
                if not to_prove:
                    self.spare, self.room = self.attackers - attackers, defenders - self.defenders
                else:
                    self.spare, self.room = self.defenders - defenders, attackers - self.attackers
        return is_found

    def store(self, to_prove: int, to_refute: int, plies: int, nodes: int) -> None:
        """With `spare` and `room`, if it is settled. It takes the place of the position's unsettled
        entry, or else of the cheapest one."""
        first = place = self.key & self.mask
        for at in range(first, first + units.BUCKET):
            data = self.words[at + 3 * units.BUCKET]
            if (
                self.words[at] == self.key
                and self.words[at + units.BUCKET] == self.attackers
                and self.words[at + 2 * units.BUCKET] == self.defenders
                and data >> 38 != 0
                and data >> 14 & units.ENDLESS != 0
            ):
                place = at
                break
            if data & 127 < self.words[place + 3 * units.BUCKET] & 127:
                place = at
        cost = 1 + 4 * (not to_prove or not to_refute)
        while nodes:
            cost, nodes = cost + 1, nodes >> 1
        attackers, defenders = self.attackers, self.defenders
        self.room = self.fewest(self.room, units.HAND_ROOM)
        if not to_prove:
            self.spare = self.fewest(self.spare, attackers)
            attackers, defenders = attackers - self.spare, defenders + self.room
        elif not to_refute:
            self.spare = self.fewest(self.spare, defenders)
            attackers, defenders = attackers + self.room, defenders - self.spare
        self.words[place], self.words[place + units.BUCKET] = self.key, attackers
        self.words[place + 2 * units.BUCKET] = defenders
        self.words[place + 3 * units.BUCKET] = to_prove << 38 | to_refute << 14 | plies << 7 | cost

    def fewest(self, one: int, other: int) -> int:
        """Of each kind."""
        is_more = (one | units.HAND_GUARDS) - other & units.HAND_GUARDS
        return one ^ (one ^ other) & is_more - (is_more >> 6)

    def kinds_in(self, hand: int) -> int:
        """As many as can be of each kind that it has."""
        has = (hand | units.HAND_GUARDS) - (units.HAND_GUARDS >> 6) & units.HAND_GUARDS
        return has - (has >> 6)


def _covers(more: int, fewer: int) -> bool:
    """Whether one hand has all that the other has. A kind that it lacks borrows from its guard."""
    return (more | units.HAND_GUARDS) - fewer & units.HAND_GUARDS == units.HAND_GUARDS
