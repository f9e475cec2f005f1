"""The position as FEEN."""

from crossboard.kernel import codes
from crossboard.kernel.state import State


class FeenWriter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.buffer = bytearray()
        self.length = 0

    def write(self, first_letter: int, second_letter: int) -> str:
        """The two letters are the character codes that stand for the sides' styles."""
        room = 4 * 16 * 17 + 14 * self.state.held_kinds
        if len(self.buffer) < room:
            self.buffer = bytearray(2 * room)
        self.length = 0
        for rank in range(self.state.tables.height - 1, -1, -1):
            run = 0
            for file in range(self.state.tables.width):
                square = codes.CORNER + rank * codes.ROW + file
                if not self.state.cells[square]:
                    run += 1
                    continue
                if run:
                    self._number(run)
                    run = 0
                self._piece(self.state.shown_at(square))
            if run:
                self._number(run)
            self._put(ord("/") if rank else ord(" "))
        self._hand(0)
        self._put(ord("/"))
        self._hand(1)
        self._put(ord(" "))
        self._put(second_letter if self.state.side else first_letter)
        self._put(ord("/"))
        self._put(first_letter if self.state.side else second_letter)
        return self.buffer[: self.length].decode("ascii")

    def _hand(self, holder: int) -> None:
        """By count, largest first, then by piece: each turn picks the best below the last."""
        last = -1
        while True:
            best = 0
            for index in range(self.state.held_kinds):
                slot = self.state.held[index] - codes.HANDS - holder * codes.PIECES
                if 0 <= slot < codes.PIECES:
                    count = self.state.cells[self.state.held[index]]
                    order = count * codes.PIECES + codes.PIECES - 1 - slot
                    if order > best and (order < last or last < 0):
                        best = order
            if best < codes.PIECES:
                return
            if best >= 2 * codes.PIECES:
                self._number(best // codes.PIECES)
            self._piece(codes.PIECES - 1 - best % codes.PIECES)
            last = best

    def _piece(self, piece: int) -> None:
        if piece & codes.PREFIX != codes.BARE:
            self._put(ord("+") if piece & codes.PREFIX == codes.PLUS else ord("-"))
        self._put((ord("a") if piece & codes.SECOND else ord("A")) + (piece >> codes.LETTER) - 1)
        if piece & codes.CARET:
            self._put(ord("^"))
        if piece & codes.FOREIGN:
            self._put(ord("'"))

    def _number(self, number: int) -> None:
        if number > 9:
            self._number(number // 10)
        self._put(ord("0") + number % 10)

    def _put(self, character: int) -> None:
        self.buffer[self.length] = character
        self.length += 1
