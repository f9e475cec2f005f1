"""PAN: one action, such as `e2-e4`, `P*e5` or `...`."""

import re
from functools import lru_cache
from typing import Literal, Self

from msgspec import Struct

from crossboard.errors import NotationError, quote, require_text
from crossboard.notation.piece import EPIN, Piece
from crossboard.notation.square import CELL, Square

Kind = Literal[
    "move", "capture", "special", "static-capture", "drop", "drop-capture", "transform", "pass"
]

_OPERATORS: dict[Kind, str] = {
    "move": "-",
    "capture": "+",
    "special": "~",
    "static-capture": "+",
    "drop": "*",
    "drop-capture": ".",
    "transform": "",
}
_KINDS: dict[str, Kind] = {
    "-": "move",
    "+": "capture",
    "~": "special",
    "*": "drop",
    ".": "drop-capture",
}
_MOVEMENT = rf"({CELL})([-+~])({CELL})(?:=({EPIN}))?"
_DROP = rf"({EPIN})?([*.])({CELL})(?:=({EPIN}))?"


class Action(Struct, frozen=True, cache_hash=True, gc=False):
    """`piece` is the one dropped, where the text names it; `becomes` follows the `=`."""

    kind: Kind
    origin: Square | None = None
    target: Square | None = None
    piece: Piece | None = None
    becomes: Piece | None = None

    @classmethod
    @lru_cache(maxsize=16_384)
    def parse(cls, text: str) -> Self:
        require_text(text)
        if match := re.fullmatch(_MOVEMENT, text):
            origin, target = Square.parse(match[1]), Square.parse(match[3])
            if origin == target:
                raise _refusal(text, "it starts and ends on one square")
            return cls(_KINDS[match[2]], origin, target, None, _piece(match[4]))
        if match := re.fullmatch(_DROP, text):
            target = Square.parse(match[3])
            return cls(_KINDS[match[2]], None, target, _piece(match[1]), _piece(match[4]))
        if match := re.fullmatch(rf"\+({CELL})", text):
            return cls("static-capture", target=Square.parse(match[1]))
        if match := re.fullmatch(f"({CELL})=({EPIN})", text):
            return cls("transform", target=Square.parse(match[1]), becomes=_piece(match[2]))
        if text == "...":
            return cls("pass")
        raise _refusal(text, "write it like e2-e4, d1+f3, e1~g1, P*e5 or e7-e8=Q")

    @lru_cache(maxsize=16_384)  # noqa: B019
    def __str__(self) -> str:
        if self.kind == "pass":
            return "..."
        becomes = f"={self.becomes}" if self.becomes else ""
        return f"{self.origin or self.piece or ''}{_OPERATORS[self.kind]}{self.target}{becomes}"

    def __repr__(self) -> str:
        return f"Action.parse({str(self)!r})"


def _piece(text: str | None) -> Piece | None:
    return Piece.parse(text) if text else None


def _refusal(text: str, reason: str) -> NotationError:
    return NotationError(f"{quote(text)} is not a PAN action: {reason}", "bad-action")
