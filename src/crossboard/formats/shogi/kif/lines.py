"""The kinds of line in KIF and KI2, and where one game of a file gives way to the next.

The two formats differ only in their lines of moves, and real files mix those.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, cast

from crossboard.formats.base import Span
from crossboard.formats.shogi.endings import TITLE, claim_of_word
from crossboard.formats.shogi.kif import scan
from crossboard.formats.text import LINE, past_long_game
from crossboard.limits import MAX_ITEMS
from crossboard.movetext.japanese import MARKS, PASS

Kind = Literal[
    "version",
    "remark",
    "comment",
    "bookmark",
    "fork",
    "summary",
    "heading",
    "row",
    "frame",
    "turn",
    "count",
    "hand",
    "handicap",
    "numbered",
    "ending",
    "moves",
    "worded",
    "doubtful",
    "header",
    "text",
]

_PIECE = "[歩香桂銀金角飛玉王と个杏圭全馬龍竜成]"
MOVE = rf"(?:(?:[1-9１-９][1-9１-９一二三四五六七八九]\s*+[同仝]?|[同仝])\s*+{_PIECE}|{PASS})"
NUMBER = re.compile(r"([0-9]++|[０-９]++(?=[\s.．]))[.．]?\s*+")
HEADER = re.compile("([^：:]{1,60})[：:](.*)")

_KINDS: dict[Kind, str] = {
    "version": "(?i:#KI[F2] ?version)",
    "remark": "#",
    "comment": "[*＊]",
    "bookmark": "&",
    "fork": r"変化\s*+[：:]\s*+\d",
    "summary": "まで",
    "heading": r"手数\s*+[-－―ー]",
    "row": "[|｜]",
    "frame": r"[+＋][-－]{3}|[9９5５](?:\s++\d){4,8}$",
    "turn": rf"(?:{TITLE})番$|手番\s*+[：:]\s*+(?:{TITLE})$",
    "count": r"手数\s*+[=＝]\s*+\d",
    "hand": rf"(?:{TITLE})の?持ち?駒\s*+[：:]",
    "handicap": r"手合割?\s*+[：:]",
    "moves": rf"[{MARKS}]?\s*+{MOVE}(?![^：]{{0,60}}：)",
    "numbered": rf"{NUMBER.pattern}[{MARKS}]?\s*+{MOVE}",
    "doubtful": rf"(?:\d++[.．]?\s|[{MARKS}])[^：]*+$",
    "header": HEADER.pattern,
}
_KIND = re.compile("|".join(f"(?P<{kind}>{sign})" for kind, sign in _KINDS.items()))
_OPENERS = "heading", "handicap", "hand", "row"
_MOVES = "numbered", "ending", "moves", "worded"
_NEXT_GAME = re.compile("\\n(?=#KI[F2])")
_YEAR = re.compile(r"(?:19|20)\d\d\s[^(（]*+$")
_MANNER = r"[香桂銀左右直上寄引行入打不成生]{0,5}"
_WORDS_THEN_MOVES = re.compile(
    rf"[^{MARKS}]+?((?>[{MARKS}]\s*+{MOVE}{_MANNER}(?:\(\d\d\))?\s*+)++"
    rf"|(?<!\d)\d++\s++{MOVE}{_MANNER}(?:\(\d\d\)|(?<=打)).*)"
)
_HEADER_OF_MOVES = re.compile("(?:手順|棋譜|指し?手|初手|正解|解答|作意)[^：:]{0,4}[：:]")
_LONGEST_WORDED = 2000
_LONGEST_REMEMBERED = 100
_PLAYER = re.compile(f"(?:{TITLE}|開始日時|棋戦)[：:]")


def kind_of(line: str) -> Kind:
    """A line is `doubtful` when it starts as one of moves does, and may yet be a title."""
    return _remembered_kind(line) if len(line) <= _LONGEST_REMEMBERED else _kind_of(line)


@lru_cache(maxsize=256)
def _remembered_kind(line: str) -> Kind:
    """Each line is asked about when its game is cut out, and again when it is read."""
    return _kind_of(line)


def _kind_of(line: str) -> Kind:
    match = _KIND.match(line)
    kind = cast(Kind, match.lastgroup) if match else "text"
    if kind in ("doubtful", "header", "text"):
        number = NUMBER.match(line)
        may_end = number or (kind != "header" and not line.isascii())
        if may_end and claim_of_word(word_in(line[number.end() if number else 0 :])):
            return "ending"
        if line[0] in MARKS and kind == "doubtful" and re.search(MOVE, line):
            return "moves"
        if (kind != "header" or _HEADER_OF_MOVES.match(line)) and moves_start(line):
            return "worded"
        if kind == "text" and re.search(rf"{MOVE}不?成?(?:打|[(（]\d\d)", line):
            return "doubtful"
    return kind


def moves_start(line: str) -> int:
    """Where the moves start, on a line that has other words and then nothing else; or 0."""
    match = _WORDS_THEN_MOVES.fullmatch(line) if len(line) < _LONGEST_WORDED else None
    return match.start(1) if match else 0


def word_in(text: str) -> str:
    """An ending word, without the mark before it and the time after it."""
    return text[:100].partition("(")[0].partition("（")[0].strip(f"{MARKS}+ \t\u3000")


def split(text: str) -> Iterator[Span]:
    """Headers after a game's moves are its own, unless another game turns out to follow them."""
    start = count = end = 0
    seen: set[Kind] = set()
    after: int | None = None  # This is where the text after the last line of moves starts.
    has_header, last, is_game = False, "", False
    while match := LINE.search(text, end):
        (offset, end), line = match.span(), match[0].rstrip("\x1a").rstrip()
        count += 1
        if count > MAX_ITEMS:
            yield from past_long_game(text, start, _NEXT_GAME.search(text, offset), split)
            return
        kind = kind_of(line)
        if _opens_game(line, kind, seen, last, has_header):
            cut = offset if after is None else after
            cut = text.rfind("\n", 0, cut) + 1
            yield start, cut
            start, count, seen, after, last = cut, 0, set(), None, ""
        is_open = last and last not in ("summary", "ending") and not _YEAR.match(line)
        if kind in (*_MOVES, "summary", "fork", "heading") or (kind == "doubtful" and is_open):
            after, has_header = None, False
            last = last if (last, kind) == ("fork", "heading") else kind
        elif kind not in ("comment", "bookmark") and last:
            after = offset if after is None else after
            has_header = has_header or kind == "header"
        seen.add(kind)
        is_game = is_game or kind in (*_OPENERS, *_MOVES) or bool(_PLAYER.match(line))
        # More lines of the same kind have no bearing on where games start.
        if kind == "numbered":
            end = scan.past_later_moves(text, end)
        elif kind == "header" and is_game:
            end = scan.past_usual_headers(text, end)
    if is_game:
        yield start, len(text)


def _opens_game(line: str, kind: Kind, seen: set[Kind], last: str, has_header: bool) -> bool:
    if kind == "version":
        return not seen.isdisjoint((*_OPENERS, *_MOVES))
    if last in ("", "fork"):
        return kind == "handicap" and kind in seen
    if kind in _OPENERS:
        return last != "heading" or kind in seen
    if last == "heading":
        return False
    if kind == "numbered":
        return re.match("[1１](?![0-9])[^０-９]|1[１-９][一二三四五六七八九]", line) is not None
    return kind == "moves" and (has_header or (last == "summary" and "numbered" not in seen))
