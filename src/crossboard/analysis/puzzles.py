"""The positions of a game in which one move was clearly best, and was missed."""

from contextlib import suppress

from msgspec import Struct

from crossboard.analysis.engines import KeptEngines
from crossboard.analysis.judgement import FAULTS, Evaluation, share_of
from crossboard.analysis.run import evaluation_of
from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.api.game import Game
from crossboard.errors import ConversionError, CrossboardError
from crossboard.live.engine_config import EngineConfig
from crossboard.notation import Action, Side

# These are in expected score: how far the best move must lead the next, and what it must keep.
_LEAD, _LEAST_SCORE = 0.18, 0.42
_MOST_MOVES = 4
_GLANCE_NODES = 10_000
_COPIED = "event", "started_at", "location", "round"


class Found(Struct, frozen=True):
    number: int
    puzzles: list[Game]
    failure: str | None = None


def puzzles_in(engines: KeptEngines, task: tuple[int, Game, Side | None]) -> Found:
    """Of one side's moves, or of both's. A quick look finds the moves that lost something, and the
    engine's own limit is spent only on those."""
    number, game, side = task
    config, found = engines.config, []
    glance = EngineConfig(nodes=min(config.nodes or _GLANCE_NODES, _GLANCE_NODES))
    try:
        board = game.board()
        with engines.use() as engine:
            after = evaluation_of(engine, glance, board)
            while board.ply:
                played = board.pop().action
                before = evaluation_of(engine, glance, board)
                loss = share_of(before, board) - share_of(after, board)
                is_suspect = side in (None, board.turn) and loss >= FAULTS[1].least_loss
                if is_suspect and (line := _solution(engine, config, board)) and line[0] != played:
                    found.append(_puzzle(game, board, line, played))
                after = before
    except CrossboardError as error:
        return Found(number, [], str(error))
    return Found(number, found[::-1])


def _solution(engine: Engine, config: EngineConfig, start: Board) -> list[Action]:
    """It goes on for as long as the solver has only one good move."""
    board, line = start.copy(), list[Action]()
    reply: list[Action] = []
    while len(line) < 2 * _MOST_MOVES - 1 and not board.outcome():
        if not (best := _only_good_line(engine, config, board, is_first=not line)):
            break
        line, reply = [*line, *reply, best[0]], best[1:2]
        for action in best[:2]:
            board.push(action)
        if not reply:
            break
    return line


def _only_good_line(
    engine: Engine, config: EngineConfig, board: Board, is_first: bool
) -> list[Action] | None:
    limits = {"seconds": config.seconds, "nodes": config.nodes, "depth": config.depth}
    lines = engine.analyse(board, lines=2, **limits)  # type: ignore[arg-type]
    if len(lines) < 2:
        return None if is_first or not lines else lines[0].moves
    best, second = (share_of(Evaluation.of(each, board.turn), board) for each in lines)
    is_mating = not is_first and (lines[0].mate or 0) > 0
    is_clear = best - second >= _LEAD and best >= _LEAST_SCORE
    return lines[0].moves if is_clear or is_mating else None


def _puzzle(game: Game, board: Board, line: list[Action], played: Action) -> Game:
    position = board.feen()
    with suppress(ConversionError):  # A FEN leaves out the captives that cannot be dropped.
        position = board.fen()
    puzzle = Game.from_board(Board(position, *board.styles))
    puzzle.meta.update({key: game.meta[key] for key in _COPIED if key in game.meta})
    if board.move_number > 1:
        puzzle.meta["move_number"] = board.move_number
    for side, player in game.sides.items():
        puzzle.sides[side].update({key: player[key] for key in ("name", "elo") if key in player})
    puzzle.root().add_line(line)
    puzzle.root().variations[0].glyphs = [1]
    missed = puzzle.root().add_variation(played)
    missed.glyphs, missed.comment = [2], "This was played."
    return puzzle
