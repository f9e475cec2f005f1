# cython: boundscheck=True, wraparound=True
"""What a board shows, in squares, pieces and actions. Nothing here plays a move or refuses one."""

from typing import Any

from crossboard.errors import NotationError
from crossboard.kernel import attacks, codes, pan
from crossboard.kernel import machine as machines
from crossboard.notation import SIDES, Action, Piece, Side, Square
from crossboard.rules import actions
from crossboard.rules.setup import Setup
from crossboard.styles.schema import PieceRule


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
        self.setup, self.first_move_number = setup, min(move_number, 10**9)
        self.numbers_plies = setup.numbers_plies
        self.styles, self.width, self.height = setup.pairing.styles, setup.width, setup.height
        self.machine, self.is_released = machines.borrow(), False
        self.machine.start(setup.state, min(halfmove_clock, 10**9), allow_pass)
        if count_limit and setup.pairing.counting:
            self.machine.resume_count(min(count_limit, 10**9))

    @property
    def options(self) -> dict[str, Any]:
        """The arguments, after its setup, that it was made with."""
        names, machine = ("halfmove_clock", "move_number", "allow_pass"), self.machine
        values = machine.first_halfmove_clock, self.first_move_number, machine.generator.allow_pass
        limit = machine.history.first_limit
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
        return number + (ply if self.numbers_plies else (ply + self.machine.setup.side) // 2)

    @property
    def last_action(self) -> Action | None:
        return actions.action_of(self.machine.history.move_at(self.ply - 1)) if self.ply else None

    def played(self, start: int = 0) -> list[str]:
        """The moves from that ply on, in PAN."""
        return [pan.spell(self.machine.history.move_at(ply)) for ply in range(start, self.ply)]

    def feen(self) -> str:
        return self.machine.feen()

    def key(self) -> int:
        return self.machine.state.key()

    def hand(self, side: Side) -> dict[Piece, int]:
        held = self.machine.state.hand(SIDES.index(side))
        return {codes.piece_of(code): count for code, count in held.items()}

    def droppable(self, side: Side) -> dict[Piece, int]:
        """The hand without its trophies."""
        zones = self.setup.state.tables.drop_zone
        held = self.hand(side).items()
        return {p: count for p, count in held if p.side == side and zones[codes.piece_code(p)]}

    def contains(self, square: Square) -> bool:
        return self.setup.cell(square) is not None

    def __getitem__(self, square: Square) -> Piece | None:
        code = self.machine.state.shown_at(self._cell(square))
        return codes.piece_of(code) if code else None

    def pieces(self) -> dict[Square, Piece]:
        state = self.machine.state
        occupied = sorted(state.army(0) + state.army(1))
        return {codes.square_at(at): codes.piece_of(state.shown_at(at)) for at in occupied}

    def rule_of(self, piece: Piece) -> PieceRule:
        return self.setup.pairing.rule_of(piece)

    def royal_square(self, side: Side) -> Square | None:
        cell = self.machine.state.royal_square(SIDES.index(side))
        return codes.square_at(cell) if cell else None

    def castling_rooks(self) -> list[Square]:
        """Those of both sides that still have their right, from a1."""
        state = self.machine.state
        rooks = [each for each in sorted(state.army(0) + state.army(1)) if state.has_right(each)]
        return list(map(codes.square_at, rooks))

    def en_passant_square(self) -> Square | None:
        """Where a legal capture en passant lands."""
        square = self.machine.state.passed
        return codes.square_at(square) if square else None

    def attackers(self, square: Square, side: Side) -> list[Square]:
        found = attacks.attackers(self.machine.state, self._cell(square), SIDES.index(side))
        return list(map(codes.square_at, found))

    def is_check(self) -> bool:
        return self.machine.state.checked

    # Moves

    def legal_moves(self) -> list[Action]:
        return actions.generated(self.machine, machines.LEGAL)

    def captures(self) -> list[Action]:
        return actions.generated(self.machine, machines.CAPTURES)

    def moves_to(self, target: Square, piece: Piece | str) -> list[Action]:
        code = codes.piece_code(Piece.parse(piece) if isinstance(piece, str) else piece)
        found = self.machine.moves_to(code, self.setup.cell(target) or 0)
        return [actions.action_of(move) for move in found]

    def has_move(self) -> bool:
        return self.machine.has_move()

    def may_be_over(self) -> bool:
        """Quick, and False only if the game is surely not over."""
        return self.machine.may_be_over()

    def _cell(self, square: Square) -> int:
        cell = self.setup.cell(square)
        if cell is None:
            size = f"{self.width}×{self.height}"
            raise NotationError(f"{square} is off the {size} board", "off-board")
        return cell
