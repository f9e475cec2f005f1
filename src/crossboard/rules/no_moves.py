"""Why the side to move has no legal move, and who has won by it."""

from crossboard.kernel import codes, goals
from crossboard.notation import SIDES, Status
from crossboard.notation.side import Winner, opponent
from crossboard.rules.view import BoardView
from crossboard.styles.starts import starts_with_royal
from crossboard.styles.words import spaced

Ending = tuple[Status | None, Winner, str]
"""An `Outcome`'s status, winner and reason."""

_WINNERS: tuple[Winner, ...] = (*SIDES, "none")


def ending(board: BoardView) -> Ending | None:
    if board.has_move():
        return None
    if code := board.machine.ending():
        return _by_goal(board, code & ~codes.WINNER, code & codes.WINNER)
    side, who = board.turn, board.setup.name(board.turn)
    if board.is_check():
        return Status.CHECKMATE, opponent(side), f"{who} is checkmated"
    rule = board.styles[side == "second"].endings.stalemate
    winner: Winner = side if rule == "win" else opponent(side)
    if not (board.machine.state.army(SIDES.index(side)) or board.droppable(side)):
        return Status.STALETURN, winner, f"{who} has no pieces left"
    winner = "none" if rule == "draw" else winner
    if board.styles[side == "second"].endings.stalemate_by_count:
        winner = _WINNERS[goals.side_with_fewer(board.machine.state)]
    if board.royal_square(side):
        return Status.STALEMATE, winner, f"{who} is stalemated"
    return Status.STALETURN, winner, f"{who} has no move"


def is_final(board: BoardView) -> bool:
    """Whether there is no move, and no record may say otherwise. A side whose royal piece was
    left out is part of a problem or a diagram, and its having no move binds nobody."""
    side = SIDES.index(board.turn)
    return not board.has_move() and bool(
        board.royal_square(board.turn)
        or board.machine.ending()
        or not starts_with_royal(board.styles[side], side)
    )


def drawn(board: BoardView, status: Status | None, reason: str) -> Ending:
    """A draw, unless the styles settle one on points."""
    if not board.setup.pairing.points:
        return status, "none", reason
    state = board.machine.state
    first, second = (goals.half_points(state, side) / 2 for side in (0, 1))
    score = f"{board.setup.name('first')} has {first:g} points to {second:g}"
    return status, _WINNERS[goals.winner_of_a_draw(state)], f"{reason}, and {score}"


def _by_goal(board: BoardView, cause: int, winner: int) -> Ending:
    if cause == codes.BIKJANG:
        passer = board.setup.name(opponent(board.turn))
        return drawn(board, None, f"{passer} has passed in bikjang")
    if cause == codes.BOTH_PASSED:
        return drawn(board, None, "both sides have passed")
    if winner == codes.DRAWN:
        return None, "none", "both sides have reached the goal"
    state, side = board.machine.state, SIDES[winner]
    who, loser = board.setup.name(side), board.setup.name(opponent(side))
    if cause == codes.CHECKS_GIVEN:
        count = state.checks_given(winner)
        return None, side, f"{who} has given {count} check{'s' if count > 1 else ''}"
    if cause == codes.GOAL_REACHED:
        goal, square = board.styles[winner].endings.goal, goals.arrival(state, winner)
        name = board.rule_of(codes.piece_of(state.shown_at(square))).name
        zone = spaced(goal.zone if goal else "")
        return (
            None,
            side,
            f"the {name} of {who} has reached the {zone}, on {codes.square_at(square)}",
        )
    style = board.styles[1 - winner]
    royal = style.pieces[style.royal_key].name if style.royal_key else "royal piece"
    if cause == codes.BARED:
        return Status.BARE_KING, side, f"the {royal} of {loser} is bare"
    if cause == codes.ROYAL_LOST:
        return Status.MARE_KING, side, f"{loser} has lost its {royal}"
    return Status.MARE_KING, side, _lost_kind(board)


def _lost_kind(board: BoardView) -> str:
    state = board.machine.state
    side = state.side ^ 1 if goals.lost_kind(state, state.side ^ 1) else state.side
    kind, left = goals.lost_kind(state, side), state.tables.vital_floor[side]
    name = "piece"
    if kind != codes.ALL_KINDS:
        name = board.rule_of(codes.piece_of(state.tables.kind.index(kind))).name
    amount = f"only {left} {name}{'s' if left > 1 else ''}" if left else f"no {name}"
    return f"{board.setup.name(SIDES[side])} has {amount} left"
