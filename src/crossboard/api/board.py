"""The public board, with each tradition's words and pictures."""

from typing import TYPE_CHECKING, Any, Self

from msgspec import Struct
from msgspec.structs import replace

from crossboard import movetext
from crossboard.api.actor import Actor
from crossboard.errors import ConversionError
from crossboard.movetext import Notation, fen
from crossboard.notation import SIDES, Action, Piece, Side, Square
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


class Move(Struct, frozen=True):
    """A played action: who made it, what it took, and what that became in the captor's hand."""

    action: Action
    actor: Actor | None = None
    captured: Actor | None = None
    held: Actor | None = None

    def __str__(self) -> str:
        return str(self.action)


class Board:
    """A position with its past, on which only legal moves can be played. Only `push` and `pop`
    change it, so threads may read one together."""

    def __init__(
        self,
        feen: str,
        first_style: Style | str | None = None,
        second_style: Style | str | None = None,
        *,
        allow_pass: bool = False,
        halfmove_clock: int | None = None,
        move_number: int | None = None,
    ) -> None:
        """From a FEEN, a FEN or an SFEN. A style that is not given is found from the text."""
        start = fen.read(feen, first_style)
        self._base = BaseBoard(
            prepare(start.feen, first_style or start.style, second_style or start.style),
            start.halfmove_clock if halfmove_clock is None else halfmove_clock,
            start.move_number if move_number is None else move_number,
            allow_pass,
        )

    @classmethod
    def start(cls, first: Style | str = "chess", second: Style | str | None = None) -> Self:
        """The start of a game between two styles; with one, the second side plays it too."""
        styles = registry.get_style(first), registry.get_style(second or first)
        return cls(start_feen(*styles), *styles)

    @classmethod
    def _on(cls, base: BaseBoard) -> Self:
        board = object.__new__(cls)
        board._base = base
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

    def key(self) -> int:
        """A 64-bit Zobrist key, equal for positions that play the same. It is the same in every
        process and release, so it may be stored. It does not tell the styles."""
        return self._base.key()

    def __getitem__(self, square: Square | str) -> Piece | None:
        return self._base[_square(square)]

    def pieces(self) -> dict[Square, Piece]:
        return self._base.pieces()

    def rule_of(self, piece: Piece) -> PieceRule:
        """What a piece is and how it moves, by the style that it moves in."""
        return self._base.rule_of(piece)

    def actor(self, square: Square | str) -> Actor | None:
        """The piece on a square, with the style that it moves in."""
        return _actor(self._base, self[square])

    def is_check(self) -> bool:
        return self._base.is_check()

    def attackers(self, square: Square | str, side: Side | None = None) -> list[Square]:
        """Where the pieces stand that attack or defend a square, pinned or not."""
        sides = (each for each in SIDES if side in (None, each))
        found = (at for each in sides for at in self._base.attackers(_square(square), each))
        return sorted(found, key=lambda at: (at.rank, at.file))

    def outcome(self, *, claim: bool = False) -> Outcome | None:
        """How the game has ended, if it has. With `claim`, also what a player could claim now."""
        if not claim:
            return endings.automatic(self._base)
        return next(iter(endings.outcomes(self._base)), None)

    def declaration(self, rule: int = 27) -> Outcome:
        """What would come of the side to move declaring an entered king, by 24 or 27 points."""
        return declare(self._base, rule)

    # Moves

    def legal_moves(self) -> list[Action]:
        return self._base.legal_moves()

    def moves_to(self, target: Square | str, piece: Piece | str) -> list[Action]:
        """The legal moves to a square by the mover's pieces of one kind; no drops or castling."""
        return self._base.moves_to(_square(target), piece)

    def perft(self, depth: int) -> int:
        """How many lines of `depth` legal moves start here."""
        return self._base.perft(depth)

    def push(self, action: Action | str) -> Move:
        """Play a legal action. Any other raises an error that says why, and changes nothing."""
        move = described(self._base, self._base.resolve(action))
        self._base.push(move.action)
        return move

    def pop(self) -> Move:
        """Take back the last move."""
        return described(self._base, self._base.pop())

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
        return movetext.read_move(self._base, text, notation)

    def name_move(self, action: Action | str, notation: Notation | None = None) -> str:
        """A legal action's name, by default in the mover's own notation."""
        return movetext.write_move(self._base, self.parse_move(str(action), "pan"), notation)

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

    # Copies

    def copy(self) -> Self:
        """Another board with the same past, so that it repeats and pops as this one does."""
        return self._on(self._base.copy())

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        base = self._base
        names, moves = [style.name for style in base.styles], [(m, 0.0) for m in base.played()]
        return registry.user_style_texts(), names, str(base.setup.position), base.options, moves

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        texts, names, feen, options, moves = state
        for text in texts:
            registry.define_style(text)
        self._base = BaseBoard(prepare(feen, *names), **options)
        self._base.push_all(moves, len(moves))

    def __eq__(self, other: object) -> bool:
        """Boards are equal when they show the same position, however they came to it."""
        return (
            isinstance(other, Board) and self.feen() == other.feen() and self.styles == other.styles
        )


def described(board: BaseBoard, action: Action) -> Move:
    """What a legal action is about to do."""
    return Move(action, *(_actor(board, piece) for piece in board.pieces_in(action)))


def scene_of(board: Board) -> "Scene":
    from crossboard.present import scenes

    return scenes.scene_of(board._base)


def _actor(board: BaseBoard, piece: Piece | None) -> Actor | None:
    if piece is None:
        return None
    return Actor(board.setup.pairing.style_of(piece).name, replace(piece, foreign=False))


def _square(square: Square | str) -> Square:
    return Square.parse(square) if isinstance(square, str) else square
