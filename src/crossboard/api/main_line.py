"""Giving a tree another main line, in which each move that is still there keeps its notes."""

from difflib import SequenceMatcher

from crossboard.kernel.tree import NOTES, Tree

# To align two lists takes up to the product of their lengths.
_MOST_TO_ALIGN = 4_000_000


def set_main_line(tree: Tree, pairs: list[tuple[str, float]]) -> list[str]:
    """Returns a phrase for each move whose notes or variations are gone. If the last move is still
    there, its node's `extra` follows it, and with that the game's result."""
    old, new = [action for action, _ in tree.main_line()], [action for action, _ in pairs]
    same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), None)
    same = min(len(old), len(new)) if same is None else same
    for ply in range(same):
        tree.set_seconds(tree.node_at(ply + 1), pairs[ply][1])
    if same == len(old):
        tree.extend(pairs[same:])
        return []
    nodes = [tree.node_at(ply + 1) for ply in range(same, len(old))]
    sources, places = _aligned(old[same:], new[same:])
    lost, kept, forks = [], set(sources.values()), set(places.values())
    for index, node in enumerate(nodes):
        notes = (kind for kind in NOTES[:3] if index not in kept and node in getattr(tree, kind))
        lost += [f"{kind} on ply {tree.ply(node)}, whose move is gone" for kind in notes]
        if index not in forks and tree.sibling(node):
            lost.append(
                f"a variation from ply {tree.ply(node)}, which replaces a move that is not there"
            )
    fork = parent = tree.node_at(same)
    replaced = tree.children(fork, True)
    others = {at: tree.children(tree.parent(nodes[old]), True)[1:] for at, old in places.items()}
    for index, (action, seconds) in enumerate(pairs[same:]):
        node = tree.add_action(parent, action, seconds)
        if index in sources:
            tree.copy_notes(node, tree, nodes[sources[index]])
        for variation in others.get(index, ()):
            tree.add_branch(parent, tree, variation)
        parent = node
    tree.set_children(fork, tree.children(fork, True)[len(replaced) :])
    return lost


def _aligned(old: list[str], new: list[str]) -> tuple[dict[int, int], dict[int, int]]:
    """For each new move, the old one whose notes it takes, and the old one whose variations. A move
    that is replaced while later ones stay has been corrected, and keeps both. Variations also
    outlast a last move that another has taken the place of."""
    ends = zip(reversed(old), reversed(new), strict=False)
    tail = next((at for at, (a, b) in enumerate(ends) if a != b), min(len(old), len(new)))
    sources = {len(new) - back: len(old) - back for back in range(1, tail + 1)}
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    changes = [("replace", 0, len(old), 0, len(new))]
    if len(old) * len(new) <= _MOST_TO_ALIGN:
        changes = list(SequenceMatcher(None, old, new, autojunk=False).get_opcodes())
    for what, start, end, new_start, new_end in changes:
        if what == "equal":
            sources |= zip(range(new_start, new_end), range(start, end), strict=True)
    spare: dict[str, list[int]] = {}
    for index in sorted({*range(len(old))} - {*sources.values()}, reverse=True):
        spare.setdefault(old[index], []).append(index)
    for index, action in enumerate(new):  # A move that has changed places is still the same move.
        if index not in sources and spare.get(action):
            sources[index] = spare[action].pop()
    places, taken = dict(sources), set(sources.values())
    for what, start, end, new_start, new_end in changes:
        is_corrected = end - start == new_end - new_start and (tail or end < len(old))
        both = zip(
            range(new_start, new_end),
            range(start, end if is_corrected else start + 1),
            strict=False,
        )
        for index, source in both if what == "replace" else ():
            if index not in sources and source not in taken and source < end:
                places[index] = source
                sources |= {index: source} if is_corrected else {}
    return sources, places
