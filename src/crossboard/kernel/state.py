"""One position, and the log that undoes the moves that led to it. `make` changes it."""

from array import array

from crossboard.kernel import codes, native
from crossboard.kernel.tables import Tables

_NO_TABLES = Tables()


class State:
    """Marks that stand for rights stay on the board as the setup had them. The rights themselves
    are kept apart, and `shown_at` brings the marks up to date."""

    def __init__(self) -> None:
        if not native.COMPILED:
            self.cells = native.zeros(codes.HANDS + 2 * codes.PIECES)
            self.held = native.zeros(2 * codes.PIECES)  # the cells of hands that were ever used
            self.attackers = [0, 0]  # each side's, of the other's royal piece
        self.held_kinds = self.side = self.ply = self.taken = self.halfmove_clock = 0
        self.passant = self.passed = 0  # the pawn that may be taken en passant, and where
        self.fault = 0  # which of `Tables.rules` a move last broke
        self.checked = self.overflowed = False
        self.board_key = self.hand_key = self.passant_key = self.material = 0
        self.log = array("Q", bytes(8 * 3 * codes.PLY_ROOM))
        self.frame = 0  # where the last ply starts in the log; 0 if there is none
        self.top = 1
        self.tables, self.letters = _NO_TABLES, b""  # the styles' letters, for FEEN

    def copy_from(self, other: "State") -> None:
        """Become the same position, with no moves to undo."""
        start, end = 0, codes.CELLS
        if self.tables is other.tables:  # the walls are in place already
            start, end = codes.CORNER, codes.cell(0, other.tables.height)
        self.tables, self.letters = other.tables, other.letters
        for index in range(start, end):
            self.cells[index] = other.cells[index]
        for side in range(2):
            for index in range(codes.army_start(side), other.cells[codes.ARMY_END + side]):
                self.cells[index] = other.cells[index]
                self.cells[codes.SLOTS + other.cells[index]] = index
        for index in range(self.held_kinds):
            self.cells[self.held[index]] = 0
        for index in range(codes.ARMY_END, codes.HANDS):
            self.cells[index] = other.cells[index]
        for index in range(other.held_kinds):
            self.held[index] = other.held[index]
            self.cells[other.held[index]] = other.cells[other.held[index]]
        self.attackers[0], self.attackers[1] = other.attackers[0], other.attackers[1]
        self.held_kinds, self.side, self.ply = other.held_kinds, other.side, other.ply
        self.taken, self.halfmove_clock = other.taken, other.halfmove_clock
        self.passant, self.checked, self.material = other.passant, other.checked, other.material
        self.board_key, self.hand_key = other.board_key, other.hand_key
        self.passant_key, self.passed = other.passant_key, other.passed
        self.frame, self.top, self.overflowed = 0, 1, False

    def reserve(self, plies: int) -> None:
        """Make room to log this many more plies, and the trial moves that test the last."""
        while self.top + (plies + 1) * codes.PLY_ROOM > len(self.log):
            self.log = array("Q", bytes(self.log) * 2)

    def key(self) -> int:
        return self.board_key ^ self.hand_key ^ self.passant_key

    def shown_at(self, square: int) -> int:
        """The piece as FEEN writes it."""
        piece = self.cells[square]
        if square == self.passant and piece:
            return codes.with_prefix(piece, codes.MINUS)
        flags = self.tables.flags[piece]
        if flags & codes.MARKS and self.ply:
            side = codes.side_of(piece)
            lost_all = self.cells[codes.SETUP_RIGHTS + side] and not self.cells[codes.RIGHTS + side]
            if (
                flags & codes.ONE_PLY_MARK
                or self.cells[codes.ROYAL_MOVED + side]
                or (flags & codes.KING_MARK and lost_all)
            ):
                return codes.with_prefix(piece, codes.BARE)
        return piece

    def army(self, side: int) -> list[int]:
        """The squares of a side's pieces, from a1."""
        slots = range(codes.army_start(side), self.cells[codes.ARMY_END + side])
        return sorted([self.cells[slot] for slot in slots])

    def hand(self, holder: int) -> dict[int, int]:
        first = codes.hand_cell(holder, 0)
        used = sorted([self.held[index] for index in range(self.held_kinds)])
        return {
            at - first: self.cells[at]
            for at in used
            if 0 <= at - first < codes.PIECES and self.cells[at]
        }

    def droppable(self, side: int, kind: int) -> int:
        """How many pieces the side could drop: of one kind, or with 0, of all."""
        count, index = 0, self.tables.droppable[side]
        while self.tables.lists[index]:
            if not kind or self.tables.kind[self.tables.lists[index]] == kind:
                count += self.cells[codes.hand_cell(side, self.tables.lists[index])]
            index += 1
        return count

    def royal_square(self, side: int) -> int:
        return self.cells[codes.ROYAL_SQUARE + side]

    def checks_given(self, side: int) -> int:
        """Each is kept as a trophy, the other side's royal piece, so that a FEEN tells them."""
        return self.cells[codes.hand_cell(side, self.tables.royal[side ^ 1])]

    def count_of(self, side: int, kind: int) -> int:
        """How many of a side's pieces on the board are of this kind."""
        count = 0
        for slot in range(codes.army_start(side), self.cells[codes.ARMY_END + side]):
            count += self.tables.kind[self.cells[self.cells[slot]]] == kind
        return count

    def has_lost_royal(self, side: int) -> bool:
        if (
            self.cells[codes.ROYAL_SQUARE + side]
            or not self.tables.side_rules[side] & codes.MAY_LOSE_ROYAL
        ):
            return False
        index = self.tables.droppable[side]
        while self.tables.lists[index]:
            piece = self.tables.lists[index]
            if self.tables.flags[piece] & codes.ROYAL and self.cells[codes.hand_cell(side, piece)]:
                return False
            index += 1
        return True

    def castling_landing(self, king: int, step: int) -> int:
        """Where the king on this square ends, if it castles to the right (1) or the left (-1)."""
        if self.tables.flags[self.cells[king]] & codes.CASTLES_TWO_FILES:
            return king + 2 * step
        files = self.tables.castling_files[self.cells[king]]
        return king - codes.file_of(king) + (files // codes.ROW if step > 0 else files % codes.ROW)

    def has_right(self, square: int) -> bool:
        """Whether a rook stands here that may one day castle."""
        side = codes.side_of(self.cells[square])
        return (
            self.tables.flags[self.cells[square]] & codes.ROOK_MARK != 0
            and codes.rank_of(square) == codes.rank_of(self.cells[codes.ROYAL_SQUARE + side])
            and self.cells[codes.RIGHTS + side] >> codes.file_of(square) & 1 != 0
        )
