"""The public board, with each tradition's words and pictures."""

import operator
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from crossboard import movetext
from crossboard.api.actor import Actor
from crossboard.api.moves import Move
from crossboard.api.playing import Play, actor_of
from crossboard.errors import (
    ConversionError,
    CrossboardError,
    NotationError,
    SetupError,
    StyleError,
    require_type,
)
from crossboard.movetext import Notation, fen
from crossboard.notation import SIDES, Action, Piece, Position, Side, Square
from crossboard.rules import endings
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import Outcome
from crossboard.rules.endings.declaration import declare
from crossboard.rules.setup import prepare, start_feen
from crossboard.styles import registry
from crossboard.styles.schema import PieceRule, Style

if TYPE_CHECKING:
    from crossboard.present.marks import Shapes
    from crossboard.view.scene import Scene


class Board:
    """A position with its past, on which only legal moves can be played. Only `push` and `pop`
    change it, so threads may read one together."""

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
        if feen is None:
            first_style, second_style = registry.styles_named(first_style, second_style)
            feen = start_feen(first_style, second_style)
        elif not isinstance(feen, str | Position):
            raise NotationError(f"a position is a FEEN, FEN or SFEN, not {feen!r}", "bad-feen")
        start = fen.read(str(feen), first_style, second_style)
        self._base = BaseBoard(
            prepare(
                start.feen,
                start.style or first_style,
                second_style or start.second_style or start.style,
            ),
            _counter("halfmove_clock", halfmove_clock, start.halfmove_clock),
            _counter("move_number", move_number, start.move_number),
            bool(allow_pass),
            start.count_limit,
        )
        self._play = Play(self._base)

    @classmethod
    def start(
        cls, first: Style | str = "chess", second: Style | str | None = None, *, fair: bool = False
    ) -> Self:
        """The start of a game between two styles; with one, the game of that name. With `fair`,
        it is changed so that the two have like chances."""
        styles = registry.styles_named(first, second)
        if fair:
            from crossboard.search.fair_starts import fair_feen

            return cls(fair_feen(*styles), *styles)
        return cls(start_feen(*styles), *styles)

    @classmethod
    def chess960(cls, number: int) -> Self:
        """One of Chess960's starts, from 0 to 959."""
        from crossboard.movetext.fen.chess960 import numbered

        return cls(*numbered(number))

    @classmethod
    def _on(cls, base: BaseBoard) -> Self:
        board = object.__new__(cls)
        board._base, board._play = base, Play(base)
        return board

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
        return self._base.turn

    @property
    def ply(self) -> int:
        """How many moves have been played on this board."""
        return self._base.ply

    @property
    def halfmove_clock(self) -> int:
        """Plies since the last capture or pawn move."""
        return self._base.halfmove_clock

    @property
    def move_number(self) -> int:
        """The next move's number, as its tradition counts: by plies in shogi, else in pairs."""
        return self._base.move_number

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
        return list(map(Action.parse, self._base.played()))

    def root(self) -> Self:
        """A new board, as this one was before its first move."""
        return self._on(BaseBoard(self._base.setup, **self._base.options))

    def key(self) -> int:
        """A 64-bit Zobrist key, equal for positions that play the same. It is the same in every
        process and release, so it may be stored. It does not tell the styles."""
        return self._base.key()

    def __getitem__(self, square: Square | str) -> Piece | None:
        return self._base[self.parse_square(square)]

    def pieces(self) -> dict[Square, Piece]:
        return self._base.pieces()

    def rule_of(self, piece: Piece | str) -> PieceRule:
        """What a piece is and how it moves, by the style that it moves in."""
        piece = _piece(piece)
        if not (style := self._base.setup.pairing.style_of(piece)).key_of(piece):
            raise StyleError(f"{style.name} has no piece {piece}", "unknown-piece")
        return self._base.rule_of(piece)

    def actor(self, square: Square | str) -> Actor | None:
        """The piece on a square, with the style that it moves in."""
        piece = self[square]
        return actor_of(self._base.setup.pairing, piece) if piece else None

    def royal_square(self, side: str | None = None) -> Square | None:
        """Where a side's king or general stands; by default the mover's."""
        return self._base.royal_square(self._side(side))

    def is_check(self) -> bool:
        return self._base.is_check()

    def attackers(self, square: Square | str, side: str | None = None) -> list[Square]:
        """Where the pieces stand that attack or defend a square, pinned or not."""
        target, sides = self.parse_square(square), SIDES if side is None else [self._side(side)]
        found = (at for each in sides for at in self._base.attackers(target, each))
        return sorted(found, key=lambda at: (at.rank, at.file))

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
        return self._play.legal_moves()

    def is_legal(self, move: Action | str) -> bool:
        """Whether `push` would take it."""
        try:
            movetext.read_given(self._base, move)
        except CrossboardError:
            return False
        return True

    def is_capture(self, move: Action | str) -> bool:
        """Raises for an illegal move, as does `gives_check`."""
        return self._play.described(move).captured is not None

    def gives_check(self, move: Action | str) -> bool:
        return bool(self._base.check_mark(movetext.read_given(self._base, move)))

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
        return self._play.push(action)

    def pop(self) -> Move:
        """Take back the last move."""
        return self._play.described(self._base.pop())

    # Words and pictures

    def feen(self) -> str:
        return self._base.feen()

    def fen(self) -> str:
        """The FEN, or for shogi the SFEN. Raises ConversionError for a game that has none."""
        return fen.write(self._base)

    def sfen(self) -> str:
        if self.styles[0].fen != "shogi":
            raise ConversionError(f"{self.styles[0].name} has no SFEN; use fen() or feen()")
        return self.fen()

    def parse_move(self, text: str, notation: Notation | None = None) -> Action:
        """The legal action that a text means, in PAN or any notation of the mover's tradition."""
        return movetext.read_move(self._base, str(text), notation)

    def name_move(self, action: Action | str, notation: Notation | None = None) -> str:
        """A legal action's name, by default in the mover's own notation."""
        return movetext.write_move(self._base, movetext.read_given(self._base, action), notation)

    def parse_square(self, square: Square | str) -> Square:
        """From CELL, like c3; or where a side plays shogi, from its own 7g, 76 or ７六."""
        if isinstance(square, Square):
            return square
        if isinstance(square, str) and square[:1].isdigit():
            from crossboard.movetext import squares

            return squares.read(self._base, square)
        return Square.parse(square if isinstance(square, str) else repr(square))

    def name_square(self, square: Square | str, notation: Notation | None = None) -> str:
        """By default as the mover's own notation has it."""
        self[square]  # Looking at a square that is off the board raises.
        return movetext.write_square(self._base, self.parse_square(square), notation)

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
        from crossboard.view.terminal import board_text

        return board_text(scene_of(self), letters=True).plain

    def __repr__(self) -> str:
        return f"Board({self.feen()!r}, {self.styles[0].name!r}, {self.styles[1].name!r})"

    def _side(self, name: str | None) -> Side:
        return self.turn if name is None else self._base.setup.side_named(name)

    # Copies

    def copy(self) -> Self:
        """Another board with the same past, so that it repeats and pops as this one does."""
        return self._on(self._base.copy())

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        base = self._base
        names, moves = [style.name for style in base.styles], base.played()
        return registry.user_style_texts(), names, str(base.setup.position), base.options, moves

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        texts, names, feen, options, moves = state
        registry.define_styles(texts)
        self._base = BaseBoard(prepare(feen, *names), **options)
        for move in moves:
            self._base.push(move)
        self._play = Play(self._base)

    def __eq__(self, other: object) -> bool:
        """Boards are equal when their positions play the same, however they came to them."""
        return (
            isinstance(other, Board) and self.key() == other.key() and self.styles == other.styles
        )


def scene_of(board: Board) -> "Scene":
    from crossboard.present import scenes

    return scenes.scene_of(board._base)


def _piece(piece: Piece | str) -> Piece:
    return piece if isinstance(piece, Piece) else Piece.parse(str(piece))


def _counter(name: str, given: int | None, otherwise: int) -> int:
    if given is not None and not (isinstance(given, SupportsIndex) and given >= 0):
        raise SetupError(f"{name} is a whole number, 0 or more, not {given!r}")
    return otherwise if given is None else operator.index(given)
