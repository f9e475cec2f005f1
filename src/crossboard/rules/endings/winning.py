"""Whether a side could still win, with its opponent's help. That one question decides a dead
position, a flag and a resignation (FIDE's articles 5.2.2, 6.9 and 5.1.2). In doubt, it can."""

from collections import Counter
from functools import lru_cache

from crossboard.kernel import codes, material
from crossboard.kernel.machine import LEGAL
from crossboard.kernel.state import State
from crossboard.notation import SIDES, Side, Status
from crossboard.notation.side import opponent
from crossboard.rules import no_moves
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import helpmate
from crossboard.rules.endings.mobility import Army, Mobility, Region, locked_regions, regions
from crossboard.rules.endings.outcome import Outcome
from crossboard.styles.pairing import Pairing

_MOST_FORCED_PLIES = 6


def dead_position(board: BaseBoard) -> Outcome | None:
    if not (board.machine.may_be_dead() and board.has_move()):
        return None
    if can_win(board, "first") or can_win(board, "second"):
        return None
    rules = map(board.rule_of, board.pieces().values())
    is_by_material = all(rule.royal or rule.minor for rule in rules) and all(
        map(board.royal_square, SIDES)
    )
    reason = "has the material to mate" if is_by_material else "can ever win"
    return Outcome(Status.INSUFFICIENT, "none", f"neither side {reason}")


def flag_fall(board: BaseBoard) -> Outcome:
    """The result when the side to move runs out of time."""
    return loss(board, board.turn, Status.TIME_LIMIT)


def loss(board: BaseBoard, loser: Side, status: Status) -> Outcome:
    """The result of a flag or a resignation."""
    deed = "resigns" if status == Status.RESIGNATION else "ran out of time"
    reason, winner = f"{board.setup.name(loser)} {deed}", opponent(loser)
    if can_win(board, winner):
        return Outcome(status, winner, reason)
    return Outcome(status, "none", f"{reason}, but {board.setup.name(winner)} could never win")


def can_win(board: BaseBoard, side: Side) -> bool:
    return _can_win(board, side, _MOST_FORCED_PLIES)


def _can_win(board: BaseBoard, side: Side, plies: int) -> bool:
    """Where the mover has little choice, every move may take the last chance away."""
    machine, index = board.machine, SIDES.index(side)
    if not machine.is_win_in_doubt(index):
        return True
    if ending := no_moves.ending(board):
        return ending[1] == side or not no_moves.is_final(board)
    if not has_means(machine.state, board.setup.pairing, index):
        return False
    if not (plies and machine.is_forced()):
        return True
    board = board.copy()
    for move in machine.generate(LEGAL):
        board.machine.push(move)
        if _can_win(board, side, plies - 1):
            return True
        board.machine.pop()
    return False


def is_dead(state: State, pairing: Pairing) -> bool:
    """By the pieces as they stand, whatever moves are forced."""
    return pairing.draws_dead_positions and not any(has_means(state, pairing, s) for s in (0, 1))


def has_means(state: State, pairing: Pairing, side: int) -> bool:
    """Whether the side's pieces could ever be enough."""
    ours, theirs = pairing.styles[side], pairing.styles[1 - side]
    rule = (
        ours.endings.insufficient
        if ours.endings.insufficient == theirs.endings.insufficient
        else ""
    )
    if rule == "opposite-bishops":
        return _could_lose_all(state, side)
    men = len(state.army(side)) - bool(state.royal_square(side))
    their_men = len(state.army(1 - side)) - bool(state.royal_square(1 - side))
    if (
        _needs_no_mate(pairing, side)
        or not state.royal_square(1 - side)
        or state.droppable(side, 0)
        or (their_men and ours.drops and ours.captures.change_side)
        or (men and (ours.endings.bare_king or theirs.drops))
        or (theirs.endings.stalemate == "loss" and state.droppable(1 - side, 0))
    ):
        return True
    locked = locked_regions(state)
    if not (locked or material.may_be_too_little(state, side)):
        return True
    mobility, armies = locked or regions(state)
    return _could_mate(mobility, armies[side], armies[1 - side], pairing, side, rule)


@lru_cache(maxsize=128)
def _needs_no_mate(pairing: Pairing, side: int) -> bool:
    """A perpetual check by the other side is left out: a foul is no means of winning."""
    own, theirs = pairing.styles[side].endings, pairing.styles[1 - side]
    return bool(
        own.goal
        or pairing.points
        or own.stalemate == "win"
        or (own.losing_all and own.losing_all.result == "win")
        or theirs.endings.losing_all
        or theirs.endings.repetition.loser == "repeater"
        or pairing.repetition.loser == SIDES[1 - side]
        or any(rule.may_be_taken for rule in theirs.pieces.values())
    )


@lru_cache(maxsize=1024)
def _could_mate(
    mobility: Mobility, ours: Army, theirs: Army, pairing: Pairing, side: int, rule: str | None
) -> bool:
    """The answer stays the same through an ending, until a piece is taken or promotes."""
    royal, their_men = _split(mobility, theirs)
    own_royal, men = _split(mobility, ours)
    attacked = set().union(*map(mobility.attacked_from, men))
    can_check = any(square in attacked for _, square in royal[0])
    if pairing.styles[side].endings.checks and can_check:
        return True
    by_stalemate = pairing.styles[1 - side].endings.stalemate == "loss"
    if rule == "bare-generals" and not can_check:
        return False
    if mobility.tables.rules & codes.EXPLODES:
        if pairing.styles[0].captures.explode != pairing.styles[1].captures.explode:
            return bool(men or their_men) or by_stalemate
        if any(square in attacked for region in their_men for _, square in region):
            return True
        own_royal = []  # A king here attacks nothing, and beside the other it ends any check.
    others = frozenset(Counter([*men, *own_royal, *their_men]).items())
    return helpmate.is_possible(mobility, royal[0], others, by_stalemate)


def _split(mobility: Mobility, army: Army) -> tuple[list[Region], list[Region]]:
    """The royal piece, if there is one, and the others."""
    royal = [each for each in army if mobility.flags[next(iter(each))[0]] & codes.ROYAL]
    return royal, [each for each in army if each not in royal]


def _could_lose_all(state: State, side: int) -> bool:
    """In antichess a side wins by losing every piece, or by having no move, as pawns may."""
    mobility, armies = locked_regions(state) or regions(state)
    ours, theirs = state.army(side), state.army(1 - side)
    if not all(mobility.flags[state.shown_at(square)] & codes.MINOR for square in ours):
        return True
    if len(ours) == len(theirs) == 1 and all(_changes_colour(mobility, a[0]) for a in armies):
        # Only one of two knights ever finds the other on the opposite colour when it is to move.
        return (_colour(ours[0]) != _colour(theirs[0])) != (state.side == side)
    attacked = set().union(*map(mobility.attacked_from, armies[1 - side]))
    return all(any(square in attacked for _, square in region) for region in armies[side])


def _changes_colour(mobility: Mobility, region: Region) -> bool:
    return all(
        _colour(target) != _colour(origin)
        for piece, origin in region
        for _, ray in mobility.rays(piece, origin)
        for target in ray
    )


def _colour(square: int) -> int:
    return (codes.file_of(square) + codes.rank_of(square)) % 2
