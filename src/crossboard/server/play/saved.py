"""A game's file: PCN, with the seating in its `meta`, so that one write saves both."""

from pathlib import Path

import msgspec

from crossboard.api.files import dumps, load
from crossboard.api.game import Game
from crossboard.archive.atomic import atomic_write
from crossboard.errors import RecordError, plain_words
from crossboard.server.messages import RequestError
from crossboard.server.play.seating import Seating

_SEATING = "seating"


def write(path: Path, game: Game, seating: Seating) -> None:
    """It returns once the bytes are on the disk. The game must not be in use meanwhile."""
    game.meta[_SEATING] = msgspec.to_builtins(seating)
    text = dumps(game)
    del game.meta[_SEATING]
    try:
        with atomic_write(path, is_private=True) as file:
            file.write(text.encode())
    except OSError as error:
        raise not_saved(error) from None


def not_saved(error: OSError) -> RequestError:
    """Without the path, which is no business of a guest's."""
    cause = (error.strerror or "the disk failed").lower()
    return RequestError(f"the server could not save that, so it was not done: {cause}", "not-saved")


def read(path: Path) -> tuple[Game, Seating]:
    game = load(path, format="pcn")
    try:
        return game, msgspec.convert(game.meta.pop(_SEATING, {}), Seating)
    except msgspec.ValidationError as error:
        raise RecordError(f"its seating is damaged: {plain_words(str(error))}") from None
