"""JSON as people write it: with comments, and with errors that give the line."""

import re
from typing import Any

import msgspec

from crossboard.errors import Problem, RecordError, quote
from crossboard.limits import MAX_DIGITS, MAX_NESTING, read_number, too_deep

_STRING = r'"(?>[^"\\\n]++|\\.)*+"?'
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*")
_KEY_OR_BRACE = re.compile(rf"({_STRING})(\s*+:)?|[{{}}]")
_LISTS = "moves", "plies"
_ENDLESS_NUMBER = re.compile(rf"[0-9](?<![0-9][0-9])[0-9]{{{MAX_DIGITS}}}")
_LIMITED = re.compile(rf"{_STRING}|[\[\]{{}}]|[0-9]++")


def decode(text: str, line: int) -> tuple[Any, tuple[Problem, ...]]:
    """The value, and warnings."""
    text = text.lstrip("\ufeff")
    warnings: tuple[Problem, ...] = ()
    bare = _COMMENT.sub(lambda match: match[1] or "", text) if "//" in text else text
    if len(bare) < len(text):
        first = next(match for match in _COMMENT.finditer(text) if not match[1])
        at = line + text.count("\n", 0, first.start())
        message = "JSON has no // comments, so other programs may refuse this file"
        warnings = (Problem("warning", "notation", None, message).at_line(at),)
    if _ENDLESS_NUMBER.search(bare):
        _check_limits(bare)
    try:
        value = msgspec.json.decode(bare)
        has_every_key = kept_every_key(bare.encode(), value)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        _check_limits(bare)
        raise _syntax_error(str(error), bare, line) from None
    return value, warnings if has_every_key else warnings + _repeated_key(bare, line)


def kept_every_key(text: bytes, value: object) -> bool:
    """A decoder keeps only the last of two equal keys. Each key has its colon."""
    return text.count(b":") == msgspec.json.encode(value).count(b":")


def _repeated_key(text: str, line: int) -> tuple[Problem, ...]:
    """A warning of the first. To lose a list of moves is an error."""
    objects: list[set[str]] = []
    warnings: tuple[Problem, ...] = ()
    for match in _KEY_OR_BRACE.finditer(text):
        if match[0] == "{":
            objects.append(set())
        elif match[0] == "}":
            objects.pop()
        elif match[2] and (key := msgspec.json.decode(match[1])) not in objects[-1]:
            objects[-1].add(key)
        elif match[2] and ((is_fatal := len(objects) == 1 and key in _LISTS) or not warnings):
            at = line + text.count("\n", 0, match.start())
            message = f"the key {quote(key)} is given twice"
            if is_fatal:
                raise RecordError(message, "schema").at_line(at)
            warnings = (
                Problem("warning", "notation", None, f"{message}; the last is taken").at_line(at),
            )
    return warnings


def _check_limits(text: str) -> None:
    depth = 0
    for match in _LIMITED.finditer(text):
        token = match[0]
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_NESTING:
            raise too_deep()
        if len(token) > MAX_DIGITS and token.isdigit():
            read_number(token)  # This raises the error for too many digits.


def _syntax_error(message: str, text: str, line: int) -> RecordError:
    data = text.encode(errors="replace").rstrip()
    if "out of range" in message:
        return RecordError("a number is too large to be finite", "schema").at_line(line)
    match = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", message, re.DOTALL)
    offset = min(int(match[2]), len(data)) if match else len(data)
    start = data.rfind(b"\n", 0, offset) + 1
    column = len(data[start:offset].decode(errors="ignore")) + 1
    near = data[offset : offset + 20].decode(errors="ignore").partition("\n")[0]
    at = f" at {quote(near)}" if near else ""
    reason = match[1] + at if match else "it ends before the record does"
    error = RecordError(f"this is not JSON: {reason}")
    error.line = line + data.count(b"\n", 0, offset)
    return error.about(f"line {error.line}, column {column}")


def dumps(value: Any, indent: str = "") -> str:
    """Indented, but with each move and each short list or object on one line."""
    flat = msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    if not value or not isinstance(value, dict | list) or (indent and len(indent + flat) < 80):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        items = [f"{inner}{dumps(key)}: {dumps(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    return "[\n" + ",\n".join(inner + dumps(item, inner) for item in value) + f"\n{indent}]"
