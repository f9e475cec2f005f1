"""PCN, the native format."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from crossboard.errors import CrossboardError, RecordError
from crossboard.formats.base import Written
from crossboard.formats.json import syntax
from crossboard.formats.pcn import strict
from crossboard.formats.pcn.fast import split_moves
from crossboard.limits import MAX_GAME_BYTES, MAX_NESTING, check_nesting
from crossboard.notation import Side, Status
from crossboard.notation.side import Winner
from crossboard.record import pcn_annotations
from crossboard.record.model import Record
from crossboard.record.schema import Sides, validate_meta, validated

Filled = Annotated[dict[str, Any], Meta(min_length=1)]


class _Usual(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """A record with nothing odd about it: no unknown key, later spelling, null or empty value.
    Its defaults are None, but the types keep a written null out."""

    setup: str
    moves: Literal[0]
    status: Status = None  # type: ignore[assignment]
    winner: Winner = None  # type: ignore[assignment]
    draw_offered_by: Side = None  # type: ignore[assignment]
    meta: Filled = None  # type: ignore[assignment]
    sides: Filled = None  # type: ignore[assignment]


_decode_usual = msgspec.json.Decoder(_Usual).decode


def read_fast(text: bytes) -> Record | None:
    """The record in one pass, if it is a usual one. The careful way says what is wrong."""
    if (
        len(text) > MAX_GAME_BYTES // 4
        or b"{" not in text[:100]
        or not (parts := split_moves(text))
    ):
        return None
    tree, rest = parts
    try:
        pcn = _decode_usual(rest)
        if rest.count(b":") > 2 and not syntax.kept_every_key(rest, pcn):
            return None
        meta, sides = pcn.meta, pcn.sides
        if meta:
            validate_meta(meta)
        if sides:
            validated(sides, Sides)
        if len(rest) > 2 * MAX_NESTING and rest.count(b"{") + rest.count(b"[") > MAX_NESTING:
            check_nesting({"meta": meta, "sides": sides})
    except (msgspec.DecodeError, CrossboardError, RecursionError, UnicodeError):
        return None
    record = Record(pcn.setup, tree, pcn.status, pcn.winner, meta, sides)
    record.draw_offered_by = pcn.draw_offered_by
    if meta or sides:
        pcn_annotations.taken(record.facts, tree)
        strict.restore(record)
    return record


def from_value(value: Any) -> Record:
    if isinstance(value, dict) and _is_earlier_edition(value):
        raise RecordError(
            "this is an earlier edition of PCN, with moves as arrays of squares or indexes; "
            'only the editions with a FEEN in "setup" can be read',
            "schema",
        )
    record = Record.of_pcn(value)
    strict.restore(record)
    return record


def _is_earlier_edition(value: dict[str, Any]) -> bool:
    if "setup" not in value:
        return bool(value.keys() & {"startpos", "indexes", "starting_position", "previous_moves"})
    moves = value.get("moves")
    move = moves[0] if isinstance(moves, list) and moves else None
    return (
        isinstance(move, list)
        and len(move) > 2
        and isinstance(move[2], str)
        and (type(move[0]) is int or not isinstance(move[1], int | float))
    )


def write(record: Record) -> Written:
    return Written(syntax.dumps(strict.document(record)) + "\n")
