"""What a position is worth without a search.

It is a sum of counts times weights, and of a network's output if there is one. Each has a value for
the opening and one for the ending, and the pieces that are left decide the mix.
"""

from array import array
from math import hypot, sqrt
from typing import TYPE_CHECKING

from crossboard.kernel import attacks, codes, native
from crossboard.kernel.state import State
from crossboard.search import units
from crossboard.search.control import Control
from crossboard.search.nnue import Accumulator
from crossboard.styles import terms

if TYPE_CHECKING:
    from crossboard.search.evaluation_tables import EvaluationTables

# The tables by the difference of two squares have this at their middle. They are wide enough
# that a missing royal piece, whose square is 0, is far from everything.
_OFFSETS = [
    ((delta + 16) % codes.ROW - 16, (delta + 16) // codes.ROW)
    for delta in range(-codes.CELLS, codes.CELLS)
]
_DISTANCES = [max(abs(file), abs(rank)) for file, rank in _OFFSETS]
_CLOSENESS = [round(units.ONE * (2 / (1 + max(hypot(*each), 1)) - 0.35)) for each in _OFFSETS]
_SHELTER = [units.ONE // rank if abs(file) < 2 and 0 < rank < 3 else 0 for file, rank in _OFFSETS]
_ROOTS = [round(units.ONE * sqrt(count)) for count in range(64)]


class Evaluator:
    """After `evaluate`, `opening` is how much of the opening is left, and `scale` how much of a
    lead counts, both in 64ths."""

    def __init__(self, state: State) -> None:
        self.state, self.is_tracing = state, False
        self.accumulator, self.control = Accumulator(state), Control(state)
        self.distances, self.closeness, self.roots = _DISTANCES, _CLOSENESS, _ROOTS
        self.shelter = _SHELTER
        self.prepared: EvaluationTables | None = None
        if not native.COMPILED:
            self.soldiers = native.zeros(2 * codes.ROW)  # by side and file + 1: a bit for a rank
            self.army, self.officers, self.held, self.besiegers = [0, 0], [0, 0], [0, 0], [0, 0]
            self.soldier_count = [0, 0]
        self.opening = self.scale = self.early_force = 0

    def prepare(self, evaluation_tables: "EvaluationTables") -> None:
        if evaluation_tables is self.prepared:
            return
        self.prepared = evaluation_tables
        self.tables, self.first_force = evaluation_tables.tables, evaluation_tables.first_force
        self.accumulator.prepare(evaluation_tables)
        self.control.prepare(evaluation_tables)
        self.force, self.usual_mobility = evaluation_tables.force, evaluation_tables.usual_mobility
        self.classes, self.roles = evaluation_tables.classes, evaluation_tables.roles
        self.weights, self.nearness = evaluation_tables.weights, evaluation_tables.nearness
        first, second = evaluation_tables.pairing.styles
        self.needs_mating_force = not (self.tables.rules or first.drops or second.drops)
        self.stalemate_draws = first.endings.stalemate == second.endings.stalemate == "draw"
        self.placed = array("q", bytes(8 * len(self.nearness)))  # by kind and square
        for kind in evaluation_tables.kinds.values():
            piece = kind.spellings[0]
            for square in range(codes.CORNER, codes.cell(0, self.tables.height)):
                self.placed[self.tables.kind[piece] * codes.CELLS + square] = self._place(
                    piece, square
                )

    def trace(self, counts: "array[float]", first: int) -> None:
        """From `first` on, add what `evaluate` counts, by kind and term, in 64ths."""
        self.counts, self.first_count, self.is_tracing = counts, first, True
        self.evaluate()
        self.is_tracing = False

    def evaluate(self) -> int:
        """For the side to move."""
        self.control.survey()
        self.early_force = 0
        first = self._army(0) + self._hand(0)
        second = self._army(1) + self._hand(1)
        first += self._relations(0) + self._royal(0) + self._safe_checks(0)
        second += self._relations(1) + self._royal(1) + self._safe_checks(1)

        total = second - first if self.state.side else first - second
        if self.accumulator.width:
            total += self.accumulator.judge()
        late = (total + units.OPENING // 2 & units.OPENING - 1) - units.OPENING // 2
        early = total - late >> 32
        self.opening = min(max(self.early_force * 85 // self.first_force - 13, 0), units.ONE)
        score = early * self.opening + late * (units.ONE - self.opening)
        self.scale = self._scale(self.state.side ^ (score < 0))
        points = min(abs(score) * self.scale >> 18, units.MOST_POINTS)
        return points if score > 0 else -points

    def _term(self, piece: int, term: int, count: int) -> int:
        index = self.tables.kind[piece] * terms.COUNT + term
        if self.is_tracing:
            self.counts[self.first_count + index] += count
        return self.weights[index] * count

    def _scale(self, leader: int) -> int:
        """A lead is worth little with no pawn to promote and too few pieces to mate."""
        if self.soldier_count[leader] or not self.needs_mating_force:
            return units.ONE
        if self.officers[leader] < (380 if self.stalemate_draws else 1):
            return units.ONE // 16
        if self.stalemate_draws and self.officers[leader] - self.officers[leader ^ 1] < 380:
            return units.ONE // 4
        return units.ONE

    # Each piece by itself

    def _place(self, piece: int, square: int) -> int:
        file, rank = codes.file_of(square), self._rank(square, codes.side_of(piece))
        width, height = self.tables.width, self.tables.height
        nearness = self.nearness[self.tables.kind[piece] * codes.CELLS + square]
        return (
            self._term(piece, terms.VALUE, units.ONE)
            + self._term(piece, terms.ADVANCE, units.ONE * rank // height - units.ONE // 4)
            + self._term(piece, terms.CENTRAL_FILE, self._central(file, width))
            + self._term(piece, terms.CENTRAL_RANK, self._central(rank, height))
            + self._term(piece, terms.MIDDLE_FILE, units.ONE * (abs(2 * file + 1 - width) < 2))
            + self._term(piece, terms.BACK_RANK, units.ONE * (rank == 0))
            + self._term(piece, terms.FAR_HALF, units.ONE * (2 * rank >= height))
            + self._term(piece, terms.NEAR_GOAL, nearness)
        )

    def _rank(self, square: int, side: int) -> int:
        return self.tables.height - 1 - codes.rank_of(square) if side else codes.rank_of(square)

    def _central(self, place: int, size: int) -> int:
        """From about -1 at an edge to a half in the middle."""
        offset = 2 * place + 1 - size
        return units.ONE // 2 - 2 * units.ONE * offset * offset // (size * size)

    def _army(self, side: int) -> int:
        total = seen = 0
        for file in range(codes.ROW):
            self.soldiers[side * codes.ROW + file] = 0
        self.army[side] = self.officers[side] = self.soldier_count[side] = self.besiegers[side] = 0
        for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
            square = self.state.cells[slot]
            piece = self.state.cells[square]
            kind, role = self.tables.kind[piece], self.roles[piece]
            if self.is_tracing:
                self._place(piece, square)
            total += self.placed[kind * codes.CELLS + square]
            self.army[side] += self.force[piece]
            if role & units.SOLDIER:
                self.soldier_count[side] += 1
                file = side * codes.ROW + codes.file_of(square) + 1
                self.soldiers[file] |= 1 << codes.rank_of(square)
            else:
                if not role & units.CONFINED:
                    self.officers[side] += self.force[piece]
                if not role & units.COUNTS_AT_HOME or (
                    2 * self._rank(square, side) < self.tables.height
                ):
                    self.early_force += self.force[piece]
                total += self._term(piece, terms.PAIR, units.ONE * (seen >> (kind & 63) & 1))
                seen |= codes.WIDE_ONE << (kind & 63)
            self.besiegers[side] += self.control.hits[square] != 0
        return total

    def _hand(self, side: int) -> int:
        total = self.held[side] = 0
        index = self.tables.droppable[side]
        while self.tables.lists[index]:
            piece = self.tables.lists[index]
            index += 1
            count = min(self.state.cells[codes.hand_cell(side, piece)], 40)
            if count:
                total += self._term(piece, terms.IN_HAND, units.ONE * count)
                total += self._term(piece, terms.FIRST_IN_HAND, units.ONE)
                self.held[side] += min(self.force[piece], 400) * min(count, 2)
        return total

    def _control(self, side: int, square: int) -> int:
        return self.control.squares[square] >> units.SIDE * side & units.STANDS - 1

    # The pieces together

    def _line(self, piece: int, origin: int, royal: int) -> int:
        """A piece that points at the enemy's royal one may pin, or lack only a screen."""
        patterns = self.tables.patterns_to[self.tables.delta_base[piece] + royal - origin]
        step = self.tables.pattern_step[self.tables.lists[patterns]]
        between, square = 0, origin + step
        while square != royal:
            between += self.state.cells[square] != 0
            square += step
        total = self._term(piece, terms.IN_LINE, units.ONE)
        if between < 3:
            total += self._term(piece, terms.NONE_BETWEEN + between, units.ONE)
        return total

    def _relations(self, side: int) -> int:
        total = 0
        royal = self.state.cells[codes.ROYAL_SQUARE + side]
        other = self.state.cells[codes.ROYAL_SQUARE + (side ^ 1)]
        for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
            square = self.state.cells[slot]
            piece = self.state.cells[square]
            mobility = self.roots[min(self.control.moves[square], 63)] - self.usual_mobility[piece]
            total += self._term(piece, terms.MOBILITY, mobility)
            if not self.control.moves[square]:
                total += self._term(piece, terms.TRAPPED, units.ONE)
            if self.control.hits[square]:
                total += self._term(
                    piece, terms.ATTACKS_ROYAL, units.ONE * self.control.hits[square]
                )
            if other and self.tables.attack_groups[self.tables.delta_base[piece] + other - square]:
                total += self._line(piece, square, other)
            if not self.soldiers[side * codes.ROW + codes.file_of(square) + 1]:
                total += self._term(piece, terms.OPEN_FILE, units.ONE)
            if square == royal:
                continue
            defence, attack = self._control(side, square), self._control(side ^ 1, square)
            if defence:
                total += self._term(piece, terms.DEFENDED, units.ONE)
            if attack:
                is_threatened = attack & self.classes[piece] - units.CHEAPEST != 0
                term = (
                    terms.THREATENED
                    if is_threatened
                    else terms.ATTACKED
                    if defence
                    else terms.HANGING
                )
                total += self._term(piece, term, units.ONE)
                if side != self.state.side and term != terms.ATTACKED:
                    total += self._term(piece, terms.EN_PRISE, units.ONE)
            if royal:
                at = codes.CELLS + (square - royal) * (1 - 2 * side)
                total += self._term(piece, terms.NEAR_OWN_ROYAL, self.closeness[at])
                total += self._term(piece, terms.SHIELDS_ROYAL, self.shelter[at])
            if other:
                at = codes.CELLS + square - other
                total += self._term(piece, terms.NEAR_ENEMY_ROYAL, self.closeness[at])
            if self.tables.flags[piece] & codes.PAWN:
                total += self._pawn(piece, square, side)
        return total

    def _pawn(self, piece: int, square: int, side: int) -> int:
        total, rank = 0, codes.rank_of(square)
        own = side * codes.ROW + codes.file_of(square) + 1
        enemy = own ^ codes.ROW
        ahead = (1 << rank) - 1 if side else 0x10000 - (2 << rank)
        beside = self.soldiers[own - 1] | self.soldiers[own + 1]
        if not beside:
            total += self._term(piece, terms.ISOLATED, units.ONE)
        elif beside << 1 >> rank & (6 if side else 3):
            advance = 2 * units.ONE * self._rank(square, side) // self.tables.height
            total += self._term(piece, terms.CONNECTED, advance)
        if self.soldiers[own] & ahead:
            return total + self._term(piece, terms.DOUBLED, units.ONE)
        if (self.soldiers[enemy - 1] | self.soldiers[enemy] | self.soldiers[enemy + 1]) & ahead:
            return total
        nearness = self.nearness[self.tables.kind[piece] * codes.CELLS + square]
        stop = square + codes.forward(side)
        total += self._term(piece, terms.PASSED, nearness)
        if not self.state.cells[stop] and not self._control(side ^ 1, stop):
            total += self._term(piece, terms.PASSED_FREE, nearness)
        lead = self._steps_of_royal(side ^ 1, stop) - self._steps_of_royal(side, stop)
        return total + self._term(piece, terms.PASSED_ESCORTED, nearness * lead)

    def _steps_of_royal(self, side: int, square: int) -> int:
        royal = self.state.cells[codes.ROYAL_SQUARE + side]
        return min(self.distances[codes.CELLS + square - royal], 5)

    # The royal pieces

    def _royal(self, side: int) -> int:
        royal, enemy = self.state.cells[codes.ROYAL_SQUARE + side], side ^ 1
        if not royal:
            return 0
        piece = self.state.cells[royal]
        flights = weak = pressure = holes = 0
        for around in range(9):
            square = royal + (around // 3 - 1) * codes.ROW + around % 3 - 1
            if square == royal or self.state.cells[square] == codes.WALL:
                continue
            attack = self._control(enemy, square) & units.ATTACKERS
            defence = self._control(side, square) & units.ATTACKERS
            pressure += min(attack, 3)
            weak += (attack != 0) & (attack >= defence)
            flights += (self.state.cells[square] | attack) == 0
            holes += (self.state.cells[square] == 0) & (defence <= 1)
        siege = min(self.besiegers[enemy], 6) * pressure
        hand = min(self.held[enemy], 1600) * units.ONE // 800
        total = (
            self._term(piece, terms.TO_MOVE, units.ONE * (side == self.state.side))
            + self._term(piece, terms.FLIGHTS, self.roots[flights])
            + self._term(piece, terms.WEAK_SQUARES, units.ONE * weak)
            + self._term(piece, terms.SIEGE, units.ONE * siege // 4)
            + self._term(piece, terms.SIEGE_WITH_HAND, hand * (pressure + weak) // 2)
            + self._term(piece, terms.OPEN_TO_DROPS, hand * holes)
        )
        if self.state.cells[codes.RIGHTS + side]:
            total += self._term(piece, terms.MAY_CASTLE, units.ONE)
        if self.army[side] < 550 and self.officers[enemy] > self.army[side] + 200:
            # A network has seen few bare kings, so this must outweigh what it makes of one.
            times = 4 if self.needs_mating_force and not self.army[side] else 1
            total += self._term(piece, terms.CORNERED, times * self._cornered(royal, enemy))
        if self.tables.checks_to_win[enemy]:
            given = self.state.checks_given(enemy)
            left = max(self.tables.checks_to_win[enemy] - given, 1)
            total += self._term(piece, terms.CHECKS_TAKEN, units.ONE * min(given, 8) // left)
        return total

    def _cornered(self, royal: int, enemy: int) -> int:
        """To be mated, it must be driven to an edge, with the other royal piece near."""
        other = self.state.cells[codes.ROYAL_SQUARE + enemy]
        central = self._central(codes.file_of(royal), self.tables.width)
        central += self._central(codes.rank_of(royal), self.tables.height)
        return (units.ONE - central) // 4 + 6 * max(
            8 - self.distances[codes.CELLS + royal - other], 0
        )

    def _safe_checks(self, side: int) -> int:
        """One for each piece that could check where it would not be taken."""
        royal = self.state.cells[codes.ROYAL_SQUARE + (side ^ 1)]
        total = last = 0
        for index in range(self.control.check_count):
            piece = self.state.cells[self.control.checks[index] // codes.PIECES]
            square = self.control.checks[index] % codes.PIECES
            if (
                piece != last
                and codes.side_of(piece) == side
                and not self._control(side ^ 1, square)
                and attacks.reaches(self.state, piece, square, royal, codes.CAPTURES)
            ):
                total += self._term(piece, terms.SAFE_CHECK, units.ONE)
                last = piece
        index = self.tables.droppable[side] if royal and self.held[side] else 0
        while self.tables.lists[index]:
            piece = self.tables.lists[index]
            index += 1
            if self.state.cells[codes.hand_cell(side, piece)] and self._checks_by_drop(
                piece, royal
            ):
                total += self._term(piece, terms.DROP_CHECK, units.ONE)
        return total

    def _checks_by_drop(self, piece: int, royal: int) -> bool:
        """On a square that nothing defends, or only the royal piece against a supported drop."""
        side = codes.side_of(piece)
        for pattern in range(self.tables.first_pattern[piece], self.tables.end_pattern[piece]):
            square = royal - self.tables.pattern_step[pattern]
            if self.tables.pattern_flags[pattern] & codes.CAPTURES and not self.state.cells[square]:
                defence = self._control(side ^ 1, square)
                is_royal_alone = defence == self.classes[self.state.cells[royal]] + 1
                if not defence or (is_royal_alone and self._control(side, square)):
                    return True
        return False
