# cython: boundscheck=True, wraparound=True
"""PGN's tags, and the fields of a record that they stand for."""

import re
from datetime import datetime
from functools import lru_cache
from typing import Any

from crossboard.formats.pgn.tokens import HYPHENS
from crossboard.notation import Status
from crossboard.notation.side import Winner
from crossboard.record.model import Record

KEY = "pgn_tags"
RESULTS: dict[Winner | None, str] = {"first": "1-0", "second": "0-1", "none": "1/2-1/2", None: "*"}
TERMINATIONS = {
    Status.TIME_LIMIT: "time forfeit",
    Status.RESIGNATION: "resignation",
    Status.AGREEMENT: "agreement",
    Status.REPETITION: "repetition",
    Status.MOVE_LIMIT: "move limit",
    Status.ILLEGAL_MOVE: "illegal move",
}

_NAMES = (
    "Event Site Date Round White Black Red Result WhiteElo BlackElo RedElo UTCDate UTCTime Time "
    "TimeControl WhiteTimeControl BlackTimeControl Termination Variant Game Format FEN SetUp Title "
    "Link"
)
_SPELLINGS = {name.lower(): name for name in _NAMES.split()}
_UNKNOWN = frozenset(("", "?", "-", "??"))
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
_TIME = re.compile("(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]")
_DATE = re.compile(
    r"(\d{4})(?:\s*[-./年]\s*(\d\d?)(?:\s*[-./月]\s*(\d\d?))?)?(?!\d)(?:[ T](\d\d?:\d\d:\d\d))?"
)


@lru_cache(maxsize=256)
def _are_spelt_right(names: tuple[str, ...]) -> bool:
    return all(_SPELLINGS.get(name.lower(), name) == name for name in names)


def with_usual_names(tags: dict[str, str]) -> dict[str, str]:
    if len(tags) < 100 and _are_spelt_right(tuple(tags)):
        return tags
    return {_SPELLINGS.get(name.lower(), name): value for name, value in tags.items()}


@lru_cache(maxsize=64)
def winner_of(result: str) -> Winner | None:
    plain = result.replace(" ", "").replace(":", "-").translate(HYPHENS)
    return "none" if plain.startswith(("1/2", "½", "0.5", "0,5")) else _WINNERS.get(plain)


@lru_cache(maxsize=256)
def cause_of(termination: str) -> Status | None:
    # "Resigner won on time": the cause comes after the name.
    words = re.split(" won | drawn ", termination.lower())[-1]
    return next((status for status, sign in _CAUSES.items() if re.search(sign, words)), None)


def fill_in(meta: dict[str, Any], sides: dict[str, dict[str, Any]], tags: dict[str, str]) -> None:
    """Set the fields that the tags speak of."""
    get = tags.get
    if (event := get("Event", "")) not in _UNKNOWN:
        meta["event"] = event
    if _ADDRESS.match(site := get("Site", "")):
        meta["href"] = site
    elif site not in _UNKNOWN:
        meta["location"] = site
    if "Link" in tags and _ADDRESS.match(tags["Link"]):
        meta["href"] = tags["Link"]
    if "Title" in tags and tags["Title"] not in _UNKNOWN:
        meta["name"] = tags["Title"]
    if number := _whole_number(get("Round", "").partition(".")[0]):
        meta["round"] = number
    if "UTCDate" in tags and (date := _iso_date(tags["UTCDate"])):
        meta["started_at"] = _with_time(date, get("UTCTime", ""), "Z")
    elif date := _iso_date(get("Date", "")):
        meta["started_at"] = _with_time(date, get("Time", ""), "")
    white, elo = ("Red", "RedElo") if "Red" in tags else ("White", "WhiteElo")
    for player, name, rating in (
        (sides["first"], white, elo),
        (sides["second"], "Black", "BlackElo"),
    ):
        if (value := get(name, "").strip()) not in _UNKNOWN:
            player["name"] = value
        if (number := _whole_number(get(rating, ""))) is not None:
            player["elo"] = number


@lru_cache(maxsize=4096)
def _whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None


@lru_cache(maxsize=1024)
def _iso_date(text: str) -> str | None:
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
    return f"{date}T{time}{zone}" if len(date) == 10 and _TIME.fullmatch(time) else date


def tags_of(record: Record, first_side: str) -> tuple[dict[str, str], set[str]]:
    """The tags for a record's facts, and the parts of it that they hold. Tags that the game was
    read with stay as they were, unless its fields have come to say otherwise."""
    stored = record.meta.get(KEY)
    is_ours = isinstance(stored, dict) and all(isinstance(v, str) for v in stored.values())
    roster = {
        "Event": "?",
        "Site": "?",
        "Date": "????.??.??",
        "Round": "?",
        first_side: "?",
        "Black": "?",
    }
    tags: dict[str, str] = dict(stored) if stored and is_ours else roster
    white = "Red" if "Red" in tags else "White"
    said = _facts(tags)
    for part, value in _flat(record.meta, record.sides).items():
        if value != said.get(part):
            tags |= _tags_for(part, value, white, tags, record.meta)
    said = _facts(tags)
    lost = {
        part.split(":")[0]
        for part, value in _flat(record.meta, record.sides).items()
        if value != said.get(part)
    }
    held = {part.split(":")[0] for part in said} - lost
    return tags, held | ({f"meta.{KEY}"} if is_ours else set())


def _facts(tags: dict[str, str]) -> dict[str, Any]:
    meta: dict[str, Any] = {}
    sides: dict[str, dict[str, Any]] = {"first": {}, "second": {}}
    fill_in(meta, sides, tags)
    return _flat(meta, sides)


def _flat(meta: dict[str, Any], sides: dict[str, dict[str, Any]]) -> dict[str, Any]:
    keys = "name", "event", "href", "location", "round", "started_at"
    return {f"meta.{key}": meta.get(key) for key in keys} | {
        f"sides.{key}:{side}": sides.get(side, {}).get(key)
        for side in ("first", "second")
        for key in ("name", "elo")
    }


def _tags_for(
    part: str, value: Any, white: str, tags: dict[str, str], meta: dict[str, Any]
) -> dict[str, str]:
    if part == "meta.started_at":
        date, _, time = (value or "").partition("T")
        day = ".".join([*filter(None, date.split("-")), "??", "??"][:3]) if date else "????.??.??"
        is_utc = time.endswith(("Z", "+00:00"))
        written = {"Date": day} | ({"UTCDate": day} if is_utc or "UTCDate" in tags else {})
        return written | ({"UTCTime" if is_utc else "Time": time[:8]} if time else {})
    if part in ("meta.href", "meta.location"):
        site = {"Site": meta.get("location") or meta.get("href") or "?"}
        return site | ({"Link": meta["href"]} if meta.get("location") and meta.get("href") else {})
    names = {"meta.name": "Title", "meta.event": "Event", "meta.round": "Round"}
    names |= {"sides.name:first": white, "sides.elo:first": f"{white}Elo"}
    names |= {"sides.name:second": "Black", "sides.elo:second": "BlackElo"}
    return {names[part]: "?" if value is None else str(value)}
