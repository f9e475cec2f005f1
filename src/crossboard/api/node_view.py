# cython: boundscheck=True, wraparound=True
"""The part of `GameNode` that programs call in loops: going through a tree, and adding moves."""

from collections.abc import Iterable
from typing import Any, Self

from crossboard.api.edits import require_game
from crossboard.api.trees import AnyBoard, at_place, legal_action
from crossboard.errors import CrossboardError, RecordError
from crossboard.kernel.tree import Tree
from crossboard.notation import Action
from crossboard.record import pcn_annotations
from crossboard.record.model import Record
from crossboard.referee.start import replay_board
from crossboard.rules import actions
from crossboard.rules.board import BaseBoard


class Cursor:
    """A board that goes from one edit to the next, so that none need play the game from its start.
    It stands after the move of `node`."""

    def __init__(self, game: Record) -> None:
        self.board, self.node = replay_board(require_game(game), False), 0
        self.ruled = self.board if isinstance(self.board, BaseBoard) else None
        self.setup, self.allow_pass = game.setup, _allows_pass(game)
        self.first, self.second = _style(game, "first"), _style(game, "second")

    def suits(self, game: Record) -> bool:
        """A program may have changed the game's start or its rules since."""
        return (
            game.setup is self.setup
            and _style(game, "first") is self.first
            and _style(game, "second") is self.second
            and _allows_pass(game) is self.allow_pass
        )


def _allows_pass(game: Record) -> object:
    facts = game._facts if type(game._facts) is dict else dict(dict.items(game._facts))
    return facts.get("allow_pass")


def _style(game: Record, side: str) -> object:
    if type(game._sides) is not dict:
        return game._sides
    sides = game._sides
    if type(sides.get(side)) is not dict:
        return None
    player = sides[side]
    return player.get("style")


class Nodes:
    """What the nodes of one game share. Each is made once, so that a walk makes none again. The
    tree `is_stale` while the game's other views have edits that it lacks."""

    def __init__(self, game: Record) -> None:
        self.game, self.is_stale, self.has_moves_view = game, False, False
        self.made: list[Any] = []
        self.cursor: Cursor | None = None


class NodeView:
    def _start(self, game: Record) -> None:
        self._nodes: Nodes = game._views.nodes
        self._tree, self._id, self._changes = game.game_tree, 0, -1

    @property
    def _game(self) -> Record:
        return self._nodes.game

    def _at(self, id: int) -> Self:
        made = self._nodes.made
        while len(made) <= id:
            made.append(None)
        node: Self = made[id]
        if made[id] is None:
            node = made[id] = _new_node(type(self))
            node._nodes, node._tree, node._id, node._changes = self._nodes, self._tree, id, -1
        return node

    def _current(self) -> Tree:
        """The tree, up to date with the game's other views."""
        if self._nodes.is_stale:
            require_game(self._nodes.game)._views.before_edit()
        if self._tree.parent(self._id) < 0:
            reason = "its move has been removed; take a new node from the game"
            raise at_place(RecordError(reason, "schema"), self._tree.ply(self._id))
        return self._tree

    def _editable(self) -> Tree:
        tree = self._current()
        if self._nodes.is_stale:
            pcn_annotations.require_ours(self._nodes.game._facts)
        return tree

    @property
    def ply(self) -> int:
        return self._tree.ply(self._id)

    @property
    def parent(self) -> Self | None:
        return self._at(self._current().parent(self._id)) if self._id else None

    @property
    def action(self) -> Action | None:
        """The move that leads here."""
        if (written := self._tree.written(self._id)) >= 0:
            return actions.action_of(written)
        return Action.parse(self._tree.action(self._id)) if self._id else None

    @property
    def variations(self) -> tuple[Self, ...]:
        """The position after each move that may follow, the main one first."""
        if self._changes != self._tree.changes or self._nodes.is_stale:
            found = [self._at(child) for child in self._current().children(self._id)]
            self._variations, self._changes = tuple(found), self._tree.changes
        return self._variations

    def next(self) -> Self | None:
        child = self._current().child(self._id)
        return self._at(child) if child else None

    def mainline(self) -> list[Self]:
        """The positions that follow, by the main move at each."""
        nodes, child = [], self._current().child(self._id)
        while child:
            nodes.append(self._at(child))
            child = self._tree.child(child)
        return nodes

    def end(self) -> Self:
        node = self._current().end() if self.is_mainline() else self._id
        while self._tree.child(node):
            node = self._tree.child(node)
        return self._at(node)

    def is_mainline(self) -> bool:
        return self._current().is_main(self._id)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, NodeView):
            return False
        return self._game is other._game and self._id == other._id

    def __hash__(self) -> int:
        return hash((id(self._game), self._id))

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_of, (type(self), self._game, self._id)

    # Notes

    @property
    def comment(self) -> str:
        """Where there are several, they are joined by line breaks."""
        return "\n".join(self._comments())

    @comment.setter
    def comment(self, text: str) -> None:
        is_plain = type(text) is str and text.isascii() and text != ""
        self._set_notes(self._editable().comments, [text] if is_plain else self._checked(text))

    def _checked(self, text: str) -> list[str]:
        raise NotImplementedError

    def _comments(self) -> list[str]:
        return self._current().comments.get(self._id) or []

    def _set_notes(self, table: dict[int, Any], notes: list[Any]) -> None:
        if notes:
            table[self._id] = notes
        else:
            table.pop(self._id, None)

    # Moves

    def add_variation(self, move: Any, *, comment: str = "", glyphs: Iterable[int] = ()) -> Self:
        """Add a move after the others that follow here, and give its position. One that is there
        already is not added again, but gains the comment and the glyphs."""
        if comment != "" or glyphs != ():
            return self.add_line([move], comment=comment, glyphs=glyphs)
        tree = self._editable()
        count, length = tree.count, tree.length
        node = self._at(self._add_move(self._cursor(), move))
        if tree.count > count:
            self._follow_addition(self._id, node, tree.length > length)
        return node

    def add_line(self, moves: Any, *, comment: str = "", glyphs: Iterable[int] = ()) -> Self:
        raise NotImplementedError

    def _follow_addition(self, fork: int, end: Self, is_main: bool) -> None:
        """The moves up to `end` are new after the node `fork`."""
        game, tree = self._nodes.game, self._tree
        has_result = game.status is not None or game.winner is not None
        if is_main and (has_result or tree.seconds(fork) or self._nodes.has_moves_view):
            self._after_lengthening(fork, end)
        if tree.endings or tree.unread:
            self._drop_ending(fork)

    def _after_lengthening(self, old_end: int, end: Self) -> None:
        raise NotImplementedError

    def _drop_ending(self, node: int) -> None:
        raise NotImplementedError

    def _add_move(self, cursor: Cursor, move: Any) -> int:
        """After the cursor's node. The cursor then stands at the node that has the move."""
        tree, parent, board = self._tree, cursor.node, cursor.ruled
        is_action = type(move) is Action
        if is_action and board is not None and (not tree.child(parent) or board.fit(move) >= 0):
            action = move  # The board will say if it is illegal.
        else:
            action = self._legal(cursor.board, move, tree.ply(parent) + 1)
        node = _child(tree, parent, cursor.board, action) if tree.child(parent) else 0
        if board is None:
            node = node or tree.add_action(parent, str(action), 0.0)
            cursor.board.push(action)
        else:
            if not board.try_push(action):
                board.push(self._legal(board, action, tree.ply(parent) + 1))
            self._nodes.cursor = None  # It would be a move ahead, if the tree were full.
            node = node or tree.add_played(parent, board.machine, 0.0)
        cursor.node, self._nodes.cursor = node, cursor
        return node

    def _add_moves(self, moves: list[Any]) -> Self:
        """All are added or none."""
        tree, cursor, fork = self._editable(), self._cursor(), -1
        count, length = tree.count, tree.length
        try:
            for move in moves:
                parent = cursor.node
                self._add_move(cursor, move)
                fork = parent if fork < 0 and tree.count > count else fork
        except BaseException:
            self._nodes.cursor = None
            if fork >= 0:
                tree.set_children(fork, tree.children(fork, True)[:-1])
            raise
        end = self._at(cursor.node)
        if fork >= 0:
            self._follow_addition(fork, end, tree.length > length)
        return end

    # With a board

    def _lead(self, board: AnyBoard, start: int) -> None:
        """Take a board here from another node, by way of the last that leads to both."""
        tree, node, ahead = self._current(), self._id, []
        ruled = board if isinstance(board, BaseBoard) else None
        while node != start:
            if tree.ply(start) < tree.ply(node):
                ahead.append(node)
                node = tree.parent(node)
                continue
            start = tree.parent(start)
            if ruled is None:
                board.pop()
            else:
                ruled.machine.pop()
        for node in reversed(ahead):
            try:
                if ruled is None or not ruled.machine.play_written(tree.written(node)):
                    board.push(tree.action(node))
            except CrossboardError as error:
                raise at_place(error, tree.ply(node)) from None

    def _cursor(self) -> Cursor:
        """The shared one, brought here."""
        cursor, game = self._nodes.cursor, self._nodes.game
        if cursor is None or not cursor.suits(game):
            cursor = Cursor(game)
        if cursor.node != self._id:
            self._nodes.cursor = None  # An illegal move would leave it halfway.
            self._lead(cursor.board, cursor.node)
        cursor.node, self._nodes.cursor = self._id, cursor
        return cursor

    def _cursor_if_any(self) -> None:
        """Before nodes are removed, since the shared board must not stand on one of them."""
        try:
            if self._nodes.cursor is not None:
                self._cursor()
        except CrossboardError:
            self._nodes.cursor = None

    def _legal(self, board: AnyBoard, move: object, ply: int) -> Action:
        try:
            return legal_action(board, move)
        except CrossboardError as error:
            raise at_place(error, ply, self._where()) from None

    def _where(self) -> str:
        tree, node = self._tree, self._id
        while node and tree.child(tree.parent(node)) == node:
            node = tree.parent(node)
        return f", in a variation from ply {tree.ply(node)}" if node else ""

    def _child_by(self, move: object) -> int:
        board = self._cursor().board
        return _child(self._tree, self._id, board, self._legal(board, move, self.ply + 1))


_new_node: Any = NodeView.__new__


def _node_of(kind: Any, game: Record, id: int) -> Any:
    return kind(game)._at(id)


def _child(tree: Tree, node: int, board: AnyBoard, action: Action) -> int:
    """The one that has this move, or 0. A record may spell it with the wrong operator."""
    for child in tree.children(node):
        try:
            if isinstance(board, BaseBoard):
                ruled = board
                is_same = ruled.fit_node(tree, child, True) == ruled.fit(action)
            else:
                is_same = board.resolve(tree.action(child)) == action
        except CrossboardError:
            continue
        if is_same:
            return child
    return 0
