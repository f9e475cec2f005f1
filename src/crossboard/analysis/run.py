"""Evaluating each position of many games, with a long game shared among the workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from msgspec import Struct

from crossboard.analysis.engines import KeptEngines
from crossboard.analysis.judgement import Evaluation
from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.api.game import Game
from crossboard.archive.workers.unordered import map_unordered
from crossboard.errors import CrossboardError, EngineError
from crossboard.live.engine_config import EngineConfig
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
    config: EngineConfig,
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
            yield from _tasks_of(index, each)

    engines = KeptEngines(config, is_on_cluster=scheduler is not None)
    work = partial(_do, engines)
    with closing(engines), closing(map_unordered(work, tasks(), jobs, scheduler)) as results:
        for index, first, found, failure in results:
            done = waiting[index - given]
            done.evaluations[first : first + len(found)] = found
            done.failure, done.tasks_left = done.failure or failure, done.tasks_left - 1
            on_progress(len(found))
            while waiting and not waiting[0].tasks_left:
                given += 1
                yield waiting.popleft()


def _tasks_of(index: int, evaluated: Evaluated) -> Iterator[_Task]:
    """A game that cannot be played has one empty task, which keeps its place in the order. Each
    board holds the whole game so far, so it is made only when a worker is free."""
    game = evaluated.game
    try:
        game.require_whole()
        game.set_tree(game.tree())  # If annotating it will fail, it fails now.
        moves = game.board().moves
    except CrossboardError as error:
        evaluated.failure, evaluated.tasks_left = str(error), 1
        yield _Task(index, 0, None)
        return
    board, firsts = game.board(0), range(0, len(moves) + 1, _POSITIONS_IN_A_TASK)
    evaluated.evaluations, evaluated.tasks_left = [None] * (len(moves) + 1), len(firsts)
    for first in firsts:
        for move in moves[board.ply : first + _POSITIONS_IN_A_TASK - 1]:
            board.push(move)
        yield _Task(index, first, board.copy())


def _do(engines: KeptEngines, task: _Task) -> tuple[int, int, list[Evaluation], str | None]:
    """From the last position back, so that the engine's table tells it what is coming."""
    board, config, found = task.board, engines.config, []
    if board is None:
        return task.game, 0, [], None
    with engines.use() as engine:
        try:
            found.append(evaluation_of(engine, config, board))
            while board.ply > task.first:
                board.pop()
                found.append(evaluation_of(engine, config, board))
        except EngineError as error:
            return task.game, task.first, [], str(error)
    return task.game, task.first, found[::-1], None


def evaluation_of(engine: Engine, config: EngineConfig, board: Board) -> Evaluation:
    if outcome := board.outcome():
        return Evaluation(board.turn, result=first_sides_score(outcome.winner))
    lines = engine.analyse(board, seconds=config.seconds, nodes=config.nodes, depth=config.depth)
    return Evaluation.of(lines[0], board.turn) if lines else Evaluation(board.turn)
