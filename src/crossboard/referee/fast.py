"""The verdict on a game with nothing wrong in it, which is most games, in one pass.

At the first doubt this gives up, and the `Validator` says what the matter is.
"""

from crossboard.errors import CrossboardError, Problem
from crossboard.kernel import packed
from crossboard.notation import Status
from crossboard.notation.side import Side, Winner
from crossboard.record.annotations import has_variations
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.referee import result
from crossboard.referee.report import Report
from crossboard.referee.start import counter, negative_counters, unknown_keys, validated_terms
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.setup import Setup


class Vouched:
    """What a reader found of a faultless game whose `meta` and `sides` it has deferred. As long as
    they are, nobody can have changed them, so the verdict stands if the other fields do."""

    setup: str
    status: Status | None
    winner: Winner | None
    moves: packed.PackedMoves
    position: str
    to_move: Side
    outcome: Outcome
    clocks: Clocks
    start: Setup
    first_clocks: Clocks | None
    comments: dict[int, list[str]]

    def start_board(self) -> BaseBoard:
        return BaseBoard(self.start)

    def start_clocks(self) -> Clocks | None:
        """None if the moves have no times."""
        return None if self.first_clocks is None else self.first_clocks.copy()


def vouched_for(record: Record) -> Vouched | None:
    """What its reader found, if the game is still as it was read."""
    deferred = record._deferred
    if not isinstance(deferred, Vouched):
        return None
    known = deferred
    is_same = (
        record.packed is known.moves
        and record.setup is known.setup
        and record.status is known.status
        and record.winner is known.winner
        and not (record.extra or record.problems or record.draw_offered_by)
    )
    return known if is_same else None


def fast_report(record: Record, allow_pass: bool) -> Report | None:
    if not _has_usual_types(record) or record.problems:
        return None
    if (known := vouched_for(record)) is not None:
        plies = known.moves.length
        return _report(record, plies, known.position, known.to_move, known.outcome, known.clocks)
    meta = record.meta
    if meta and has_variations(record):
        return None
    if ("halfmove_clock" in meta or "move_number" in meta) and negative_counters(meta):
        return None
    moves = record.packed or packed.pack(record.moves)
    try:
        sides, start = validated_terms(record)
    except CrossboardError:
        return None
    if moves is None or start.setup is None or start.warnings or "count_limit" in meta:
        return None
    clocks = Clocks(sides.first.periods, sides.second.periods, start.position.turn)
    is_timed = clocks.first is not None or clocks.second is not None
    if (record.extra or is_timed) and unknown_keys(record):
        return None
    if clocks.spend_all(moves, moves.length) < moves.length:
        return None

    halfmove_clock = counter(meta, "halfmove_clock", 0) if "halfmove_clock" in meta else 0
    outcome: Outcome | None
    is_vouched_for = moves.played_from == (record.setup, start.styles, halfmove_clock)
    if is_vouched_for and not result.needs_board(record):
        position, to_move = moves.position, start.side_at(moves.length)
        outcome = result.on_trust(record.status, record.winner, to_move)
    else:
        may_pass = allow_pass or meta.get("allow_pass") is True
        board = BaseBoard(start.setup, halfmove_clock, 1, may_pass)
        is_clean = moves.play(board.machine, None) == moves.length and not board.machine.misspelt
        outcome = _judge(record, board) if is_clean else None
        position, to_move = board.machine.feen(), board.turn
        board.release()
    if outcome is None:
        return None
    return _report(record, moves.length, position, to_move, outcome, clocks)


def _report(
    record: Record, plies: int, position: str, to_move: Side, outcome: Outcome, clocks: Clocks
) -> Report:
    if clocks.first is not None or clocks.second is not None:
        clocks.settle(outcome.status, outcome.winner, to_move)
    return Report(
        source=record.source,
        index=record.index,
        valid=True,
        passed="rules",
        plies=plies,
        position=position,
        to_move=to_move,
        status=outcome.status,
        winner=outcome.winner,
        clocks=clocks.left(),
        problems=[],
        reason=outcome.reason or None,
    )


def _has_usual_types(record: Record) -> bool:
    """A program may have set a field to anything."""
    status, winner, offer = record.status, record.winner, record.draw_offered_by
    return (
        type(record.setup) is str
        and type(record._meta) is type(record._sides) is type(record.extra) is dict
        and type(record.problems) is tuple
        and (status is None or type(status) is Status)
        and (winner is None or winner in ("first", "second", "none"))
        and (offer is None or offer in ("first", "second"))
    )


def _judge(record: Record, board: BaseBoard) -> Outcome | None:
    if not (record.status or record.winner or record.meta or board.machine.may_be_over()):
        return result.IN_PROGRESS
    doubts: list[Problem] = []
    try:
        outcome = result.judge(record, board, doubts)
    except CrossboardError:
        return None
    return None if doubts else outcome
