"""One position, what attacks what in it, and making and unmaking moves that are known to fit."""

from array import array

from crossboard.kernel import codes
from crossboard.kernel.tables import Tables

COMPILED = not __file__.endswith(".py")

STRAYED = -1  # in place of a count of castling rights, once the king has moved
HAND_KEY = 12_289


class State:
    """Marks that stand for rights stay on the board as the setup had them. The rights themselves
    are `rights` and `passant`, and `shown_at` brings the marks up to date.

    `armies` lists the squares of each side's pieces, in no order, up to its entry in `army_ends`;
    `slots` says where in it a square is."""

    def __init__(self) -> None:
        if not COMPILED:  # compiled, these are C arrays that start as codes.zeros
            self.cells = codes.zeros(codes.HANDS + 2 * codes.PIECES)
            self.held = codes.zeros(2 * codes.PIECES)  # the cells of the hands that were ever used
            self.armies = codes.zeros(2 * codes.SQUARES)
            self.slots = codes.zeros(codes.CELLS)
            self.army_ends = [0, 0]
            self.aims = [0, 0]
            self.royal = [0, 0]
            self.rights = [0, 0]
            self.first_rights = [0, 0]
        self.held_kinds = self.side = self.ply = self.moved = self.taken = 0
        self.passant = 0  # the pawn that may be taken en passant
        self.checked = False
        self.key = self.census = self.change = 0
        self.capacity = 8
        self.trail = array("q", bytes(8 * codes.FRAME * self.capacity))

    # Setting up and looking

    def set_up(
        self, tables: Tables, board: dict[int, int], hands: list[dict[int, int]], side: int
    ) -> None:
        """Fill a new state. `board` has a piece, or 0, for every square."""
        self.tables = tables
        self.side = side
        self.army_ends[1] = codes.SQUARES
        for square in range(codes.CELLS):
            self.cells[square] = 0 if square in board else codes.WALL
        for square, piece in board.items():
            self.change = 0
            self._set(square, piece)
            if tables.flags[piece] & codes.ROYAL:
                self.royal[piece // codes.SECOND & 1] = square
        self._take_aim(0)
        self._take_aim(1)
        for holder, hand in enumerate(hands):
            for piece, count in hand.items():
                self.change = 0
                self._hold(holder, piece, count)
        for square, piece in board.items():
            self.rights[piece // codes.SECOND & 1] += self.has_right(square)
        self.first_rights[0], self.first_rights[1] = self.rights[0], self.rights[1]
        self.checked = self.in_check(side)
        for square, piece in board.items():
            if (
                tables.flags[piece] & codes.JUST_PASSED
                and piece & codes.SECOND != side * codes.SECOND
            ):
                self.passant = square
                if self._can_be_taken_passing():
                    break
                self.passant = 0

    def copy_position(self, other: "State") -> None:
        """Become `other`, which has made no moves."""
        self.tables = other.tables
        for index in range(self.held_kinds):
            self.cells[self.held[index]] = 0
        for index in range(codes.CELLS):
            self.cells[index] = other.cells[index]
        for index in range(other.held_kinds):
            slot = other.held[index]
            self.held[index] = slot
            self.cells[slot] = other.cells[slot]
        for side in range(2):
            self.royal[side] = other.royal[side]
            self.rights[side] = other.rights[side]
            self.first_rights[side] = other.first_rights[side]
            self.aims[side] = other.aims[side]
            self.army_ends[side] = other.army_ends[side]
            for index in range(side * codes.SQUARES, other.army_ends[side]):
                self.armies[index] = other.armies[index]
                self.slots[other.armies[index]] = index
        self.held_kinds = other.held_kinds
        self.side = other.side
        self.passant = other.passant
        self.checked = other.checked
        self.key = other.key
        self.census = other.census
        self.ply = self.moved = self.taken = 0

    def piece_at(self, square: int) -> int:
        return self.cells[square]

    def shown_at(self, square: int) -> int:
        """The piece as FEEN writes it."""
        piece = self.cells[square]
        if square == self.passant and piece:
            return piece & ~codes.PREFIX | codes.MINUS
        flags = self.tables.flags[piece]
        if flags & (codes.FLEETING_MARK | codes.HAS_RIGHT | codes.CASTLING_MARK) and self.ply:
            side = piece // codes.SECOND & 1
            if (
                flags & codes.FLEETING_MARK
                or self.rights[side] == STRAYED
                or (
                    flags & codes.CASTLING_MARK
                    and self.first_rights[side]
                    and not self.rights[side]
                )
            ):
                return piece & ~codes.PREFIX | codes.BARE
        return piece

    def hand(self, holder: int) -> dict[int, int]:
        slots = sorted([self.held[index] for index in range(self.held_kinds)])
        return {
            (slot - codes.HANDS) % codes.PIECES: self.cells[slot]
            for slot in slots
            if self.cells[slot] and (slot - codes.HANDS) // codes.PIECES == holder
        }

    def royal_square(self, side: int) -> int:
        return self.royal[side & 1]

    def has_right(self, square: int) -> bool:
        """Whether a marked rook stands here that its unmoved king could one day castle with."""
        flags = self.tables.flags[self.cells[square]]
        king = self.royal[self.cells[square] // codes.SECOND & 1]
        if not flags & codes.HAS_RIGHT or king // codes.ROW != square // codes.ROW:
            return False
        if self.rights[self.cells[square] // codes.SECOND & 1] == STRAYED:
            return False
        flags = self.tables.flags[self.cells[king]]
        if flags & codes.CASTLES_ONTO_ROOK:
            return True
        return flags & codes.CASTLES_TWO_FILES != 0 and abs(king - square) > 2

    def castling_rooks(self) -> list[int]:
        return [square for square in range(codes.CORNER, codes.CELLS) if self.has_right(square)]

    def identity(self) -> int:
        """A hash that is the same for positions that repeat. Rights are only ever lost, so within
        one game their number says which they are."""
        first, second = max(self.rights[0], 0), max(self.rights[1], 0)
        return (
            self.key + (self.passant * 2 + self.side) * 1021 + first * 8_388_593 + second * 77_773
        )

    def move_at(self, ply: int) -> int:
        """The move that was made after `ply` others."""
        if not 0 <= ply < self.ply:
            raise IndexError(ply)
        return self.trail[ply * codes.FRAME]

    # Attacks

    def reaches(self, piece: int, origin: int, target: int, ability: int) -> bool:
        """Whether a gait with this ability takes the piece there, whatever stands on the target."""
        index = self.tables.way_lists[self.tables.ways[piece] + target - origin]
        while self.tables.lists[index]:
            gait = self.tables.lists[index]
            index += 1
            flags = self.tables.gait_flags[gait]
            if not flags & ability:
                continue
            if flags & codes.CONDITIONS:
                if self.meets_conditions(gait, piece, origin, target):
                    return True
                continue
            step = self.tables.gait_step[gait]
            square = origin + step
            while square != target and not self.cells[square]:
                square += step
            if square == target:
                return True
        return False

    def meets_conditions(self, gait: int, piece: int, origin: int, target: int) -> bool:
        """The slow test of a gait that points at the target: zones, legs and screens."""
        flags = self.tables.gait_flags[gait]
        if (
            not self.tables.zones[self.tables.gait_from[gait] + origin]
            or not self.tables.zones[self.tables.gait_to[gait] + target]
            or (flags & codes.NEEDS_UNMOVED and not self.tables.flags[piece] & codes.UNMOVED)
            or (
                flags & codes.FACES
                and not self.tables.flags[self.cells[target]] & codes.MAY_NOT_FACE
            )
        ):
            return False
        step = self.tables.gait_step[gait]
        square = origin
        screen = 0
        while square != target:
            if square != origin and self.cells[square]:
                if screen or not flags & codes.HOPS:
                    return False
                screen = square
            index = self.tables.gait_legs[gait]
            while self.tables.lists[index]:
                if self.cells[square + self.tables.lists[index]]:
                    return False
                index += 1
            square += step
        if flags & codes.LANDS_BEHIND:
            return screen + step == target and screen != 0
        return screen != 0 or not flags & codes.HOPS

    def attacked(self, square: int, side: int, ability: int) -> bool:
        for index in range(side * codes.SQUARES, self.army_ends[side]):
            origin = self.armies[index]
            piece = self.cells[origin]
            if self._aim(piece, origin, square) and self.reaches(piece, origin, square, ability):
                return True
        return False

    def in_check(self, side: int) -> bool:
        return (
            self.aims[side ^ 1] != 0
            and self.royal[side] != 0
            and self.attacked(self.royal[side], side ^ 1, codes.ATTACKS)
        )

    def _is_newly_checked(self, side: int, origin: int, target: int) -> bool:
        """Whether a side that was not in check is so after a change on just these two squares."""
        if not self.royal[side]:
            return False
        centre = (side ^ 1) * codes.DELTAS + codes.NO_DELTA - self.royal[side]
        affected = self.tables.bearings[centre + origin] | self.tables.bearings[centre + target]
        return self.aims[side ^ 1] & affected != 0 and self.in_check(side)

    def _aim(self, piece: int, origin: int, target: int) -> int:
        return self.tables.aims[self.tables.ways[piece] + target - origin]

    def _take_aim(self, side: int) -> None:
        """Count a side's aim anew, when the other's royal piece has moved."""
        aim = 0
        for index in range(side * codes.SQUARES, self.army_ends[side]):
            origin = self.armies[index]
            aim += self._aim(self.cells[origin], origin, self.royal[side ^ 1])
        self.aims[side] = aim

    def attackers(self, target: int) -> list[int]:
        return [
            origin
            for origin in range(codes.CORNER, codes.CELLS)
            if self.cells[origin] > codes.WALL
            and self.reaches(self.cells[origin], origin, target, codes.ATTACKS)
        ]

    def safe_passage(self, target: int) -> bool:
        """Whether the mover's king crosses no attacked square on its way along the rank."""
        king = self.royal[self.side]
        piece = self.cells[king]
        step = 1 if target > king else -1
        square = king + step
        safe = True
        self.cells[king] = 0
        while safe and (target - square) * step > 0:
            safe = not self.attacked(square, self.side ^ 1, codes.ATTACKS)
            square += step
        self.cells[king] = piece
        return safe

    def may_take_passing(self, piece: int, origin: int, target: int) -> bool:
        """Whether stepping onto the empty target takes a pawn that has just passed over it."""
        victim = target + (codes.ROW if self.side else -codes.ROW)
        if victim != self.passant and (
            self.ply
            or not self.tables.flags[self.cells[victim]] & codes.JUST_PASSED
            or self.cells[victim] & codes.SECOND == piece & codes.SECOND
        ):
            return False
        return self.reaches(piece, origin, target, codes.PASSING)

    def _can_be_taken_passing(self) -> bool:
        target = self.passant + (-codes.ROW if self.side else codes.ROW)
        index = self.tables.passing_steps[self.side]
        while self.tables.lists[index] and not self.cells[target]:
            origin = target - self.tables.lists[index]
            index += 1
            piece = self.cells[origin]
            if (
                self.tables.flags[piece] & codes.TAKES_EN_PASSANT
                and piece & codes.SECOND == self.side * codes.SECOND
                and self.reaches(piece, origin, target, codes.PASSING)
            ):
                move = codes.EN_PASSANT
                if self.play(move << codes.OPERATOR | target << codes.TARGET | origin):
                    self.undo()
                    return True
        return False

    # Making and unmaking

    def play(self, move: int) -> bool:
        """Make a move that fits its piece. If it leaves the mover in check, change nothing."""
        operator = move >> codes.OPERATOR
        origin = move & codes.FIELD
        target = move >> codes.TARGET & codes.FIELD
        placed = move >> codes.BECOMES & codes.FIELD
        side = self.side
        enemy = side ^ 1
        royal = self.royal[side]
        self._save(move)
        self.passant = self.taken = 0
        if operator <= codes.CAPTURE:
            piece = self.cells[origin]
            placed = placed or self.tables.after_move[piece]
            if operator == codes.CAPTURE:
                self._take(target)
            if self.tables.flags[piece] & codes.ROYAL:
                self.royal[side] = target
                self.rights[side] = STRAYED
            elif self.tables.flags[piece] & codes.HAS_RIGHT:
                self._lose_right(origin)
            self._shift(origin, target, placed)
        elif operator == codes.DROP:
            piece = placed = origin
            origin = target
            self._hold(side, piece, -1)
            self._set(target, piece)
        else:
            piece = self._play_unusual(operator, origin, target, placed)
            placed = 0

        if royal != self.royal[side]:
            self._take_aim(enemy)
            exposed = self.in_check(side)
        elif self.checked or not placed:
            exposed = self.in_check(side)
        else:
            exposed = self._is_newly_checked(side, origin, target)
        self.side = enemy
        self.trail[self.ply * codes.FRAME + codes.CHANGES - 1] = self.change
        self.ply += 1
        if exposed:
            self.undo()
            return False
        if placed:
            self.checked = self._is_newly_checked(enemy, origin, target)
        else:
            self.checked = self.in_check(enemy)
        if (
            abs(target - origin) == 2 * codes.ROW
            and self.tables.flags[placed] & codes.DOUBLE_STEPS
            and operator == codes.STEP
        ):
            self.passant = target
            if not self._can_be_taken_passing():
                self.passant = 0
            self.taken = 0
        self.moved = piece
        return True

    def _play_unusual(self, operator: int, origin: int, target: int, becomes: int) -> int:
        """Make any other action, and return the piece that acts, if one does."""
        side = self.side
        piece = 0
        if operator == codes.CASTLE:
            piece = self.cells[origin]
            step = 1 if target > origin else -1
            rook = target
            while not self.cells[rook]:
                rook += step
            partner = self.cells[rook]
            if rook == target:  # written as the king onto its rook
                file = 6 if step > 0 else 2
                target = origin - origin % codes.ROW + file
            self._set(origin, 0)
            self._set(rook, 0)
            self._set(target, self.tables.after_move[piece])
            self._set(target - step, self.tables.after_move[partner])
            self.royal[side] = target
            self.rights[side] = STRAYED
        elif operator == codes.EN_PASSANT:
            piece = self.cells[origin]
            self._take(target + (codes.ROW if side else -codes.ROW))
            self._lose_right(origin)
            self._shift(origin, target, becomes or self.tables.after_move[piece])
            if self.royal[side] == origin:
                self.royal[side] = target
                self.rights[side] = STRAYED
        elif operator == codes.STRIKE:
            self._take(target)
        elif operator == codes.DROP_CAPTURE:
            piece = origin
            self._take(target)
            self._hold(side, piece, -1)
            self._set(target, piece)
        elif operator == codes.TRANSFORM:
            piece = self.cells[target]
            self._lose_right(target)
            self._set(target, becomes)
            if self.royal[side] == target:
                self.rights[side] = STRAYED
        return piece

    def skip_turn(self) -> None:
        """Hand over the move even in check, to ask what the other side threatens."""
        self._save(0)
        self.trail[self.ply * codes.FRAME + codes.CHANGES - 1] = self.change
        self.ply += 1
        self.side ^= 1
        self.passant = 0
        self.checked = self.in_check(self.side)

    def _set(self, square: int, piece: int) -> None:
        before = self.cells[square]
        self._log(square)
        if before:
            self._weigh(square, before, -1)
        if piece:
            self._weigh(square, piece, 1)
        self._place(square, piece)

    def _shift(self, origin: int, target: int, placed: int) -> None:
        """Move a piece to an empty square. It keeps its slot."""
        self._log(origin)
        self._log(target)
        self._weigh(origin, self.cells[origin], -1)
        self._weigh(target, placed, 1)
        self.cells[origin], self.cells[target] = 0, placed
        self.slots[target] = self.slots[origin]
        self.armies[self.slots[target]] = target

    def _weigh(self, square: int, piece: int, sign: int) -> None:
        """Add a piece to the running totals, or take it from them."""
        side = piece // codes.SECOND & 1
        self.key += sign * self.tables.square_key[square] * self.tables.piece_key[piece]
        self.census += sign * self.tables.census[piece]
        self.aims[side] += sign * self._aim(piece, square, self.royal[side ^ 1])

    def _place(self, square: int, piece: int) -> None:
        if self.cells[square]:
            side = self.cells[square] // codes.SECOND & 1
            self.army_ends[side] -= 1
            last = self.armies[self.army_ends[side]]
            self.armies[self.slots[square]] = last
            self.slots[last] = self.slots[square]
        if piece:
            side = piece // codes.SECOND & 1
            self.armies[self.army_ends[side]] = square
            self.slots[square] = self.army_ends[side]
            self.army_ends[side] += 1
        self.cells[square] = piece

    def _hold(self, holder: int, piece: int, count: int) -> None:
        slot = codes.HANDS + holder * codes.PIECES + piece
        if not self.cells[slot]:
            index = 0
            while index < self.held_kinds and self.held[index] != slot:
                index += 1
            self.held[index] = slot
            self.held_kinds = max(self.held_kinds, index + 1)
        self._log(slot)
        self.cells[slot] += count
        if self.tables.drop_zone[piece] and piece & codes.SECOND == holder * codes.SECOND:
            self.key += self.tables.piece_key[piece] * HAND_KEY * count

    def _take(self, square: int) -> None:
        self.taken = self.cells[square]
        self._lose_right(square)
        self._hold(self.side, self.tables.in_hand[self.taken], 1)
        self._set(square, 0)

    def _lose_right(self, square: int) -> None:
        if self.tables.flags[self.cells[square]] & codes.HAS_RIGHT and self.has_right(square):
            self.rights[self.cells[square] // codes.SECOND & 1] -= 1

    def _log(self, index: int) -> None:
        before = self.cells[index]
        self.trail[self.change] = before << 12 | index
        self.change += 1

    def _save(self, move: int) -> int:
        if self.ply == self.capacity:
            self._grow()
        frame = self.ply * codes.FRAME
        self.trail[frame] = move
        self.trail[frame + 1] = self.key
        self.trail[frame + 2] = self.census
        self.trail[frame + 3] = self.passant
        self.trail[frame + 4] = self.checked
        self.trail[frame + 5] = self.rights[0]
        self.trail[frame + 6] = self.rights[1]
        self.trail[frame + 7] = self.royal[0]
        self.trail[frame + 8] = self.royal[1]
        self.trail[frame + 9] = self.aims[0]
        self.trail[frame + 10] = self.aims[1]
        self.change = frame + codes.CHANGES
        return 0

    def _grow(self) -> None:
        self.trail = array("q", bytes(self.trail) * 2)
        self.capacity *= 2

    def undo(self) -> None:
        """Take back the last move. There must be one."""
        self.ply -= 1
        self.side ^= 1
        frame = self.ply * codes.FRAME
        self.key = self.trail[frame + 1]
        self.census = self.trail[frame + 2]
        self.passant = self.trail[frame + 3]
        self.checked = self.trail[frame + 4] != 0
        self.rights[0] = self.trail[frame + 5]
        self.rights[1] = self.trail[frame + 6]
        self.royal[0] = self.trail[frame + 7]
        self.royal[1] = self.trail[frame + 8]
        self.aims[0] = self.trail[frame + 9]
        self.aims[1] = self.trail[frame + 10]
        index = self.trail[frame + codes.CHANGES - 1]
        while index > frame + codes.CHANGES:
            index -= 1
            change = self.trail[index]
            if change & 4095 < codes.HANDS:
                self._place(change & 4095, change >> 12)
            else:
                self.cells[change & 4095] = change >> 12
