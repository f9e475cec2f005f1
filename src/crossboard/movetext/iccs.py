"""Xiangqi moves by their squares, with ranks counted from 0: h2e2, or H2-E2."""

import re
from functools import lru_cache
from unicodedata import normalize

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.movetext import san
from crossboard.movetext.matching import remembered
from crossboard.notation import Action, Square
from crossboard.notation.square import file_name
from crossboard.rules.board import BaseBoard

_MOVE = re.compile(r"([a-p])(1[0-5]|[0-9])[-x]?([a-p])(1[0-5]|[0-9])[+#]?[!?]{0,2}")


@remembered
def parse(text: str) -> list[Square] | None:
    match = _MOVE.fullmatch(normalize("NFKC", text).lower())
    return match and [Square(ord(match[at]) - ord("a"), int(match[at + 1])) for at in (1, 3)]


def read(board: BaseBoard, text: str) -> Action:
    if not (squares := parse(text)):
        raise NotationError(f"{quote(text)} is not a move in ICCS", "bad-action")
    return san.by_squares(board, text, squares[0], squares[1], ())


def write(board: BaseBoard, action: Action) -> str:
    return _name(action)


@lru_cache(maxsize=16_384)
def _name(action: Action) -> str:
    if action.origin is None or action.target is None or action.becomes:
        raise ConversionError(f"ICCS has no way to write {action}")
    return "".join(f"{file_name(at.file)}{at.rank}" for at in (action.origin, action.target))
