"""What the PGN standard asks of the tags in its export form: their order, words and spelling."""

import re
from functools import lru_cache

from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.tags import NO_DATE
from crossboard.formats.text import one_line
from crossboard.kernel.text import Text
from crossboard.notation import Status
from crossboard.notation.side import Winner

ROSTER = "Event", "Site", "Date", "Round", "White", "Black", "Result"
XIANGQI_ROSTER = "Game", "Event", "Site", "Date", "Round", "Red", "Black", "Result"
DATES = "Date", "UTCDate", "EventDate"
_TERMINATIONS = {
    "abandoned": "abandon",
    "adjudication": "adjudicat",
    "death": "^death$",
    "emergency": "emergency",
    "rules infraction": "infraction",
    "unterminated": "unterminated",
    "time forfeit": "time forfeit",
    "normal": "^normal$",
}
"""The standard's words, each with the sign of it in another's."""
_BY_STATUS: dict[Status | None, str] = {
    Status.TIME_LIMIT: "time forfeit",
    Status.ILLEGAL_MOVE: "rules infraction",
}


def text_of(tags: dict[str, str], roster: tuple[str, ...], repeated: dict[str, list[str]]) -> str:
    """The roster, and then the others in the order of ASCII. The
    earlier values of a tag that was `repeated` stand before it, unless it has been changed."""
    _fill_roster(tags, roster)
    mend_dates(tags)
    lines = _lines(tags, roster)
    for name, values in repeated.items():
        if values and tags.get(name) == values[len(values) - 1]:
            every = [_lines({name: value}, ()) for value in values]
            lines = f"\n{lines}".replace(f"\n{every[len(every) - 1]}", "".join(["\n", *every]), 1)[
                1:
            ]
    return lines


def in_order(tags: dict[str, str]) -> str:
    return _lines(tags, tuple(tags))


def _lines(tags: dict[str, str], roster: tuple[str, ...]) -> str:
    text, names = Text(), tuple(tags)
    for name, opening in (_layout if len(names) < 100 else _layout.__wrapped__)(names, roster):
        text.add(opening)
        start, value = text.length, tags[name]
        text.add_text(value)
        for index in range(start, text.length):
            # In UTF-8, the other characters that end a line start with 0xC2 or 0xE2.
            if text.data[index] < ord(" ") or text.data[index] in b'"\\\x7f\xc2\xe2':
                text.length = start
                text.add_text(one_line(value).replace("\\", "\\\\").replace('"', '\\"'))
                break
        text.add(b'"]\n')
    return text.take()


@lru_cache(maxsize=256)
def _layout(names: tuple[str, ...], roster: tuple[str, ...]) -> list[tuple[str, bytes]]:
    """Each name, with how its line starts. The games of one archive have few sets of tags."""
    ordered = [*roster, *sorted([name for name in names if name not in roster])]
    spelt = [re.sub(r'[\s"\[\]]', "_", one_line(name)) or "_" for name in ordered]
    openings = [f'[{name} "'.encode("utf-8", "surrogatepass") for name in spelt]
    return list(zip(ordered, openings, strict=True))


def _fill_roster(tags: dict[str, str], roster: tuple[str, ...]) -> None:
    if "Date" not in tags:
        tags["Date"] = tags.get("UTCDate", NO_DATE)
    for name in roster:
        if not tags.get(name):
            tags[name] = "?"


def mend_dates(tags: dict[str, str]) -> None:
    """What a well-formed date cannot say of the text stays in a tag of its own."""
    for name in DATES:
        if name in tags and not tag_fields.is_well_formed_date(text := tags[name]):
            day, _, time = (tag_fields.iso_date(text) or "").partition("T")
            tags[name] = tag_fields.date_text(day)
            if time and name != "EventDate":
                tags[name.replace("Date", "Time")] = time
            said = len(re.findall(r"\d+", f"{day} {time}"))
            if len(re.findall(r"[^\W\d年月日T]+|\d+", text)) > said:
                tags.setdefault(f"{name}Text", text)


def mend_result(tags: dict[str, str], winner: Winner | None) -> None:
    stated, tags["Result"] = tags.get("Result", ""), tag_fields.RESULTS[winner]
    is_forfeit = stated == "0-0" or "+" in stated
    if is_forfeit and tag_fields.winner_of(stated) == winner:
        tags.setdefault("ResultText", stated)


def mend_termination(tags: dict[str, str]) -> None:
    """Any words but the standard's go to the details, from which the status is read back."""
    words = tags["Termination"]
    if words.lower() in _TERMINATIONS:
        return
    status = tag_fields.ending_of(tags)[0]
    hinted = (word for word, sign in _TERMINATIONS.items() if re.search(sign, words.lower()))
    usual = "unterminated" if tags["Result"] == "*" and not status else "normal"
    tags["Termination"] = _BY_STATUS.get(status) or next(hinted, usual)
    if words.strip("?- "):
        tag_fields.add_details(tags, words)
