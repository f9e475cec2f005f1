"""Starts in which two styles have their whole armies, and the weaker one has more."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from crossboard.errors import SetupError
from crossboard.notation import SIDES, Piece, Position, Square
from crossboard.styles.schema import Style
from crossboard.styles.starts import start_feen
from crossboard.styles.words import counted, either

Rank = list[Piece | None]


class Gain(NamedTuple):
    """Pieces of one kind for a side. They go into its hand if its style drops."""

    side: int
    key: str
    number: int


Gains = tuple[Gain, ...]


def whole_start(first: Style, second: Style) -> Position:
    """The usual start, with a narrow army spread over the whole width of the board."""
    position = Position.parse(start_feen(first, second))
    ranks = [list(rank) for rank in position.layers[0]]
    for side, style in enumerate((first, second)):
        is_centred = any(rule.stays_in for rule in style.pieces.values())
        if len(ranks[0]) > style.board[0] and not is_centred:
            army = ranks[::-1] if side else ranks
            _spread(army := army[: len(style.army_of(side))], style)
            # An army that is reflected for the second side would meet the enemy's other wing.
            for rank in army if side and not style.second_army else ():
                rank.reverse()
    return replace(position, layers=[ranks])


def _spread(army: list[Rank], style: Style) -> None:
    """The wings go to the edges and the royal piece to the middle. Pieces that are bound to one
    colour go with the royal piece, so that two bishops stay on opposite colours."""
    own, width = style.board[0], len(army[0])
    rules = {file: style.rule_of(piece) for file, piece in enumerate(army[0]) if piece}
    royal = next((file for file, rule in rules.items() if rule and rule.royal), own // 2)
    centre = [royal, *(f for f, rule in rules.items() if rule and rule.minor == "colour-bound")]
    left = min(max(width // 2 - royal, 0), width - own)
    for rank in army:
        is_of_soldiers = len(set(rank[:own])) == 1
        filler = [rank[0] if is_of_soldiers else None]
        del rank[own:]
        rank[max(centre) + 1 : max(centre) + 1] = filler * (width - own - left)
        rank[min(centre) : min(centre)] = filler * left


def reinforced(position: Position, styles: tuple[Style, Style], gains: Iterable[Gain]) -> Position:
    """Raises SetupError if there is no room for them."""
    ranks = [list(rank) for rank in position.layers[0]]
    hands = Counter(position.hands[0]), Counter(position.hands[1])
    for side, key, number in gains:
        style, piece = styles[side], Piece.parse(key).for_side(SIDES[side])
        if style.drops:
            hands[side][piece] += number
            continue
        while number:
            free = [at for at in _places(style, side, key, ranks) if not ranks[at.rank][at.file]]
            if not free:
                raise SetupError(f"{style.name} has no room for another {style.pieces[key].name}")
            for at in (chosen := _first_of(free, number, len(ranks[0]))):
                ranks[at.rank][at.file] = piece
            number -= len(chosen)
    return replace(position, layers=[ranks], hands=(dict(hands[0]), dict(hands[1])))


def _first_of(free: list[Square], number: int, width: int) -> list[Square]:
    """Two pieces stand left and right alike, and a single one fills a gap that has no partner."""
    for at in free:
        partner = Square(width - 1 - at.file, at.rank)
        is_paired = partner != at and partner in free
        if is_paired == (number > 1):
            return [at, partner] if is_paired else [at]
    return free[:1]


def _places(style: Style, side: int, key: str, ranks: list[Rank]) -> Iterator[Square]:
    """Best first. A soldier joins the front rank and any other piece stands behind that, but not in
    the palace. An army with no such square puts them on the next rank."""
    width, height, rule = len(ranks[0]), len(ranks), style.pieces[key]
    depth, royal = len(style.army_of(side)), style.pieces.get(style.royal_key or "")
    zone = style.zones.get(royal.stays_in or "") if royal else None
    palace = zone.points(side, width, height) if zone else ()
    # Each side starts from its own right, so that its army is the same with either colour.
    from_the_right = range(width)[:: 1 if side else -1]
    from_the_edges = sorted(from_the_right, key=lambda file: min(file, width - 1 - file))
    files = from_the_edges if rule.is_soldier or rule.is_rider else from_the_edges[::-1]
    rows = [(depth - 1, files)] if rule.is_soldier else [(row, files) for row in range(depth - 1)]
    if depth == 2:
        rows.append((depth, sorted(files, key=lambda f: abs(min(f, width - 1 - f) - width // 4))))
    for row, order in rows if depth else ():
        rank = height - 1 - row if side else row
        yield from (Square(file, rank) for file in order if (file, rank) not in palace)


def in_words(styles: tuple[Style, Style], gains: Gains) -> str:
    """Such as "shōgi has a gold and 2 silvers in hand"."""
    clauses = []
    for side, style in enumerate(styles):
        own = [gain for gain in gains if gain.side == side]
        if names := [counted(n, style.pieces[key].name, not style.drops) for _, key, n in own]:
            who = style.sides[side] if styles[0] is styles[1] else style.title.lower()
            clauses.append(f"{who} has {either(names, 'and')}{' in hand' * style.drops}")
    return "; ".join(clauses) or "no side has more pieces"
