"""What a format's module provides."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from crossboard.record.model import Record

if TYPE_CHECKING:
    from crossboard.rules.position_matcher import PositionMatcher
    from crossboard.rules.setup import Setup

Span = tuple[int, int]


class Prefilter(Protocol):
    """Lets a search spare a reader the games, and the moves, that it has no use for."""

    unwanted: Record
    """What a reader may give in place of a game that surely does not match."""
    words: tuple[bytes, ...]
    """In small letters. No PGN game matches whose tags are ASCII and lack one of them."""
    reads_tags: bool
    matches_moves: bool
    matches_variations: bool

    def is_settled_by(self, heading: Record) -> bool:
        """Asked of a record that has its headers alone. If so, the reader gives it as it is."""

    def matcher_from(self, setup: "Setup") -> "PositionMatcher":
        """No game matches in whose lines this finds nothing."""


class ReadOptions(Struct, frozen=True):
    """What the user knows better than detection does."""

    format: str | None = None
    encoding: str | None = None
    style: str | None = None
    careful: bool = False
    """Leave out the fast paths, so that tests can hold them to the same results."""
    prefilter: Prefilter | None = None


class Written(Struct, frozen=True):
    """One game's text, which ends with a newline, and what the format had no place for."""

    text: str
    left_out: list[str] = []


class Boundaries(Struct, frozen=True):
    """Patterns that find a game's edges in undecoded bytes, where the format has any."""

    start: bytes = b""
    """Ends where a game starts, whatever came before it."""
    end: bytes = b""
    """Where a stream breaks off, the sign that its last game is whole."""


ONE_A_LINE = Boundaries(rb"\n|\r(?=[^\n])")


class Reader(Protocol):
    """Texts have only \\n for line ends."""

    BOUNDARIES: Boundaries

    def split(self, text: str) -> Iterable[Span]:
        """Where each game is, in a text that starts at a game's start or at the file's."""

    def read(self, text: str, line: int, options: ReadOptions) -> Record:
        """One game, which starts on `line` of its file. A move that cannot be played ends the
        record, with an error among its problems. If there is no record to be had, raise."""
