"""What a document of the later edition may hold."""

import math
import re
from collections.abc import Collection
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from crossboard.errors import TooLargeError
from crossboard.notation import Side, Status
from crossboard.notation.piece import EPIN
from crossboard.notation.side import Winner
from crossboard.record import pcn_annotations
from crossboard.record.schema import Count, Ordinal

Object = dict[str, Any]
Milliseconds = Annotated[float, Meta(ge=0)]

THEIRS, OURS = "later_edition", "crossboard"
SECTIONS = ("meta", "links", "periods", "sides", "setup", "plies", "outcome")
# A record gives these keys of `meta` a meaning, so a document's custom keys cannot pass into them.
RESERVED = ("location", "href", "untimed", pcn_annotations.KEY, THEIRS)
WINNERS: dict[str, Winner] = {"1-0": "first", "0-1": "second", "1/2-1/2": "none"}
RESULTS = {winner: result for result, winner in WINNERS.items()}
GLYPHS = {"good": 1, "mistake": 2, "brilliant": 3, "blunder": 4, "interesting": 5, "dubious": 6}
ASSESSMENTS = {glyph: word for word, glyph in GLYPHS.items()}
CAPTURED_BECOMES = re.compile(rf"/{EPIN}\Z")
LEVELS_PER_VARIATION = 4


class _Ply(Struct):
    pmn: str
    elapsed_ms: Milliseconds | None = None
    comment: str | None = None
    assessment: str | None = None
    check: bool | None = None
    mate: bool | None = None
    draw_offer: bool | None = None
    variations: list["StoredVariation"] = []
    nags: list[Count] = []
    """Ours: all the glyphs, where an assessment cannot say them."""


class StoredVariation(Struct):
    plies: list[_Ply]
    name: str | None = None
    comment: str | None = None
    ending: str | None = None
    unread: str | None = None


class Ours(Struct, forbid_unknown_fields=True):
    status: Status | None = None
    draw_offered_by: Side | None = None
    comments: list[str] = []
    variations: list[StoredVariation] = []
    """Those that replace the first ply, and so have none to hang on."""


class _Meta(Struct):
    site: str | None = None
    round: str | int | None = None
    crossboard: Ours | None = None


class _Link(Struct):
    href: str
    rel: str | None = None


class _Period(Struct):
    duration_ms: Milliseconds
    increment_ms: Milliseconds = 0
    plies: Ordinal | None = None
    carry: bool = False


class _RecordBuilder(Struct):
    variant: Annotated[str, Meta(pattern=r"^[A-Za-z]+[0-9]*\Z")] | None = None


class _Players(Struct, forbid_unknown_fields=True):
    first: _RecordBuilder = msgspec.field(default_factory=_RecordBuilder)
    second: _RecordBuilder = msgspec.field(default_factory=_RecordBuilder)


class _Setup(Struct):
    feen: str


class _Outcome(Struct):
    result: Literal["1-0", "0-1", "1/2-1/2", "*"] | None = None


class Document(Struct):
    setup: _Setup
    meta: _Meta = msgspec.field(default_factory=_Meta)
    links: list[_Link] = []
    periods: list[_Period] = []
    sides: _Players = msgspec.field(default_factory=_Players)
    plies: list[_Ply] = []
    outcome: _Outcome = msgspec.field(default_factory=_Outcome)


def without(mapping: Object, keys: Collection[str]) -> Object:
    return {key: value for key, value in mapping.items() if key not in keys}


def filled(mapping: Object) -> Object:
    return {key: value for key, value in mapping.items() if value}


def milliseconds(seconds: float) -> int:
    if not math.isfinite(seconds * 1000):
        raise TooLargeError("a time is too long to count in milliseconds")
    return round(seconds * 1000)
