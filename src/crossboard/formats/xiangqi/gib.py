"""Janggi's .gib: tags in Korean, and then a number before each ply, as in `1. 79졸78`.

It is read as the PGN that it resembles. A point is its row from Han's edge, with 0 for the tenth,
and then its file from Cho's left.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from crossboard.errors import RecordError, quote
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.pgn import export_form
from crossboard.formats.pgn.game import read_game
from crossboard.formats.pgn.lexer import lexer_of
from crossboard.formats.pgn.move_reader import Source
from crossboard.formats.pgn.tag_reader import declared_by
from crossboard.formats.pgn.tags import DETAILS, heading_of
from crossboard.record.model import Record

_TAG = re.compile(r'[^\S\n]*+\ufeff?\[([^\s"\]]++)[^\S\n]*+"(.*)"[^\S\n]*+\]', re.MULTILINE)
_HEADER = re.compile(rf"(?>{_TAG.pattern}\s*?(?:\n|\Z)(?>[^\S\n]*+\n)*+)++", re.MULTILINE)
_NAMES = {
    "대회명": "Event",
    "대국장소": "Site",
    "대국일자": "Date",
    "회전": "Round",
    "초대국자": "White",
    "한대국자": "Black",
    "제한시간": "TimeLimit",
    "총수": "TotalMoves",  # It is often wrong, so it is not made a PlyCount.
    "대국결과": DETAILS,
}
_UNKNOWN = "미상"
_CAUSES = {"기권": "resignation", "시간": "time forfeit", "외통": "checkmate", "동의": "agreement"}
_KINDS = {
    "K": "장궁將漢楚",
    "A": "사士",
    "E": "상象",
    "H": "마馬",
    "R": "차車",
    "C": "포包",
    "P": "졸병卒兵",
}
_LETTERS = {glyph: letter for letter, glyphs in _KINDS.items() for glyph in glyphs}
_PIECE = f"[{''.join(_LETTERS)}]"
_WORD = re.compile(
    rf"(\{{[^}}]*+\}})|(?<![^\s(}}])\d++\.|(한수 ?쉼)"
    rf"|(\d[1-9])[楚漢]?({_PIECE})(\d[1-9])(?>장군|{_PIECE})*+(?![^\s(){{])"
)
_START = "r{}a1a{}r/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/R{}A1A{}R w - - 0 1"
_TO_FEN = str.maketrans("EH", "BN")
# Many games are played without bikjang, which shows only when the generals are left facing.
_RULES = "janggi", "janggimodern", "janggicasual"

BOUNDARIES = Boundaries()


def split(text: str) -> Iterator[Span]:
    starts = [found.start() for found in _HEADER.finditer(text)]
    if text[: starts[0] if starts else None].strip(" \t\n\ufeff\x1a"):
        starts = [0, *starts[1:]]
    return pairwise([*starts, len(text)])


def read(text: str, line: int, options: ReadOptions) -> Record:
    if not (header := _HEADER.search(text)):
        raise RecordError('a .gib game starts with its tags, such as [초차림 "마상상마"]')
    given = {name: value.strip() for name, value in _TAG.findall(header[0])}
    position = _position(given)
    tags = _tags(given) | {"SetUp": "1", "FEN": position}
    if options.prefilter and options.prefilter.is_settled_by(heading := heading_of(tags, None)):
        return heading
    lines = "\n" * text.count("\n", 0, header.end())
    moves = f"{lines}{_WORD.sub(_in_san, text[header.end() :]).rstrip(chr(26))} {tags['Result']}"
    readings = []
    for style in [options.style] if options.style else _RULES:
        in_order = export_form.in_order(tags)
        source = Source(
            lexer_of(moves), in_order, declared_by(in_order, style), line, options.careful
        )
        readings.append(read_game(source))
        if not readings[-1].problems:
            break
    return min(readings, key=lambda each: (-each.game_tree.length, len(each.problems)))


def _tags(given: dict[str, str]) -> dict[str, str]:
    tags = {_NAMES.get(name, name): value for name, value in given.items() if value != _UNKNOWN}
    if date := re.match(r"(\d{4})\D*(?:(\d\d?)\D*(\d\d?)?)?", tags.get("Date", "")):
        tags["Date"] = ".".join(part.zfill(2) for part in date.groups("??"))
    result = tags.get(DETAILS, "")
    tags["Result"] = {"초": "1-0", "한": "0-1", "무": "1/2-1/2"}.get(result[:1], "*")
    for word in filter(result.__contains__, _CAUSES):
        tags["Termination"] = _CAUSES[word]
    return tags


def _position(given: dict[str, str]) -> str:
    """The tags that give it are taken out. A set-up is written from Cho's left, for both sides."""
    if board := given.pop("판", ""):
        return _at_odds(board)
    wings: list[str] = []
    for name in "한차림", "초차림":
        text = given.pop(name, "").replace("馬", "마").replace("象", "상")
        if not re.fullmatch("(마상|상마){2}", text):
            raise RecordError(
                f"{name} is {quote(text)}; give the side's set-up, such as 마상상마", ply=0
            )
        letters = text.translate(str.maketrans("마상", "nb" if name == "한차림" else "NB"))
        wings += letters[:2], letters[2:]
    return _START.format(*wings)


def _at_odds(board: str) -> str:
    """Cho's rank comes first, and its pieces are in hangul. A rank's last gap is left out."""
    rows, _, turn = board.partition(" ")
    if (
        not re.fullmatch(rf"(?:(?:{_PIECE}|[1-9]){{0,9}}(?:/|\Z)){{10}}", rows)
        or rows.count("/") != 9
    ):
        raise RecordError(f"cannot read the position in 판, {quote(board, 100)}", ply=0)
    ranks = []
    for row in rows.split("/")[::-1]:
        points = "".join(
            "1" * int(each)
            if each.isdigit()
            else _LETTERS[each].translate(_TO_FEN)
            if each >= "가"
            else _LETTERS[each].translate(_TO_FEN).lower()
            for each in row
        )
        ranks.append(re.sub("1+", lambda run: str(len(run[0])), points.ljust(9, "1")))
    return f"{'/'.join(ranks)} {'b' if turn.strip().startswith('한') else 'w'} - - 0 1"


def _in_san(word: re.Match[str]) -> str:
    comment, is_pass, origin, piece, target = word.groups()
    if not piece:
        return comment or ("--" if is_pass else "")
    start, end = (
        f"{chr(ord('`') + int(at[1]))}{11 - (int(at[0]) or 10)}" for at in (origin, target)
    )
    return f"{_LETTERS[piece]}{start}{end}"
