"""A repeated position, and who is to blame for it."""

from crossboard.kernel import codes
from crossboard.kernel.repetition import Arbiter
from crossboard.notation import SIDES, Action, Status
from crossboard.notation.side import opponent
from crossboard.rules import no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.outcome import Outcome

_SHUTTLE_PLIES = 9
_CAUSES = {
    codes.PERPETUAL_CHECK: "by {}'s perpetual check",
    codes.PERPETUAL_CHASE: "by {}'s perpetual chase",
    codes.LOST_BY_REPEATING: "which loses for {}",
}


def outcome(board: BaseBoard) -> Outcome | None:
    rule, history = board.setup.pairing.repetition, board.machine.history
    if not rule.claim or history.seen < min(rule.claim, rule.automatic or rule.claim):
        return None
    times = min(history.seen, rule.automatic or rule.claim)
    is_claim = times != rule.automatic
    reason = f"the position has occurred {times} times"
    # The arbiter tries moves, and other threads may be reading this board.
    copy = board.copy()
    copy.machine.state.reserve(4)
    arbiter = Arbiter(copy.machine.generator, copy.machine.history)
    ruling = arbiter.ruling(history.plies_repeated(rule.claim if is_claim else times))
    if cause := _CAUSES.get(ruling & ~codes.WINNER):
        winner = SIDES[ruling & codes.WINNER]
        reason += f", {cause.format(board.setup.name(opponent(winner)))}"
        return Outcome(Status.REPETITION, winner, reason, is_claim)
    return Outcome(*no_moves.drawn(board, Status.REPETITION, reason), is_claim)


def back_and_forth(board: BaseBoard) -> Outcome | None:
    """Modern janggi's rule: after a piece has come to a square, it may not leave it and come back
    twice in a row. One that is kept to a zone may, and so may any in answer to a check."""
    side = opponent(board.turn)
    if board.ply < _SHUTTLE_PLIES or not board.styles[side == "second"].endings.back_and_forth:
        return None
    last, *earlier, arrival = map(Action.parse, board.played(board.ply - _SHUTTLE_PLIES)[::-2])
    ends = last.origin, last.target
    piece = board[last.target] if last.origin and last.target else None
    if (
        not piece
        or board.rule_of(piece).stays_in
        or board.halfmove_clock < _SHUTTLE_PLIES
        or [(each.origin, each.target) for each in earlier] != [ends[::-1], ends, ends[::-1]]
        or arrival.target != last.target
    ):
        return None
    before = board.copy()
    for ply in range(_SHUTTLE_PLIES - 2):
        before.pop()
        if ply % 2 == 0 and before.is_check():
            return None
    reason = f"{board.setup.name(side)} has moved its {board.rule_of(piece).name} back and forth"
    return Outcome(Status.REPETITION, board.turn, reason, claim=True)
