"""CELL: a square, such as `e4`, `ab12` or `a1A`."""

import re
from functools import lru_cache
from typing import Self

from msgspec import Struct

from crossboard.errors import NotationError, TooLargeError, quote, require_text
from crossboard.limits import MAX_DIGITS, read_number

CELL = "[a-z]+[1-9][0-9]*[A-Z]*"
_PARTS = re.compile("([a-z]+)([1-9][0-9]*)([A-Z]*)")


class Square(Struct, frozen=True, cache_hash=True, gc=False):
    """Coordinates count from 0, at the first side's left corner. A flat board has no `layer`."""

    file: int
    rank: int
    layer: int | None = None

    @classmethod
    @lru_cache(maxsize=1024)
    def parse(cls, text: str) -> Self:
        require_text(text)
        match = _PARTS.fullmatch(text)
        if not match:
            raise NotationError(f"{quote(text)} is not a square: write a file and a rank, like e4")
        file, rank, layer = match.groups()
        return cls(_index(file), read_number(rank) - 1, _index(layer.lower()) if layer else None)

    @lru_cache(maxsize=1024)  # noqa: B019
    def __str__(self) -> str:
        layer = "" if self.layer is None else file_name(self.layer).upper()
        return f"{file_name(self.file)}{self.rank + 1}{layer}"

    def __repr__(self) -> str:
        return f"Square.parse({str(self)!r})"


def file_name(index: int) -> str:
    """a … z, then aa, ab and so on."""
    name = ""
    while index >= 0:
        index, last = divmod(index, 26)
        name = chr(ord("a") + last) + name
        index -= 1
    return name


def _index(letters: str) -> int:
    if len(letters) > MAX_DIGITS:
        raise TooLargeError(f"a square has {len(letters):,} letters; the limit is {MAX_DIGITS}")
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("a") + 1
    return number - 1
