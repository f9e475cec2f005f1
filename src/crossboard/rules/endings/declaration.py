"""Shōgi's declaration of an entered king."""

from functools import lru_cache

from crossboard.errors import IllegalMoveError, StyleError
from crossboard.kernel import codes
from crossboard.kernel import declaration as counting
from crossboard.notation import Position, Side
from crossboard.notation.side import Winner, opponent
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.outcome import Outcome
from crossboard.rules.setup import Setup, start_feen

DECLARATION_RULES = (24, 27)


def declare(board: BaseBoard, rule: int) -> Outcome:
    if rule not in DECLARATION_RULES:
        raise IllegalMoveError(f"a declaration follows the 24- or 27-point rule, not {rule}")
    outcome = declaration(board, rule)
    if outcome is None:
        raise IllegalMoveError(f"{board.setup.name(board.turn)} has no declaration")
    return outcome


def declaration(board: BaseBoard, rule: int) -> Outcome | None:
    """What comes of the side to move declaring an entered king, or None if its style cannot."""
    side, state = board.turn, board.machine.state
    if not state.tables.declaration_zone[state.side]:
        return None
    count, points = counting.entered(state, state.side)
    points += points_given(board.setup, side)
    to_win = 31 if rule == 24 else counting.points_to_win(state.side)
    to_draw = 24 if rule == 24 else to_win
    needed = codes.PIECES_TO_DECLARE
    faults = (
        (not counting.has_entered(state, state.side), "its king has not entered the enemy's camp"),
        (board.is_check(), "it is in check"),
        (count < needed, f"it has {count} of {needed} pieces in the camp"),
        (points < to_draw, f"it has {points} of the {to_draw} points needed"),
    )
    who = f"{board.setup.name(side)} declares under the {rule}-point rule"
    for holds, fault in faults:
        if holds:
            return Outcome(None, opponent(side), f"{who}, but {fault}", claim=True)
    winner: Winner = side if points >= to_win else "none"
    return Outcome(None, winner, f"{who} with {points} points", claim=True)


@lru_cache(maxsize=64)
def points_given(setup: Setup, side: Side) -> int:
    """The points of the pieces that a side has given as a handicap, which count for it. The setup
    is a handicap's if it is the usual one, but for pieces of that side that are missing."""
    try:
        usual = Position.parse(start_feen(*setup.pairing.styles))
    except StyleError:
        return 0
    present, whole = set(setup.position.pieces()), set(usual.pieces())
    missing = [piece for _, piece in whole - present]
    if present - whole or any(setup.position.hands) or any(p.side != side for p in missing):
        return 0
    return sum(setup.pairing.rule_of(piece).points for piece in missing)
