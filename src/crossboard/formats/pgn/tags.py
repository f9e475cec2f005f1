# cython: boundscheck=True, wraparound=True
"""PGN's tags, and the fields of a record that they stand for."""

import re
from datetime import datetime
from functools import lru_cache
from typing import Any

from crossboard.formats.line_endings import RESULTS as RESULTS
from crossboard.formats.line_endings import texts_under
from crossboard.formats.pgn.patterns import HYPHENS
from crossboard.notation import Status
from crossboard.notation.side import Winner
from crossboard.record.dates import in_usual_form
from crossboard.record.model import Record

KEY = "pgn_tags"
REPEATED = "pgn_repeated_tags"
"""The key of `meta` for all the values of each tag that a file gave more than once."""
DETAILS = "TerminationDetails"
NO_DATE = "????.??.??"
FACTS = "name", "event", "href", "location", "round", "started_at"
"""The keys of `meta` that tags speak of."""
TERMINATIONS = {
    Status.TIME_LIMIT: "time forfeit",
    Status.RESIGNATION: "resignation",
    Status.AGREEMENT: "agreement",
    Status.REPETITION: "repetition",
    Status.MOVE_LIMIT: "move limit",
    Status.ILLEGAL_MOVE: "illegal move",
}
SAYABLE = frozenset(
    (
        None,
        Status.IN_PROGRESS,
        Status.CHECKMATE,
        Status.STALEMATE,
        Status.INSUFFICIENT,
        *TERMINATIONS,
    )
)
"""The statuses that the tags or the board can give a reader."""

_TAKEN_ON_TRUST = TERMINATIONS.keys() - {Status.REPETITION, Status.MOVE_LIMIT}
_PARTS = frozenset((*(f"meta.{key}" for key in FACTS), "sides.name", "sides.elo"))
_PARTS_AND_TAGS = _PARTS | {f"meta.{KEY}"}
_NAMES = (
    "Event Site Date Round White Black Red Result WhiteElo BlackElo RedElo UTCDate UTCTime Time "
    "TimeControl WhiteTimeControl BlackTimeControl Termination Variant Game Format FEN SetUp Title "
    "Link TerminationDetails"
)
_SPELLINGS = {name.lower(): name for name in _NAMES.split()}
_USUAL = frozenset(_SPELLINGS.values())
UNKNOWN = frozenset(("", "?", "-", "??"))
_CAUSES = {
    Status.TIME_LIMIT: r"time forfeit|on time|timeout|time out",
    Status.RESIGNATION: "resign",
    Status.AGREEMENT: "agree",
    Status.REPETITION: "repetition",
    Status.MOVE_LIMIT: "move limit|50.move|fifty",
    Status.ILLEGAL_MOVE: "illegal move",
    Status.CHECKMATE: "checkmate",
    Status.STALEMATE: "stalemate",
    Status.INSUFFICIENT: "insufficient",
}
# A forfeit is written with + for the side that came.
_WINNERS: dict[str, Winner] = {
    **dict.fromkeys(("1-0", "+/-", "+-", "+--"), "first"),
    **dict.fromkeys(("0-1", "-/+", "-+", "--+"), "second"),
}
_ADDRESS = re.compile(r"https?://\S")
TIME = re.compile("(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]")
_DATE = re.compile(
    r"(\d{4})(?:\s*[-./年]\s*(\d\d?)(?:\s*[-./月]\s*(\d\d?))?)?(?!\d)(?:[ T](\d\d?:\d\d:\d\d))?"
)


def usual_name(name: str) -> str | None:
    """The spelling of a tag that we give a meaning to."""
    return _SPELLINGS.get(name.lower())


def spelt_as_usual(name: str) -> str:
    return name if name in _USUAL else _SPELLINGS.get(name.lower(), name)


@lru_cache(maxsize=64)
def winner_of(result: str) -> Winner | None:
    plain = result.replace(" ", "").replace(":", "-").translate(HYPHENS)
    return "none" if plain.startswith(("1/2", "½", "0.5", "0,5")) else _WINNERS.get(plain)


@lru_cache(maxsize=256)
def cause_of(termination: str) -> Status | None:
    # "Resigner won on time": the cause comes after the name.
    words = re.split(" won | drawn ", termination.lower())[-1]
    return next((status for status, sign in _CAUSES.items() if re.search(sign, words)), None)


def ending_of(tags: dict[str, str]) -> tuple[Status | None, str]:
    """The status that the tags give, and their words for it."""
    if "Termination" in tags and (status := cause_of(tags["Termination"])):
        return status, tags["Termination"]
    if DETAILS in tags and (status := cause_of(tags[DETAILS])):
        return status, tags[DETAILS]
    return None, ""


def state_ending(tags: dict[str, str], status: Status | None) -> None:
    """Make the tags give this status, unless they do."""
    said = ending_of(tags)[0]
    # A claim that the board belies may stay, since no reader of ours believes it.
    is_withdrawn = said in _TAKEN_ON_TRUST and (not status or status == Status.IN_PROGRESS)
    if said is status or not (is_withdrawn or status in TERMINATIONS):
        return
    for name in "Termination", DETAILS:
        if cause_of(tags.get(name, "")):
            del tags[name]
    if status is None or is_withdrawn:
        return
    is_forfeit = status in (Status.TIME_LIMIT, Status.ILLEGAL_MOVE)
    if is_forfeit or tags.get("Termination", "").lower() in ("", "?", "unterminated"):
        tags["Termination"] = TERMINATIONS[status]
    else:  # The tag may say "adjudication", which may be true as well.
        add_details(tags, TERMINATIONS[status])


def add_details(tags: dict[str, str], words: str) -> None:
    if words != tags.get(DETAILS):
        tags[DETAILS] = f"{words}; {tags[DETAILS]}" if DETAILS in tags else words


def heading_of(tags: dict[str, str], style: str | None) -> Record:
    """A record of the tags alone, with no setup."""
    sides: dict[str, dict[str, Any]] = {"first": {"style": style}, "second": {"style": style}}
    heading = Record("", None, None, winner_of(tags.get("Result", "")), {KEY: tags}, sides)
    fill_in(heading.facts, sides, tags)
    return heading


def fill_in(meta: dict[str, Any], sides: dict[str, dict[str, Any]], tags: dict[str, str]) -> None:
    """Set the fields that the tags speak of."""
    get = tags.get
    if (event := get("Event", "")) not in UNKNOWN:
        meta["event"] = event
    if _ADDRESS.match(site := get("Site", "")):
        meta["href"] = site
    elif site not in UNKNOWN:
        meta["location"] = site
    if "Link" in tags and _ADDRESS.match(tags["Link"]):
        meta["href"] = tags["Link"]
    if "Title" in tags and tags["Title"] not in UNKNOWN:
        meta["name"] = tags["Title"]
    if number := _whole_number(get("Round", "").partition(".")[0]):
        meta["round"] = number
    if "UTCDate" in tags and (date := iso_date(tags["UTCDate"])):
        meta["started_at"] = _with_time(date, get("UTCTime", ""), "Z")
    elif date := iso_date(get("Date", "")):
        meta["started_at"] = _with_time(date, get("Time", ""), "")
    white = "Red" if "Red" in tags else "White"
    elo = "RedElo" if "RedElo" in tags else "WhiteElo"
    for player, name, rating in (
        (sides["first"], white, elo),
        (sides["second"], "Black", "BlackElo"),
    ):
        if (value := get(name, "").strip()) not in UNKNOWN:
            player["name"] = value
        if (number := _whole_number(get(rating, ""))) is not None:
            player["elo"] = number


@lru_cache(maxsize=4096)
def _whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


@lru_cache(maxsize=1024)
def iso_date(text: str) -> str | None:
    """As much of a date as is known. Only year-first dates are read: 01/02/2024 could be either."""
    match = _DATE.match(text.strip())
    if not match:
        return None
    year, month, day = (int(part or 0) for part in match.group(1, 2, 3))
    try:
        date = datetime(year, month or 1, day or 1).date().isoformat()
    except ValueError:
        return None
    return _with_time(date, match[4] or "", "") if month and day else date[: 7 if month else 4]


def _with_time(date: str, time: str, zone: str) -> str:
    return f"{date}T{time}{zone}" if len(date) == 10 and TIME.fullmatch(time) else date


@lru_cache(maxsize=1024)
def is_well_formed_date(text: str) -> bool:
    match = re.fullmatch(r"([0-9]{4}|\?{4})\.([0-9]{2}|\?\?)\.([0-9]{2}|\?\?)", text)
    # A leap year and a long month stand in for those that are not known.
    return match is not None and bool(
        "00" not in match.group(2, 3) and iso_date(text.replace("????", "2000").replace("??", "01"))
    )


def date_text(day: str) -> str:
    """PGN's spelling of an ISO date, or of its first part."""
    return ".".join([*day.split("-"), "??", "??"][:3]) if day else NO_DATE


def kept_tags(record: Record, key: str = KEY) -> dict[str, str] | None:
    """Under our key, anything but a table of texts is somebody's custom value."""
    stored = record.facts.get(key)
    if not isinstance(stored, dict):
        return None
    for name, value in stored.items():
        if not isinstance(name, str) or not isinstance(value, str):
            return None
    return stored


def repeated_tags(record: Record) -> dict[str, list[str]]:
    stored = record.facts.get(REPEATED)
    return {name: texts_under(stored, name) for name in stored} if isinstance(stored, dict) else {}


def tags_of(record: Record, first_side: str) -> tuple[dict[str, str], frozenset[str]]:
    """The tags for a record's facts, and the parts of it that they hold. Tags that the game was
    read with stay as they were, unless its fields have come to say otherwise."""
    stored = kept_tags(record)
    tags, parts = ({}, _PARTS) if stored is None else (stored.copy(), _PARTS_AND_TAGS)
    stale = _stale(record, tags)
    if not stale:
        return tags, parts
    white = "Red" if "Red" in tags else "White" if "White" in tags else first_side
    rating = "RedElo" if "RedElo" in tags else "WhiteElo" if "WhiteElo" in tags else f"{white}Elo"
    names = {
        "first": {"name": white, "elo": rating},
        "second": {"name": "Black", "elo": "BlackElo"},
    }
    for owner, key in stale:
        if owner == "meta":
            _state_fact(tags, key, record.facts)
        else:
            value = record.sides.get(owner, {}).get(key)
            tags[names[owner][key]] = "?" if value is None else str(value)
    lost = [f"{'meta' if at == 'meta' else 'sides'}.{key}" for at, key in _stale(record, tags)]
    return tags, parts.difference(lost)


def _stale(record: Record, tags: dict[str, str]) -> list[tuple[str, str]]:
    """The fields of which the tags say something else, each as "meta" or a side, and its key."""
    meta: dict[str, Any] = {}
    sides: dict[str, dict[str, Any]] = {"first": {}, "second": {}}
    fill_in(meta, sides, tags)
    stale, own = [], record.facts
    for key in FACTS:
        if own.get(key) != meta.get(key):
            stale.append(("meta", key))
    for side, said in sides.items():
        own = record.sides.get(side) or {}
        for key in "name", "elo":
            if own.get(key) != said.get(key):
                stale.append((side, key))
    return stale


def _state_fact(tags: dict[str, str], key: str, meta: dict[str, Any]) -> None:
    value = meta.get(key)
    if key == "started_at":
        day, _, time = in_usual_form(value or "").partition("T")
        is_utc = time.endswith(("Z", "+00:00"))
        for name in "UTCDate", "UTCTime", "Time", "DateText":
            tags.pop(name, None)
        tags["Date"] = date_text(day)
        if is_utc:
            tags |= {"UTCDate": tags["Date"], "UTCTime": time[:8]}
        elif time:
            tags["Time"] = time[:8]
    elif key in ("href", "location"):
        tags["Site"] = meta.get("location") or meta.get("href") or "?"
        if meta.get("location") and meta.get("href"):
            tags["Link"] = meta["href"]
        elif _ADDRESS.match(tags.get("Link", "")):
            del tags["Link"]
    else:
        tags["Title" if key == "name" else key.capitalize()] = "?" if value is None else str(value)
