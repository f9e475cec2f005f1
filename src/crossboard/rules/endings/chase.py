"""What counts as a chase under the Asian Xiangqi Federation's rules.

These try moves on the board that they are given, so it must be the caller's own copy.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from crossboard.kernel import attacks, make, moves
from crossboard.notation import SIDES, Square
from crossboard.notation.side import opponent
from crossboard.rules.board import BaseBoard

Threat = tuple[Square, Square]
"""An attacker and its victim."""

_PASS = moves.pack(moves.PASS, 0, 0, 0)


def victims_of_last_move(board: BaseBoard) -> set[Square]:
    """The pieces that it threatens, and that were not so threatened before it."""
    with _trying(board, _PASS):
        after = _threats(board)
    action = board.pop()
    if board.is_check():  # which puts off every capture, but ends no threat
        before = {(at, v) for _, v in after for at in board.attackers(v, board.turn)}
    else:
        before = _threats(board)
    board.push(action)
    # A piece that closes in along its line keeps its threat. One that draws back makes it anew,
    # which the federation's rules leave open and Fairy-Stockfish holds.
    if (origin := action.origin) and (target := action.target):
        before |= {
            (target, victim)
            for at, victim in before
            if at == origin and _distance(target, victim) < _distance(origin, victim)
        }
    return {victim for _, victim in after - before}


def _distance(one: Square, other: Square) -> tuple[int, int]:
    """In ranks, and then in files."""
    ranks, files = one.rank - other.rank, one.file - other.file
    return max((ranks, files), (-ranks, -files))


@contextmanager
def _trying(board: BaseBoard, move: int) -> Iterator[None]:
    """Make a move for a moment, even in check, to ask what the other side could do."""
    board.machine.state.reserve(1)
    make.force(board.machine.state, move)
    yield
    make.undo(board.machine.state)


def _captures(board: BaseBoard) -> Iterator[Threat]:
    for action in board.captures():
        if action.kind == "capture" and action.origin and action.target:
            yield action.origin, action.target


def _threats(board: BaseBoard) -> set[Threat]:
    return {threat for threat in _captures(board) if _is_chase(board, *threat)}


def _is_chase(board: BaseBoard, origin: Square, target: Square) -> bool:
    pieces, other = board.pieces(), SIDES.index(opponent(board.turn))
    attacker, victim = board.rule_of(pieces[origin]), board.rule_of(pieces[target])
    if attacker.chase_rank is None:  # generals and soldiers may chase
        return False
    if victim.chased_only_in:
        zone = board.setup.pairing.style_of(pieces[target]).zones[victim.chased_only_in]
        if (target.file, target.rank) not in zone.points(other, board.width, board.height):
            return False
    if (victim.chase_rank or 0) > attacker.chase_rank:  # worth taking even if it is protected
        return True
    in_check = attacks.in_check(board.machine.state, other)
    if victim is attacker:  # an offer to exchange, if the victim could take first
        with _trying(board, _PASS):
            if target in _takers(board, origin, in_check):
                return False
    with _trying(board, board.machine.fit(f"{origin}+{target}")):
        return not _takers(board, target, in_check)


def _takers(board: BaseBoard, target: Square, in_check: bool) -> list[Square]:
    """The mover's pieces that could take on a square. A check that was given along with the
    threat will have been answered by then, so it stops none of them."""
    if in_check:
        return board.attackers(target, board.turn)
    return [origin for origin, victim in _captures(board) if victim == target]
