"""The one walk over a game's tree, with a board that follows it."""

from collections.abc import Iterator

from msgspec import Struct

from crossboard.errors import CrossboardError
from crossboard.notation import Action
from crossboard.record.annotations import Line, Node
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.rules.board import BaseBoard


class Enter(Struct):
    """The board stands before the line's first move."""

    line: Line
    is_main: bool


class Visit(Struct):
    """The board stands before this move. With no `action` it is not played, and its line ends."""

    line: Line
    is_main: bool
    ply: int
    node: Node
    action: Action | None = None
    error: CrossboardError | None = None


class Leave(Struct):
    """The board stands after the last of the line's moves that was played."""

    line: Line
    is_main: bool
    is_whole: bool


def walk(
    board: BaseBoard | MechanicalBoard,
    line: Line,
    stop: int | None = None,
    *,
    variations_last: bool = False,
    is_main: bool = True,
) -> Iterator[Enter | Visit | Leave]:
    """A move's variations follow it, as in PGN, or else follow its line, the latest first, as in
    KIF. The move after the first `stop` is visited but not played. The board ends as it began."""
    yield Enter(line, is_main)
    visits: list[Visit] = []
    for ply, node in enumerate(line, line.first_ply):
        visit = Visit(line, is_main, ply, node)
        try:
            action = board.resolve(node.action)
            visit.action = None if len(visits) == stop else action
        except CrossboardError as error:
            visit.error = error
        visits.append(visit)
        yield visit
        for variation in () if variations_last else node.variations:
            yield from walk(board, variation, is_main=False)
        if not visit.action:
            break
        board.push(visit.action)
    yield Leave(line, is_main, not visits or visits[-1].action is not None)
    for visit in reversed(visits):
        if visit.action:
            board.pop()
        for variation in visit.node.variations if variations_last else ():
            yield from walk(board, variation, variations_last=True, is_main=False)
