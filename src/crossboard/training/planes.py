"""A position as planes of bytes."""

from array import array
from itertools import product

from crossboard.kernel import codes
from crossboard.kernel.machine import Machine
from crossboard.kernel.state import State
from crossboard.training.layout import Kind, Layout

_LARGEST = 255


class PlaneWriter:
    """It checks nothing: a machine must have the layout's styles and size, and `out` room for
    `size` bytes. A plane is known by where it starts, or by -1 if the layout lacks it."""

    def __init__(self, layout: Layout) -> None:
        self.area, self.mover_view = layout.width * layout.height, layout.mover_view
        self.size = len(layout.plane_names) * self.area
        self.squares = square_table(layout)
        self.pieces = self._plane_table(layout, layout.pieces, 0)
        self.hands = self._plane_table(layout, layout.held, 2 * len(layout.pieces))
        starts = {name: index * self.area for index, name in enumerate(layout.plane_names)}
        self.castling, self.en_passant = starts.get("castling", -1), starts.get("en passant", -1)
        self.unmoved, self.passes = starts.get("unmoved", -1), starts.get("passes", -1)
        self.checks = starts.get(f"{layout.owners[0]} checks", -1)
        self.count, self.halfmove_clock = starts.get("count", -1), starts.get("halfmove clock", -1)
        self.repetitions, self.turn = starts.get("repetitions", -1), starts["second to move"]

    def _plane_table(self, layout: Layout, kinds: list[Kind], first: int) -> "array[int]":
        """By viewer and piece. The viewer's own planes come before the other side's."""
        table = array("i", [-1]) * (2 * codes.PIECES)
        for piece, kind in layout.kinds_by_code.items():
            for viewer in (0, 1) if kind in kinds else ():
                plane = first + (codes.side_of(piece) ^ viewer) * len(kinds) + kinds.index(kind)
                table[viewer * codes.PIECES + piece] = plane * self.area
        return table

    def write(self, machine: Machine, side: int, out: memoryview, at: int) -> None:
        """From `out[at]` on, as this side sees it if the layout turns the board."""
        viewer = side if self.mover_view else 0
        for index in range(at, at + self.size):
            out[index] = 0
        for owner in range(2):
            self._write_army(machine.state, owner, viewer, out, at)
            self._write_hand(machine.state, owner, viewer, out, at)
            if machine.state.tables.checks_to_win[owner]:
                plane = self.checks + (owner ^ viewer) * self.area
                self._fill(out, at, plane, machine.state.checks_given(owner))
        if machine.state.passant:
            landing = machine.state.passed
            out[at + self.en_passant + self.squares[viewer * codes.CELLS + landing]] = 1
        if machine.history.limit:
            self._fill(out, at, self.count, machine.history.deadline - machine.state.ply)
        self._fill(out, at, self.passes, machine.state.cells[codes.PASSES])
        self._fill(out, at, self.halfmove_clock, machine.state.halfmove_clock)
        self._fill(out, at, self.repetitions, machine.history.seen - 1)
        self._fill(out, at, self.turn, machine.state.side)

    def _write_army(self, state: State, owner: int, viewer: int, out: memoryview, at: int) -> None:
        for slot in range(codes.army_start(owner), state.cells[codes.ARMY_END + owner]):
            cell = state.cells[slot]
            piece, square = state.cells[cell], at + self.squares[viewer * codes.CELLS + cell]
            out[square + self.pieces[viewer * codes.PIECES + piece]] = 1
            if state.tables.flags[piece] & codes.ROOK_MARK and state.has_right(cell):
                out[square + self.castling] = 1
            if state.tables.flags[piece] & codes.UNMOVED or state.has_gate(cell):
                out[square + self.unmoved] = 1

    def _write_hand(self, state: State, owner: int, viewer: int, out: memoryview, at: int) -> None:
        index = state.tables.droppable[owner]
        while state.tables.lists[index]:
            piece = state.tables.lists[index]
            index += 1
            count = state.cells[codes.hand_cell(owner, piece)]
            plane = self.hands[viewer * codes.PIECES + piece]
            if count and plane >= 0:  # a hand may have one piece in two spellings
                self._fill(out, at, plane, out[at + plane] + count)

    def _fill(self, out: memoryview, at: int, plane: int, value: int) -> None:
        if plane >= 0 and value > 0:
            value = min(value, _LARGEST)
            for index in range(at + plane, at + plane + self.area):
                out[index] = value


def square_table(layout: Layout) -> "array[int]":
    """By viewer and cell, where it lies within a plane."""
    table = array("i", [0]) * (2 * codes.CELLS)
    for viewer, file, rank in product((0, 1), range(layout.width), range(layout.height)):
        table[viewer * codes.CELLS + codes.cell(file, rank)] = layout.square_of(file, rank, viewer)
    return table
