# cython: boundscheck=True, wraparound=True
"""What the readers of players' formats share: a record's start, its clocks and its result.

Real files declare things that the board does not bear out. These keep such claims out of the
record's own fields, with a warning, so that a legal game always makes a valid record.
"""

from typing import Any

from msgspec.structs import replace

from crossboard.errors import CrossboardError, Problem, RecordError
from crossboard.kernel import packed
from crossboard.movetext.fen import Start
from crossboard.notation import SIDES, Status
from crossboard.notation.side import Winner
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.record.schema import Period, Sides, validated
from crossboard.referee import result
from crossboard.rules import endings, no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup, prepare

Periods = list[dict[str, Any]]

_MOST_WARNINGS = 50


def begin(start: Start, line: int) -> tuple[Record, BaseBoard]:
    """An empty record from a position, and a board to play its moves on. The board lets a side
    pass; a reader that plays a pass sets `meta.allow_pass`."""
    setup = prepare(start.feen, start.style, start.second_style or start.style)
    record = Record(start.feen, sides=sides_of(setup))
    record.line = line
    if start.halfmove_clock:
        record.meta["halfmove_clock"] = start.halfmove_clock
    if start.move_number != 1:
        record.meta["move_number"] = start.move_number
    if start.count_limit:
        record.meta["count_limit"] = start.count_limit
    counters = start.halfmove_clock, start.move_number
    return record, BaseBoard(setup, *counters, True, start.count_limit)


def sides_of(setup: Setup) -> dict[str, dict[str, Any]]:
    first, second = setup.pairing.styles
    return {"first": {"style": first.name.upper()}, "second": {"style": second.name}}


def take_moves(record: Record, board: BaseBoard) -> packed.PackedMoves:
    """Make the moves that the board has played the record's."""
    played_from = record.setup, board.styles, board.machine.first_halfmove_clock
    record.packed = packed.played_by(board.machine, played_from)
    return record.packed


def clocks_for(record: Record, first: tuple[Period, ...], second: tuple[Period, ...]) -> Clocks:
    return Clocks(first, second, "second" if record.setup[-1].isupper() else "first")


def warn(record: Record, code: str, ply: int | None, line: int, message: str) -> None:
    add_warning(record, Problem("warning", code, ply, message), line)


def add_warning(record: Record, warning: Problem, line: int) -> None:
    if len(record.problems) == _MOST_WARNINGS:
        warning = replace(warning, message=f"{warning.message}; later warnings are not listed")
    if len(record.problems) <= _MOST_WARNINGS:
        record.problems += (warning.at_line(line),)


def fail(
    record: Record, error: CrossboardError, ply: int | None, line: int, move: str | None = None
) -> None:
    """Note why the record ends before the game does, and at which move as it was written."""
    record.problems += (
        Problem("error", error.code, ply, str(error), reason=error.reason, move=move).at_line(line),
    )


def set_clocks(record: Record, first: Periods, second: Periods, control: str) -> None:
    """Give the sides their periods, if the record's times fit them. `control` is the file's own
    text for them, which the caller keeps among its tags."""
    # msgspec keeps what it has worked out of a Struct's type, but not of a bare tuple's.
    sides = validated({"first": {"periods": first}, "second": {"periods": second}}, Sides)
    clocks = clocks_for(record, sides.first.periods, sides.second.periods)
    plies = record.count_moves()
    if (in_time := clocks.spend_all(record.packed or record.moves, plies)) < plies:
        disown_clocks(record, in_time + 1, control)
        return
    for side, periods in zip(SIDES, (first, second), strict=True):
        if periods:
            record.sides[side]["periods"] = [dict(period) for period in periods]


def disown_clocks(record: Record, ply: int, control: str) -> None:
    message = (
        f"the time of ply {ply} does not fit the time control {control!r}, so no clock is kept"
    )
    warn(record, "time", ply, record.line, message)


def set_result(
    record: Record, board: BaseBoard, status: Status | None, winner: Winner | None, word: str
) -> None:
    """Give the record the file's result as far as the board bears it out, and the cause where the
    board shows it. `board` stands after the last move; `word` is the file's, for a warning."""
    record.status, record.winner = status, winner
    if status is None and "declaration" not in record.meta and not board.may_be_over():
        return
    doubts: list[Problem] = []
    try:
        judged = result.judge(record, board, doubts)
        if winner and status in result.CONCEDED and judged.status == status:
            return  # It is for `check` to say if that side could never win.
        if status and judged.status == status:
            record.winner = judged.winner
    except RecordError as error:
        doubts.append(error.as_problem())
        record.status = None
        record.meta.pop("declaration", None)
    shown = endings.automatic(board)
    if shown and no_moves.is_final(board):
        record.status, record.winner = shown.status, shown.winner
    elif shown and record.status is None and winner == shown.winner:
        record.status = shown.status
    elif doubts and status == Status.CHECKMATE:
        record.winner = None
    for doubt in doubts:
        warn(
            record, "status", None, record.line, f"the game ends with {word!r}, but {doubt.reason}"
        )
