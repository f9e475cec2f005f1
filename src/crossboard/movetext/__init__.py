"""One move, or one position, in a tradition's own words.

Each notation is a module with `parse(text)`, `read(board, text)` and `write(board, action)`.
`parse` needs no board, and gives None for a text that cannot be in the notation. `read` returns a
legal action. It raises NotationError if the text is not in that notation at all, and else
IllegalMoveError or AmbiguousMoveError.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import Literal, Protocol, cast, get_args

from crossboard.errors import CrossboardError, NotationError, quote, require_type, suggest
from crossboard.movetext import pan
from crossboard.movetext.matching import style_of
from crossboard.notation import Action, Square
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Size

Notation = Literal["pan", "san", "uci", "japanese", "western", "usi", "wxf", "chinese", "iccs"]

# A player of each tradition might type any of these. A style's `notation` names the first.
_FAMILIES: dict[str, tuple[Notation, ...]] = {
    "san": ("san", "uci"),
    "japanese": ("japanese", "usi", "western"),
    "wxf": ("wxf", "chinese", "iccs"),
}


class _Module(Protocol):
    def parse(self, text: str) -> object: ...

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


@cache
def _readers(notation: str) -> list[_Module]:
    return list(map(_imported, ("pan", *_FAMILIES[notation])))


def read_move(board: BaseBoard, text: str, notation: Notation | None = None) -> Action:
    """The legal action that a text means: in PAN, or in any notation of the mover's tradition."""
    text = text.strip()
    if notation:
        return _module(notation).read(board, text)
    own, refusal = style_of(board).notation, None
    for module in _readers(own):
        try:
            if module.parse(text):
                return module.read(board, text)
        except NotationError:
            continue
        except CrossboardError as error:
            refusal = refusal or error
    names = ", ".join(name.title() if len(name) > 4 else name.upper() for name in _FAMILIES[own])
    raise refusal or NotationError(
        f"{quote(text)} is not a move in any of PAN, {names}", "bad-action"
    )


def read_given(board: BaseBoard, move: object) -> Action:
    """Like `read_move`, for an action or a text that a program gives. What is well-formed PAN is
    only that: in xiangqi, ICCS would make another piece's move of an illegal h2-e2."""
    action = move if isinstance(move, Action) else pan.parse(str(move).strip())
    # SAN's e8=Q and exd8=Q look like transforms.
    if action is None or (action.kind == "transform" and action is not move):
        return read_move(board, str(move))
    return board.resolve(action)


def write_move(board: BaseBoard, action: Action, notation: Notation | None = None) -> str:
    """A legal action's name; by default in the mover's own notation, or PAN where that has none."""
    if notation:
        return writer_of(notation)(board, action)
    return try_to_name(board, action) or str(action)


@cache
def writer_of(notation: Notation) -> Callable[[BaseBoard, Action], str]:
    return _module(notation).write


def read_square(board: BaseBoard, text: str) -> Square:
    from crossboard.movetext import squares

    return squares.read(board, text)


@lru_cache(maxsize=2048)
def square_name(square: Square, notation: Notation, size: Size) -> str:
    from crossboard.movetext import squares

    _module(notation)  # Finding the module refuses an unknown notation.
    return squares.write(square, notation, size)


def try_to_name(board: BaseBoard, action: Action) -> str | None:
    """What the mover would call an action, legal or not, if its notation can say."""
    try:
        return writer_of(style_of(board).notation)(board, action)
    except CrossboardError:
        return None
