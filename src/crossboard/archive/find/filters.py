"""Which games are wanted, as plain values that can go to another process or come from JSON."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from crossboard.errors import NotationError, plain_words, quote, suggest

Count = Annotated[int, Meta(ge=0, le=2**62)]

_REPEATABLE = "player", "tag"
_LISTS = "result", "ending", "style", "outcome", "glyph"
_RANGES = "rating", "first_rating", "second_rating", "date", "plies"


class Filters(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A game must pass them all. docs/finding.md explains them; `Matcher` applies them."""

    player: tuple[str, ...] = ()
    first: str | None = None
    second: str | None = None
    side: str | None = None
    outcome: str | None = None
    rating: str | None = None
    first_rating: str | None = None
    second_rating: str | None = None
    date: str | None = None
    event: str | None = None
    result: str | None = None
    ending: str | None = None
    plies: str | None = None
    time_control: str | None = None
    style: str | None = None
    tag: tuple[str, ...] = ()
    opening: str | None = None
    opening_list: tuple[bytes, ...] = ()
    glyph: str | None = None
    moves: str | None = None
    position: str | None = None
    pattern: str | None = None
    material: str | None = None
    variations: bool = False
    swapped: bool = False
    invert: bool = False
    # These choose among the games that match, in this order.
    unique: bool = False
    unique_moves: bool = False
    sample: Count | None = None
    seed: int = 0
    limit: Count | None = None

    @property
    def drops_copies(self) -> bool:
        return self.unique or self.unique_moves


def filters_from(values: Mapping[str, object]) -> Filters:
    """The values are JSON, options or keywords, in which None is as good as absent."""
    for name in values:
        if name not in Filters.__struct_fields__:
            hint = suggest(str(name), Filters.__struct_fields__)
            raise NotationError(f"there is no filter {quote(str(name))}{hint}")
    plain = {name: _plain(name, value) for name, value in values.items() if value is not None}
    for name, value in plain.items():
        try:
            msgspec.convert({name: value}, Filters)
        except (msgspec.ValidationError, UnicodeError) as error:
            reason = plain_words(str(error).partition(" - at ")[0])
            raise NotationError(reason).about(name.replace("_", " ")) from None
    return msgspec.convert(plain, Filters)


def _plain(name: str, value: object) -> object:
    if name in _REPEATABLE:
        if name == "tag" and isinstance(value, Mapping):
            return [f"{key}={each}" for key, each in value.items()]
        return [value] if isinstance(value, str) else value
    if name in _RANGES and isinstance(value, tuple | list) and len(value) == 2:
        return "..".join("" if each is None else str(each) for each in value)
    if name in _RANGES and (type(value) is int or isinstance(value, date)):
        return str(value)
    if isinstance(value, tuple | list) and all(isinstance(each, str) for each in value):
        separator = {"moves": " ", "pattern": " "} | dict.fromkeys(_LISTS, ",")
        return separator[name].join(value) if name in separator else value
    return str(value) if isinstance(value, str) else value
