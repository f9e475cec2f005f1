"""What the evaluation counts in many positions, as arrays to fit a network to."""

from array import array

from crossboard.errors import SetupError
from crossboard.kernel import make
from crossboard.kernel.diagram import Diagram
from crossboard.kernel.state import State
from crossboard.search import units
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import EvaluationTables


class Tracer:
    """After `trace`, each position has a line of `counts`, by kind and term, and one of `stages`:
    the side to move, then `Evaluator.opening` and `scale`. It has two runs of `rows`, the mover's
    view first, and `ends` says where each run ends."""

    def __init__(self, evaluation_tables: EvaluationTables) -> None:
        self.state = State()
        self.evaluator = Evaluator(self.state)
        self.evaluator.prepare(evaluation_tables)
        self.accumulator = self.evaluator.accumulator
        self.rows = array("i", [0]) * units.MOST_ROWS

    def trace(self, feens: list[str]) -> None:
        size, tables = len(self.evaluator.weights), self.evaluator.tables
        self.counts = array("f", [0]) * (size * len(feens))
        self.stages, self.ends = array("i", [0, 0, 0]) * len(feens), array("i", [0, 0]) * len(feens)
        end = 0
        for index in range(len(feens)):
            diagram = Diagram()
            is_read = diagram.read_feen(feens[index])
            diagram.tables = tables
            fits = diagram.width == tables.width and diagram.height == tables.height
            if not (is_read and fits and make.set_up(self.state, diagram)):
                raise SetupError(f"{feens[index]!r} is not a position of this game")
            self.evaluator.trace(self.counts, index * size)
            self.stages[3 * index] = self.state.side
            self.stages[3 * index + 1] = self.evaluator.opening
            self.stages[3 * index + 2] = self.evaluator.scale
            for view in range(2):
                self.accumulator.list_all(view ^ self.state.side)
                if end + self.accumulator.count > len(self.rows):
                    self.rows = array("i", bytes(self.rows) * 2)
                for row in range(self.accumulator.count):
                    self.rows[end + row] = self.accumulator.rows[row]
                end = self.ends[2 * index + view] = end + self.accumulator.count
