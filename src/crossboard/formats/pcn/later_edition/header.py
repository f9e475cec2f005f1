"""All of a document but its plies, to and from a record."""

import re

from crossboard.formats import exporting
from crossboard.formats.pcn.later_edition.shape import (
    OURS,
    RESERVED,
    RESULTS,
    SECTIONS,
    WINNERS,
    Object,
    Ours,
    filled,
    milliseconds,
    without,
)
from crossboard.notation import SIDES
from crossboard.notation.side import in_case
from crossboard.record.model import PCN_KEYS, Record
from crossboard.record.schema import Period, Sides, validate_meta, validated


def read_header(document: Object, untimed: bool) -> Record:
    """A record of all but the plies of a valid document."""
    record = Record(document["setup"]["feen"], facts=_read_meta(document))
    ours = validated(document.get("meta", {}).get(OURS) or {}, Ours)
    record.status, record.draw_offered_by = ours.status, ours.draw_offered_by
    record.winner = WINNERS.get(document.get("outcome", {}).get("result"))
    record.extra = without(document, (*SECTIONS, *PCN_KEYS))
    if untimed:
        record.facts["untimed"] = True
    for side in SIDES:
        theirs = document.get("sides", {}).get(side, {})
        periods = [] if untimed else list(map(read_period, document.get("periods", [])))
        player = filled({"style": in_case(theirs.get("variant") or "", side), "periods": periods})
        if player := player | without(theirs, ("variant", "style")):
            record.sides[side] = player
    validate_meta(record.facts)
    validated(record.sides, Sides, "sides")
    return record


def _read_meta(document: Object) -> Object:
    theirs = document.get("meta", {})
    meta = without(theirs, ("site", "round", OURS, *RESERVED))
    if theirs.get("site") is not None:
        meta["location"] = theirs["site"]
    if (label := theirs.get("round")) is not None:
        is_ordinal = re.fullmatch("[1-9][0-9]{0,8}", str(label))
        meta |= {"round": int(label)} if is_ordinal else {"round_label": str(label)}
    links = [link for link in document.get("links", []) if re.match(r"https?://\S", link["href"])]
    if links:
        meta["href"] = min(links, key=lambda link: link.get("rel") != "canonical")["href"]
    return meta


def read_period(theirs: Object) -> Object:
    duration, increment = theirs["duration_ms"], theirs.get("increment_ms", 0)
    if theirs.get("plies") == 1:
        duration, increment = float(duration) + increment, 0
    period = {"time": duration / 1000}
    period |= filled({"moves": theirs.get("plies"), "inc": increment / 1000})
    custom = without(theirs, ("duration_ms", "increment_ms", "plies", "time", "moves", "inc"))
    return period | custom


def is_untimed(record: Record) -> bool:
    return bool(record.game_tree.length) and not exporting.is_timed(record)


def write_header(record: Record) -> Object:
    href, periods = record.facts.get("href"), _shared_periods(record)
    sides: Object = {side: _write_player(record.player(side), bool(periods)) for side in SIDES}
    sections = {
        "meta": _write_meta(record),
        "links": href and [{"rel": "canonical", "href": href}],
        "periods": periods,
        "sides": filled(sides),
        "setup": {"feen": record.setup},
        "outcome": record.winner and {"result": RESULTS[record.winner]},
    }
    return filled(sections) | without(record.extra, (*SECTIONS, *PCN_KEYS))


def _write_meta(record: Record) -> Object:
    meta = without(record.facts, ("site", "round", OURS, *RESERVED))
    if record.facts.get("location") is not None:
        meta["site"] = record.facts["location"]
    if record.facts.get("round"):
        meta["round"] = str(record.facts["round"])
    elif isinstance(meta.get("round_label"), str):
        meta["round"] = meta.pop("round_label")
    ours = filled({"status": record.status, "draw_offered_by": record.draw_offered_by})
    return meta | filled({OURS: ours})


def _write_player(player: Object, shares_periods: bool) -> Object:
    """Periods that the edition's own cannot say stay with their side, as a custom key."""
    variant = filled({"variant": (player.get("style") or "").capitalize()})
    return variant | without(player, ("style", "variant", *(["periods"] if shares_periods else [])))


def _shared_periods(record: Record) -> list[Object]:
    """The edition's periods, if they can say exactly what both sides have."""
    first, second = (record.player(side).get("periods") or [] for side in SIDES)
    periods = validated(first, list[Period], "sides.first.periods")
    theirs = [_write_period(period, ours) for period, ours in zip(periods, first, strict=True)]
    is_exact = validated(list(map(read_period, theirs)), list[Period]) == periods
    return theirs if first == second and is_exact and not is_untimed(record) else []


def _write_period(period: Period, ours: Object) -> Object:
    theirs = {"duration_ms": milliseconds(period.time)}
    theirs |= filled({"increment_ms": milliseconds(period.inc), "plies": period.moves})
    return theirs | without(ours, ("time", "moves", "inc", "duration_ms", "increment_ms", "plies"))
