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
from crossboard.notation import Status
from crossboard.record import annotations
from crossboard.record.model import PCN_KEYS, Record

# Writers add these, and they say nothing that the moves do not.
_OF_THE_FORMAT = {"fen", "setup", "variant", "game", "format", "plycount"}
_ALSO_CALLED = {"red": "white", "redelo": "whiteelo", "utcdate": "date"}
_FORFEITS = Status.TIME_LIMIT, Status.ILLEGAL_MOVE
_NOT_CUSTOM = {
    *(*PCN_KEYS, *FACTS, "style", "elo", "periods", annotations.KEY),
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
    if exporting.is_timed(record):
        packed = record.packed
        seconds = (
            map(packed.seconds_at, range(packed.length))
            if packed
            else (each for _, each in record.moves)
        )
        if any(whole := tuple(map(floor, seconds))):
            yield hash(whole)  # which for numbers is the same in every process
    for owner, table in ("", record.extra), ("meta", record.meta), *record.sides.items():
        yield from (_hash((owner, key, table[key])) for key in table.keys() - _NOT_CUSTOM)
    if (comments := exporting.only_comments(record)) is None:
        yield from _notes_of_tree(annotations.main_line(record))
    else:
        for ply, texts in comments.items():
            yield from (_hash(text.split(), ply) for text in texts)


def _notes_of_tree(main: annotations.Line) -> Iterator[int]:
    """A place is its ply on the main line, and elsewhere a hash of the moves that lead there. So
    the order of variations makes no difference, and a longer one holds a shorter."""
    lines = [(main, 0)]
    for line, place in lines:
        yield from (_hash(text.split(), place) for text in line.comments)
        yield from (_hash(words, place) for words in (line.name, line.ending, line.unread) if words)
        for node in line:
            lines += [(each, place) for each in node.variations]
            if line is main:
                place += 1
            else:
                yield (place := _hash(node.action, place))
            yield from (_hash(text.split(), place) for text in node.comments)
            yield from (_hash(each, place) for each in (*node.glyphs, *node.extra.items()))


def _hash(value: object, place: int = 0) -> int:
    return crc32(ascii((place, value)).encode())
