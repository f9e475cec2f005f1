"""Shogi's time controls: main time, then byōyomi, with or without an increment."""

import re
from functools import lru_cache
from typing import Any
from unicodedata import normalize

from msgspec import Struct

from crossboard.formats.building import Periods
from crossboard.movetext.japanese import NUMERALS

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,6})?"
_UNITS = {"時間": 3600, "h": 3600, "分": 60, "m": 60, "秒": 1, "s": 1}
_AMOUNT = rf"(?<![0-9.])({_NUMBER})({'|'.join(_UNITS)})(半)?"
_DURATION = re.compile(f"(?:{_AMOUNT})+")
_INCREMENT = "加算|追加|増加|フィッシャー|fischer|inc"
_BYOYOMI = "秒読|1手|初手|切れたら|byo"
_LONGEST = 200


class Control(Struct, frozen=True):
    """All in seconds."""

    main: float = 0
    byoyomi: float = 0
    increment: float = 0

    def periods(self) -> Periods:
        bank: dict[str, Any] = {"time": _tidy(self.main)}
        if self.increment:
            bank["inc"] = _tidy(self.increment)
        cap = {"time": _tidy(self.byoyomi), "moves": 1}
        return ([bank] if self.main or self.increment else []) + ([cap] if self.byoyomi else [])

    def in_figures(self) -> str:
        return "+".join(map(figure, (self.main, self.byoyomi, self.increment)))

    def in_words(self) -> str:
        """As Kifu for Windows has it where that is enough, and else in figures."""
        if self.increment or self.main % 60 or self.byoyomi % 1:
            return self.in_figures()
        return f"{figure(self.main / 60)}分" + (
            f"+{figure(self.byoyomi)}秒" if self.byoyomi else ""
        )


def control_of(periods: Periods) -> Control | None:
    """The control that gives just these periods, if there is one."""
    bank = next((period for period in periods if not period.get("moves")), {})
    cap = next((period for period in periods if period.get("moves")), {})
    control = Control(bank.get("time", 0), cap.get("time", 0), bank.get("inc", 0))
    given = [{key: value for key, value in each.items() if value} for each in periods]
    made = [{key: value for key, value in each.items() if value} for each in control.periods()]
    return control if given == made else None


def figure(seconds: float) -> str:
    return f"{seconds:.3f}".rstrip("0").rstrip(".")


def _tidy(seconds: float) -> float:
    return round(seconds, 3) if seconds % 1 else int(seconds)


def read(text: str, byoyomi: str = "") -> Control:
    """A control in any usual spelling; `byoyomi` is the text of a header of its own. What cannot
    be understood gives no time at all, rather than a wrong clock."""
    return _read(text[: _LONGEST + 1], byoyomi[:_LONGEST])


@lru_cache(maxsize=256)
def _read(text: str, byoyomi: str) -> Control:
    plain = _plain(text)
    if len(text) > _LONGEST or "考慮" in plain:  # No period stands for spare minutes.
        return Control()
    control = _in_figures(plain) or _in_words(plain)
    if control is None:
        if plain not in ("", "0", "なし", "無し"):
            return Control()
        control = Control()
    extra = _plain(byoyomi)
    if match := _DURATION.search(extra + "秒"):
        return Control(control.main, _seconds(match[0]), control.increment)
    return control


def _plain(text: str) -> str:
    plain = re.sub(r"(?<=[分秒])\s+(?=[0-9])", ",", normalize("NFKC", text[:_LONGEST]).lower())
    return re.sub(
        "([二三四五六七八九](?=十))?(十?[一二三四五六七八九]|十)", _digits, plain
    ).replace(" ", "")


def _digits(numeral: re.Match[str]) -> str:
    more_tens = NUMERALS.index(numeral[1] or "一") - 1
    return str(10 * more_tens + NUMERALS.index(numeral[2]))


def _in_figures(plain: str) -> Control | None:
    if match := re.fullmatch(rf"({_NUMBER})\+({_NUMBER})\+({_NUMBER})", plain):
        return Control(*map(float, match.groups()))
    if match := re.fullmatch(rf"([0-9]{{1,4}}):([0-9]{{1,3}})(?:\+({_NUMBER}))?", plain):
        return Control(3600 * int(match[1]) + 60 * int(match[2]), float(match[3] or 0))
    return None


def _in_words(plain: str) -> Control | None:
    durations = list(_DURATION.finditer(plain))
    if not durations or len(re.findall("[▲△☗☖]|[先後上下]手", plain)) > 1:
        return None
    seconds = [_seconds(match[0]) for match in durations]
    before = plain[: durations[0].start()]
    is_per_move = re.search(_BYOYOMI, before) or plain.endswith(("秒将棋", "秒読み", "秒/手"))
    if is_per_move and len(seconds) == 1:
        seconds.insert(0, 0)
    if len(seconds) == 2 and re.search(_INCREMENT, plain):
        seconds.insert(1, 0)
    is_whole = len(seconds) < 3 or (len(seconds) == 3 and re.search(_INCREMENT, plain))
    return Control(*seconds) if is_whole else None


def _seconds(duration: str) -> float:
    amounts = re.findall(_AMOUNT, duration)
    return sum((float(number) + bool(half) / 2) * _UNITS[unit] for number, unit, half in amounts)
