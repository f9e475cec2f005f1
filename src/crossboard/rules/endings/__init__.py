"""How a game ends by the rules, and what a player could claim."""

from collections.abc import Iterator

from crossboard.notation import Action, Status
from crossboard.notation.side import opponent
from crossboard.rules import no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import move_limit, repetition, winning
from crossboard.rules.endings.outcome import Outcome as Outcome


def outcomes(board: BaseBoard) -> list[Outcome]:
    """Every ending that the board bears out: the one that stands first, and claims last."""
    found = (
        without_moves(board),
        _without_moves_but_promotions(board),
        winning.dead_position(board),
        repetition.back_and_forth(board),
        repetition.outcome(board),
        move_limit.outcome(board),
    )
    return sorted(filter(None, found), key=lambda outcome: outcome.claim)


def claims_by_next_move(board: BaseBoard) -> Iterator[Outcome]:
    """A player may claim the repetition or the move limit that its next move would bring about
    (FIDE's articles 9.2.1.1 and 9.3.1). One that would lose is left out."""
    rule, limit = board.setup.pairing.repetition, board.setup.pairing.move_limit.claim
    rulings = []
    if (
        rule.claim
        and rule.claim != rule.automatic
        and board.machine.history.most_seen() + 1 >= rule.claim
    ):
        rulings.append(repetition.outcome)
    if limit and board.halfmove_clock + 1 >= limit:
        rulings.append(move_limit.outcome)
    for ruling in rulings:
        after = board.copy()
        for action in board.legal_moves():
            after.push(action)
            if (outcome := ruling(after)) and outcome.winner != opponent(board.turn):
                yield Outcome(
                    outcome.status, outcome.winner, f"after {action}, {outcome.reason}", True
                )
            after.pop()


def reached(board: BaseBoard) -> Outcome | None:
    """The ending that stands, or else a claim that the moves so far bear out. Where games are
    ended for their players, a claim by the next move would take the choice from the mover."""
    return next(iter(outcomes(board)), None)


def claimable(board: BaseBoard) -> Outcome | None:
    return reached(board) or next(claims_by_next_move(board), None)


def automatic(board: BaseBoard) -> Outcome | None:
    """The ending that needs no claim, if there is one."""
    if not board.may_be_over():
        return None
    first = without_moves(board) or reached(board)
    return first if first and not first.claim else None


def ending_by_passing(board: BaseBoard) -> Outcome | None:
    """A player should be warned of it, since a pass seems to do nothing."""
    if (
        not board.styles[board.turn == "second"].actions.pass_
        or Action("pass") not in board.legal_moves()
    ):
        return None
    after = board.copy()
    after.push(Action("pass"))
    return automatic(after)


def without_moves(board: BaseBoard) -> Outcome | None:
    ending = no_moves.ending(board)
    return Outcome(*ending) if ending else None


def _without_moves_but_promotions(board: BaseBoard) -> Outcome | None:
    """A promotion that takes a turn of its own is never forced on a side that is not in check."""
    style = board.styles[board.turn == "second"]
    if not style.promotion.own_turn or style.endings.stalemate != "draw" or board.is_check():
        return None
    actions = board.legal_moves()
    if not actions or not all(action.becomes for action in actions):
        return None
    reason = f"{board.setup.name(board.turn)} has no move but to promote"
    return Outcome(Status.STALEMATE, "none", reason, claim=True)
