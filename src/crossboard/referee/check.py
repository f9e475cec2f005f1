# cython: boundscheck=True, wraparound=True
"""The referee's front door."""

from copy import copy

from crossboard.errors import CrossboardError, Problem
from crossboard.notation import Status
from crossboard.record.fields import require_types, wrong_field
from crossboard.record.model import Record
from crossboard.referee import validator
from crossboard.referee.report import Level, Report, check_level
from crossboard.referee.validator import Validator


def check(
    game: Record, level: Level = "rules", *, strict: bool = False, allow_pass: bool = False
) -> Report:
    """Referee one game. With `strict`, warnings count as errors. Whatever is given as the game,
    the answer is a report."""
    if level != "rules":
        check_level(level)
    try:
        game = game if validator.has_usual_types(game) else well_typed(game)
    except CrossboardError as error:
        game = _stand_in(game, error.as_problem())
    return Validator(game, level, bool(allow_pass)).report(bool(strict))


def well_typed(game: Record) -> Record:
    """The game, or a copy if its status is only spelt. Raises if a field has the wrong type."""
    if not isinstance(game, Record):
        raise wrong_field("game", "a Game, such as `load` gives", game)
    if validator.has_usual_types(game):
        return game
    require_types(game)
    if game.status is not None and not isinstance(game.status, Status):
        game, status = copy(game), game.status
        game.status = Status.parse(status)
    return game


def _stand_in(game: object, problem: Problem) -> Record:
    record = Record.unreadable(problem)
    if isinstance(game, Record):
        record.source, record.index = game.source, game.index
    return record
