"""Why play cannot start from a position. The kernel finds that it cannot, and this words it."""

from collections.abc import Iterator
from typing import NoReturn

from crossboard.errors import SetupError, TooLargeError
from crossboard.notation import SIDES, Piece, Position, Side, Square
from crossboard.notation.side import opponent
from crossboard.styles.pairing import Pairing
from crossboard.styles.schema import MAX_EXTENT


def refuse(position: Position, pairing: Pairing) -> NoReturn:
    for place, piece in all_pieces(position):
        style = pairing.style_of(piece)
        if not style.key_of(piece):
            known = " ".join(style.pieces)
            raise SetupError(
                f"the setup has {piece} {f'on {place}' if place else 'in a hand'}, "
                f"but {style.name} has no such piece (it has {known})",
                "unknown-piece",
                0,
            )
    _check_shape(position)
    royals: dict[Side, Square] = {}
    for square, piece in position.pieces():
        is_alone = pairing.rule_of(piece).royal and pairing.style_of(piece).royals == "one"
        if is_alone and royals.setdefault(piece.side, square) != square:
            where = f"on {royals[piece.side]} and {square}"
            raise SetupError(f"{pairing.name(piece.side)} has two royal pieces, {where}", ply=0)
    for side, hand in zip(SIDES, position.hands, strict=True):
        rules = ((pairing.rule_of(p), n) for p, n in hand.items() if p.side == side)
        if (side in royals) + sum(n for rule, n in rules if rule.royal and rule.drop_zone) > 1:
            raise SetupError(f"{pairing.name(side)} has a second royal piece in hand", ply=0)
    waiting = pairing.name(opponent(position.turn))
    raise SetupError(f"{waiting} is in check, but is not to move", ply=0)


def all_pieces(position: Position) -> Iterator[tuple[Square | None, Piece]]:
    yield from position.pieces()
    yield from ((None, piece) for hand in position.hands for piece in hand)


def _check_shape(position: Position) -> None:
    if len(position.layers) > 1:
        raise SetupError("the board has layers, but these styles play on a flat one", ply=0)
    ranks = position.layers[0]
    for number, rank in enumerate(ranks, 1):
        if len(rank) != len(ranks[0]):
            raise SetupError(
                f"the board is no rectangle: rank {number} has {len(rank)} squares, "
                f"and rank 1 has {len(ranks[0])}",
                ply=0,
            )
    if max(len(ranks), len(ranks[0])) > MAX_EXTENT:
        raise TooLargeError(
            f"the board is {len(ranks[0])}×{len(ranks)}; "
            f"rules apply up to the limit of {MAX_EXTENT}×{MAX_EXTENT}",
            ply=0,
        )
