# cython: boundscheck=True, wraparound=True
"""One record judged at the levels of format, style and rules, with a message for each fault."""

from msgspec.structs import replace

from crossboard import movetext
from crossboard.errors import CrossboardError, IllegalMoveError, Problem, RecordError
from crossboard.kernel.tree import Visitor
from crossboard.notation import Action, Status
from crossboard.notation.side import opponent
from crossboard.record import pcn_annotations
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.referee import result, verdict
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.report import PASSED, Level, Report
from crossboard.referee.start import NO_SIDES, board_at, oddities, replay_board, terms_of
from crossboard.referee.walk import MOVE, Walk
from crossboard.rules import endings, no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.winning import flag_fall, is_dead

FORMAT, STYLE, RULES = 1, 2, 3

_FORMAT_CODES = {"syntax", "schema", "bad-feen", "bad-action", "too-large", "unknown-key", "io"}
_STYLE_CODES = {"operator", "time"}
_KIND_NAMES = {"special": "special path (~)", "drop": "drops", "drop-capture": "drops that capture"}
_NO_CLOCKS = Clocks((), (), "first")
_ONWARD = Visitor()


def has_usual_types(game: object) -> bool:
    """A quick test of the fields, which a program may have set to anything. Compiled code reads
    them directly, so this also brings them up to date with the game's views."""
    if not isinstance(game, Record):
        return False
    record = game
    if record._views is not None:
        record._views.catch_up()
    status, winner, offer = record.status, record.winner, record.draw_offered_by
    return (
        type(record.setup) is str
        and isinstance(record._facts, dict)
        and type(record._sides) is type(record.extra) is dict
        and (not record.extra or {*map(type, record.extra)} == {str})
        and (not record._sides or {*map(type, record._sides.values())} == {dict})
        and type(record.problems) is tuple
        and (not record.problems or {*map(type, record.problems)} == {Problem})
        and type(record.index) is type(record.line) is int
        and (status is None or type(status) is Status)
        and (winner is None or winner in ("first", "second", "none"))
        and (offer is None or offer in ("first", "second"))
        and (record._views is None or not record._views.has_edited_moves)
    )


class Validator:
    """One record's way through the levels. Each step may lower `stop`, so that the steps after
    it see only the moves before the fault."""

    def __init__(self, record: Record, level: Level, allow_pass: bool) -> None:
        self.record = record
        self.tree = self.record.game_tree
        self.depth = self.passed = RULES if level == "rules" else PASSED.index(level)
        self.allow_pass = allow_pass
        self.problems: list[Problem] = []
        self.valid, self.flagged, self.stop = True, False, self.tree.length
        self.position: str | None = None
        self.outcome, self.clocks = result.IN_PROGRESS, _NO_CLOCKS
        self.overrun: tuple[int, Outcome] | None = None
        """The first ply that is played after the game is over, and that ending."""

    def report(self, strict: bool) -> Report:
        for problem in self.record.problems:
            self._note(problem)
        is_open = self._open()
        if is_open:
            self._judge()
            if strict:
                self._harden_warnings()
        return Report(
            self.record.source,
            self.record.index,
            self.valid,
            PASSED[self.passed if is_open else 0],
            self.stop if is_open else 0,
            self.position,
            self.start.turns[self.stop & 1] if is_open else None,
            self.outcome.status if is_open else None,
            self.outcome.winner,
            self.clocks.left(),
            self.problems,
            self.outcome.reason or None,
        )

    def _judge(self) -> None:
        """Moves that are legal are also well-formed, so those are spared the lower levels."""
        has_rules = self.depth == RULES and self.start.setup is not None
        known = verdict.recall(self.record, self.start.styles)
        board = self._play_plain_moves() if has_rules and known is None else None
        if known is None and (board is None or board.ply < self.stop or board.machine.misspelt):
            self._screen()
        if self.depth >= STYLE and self.sides is not NO_SIDES:
            self._time()
        timed = self.stop
        if known is not None and has_rules and self.valid and self.stop == self.tree.length:
            self.position, self.outcome = known.position, known.outcome
        elif self.depth == RULES:
            self._play(board)
        if not has_rules:
            self._trust()
        if self.depth == RULES and pcn_annotations.KEY in self.record._facts:
            self._check_annotations()
        if self.stop < timed and not self.valid:
            self._run_clocks()
        if self.clocks is not _NO_CLOCKS:
            self.clocks.settle(
                self.outcome.status, self.outcome.winner, self.start.side_at(self.stop)
            )

    def _run_clocks(self) -> int:
        first, second = self.sides.first.periods, self.sides.second.periods
        if first or second:
            self.clocks = Clocks(first, second, self.start.turns[0])
        return self.clocks.spend_all(self.tree, self.stop)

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
            self.sides, self.start = terms_of(record)
        except CrossboardError as error:
            ply = 0 if error.code == "bad-feen" else error.ply
            self._note(Problem("error", error.code, ply, str(error)).at_line(record.line), FORMAT)
            return False
        if record._unread is None or record.extra:
            for code, message in oddities(record):
                self._note(Problem("warning", code, None, message).at_line(record.line))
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
        for index, (text, _) in enumerate(self.tree.main_line()):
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
        return index + 1 == self.tree.length and self.record.status == Status.ILLEGAL_MOVE

    def _time(self) -> None:
        in_time = self._run_clocks()
        if in_time == self.stop:
            return
        self.stop = in_time
        self.flagged = in_time + 1 == self.tree.length and self.record.status in (
            None,
            Status.TIME_LIMIT,
        )
        if not self.flagged:
            action, seconds = self.tree.main_line(in_time)[0]
            sequel = (
                "play goes on"
                if in_time + 1 < self.tree.length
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

    def _action(self, index: int) -> str:
        return self.tree.action(self.tree.node_at(index + 1))

    def _play_plain_moves(self) -> BaseBoard:
        setup, self.overrun = self.start.setup, None
        assert setup is not None
        board = board_at(setup, self.record._facts, self.allow_pass)
        self._advance(board)
        return board

    def _advance(self, board: BaseBoard) -> None:
        """Play on as far as the moves are plainly legal. The kernel pauses where the game may have
        ended, until an ending has been found."""
        while (
            self.tree.play(board.machine, self.stop, _ONWARD if self.overrun else None)
            < self.tree.length
        ):
            if self.overrun or not board.machine.may_have_ended:
                return
            board.machine.may_have_ended = False
            if (ending := endings.automatic(board)) and _is_plainly_over(board, ending):
                self.overrun = board.ply + 1, ending

    def _play(self, board: BaseBoard | None) -> None:
        """The board may have played some of the moves."""
        start = self.start
        if start.fault:
            self._note(start.fault, RULES)
            self.stop, self.position = 0, str(start.position)
            return
        if start.setup is None:
            self._play_mechanically()
        else:
            self._play_by_rules(
                self._play_plain_moves() if not board or board.ply > self.stop else board
            )
        if self.tree.has_variations():
            self._check_variations()

    def _play_mechanically(self) -> None:
        self.passed = min(self.passed, STYLE)
        board = MechanicalBoard(self.start.position)
        for index in range(self.stop):
            try:
                board.push(self._action(index))
            except IllegalMoveError as error:
                self._refuse(index, error)
                break
        self.position = board.feen()

    def _play_by_rules(self, board: BaseBoard) -> None:
        refusal = None
        while board.ply < self.stop or (self.flagged and no_moves.is_final(board)):
            try:
                board.push(self._action(board.ply))
            except IllegalMoveError as error:
                refusal = error
                break
            self._advance(board)
        if self.overrun:
            ply, ending = self.overrun
            if (
                ending.status != Status.REPETITION
                or not board.setup.pairing.repetition.play_may_go_on
            ):
                message = f"play goes on after the game is over: {ending.reason}"
                self._note(Problem("warning", "game-over", ply, message))
        if refusal:
            self._refuse(board.ply, refusal, board)
        if misspelt := board.machine.misspelt:
            index = board.machine.first_misspelt
            message = f"{self._action(index)} should be written {board.played(index)[0]}"
            if misspelt > 1:
                message += f"; {misspelt - 1} more moves have the wrong operator"
            self._note(Problem("warning", "notation", index + 1, message))
        self.position = board.machine.feen()
        if self.valid:
            try:
                self.outcome = self._result(board)
            except CrossboardError as error:
                self._note(error.as_problem())
                self.outcome = endings.automatic(board) or result.IN_PROGRESS
        elif self.stop < self.tree.length:
            self.outcome = endings.without_moves(board) or result.IN_PROGRESS
        board.release()

    def _refuse(self, index: int, error: IllegalMoveError, board: BaseBoard | None = None) -> None:
        self.stop, self.flagged = index, False
        if self._is_forfeit(index) and self.valid:
            winner = opponent(self.start.side_at(index))
            shown = endings.without_moves(board) if board and error.code == "game-over" else None
            # A player who has lost already may still try a move, and a server records the foul.
            if not shown or shown.winner == winner:
                self.outcome = shown or Outcome(Status.ILLEGAL_MOVE, winner, str(error))
                return
        action = Action.parse(self._action(index))
        own_name = board and action.kind != "pass" and movetext.try_to_name(board, action)
        if own_name and own_name != str(action):
            error.about(f"{action} ({own_name})")
        error.ply = index + 1
        self._note(error.as_problem(), RULES)

    def _result(self, board: BaseBoard) -> Outcome:
        if self.flagged:
            outcome, winner = flag_fall(board), self.record.winner
            if winner != board.turn and result.doubt_the_win(outcome, winner, self.problems):
                return Outcome(Status.TIME_LIMIT, winner, "")
            return result.agree(outcome, winner)
        if self.stop < self.tree.length:
            return result.agree(self.outcome, self.record.winner)
        return result.judge(self.record, board, result.shown_on(board), self.problems)

    def _check_variations(self) -> None:
        """A fault in one is a warning: the game itself stands."""
        walk = Walk(replay_board(self.record, self.allow_pass), self.tree)
        while event := walk.step():
            if event == MOVE and walk.error and walk.head:
                message = f"in a variation from ply {self.tree.ply(walk.head)}: {walk.error}"
                self._note(Problem("warning", walk.error.code, self.tree.ply(walk.node), message))

    def _check_annotations(self) -> None:
        for phrase in pcn_annotations.misfits(self.record._facts, self.tree)[:1]:
            self._note(Problem("warning", "schema", None, f"{pcn_annotations.PATH} has {phrase}"))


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
