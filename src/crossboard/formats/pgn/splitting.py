"""Where each game of a PGN text is, with tags or without."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from crossboard.formats.base import Span
from crossboard.formats.pgn.scan import game_starts, padded, read_tags
from crossboard.formats.pgn.tokens import MOVE, NUMBERED_MOVE, RESULT, TOKEN
from crossboard.patterns import lazy

POSITION = lazy(
    r"(?<![\w/])((?>[-+~A-Za-z0-9]{1,40}/){4,16}+[-+~A-Za-z0-9]{0,40}+(?:\[[-\w]{0,80}\])?"
    r" [wbr]\b(?: (?:-|[A-HKQa-hkq]{1,4}) (?:-|[a-i][36])(?!\w))?(?: \d{1,9}+(?![.\d])){0,2})"
    r"(?:\s++moves\b)?"
)
"""A FEN that stands before its moves, in place of a tag."""

_SQUARES = r"[a-i][0-9]-?[a-i][0-9]"
_FIRST_BARE = rf"(?:{_SQUARES}|[a-h][3-6]|N[a-h][36]|[A-Z][1-9][-+=.][1-9])"
_OPENING_COMMENTS = lazy(r"[\s\ufeff]*+(?>\{[^}]*+\}\s*+)++(?=\d)")
_AT_LINE_START = lazy(rf"^[^\S\n]*+\ufeff?(?:{NUMBERED_MOVE}|{_FIRST_BARE}\s)", re.MULTILINE)
_AFTER_WORDS = lazy(rf"(?<![\w./-])(?:(?=1\s?[.．]){NUMBERED_MOVE}|{_FIRST_BARE}\s++(?:{MOVE}))")
_SEQUEL = lazy(rf"(?<![\w./])(?:2\s?[.．]|{RESULT}(?!\S))")
_FIRST_MOVE = lazy(rf"1\s?\.\s{{0,40}}{MOVE}")
_NEXT_NUMBER = lazy(r"\{[^}]*+|(?<![\w.])(\d{1,9})\.")


def split(text: str) -> Iterator[Span]:
    starts, restarts = game_starts(text)
    ends = [*starts, len(text)]
    spans = [*_without_tags(text, ends[0], bool(starts)), *pairwise(ends)]
    if not restarts:
        return iter(spans)
    return (game for start, end in spans for game in _restarted(text, start, end, restarts))


def _without_tags(text: str, end: int, has_sequel: bool) -> Iterator[Span]:
    """Text before the first tag is a title, unless it has moves or a position."""
    if not end:
        return
    positions = [match.start() for match in POSITION.finditer(text, 0, end)] if "/" in text else []
    stop = positions[0] if positions else end
    first = _OPENING_COMMENTS.match(text, 0, stop) or _AT_LINE_START.search(text, 0, stop)
    start = first.start() if first else stop
    if (inner := _AFTER_WORDS.search(text, 0, start)) and not _OPENING_COMMENTS.match(text):
        # "Games with 1. e4" is a title, if there is a game for it to be the title of.
        is_title = (has_sequel or positions) and not _SEQUEL.search(text, inner.end(), stop)
        start = start if is_title else inner.start()
    yield from pairwise([*[start] * (start < stop), *positions, end])


def _restarted(text: str, start: int, end: int, restarts: list[int]) -> Iterator[Span]:
    """A game starts again at a move 1 that follows a result, or that starts a line after two
    moves or more and is not just a slip for the number that is due."""
    inside = restarts[bisect_left(restarts, start + 1) : bisect_left(restarts, end)]
    game = text[start:end] if inside else ""
    at, depth, words, has_ended = start + read_tags(game, padded(game))[-1], 0, 0, False
    for restart in inside:
        for token in TOKEN.finditer(text, at, restart):
            kind = token.lastgroup
            depth = max(depth + (kind == "open") - (kind == "close"), 0)
            words += kind == "word" and not depth
            has_ended |= kind == "result" and not depth
        at = restart
        starts_line = not text[max(restart - 80, 0) : restart].rpartition("\n")[2].strip()
        is_new = has_ended or (starts_line and words > 1 and _counts_on(text, restart, end))
        if is_new and not depth and _FIRST_MOVE.match(text, restart):
            yield start, restart
            start, words, has_ended = restart, 0, False
    yield start, end


def _counts_on(text: str, restart: int, end: int) -> bool:
    numbers = (m[1] for m in _NEXT_NUMBER.finditer(text, restart + 2, min(end, restart + 2000)))
    return next(filter(None, numbers), "1") in ("1", "2")
