"""Evaluating each position of many games, with a long game shared among the workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from msgspec import Struct

from crossboard.analysis.judgement import Evaluation
from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.api.game import Game
from crossboard.archive.workers.singly import as_done
from crossboard.errors import CrossboardError, EngineError
from crossboard.live.recipe import Recipe
from crossboard.notation.side import first_sides_score

# The same however many workers there are, so that a limit of nodes gives the same answers.
_POSITIONS_IN_A_TASK = 24


class Evaluated(Struct):
    """A game, with an evaluation of each of its positions, or else the reason why not."""

    game: Game
    evaluations: list[Evaluation | None] = []
    failure: str | None = None
    tasks_left: int = 0


class _Task(Struct, frozen=True):
    """The positions from ply `first` to the board's own."""

    game: int
    first: int
    board: Board | None


def evaluate(
    games: Iterable[Game],
    recipe: Recipe,
    jobs: int | None,
    scheduler: str | None,
    on_progress: Callable[[int], None],
) -> Generator[Evaluated, None, None]:
    """In the order of the games. `on_progress` is told of each run of positions that is done."""
    waiting: deque[Evaluated] = deque()
    given = 0

    def tasks() -> Iterator[_Task]:
        for index, game in enumerate(games):
            waiting.append(each := Evaluated(game))
            boards = _boards(each)
            each.tasks_left = len(boards)
            yield from (_Task(index, first, board) for first, board in boards)

    with closing(as_done(partial(_do, recipe), tasks(), jobs, scheduler)) as results:
        for index, first, found, failure in results:
            done = waiting[index - given]
            done.evaluations[first : first + len(found)] = found
            done.failure, done.tasks_left = done.failure or failure, done.tasks_left - 1
            on_progress(len(found))
            while waiting and not waiting[0].tasks_left:
                given += 1
                yield waiting.popleft()


def _boards(evaluated: Evaluated) -> list[tuple[int, Board | None]]:
    """A game that cannot be played has one empty task, which keeps its place in the order."""
    try:
        evaluated.game.require_whole()
        evaluated.game.set_tree(evaluated.game.tree())  # which annotating it will need
        plies = evaluated.game.board().ply
    except CrossboardError as error:
        evaluated.failure = str(error)
        return [(0, None)]
    evaluated.evaluations = [None] * (plies + 1)
    return [
        (first, evaluated.game.board(min(first + _POSITIONS_IN_A_TASK - 1, plies)))
        for first in range(0, plies + 1, _POSITIONS_IN_A_TASK)
    ]


def _do(recipe: Recipe, task: _Task) -> tuple[int, int, list[Evaluation], str | None]:
    """From the last position back, so that the engine's table tells it what is coming."""
    board, found = task.board, []
    if board is None:
        return task.game, 0, [], None
    with recipe.start() as engine:
        try:
            found.append(evaluation_of(engine, recipe, board))
            while board.ply > task.first:
                board.pop()
                found.append(evaluation_of(engine, recipe, board))
        except EngineError as error:
            return task.game, task.first, [], str(error)
    return task.game, task.first, found[::-1], None


def evaluation_of(engine: Engine, recipe: Recipe, board: Board) -> Evaluation:
    if outcome := board.outcome():
        return Evaluation(board.turn, result=first_sides_score(outcome.winner))
    limits = recipe.seconds, recipe.nodes, recipe.depth
    lines = engine.analyse(board, seconds=limits[0], nodes=limits[1], depth=limits[2])
    return Evaluation.of(lines[0], board.turn) if lines else Evaluation(board.turn)
