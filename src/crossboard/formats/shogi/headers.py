"""A file's headers, which are kept as they are and also give the record's own fields."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from crossboard.formats.building import Controls
from crossboard.formats.shogi import clocks
from crossboard.formats.shogi.clocks import Control
from crossboard.notation import SIDES, Side
from crossboard.record.model import Record

Tags = dict[str, str]
"""A header that is given several times has a line for each value."""

_DATE = re.compile(
    r"([0-9]{4}) ?[-/.年] ?([0-9]{1,2}) ?[-/.月] ?([0-9]{1,2})(?![0-9])"
    r"(?:[^0-9]{1,12}([0-9]{1,2})[:時]([0-9]{1,2})(?:[:分]([0-9]{1,2}))?)?"
)
_USUAL_DATE = re.compile("[0-9]{4}/[0-9]{2}/[0-9]{2} (?:[01][0-9]|2[0-3]):[0-9]{2}:[0-9]{2}")
_LONGEST_CONTROL = 1000


class Dialect(Struct, frozen=True, eq=False):
    """What a format calls each header. Of several names, the first is the one that we write."""

    key: str
    facts: Mapping[str, tuple[str, ...]]
    players: Mapping[Side, tuple[str, ...]]
    time: tuple[str, ...]
    own_time: Mapping[Side, tuple[str, ...]]
    byoyomi: tuple[str, ...]
    own_byoyomi: Mapping[Side, tuple[str, ...]]
    rule: str
    common: tuple[str, ...]
    """Headers that both formats have, in the same order, and the record has no field for."""
    spell_control: Callable[[Control], tuple[str, str]]


@cache
def clock_keys(dialect: Dialect) -> frozenset[str]:
    own = (
        key for keys in (*dialect.own_time.values(), *dialect.own_byoyomi.values()) for key in keys
    )
    return frozenset((*dialect.time, *dialect.byoyomi, *own))


def _csa_control(control: Control) -> tuple[str, str]:
    if control.increment or control.main % 60 or control.byoyomi % 1 or control.main >= 360_000:
        return "TIME", control.in_figures()
    hours, minutes = divmod(int(control.main) // 60, 60)
    return "TIME_LIMIT", f"{hours:02}:{minutes:02}+{int(control.byoyomi):02}"


KIF = Dialect(
    "kif_tags",
    {
        "started_at": ("開始日時", "対局日"),
        "name": ("表題",),
        "event": ("棋戦",),
        "location": ("場所",),
    },
    {"first": ("先手", "下手"), "second": ("後手", "上手")},
    ("持ち時間", "持時間"),
    {
        "first": ("先手の持ち時間", "先手持ち時間", "下手の持ち時間", "下手持ち時間"),
        "second": ("後手の持ち時間", "後手持ち時間", "上手の持ち時間", "上手持ち時間"),
    },
    ("秒読み", "秒読"),
    {"first": ("先手秒読み", "下手秒読み"), "second": ("後手秒読み", "上手秒読み")},
    "持将棋",
    ("終了日時", "戦型", "備考", "最大手数"),
    lambda control: ("持ち時間", control.in_words()),
)
CSA = Dialect(
    "csa_tags",
    {"event": ("EVENT",), "location": ("SITE",), "started_at": ("START_TIME",)},
    {"first": ("N+",), "second": ("N-",)},
    ("TIME", "TIME_LIMIT"),
    {"first": ("TIME+", "TIMET+"), "second": ("TIME-", "TIMET-")},
    (),
    {},
    "JISHOGI",
    ("END_TIME", "OPENING", "NOTE", "MAX_MOVES"),
    _csa_control,
)


def gathered(pairs: Iterable[tuple[str, str]]) -> Tags:
    tags: Tags = {}
    repeated: dict[str, list[str]] = {}
    for key, value in pairs:
        if key in tags:
            repeated.setdefault(key, [tags[key]]).append(value.strip())
        else:
            tags[key] = value.strip()
    for key, values in repeated.items():
        tags[key] = "\n".join(values)
    return tags


def read(
    facts: dict[str, Any], sides: dict[str, dict[str, Any]], tags: Tags, dialect: Dialect
) -> None:
    for fact in dialect.facts:
        if value := _fact(tags, dialect, fact):
            facts[fact] = value
    for side in SIDES:
        if name := _value(tags, dialect.players[side]):
            sides[side]["name"] = name
    if tags:
        facts[dialect.key] = tags


def time_control(tags: Tags, dialect: Dialect) -> Controls:
    keys = clock_keys(dialect)
    given = [(key, tags[key][:_LONGEST_CONTROL]) for key in tags if key in keys]
    return _time_control(tuple(given), dialect)


@lru_cache(maxsize=256)
def _time_control(given: tuple[tuple[str, str], ...], dialect: Dialect) -> Controls:
    first, second = (_control(dict(given), dialect, side).periods() for side in SIDES)
    return Controls(first, second, " ".join(value[:60] for _, value in given if value))


def _control(tags: Tags, dialect: Dialect, side: Side) -> Control:
    byoyomi = _value(tags, dialect.own_byoyomi.get(side, ()) + dialect.byoyomi)
    return clocks.read(_value(tags, dialect.own_time[side] + dialect.time), byoyomi)


def declaration_rule(tags: Tags, dialect: Dialect) -> int:
    rule = tags.get(dialect.rule, "")
    return 24 if "24" in rule or "２４" in rule else 27


def _value(tags: Tags, keys: tuple[str, ...]) -> str:
    for key in keys:
        if key in tags and (value := tags[key].strip()):
            return value.partition("\n")[0]
    return ""


def _fact(tags: Tags, dialect: Dialect, fact: str) -> str:
    if fact != "started_at":
        return _value(tags, dialect.facts[fact])
    for key in dialect.facts[fact]:
        if key in tags and (iso := _iso_date(tags[key])):
            return iso
    return ""


def _iso_date(text: str) -> str:
    try:
        if not _USUAL_DATE.fullmatch(text):
            return _any_date(text)
        iso = text.replace("/", "-").replace(" ", "T")
        datetime.fromisoformat(iso)
    except ValueError:
        return ""
    return iso


def _any_date(text: str) -> str:
    plain = normalize("NFKC", text[:100]).lower()
    match = _DATE.match(plain)
    if not match:
        return ""
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups())
    if half := re.search("(午後|pm)|午前|am", plain):
        hour = hour % 12 + 12 * bool(half[1])
    if match[4] and hour < 24:
        return datetime(year, month, day, hour, minute, second).isoformat()
    return date(year, month, day).isoformat()


def write(record: Record, dialect: Dialect, is_handicap: bool) -> tuple[Tags, set[str]]:
    """The headers to write, and the parts of the record that they hold. A kept header stays as it
    is unless the record's own field now says something else."""
    tags, held = _kept(record, dialect)
    for fact, keys in dialect.facts.items():
        value = record.facts.get(fact) or ""
        is_kept = _fact(tags, dialect, fact) == value
        if not is_kept:
            _replace(tags, keys, keys[0], _date_text(value) if fact == "started_at" else value)
        if is_kept or fact != "started_at" or _is_same_time(_fact(tags, dialect, fact), value):
            held.add(f"meta.{fact}")
    for side, keys in dialect.players.items():
        name = record.player(side).get("name") or ""
        if _value(tags, keys) != name:
            _replace(tags, keys, keys[-is_handicap], name)
    rule = record.facts.get("declaration")
    if rule in (24, 27) and rule != declaration_rule(tags, dialect):
        tags[dialect.rule] = str(rule)
    if _write_clocks(record, tags, dialect):
        held.add("sides.periods")
    held.add("sides.name")
    return tags, held


def _kept(record: Record, dialect: Dialect) -> tuple[Tags, set[str]]:
    """The format's own kept headers, and those of the other format that it has a name for."""
    other = CSA if dialect is KIF else KIF
    own, foreign = _tags_in(record.facts.get(dialect.key)), _tags_in(record.facts.get(other.key))
    held = {f"meta.{dialect.key}"} if own == record.facts.get(dialect.key) else set()
    if not foreign:
        return own, held
    names = dict(zip(other.common, dialect.common, strict=True))
    fields = {key for keys in (*other.facts.values(), *other.players.values()) for key in keys}
    if any(record.player(side).get("periods") for side in SIDES):
        fields |= clock_keys(other)
    if all(key in names or key in fields or not foreign[key] for key in foreign):
        held.add(f"meta.{other.key}")
    shared = {names[key]: value for key, value in foreign.items() if key in names and value}
    return own | {key: value for key, value in shared.items() if key not in own}, held


def _tags_in(kept: Any) -> Tags:
    if not isinstance(kept, dict):
        return {}
    return {key: value for key, value in kept.items() if isinstance(value, str)}


def _replace(tags: Tags, keys: Iterable[str], key: str, value: str) -> None:
    for stale in keys:
        if stale != key or not value:
            tags.pop(stale, None)
    if value:
        tags[key] = value.replace("\n", " ")


def _date_text(iso: str) -> str:
    try:
        moment = datetime.fromisoformat(iso)
    except ValueError:
        return iso.replace("-", "/")
    day = moment.date().isoformat().replace("-", "/")
    return f"{day} {moment:%H:%M:%S}" if len(iso) > len(day) else day


def _is_same_time(written: str, iso: str) -> bool:
    """Not where the time has a zone or a fraction, or the date has no day."""
    return bool(written and iso) and datetime.fromisoformat(written) == datetime.fromisoformat(iso)


def _write_clocks(record: Record, tags: Tags, dialect: Dialect) -> bool:
    """With no periods, the kept headers stay: they may be a control that the times did not fit."""
    periods = record.player("first").get("periods"), record.player("second").get("periods")
    kept = time_control(tags, dialect).periods
    if not any(periods) or periods == kept:
        return True
    first = clocks.control_of(periods[0] or [])
    second = first if periods[0] == periods[1] else clocks.control_of(periods[1] or [])
    if first and second and (first.periods(), second.periods()) == kept:
        return True
    _replace(tags, clock_keys(dialect), "", "")
    if first is None or second is None:
        return False
    if first == second:
        tags.update([dialect.spell_control(first)])
    else:
        tags[dialect.own_time["first"][0]] = first.in_figures()
        tags[dialect.own_time["second"][0]] = second.in_figures()
    return True
