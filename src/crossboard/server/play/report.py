"""How a game stands, as its pages are told. They work nothing out for themselves."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.api.match import running_clocks
from crossboard.live.game import LiveGame
from crossboard.notation import SIDES, Side
from crossboard.notation.side import opponent
from crossboard.present.frames import faces_of
from crossboard.present.replay import players_of
from crossboard.present.results import result_of
from crossboard.present.web import frame_json, legal_json, stage_json
from crossboard.record.clock import Clock
from crossboard.referee.start import clocks_of, start_board
from crossboard.rules import endings
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.declaration import DECLARATION_RULES, declaration
from crossboard.server.messages import in_players_words
from crossboard.server.play.seating import Seating
from crossboard.server.visitors import Visitor
from crossboard.styles.describe_pair import game_title
from crossboard.view.page.data import clock_data
from crossboard.view.words import periods_in_words

_JUST_AFTER = 0.002


class Report:
    """It changes only once the game has been saved, so it never shows what may be undone."""

    def __init__(self, live: LiveGame, seating: Seating) -> None:
        record = live.record()
        board, clocks = start_board(record), clocks_of(record)
        self.styles, self._size = board.styles, (board.width, board.height)
        self.frames = [_encoded(frame_json(board, clocks))]
        for action, seconds in record.moves[: live.ply]:
            board.push(action)
            clocks.spend(seconds)
            self.frames.append(_encoded(frame_json(board, clocks, seconds or None)))
        self._named = Game(record.setup, sides=record.sides)
        """Only for the players' names and settings."""
        self._name_players(seating)
        self.update(live, seating)

    def _name_players(self, seating: Seating) -> None:
        self.seating = seating
        for side, style in zip(SIDES, self.styles, strict=True):
            name = seating.name_of(side) or style.side_name(side).capitalize()
            self._named.sides.setdefault(side, {})["name"] = name
        self.players = [
            replace(
                each,
                style=style.title,
                periods=[periods_in_words(each.periods)] * bool(each.periods),
            )
            for each, style in zip(players_of(self._named), self.styles, strict=True)
        ]

    def update(self, live: LiveGame, seating: Seating, fault: str = "") -> None:
        """Call it after every change, which adds at most one move."""
        match, board = live.match, live.match._board
        if seating != self.seating:
            self._name_players(seating)
        del self.frames[live.ply + 1 :]
        if len(self.frames) == live.ply:
            seconds = match._record.moves[-1][1]
            self.frames.append(_encoded(frame_json(board, match._clocks, seconds or None)))
        outcome, is_on = match.outcome, not (match.outcome or seating.is_waiting)
        self._mover = match.turn if is_on and not live.is_computers_turn else None
        self._choices = _choices(board) if self._mover else {}
        self._takebacks = [side for side in SIDES if is_on and live.plies_to_take_back(side)]
        self.state = {
            "ply": live.ply,
            "turn": _index(match.turn),
            "players": self.players,
            "opponent": seating.opponent,
            "title": game_title(*self.styles),
            "freeSeats": [_index(side) for side, guest in seating.guests.items() if not guest],
            "hasBegun": live.has_begun,
            "isWaiting": seating.is_waiting,
            "result": outcome and result_of(outcome, self._named),
            "winner": outcome and _index(outcome.winner),
            "offers": {
                "draw": _index(match.draw_offered_by),
                "takeback": _index(seating.takeback_offered_by if is_on else None),
                "rematch": _index(seating.rematch_offered_by),
            },
            "rematch": seating.rematch,
            "follows": seating.follows,
            "fault": fault,
            **_clocks(live),
        }

    def message(self, visitor: Visitor, known: int, present: Collection[Side]) -> dict[str, object]:
        """For a page that has been sent `known` frames."""
        kept, sides = min(known, len(self.frames)), self.seating.sides_of(visitor)
        own = {
            "isHost": self.seating.is_hosted_by(visitor),
            "sides": [*map(_index, sides)],
            "present": [side in (*present, *self.seating.computers) for side in SIDES],
            "mayTakeBack": any(side in self._takebacks for side in sides),
            "choices": self._choices if self._mover in sides else None,
        }
        message = {"kept": kept, "frames": self.frames[kept:], "state": self.state | own}
        return message if known else message | {"stage": self.stage}

    @property
    def stage(self) -> dict[str, Any]:
        return stage_json(*self.styles, *self._size)


def _choices(board: BaseBoard) -> dict[str, object]:
    """What the side to move may do. A declaration that would lose is not put to it."""
    claim, passing = endings.claimable(board), endings.ending_by_passing(board)
    style = board.styles[board.turn == "second"]
    declarations = {rule: declaration(board, rule) for rule in DECLARATION_RULES}
    return {
        "moves": legal_json(board),
        "claim": claim and in_players_words(claim.reason),
        "passingEnds": passing and in_players_words(passing.reason),
        "mustPlace": style.actions.must_drop and bool(board.droppable(board.turn)),
        "attacked": _attacked(Board._on(board)),
        "declarations": [
            {"rule": rule, "wins": outcome.winner == board.turn}
            for rule, outcome in declarations.items()
            if outcome and outcome.winner in (board.turn, "none")
        ],
    }


def _attacked(board: Board) -> list[tuple[str, bool]]:
    """The mover's pieces that the other side attacks, each with whether it is defended."""
    own, royal = board.turn, board.royal_square()
    return [
        (str(square), square != royal and board.is_attacked_by(own, square))
        for square, piece in board.pieces().items()
        if piece.side == own and board.is_attacked_by(opponent(own), square)
    ]


def _clocks(live: LiveGame) -> dict[str, object]:
    clocks = running_clocks(live.match, live.elapsed())
    turn, running = SIDES.index(live.match.turn), None
    notes = [_byoyomi(clocks.first), _byoyomi(clocks.second)]
    if live.is_clock_running and _delay_left(live):
        notes[turn] = "delay"
    elif live.is_clock_running:
        running = turn
    faces = [clock_data(face) for face in faces_of(clocks)]
    return {"clocks": faces, "clockNotes": notes, "running": running}


def _byoyomi(clock: Clock | None) -> str:
    if clock is None or not clock.periods_left() or clock.periods[clock.period].moves != 1:
        return ""
    return "byoyomi" + (f" ×{clock.periods_left()}" if clock.periods_left() > 1 else "")


def seconds_to_next_reading(live: LiveGame) -> float | None:
    """A page only counts down. It must be told when a delay ends, or a period, or all the time."""
    clock = running_clocks(live.match, live.elapsed()).running()
    if not live.is_clock_running or clock is None:
        return None
    return (_delay_left(live) or clock.seconds) + _JUST_AFTER


def _delay_left(live: LiveGame) -> float:
    clock = running_clocks(live.match, 0).running()
    return max(clock.periods[clock.period].delay - live.elapsed(), 0) if clock else 0


def _index(side: str | None) -> int | None:
    return SIDES.index(side) if side in SIDES else None


def _encoded(frame: object) -> msgspec.Raw:
    return msgspec.Raw(msgspec.json.encode(frame))
