"""How the opponent plays below full strength: as a person who looks at a few natural moves, not
very far, and overlooks some of the replies."""

from math import log
from random import Random
from typing import NamedTuple

from crossboard.notation import SIDES
from crossboard.rules.board import BaseBoard
from crossboard.search import units
from crossboard.search.deepening import PrincipalVariation
from crossboard.search.evaluation_tables import EvaluationTables


class Level(NamedTuple):
    depth: int
    nodes: int | None
    blindness: int
    """Of 256 plain moves in its look ahead, how many it overlooks."""
    choices: int
    doubt: int
    """A move that is this many points worse than another is chosen e times less often."""

    def preferred(
        self, found: list[PrincipalVariation], board: BaseBoard, seed: int
    ) -> list[PrincipalVariation]:
        """With its choice first. A seed gives each move the same luck at every depth."""
        if not self.doubt:
            return sorted(found, key=lambda line: line.score, reverse=True)
        luck, odd = f"{seed} {board.feen()}", _odd_first_moves(board)

        def appeal(line: PrincipalVariation) -> float:
            if units.is_decisive(line.score):
                return line.score
            chance = log(Random(f"{luck} {line.moves[0]}").expovariate(1))
            return line.score - self.doubt * chance - _ODDNESS * (line.moves[0] in odd)

        return sorted(found, key=appeal, reverse=True)


def _odd_first_moves(board: BaseBoard) -> set[int]:
    """People do not open with a pawn on the edge, however little it costs."""
    return {
        board.machine.fit(str(action))
        for action in (board.legal_moves() if board.move_number <= _OPENING_MOVES else ())
        if action.kind == "move" and action.origin and action.origin.file in (0, board.width - 1)
        if (piece := board[action.origin]) and board.rule_of(piece).is_soldier
    }


_OPENING_MOVES, _ODDNESS = 4, 80
_BY_NUMBER = (
    Level(1, 2_000, 225, 4, 30),
    Level(1, 2_000, 110, 4, 25),
    Level(2, 2_000, 50, 4, 20),
    Level(3, 2_000, 30, 4, 16),
    Level(4, 2_500, 18, 4, 14),
    Level(5, 4_000, 10, 3, 12),
    Level(7, 7_000, 4, 3, 10),
    Level(10, 15_000, 0, 3, 8),
    Level(14, 45_000, 0, 2, 6),
    Level(units.MAX_DEPTH, None, 0, 1, 0),
)
LEVELS = range(1, len(_BY_NUMBER) + 1)
"""From one that a beginner beats to full strength."""

# Even a beginner has learnt to mate a king that has next to nothing left.
_FINISHING = Level(12, 20_000, 0, 1, 0)
_NEXT_TO_NOTHING, _WINNING_LEAD = 350, 400  # points


def level_at(number: int, board: BaseBoard, evaluation_tables: EvaluationTables) -> Level:
    level = _BY_NUMBER[LEVELS.index(number)]
    if level.nodes is None:
        return level
    force = dict.fromkeys(SIDES, 0.0)
    held = [piece for side in SIDES for piece, n in board.hand(side).items() for _ in range(n)]
    for piece in (*board.pieces().values(), *held):
        kind = evaluation_tables.kind_of(piece)
        force[piece.side] += 0 if kind.rule.royal or kind.rule.stays_in else kind.value
    own, (other,) = force.pop(board.turn), force.values()
    if other <= _NEXT_TO_NOTHING and own - other >= _WINNING_LEAD:
        return _FINISHING._replace(nodes=max(level.nodes, _FINISHING.nodes or 0))
    # The stronger a player is, the more of the first moves they know by heart.
    return level._replace(blindness=round(level.blindness * min(board.move_number / 2 / number, 1)))
