# cython: boundscheck=True, wraparound=True
"""A position with its past, in squares, pieces and actions. Only `push` and `pop` change it."""

from crossboard.errors import IllegalMoveError, NotationError, TooLargeError
from crossboard.kernel import attacks, codes, moves, pan
from crossboard.kernel import machine as machines
from crossboard.notation import SIDES, Action, Piece, Side, Square
from crossboard.rules import refusals
from crossboard.rules.setup import Setup
from crossboard.styles.schema import PieceRule

MAX_PERFT_DEPTH = 100
_LONGEST_UNBROKEN_PERFT = 3  # compiled code does not hear Ctrl-C


class BaseBoard:
    """What the layers below the public `Board` play on."""

    def __init__(
        self, setup: Setup, halfmove_clock: int = 0, move_number: int = 1, allow_pass: bool = False
    ) -> None:
        self.setup, self.first_move_number = setup, move_number
        self.styles, self.width, self.height = setup.pairing.styles, setup.width, setup.height
        self.machine = machines.borrow()
        self.machine.start(setup.state, min(halfmove_clock, 10**9), allow_pass)

    def copy(self) -> "BaseBoard":
        other = BaseBoard(self.setup, 0, self.first_move_number)
        other.machine.copy_from(self.machine)
        return other

    @property
    def options(self) -> dict[str, int]:
        """The arguments, after its setup, that it was made with."""
        names, machine = ("halfmove_clock", "move_number", "allow_pass"), self.machine
        values = machine.first_halfmove_clock, self.first_move_number, machine.generator.allow_pass
        return dict(zip(names, values, strict=True))

    def release(self) -> None:
        """Let another board have this one's memory. It must not be used again."""
        self.machine.release()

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
        if self.styles[0].notation == self.styles[1].notation == "japanese":
            return self.first_move_number + self.ply
        return self.first_move_number + (self.ply + (self.setup.position.turn == "second")) // 2

    @property
    def last_action(self) -> Action | None:
        return _action(self.machine.history.move_at(self.ply - 1)) if self.ply else None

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
        return _piece(self.machine.state.shown_at(self._cell(square)))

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
        pawn, side = self.machine.state.passant, self.machine.state.side
        return codes.square_at(pawn + codes.forward(side)) if pawn else None

    def attackers(self, square: Square, side: Side) -> list[Square]:
        found = attacks.attackers(self.machine.state, self._cell(square), SIDES.index(side))
        return list(map(codes.square_at, found))

    def is_check(self) -> bool:
        return self.machine.state.checked

    # Moves

    def legal_moves(self) -> list[Action]:
        return list(map(_action, self.machine.generate(machines.LEGAL)))

    def captures(self) -> list[Action]:
        return list(map(_action, self.machine.generate(machines.CAPTURES)))

    def moves_to(self, target: Square, piece: Piece | str) -> list[Action]:
        code = codes.piece_code(Piece.parse(piece) if isinstance(piece, str) else piece)
        return list(map(_action, self.machine.moves_to(code, self.setup.cell(target) or 0)))

    def has_move(self) -> bool:
        return self.machine.has_move()

    def may_be_over(self) -> bool:
        """Quick, and False only if the game is surely not over."""
        return self.machine.may_be_over()

    def why_no_move(self) -> str | None:
        """Checkmate or stalemate, in words. A side with no royal piece suffers neither."""
        if not self.royal_square(self.turn) or self.has_move():
            return None
        return f"{self.setup.name(self.turn)} is {'check' if self.is_check() else 'stale'}mated"

    def resolve(self, action: Action | str) -> Action:
        """A legal action with its true operator and any unwritten promotion. Raises for others."""
        return _action(self._move(action))

    def check_mark(self, action: Action) -> str:
        try:
            return self.machine.try_move(self._move(action)) or ""
        except IllegalMoveError:
            return ""

    def pieces_in(self, action: Action) -> list[Piece | None]:
        """The piece that a legal action moves, the one that it takes, and that one as held."""
        state, move = self.machine.state, self._move(action)
        operator, origin, target = moves.operator(move), moves.origin(move), moves.target(move)
        actor = taken = 0
        if operator not in (moves.STRIKE, moves.PASS):
            actor = origin if moves.is_drop(move) else state.shown_at(origin or target)
        if operator == moves.EN_PASSANT:
            taken = state.shown_at(target - codes.forward(state.side))
        elif operator in (moves.CAPTURE, moves.STRIKE, moves.DROP_CAPTURE):
            taken = state.shown_at(target)
        return [_piece(actor), _piece(taken), _piece(state.tables.in_hand[taken])]

    def perft(self, depth: int) -> int:
        if depth < 0:
            raise ValueError("the depth of a perft cannot be negative")
        if depth > MAX_PERFT_DEPTH:
            raise TooLargeError(f"a perft's depth is limited to {MAX_PERFT_DEPTH}")
        return _perft(self.copy().machine, depth) if depth else 1

    def push(self, action: Action | str) -> None:
        """Any but a legal action raises an error that says why, and changes nothing."""
        if not self.machine.play_written(pan.encode(str(action))):
            self.machine.push(self._move(action))

    def push_all(self, game: list[tuple[str, float]], stop: int) -> None:
        while (ply := self.machine.play_on(game, stop, False)) < stop:
            self.push(game[ply][0])

    def pop(self) -> Action:
        if not self.ply:
            raise IndexError("there is no move to take back")
        return _action(self.machine.pop())

    def _move(self, action: Action | str) -> int:
        move = self.machine.fit(str(action))
        if self.machine.try_move(move) is not None:
            return move
        return refusals.Resolver(self, Action.parse(str(action))).resolve()

    def _cell(self, square: Square) -> int:
        cell = self.setup.cell(square)
        if cell is None:
            size = f"{self.width}×{self.height}"
            raise NotationError(f"{square} is off the {size} board", "off-board")
        return cell


def _perft(machine: machines.Machine, depth: int) -> int:
    if depth <= _LONGEST_UNBROKEN_PERFT:
        return machine.perft(depth)
    total = 0
    for move in machine.generate(machines.LEGAL):
        machine.push(move)
        total += _perft(machine, depth - 1)
        machine.pop()
    return total


def _action(move: int) -> Action:
    return Action.parse(pan.spell(move))


def _piece(code: int) -> Piece | None:
    return codes.piece_of(code) if code else None
