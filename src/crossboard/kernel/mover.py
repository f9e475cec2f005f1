"""Which moves are legal: one that is written out, one that is described, or all of them."""

from crossboard.kernel import codes
from crossboard.kernel.state import COMPILED, State

FIRST_ONLY = 0  # for `search`, in place of a depth: stop at a legal move


class Mover:
    def __init__(self, state: State) -> None:
        self.state = state
        self.allow_pass = False
        if not COMPILED:
            self.origins = codes.zeros(codes.SQUARES)

    # One move

    def resolve(self, written: int) -> int:
        """The move that fits a written one, with its true operator and promotion, or a negative
        reason. Whether it leaves the mover in check is for `play` to find."""
        operator = written >> codes.OPERATOR
        origin = written & codes.FIELD
        target = written >> codes.TARGET & codes.FIELD
        becomes = written >> codes.BECOMES & codes.FIELD
        side = self.state.side * codes.SECOND
        if operator <= codes.EN_PASSANT:
            piece = self.state.cells[origin]
            if piece <= codes.WALL or piece & codes.SECOND != side:
                return codes.REFUSED
            operator = self._operator(piece, origin, target)
            if operator < 0:
                return codes.REFUSED
            if becomes or self.state.tables.promotions[piece]:
                becomes = self._promotion(piece, origin, target, becomes)
                if becomes < 0 or (becomes and operator == codes.CASTLE):
                    return codes.BAD_PROMOTION
        elif codes.DROP <= operator <= codes.DROP_CAPTURE:
            origin = origin & ~codes.SECOND | side
            if not self._may_drop(operator, origin, target):
                return codes.REFUSED
            if becomes:
                return codes.BAD_PROMOTION
        elif operator == codes.STRIKE:
            if not self._is_prey(self.state.cells[target]):
                return codes.REFUSED
            if not self.state.attacked(target, self.state.side, codes.STRIKES):
                return codes.REFUSED
        elif operator == codes.TRANSFORM:
            piece = self.state.cells[target]
            if piece <= codes.WALL or piece & codes.SECOND != side:
                return codes.REFUSED
            becomes = self._among(self.state.tables.transforms[piece], becomes)
            zone = self.state.tables.transform_zone[piece]
            if becomes < 0 or not self.state.tables.zones[zone + target]:
                return codes.REFUSED
        elif not self._has(codes.PASS) and not (self.allow_pass and self.has_move()):
            return codes.REFUSED
        return (
            operator << codes.OPERATOR | becomes << codes.BECOMES | target << codes.TARGET | origin
        )

    def _operator(self, piece: int, origin: int, target: int) -> int:
        victim = self.state.cells[target]
        if not victim:
            if self.state.tables.flags[
                piece
            ] & codes.TAKES_EN_PASSANT and self.state.may_take_passing(piece, origin, target):
                return codes.EN_PASSANT
            if self.state.reaches(piece, origin, target, codes.MOVES):
                return codes.STEP
        elif self._is_prey(victim) and self.state.reaches(piece, origin, target, codes.CAPTURES):
            return codes.CAPTURE
        return codes.CASTLE if self._may_castle(origin, target) else codes.REFUSED

    def _promotion(self, piece: int, origin: int, target: int, written: int) -> int:
        """What the piece becomes: 0 for itself, or -1 if the rules forbid what is written."""
        index = self.state.tables.promotions[piece]
        if not index or not self._may_promote(piece, origin, target):
            return -1 if written else 0
        if written:
            return max(
                self._among(index, written),
                self._among(self.state.tables.spellings[piece], written),
            )
        if self.state.tables.flags[piece] & codes.MAY_DECLINE:
            return 0 if self._may_decline(piece, target) else -1
        # A promotion that leaves no choice may go unwritten.
        return -1 if self.state.tables.lists[index + 1] else self.state.tables.lists[index]

    def _may_promote(self, piece: int, origin: int, target: int) -> bool:
        zone = self.state.tables.promotion_zone[piece]
        return self.state.tables.zones[zone + target] != 0 or (
            self.state.tables.flags[piece] & codes.PROMOTES_ON_LEAVING != 0
            and self.state.tables.zones[zone + origin] != 0
        )

    def _may_decline(self, piece: int, target: int) -> bool:
        return (
            self.state.tables.flags[piece] & codes.MAY_DECLINE != 0
            and self.state.tables.zones[self.state.tables.living_zone[piece] + target] != 0
        )

    def _among(self, index: int, written: int) -> int:
        """The piece of a list that is meant, in whichever case and with whatever suffix; or -1."""
        while self.state.tables.lists[index]:
            if not (self.state.tables.lists[index] ^ written) & ~(
                codes.SECOND | codes.CARET | codes.FOREIGN
            ):
                return self.state.tables.lists[index]
            index += 1
        return -1

    def _may_castle(self, origin: int, target: int) -> bool:
        if origin != self.state.royal[self.state.side] or self.state.rights[self.state.side] <= 0:
            return False
        if self.state.checked or origin // codes.ROW != target // codes.ROW:
            return False
        step = 1 if target > origin else -1
        rook = origin + step
        while not self.state.cells[rook]:
            rook += step
        if not self.state.has_right(rook) or self._is_prey(self.state.cells[rook]):
            return False
        if not self.state.tables.flags[self.state.cells[origin]] & codes.CASTLES_ONTO_ROOK:
            return target == origin + 2 * step and self.state.safe_passage(target)
        landing = origin - origin % codes.ROW + (6 if step > 0 else 2)
        low = min(origin, rook, landing, landing - step)
        high = max(origin, rook, landing, landing - step)
        for square in range(low, high + 1):
            if self.state.cells[square] and square != origin and square != rook:
                return False
        return target == rook and self.state.safe_passage(landing)

    def _may_drop(self, operator: int, piece: int, target: int) -> bool:
        if (
            not self._has(operator)
            or not self.state.cells[codes.HANDS + self.state.side * codes.PIECES + piece]
            or not self.state.tables.drop_zone[piece]
            or not self.state.tables.zones[self.state.tables.drop_zone[piece] + target]
        ):
            return False
        other = self.state.cells[target]
        if other != 0 if operator == codes.DROP else not self._is_prey(other):
            return False
        if self.state.tables.flags[piece] & codes.ONE_PER_FILE:
            for rank in range(self.state.tables.height):
                square = codes.CORNER + rank * codes.ROW + target % codes.ROW
                if (
                    self.state.tables.kind[self.state.cells[square]]
                    == self.state.tables.kind[piece]
                ):
                    return False
        return True

    def _is_prey(self, piece: int) -> bool:
        return (
            piece > codes.WALL
            and piece & codes.SECOND != self.state.side * codes.SECOND
            and not self.state.tables.flags[piece] & codes.ROYAL
        )

    def _has(self, operator: int) -> bool:
        return self.state.tables.operators[self.state.side] >> operator & 1 != 0

    def play(self, move: int) -> bool:
        """Make a resolved move, unless it leaves the mover in check or is a forbidden mate."""
        if not self.state.play(move):
            return False
        operator = move >> codes.OPERATOR
        if (
            self.state.checked
            and (codes.DROP <= operator <= codes.DROP_CAPTURE)
            and self.state.tables.flags[move & codes.FIELD] & codes.DROP_MAY_NOT_MATE
        ):
            taken = self.state.taken
            if not self.has_move():
                self.state.undo()
                return False
            self.state.moved, self.state.taken = move & codes.FIELD, taken
        return True

    def is_legal(self, move: int) -> bool:
        if not self.play(move):
            return False
        self.state.undo()
        return True

    def find(self, piece: int, target: int, file: int, rank: int, becomes: int) -> int:
        """The move that a loose text means: a kind of piece to a square, perhaps from a given
        file or rank. Where just one piece fits, `play` has still to say if it may go."""
        found = codes.REFUSED
        for index in range(self._look_back(piece, target)):
            origin = self.origins[index]
            if (file == codes.ANY or origin % codes.ROW == file) and (
                rank == codes.ANY or (origin - codes.CORNER) // codes.ROW == rank
            ):
                move = self.resolve(becomes << codes.BECOMES | target << codes.TARGET | origin)
                if move < 0:
                    continue
                if found < 0 or not self.is_legal(found):
                    found = move
                elif self.is_legal(move):
                    return codes.AMBIGUOUS
        return found

    def moves_to(self, piece: int, target: int) -> list[int]:
        """The legal moves of a kind of the mover's pieces to a square, but for castling."""
        found: list[int] = []
        count = self._look_back(piece, target)
        for origin in sorted([self.origins[index] for index in range(count)]):
            operator = self._operator(self.state.cells[origin], origin, target)
            if operator >= 0 and operator != codes.CASTLE:
                self._search_arrivals(operator, origin, target, 1, found)
        return found

    def _look_back(self, piece: int, target: int) -> int:
        """Put in `origins` where pieces of this kind might come from, and return how many."""
        if self.state.cells[target] == codes.WALL:
            return 0
        count = 0
        kind = self.state.tables.kind[piece]
        ways = self.state.tables.ways[piece] + target
        side = piece // codes.SECOND & 1
        for index in range(side * codes.SQUARES, self.state.army_ends[side]):
            origin = self.state.armies[index]
            # The slot is always written, and kept only on a match: no branch to mispredict.
            self.origins[count] = origin
            count += (self.state.tables.kind[self.state.cells[origin]] == kind) & (
                self.state.tables.way_lists[ways - origin] != 0
            )
        return count

    # All moves

    def has_move(self) -> bool:
        return self.search(FIRST_ONLY, None) > 0

    def search(self, depth: int, found: list[int] | None) -> int:
        """Count the lines of `depth` plies, and add their first moves to `found`."""
        total = 0
        for rank in range(self.state.tables.height):
            for file in range(self.state.tables.width):
                square = codes.CORNER + rank * codes.ROW + file
                piece = self.state.cells[square]
                if piece and piece & codes.SECOND == self.state.side * codes.SECOND:
                    total += self._search_piece(square, depth, found)
                    if total and depth == FIRST_ONLY:
                        return total
        if (
            self._has(codes.DROP)
            or self._has(codes.DROP_CAPTURE)
            or self._has(codes.STRIKE)
            or self._has(codes.TRANSFORM)
        ):
            for rank in range(self.state.tables.height):
                for file in range(self.state.tables.width):
                    total += self._search_in_place(
                        codes.CORNER + rank * codes.ROW + file, depth, found
                    )
                    if total and depth == FIRST_ONLY:
                        return total
        if self._has(codes.PASS):
            total += self._try(codes.PASS << codes.OPERATOR, depth, found)
        return total

    def _search_piece(self, origin: int, depth: int, found: list[int] | None) -> int:
        total = 0
        piece = self.state.cells[origin]
        index = self.state.tables.gaits[piece]
        while self.state.tables.lists[index]:
            gait = self.state.tables.lists[index]
            index += 1
            step = self.state.tables.gait_step[gait]
            left = self.state.tables.gait_reach[gait]
            screens = self.state.tables.gait_flags[gait] & codes.HOPS
            target = origin
            while left and self.state.cells[target + step] != codes.WALL:
                left -= 1
                target += step
                if self._first_gait(piece, origin, target) == gait:
                    operator = self._operator(piece, origin, target)
                    if operator >= 0 and operator != codes.CASTLE:
                        total += self._search_arrivals(operator, origin, target, depth, found)
                        if total and depth == FIRST_ONLY:
                            return total
                if self.state.cells[target]:
                    if not screens:
                        break
                    screens = 0
        if origin == self.state.royal[self.state.side] and self.state.rights[self.state.side] > 0:
            for other in range(self.state.tables.width):
                target = origin - origin % codes.ROW + other
                if target != origin and self._operator(piece, origin, target) == codes.CASTLE:
                    total += self._try(
                        codes.CASTLE << codes.OPERATOR | target << codes.TARGET | origin,
                        depth,
                        found,
                    )
        return total

    def _first_gait(self, piece: int, origin: int, target: int) -> int:
        """Several gaits may lead to one square. Only the first that is open lists the move."""
        index = self.state.tables.way_lists[self.state.tables.ways[piece] + target - origin]
        while self.state.tables.lists[index + 1]:
            gait = self.state.tables.lists[index]
            if self.state.meets_conditions(gait, piece, origin, target):
                break
            index += 1
        return self.state.tables.lists[index]

    def _search_arrivals(
        self, operator: int, origin: int, target: int, depth: int, found: list[int] | None
    ) -> int:
        total = 0
        piece = self.state.cells[origin]
        move = operator << codes.OPERATOR | target << codes.TARGET | origin
        index = self.state.tables.promotions[piece]
        if index and self._may_promote(piece, origin, target):
            while self.state.tables.lists[index]:
                total += self._try(
                    move | self.state.tables.lists[index] << codes.BECOMES, depth, found
                )
                index += 1
            if not self._may_decline(piece, target):
                return total
        return total + self._try(move, depth, found)

    def _search_in_place(self, target: int, depth: int, found: list[int] | None) -> int:
        """Drops onto a square, a capture of it from afar, and transforms on it."""
        total = 0
        operator = codes.DROP_CAPTURE if self.state.cells[target] else codes.DROP
        for index in range(self.state.held_kinds):
            slot = self.state.held[index] - codes.HANDS
            piece = slot % codes.PIECES
            if (
                slot // codes.PIECES == self.state.side
                and piece & codes.SECOND == self.state.side * codes.SECOND
                and self._may_drop(operator, piece, target)
            ):
                total += self._try(
                    operator << codes.OPERATOR | target << codes.TARGET | piece, depth, found
                )
        if (
            self._has(codes.STRIKE)
            and self.resolve(codes.STRIKE << codes.OPERATOR | target << codes.TARGET) >= 0
        ):
            total += self._try(
                codes.STRIKE << codes.OPERATOR | target << codes.TARGET, depth, found
            )
        index = self.state.tables.transforms[self.state.cells[target]]
        while self.state.tables.lists[index]:
            piece = self.state.tables.lists[index]
            index += 1
            move = self.resolve(
                codes.TRANSFORM << codes.OPERATOR | piece << codes.BECOMES | target << codes.TARGET
            )
            if move >= 0:
                total += self._try(move, depth, found)
        return total

    def _try(self, move: int, depth: int, found: list[int] | None) -> int:
        if not self.play(move):
            return 0
        total = self.search(depth - 1, None) if depth > 1 else 1
        self.state.undo()
        if found is not None:
            found.append(move)
        return total
