"""Writing one game, or many to one file, in any format."""

from crossboard.formats.base import Written
from crossboard.formats.registry import format_named, writer_of
from crossboard.record.model import Record

_JSON_DOCUMENTS = ("pcn", "pcn-plies")


def write(record: Record, to: str) -> Written:
    """Raises rather than write a game of which the reader lost a part."""
    writer = writer_of(to)
    record.require_whole()
    return writer(record)


class Joiner:
    """Joins the texts of games, one at a time, into those of a file that reads back as them all."""

    def __init__(self, to: str) -> None:
        self._format = format_named(to)
        self._count = 0
        self._held = ""

    def add(self, text: str) -> str:
        """What to write next."""
        self._count += 1
        if self._format.name not in _JSON_DOCUMENTS:
            return text if self._count == 1 else self._format.between + text
        # One JSON record stands alone, and more make an array, so each waits for the next.
        held, self._held = self._held, text
        if self._count == 1:
            return ""
        return ("[\n" if self._count == 2 else "") + held.rstrip("\n") + ",\n"

    def finish(self) -> str:
        """What to write last."""
        if self._format.name not in _JSON_DOCUMENTS:
            return ""
        return self._held + ("]\n" if self._count > 1 else "") if self._count else "[]\n"
