"""Shogi's Western notation: P-76, Bx22+, G58-48, S*52, and with letters for ranks, P7g-7f."""

import re
from unicodedata import normalize

from crossboard.errors import ConversionError, IllegalMoveError, NotationError, quote
from crossboard.movetext import japanese, squares
from crossboard.movetext.matching import legal, mover_of, remembered, squares_of, style_of, the_one
from crossboard.notation import Action, Piece, Square
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Size

PASS = "pass"

_SQUARE = "1?[0-9](?:[a-p]|,1?[0-9])|[1-9]{2}"
_MOVE = lazy(
    rf"(?i)[{japanese.MARKS}]?(?P<piece>\+?[A-Z])\(?(?P<origin>{_SQUARE})?\)?(?P<sign>[-–x×:*'’]?)"
    rf"(?P<target>{_SQUARE}|(?<=[x×]))(?P<end>\+|=[A-Z]?)?[!?]{{0,2}}"
)


@remembered
def parse(text: str) -> re.Match[str] | str | None:
    return PASS if text.lower() == PASS else _MOVE.fullmatch(normalize("NFKC", text))


def read(board: BaseBoard, text: str) -> Action:
    """A capture with no square takes the piece that has just moved."""
    if not (match := parse(text)):
        raise NotationError(f"{quote(text)} is not a move in Western notation", "bad-action")
    if isinstance(match, str):
        return legal(board, Action("pass"), text)
    piece, end = Piece.parse(match["piece"].upper()), (match["end"] or "").upper()
    if not style_of(board).key_of(piece):
        raise NotationError(f"{quote(text)}: {style_of(board).name} has no {piece}", "bad-action")
    own, last = piece.for_side(board.turn), board.last_action
    target = _square(board, match["target"], text) if match["target"] else last and last.target
    if not target:
        raise IllegalMoveError("there is no move before it to take back on").about(text)
    becomes = japanese.promoted(board, own) if end == "+" else None
    if len(end) > 1:
        becomes = Piece(end[1], board.turn)
    if match["sign"] in tuple("*'’"):
        return legal(board, Action("drop", None, target, own, becomes), text)
    origins = squares_of(board, piece)
    if match["origin"]:
        if (origin := _square(board, match["origin"], text)) not in origins:
            reason = f"there is no {board.rule_of(own).name} on {match['origin']}"
            raise IllegalMoveError(reason, "no-piece").about(text)
        origins = [origin]
    moves = [move for move in board.moves_to(target, piece) if move.origin in origins]
    # Where a piece must promote, people leave the sign out.
    if end or not all(move.becomes for move in moves):
        moves = [move for move in moves if move.becomes == becomes]
    attempts = (
        Action("capture" if board[target] else "move", at, target, None, becomes)
        for at in origins
        if at != target
    )
    return the_one(board, text, moves, attempts)


def _square(board: BaseBoard, name: str, text: str) -> Square:
    file, rank = name.split(",") if "," in name else (name[:-1], name[-1].lower())
    number = int(rank) if rank.isdigit() else ord(rank) - ord("a") + 1
    return japanese.square_at(board, int(file), number, text)


def write(board: BaseBoard, action: Action) -> str:
    origin, target = action.origin, action.target
    if target is None:
        return PASS
    piece = mover_of(board, action, "Western notation")
    if action.kind not in ("move", "capture", "drop") or piece.foreign:
        raise ConversionError(f"Western notation has no way to write {action}")
    key = style_of(board).key_of(piece) or piece.letter
    if origin is None:
        return f"{key}*{_numbers(target, board.size)}{_promotion(piece, action)}"
    moves = board.moves_to(target, Piece.parse(key))
    start = _numbers(origin, board.size) if any(move.origin != origin for move in moves) else ""
    declines = not action.becomes and any(move.becomes for move in moves if move.origin == origin)
    end = "=" if declines else _promotion(piece, action)
    return (
        f"{key}{start}{'x' if action.kind == 'capture' else '-'}{_numbers(target, board.size)}{end}"
    )


def _numbers(square: Square, size: Size) -> str:
    return squares.write(square, "western", size)


def _promotion(piece: Piece, action: Action) -> str:
    if not action.becomes:
        return ""
    return "+" if action.becomes.letter == piece.letter else f"={action.becomes.letter}"
