"""Which moves to try first: captures that win, then quiet moves that have done well before."""

from array import array
from typing import TYPE_CHECKING

from crossboard.kernel import attacks, codes, moves, native, zobrist
from crossboard.search import units
from crossboard.search.control import Control
from crossboard.search.stack import SearchStack

if TYPE_CHECKING:
    from crossboard.search.evaluation_tables import EvaluationTables


class Ordering:
    """`ranks` lies beside the generator's buffer. `merits` is how a piece's move to a square has
    done in three settings: from its origin, after the last move, and after the one before. A
    capture has only the first, which goes by what it takes."""

    def __init__(self, stack: SearchStack, control: Control) -> None:
        self.stack, self.control = stack, control
        self.state, self.generator = self.stack.state, self.stack.generator
        self.ranks = array("i", [0]) * units.MOVE_ROOM
        self.merits = array("h", [0]) * units.MERITS
        self.blindness = self.blind_spots = 0
        if not native.COMPILED:
            self.killers = native.zeros(2 * (units.MAX_PLY + 2))
            self.arrivals = native.zeros(units.MAX_PLY + 4)  # by ply + 2
            self.sources = native.zeros(units.MAX_PLY + 4)
            self.takers = native.zeros(codes.SQUARES)

    def prepare(self, evaluation_tables: "EvaluationTables") -> None:
        self.value, self.gain = evaluation_tables.value, evaluation_tables.gain
        self.has_plain_captures = evaluation_tables.has_plain_captures
        for index in range(units.MERITS):
            self.merits[index] = 0
        for index in range(2 * (units.MAX_PLY + 2)):
            self.killers[index] = 0

    # What a move is

    def mover(self, move: int) -> int:
        """The piece that stands on the target afterwards; 0 if none moves."""
        if moves.is_drop(move):
            return moves.becomes(move) or moves.origin(move)
        if moves.promotion(move) or not moves.origin(move):
            return moves.becomes(move)
        return self.state.cells[moves.origin(move)]

    def winnings(self, move: int) -> int:
        """What it takes, and gains by promoting."""
        total, target = 0, moves.target(move)
        if moves.operator(move) == moves.EN_PASSANT:
            total = self.gain[self.state.cells[target - codes.forward(self.state.side)]]
        elif moves.is_capture(move):
            total = self.gain[self.state.cells[target]]
        if moves.promotion(move):
            before = self.state.cells[moves.origin(move) or target]
            total += self.value[moves.becomes(move)] - self.value[before]
        return total

    def is_quiet(self, move: int) -> bool:
        return not moves.is_capture(move) and (not moves.becomes(move) or self.winnings(move) < 120)

    def checks_directly(self, move: int) -> bool:
        piece, target = self.mover(move), moves.target(move)
        royal = self.state.cells[codes.ROYAL_SQUARE + (self.state.side ^ 1)]
        return (
            royal != 0
            and piece != 0
            and self.state.tables.attack_groups[
                self.state.tables.delta_base[piece] + royal - target
            ]
            != 0
            and attacks.reaches(self.state, piece, target, royal, codes.CAPTURES)
        )

    def wins(self, move: int, least: int) -> bool:
        """Whether the exchange on its target, each side taking with its cheapest piece for as
        long as that pays, leaves the mover this much."""
        piece, target = self.mover(move), moves.target(move)
        is_castling = moves.operator(moves.ungated(move)) == moves.CASTLE
        if not self.has_plain_captures or not piece or is_castling:
            return True
        balance = self.winnings(move) - least
        if balance < 0 or balance >= self.gain[piece]:
            return balance >= 0
        origin = target if moves.is_drop(move) else moves.origin(move) or target
        left, victim = self.state.cells[origin], self.state.cells[target]
        self.state.cells[origin] = 0
        self.state.cells[target] = piece
        is_won = self._holds(target, balance)
        self.state.cells[origin], self.state.cells[target] = left, victim
        return is_won

    def _holds(self, target: int, balance: int) -> bool:
        """Each of `takers` is a piece and its square. One that has taken is off the board."""
        count = self._add_takers(0, self.state.side ^ 1, target)
        if not count:
            return True
        count = self._add_takers(count, self.state.side, target)
        side = self.state.side ^ 1  # This side is behind, and must take or give up.
        while True:
            square = self._cheapest(count, side, target)
            if not square:
                break
            balance = self._at_stake(self.state.cells[target]) - balance - 1
            if balance < 0:
                break
            self.state.cells[target] = self.state.cells[square]
            self.state.cells[square] = 0
            side ^= 1
        for index in range(count):
            self.state.cells[self.takers[index] % codes.PIECES] = self.takers[index] // codes.PIECES
        return side != self.state.side

    def _add_takers(self, count: int, side: int, target: int) -> int:
        for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
            square = self.state.cells[slot]
            piece = self.state.cells[square]
            if self.state.tables.attack_groups[
                self.state.tables.delta_base[piece] + target - square
            ]:
                self.takers[count] = piece * codes.PIECES + square
                count += 1
        return count

    def _cheapest(self, count: int, side: int, target: int) -> int:
        found, least = 0, units.NO_SCORE
        for index in range(count):
            square = self.takers[index] % codes.PIECES
            piece = self.state.cells[square]
            if (
                codes.is_of(piece, side)
                and self._at_stake(piece) < least
                and attacks.reaches(self.state, piece, square, target, codes.CAPTURES)
            ):
                found, least = square, self._at_stake(piece)
        return found

    def _at_stake(self, piece: int) -> int:
        return units.WON if self.state.tables.flags[piece] & codes.ROYAL else self.gain[piece]

    # The order

    def rank(self, start: int, end: int) -> None:
        killers = 2 * self.stack.ply
        for index in range(start, end):
            move = self.generator.buffer[index]
            if not self.is_quiet(move):
                rank = 16 * self.winnings(move) - self._at_stake(self.mover(move)) // 64
                rank += self.merits[self._place(self._source(move), self._arrival(move), 0, 0)] >> 2
                rank += units.WINNING if self.wins(move, -30) else -units.WINNING
            elif move == self.killers[killers] or move == self.killers[killers + 1]:
                rank = units.KILLER + (move == self.killers[killers])
            else:
                rank = self._merit(move)
                if not self.state.checked:
                    rank += units.SAFETY * self._safety(move)
                if self.checks_directly(move) and self.wins(move, 0):
                    rank += units.MOST_MERIT
                elif moves.is_drop(move):
                    rank -= units.MOST_MERIT // 32
            self.ranks[index] = rank

    def _safety(self, move: int) -> int:
        """1 if it takes a piece out of danger, and -1 if it puts one there."""
        if self.control.key != self.state.board_key:
            self.control.survey()
        piece = self.mover(move)
        if moves.is_drop(move):
            return -self._is_in_danger(piece, moves.target(move), 0)
        gain = self._is_in_danger(piece, moves.origin(move), 0)
        return gain - self._is_in_danger(piece, moves.target(move), 1)

    def _is_in_danger(self, piece: int, square: int, own_attacks: int) -> int:
        """`own_attacks` is 1 if the piece itself attacks the square, and so cannot defend it."""
        own = units.SIDE * self.state.side
        attack = self.control.squares[square] >> (units.SIDE - own) & units.STANDS - 1
        is_defended = self.control.squares[square] >> own & units.ATTACKERS > own_attacks
        return attack & (self.control.classes[piece] - units.CHEAPEST if is_defended else -1) != 0

    def bring_forward(self, start: int, end: int) -> None:
        """Put the best of these moves first."""
        best, rank = start, self.ranks[start]
        for index in range(start + 1, end):
            if self.ranks[index] > rank:
                best, rank = index, self.ranks[index]
        move = self.generator.buffer[best]
        self.generator.buffer[best], self.ranks[best] = (
            self.generator.buffer[start],
            self.ranks[start],
        )
        self.generator.buffer[start], self.ranks[start] = move, rank

    # What a lower level overlooks

    def set_blindness(self, blindness: int, seed: int) -> None:
        """For the search from the position that is set up now."""
        self.blindness = blindness
        self.blind_spots = zobrist.splitmix64(zobrist.splitmix64(seed) ^ self.state.key())

    def overlooks(self, move: int) -> bool:
        """A move that is overlooked is so wherever it comes up in one search. No way out of a check
        is, for then it would see mates that are none."""
        if not self.blindness or self.state.checked:
            return False
        # The more a move wins, the more surely it is seen. Else an army of a few strong pieces
        # would lose more by a level than one of many weak ones.
        chance = (zobrist.splitmix64(self.blind_spots ^ move) & 1023) * max(
            self.winnings(move), 150
        )
        return chance < self.blindness * self._hiddenness(move) * 150

    def _hiddenness(self, move: int) -> int:
        """A plain move has 4. People seldom miss the capture of a piece that has just moved, and
        often miss a long move, a backward one or a drop."""
        origin, target = moves.origin(move), moves.target(move)
        hiddenness = 2 if target == self.arrivals[self.stack.ply + 1] % units.ARRIVALS else 4
        if moves.is_drop(move):
            return hiddenness + 1
        ranks = codes.rank_of(target) - codes.rank_of(origin)
        distance = max(abs(ranks), abs(codes.file_of(target) - codes.file_of(origin)))
        return hiddenness + (distance > 2) + (ranks * (1 - 2 * self.state.side) < 0)

    # Learning

    def note(self, move: int) -> None:
        """Before a move is played; 0 for a null move."""
        self.arrivals[self.stack.ply + 2] = self._arrival(move)
        self.sources[self.stack.ply + 2] = self._source(move)

    def last_two_moves(self) -> int:
        return self.arrivals[self.stack.ply + 1] + units.SCATTER * self.arrivals[self.stack.ply]

    def _merit(self, move: int) -> int:
        source, arrival, total = self._source(move), self._arrival(move), 0
        for setting in range(3):
            total += self.merits[self._place(source, arrival, self.stack.ply, setting)]
        return total

    def credit(self, move: int, amount: int) -> None:
        self._credit(self._source(move), self._arrival(move), self.stack.ply, amount)

    def credit_last(self, amount: int) -> None:
        """The move that led here, if it was quiet."""
        at = self.stack.ply + 1
        if self.sources[at] < codes.PIECES and not self.stack.is_after_null():
            self._credit(self.sources[at], self.arrivals[at], self.stack.ply - 1, amount)

    def _credit(self, source: int, arrival: int, ply: int, amount: int) -> None:
        """The further a merit is from 0, the less it moves that way."""
        for setting in range(3 if source < codes.PIECES else 1):
            at = self._place(source, arrival, ply, setting)
            self.merits[at] += amount - (self.merits[at] * abs(amount) >> 13)

    def add_killer(self, move: int) -> None:
        at = 2 * self.stack.ply
        if self.killers[at] != move:
            self.killers[at + 1] = self.killers[at]
            self.killers[at] = move

    def _arrival(self, move: int) -> int:
        kind = self.state.tables.kind[self.mover(move)]
        return (2 * kind + moves.is_drop(move)) * units.ARRIVALS + moves.target(move)

    def _source(self, move: int) -> int:
        """A quiet move's origin. Another goes by what it takes."""
        if self.is_quiet(move):
            return moves.origin(move)
        return codes.PIECES + self.state.tables.kind[self.state.cells[moves.target(move)]]

    def _place(self, source: int, arrival: int, ply: int, setting: int) -> int:
        before = self.arrivals[ply + 2 - setting] if setting else source
        return (3 * before + setting) * units.SCATTER + arrival & units.MERITS - 1
