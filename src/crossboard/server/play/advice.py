"""A hint during a game, and after it the turning points to try again."""

from collections.abc import Collection

from crossboard.analysis.turning_points import tried, turning_points
from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.notation import Action, Side
from crossboard.present.web import frame_json, legal_json
from crossboard.server.messages import RequestError
from crossboard.view.page.data import Json

_MOST_TURNING_POINTS = 5


def frame_after(board: Board, action: Action) -> Json:
    after = board.copy()
    after.push(action)
    return frame_json(after._base)


def review_json(engine: Engine, end: Board, sides: Collection[Side]) -> list[Json]:
    return [
        {
            "ply": point.board.ply,
            "fault": point.fault.name,
            "moves": legal_json(point.board._base),
            "best": frame_after(point.board, point.best),
        }
        for point in turning_points(engine, end, sides, _MOST_TURNING_POINTS)
    ]


def retry_json(engine: Engine, end: Board, ply: int, move: str) -> Json:
    """What the move would have been, in place of the one that followed this ply."""
    if not 0 <= ply < end.ply:
        raise RequestError("the game has no such move", "stale")
    while end.ply > ply:
        end.pop()
    action = end._base.resolve(move)
    point = tried(engine, end, action)
    return {"frame": frame_after(end, action), "fault": point and point.fault.name}
