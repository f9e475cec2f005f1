"""What DhtmlXQ's fields are called, and how text and points are written in them."""

import re
from html import unescape

from crossboard.formats.text import with_plain_line_ends
from crossboard.formats.xiangqi.parsed import point

TAGS = {
    "title": "Title",
    "event": "Event",
    "class": "EventType",
    "group": "Section",
    "round": "Round",
    "table": "Board",
    "date": "Date",
    "place": "Site",
    "timerule": "TimeRule",
    "red": "Red",
    "redteam": "RedTeam",
    "redrating": "RedElo",
    "redtime": "RedTime",
    "black": "Black",
    "blackteam": "BlackTeam",
    "blackrating": "BlackElo",
    "blacktime": "BlackTime",
    "open": "Opening",
    "type": "Type",
    "gametype": "GameType",
    "endtype": "Termination",
    "judge": "Arbiter",
    "record": "Recorder",
    "remark": "Annotator",
    "author": "Author",
}
OTHER = "DhtmlXQ_"
"""Before the name of any other field, it makes that field's tag."""
NOT_A_TAG = re.compile(r"ver|init|length|binit|fen|result|movelist|(?:move_|comment)[0-9_]+")
USUAL_START = "8979695949392919097717866646260600102030405060708012720323436383"

_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_CONTROLS = {f"&#{code};": chr(code) for code in range(32)}  # `unescape` would drop these.
_MARKUP = re.compile(
    rf"[<>\0-\t\v-\x1f]|(?={_ENTITY.pattern})&|\[(?=/?(?:dhtmlxq|[0-9]+_))|\|(?![^|\n])|(?<![^|\n])\|",
    re.IGNORECASE,
)


def point_of(digits: str) -> str:
    """Ranks are counted from the top."""
    return point(int(digits[0]), 9 - int(digits[1]))


def digits_of(file: int, rank: int) -> str:
    return f"{file}{9 - rank}"


def as_text(value: str) -> str:
    """A value is shown as HTML, with || for a line end."""
    lines = re.sub(r"(?i)<br ?/?>\n?|\|\|", "\n", value)
    return _ENTITY.sub(
        lambda entity: _CONTROLS.get(entity[0]) or unescape(entity[0]), lines
    ).strip()


def as_value(text: str) -> str:
    lines = with_plain_line_ends(text)
    return _MARKUP.sub(lambda mark: f"&#{ord(mark[0])};", lines).replace("\n", "||")
