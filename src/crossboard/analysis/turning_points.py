"""Where a game turned, and whether another move there would have held."""

from collections.abc import Collection

from msgspec import Struct

from crossboard.analysis.judgement import FAULTS, Evaluation, Fault, judge, share_of
from crossboard.analysis.run import evaluation_of
from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.live.engine_config import EngineConfig
from crossboard.notation import Action, Side

_NODES_FOR_A_GAME = 1_500_000
_CLOSE_LOOK = EngineConfig(nodes=100_000)


class TurningPoint(Struct, frozen=True):
    """`board` stands before the move."""

    board: Board
    played: Action
    best: Action
    fault: Fault
    loss: float
    """In the mover's expected score."""


def turning_points(
    engine: Engine, end: Board, sides: Collection[Side], most: int
) -> list[TurningPoint]:
    """The worst moves of these sides, in the order of the game. A quick look at each position finds
    them, and a close one confirms them."""
    board, suspects = end.copy(), []
    glance = EngineConfig(nodes=min(_NODES_FOR_A_GAME // (board.ply + 1), 20_000))
    after = evaluation_of(engine, glance, board)
    while board.ply:
        played = board.pop().action
        before = evaluation_of(engine, glance, board)
        if board.turn in sides and (point := _point(board, before, played, after)):
            suspects.append(point)
        after = before
    suspects.sort(key=lambda point: -point.loss)
    found = filter(None, (tried(engine, each.board, each.played) for each in suspects[: most + 2]))
    return sorted(list(found)[:most], key=lambda point: point.board.ply)


def tried(engine: Engine, board: Board, action: Action) -> TurningPoint | None:
    """Nothing, if the move is about as good as the best."""
    following = board.copy()
    following.push(action)
    after = evaluation_of(engine, _CLOSE_LOOK, following)
    return _point(board, evaluation_of(engine, _CLOSE_LOOK, board), action, after)


def _point(
    board: Board, before: Evaluation, played: Action, after: Evaluation
) -> TurningPoint | None:
    fault = judge(before, played, after, board.styles)[1]
    if fault is None or fault is FAULTS[0]:
        return None
    loss = share_of(before, board) - share_of(after, board)
    return TurningPoint(board.copy(), played, before.moves[0], fault, loss)
