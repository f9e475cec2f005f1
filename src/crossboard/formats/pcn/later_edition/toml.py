"""The later edition of PCN, written as TOML. A file holds one game."""

import re
import tomllib

from crossboard.errors import RecordError, TooLargeError
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.pcn.later_edition.reading import from_value
from crossboard.limits import MAX_NESTING, check_items, check_nesting, too_deep
from crossboard.record.model import Record

_STRING_OR_COMMENT = re.compile(
    r'"""(?>[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?>[^"\\\n]++|\\.)*+"?'
    r"|'''(?>[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?<![^\n\[{{,])(?:[\w \t-]++\.){{{MAX_NESTING}}}")


BOUNDARIES = Boundaries()


def split(text: str) -> list[Span]:
    return [(0, len(text))]


def read(text: str, line: int, options: ReadOptions) -> Record:
    bare = _STRING_OR_COMMENT.sub("_", text.lstrip("\ufeff"))
    # Each dot in a key is a level, and tomllib's time for a key is the square of their number.
    if _DEEP_KEY.search(bare):
        raise too_deep()
    # It also takes about a kilobyte for each table.
    check_items(sum(map(bare.count, "[{.")), "brackets and dots")
    try:
        value = tomllib.loads(text.lstrip("\ufeff"))
    except RecursionError:
        raise too_deep() from None
    except tomllib.TOMLDecodeError as error:
        raise RecordError(f"this is not TOML: {error}") from None
    except ValueError:
        raise TooLargeError("a number has more digits than the limit") from None
    check_nesting(value)
    return from_value(value, line, options)
