"""Games and plies as the rows of a table. Columns are named with their Arrow types."""

from collections.abc import Iterator
from typing import Any

from crossboard import movetext
from crossboard.errors import CrossboardError
from crossboard.formats.exporting import is_timed
from crossboard.movetext import fen
from crossboard.notation import SIDES, Action
from crossboard.record.annotations import main_line
from crossboard.record.commands import clock_reading, evaluation
from crossboard.record.model import Record
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import Report
from crossboard.referee.start import clocks_of, replay_board, start_of
from crossboard.rules.board import BaseBoard

Row = tuple[Any, ...]

GAME_COLUMNS = {
    "game_id": "int64",
    "source": "string",
    "index": "int64",
    "valid": "bool",
    "passed": "string",
    "plies": "int32",
    "status": "string",
    "winner": "string",
    "error": "string",
    "error_ply": "int32",
    "error_message": "string",
    "first_style": "string",
    "second_style": "string",
    "first_name": "string",
    "second_name": "string",
    "first_elo": "int64",
    "second_elo": "int64",
    "date": "string",
    "event": "string",
    "setup": "string",
    "position": "string",
}
PLY_COLUMNS = {
    "game_id": "int64",
    "ply": "int32",
    "side": "string",
    "pan": "string",
    "feen": "string",
    "fen": "string",
    "uci": "string",
    "seconds": "float64",
    "clock": "float64",
    "eval": "int32",
    "mate": "int32",
}


def game_row(number: int, record: Record, report: Report) -> Row:
    """`number` stands for both the id and the index, until the block's place is known."""
    error = next(iter(report.errors), None)
    players = [record.player(side) for side in SIDES]
    ratings = [player.get("elo") for player in players]
    return (
        number,
        _storable(record.source),
        number,
        report.valid,
        report.passed,
        report.plies,
        report.status and report.status.value,
        report.winner,
        *((error.code, error.ply, _storable(error.message)) if error else (None,) * 3),
        *(start_of(record).names if report.to_move else (None, None)),
        *(player.get("name") for player in players),
        *(elo if type(elo) is int and elo < 2**63 else None for elo in ratings),
        record.meta.get("started_at"),
        record.meta.get("event"),
        record.setup or None,
        report.position,
    )


def ply_rows(number: int, record: Record, plies: int) -> Iterator[Row]:
    """Each of the first `plies`, which must be playable, with the position after it."""
    if not plies:
        return
    timed, clocks, board = is_timed(record), clocks_of(record), replay_board(record, True)
    for ply, node in enumerate(main_line(record).nodes[:plies], 1):
        side = board.turn
        pan, native_position, native_move = _play(board, node.action)
        clock = clocks.running() if timed else None
        clocks.spend(node.seconds)
        yield (
            number,
            ply,
            side,
            pan,
            board.feen(),
            native_position,
            native_move,
            node.seconds if timed else None,
            clock.seconds if clock else clock_reading(node.comments),
            *evaluation(node.comments),
        )


def _play(board: BaseBoard | MechanicalBoard, text: str) -> tuple[str, str | None, str | None]:
    """The move in PAN, and where the styles have them, the FEN after it and its name in UCI."""
    if not isinstance(board, BaseBoard):
        board.push(text)
        return text, None, None
    action = board.resolve(text)
    name = _engine_name(board, action) if fen.has_fen(board) else None
    board.push(action)
    return str(action), fen.write(board) if fen.has_fen(board) else None, name


def _engine_name(board: BaseBoard, action: Action) -> str | None:
    try:
        return movetext.write_move(
            board, action, "usi" if board.styles[0].fen == "shogi" else "uci"
        )
    except CrossboardError:
        return None


def _storable(text: str) -> str:
    """Parquet's text is UTF-8, which a file's name may not be."""
    return text.encode(errors="backslashreplace").decode()
