"""A JSON array of records, read an element at a time."""

from collections.abc import Iterator
from contextlib import suppress

from crossboard.errors import RecordError
from crossboard.formats.base import Boundaries, Span
from crossboard.formats.json.games import read as read
from crossboard.formats.json.scan import skip_blank, value_end

BOUNDARIES = Boundaries()


def split(text: str) -> Iterator[Span]:
    with suppress(RecordError):  # it is reported when the games are read
        yield from elements(text, text.startswith("[", skip_blank(text, 0)), is_last=False)


def elements(text: str, is_first: bool, is_last: bool) -> Iterator[Span]:
    """The elements in a stretch of the array. After them, raises if the array itself is amiss."""
    index = skip_blank(text, skip_blank(text, 0) + 1 if is_first else 0)
    fault, end = None, 0
    while index < len(text) and text[index] != "]":
        end = value_end(text, index)
        yield index, end
        index = skip_blank(text, end)
        if text.startswith(",", index):
            index = skip_blank(text, index + 1)
            if text.startswith("]", index):
                fault = "a comma follows the last record"
        # A stretch is cut where a record starts, so a blank at its end lies between two.
        elif end < len(text) and not text.startswith("]", index):
            fault = "a comma is missing between two records above this line"
    if index < len(text) and skip_blank(text, index + 1) < len(text):
        following = skip_blank(text, index + 1)
        yield following, len(text)
    # A record that is itself cut short has already said so.
    elif index == len(text) and is_last and (end < len(text) or text.endswith("}")):
        fault = "it ends with no closing ], so games may be missing"
    if fault:
        raise RecordError(f"the array of records is not JSON: {fault}")
