# cython: boundscheck=True, wraparound=True
"""A position with its past, on which moves are played. Only `push` and `pop` change it."""

from crossboard.errors import IllegalMoveError, TooLargeError
from crossboard.kernel import attacks, codes, moves, pan
from crossboard.kernel import machine as machines
from crossboard.kernel.tree import Tree, Visitor
from crossboard.notation import Action, Piece
from crossboard.rules import actions, refusals
from crossboard.rules.setup import Setup
from crossboard.rules.view import BoardView

PIECE_CODES = codes.PIECES
MAX_PERFT_DEPTH = 100
_LONGEST_UNBROKEN_PERFT = 3  # compiled code does not hear Ctrl-C
_ONWARD = Visitor()


class BaseBoard(BoardView):
    """What the layers below the public `Board` play on."""

    def copy(self) -> "BaseBoard":
        other = BaseBoard(self.setup, 0, self.first_move_number)
        other.machine.copy_from(self.machine)
        return other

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
        state = self.machine.state
        operator, origin, target = moves.operator(move), moves.origin(move), moves.target(move)
        actor = taken = 0
        if operator not in (moves.STRIKE, moves.PASS):
            actor = origin if moves.is_drop(move) else state.shown_at(origin or target)
        if operator == moves.EN_PASSANT:
            taken = state.shown_at(attacks.passed_by(state, target))
        elif operator in (moves.CAPTURE, moves.STRIKE, moves.DROP_CAPTURE):
            taken = state.shown_at(target)
        return actor, taken, state.tables.in_hand[taken]

    def perft(self, depth: int) -> int:
        if depth < 0:
            raise ValueError("the depth of a perft cannot be negative")
        if depth > MAX_PERFT_DEPTH:
            raise TooLargeError(f"a perft's depth is limited to {MAX_PERFT_DEPTH}")
        other = self.copy()
        return _perft(other.machine, depth) if depth else 1

    def push(self, action: Action | str) -> None:
        """Any but a legal action raises an error that says why, and changes nothing."""
        if not self.machine.play_written(pan.encode(action)):
            self.machine.push(self._move(action))

    def play_main_line(self, tree: Tree, stop: int, visitor: Visitor | None = None) -> None:
        """Go on until `stop` of its moves are played. An illegal one raises."""
        while (ply := tree.play(self.machine, stop, visitor or _ONWARD)) < stop:
            if visitor is not None and visitor.is_done:
                return
            node = tree.node_at(ply + 1)
            self.push(tree.action(node))  # It is illegal, or too loosely written for the kernel.
            if visitor is not None and not visitor.visit(self.machine, tree.seconds(node)):
                return

    def pop(self) -> Action:
        if not self.ply:
            raise IndexError("there is no move to take back")
        return actions.action_of(self.machine.pop())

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
        move = self.machine.fit(action)
        if self.machine.try_move(move) is not None:
            return move
        return refusals.Resolver(self, Action.parse(str(action))).resolve()


def board_after(setup: Setup, played: bytearray) -> BaseBoard:
    """`played` is what `History.all_moves` gave."""
    board = BaseBoard(setup, allow_pass=True)
    for move in memoryview(played).cast("q"):
        board.machine.push(move)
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
