"""Taking a mail's `> ` off the games that it quotes."""

from collections.abc import Iterable, Iterator
from itertools import islice

from crossboard.errors import RecordError
from crossboard.formats.base import Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.stream import signatures
from crossboard.formats.stream.signatures import MARK, pattern

_QUOTED_LINES = rf"^(?:{MARK})?(?>[ \t]{{0,3}}+>[^\n]*+\n*+)++"
_QUOTE_MARKS = rf"(?<![^\r\n])(?:{MARK})?[ \t]{{0,3}}+>(?> ?>)*+(?: |\xc2\xa0)?"
_MOST_HELD = 64 * 1024
_MOST_RUNS = 5000  # in one chunk; any more keep their marks, for the reader to complain of


class Unquoter:
    """A line may begin with > for other reasons, so the lines must prove to hold a game."""

    def __init__(self) -> None:
        self._spans: list[Span] = []
        self._length = 0
        self.is_mail = False

    def unquoted(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        held = b""
        try:
            for chunk in chunks:
                data, held = held + chunk, b""
                if b">" in data:
                    end = _end_of_settled(data)
                    data, held = self._strip(data[:end]), data[end:]
                self._length += len(data)
                yield data
        except RecordError:
            yield self._strip(held)
            raise
        yield self._strip(held)

    def lines_within(self, data: bytes, offset: int, line: int) -> tuple[Span, ...]:
        """The first and last line of each quotation in `data`, which starts on `line`, at `offset`
        of the output. Earlier quotations are forgotten."""
        self._spans = [span for span in self._spans if span[1] > offset]
        found, counted = [], 0
        for start, end in self._spans:
            if start >= offset + len(data):
                break
            start = max(start - offset, 0)
            line, counted = line + count_lines(data[counted:start]), start
            found.append((line, line + count_lines(data[start : end - offset].rstrip())))
        return tuple(found)

    def _strip(self, data: bytes) -> bytes:
        if b">" not in data:
            return data
        plain = signatures.with_newlines(data)
        if not pattern(rf"\n(?:{MARK})? {{0,3}}>").search(b"\n" + plain):
            return data
        parts: list[bytes] = []
        done, length = 0, self._length
        for match in islice(pattern(_QUOTED_LINES).finditer(plain), _MOST_RUNS):
            start, end = match.span()
            bare = pattern(_QUOTE_MARKS).sub(b"", data[start:end])
            if self._is_quotation(plain, done, start, bare):
                length += start - done
                self._spans.append((length, length + len(bare)))
                parts += data[done:start], bare
                done, length, self.is_mail = end, length + len(bare), True
        return b"".join([*parts, data[done:]])

    def _is_quotation(self, plain: bytes, after: int, start: int, bare: bytes) -> bool:
        if not self.is_mail and not signatures.has_proof(bare[:_MOST_HELD]):
            return False
        return not (
            signatures.is_in_comment(plain, start, after)
            or signatures.is_in_long_string(plain, start, after)
        )


def _end_of_settled(data: bytes) -> int:
    """The last quoted lines are judged together with the next chunk, which may complete them."""
    tail = signatures.with_newlines(data[-_MOST_HELD:])
    end = tail.rfind(b"\n") + 1
    while end and tail[(start := tail.rfind(b"\n", 0, end - 1) + 1) : end].lstrip()[:1] in b">":
        if start == 0 and len(data) > len(tail):
            break
        end = start
    return len(data) - len(tail) + end if end or len(data) == len(tail) else len(data)
