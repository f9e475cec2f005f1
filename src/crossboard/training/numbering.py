"""A move as a number: its type, times the squares of the board, plus its square."""

from array import array
from itertools import product

from crossboard.kernel import codes, moves
from crossboard.kernel.machine import LEGAL, Machine
from crossboard.kernel.state import State
from crossboard.notation import Action
from crossboard.rules import actions
from crossboard.training.layout import CAPTURE_IN_PLACE, PASS, Layout
from crossboard.training.planes import square_table


class Numbering:
    """It checks nothing: a position must have the layout's styles and size, and a move must be
    legal in it. A type of move is known by its first number, or by -1 if the layout lacks it."""

    def __init__(self, layout: Layout) -> None:
        area, self.mover_view = layout.width * layout.height, layout.mover_view
        self.most_choices = layout.most_choices
        self.size = len(layout.move_types) * area
        self.squares = square_table(layout)
        # The steps are indexed by choice of promotion, viewer and delta.
        self.steps = array("i", [-1]) * (
            (layout.most_choices + layout.gates + 1) * 2 * codes.DELTAS
        )
        for (index, (*offset, choice)), viewer in product(enumerate(layout.steps), (0, 1)):
            files, ranks = layout.turned((offset[0], offset[1]), viewer)
            self.steps[_step_index(choice, viewer, files + ranks * codes.ROW)] = index * area
        drops = {kind: index * area for index, kind in enumerate(layout.dropped, len(layout.steps))}
        kinds = map(layout.kinds_by_code.get, range(codes.PIECES))
        self.drops = array("i", [drops.get(kind, -1) if kind else -1 for kind in kinds])
        firsts = {name: index * area for index, name in enumerate(layout.move_types)}
        self.strikes, self.passes = firsts.get(CAPTURE_IN_PLACE, -1), firsts.get(PASS, -1)

    def number_of(self, state: State, move: int) -> int:
        """-1 for a move that only a record allows, such as a pass in chess."""
        viewer = state.side if self.mover_view else 0
        operator, square = moves.operator(move), moves.target(move)
        if operator <= moves.EN_PASSANT or operator == moves.TRANSFORM:
            square = moves.origin(move) or square
            choice = _choice(state, square, move) if moves.becomes(move) else 0
            if choice < 0:
                return -1
            first = self.steps[_step_index(choice, viewer, moves.target(move) - square)]
        elif moves.is_gating(move):
            square, choice = moves.origin(move), 0
            while state.tables.lists[state.tables.gated[state.side] + choice] != moves.becomes(
                move
            ):
                choice += 1
            choice += self.most_choices + 1
            first = self.steps[_step_index(choice, viewer, moves.target(move) - square)]
        elif operator == moves.PASS:
            return self.passes
        elif operator == moves.STRIKE:
            first = self.strikes
        else:
            first = self.drops[moves.becomes(move) or moves.origin(move)]
        return first + self.squares[viewer * codes.CELLS + square] if first >= 0 else -1

    def write_mask(self, machine: Machine, out: memoryview) -> None:
        """Set the byte of each legal move's number."""
        other = machine.generated(LEGAL)
        for index in range(other.generator.end):
            number = self.number_of(machine.state, other.generator.buffer[index])
            if number >= 0:
                out[number] = 1
        other.release()

    def legal_move(self, machine: Machine, number: int) -> Action | None:
        """The one that has this number, which must not be negative."""
        for move in machine.generate(LEGAL):
            if self.number_of(machine.state, move) == number:
                return actions.action_of(move)
        return None


def _step_index(choice: int, viewer: int, delta: int) -> int:
    return (2 * choice + viewer) * codes.DELTAS + codes.NO_DELTA + delta


def _choice(state: State, square: int, move: int) -> int:
    """Which of the piece's promotions it is, from 1. A record may give a second spelling of one."""
    piece, becomes = state.cells[square], moves.becomes(move)
    first = state.tables.promotions[piece]
    if moves.operator(move) == moves.TRANSFORM or not first:
        first = state.tables.transforms[piece]
    index, choice = first, -1
    while state.tables.lists[index]:
        listed = state.tables.lists[index]
        index += 1
        if listed == becomes:
            return index - first
        if state.tables.identity[listed] == state.tables.identity[becomes]:
            choice = index - first
    return choice
