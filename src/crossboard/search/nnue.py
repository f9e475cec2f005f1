"""A network's judgement of a position, which is added to the hand-made one. It is all in integers,
so every machine gives the same.

Each side has a view of the board, and a sum of the rows that stand for what it sees. From one
position to the next only the rows that differ are added or taken away.
"""

from typing import TYPE_CHECKING

from crossboard.kernel import codes, native
from crossboard.kernel.state import State
from crossboard.search import layers, units

if TYPE_CHECKING:
    from crossboard.search.evaluation_tables import EvaluationTables


class Accumulator:
    """`seen` is what the sums stand for: the pieces by square, and the counts by cell of a hand.
    `rows` lists what is to be added to one sum; a row that is to be taken away is inverted."""

    def __init__(self, state: State) -> None:
        self.state = state
        if not native.COMPILED:
            self.seen = native.zeros(codes.HANDS + 2 * codes.PIECES)
            self.sums = native.zeros(2 * units.MOST_WIDTH)
            self.rows = native.zeros(units.MOST_ROWS)
            self.changed = native.zeros(codes.SQUARES + codes.PIECES)
            self.held = native.zeros(codes.PIECES)
            self.royals = [0, 0]
        self.count = self.width = self.held_count = 0

    def prepare(self, evaluation_tables: "EvaluationTables") -> None:
        layout, network = evaluation_tables.layout, evaluation_tables.network
        self.tables, self.nearness = evaluation_tables.tables, evaluation_tables.nearness
        self.blocks, self.mirrors = layout.blocks, layout.mirrors
        self.first_rows = [army * layout.table_size for army in layout.army]
        self.royals[0] = self.royals[1] = -1
        self.width = network.width if network else 0
        self.memory = network.rows if network else b""
        self.weights = native.signed_bytes_in(self.memory)
        outputs = [n for army in layout.army for n in network.outputs[army]] if network else []
        self.outputs = outputs + [0] * (8 * units.MOST_WIDTH - len(outputs))
        self.held_count = 0
        for side in range(2):
            index = self.tables.droppable[side]
            while self.tables.lists[index]:
                self._watch(side, self.tables.lists[index])
                index += 1
            if self.tables.checks_to_win[side]:  # Each check is held as the enemy's royal piece.
                self._watch(side, self.tables.royal[side ^ 1])

    def _watch(self, side: int, piece: int) -> None:
        self.held[self.held_count] = codes.hand_cell(side, piece)
        self.held_count += 1

    def judge(self) -> int:
        """For the side to move, with the two stages in one integer as a weight has them."""
        self._update()
        side, total = self.state.side, 0
        for view in range(2):
            at = (4 * side + 2 * (view ^ side)) * self.width
            for stage in range(2):
                total += (1 if stage else units.OPENING) * layers.activate(
                    self.sums,
                    view * units.MOST_WIDTH,
                    self.outputs,
                    at + stage * self.width,
                    self.width,
                )
        return total

    def _update(self) -> None:
        changes = 0
        for rank in range(self.tables.height):
            for cell in range(codes.cell(0, rank), codes.cell(self.tables.width, rank)):
                self.changed[changes] = cell
                changes += self.seen[cell] != self.state.cells[cell]
        for index in range(self.held_count):
            cell = self.changed[changes] = self.held[index]
            changes += self.seen[cell] != self.state.cells[cell]
        for view in range(2):
            # Half of the rows go by where the royal piece stands, so all change when it moves.
            is_afresh = self.royals[view] != self.state.cells[codes.ROYAL_SQUARE + view]
            if is_afresh:
                self.list_all(view)
            else:
                self.count = 0
                for index in range(changes):
                    cell = self.changed[index]
                    self._list(view, cell, self.seen[cell], self.state.cells[cell])
            self.royals[view] = self.state.cells[codes.ROYAL_SQUARE + view]
            layers.accumulate(
                self.sums,
                view * units.MOST_WIDTH,
                self.weights,
                self.rows,
                self.count,
                self.width,
                is_afresh,
            )
        for index in range(changes):
            self.seen[self.changed[index]] = self.state.cells[self.changed[index]]

    def list_all(self, view: int) -> None:
        self.rows[0], self.count = self.first_rows[view], 1
        for side in range(2):
            for slot in range(codes.army_start(side), self.state.cells[codes.ARMY_END + side]):
                square = self.state.cells[slot]
                self._list_piece(view, square, self.state.cells[square], 0)
        for index in range(self.held_count):
            self._list(view, self.held[index], 0, self.state.cells[self.held[index]])

    def _list(self, view: int, cell: int, before: int, after: int) -> None:
        if cell < codes.HANDS:
            if before:
                self._list_piece(view, cell, before, -1)
            if after:
                self._list_piece(view, cell, after, 0)
            return
        first = self.blocks[view * codes.PIECES + (cell - codes.HANDS) % codes.PIECES] + units.HELD
        for count in range(min(before, after), min(max(before, after), units.MOST_HELD)):
            self._add(first + count ^ -(after < before))

    def _list_piece(self, view: int, square: int, piece: int, inversion: int) -> None:
        """The second side's view is turned round. Where left and right are alike, a view is
        mirrored so that its royal piece is on the left."""
        first, width = self.blocks[view * codes.PIECES + piece], self.tables.width
        royal = self.state.cells[codes.ROYAL_SQUARE + view]
        file, rank = codes.file_of(square), codes.rank_of(square)
        files, ranks = file - codes.file_of(royal), rank - codes.rank_of(royal)
        if view:
            rank, ranks = self.tables.height - 1 - rank, -ranks
        lean = 2 * codes.file_of(royal) + 1 - width if royal and self.mirrors else 0
        if lean > 0 or (view and not lean):
            file, files = width - 1 - file, -files
        self._add(first + units.PLACED + rank * width + file ^ inversion)
        if royal:
            files = max(min(files, units.NEAR), -units.NEAR) + units.NEAR
            ranks = max(min(ranks, units.NEAR), -units.NEAR) + units.NEAR
            self._add(first + ranks * (2 * units.NEAR + 1) + files ^ inversion)
        if self.tables.flags[piece] & codes.SEEKS_GOAL:
            nearness = self.nearness[self.tables.kind[piece] * codes.CELLS + square]
            self._add(first + units.TO_GOAL + min(nearness // 3, 12) ^ inversion)

    def _add(self, row: int) -> None:
        self.rows[self.count] = row
        self.count += 1
