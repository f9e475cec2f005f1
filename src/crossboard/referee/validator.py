"""One record judged at the levels of format, style and rules, with a message for each fault."""

from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import CrossboardError, IllegalMoveError, Problem
from crossboard.kernel import codes, pan
from crossboard.kernel.machine import Machine
from crossboard.limits import check_plies
from crossboard.notation import Action, Side, Status
from crossboard.notation.side import opponent
from crossboard.record.annotations import has_variations
from crossboard.record.clock import Clock, run_clocks
from crossboard.record.model import Record
from crossboard.referee import result
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import PASSED, Level, Report
from crossboard.referee.start import (
    ALL_OPERATORS,
    counter,
    start_board,
    unknown_keys,
    validated_terms,
)
from crossboard.referee.variations import variation_faults
from crossboard.rules import endings, refusals
from crossboard.rules.board import Board, board_on
from crossboard.rules.endings import Outcome
from crossboard.rules.setup import Setup

FORMAT, STYLE, RULES = 1, 2, 3

_FORMAT_CODES = {"syntax", "schema", "bad-feen", "bad-action", "too-large", "unknown-key", "io"}
_STYLE_CODES = {"operator", "time"}
_OPERATOR_NAMES = {
    codes.CASTLE: "special path (~)",
    codes.DROP: "drops",
    codes.DROP_CAPTURE: "drops that capture",
}


class Validator:
    """One record's way through the levels. Each step may lower `stop`, so that the steps after
    it see only the moves before the fault."""

    def __init__(self, record: Record, level: Level, allow_pass: bool) -> None:
        self.record = record
        self.moves = record.moves
        self.depth = self.passed = PASSED.index(level)
        self.allow_pass = allow_pass
        self.problems: list[Problem] = []
        self.valid = True
        self.stop = len(self.moves)
        self.flagged = False
        self.position: str | None = None
        self.outcome = result.IN_PROGRESS
        self.clocks: tuple[Clock | None, Clock | None] = None, None

    def report(self, strict: bool) -> Report:
        record = self.record
        for problem in record.problems:
            self._note(problem)
        if not self._open():
            clocks: dict[Side, float | None] = {"first": None, "second": None}
            return Report(
                record.source,
                record.index,
                False,
                "none",
                0,
                None,
                None,
                None,
                None,
                clocks,
                self.problems,
            )
        self._screen()
        if self.depth >= STYLE:
            self._time()
        timed = self.stop
        if self.depth == RULES:
            self._play()
        if self.depth < RULES or self.start.setup is None:
            self._trust()
        if self.stop < timed and not self.valid:
            self._run_clocks()
        if strict:
            self._harden_warnings()
        first, second = self.clocks
        return Report(
            record.source,
            record.index,
            self.valid,
            PASSED[self.passed],
            self.stop,
            self.position,
            self.start.side_at(self.stop),
            self.outcome.status,
            self.outcome.winner,
            {
                "first": first.seconds if first else None,
                "second": second.seconds if second else None,
            },
            self.problems,
            self.outcome.reason or None,
        )

    def _note(self, problem: Problem, level: int = 0) -> None:
        if problem.severity == "error":
            level = level or _level_of(problem)
            # A reader that could not go on has lost moves, which no level lets pass.
            self.passed = min(self.passed, level - 1, self.depth - 1)
            self.valid = False
        self.problems.append(problem)

    def _harden_warnings(self) -> None:
        problems, self.problems = self.problems, []
        for problem in problems:
            if problem.severity == "warning":
                self._note(replace(problem, severity="error"))
            else:
                self.problems.append(problem)

    # Format

    def _open(self) -> bool:
        record = self.record
        if not self.valid and not record.setup:
            return False
        try:
            check_plies(self.stop)
            self.sides, self.start = validated_terms(record)
        except CrossboardError as error:
            ply = 0 if error.code == "bad-feen" else error.ply
            self._note(Problem("error", error.code, ply, self._located(str(error))), FORMAT)
            return False
        for message in unknown_keys(record):
            self._note(Problem("warning", "unknown-key", None, self._located(message)))
        if self.depth >= STYLE and self.start.warnings:
            self.problems += self.start.warnings
        return True

    def _located(self, message: str) -> str:
        return f"line {self.record.line}: {message}" if self.record.line else message

    # Style

    def _screen(self) -> None:
        """Every action must be well-formed, and its operator one that its side's style has."""
        start, moves = self.start, self.moves
        even = odd = ALL_OPERATORS
        if self.depth >= STYLE:
            even, odd = (
                start.operators[start.first_mover],
                start.operators[1 - start.first_mover],
            )
        lacking = None
        index = pan.screen(moves, 0, even, odd)
        while index < len(moves):
            try:
                action = Action.parse(moves[index][0])
            except CrossboardError as error:
                message = self._located(f"moves[{index}]: {error}")
                self._note(Problem("error", error.code, index + 1, message), FORMAT)
                self.stop = min(self.stop, index)
                return
            if (
                not lacking
                and (what := _lacks(odd if index & 1 else even, action))
                and not self._is_forfeit(index)
            ):
                message = f"{action}: {start.name(start.side_at(index))} has no {what}"
                lacking = Problem("error", "operator", index + 1, message)
                self.stop, even, odd = index, ALL_OPERATORS, ALL_OPERATORS
            index = pan.screen(moves, index + 1, even, odd)
        if lacking:
            self._note(lacking)

    def _is_forfeit(self, index: int) -> bool:
        """Whether this move, if illegal, is the one that the record says lost the game."""
        return index + 1 == len(self.moves) and self.record.status == Status.ILLEGAL_MOVE

    def _time(self) -> None:
        if not (self.sides.first.periods or self.sides.second.periods):
            return
        in_time = self._run_clocks()
        if in_time == self.stop:
            return
        self.stop = in_time
        self.flagged = in_time + 1 == len(self.moves) and self.record.status in (
            None,
            Status.TIME_LIMIT,
        )
        if not self.flagged:
            action, seconds = self.moves[in_time]
            sequel = (
                "play goes on"
                if in_time + 1 < len(self.moves)
                else f"the record says {self.record.status}"
            )
            message = (
                f"{action}: the flag of {self.start.name(self.start.side_at(in_time))} "
                f"falls during these {seconds:g} s, but {sequel}"
            )
            self.problems.insert(0, Problem("error", "time", in_time + 1, message))
            self.passed, self.valid = min(self.passed, FORMAT), False

    def _run_clocks(self) -> int:
        first = Clock(self.sides.first.periods) if self.sides.first.periods else None
        second = Clock(self.sides.second.periods) if self.sides.second.periods else None
        self.clocks = first, second
        if self.start.first_mover:
            first, second = second, first
        return run_clocks(self.moves, self.stop, first, second)

    def _trust(self) -> None:
        if self.valid:
            to_move = self.start.side_at(self.stop)
            if self.flagged:
                winner = "none" if self.record.winner == "none" else opponent(to_move)
                self.outcome = Outcome(
                    Status.TIME_LIMIT, winner, f"{self.start.name(to_move)} ran out of time"
                )
            else:
                self.outcome = result.on_trust(self.record.status, self.record.winner, to_move)

    # Rules

    def _play(self) -> None:
        start = self.start
        if start.fault:
            self._note(start.fault, RULES)
            self.stop, self.position = 0, str(start.position)
        elif start.setup is None:
            self._play_mechanically()
        else:
            self._play_by_rules(start.setup, Machine())

    def _play_mechanically(self) -> None:
        self.passed = min(self.passed, STYLE)
        board = MechanicalBoard(self.start.position)
        for index in range(self.stop):
            try:
                board.push(self.moves[index][0])
            except IllegalMoveError as error:
                self._refuse(index, error)
                break
        self.position = board.feen()
        if has_variations(self.record):
            self._check_variations(MechanicalBoard(self.start.position))

    def _play_by_rules(self, setup: Setup, machine: Machine) -> None:
        record, meta = self.record, self.record.meta
        quiet = counter(meta, "halfmove_clock", 0) if meta else 0
        machine.start(setup.machine, quiet, self.allow_pass or meta.get("allow_pass") is True)
        if machine.replay(self.moves, self.stop, True) < len(self.moves):
            self._play_on(setup, machine)
        if machine.misspelt:
            self._warn_misspelt(machine)
        self.position = machine.feen()
        if self.valid:
            try:
                self.outcome = self._result(setup, machine)
            except CrossboardError as error:
                self._note(error.as_problem())
                self.outcome = endings.automatic(setup, machine) or result.IN_PROGRESS
        elif self.stop < len(self.moves):
            self.outcome = endings.without_moves(setup, machine) or result.IN_PROGRESS
        if meta and has_variations(record):
            self._check_variations(start_board(record, Board, self.allow_pass))

    def _play_on(self, setup: Setup, machine: Machine) -> None:
        """Take over wherever the kernel stops short: at an ending, or at a doubtful move."""
        heed_alarm = True
        while (index := machine.replay(self.moves, self.stop, heed_alarm)) < len(self.moves):
            if heed_alarm and machine.alarm:
                machine.alarm = False
                ending = endings.automatic(setup, machine)
                if ending and machine.mover.has_move():
                    message = f"play goes on after the game is over: {ending.reason}"
                    self._note(Problem("warning", "game-over", index + 1, message))
                    heed_alarm = False
                continue
            if index == self.stop and not (self.flagged and endings.without_moves(setup, machine)):
                return
            try:
                machine.push(refusals.resolve(setup, machine, Action.parse(self.moves[index][0])))
            except IllegalMoveError as error:
                self._refuse(index, error, board_on(setup, machine))
                return

    def _refuse(self, index: int, error: IllegalMoveError, board: Board | None = None) -> None:
        self.stop, self.flagged = index, False
        if self._is_forfeit(index) and error.code != "game-over" and self.valid:
            winner = opponent(self.start.side_at(index))
            self.outcome = Outcome(Status.ILLEGAL_MOVE, winner, str(error))
            return
        action, _, reason = str(error).partition(": ")
        native = board and action != "..." and movetext.try_to_name(board, Action.parse(action))
        if native and native != action:
            action += f" ({native})"
        self._note(Problem("error", error.code, index + 1, f"{action}: {reason}"), RULES)

    def _warn_misspelt(self, machine: Machine) -> None:
        index = machine.first_misspelt
        message = (
            f"{self.moves[index][0]} should be written {pan.spell(machine.state.move_at(index))}"
        )
        if machine.misspelt > 1:
            message += f"; {machine.misspelt - 1} more moves have the wrong operator"
        self._note(Problem("warning", "notation", index + 1, message))

    def _result(self, setup: Setup, machine: Machine) -> Outcome:
        if self.flagged:
            return result.agree(endings.flag_fall(setup, machine), self.record.winner)
        if self.stop < len(self.moves):
            return result.agree(self.outcome, self.record.winner)
        return result.judge(
            self.record, setup, machine, self.start.side_at(self.stop), self.problems
        )

    def _check_variations(self, board: Board | MechanicalBoard) -> None:
        try:
            self.problems += variation_faults(self.record, board)
        except CrossboardError as error:
            self._note(error.as_problem())


def _level_of(problem: Problem) -> int:
    if problem.code in _FORMAT_CODES or (problem.code == "notation" and problem.ply is None):
        return FORMAT
    return STYLE if problem.code in _STYLE_CODES else RULES


def _lacks(operators: int, action: Action) -> str | None:
    """What the action needs that is not in this set of operators."""
    operator = refusals.OPERATORS[action.kind]
    if not operators >> operator & 1:
        return _OPERATOR_NAMES[operator]
    if action.becomes and action.kind != "transform" and not operators >> codes.PROMOTES & 1:
        return "promotion"
    return None
