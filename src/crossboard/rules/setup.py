# cython: boundscheck=True, wraparound=True
"""A position that rules can be applied to: its styles found, its pieces known, its tables built."""

from functools import lru_cache
from typing import NamedTuple

from crossboard.errors import NotationError
from crossboard.kernel import codes
from crossboard.kernel import machine as machines
from crossboard.kernel.diagram import Diagram
from crossboard.kernel.tables import Tables
from crossboard.notation import Position, Side, Square
from crossboard.rules import setup_faults
from crossboard.rules.compiler import compile_tables
from crossboard.styles import registry
from crossboard.styles.pairing import Pairing, pair
from crossboard.styles.schema import Style
from crossboard.styles.starts import start_feen as start_feen


class Size(NamedTuple):
    width: int
    height: int


class Setup:
    """Never changes, so games from one position share it. `numbers_plies` is whether each ply has
    a number of its own, or each pair."""

    def __init__(
        self, position: Position | str, first: Style | str | None, second: Style | str | None
    ) -> None:
        """From a position or its FEEN. A style that is not named is found from its letter."""
        diagram = Diagram()
        if not diagram.read_feen(str(position)):
            position = Position.parse(str(position))
            styles = style_of(position, "first", first), style_of(position, "second", second)
            setup_faults.refuse(position, pair(*styles))
        self._take(diagram, _style_in(diagram, 0, first), _style_in(diagram, 1, second))
        machine = machines.borrow()
        self.start(machine, 0, False)
        machine.release()

    def _take(self, diagram: Diagram, first: Style, second: Style) -> None:
        self.diagram, self.width, self.height = diagram, diagram.width, diagram.height
        self.has_foreign_pieces = diagram.kinds[3] != 0
        shared = _shared(first, second, self.width, self.height, self.has_foreign_pieces)
        self.pairing, self.styles, self.size, self.tables, self.numbers_plies, self.sides = shared
        diagram.tables = self.tables
        self._position: Position | None = None

    def start(self, machine: machines.Machine, halfmove_clock: int, allow_pass: bool) -> None:
        if not machine.start(self.diagram, halfmove_clock, allow_pass):
            setup_faults.refuse(self.position, self.pairing)

    def drop_idle_marks(self) -> None:
        """A FEN gives an en passant square after any double step, and a FEEN marks the pawn only
        if it can be taken. This is for a setup that nobody has used yet."""
        machine = machines.borrow()
        machine.start(self.diagram, 0, False)
        for place in range(0 if machine.state.passant else codes.SQUARES):
            piece = self.diagram.grid[place]
            if self.tables.flags[piece] & codes.JUST_PASSED:
                self.diagram.grid[place] = codes.with_prefix(piece, codes.BARE)
        machine.release()

    def feen(self) -> str:
        machine = machines.borrow()
        machine.start(self.diagram, 0, False)
        text = machine.feen()
        machine.release()
        return text

    @property
    def position(self) -> Position:
        if self._position is None:
            self._position = Position.parse(self.feen())
        return self._position

    def name(self, side: Side) -> str:
        return self.pairing.name(side)

    def side_number(self, name: object) -> int:
        """By "first" or "second", or as its style calls it."""
        if isinstance(name, str):
            number = self.sides.get(name)
            if number is not None or (number := self.sides.get(name.lower())) is not None:
                return number
        raise NotationError(f"a side here is one of {', '.join(self.sides)}, not {name!r}")

    def cell(self, square: Square) -> int | None:
        """Where the kernel keeps a square, or None if it is off the board."""
        on_board = 0 <= square.file < self.width and 0 <= square.rank < self.height
        return codes.cell(square.file, square.rank) if on_board and not square.layer else None


def untried(diagram: Diagram, first: Style, second: Style) -> Setup:
    """A setup that is refused, if it must be, only when a board starts from it."""
    setup = Setup.__new__(Setup)
    setup._take(diagram, first, second)
    return setup


@lru_cache(maxsize=64)
def _shared(
    first: Style, second: Style, width: int, height: int, foreign: bool
) -> tuple[Pairing, tuple[Style, Style], Size, Tables, bool, dict[str, int]]:
    pairing, own = pair(first, second), (first.sides[0], second.sides[1])
    sides = {own[0]: 0, own[1]: 1} if own[0] != own[1] else {}
    tables = compile_tables(pairing, width, height, foreign)
    numbers_plies = first.notation == second.notation == "japanese"
    return (
        pairing,
        pairing.styles,
        Size(width, height),
        tables,
        numbers_plies,
        sides | {"first": 0, "second": 1},
    )


@registry.cached
def prepare(feen: str, first: Style | str | None, second: Style | str | None) -> Setup:
    return Setup(feen, first, second)


def usual_setup(style: Style | str) -> Setup:
    """The start of the game that goes by a style's name."""
    styles = registry.game_named(style)
    return prepare(start_feen(*styles), *styles)


def style_of(position: Position, side: Side, name: Style | str | None) -> Style:
    if name is not None:
        return registry.get_style(name)
    pieces = setup_faults.all_pieces(position)
    army = (piece for _, piece in pieces if piece.side == side and not piece.foreign)
    ranks = position.layers[0]
    width, height = len(ranks[0]), len(ranks) if len(position.layers) == 1 else 0
    return registry.style_for_letter(position.styles[side == "second"], army, (width, height))


def _style_in(diagram: Diagram, side: int, name: Style | str | None) -> Style:
    """As `style_of`."""
    if name is not None:
        return registry.get_style(name)
    own = codes.FIRST_SIDES_KINDS << side
    kinds = diagram.kinds[0] & own, diagram.kinds[1] & own, diagram.kinds[2] & own
    return _style_with(diagram.letters[side], kinds, diagram.width, diagram.height)


@registry.cached
def _style_with(letter: int, kinds: tuple[int, int, int], width: int, height: int) -> Style:
    army = [
        codes.piece_of(bit * codes.SECOND + row * codes.PLUS)
        for row in range(3)
        for bit in range(kinds[row].bit_length())
        if kinds[row] >> bit & 1
    ]
    return registry.style_for_letter(chr(letter).upper(), army, (width, height))


def has_foreign_pieces(position: Position) -> bool:
    return any(piece.foreign for _, piece in setup_faults.all_pieces(position))
