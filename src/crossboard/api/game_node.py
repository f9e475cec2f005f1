"""Editing a game in place, from any position in its tree."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from crossboard.api import node_values, results
from crossboard.api.board import Board
from crossboard.api.edits import require_game
from crossboard.api.moves import Move
from crossboard.api.node_view import NodeView
from crossboard.api.trees import at_place, checked_comments, checked_glyphs
from crossboard.api.views import views_of
from crossboard.api.warning import warn_of_losses
from crossboard.errors import CrossboardError, RecordError, quote, require_type
from crossboard.kernel.tree import ROOT
from crossboard.notation import Action
from crossboard.record import commands, pcn_annotations
from crossboard.record.commands import Arrow, Score
from crossboard.record.model import Record
from crossboard.referee.check import check
from crossboard.referee.report import error_of
from crossboard.referee.start import start_board
from crossboard.rules.board import BaseBoard

if TYPE_CHECKING:
    from crossboard.present.marks import Shapes

AnyMove = Action | Move | str


class GameNode(NodeView):
    """A position in a game's tree: the start, or the one after a move. It holds nothing of its own,
    so every edit goes straight into the game, and it stays good for as long as the game has the
    moves that lead there."""

    __slots__ = ()

    def __init__(self, game: Record) -> None:
        """The start of the game."""
        pcn_annotations.require_ours(require_game(game)._facts)
        views_of(game).before_edit()
        self._start(game)

    def board(self) -> Board:
        """A board of its own, with the moves that lead here."""
        board = start_board(require_game(self._game))
        self._lead(board, ROOT)
        return Board._on(board)

    # Notes

    def _checked(self, text: str) -> list[str]:
        return _comments(text, self.ply)

    @property
    def glyphs(self) -> tuple[int, ...]:
        """PGN's numbers, in which 1 is `!`."""
        return tuple(self._current().glyphs.get(self._id, ()))

    @glyphs.setter
    def glyphs(self, glyphs: Iterable[int]) -> None:
        numbers = _glyphs(glyphs, self.ply)
        if numbers and self._id == ROOT:
            raise RecordError("the start of a game has no move to take a glyph", "schema", 0)
        self._set_notes(self._editable().glyphs, numbers)

    @property
    def evaluation(self) -> Score | None:
        """Set it to a `Score`, to hundredths of a pawn, or to None."""
        score = commands.evaluation(self._comments())
        return None if score.points is score.mate is None else score

    @evaluation.setter
    def evaluation(self, score: Score | int | None) -> None:
        self._set_notes(
            self._editable().comments, node_values.with_evaluation(self._comments(), score)
        )

    @property
    def clock(self) -> float | None:
        """The seconds that the mover had left after the move."""
        return node_values.clock_after(self._game, self._current(), self._id)

    @clock.setter
    def clock(self, seconds: float | None) -> None:
        tree, views = self._editable(), views_of(self._game)
        self._set_notes(
            self._editable().comments, node_values.with_clock(self._game, tree, self._id, seconds)
        )
        views.follow_main_line(max(min(self.ply - 1, tree.length), 0))

    @property
    def arrows(self) -> tuple[Arrow, ...]:
        """An arrow whose ends are the same marks a square. Set them as `svg` takes them."""
        return tuple(commands.shapes(self._comments()))

    @arrows.setter
    def arrows(self, arrows: "Shapes | None") -> None:
        from crossboard.present.marks import read_shapes

        shapes = list(read_shapes(arrows))
        self._set_notes(
            self._editable().comments, node_values.with_arrows(self._comments(), shapes)
        )

    # Moves

    def add_line(
        self, moves: Iterable[AnyMove] | str, *, comment: str = "", glyphs: Iterable[int] = ()
    ) -> "GameNode":
        """Like `add_variation` for each move in turn; all are added or none. A text is split at its
        spaces. The comment and the glyphs are for the last move."""
        require_type("moves", moves, Iterable, "a list of moves")
        listed = list(moves.split() if isinstance(moves, str) else moves)
        if not listed:
            raise at_place(RecordError("there is no move to add", "schema"), self.ply + 1)
        last = self.ply + len(listed)
        tree = self._editable()
        notes: list[tuple[dict[int, Any], list[Any]]] = [
            (tree.comments, _comments(comment, last)),
            (tree.glyphs, _glyphs(glyphs, last)),
        ]
        node = self._add_moves(listed)
        for table, new in notes:
            old = table.get(node._id, [])
            node._set_notes(table, old + [each for each in new if each not in old])
        return node

    def _drop_ending(self, node: int) -> None:
        words = {"ending": self._current().endings, "unread text": self._current().unread}
        gone = ((name, table.pop(node)) for name, table in words.items() if node in table)
        warn_of_losses([f"the variation's {name} {word[:60]!r}" for name, word in gone])

    def _after_lengthening(self, old_end: int, end: "GameNode") -> None:
        """A flag that has fallen forbids it, and the board may now deny the result."""
        game, tree, views = self._game, self._current(), views_of(self._game)
        for error in check(game, "style").errors if tree.seconds(old_end) else ():
            if error.code == "time":
                tree.set_children(old_end, [])
                self._nodes.cursor = None
                raise error_of(error)
        views.follow_main_line(tree.ply(old_end))
        board = end._cursor().board if game.status or game.winner else None
        if isinstance(board, BaseBoard) and results.is_denied(game, board):
            with views.paused():
                lost = results.clear(game)
            warn_of_losses(lost)

    def promote_to_main(self, move: "AnyMove | GameNode | int") -> None:
        """Make one of the `variations` the first. It is given as its move, node or index."""
        order, index = self._order(move)
        self._rearrange([order.pop(index), *order])

    def promote(self, move: "AnyMove | GameNode | int") -> None:
        """Move one of the `variations` up by one."""
        order, index = self._order(move)
        order.insert(max(index - 1, 0), order.pop(index))
        self._rearrange(order)

    def demote(self, move: "AnyMove | GameNode | int") -> None:
        """Move one of the variations down by one."""
        order, index = self._order(move)
        order.insert(index + 1, order.pop(index))
        self._rearrange(order)

    def remove_variation(self, move: "AnyMove | GameNode | int") -> None:
        """Remove one of the `variations`, and all that follows it."""
        order, index = self._order(move)
        del order[index]
        self._rearrange(order)

    def cut(self) -> None:
        """Remove all that follows this position."""
        self._rearrange([])

    def _order(self, move: "AnyMove | GameNode | int") -> tuple[list[int], int]:
        """The nodes that follow, and the index of the one that is meant."""
        tree = self._editable()
        order = tree.children(self._id)
        if isinstance(move, GameNode):
            meant = move._id if move._game is self._game else 0
        elif type(move) is int:
            meant = order[move] if -len(order) <= move < len(order) else 0
        else:
            meant = self._child_by(move)
        if meant not in order:
            known = ", ".join(map(tree.action, order)) or "none"
            reason = f"{quote(str(move))} is not among the variations here ({known})"
            raise at_place(RecordError(reason, "schema"), self.ply + 1, self._where())
        return order, order.index(meant)

    def _rearrange(self, order: list[int]) -> None:
        tree = self._editable()
        if order == tree.children(self._id):
            return
        # A variation with no moves is only a remark on the others, and goes with the last of them.
        empty = [each for each in tree.children(self._id, True) if order and not tree.is_move(each)]
        self._cursor_if_any()
        if not tree.is_main(self._id) or order[:1] == [tree.child(self._id)]:
            tree.set_children(self._id, order + empty)
            return
        views, lost = views_of(self._game), list[str]()
        with views.paused(), results.following(self._game, lost):
            tree.set_children(self._id, order + empty)
        views.follow_main_line(self.ply)
        warn_of_losses(lost)

    def __repr__(self) -> str:
        place = f"after {self.action}, ply {self.ply}" if self._id else "at the start"
        return f"<GameNode {place}>"


def _comments(text: str, ply: int) -> list[str]:
    try:
        return [comment for comment in checked_comments([text]) if comment]
    except CrossboardError as error:
        raise at_place(error, ply) from None


def _glyphs(glyphs: Iterable[int], ply: int) -> list[int]:
    is_run = isinstance(glyphs, Iterable) and not isinstance(glyphs, str | bytes)
    try:
        return checked_glyphs(list(glyphs) if is_run else glyphs)
    except CrossboardError as error:
        raise at_place(error, ply) from None
