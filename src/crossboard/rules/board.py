"""A position with its past, on which only legal moves can be played."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import IllegalMoveError, NotationError, TooLargeError
from crossboard.kernel import codes, pan
from crossboard.kernel.machine import Machine
from crossboard.notation import SIDES, Action, Actor, Piece, Side, Square
from crossboard.rules import endings, refusals
from crossboard.rules.endings import Outcome
from crossboard.rules.setup import Setup, prepare, start_feen
from crossboard.styles import registry
from crossboard.styles.schema import PieceRule, Style

MAX_PERFT_DEPTH = 100
_LONGEST_UNBROKEN_SEARCH = 3  # compiled code does not hear Ctrl-C


class Move(Struct, frozen=True):
    """A played action: who made it, what it took, and what that became in the captor's hand."""

    action: Action
    actor: Actor | None = None
    captured: Actor | None = None
    held: Actor | None = None

    def __str__(self) -> str:
        return str(self.action)


class Board:
    _actor_type: ClassVar[type[Actor]] = Actor

    def __init__(
        self,
        feen: str,
        first_style: Style | str | None = None,
        second_style: Style | str | None = None,
        *,
        allow_pass: bool = False,
        halfmove_clock: int = 0,
        move_number: int = 1,
    ) -> None:
        """A style that is not given is found from its letter. The two counters are FEN's."""
        self._setup = prepare(feen, first_style, second_style)
        self._first_halfmove_clock, self._first_move_number = halfmove_clock, move_number
        self._machine = Machine()
        self._machine.start(self._setup.machine, min(halfmove_clock, 10**9), allow_pass)

    @classmethod
    def start(cls, first: Style | str = "chess", second: Style | str | None = None) -> Self:
        """The start of a game between two styles; with one, the second side plays it too."""
        styles = registry.get_style(first), registry.get_style(second or first)
        return cls(start_feen(*styles), *styles)

    # Looking

    @property
    def styles(self) -> tuple[Style, Style]:
        return self._setup.pairing.styles

    @property
    def width(self) -> int:
        return self._setup.width

    @property
    def height(self) -> int:
        return self._setup.height

    @property
    def turn(self) -> Side:
        return SIDES[self._machine.state.side]

    @property
    def ply(self) -> int:
        """How many moves have been played on this board."""
        return self._machine.state.ply

    @property
    def halfmove_clock(self) -> int:
        """Plies since the last capture or pawn move."""
        return self._machine.history.quiet

    @property
    def move_number(self) -> int:
        """The next move's number, as its tradition counts: by plies in shogi, else in pairs."""
        if all(style.notation == "japanese" for style in self.styles):
            return self._first_move_number + self.ply
        return self._first_move_number + (self.ply + (self._setup.position.turn == "second")) // 2

    @property
    def hands(self) -> dict[Side, dict[Piece, int]]:
        """What each side holds. A piece of the other side's case is a trophy, never dropped."""
        return {
            side: {codes.piece_of(code): n for code, n in self._machine.state.hand(index).items()}
            for index, side in enumerate(SIDES)
        }

    @property
    def last_action(self) -> Action | None:
        return _action(self._machine.state.move_at(self.ply - 1)) if self.ply else None

    def feen(self) -> str:
        return self._machine.feen()

    def __getitem__(self, square: Square | str) -> Piece | None:
        code = self._machine.state.shown_at(self._cell(square))
        return codes.piece_of(code) if code else None

    def pieces(self) -> dict[Square, Piece]:
        shown = ((cell, self._machine.state.shown_at(cell)) for cell in self._setup.cells)
        return {codes.square_at(cell): codes.piece_of(code) for cell, code in shown if code}

    def rule_of(self, piece: Piece) -> PieceRule:
        """What a piece is and how it moves, by the style that it moves in."""
        return self._setup.pairing.rule_of(piece)

    def actor(self, square: Square | str) -> Actor | None:
        """The piece on a square, with the style that it moves in."""
        return self._actor(self._machine.state.shown_at(self._cell(square)))

    def is_check(self) -> bool:
        return self._machine.state.checked

    def attackers(self, square: Square | str, side: Side | None = None) -> list[Square]:
        """Where the pieces stand that attack or defend a square, pinned or not."""
        found = map(codes.square_at, self._machine.state.attackers(self._cell(square)))
        return [at for at in found if (piece := self[at]) and side in (None, piece.side)]

    def legal_moves(self) -> list[Action]:
        return list(map(_action, self._legal_moves()))

    def _legal_moves(self) -> list[int]:
        """The kernel lists a pass only where the style itself has one."""
        mover, passing = self._machine.mover, codes.PASS << codes.OPERATOR
        moves: list[int] = []
        mover.search(1, moves)
        if moves and mover.allow_pass and not self.is_check() and passing not in moves:
            moves.append(passing)
        return moves

    def moves_to(self, target: Square | str, piece: Piece | str) -> list[Action]:
        """The legal moves to a square by the mover's pieces of one kind, without drops or castling.
        Only the lines through that square are searched."""
        cell = self._setup.cell(Square.parse(target) if isinstance(target, str) else target)
        kind = Piece.parse(piece) if isinstance(piece, str) else piece
        code = codes.piece_code(kind.for_side(self.turn))
        return list(map(_action, self._machine.mover.moves_to(code, cell))) if cell else []

    def outcome(self, *, claim: bool = False) -> Outcome | None:
        """How the game has ended, if it has. With `claim`, also what a player could claim now."""
        if not claim:
            return endings.automatic(self._setup, self._machine)
        return next(iter(endings.outcomes(self._setup, self._machine)), None)

    def declaration(self, rule: int = 27) -> Outcome:
        """What would come of the side to move declaring an entered king, by 24 or 27 points."""
        if rule not in endings.DECLARATION_RULES:
            raise IllegalMoveError(f"a declaration follows the 24- or 27-point rule, not {rule}")
        outcome = endings.declaration(self._setup, self._machine, rule)
        if outcome is None:
            raise IllegalMoveError(f"{self._setup.name(self.turn)} has no declaration")
        return outcome

    def perft(self, depth: int) -> int:
        """How many lines of `depth` legal moves start here."""
        if depth < 0:
            raise ValueError("the depth of a perft cannot be negative")
        if depth > MAX_PERFT_DEPTH:
            raise TooLargeError(f"a perft's depth is limited to {MAX_PERFT_DEPTH}")
        state, mover = self._machine.state, self._machine.mover
        if not depth:
            return 1
        if depth <= _LONGEST_UNBROKEN_SEARCH and not mover.allow_pass:
            return mover.search(depth, None)
        total = 0
        for move in self._legal_moves():
            state.play(move)
            try:
                total += self.perft(depth - 1)
            finally:
                state.undo()
        return total

    # Playing

    def push(self, action: Action | str) -> Move:
        """Play a legal action. Any other raises an error that says why, and changes nothing."""
        move = self._resolve(action)
        played = self._describe(move)
        self._machine.push(move)
        return played

    def pop(self) -> Move:
        """Take back the last move."""
        if not self.ply:
            raise IndexError("there is no move to take back")
        return self._describe(self._machine.pop())

    def _resolve(self, action: Action | str) -> int:
        written = pan.encode(str(action))
        move = self._machine.mover.resolve(written) if written >= 0 else written
        if move >= 0 and self._machine.mover.is_legal(move):
            return move
        return refusals.resolve(self._setup, self._machine, Action.parse(str(action)))

    def _describe(self, move: int) -> Move:
        """What a move is about to do."""
        state, operator = self._machine.state, move >> codes.OPERATOR
        origin, target = move & codes.FIELD, move >> codes.TARGET & codes.FIELD
        actor = taken = 0
        if operator in (codes.DROP, codes.DROP_CAPTURE):
            actor = origin
        elif operator not in (codes.STRIKE, codes.PASS):
            actor = state.shown_at(origin or target)
        if operator == codes.EN_PASSANT:
            taken = state.shown_at(target + (codes.ROW if state.side else -codes.ROW))
        elif operator in (codes.CAPTURE, codes.STRIKE, codes.DROP_CAPTURE):
            taken = state.shown_at(target)
        held = state.tables.in_hand[taken]
        return Move(_action(move), self._actor(actor), self._actor(taken), self._actor(held))

    def _actor(self, code: int) -> Actor | None:
        if not code:
            return None
        piece = codes.piece_of(code)
        style = self._setup.pairing.style_of(piece)
        return self._actor_type(style.name, replace(piece, foreign=False))

    def _cell(self, square: Square | str) -> int:
        cell = self._setup.cell(Square.parse(square) if isinstance(square, str) else square)
        if cell is None:
            size = f"{self.width}×{self.height}"
            raise NotationError(f"{square} is off the {size} board", "off-board")
        return cell

    # Copying

    def copy(self) -> Self:
        """Another board with the same past, so that it repeats and pops as this one does."""
        board = object.__new__(type(self))
        board._restore(self.styles, *self._past())
        return board

    __copy__ = copy

    def __getstate__(self) -> tuple[Any, ...]:
        return registry.user_style_texts(), [style.name for style in self.styles], *self._past()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        texts, names, *past = state
        for text in texts:
            registry.define_style(text)
        self._restore(names, *past)

    def _past(self) -> tuple[str, dict[str, Any], list[tuple[str, float]]]:
        options = {
            "allow_pass": self._machine.mover.allow_pass,
            "halfmove_clock": self._first_halfmove_clock,
            "move_number": self._first_move_number,
        }
        moves = [(pan.spell(self._machine.state.move_at(ply)), 0.0) for ply in range(self.ply)]
        return self._setup.machine.feen(), options, moves

    def _restore(
        self,
        styles: Iterable[Style | str],
        feen: str,
        options: dict[str, Any],
        moves: list[tuple[str, float]],
    ) -> None:
        Board.__init__(self, feen, *styles, **options)
        self._machine.replay(moves, len(moves), False)

    def __eq__(self, other: object) -> bool:
        """Boards are equal when they show the same position, however they came to it."""
        return (
            isinstance(other, Board) and self.feen() == other.feen() and self.styles == other.styles
        )

    def __repr__(self) -> str:
        return f"Board({self.feen()!r}, {self.styles[0].name!r}, {self.styles[1].name!r})"


def kernel_of(board: Board) -> tuple[Setup, Machine]:
    """For the layers above, which users never see."""
    return board._setup, board._machine


def board_on(setup: Setup, machine: Machine) -> Board:
    """A view of a machine that somebody else has started, and may go on playing."""
    board = object.__new__(Board)
    board._setup, board._machine = setup, machine
    board._first_halfmove_clock, board._first_move_number = 0, 1
    return board


_actions: dict[int, Action] = {}


def _action(move: int) -> Action:
    if move not in _actions:
        _actions[move] = Action.parse(pan.spell(move))
    return _actions[move]
