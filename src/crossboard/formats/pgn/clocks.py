"""The TimeControl tag."""

import re
from functools import lru_cache
from typing import Any

from crossboard.formats.building import Controls, Periods
from crossboard.notation import SIDES
from crossboard.record.commands import decimal
from crossboard.record.model import Record
from crossboard.record.schema import Period, validated

SIDE_TAGS = "WhiteTimeControl", "BlackTimeControl"
TAGS = "TimeControl", *SIDE_TAGS

_SECONDS = r"([0-9]{1,9}(?:\.[0-9]{1,6})?)"
_PERIOD = re.compile(rf"(?:([1-9][0-9]{{0,8}})/)?{_SECONDS}(?:\+{_SECONDS})?(?:d{_SECONDS})?(n)?")
"""The last two parts are our own: a delay, and "no carry" after a quota."""

_LEAST_START = 3  # seconds
Control = tuple[Periods, tuple[Period, ...]]


@lru_cache(maxsize=1024)
def parse_control(text: str) -> Control | None:
    """None for an unknown control, for none, and for a sandglass, which PCN has no period for."""
    periods: Periods = []
    for field in text.replace(" ", "").split(":", 20):
        match = _PERIOD.fullmatch(field)
        # Only a quota ends at a known move. That byoyomi may follow any period is our own form.
        if not match or (periods and periods[-1].get("moves", 1) == 1 and match[1] != "1"):
            return None
        period: dict[str, Any] = {"time": _number(match[2])}
        if match[1]:
            period["moves"] = int(match[1])
        if match[3] and float(match[3]):
            period["inc"] = _number(match[3])
            if match[2] == "0" and not match[1]:  # Lichess starts such a clock with some time.
                period["time"] = max(period["inc"], _LEAST_START)
        if match[4] and float(match[4]):
            period["delay"] = _number(match[4])
        if period.get("moves", 1) > 1 and not match[5]:
            period["carry"] = True
        periods.append(period)
    return periods, validated(periods, tuple[Period, ...])


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def control_text(periods: Periods, in_own_form: bool) -> str | None:
    """The tag's value, if it can say what the periods do."""
    model = validated(periods, tuple[Period, ...])
    is_standard = not any(map(_hides_time, model)) and all((p.moves or 1) > 1 for p in model[:-1])
    if not (in_own_form or is_standard):
        return None
    text = ":".join(map(_period_text, model))
    control = parse_control(text)
    return text if control and control[1] == model else None


def _period_text(period: Period) -> str:
    quota = f"{period.moves}/" if period.moves else ""
    increment = f"+{decimal(period.inc)}" if period.inc else ""
    delay = f"d{decimal(period.delay)}" if period.delay else ""
    no_carry = "n" if (period.moves or 1) > 1 and not period.carry else ""
    time = "0.0" if increment and not (quota or period.time) else decimal(period.time)
    return f"{quota}{time}{increment}{delay}{no_carry}"


def _hides_time(period: Period) -> bool:
    return bool(period.delay) or ((period.moves or 1) > 1 and not period.carry)


def readings_give_times(periods: tuple[Period, ...]) -> bool:
    """Not where a clock is whole again after a move, or does not run for all of it."""
    return not any(period.moves == 1 or _hides_time(period) for period in periods)


def controls_of(tags: dict[str, str]) -> tuple[str, str]:
    both = tags.get("TimeControl", "")
    return tags.get(SIDE_TAGS[0], both), tags.get(SIDE_TAGS[1], both)


def state_periods(tags: dict[str, str], record: Record, in_own_form: bool) -> bool:
    """Make the tags give the sides' periods, and say whether they can. With no periods the tags
    stay: they may be a control that the times did not fit."""
    periods = [record.player(side).get("periods") or [] for side in SIDES]
    if not any(periods):
        return False
    said = [parse_control(text) for text in controls_of(tags)]
    if [control[0] if control else [] for control in said] == periods:
        return True
    first, second = (control_text(each, in_own_form) if each else "-" for each in periods)
    if first and second and said == [parse_control(first), parse_control(second)]:
        return True
    for name in TAGS:
        tags.pop(name, None)
    if not first or not second:
        return False
    tags.update(
        [(TAGS[0], first)] if first == second else zip(SIDE_TAGS, (first, second), strict=True)
    )
    return True


@lru_cache(maxsize=1024)
def controls_in(first: str, second: str) -> Controls:
    """From the two sides' texts. One that is not understood gives no periods."""
    periods = [control[0] if (control := parse_control(text)) else [] for text in (first, second)]
    return Controls(periods[0], periods[1], first)


def are_readable(controls: Controls) -> bool:
    """Whether what a clock shows after a move gives the move's time."""
    first, second = controls.sides.first.periods, controls.sides.second.periods
    return bool(first and second) and readings_give_times(first + second)
