"""Gathering the games that have one main line, among any number of games."""

import pickle
from array import array
from collections import defaultdict
from collections.abc import Iterator
from typing import IO
from zlib import crc32

from crossboard.archive.find import lines
from crossboard.archive.find.copies import originals
from crossboard.archive.find.statement import Statement
from crossboard.archive.find.summary import known_tags
from crossboard.archive.find.targets import game_of
from crossboard.limits import MAX_PLIES
from crossboard.notation import SIDES
from crossboard.record.model import Record, is_cut_short
from crossboard.rules.position_matcher import Keys

_BUCKETS = 1024
_WHICH_GAME = "white", "black", "date", "event", "round"


def fingerprint(record: Record, text: str) -> int:
    """64 bits, which are the same for games of the same styles with the same main line."""
    board, keys = lines.board_at_start(record), Keys(MAX_PLIES + 1)
    if is_cut_short(record):  # What is missing may differ.
        words = text.strip()
    elif board is None or not lines.follow(record, board, keys):
        styles = [str(record.player(side).get("style")).lower() for side in SIDES]
        words = repr((record.setup, styles, [action for action, _ in record.game_tree.main_line()]))
    else:
        words = " ".join(game_of(board.styles))
        if not board.ply:  # Forfeits are not all one game.
            words += repr(list(map(known_tags(record).get, _WHICH_GAME)))
    data = words.encode(errors="replace")
    # Python's hash of whole numbers, unlike that of a text, is the same in every process.
    return hash((crc32(data), crc32(data[::-1]), *keys.keys))


def packed_statement(record: Record) -> bytes:
    """Most games have no copy, and theirs is never unpacked."""
    said = Statement.of(record)
    return pickle.dumps((said.tags, said.notes))


class Copies:
    """Hears of every game, decides, and then hears of each again in the same order. It holds 16
    bytes a game in memory, and what they say in `file`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size = file, 0
        self._fingerprints: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self._offsets: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self._verdicts: dict[int, Iterator[int]] = {}

    def add(self, fingerprint: int, statement: bytes) -> None:
        self._fingerprints[fingerprint % _BUCKETS].append(fingerprint)
        self._offsets[fingerprint % _BUCKETS].append(self._size)
        self._size += self._file.write(statement)

    def decide(self, by_moves_alone: bool) -> int:
        """Gives the number of copies."""
        copies = 0
        for bucket in list(self._fingerprints):
            offsets, groups = self._offsets.pop(bucket), defaultdict[int, list[int]](list)
            for place, fingerprint in enumerate(self._fingerprints.pop(bucket)):
                groups[fingerprint].append(place)
            verdicts = bytearray(len(offsets))
            for places in groups.values():
                if len(places) > 1:
                    places = originals(self._statements(places, offsets), by_moves_alone)
                for place in places:
                    verdicts[place] = True
            self._verdicts[bucket], copies = iter(verdicts), copies + verdicts.count(0)
        return copies

    def is_kept(self, fingerprint: int) -> bool:
        return bool(next(self._verdicts[fingerprint % _BUCKETS]))

    def _statements(
        self, places: list[int], offsets: "array[int]"
    ) -> Iterator[tuple[int, Statement]]:
        """Of those that are just the same, only the first."""
        seen = set()
        for place in places:
            self._file.seek(offsets[place])
            said = Statement(*pickle.load(self._file))
            if (mark := hash((*said.tags.items(), *said.notes))) not in seen:
                seen.add(mark)
                yield place, said
