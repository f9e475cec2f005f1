"""What an engine makes of a position, and the graph of a whole game."""

from collections.abc import Callable, Iterator
from time import monotonic
from typing import Literal, TypeVar

from msgspec import Struct

from crossboard.analysis.judgement import FAULTS, Evaluation, expected_score, judge
from crossboard.analysis.run import evaluation_of
from crossboard.api.board import Board
from crossboard.api.engine import Engine, Variation
from crossboard.api.game import Game
from crossboard.archive.find.lines import board_at_start
from crossboard.errors import EngineError
from crossboard.live.engine_config import EngineConfig
from crossboard.notation import Action
from crossboard.present.web import frame_json
from crossboard.record import commands
from crossboard.record.lines import Node
from crossboard.referee.check import check
from crossboard.referee.start import start_board
from crossboard.server.searches import Searches
from crossboard.server.visitors import Visitor
from crossboard.view.page.data import Json

T = TypeVar("T")
Purpose = Literal["lines", "graph"]
Evaluations = dict[tuple[int, int], Evaluation]
"""What an engine has worked out, by each position's ply and key."""

MAX_LINES = 5
MAX_SECONDS = 1
FOR_A_POSITION = EngineConfig(seconds=0.2)
_SECONDS_A_REQUEST = 0.5
_LONGEST_LINE = 16
_HASH_MEGABYTES = 32


class Score(Struct, frozen=True):
    """`share` is the first side's expected score, which the bar and the graph show."""

    text: str
    share: float


class EngineLine(Struct, frozen=True):
    score: Score | None
    moves: list[Json]


class Point(Struct, frozen=True, omit_defaults=True):
    ply: int
    score: Score
    fault: str | None = None


class Graph(Struct):
    """`missing` counts the positions that the engine has not worked out."""

    plies: int = 0
    missing: int = 0
    points: list[Point] = []


class Engines:
    """The page asks in short rounds, so that it never waits long for an answer about a position
    that it has left. These engines remember, so each round goes deeper."""

    def __init__(self, searches: Searches) -> None:
        self._searches, self._built_in = searches, dict[Purpose, Engine]()

    def use(self, owner: Visitor, purpose: Purpose, work: Callable[[Engine], T]) -> T:
        """The owner's own engine, unless it does not play this game."""
        if self._searches.engine_name:
            with self._searches.engine(owner) as engine:
                try:
                    return work(engine)
                except EngineError as error:
                    if error.code != "engine-unsupported":
                        raise
        if purpose not in self._built_in:
            self._built_in[purpose] = Engine(options={"Hash": _HASH_MEGABYTES})
        return work(self._built_in[purpose])


def best_lines(engine: Engine, board: Board, lines: int, seconds: float) -> dict[str, object]:
    if board.outcome():
        found, score = [], _score(evaluation_of(engine, EngineConfig(), board), board)
    else:
        found = _variations(engine, board, lines, seconds)
        score = _line(board, found[0]).score if found else None
    return {
        "engine": engine.name,
        "depth": found[0].depth if found else 0,
        "score": score,
        "lines": [_line(board, each) for each in found],
    }


def _variations(engine: Engine, board: Board, lines: int, seconds: float) -> list[Variation]:
    try:
        return engine.analyse(board, seconds=seconds, lines=lines)
    except EngineError as error:
        if error.code != "engine-unsupported" or lines == 1:
            raise
    return engine.analyse(board, seconds=seconds)  # The engine may only lack MultiPV.


def _line(start: Board, variation: Variation) -> EngineLine:
    board, moves = start.copy(), []
    for action in variation.moves[:_LONGEST_LINE]:
        board.push(action)
        moves.append(frame_json(board._base))
    return EngineLine(_score(Evaluation.of(variation, start.turn), start), moves)


def _score(evaluation: Evaluation, board: Board) -> Score | None:
    points = evaluation.bounded_points("first")
    if points is None:
        return None
    return Score(str(evaluation), round(expected_score(points, board.styles), 4))


def evaluate_some(engine: Engine, game: Game, known: Evaluations) -> None:
    """Adds to `known` for a moment. It goes from the end, so that the engine's table tells it what
    is coming."""
    *_, (board, _) = _main_line(game)
    deadline = monotonic() + _SECONDS_A_REQUEST
    while monotonic() < deadline:
        if (place := (board.ply, board.key())) not in known:
            known[place] = evaluation_of(engine, FOR_A_POSITION, board)
        if not board.ply:
            return
        board.pop()


def worked_out(game: Game, known: Evaluations) -> list[Evaluation] | None:
    """For the start, and after each move of the main line; None unless all are known."""
    places = [(board.ply, board.key()) for board, _ in _main_line(game)]
    return [known[each] for each in places] if known.keys() >= set(places) else None


def graph(game: Game, known: Evaluations) -> Graph:
    """The file's own evaluations and symbols stand in for what has not been worked out."""
    if board_at_start(game) is None:  # Its styles are unknown, or its setup is illegal.
        return Graph()
    tree, found, before = game.tree(), Graph(), None
    for board, played in _main_line(game):
        node = tree[board.ply - 1] if played else Node("", comments=tree.comments)
        after = known.get((board.ply, board.key()))
        fault = next((each for each in FAULTS if each.glyph in node.glyphs), None)
        if before and played and after:
            fault = judge(before, played, after, board.styles)[1]
        noted = Evaluation(board.turn, [], *commands.evaluation(node.comments))
        if score := _score(after or noted, board):
            found.points.append(Point(board.ply, score, fault.name if fault else None))
        found.plies, found.missing, before = board.ply, found.missing + (after is None), after
    return found


def _main_line(game: Game) -> Iterator[tuple[Board, Action | None]]:
    """One board, at the start and after each move that was played."""
    board = Board._on(base := start_board(game))
    yield board, None
    for text, _ in game.moves[: check(game).plies]:
        base.push(action := base.resolve(text))
        yield board, action
