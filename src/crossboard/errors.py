"""The errors that crossboard raises, and the problems that it reports."""

from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

_PLAIN_WORDS = {
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "null",
    "Object missing required field": "lacks the key",
    "Object contains unknown field": "has the unknown key",
}


class Problem(Struct, frozen=True):
    """One thing wrong with a record. `ply` is 0 for the setup and None for the whole record."""

    severity: Literal["error", "warning"]
    code: str
    ply: int | None
    message: str
    line: int | None = None
    """The line of the file, if the message names it."""
    reason: str | None = None
    """The message without the move or the line that it starts with."""
    move: str | None = None
    """As the file wrote it, if a reader could not play it."""
    comment: str | None = None
    """The file's comment on that move."""

    def at_line(self, line: int) -> "Problem":
        """With the line in its message, unless it has one already or none is known."""
        if self.line or not line:
            return self
        reason = self.reason or self.message
        return replace(self, message=f"line {line}: {self.message}", line=line, reason=reason)


class CrossboardError(ValueError):
    """The base of every error that bad input causes. Its fields are those of a `Problem`."""

    code = "error"
    line: int | None = None

    def __init__(self, message: str, code: str | None = None, ply: int | None = None) -> None:
        super().__init__(message)
        self.code = code or self.code
        self.ply = ply
        self.reason = message

    def about(self, subject: object, joint: str = ": ") -> Self:
        """Word the message anew, as the subject and then the reason."""
        self.args = (f"{subject}{joint}{self.reason}",)
        return self

    def at_line(self, line: int) -> Self:
        if line and not self.line:
            self.args, self.line = (f"line {line}: {self}",), line
        return self

    def as_problem(self) -> Problem:
        return Problem("error", self.code, self.ply, str(self), self.line, self.reason)


class NotationError(CrossboardError):
    """A text is not a square, piece, action or position."""

    code = "syntax"


class RecordError(CrossboardError):
    """A game cannot be read."""

    code = "syntax"


class TooLargeError(CrossboardError):
    """The input is past one of the limits."""

    code = "too-large"


class StyleError(CrossboardError):
    """A style is unknown, or its file is wrong."""

    code = "unknown-style"


class SetupError(CrossboardError):
    """A well-formed position cannot be played from."""

    code = "illegal-setup"


class IllegalMoveError(CrossboardError):
    """A well-formed move is against the rules."""

    code = "illegal-move"
    is_out_of_reach = False
    """Whether the piece could not go that way even on an empty board."""


class AmbiguousMoveError(IllegalMoveError):
    """A move's text fits more than one legal move."""

    code = "ambiguous"


class ConversionError(CrossboardError):
    """A format or a picture cannot hold this game."""

    code = "conversion"


class EngineError(CrossboardError):
    """An engine cannot be started, or does not do as its protocol says."""

    code = "engine"


class MissingExtraError(CrossboardError, ImportError):
    """An optional dependency is not installed."""

    code = "missing-extra"


class ConversionWarning(UserWarning):
    """A format has no place for part of a game, so it was left out."""


class NetworkWarning(UserWarning):
    """The opponent plays without a network that the user has trained."""


class EditWarning(UserWarning):
    """An edit left no place for part of a game, or gave it a move that cannot be played."""


def require_type(name: str, value: object, expected: Any, words: str) -> None:
    """For an argument of a public function. `expected` is as `isinstance` takes it."""
    if not isinstance(value, expected):
        raise TypeError(f"{name}: expected {words}, got {kind_of(value)}")


def require_text(text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(f"expected text to parse, got {kind_of(text)}")


def kind_of(value: object) -> str:
    """A value of the wrong type, for a message."""
    if isinstance(value, str):
        return f"the text {quote(value, 30)}"
    return "None" if value is None else type(value).__name__


def import_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import an optional dependency, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra. In a clone of crossboard, run "
            f"pip install '.[{extra}]'; where crossboard is installed, "
            f"pip install 'crossboard[{extra}]'"
        ) from error


def quote(text: str, limit: int = 60) -> str:
    """A user's text for a message: quoted, escaped, and cut short if it is long."""
    return repr(text if len(text) <= limit else text[:limit] + "…")


def suggest(word: str, known: Iterable[str]) -> str:
    """A "did you mean" clause for the end of a message, or nothing if no known word is close."""
    from difflib import get_close_matches

    close = get_close_matches(word[:60], list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def plain_words(message: str) -> str:
    """One of msgspec's validation messages, without Python's names for types."""
    message = message.replace(" | null`", "`")
    for jargon, plain in _PLAIN_WORDS.items():
        message = message.replace(jargon, plain)
    return message[0].lower() + message[1:200]
