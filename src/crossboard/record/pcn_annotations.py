"""PCN's form of a tree's comments, glyphs and variations, which it keeps in `meta.annotations`.

It is flat so that deep variations do not make deep JSON. Notes are keyed by ply, and a comment on
the ply before a line's first opens the line. A variation names the line that it leaves (0 is the
main line, 1 the first variation) and the ply that it replaces.
"""

from copy import deepcopy
from typing import Any

from msgspec import Struct

from crossboard.errors import RecordError, quote
from crossboard.kernel.tree import NO_MOVE, ROOT, Tree
from crossboard.record.schema import Count, Ordinal, TimedMove, validated

KEY = "annotations"
PATH = f"meta.{KEY}"

Object = dict[str, Any]

_TYPES: Object = {"comments": list[str], "glyphs": list[Count], "extra": Object}
_WORDS = {"name": "names", "ending": "endings", "unread": "unread"}
_PROMOTED = "promoted_variation"
"""The key of `extra` for a word that the flat form has a place for only in a variation."""


class _Notes(Struct, forbid_unknown_fields=True, kw_only=True):
    comments: dict[Any, Any] = {}
    glyphs: dict[Any, Any] = {}
    extra: dict[Any, Any] = {}


class _Variation(_Notes, forbid_unknown_fields=True):
    line: Count
    ply: Ordinal
    moves: list[TimedMove]
    name: str | None = None
    ending: str | None = None
    unread: str | None = None


class _Annotations(_Notes, forbid_unknown_fields=True):
    """What tells our annotations, sound or not, from somebody's custom key of that name."""

    variations: list[Any] = []


def flat(tree: Tree) -> Object:
    variations: list[Object] = []
    stored: Object = {}
    lines = [(tree.child(ROOT), stored)]
    for number, (node, line) in enumerate(lines):
        first, before = node, tree.comments_after(ROOT) if not number else tree.openings.get(node)
        if before:
            line["comments"] = {str(max(tree.ply(node) - 1, 0)): list(before)}
        while node and tree.is_move(node):
            _store_notes(tree, node, line, node == first and number > 0, not number)
            if number:
                line["moves"].append([tree.action(node), tree.seconds(node)])
            for other in () if number and node == first else _later_siblings(tree, node):
                variations.append({"line": number, "ply": tree.ply(other), "moves": []})
                lines.append((other, variations[-1]))
            if not tree.child(node):
                break
            node = tree.child(node)
        for word, kind in _WORDS.items() if number else ():
            if (said := getattr(tree, kind).get(first if word == "name" else node)) is not None:
                line[word] = said
    return stored | {"variations": variations} if variations else stored


def _later_siblings(tree: Tree, node: int) -> list[int]:
    return tree.children(tree.parent(node), True)[1:] if tree.sibling(node) else []


def _store_notes(tree: Tree, node: int, line: Object, is_head: bool, is_main: bool) -> None:
    extra = tree.extra.get(node)
    name, unread = not is_head and tree.names.get(node), is_main and tree.unread.get(node)
    if name or unread:
        words = {word: said for word, said in (("name", name), ("unread", unread)) if said}
        extra = (extra or {}) | {_PROMOTED: words}
    notes = tree.comments_after(node), tree.glyphs.get(node), extra and deepcopy(extra)
    for field, value in zip(_TYPES, notes, strict=True) if any(notes) else ():
        if value:
            line.setdefault(field, {})[str(tree.ply(node))] = value.copy()


def is_custom(facts: Object) -> bool:
    try:
        validated(dict.get(facts, KEY, {}), _Annotations)
    except RecordError:
        return True
    return False


def require_ours(facts: Object) -> None:
    if dict.__contains__(facts, KEY) and is_custom(facts):
        reason = "holds something else, which comments and variations would overwrite"
        raise RecordError(f"{PATH} {reason}", "schema")


def taken(facts: Object, main_line: Tree) -> Tree:
    """Move a new record's annotations from its facts to its tree. If any is wrong they also stay
    where they are, so that PCN can write them as it read them."""
    if KEY in facts and not is_custom(facts) and not annotate(main_line, facts[KEY]):
        del facts[KEY]
    return main_line


def main_line_with(facts: Object, tree: Tree) -> tuple[Tree, list[str]]:
    """The tree's main line with the annotations that are among the facts, and a phrase for each of
    those that is wrong."""
    other = Tree(tree.length + 1)
    other.extend(tree.main_line())
    return other, [] if is_custom(facts) else annotate(other, dict.get(facts, KEY, {}))


def misfits(facts: Object, tree: Tree) -> list[str]:
    return main_line_with(facts, tree)[1] if dict.__contains__(facts, KEY) else []


def annotate(tree: Tree, stored: object) -> list[str]:
    """Give a bare main line all that fits it. Returns a phrase for each thing that does not."""
    notes, lost = validated(stored, _Annotations), list[str]()
    main = [tree.node_at(ply) for ply in range(tree.length + 1)]
    _take_notes(tree, notes, main, 0, "", lost)
    lines = {0: (1, main[1:])}
    for number, each in enumerate(notes.variations, 1):
        try:
            variation = validated(each, _Variation)
        except RecordError as error:
            lost.append(f"variation {number}, which is malformed ({error})")
            continue
        first_ply, replaceable = lines.get(variation.line, (0, []))
        if not 0 <= variation.ply - first_ply < len(replaceable):
            where = f"from ply {variation.ply}"
            lost.append(f"a variation {where}, which replaces a move that is not there")
            continue
        nodes = [tree.parent(replaceable[variation.ply - first_ply])]
        for action, seconds in variation.moves:
            nodes.append(tree.add_action(nodes[-1], action, seconds))
        lines[number] = variation.ply, nodes[1:]
        nodes[0] = nodes[1] if variation.moves else tree.add(nodes[0], NO_MOVE, 0)
        _take_notes(tree, variation, nodes, variation.ply - 1, f" of variation {number}", lost)
        for word, kind in _WORDS.items():
            if (said := getattr(variation, word)) is not None:
                getattr(tree, kind)[nodes[0 if word == "name" else -1]] = said
    return lost


def _take_notes(
    tree: Tree, notes: _Notes, nodes: list[int], before: int, where: str, lost: list[str]
) -> None:
    """`nodes` has one for each ply from `before` on. The first takes the comments that open."""
    for field in _TYPES:
        for ply, value in getattr(notes, field).items():
            is_ply = str(ply).isascii() and str(ply).isdecimal() and len(str(ply)) < 10
            index = int(ply) - before if is_ply and str(int(ply)) == str(ply) else -1
            if not (field != "comments") <= index < len(nodes):
                if value:
                    lost.append(f"{field} on ply {quote(str(ply), 20)}{where}, which is not there")
            elif sound := _sound(field, value, f"on ply {ply}{where}", lost):
                table: dict[int, Any] = (
                    tree.openings if where and not index else getattr(tree, field)
                )
                if field == "extra":
                    table[nodes[index]] = _without_words(tree, nodes[index], sound)
                else:
                    table[nodes[index]] = table.get(nodes[index], []) + sound


def _sound(field: str, value: object, where: str, lost: list[str]) -> Any:
    """A copy of the part of a ply's notes that is of the right type."""
    try:
        return (
            deepcopy(validated(value, Object))
            if field == "extra"
            else validated(value, _TYPES[field])
        )
    except RecordError:
        sound = []
    for item in value if isinstance(value, list | tuple) else [value]:
        try:
            sound += validated([item], _TYPES[field])
        except RecordError:
            lost.append(f"{quote(str(item), 20)} among the {field} {where}")
    return sound


def _without_words(tree: Tree, node: int, extra: Object) -> Object:
    words = extra.get(_PROMOTED)
    if not isinstance(words, dict) or not all(k in _WORDS and type(words[k]) is str for k in words):
        return extra
    for word, said in extra.pop(_PROMOTED).items():
        getattr(tree, _WORDS[word])[node] = said
    return extra
