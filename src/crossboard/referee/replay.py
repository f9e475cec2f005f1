"""A game ply by ply, with the position and the clocks after each."""

from collections.abc import Iterator

from msgspec import Struct

from crossboard import movetext
from crossboard.errors import CrossboardError, IllegalMoveError, Problem, RecordError, SetupError
from crossboard.notation import SIDES, Action, Actor, Side
from crossboard.record.clock import Clock
from crossboard.record.model import Record
from crossboard.record.schema import Period, validated
from crossboard.referee.check import check
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import Report
from crossboard.referee.start import AnyBoard, start_board, start_of
from crossboard.rules.board import Board

_RECORD_CODES = "syntax", "schema", "bad-action", "too-large", "time"


class Ply(Struct, frozen=True):
    """`number` counts from 1. `name` is the action in the mover's own notation."""

    number: int
    side: Side
    action: Action
    name: str
    seconds: float
    position: str
    clocks: dict[Side, float | None]
    actor: Actor | None = None
    captured: Actor | None = None
    held: Actor | None = None


def clocks_of(record: Record) -> dict[Side, Clock]:
    """A clock at its start for each side that has one."""
    periods = {side: record.player(side).get("periods") for side in SIDES}
    return {
        side: Clock(validated(periods[side], tuple[Period, ...])) for side in SIDES if periods[side]
    }


def replay_board(record: Record, kind: type[Board], allow_pass: bool) -> Board | MechanicalBoard:
    """A board at the setup: with rules where they apply, and else without."""
    start = start_of(record)
    if start.setup:
        return start_board(record, kind, allow_pass)
    return MechanicalBoard(start.position)


def replay(record: Record, kind: type[Board], allow_pass: bool) -> Iterator[Ply]:
    """Yields the plies that were played, and then raises if a fault cut the game short."""
    report = check(record, allow_pass=allow_pass)
    if report.plies:
        board, clocks = replay_board(record, kind, allow_pass), clocks_of(record)
        for number, (text, seconds) in enumerate(record.moves[: report.plies], 1):
            side, action, name = board.turn, Action.parse(text), text
            actors: tuple[Actor | None, ...] = ()
            if isinstance(board, Board):
                action = movetext.read_move(board, text, "pan")
                name = movetext.write_move(board, action)
                move = board.push(action)
                actors = move.actor, move.captured, move.held
            else:
                board.push(action)
            if side in clocks:
                clocks[side].spend(seconds)
            left = {each: clocks[each].seconds if each in clocks else None for each in SIDES}
            yield Ply(number, side, action, name, seconds, board.feen(), left, *actors)
    _require_no_fault(report)


def board_after(
    record: Record, plies: int | None, kind: type[AnyBoard], allow_pass: bool
) -> AnyBoard:
    """The board after this many plies, or after all. Raises if a fault comes first."""
    report = check(record, allow_pass=allow_pass)
    if plies is None or plies > report.plies or report.position is None:
        _require_no_fault(report)
    if plies is not None and not 0 <= plies <= report.plies:
        raise IndexError(f"the game has {report.plies} plies, not {plies}")
    board = start_board(record, kind, allow_pass)
    for action, _ in record.moves[: report.plies if plies is None else plies]:
        board.push(action)
    return board


def _require_no_fault(report: Report) -> None:
    """A false result is no obstacle to a replay."""
    for problem in report.errors:
        if problem.code != "status":
            raise error_of(problem)


def error_of(problem: Problem) -> CrossboardError:
    """The exception that stands for a problem."""
    kind: type[CrossboardError] = RecordError
    if problem.code in ("unknown-piece", "illegal-setup"):
        kind = SetupError
    elif problem.ply and problem.code not in _RECORD_CODES:
        kind = IllegalMoveError
    return kind(problem.message, problem.code, problem.ply)
