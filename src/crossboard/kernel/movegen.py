"""The move generator, for any pair of styles. It allocates nothing and needs no GIL.

Few moves are made to see if they are legal. The generator first marks the squares that matter to
the mover's royal piece: its own, and the paths of enemy pieces that check it or are one move of
ours from doing so. A move that touches no mark changes nothing about check, so it is legal
exactly if the mover is not in check now. Only a move that touches a mark is tested.
Under a rule that the marks cannot follow, such as explosions, every move is made and undone.
"""

from array import array

from crossboard.kernel import attacks, codes, goals, legality, make, moves, native
from crossboard.kernel.state import State
from crossboard.kernel.tables import Tables


class Generator:
    """Moves are added to `buffer` at `end`, so a search can keep each ply's list on top of the
    last. If `end` passes `capacity`, the moves beyond it were counted but not kept."""

    def __init__(self, state: State) -> None:
        self.state = state
        if not native.COMPILED:
            self.marks = native.zeros(codes.CELLS)  # a square is marked if this equals `stamp`
            self.listed = native.zeros(codes.CELLS)  # a target is listed if this equals `serial`
            self.threats = native.zeros(
                codes.SQUARES + 1
            )  # enemies aimed at or beside the royal piece
            self.reached = native.zeros(codes.SQUARES)  # one piece's moves, while they are tested
            self.occupied = native.zeros(codes.CELLS >> 6)  # a bit for a square, while sorting
            self.marked = native.zeros(codes.SQUARES + 1)  # as a list, without the royal piece's
        self.mark_count = self.stamp = self.serial = self.threat_count = self.end = 0
        self.capacity = 64
        self.grow()
        self.allow_pass = self.ran_out = self.tries_all = self.may_screen = False

    def grow(self) -> None:
        """Past its capacity, the buffer has room for all that one piece reaches."""
        self.capacity *= 4
        self.buffer = array("q", bytes(8 * (self.capacity + codes.SQUARES + 1)))
        self.ran_out = False

    def legal(self) -> int:
        """Add the legal moves, and return how many. So does the next."""
        return self._allowed(codes.MOVES | codes.CAPTURES, codes.ALL)

    def captures(self) -> int:
        return self._allowed(codes.CAPTURES, codes.ALL)

    def has_move(self) -> bool:
        if self.state.tables.rules and goals.ending(self.state):
            return False
        return self._has_any(codes.MOVES | codes.CAPTURES)

    def is_forced(self, few: int) -> bool:
        """Whether the mover has no more than a few moves, or only captures. Nothing may have been
        listed before."""
        count = self._allowed(codes.MOVES | codes.CAPTURES, few)
        if count <= few:
            return True
        for index in range(min(count, self.capacity)):
            if not moves.is_capture(self.buffer[index]):
                return False
        return self.legal() == self.captures()

    def is_past_blocking(self) -> bool:
        """Whether the mover is in a check that no drop could answer, whatever it held."""
        side = self.state.side
        if not self.state.checked or self.state.tables.operators[side] >> moves.DROP_CAPTURE & 1:
            return False
        self._mark_threats()
        piece = self.state.tables.lists[self.state.tables.droppable[side]]
        for index in range(self.mark_count if piece else 0):
            gap = self.marked[index]
            if self.state.cells[gap]:
                continue
            if self.state.tables.has_hoppers or not self._exposes(gap, gap, piece):
                return False
        return not self.tries_all

    def mark(self) -> int:
        """The sign for the move that led here: + for check, # if it has won or lost, or 0."""
        side = self.state.side
        ending = goals.ending(self.state) if self.state.tables.rules else 0
        if ending and ending & codes.WINNER != codes.DRAWN:
            return ord("#")
        if self.state.checked:
            return ord("+") if self.has_move() else ord("#")
        is_decisive = self.state.tables.side_rules[side] & codes.WINS_WITH_NO_MOVE != 0 or (
            self.state.cells[codes.ARMY_END + side] == codes.army_start(side)
            and self.state.taken != 0
        )
        return ord("#") if is_decisive and not self.has_move() else 0

    def play(self, move: int) -> bool:
        """Make a move that fits its piece, if it is legal."""
        if self.state.tables.rules:
            self.state.fault = self._owed_instead(move)
            if self.state.fault or goals.ending(self.state):
                return False
        return self._make(move)

    def _make(self, move: int) -> bool:
        """As `make.make`, but for a forbidden mate."""
        if not make.make(self.state, move):
            return False
        if (
            self.state.checked
            and moves.is_drop(move)
            and self.state.tables.flags[moves.origin(move)] & codes.DROP_MAY_NOT_MATE
            and not self._has_any(codes.MOVES | codes.CAPTURES)
        ):
            make.undo(self.state)
            return False
        return True

    def is_legal(self, move: int) -> bool:
        if not self.play(move):
            return False
        make.undo(self.state)
        return True

    def perft(self, depth: int) -> int:
        """How many lines of `depth` plies start here, unless `ran_out` is then set."""
        start = self.end
        total = self.legal()
        if depth > 1:
            self.ran_out |= self.end > self.capacity
            total = 0
            for index in range(start, start if self.ran_out else self.end):
                if make.make(self.state, self.buffer[index]):
                    total += self.perft(depth - 1)
                    make.undo(self.state)
        self.end = start
        return total

    def sort_army(self) -> None:
        """Have moves come in the order of their squares, whatever led to the position. Earlier
        moves cannot be undone after this."""
        slot = codes.army_start(self.state.side)
        for index in range(slot, self.state.cells[codes.ARMY_END + self.state.side]):
            square = self.state.cells[index]
            self.occupied[square >> 6] |= codes.WIDE_ONE << (square & 63)
        for word in range(codes.CORNER >> 6, codes.cell(0, self.state.tables.height + 1) >> 6):
            bits, self.occupied[word] = self.occupied[word], 0
            while bits:
                square = 64 * word + native.lowest_bit(bits)
                self.state.cells[slot], self.state.cells[codes.SLOTS + square] = square, slot
                slot, bits = slot + 1, bits & bits - 1

    def _allowed(self, wanted: int, most: int) -> int:
        """There is no move once the game is over, and only a drop or a capture if one is owed."""
        if self.state.tables.rules:
            rules = self.state.tables.side_rules[self.state.side]
            if goals.ending(self.state):
                return 0
            if self._owes_drop():
                return self._drops(wanted, most)
            count = self._generate(codes.CAPTURES, most) if rules & codes.MUST_CAPTURE else 0
            if count:
                return count
        return self._generate(wanted, most)

    def _owed_instead(self, move: int) -> int:
        if self._owes_drop():
            return 0 if moves.is_drop(move) else codes.OWES_DROP
        if self.state.tables.side_rules[self.state.side] & codes.MUST_CAPTURE:
            return (
                0 if moves.is_capture(move) else codes.OWES_CAPTURE * self._has_any(codes.CAPTURES)
            )
        return 0

    def _owes_drop(self) -> bool:
        if not self.state.tables.side_rules[self.state.side] & codes.MUST_DROP:
            return False
        count = self._drops(codes.MOVES | codes.CAPTURES, 0)
        self.end -= count
        return count > 0

    def _has_any(self, wanted: int) -> bool:
        count = self._generate(wanted, 0)
        self.end -= count
        return count > 0

    def _drops(self, wanted: int, most: int) -> int:
        start = self.end
        self._mark_threats()
        self._add_all_drops(wanted, start + most)
        return self.end - start

    def _generate(self, wanted: int, most: int) -> int:
        """It may stop once it has listed more than `most`."""
        start, side = self.end, self.state.side
        operators = self.state.tables.operators[side]
        self._mark_threats()
        for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
            if self.state.checked and not self._may_answer_check(self.state.cells[slot]):
                continue
            self._add_piece_moves(self.state, self.state.tables, self.state.cells[slot], wanted)
            if self.end > start + most:
                return self.end - start
        if self.state.cells[codes.GATES + side]:
            for index in range(start, min(self.end, self.capacity)):
                self._add_gatings(self.buffer[index])
        if operators & (1 << moves.DROP | 1 << moves.DROP_CAPTURE):
            self._add_all_drops(wanted, start + most)
        if operators & (1 << moves.STRIKE | 1 << moves.TRANSFORM):
            for rank in range(self.state.tables.height):
                for file in range(self.state.tables.width):
                    self._add_moves_in_place(codes.cell(file, rank), wanted)
                if self.end > start + most:
                    return self.end - start
        # A pass that only the record allows does not save a side that has no other move.
        may_pass = operators >> moves.PASS & 1 or (self.allow_pass and self.end > start)
        if may_pass and wanted & codes.MOVES and self.tries_all:
            self._add_if_legal(moves.pack(moves.PASS, 0, 0, 0))
        elif may_pass and wanted & codes.MOVES and not self.state.checked:
            self._add(moves.pack(moves.PASS, 0, 0, 0))
        return self.end - start

    # What bears on the royal piece

    def _mark_threats(self) -> None:
        self.stamp += 1
        self.may_screen, self.mark_count = False, 0
        enemy, royal = self.state.side ^ 1, self.state.cells[codes.ROYAL_SQUARE + self.state.side]
        self.marks[royal] = self.stamp
        self.tries_all = (
            self.state.tables.rules & codes.TRIES_EVERY_MOVE | self.state.cells[codes.FACING]
        ) != 0
        if self.tries_all:
            for square in range(codes.CORNER, codes.cell(0, self.state.tables.height)):
                self.marks[square] = self.stamp
        count = 0
        end = self.state.cells[codes.ARMY_END + enemy] if royal else 0
        for slot in range(codes.army_start(enemy), end):
            origin = self.threats[count] = self.state.cells[slot]
            delta = self.state.tables.delta_base[self.state.cells[origin]] + royal - origin
            count += self.state.tables.bears_on_royal[delta]
        self.threat_count = count
        for threat in range(count if self.state.attackers[enemy] else 0):
            origin = self.threats[threat]
            delta = self.state.tables.delta_base[self.state.cells[origin]] + royal - origin
            index = self.state.tables.patterns_to[delta]
            while self.state.tables.lists[index]:
                if self._mark_path(self.state.tables.lists[index], origin, royal):
                    self.may_screen = self.state.tables.has_hoppers
                index += 1

    def _mark_path(self, pattern: int, origin: int, royal: int) -> bool:
        """Unless so many pieces stand in the way that no one move could let the attack through."""
        flags = self.state.tables.pattern_flags[pattern]
        step = self.state.tables.pattern_step[pattern]
        spare = 2 if flags & codes.HOPS else 1
        square = origin + step
        while square != royal:
            spare -= self.state.cells[square] != 0
            square += step
        if spare < 0 or not flags & codes.ATTACKS:
            return False
        while square != origin:
            square -= step
            self._mark(square)
            index = self.state.tables.pattern_legs[pattern]
            while self.state.tables.lists[index]:
                self._mark(square + self.state.tables.lists[index])
                index += 1
        return True

    def _mark(self, square: int) -> None:
        self.marked[self.mark_count] = square
        self.mark_count += (self.marks[square] != self.stamp) & (
            self.state.cells[square] != codes.WALL
        )
        self.marks[square] = self.stamp

    def _may_answer_check(self, origin: int) -> bool:
        """Most pieces neither stand on a mark nor point at one."""
        piece = self.state.cells[origin]
        is_passing = self.state.passant != 0 or not self.state.ply
        if self.marks[origin] == self.stamp or (
            is_passing and self.state.tables.flags[piece] & codes.TAKES_EN_PASSANT
        ):
            return True
        patterns, base = 0, self.state.tables.delta_base[piece] - origin
        for index in range(self.mark_count):
            patterns |= self.state.tables.patterns_to[base + self.marked[index]]
        return patterns != 0

    def _exposes(self, origin: int, target: int, placed: int) -> bool:
        """Whether the mover would be in check with these two squares changed."""
        piece, victim = self.state.cells[origin], self.state.cells[target]
        royal = self.state.cells[codes.ROYAL_SQUARE + self.state.side]
        self.state.cells[origin] = 0
        self.state.cells[target] = placed
        royal, is_exposed = target if origin == royal else royal, False
        for index in range(self.threat_count):
            at = self.threats[index]
            delta = self.state.tables.delta_base[self.state.cells[at]] + royal - at
            if self.state.tables.patterns_to[delta] and at != target:
                is_exposed |= attacks.reaches(
                    self.state, self.state.cells[at], at, royal, codes.ATTACKS
                )
        self.state.cells[origin], self.state.cells[target] = piece, victim
        return is_exposed

    # Moves on the board

    def _add_piece_moves(self, state: State, tables: Tables, origin: int, wanted: int) -> None:
        """First list what the piece reaches. That is all, unless a move may promote or bear on
        check. A move is written whether it fits or not, which saves a mispredicted branch."""
        piece, by_side = state.cells[origin], state.side * codes.PIECES
        may_pass = tables.flags[piece] & codes.TAKES_EN_PASSANT != 0
        is_passing = may_pass and (state.passant != 0 or not state.ply)
        careful = tables.first_pattern[piece] if is_passing else tables.first_careful[piece]
        start = end = min(self.end, self.capacity)
        for pattern in range(tables.first_pattern[piece], careful):
            able, step = tables.pattern_flags[pattern] & wanted, tables.pattern_step[pattern]
            target = origin + step
            if tables.pattern_reach[pattern] > 1:
                last = origin + step * tables.pattern_reach[pattern]
                while target != last and not state.cells[target]:
                    self.buffer[end] = moves.pack(moves.STEP, origin, target, 0)
                    end += able & codes.MOVES
                    target += step
            needed = tables.ability_needed[by_side + state.cells[target]]
            self.buffer[end] = moves.pack(needed >> 1, origin, target, 0)
            end += able & needed != 0
        self.serial += 1
        for pattern in range(careful, tables.end_pattern[piece]):
            if tables.zones[tables.pattern_from[pattern] + origin]:
                end = self._follow(pattern, origin, wanted, is_passing, end)
        is_calm = not (state.checked | is_passing | (self.marks[origin] == self.stamp))
        if is_calm and not self.may_screen | tables.zones[tables.near_promotion[piece] + origin]:
            self.end += end - start
        else:
            self._test_moves(origin, start, end, is_calm)
        if tables.flags[piece] & codes.CASTLES and wanted & codes.MOVES:
            self._add_castling(origin)

    def _follow(self, pattern: int, origin: int, wanted: int, is_passing: bool, end: int) -> int:
        """List at `end` the moves of a pattern that needs care, and return where they end."""
        flags = self.state.tables.pattern_flags[pattern]
        screens, target = flags & codes.HOPS, origin
        for _ in range(self.state.tables.pattern_reach[pattern]):
            target += self.state.tables.pattern_step[pattern]
            victim = self.state.cells[target]
            needed = self.state.tables.ability_needed[self.state.side * codes.PIECES + victim]
            if (
                is_passing
                and not victim
                and attacks.takes_en_passant(self.state, self.state.cells[origin], origin, target)
            ):
                self.buffer[end] = moves.pack(moves.EN_PASSANT, origin, target, 0)
                end += self._is_open(pattern, 0, origin, target)
            elif flags & wanted & needed:
                self.buffer[end] = moves.pack(needed >> 1, origin, target, 0)
                end += self._is_open(pattern, flags, origin, target)
            if victim:
                if not screens or victim == codes.WALL:
                    break
                screens = 0
        return end

    def _test_moves(self, origin: int, start: int, end: int, is_calm: bool) -> None:
        """Of those that were listed, add the legal ones, each with its promotions. A calm piece's
        move is legal as it is, unless it ends on a mark or touches the zone."""
        zone = self.state.tables.promotion_zone[self.state.cells[origin]]
        is_calm = is_calm and not self.state.tables.zones[zone + origin]
        for index in range(start, end):
            self.reached[index - start] = self.buffer[index]
        for index in range(end - start):
            move, target = self.reached[index], moves.target(self.reached[index])
            if (
                self.state.checked
                and self.marks[origin] != self.stamp
                and self.marks[target] != self.stamp
                and moves.operator(move) != moves.EN_PASSANT
            ):
                continue
            if (
                is_calm
                and self.marks[target] != self.stamp
                and not self.state.tables.zones[zone + target]
            ):
                self._add(move)
            else:
                self._add_arrivals(moves.operator(move), origin, target)

    def _is_open(self, pattern: int, flags: int, origin: int, target: int) -> bool:
        """Several patterns may lead to one square. Only the first that is open lists the move."""
        if self.listed[target] == self.serial or (
            flags & codes.CONDITIONS
            and not attacks.meets_conditions(
                self.state, pattern, self.state.cells[origin], origin, target
            )
        ):
            return False
        self.listed[target] = self.serial
        return True

    def _add_arrivals(self, operator: int, origin: int, target: int) -> None:
        """A move with each promotion that it allows, and without."""
        piece = self.state.cells[origin]
        index = self.state.tables.promotions[piece]
        if (
            operator == moves.EN_PASSANT
            and self.state.tables.flags[piece] & codes.PASSES_UNPROMOTED
        ):
            index = 0
        if index and legality.may_promote(self.state, piece, origin, target):
            while self.state.tables.lists[index]:
                becomes = self.state.tables.lists[index]
                move = moves.pack(operator, origin, target, becomes)
                self._add_if_safe(move, origin, target, becomes)
                index += 1
            if not legality.may_decline(self.state, piece, target):
                return
        self._add_if_safe(moves.pack(operator, origin, target, 0), origin, target, piece)

    def _add_castling(self, king: int) -> None:
        rights = self.state.cells[codes.RIGHTS + self.state.side]
        if not rights or king != self.state.cells[codes.KING_HOME + self.state.side]:
            return
        piece, first = self.state.cells[king], king - codes.file_of(king)
        files = rights
        if not self.state.tables.flags[piece] & codes.CASTLES_ONTO_ROOK:
            files = 0
            if rights >> codes.file_of(king):
                files |= 1 << self.state.castling_landing(king, 1) - first
            if rights & (1 << codes.file_of(king)) - 1:
                files |= 1 << self.state.castling_landing(king, -1) - first
        for file in range(self.state.tables.width):
            if files >> file & 1 and (
                legality.operator_of(self.state, piece, king, first + file) == moves.CASTLE
            ):
                self._add_if_legal(moves.pack(moves.CASTLE, king, first + file, 0))

    def _add_gatings(self, move: int) -> None:
        """Add a listed move again with each piece that may enter behind it."""
        origin, target = moves.origin(move), moves.target(move)
        if moves.becomes(move):
            return
        self._add_entries(origin, target)
        if moves.operator(move) == moves.CASTLE:
            rook = target
            while not self.state.cells[rook]:
                rook += 1 if target > origin else -1
            self._add_entries(rook, origin)

    def _add_entries(self, origin: int, target: int) -> None:
        index = self.state.tables.gated[self.state.side] if self.state.has_gate(origin) else 0
        while self.state.tables.lists[index]:
            move = moves.pack(moves.GATED, origin, target, self.state.tables.lists[index])
            self._add_if_legal(legality.resolve(self.state, move))
            index += 1

    # Drops, captures in place and transforms

    def _add_moves_in_place(self, target: int, wanted: int) -> None:
        there, operators = self.state.cells[target], self.state.tables.operators[self.state.side]
        if there and operators >> moves.STRIKE & 1:
            self._add_if_legal(legality.resolve(self.state, moves.pack(moves.STRIKE, 0, target, 0)))
        index = self.state.tables.transforms[there] if wanted & codes.MOVES else 0
        while self.state.tables.lists[index]:
            becomes = self.state.tables.lists[index]
            index += 1
            move = legality.resolve(self.state, moves.pack(moves.TRANSFORM, 0, target, becomes))
            self._add_if_legal(move)
            if move >= 0 and self.state.tables.flags[there] & codes.PROMOTES_APART:
                self._add_promoting_steps(target, becomes)

    def _add_promoting_steps(self, origin: int, becomes: int) -> None:
        for target in range(codes.CORNER, codes.cell(0, self.state.tables.height)):
            if not self.state.cells[target]:
                move = moves.pack(moves.STEP, origin, target, becomes)
                self._add_if_legal(legality.resolve(self.state, move))

    def _add_all_drops(self, wanted: int, stop_past: int) -> None:
        """It stops once `end` has passed `stop_past`."""
        side = self.state.side
        index = self.state.tables.droppable[side]
        while self.state.tables.lists[index] and self.end <= stop_past:
            if self.state.cells[codes.hand_cell(side, self.state.tables.lists[index])]:
                self._add_drops(self.state.tables.lists[index], wanted)
            index += 1

    def _add_drops(self, piece: int, wanted: int) -> None:
        operators = self.state.tables.operators[self.state.side]
        may_place = operators >> moves.DROP & 1 and wanted & codes.MOVES
        zone, width = self.state.tables.drop_zone[piece], self.state.tables.width
        if self.state.checked and not (self.tries_all or operators >> moves.DROP_CAPTURE & 1):
            for index in range(self.mark_count if may_place and zone else 0):
                target = self.marked[index]
                if (
                    not self.state.cells[target]
                    and self.state.tables.zones[zone + target]
                    and not legality.is_file_full(self.state, piece, codes.file_of(target))
                ):
                    self._add_drop(moves.DROP, piece, target)
            return
        # A piece that is put down can expose the royal one only as a screen.
        is_free = may_place and not (
            self.state.checked
            or self.tries_all
            or self.state.tables.has_hoppers
            or operators >> moves.DROP_CAPTURE & 1
            or self.state.tables.flags[piece] & codes.DROP_MAY_NOT_MATE
        )
        for file in range(width if zone else 0):
            if legality.is_file_full(self.state, piece, file):
                continue
            start = end = min(self.end, self.capacity)
            for rank in range(self.state.tables.height):
                target = codes.cell(file, rank)
                fits = (self.state.cells[target] == 0) & self.state.tables.zones[zone + target]
                if is_free:
                    self.buffer[end] = moves.pack(moves.DROP, piece, target, 0)
                    end += fits
                elif fits and may_place:
                    self._add_drop(moves.DROP, piece, target)
                elif operators >> moves.DROP_CAPTURE & 1 and legality.may_drop(
                    self.state, moves.DROP_CAPTURE, piece, target
                ):
                    self._add_drop(moves.DROP_CAPTURE, piece, target)
            self.end += end - start

    def _add_drop(self, operator: int, piece: int, target: int) -> None:
        if self.state.checked and self.marks[target] != self.stamp:
            return
        move = moves.pack(operator, piece, target, 0)
        if self.state.tables.side_rules[self.state.side] & codes.DROPS_PROMOTED:
            index = self.state.tables.promotions[piece]
            while self.state.tables.lists[index]:
                becomes = self.state.tables.lists[index]
                self._add_if_legal(moves.pack(operator, piece, target, becomes))
                index += 1
        # A drop checks with its own piece, or as the screen of one that hops.
        royal = self.state.cells[codes.ROYAL_SQUARE + (self.state.side ^ 1)]
        delta = self.state.tables.delta_base[piece] + (royal or target) - target
        if self.state.tables.flags[piece] & codes.DROP_MAY_NOT_MATE and (
            self.state.tables.attack_groups[delta] or self.state.tables.has_hoppers
        ):
            self._add_if_legal(move)
            self._mark_threats()  # Looking for a reply has marked the other side's threats.
        else:
            self._add_if_safe(move, target, target, piece)

    # Adding

    def _add_if_safe(self, move: int, origin: int, target: int, placed: int) -> None:
        if moves.operator(move) == moves.EN_PASSANT:  # En passant changes a third square.
            self._add_if_legal(move)
        elif self.marks[origin] == self.stamp or self.marks[target] == self.stamp:
            if self.tries_all:
                self._add_if_legal(move)
            elif not self._exposes(origin, target, placed):
                self._add(move)
        elif not self.state.checked:
            self._add(move)

    def _add_if_legal(self, move: int) -> None:
        if move >= 0 and self._make(move):
            make.undo(self.state)
            self._add(move)

    def _add(self, move: int) -> None:
        if self.end < self.capacity:
            self.buffer[self.end] = move
        self.end += 1
