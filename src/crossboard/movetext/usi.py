"""Moves as shogi engines write them: 7g7f, 8h2b+, P*5e."""

import re
from functools import lru_cache

from crossboard.errors import ConversionError, IllegalMoveError, NotationError, quote
from crossboard.movetext import squares
from crossboard.movetext.japanese import promoted, square_at
from crossboard.movetext.matching import legal, remembered
from crossboard.notation import Action, Piece, Square
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Size

PASS = "pass"

_SQUARE = "1?[0-9][a-p]"
_MOVE = re.compile(
    rf"{PASS}|(?:(?P<origin>{_SQUARE})|(?P<piece>[a-z]'?)\*)({_SQUARE})(?P<sign>[+=])?"
)


@remembered
def parse(text: str) -> re.Match[str] | None:
    return _MOVE.fullmatch(text.lower())


def read(board: BaseBoard, text: str) -> Action:
    return legal(board, as_written(board, text), text)


def as_written(board: BaseBoard, text: str) -> Action:
    """The action that a text says, legal or not."""
    if not (match := parse(text)):
        raise NotationError(f"{quote(text)} is not a move in USI", "bad-action")
    if match[0] == PASS:
        return Action("pass")
    target = _square(board, match[3], text)
    if match["piece"]:
        piece = Piece.parse(match["piece"]).for_side(board.turn)
        becomes = promoted(board, piece) if match["sign"] == "+" else None
        return Action("drop", None, target, piece, becomes)
    origin = _square(board, match["origin"], text)
    if origin == target:
        raise IllegalMoveError("it starts and ends on one square").about(text)
    mover = board[origin]
    becomes = promoted(board, mover) if mover and match["sign"] == "+" else None
    return Action("capture" if board[target] else "move", origin, target, None, becomes)


def _square(board: BaseBoard, name: str, text: str) -> Square:
    return square_at(board, int(name[:-1]), ord(name[-1]) - ord("a") + 1, text)


def write(board: BaseBoard, action: Action) -> str:
    return _name(action, board.size)


@lru_cache(maxsize=16_384)
def _name(action: Action, size: Size) -> str:
    origin, target, piece = action.origin, action.target, action.piece
    if target is None:
        return PASS
    if action.kind not in ("move", "capture", "drop") or not (origin or piece):
        raise ConversionError(f"USI has no way to write {action}")
    start = squares.write(origin, "usi", size) if origin else ""
    if piece:
        start = piece.letter + ("'*" if piece.foreign else "*")
    return start + squares.write(target, "usi", size) + ("+" if action.becomes else "")
