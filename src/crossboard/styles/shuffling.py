"""A style's shuffled first ranks, by number. For Chess960 these are Reinhard Scharnagl's."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, islice
from math import comb, prod

from crossboard.notation import Piece
from crossboard.styles.schema import Style
from crossboard.styles.starts import read_rank

Rank = list[Piece | None]


def count_of(style: Style) -> int:
    return prod(_deal(style, 0)[1])


def shuffled_rank(style: Style, number: int) -> Rank:
    return _deal(style, number)[0]


def _deal(style: Style, number: int) -> tuple[Rank, list[int]]:
    """The rank, and how many ways there were to place each kind. Two bishops get opposite colours,
    a king that castles stands between its rooks, and a piece that is kept to a zone stays."""
    usual, ways = read_rank(style.army[0]), []
    rules = {piece: rule for piece in usual if piece and (rule := style.rule_of(piece))}
    rank = [piece if piece and rules[piece].stays_in else None for piece in usual]
    free = [file for file, piece in enumerate(usual) if piece and not rank[file]]
    loose = [piece for file in free if (piece := usual[file])]
    castlers = [
        p
        for p in loose
        if style.castling and (style.is_castling_king(rules[p]) or rules[p].castles)
    ]
    counts = Counter(piece for piece in loose if piece not in castlers)

    def steps() -> Iterator[tuple[Piece, int, list[int]]]:
        pairs = [
            p for p, count in counts.items() if count == 2 and rules[p].minor == "colour-bound"
        ]
        for piece in pairs:
            for parity in 1, 0:
                yield piece, 1, [file for file in free if file % 2 == parity] or free
        for piece in sorted(counts.keys() - pairs, key=lambda each: (counts[each], str(each))):
            yield piece, counts[piece], free

    for piece, count, files in steps():
        ways.append(comb(len(files), count))
        number, choice = divmod(number, ways[-1])
        for file in next(islice(combinations(files, count), choice, None)):
            rank[file] = piece
            free.remove(file)
    for file, piece in zip(free, castlers, strict=True):
        rank[file] = piece
    return rank, ways
