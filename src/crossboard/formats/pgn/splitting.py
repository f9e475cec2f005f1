"""Where each game of a PGN text is, with tags or without."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from crossboard.formats.base import Span
from crossboard.formats.pgn import sloppy_tags, tokens
from crossboard.formats.pgn.lexer import Lexer, lexer_of
from crossboard.formats.pgn.patterns import MOVE, NUMBERED_MOVE, POSITION, RESULT
from crossboard.kernel import native
from crossboard.patterns import lazy

_LONGEST_HEADER = 4096
_SQUARES = r"[a-i][0-9]-?[a-i][0-9]"
_FIRST_BARE = rf"(?:{_SQUARES}|[a-h][3-6]|N[a-h][36]|[A-Z][1-9][-+=.][1-9])"
_OPENING_COMMENTS = lazy(r"[\s\ufeff]*+(?>\{[^}]*+\}\s*+|^%[^\n]*+\s*+)++(?=\d)", re.MULTILINE)
_AT_LINE_START = lazy(rf"^[^\S\n]*+\ufeff?(?:{NUMBERED_MOVE}|{_FIRST_BARE}\s)", re.MULTILINE)
_AFTER_WORDS = lazy(rf"(?<![\w./-])(?:(?=1\s?[.．]){NUMBERED_MOVE}|{_FIRST_BARE}\s++(?:{MOVE}))")
_SEQUEL = lazy(rf"(?<![\w./])(?:2\s?[.．]|{RESULT}(?!\S))")
_FIRST_MOVE = lazy(rf"1\s?\.\s{{0,40}}{MOVE}")


def split(text: str) -> Iterator[Span]:
    lexer, restarts = lexer_of(text), list[int]()
    ends = [*_tag_sections(lexer, restarts), len(text)]
    remarks = _remarks_before(lexer, ends[0]) if len(ends) > 1 else ends[0]
    starts = _without_tags(text, remarks, len(ends) > 1)
    spans = pairwise(starts + ends if starts else [remarks, *ends[1:]])
    if not restarts:
        return spans
    return iter([game for start, end in spans for game in _restarted(lexer, start, end, restarts)])


def _tag_sections(lexer: Lexer, restarts: list[int]) -> list[int]:
    """Where each begins. `restarts` gets each move that is numbered 1 and is not its game's first
    to be, since it may start a game with no tags."""
    starts: list[int] = []
    data, in_tags, is_numbered = lexer.data, False, False
    section = 0
    one, sign = native.find_text(data, 0, b"1."), -1  # These say where the next of each is.
    while True:
        if not in_tags:
            if 0 <= one < lexer.end:
                one = native.find_text(data, lexer.end, b"1.")
            if sign < lexer.end:
                sign = native.find_any(data, lexer.end, b"{[;%")
            lexer.end = one if 0 <= one < sign else sign
        kind = lexer.next()
        if kind == tokens.END:
            return starts
        if (kind == tokens.BRACKET or in_tags) and lexer.take_tag(in_tags):
            if not in_tags or (lexer.follows_empty_line() and _repeats(lexer, section)):
                section = lexer.start if in_tags else _first_tag(lexer)
                starts.append(section)
            in_tags, is_numbered = True, False
        elif kind not in (tokens.LINE_COMMENT, tokens.ESCAPE):
            in_tags, start = False, lexer.start
            is_one = data[start] == ord("1") and data[start + 1] == ord(".")
            # With more dots, the move is Black's.
            if is_one and data[start + 2] != ord(".") and (not start or data[start - 1] in b" \n"):
                if is_numbered:
                    restarts.append(start)
                is_numbered = True


def _first_tag(lexer: Lexer) -> int:
    """Where a run of tags starts, which is a line earlier if that line has lost its bracket."""
    before = lexer.start - 1
    while before > 0 and lexer.data[before] in b" \n":
        before -= 1
    if before <= 0 or lexer.data[before] != ord("]"):
        return lexer.start
    start = lexer.text.rfind("\n", max(before - _LONGEST_HEADER, 0), before) + 1
    sloppy = sloppy_tags.tag_at(lexer.text, start, False)
    return start if sloppy and sloppy[2] == before + 1 else lexer.start


def _repeats(lexer: Lexer, section: int) -> bool:
    """Whether a tag after an empty line starts a new game: it is Event, or was given already."""
    start = lexer.start
    given = lexer.text.find(f"[{lexer.tag_name()} ", max(section, start - _LONGEST_HEADER), start)
    return given >= 0 or lexer.starts_anew(start)


def _remarks_before(lexer: Lexer, end: int) -> int:
    """Where the comments and % lines start that lead up to the first tag."""
    start, lexer.end = -1, 0
    while (kind := lexer.next()) and lexer.end <= end:
        if kind not in (tokens.COMMENT, tokens.LINE_COMMENT, tokens.ESCAPE):
            start = -1
        elif start < 0 and _is_first_on_its_line(lexer.text, lexer.start):
            start = lexer.start
    return end if start < 0 else start


def _is_first_on_its_line(text: str, index: int) -> bool:
    return not text[max(index - 80, 0) : index].rpartition("\n")[2].strip()


def _without_tags(text: str, end: int, has_sequel: bool) -> list[int]:
    """Text before the first tag is a title, unless it has moves or a position."""
    if not end:
        return []
    positions = [match.start() for match in POSITION.finditer(text, 0, end)] if "/" in text else []
    stop = positions[0] if positions else end
    first = _OPENING_COMMENTS.match(text, 0, stop) or _AT_LINE_START.search(text, 0, stop)
    start = first.start() if first else stop
    if (inner := _AFTER_WORDS.search(text, 0, start)) and not _OPENING_COMMENTS.match(text):
        # "Games with 1. e4" is a title, if there is a game for it to be the title of.
        is_title = (has_sequel or positions) and not _SEQUEL.search(text, inner.end(), stop)
        start = start if is_title else inner.start()
    return [start, *positions] if start < stop else positions


def _restarted(lexer: Lexer, start: int, end: int, restarts: list[int]) -> list[Span]:
    """A game starts again at a move 1 that follows a result, or that starts a line after two
    moves or more and is not just a slip for the number that is due."""
    spans, words, has_ended, in_tags = [], 0, False, True
    later = bisect_left(restarts, end) - 1
    last, lexer.end = restarts[later] if later >= 0 else -1, start
    while last > start and (kind := lexer.next()) and lexer.start <= last:
        at = lexer.start
        if in_tags and kind not in (tokens.COMMENT, tokens.LINE_COMMENT, tokens.ESCAPE):
            in_tags = lexer.take_tag(at > start)
        if in_tags:
            continue
        kind = lexer.reread() if kind in (tokens.WORD, tokens.BRACKET) else kind
        words, has_ended = words + (kind == tokens.WORD), has_ended or kind == tokens.RESULT
        if kind == tokens.OPEN:
            lexer.skip_variation()
        elif restarts[bisect_left(restarts, at)] == at and _FIRST_MOVE.match(lexer.text, at):
            may_start = words > 1 and _is_first_on_its_line(lexer.text, at)
            if has_ended or (may_start and _counts_on(lexer, end)):
                spans.append((start, at))
                start, words, has_ended = at, 0, False
    return [*spans, (start, end)]


def _counts_on(lexer: Lexer, end: int) -> bool:
    """Whether the number after the one in hand is 1 or 2, if there is any."""
    ahead = Lexer(lexer.text, lexer.padded, lexer.end)
    while (kind := ahead.next()) and ahead.start < min(end, lexer.start + 2000):
        if kind == tokens.NUMBER:
            return ahead.number <= 2
    return True
