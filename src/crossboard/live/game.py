"""A match with the time of day, and with engines for the sides that no person plays."""

from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime
from time import monotonic

from msgspec import Struct

from crossboard.api.engine import Choice, Engine, Variation
from crossboard.api.game import Game
from crossboard.api.match import Match
from crossboard.api.moves import Move
from crossboard.engines.messages import POINTS_TO_ACCEPT_A_DRAW
from crossboard.errors import IllegalMoveError, SetupError
from crossboard.notation import Action, Side
from crossboard.notation.side import opponent
from crossboard.record.schema import is_seconds

THINKING = "thinking_seconds"
"""The key of `meta` for the time already spent on the next move, in a game that was left."""

MATE = 30_000
_SECONDS_FOR_A_HINT = 0.5


class Computer(Struct, frozen=True):
    """An engine, with the limits that it keeps to besides its clock."""

    engine: Engine
    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None

    def think(self, match: Match) -> Choice:
        """What it would do. Give that to `LiveGame.follow`."""
        return self.engine.play(match, seconds=self.seconds, nodes=self.nodes, depth=self.depth)


def tell_result(computers: Mapping[Side, Computer], match: Match) -> None:
    """If it is over. Even an engine that has not had to move is told."""
    if match.outcome:
        for side, computer in computers.items():
            computer.engine.end_game(match.outcome.winner, side)


def new_game(match: Match) -> Game:
    """The record of a match that is about to begin."""
    game = match.record
    for side, player in game.sides.items():
        periods = player.get("periods", ())
        if periods and not any(each["time"] or each.get("delay") for each in periods):
            raise SetupError(f"the {side} side's clock has no time on it")
    game.meta["started_at"] = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return game


class LiveGame:
    """It has no thread and no timer: call `check_flag` now and then. Only `hint` takes long.

    Whatever a side does after its flag has fallen ends the game on time instead."""

    def __init__(
        self,
        game: Game,
        computers: Collection[Side] = (),
        now: Callable[[], float] = monotonic,
        untimed_plies: int = 0,
    ) -> None:
        """`computers` are the sides that no person plays. The first `untimed_plies` of the game
        take no time, so that no clock runs for a player who has yet to arrive."""
        self.match, self.computers, self._now = Match(game), computers, now
        self._untimed_plies = untimed_plies
        spent = self.match._record.meta.pop(THINKING, 0)
        self._turn_began = now() - (
            spent if is_seconds(spent) and not self.is_computers_turn else 0
        )

    @property
    def is_computers_turn(self) -> bool:
        return not self.match.outcome and self.match.turn in self.computers

    @property
    def ply(self) -> int:
        return self.match._board.ply

    @property
    def has_begun(self) -> bool:
        """Whether the untimed plies have been played."""
        return self.ply >= self._untimed_plies

    @property
    def is_clock_running(self) -> bool:
        return self.has_begun and self.match.time_to_flag() is not None

    def elapsed(self) -> float:
        """How long the side to move has been thinking."""
        return round(self._now() - self._turn_began, 3) if self.has_begun else 0

    def record(self, *, is_leaving: bool = False) -> Game:
        """The game to save. One that is being left keeps the time spent on the next move."""
        game = self.match.record
        if is_leaving and self.is_clock_running and not self.is_computers_turn:
            game.meta[THINKING] = self.elapsed()
        return game

    def check_flag(self) -> bool:
        """Whether the game has just ended on time."""
        return not self.match.outcome and self.match.flag(self.elapsed()) is not None

    # What a person does

    def play(self, action: Action, side: Side | None = None) -> Move | None:
        """None if it came too late."""
        move = self.match.play(action, self.elapsed(), side=side)
        self._turn_began = self._now()
        return move

    def resign(self, side: Side | None = None) -> None:
        if not self.check_flag():
            self.match.resign(side)

    def offer_draw(self, side: Side | None = None) -> None:
        """To answer an offer with an offer is to accept it."""
        if self.match.draw_offered_by == opponent(side or self.match.turn):
            self.accept_draw(side)
        elif not self.check_flag():
            self.match.offer_draw(side)

    def accept_draw(self, side: Side | None = None) -> None:
        if not self.check_flag():
            self.match.accept_draw(side or self.match.turn)

    def claim_draw(self, side: Side | None = None) -> None:
        if not self.check_flag():
            self.match.claim_draw(side)

    def declare(self, rule: int = 27, side: Side | None = None) -> None:
        if not self.check_flag():
            self.match.declare(rule, side=side)

    def undo(self) -> None:
        """Take back an ending or a move, and against the computer its reply as well."""
        self.match.undo()
        if self.is_computers_turn and len(self.computers) == 1 and self.ply:
            self.match.undo()
        self._turn_began = self._now()

    def plies_to_take_back(self, side: Side) -> int:
        """Those from the side's last move on; 0 if it has made none."""
        plies = 2 if self.match.turn == side else 1
        return plies if plies <= self.ply else 0

    def take_back(self, side: Side) -> None:
        """Go back to before the side's last move, with the clocks as they stood then."""
        if not self.check_flag():
            for _ in range(self.plies_to_take_back(side)):
                self.match.undo()
            self._turn_began = self._now()

    def hint(self, engine: Engine) -> Variation:
        """The clock runs meanwhile, so it takes little of what is left."""
        self.match._require_play()
        left = self.match.time_to_flag(self.elapsed())
        seconds = _SECONDS_FOR_A_HINT if left is None else min(_SECONDS_FOR_A_HINT, left / 10)
        for best in engine.analyse(self.match.board, seconds=max(seconds, 0.01)):
            return best
        raise IllegalMoveError("there is no move to suggest")

    # What the computer does

    def follow(self, choice: Choice) -> Move | None:
        """The move, if one was played. Rather than play on, the computer claims what it may unless
        it stands better, and accepts a draw if it stands clearly worse."""
        side, points = self.match.turn, points_of(choice.variation)
        claim = self.match.board.outcome(claim=True)
        if claim and (claim.winner == side or (claim.winner == "none" and points <= 0)):
            self.claim_draw()
        elif self.match.draw_offered_by == opponent(side) and points <= POINTS_TO_ACCEPT_A_DRAW:
            self.accept_draw()
        elif choice.action:
            return self.play(choice.action)
        elif choice.declares:
            self.declare()
        else:
            self.resign()
        return None


def points_of(variation: Variation | None) -> int:
    """With a mate as a great many."""
    if variation is None or variation.mate is None:
        return (variation and variation.points) or 0
    return MATE if variation.mate > 0 else -MATE
