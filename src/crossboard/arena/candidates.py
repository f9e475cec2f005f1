"""What a side might be given at the start, and whether a start loses a piece by force."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from crossboard.api.board import Board
from crossboard.notation import SIDES, Action
from crossboard.rules.setup import Setup, prepare, start_feen
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.network import NO_NETWORK
from crossboard.search.opponent import Limit, Opponent
from crossboard.search.piece_values import Kind
from crossboard.styles.reinforcing import Gain, Gains
from crossboard.styles.schema import Style

_MOST_KINDS, _MOST_OF_A_KIND, _MOST_IN_HAND = 4, 4, 6
_GAIN_IN_HAND = 1.2  # A piece is worth this much more for being ready to drop.
# These are in logits of score, and say how much fairness a plainer start is worth.
_A_KIND, _A_PIECE, _A_LONE_PIECE, _A_RIDER_IN_HAND, _BOTH_SIDES = 0.04, 0.02, 0.03, 0.15, 0.3
_FIRST_PLIES, _MOST_PLIES, _NODES, _NODES_TO_CONFIRM = 6, 12, 10_000, 40_000
# Both are in points. The second is for a piece that is taken for nothing.
_A_PIECES_WORTH, _A_SMALL_PIECES_WORTH = 180, 100


class Candidate(NamedTuple):
    gains: Gains
    points: float
    """What they are worth to the first side, by the values that the rules give."""
    oddness: float


def candidates(styles: tuple[Style, Style]) -> dict[Gains, Candidate]:
    """One side gains. The other may get two soldiers, which can keep a cannon from winning a
    piece at once."""
    usual, found = prepare(start_feen(*styles), *styles), {}
    kinds = [gainable(usual, side) for side in range(2)]
    for side in range(2):
        soldiers = [kind for kind in kinds[1 - side] if kind.rule.is_soldier][:1]
        for own in _choices(list(kinds[side].items()), _MOST_KINDS):
            held = sum(number for kind, number in own if kind.style.drops)
            for other in [[], *([(kind, 2)] for kind in soldiers)] * (held <= _MOST_IN_HAND):
                chosen = sorted(own + other, key=lambda each: each[0].side)
                gains = tuple(Gain(kind.side, kind.key, number) for kind, number in chosen)
                points = sum(_points(kind) * number for kind, number in chosen)
                oddness = sum(_oddness(*each) for each in chosen) + _BOTH_SIDES * bool(
                    own and other
                )
                found[gains] = Candidate(gains, points, oddness)
    return found


def gainable(usual: Setup, side: int) -> dict[Kind, int]:
    """The kinds that a side starts with, from the strongest down, and how many more it may get."""
    kind_of = evaluation_tables_of(usual).kind_of
    pieces = [piece for _, piece in usual.position.pieces() if piece.side == SIDES[side]]
    counts = Counter(map(kind_of, pieces))
    return {
        kind: min(2 * counts[kind], _MOST_OF_A_KIND)
        for kind in sorted(counts, key=lambda each: -each.value)
        if not (kind.rule.royal or kind.rule.stays_in)
    }


def _choices(most: list[tuple[Kind, int]], room: int) -> Iterator[list[tuple[Kind, int]]]:
    yield []
    for place, (kind, limit) in enumerate(most if room else ()):
        for rest in _choices(most[place + 1 :], room - 1):
            yield from ([(kind, number), *rest] for number in range(1, limit + 1))


def _points(kind: Kind) -> float:
    return kind.value * (_GAIN_IN_HAND if kind.style.drops else 1) * (-1 if kind.side else 1)


def _oddness(kind: Kind, number: int) -> float:
    """On the board, pairs look best. In hand, a piece with a long reach makes the opening wild."""
    if kind.style.drops:
        return _A_KIND + number * (_A_PIECE + _A_RIDER_IN_HAND * kind.rule.is_rider)
    return _A_KIND + number * _A_PIECE + _A_LONE_PIECE * (number % 2 + 2 * max(number - 2, 0))


def forced_loss(start: Board) -> Action | None:
    """The first capture, if best play leaves a side a piece down after the first moves and the
    exchanges that they begin. A network may give up a piece for play, so none is used. A quick
    search may lose one that it need not, so a longer one must agree."""
    return _loss(start, _NODES) and _loss(start, _NODES_TO_CONFIRM)


def _loss(start: Board, nodes: int) -> Action | None:
    board, opponent = start.copy()._base, Opponent(1, eval_file=NO_NETWORK)
    evaluation_tables, first = evaluation_tables_of(board.setup), None
    points = points_in_pieces = pieces = 0
    while board.ply <= _MOST_PLIES and (found := opponent.search(board, Limit(nodes=nodes))):
        action = found[0].moves[0]
        taken = board[action.target] if action.kind == "capture" and action.target else None
        if board.ply >= _FIRST_PLIES and not taken and not board.is_check():
            break
        if taken:
            kind, sign = evaluation_tables.kind_of(taken), 1 if board.turn == "first" else -1
            points += sign * round(kind.value)
            if not kind.rule.is_soldier:
                points_in_pieces += sign * round(kind.value)
                pieces += sign
            first = first or action
        board.push(action)
    least = _A_SMALL_PIECES_WORTH if pieces * points > 0 else _A_PIECES_WORTH
    return first if min(abs(points), abs(points_in_pieces)) >= least else None
