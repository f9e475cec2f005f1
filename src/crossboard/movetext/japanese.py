# cython: boundscheck=True, wraparound=True, infer_types=False, cdivision=False
"""Japanese notation: ７六歩, 同　銀, ５二金右, ２二角成(88).

Files count from the first side's right, and ranks from the second side's edge.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from unicodedata import normalize

from msgspec import Struct

from crossboard.errors import ConversionError, IllegalMoveError, NotationError, quote
from crossboard.kernel import rivals
from crossboard.movetext.matching import (
    forward,
    legal,
    mover_of,
    remembered,
    squares_of,
    style_of,
    the_one,
)
from crossboard.notation import Action, Piece, Square
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Size
from crossboard.styles.schema import Style

MARKS = "▲△▼▽☗☖⛊⛉"
PASS = "パス"
_UNITS = "一二三四五六七八九"
NUMERALS = ("", *_UNITS, "十", *(f"十{unit}" for unit in _UNITS))
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")

# A piece's face has room for one character, and a move has not the same need.
LONG_NAMES = {"全": "成銀", "圭": "成桂", "杏": "成香"}
_SPELLINGS = str.maketrans({"王": "玉", "竜": "龍", "仝": "同", "个": "と", **LONG_NAMES})
_PLACE = lazy(
    rf"[{MARKS}]?(?P<same>同)?(?:(?P<file>1[0-6](?=[十{_UNITS}])|[1-9])"
    rf"(?P<rank>十[一二三四五六]?|[1-9{_UNITS}])同?)?(?P<rest>.+)"
)
_MANNER = lazy(
    r"(?P<hints>[左右直上行入引下寄]{0,3})(?:(?P<drop>打|合)|(?P<stays>不成|生)|(?P<promotes>成[^(*+!?]{0,8}))?"
    r"(?:\((?P<origin>[0-9]{2}|[0-9]{1,2},[0-9]{1,2})\))?(?P<late>成)?[!?]{0,2}"
)
_HINTS = str.maketrans("行入下", "上上引")
_LONGEST = 60


class _Said(Struct, frozen=True):
    """What a text says. `promotes` is None where it says neither 成 nor 不成."""

    kinds: tuple[Piece, ...]
    target: Square
    origin: Square | None
    hints: str
    is_drop: bool
    promotes: bool | None
    new_name: str


def read(board: BaseBoard, text: str) -> Action:
    said = _parse(board, text)
    if said is None or said.origin or said.is_drop:
        return legal(board, as_written(board, text), text)
    moves = _moves(board, said.kinds, said.target)
    origins = _fitting(board, said.hints, _reaching(board, said.kinds, said.target), said.target)
    fitting = [move for move in moves if move.origin in origins]
    if said.promotes:
        fitting = [
            m for m in fitting if m.becomes and said.new_name in ("", name_of(board, m.becomes))
        ]
    elif said.promotes is False or not all(move.becomes for move in fitting):
        fitting = [move for move in fitting if not move.becomes]
    if not fitting and _may_be_drop(board, said):
        return legal(board, _drop(board, said), text)
    return the_one(board, text, fitting, _attempts(board, said))


def as_written(board: BaseBoard, text: str) -> Action:
    """The action that a text most plainly says, legal or not."""
    said = _parse(board, text)
    if said is None:
        return Action("pass")
    if said.origin:
        piece = board[said.origin]
        if piece and piece.side == board.turn and not _is_one_of(board, piece, said.kinds):
            name = board.rule_of(piece).name
            raise IllegalMoveError(f"the piece on {said.origin} is a {name}", "no-piece").about(
                text
            )
        if said.origin == said.target:
            raise IllegalMoveError("it starts and ends on one square").about(text)
        return _movement(board, said, said.origin)
    if said.is_drop or _may_be_drop(board, said):
        return _drop(board, said)
    return the_one(board, text, _attempts(board, said))


@remembered
def parse(text: str) -> re.Match[str] | str | None:
    """The square that a text starts with, and the rest; or PASS."""
    plain = _plain(text) if len(text) <= _LONGEST else ""
    if plain.lstrip(MARKS) == PASS:
        return PASS
    place = _PLACE.fullmatch(plain)
    return place if place and (place["same"] or place["file"]) else None


def _parse(board: BaseBoard, text: str) -> _Said | None:
    """None is a pass."""
    place = parse(text)
    if isinstance(place, str):
        return None
    last = board.last_action if place and not place["file"] else None
    return _said(text, *_styles(board), board.size, last and last.target)


@lru_cache(maxsize=16_384)
def _said(text: str, own: Style, other: Style, size: Size, last: Square | None) -> _Said:
    """`last` is the square that 同 means."""
    place, names = parse(text), _kinds(own, other)
    rest = place["rest"] if isinstance(place, re.Match) else ""
    manners = (_MANNER.fullmatch(rest, len(name)) for name in names if rest.startswith(name))
    if not (isinstance(place, re.Match) and (manner := next(filter(None, manners), None))):
        raise NotationError(f"{quote(text)} is not a move in Japanese notation", "bad-action")
    if place["file"]:
        rank = NUMERALS.index(place["rank"]) if place["rank"] in NUMERALS else int(place["rank"])
        target = square_at(size, int(place["file"]), rank, text)
    elif last:
        target = last
    else:
        raise IllegalMoveError("there is no move before it for 同 to mean").about(text)
    is_drop, origin = bool(manner["drop"]) or manner["origin"] == "00", None
    if (numbers := manner["origin"]) and not is_drop:
        file, rank = map(int, numbers.split(",") if "," in numbers else numbers)
        origin = square_at(size, file, rank, text)
    promotes = True if manner["promotes"] or manner["late"] else False if manner["stays"] else None
    new_name = (manner["promotes"] or "")[1:]
    if new_name and new_name not in names:
        raise NotationError(f"{quote(text)} is not a move in Japanese notation", "bad-action")
    hints = manner["hints"].translate(_HINTS)
    return _Said(names[rest[: manner.pos]], target, origin, hints, is_drop, promotes, new_name)


def square_at(board: BaseBoard | Size, file: int, rank: int, text: str) -> Square:
    """The square with these numbers, which the move `text` gives."""
    if not (0 < file <= board.width and 0 < rank <= board.height):
        size = f"{board.width}×{board.height}"
        raise IllegalMoveError(f"{file}{rank} is off the {size} board", "off-board").about(text)
    return Square(board.width - file, board.height - rank)


def numbers_of(board: BaseBoard | Size, square: Square) -> tuple[int, int]:
    """A square's file and rank, as shogi counts them."""
    if square.file >= board.width or square.rank >= board.height or square.layer:
        raise ConversionError(f"{square} is off the board, so shogi has no numbers for it")
    return board.width - square.file, board.height - square.rank


def _plain(text: str) -> str:
    return "".join(normalize("NFKC", text).split()).translate(_SPELLINGS)


def _styles(board: BaseBoard) -> tuple[Style, Style]:
    """The mover's, and then the opponent's."""
    return board.styles if board.turn == "first" else board.styles[::-1]


@lru_cache(maxsize=64)
def _names(style: Style) -> Mapping[str, str]:
    glyphs = {key: rule.glyph or key for key, rule in style.pieces.items()}
    return {key: _plain(g if isinstance(g, str) else g[0]) or key for key, g in glyphs.items()}


@lru_cache(maxsize=64)
def _kinds(own: Style, other: Style) -> Mapping[str, tuple[Piece, ...]]:
    """The pieces that each name may mean; the longest names come first."""
    kinds: dict[str, tuple[Piece, ...]] = {}
    for style, mark in (own, ""), (other, "'"):
        for key, name in _names(style).items():
            kinds[name] = (*kinds.get(name, ()), Piece.parse(key + mark))
    return dict(sorted(kinds.items(), key=lambda item: -len(item[0])))


def name_of(board: BaseBoard, piece: Piece) -> str:
    """What the mover calls one of its pieces."""
    style = style_of(board, piece.foreign)
    return _names(style).get(style.key_of(piece) or "", "")


def _is_one_of(board: BaseBoard, piece: Piece | None, kinds: tuple[Piece, ...]) -> bool:
    return piece is not None and name_of(board, piece) == name_of(board, kinds[0])


def _moves(board: BaseBoard, kinds: tuple[Piece, ...], target: Square) -> list[Action]:
    return [move for kind in kinds for move in board.moves_to(target, kind)]


def _reaching(board: BaseBoard, kinds: tuple[Piece, ...], target: Square) -> list[Square]:
    """Pinned pieces count, as they do in other programs, which would else find a move ambiguous."""
    return rivals.reaching(board.machine, kinds, target)


def _motion(board: BaseBoard, origin: Square, target: Square) -> str:
    advance = (target.rank - origin.rank) * forward(board)
    return "上" if advance > 0 else "引" if advance else "寄"


def _fitting(board: BaseBoard, hints: str, origins: list[Square], target: Square) -> list[Square]:
    """Left and right choose among the pieces that move in the way that is named."""
    for hint in sorted(hints, key=lambda hint: hint in "左右"):
        if hint in "左右":
            way = forward(board) * (1 if hint == "右" else -1)
            edge = max((at.file * way for at in origins), default=0)
            origins = [at for at in origins if at.file * way == edge]
        elif hint == "直":
            origins = [
                at for at in _fitting(board, "上", origins, target) if at.file == target.file
            ]
        else:
            origins = [at for at in origins if _motion(board, at, target) == hint]
    return origins


def _held(board: BaseBoard, said: _Said) -> Piece | None:
    pieces = (kind.for_side(board.turn) for kind in said.kinds)
    return next(filter(board.hand(board.turn).get, pieces), None)


def _may_be_drop(board: BaseBoard, said: _Said) -> bool:
    return not said.hints and said.promotes is None and _held(board, said) is not None


def _drop(board: BaseBoard, said: _Said) -> Action:
    piece = _held(board, said) or said.kinds[0].for_side(board.turn)
    return Action("drop", None, said.target, piece, _becomes(board, said, piece))


def _movement(board: BaseBoard, said: _Said, origin: Square) -> Action:
    becomes = _becomes(board, said, board[origin] or said.kinds[0])
    return Action("capture" if board[said.target] else "move", origin, said.target, None, becomes)


def _becomes(board: BaseBoard, said: _Said, piece: Piece) -> Piece | None:
    if not said.promotes:
        return None
    if said.new_name:
        return _kinds(*_styles(board))[said.new_name][0].for_side(board.turn)
    return promoted(board, piece)


def promoted(board: BaseBoard, piece: Piece) -> Piece:
    """What a piece would become. One that cannot promote gets a +, for the rules to refuse."""
    rule = style_of(board, piece.foreign).rule_of(piece)
    key = rule.promotes_to[0] if rule and rule.promotes_to else f"+{piece.letter}"
    return Piece.parse(f"{key}'" if piece.foreign else key).for_side(board.turn)


def _attempts(board: BaseBoard, said: _Said) -> Iterator[Action]:
    origins = _reaching(board, said.kinds, said.target)
    origins = origins or [at for kind in said.kinds for at in squares_of(board, kind)]
    for origin in _fitting(board, said.hints, origins, said.target):
        if origin != said.target:
            yield _movement(board, said, origin)


def write(board: BaseBoard, action: Action) -> str:
    origin, target = action.origin, action.target
    if target is None:
        return PASS
    if action.kind not in ("move", "capture", "drop"):
        raise ConversionError(f"Japanese notation has no way to write {action}")
    place = _square_text(*numbers_of(board, target))
    if origin:
        numbers_of(board, origin)  # Numbering a square refuses one that is off the board.
    piece = mover_of(board, action, "Japanese notation")
    name, promotion = name_of(board, piece), _promotion_text(board, piece, action.becomes)
    others = _reaching(board, _kinds(*_styles(board))[name], target)
    if origin is None:
        is_plain = not others and piece in board.hand(board.turn)
        words = name + promotion + ("" if is_plain else "打")
    else:
        if not promotion and origin in others and rivals.may_promote(board.machine, origin, target):
            promotion = _unwritten_promotion(board, piece, action)
        hints = _hints(board, piece, origin, others, target)
        if hints is None:
            words = name + promotion + _origin_text(board, origin)
        else:
            words = name + hints + promotion
    if (last := board.last_action) and last.target == target:
        return f"同\u3000{words}" if len(words) == 1 else f"同{words}"
    return place + words


@lru_cache(maxsize=256)
def _square_text(file: int, rank: int) -> str:
    return str(file).translate(FULL_WIDTH) + NUMERALS[rank]


def _origin_text(board: BaseBoard, origin: Square) -> str:
    file, rank = numbers_of(board, origin)
    return f"({file},{rank})" if max(file, rank) > 9 else f"({file}{rank})"


def _promotion_text(board: BaseBoard, piece: Piece, becomes: Piece | None) -> str:
    if becomes is None:
        return ""
    has_choice = len(board.rule_of(piece).promotes_to) > 1
    return f"成{name_of(board, becomes)}" if has_choice else "成"


def _unwritten_promotion(board: BaseBoard, piece: Piece, action: Action) -> str:
    """In ōgi a piece promotes though the action does not say so."""
    try:
        return _promotion_text(board, piece, legal(board, action, "").becomes) or "不成"
    except IllegalMoveError:
        return "不成"


def _hints(
    board: BaseBoard, piece: Piece, origin: Square, others: list[Square], target: Square
) -> str | None:
    """The fewest words that single a piece out, in the Japan Shogi Association's order."""
    if others == [origin]:
        return ""
    motion = _motion(board, origin, target)
    ranges = any(pattern.reach > 1 for pattern, _ in board.rule_of(piece).patterns())
    choices = "", motion, *([] if ranges else ["直"]), "左", "右", f"左{motion}", f"右{motion}"
    return next((h for h in choices if _fitting(board, h, others, target) == [origin]), None)
