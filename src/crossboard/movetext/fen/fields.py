"""Where a FEN's own fields end, and its counters and pocket in their looser spellings."""

import re
from collections.abc import Iterable

from crossboard.errors import NotationError
from crossboard.patterns import lazy

# This matches up to where a word, a semicolon or a move's number stands in place of a later field.
_SEQUEL = lazy(
    r"\S++\s++\S++\s++(?:[^\s;]++\s*+(?:(?:-|[a-p][0-9]++)(?![^\s;])\s*+)?)"
    r"(?>[+\d][+\d]*+(?![^\s;])\s*+){0,4}+(?=[;\"]|[A-Za-z]{2}|[A-Za-z]\d\s++\S*[\";]|\d++\.)"
)
_NEGATIVE = lazy("-0*[1-9][0-9]*")


def has_negative_counter(text: str) -> bool:
    return any(map(_NEGATIVE.fullmatch, parts(text)[0].split()[2:]))


def refuse_negative_counters(fields: Iterable[str]) -> None:
    if any(map(_NEGATIVE.fullmatch, fields)):
        raise NotationError("a move counter cannot be negative", "bad-feen")


def without_negative_counters(text: str) -> str:
    return " ".join("0" if _NEGATIVE.fullmatch(field) else field for field in text.split())


def parts(text: str) -> tuple[str, str]:
    """A FEN's or SFEN's own fields, and what follows them, such as EPD's operations."""
    text = text.strip().removeprefix("sfen ")
    match = _SEQUEL.match(text)
    return (text[: match.end()].rstrip(), text[match.end() :]) if match else (text, "")


def split_pocket(field: str) -> tuple[str, str | None]:
    if match := re.fullmatch(r"([^[]*)\[([^]]*)\]", field):
        return match[1], match[2]
    # Lichess writes the pocket as a ninth rank.
    if match := re.fullmatch(r"((?:[^/]+/){7}[^/]+)/([PNBRQpnbrq]*)", field):
        first_rank = re.sub("[1-9]", lambda run: "1" * int(run[0]), match[1].partition("/")[0])
        if len(first_rank.replace("~", "").replace("+", "")) == 8:
            return match[1], match[2]
    return field, None
