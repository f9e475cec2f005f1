"""The position as FEN or SFEN."""

from collections.abc import Callable

from crossboard.kernel import codes, feen, native
from crossboard.kernel import machine as machines
from crossboard.kernel.codes import piece_code, piece_of
from crossboard.kernel.state import State
from crossboard.kernel.text import Text, spelling
from crossboard.notation import Piece


class FenWriter:
    """For one style. `letters_of` spells a piece, and `pocket` lists in order those that a hand
    shows; with none, there is no field for the hands."""

    def __init__(
        self, letters_of: Callable[[Piece], str], pocket: list[Piece], is_sfen: bool
    ) -> None:
        if not native.COMPILED:
            self.spellings = native.zeros(codes.PIECES)
        for code in range(1 << codes.LETTER, 27 << codes.LETTER):
            if code & codes.PREFIX != codes.PREFIX and not code & codes.FOREIGN:
                self.spellings[code] = spelling(letters_of(piece_of(code)))
        self.pocket, self.is_sfen = [piece_code(piece) for piece in pocket], is_sfen

    def text_of(self, machine: machines.Machine, move_number: int) -> str:
        other = machines.borrow()  # A spare machine lends its text buffer.
        self.write(machine.state, move_number, other.text)
        text = other.text.take()
        other.release()
        return text

    def write(self, state: State, move_number: int, text: Text) -> None:
        feen.write_ranks(state, self.spellings, text)
        if self.is_sfen:
            text.add(b" w " if state.side else b" b ")
            if not self._hands(state, text):
                text.put(ord("-"))
        else:
            if self.pocket:
                text.put(ord("["))
                self._hands(state, text)
                text.put(ord("]"))
            text.add(b" b " if state.side else b" w ")
            _castling(state, text)
            text.put(ord(" "))
            if state.passant:
                text.square(state.passed)
            else:
                text.put(ord("-"))
            if state.tables.rules & codes.COUNTS_CHECKS:
                for side in range(2):
                    text.put(ord("+") if side else ord(" "))
                    text.number(max(state.tables.checks_to_win[side] - state.checks_given(side), 0))
            text.put(ord(" "))
            text.number(state.halfmove_clock)
        text.put(ord(" "))
        text.number(move_number)

    def _hands(self, state: State, text: Text) -> bool:
        """Whether they hold anything."""
        start = text.length
        for piece in self.pocket:
            count = state.cells[codes.hand_cell(codes.side_of(piece), piece)]
            if self.is_sfen and count > 1:
                text.number(count)
                count = 1
            for _ in range(count):
                text.spell(self.spellings[piece])
        return text.length > start


def _castling(state: State, text: Text) -> None:
    """K and Q for the outermost rooks, and a file's letter for an inner one, as in X-FEN. Then
    come the files of the other pieces that have a gate or a first move, as in Fairy-Stockfish."""
    start = text.length
    for side in range(2):
        king, rights = state.cells[codes.KING_HOME + side], state.cells[codes.RIGHTS + side]
        for file in range(state.tables.width - 1 if rights else -1, -1, -1):
            if rights >> file & 1:
                rook = codes.cell(file, codes.rank_of(king))
                letter = ord("K") if rook > king else ord("Q")
                if _has_fellow_beyond(state, rook, 1 if rook > king else -1):
                    letter = ord("A") + file
                text.put(letter + side * (ord("a") - ord("A")))
        for file in range(state.tables.width if state.tables.rules else 0):
            square = codes.cell(file, side * (state.tables.height - 1))
            piece = state.cells[square]
            flags = state.tables.flags[piece] & (codes.UNMOVED | codes.DOUBLE_STEPS)
            is_marked = state.has_gate(square) or flags == codes.UNMOVED
            is_implied = rights and (square == king or rights >> file & 1)
            if is_marked and codes.side_of(piece) == side and not is_implied:
                text.put((ord("a") if side else ord("A")) + file)
    if text.length == start:
        text.put(ord("-"))


def _has_fellow_beyond(state: State, rook: int, step: int) -> bool:
    square = rook + step
    while state.cells[square] != codes.WALL:
        if state.tables.kind[state.cells[square]] == state.tables.kind[state.cells[rook]]:
            return True
        square += step
    return False
