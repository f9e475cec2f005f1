"""Where the last game of some bytes begins and ends, so that they can be cut between games."""

import re
from contextlib import suppress

import msgspec

from crossboard.formats.base import ONE_A_LINE, Span
from crossboard.formats.registry import reader_named
from crossboard.formats.stream import signatures

_TAILS = 4 * 1024, 64 * 1024
_MOST_HEADER_LINES = 100
_KIF_START = b"\n#KIF version"


def last_start(data: bytes, reader: str, encoding: str | None) -> int:
    """Where the last game begins, or a game near it; 0 if there is only one."""
    boundaries = reader_named(reader).BOUNDARIES
    for tail in (*_TAILS, len(data)) if boundaries.start else ():
        matches = re.compile(boundaries.start).finditer(data, max(len(data) - tail, 0))
        if ends := [match.end() for match in matches]:
            return _last_own_line(data, ends, reader) if boundaries is ONE_A_LINE else ends[-1]
    # This spares most KIF the search by reading, which is slow. The first may be below a title.
    if reader == "kif" and (at := data.rfind(_KIF_START)) > data.find(_KIF_START):
        return at + 1
    return last_start_by_reading(data, reader, encoding)


def last_start_by_reading(data: bytes, reader: str, encoding: str | None) -> int:
    if not reader.startswith("json"):  # half a line could be taken for anything
        data = data[: max(data.rfind(b"\n"), data.rfind(b"\r")) + 1]
    count, (start, _) = _last_span(data, reader, encoding)
    return start if count > 1 else 0


def last_end(data: bytes, reader: str, encoding: str | None) -> int:
    """Where the one game ends, if it is whole."""
    if sure := reader_named(reader).BOUNDARIES.end:
        return max((match.end() for match in re.finditer(sure, data)), default=0)
    if reader.startswith("json"):
        _, (start, end) = _last_span(data, reader, encoding)
        with suppress(ValueError, msgspec.DecodeError, RecursionError):
            msgspec.json.decode(data[start:end])
            return end
    return 0


def _last_own_line(data: bytes, starts: list[int], reader: str) -> int:
    """The lines after it may prove to be the headers of a file in another format."""
    own = signatures.line_pattern(signatures.SIGNATURES[signatures.family_of(reader)].proof)
    recent = reversed(starts[-_MOST_HEADER_LINES:])
    return next((start for start in recent if own.match(data, start)), starts[0])


def _last_span(data: bytes, reader: str, encoding: str | None) -> tuple[int, Span]:
    """How many games the reader sees, and at which bytes the last one is."""
    from crossboard.formats.stream.decoding import Draft, is_all_shift_jis

    if not encoding and signatures.family_of(reader) == "kif" and is_all_shift_jis(data):
        encoding = "cp932"
    draft = Draft(data, encoding)
    count, (start, end) = 0, (0, 0)
    for span in reader_named(reader).split(draft.text):
        count, (start, end) = count + 1, span
    return count, (draft.offset(start), draft.offset(end))
