"""The reader for a text that is named as one of the binary formats, and is no game."""

from collections.abc import Iterator

from crossboard.errors import RecordError
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.record.model import Record

BOUNDARIES = Boundaries()


def split(text: str) -> Iterator[Span]:
    yield 0, len(text)


def read(text: str, line: int, options: ReadOptions) -> Record:
    raise RecordError("XQF, CBR and CBL files are binary, but this is text, or is cut short")
