"""Quick games of the opponent against itself, for tuning and for finding fair starts."""

from collections.abc import Callable

from crossboard.notation.side import first_sides_score
from crossboard.rules import endings
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup
from crossboard.search.opponent import Limit, Opponent, Variation

_OPENING_PLIES, _OPENING_NOISE, _NOISE = 8, 60, 8
_DECISIVE, _DECISIVE_PLIES = 1200, 6
_LEVEL, _LEVEL_PLIES = 15, 30
_LONGEST = 300


def play_game(
    opponent: Opponent,
    setup: Setup,
    nodes: int,
    seed: int,
    on_move: Callable[[BaseBoard, Variation], None] | None = None,
) -> float:
    """The first side's score. Noise in the evaluation makes each seed's game a different one.
    A game is cut short once it has long been hopeless, or long been level."""
    board, limit = BaseBoard(setup), Limit(nodes=nodes)
    opponent.new_game()
    opponent.seed = seed
    leads: list[int] = []
    while not (outcome := endings.automatic(board) or _claimed(board)):
        opponent.noise = _OPENING_NOISE if board.ply < _OPENING_PLIES else _NOISE
        best = opponent.search(board, limit)[0]
        if on_move:
            on_move(board, best)
        leads.append(points_of(best) * (1 if board.turn == "first" else -1))
        if (score := adjudicated(leads)) is not None:
            return score
        board.push(best.moves[0])
    return first_sides_score(outcome.winner)


def points_of(variation: Variation) -> int:
    """With a mate as a great many."""
    if variation.mate is None:
        return variation.points or 0
    return 30_000 if variation.mate > 0 else -30_000


def adjudicated(leads: list[int]) -> float | None:
    """The first side's score, if its lead at each ply so far leaves little doubt of it."""
    last = leads[-_DECISIVE_PLIES:]
    # Between two styles the evaluation may misjudge the start, so a lead must have been gained.
    is_won = min(last) > _DECISIVE + max(leads[0], 0)
    if len(leads) > _DECISIVE_PLIES and (is_won or max(last) < min(leads[0], 0) - _DECISIVE):
        return float(is_won)
    is_level = len(leads) > 100 and max(map(abs, leads[-_LEVEL_PLIES:])) < _LEVEL
    return 0.5 if is_level or len(leads) >= _LONGEST else None


def _claimed(board: BaseBoard) -> endings.Outcome | None:
    may_claim = board.machine.history.seen > 2 or board.halfmove_clock >= 100
    return endings.reached(board) if may_claim else None
