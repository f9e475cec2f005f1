# cython: boundscheck=True, wraparound=True, infer_types=False, cdivision=False
"""What WXF and Chinese move text share: a piece, its file or its place on one, a way, a number.

Everything is seen by the mover, who counts files from the right and places from the front.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from crossboard.errors import ConversionError, IllegalMoveError, NotationError, quote
from crossboard.movetext.matching import forward, mover_of, squares_of, style_of, the_one
from crossboard.notation import Action, Square
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Size
from crossboard.styles.schema import Style

SOLDIER = "P"
FORWARD, SIDEWAYS, BACKWARD = 1, 0, -1

Place = Literal["front", "middle", "rear"] | int


class Phrase(Struct, frozen=True):
    """`number` counts the steps of a move along a file; for any other it is the file reached."""

    key: str
    file: int | None
    place: Place | None
    way: int
    number: int


def find(board: BaseBoard, text: str, phrase: Phrase) -> Action:
    """The one legal move that a phrase fits."""
    style = style_of(board)
    if phrase.key not in style.pieces:
        raise NotationError(f"{quote(text)} names no piece of {style.name}", "bad-action")
    origins = _origins(phrase, files_of(board, phrase.key))
    if not origins:
        who, name = board.setup.name(board.turn), style.pieces[phrase.key].name
        which = f"{name} on file {phrase.file}" if phrase.place is None else f"such {name}"
        raise IllegalMoveError(f"{who} has no {which}").about(text)
    attempts = (Action("move", at, to) for at in origins for to in _targets(board, phrase, at))
    return the_one(board, text, _moves(board, phrase, origins), attempts)


def describe(board: BaseBoard, action: Action, notation: str) -> Phrase:
    """The standard phrase for an action, legal or not. Raises if it would fit another move."""
    if phrase := _standard_phrase(board, action, notation):
        return phrase
    raise ConversionError(f"{notation} has no way to write {action}")


def _standard_phrase(board: BaseBoard, action: Action, notation: str) -> Phrase | None:
    origin, target, style = action.origin, action.target, style_of(board)
    on_board = board.contains
    if not (
        style.notation == "wxf" and origin and target and on_board(origin) and on_board(target)
    ):
        return None
    piece = mover_of(board, action, notation)
    key = style.key_of(piece)
    if piece.foreign or key is None:
        return None
    advance = (target.rank - origin.rank) * forward(board)
    way = (advance > 0) - (advance < 0)
    number = abs(advance) if target.file == origin.file else file_number(board, target)
    files = files_of(board, key)
    for file, place in _ways_to_point(board, key, origin, files):
        phrase = Phrase(key, file, place, way, number)
        moves = _moves(board, phrase, _origins(phrase, files))
        fits_no_other = [(move.origin, move.target) for move in moves] in ([], [(origin, target)])
        if fits_no_other and target in _targets(board, phrase, origin):
            return phrase
    return None


def _ways_to_point(
    board: BaseBoard, key: str, origin: Square, files: dict[int, list[Square]]
) -> Iterator[tuple[int | None, Place | None]]:
    """The file and the place that could single out a piece, the more usual first."""
    file = file_number(board, origin)
    tandem = files[file]
    # Two advisors or elephants on a file are told apart by their ways: each has room for only one.
    if len(tandem) == 1 or style_of(board).pieces[key].stays_in:
        yield file, None
    is_only_tandem = sum(len(squares) > 1 for squares in files.values()) == 1
    index = tandem.index(origin)
    names: dict[int, tuple[Place, ...]] = {2: ("front", "rear"), 3: ("front", "middle", "rear")}
    if len(tandem) > 1:
        place = names[len(tandem)][index] if len(tandem) in names else index + 1
        yield None if is_only_tandem else file, place


def files_of(board: BaseBoard, key: str) -> dict[int, list[Square]]:
    """The mover's pieces of one kind: by their file's number, and on each from the front."""
    files: dict[int, list[Square]] = {}
    squares = squares_of(board, key)
    is_first, width = board.turn == "first", board.width
    for at in reversed(squares) if is_first else squares:
        files.setdefault(width - at.file if is_first else at.file + 1, []).append(at)
    return files


def _origins(phrase: Phrase, files: dict[int, list[Square]]) -> list[Square]:
    if phrase.place is None:
        return files.get(phrase.file or 0, [])
    named = [squares for file, squares in sorted(files.items()) if phrase.file in (None, file)]
    tandems = [squares for squares in named if len(squares) > 1]
    match phrase.place:
        case "front":
            return [squares[0] for squares in tandems]
        case "middle":
            return [at for squares in tandems for at in squares[1:-1]]
        case "rear":
            return [squares[-1] for squares in tandems]
        case place:  # with no file, the count runs on from one tandem to the next
            return [at for squares in tandems for at in squares][place - 1 : place]


def _targets(board: BaseBoard, phrase: Phrase, origin: Square) -> list[Square]:
    """Where the phrase could send a piece, going by the shape of its moves alone."""
    return _reached(style_of(board), forward(board), board.size, phrase, origin)


@lru_cache(maxsize=16_384)
def _reached(style: Style, ahead: int, size: Size, phrase: Phrase, origin: Square) -> list[Square]:
    file = size.width - phrase.number if ahead > 0 else phrase.number - 1
    if phrase.way == SIDEWAYS:
        found = [Square(file, origin.rank)]
    else:
        way = phrase.way * ahead
        shape = _shape(style, phrase.key)
        found = [
            Square(file, origin.rank + way * n) for n in shape.get(abs(file - origin.file), ())
        ]
        found = [at for at in found if at.file != origin.file]
        if 0 in shape:
            found.append(Square(origin.file, origin.rank + way * phrase.number))
    return [
        at
        for at in found
        if at != origin and 0 <= at.file < size.width and 0 <= at.rank < size.height
    ]


@lru_cache(maxsize=256)
def _shape(style: Style, key: str) -> dict[int, set[int]]:
    """For each number of files that a piece can cross while changing rank, by how many ranks."""
    shape: dict[int, set[int]] = {}
    for pattern, _ in style.pieces[key].patterns():
        files, ranks = map(abs, pattern.step)
        for steps in range(1, pattern.reach + 1) if ranks else ():
            shape.setdefault(files * steps, set()).add(ranks * steps)
    return shape


def _moves(board: BaseBoard, phrase: Phrase, origins: list[Square]) -> list[Action]:
    return [
        move
        for origin in origins
        for target in _targets(board, phrase, origin)
        for move in board.moves_to(target, phrase.key)
        if move.origin == origin
    ]


def file_number(board: BaseBoard, square: Square) -> int:
    return board.width - square.file if board.turn == "first" else square.file + 1
