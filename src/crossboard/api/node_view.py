# cython: boundscheck=True, wraparound=True
"""The part of `GameNode` that programs call in loops: going through a tree, and adding moves."""

from typing import Any, Self

from crossboard.api.edits import require_game
from crossboard.api.trees import AnyBoard, at_place, legal_action
from crossboard.errors import CrossboardError, RecordError
from crossboard.kernel.tree import ROOT, Tree
from crossboard.notation import Action
from crossboard.record import pcn_annotations
from crossboard.record.model import Record
from crossboard.referee.start import replay_board
from crossboard.rules.board import BaseBoard


class Cursor:
    """A board that goes from one edit to the next, so that none need play the game from its start.
    It stands after the move of `node`."""

    def __init__(self, game: Record) -> None:
        self.board, self.node = replay_board(require_game(game), False), ROOT
        self.premises = _premises(game)


def _premises(game: Record) -> tuple[object, ...]:
    sides = game._sides
    styles = [player.get("style") for player in sides.values()] if game._unread is None else None
    return game.setup, styles, dict.get(game._facts, "allow_pass")


class NodeView:
    def _start(self, game: Record) -> None:
        self._game, self._views, self._tree, self._id = game, game._views, game.game_tree, ROOT

    def _at(self, id: int) -> Self:
        node = NodeView.__new__(type(self))
        node._game, node._views, node._tree, node._id = self._game, self._views, self._tree, id
        return node

    def _current(self) -> Tree:
        """The tree, up to date with the game's other views."""
        if self._views.needs_catching_up:
            require_game(self._game)
            self._views.before_edit()
        if self._tree.parent(self._id) < 0:
            reason = "its move has been removed; take a new node from the game"
            raise at_place(RecordError(reason, "schema"), self._tree.ply(self._id))
        return self._tree

    def _editable(self) -> Tree:
        tree = self._current()
        if self._views.needs_catching_up:
            pcn_annotations.require_ours(self._game._facts)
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
        return Action.parse(self._tree.action(self._id)) if self._id else None

    @property
    def variations(self) -> tuple[Self, ...]:
        """The position after each move that may follow, the main one first."""
        return tuple([self._at(child) for child in self._current().children(self._id)])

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

    # With a board

    def _lead(self, board: AnyBoard, start: int) -> None:
        """Take a board here from another node, by way of the last that leads to both."""
        tree, node, ahead = self._current(), self._id, []
        while node != start:
            if tree.ply(start) >= tree.ply(node):
                board.pop()
                start = tree.parent(start)
            else:
                ahead.append(node)
                node = tree.parent(node)
        for node in reversed(ahead):
            try:
                board.push(tree.action(node))
            except CrossboardError as error:
                raise at_place(error, tree.ply(node)) from None

    def _cursor(self) -> AnyBoard:
        """The shared board, brought here."""
        cursor, self._views.cursor = self._views.cursor, None
        if cursor is None or cursor.premises != _premises(self._game):
            cursor = Cursor(self._game)
        self._lead(cursor.board, cursor.node)
        cursor.node, self._views.cursor = self._id, cursor
        board: AnyBoard = cursor.board
        return board

    def _cursor_if_any(self) -> None:
        """Before nodes are removed, since the shared board must not stand on one of them."""
        try:
            if self._views.cursor is not None:
                self._cursor()
        except CrossboardError:
            self._views.cursor = None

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
        board = self._cursor()
        return _child(self._tree, self._id, board, self._legal(board, move, self.ply + 1))

    def _add_moves(self, moves: list[Any]) -> tuple[Self, int]:
        """Gives the last one's node, and the node after which the new ones start, or -1."""
        board, tree, node, fork = self._cursor(), self._tree, self._id, -1
        cursor, self._views.cursor = self._views.cursor, None
        try:
            for move in moves:
                action = self._legal(board, move, tree.ply(node) + 1)
                child = _child(tree, node, board, action) if tree.child(node) else 0
                fork = node if fork < 0 and not child else fork
                node = child or tree.add_action(node, str(action), 0.0)
                board.push(action)
        except BaseException:
            if fork >= 0 and node != fork:
                tree.set_children(fork, tree.children(fork, True)[:-1])
            raise
        cursor.node, self._views.cursor = node, cursor
        return self._at(node), fork


def _child(tree: Tree, node: int, board: AnyBoard, action: Action) -> int:
    """The one that has this move, or 0. A record may spell it with the wrong operator."""
    text = str(action)
    for child in tree.children(node):
        try:
            if isinstance(board, BaseBoard):
                ruled = board
                is_same = ruled.fit_node(tree, child, True) == ruled.fit(text)
            else:
                is_same = board.resolve(tree.action(child)) == action
        except CrossboardError:
            continue
        if is_same:
            return child
    return 0
