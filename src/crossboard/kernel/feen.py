"""The position as FEEN."""

from crossboard.kernel import codes
from crossboard.kernel.state import State


class FeenWriter:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self.length = 0

    def write(self, state: State) -> str:
        room = 4 * 16 * 17 + 14 * state.held_kinds
        if len(self.buffer) < room:
            self.buffer = bytearray(2 * room)
        self.length = 0
        for rank in range(state.tables.height - 1, -1, -1):
            run = 0
            for file in range(state.tables.width):
                square = codes.cell(file, rank)
                if not state.cells[square]:
                    run += 1
                    continue
                if run:
                    self._number(run)
                    run = 0
                self._piece(state.shown_at(square))
            if run:
                self._number(run)
            self._put(ord("/") if rank else ord(" "))
        self._hand(state, 0)
        self._put(ord("/"))
        self._hand(state, 1)
        self._put(ord(" "))
        self._put(state.letters[state.side])
        self._put(ord("/"))
        self._put(state.letters[state.side ^ 1])
        return self.buffer[: self.length].decode("ascii")

    def _hand(self, state: State, holder: int) -> None:
        """Largest counts first, and then in the order of the pieces' codes. With so few kinds,
        finding the next one each time is quicker than sorting."""
        last = -1
        while True:
            best = 0
            for index in range(state.held_kinds):
                slot = state.held[index] - codes.hand_cell(holder, 0)
                if 0 <= slot < codes.PIECES:
                    count = state.cells[state.held[index]]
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
