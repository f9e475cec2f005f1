"""Whether some pieces could be set up so that one side is mated, or stalemated.

The search starts from the royal piece in check. It takes one of the defender's moves, tries each
way of adding a piece that would stop it, and goes on until no move is left. Wherever it simplifies
the rules, it does so in the attacker's favour, so the answer "no" is certain.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from crossboard.kernel import codes
from crossboard.rules.endings.mobility import Mobility, Placement, Region

Pieces = frozenset[tuple[Region, int]]
"""How many pieces have each region."""

# Proofs for real endings take a few thousand steps at most. Past this, a mate is assumed.
_MOST_STEPS = 20_000
_UNCERTAIN = codes.CONDITIONS & ~codes.ZONED


class _Defence(NamedTuple):
    """A move of the defender's. A piece on its `path` would stop it, and so would an attack on
    the square on which it leaves the royal piece, if that is a pin of the `mover` or a check."""

    path: tuple[int, ...]
    royal_square: int = 0
    mover: int = 0


@lru_cache(maxsize=1024)
def is_possible(mobility: Mobility, royal: Region, others: Pieces, by_stalemate: bool) -> bool:
    """`royal` is the defender's royal piece, and `others` are all the rest, of both sides."""
    return _Search(mobility, Counter(dict(others))).run(royal, by_stalemate)


class _Search:
    def __init__(self, mobility: Mobility, spare: Counter[Region]) -> None:
        self._mobility, self._spare, self._steps = mobility, spare, 0
        self._board = dict(mobility.locked)
        self._king = self._checker = self._defender = 0
        self._line_of_check: tuple[int, ...] = ()

    def run(self, royal: Region, by_stalemate: bool) -> bool:
        attacks = self._mobility.attacks
        # A mate is likeliest where the royal piece has the fewest moves.
        for piece, king in sorted(royal, key=lambda each: (len(attacks(*each)), each)):
            self._king, self._defender, self._board[king] = king, codes.side_of(piece), piece
            self._checker, check = 0, _Defence((), king)
            if by_stalemate and self._has_no_move():
                return True
            pawns = [
                at for at, pawn in self._mobility.locked.items() if self._stops(check, pawn, at)
            ]
            if any(map(self._mates_from, pawns)) or any(map(self._mates_from, self._adding(check))):
                return True
            del self._board[king]
        return False

    def _mates_from(self, square: int) -> bool:
        self._checker = square
        self._line_of_check = self._mobility.attacks(self._board[square], square)[self._king]
        is_mate = self._has_no_move()
        self._checker, self._line_of_check = 0, ()
        return is_mate

    def _has_no_move(self) -> bool:
        self._steps += 1
        for defence in self._defences() if self._steps < _MOST_STEPS else ():
            if not any(self._stops(defence, piece, at) for at, piece in self._board.items()):
                return any(self._has_no_move() for _ in self._adding(defence))
        return True

    def _adding(self, defence: _Defence) -> Iterator[int]:
        """Puts on the board, in turn, each spare piece that might stop it, and gives the square."""
        for region in +self._spare:
            self._spare[region] -= 1
            for piece, square in _bearing_on(self._mobility, region, *defence[:2]):
                is_free = square not in self._board and square not in self._line_of_check
                if is_free and (square in defence.path or self._stops(defence, piece, square)):
                    self._board[square] = piece
                    yield square
                    del self._board[square]
            self._spare[region] += 1

    def _defences(self) -> Iterator[_Defence]:
        """The moves that the defender surely has, the hardest to stop first."""
        escapes = []
        for origin, piece in list(self._board.items()):
            for path, target in self._paths(piece, origin) if self._defends(piece) else ():
                if self._mobility.flags[self._board.get(target, 0)] & codes.NEVER_TAKEN:
                    yield _Defence(path)  # The attacker cannot have left its royal piece in check.
                elif origin == self._king:
                    escapes.append(_Defence(path, target))
                elif target == self._checker or target in self._line_of_check or not self._checker:
                    yield _Defence(path, self._king, origin)
        yield from escapes

    def _paths(self, piece: int, origin: int) -> Iterator[tuple[tuple[int, ...], int]]:
        """Each move's target, after the empty squares that it needs."""
        for flags, ray in self._mobility.rays(piece, origin):
            for distance, square in enumerate(() if flags & _UNCERTAIN else ray):
                if square in self._board:
                    if flags & codes.CAPTURES and not self._defends(self._board[square]):
                        yield ray[:distance], square
                    break
                if flags & codes.MOVES:
                    yield ray[: distance + 1], square

    def _stops(self, defence: _Defence, piece: int, square: int) -> bool:
        """Whether an attack by this piece might make the move illegal."""
        mobility, checker = self._mobility, self._board.get(self._checker, 0)
        line = mobility.attacks(piece, square).get(defence.royal_square)
        if line is None or self._defends(piece):
            return False
        if not defence.mover or defence.mover in line:
            return True
        # Only a double check is left, which two like minor pieces can never give.
        is_twin = (
            mobility.kind[piece] == mobility.kind[checker] and mobility.flags[piece] & codes.MINOR
        )
        return bool(checker) and square != self._checker and not is_twin

    def _defends(self, piece: int) -> bool:
        return codes.side_of(piece) == self._defender


@lru_cache(maxsize=4096)
def _bearing_on(
    mobility: Mobility, region: Region, path: tuple[int, ...], target: int
) -> list[Placement]:
    """The placements that are on the path, or attack the target."""
    return [each for each in region if each[1] in path or target in mobility.attacks(*each)]
