"""FEEN: a board, two hands and the turn. Any shape of board is well-formed here."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from msgspec import Struct

from crossboard.errors import NotationError, TooLargeError, quote, require_text
from crossboard.limits import read_number
from crossboard.notation.piece import EPIN, Piece
from crossboard.notation.side import Side, side_of
from crossboard.notation.square import Square

MAX_EXTENT = 256
MAX_SQUARES = 65_536
MAX_HELD = 65_535

Rank = Sequence[Piece | None]
Hand = Mapping[Piece, int]

_RANK_ITEM = re.compile(f"([1-9][0-9]*)|({EPIN})|(.)", re.DOTALL)
_HAND_ITEM = re.compile(f"([1-9][0-9]*)?({EPIN})|(.)", re.DOTALL)


class Position(Struct, frozen=True):
    """Pairs are (first side, second side). `layers[layer][rank][file]` counts from a1."""

    layers: Sequence[Sequence[Rank]]
    hands: tuple[Hand, Hand]
    styles: tuple[str, str]
    """Each side's style letter, in upper case."""
    turn: Side

    @classmethod
    def parse(cls, text: str) -> Self:
        require_text(text)
        fields = text.split(" ", 3)
        if len(fields) != 3:
            raise _refusal(text, "it needs a board, hands and a turn, with one space between")
        board, hands, turn = fields
        if hands.count("/") != 1:
            raise _refusal(text, "the hands need one / between them, even when empty")
        if not re.fullmatch("[A-Z]/[a-z]|[a-z]/[A-Z]", turn):
            raise _refusal(text, "the turn needs one letter of each case, like C/s or s/C")
        first, second = sorted(turn.split("/"))
        first_hand, second_hand = (_parse_hand(hand, text) for hand in hands.split("/"))
        layers = _parse_board(board, text)
        return cls(layers, (first_hand, second_hand), (first, second.upper()), side_of(turn[0]))

    def pieces(self) -> Iterator[tuple[Square, Piece]]:
        """The pieces on the board, from a1."""
        for depth, layer in enumerate(self.layers):
            for rank, row in enumerate(layer):
                for file, piece in enumerate(row):
                    if piece:
                        yield Square(file, rank, depth if len(self.layers) > 1 else None), piece

    def __str__(self) -> str:
        board = "//".join(
            "/".join(map(_rank_text, reversed(layer))) for layer in reversed(self.layers)
        )
        first, second = self.styles[0], self.styles[1].lower()
        turn = f"{first}/{second}" if self.turn == "first" else f"{second}/{first}"
        return f"{board} {hand_text(self.hands[0])}/{hand_text(self.hands[1])} {turn}"

    def __hash__(self) -> int:
        return hash(str(self))

    def __repr__(self) -> str:
        return f"Position.parse({str(self)!r})"


def hand_text(hand: Hand) -> str:
    def order(piece: Piece) -> tuple[object, ...]:
        state = ("-", "+", "").index(piece.state)
        return -hand[piece], piece.letter, piece.side, state, piece.royal, piece.foreign

    held = sorted((piece for piece in hand if hand[piece]), key=order)
    return "".join(f"{hand[piece] if hand[piece] > 1 else ''}{piece}" for piece in held)


def _rank_text(rank: Rank) -> str:
    text, run = "", 0
    for piece in rank:
        if piece is None:
            run += 1
        else:
            text, run = text + (f"{run}{piece}" if run else str(piece)), 0
    return f"{text}{run}" if run else text


def _parse_board(board: str, feen: str) -> Sequence[Sequence[Rank]]:
    if "///" in board:
        raise TooLargeError("the board has more than 3 dimensions, which is the limit")
    layers, squares = [], 0
    for layer in _split(board, "//", "layers"):
        ranks = []
        for text in _split(layer, "/", "ranks"):
            ranks.append(_parse_rank(text, feen))
            squares += len(ranks[-1])
            if squares > MAX_SQUARES:
                raise TooLargeError(f"the board is past the limit of {MAX_SQUARES:,} squares")
        layers.append(tuple(ranks))
    return tuple(layers)


def _split(text: str, separator: str, what: str) -> list[str]:
    parts = text.split(separator, MAX_EXTENT)
    if len(parts) > MAX_EXTENT:
        raise TooLargeError(f"the board is past the limit of {MAX_EXTENT} {what}")
    return parts[::-1]


def _parse_rank(text: str, feen: str) -> Rank:
    if not text:
        raise _refusal(feen, "a rank is empty")
    rank: list[Piece | None] = []
    for match in _RANK_ITEM.finditer(text):
        run, piece, stray = match.groups()
        if stray:
            raise _refusal(feen, f"{stray!r} has no place in the rank {quote(text)}")
        rank += [Piece.parse(piece)] if piece else [None] * min(read_number(run), MAX_EXTENT + 1)
        if len(rank) > MAX_EXTENT:
            raise TooLargeError(f"the board is past the limit of {MAX_EXTENT} files")
    return tuple(rank)


def _parse_hand(text: str, feen: str) -> Hand:
    hand: Counter[Piece] = Counter()
    for match in _HAND_ITEM.finditer(text):
        count, name, stray = match.groups()
        if stray:
            raise _refusal(feen, f"{stray!r} has no place in the hand {quote(text)}")
        piece = Piece.parse(name)
        hand[piece] += read_number(count or "1")
        if hand[piece] > MAX_HELD:
            raise TooLargeError(f"a hand is past the limit of {MAX_HELD:,} pieces of one kind")
    return dict(hand)


def _refusal(feen: str, reason: str) -> NotationError:
    return NotationError(reason, "bad-feen").about(f"{quote(feen, 100)} is not a FEEN")
