# cython: boundscheck=True, wraparound=True
"""What a board shows, in squares, pieces and actions. Nothing here plays a move or refuses one."""

from typing import Any

from crossboard.errors import NotationError
from crossboard.kernel import attacks, codes, moves, native, pan
from crossboard.kernel import machine as machines
from crossboard.kernel.codes import piece_code, piece_of
from crossboard.notation import SIDES, Action, Piece, Side, Square
from crossboard.rules import actions
from crossboard.rules.setup import Setup
from crossboard.styles.schema import PieceRule

_LEGAL = machines.LEGAL  # Compiled, this is a C integer.
_USED = {codes.cell(file, rank) for file in range(codes.EXTENT) for rank in range(codes.EXTENT)}
_SQUARES: list[Any] = [codes.square_at(at) if at in _USED else None for at in range(codes.CELLS)]
_CELLS = {key: at for at in _USED for key in (_SQUARES[at], str(_SQUARES[at]))}


class BoardView:
    """The part of `BaseBoard` that the reasons for a refusal or an ending are worked out from."""

    def __init__(
        self,
        setup: Setup,
        halfmove_clock: int = 0,
        move_number: int = 1,
        allow_pass: bool = False,
        count_limit: int = 0,
    ) -> None:
        """With a `count_limit`, makruk's count is running, and stands at `halfmove_clock`."""
        halfmove_clock, count_limit = min(halfmove_clock, 10**9), min(count_limit, 10**9)
        self._start(setup, halfmove_clock, min(move_number, 10**9), allow_pass, count_limit)

    def _start(
        self, setup: Setup, halfmove_clock: int, move_number: int, allow_pass: bool, limit: int
    ) -> None:
        self._borrow(setup, move_number)
        setup.start(self.machine, halfmove_clock, allow_pass)
        if limit and setup.tables.has_count:
            self.machine.resume_count(limit)

    def _borrow(self, setup: Setup, move_number: int) -> None:
        self.setup, self.first_move_number = setup, move_number
        self.styles, self.width, self.height = setup.styles, setup.width, setup.height
        self.size, self.machine, self.is_released = setup.size, machines.borrow(), False

    @property
    def allow_pass(self) -> bool:
        return self.machine.generator.allow_pass

    @property
    def options(self) -> dict[str, Any]:
        """The arguments, after its setup, for a board on which its moves can be played again. A
        null move needs `allow_pass` there."""
        machine, limit = self.machine, self.machine.history.first_limit
        names, allow_pass = ("halfmove_clock", "move_number", "allow_pass"), self.allow_pass
        for ply in range(machine.state.ply):
            if moves.operator(machine.history.move_at(ply)) == moves.PASS:
                allow_pass |= not self.styles[machine.setup.side + ply & 1].actions.pass_
        values = machine.first_halfmove_clock, self.first_move_number, allow_pass
        return dict(zip(names, values, strict=True)) | ({"count_limit": limit} if limit else {})

    def counters(self) -> tuple[int, int]:
        """The `count_limit` and `halfmove_clock` for a board that is to go on from here."""
        limit, left = self.machine.history.limit, self.machine.history.deadline - self.ply
        return (limit, limit + 1 - left) if limit else (0, self.halfmove_clock)

    def release(self) -> None:
        """Let another board have this one's memory. It must not be used again."""
        if not self.is_released:
            self.is_released = True
            self.machine.release()

    def __del__(self) -> None:
        if self.machine is not None and not self.machine.state.overflowed:
            self.release()

    # The position

    @property
    def turn(self) -> Side:
        return SIDES[self.machine.state.side]

    @property
    def ply(self) -> int:
        return self.machine.state.ply

    @property
    def halfmove_clock(self) -> int:
        return self.machine.state.halfmove_clock

    @property
    def move_number(self) -> int:
        return self._move_number()

    def _move_number(self) -> int:
        ply, number = self.machine.state.ply, self.first_move_number
        return number + (ply if self.setup.numbers_plies else (ply + self.machine.setup.side) // 2)

    @property
    def last_action(self) -> Action | None:
        ply = self.machine.state.ply
        return actions.action_of(self.machine.history.move_at(ply - 1)) if ply else None

    def past(self) -> list[Action]:
        found = native.new_list(self.machine.state.ply)
        for ply in range(len(found)):
            native.fill(found, ply, actions.action_of(self.machine.history.move_at(ply)))
        return found

    def played(self, start: int = 0) -> list[str]:
        """The moves from that ply on, in PAN."""
        return [pan.spell(self.machine.history.move_at(ply)) for ply in range(start, self.ply)]

    def feen(self) -> str:
        return self.machine.feen()

    def key(self) -> int:
        return self.machine.state.key()

    def hand(self, side: Side) -> dict[Piece, int]:
        held = self.machine.state.hand(side == "second")
        return {piece_of(code): count for code, count in held.items()}

    def droppable(self, side: Side) -> dict[Piece, int]:
        """The hand without its trophies."""
        zones = self.setup.tables.drop_zone
        held = self.hand(side).items()
        return {p: count for p, count in held if p.side == side and zones[piece_code(p)]}

    def contains(self, square: Square) -> bool:
        return self.known_cell(square) != 0 or self.setup.cell(square) is not None

    def __getitem__(self, square: Square) -> Piece | None:
        return self.shown_at(self._cell(square))

    def shown_at(self, cell: int) -> Piece | None:
        code = self.machine.state.shown_at(cell)
        return piece_of(code) if code else None

    def unmarked_at(self, cell: int) -> Piece | None:
        code = self.setup.tables.unmarked[self.machine.state.cells[cell]]
        return piece_of(code) if code else None

    def pieces(self, kind: Piece | None = None, sides: int = 3) -> dict[Square, Piece]:
        """From a1. `sides` has a bit for each side that counts, and `kind` may be of either."""
        state = self.machine.state
        found = state.squares(sides, 0 if kind is None else piece_code(kind))
        return {_SQUARES[at]: piece_of(state.shown_at(at)) for at in found}

    def squares_of(self, kind: Piece) -> list[Square]:
        """Where the mover's pieces of one kind stand, from a1, whatever marks they carry."""
        return _squares(self.machine.state.squares(1 << self.machine.state.side, piece_code(kind)))

    def rule_of(self, piece: Piece) -> PieceRule:
        return self.setup.pairing.rule_of(piece)

    def royal_square(self, side: Side) -> Square | None:
        return self.royal_of(side == "second")

    def royal_of(self, side: int) -> Square | None:
        cell = self.machine.state.royal_square(side)
        return _SQUARES[cell] if cell else None

    def castling_king(self) -> Square | None:
        """The mover's, if it has not moved. It need not be royal."""
        cell = self.machine.state.king_home(self.machine.state.side)
        return _SQUARES[cell] if cell else None

    def castling_rooks(self) -> list[Square]:
        """Those of both sides that still have their right, from a1."""
        state = self.machine.state
        return _squares([at for at in state.squares(3, 0) if state.has_right(at)])

    def attackers(self, cell: int, sides: int) -> list[Square]:
        return _squares(attacks.attackers(self.machine.state, cell, sides))

    def checkers(self) -> list[Square]:
        state = self.machine.state
        return (
            self.attackers(state.royal_square(state.side), 2 >> state.side) if state.checked else []
        )

    def attacked_by(self, cell: int) -> list[Square]:
        return _squares(attacks.attacked_by(self.machine.state, cell))

    def pinners(self, cell: int, side: int) -> list[Square]:
        """The side is that of the royal piece; with -1, it is that of the piece on the cell."""
        owner = codes.side_of(self.machine.state.cells[cell])
        return _squares(self.machine.pinners(cell, owner if side < 0 else side))

    def is_check(self) -> bool:
        return self.machine.state.checked

    # Moves

    def legal_moves(self) -> list[Action]:
        return actions.generated(self.machine, _LEGAL)

    def captures(self) -> list[Action]:
        return actions.generated(self.machine, machines.CAPTURES)

    def moves_to(self, target: Square, piece: Piece | str) -> list[Action]:
        code = piece_code(Piece.parse(piece) if isinstance(piece, str) else piece)
        found = self.machine.moves_to(code, self.known_cell(target) or self.setup.cell(target) or 0)
        return [actions.action_of(move) for move in found]

    def has_move(self) -> bool:
        return self.machine.has_move()

    def may_be_over(self) -> bool:
        """Quick, and False only if the game is surely not over."""
        return self.machine.may_be_over()

    def known_cell(self, square: Square | str) -> int:
        """The kernel's cell for a square of the board or its plain name. For any other, 0."""
        cell = _CELLS.get(square, 0)
        return 0 if self.machine.state.cells[cell] == codes.WALL else cell

    def _cell(self, square: Square) -> int:
        cell = self.known_cell(square) or self.setup.cell(square) or 0
        if not cell:
            size = f"{self.width}×{self.height}"
            raise NotationError(f"{square} is off the {size} board", "off-board")
        return cell


def _squares(cells: list[Any]) -> list[Square]:
    """The list itself is changed, which saves making another."""
    for index in range(len(cells)):
        cells[index] = _SQUARES[cells[index]]
    return cells
