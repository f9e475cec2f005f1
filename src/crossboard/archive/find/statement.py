"""What a game says besides its moves, in a form that two games can be compared by."""

import re
from collections.abc import Iterator
from math import floor
from sys import intern
from zlib import crc32

from msgspec import Struct

from crossboard.archive.find.names import folded
from crossboard.formats import exporting
from crossboard.formats.all_tags import all_tags
from crossboard.formats.pgn.tags import FACTS, cause_of
from crossboard.kernel.tree import ROOT
from crossboard.notation import Status
from crossboard.record.model import PCN_KEYS, Record

# Writers add these, and they say nothing that the moves do not.
_OF_THE_FORMAT = {"fen", "setup", "variant", "game", "format", "plycount"}
_ALSO_CALLED = {"red": "white", "redelo": "whiteelo", "utcdate": "date"}
_FORFEITS = Status.TIME_LIMIT, Status.ILLEGAL_MOVE
_NOT_CUSTOM = {
    *(*PCN_KEYS, *FACTS, "style", "elo", "periods", "pgn_notation"),
    *("pgn_tags", "kif_tags", "csa_tags", "untimed", "allow_pass", "ending", "ending_seconds"),
}


class Statement(Struct, gc=False):
    tags: dict[str, str]
    notes: list[int]
    """A hash of each comment, glyph and move of a variation with its place, of the moves' times,
    and of each custom key."""

    @classmethod
    def of(cls, record: Record) -> "Statement":
        return cls(all_tags(record), sorted({*_notes(record)}))

    def facts(self) -> dict[str, str]:
        """The tags that are known, folded. Each part of a date or a round is a fact of its own, so
        that a partial one only says less."""
        # They are reversed so that PGN's Time prevails over CSA's TIME, which is a time control.
        given = reversed(self.tags.items())
        tags = {name.lower(): value for name, value in given if value.strip(" ?.-:*")}
        for name, usual in _ALSO_CALLED.items():
            if name in tags:
                tags.setdefault(usual, tags[name])
        facts = {}
        for name, value in tags.items():
            if name.endswith("date") or name == "round":
                for place, part in enumerate(re.findall(r"[0-9?]+|[a-z]+", folded(value))):
                    if "?" not in part and part.strip("0"):
                        facts[f"{name} {place}"] = part.lstrip("0")
            elif name == "termination" and (cause := cause_of(value)):
                facts |= {name: cause if cause in _FORFEITS else "normal", "ending": cause}
            elif name.endswith("timecontrol"):
                facts[name] = value.removesuffix("+0")
            elif name not in _OF_THE_FORMAT and not (name.endswith("elo") and value == "0"):
                facts[name] = value if "://" in value else folded(value)
        return {intern(name): intern(str(value)) for name, value in facts.items()}


def _notes(record: Record) -> Iterator[int]:
    tree = record.game_tree
    if exporting.is_timed(record):
        whole = tuple([floor(tree.seconds(tree.node_at(ply + 1))) for ply in range(tree.length)])
        if any(whole):
            yield hash(whole)  # For numbers that is the same in every process.
    for owner, table in ("", record.extra), ("meta", record.facts), *record.sides.items():
        yield from (_hash((owner, key, table[key])) for key in table.keys() - _NOT_CUSTOM)
    # A place is its ply on the main line, and elsewhere a hash of the moves that lead there. So
    # the order of variations makes no difference, and a longer one holds a shorter.
    places: dict[int, int] = {}

    def place_of(node: int) -> int:
        return places.get(node) or tree.ply(node)

    for node in tree.below(ROOT) if tree.has_variations() else ():
        if not tree.is_main(node):
            places[node] = _hash(tree.action(node), place_of(tree.parent(node)))
    yield from places.values()
    for node, texts in (*tree.comments.items(), *tree.openings.items()):
        yield from (_hash(text.split(), place_of(node)) for text in texts)
    for node, glyphs in tree.glyphs.items():
        yield from (_hash(glyph, place_of(node)) for glyph in glyphs)
    for node, extra in tree.extra.items():
        yield from (_hash(item, place_of(node)) for item in extra.items())
    for words in tree.names, tree.endings, tree.unread:
        yield from (_hash(word, place_of(node)) for node, word in words.items())


def _hash(value: object, place: int = 0) -> int:
    return crc32(ascii((place, value)).encode())
