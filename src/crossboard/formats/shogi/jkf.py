"""JKF, the JSON Kifu Format. It holds what KIF does, so its moves are put in KIF's words."""

from collections import Counter
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from crossboard.errors import RecordError, quote
from crossboard.formats.base import ReadOptions
from crossboard.formats.shogi import endings, headers, starts
from crossboard.formats.shogi.builder import JAPANESE, build
from crossboard.formats.shogi.parsed import Branch, ParsedGame
from crossboard.formats.shogi.scan import Step
from crossboard.formats.shogi.starts import GLYPH_OF_KEY, KEY_OF_CODE, Layout
from crossboard.limits import check_plies
from crossboard.movetext import japanese
from crossboard.movetext.fen import Start
from crossboard.notation import SIDES
from crossboard.record.model import Record
from crossboard.record.schema import validated

Coordinate = Annotated[int, Meta(ge=0, le=9)]
Amount = Annotated[float, Meta(ge=0, le=1e9)]
Color = Literal[0, 1]
Code = Literal["FU", "KY", "KE", "GI", "KI", "KA", "HI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"]

_HINTS = str.maketrans("LCRUMDH", "左直右上寄引打")
_PRESETS = {preset: name for name, preset, _ in starts.HANDICAPS if preset}


class _Place(Struct):
    x: Coordinate
    y: Coordinate


class _Move(Struct):
    piece: Code
    origin: _Place | None = field(default=None, name="from")
    to: _Place | None = None
    color: Color | None = None
    same: bool | None = None
    promote: bool | None = None
    relative: str | None = None


class _Duration(Struct):
    h: Amount = 0
    m: Amount = 0
    s: Amount = 0


class _Time(Struct):
    now: _Duration = field(default_factory=_Duration)


class _Entry(Struct):
    move: _Move | None = None
    special: str | None = None
    time: _Time | None = None
    comments: list[str] | None = None
    forks: "list[list[_Entry]] | None" = None


class _Cell(Struct):
    color: Color | None = None
    kind: Code | None = None


_Column = Annotated[list[_Cell | None], Meta(min_length=9, max_length=9)]
_Hand = dict[Code, Annotated[int, Meta(ge=0)]]


class _State(Struct):
    board: Annotated[list[_Column], Meta(min_length=9, max_length=9)]
    color: Color = 0
    hands: Annotated[list[_Hand], Meta(max_length=2)] = []


class _Initial(Struct):
    preset: str = "OTHER"
    data: _State | None = None


class _Game(Struct):
    moves: list[_Entry] = []
    header: dict[str, str] = {}
    initial: _Initial | None = None


def from_value(value: Any, line: int, options: ReadOptions) -> Record:
    game = validated(value, _Game)
    check_plies(_size(game.moves) - 1)
    tags = headers.gathered(game.header.items())
    handicap = starts.handicap_named(tags.get("手合割", ""))
    if handicap:
        del tags["手合割"]
    start = _start(game.initial, handicap or starts.EVEN, options.style)
    if any(entry.move and entry.move.origin for entry in game.moves):
        _mark_drops(game.moves)
    doubts: list[tuple[int, str]] = []
    main = _branch(game.moves, 1, line, doubts)
    return build(ParsedGame(start, main, line, JAPANESE, tags, doubts=doubts), options)


def _size(entries: list[_Entry]) -> int:
    return len(entries) + sum(_size(fork) or 1 for entry in entries for fork in entry.forks or ())


def _mark_drops(entries: list[_Entry]) -> None:
    """A move with no `from` is a drop, except in a game made from KI2, where no move has one."""
    for entry in entries:
        if entry.move and not entry.move.origin:
            entry.move.relative, entry.move.promote = "H", entry.move.promote or None
        for fork in entry.forks or ():
            _mark_drops(fork)


def _start(initial: _Initial | None, handicap: str, style: str | None) -> Start:
    if initial and initial.data:
        return _layout(initial.data).start(style)
    if initial and initial.preset.upper() not in _PRESETS:
        reason = f"{quote(initial.preset)} is no known handicap, and there is no initial.data"
        raise RecordError(f"initial.preset: {reason}", "schema")
    name = _PRESETS[initial.preset.upper()] if initial else handicap
    return (
        starts.usual_start(style)
        if name == starts.EVEN
        else starts.handicap_layout(name).start(style)
    )


def _layout(state: _State) -> Layout:
    pieces = {
        10 * file + rank: starts.piece_of(KEY_OF_CODE[cell.kind], SIDES[cell.color or 0])
        for file, column in enumerate(state.board, 1)
        for rank, cell in enumerate(column, 1)
        if cell and cell.kind
    }
    hands = {
        starts.piece_of(KEY_OF_CODE[code], side): count
        for side, hand in zip(SIDES, state.hands, strict=False)
        for code, count in hand.items()
    }
    return Layout(pieces, Counter(hands), SIDES[state.color])


def _branch(entries: list[_Entry], number: int, line: int, doubts: list[tuple[int, str]]) -> Branch:
    branch = Branch(number, line)
    for entry in entries:
        index = len(branch.steps)
        now = entry.time.now if entry.time else _Duration()
        seconds = float(3600 * now.h + 60 * now.m + now.s)
        if move := entry.move:
            text, side = _text(move), None if move.color is None else SIDES[move.color]
            branch.add(Step(text, line, f"{number + index} {text}", side, seconds))
        elif entry.special:
            branch.claim, branch.ending_seconds = endings.claim_of(entry.special), seconds
            if branch.claim is None:
                doubts.append((line, f"the ending {quote(entry.special)} is not understood"))
        for comment in entry.comments or ():
            branch.comment(comment)
        for fork in entry.forks or ():
            branch.forks.setdefault(index, []).append(_branch(fork, number + index, line, doubts))
    return branch


def _text(move: _Move) -> str:
    target, origin = move.to, move.origin
    place = "同" if move.same else ""
    if target:
        place = str(target.x).translate(japanese.FULL_WIDTH) + japanese.NUMERALS[target.y]
    name = place + GLYPH_OF_KEY[KEY_OF_CODE[move.piece]]
    promotion = {True: "成", False: "不成", None: ""}[move.promote]
    if origin:
        return f"{name}{promotion}({origin.x}{origin.y})"
    return name + (move.relative or "").translate(_HINTS) + promotion
