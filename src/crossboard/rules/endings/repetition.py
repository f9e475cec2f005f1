"""A repeated position, and who is to blame for it."""

from crossboard.kernel import codes
from crossboard.kernel.repetition import Arbiter
from crossboard.notation import SIDES, Status
from crossboard.notation.side import opponent
from crossboard.rules import no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.outcome import Outcome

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
