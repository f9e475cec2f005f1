"""What a person means by a move that they type, beside a board whose squares are labelled."""

import re
from unicodedata import normalize

from crossboard.api.board import Board
from crossboard.notation import Action

_BY_SQUARES = re.compile(r"([a-p][0-9]{1,2})\s*([-x+]?)\s*([a-p][0-9]{1,2})([+#]?)[!?]{0,2}")
_DECLINES = "=", "不成", "生"


def meanings(board: Board, text: str) -> list[Action]:
    """The legal move that a text says. If it says nothing of a promotion that the move may have,
    each promotion follows, and the person should be asked."""
    text = text.strip()
    declines = text.endswith(_DECLINES) or "不成" in text
    action = _read(board, text.removesuffix("="))
    if action.becomes or declines:
        return [action]
    way = action.origin, action.target, action.piece
    alike = (each for each in board.legal_moves() if (each.origin, each.target, each.piece) == way)
    return [action, *(each for each in alike if each.becomes)]


def _read(board: Board, text: str) -> Action:
    """Two squares are those on the board's edge, in every style. `Board.parse_move` would take
    them in xiangqi for ICCS, whose ranks count from 0."""
    match = _BY_SQUARES.fullmatch(normalize("NFKC", text).lower())
    notation = board.styles[board.turn == "second"].notation
    if not match or notation == "san":
        return board.parse_move(text)
    promotes = match[4] == "+" and notation == "japanese"
    return board.parse_move(match[1] + match[3] + ("+" if promotes else ""), "uci")
