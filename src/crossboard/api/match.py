"""A game being played. Whatever is done to it, its record passes `check`."""

from copy import deepcopy
from math import isfinite
from typing import Any, Self

from crossboard import movetext
from crossboard.api import results
from crossboard.api.board import Board
from crossboard.api.edits import require_game
from crossboard.api.game import Game, counters
from crossboard.api.moves import Move
from crossboard.api.playing import Play
from crossboard.errors import IllegalMoveError, NotationError, RecordError, StyleError, quote
from crossboard.notation import SIDES, Action, Side, Status
from crossboard.notation.side import in_case
from crossboard.record import pcn_annotations
from crossboard.record.clock import Clock, Clocks
from crossboard.record.time_control import parse_time_control
from crossboard.referee.check import check
from crossboard.referee.report import error_of
from crossboard.referee.start import clocks_of, start_board, start_of
from crossboard.rules import endings
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.declaration import declare
from crossboard.rules.endings.winning import flag_fall, loss
from crossboard.styles import registry


class Match:
    """It never reads the time of day: the caller says how long each move took."""

    def __init__(self, game: Game) -> None:
        """Go on from a valid game, which is left as it is."""
        game = require_game(game)
        report = check(game)
        if not report.valid:
            raise error_of(report.errors[0])
        if report.passed != "rules":
            start = start_of(game)
            unknown = [n for n, style in zip(start.names, start.styles, strict=True) if not style]
            raise StyleError(
                f"the style {quote(unknown[0] if unknown else start.names[0])} is not known; "
                "give its file with --style-file, or to load_style"
            )
        self._record = deepcopy(game)
        self._record.problems = ()
        if not pcn_annotations.is_custom(self._record.facts):
            self._record.facts.pop(pcn_annotations.KEY, None)  # The tree has them too.
        self._board = start_board(game)
        self._board.play_main_line(game.game_tree, report.plies)
        self._outcome: Outcome | None = None
        if report.status not in (None, Status.IN_PROGRESS) or report.winner:
            reason = report.reason or (report.status or "as the record says").replace("_", " ")
            self._outcome = Outcome(report.status, report.winner, reason)
        self._clocks = self._clocks_now()

    @classmethod
    def start(
        cls,
        first: str | None = None,
        second: str | None = None,
        *,
        time: str | tuple[str | None, str | None] | None = None,
        names: tuple[str | None, str | None] = (None, None),
        position: Board | str | None = None,
        fair: bool = False,
        named: str | int | None = None,
    ) -> Self:
        """`time` is one control for both sides, or one for each: "3+2", "10m 30s", "5m delay 3".
        `position` is a FEEN, FEN, SFEN or board. With neither it nor a style, the game is chess.
        `fair` and `named` are as in `Board.start`."""
        is_named = fair or named is not None
        if is_named and position is not None:
            raise ValueError("give a `position` or ask for a `fair` or `named` one, not both")
        if first and not second:
            first, second = (style.name for style in registry.game_named(first))
        board = _first_board(first, second, position)
        if is_named:
            board = Board.start(*board.styles, fair=fair, named=named)
        limit, clock = board._base.counters()
        meta = counters(clock, board.move_number, board._base.allow_pass, limit)
        game = Game(board.feen(), meta=meta)
        controls = time if isinstance(time, tuple | list) else (time, time)
        if len(controls) != 2 or not isinstance(names, tuple | list) or len(names) != 2:
            raise ValueError("give one `time` or a pair of them, and a pair of `names`")
        for side, style, name, control in zip(SIDES, board.styles, names, controls, strict=True):
            player: dict[str, Any] = {"style": in_case(style.record_name, side)}
            game.sides[side] = player
            if name:
                player["name"] = name
            if control:
                player["periods"] = parse_time_control(control)
        return cls(game)

    # Looking

    @property
    def record(self) -> Game:
        """The game so far, as a copy."""
        return deepcopy(self._record)

    @property
    def board(self) -> Board:
        """The board, as a copy."""
        return Board._on(self._board.copy())

    @property
    def turn(self) -> Side:
        return self._board.turn

    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has."""
        return self._outcome

    @property
    def draw_offered_by(self) -> Side | None:
        return None if self._outcome else self._record.draw_offered_by

    def time_left(self, elapsed: float = 0) -> dict[Side, float | None]:
        """What each side has in its current period, `elapsed` seconds into the next move."""
        return self._running(elapsed)[0].left()

    def time_to_flag(self, elapsed: float = 0) -> float | None:
        """How much longer the side to move may take, through its delay and all its periods.
        None if it has no clock, or the game is over."""
        _require_seconds(elapsed)
        clock = self._clocks.running()
        if clock is None or self._outcome:
            return None
        return max(round(clock.time_to_flag() - elapsed, 6), 0.0)

    def periods_left(self, elapsed: float = 0) -> dict[Side, int | None]:
        """How many periods each side has, the current one included."""
        clocks = self._running(elapsed)[0]
        return {"first": _periods_left(clocks.first), "second": _periods_left(clocks.second)}

    def _running(self, elapsed: float) -> tuple[Clocks, bool]:
        """The clocks that far into the move, and whether the mover's flag is still up."""
        _require_seconds(elapsed)
        clocks = self._clocks.copy()
        return clocks, bool(self._outcome) or clocks.run(elapsed)

    def _clocks_now(self) -> Clocks:
        clocks = clocks_of(self._record)
        clocks.spend_all(self._record.game_tree, self._record.game_tree.length)
        if self._outcome:
            clocks.settle(self._outcome.status, self._outcome.winner, self.turn)
        return clocks

    # Playing. Where a `side` is given, what is not that side's to do is refused.

    def play(
        self, action: Action | str, seconds: float = 0, *, side: Side | None = None
    ) -> Move | None:
        """Play a move, in PAN or the side's own notation. An illegal one raises and changes
        nothing. One that took too long is recorded but not played, and then None is returned."""
        self._require_turn(side, "move")
        _require_seconds(seconds)
        side, action = self.turn, movetext.read_given(self._board, action)
        self._record.game_tree.extend([(str(action), float(seconds))])
        if not self._clocks.spend(seconds):
            self._end(flag_fall(self._board))
            return None
        if self._record.draw_offered_by != side:  # A move declines the offer.
            self._record.draw_offered_by = None
        move = Play(self._board).push(action)
        if outcome := endings.automatic(self._board):
            self._end(outcome)
        return move

    def flag(self, elapsed: float | None = None) -> Outcome | None:
        """End the game on time with no move made. With `elapsed`, only if time is up by then.
        A side with no clock has no flag to fall."""
        self._require_play()
        is_up = elapsed is None or not self._running(elapsed)[1]
        if is_up and self._clocks.running():
            self._end(flag_fall(self._board))
            self._clocks = self._clocks_now()
        return self._outcome

    def resign(self, side: Side | None = None) -> Outcome:
        """By default it is the side to move that resigns. It is a draw if the other could never
        win."""
        self._require_play()
        return self._end(loss(self._board, self._side(side), Status.RESIGNATION))

    def offer_draw(self, side: Side | None = None) -> None:
        """The offer stands until the other side accepts it, declines it or moves."""
        self._require_play()
        self._record.draw_offered_by = self._side(side)

    def accept_draw(self, side: Side | None = None) -> Outcome:
        """Answer an offer. `side` is the one that did not make it, as in `decline_draw`."""
        self._require_play()
        self._require_offer(side, "accept")
        return self._end(Outcome(Status.AGREEMENT, "none", "the players agree to a draw"))

    def decline_draw(self, side: Side | None = None) -> None:
        self._require_play()
        if side is not None:
            self._require_offer(side, "decline")
        self._record.draw_offered_by = None

    def claim_draw(self, side: Side | None = None) -> Outcome:
        """Claim a repetition or a move limit, which the next move may be the one to bring about.
        Raises if the board does not bear one out."""
        self._require_turn(side, "claim a draw")
        outcome = endings.claimable(self._board)
        if outcome is None:
            raise IllegalMoveError("there is no repetition or move limit to claim", "status")
        return self._end(outcome)

    def declare(self, rule: int = 27, *, side: Side | None = None) -> Outcome:
        """Declare an entered king, by the 24- or 27-point rule. A false declaration loses."""
        self._require_turn(side, "declare")
        outcome = declare(self._board, rule)
        self._record.facts["declaration"] = rule
        return self._end(outcome)

    def undo(self) -> None:
        """Take back the last thing done: a result of the players' making, or else a move."""
        tree = self._record.game_tree
        ends_unplayed = tree.length > self._board.ply
        if ends_unplayed or self._outcome == endings.automatic(self._board):
            if not tree.length:
                raise IllegalMoveError("there is nothing to take back", "status")
            if not ends_unplayed:
                self._board.pop()
            tree.set_children(tree.node_at(tree.length - 1), [])
        results.clear(self._record)
        self._outcome = endings.automatic(self._board)
        self._clocks = self._clocks_now()

    def _end(self, outcome: Outcome) -> Outcome:
        self._outcome = outcome
        self._record.status, self._record.winner = outcome.status, outcome.winner
        if outcome.status != Status.AGREEMENT:
            self._record.draw_offered_by = None
        return outcome

    def _require_play(self) -> None:
        if self._outcome:
            raise IllegalMoveError(f"the game is over: {self._outcome.reason}", "game-over")

    def _require_turn(self, side: Side | None, deed: str) -> None:
        self._require_play()
        if (side := self._side(side)) != self.turn:
            reason = f"{self._name(side)} cannot {deed}: it is the turn of {self._name(self.turn)}"
            raise IllegalMoveError(reason, "wrong-side")

    def _require_offer(self, side: Side | None, deed: str) -> None:
        if side is not None and self._side(side) == self._record.draw_offered_by:
            raise IllegalMoveError(f"{self._name(side)} cannot {deed} its own offer", "wrong-side")
        if not self._record.draw_offered_by:
            raise IllegalMoveError("no draw is on offer", "status")

    def _side(self, side: Side | None) -> Side:
        if side not in (None, *SIDES):
            raise ValueError(f"a side is 'first' or 'second', not {side!r}")
        return side or self.turn

    def _name(self, side: Side) -> str:
        return self._board.setup.name(side)

    # Copies

    def __getstate__(self) -> tuple[Board, Game, Outcome | None]:
        """Copies, so that even `copy.copy` shares nothing. The board brings users' styles."""
        return self.board, self.record, self._outcome

    def __setstate__(self, state: tuple[Board, Game, Outcome | None]) -> None:
        board, self._record, self._outcome = state
        self._board = board._base
        self._clocks = self._clocks_now()


def running_clocks(match: Match, elapsed: float) -> Clocks:
    """For a display, which shows the period too."""
    return match._running(elapsed)[0]


def _first_board(first: str | None, second: str | None, position: Board | str | None) -> Board:
    if position is None:
        return Board.start(second=second) if first is None else Board.start(first, second)
    if isinstance(position, str):
        return Board(position, first, second)
    if not isinstance(position, Board):
        raise NotationError(f"a position is a FEEN, FEN, SFEN or Board, not {position!r}")
    for name, style in zip((first, second), position.styles, strict=True):
        if name and registry.get_style(name).name != style.name:
            raise StyleError(f"the board has {style.name} where {name} is asked for")
    return position


def _periods_left(clock: Clock | None) -> int | None:
    return None if clock is None else clock.periods_left()


def _require_seconds(seconds: float) -> None:
    if not (hasattr(seconds, "__float__") and isfinite(seconds) and seconds >= 0):
        raise RecordError(f"seconds must be a finite number, 0 or more, not {seconds!r}", "schema")
