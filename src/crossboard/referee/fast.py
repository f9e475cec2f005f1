"""The verdict on a game with nothing wrong in it, which is most games, in one pass.

At the first doubt this gives up, and a full `Validator` says what the matter is.
"""

from crossboard.errors import CrossboardError, Problem
from crossboard.kernel.machine import Machine
from crossboard.notation import SIDES, Side
from crossboard.record.annotations import has_variations
from crossboard.record.clock import Clock
from crossboard.record.model import Record
from crossboard.referee import result
from crossboard.referee import script as scripts
from crossboard.referee.report import Report
from crossboard.referee.start import counter, unknown_keys, validated_terms
from crossboard.rules.endings import Outcome
from crossboard.rules.setup import Setup

_idle_machines: list[Machine] = []


def fast_report(record: Record, allow_pass: bool) -> Report | None:
    meta = record.meta
    if record.problems or (meta and has_variations(record)):
        return None
    packed = record.packed
    script = packed if isinstance(packed, scripts.Script) else scripts.pack(record.moves)
    try:
        sides, start = validated_terms(record)
    except CrossboardError:
        return None
    setup, mover = start.setup, start.first_mover
    if script is None or setup is None or start.warnings:
        return None
    first = Clock(sides.first.periods) if sides.first.periods else None
    second = Clock(sides.second.periods) if sides.second.periods else None
    if (record.extra or first is not None or second is not None) and unknown_keys(record):
        return None
    if not script.is_in_time(second if mover else first, first if mover else second):
        return None

    to_move = SIDES[mover + script.length & 1]
    quiet = counter(meta, "halfmove_clock", 0) if "halfmove_clock" in meta else 0
    if script.played_from == (record.setup, start.styles, quiet) and not result.needs_board(record):
        position = script.position
        outcome = result.on_trust(record.status, record.winner, to_move)
    else:
        machine = _idle_machines.pop() if _idle_machines else Machine()
        machine.start(setup.machine, quiet, allow_pass or meta.get("allow_pass") is True)
        judged = _judge(record, setup, machine, to_move) if script.plays_on(machine) else None
        position = machine.feen()
        _idle_machines.append(machine)
        if judged is None:
            return None
        outcome = judged
    return Report(
        record.source,
        record.index,
        True,
        "rules",
        script.length,
        position,
        to_move,
        outcome.status,
        outcome.winner,
        {
            "first": None if first is None else first.left / 1e6,
            "second": None if second is None else second.left / 1e6,
        },
        [],
        outcome.reason or None,
    )


def _judge(record: Record, setup: Setup, machine: Machine, to_move: Side) -> Outcome | None:
    if not (record.status or record.winner or record.meta or machine.may_be_over()):
        return result.IN_PROGRESS
    doubts: list[Problem] = []
    try:
        outcome = result.judge(record, setup, machine, to_move, doubts)
    except CrossboardError:
        return None
    return None if doubts else outcome
