"""Iterative deepening: the best lines at one depth after another."""

from collections.abc import Iterator
from typing import NamedTuple

from crossboard.search import units
from crossboard.search.alphabeta import AlphaBeta
from crossboard.search.stack import SearchStack

_WINDOW = 25


class PrincipalVariation(NamedTuple):
    """A variation in the kernel's terms."""

    score: int
    moves: list[int]
    depth: int
    no_mate: bool = False


def deepen(
    search: AlphaBeta, stack: SearchStack, moves: list[int], lines: int, deepest: int
) -> Iterator[list[PrincipalVariation]]:
    """Yield at least once. The last may come from a depth that was stopped part of the way."""
    moves = search.ranked(moves)
    found: list[PrincipalVariation] = []
    for depth in range(1, deepest + 1):
        fresh: list[PrincipalVariation] = []
        for place in range(min(lines, len(moves))):
            guess = found[place].score if depth > 3 else None
            if best := _best_of(search, stack, moves[place:], depth, guess):
                moves.insert(place, moves.pop(moves.index(best.moves[0])))
                fresh.append(best)
            if stack.is_stopped:
                break
        fresh.sort(key=lambda each: -each.score)
        firsts = [each.moves[0] for each in fresh]
        moves[: len(fresh)] = firsts
        found = (fresh + [each for each in found if each.moves[0] not in firsts])[:lines]
        if not found:
            found = [PrincipalVariation(search.evaluator.evaluate(), moves[:1], 0)]
        yield found
        # Twice a mate's length is enough to find any shorter one that reductions hid.
        if stack.is_stopped or all(2 * (units.WON - abs(each.score)) < depth for each in found):
            return


def _best_of(
    search: AlphaBeta, stack: SearchStack, moves: list[int], depth: int, guess: int | None
) -> PrincipalVariation | None:
    """Search in a narrow window around the last depth's score, and widen it until that fits."""
    alpha, beta, width, best = -units.WON, units.WON, _WINDOW, None
    if guess is not None and not units.is_decisive(guess):
        alpha, beta = guess - width, guess + width
    while True:
        score, variation = search.search_root(moves, depth, alpha, beta)
        if variation:
            best = PrincipalVariation(score, variation, depth)
            moves.insert(0, moves.pop(moves.index(variation[0])))
        if stack.is_stopped or alpha < score < beta or (alpha, beta) == (-units.WON, units.WON):
            return best
        width = units.WON * 2 if units.is_decisive(score) else width * 2
        if score <= alpha:
            alpha = max(score - width, -units.WON)
        else:
            beta = min(score + width, units.WON)
        if width > units.WON:
            alpha, beta = -units.WON, units.WON
