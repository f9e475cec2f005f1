"""Setting up a position. The page sends it with one change, and is told all that follows."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from crossboard.api.board import Board
from crossboard.errors import ConversionError, CrossboardError, SetupError
from crossboard.movetext import fen
from crossboard.notation import SIDES, Piece, Position, Side, Square
from crossboard.notation.side import in_case
from crossboard.rules.setup import start_feen, style_of
from crossboard.server.messages import Message
from crossboard.styles import registry
from crossboard.styles.pairing import pair
from crossboard.styles.schema import MAX_EXTENT, Style

MOST_IN_HAND = 99

Word = Annotated[str, Meta(max_length=60)]
Count = Annotated[int, Meta(ge=0, le=10**9)]


class Setting(Message, frozen=True):
    """A position that need not be legal. With no `feen` it is the start."""

    styles: tuple[Word, Word]
    feen: str | None = None
    halfmove_clock: Count = 0
    move_number: Count = 1

    def board(self) -> Board:
        counters = self.halfmove_clock, self.move_number
        return Board(self.feen, *self.styles, halfmove_clock=counters[0], move_number=counters[1])


class Change(Struct, frozen=True, tag_field="change", forbid_unknown_fields=True):
    pass


class Put(Change, frozen=True, tag="put"):
    """A piece leaves `origin` and comes to `target`. Either may be off the board."""

    piece: Word
    origin: Word | None = None
    target: Word | None = None


class Hold(Change, frozen=True, tag="hold"):
    piece: Word
    count: Annotated[int, Meta(ge=0, le=MOST_IN_HAND)]


class Turn(Change, frozen=True, tag="turn"):
    side: Literal[0, 1]


class Castling(Change, frozen=True, tag="castling"):
    rook: Word
    may: bool


class Clear(Change, frozen=True, tag="clear"):
    pass


class Typed(Change, frozen=True, tag="typed"):
    """A FEN, SFEN or FEEN."""

    text: str


AnyChange = Put | Hold | Turn | Castling | Clear | Typed


class PositionEditor:
    def __init__(self, setting: Setting) -> None:
        first, second = map(registry.get_style, setting.styles)
        self.styles = first, second
        self._setting, self._pairing = setting, pair(first, second)
        start = Position.parse(start_feen(first, second))
        self._start = dict(start.pieces())
        position = Position.parse(setting.feen) if setting.feen else start
        ranks = position.layers[0]
        self.width, self.height = len(ranks[0]), len(ranks)
        is_rectangle = len(position.layers) == 1 and {self.width} == set(map(len, ranks))
        if not is_rectangle or max(self.width, self.height) > MAX_EXTENT:
            raise SetupError(f"the board must be a rectangle of up to {MAX_EXTENT}×{MAX_EXTENT}")
        self._pieces = {at: self._known(piece) for at, piece in position.pieces()}
        self._hands = [Counter({self._known(p): n for p, n in h.items()}) for h in position.hands]
        self._turn = position.turn

    def changed(self, change: AnyChange) -> "PositionEditor":
        match change:
            case Typed():
                return PositionEditor(self._read(change.text))
            case Put():
                self._put(change)
            case Hold():
                piece = self._known(Piece.parse(change.piece))
                self._hands[SIDES.index(piece.side)][piece] = change.count
            case Turn():
                self._turn = SIDES[change.side]
            case Castling():
                for _, rook in chain(*map(self._castlers, SIDES)):
                    if str(rook) == change.rook:
                        self._mark(rook, change.may)
            case Clear():
                self._pieces, self._hands = {}, [Counter(), Counter()]
        self._mend_marks()
        return self

    def describe(self) -> dict[str, object]:
        setting = replace(self._setting, feen=self._feen())
        text = problem = None
        try:
            text = setting.board().fen()
        except ConversionError:
            pass  # The FEEN is all that such a pair has.
        except CrossboardError as error:
            problem = str(error)
        sides = [self._describe_side(side) for side in SIDES]
        return {"setting": setting, "fen": text, "problem": problem, "sides": sides}

    def _describe_side(self, side: Side) -> dict[str, object]:
        style = self._style(side)
        droppable = [k for k, rule in style.pieces.items() if len(k) == 1 and not rule.royal]
        return {
            "name": style.side_name(side),
            "pieces": [in_case(key, side) for key in style.pieces],
            "droppable": [in_case(key, side) for key in droppable if style.plays_from_hand],
            "castlings": [
                {
                    "rook": str(rook),
                    "name": "O-O" if rook.file > king.file else "O-O-O",
                    "may": bool(self._pieces[rook].state),
                }
                for king, rook in self._castlers(side)
            ],
        }

    def _read(self, text: str) -> Setting:
        """A text does not tell most variants from their base, so those that are chosen stay."""
        start = fen.read(text.strip())
        if start.style is None:
            position = Position.parse(start.feen)
            styles = [
                own if own.letter == letter else style_of(position, side, None)
                for own, letter, side in zip(self.styles, position.styles, SIDES, strict=True)
            ]
        else:
            own, other = self.styles
            is_variant = own.fen == start.style.name and own.board == start.style.board
            if is_variant and registry.game_of(own, other):
                start = fen.read(text, own, other)
            styles = [start.style or own, start.second_style or start.style or other]
        names = styles[0].name, styles[1].name
        return Setting(names, start.feen, start.halfmove_clock, start.move_number)

    def _put(self, change: Put) -> None:
        piece = self._known(Piece.parse(change.piece))
        if change.origin:
            self._pieces.pop(self._square(change.origin), None)
        if change.target:
            target = self._square(change.target)
            self._pieces[target] = replace(piece, royal=self._as_at_start(piece).royal)
            self._mark(target, False)

    def _mend_marks(self) -> None:
        """A pawn at home may step twice, none has just done so, and a king may castle only if one
        of its rooks may. Any other piece has its first move at home."""
        marked = {
            at
            for side in SIDES
            for king, rook in self._castlers(side)
            if self._pieces[rook].state
            for at in (king, rook)
        }
        for at, piece in self._pieces.items():
            rule = self._pairing.rule_of(piece)
            if rule.double_step:
                home = {
                    each.rank
                    for each, own in self._start.items()
                    if own.state and _is_alike(own, piece)
                }
                self._mark(at, at.rank in home)
            elif rule.castles or self._pairing.style_of(piece).is_castling_king(rule):
                self._mark(at, at in marked)
            else:
                self._mark(at, _is_alike(self._start.get(at), piece))

    def _mark(self, at: Square, has_right: bool) -> None:
        """Only where a prefix is a right, and not a part of what the piece is."""
        style = self._pairing.style_of(piece := self._pieces[at])
        if style.prefixes == "lost-on-move" and len(style.key_of(piece) or "") == 1:
            self._pieces[at] = replace(
                piece, state=self._as_at_start(piece).state if has_right else ""
            )

    def _as_at_start(self, piece: Piece) -> Piece:
        """Styles differ in how they mark a right, and whether they mark the royal piece."""
        alike = [each for each in self._start.values() if _is_alike(each, piece)]
        return max(alike, key=lambda each: each.state, default=piece)

    def _castlers(self, side: Side) -> Iterator[tuple[Square, Square]]:
        """Each king and rook that stand where they could castle."""
        style, edge = self._style(side), 0 if side == "first" else self.height - 1
        # A shuffled game's pieces may start on any file of the edge, and others only at home.
        home = [
            (at, self._pairing.rule_of(piece))
            for at, piece in sorted(self._pieces.items(), key=lambda each: -each[0].file)
            if style.castling and piece.side == side and not piece.foreign
            if _is_alike(self._start.get(at), piece)
            or (style.castling == "onto-rook" and at.rank == edge)
        ]
        for king in [at for at, rule in home if style.is_castling_king(rule)][:1]:
            yield from ((king, at) for at, rule in home if rule.castles)

    def _style(self, side: Side) -> Style:
        return self.styles[side == "second"]

    def _known(self, piece: Piece) -> Piece:
        if not (style := self._pairing.style_of(piece)).key_of(piece):
            raise SetupError(f"{style.name} has no piece {piece}", "unknown-piece")
        return piece

    def _square(self, name: str) -> Square:
        at = Square.parse(name)
        if at.layer is not None or at.file >= self.width or at.rank >= self.height:
            raise SetupError(f"{at} is off the board")
        return at

    def _feen(self) -> str:
        files, ranks = range(self.width), range(self.height)
        rows = [[self._pieces.get(Square(file, rank)) for file in files] for rank in ranks]
        letters = self.styles[0].letter, self.styles[1].letter
        return str(Position([rows], (self._hands[0], self._hands[1]), letters, self._turn))


def _is_alike(one: Piece | None, other: Piece) -> bool:
    return one is not None and (one.letter, one.side) == (other.letter, other.side)
