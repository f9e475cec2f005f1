# cython: boundscheck=True, wraparound=True, infer_types=False, cdivision=False
"""Standard Algebraic Notation, read as loosely as it is written: Nf3, Ng1-f3, ed5, e8Q, 0-0."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct

from crossboard.errors import (
    ConversionError,
    CrossboardError,
    IllegalMoveError,
    NotationError,
    quote,
)
from crossboard.kernel.san import SanWriter
from crossboard.movetext.matching import legal, mover_of, remembered, squares_of, style_of, the_one
from crossboard.notation import Action, Piece, Square
from crossboard.notation.square import file_name
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.styles.pairing import Pairing
from crossboard.styles.schema import Style

NULL_MOVES = ("--", "---", "Z0", "0000", "@@@@", "pass")

_FIGURINES = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟×‐‑‒–—−", "KQRBNPKQRBNPx------")
_SUFFIX = r"(?:\s?e\.?p\.?)?[+#‡†]{0,2}[!?]{0,2}"
_MOVE = lazy(
    r"(?P<piece>\+?[A-Z]'?)?(?P<file>[a-p])??(?P<rank>1?[0-9])??(?P<sign>[-x:])?"
    r"(?P<to_file>[a-p])(?P<to_rank>1?[0-9]):?(?:[=/(]?(?P<becomes>\+?[A-Za-z])\)?)??" + _SUFFIX
)
_NULL = lazy(f"(?:{'|'.join(NULL_MOVES)})[+#!?]*")
_CHECK_FIRST = lazy(r"(?<=[0-9])([+#]{1,2})(=?[A-Z])$")  # e8+=Q
_PAWN_TAKES_FILE = lazy(rf"([a-p])x?(?!\1)([a-p]){_SUFFIX}")
_DROP = lazy(rf"(\+?[A-Za-z]'?)?[@*]([a-p])(1?[0-9]){_SUFFIX}")
_CASTLING = lazy(rf"[Oo0]-?[Oo0](-?[Oo0])?(?:/([A-Z])([a-p]1?[0-9])?)?{_SUFFIX}")


class Dialect(Struct, frozen=True, eq=False):
    """Which of a style's pieces each letter stands for; the empty letter is the pawn's."""

    pieces: Mapping[str, tuple[str, ...]]
    first_rank: int = 1


@lru_cache(maxsize=64)
def dialect_of(style: Style) -> Dialect:
    pieces: dict[str, tuple[str, ...]] = {}
    for key, rule in style.pieces.items():
        own = rule.san_letter or key
        for letter in (own, "") if rule.pawn else (own,):
            pieces[letter] = (*pieces.get(letter, ()), key)
    return Dialect(pieces)


@remembered
def parse(text: str) -> tuple[re.Pattern[str], re.Match[str]] | None:
    """The form that a text has, and its parts."""
    plain = _CHECK_FIRST.sub(r"\2\1", text.translate(_FIGURINES))
    forms = _NULL, _CASTLING, _DROP, _MOVE, _PAWN_TAKES_FILE
    return next(((form, match) for form in forms if (match := form.fullmatch(plain))), None)


def read(board: BaseBoard, text: str, dialect: Dialect | None = None) -> Action:
    if (parsed := parse(text)) is None:
        raise NotationError(f"{quote(text)} is not a move in SAN", "bad-action")
    form, match = parsed
    if form is _MOVE:
        return _read_movement(board, text, match, dialect)
    if form is _NULL:
        return legal(board, Action("pass"), text)
    if form is _CASTLING:
        if castling := _castling(board, -1 if match[1] else 1):
            return legal(board, _gated(board, castling, match[2], match[3]), text)
        who = board.setup.name(board.turn)
        raise IllegalMoveError(f"{who} has no right to castle on that side").about(text)
    if form is _DROP:
        return _read_drop(board, text, match[1] or "P", _square(match[2], match[3], 1))
    pawns = (dialect or dialect_of(style_of(board))).pieces.get("", ())
    targets = (Square(ord(match[2]) - ord("a"), rank) for rank in range(board.height))
    moves = (move for at in targets for pawn in pawns for move in board.moves_to(at, pawn))
    return the_one(board, text, (m for m in moves if str(m.origin).startswith(match[1])))


def _gated(board: BaseBoard, castling: Action, letter: str | None, square: str | None) -> Action:
    """The piece enters on the king's square, unless the rook's is named."""
    king, gate = castling.origin, Square.parse(square) if square else castling.origin
    if not letter:
        return castling
    return Action(
        "special", gate, castling.target if gate == king else king, None, Piece.parse(letter)
    )


def _read_drop(board: BaseBoard, text: str, letter: str, target: Square) -> Action:
    """The letter may be the piece's own, or that of a form in which it may be dropped."""
    style, piece = style_of(board), Piece.parse(letter)
    keys = dialect_of(style).pieces.get(letter.upper(), ()) or (letter.upper(),)
    named = [key for key in keys if len(key) == 1 and letter.upper() not in style.pieces]
    drops = [Action("drop", None, target, Piece.parse(named[0]) if named else piece)]
    if not style.actions.drop_promoted:
        return legal(board, drops[0], text)
    drops += (
        Action("drop", None, target, Piece.parse(key), Piece.parse(form))
        for key, rule in style.pieces.items()
        for form in rule.promotes_to
        if form in keys
    )
    found = [
        legal(board, each, text)
        for each in drops
        if board.machine.try_move(board.machine.fit(each)) is not None
    ]
    return the_one(board, text, found, drops[::-1])


def _read_movement(
    board: BaseBoard, text: str, match: re.Match[str], dialect: Dialect | None
) -> Action:
    letter, from_file, from_rank, sign, to_file, to_rank, new_letter = match.groups("")
    foreign = "'" if letter.endswith("'") else ""
    style = style_of(board, bool(foreign))
    dialect = dialect or dialect_of(style)
    target = _square(to_file, to_rank, dialect.first_rank)
    file = ord(from_file) - ord("a") if from_file else None
    rank = int(from_rank) - dialect.first_rank if from_rank else None
    becomes = dialect.pieces.get((new_letter or "?").upper(), ())
    # Two squares name a move in any style, also in one like janggi, whose soldier has a letter.
    is_known = letter.rstrip("'") in dialect.pieces or (not letter and None not in (file, rank))
    if not is_known or (new_letter and not becomes):
        raise NotationError(f"{quote(text)} names no piece of {style.name}", "bad-action")
    if not letter and file is not None and file >= board.width and rank is None:
        # In nf3 or kxe2, the first letter is more likely a piece's than a file's.
        raise NotationError(f"{quote(text)} starts from no file of this board", "bad-action")
    kinds = [key + foreign for key in dialect.pieces.get(letter.rstrip("'"), ())]
    may_stay = style.actions.pass_ or style.promotion.own_turn
    stays = may_stay and file is rank is None and any(target in squares_of(board, k) for k in kinds)
    if stays and (staying := _staying(board, target, becomes)):
        return legal(board, staying, text)
    if (
        (not letter or (becomes and style.promotion.own_turn))
        and file is not None
        and rank is not None
    ):
        if text[-1] == "+" and not (letter or sign or becomes):
            # As in UCI, the + of c2c7+ is a promotion wherever it can be one.
            with suppress(CrossboardError):
                promoted = tuple(key for key in style.pieces if key[0] == "+")
                return by_squares(board, text, Square(file, rank), target, promoted)
        return by_squares(board, text, Square(file, rank), target, becomes)
    may_capture = bool(letter) or file is not None or sign in ("x", ":")

    def starts_right(origin: Square | None) -> bool:
        return origin is not None and file in (None, origin.file) and rank in (None, origin.rank)

    def attempts() -> Iterator[Action]:
        wanted = Piece.parse(becomes[0]) if becomes else None
        for origin in filter(
            starts_right, (at for kind in kinds for at in squares_of(board, kind))
        ):
            if origin != target and (may_capture or origin.file == target.file):
                yield Action("capture" if sign == "x" else "move", origin, target, None, wanted)

    moves = [
        move
        for kind in kinds
        for move in board.moves_to(target, kind)
        if starts_right(move.origin) and (may_capture or move.kind == "move")
    ]
    if not letter and file is None:  # xd6 is a capture, if any pawn has one there
        moves = [move for move in moves if move.kind != "move"] or moves
    return the_one(board, text, _promoting(moves, becomes), attempts())


def by_squares(
    board: BaseBoard, text: str, origin: Square, target: Square, becomes: tuple[str, ...]
) -> Action:
    """A move that gives both its squares. `becomes` has what its promotion's letter may mean."""
    if origin == target:
        if staying := _staying(board, origin, becomes):
            return legal(board, staying, text)
        raise IllegalMoveError("it starts and ends on one square").about(text)
    piece = board[origin] if board.contains(origin) else None
    rule = board.rule_of(piece) if piece else None
    forms = (*(rule.promotes_to if rule else ()), *style_of(board).actions.gate)
    wanted = next((key for key in becomes if key in forms), None)
    wanted = wanted or next(iter(becomes), None)
    if origin == board.castling_king() and (castling := _meant_castling(board, origin, target)):
        return legal(board, _gated(board, castling, wanted, None), text)
    action = Action("move", origin, target, None, Piece.parse(wanted) if wanted else None)
    return legal(board, action, text)


def _staying(board: BaseBoard, square: Square, becomes: tuple[str, ...]) -> Action | None:
    """A move to the piece's own square is sittuyin's promotion in place, or janggi's pass."""
    style = style_of(board)
    if becomes and style.promotion.own_turn:
        return Action("transform", None, square, None, Piece.parse(becomes[0]))
    is_pass = style.actions.pass_ and not becomes and square == board.royal_square(board.turn)
    return Action("pass") if is_pass else None


def _meant_castling(board: BaseBoard, king: Square, target: Square) -> Action | None:
    """Engines write castling as the king onto its rook, or to where it lands, in any style."""
    distance = target.file - king.file
    onto_rook = target in board.castling_rooks()
    lands = (
        abs(distance) > 1
        and file_name(target.file) in style_of(board).castling_files
        and target.rank == king.rank
    )
    if lands and board.machine.fit(Action("move", king, target)) >= 0 and not onto_rook:
        return None  # A king that leaps may simply go there.
    is_own = board.contains(target) and (not (piece := board[target]) or piece.side == board.turn)
    return _castling(board, distance) if is_own and (onto_rook or lands) else None


def _promoting(moves: list[Action], becomes: tuple[str, ...]) -> list[Action]:
    """Those of the moves that promote as written. A promotion with no choice may go unwritten."""
    if becomes:
        return [m for m in moves if m.becomes and m.becomes.state + m.becomes.letter in becomes]
    origins = [move.origin for move in moves]
    return [move for move in moves if not move.becomes or origins.count(move.origin) == 1]


def _castling(board: BaseBoard, way: int) -> Action | None:
    """Castling to the right or the left, legal or not, if a rook there has its right."""
    king = board.castling_king()
    for rook in board.castling_rooks():
        is_own = (piece := board[rook]) and piece.side == board.turn
        if king and is_own and (rook.file - king.file) * way > 0:
            style, file = style_of(board), king.file + (2 if way > 0 else -2)
            if style.castling == "to-file":
                file = ord(style.castling_files[way > 0]) - ord("a")
            onto_rook = style.castling == "onto-rook"
            return Action("special", king, rook if onto_rook else Square(file, king.rank))
    return None


@lru_cache(maxsize=1024)
def _square(file: str, rank: str, first_rank: int) -> Square:
    if int(rank) < first_rank:
        raise NotationError(f"there is no rank {rank}", "bad-action")
    return Square(ord(file) - ord("a"), int(rank) - first_rank)


def write(board: BaseBoard, action: Action) -> str:
    if action.kind != "pass":
        mover_of(board, action, "SAN")
    name = writer_for(board.setup.pairing).name(board.machine, action)
    if name is None:
        raise ConversionError(f"SAN has no way to write {action}")
    return name


@lru_cache(maxsize=64)
def writer_for(pairing: Pairing) -> SanWriter:
    return SanWriter(lambda piece: _letter(pairing.style_of(piece), piece))


def _letter(style: Style, piece: Piece) -> str:
    key = style.key_of(piece)
    letter = (key and style.pieces[key].san_letter) or key or piece.letter
    return f"{letter}'" if piece.foreign else letter


def promotion_letter(board: BaseBoard, action: Action) -> str:
    piece = action.becomes
    return _letter(style_of(board, piece.foreign), piece).rstrip("'") if piece else ""
