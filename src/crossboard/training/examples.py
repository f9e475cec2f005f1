"""A game from an archive, made ready for the arrays by a worker."""

from array import array
from typing import Any, Literal

from msgspec import Struct

from crossboard.archive.checking import Referee
from crossboard.archive.find.worker import Candidate
from crossboard.errors import Problem
from crossboard.notation.side import Winner
from crossboard.record.model import is_cut_short
from crossboard.referee.start import board_at, start_of
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import prepare
from crossboard.styles import registry
from crossboard.training.encoder import Encoder
from crossboard.training.replaying import number_game

Reason = Literal["invalid", "unknown-style", "no-moves", "no-result", "no-number", "other-game"]
Terms = tuple[str, str, int, int]
"""The two styles, and the board's files and ranks."""


class Example(Struct, frozen=True):
    """A few bytes a ply. Planes take a hundred times that, and are made as they are written."""

    terms: Terms
    setup: str
    options: dict[str, Any]
    played: bytes
    """The kernel's moves, of 64 bits."""
    numbers: bytes
    """Of 32 bits."""
    winner: Winner | None

    @property
    def plies(self) -> int:
        return len(self.played) // 8

    def start(self) -> BaseBoard:
        return BaseBoard(prepare(self.setup, *self.terms[:2]), **self.options)


class LeftOut(Struct, frozen=True):
    reason: Reason
    problem: Problem | None = None
    """What to tell of this one game, if nobody else does."""


@registry.cached
def encoder_for(terms: Terms, mover_view: bool) -> Encoder:
    return Encoder(*terms[:2], size=terms[2:], mover_view=mover_view)


class ExampleMaker(Struct, frozen=True):
    referee: Referee
    mover_view: bool
    keeps_unfinished: bool

    def __call__(self, game: Candidate) -> Example | LeftOut:
        record = game.record
        if is_cut_short(record):  # which the search has reported
            return LeftOut("invalid")
        report = self.referee.check(record)
        if not report.valid:
            return LeftOut("invalid", report.errors[0].at_line(record.line))
        if (setup := start_of(record).setup) is None:
            return LeftOut("unknown-style")
        if not report.plies:
            return LeftOut("no-moves")
        if not (report.winner or self.keeps_unfinished):
            return LeftOut("no-result")
        board = board_at(setup, record._facts, True)
        terms = board.styles[0].name, board.styles[1].name, board.width, board.height
        numbering = encoder_for(terms, self.mover_view)._numbering
        numbers = array("i", [0]) * report.plies
        played = number_game(board, record.game_tree, numbering, memoryview(numbers))
        if -1 in numbers:
            return LeftOut("no-number")
        return Example(terms, record.setup, board.options, played, bytes(numbers), report.winner)
