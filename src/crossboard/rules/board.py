# cython: boundscheck=True, wraparound=True
"""A position with its past, on which moves are played. Only a push or a pop changes it."""

from crossboard.errors import CrossboardError, IllegalMoveError, TooLargeError
from crossboard.kernel import attacks, codes, moves, native, pan
from crossboard.kernel import machine as machines
from crossboard.kernel.diagram import Diagram
from crossboard.kernel.tree import Tree, Visitor
from crossboard.notation import Action, Piece
from crossboard.rules import actions, refusals
from crossboard.rules import setup as setups
from crossboard.rules.view import BoardView

PIECE_CODES = codes.PIECES
MAX_PERFT_DEPTH = 100
_LONGEST_UNBROKEN_PERFT = 3  # compiled code does not hear Ctrl-C
_ONWARD = Visitor()


class BaseBoard(BoardView):
    """What the layers below the public `Board` play on."""

    def copy(self) -> "BaseBoard":
        other = BaseBoard.__new__(BaseBoard)
        other._borrow(self.setup, self.first_move_number)
        other.machine.copy_from(self.machine)
        return other

    def root(self) -> "BaseBoard":
        other, machine = BaseBoard.__new__(BaseBoard), self.machine
        clock, limit = machine.first_halfmove_clock, machine.history.first_limit
        other._start(self.setup, clock, self.first_move_number, machine.generator.allow_pass, limit)
        return other

    def with_piece(self, cell: int, piece: Piece | None) -> "BaseBoard":
        """A board with no past, on which a square has this piece instead, or none."""
        diagram, tables, code = (
            Diagram(),
            self.setup.tables,
            codes.piece_code(piece) if piece else 0,
        )
        diagram.copy_from(self.machine.state)
        diagram.put(codes.file_of(cell), codes.rank_of(cell), code)
        # The rooks' marks would give a king that has none the right to castle, wherever it stands.
        if tables.flags[code] & (codes.ROYAL | codes.KING_MARK) == codes.ROYAL:
            for place in range(codes.SQUARES):
                rook = diagram.grid[place]
                if tables.flags[rook] & codes.ROOK_MARK and codes.is_of(rook, codes.side_of(code)):
                    diagram.grid[place] = codes.with_prefix(rook, codes.BARE)
        setup = setups.untried(diagram, self.styles[0], self.styles[1])
        if diagram.kinds[codes.MINUS]:
            setup.drop_idle_marks()
        other, (limit, clock) = BaseBoard.__new__(BaseBoard), self.counters()
        other._start(setup, clock, self._move_number(), self.machine.generator.allow_pass, limit)
        return other

    def is_legal(self, action: Action) -> bool:
        """It words no refusal, unless the action leaves out what only `Resolver` can find."""
        written = pan.encode(action)
        if self.machine.legal(written) >= 0:
            return True
        if written >= 0 and moves.origin(written):
            return False
        try:
            return self._move(action) >= 0
        except CrossboardError:
            return False

    def resolve(self, action: Action | str) -> Action:
        """A legal action with its true operator and any unwritten promotion. Raises for others."""
        return actions.action_of(self._move(action))

    def check_mark(self, action: Action) -> str:
        try:
            return self.machine.try_move(self._move(action)) or ""
        except IllegalMoveError:
            return ""

    def pieces_in(self, move: int) -> tuple[int, int, int]:
        """The codes of the piece that a move moves, of the one that it takes, and of that one as
        held; 0 for none."""
        state, move = self.machine.state, moves.ungated(move)
        operator, origin, target = moves.operator(move), moves.origin(move), moves.target(move)
        actor = taken = 0
        if operator not in (moves.STRIKE, moves.PASS):
            actor = origin if moves.is_drop(move) else state.shown_at(origin or target)
        if operator == moves.EN_PASSANT:
            taken = state.shown_at(attacks.passed_by(state, target))
        elif operator in (moves.CAPTURE, moves.STRIKE, moves.DROP_CAPTURE):
            taken = state.shown_at(target)
        return actor, taken, state.tables.in_hand[taken]

    def is_castling(self, move: int) -> bool:
        return moves.operator(moves.ungated(move)) == moves.CASTLE

    def is_en_passant(self, move: int) -> bool:
        return moves.operator(move) == moves.EN_PASSANT

    def perft(self, depth: int) -> int:
        if depth < 0:
            raise ValueError("the depth of a perft cannot be negative")
        if depth > MAX_PERFT_DEPTH:
            raise TooLargeError(f"a perft's depth is limited to {MAX_PERFT_DEPTH}")
        other = self.copy()
        return _perft(other.machine, depth) if depth else 1

    def push(self, action: Action | str) -> None:
        """Any but a legal action raises an error that says why, and changes nothing."""
        if not self.try_push(action):
            self.machine.push(self._move(action))

    def try_push(self, action: Action | str) -> bool:
        """Play an action if it is plainly legal."""
        return self.machine.play_written(pan.encode(action))

    def play_main_line(self, tree: Tree, stop: int, visitor: Visitor | None = None) -> None:
        """Go on until `stop` of its moves are played. An illegal one raises."""
        while (ply := tree.play(self.machine, stop, visitor or _ONWARD)) < stop:
            if visitor is not None and visitor.is_done:
                return
            node = tree.node_at(ply + 1)
            self.push(tree.action(node))  # It is illegal, or too loosely written for the kernel.
            if visitor is not None and not visitor.visit(self.machine, tree.seconds(node)):
                return

    def push_null(self) -> None:
        """Pass as if `allow_pass` were set."""
        allow_pass, self.machine.generator.allow_pass = self.machine.generator.allow_pass, True
        try:
            self.push("...")
        finally:
            self.machine.generator.allow_pass = allow_pass

    def pop(self) -> Action:
        return actions.action_of(self._pop())

    def _pop(self) -> int:
        if not self.machine.state.ply:
            raise IndexError("there is no move to take back")
        return self.machine.pop()

    def fit(self, action: Action | str) -> int:
        """The kernel's move, check aside, or a negative reason. Unlike a query, it is only for
        the thread that plays on the board."""
        return self.machine._resolve(pan.encode(action))

    def fit_node(self, tree: Tree, node: int, is_known_legal: bool) -> int:
        """The kernel's move for a node of a game's tree. Raises if it is illegal."""
        self.machine.state.reserve(2)
        move = self.machine._resolve(tree.written(node))
        if move >= 0 and (is_known_legal or self.machine.generator.is_legal(move)):
            return move
        return self._move(tree.action(node))

    def _move(self, action: Action | str) -> int:
        move = self.machine.legal(pan.encode(action))
        if move >= 0:
            return move
        return refusals.Resolver(self, Action.parse(str(action))).resolve()


def board_after(setup: setups.Setup, played: bytearray) -> BaseBoard:
    """`played` is what `History.all_moves` gave."""
    board, numbers = BaseBoard(setup, allow_pass=True), native.integers_in(played)
    for ply in range(len(played) // 8):
        board.machine.push(numbers[ply])
    return board


def _perft(machine: machines.Machine, depth: int) -> int:
    if depth <= _LONGEST_UNBROKEN_PERFT:
        return machine.perft(depth)
    total = 0
    for move in machine.generate(machines.LEGAL):
        machine.push(move)
        total += _perft(machine, depth - 1)
        machine.pop()
    return total


def piece_of(code: int) -> Piece:
    """The piece for one of the codes that `pieces_in` gives."""
    return codes.piece_of(code)
