"""One record judged at the levels of format, style and rules, with a message for each fault."""

from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import CrossboardError, IllegalMoveError, Problem, RecordError
from crossboard.limits import check_plies
from crossboard.notation import Action, Status
from crossboard.notation.side import opponent
from crossboard.record.annotations import annotated_line, has_variations
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.referee import result
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import PASSED, Level, Report
from crossboard.referee.start import (
    board_at,
    clocks_of,
    negative_counters,
    replay_board,
    start_of,
    unknown_keys,
)
from crossboard.referee.walk import Visit, walk
from crossboard.rules import endings, no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.winning import flag_fall, is_dead

FORMAT, STYLE, RULES = 1, 2, 3

_FORMAT_CODES = {"syntax", "schema", "bad-feen", "bad-action", "too-large", "unknown-key", "io"}
_STYLE_CODES = {"operator", "time"}
_KIND_NAMES = {"special": "special path (~)", "drop": "drops", "drop-capture": "drops that capture"}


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
        self.clocks = Clocks((), (), "first")

    def report(self, strict: bool) -> Report:
        for problem in self.record.problems:
            self._note(problem)
        is_open = self._open()
        if is_open:
            self._judge()
            if strict:
                self._harden_warnings()
        return Report(
            source=self.record.source,
            index=self.record.index,
            valid=self.valid,
            passed=PASSED[self.passed if is_open else 0],
            plies=self.stop if is_open else 0,
            position=self.position,
            to_move=self.start.side_at(self.stop) if is_open else None,
            status=self.outcome.status if is_open else None,
            winner=self.outcome.winner,
            clocks=self.clocks.left(),
            problems=self.problems,
            reason=self.outcome.reason or None,
        )

    def _judge(self) -> None:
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
        self.clocks.settle(self.outcome.status, self.outcome.winner, self.start.side_at(self.stop))

    def _run_clocks(self) -> int:
        self.clocks = clocks_of(self.record)
        return self.clocks.spend_all(self.moves, self.stop)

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
            self.start = start_of(record)
        except CrossboardError as error:
            ply = 0 if error.code == "bad-feen" else error.ply
            self._note(Problem("error", error.code, ply, str(error)).at_line(record.line), FORMAT)
            return False
        for message in unknown_keys(record):
            self._note(Problem("warning", "unknown-key", None, message).at_line(record.line))
        for key in negative_counters(record.meta):
            message = f"meta.{key} is negative, and is not read"
            self._note(Problem("warning", "schema", None, message).at_line(record.line))
        if self.depth >= STYLE and self.start.warnings:
            self.problems += self.start.warnings
        return True

    # Style

    def _screen(self) -> None:
        """Every action must be well-formed, and of a kind that its side's style has."""
        start, lacking = self.start, None
        own = [
            start.kinds.get(start.side_at(ply)) if self.depth >= STYLE else None for ply in (0, 1)
        ]
        for index, (text, _) in enumerate(self.moves):
            try:
                action = Action.parse(text)
            except CrossboardError as error:
                error.ply = index + 1
                error.about(f"moves[{index}]").at_line(self.record.line)
                self._note(error.as_problem(), FORMAT)
                self.stop = min(self.stop, index)
                return
            kinds = own[index & 1]
            if lacking or not kinds or (action.kind in kinds and not action.becomes):
                continue
            what = _KIND_NAMES[action.kind] if action.kind not in kinds else "promotion"
            may_become = action.kind == "transform" or "promotion" in kinds
            if not (what == "promotion" and may_become) and not self._is_forfeit(index):
                reason = f"{start.name(start.side_at(index))} has no {what}"
                lacking = IllegalMoveError(reason, "operator", index + 1).about(action)
                self.stop = index
        if lacking:
            self._note(lacking.as_problem())

    def _is_forfeit(self, index: int) -> bool:
        """Whether this move, if illegal, is the one that the record says lost the game."""
        return index + 1 == len(self.moves) and self.record.status == Status.ILLEGAL_MOVE

    def _time(self) -> None:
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
            reason = (
                f"the flag of {self.start.name(self.start.side_at(in_time))} "
                f"falls during these {seconds:g} s, but {sequel}"
            )
            error = RecordError(reason, "time", in_time + 1).about(action)
            self.problems.insert(0, error.as_problem())
            self.passed, self.valid = min(self.passed, FORMAT), False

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
            return
        if start.setup is None:
            self._play_mechanically()
        else:
            self._play_by_rules(board_at(start.setup, self.record.meta, self.allow_pass))
        if has_variations(self.record):
            self._check_variations()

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

    def _play_by_rules(self, board: BaseBoard) -> None:
        self._play_on(board)
        if misspelt := board.machine.misspelt:
            index = board.machine.first_misspelt
            message = f"{self.moves[index][0]} should be written {board.played(index)[0]}"
            if misspelt > 1:
                message += f"; {misspelt - 1} more moves have the wrong operator"
            self._note(Problem("warning", "notation", index + 1, message))
        self.position = board.feen()
        if self.valid:
            try:
                self.outcome = self._result(board)
            except CrossboardError as error:
                self._note(error.as_problem())
                self.outcome = endings.automatic(board) or result.IN_PROGRESS
        elif self.stop < len(self.moves):
            self.outcome = endings.without_moves(board) or result.IN_PROGRESS
        board.release()

    def _play_on(self, board: BaseBoard) -> None:
        """The kernel stops short where the game may have ended, and at a doubtful move."""
        machine, is_over = board.machine, False
        while (index := machine.play_on(self.moves, self.stop, not is_over)) < len(self.moves):
            if machine.may_have_ended and not is_over:
                machine.may_have_ended = False
                if (ending := endings.automatic(board)) and _is_plainly_over(board, ending):
                    is_over, rule = True, board.setup.pairing.repetition
                    if not (ending.status == Status.REPETITION and rule.play_may_go_on):
                        message = f"play goes on after the game is over: {ending.reason}"
                        self._note(Problem("warning", "game-over", index + 1, message))
                continue
            if index == self.stop and not (self.flagged and no_moves.is_final(board)):
                return
            try:
                board.push(self.moves[index][0])
            except IllegalMoveError as error:
                self._refuse(index, error, board)
                return

    def _refuse(self, index: int, error: IllegalMoveError, board: BaseBoard | None = None) -> None:
        self.stop, self.flagged = index, False
        if self._is_forfeit(index) and self.valid:
            winner = opponent(self.start.side_at(index))
            shown = endings.without_moves(board) if board and error.code == "game-over" else None
            # A player who has lost already may still try a move, and a server records the foul.
            if not shown or shown.winner == winner:
                self.outcome = shown or Outcome(Status.ILLEGAL_MOVE, winner, str(error))
                return
        action = Action.parse(self.moves[index][0])
        native = board and action.kind != "pass" and movetext.try_to_name(board, action)
        if native and native != str(action):
            error.about(f"{action} ({native})")
        error.ply = index + 1
        self._note(error.as_problem(), RULES)

    def _result(self, board: BaseBoard) -> Outcome:
        if self.flagged:
            outcome, winner = flag_fall(board), self.record.winner
            if winner != board.turn and result.doubt_the_win(outcome, winner, self.problems):
                return Outcome(Status.TIME_LIMIT, winner, "")
            return result.agree(outcome, winner)
        if self.stop < len(self.moves):
            return result.agree(self.outcome, self.record.winner)
        return result.judge(self.record, board, self.problems)

    def _check_variations(self) -> None:
        """A fault in one is a warning: the game itself stands."""
        try:
            for step in walk(
                replay_board(self.record, self.allow_pass), annotated_line(self.record)
            ):
                if isinstance(step, Visit) and step.error and not step.is_main:
                    message = f"in a variation from ply {step.line.first_ply}: {step.error}"
                    self._note(Problem("warning", step.error.code, step.ply, message))
        except RecordError as error:
            self._note(Problem("warning", error.code, None, str(error)))
        except CrossboardError as error:
            self._note(error.as_problem())


def _is_plainly_over(board: BaseBoard, ending: Outcome) -> bool:
    """Players may play out the forced moves that make a position dead. Where there is no move at
    all, the next is an error of its own."""
    if ending.status == Status.INSUFFICIENT:
        return is_dead(board.machine.state, board.setup.pairing)
    return board.has_move()


def _level_of(problem: Problem) -> int:
    if problem.code in _FORMAT_CODES or (problem.code == "notation" and problem.ply is None):
        return FORMAT
    return STYLE if problem.code in _STYLE_CODES else RULES
