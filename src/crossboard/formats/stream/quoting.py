"""Taking a mail's `> ` off the games that it quotes."""

from itertools import islice

from crossboard.formats.base import Span
from crossboard.formats.line_count import count_lines
from crossboard.formats.stream import signatures
from crossboard.formats.stream.signatures import MARK, pattern

_QUOTED_LINES = rf"^(?:{MARK})?(?>[ \t]{{0,3}}+>[^\n]*+\n*+)++"
_QUOTE_MARKS = rf"(?<![^\r\n])(?:{MARK})?[ \t]{{0,3}}+>(?> ?>)*+(?: |\xc2\xa0)?"
_MOST_QUOTATIONS = 5000


def unquoted(data: bytes, line: int = 1) -> tuple[bytes, list[Span]]:
    """Also gives the first and last line of each quotation. A line may begin with > for other
    reasons, so the first quotation must prove to hold a game."""
    if b">" not in data:
        return data, []
    plain = signatures.with_newlines(data)
    if not pattern(rf"\n(?:{MARK})? {{0,3}}>").search(b"\n" + plain):
        return data, []
    parts: list[bytes] = []
    lines: list[Span] = []
    done = 0
    for match in islice(pattern(_QUOTED_LINES).finditer(plain), _MOST_QUOTATIONS):
        start, end = match.span()
        bare = pattern(_QUOTE_MARKS).sub(b"", data[start:end])
        if (lines or signatures.has_proof(bare)) and not (
            signatures.is_in_comment(plain, start, done)
            or signatures.is_in_long_string(plain, start, done)
        ):
            line += count_lines(data[done:start])
            lines.append((line, line + count_lines(bare.rstrip())))
            parts += data[done:start], bare
            done, line = end, line + count_lines(bare)
    return b"".join([*parts, data[done:]]), lines
