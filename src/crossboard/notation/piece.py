"""Pieces and styles: PIN, EPIN, SIN, SNN and QPI."""

import re
from functools import cache, lru_cache
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import NotationError, quote, require_text
from crossboard.notation.side import Side, in_case, side_of

PIN = r"[-+]?[A-Za-z]\^?"
EPIN = PIN + "'?"


class Piece(Struct, frozen=True, cache_hash=True, gc=False):
    """EPIN, or PIN when it is not `foreign`. `letter` is upper case for both sides."""

    letter: str
    side: Side
    state: str = ""
    """The prefix: "+", "-" or nothing."""
    royal: bool = False
    foreign: bool = False
    """Whether it moves in the opponent's style."""

    @staticmethod
    @cache
    def parse(text: str) -> "Piece":
        require_text(text)
        if not re.fullmatch(EPIN, text):
            raise NotationError(f"{quote(text)} is not a piece: write one like K, +r, k^ or S'")
        letter = text.strip("+-^'")
        state = text[0] if text[0] in "+-" else ""
        return Piece(letter.upper(), side_of(letter), state, "^" in text, "'" in text)

    @staticmethod
    def parse_pin(text: str) -> "Piece":
        """Like `parse`, but without EPIN's mark of a foreign style."""
        require_text(text)
        if not re.fullmatch(PIN, text):
            raise NotationError(f"{quote(text)} is not a PIN piece: write one like K, +r or k^")
        return Piece.parse(text)

    def for_side(self, side: Side) -> "Piece":
        return replace(self, side=side)

    @lru_cache(maxsize=1024)  # noqa: B019
    def __str__(self) -> str:
        suffix = ("^" if self.royal else "") + ("'" if self.foreign else "")
        return self.state + in_case(self.letter, self.side) + suffix

    def __repr__(self) -> str:
        return f"Piece.parse({str(self)!r})"


class StyleLetter(Struct, frozen=True):
    """SIN: a style's letter, whose case is the side."""

    letter: str
    side: Side

    @classmethod
    def parse(cls, text: str) -> Self:
        require_text(text)
        if not re.fullmatch("[A-Za-z]", text):
            raise NotationError(f"{quote(text)} is not a style letter: write one like C or s")
        return cls(text.upper(), side_of(text))

    def __str__(self) -> str:
        return in_case(self.letter, self.side)


class StyleName(Struct, frozen=True):
    """SNN: a style's name, in lower case. The later spelling, `Chess960`, names no side."""

    name: str
    side: Side | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        require_text(text)
        if re.fullmatch("(?:[A-Z]+|[a-z]+)[0-9]*", text):
            return cls(text.lower(), side_of(text))
        if re.fullmatch("[A-Z][A-Za-z]+[0-9]*", text):
            return cls(text.lower())
        raise NotationError(f"{quote(text)} is not a style name: write one like CHESS or shogi")

    def __str__(self) -> str:
        return in_case(self.name, self.side) if self.side else self.name.capitalize()


class QualifiedPiece(Struct, frozen=True):
    """QPI: a piece with its style's letter, such as `C:+R`."""

    style: str
    piece: Piece

    @classmethod
    def parse(cls, text: str) -> Self:
        style, piece = split_qualified(text, "[A-Za-z]", "C:+R or s:+p")
        return cls(style.upper(), piece)

    def __str__(self) -> str:
        return f"{in_case(self.style, self.piece.side)}:{self.piece}"


def split_qualified(text: str, style_pattern: str, examples: str) -> tuple[str, Piece]:
    require_text(text)
    match = re.fullmatch(f"({style_pattern}):({PIN})", text)
    if not match:
        raise NotationError(f"{quote(text)} is not a style and a piece, like {examples}")
    style, piece = match[1], Piece.parse(match[2])
    if side_of(style) != piece.side:
        raise NotationError(f"{quote(text)} mixes cases: the style and the piece share a side")
    return style, piece
