"""The one walk over a game's tree, with a board that follows it. It uses no recursion."""

from crossboard.errors import CrossboardError
from crossboard.kernel.tree import ROOT, Tree
from crossboard.notation import Action
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.rules import actions
from crossboard.rules.board import BaseBoard

ENTER = 1
"""A variation starts at `node`. The board stands before it."""
MOVE = 2
"""The board stands before the move of `node`. If that `is_playable`, the caller may play it."""
LEAVE = 3
"""A line has ended at `node`, and the board stands after the last move that was played. It is the
whole line if that node `is_playable`."""


class Walk:
    """A move's variations follow it, as in PGN, or else follow its line, the latest first, as in
    KIF. The main line's move after the first `stop` is visited but not played. `head` is the first
    node of the line in hand, which is 0 for the main line."""

    def __init__(
        self,
        board: BaseBoard | MechanicalBoard,
        tree: Tree,
        stop: int = -1,
        variations_last: bool = False,
    ) -> None:
        self.board, self.tree, self.stop, self.variations_last = board, tree, stop, variations_last
        self.ruled = board if isinstance(board, BaseBoard) else None
        self.is_known_legal = tree.verdict is not None
        self.node = self.head = self.event = self.move = 0
        self.is_playable = True
        self.error: CrossboardError | None = None
        # Each is a line to go on with: its head, its node, and whether that has been visited.
        self.waiting: list[tuple[int, int, bool]] = []

    def __iter__(self) -> "Walk":
        return self

    def __next__(self) -> int:
        if not self.step():
            raise StopIteration
        return self.event

    @property
    def action(self) -> Action:
        """The move of a node that `is_playable`, as the rules spell it."""
        if self.ruled is not None:
            return actions.action_of(self.move)
        return Action.parse(self.tree.action(self.node))

    def step(self) -> int:
        """The next event, or 0 at the end."""
        if self.event == ENTER:
            return self._visit(self.node) if self.tree.is_move(self.node) else self._leave()
        if self.event == LEAVE:
            return self._take_up()
        if self.event == MOVE and self.node != self.head and self.tree.sibling(self.node):
            others = self.tree.children(self.tree.parent(self.node), True)[:0:-1]
            if not self.variations_last:
                self.waiting.append((self.head, self.node, True))
            self.waiting += [(other, other, False) for other in others]
            if not self.variations_last:
                return self._take_up()
        return self._go_on()

    def skip_variations(self) -> None:
        """After a MOVE that is not played: pass over what could be played instead."""
        self.event = 0

    def _take_up(self) -> int:
        if not self.waiting:
            return 0
        self.head, self.node, is_visited = self.waiting.pop()
        while self._plies() >= self.tree.ply(self.node):
            self._pop()
        if is_visited:
            self._judge()
            return self._go_on()
        self.event, self.is_playable, self.error = ENTER, True, None
        return ENTER

    def _go_on(self) -> int:
        if not self.is_playable:
            return self._leave()
        if self.node != ROOT and self._plies() < self.tree.ply(self.node):
            self.play()
        child = self.tree.child(self.node)
        return self._visit(child) if child else self._leave()

    def _visit(self, node: int) -> int:
        self.node, self.event = node, MOVE
        self._judge()
        return MOVE

    def _leave(self) -> int:
        self.event = LEAVE
        return LEAVE

    def _judge(self) -> None:
        self.error = None
        try:
            if self.ruled is not None:
                self.move = self.ruled.fit_node(self.tree, self.node, self.is_known_legal)
            else:
                self.board.resolve(self.tree.action(self.node))
        except CrossboardError as error:
            self.error = error
        is_stopped = not self.head and self.tree.ply(self.node) == self.stop + 1
        self.is_playable = self.error is None and not is_stopped

    def play(self) -> None:
        if self.ruled is not None:
            self.ruled.machine.push(self.move)
        else:
            self.board.push(self.tree.action(self.node))

    def _pop(self) -> None:
        if self.ruled is not None:
            self.ruled.machine.pop()
        else:
            self.board.pop()

    def _plies(self) -> int:
        return self.board.ply if self.ruled is None else self.ruled.machine.state.ply
