"""A copy of a tree as nested lists, which is how `Game.tree` and the later PCN edition have it."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from msgspec import Struct

from crossboard.errors import RecordError, require_type
from crossboard.kernel.tree import NO_MOVE, ROOT, Tree


class Node(Struct, eq=False):
    """One move. Each of its `variations` could be played instead of it."""

    action: str
    seconds: float = 0.0
    comments: list[str] = []
    glyphs: list[int] = []
    """PGN's numeric annotation glyphs: 1 is !, 2 is ?, and so on."""
    variations: list["Line"] = []
    extra: dict[str, Any] = {}
    """What one format says of a move and no other has a place for."""


class Line(Struct, eq=False):
    """A run of moves. Its `comments` come before the first of them."""

    nodes: list[Node] = []
    comments: list[str] = []
    first_ply: int = 1
    name: str | None = None
    ending: str | None = None
    """The file's own word for how a variation ends."""
    unread: str | None = None
    """The rest of a variation as the file wrote it, from a move that could not be played."""

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def __bool__(self) -> bool:
        return True

    def __getitem__(self, index: int) -> Node:
        return self.nodes[index]

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Every move with its ply, in reading order: a move, its variations, the next move."""
        require_type("first_ply", self.first_ply, int, "a whole number")
        stack, inside = [self._steps(self.first_ply)], {self: None}
        while stack:
            ply, step = next(stack[-1], (0, None))
            if step is None:
                stack.pop()
                inside.popitem()
            elif isinstance(step, Node):
                yield ply, step
            elif step in inside:
                raise contains_itself(ply).about(f"ply {ply}")
            else:
                stack.append(step._steps(ply))
                inside[step] = None

    def _steps(self, first_ply: int) -> "Iterator[tuple[int, Node | Line]]":
        require_type("nodes", self.nodes, list | tuple, "a list of Nodes")
        for ply, node in enumerate(self.nodes, first_ply):
            require_type(f"ply {ply}", node, Node, "a Node")
            yield ply, node
            require_type(f"ply {ply}: variations", node.variations, list | tuple, "a list of Lines")
            for line in node.variations:
                require_type(f"ply {ply}: variations", line, Line, "a Line")
                yield ply, line


def contains_itself(ply: int) -> RecordError:
    return RecordError("the tree contains itself", "schema", ply)


def line_of(tree: Tree) -> Line:
    main = Line(comments=list(tree.comments_after(ROOT)))
    lines = [(main, tree.child(ROOT))]
    for line, node in lines:
        last = node
        while node and tree.is_move(node):
            notes = list(tree.comments_after(node)), list(tree.glyphs.get(node, ()))
            extra = deepcopy(tree.extra[node]) if node in tree.extra else {}
            line.nodes.append(Node(tree.action(node), tree.seconds(node), *notes, [], extra))
            other = tree.sibling(node) if tree.child(tree.parent(node)) == node else 0
            while other:
                opening = list(tree.openings.get(other, ()))
                line[-1].variations.append(
                    Line([], opening, tree.ply(other), tree.names.get(other))
                )
                lines.append((line[-1].variations[-1], other))
                other = tree.sibling(other)
            last, node = node, tree.child(node)
        line.ending, line.unread = tree.endings.get(last), tree.unread.get(last)
    return main


def tree_of(main: Line) -> Tree:
    """The tree takes over the notes' lists. What replaces the first move of a variation becomes
    that one's sibling."""
    tree = Tree()
    waiting = [(main, ROOT)]
    while waiting:
        line, last = waiting.pop()
        is_main, first, forks = line is main, tree.count + 1, []
        for each in line:
            forks += [(variation, last) for variation in each.variations]
            last = tree.add_action(last, each.action, each.seconds)
            _note(tree, last, comments=each.comments, glyphs=each.glyphs, extra=each.extra)
        if not (line.nodes or is_main):
            last = tree.add(last, NO_MOVE, 0)
        if is_main:
            _note(tree, ROOT, comments=line.comments)
        else:
            _note(tree, first, openings=line.comments, names=line.name)
        _note(tree, last, endings=line.ending, unread=line.unread)
        waiting += reversed(forks)
    return tree


def _note(tree: Tree, node: int, **notes: object) -> None:
    for kind, value in notes.items():
        if value or value == "":
            getattr(tree, kind)[node] = value
