"""A game that a program may have edited, made ready to be read, written or edited further."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar, cast

from crossboard.api.warning import warn_of_losses
from crossboard.errors import CrossboardError, require_type
from crossboard.record import pcn_annotations
from crossboard.record.fields import require_json
from crossboard.record.model import Record
from crossboard.referee.check import well_typed

AnyRecord = TypeVar("AnyRecord", bound=Record)


def require_game(game: AnyRecord) -> AnyRecord:
    """Raises TypeError for what is no game, and RecordError for a field of the wrong type."""
    if not isinstance(game, Record):
        require_type("game", game, Record, "a Game")
    return cast(AnyRecord, well_typed(game))


def without_misfits(game: AnyRecord) -> AnyRecord:
    """For a use of its tree, which lacks the annotations that do not fit. Those are warned of."""
    game = require_game(game)
    warn_of_losses(pcn_annotations.misfits(game._facts, game.game_tree))
    return game


@contextmanager
def naming_the_field(game: Record) -> Iterator[None]:
    """To look through every custom key is slow, so it waits until one has been tripped over."""
    try:
        yield
    except CrossboardError:
        raise
    except (TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        try:
            for field, value in game.to_dict().items():
                require_json(value, field)
        except CrossboardError as error:
            raise error from None
        raise
