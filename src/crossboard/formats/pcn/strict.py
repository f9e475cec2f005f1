"""The spellings that Sashité's own library insists on, where a record in memory may have others."""

from typing import Any

from crossboard.record import dates
from crossboard.record.model import Record
from crossboard.record.schema import is_iso_8601
from crossboard.styles import registry
from crossboard.styles.words import in_letters

DATE_ALONE = "crossboard_date"
"""The key of `meta` under which a `started_at` with no time of day travels."""

_with_digits = registry.cached(registry.with_digits)


def document(record: Record) -> dict[str, Any]:
    """The record as the JSON object to write. The record itself is not changed."""
    data = record.to_dict()
    if isinstance(meta := data.get("meta"), dict):
        data["meta"] = _meta(meta)
    if isinstance(sides := data.get("sides"), dict):
        data["sides"] = {side: _player(player) for side, player in sides.items()}
    return data


def restore(record: Record) -> None:
    """Undo what `document` does to a date alone, and to the digits in a style's name."""
    for player in record.sides.values():
        if name := player.get("style"):
            player["style"] = _with_digits(name)
    meta, day = record.facts, record.facts.get(DATE_ALONE)
    if "started_at" not in meta and isinstance(day, str) and is_iso_8601(day):
        record._facts = _renamed(meta, DATE_ALONE, "started_at")


def _meta(meta: dict[str, Any]) -> dict[str, Any]:
    meta = dict(meta)
    if isinstance(href := meta.get("href"), str):
        scheme, colon, rest = href.partition(":")
        meta["href"] = scheme.lower() + colon + rest
    if isinstance(start := meta.get("started_at"), str) and not dates.FULL.fullmatch(start):
        if dates.FULL.fullmatch(usual := dates.in_usual_form(start)):
            meta["started_at"] = usual
        elif is_iso_8601(start) and DATE_ALONE not in meta:
            return _renamed(meta, "started_at", DATE_ALONE)
    return meta


def _renamed(meta: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if key == old else key: value for key, value in meta.items()}


def _player(player: Any) -> Any:
    if isinstance(player, dict) and isinstance(player.get("style"), str):
        player = player | {"style": in_letters(player["style"])}
    if isinstance(player, dict) and isinstance(player.get("periods"), list | tuple):
        return player | {"periods": [_period(each) for each in player["periods"]]}
    return player


def _period(period: Any) -> Any:
    if not isinstance(period, dict):
        return period
    seconds = ((key, period.get(key)) for key in ("time", "inc", "delay"))
    return period | {
        k: int(v) for k, v in seconds if type(v) is float and v.is_integer() and v < 2**53
    }
