"""What the readers of players' formats share: starting a record, and giving it clocks and a result.

A record that they make is always valid PCN. Whatever a file claims that its moves do not bear out
stays in the kept tags, with a warning.
"""

from typing import Any

from msgspec.structs import replace

from crossboard.errors import CrossboardError, Problem, RecordError
from crossboard.movetext.fen import Start
from crossboard.notation import SIDES, Status
from crossboard.notation.side import Winner
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.record.schema import Sides, validated
from crossboard.referee import result, verdict
from crossboard.referee.start import NO_SIDES, game_start
from crossboard.rules import no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.setup import Setup, prepare
from crossboard.styles import registry

Object = dict[str, Any]
Periods = list[Object]

_MOST_WARNINGS = 50


class Controls:
    """The two sides' periods, which many games share. `text` is the file's own for them."""

    def __init__(self, first: Periods, second: Periods, text: str) -> None:
        self.periods, self.text = (first, second), text
        self.sides = validated({"first": {"periods": first}, "second": {"periods": second}}, Sides)
        both = self.sides.first.periods, self.sides.second.periods
        self._clocks = [Clocks(*both, turn) for turn in SIDES]

    def clocks(self, record: Record) -> Clocks:
        """As they stand before its first move."""
        clocks: Clocks = self._clocks[record.setup[len(record.setup) - 1].isupper()]
        return clocks.copy()

    def give_to(self, sides: dict[str, Object]) -> None:
        for side, periods in zip(SIDES, self.periods, strict=True):
            if periods:
                sides[side]["periods"] = [dict(period) for period in periods]


class Template:
    """Makes the records and the boards of games that start from one position."""

    def __init__(self, start: Start) -> None:
        first, second = start.style, start.second_style or start.style
        known = (
            game_start(start.feen, first.record_name.upper(), second.record_name)
            if first and second
            else None
        )
        # Where there is no setup, `prepare` raises the reason.
        self.setup: Setup = (known and known.setup) or prepare(start.feen, first, second)
        self.feen, self.terms = start.feen, (NO_SIDES, known)
        self.halfmove_clock, self.move_number = start.halfmove_clock, start.move_number
        self.count_limit = start.count_limit

    def record(self, line: int, unread: "UnreadHeaders | None") -> Record:
        record = Record(self.feen)
        record.line = line
        if self.halfmove_clock:
            record._facts["halfmove_clock"] = self.halfmove_clock
        if self.move_number != 1:
            record._facts["move_number"] = self.move_number
        if self.count_limit:
            record._facts["count_limit"] = self.count_limit
        if unread is None:
            record._sides = sides_of(self.setup)
        else:
            record._unread, unread.setup, unread.terms = unread, self.setup, self.terms
            unread.controls = None
        return record

    def board(self) -> BaseBoard:
        """It lets a side pass, and a reader that plays a pass sets `allow_pass` in the facts."""
        return BaseBoard(self.setup, self.halfmove_clock, self.move_number, True, self.count_limit)


template_at = registry.cached(Template)


class UnreadHeaders:
    """As `Record` wants them. A format adds what its own headers say."""

    setup: Setup
    terms: tuple[Sides, Any]
    controls: Controls | None

    def add_headers(self, facts: Object, sides: dict[str, Object]) -> None:
        raise NotImplementedError

    def fill_in(self, facts: Object) -> dict[str, Object]:
        sides, known = sides_of(self.setup), list(facts)
        self.add_headers(facts, sides)
        for key in known:  # A person who opens the PCN wants to see the headers first.
            facts[key] = facts.pop(key)
        if self.controls is not None:
            self.controls.give_to(sides)
        return sides


def sides_of(setup: Setup) -> dict[str, Object]:
    first, second = setup.pairing.styles
    return {"first": {"style": first.record_name.upper()}, "second": {"style": second.record_name}}


def warn(record: Record, code: str, ply: int | None, line: int, message: str) -> None:
    add_warning(record, Problem("warning", code, ply, message), line)


def add_warning(record: Record, warning: Problem, line: int) -> None:
    if len(record.problems) == _MOST_WARNINGS:
        warning = replace(warning, message=f"{warning.message}; later warnings are not listed")
    if len(record.problems) <= _MOST_WARNINGS:
        record.problems += (warning.at_line(line),)


def fail(
    record: Record,
    error: CrossboardError,
    ply: int | None,
    line: int,
    move: str | None = None,
    comment: str | None = None,
) -> None:
    """Note why the record ends before the game does, and at which move as it was written."""
    record.problems += (
        Problem("error", error.code, ply, str(error), None, error.reason, move, comment).at_line(
            line
        ),
    )


def set_clocks(record: Record, controls: Controls) -> None:
    """Give the sides their periods, if the record's times fit them."""
    tree = record.game_tree
    if (in_time := controls.clocks(record).spend_all(tree, tree.length)) < tree.length:
        disown_clocks(record, in_time + 1, controls)
    else:
        give_periods(record, controls)


def give_periods(record: Record, controls: Controls) -> None:
    unread: UnreadHeaders | None = record._unread  # type: ignore[assignment]
    if unread is None:
        controls.give_to(record.sides)
    else:
        unread.controls, unread.terms = controls, (controls.sides, unread.terms[1])


def disown_clocks(record: Record, ply: int, controls: Controls) -> None:
    misfit = f"the time of ply {ply} does not fit the time control {controls.text!r}"
    warn(record, "time", ply, record.line, f"{misfit}, so no clock is kept")


def set_result(
    record: Record, board: BaseBoard, status: Status | None, winner: Winner | None, word: str
) -> Outcome | None:
    """Give the record the file's result as far as the board bears it out, and the cause where the
    board shows it. `board` stands after the last move; `word` is the file's, for a warning.
    Returns the referee's outcome, if there is no doubt about it."""
    record.status, record.winner = status, winner
    shown, judged = result.shown_on(board), None
    doubts: list[Problem] = []
    try:
        judged = result.judge(record, board, shown, doubts)
        if status is not None and judged.status is status:
            record.winner = judged.winner
            # It is for `check` to say if the winner could never have won.
            return None if doubts or winner != judged.winner else judged
    except RecordError as error:
        doubts.append(error.as_problem())
        record.status = None
        record._facts.pop("declaration", None)
    if shown is not None and no_moves.is_final(board):
        record.status, record.winner, judged = shown.status, shown.winner, shown
    elif shown is not None and record.status is None and winner == shown.winner:
        record.status, judged = shown.status, shown if shown.status in result.CHECKABLE else None
    elif doubts and status == Status.CHECKMATE:
        record.winner = None
    for doubt in doubts:
        message = f"the game ends with {word!r}, but {doubt.reason}"
        warn(record, "status", None, record.line, message)
    return None if doubts else judged


def conclude(
    record: Record, board: BaseBoard, status: Status | None, winner: Winner | None, word: str
) -> None:
    """As `set_result`, for a reader that has played every move of the record's tree."""
    verdict.remember(record, board, set_result(record, board, status, winner, word))
