"""Turning UTF-16 and UTF-32 into UTF-8, in whose bytes lines and games can be found."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from crossboard.errors import RecordError
from crossboard.formats.stream import signatures
from crossboard.formats.stream.signatures import MARK, SIGNATURES, has_proof, pattern

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_ANY_MARK = codecs.BOM_UTF8, *_MARKS
_LOOK = 4096
_MOST_FALSE_ALARMS = 200


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by its mark or by the zero bytes beside its spaces and line ends."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    head = head[:_LOOK]
    if b"\0" not in head or has_proof(head.partition(b"\0")[0]):
        return None
    head = head[: _end_of_wide(head, "utf-16-le", len(head))]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) * 20 < len(head) or max(even, odd) < 2 * min(even, odd) + 2:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Text that is all in one encoding."""
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            yield decoder.decode(chunk).encode()
        yield decoder.decode(b"", final=True).encode()
    except UnicodeDecodeError as error:
        yield error.object[: error.start].decode(error.encoding, "ignore").encode()
        raise RecordError(f"the text stops being {encoding} here: {error.reason}") from None
    except UnicodeError as error:
        raise RecordError(f"the text is not {encoding}: {error}") from None


def narrowed(chunks: Iterator[bytes], on_wide: Callable[[], None]) -> Iterator[bytes]:
    """Joined files, any of which may be wide."""
    stream = _Stream(chunks)
    while stream.look_ahead():
        if encoding := wide_encoding(stream.data):
            on_wide()
            last = b""
            for chunk in as_utf8(stream.stretch(encoding), encoding):
                last = chunk[-1:] or last
                yield chunk
            if last not in b"\r\n" and stream.data and not stream.data.startswith(_ANY_MARK):
                yield codecs.BOM_UTF8  # it shows the seam, where no line end does
        else:
            yield from stream.stretch(None)
    if stream.error:
        raise stream.error


class _Stream:
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self.chunks = chunks
        self.data = b""
        self.has_ended = False
        self.error: RecordError | None = None

    def look_ahead(self) -> bool:
        """Whether there is more. An error waits until the bytes before it have been handed on."""
        while len(self.data) < 2 * _LOOK and not self.has_ended:
            try:
                self.data += next(self.chunks)
            except StopIteration:
                self.has_ended = True
            except RecordError as error:
                self.has_ended, self.error = True, error
        return bool(self.data)

    def stretch(self, encoding: str | None) -> Iterator[bytes]:
        """As far as the encoding holds. None stands for all the narrow ones."""
        while self.look_ahead():
            data = self.data
            limit = len(data) if self.has_ended else (len(data) - _LOOK) // 4 * 4
            end = _end_of_wide(data, encoding, limit) if encoding else _end_of_narrow(data, limit)
            self.data = data[end:]
            yield data[:end]
            if end < limit:
                return
        if self.error:
            raise self.error


def _end_of_narrow(data: bytes, limit: int) -> int:
    """Before `limit`, where a wide file starts; or else how much is surely narrow."""
    zero = data.find(b"\0")
    if zero < 0:  # hold back only what may be a mark, so that most chunks are never copied
        marks = [data.find(mark, max(limit, len(data) - 64)) for mark in (b"\xff", b"\xfe")]
        return min((at for at in marks if at > 0), default=len(data))
    for _ in range(_MOST_FALSE_ALARMS):
        near = max(zero - _LOOK, 1)
        marks = [data.rfind(mark, near, zero + 4) for mark in _MARKS]
        line = data.rfind(b"\n", near, zero) + 1
        for start in chain(marks, [line, zero - 1, zero]):
            head = data[start : start + _LOOK]
            encoding = wide_encoding(head) if 0 < start < limit else None
            if encoding and has_proof(head.decode(encoding, "ignore").encode()):
                return start
        zero = data.find(b"\0", zero + 64)
        if zero < 0:
            break
    return limit


def _end_of_wide(data: bytes, encoding: str, limit: int) -> int:
    """Before `limit`, where another mark stands or narrow text starts; or else `limit`."""
    width = len(" ".encode(encoding))
    for mark, other in _MARKS.items():
        at = data.find(mark, width, limit)
        if at > 0 and at % width == 0 and other != encoding and _starts_file(data, at, other):
            limit = at
    # Wide text has a zero byte beside each line end.
    for match in pattern(r"(?<![^\0])[^\0]{16,}+").finditer(data, 0, limit + _LOOK):
        start = match.start() + -match.start() % width
        if start >= limit:
            break
        stretch = data[start : min(match.end(), start + _LOOK)]
        is_whole = match.end() >= min(limit, len(data)) or b"\xff\xfe" in stretch[-4:]
        if not (is_whole or b"\n" in stretch or b"\r" in stretch):
            continue
        has_ended = data.endswith(("\n".encode(encoding), "\r".encode(encoding)), 0, start)
        opening = 0 if has_ended else _first_opening(stretch, width)
        if has_proof(stretch[opening:]):
            return start + opening or limit
    return limit


def _starts_file(data: bytes, at: int, encoding: str) -> bool:
    return has_proof(data[at : at + _LOOK].decode(encoding, "ignore").encode())


def _first_opening(stretch: bytes, width: int) -> int:
    """A wide file with no last line end may end in characters that have no zero byte."""
    families = "pgn", "wxf", "kif", "csa", "json", "usi"
    openings = pattern("|".join([MARK, *(SIGNATURES[family].opening for family in families)]))
    stretch = signatures.with_newlines(stretch)
    return next((at for at in range(0, 80, width) if openings.match(stretch, at)), 0)
