# cython: boundscheck=True, wraparound=True, nonecheck=True, binding=False
# cython: embedsignature=True, embedsignature.format=clinic
"""The public board, with each tradition's words and pictures."""

import copyreg
import operator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeVar

from crossboard.api.actor import Actor
from crossboard.api.moves import Move
from crossboard.api.playing import Play
from crossboard.errors import (
    ConversionError,
    CrossboardError,
    NotationError,
    SetupError,
    StyleError,
    require_type,
)
from crossboard.movetext import (
    Notation,
    fen,
    read_given,
    read_move,
    read_square,
    square_name,
    write_move,
    writer_of,
)
from crossboard.movetext.fen import reader
from crossboard.notation import SIDES, Action, Piece, Position, Side, Square
from crossboard.rules import actions, endings
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.declaration import declare
from crossboard.rules.setup import prepare, start_feen
from crossboard.styles import registry
from crossboard.styles.schema import PieceRule, Style

if TYPE_CHECKING:
    from crossboard.present.marks import Shapes
    from crossboard.view.scene import Scene

B = TypeVar("B", bound="Board")


class Board:
    # A compiled class tells `inspect` its signature in this form.
    """Board(feen=None, first_style=None, second_style=None, *, allow_pass=False, \
halfmove_clock=None, move_number=None)\n--\n
    A position with its past, on which only legal moves can be played. Only pushing, popping and
    setting pieces change it, so threads may read one together."""

    _base: BaseBoard
    _play: Play | None

    def __init__(
        self,
        feen: str | None = None,
        first_style: Style | str | None = None,
        second_style: Style | str | None = None,
        *,
        allow_pass: bool = False,
        halfmove_clock: int | None = None,
        move_number: int | None = None,
    ) -> None:
        """From a FEEN, a FEN or an SFEN, or else at the start. A style that is not given is found
        from the text; with no text it is the other side's, or chess."""
        first_style, second_style = _style(first_style), _style(second_style)
        if feen is None:
            feen, first_style, second_style = _usual_start(first_style, second_style)
        elif not (isinstance(feen, str) or isinstance(feen, Position)):  # noqa: SIM101
            raise NotationError(f"a position is a FEEN, FEN or SFEN, not {feen!r}", "bad-feen")
        self._set_up(
            str(feen), first_style, second_style, bool(allow_pass), halfmove_clock, move_number
        )

    def _set_up(
        self,
        text: str,
        first_style: Style | str | None,
        second_style: Style | str | None,
        allow_pass: bool,
        halfmove_clock: int | None,
        move_number: int | None,
    ) -> None:
        clock, number, limit = 0, 1, 0
        start = reader.read_fen(text, first_style, second_style)
        if start is None:
            setup = prepare(text, first_style, second_style)
        else:
            setup, limit = start.setup, start.limit
            clock, number = start.halfmove_clock, start.move_number
            if second_style and registry.get_style(second_style) is not setup.styles[1]:
                setup = prepare(setup.feen(), setup.styles[0], second_style)
        clock = _counter("halfmove_clock", halfmove_clock, clock)
        base, number = BaseBoard.__new__(BaseBoard), _counter("move_number", move_number, number)
        base._start(setup, clock, number, allow_pass, limit)
        self._base, self._play = base, None

    @classmethod
    def start(
        cls,
        first: Style | str = "chess",
        second: Style | str | None = None,
        *,
        fair: bool = False,
        named: str | int | None = None,
    ) -> Self:
        """The start of a game between two styles; with one, the game of that name. With `fair`,
        the weaker style has more pieces. `named` is one of `named_starts`; in a shuffled game it
        may be a number, or "shuffled"."""
        if fair and named is not None:
            raise ValueError("ask for the `fair` start or a `named` one, not both")
        if fair or named is not None:
            from crossboard.styles.named_starts import FAIR, feen_named

            styles = registry.styles_named(first, second)
            return cls(feen_named(*styles, FAIR if named is None else named), *styles)
        feen, *both = _usual_start(_style(first), _style(second))
        try:
            return cls(feen, *both)
        except SetupError as error:
            reason = f"{both[0].name} cannot play {both[1].name}: at the start, {error}"
            raise StyleError(reason, "bad-style") from None

    @classmethod
    def chess960(cls, number: int) -> Self:
        """One of Chess960's starts, from 0 to 959."""
        if not isinstance(number, int):
            raise SetupError(f"Chess960's starts are numbered 0 to 959, not {number!r}")
        return cls.start(reader.CHESS960, named=int(number))

    @classmethod
    def _on(cls, base: BaseBoard) -> Self:
        return _board_on(cls, base)

    # The position

    @property
    def styles(self) -> tuple[Style, Style]:
        return self._base.styles

    @property
    def width(self) -> int:
        return self._base.width

    @property
    def height(self) -> int:
        return self._base.height

    @property
    def turn(self) -> Side:
        """`"first"` or `"second"`."""
        return SIDES[self._base.machine.state.side]

    @property
    def ply(self) -> int:
        """How many moves have been played on this board."""
        return self._base.machine.state.ply

    @property
    def halfmove_clock(self) -> int:
        """Plies since the last capture or pawn move."""
        return self._base.machine.state.halfmove_clock

    @property
    def move_number(self) -> int:
        """The next move's number, as its tradition counts: by plies in shogi, else in pairs."""
        return self._base._move_number()

    @property
    def hands(self) -> dict[Side, dict[Piece, int]]:
        """What each side holds. A piece of the other side's case is a trophy, never dropped."""
        return {side: self._base.hand(side) for side in SIDES}

    @property
    def last_action(self) -> Action | None:
        return self._base.last_action

    @property
    def moves(self) -> list[Action]:
        """Those played on this board, in a new list."""
        return self._base.past()

    def root(self) -> Self:
        """A new board, as this one was before its first move."""
        return _board_on(type(self), self._base.root())

    def key(self) -> int:
        """A 64-bit Zobrist key, equal for positions that play the same. It is the same in every
        process and release, so it may be stored. It does not tell the styles."""
        return self._base.machine.state.key()

    def __getitem__(self, square: Square | str) -> Piece | None:
        """The piece with its marks, as the FEEN has it."""
        return self._base.shown_at(self._cell(square))

    def piece_at(self, square: Square | str) -> Piece | None:
        """The piece without its marks: P for chess's +P. Shogi's +P is a piece of its own."""
        return self._base.unmarked_at(self._cell(square))

    def piece_type_at(self, square: Square | str) -> str | None:
        """The kind of the piece, which is `piece_at` in capitals."""
        piece = self._base.unmarked_at(self._cell(square))
        return None if piece is None else _kind_of(piece)

    def pieces(
        self, kind: Piece | str | None = None, side: str | None = None
    ) -> dict[Square, Piece]:
        """From a1: all, or only those of a kind or a side. A kind's case does not count."""
        piece = None if kind is None else _piece(kind)
        found = self._base.pieces(piece, self._sides(side))
        if (
            piece
            and not found
            and not (self.styles[0].key_of(piece) or self.styles[1].key_of(piece))
        ):
            raise StyleError(f"neither side's style has a piece {piece}", "unknown-piece")
        return found

    def set_piece_at(self, square: Square | str, piece: Piece | str | None) -> None:
        """Put a piece on a square, or with None empty it. The board forgets its past. If play could
        not start from the new position, it raises SetupError and changes nothing."""
        if isinstance(piece, Piece) and piece != Piece.parse(str(piece)):
            raise NotationError("a Piece has a capital letter, and the side 'first' or 'second'")
        base = self._base.with_piece(self._cell(square), None if piece is None else _piece(piece))
        self._base, self._play = base, None

    def remove_piece_at(self, square: Square | str) -> Piece | None:
        """As `set_piece_at` with None. It gives the piece with its marks, to be put back."""
        piece = self[square]
        self.set_piece_at(square, None)
        return piece

    def rule_of(self, piece: Piece | str) -> PieceRule:
        """What a piece is and how it moves, by the style that it moves in."""
        piece = _piece(piece)
        if not (style := self._base.setup.pairing.style_of(piece)).key_of(piece):
            raise StyleError(f"{style.name} has no piece {piece}", "unknown-piece")
        return self._base.rule_of(piece)

    def actor(self, square: Square | str) -> Actor | None:
        """The piece on a square, with the style that it moves in."""
        return self._playing()._actor(self._base.machine.state.shown_at(self._cell(square)))

    def royal_square(self, side: str | None = None) -> Square | None:
        """Where a side's king or general stands; by default the mover's."""
        return self._base.royal_of(self._side_number(side, self._base.machine.state.side))

    def is_check(self) -> bool:
        return self._base.machine.state.checked

    def checkers(self) -> list[Square]:
        """Where the pieces stand that give check."""
        return self._base.checkers()

    def attackers(self, square: Square | str, side: str | None = None) -> list[Square]:
        """Where the pieces stand that attack or defend a square, pinned or not."""
        return self._base.attackers(self._cell(square), self._sides(side))

    def is_attacked_by(self, side: str, square: Square | str) -> bool:
        sides = 1 << self._base.setup.side_number(side)
        return len(self._base.attackers(self._cell(square), sides)) > 0

    def attacks(self, square: Square | str) -> list[Square]:
        """The squares that the piece on a square attacks or defends, pinned or not."""
        return self._base.attacked_by(self._cell(square))

    def pinners(self, square: Square | str, side: str | None = None) -> list[Square]:
        """Where the pieces stand that would check a side's royal piece only if the piece on this
        square were gone. By default the side is that piece's own."""
        return self._base.pinners(self._cell(square), self._side_number(side, -1))

    def is_pinned(self, square: Square | str, side: str | None = None) -> bool:
        """Whether it has `pinners`."""
        return len(self._base.pinners(self._cell(square), self._side_number(side, -1))) > 0

    def outcome(self, *, claim: bool = False) -> Outcome | None:
        """How the game has ended, if it has. With `claim`, also what the side to move could claim,
        if need be by the move that it is about to play."""
        return endings.claimable(self._base) if claim else endings.automatic(self._base)

    def declaration(self, rule: int = 27) -> Outcome:
        """What would come of the side to move declaring an entered king, by 24 or 27 points."""
        return declare(self._base, rule)

    # Moves

    def legal_moves(self) -> list[Action]:
        """`in` takes a move's text too."""
        return self._playing().legal_moves()

    def is_legal(self, move: Action | str) -> bool:
        """Whether `push` would take it."""
        if isinstance(move, Action):
            return self._base.is_legal(move)
        try:
            read_given(self._base, move)
        except CrossboardError:
            return False
        return True

    def is_capture(self, move: Action | str) -> bool:
        """Raises for an illegal move, as do the next three."""
        return self._base.pieces_in(self._legal(move))[1] != 0

    def is_en_passant(self, move: Action | str) -> bool:
        return self._base.is_en_passant(self._legal(move))

    def is_castling(self, move: Action | str) -> bool:
        return self._base.is_castling(self._legal(move))

    def gives_check(self, move: Action | str) -> bool:
        return bool(self._base.machine.try_move(self._legal(move)))

    def moves_to(self, target: Square | str, piece: Piece | str) -> list[Action]:
        """The legal moves to a square by the mover's pieces of one kind; no drops or castling."""
        return self._base.moves_to(self.parse_square(target), _piece(piece))

    def perft(self, depth: int) -> int:
        """How many lines of `depth` legal moves start here."""
        require_type("depth", depth, SupportsIndex, "a whole number")
        return self._base.perft(operator.index(depth))

    def push(self, action: Action | str) -> Move:
        """Play a legal action, or its text in any of the mover's notations. Any other raises an
        error that says why, and changes nothing."""
        return self._playing().push(action)

    def push_null(self) -> Move:
        """Give the turn away, though the rules have no pass. It raises in check, once the game is
        over, and where a capture or a drop is owed."""
        self._base.push_null()
        return Move(Action("pass"))

    def pop(self) -> Move:
        """Take back the last move."""
        return self._playing()._described(self._base._pop())

    # Words and pictures

    def feen(self) -> str:
        return self._base.machine.feen()

    def fen(self) -> str:
        """The FEN, or for shogi the SFEN. Raises ConversionError for a game that has none."""
        return fen.write(self._base)

    def sfen(self) -> str:
        if self.styles[0].fen != "shogi":
            raise ConversionError(f"{self.styles[0].name} has no SFEN; use fen() or feen()")
        return self.fen()

    def parse_move(self, text: str, notation: Notation | None = None) -> Action:
        """The legal action that a text means, in PAN or any notation of the mover's tradition."""
        return read_move(self._base, str(text), notation)

    def name_move(self, action: Action | str, notation: Notation | None = None) -> str:
        """A legal action's name, by default in the mover's own notation."""
        legal = actions.action_of(self._legal(action))
        return (
            writer_of(_notation(notation))(self._base, legal)
            if notation
            else write_move(self._base, legal)
        )

    def parse_square(self, square: Square | str) -> Square:
        """From CELL, like c3; or where a side plays shogi, from its own 7g, 76 or ７六."""
        if isinstance(square, Square):
            return square
        text = str(square) if isinstance(square, str) else repr(square)
        return Square.parse(text) if self._base.known_cell(text) else read_square(self._base, text)

    def name_square(self, square: Square | str, notation: Notation | None = None) -> str:
        """By default as the mover's own notation has it."""
        self._cell(square)  # This raises if the square is off the board.
        notation = _notation(notation or self._base.styles[self._base.machine.state.side].notation)
        return square_name(self.parse_square(square), notation, self._base.size)

    def svg(
        self,
        *,
        flipped: bool = False,
        letters: bool = False,
        size: int | None = None,
        arrows: "Shapes | None" = None,
        squares: "Shapes | None" = None,
        caption: str | None = None,
        monochrome: bool = False,
        trays: bool = True,
    ) -> str:
        """`flipped` puts the second side below; `letters` replaces kanji; `size` is a width.
        `arrows` are like "e2e4,Rd1h5", and `squares` to mark like "e4,Rf7"."""
        from crossboard.present.marks import with_marks
        from crossboard.view.svg.drawing import draw

        return draw(
            with_marks(scene_of(self), arrows, squares),
            flipped=flipped,
            letters=letters,
            size=size,
            caption=caption,
            monochrome=monochrome,
            trays=trays,
        )

    def png(
        self,
        *,
        flipped: bool = False,
        letters: bool = False,
        size: int | None = None,
        arrows: "Shapes | None" = None,
        squares: "Shapes | None" = None,
        caption: str | None = None,
        monochrome: bool = False,
        trays: bool = True,
    ) -> bytes:
        """Like `svg`. Needs the `images` extra."""
        from crossboard.present.marks import with_marks
        from crossboard.view.raster import png

        return png(
            with_marks(scene_of(self), arrows, squares),
            flipped=flipped,
            letters=letters,
            size=size,
            caption=caption,
            monochrome=monochrome,
            trays=trays,
        )

    def _repr_svg_(self) -> str:
        return self.svg(size=400)

    def __str__(self) -> str:
        from crossboard.present.letters import text_of

        return text_of(self._base)

    def __repr__(self) -> str:
        return f"Board({self.feen()!r}, {self.styles[0].name!r}, {self.styles[1].name!r})"

    # Arguments

    def _side(self, name: str | None) -> Side:
        return SIDES[self._side_number(name, self._base.machine.state.side)]

    def _side_number(self, name: str | None, otherwise: int) -> int:
        return otherwise if name is None else self._base.setup.side_number(name)

    def _sides(self, name: str | None) -> int:
        """A bit for the side, or with None for each."""
        return 3 if name is None else 1 << self._base.setup.side_number(name)

    def _cell(self, square: Square | str) -> int:
        is_plain = isinstance(square, str) or isinstance(square, Square)  # noqa: SIM101
        cell = self._base.known_cell(square) if is_plain else 0
        return cell or self._base._cell(self.parse_square(square))

    def _legal(self, move: Action | str) -> int:
        return self._base._move(move if isinstance(move, Action) else read_given(self._base, move))

    def _playing(self) -> Play:
        """Most boards that are set up are only looked at, so this is made when it is needed."""
        if self._play is None:
            self._play = Play(self._base)
        return self._play

    # Copies

    def copy(self) -> Self:
        """Another board with the same past, so that it repeats and pops as this one does."""
        return _board_on(type(self), self._base.copy())

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __getstate__(self) -> tuple[Any, ...]:
        base = self._base
        names, moves = [style.name for style in base.styles], base.played()
        options = base.options | {"allow_pass": base.allow_pass}
        return registry.user_style_texts(), names, base.setup.feen(), options, moves

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        texts, names, feen, options, moves = state
        registry.define_styles(texts)
        self._base, self._play = BaseBoard(prepare(feen, *names), **options), None
        for move in moves:
            if move == "...":
                self._base.push_null()
            else:
                self._base.push(move)

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their positions play the same, however they came to them."""
        return (
            isinstance(other, Board) and self.key() == other.key() and self.styles == other.styles
        )


def scene_of(board: Board) -> "Scene":
    from crossboard.present import scenes

    return scenes.scene_of(board._base)


def _board_on(kind: type[B], base: BaseBoard) -> B:
    board = Board.__new__(kind)
    board._base, board._play = base, None
    return board


@registry.cached
def _usual_start(first: Style | str | None, second: Style | str | None) -> tuple[str, Style, Style]:
    styles = registry.styles_named(first, second)
    return start_feen(*styles), *styles


@lru_cache(maxsize=1024)
def _kind_of(piece: Piece) -> str:
    return str(piece).upper()


def _style(style: Style | str | None) -> Style | str | None:
    """One of the wrong type is refused here, since a cache would say only that it has no hash."""
    if not style or isinstance(style, str) or isinstance(style, Style):  # noqa: SIM101
        return style or None
    return registry.get_style(style)


def _notation(notation: Notation) -> Notation:
    if not isinstance(notation, str):
        require_type("notation", notation, str, "a notation's name")
    return notation


def _piece(piece: Piece | str) -> Piece:
    return piece if isinstance(piece, Piece) else Piece.parse(str(piece))


def _counter(name: str, given: int | None, otherwise: int) -> int:
    if given is not None and not (isinstance(given, SupportsIndex) and given >= 0):
        raise SetupError(f"{name} is a whole number, 0 or more, not {given!r}")
    return otherwise if given is None else min(operator.index(given), 10**9)
