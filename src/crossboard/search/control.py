"""Which squares each side attacks, and where each piece may go, as the evaluation needs them."""

from array import array
from typing import TYPE_CHECKING

from crossboard.kernel import attacks, codes, native
from crossboard.kernel.state import State
from crossboard.search import units

if TYPE_CHECKING:
    from crossboard.search.evaluation_tables import EvaluationTables


class Control:
    """After `survey`, these are by square: `squares`, which is what stands there and who attacks
    it; a piece's `moves` to where no piece of the cheapest class attacks; and its `hits` around the
    enemy's royal piece. `checks` lists moves that might check, by origin and target. `key` is that
    of the position.

    A ray is one pattern from one square, with what the edges and the zones leave of it worked out
    beforehand. `first_rays` says, by kind and square, where a piece's rays start."""

    def __init__(self, state: State) -> None:
        self.state = state
        if not native.COMPILED:
            self.squares = native.zeros(codes.CELLS)
            self.moves, self.hits = native.zeros(codes.CELLS), native.zeros(codes.CELLS)
            self.order, self.checks = native.zeros(codes.SQUARES), native.zeros(codes.SQUARES)
        self.check_count = self.key = 0

    def prepare(self, evaluation_tables: "EvaluationTables") -> None:
        self.tables, self.classes = evaluation_tables.tables, evaluation_tables.classes
        self.key = 0
        rays, first_rays = array("i"), array("i", [0]) * codes.CELLS
        # By kind and by the way from the royal piece: 1 if that is a step, plus 2 if it is a check.
        aims = bytearray(2 * codes.CELLS)
        for kind in evaluation_tables.kinds_in_order():
            piece = kind.spellings[0]
            for origin in range(codes.CELLS):
                first_rays.append(len(rays))
                for pattern in range(
                    self.tables.first_pattern[piece], self.tables.end_pattern[piece]
                ):
                    self._add_rays(rays, pattern, piece, origin)
            for delta in range(-codes.CELLS, codes.CELLS):
                is_check = abs(delta) < codes.NO_DELTA and (
                    self.tables.attack_groups[self.tables.delta_base[piece] - delta] != 0
                )
                aims.append((abs(delta) <= 1 or abs(abs(delta) - codes.ROW) <= 1) + 2 * is_check)
        first_rays.append(len(rays))
        self.memory = bytearray(rays), bytearray(first_rays), bytes(aims)
        self.rays = native.small_integers_in(self.memory[0])
        self.first_rays = native.small_integers_in(self.memory[1])
        self.aims = native.signed_bytes_in(self.memory[2])

    def _is_on_board(self, square: int) -> bool:
        return (
            codes.CORNER <= square < codes.cell(0, self.tables.height)
            and codes.file_of(square) < self.tables.width
        )

    def _add_rays(self, rays: "array[int]", pattern: int, piece: int, origin: int) -> None:
        """A pattern with conditions other than a screen has a ray for each square."""
        flags, step = self.tables.pattern_flags[pattern], self.tables.pattern_step[pattern]
        if (
            not self._is_on_board(origin)
            or flags & (codes.FACES | codes.NEEDS_UNMOVED)
            or not self.tables.zones[self.tables.pattern_from[pattern] + origin]
        ):
            return
        targets, target = [], origin + step
        for _ in range(self.tables.pattern_reach[pattern]):
            if not self._is_on_board(target):
                break
            if self.tables.zones[self.tables.pattern_to[pattern] + target]:
                targets.append(target)
            target += step
        own, enemy = units.SIDE * codes.side_of(piece), units.SIDE * (codes.side_of(piece) ^ 1)
        attack = (flags & codes.ATTACKS != 0) << own
        barred = (
            units.STANDS << own
            | (0 if flags & codes.CAPTURES else units.STANDS << enemy)
            | (0 if flags & codes.MOVES else units.EMPTY)
            | (0 if self.classes[piece] == units.CHEAPEST else units.CHEAPEST << enemy)
        )
        effects = [attack, attack * self.classes[piece], barred]
        legs, condition = self.tables.pattern_legs[pattern], flags & codes.CONDITIONS
        if condition in (0, codes.HOPS) and targets:
            rays.extend((targets[0], targets[len(targets) - 1], step, *effects, condition, 0))
        elif targets == [origin + step] and not (
            condition & ~(codes.ZONED | codes.LAME)
            or (flags & codes.LAME and self.tables.lists[legs + 1])
        ):
            leg = origin + self.tables.lists[legs]
            rays.extend((origin + step, origin + step, step, *effects, flags & codes.LAME, leg))
        else:
            for target in targets:
                rays.extend((target, target, step, *effects, codes.CONDITIONS, pattern))

    def survey(self) -> None:
        """The cheapest pieces go first, since a square that they attack is no use to the others."""
        self.key = self.state.board_key
        for square in range(codes.CORNER, codes.cell(0, self.tables.height)):
            self.squares[square] = units.EMPTY
        count = self.state.cells[codes.ARMY_END] + self.state.cells[codes.ARMY_END + 1]
        count -= codes.army_start(0) + codes.army_start(1)
        first, last = 0, count - 1
        for side in range(2):
            for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
                square = self.order[first] = self.order[last] = self.state.cells[slot]
                self.squares[square] = units.STANDS << units.SIDE * side
                is_cheapest = self.classes[self.state.cells[square]] == units.CHEAPEST
                first, last = first + is_cheapest, last + is_cheapest - 1
        self.check_count = 0
        for index in range(count):
            self._mark(self.order[index])

    def _mark(self, origin: int) -> None:
        piece, rays = self.state.cells[origin], self.rays
        kind = self.tables.kind[piece]
        royal = self.state.cells[codes.ROYAL_SQUARE + (codes.side_of(piece) ^ 1)]
        aims = (2 * kind + 1) * codes.CELLS - royal if royal else 0
        ray = self.first_rays[kind * codes.CELLS + origin]
        end = self.first_rays[kind * codes.CELLS + origin + 1]
        moves = self.hits[origin] = 0
        while ray < end:
            target = self._first_target(ray, origin) if rays[ray + units.CONDITION] else rays[ray]
            while target:
                square = self.squares[target]
                self.squares[target] = square + rays[ray + units.ATTACK] | rays[ray + units.CLASS]
                moves += not square & rays[ray + units.BARRED]
                if self.aims[aims + target]:
                    self.hits[origin] += self.aims[aims + target] & (rays[ray + units.ATTACK] != 0)
                    if self.aims[aims + target] > 1 and not square & rays[ray + units.BARRED]:
                        self.checks[self.check_count] = origin * codes.PIECES + target
                        self.check_count += self.check_count < codes.SQUARES - 1
                if target == rays[ray + units.LAST] or not square & units.EMPTY:
                    break
                target += rays[ray + units.STEP]
            ray += units.RAY
        self.moves[origin] = moves

    def _first_target(self, ray: int, origin: int) -> int:
        """Of a ray that has a condition; 0 if that is not met."""
        target, about = self.rays[ray], self.rays[ray + units.LEG]
        if self.rays[ray + units.CONDITION] == codes.LAME:
            return 0 if self.state.cells[about] else target
        if self.rays[ray + units.CONDITION] == codes.CONDITIONS:
            piece = self.state.cells[origin]
            return target * attacks.meets_conditions(self.state, about, piece, origin, target)
        while target != self.rays[ray + units.LAST]:
            target += self.rays[ray + units.STEP]
            if self.state.cells[target - self.rays[ray + units.STEP]]:
                return target
        return 0
