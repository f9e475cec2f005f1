"""Telling which games are the same, and which copy of each says most."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from zlib import crc32

from crossboard.archive.find import lines
from crossboard.archive.find.summary import known_tags
from crossboard.archive.find.targets import game_of
from crossboard.formats import exporting
from crossboard.limits import MAX_PLIES
from crossboard.record import annotations
from crossboard.record.model import Record, is_cut_short
from crossboard.rules.watch import Keys

_MOST_DETAIL = 0xFFFF
_BUCKETS = 1024
_WHICH_GAME = "white", "black", "date", "event", "round"
# Writers add these, and they say nothing that the moves do not.
_OF_THE_FORMAT = {"fen", "setup", "variant", "game", "format", "plycount", "red", "redelo"}


def fingerprint(record: Record, text: str) -> int:
    """64 bits, which are the same for games of the same styles with the same main line."""
    board, keys = lines.board_at_start(record), Keys(MAX_PLIES + 1)
    if is_cut_short(record):  # what is missing may differ
        words = text.strip()
    elif board is None or not lines.follow(record, board, keys):
        words = repr((record.setup, [action for action, _ in record.moves]))
    else:
        words = " ".join(game_of(board.styles))
        if not board.ply:  # forfeits are not all one game
            words += repr(list(map(known_tags(record).get, _WHICH_GAME)))
    data = words.encode(errors="replace")
    # Python's hash of whole numbers, unlike that of a text, is the same in every process.
    return hash((crc32(data), crc32(data[::-1]), *keys.keys))


def detail(record: Record) -> int:
    """One for each tag, comment, glyph, time and move of a variation, and for an ending."""
    tags = known_tags(record)
    count = len({value for name, value in tags.items() if name not in _OF_THE_FORMAT})
    count += bool(record.status) + record.count_moves() * exporting.is_timed(record)
    if (comments := exporting.only_comments(record)) is not None:
        count += sum(map(len, comments.values()))
    else:
        main = annotations.main_line(record)
        count += len(main.comments) - len(main)
        count += sum(1 + len(node.comments) + len(node.glyphs) for _, node in main.walk())
    return min(count, _MOST_DETAIL)


class Copies:
    """Hears of every game, and then of each again in the same order. It holds ten bytes a game."""

    def __init__(self) -> None:
        self._fingerprints: defaultdict[int, array[int]] = defaultdict(lambda: array("q"))
        self._details: defaultdict[int, array[int]] = defaultdict(lambda: array("H"))
        self._verdicts: dict[int, Iterator[int]] = {}

    def add(self, fingerprint: int, detail: int) -> None:
        self._fingerprints[fingerprint % _BUCKETS].append(fingerprint)
        self._details[fingerprint % _BUCKETS].append(detail)

    def is_best(self, fingerprint: int) -> bool:
        """Of copies that say as much, the first is."""
        bucket = fingerprint % _BUCKETS
        if bucket not in self._verdicts:
            self._verdicts[bucket] = iter(self._decide(bucket))
        return bool(next(self._verdicts[bucket]))

    def _decide(self, bucket: int) -> bytearray:
        details, best = self._details.pop(bucket), dict[int, int]()
        for place, fingerprint in enumerate(self._fingerprints.pop(bucket)):
            if details[place] > details[best.setdefault(fingerprint, place)]:
                best[fingerprint] = place
        verdicts = bytearray(len(details))
        for place in best.values():
            verdicts[place] = True
        return verdicts
