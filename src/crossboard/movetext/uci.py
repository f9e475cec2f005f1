"""Moves as chess engines write them: e2e4, e7e8q, N@f3."""

import re
from functools import lru_cache

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.movetext import fen, san
from crossboard.movetext.matching import mover_of, remembered, style_of
from crossboard.notation import Action, Square
from crossboard.rules.board import BaseBoard

_MOVE = re.compile(r"([a-p][1-9][0-9]?)([a-p][1-9][0-9]?)([-a-z+])?")
_FROM_XIANGQI = str.maketrans("BN", "EH")  # A drop has the letter that a FEN has.


@remembered
def parse(text: str) -> re.Match[str] | None:
    return re.fullmatch(r"0000|\+?[A-Za-z]@[a-p][1-9][0-9]?", text) or _MOVE.fullmatch(text.lower())


def read(board: BaseBoard, text: str) -> Action:
    if not (match := parse(text)):
        raise NotationError(f"{quote(text)} is not a move in UCI", "bad-action")
    if match.re is not _MOVE:
        is_xiangqi = style_of(board).fen == "xiangqi"
        return san.read(board, text.translate(_FROM_XIANGQI) if is_xiangqi else text)
    becomes = _meant_by(board, match[3]) if match[3] else ()
    if match[3] and not becomes:
        raise NotationError(f"{quote(text)} promotes to no known piece", "bad-action")
    return san.by_squares(board, text, Square.parse(match[1]), Square.parse(match[2]), becomes)


def write(board: BaseBoard, action: Action) -> str:
    if action.origin and not action.becomes:
        return _squares(action)
    if action.kind == "pass":
        royal = board.setup.pairing.passes_with_royal and board.royal_square(board.turn)
        return f"{royal}{royal}" if royal else "0000"
    piece = mover_of(board, action, "UCI")
    if piece.foreign:
        raise ConversionError(f"UCI has no letter for a piece of the other style, as in {action}")
    if not action.becomes or action.kind == "drop":
        letter = piece.letter.translate(fen.TO_XIANGQI if style_of(board).fen == "xiangqi" else {})
        return f"{'+' if action.becomes else ''}{letter}@{action.target}"
    # As in Fairy-Stockfish, + is the piece's own promoted form, and - the way back. Any other goes
    # by its letter.
    name, rule = san.promotion_letter(board, action), board.rule_of(piece)
    choices, letter = rule.promotes_to, name[-1].lower()
    key = style_of(board).key_of(action.becomes) or ""
    if (name[0] == "+" and len(choices) == 1) or (
        key == f"+{piece.letter}" and style_of(board).fen != "makruk"
    ):
        letter = "+"
    elif choices == (piece.letter,):
        letter = "-"
    meant = next((key for key in _meant_by(board, letter) if key in choices), None)
    if meant and meant != key and len(choices) > 1:
        raise ConversionError(f"UCI has no name for {action}, since its letter stands for {meant}")
    return _squares(action) + letter


@lru_cache(maxsize=16_384)
def _squares(action: Action) -> str:
    return f"{action.origin or action.target}{action.target}"


def _meant_by(board: BaseBoard, letter: str) -> tuple[str, ...]:
    """The pieces that a promotion's letter may stand for, those with no prefix first."""
    if letter in "+-":
        return tuple(key for key in style_of(board).pieces if key[:-1] == letter.strip("-"))
    pieces = san.dialect_of(style_of(board)).pieces
    names = sorted((name for name in pieces if letter.upper() in (name[:1], name[-1:])), key=len)
    return tuple(key for name in names for key in pieces[name])
