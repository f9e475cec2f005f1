"""Our own form of PGN, for games between two styles and others that have no FEN.

    [Variant "Chess v Shogi"]
    [FEN "<a FEEN> <halfmove clock> <move number>"]

Moves are SAN in the mover's own letters, and PAN where SAN cannot say them. Other programs know
no such variant, so they refuse the game rather than misread it.
"""

from contextlib import suppress

from msgspec.structs import replace

from crossboard.errors import CrossboardError, NotationError, quote
from crossboard.movetext import fen, pan, read_move, san, western
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import start_feen

DECLARATION = "Declaration"
"""The tag for `meta.declaration`."""

_PAIR = lazy(r"(?i)\s*+(\S++)\s++vs?\.?\s++(\S++)\s*+")
_POSITION = lazy(r"(?a)(\S++ \S++ \S++)(?: (\d{1,9}) (\d{1,9}))?")


def styles_named(variant: str) -> tuple[str, str] | None:
    match = _PAIR.fullmatch(variant)
    return (match[1], match[2]) if match else None


def start_of(tags: dict[str, str], usual: fen.Start) -> fen.Start:
    text = " ".join(tags.get("FEN", "").split())
    if not text:
        return usual
    match = _POSITION.fullmatch(text)
    if not match or not fen.is_feen(text):
        reason = "between two styles it is a FEEN, and then two counters or none"
        raise NotationError(f"cannot read the FEN tag, {quote(text, 100)}: {reason}", "bad-feen")
    clock, number = int(match[2] or 0), int(match[3] or 1)
    return replace(usual, feen=match[1], halfmove_clock=clock, move_number=number or 1)


def state_start(tags: dict[str, str], feen: str, board: BaseBoard) -> None:
    """`board` stands at the setup, which the record spells as `feen`."""
    tags["Variant"] = " v ".join(style.name.capitalize() for style in board.styles)
    has_counters = (board.halfmove_clock, board.move_number) != (0, 1)
    if has_counters or feen != start_feen(*board.styles):
        counters = f" {board.halfmove_clock} {board.move_number}" if has_counters else ""
        tags |= {"SetUp": "1", "FEN": feen + counters}
    else:
        tags.pop("SetUp", None)
        tags.pop("FEN", None)


def read(board: BaseBoard, text: str) -> Action:
    """SAN is tried first, since a pawn's e8=Q is also PAN, for a transform in place."""
    try:
        return san.read(board, text)
    except NotationError as error:
        with suppress(NotationError):
            return read_move(board, text) if western.parse(text) else pan.read(board, text)
        raise error from None
    except CrossboardError as error:
        with suppress(CrossboardError):
            return pan.read(board, text)
        raise error from None


def write(board: BaseBoard, action: Action) -> str:
    """A user's style may have any rule, so a name is used only if it reads back."""
    with suppress(CrossboardError):
        if read(board, name := san.write(board, action)) == action:
            return name
    return str(action)
