"""A position as its text gives it, read with no Python object for a piece.

`notation.Position` has the full grammar, and words what is wrong with a text. This reads the part
of it that is a rectangle of up to 16×16, and says only whether it could.
"""

from crossboard.kernel import codes, native
from crossboard.kernel.state import State
from crossboard.kernel.tables import Tables
from crossboard.notation.position import MAX_HELD


class Diagram:
    """`grid` has the pieces, as `codes.place` orders them, and `hands` a count for each of the
    kernel's cells that is in use. Once a machine has started from it, it must not change.

    `kinds` has a bit for each letter and side that occurs: in three numbers by the piece's prefix,
    and in a fourth for the pieces that move in the other side's style."""

    tables: Tables

    def __init__(self) -> None:
        if not native.IS_C:
            self.grid, self.kinds = native.zeros(codes.SQUARES), native.zeros(4)
            self.letters = [0, 0]  # those of the two styles, in their sides' cases
        self.hands: dict[int, int] = {}
        self.width = self.height = self.side = 0

    def copy_from(self, state: State) -> None:
        """For a new diagram: take the position as its FEEN has it."""
        self.width, self.height, self.side = state.tables.width, state.tables.height, state.side
        self.letters[0], self.letters[1] = state.letters[0], state.letters[1]
        for side in range(2):
            for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
                at = state.cells[slot]
                self.put(codes.file_of(at), codes.rank_of(at), state.shown_at(at))
            if state.held_kinds:
                for piece, count in state.hand(side).items():
                    self.hold(side, piece, count)

    def read_feen(self, text: str) -> bool:
        fields = text.split(" ")
        if len(fields) != 3:
            return False
        hands, turn = fields[1], fields[2]
        first, slash, second = hands.partition("/")
        data = native.padded(turn)
        mover, waiting = scan_piece(data, 0)[0], scan_piece(data, 2)[0]
        if len(turn) != 3 or data[1] != ord("/") or not (mover and waiting and slash):
            return False
        self.side = codes.side_of(mover)
        self.letters[self.side], self.letters[self.side ^ 1] = data[0], data[2]
        return (
            codes.side_of(waiting) != self.side
            and self.read_ranks(fields[0], False)
            and self.read_hand(first, 0)
            and self.read_hand(second, 1)
        )

    def read_ranks(self, text: str, is_fen: bool) -> bool:
        """A FEN has a ~ after a promoted piece, where a FEEN has a - before it."""
        padded = native.padded(text)
        data, index, file = padded, 0, 0
        while True:
            piece, index = scan_piece(data, index)
            if piece:
                if is_fen and data[index] == ord("~") and piece & codes.PREFIX == codes.BARE:
                    piece, index = codes.with_prefix(piece, codes.MINUS), index + 1
                if file >= codes.EXTENT:
                    return False
                self.grid[self.height * codes.EXTENT + file] = piece
                self._note(piece)
                file += 1
            elif ord("1") <= data[index] <= ord("9"):
                run, index = _number(data, index)
                file += run
            elif not 0 < file <= codes.EXTENT or (self.height and file != self.width):
                return False
            else:
                self.width, self.height = file, self.height + 1
                if data[index] != ord("/") or self.height == codes.EXTENT:
                    return index == len(text)
                file, index = 0, index + 1

    def read_hand(self, text: str, holder: int) -> bool:
        padded = native.padded(text)
        data, index = padded, 0
        while index < len(text):
            count = 1
            if ord("1") <= data[index] <= ord("9"):
                count, index = _number(data, index)
            piece, index = scan_piece(data, index)
            owner = codes.side_of(piece) if holder == codes.OWN_SIDE else holder
            if not (piece and self.hold(owner, piece, count)):
                return False
        return True

    def hold(self, holder: int, piece: int, count: int) -> bool:
        """Whether the hand is still within the limit."""
        self._note(piece)
        at = codes.hand_cell(holder, piece)
        before = self.hands.get(at, 0)
        self.hands[at] = before + count
        return before + count <= MAX_HELD

    def piece_at(self, file: int, rank: int) -> int:
        """0 for a square that is empty or off the board."""
        is_on = 0 <= file < self.width and 0 <= rank < self.height
        return self.grid[codes.place(file, rank, self.height)] if is_on else 0

    def put(self, file: int, rank: int, piece: int) -> None:
        """The square must be on the board."""
        self.grid[codes.place(file, rank, self.height)] = piece
        if piece:
            self._note(piece)

    def _note(self, piece: int) -> None:
        row = 3 if piece & codes.FOREIGN else (piece & codes.PREFIX) // codes.PLUS
        self.kinds[row] |= codes.kind_bit(piece)


def scan_piece(data: bytes, index: int) -> tuple[int, int]:
    """The piece that starts here in a padded text, and where it ends; or 0, and `index`."""
    end = index
    piece = codes.BARE
    if data[end] == ord("+") or data[end] == ord("-"):
        piece = codes.PLUS if data[end] == ord("+") else codes.MINUS
        end += 1
    letter = data[end]
    if not ord("a") <= letter | 32 <= ord("z"):
        return 0, index
    end += 1
    if data[end] == ord("^"):
        piece |= codes.CARET
        end += 1
    if data[end] == ord("'"):
        piece |= codes.FOREIGN
        end += 1
    return (letter & 31) << codes.LETTER | letter >> 1 & codes.SECOND | piece, end


def _number(data: bytes, index: int) -> tuple[int, int]:
    """A number that is past every limit stops growing."""
    number = 0
    while ord("0") <= data[index] <= ord("9"):
        number = min(10 * number + data[index] - ord("0"), MAX_HELD + 1)
        index += 1
    return number, index
