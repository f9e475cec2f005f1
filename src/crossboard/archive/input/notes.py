"""What is found among the blocks of an input, and is acted on when its turn comes."""

from msgspec import Struct

from crossboard.errors import MissingExtraError

Failure = OSError | MissingExtraError


class Note(Struct, frozen=True):
    source: str


class Skipped(Note, frozen=True):
    """A file that holds no game."""


class Unopened(Note, frozen=True):
    error: Failure
    is_asked_for: bool = False

    @property
    def reason(self) -> str:
        return getattr(self.error, "strerror", None) or str(self.error)


class Ended(Note, frozen=True):
    """There is no more of one of the run's sources."""
