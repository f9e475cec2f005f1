"""Where the records of a JSON text are: one after another, in arrays, or both."""

from collections.abc import Iterator
from contextlib import suppress

from crossboard.errors import RecordError
from crossboard.formats.base import Span
from crossboard.formats.json.scan import skip_blank, value_end


def split(text: str) -> Iterator[Span]:
    with suppress(RecordError):  # It is reported when the games are read.
        yield from records(text, is_first=False, is_last=False)


def records(text: str, is_first: bool, is_last: bool) -> Iterator[Span]:
    """A text that is not its file's first may start inside an array. If an array is amiss, this
    raises after its records. Comments go with the record after them, or else the one before."""

    def after(index: int) -> str:
        index = skip_blank(text, index)
        return text[index : index + 1]

    fault, end, index = None, 0, skip_blank(text, 0)
    in_array = not is_first and after(0) == "{" and after(value_end(text, index)) == "]"
    while index < len(text):
        if text[index] == ("]" if in_array else "[") and (
            in_array or not end or after(index + 1) in "{]"
        ):
            in_array, end = not in_array, index + 1
            index = skip_blank(text, end)
            continue
        start = index if in_array or text[end:index].isspace() else end
        end = value_end(text, index) if in_array or text[index] == "{" else len(text)
        index = skip_blank(text, end)
        if text.startswith(",", index) and (in_array or not is_first):
            in_array, index = True, skip_blank(text, index + 1)
            if text.startswith("]", index):
                fault = "a comma follows the last record"
        elif in_array:
            # A text is cut where a record starts, so a blank at its end lies between two.
            if end < len(text) and not text.startswith("]", index):
                fault = "a comma is missing between two records above this line"
        elif not text.startswith(("{", "["), index):
            # Anything but more records is this one's mistake, such as a bracket too many.
            index = end = len(text)
        yield start, end
    # A record that is itself cut short has already said so.
    if in_array and is_last and (end < len(text) or text.endswith(("}", "["))):
        fault = "it ends with no closing ], so games may be missing"
    if fault:
        raise RecordError(f"the array of records is not JSON: {fault}")
