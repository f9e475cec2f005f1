# cython: boundscheck=True, wraparound=True, infer_types=False, cdivision=False
"""Finding the one legal move that a loose text means."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from crossboard.errors import AmbiguousMoveError, ConversionError, IllegalMoveError
from crossboard.notation import Action, Piece, Square
from crossboard.rules.board import BaseBoard
from crossboard.styles.schema import Style

T = TypeVar("T")

_LONGEST_REMEMBERED = 32


def remembered(parse: Callable[[str], T]) -> Callable[[str], T]:
    """Games repeat a few thousand moves' texts, so what each says is kept."""
    cached = lru_cache(maxsize=16_384)(parse)
    return lambda text: cached(text) if len(text) <= _LONGEST_REMEMBERED else parse(text)


def style_of(board: BaseBoard, foreign: bool = False) -> Style:
    """The mover's style, or for a `foreign` piece the opponent's."""
    return board.styles[(board.turn == "second") != foreign]


def forward(board: BaseBoard) -> int:
    """Which way along the ranks the mover faces."""
    return 1 if board.turn == "first" else -1


def legal(board: BaseBoard, action: Action, text: str) -> Action:
    """The action as the rules spell it, with its true operator and any unwritten promotion.
    The error for an illegal one names it both ways."""
    try:
        return board.resolve(action)
    except IllegalMoveError as error:
        raise error.about(text if text == str(action) else f"{text} ({action})") from None


def the_one(
    board: BaseBoard, text: str, candidates: Iterable[Action], attempts: Iterable[Action] = ()
) -> Action:
    """The only one of the legal `candidates`. If there is none, the likeliest of the `attempts`,
    which are what the text could have meant, says why; pass them lazily."""
    found = list(dict.fromkeys(candidates))
    if len(found) > 1:
        raise AmbiguousMoveError(f"it could be {' or '.join(map(str, found))}").about(text)
    if found:
        return found[0]
    refusals = []
    for attempt in attempts:
        try:
            legal(board, attempt, text)
        except IllegalMoveError as error:
            refusals.append(error)
    # A piece that cannot go that way at all is the least likely to be meant.
    refusals.sort(key=lambda error: (error.code == "illegal-move", error.is_out_of_reach))
    if refusals:
        raise refusals[0]
    raise IllegalMoveError(f"{board.setup.name(board.turn)} has no such move").about(text)


def squares_of(board: BaseBoard, piece: Piece | str) -> list[Square]:
    return board.squares_of(Piece.parse(piece) if isinstance(piece, str) else piece)


def mover_of(board: BaseBoard, action: Action, notation: str) -> Piece:
    """The piece that an action moves or drops. Raises if there is none that a notation can name."""
    square = action.origin
    if action.kind == "transform" and style_of(board).promotion.own_turn:
        square = action.target
    piece = board[square] if square else action.piece
    style = style_of(board, bool(piece and piece.foreign))
    if (
        piece is None
        or action.kind == "drop-capture"
        or (square and piece.side != board.turn)
        or not style.key_of(piece)
    ):
        raise ConversionError(f"{notation} has no way to write {action}")
    return piece.for_side(board.turn)
