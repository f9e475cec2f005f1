"""The small changes that may make a start fair."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

from crossboard.notation import SIDES, Piece, Position, Square
from crossboard.rules.setup import Setup
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.piece_values import Kind

_MOST_PIECES, _MOST_SOLDIERS = 6, 3
_GAIN_IN_HAND = 0.4  # A piece gains this share of its value if it can be dropped at once.


class Change(NamedTuple):
    """The piece on `square` is removed, put in its side's hand, or shifted to another square."""

    square: Square
    to: Square | Literal["hand"] | None = None

    def described(self, usual: Setup) -> str:
        piece = dict(usual.position.pieces())[self.square]
        style, name = usual.pairing.style_of(piece).name, usual.pairing.rule_of(piece).name
        if isinstance(self.to, Square):
            return f"{style}'s {name} on {self.square} is shifted to {self.to}"
        return f"{style}'s {name} on {self.square} is {'put in hand' if self.to else 'removed'}"


Changes = tuple[Change, ...]


def changed(usual: Setup, changes: Changes) -> Setup:
    """Raises SetupError if that leaves the second side in check."""
    position = usual.position
    ranks = [list(rank) for rank in position.layers[0]]
    hands = Counter(position.hands[0]), Counter(position.hands[1])
    for square, to in changes:
        piece, ranks[square.rank][square.file] = ranks[square.rank][square.file], None
        if isinstance(to, Square):
            ranks[to.rank][to.file] = piece
        elif to and piece:
            hands[piece.side == "second"][Piece(piece.letter, piece.side)] += 1
    layers, held = [list(map(tuple, ranks))], (dict(hands[0]), dict(hands[1]))
    return Setup(Position(layers, held, position.styles, position.turn), *usual.pairing.styles)


def handicaps(usual: Setup) -> dict[Changes, float]:
    """Each way to take pieces from one side, or to put one of the other's in hand, with what it
    costs the first side in hundredths of a pawn."""
    found: dict[Changes, float] = {(): 0}
    for side, sign in (0, 1), (1, -1):
        for changes, value in _removals(usual, side):
            found[changes] = sign * value
        if usual.pairing.styles[side].drops:
            for squares, value, _ in _groups(usual, side):
                found[(Change(squares[0], "hand"),)] = -sign * value * _GAIN_IN_HAND
    return found


def shifts(setup: Setup, square: Square) -> Iterator[Change]:
    """To each empty square beside it, and then to those in front and behind."""
    pieces = dict(setup.position.pieces())
    rule = setup.pairing.rule_of(pieces[square])
    for files, ranks in () if rule.stays_in else ((1, 0), (-1, 0), (0, 1), (0, -1)):
        to = Square(square.file + files, square.rank + ranks)
        if setup.cell(to) is not None and to not in pieces:
            yield Change(square, to)


def _removals(usual: Setup, side: int) -> Iterator[tuple[Changes, float]]:
    groups = _groups(usual, side)
    for size in range(1, _MOST_PIECES + 1):
        for choice in combinations_with_replacement(range(len(groups)), size):
            taken = [(groups[index], count) for index, count in Counter(choice).items()]
            if all(count <= most for (_, _, most), count in taken):
                squares = (square for (each, _, _), count in taken for square in each[:count])
                yield tuple(map(Change, squares)), sum(value * n for (_, value, _), n in taken)


def _groups(usual: Setup, side: int) -> list[tuple[list[Square], float, int]]:
    """For each kind but the royal: its squares from the edges inwards, its value, and how many
    of it may go."""
    squares: dict[Kind, list[Square]] = {}
    for square, piece in usual.position.pieces():
        if piece.side == SIDES[side] and not usual.pairing.rule_of(piece).royal:
            squares.setdefault(evaluation_tables_of(usual).kind_of(piece), []).append(square)
    return [
        (
            sorted(each, key=lambda at: (min(at.file, usual.width - 1 - at.file), at.file)),
            kind.value,
            min(len(each), _MOST_SOLDIERS) if kind.is_soldier else len(each),
        )
        for kind, each in squares.items()
    ]
