"""Finding the games in a PGN text, and reading one."""

import re
from collections.abc import Iterator
from itertools import pairwise

from crossboard.formats import building
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.pgn.game import read_game
from crossboard.formats.pgn.moves import NUMBERED_MOVE, RESULT, Source
from crossboard.formats.pgn.scan import game_starts, padded, read_tags
from crossboard.formats.pgn.tags import with_usual_names
from crossboard.record.model import Record

BOUNDARIES = Boundaries(
    start=rb'(?:\r\n|\r(?!\n)|\n)[ \t]*+(?:\r\n?|\n)(?=\[Event ")',
    end=rb"\s(?:1-0|0-1|1/2-1/2|\*)[ \t]*+(?:[\r\n]++|\Z)",
)

_BARE_MOVE = r"(?:[a-i][0-9]-?[a-i][0-9]|[a-h][3-6]|N[a-h][36])\s"
_FIRST_MOVE = re.compile(rf"^[^\S\n]*+\ufeff?(?:{NUMBERED_MOVE}|{_BARE_MOVE})", re.MULTILINE)
_OPENING_COMMENTS = re.compile(r"[\s\ufeff]*+(?>\{[^}]*+\}\s*+)++(?=\d)")
_NEXT_GAME = re.compile(rf"\{{[^}}]*+|(?<!\S){RESULT}\s++((?=1\s?\.))")


def split(text: str) -> Iterator[Span]:
    starts = game_starts(text)
    if not starts or starts[0]:
        yield from _games_without_tags(text[: starts[0]] if starts else text)
    yield from pairwise([*starts, len(text)])


def _games_without_tags(text: str) -> Iterator[Span]:
    """Text before the first tag is a title, unless it has moves."""
    first = _OPENING_COMMENTS.match(text) or _FIRST_MOVE.search(text)
    if first:
        later = [
            match.end() for match in _NEXT_GAME.finditer(text, first.start()) if match.lastindex
        ]
        yield from pairwise([first.start(), *later, len(text)])


def read(text: str, line: int, options: ReadOptions) -> Record:
    data = padded(text)
    written, count, index = read_tags(text, data)
    tags = with_usual_names(written)
    record = read_game(Source(tags, text, data, index, line, options.careful), options.style)
    if count > len(tags):
        building.warn(record, "notation", None, line, "a tag is given twice; the last is taken")
    return record
