"""The filters that a summary answers. Each function reads a filter's text and gives its test."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from fnmatch import fnmatchcase
from itertools import permutations
from math import inf
from typing import TypeVar

from crossboard.archive.find import names
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.summary import Control, Summary, control_of
from crossboard.errors import NotationError, quote
from crossboard.formats.pgn import clocks as pgn_clocks
from crossboard.formats.pgn import tags as pgn
from crossboard.notation import SIDES, Side, Status
from crossboard.notation.side import Winner
from crossboard.styles import registry

T = TypeVar("T")
Test = Callable[[Summary], bool]

_RESULTS: dict[str, Winner | None] = {
    "first": "first",
    "second": "second",
    "draw": "none",
    "none": "none",
    "*": None,
    "unfinished": None,
}
_SIDES: dict[str, Side] = {
    **dict.fromkeys(("first", "white", "sente", "red"), SIDES[0]),
    **dict.fromkeys(("second", "black", "gote"), SIDES[1]),
}
# Each is for a game that is expected to last less than this, as Lichess has them.
_SPEEDS = {"bullet": 180, "blitz": 480, "rapid": 1500, "classical": inf}
_MOVES_EXPECTED = 40


def part_of_name(text: str) -> str:
    if not (part := names.folded(text)):
        raise NotationError("it is empty")
    return part


def named(field: str, text: str) -> Test:
    part = part_of_name(text)
    return lambda game: names.is_in(part, getattr(game, field))


def players(texts: tuple[str, ...]) -> Test:
    """Two must be each other's opponents."""
    if len(texts) > 2:
        raise NotationError("a game has only two players")
    seatings = list(permutations([*map(part_of_name, texts), ""][:2]))
    return lambda game: any(
        names.is_in(first, game.first) and names.is_in(second, game.second)
        for first, second in seatings
    )


def names_a_player(filters: Filters) -> bool:
    return bool(filters.player or filters.first or filters.second)


def side_of(filters: Filters, game: Summary) -> Side | None:
    """That of the player who was asked for, or of the first of two."""
    if not filters.player:
        return "first" if filters.first else "second" if filters.second else None
    part, wanted = names.folded(filters.player[0]), filters.side and _side(filters.side)
    sides = (side for side in SIDES if names.is_in(part, getattr(game, side)))
    return next((side for side in sides if wanted in (None, side)), None)


def seated(filters: Filters, text: str) -> Test:
    side = _side(text)
    _require_a_player(filters)
    return lambda game: side_of(filters, game) == side


def outcome(filters: Filters, text: str) -> Test:
    if not (wanted := set(_listed(text))) <= {"win", "draw", "loss"}:
        raise NotationError("write win, draw or loss")
    _require_a_player(filters)

    def test(game: Summary) -> bool:
        is_won = game.winner == side_of(filters, game)
        own = "draw" if game.winner == "none" else "win" if is_won else "loss"
        return game.winner is not None and own in wanted

    return test


def _side(text: str) -> Side:
    if (word := text.strip().lower()) not in _SIDES:
        raise NotationError("write first or second")
    return _SIDES[word]


def _require_a_player(filters: Filters) -> None:
    if not names_a_player(filters):
        raise NotationError("it goes with a player, so name one")


def rated(fields: tuple[str, ...], text: str) -> Test:
    """A lone number is the least."""
    least, most = _range(text if ".." in text else f"{text}..", _number)
    return lambda game: all(_is_within(getattr(game, each), least, most) for each in fields)


def length(text: str) -> Test:
    least, most = _range(text, _number)
    return lambda game: _is_within(game.plies, least, most)


def dated(text: str) -> Test:
    """A game with no day or no month matches only if every day that it could be does."""
    start, end = _range(text, _days)
    earliest, latest = start[0] if start else "", end[1] if end else "9999-99"
    return lambda game: bool(
        game.date and earliest <= _span(game.date)[0] and _span(game.date)[1] <= latest
    )


def result(text: str) -> Test:
    winners = set(map(_winner, _listed(text)))
    return lambda game: game.winner in winners


def ending(text: str) -> Test:
    endings = {Status.parse(each.replace("-", "_")) for each in _listed(text)}
    return lambda game: game.ending in endings


def style(text: str) -> Test:
    pairs = list(map(styles_named, _listed(text)))
    return lambda game: (
        game.styles is not None
        and any(
            first in ("*", game.styles[0]) and second in ("*", game.styles[1])
            for first, second in pairs
        )
    )


def styles_named(text: str) -> tuple[str, str]:
    """Of a game's name or of FIRST/SECOND, in which * is any."""
    if "/" not in text:
        first, second = (each.name for each in registry.game_named(text))
    else:
        first, second = (
            each if each == "*" else registry.get_style(each).name for each in text.split("/", 1)
        )
    return first, second


def time_control(text: str) -> Test:
    """300+3 could be minutes, as people say it, or seconds, as PGN has it. Either will do."""
    speeds, controls = set(), set()
    for each in _listed(text):
        if each in _SPEEDS:
            speeds.add(each)
        else:
            controls |= _controls(each)
    return lambda game: (
        game.control is not None and (game.control in controls or _speed(game.control) in speeds)
    )


def tagged(texts: tuple[str, ...]) -> Test:
    wanted = list(map(_tag, texts))
    return lambda game: (
        game.tags is not None
        and all(name in game.tags and fits(names.folded(game.tags[name])) for name, fits in wanted)
    )


def _tag(text: str) -> tuple[str, Callable[[str], bool]]:
    name, has_value, value = text.partition("=")
    name, value = name.strip().lower(), names.folded(value)
    if not name or (has_value and not value):
        raise NotationError("write NAME, NAME=VALUE or NAME=FROM..TO")
    if value.count("..") != 1 or "..." in value:
        pattern = re.sub(r"[?\[]", r"[\g<0>]", value or "*")
        return name, lambda found: fnmatchcase(found, pattern)
    ends = value.split("..")
    if all(_decimal(each) is not None for each in ends if each):
        least, most = _range(value, _decimal)
        return name, lambda found: _is_within(_decimal(found), least, most)
    first, last = _range(value, str)
    return name, lambda found: (first or "") <= found and found[: len(last or "")] <= (last or "")


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.lower().split(",")]


def _range(text: str, read: Callable[[str], T]) -> tuple[T | None, T | None]:
    """FROM..TO, of which one may be left out; or one value, which is both."""
    start, is_range, end = (each.strip() for each in text.partition(".."))
    if not (start or end):
        raise NotationError("write FROM..TO, with one of them at least")
    first, last = (read(each) if each else None for each in (start, end if is_range else start))
    if first is not None and last is not None and _is_reversed(first, last):
        raise NotationError("the range ends before it starts")
    return first, last


def _is_reversed(first: object, last: object) -> bool:
    if isinstance(first, tuple) and isinstance(last, tuple):  # Both are spans of days.
        first, last = first[0], last[1]
    return bool(first > last)  # type: ignore[operator]


def _is_within(value: float | None, least: float | None, most: float | None) -> bool:
    return (
        value is not None and (least is None or least <= value) and (most is None or value <= most)
    )


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise NotationError("write a whole number, or a range like 20..40, 20.. or ..40")
    return int(text)


def _decimal(text: str) -> float | None:
    return float(text) if re.fullmatch(r"[-+]?[0-9]{1,18}(?:\.[0-9]{1,9})?", text) else None


def _days(text: str) -> tuple[str, str]:
    parts = re.split("[-./]", re.sub(r"(?:\.\?\?){1,2}$", "", text))
    if re.fullmatch(r"[0-9]{4}(?: [0-9]{1,2}){0,2}", " ".join(parts)):
        with suppress(ValueError):
            year, month, day = [*map(int, parts), 1, 1][:3]
            return _span(date(year, month, day).isoformat()[: 1 + 3 * len(parts)])
    raise NotationError("write a date like 2024, 2024-03 or 2024-03-15, or a range like 2020..2024")


def _span(day: str) -> tuple[str, str]:
    """The first and the last day of a year, a month or a day."""
    if len(day) != len("2024-03"):
        return day + "-01-01"[len(day) - 4 :], day + "-12-31"[len(day) - 4 :]
    from calendar import monthrange

    return f"{day}-01", f"{day}-{monthrange(int(day[:4]), int(day[5:]))[1]}"


def _winner(text: str) -> Winner | None:
    if text in _RESULTS:
        return _RESULTS[text]
    if not (winner := pgn.winner_of(text)):
        raise NotationError(f"{quote(text)} is none of 1-0, 0-1, draw, * and first or second")
    return winner


def _controls(text: str) -> set[Control]:
    from crossboard.record.time_control import parse_time_control

    in_seconds = pgn_clocks.parse_control(text)
    controls = {control_of(in_seconds[0])} if in_seconds else set()
    try:
        return controls | {control_of(parse_time_control(text))}
    except NotationError:
        if not controls:
            raise
        return controls


def _speed(control: Control) -> str:
    """The clock of the first 40 moves; a period of one move gives its time for each."""
    seconds, increment, quota = control[0]
    if quota == 1:
        seconds, increment = 0, seconds
    elif len(control) > 1 and control[1][2] == 1:
        increment += control[1][0]
    expected = seconds + _MOVES_EXPECTED * increment
    return next((name for name, most in _SPEEDS.items() if expected < most), "classical")
