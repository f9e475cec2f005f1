# cython: boundscheck=True, wraparound=True
"""The result that a record declares, held against what the board shows."""

from itertools import chain

from crossboard.errors import Problem, RecordError
from crossboard.notation import SIDES, Side, Status
from crossboard.notation.side import Winner, opponent
from crossboard.record.model import Record
from crossboard.rules import endings, no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.declaration import DECLARATION_RULES, declaration
from crossboard.rules.endings.winning import flag_fall, loss

IN_PROGRESS = Outcome(Status.IN_PROGRESS, None, "")

_WINNERS: tuple[Winner | None, ...] = None, *SIDES, "none"
_UNEXPLAINED = {each: Outcome(None, each, "") if each else IN_PROGRESS for each in _WINNERS}

_NO_MOVES = Status.CHECKMATE, Status.STALEMATE
CHECKABLE = {*_NO_MOVES, Status.INSUFFICIENT, Status.REPETITION, Status.MOVE_LIMIT}
CONCEDED = Status.TIME_LIMIT, Status.RESIGNATION
"""The losses that are draws if the other side could never win."""


def on_trust(status: Status | None, winner: Winner | None, to_move: Side) -> Outcome:
    """The declared result, with the winner that goes without saying."""
    if status is None:
        return _UNEXPLAINED[winner]
    if winner is None and status == Status.AGREEMENT:
        winner = "none"
    elif winner is None and status in (Status.TIME_LIMIT, Status.ILLEGAL_MOVE):
        winner = opponent(to_move)
    return Outcome(status, winner, "")


def shown_on(board: BaseBoard) -> Outcome | None:
    return endings.automatic(board) if board.machine.may_be_over() else None


def judge(
    record: Record, board: BaseBoard, shown: Outcome | None, warnings: list[Problem]
) -> Outcome:
    """The result of a game whose moves are all played, on a board on which that ending is `shown`.
    Raises a `status` error for a false one."""
    status, winner = record.status, record.winner
    is_final = shown is not None and no_moves.is_final(board)
    # Other writers must call a goal something, and call it mate.
    is_misnamed = is_final and shown and shown.status not in _NO_MOVES and status in _NO_MOVES
    if status is not None and status in CHECKABLE and not is_misnamed:
        declared = _borne_out(status, winner, board, shown)
        if not (shown and is_final) or shown.status == status:
            return agree(declared, winner)
    if shown and is_final:
        if status not in (None, shown.status):
            message = f"the record says {status}, but {shown.reason}"
            warnings.append(Problem("warning", "status", None, message, reason=shown.reason))
        return agree(shown, winner)
    if "declaration" in record._facts and record._facts["declaration"] in DECLARATION_RULES:
        outcome = declaration(board, record._facts["declaration"])
        if outcome is None:
            raise _false(
                "meta.declaration is set", f"{board.setup.name(board.turn)} has no declaration"
            )
        return agree(outcome, winner)
    if shown and (status == Status.IN_PROGRESS or (status is None and winner is None)):
        return shown
    if status is None:
        return _UNEXPLAINED[winner]
    if winner is None and status == Status.TIME_LIMIT:
        return flag_fall(board)
    if (
        status == Status.RESIGNATION
        and winner is None
        and shown
        and shown.status == Status.INSUFFICIENT
    ):
        winner = "none"
    is_decisive = winner == "first" or winner == "second"
    if status in CONCEDED and is_decisive and board.machine.is_win_in_doubt(winner == "second"):
        doubt_the_win(loss(board, SIDES[winner == "first"], status), winner, warnings)
    return on_trust(status, winner, board.turn)


def doubt_the_win(outcome: Outcome, winner: Winner | None, warnings: list[Problem]) -> bool:
    """Warns, and says so, if the record gives the win for a flag or a resignation to a side that
    could never win. Not every event draws such a game, so the record's result stands."""
    is_doubted = outcome.winner == "none" and winner in SIDES
    if is_doubted:
        message = f"the record says that {winner} won; by the rules it is a draw: {outcome.reason}"
        warnings.append(Problem("warning", "status", None, message, reason=outcome.reason))
    return is_doubted


def agree(outcome: Outcome, winner: Winner | None) -> Outcome:
    """The outcome, unless the record names another winner."""
    if winner not in (None, outcome.winner):
        said = "a draw" if winner == "none" else f"that {winner} won"
        truth = "it is a draw" if outcome.winner == "none" else f"{outcome.winner} wins"
        raise _false(f"the record says {said}", f"{outcome.reason}, so {truth}")
    return outcome


def _borne_out(
    status: Status, winner: Winner | None, board: BaseBoard, shown: Outcome | None
) -> Outcome:
    if shown and shown.status == status:
        return shown
    for outcome in chain(endings.outcomes(board), endings.claims_by_next_move(board)):
        if outcome.status == status:
            return outcome
    if status == Status.MOVE_LIMIT and board.setup.pairing.move_limit.on_trust:
        return Outcome(status, winner, "")
    truth = shown.reason if shown else _why_not(status, board)
    raise _false(f"the record says {status}", truth)


def _why_not(status: Status, board: BaseBoard) -> str:
    pairing, history = board.setup.pairing, board.machine.history
    if status == Status.INSUFFICIENT:
        return "a side could still win"
    if status == Status.REPETITION and (needed := pairing.repetition.claim):
        return f"the position has occurred {history.seen} of the {needed} times needed"
    if status == Status.MOVE_LIMIT and (needed := pairing.move_limit.claim):
        return f"there have been {board.halfmove_clock} of the {needed} quiet plies needed"
    if status == Status.MOVE_LIMIT and pairing.counting:
        return "no count has run out"
    if status not in _NO_MOVES:
        return "these styles have no such rule between them"
    mover = board.setup.name(board.turn)
    if status == Status.CHECKMATE and not board.royal_square(board.turn):
        return f"{mover} has no royal piece"
    if status == Status.CHECKMATE and not board.is_check():
        return f"{mover} is not in check"
    return f"{mover} still has a legal move"


def _false(claim: str, truth: str) -> RecordError:
    return RecordError(truth, "status").about(claim, ", but ")
