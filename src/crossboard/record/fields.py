"""Whether the fields of a record, which a program may have set to anything, are of their types."""

from typing import Any

import msgspec

from crossboard.errors import Problem, RecordError, kind_of
from crossboard.limits import MAX_NESTING, too_deep
from crossboard.record.model import Record
from crossboard.record.schema import LONE_SURROGATE, Pcn, validated

_TYPES: dict[str, tuple[Any, str]] = {
    "setup": (str, "a FEEN, as text"),
    "facts": (dict, "a dictionary"),
    "sides": (dict, "a dictionary"),
    "extra": (dict, "a dictionary"),
    "problems": (tuple | list, "a tuple of Problems"),
    "index": (int, "a whole number"),
    "line": (int, "a whole number"),
}


def require_types(record: Record) -> None:
    """Raises a `schema` error that names the field. It leaves the insides of `meta`, `sides` and
    `extra` to the referee, and to `require_json`."""
    for field, (expected, words) in _TYPES.items():
        if not isinstance(value := getattr(record, field), expected):
            raise wrong_field(field.replace("facts", "meta"), words, value)
    for problem in record.problems:
        if not isinstance(problem, Problem):
            raise wrong_field("problems", "Problems", problem)
    for side, player in record.sides.items():
        if not isinstance(player, dict | None):
            raise wrong_field(f"sides.{side}", "a dictionary", player)
    for key in record.extra:
        if not isinstance(key, str):
            raise wrong_field("extra", "text as each key", key)
    keys = "setup", "status", "winner", "draw_offered_by"
    fields = {key: getattr(record, key) for key in keys}
    if isinstance(record.status, str):
        fields["status"] = str(record.status)
    validated(fields, Pcn)
    if record._views is not None:
        record._views.require_sound_moves()


def require_json(value: object, path: str, depth: int = 1) -> None:
    """Raises a `schema` error that names the first part which JSON cannot hold."""
    if depth > MAX_NESTING:
        raise too_deep().about(path[:40])
    if isinstance(value, list | tuple):
        for index, item in enumerate(value):
            require_json(item, f"{path}[{index}]", depth + 1)
    elif isinstance(value, dict):
        for key, item in value.items():
            if not _encodes({key: 0}):
                raise wrong_field(path, "text as each key", key)
            require_json(item, f"{path}.{key}", depth + 1)
    elif not _encodes(value):
        if isinstance(value, str):
            raise RecordError(f"{path}: {LONE_SURROGATE}", "schema")
        raise wrong_field(path, "text, a number, a list or a dictionary", value)


def wrong_field(path: str, expected: str, value: object) -> RecordError:
    return RecordError(f"{path}: expected {expected}, got {kind_of(value)}", "schema")


def _encodes(value: object) -> bool:
    try:
        msgspec.json.encode(value)
    except (TypeError, ValueError, OverflowError, RecursionError):
        return False
    return True
