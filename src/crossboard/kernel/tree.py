"""A game's moves and variations, with no Python object for a move."""

from typing import Any

from crossboard.kernel import moves, native, pan
from crossboard.kernel.machine import Machine
from crossboard.limits import MAX_PLIES, check_plies

ROOT = 0
NO_MOVE = -2
"""What stands for the move of a variation that has none, but only notes."""
NOTES = "comments", "glyphs", "extra", "openings", "names", "endings", "unread"

# A node is five 64-bit words: its move, its seconds, and then these 32-bit numbers. The slot of
# node n also says which node is on the main line after n plies.
WORDS = 5
PARENT, CHILD, LAST_CHILD, SIBLING, PLY, MAIN = range(4, 10)


class Visitor:
    """What `Tree.play` calls at each ply. A compiled subclass is called in C."""

    def __init__(self) -> None:
        self.is_done = False
        """For a subclass to set, if it stops the play."""

    def visit(self, machine: Machine, seconds: float) -> bool:
        """The machine stands after the ply. Return False to stop there."""
        return True


class Tree:
    """A node is a number that never changes, and stands for a move and the position after it. The
    first child goes on with its line, and the others start variations. `length` counts the main
    line's moves, and `count` all of them.

    Each of the `NOTES` is a dictionary by node. Its values are replaced and never changed, so that
    copies of a tree can share them. `openings` has the comments before a variation's first move,
    `endings` the file's word for how a line ends, and `unread` the text from a move that could not
    be played. `texts` has the moves that the kernel has no code for.

    `verdict` is what a reader found when it played the moves. A change of any move clears it, and
    adds to `changes`."""

    def __init__(self, capacity: int = 128) -> None:
        self.size = self.length = self.count = self.capacity = self.changes = 0
        self.comments: dict[int, list[str]] = {}
        self.glyphs: dict[int, list[int]] = {}
        self.extra: dict[int, dict[str, Any]] = {}
        self.openings: dict[int, list[str]] = {}
        self.names: dict[int, str] = {}
        self.endings: dict[int, str] = {}
        self.unread: dict[int, str] = {}
        self.texts: dict[int, str] = {}
        self.verdict: Any = None
        self._reserve(max(capacity, 1))
        self._new(ROOT, NO_MOVE, 0.0, 0)
        self._set(0, MAIN, ROOT)

    def _reserve(self, capacity: int) -> None:
        memory = native.new_bytearray(8 * WORDS * capacity)
        if self.size:
            native.copy_part(memory, 0, self.memory, 0, 8 * WORDS * self.size)
        self._use(memory)

    def _use(self, memory: bytearray) -> None:
        self.memory: bytearray = memory
        self.capacity = len(memory) // (8 * WORDS)
        self.words, self.floats = native.integers_in(memory), native.floats_in(memory)
        self.numbers = native.small_integers_in(memory)

    def _get(self, node: int, field: int) -> int:
        return self.numbers[2 * WORDS * node + field]

    def _set(self, node: int, field: int, value: int) -> None:
        self.numbers[2 * WORDS * node + field] = value

    def _known(self, node: int) -> int:
        if not 0 <= node < self.size:
            raise IndexError(node)
        return node

    # One node. Where there is no such other node, the answer is 0.

    def parent(self, node: int) -> int:
        """It is negative for a node that has been removed."""
        return self._get(self._known(node), PARENT)

    def child(self, node: int) -> int:
        return self._get(self._known(node), CHILD)

    def sibling(self, node: int) -> int:
        return self._get(self._known(node), SIBLING)

    def ply(self, node: int) -> int:
        return self._get(self._known(node), PLY)

    def is_main(self, node: int) -> bool:
        return self.ply(node) <= self.length and self._get(self.ply(node), MAIN) == node

    def written(self, node: int) -> int:
        """Its move as `pan.encode` gives it, which is negative if it is among the `texts`."""
        return self.words[WORDS * self._known(node)]

    def is_move(self, node: int) -> bool:
        return self.written(node) != NO_MOVE

    def action(self, node: int) -> str:
        """In PAN, as the record spells it."""
        written = self.written(node)
        return pan.spell(written) if written >= 0 else self.texts.get(node, "")

    def seconds(self, node: int) -> float:
        return self.floats[WORDS * self._known(node) + 1]

    def children(self, node: int, with_empty: bool = False) -> list[int]:
        found, child = [], self.child(node)
        while child:
            if with_empty or self.is_move(child):
                found.append(child)
            child = self._get(child, SIBLING)
        return found

    def comments_after(self, node: int) -> list[str]:
        """With those that opened the next move's line, before that was promoted."""
        comments = self.comments.get(node) or []
        opening = self.openings.get(self.child(node)) if self.openings else None
        return comments + opening if opening else comments

    # The main line

    def node_at(self, ply: int) -> int:
        """The node after so many plies."""
        if not 0 <= ply <= self.length:
            raise IndexError(ply)
        return self._get(ply, MAIN)

    def end(self) -> int:
        return self._get(self.length, MAIN)

    def main_line(self, start: int = 0) -> list[tuple[str, float]]:
        """Each move from that ply on, with its seconds."""
        nodes = [self.node_at(ply) for ply in range(start + 1, self.length + 1)]
        return [(self.action(node), self.seconds(node)) for node in nodes]

    def has_times(self) -> bool:
        for ply in range(1, self.length + 1):
            if self.floats[WORDS * self._get(ply, MAIN) + 1]:
                return True
        return False

    def has_variations(self) -> bool:
        return self.count > self.length

    def nesting(self) -> int:
        """How many variations deep it goes. A node's number is above its parent's."""
        depths = [0] * self.size
        for node in range(1, self.size):
            if (parent := self._get(node, PARENT)) >= 0:
                depths[node] = depths[parent] + (self._get(parent, CHILD) != node)
        return max(depths)

    def has_notes(self) -> bool:
        return self.has_variations() or any([getattr(self, kind) for kind in NOTES])  # noqa: C419

    def play(self, machine: Machine, stop: int, visitor: Visitor | None) -> int:
        """Play on until `stop` moves are played, and return how many then are. Stop short before a
        move that is not plainly legal. With no visitor, also where the game may have ended."""
        for ply in range(machine.state.ply + 1, min(stop, self.length) + 1):
            node = self._get(ply, MAIN)
            if visitor is None and machine.may_have_ended:
                break
            if not machine.play_written(self.words[WORDS * node]):
                break
            if visitor is not None and not visitor.visit(machine, self.floats[WORDS * node + 1]):
                break
        return machine.state.ply

    # Changes

    def add(self, parent: int, written: int, seconds: float) -> int:
        """A new last child. The first must be a move."""
        if self.count >= MAX_PLIES:
            check_plies(self.count + 1)
        last = self._get(self._known(parent), LAST_CHILD)
        node = self._new(parent, written, seconds, self._get(parent, PLY) + 1)
        self.count += 1
        self.changes += 1
        if self.verdict is not None:
            self.verdict = None
        self._set(parent, LAST_CHILD, node)
        if last:
            self._set(last, SIBLING, node)
        else:
            self._set(parent, CHILD, node)
            if parent == self.end():
                self.length += 1
                self._set(self.length, MAIN, node)
        return node

    def _new(self, parent: int, written: int, seconds: float, ply: int) -> int:
        if self.size == self.capacity:
            self._reserve(2 * self.capacity)
        node = self.size
        self.size += 1
        self.words[WORDS * node], self.floats[WORDS * node + 1] = written, seconds
        self._set(node, PARENT, parent)
        self._set(node, CHILD, 0)
        self._set(node, LAST_CHILD, 0)
        self._set(node, SIBLING, 0)
        self._set(node, PLY, ply)
        return node

    def add_played(self, parent: int, machine: Machine, seconds: float) -> int:
        """Add the move that the machine has just played."""
        return self.add(parent, moves.as_written(machine.history.earlier_move(0)), seconds)

    def set_played(self, node: int, machine: Machine) -> None:
        """Give a node that has no move yet the one that the machine has just played."""
        self.words[WORDS * self._known(node)] = moves.as_written(machine.history.earlier_move(0))

    def add_action(self, parent: int, action: str, seconds: float = 0.0) -> int:
        written = pan.encode(action)
        node = self.add(
            parent, written if pan.is_spelt_back(written) else moves.UNREADABLE, seconds
        )
        if self.written(node) < 0:
            self.texts[node] = action
        return node

    def add_pan(self, data: bytes, start: int) -> int:
        """Add to the main line the action that starts here in a padded text. Returns where that
        ends, or 0 if the kernel has no code for it."""
        written, end = pan.scan(data, start)
        return end if pan.is_spelt_back(written) and self.add(self.end(), written, 0.0) else 0

    def extend(self, pairs: list[tuple[str, float]]) -> None:
        for action, seconds in pairs:
            self.add_action(self.end(), action, seconds)

    def set_seconds(self, node: int, seconds: float) -> None:
        self.floats[WORDS * self._known(node) + 1] = seconds

    def set_children(self, node: int, children: list[int]) -> None:
        """Keep these of its children, in this order, and remove the others."""
        for child in set(self.children(node, True)).difference(children):
            self._remove(child)
        following = 0
        for child in reversed(children):
            self._set(self._known(child), SIBLING, following)
            following = child
        has_new_first = following != self._get(node, CHILD)
        self._set(node, CHILD, following)
        self._set(node, LAST_CHILD, children[len(children) - 1] if children else 0)
        self.verdict, self.changes = None, self.changes + 1
        if has_new_first and self.is_main(node):
            self.length = self._get(node, PLY)
            while following:
                self.length += 1
                self._set(self.length, MAIN, following)
                following = self._get(following, CHILD)

    def _remove(self, top: int) -> None:
        tables = [table for kind in (*NOTES, "texts") if (table := getattr(self, kind))]
        for node in self.below(top):
            self._set(node, PARENT, -1)
            self.count -= 1
            for table in tables:
                table.pop(node, None)

    # Whole branches

    def below(self, top: int) -> list[int]:
        """It and all that follow it, each after its parent and its elder siblings."""
        found = [self._known(top)]
        for node in found:
            child = self._get(node, CHILD)
            while child:
                found.append(child)
                child = self._get(child, SIBLING)
        return found

    def copy_notes(self, node: int, other: "Tree", source: int) -> None:
        for kind in NOTES:
            if (value := getattr(other, kind).get(source)) is not None:
                getattr(self, kind)[node] = value

    def add_copy(self, parent: int, other: "Tree", source: int) -> int:
        """Add the move of a node of any tree, with its notes."""
        node = self.add(parent, other.written(source), other.seconds(source))
        if source in other.texts:
            self.texts[node] = other.texts[source]
        self.copy_notes(node, other, source)
        return node

    def add_branch(self, parent: int, other: "Tree", top: int) -> int:
        copies = {other.parent(top): parent}
        for source in other.below(top):
            copies[source] = self.add_copy(copies[other.parent(source)], other, source)
        return copies[top]

    def assign(self, other: "Tree") -> None:
        """Become a copy of another tree. Each node that both have keeps its number."""
        for kind in NOTES:
            getattr(self, kind).clear()
        pairs = [(ROOT, ROOT)]
        for node, source in pairs:
            self.copy_notes(node, other, source)
            self.set_seconds(node, other.seconds(source))
            spare, kept = self.children(node), {}
            for wanted in other.children(source):
                same = [each for each in spare if self.action(each) == other.action(wanted)]
                if same:
                    kept[wanted] = spare.pop(spare.index(same[0]))
                    pairs.append((same[0], wanted))
            self.set_children(node, list(kept.values()))
            wanted_all = other.children(source, True)
            self.set_children(
                node, [kept.get(each) or self.add_branch(node, other, each) for each in wanted_all]
            )

    def __getstate__(self) -> tuple[Any, ...]:
        tables = [getattr(self, kind) for kind in (*NOTES, "texts")]
        return bytes(self.memory[: 8 * WORDS * self.size]), self.length, self.count, tables

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        memory, self.length, self.count, tables = state
        self._use(bytearray(memory))
        self.size = self.capacity
        for kind, table in zip((*NOTES, "texts"), tables, strict=True):
            setattr(self, kind, dict(table))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (1,), self.__getstate__()
