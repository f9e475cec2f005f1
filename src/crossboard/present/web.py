"""Games, positions and legal moves as the JSON that the browser's modules take."""

from functools import lru_cache

from crossboard import movetext
from crossboard.notation import Action, Piece, Square
from crossboard.present import moves, scenes
from crossboard.present.frames import faces_of
from crossboard.present.replay import replay_of
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard
from crossboard.styles.schema import Style
from crossboard.view.page.data import Json, frame_data, heading_data
from crossboard.view.page.stage import stage_data
from crossboard.view.scene import Army, Figure, Frame, Scene
from crossboard.view.svg.markup import Symbols


def game_json(record: Record, board_too: bool = True) -> Json:
    """The whole tree. A game that cannot be drawn has no frames and no stage."""
    replay = replay_of(record)
    game = heading_data(replay) | {"frames": [frame_data(frame) for frame in replay.frames]}
    if board_too and replay.frames:
        scene = replay.frames[0].scene
        game["stage"] = _stage(scene.width, scene.height, scene.armies, *replay.figures.items())
    return game


def stage_json(first: Style, second: Style, width: int, height: int) -> Json:
    """The empty board and every piece of the two styles. It is shared, so do not change it."""
    styles = first, second
    armies = scenes.armies_of(styles, (first.name, second.name), width, height)
    return _stage(width, height, armies, *scenes.figures_of(styles).items())


def frame_json(
    board: BaseBoard, clocks: Clocks | None = None, seconds: float | None = None
) -> Json:
    """The frame of the last move. The board takes that move back for a moment, to name it."""
    scene, faces = scenes.scene_of(board), faces_of(clocks) if clocks else (None, None)
    if not board.ply:
        return frame_data(Frame(scene, clocks=faces))
    action = board.pop()
    try:
        number, (name, latin) = moves.number_of(board), moves.legal_names_of(board, action)
    finally:
        board.push(action)
    ply = board.ply
    return frame_data(
        Frame(scene, ply - 1, ply, number, name, str(action), seconds, faces, latin=latin)
    )


def legal_json(board: BaseBoard) -> list[Json]:
    return [_legal(board, action) for action in board.legal_moves()]


def _legal(board: BaseBoard, action: Action) -> Json:
    move: Json = {"pan": str(action), "label": str(action)}
    if action.target is None:
        return move | {"label": "pass"}
    origin = action.origin or action.target
    piece = action.becomes or action.piece or board[origin]
    move |= {"to": str(action.target), "piece": str(piece)}
    move |= {"drop": str(action.piece)} if action.piece else {"from": str(origin)}
    if rook := _castling_rook(board, action):
        move["also"] = str(rook)
    if piece:
        move["label"] = _label(board, action, piece, rook)
    return move


def _label(board: BaseBoard, action: Action, piece: Piece, rook: Square | None) -> str:
    """What tells a move from the others between its squares."""
    if rook or action.kind == "static-capture":
        return movetext.write_move(board, action)
    return board.rule_of(piece).name


def _castling_rook(board: BaseBoard, action: Action) -> Square | None:
    king, target = action.origin, action.target
    if action.kind != "special" or not king or not target or king != board.castling_king():
        return None
    way = target.file - king.file
    rooks = (at for at in board.castling_rooks() if at.rank == king.rank == target.rank)
    return next((at for at in rooks if (at.file - king.file) * way > 0), None)


@lru_cache(maxsize=64)
def _stage(
    width: int, height: int, armies: tuple[Army, Army], *figures: tuple[str, Figure]
) -> Json:
    symbols, empty = Symbols(), Scene(width, height, armies, {}, ((), ()), 0, "")
    stage = stage_data(symbols, empty, dict(figures))
    return stage | {"symbols": symbols.definitions()}
