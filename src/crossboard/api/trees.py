"""What a program gives as moves, notes or a whole tree, checked before a game takes it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from crossboard import movetext
from crossboard.errors import CrossboardError, RecordError
from crossboard.kernel.tree import Tree
from crossboard.limits import check_plies
from crossboard.notation import Action, Status
from crossboard.record.fields import require_json, wrong_field
from crossboard.record.lines import Line, Node, contains_itself, tree_of
from crossboard.record.model import Record
from crossboard.record.schema import is_seconds
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.referee.start import replay_board
from crossboard.rules.board import BaseBoard

AnyBoard = BaseBoard | MechanicalBoard


def legal_action(board: AnyBoard, move: object) -> Action:
    """What a move means there: an Action, or a text in PAN or the mover's own notations."""
    # A `Move` has its action.
    move = getattr(move, "action", move) if not isinstance(move, Node) else move
    if not isinstance(move, Action | str):
        raise wrong_field("the move", "text or an Action", move)
    if isinstance(board, BaseBoard):
        return movetext.read_given(board, move)
    return board.resolve(move)


def checked_comments(comments: Any) -> list[str]:
    listed = _listed(comments, "comments", str, "text")
    require_json(listed, "comments")
    return listed


def checked_glyphs(glyphs: Any) -> list[int]:
    words = "numbers from 0, such as 1 for ! and 2 for ?"
    listed = _listed(glyphs, "glyphs", int, words)
    if wrong := [glyph for glyph in listed if isinstance(glyph, bool) or not 0 <= glyph < 2**63]:
        raise RecordError(f"glyphs: expected {words}, got {wrong[0]}", "schema")
    return list(map(int, listed))


def at_place(error: CrossboardError, ply: int, where: str = "") -> CrossboardError:
    error.args, error.ply = (f"ply {ply}{where}: {error}",), ply
    return error


class TreeChecker:
    """Makes a tree of a `Line`, with its moves in PAN, or raises an error that gives the place."""

    def __init__(self, record: Record) -> None:
        self._record, self._plies = record, 0
        self.unplayable: list[str] = []
        """Of the moves that are against the rules, but that a record can hold as they are."""

    def checked(self, main: Line) -> Tree:
        try:
            board = replay_board(self._record, allow_pass=True)
        except CrossboardError:
            board = None  # `check` says what is wrong with the setup
        copy = Line()
        # Each line's copying waits while its variations are copied, so there is no recursion.
        inside = {main: self._copy(main, copy, board, "")}
        while inside:
            found = next(inside[next(reversed(inside))], None)
            if found is None:
                inside.popitem()
            elif found[0] in inside:
                raise at_place(contains_itself(found[1].first_ply), found[1].first_ply, found[3])
            else:
                inside[found[0]] = self._copy(*found)
        return tree_of(copy)

    def _copy(
        self, line: Line, copy: Line, board: AnyBoard | None, where: str
    ) -> Iterator[tuple[Line, Line, AnyBoard | None, str]]:
        """Gives each variation to copy. With no board, the position is not known. A board ends as
        it began."""
        try:
            nodes = self._open(line, copy)
        except CrossboardError as error:
            raise at_place(error, copy.first_ply, where) from None
        here = board
        for ply, node in enumerate(nodes, copy.first_ply):
            try:
                copied, variations = _without_variations(node)
                copied.action, action = self._move(node.action, here, ply, where, len(nodes))
            except CrossboardError as error:
                raise at_place(error, ply, where) from None
            for number, variation in enumerate(variations, 1):
                copied.variations.append(Line(first_ply=ply))
                inner = f", in variation {number} of ply {ply}{where}"
                yield variation, copied.variations[-1], here, inner[:200]
            copy.nodes.append(copied)
            if here and action:
                here.push(action)
            else:
                here = None
        while board and board.ply >= copy.first_ply:
            board.pop()

    def _open(self, line: Line, copy: Line) -> list[Any]:
        nodes = _listed(line.nodes, "nodes", object, "Nodes")
        self._plies += len(nodes) or self._plies > 0
        check_plies(self._plies)
        for field in "name", "ending", "unread":
            if not isinstance(word := getattr(line, field), str | None):
                raise wrong_field(f"the line's {field}", "text or None", word)
            require_json(word, f"the line's {field}")
            setattr(copy, field, word)
        copy.comments = checked_comments(line.comments)
        return nodes

    def _move(
        self, move: Any, board: AnyBoard | None, ply: int, where: str, length: int
    ) -> tuple[str, Action | None]:
        """Its text for the record, and the action if it can be played."""
        try:
            if board is None:
                return str(_as_pan(move)), None
            action = legal_action(board, move)
        except CrossboardError as error:
            if not (isinstance(move, str) and (_is_pan(move) or self._had(ply, move))):
                raise
            is_last = not where and ply == length
            if not (is_last and self._record.status == Status.ILLEGAL_MOVE):
                self.unplayable.append(str(at_place(error, ply, where)))
            return move, None
        return move if isinstance(move, str) and _is_pan(move) else str(action), action

    def _had(self, ply: int, text: str) -> bool:
        tree = self._record.game_tree
        return any((tree.ply(node), each) == (ply, text) for node, each in tree.texts.items())


def _without_variations(node: object) -> tuple[Node, list[Line]]:
    if not isinstance(node, Node):
        raise wrong_field("nodes", "a Node", node)
    if not is_seconds(node.seconds):
        raise RecordError(
            f"seconds: expected a finite number, 0 or more, got {node.seconds!r:.30}", "schema"
        )
    extra = node.extra or {}
    if not isinstance(extra, dict):
        raise wrong_field("extra", "a dictionary", extra)
    require_json(extra, "extra")
    seconds = node.seconds if type(node.seconds) is int else float(node.seconds)
    copy = Node(
        "",
        seconds,
        checked_comments(node.comments),
        checked_glyphs(node.glyphs),
        [],
        deepcopy(extra),
    )
    return copy, _listed(node.variations, "variations", Line, "Lines")


def _listed(items: Any, field: str, kind: type, words: str) -> list[Any]:
    if not isinstance(items, list | tuple | set | frozenset | None):
        raise wrong_field(field, f"a list of {words}", items)
    for item in items or ():
        if not isinstance(item, kind):
            raise wrong_field(field, words, item)
    return list(items or ())


def _as_pan(move: object) -> Action:
    if not isinstance(move, Action | str):
        raise wrong_field("the move", "text or an Action", move)
    return Action.parse(str(move))


def _is_pan(text: str) -> bool:
    try:
        Action.parse(text)
    except CrossboardError:
        return False
    return True
