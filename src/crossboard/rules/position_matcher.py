"""Following a game as it is played, to match its positions to a query or to keep their keys."""

from array import array

from crossboard.kernel import codes, native
from crossboard.kernel.machine import Machine
from crossboard.kernel.state import State
from crossboard.kernel.tree import Visitor
from crossboard.notation import Piece, Square

# A search knows a piece by its name: its letter from 1, with these added. An empty square is 0.
PROMOTED = 32
SECOND = 64
NAMES = 128
ANY_NUMBER = 255
_NAMES, _ANY_NUMBER = NAMES, ANY_NUMBER  # Compiled, these two are C integers.


def name_of(piece: Piece) -> int:
    letter = ord(piece.letter) - ord("@")
    return letter + PROMOTED * (piece.state == "+") + SECOND * (piece.side == "second")


def name_table(names: dict[Piece, int]) -> bytes:
    """The names, by the kernel's code for each piece."""
    table = bytearray(codes.PIECES)
    for piece, name in names.items():
        table[codes.piece_code(piece)] = name
    return bytes(table)


class Target:
    """What one position must have. At first that is nothing."""

    def __init__(self, names: bytes) -> None:
        """`names` is from `name_table`."""
        self.names, self.side, self.last_ply = names, -1, -1
        self.key, self.has_key, self.counts_material, self.only_loses = 0, False, False, False
        self.placed, self.placed_end = array("i", [0]), 0
        if not native.IS_C:
            self.fewest_pieces, self.fewest_pawns, self.pawn = [0, 0], [0, 0], [0, 0]

    def require_key(self, key: int, last_ply: int = -1) -> None:
        """A key says all, so any other requirement then only tells when it is out of reach."""
        self.key, self.has_key, self.last_ply = key, True, last_ply

    def require_side(self, side: int) -> None:
        self.side = side

    def require_placed(self, placed: dict[Square, int]) -> None:
        """The squares must be on the board."""
        pairs = [(codes.cell(at.file, at.rank), name) for at, name in placed.items()]
        self.placed = array("i", [number for pair in pairs for number in pair] or [0])
        self.placed_end = 2 * len(pairs)

    def require_material(self, least: bytes, most: bytes) -> None:
        """Each has a count for every name. What a side may drop counts as its own."""
        self.least, self.most, self.counts_material = least, most, True

    def note_no_drops(self, side: int, pieces: int, pawn: int, pawns: int) -> None:
        """The side cannot do with fewer. `pawn` names a piece that only goes forward, or is 0."""
        self.only_loses = True
        self.fewest_pieces[side & 1] = pieces
        self.pawn[side & 1], self.fewest_pawns[side & 1] = pawn, pawns

    def holds(self, state: State) -> bool:
        if self.has_key:
            return state.key() == self.key
        if self.side >= 0 and state.side != self.side:
            return False
        for index in range(0, self.placed_end, 2):
            if self.names[state.cells[self.placed[index]]] != self.placed[index + 1]:
                return False
        return not self.counts_material or self._has_material(state)

    def _has_material(self, state: State) -> bool:
        if not native.IS_C:
            counts = native.zeros(_NAMES)
        for name in range(_NAMES):
            counts[name] = 0
        for side in range(2):
            for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
                counts[self.names[state.cells[state.cells[slot]]]] += 1
        for index in range(state.held_kinds):
            piece = (state.held[index] - codes.HANDS) % codes.PIECES
            is_own = state.held[index] == codes.hand_cell(codes.side_of(piece), piece)
            if is_own and state.tables.drop_zone[piece]:
                counts[self.names[piece]] += state.cells[state.held[index]]
        for name in range(_NAMES):
            if not self.least[name] <= min(counts[name], _ANY_NUMBER) <= self.most[name]:
                return False
        return True

    def is_in_reach(self, state: State) -> bool:
        """False only if no later position can hold."""
        if 0 <= self.last_ply <= state.ply:
            return False
        if not self.only_loses or (state.halfmove_clock and not state.taken):
            return True
        return self._side_can_reach(state, 0) and self._side_can_reach(state, 1)

    def _side_can_reach(self, state: State, side: int) -> bool:
        start, end = codes.army_start(side), state.cells[codes.ARMY_END + side]
        if end - start < self.fewest_pieces[side]:
            return False
        pawn, pawns, rearmost = self.pawn[side], 0, codes.CELLS
        if not pawn:
            return True
        for slot in range(start, end):
            if self.names[state.cells[state.cells[slot]]] == pawn:
                pawns += 1
                rearmost = min(rearmost, _advance(state.cells[slot], side))
        for index in range(0, self.placed_end, 2):
            square = self.placed[index]
            is_missing = self.placed[index + 1] == pawn and self.names[state.cells[square]] != pawn
            if is_missing and _advance(square, side) <= rearmost:
                return False
        return pawns >= self.fewest_pawns[side]


def _advance(square: int, side: int) -> int:
    return -codes.rank_of(square) if side else codes.rank_of(square)


class PositionMatcher(Visitor):
    """Waits for steps in their order, several of which may fall on one ply. Any one of a step's
    targets will do."""

    def __init__(self, steps: list[list[Target]]) -> None:
        self.steps, self.step, self.is_found, self.is_done = steps, 0, False, False

    def visit(self, machine: Machine, seconds: float) -> bool:
        while self.step < len(self.steps) and self._any_holds(machine.state):
            self.step += 1
        self.is_found = self.step == len(self.steps)
        self.is_done = self.is_found or not self._any_in_reach(machine.state)
        return not self.is_done

    def _any_holds(self, state: State) -> bool:
        for target in self.steps[self.step]:  # noqa: SIM110, since a generator is slow
            if target.holds(state):
                return True
        return False

    def _any_in_reach(self, state: State) -> bool:
        for target in self.steps[self.step]:  # noqa: SIM110
            if target.is_in_reach(state):
                return True
        return False


class Keys(Visitor):
    """Keeps the key of each position that it visits, up to `most` of them."""

    def __init__(self, most: int) -> None:
        self.memory = array("Q", bytes(8 * min(most, 256) or 8))
        self.room, self.count, self.most, self.is_done = self.memory, 0, most, False

    @property
    def keys(self) -> "array[int]":
        return self.memory[: self.count]

    def visit(self, machine: Machine, seconds: float) -> bool:
        if self.count == len(self.room):
            self.room = self.memory = self.memory * 2
        self.room[self.count] = machine.state.key()
        self.count += 1
        self.is_done = self.count >= self.most
        return not self.is_done
