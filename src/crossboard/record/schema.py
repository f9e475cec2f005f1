"""What a PCN record may hold: the types that validate it and that its JSON Schema is made from."""

import re
import sys
from datetime import datetime
from typing import Annotated, Any, Literal, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from crossboard.errors import RecordError, plain_words, quote, suggest
from crossboard.notation.side import Side, Winner
from crossboard.notation.status import SPELLINGS, Status

T = TypeVar("T")

LONE_SURROGATE = "a text has a lone surrogate, which no file can hold"

Seconds = Annotated[float, Meta(ge=0, le=sys.float_info.max)]
Count = Annotated[int, Meta(ge=0)]
Ordinal = Annotated[int, Meta(ge=1)]
TimedMove = tuple[str, Seconds]


class Period(Struct, gc=False):
    """A bank (no `moves`), a cap on each move (`moves` 1), or a quota of moves."""

    time: Seconds
    moves: Ordinal | None = None
    inc: Seconds = 0
    carry: bool = False
    delay: Annotated[Any, Meta(description="Seconds of each move that are not charged")] = 0

    def __post_init__(self) -> None:
        # Records have been free to use this key, so another value is ignored, and not refused.
        if self.delay != 0 and not is_seconds(self.delay):
            self.delay = 0


def is_seconds(value: object) -> bool:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return is_number and 0 <= cast(float, value) <= sys.float_info.max


class Player(Struct, gc=False):
    """One side. Custom keys are allowed."""

    style: Annotated[str, Meta(pattern="^[A-Za-z]+[0-9]*(?![\\s\\S])")] | None = None
    name: str | None = None
    elo: Count | None = None
    periods: tuple[Period, ...] = ()


class Sides(Struct, forbid_unknown_fields=True, gc=False):
    first: Player = msgspec.field(default_factory=Player)
    second: Player = msgspec.field(default_factory=Player)


class Facts(Struct, gc=False):
    """Facts about the game. Custom keys are allowed."""

    name: str | None = None
    event: str | None = None
    location: str | None = None
    round: Ordinal | None = None
    started_at: Annotated[str, Meta(description="ISO 8601")] | None = None
    href: Annotated[str, Meta(pattern="^[Hh][Tt][Tt][Pp][Ss]?://[^\\s]")] | None = None


class Pcn(Struct):
    """A game in Portable Chess Notation."""

    setup: Annotated[str, Meta(description="FEEN")]
    moves: Annotated[list[TimedMove], Meta(description="PAN actions with their seconds")] = []
    status: Literal[tuple(SPELLINGS)] | None = None  # type: ignore[valid-type]
    winner: Winner | None = None
    draw_offered_by: Side | None = None
    meta: Facts = msgspec.field(default_factory=Facts)
    sides: Sides = msgspec.field(default_factory=Sides)


_CHOICES = {
    "status": [str(status) for status in Status],
    "winner": ["first", "second", "none"],
    "draw_offered_by": ["first", "second"],
}


def json_schema() -> dict[str, Any]:
    """The JSON Schema of a PCN record."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Pcn)}


def validated(value: object, model: type[T], path: str = "") -> T:
    """`value` as the model's type, or a `schema` error that names the key."""
    try:
        return msgspec.convert(value, model)
    except msgspec.ValidationError as error:
        raise _schema_error(str(error), path) from None
    except UnicodeError:
        raise RecordError(f"{path or 'the record'}: {LONE_SURROGATE}", "schema") from None
    except TypeError:  # msgspec takes whatever can be indexed for a mapping.
        reason = "an object stands where a dictionary is expected"
        raise RecordError(f"{path or 'the record'}: {reason}", "schema") from None


def validate_meta(meta: object) -> None:
    started_at = validated(meta, Facts, "meta").started_at
    if started_at is not None and not is_iso_8601(started_at):
        raise RecordError(
            f"meta.started_at: {quote(started_at)} is not an ISO 8601 date, "
            "like 2025-01-27 or 2025-01-27T15:00:00Z",
            "schema",
        )


def is_iso_8601(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return bool(re.fullmatch("[0-9]{4}(-(0[1-9]|1[0-2]))?", text))
    return True


def _schema_error(message: str, path: str) -> RecordError:
    reason, found, place = message.rpartition(" - at `$")
    if not found:
        reason, place = message, ""
    path = (path + place.rstrip("`")).lstrip(".") or "the record"
    if path in _CHOICES and reason.startswith("Invalid enum value "):
        word = reason.removeprefix("Invalid enum value ").strip("'\"")
        hint = suggest(word.lower(), _CHOICES[path]) or f"; use one of {', '.join(_CHOICES[path])}"
        reason = f"{quote(word)} is not known{hint}"
    elif "regex" in reason:
        reason = "expected " + ("an http or https address" if "href" in path else "a style's name")
    elif re.fullmatch(r"moves\[\d+\]", path):
        reason = 'expected an action and its seconds, like ["e2-e4", 3.5]'
    elif str(sys.float_info.max) in reason:
        reason = "expected a finite number"
    else:
        reason = plain_words(reason)
    move = re.match(r"moves\[(\d+)\]", path)
    return RecordError(f"{path}: {reason}", "schema", int(move[1]) + 1 if move else None)
