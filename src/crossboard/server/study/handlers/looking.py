"""What is known of a position in a study: its moves and notes, and what others make of it."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.archive.find.opening_names import opening_of
from crossboard.archive.find.openings import Root
from crossboard.errors import CrossboardError, RecordError
from crossboard.notation import SIDES, Position
from crossboard.present.web import frame_json, legal_json
from crossboard.rules.setup import style_of
from crossboard.server.study import evaluating, tree
from crossboard.server.study.calls import At, Call, Nothing
from crossboard.server.study.library.openings import openings_at
from crossboard.server.study.position_editor import Setting

_BY_POSITION = "moves position pattern material variations swapped unique unique_moves".split()  # noqa: SIM905


class Among(At, frozen=True):
    filters: dict[str, object] = {}  # noqa: RUF012, since a Struct copies it


class Search(At, frozen=True):
    lines: Annotated[int, Meta(ge=1, le=evaluating.MAX_LINES)]
    seconds: Annotated[float, Meta(gt=0, le=evaluating.MAX_SECONDS)]


def position(call: Call, asked: At) -> object:
    """A game that no rules apply to can be looked at, but has no moves to try."""
    game = call.study().game
    try:
        board = tree.board_at(game, asked.steps)
    except CrossboardError:
        return {"moves": [], "setting": None, "filters": None}
    setting = Setting(_names(board), board.feen(), board.halfmove_clock, board.move_number)
    return {"moves": legal_json(board._base), "setting": setting, "filters": _filters(board)}


def glyphs(call: Call, asked: At) -> object:
    with call.locked() as study, suppress(RecordError):
        return tree.node_at(study.game, asked.steps).glyphs
    return []  # The move is only being looked at, and is not in the game.


def lines(call: Call, asked: Search) -> object:
    board = call.board(asked)
    return call.workspace.engines.use(
        call.visitor,
        "lines",
        lambda engine: evaluating.best_lines(engine, board, asked.lines, asked.seconds),
    )


def evaluate(call: Call, asked: Nothing) -> object:
    study = call.study()
    game, known = study.game, study.evaluations
    call.workspace.engines.use(
        call.visitor, "graph", lambda engine: evaluating.evaluate_some(engine, game, known)
    )
    return evaluating.graph(study.game, known)


def openings(call: Call, asked: Among) -> object:
    """Of the games that the search's filters by tags let through. `filters` lists just those."""
    library, board = call.workspace.library(call.visitor), call.board(asked)
    followed = {name: value for name, value in asked.filters.items() if name not in _BY_POSITION}
    followed = {} if asked.filters.get("invert") else followed
    root = Root(board.feen(), _names(board), board.move_number)
    found, moves = library.call(openings_at, root, call.filters(followed)), []
    for each in found.moves:
        board.push(each.move)
        moves.append(asdict(each) | {"move": frame_json(board._base)})
        board.pop()
    return {
        "games": found.games,
        "moves": moves,
        "opening": opening_of(Game.from_board(board), call.workspace.opening_list),
        "filters": followed | {name: text for name, text in _filters(board).items() if text},
        "isReading": found.is_reading,
    }


def _names(board: Board) -> tuple[str, str]:
    return board.styles[0].name, board.styles[1].name


def _filters(board: Board) -> dict[str, str]:
    """Those that find the position. They name its styles if the FEEN's letters do not."""
    parsed = Position.parse(board.feen())
    is_told = tuple(style_of(parsed, side, None) for side in SIDES) == board.styles
    return {"position": board.feen(), "style": "" if is_told else "/".join(_names(board))}
