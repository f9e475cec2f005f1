"""Shōgi's declaration of an entered king."""

from crossboard.errors import IllegalMoveError
from crossboard.notation import SIDES
from crossboard.notation.side import Winner, opponent
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.outcome import Outcome

DECLARATION_RULES = (24, 27)
_PIECES_TO_DECLARE = 10


def declare(board: BaseBoard, rule: int) -> Outcome:
    if rule not in DECLARATION_RULES:
        raise IllegalMoveError(f"a declaration follows the 24- or 27-point rule, not {rule}")
    outcome = declaration(board, rule)
    if outcome is None:
        raise IllegalMoveError(f"{board.setup.name(board.turn)} has no declaration")
    return outcome


def declaration(board: BaseBoard, rule: int) -> Outcome | None:
    """What comes of the side to move declaring an entered king, or None if its style cannot."""
    side, index = board.turn, SIDES.index(board.turn)
    style = board.styles[index]
    if not style.endings.declaration or not style.promotion.zone:
        return None
    camp = style.zones[style.promotion.zone].points(index, board.width, board.height)
    entered = [
        board.rule_of(piece)
        for square, piece in board.pieces().items()
        if piece.side == side and (square.file, square.rank) in camp
    ]
    others = [piece for piece in entered if not piece.royal]
    points = sum(piece.points for piece in others) + sum(
        board.rule_of(piece).points * count for piece, count in board.droppable(side).items()
    )
    to_win = 31 if rule == 24 else 28 if side == "first" else 27
    to_draw = 24 if rule == 24 else to_win
    faults = (
        (len(others) == len(entered), "its king has not entered the enemy's camp"),
        (board.is_check(), "it is in check"),
        (len(others) < _PIECES_TO_DECLARE, f"it has {len(others)} of 10 pieces in the camp"),
        (points < to_draw, f"it has {points} of the {to_draw} points needed"),
    )
    who = f"{board.setup.name(side)} declares under the {rule}-point rule"
    for holds, fault in faults:
        if holds:
            return Outcome(None, opponent(side), f"{who}, but {fault}", claim=True)
    winner: Winner = side if points >= to_win else "none"
    return Outcome(None, winner, f"{who} with {points} points", claim=True)
