"""Where two styles' pieces stand before the first move, or why the two cannot play a game."""

from functools import lru_cache

from msgspec.structs import replace

from crossboard.errors import StyleError
from crossboard.notation import SIDES, Piece, Position
from crossboard.styles.schema import Style, is_a_pair


def read_rank(text: str) -> tuple[Piece | None, ...]:
    return tuple(Position.parse(f"{text} / A/a").layers[0][0])


def read_hand(text: str) -> dict[Piece, int]:
    return dict(Position.parse(f"1 {text}/ A/a").hands[0])


def read_start(style: Style) -> Position:
    """The key `start`, whose hands may be left out."""
    board, _, hands = (style.start or "").partition(" ")
    return Position.parse(f"{board} {hands or '/'} {style.letter}/{style.letter.lower()}")


def starting_keys(style: Style, side: int) -> set[str | None]:
    """Which of its pieces a side has at the start, on the board or in hand."""
    if style.start:
        position = read_start(style)
        pieces = [*(piece for _, piece in position.pieces()), *position.hands[side]]
        return {style.key_of(piece) for piece in pieces if piece.side == SIDES[side]}
    pieces = [piece for text in style.army_of(side) for piece in read_rank(text) if piece]
    return set(map(style.key_of, (*pieces, *read_hand(style.hand))))


@lru_cache(maxsize=128)
def starts_with_royal(style: Style, side: int) -> bool:
    return any(key and style.pieces[key].royal for key in starting_keys(style, side))


@lru_cache(maxsize=128)
def start_feen(first: Style, second: Style) -> str:
    """Each army at its own edge, on a board as large as either needs."""
    if first.start and (first is second or is_a_pair(first, second)):
        return str(replace(read_start(first), styles=(first.letter, second.letter)))
    width, height = map(max, first.board, second.board)
    if reason := _why_no_game(first, second, height):
        raise StyleError(f"{first.name} cannot play {second.name}: {reason}", "bad-style")
    near, far = _army(first, 0, width), _army(second, 1, width)[::-1]
    middle = [(None,) * width] * (height - len(near) - len(far))
    hands = read_hand(first.hand), read_hand(second.hand.lower())
    return str(Position([near + middle + far], hands, (first.letter, second.letter), "first"))


def _army(style: Style, side: int, width: int) -> list[tuple[Piece | None, ...]]:
    """From file a, unless pieces are kept to the middle files, which they then stand under."""
    zones = (style.zones[rule.stays_in] for rule in style.pieces.values() if rule.stays_in)
    is_centred = width > style.board[0] and any(zone.middle_files for zone in zones)
    left = (None,) * (width // 2 - style.board[0] // 2 if is_centred else 0)
    ranks = (left + read_rank(text.lower() if side else text) for text in style.army_of(side))
    return [rank + (None,) * (width - len(rank)) for rank in ranks]


def _why_no_game(first: Style, second: Style, height: int) -> str | None:
    is_mixed = first is not second and not is_a_pair(first, second)
    for side, (style, other) in enumerate(((first, second), (second, first)) if is_mixed else ()):
        if not style.army:
            return f"{style.name} has a start of its own, and no army to set against another"
        own = style.endings
        has_goal = own.goal or own.stalemate == "win" or own.losing_all
        is_unbeatable = other.endings.stalemate == "win" and not starts_with_royal(other, 1 - side)
        if is_unbeatable and not has_goal:
            return (
                f"{other.name} has no royal piece and wins by losing its pieces, "
                f"so {style.name} could never win"
            )
    ranks = len(first.army_of(0)) + len(second.army_of(1))
    return f"their armies need {ranks} ranks of the {height}" if ranks > height else None
