"""One position, and the log that undoes the moves that led to it. `make` changes it."""

from crossboard.kernel import codes, native
from crossboard.kernel.tables import Tables

_NO_TABLES = Tables()
_NO_TABLES.width = _NO_TABLES.height = 0


class State:
    """Marks that stand for rights stay on the board as the setup had them. The rights themselves
    are kept apart, and `shown_at` brings the marks up to date.

    `passant` is where a pawn stands that may be taken en passant, and `passed` where it is taken.
    `frame` is where the last ply starts in the log, or 0 if there is none."""

    def __init__(self) -> None:
        if not native.COMPILED:
            self.cells = native.zeros(codes.HANDS + 2 * codes.PIECES)
            self.held = native.zeros(2 * codes.PIECES)  # the cells of hands that were ever used
            self.attackers = [0, 0]  # each side's, of the other's royal piece
            self.letters = [0, 0]  # the styles', for FEEN
        self.fault = 0  # which of `Tables.rules` a move last broke
        self.log = native.new_words(3 * codes.PLY_ROOM)
        self.tables, self.held_kinds = _NO_TABLES, 0
        self.clear(_NO_TABLES)

    def clear(self, tables: Tables) -> None:
        """Have no position, but walls of the right size. The squares within stay as they are."""
        if tables.width != self.tables.width or tables.height != self.tables.height:
            for square in range(codes.CELLS):
                self.cells[square] = codes.WALL
        self.tables = tables
        for index in range(self.held_kinds):
            self.cells[self.held[index]] = 0
        for index in range(codes.ARMY_END, codes.HANDS):
            self.cells[index] = 0
        self.held_kinds = self.side = self.ply = self.taken = self.halfmove_clock = 0
        self.passant = self.passed = self.attackers[0] = self.attackers[1] = 0
        self.board_key = self.hand_key = self.passant_key = self.material = 0
        self.frame, self.top, self.checked, self.overflowed = 0, 1, False, False

    def copy_from(self, other: "State") -> None:
        """Become the same position, with no moves to undo."""
        self.clear(other.tables)
        for index in range(codes.CORNER, codes.cell(0, other.tables.height)):
            self.cells[index] = other.cells[index]
        for side in range(2):
            for index in range(codes.army_start(side), other.cells[codes.ARMY_END + side]):
                self.cells[index] = other.cells[index]
                self.cells[codes.SLOTS + other.cells[index]] = index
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
        self.letters[0], self.letters[1] = other.letters[0], other.letters[1]

    def copy_log_from(self, other: "State") -> None:
        """Right after `copy_from`, be able to undo the other's moves."""
        self.frame, self.top = other.frame, other.top
        if self.top + 2 * codes.PLY_ROOM > len(self.log):
            self.log = native.new_words(len(other.log))
        for index in range(other.top):
            self.log[index] = other.log[index]
        # Undoing a move relies on the slots that it left behind.
        for index in range(codes.SLOTS, codes.ARMY_END):
            self.cells[index] = other.cells[index]
        self.reserve(1)

    def reserve(self, plies: int) -> None:
        """Make room to log this many more plies, and the trial moves that test the last."""
        while self.top + (plies + 1) * codes.PLY_ROOM > len(self.log):
            log, self.log = self.log, native.new_words(2 * len(self.log))
            for index in range(self.top):
                self.log[index] = log[index]

    def key(self) -> int:
        return self.board_key ^ self.hand_key ^ self.passant_key

    def shown_at(self, square: int) -> int:
        """The piece as FEEN writes it."""
        piece = self.cells[square]
        if square == self.passant and piece:
            return codes.with_prefix(piece, codes.MINUS)
        flags = self.tables.flags[piece]
        if flags & codes.MARKS and self.ply:
            if flags & codes.UNMOVED or self.has_gate(square):
                return piece
            side = codes.side_of(piece)
            lost_all = self.cells[codes.SETUP_RIGHTS + side] and not self.cells[codes.RIGHTS + side]
            if (
                not flags & (codes.ROOK_MARK | codes.KING_MARK)
                or self.cells[codes.KING_MOVED + side]
                or (flags & codes.KING_MARK and lost_all)
            ):
                return codes.with_prefix(piece, codes.BARE)
        return piece

    def army(self, side: int) -> list[int]:
        """The squares of a side's pieces, from a1."""
        return self.squares(1 << side, 0)

    def squares(self, sides: int, like: int) -> list[int]:
        """From a1, those with a piece of these sides, each of which has a bit. Unless `like` is 0,
        the piece must be that one but for its marks and its side."""
        found = []
        for rank in range(self.tables.height):
            for at in range(codes.cell(0, rank), codes.cell(self.tables.width, rank)):
                piece, side = self.cells[at], codes.side_of(self.cells[at])
                wanted = self.tables.unmarked[codes.with_side(like, side) if like else piece]
                if (piece != 0) & (self.tables.unmarked[piece] == wanted) & sides >> side:
                    found.append(at)
        return found

    def hand(self, holder: int) -> dict[int, int]:
        first, used = codes.hand_cell(holder, 0), []
        for index in range(self.held_kinds):
            if 0 <= self.held[index] - first < codes.PIECES and self.cells[self.held[index]]:
                used.append(self.held[index] - first)
        return {piece: self.cells[first + piece] for piece in sorted(used)}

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

    def king_home(self, side: int) -> int:
        """Where the king that castles stands, if it has not moved; else 0."""
        return 0 if self.cells[codes.KING_MOVED + side] else self.cells[codes.KING_HOME + side]

    def has_other_royal(self, side: int, square: int) -> bool:
        for slot in range(codes.army_start(side), self.cells[codes.ARMY_END + side]):
            at = self.cells[slot]
            if at != square and self.tables.flags[self.cells[at]] & codes.ROYAL:
                return True
        return False

    def checks_given(self, side: int) -> int:
        """Each is kept as a trophy, the other side's royal piece, so that a FEEN tells them."""
        return self.cells[codes.hand_cell(side, self.tables.royal[side ^ 1])]

    def count_of(self, side: int, kind: int) -> int:
        """How many of a side's pieces on the board are of this kind."""
        count = 0
        for slot in range(codes.army_start(side), self.cells[codes.ARMY_END + side]):
            count += self.tables.kind[self.cells[self.cells[slot]]] == kind
        return count

    def count_named(self, side: int, piece: int) -> int:
        """How many of a side's pieces on the board go by this one's name, promoted to it or not."""
        count = 0
        for slot in range(codes.army_start(side), self.cells[codes.ARMY_END + side]):
            count += (
                self.tables.unmarked[self.cells[self.cells[slot]]] == self.tables.unmarked[piece]
            )
        return count

    def has_lost_royal(self, side: int) -> bool:
        return (
            not self.cells[codes.ROYAL_SQUARE + side]
            and self.tables.side_rules[side] & codes.MAY_LOSE_ROYAL != 0
            and not self.royals_in_hand(side)
        )

    def royals_in_hand(self, side: int) -> int:
        """How many the side could drop."""
        count, index = 0, self.tables.droppable[side]
        while self.tables.lists[index]:
            if self.tables.flags[self.tables.lists[index]] & codes.ROYAL:
                count += self.cells[codes.hand_cell(side, self.tables.lists[index])]
            index += 1
        return count

    def castling_landing(self, king: int, step: int) -> int:
        """Where the king on this square ends, if it castles to the right (1) or the left (-1)."""
        if self.tables.flags[self.cells[king]] & codes.CASTLES_TWO_FILES:
            return king + 2 * step
        files = self.tables.castling_files[self.cells[king]]
        return king - codes.file_of(king) + (files // codes.ROW if step > 0 else files % codes.ROW)

    def has_gate(self, square: int) -> bool:
        """Whether a piece may enter here as the one that stands here leaves."""
        side = codes.side_of(self.cells[square])
        return (
            self.tables.flags[self.cells[square]] & codes.GATE_MARK != 0
            and codes.rank_of(square) == side * (self.tables.height - 1)
            and self.cells[codes.GATES + side] >> codes.file_of(square) & 1 != 0
        )

    def has_right(self, square: int) -> bool:
        """Whether a rook stands here that may one day castle."""
        side = codes.side_of(self.cells[square])
        return (
            self.tables.flags[self.cells[square]] & codes.ROOK_MARK != 0
            and codes.rank_of(square) == codes.rank_of(self.cells[codes.KING_HOME + side])
            and self.cells[codes.RIGHTS + side] >> codes.file_of(square) & 1 != 0
        )
