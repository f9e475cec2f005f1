"""Solving the games of the list, whose answers the page is not sent."""

from collections.abc import Sequence
from contextlib import suppress

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.api.game import Game
from crossboard.notation import SIDES, Action, Side
from crossboard.present.replay import title_of
from crossboard.present.web import frame_json, game_json, legal_json
from crossboard.server.messages import Message, RequestError
from crossboard.server.study.calls import Call, side_names
from crossboard.server.study.handlers.opening import Number
from crossboard.server.study.library.exercises import first_exercises, next_exercise
from crossboard.server.study.library.library import Library
from crossboard.server.study.solving import Exercise
from crossboard.server.study.tree import Move

_MOST_PRINTED, _LONGEST_PRINTED_ANSWER = 120, 15


class Wanted(Message, frozen=True):
    """`side` is the one whose repertoire it is, and `last` the game that has just been done."""

    filters: dict[str, object] = {}  # noqa: RUF012, since a Struct copies it
    side: Side = "first"
    last: Number | None = None


class Tried(Message, frozen=True):
    """With no `move`, the solver gives up and is shown one."""

    id: str
    number: Number
    side: Side
    moves: list[Move]
    move: Move | None
    has_failed: bool


def start(call: Call, asked: Wanted) -> object:
    library, attempts = call.workspace.library(call.visitor), call.workspace.progress.attempts
    chosen = library.call(
        next_exercise, call.filters(asked.filters), asked.side, attempts, asked.last
    )
    if chosen.number is None:
        return {"counts": chosen}
    exercise = Exercise(library.call(Library.open, chosen.number).game, asked.side)
    board, bare = exercise.start.copy(), Game.from_board(exercise.start)
    bare.sides = {side: bare.sides[side] | _who(exercise.game, side) for side in SIDES}
    first = exercise.reply(board, _failed(call, exercise)) if board.turn != exercise.side else None
    return {
        "counts": chosen,
        "id": exercise.id,
        "title": title_of(exercise.game),
        "game": game_json(bare),
        "side": exercise.side,
        "sideNames": side_names(bare),
        "isRepertoire": exercise.is_repertoire,
    } | _played(board, [first])


def attempt(call: Call, asked: Tried) -> object:
    game = call.workspace.library(call.visitor).call(Library.open, asked.number).game
    exercise, progress = Exercise(game, asked.side), call.workspace.progress
    if exercise.id != asked.id:
        raise RequestError("the list has changed; go on to the next", "stale")
    board = exercise.board_after(asked.moves)

    def judge(engine: Engine) -> dict[str, object]:
        move = board._base.resolve(asked.move) if asked.move else exercise.best(engine, board)
        if move is None:
            raise RequestError("there is no move to make here")
        answer = exercise.answer(engine, board, move, _failed(call, exercise))
        verdict = answer.verdict if asked.move or answer.verdict == "right" else "solved"
        with call.workspace.lock:
            if verdict == "wrong" or not asked.move:
                progress.fail(exercise.id, asked.moves)
            elif verdict == "solved" and not asked.has_failed:
                progress.solve(exercise.id)
        moves = [] if verdict in ("wrong", "other") else [move, answer.reply]
        return {"verdict": verdict} | _played(board, moves)

    return call.workspace.engines.use(call.visitor, "lines", judge)


def sheet(call: Call, asked: Wanted) -> object:
    """A diagram of each start, and the answer that its file gives."""
    library, diagrams = call.workspace.library(call.visitor), []
    for game in library.call(first_exercises, call.filters(asked.filters), _MOST_PRINTED):
        board, names = game.board(0), []
        picture = board.svg(monochrome=True, flipped=board.turn == "second")
        mover = board.styles[SIDES.index(board.turn)].side_name(board.turn)
        with suppress(ValueError):
            for move, _ in game.moves[:_LONGEST_PRINTED_ANSWER]:
                names.append(board.name_move(board._base.resolve(move)))
                board.push(move)
        answer = " ".join(names) or game.facts.get("epd", {}).get("bm", "")
        diagrams.append({"svg": picture, "mover": mover, "title": title_of(game), "answer": answer})
    return diagrams


def _played(board: Board, moves: Sequence[Action | None]) -> dict[str, object]:
    frames = []
    for move in filter(None, moves):
        board.push(move)
        frames.append(frame_json(board._base))
    return {"frames": frames, "legal": legal_json(board._base)}


def _failed(call: Call, exercise: Exercise) -> list[str]:
    attempts = call.workspace.progress.attempts.get(exercise.id)
    return attempts.failed if attempts else []


def _who(game: Game, side: Side) -> dict[str, object]:
    return {key: value for key, value in game.player(side).items() if key in ("name", "elo")}
