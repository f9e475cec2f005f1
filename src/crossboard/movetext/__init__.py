"""One move, or one position, in a tradition's own words.

Each notation is a module with `read(board, text)` and `write(board, action)`. `read` returns a
legal action. It raises NotationError if the text is not in that notation at all, and else
IllegalMoveError or AmbiguousMoveError.
"""

from functools import cache
from importlib import import_module
from typing import Literal, Protocol, cast, get_args

from crossboard.errors import CrossboardError, NotationError, quote, require_type, suggest
from crossboard.movetext.matching import style_of
from crossboard.notation import Action, Square
from crossboard.rules.board import BaseBoard

Notation = Literal["pan", "san", "uci", "japanese", "usi", "wxf", "chinese", "iccs"]

# A player of each tradition might type any of these. A style's `notation` names the first.
_FAMILIES: dict[str, tuple[Notation, ...]] = {
    "san": ("san", "uci"),
    "japanese": ("japanese", "usi"),
    "wxf": ("wxf", "chinese", "iccs"),
}


class _Module(Protocol):
    def read(self, board: BaseBoard, text: str) -> Action: ...

    def write(self, board: BaseBoard, action: Action) -> str: ...


def _module(notation: str) -> _Module:
    require_type("notation", notation, str, "a notation's name")
    return _imported(notation)


@cache
def _imported(notation: str) -> _Module:
    if notation not in get_args(Notation):
        hint = suggest(notation, get_args(Notation)) or f"; use {', '.join(get_args(Notation))}"
        raise NotationError(f"there is no notation {quote(notation)}{hint}")
    return cast(_Module, import_module(f"{__name__}.{notation}"))


def _family(board: BaseBoard) -> tuple[Notation, ...]:
    return _FAMILIES[style_of(board).notation]


def read_move(board: BaseBoard, text: str, notation: Notation | None = None) -> Action:
    """The legal action that a text means: in PAN, or in any notation of the mover's tradition."""
    text = text.strip()
    if notation:
        return _module(notation).read(board, text)
    refusal = None
    for each in "pan", *_family(board):
        try:
            return _module(each).read(board, text)
        except NotationError:
            continue
        except CrossboardError as error:
            refusal = refusal or error
    names = ", ".join(name.title() if len(name) > 4 else name.upper() for name in _family(board))
    raise refusal or NotationError(
        f"{quote(text)} is not a move in any of PAN, {names}", "bad-action"
    )


def read_given(board: BaseBoard, move: object) -> Action:
    """Like `read_move`, for an action or a text that a program gives. What is well-formed PAN is
    only that: in xiangqi, ICCS would make another piece's move of an illegal h2-e2."""
    try:
        action = move if isinstance(move, Action) else Action.parse(str(move).strip())
    except NotationError:
        return read_move(board, str(move))
    # SAN's e8=Q and exd8=Q look like transforms.
    if action.kind == "transform" and action is not move:
        return read_move(board, str(move))
    return board.resolve(action)


def write_move(board: BaseBoard, action: Action, notation: Notation | None = None) -> str:
    """A legal action's name; by default in the mover's own notation, or PAN where that has none."""
    if notation:
        return _module(notation).write(board, action)
    return try_to_name(board, action) or str(action)


def write_square(board: BaseBoard, square: Square, notation: Notation | None = None) -> str:
    from crossboard.movetext import squares

    # Finding the module refuses an unknown notation.
    _module(notation := notation or _family(board)[0])
    return squares.write(board, square, notation)


def try_to_name(board: BaseBoard, action: Action) -> str | None:
    """What the mover would call an action, legal or not, if its notation can say."""
    try:
        return _module(_family(board)[0]).write(board, action)
    except CrossboardError:
        return None
