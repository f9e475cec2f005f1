"""Comments, glyphs and variations: a tree of moves, and its flat form in `meta.annotations`.

The stored form is flat so that deep variations do not make deep JSON. A variation names the
line that it leaves (0 is the main line, 1 the first variation) and the ply that it replaces.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from crossboard.errors import RecordError
from crossboard.limits import MAX_NESTING, check_plies, too_deep
from crossboard.record.model import Record
from crossboard.record.schema import Count, Ordinal, TimedMove, validated

KEY = "annotations"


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
        stack = [enumerate(self.nodes, self.first_ply)]
        while stack:
            entry = next(stack[-1], None)
            if entry is None:
                stack.pop()
                continue
            yield entry
            ply, node = entry
            stack += [enumerate(line.nodes, ply) for line in reversed(node.variations)]


class _Notes(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    """Each mapping is keyed by ply; a comment on the ply before a line's first opens the line."""

    comments: dict[str, list[str]] = {}
    glyphs: dict[str, list[Count]] = {}
    extra: dict[str, dict[str, Any]] = {}


class _Variation(_Notes, omit_defaults=True, forbid_unknown_fields=True):
    line: Count
    ply: Ordinal
    moves: list[TimedMove]
    name: str | None = None
    ending: str | None = None
    unread: str | None = None


class _Annotations(_Notes, omit_defaults=True, forbid_unknown_fields=True):
    variations: list[_Variation] = []


def has_variations(record: Record) -> bool:
    stored = record.meta.get(KEY)
    return isinstance(stored, dict) and "variations" in stored


def main_line(record: Record) -> Line:
    """The record's moves as a tree. Annotations of another shape are somebody's custom key."""
    try:
        return annotated_line(record)
    except RecordError:
        return _line(record.moves, 1, _Notes())


def annotated_line(record: Record) -> Line:
    """Like `main_line`, but raises a `schema` error if the annotations do not fit the moves."""
    stored = validated(record.meta.get(KEY, {}), _Annotations, f"meta.{KEY}")
    check_plies(len(record.moves) + sum(len(each.moves) or 1 for each in stored.variations))
    lines, depths = [_line(record.moves, 1, stored)], [0]
    for number, variation in enumerate(stored.variations):
        parent = lines[variation.line] if variation.line < len(lines) else Line()
        if not 0 <= variation.ply - parent.first_ply < len(parent):
            raise _misfit(f".variations[{number}] replaces a move that is not there")
        line = _line(variation.moves, variation.ply, variation)
        line.name, line.ending, line.unread = variation.name, variation.ending, variation.unread
        parent[variation.ply - parent.first_ply].variations.append(line)
        lines.append(line)
        depths.append(depths[variation.line] + 1)
        if depths[-1] > MAX_NESTING:
            raise too_deep()
    return lines[0]


def set_main_line(record: Record, main: Line) -> None:
    """Make the tree the record's moves and annotations."""
    stored = _Annotations(**_notes(main, 1))
    queue = [(main, 1)]
    for number, (line, first_ply) in enumerate(queue):
        for ply, node in enumerate(line, first_ply):
            for each in node.variations:
                words = each.name, each.ending, each.unread
                stored.variations.append(
                    _Variation(number, ply, _moves(each), *words, **_notes(each, ply))
                )
                queue.append((each, ply))
    # Through JSON, so that the record equals the one that is read back from it.
    plain = msgspec.json.decode(msgspec.json.encode(stored))
    is_custom = _is_custom(record.meta.get(KEY, {}))
    if plain and is_custom:
        raise _misfit(" holds something else, which comments and variations would overwrite")
    record.moves = _moves(main)
    if plain:
        record.meta[KEY] = plain
    elif not is_custom:
        record.meta.pop(KEY, None)


def set_notes(record: Record, comments: dict[int, list[str]], glyphs: dict[int, list[int]]) -> None:
    """Annotate a new record that has no variations, by ply, without making a tree."""
    for field, notes in ("comments", comments), ("glyphs", glyphs):
        if stored := {str(ply): each for ply, each in notes.items() if each}:
            record.meta.setdefault(KEY, {})[field] = stored


def _is_custom(stored: object) -> bool:
    try:
        validated(stored, _Annotations)
    except RecordError:
        return True
    return False


def _line(moves: list[tuple[str, float]], first_ply: int, notes: _Notes) -> Line:
    line = Line([Node(action, seconds) for action, seconds in moves], first_ply=first_ply)
    comments = dict(notes.comments)
    line.comments = comments.pop(str(first_ply - 1), [])
    nodes = {str(ply): node for ply, node in enumerate(line, first_ply)}
    for field, values in ("comments", comments), ("glyphs", notes.glyphs), ("extra", notes.extra):
        for ply, value in values.items():
            if ply not in nodes:
                raise _misfit(f" has {field} on ply {ply[:20]!r}, which is not there")
            setattr(nodes[ply], field, value)
    return line


def _moves(line: Line) -> list[tuple[str, float]]:
    return [(node.action, node.seconds) for node in line]


def _notes(line: Line, first_ply: int) -> dict[str, Any]:
    nodes = [(str(ply), node) for ply, node in enumerate(line, first_ply)]
    opening = {str(first_ply - 1): line.comments} if line.comments else {}
    return {
        "comments": opening | {ply: node.comments for ply, node in nodes if node.comments},
        "glyphs": {ply: node.glyphs for ply, node in nodes if node.glyphs},
        "extra": {ply: node.extra for ply, node in nodes if node.extra},
    }


def _misfit(reason: str) -> RecordError:
    return RecordError(f"meta.{KEY}{reason}", "schema")
