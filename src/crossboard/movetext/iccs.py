"""Xiangqi moves by their squares, with ranks counted from 0: h2e2, or H2-E2."""

import re
from unicodedata import normalize

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.movetext import san
from crossboard.notation import Action, Square
from crossboard.notation.square import file_name
from crossboard.rules.board import BaseBoard

_MOVE = re.compile(r"([a-p])(1[0-5]|[0-9])[-x]?([a-p])(1[0-5]|[0-9])[+#]?[!?]{0,2}")


def read(board: BaseBoard, text: str) -> Action:
    match = _MOVE.fullmatch(normalize("NFKC", text).lower())
    if not match:
        raise NotationError(f"{quote(text)} is not a move in ICCS", "bad-action")
    origin, target = (Square(ord(match[at]) - ord("a"), int(match[at + 1])) for at in (1, 3))
    return san.by_squares(board, text, origin, target, ())


def write(board: BaseBoard, action: Action) -> str:
    if action.origin is None or action.target is None or action.becomes:
        raise ConversionError(f"ICCS has no way to write {action}")
    return "".join(f"{file_name(at.file)}{at.rank}" for at in (action.origin, action.target))
