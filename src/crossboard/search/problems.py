"""Mates in so many moves: as short as can be shown, each with the longest defence."""

from crossboard.kernel.machine import LEGAL
from crossboard.notation.side import SIDES, Side, opponent
from crossboard.rules.board import BaseBoard
from crossboard.search import units
from crossboard.search.deepening import PrincipalVariation
from crossboard.search.proof import Prover
from crossboard.search.stack import SearchStack
from crossboard.styles.starts import starts_with_royal

LONGEST = units.MAX_PLY - 3  # plies
# To show that no mate is shorter takes far longer than to find one. It is always done up to so many
# plies, of checks and of any moves. Beyond that it gets a few nodes.
_SHORT_BY_CHECKS, _SHORT = 11, 7
_GLANCE = 4000
_NO_END = 1 << 62


def tsume_attacker(board: BaseBoard) -> Side | None:
    """The side whose royal piece has been left off the board, if the other's is there."""
    for number, side in enumerate(SIDES):
        if not board.royal_square(side) and board.royal_square(opponent(side)):
            style = board.styles[number]
            # Where a game begins by placing the pieces, the royal one may be still to come.
            return (
                side if starts_with_royal(style, number) and not style.actions.must_drop else None
            )
    return None


class Solver:
    """With `is_tsume`, each of the attacker's moves must check. Afterwards, `is_refuted` is whether
    it was shown that there is no mate."""

    def __init__(
        self, prover: Prover, stack: SearchStack, is_tsume: bool, last_node: int | None
    ) -> None:
        self._prover, self._stack, self._is_tsume = prover, stack, is_tsume
        self._last_node, self.is_refuted = last_node or _NO_END, False

    def checks(self, moves: list[int]) -> list[int]:
        found = []
        for move in moves:
            self._stack.play(move)
            if self._stack.state.checked:
                found.append(move)
            self._stack.undo()
        return found

    def attacks(self, moves: list[int], lines: int, plies: int) -> list[PrincipalVariation]:
        """Up to `lines` of these moves that mate within so many plies, the quickest first."""
        self._prover.attacker, found = self._stack.state.side, list[list[int]]()
        while len(found) < lines and (line := self._solution(moves, min(plies, LONGEST))):
            found.append(line)
            moves = [move for move in moves if move != line[0]]
        self.is_refuted = self.is_refuted and not found
        found.sort(key=len)
        return [PrincipalVariation(units.WON - len(line), line, len(line)) for line in found]

    def defences(self, moves: list[int], lines: int) -> list[PrincipalVariation]:
        """If each of these moves is mated, those that hold out longest."""
        self._prover.attacker, found = self._stack.state.side ^ 1, []
        for move in moves:
            self._stack.play(move)
            line = self._solution(self._stack.machine.generate(LEGAL), LONGEST - 2)
            self._stack.undo()
            if not line:
                return []
            found.append(
                PrincipalVariation(len(line) + 1 - units.WON, [move, *line], len(line) + 1)
            )
        return sorted(found, key=lambda each: -each.score)[:lines]

    def _solution(self, moves: list[int], most: int) -> list[int]:
        """Short mates are tried first, then long ones by checks, and then the rest of the short."""
        self._prover.checks_only = self._is_tsume
        least, line = self._by_length(moves, 1, most, self._stack.nodes + _GLANCE)
        if line or least > most:
            self.is_refuted = not line
            return line
        self._prover.checks_only = True
        line = self._shortened(moves, most)
        self._prover.checks_only = self._is_tsume
        if not line:
            return [] if self._is_tsume else self._by_length(moves, least, most, _NO_END)[1]
        if len(line) > (_SHORT_BY_CHECKS if self._is_tsume else _SHORT):
            return line
        most = len(line) if self._is_tsume else len(line) - 2
        return self._by_length(moves, least, most, _NO_END)[1] or line

    def _by_length(
        self, moves: list[int], least: int, most: int, last_node: int
    ) -> tuple[int, list[int]]:
        """The first length that is not refuted, and the mate of that length if one is found."""
        for plies in range(least, most + 1, 2):
            if self._settle(moves, plies, last_node):
                return plies, self._line(moves, plies, is_exact=True) or []
            if not self.is_refuted:
                return plies, []
        return most + 1, []

    def _shortened(self, moves: list[int], most: int) -> list[int]:
        began = self._stack.nodes
        if not (found := self._settle(moves, most, _NO_END)):
            return []
        last_node = self._stack.nodes + _GLANCE + (self._stack.nodes - began) // 8
        line = self._line(moves, found[0], is_exact=False) or []
        while len(line) > 2 and self._settle(moves, len(line) - 2, last_node):
            if not (shorter := self._line(moves, len(line) - 2, is_exact=False)):
                break
            line = shorter
        return line

    def _line(self, moves: list[int], plies: int, is_exact: bool) -> list[int] | None:
        """From a position that is known to be mate within `plies`. A defence that turns out to be
        shorter than it seemed makes way for another. None if the search is stopped too soon."""
        is_defence = self._stack.state.side != self._prover.attacker
        line: list[int] = []
        while moves and plies > 0:
            if not (found := self._settle(moves, plies, _NO_END)):
                return None
            while is_exact and not is_defence and (quicker := self._quicker(moves, found[0])):
                found = quicker
            if found[0] <= len(line):
                break
            plies, move = found
            self._stack.play(move)
            rest = self._line(self._stack.machine.generate(LEGAL), plies - 1, is_exact)
            if rest is not None:
                self._prover.note_mate(len(rest))
            self._stack.undo()
            if rest is None:
                return None
            line = max(line, [move, *rest], key=len)
            if not is_defence:
                break
        return line

    def _quicker(self, moves: list[int], plies: int) -> tuple[int, int] | None:
        return self._settle(moves, plies - 2, _NO_END) if plies > 2 else None

    def _settle(self, moves: list[int], plies: int, last_node: int) -> tuple[int, int] | None:
        found = self._prover.settle(moves, plies, min(last_node, self._last_node))
        self.is_refuted = found is not None and found[0] < 0
        return None if self.is_refuted else found
