"""What the index keeps of a block of games. Workers make it, in a form that is quick to store."""

from array import array
from zlib import crc32

import msgspec
import numpy as np
import zstandard
from msgspec import Struct

from crossboard.archive.find import lines
from crossboard.archive.find.summary import Summary, summary_of
from crossboard.archive.find.targets import game_of
from crossboard.formats.stream.binary import BinaryBlock
from crossboard.formats.stream.cutting import Block
from crossboard.formats.stream.reading import read_block
from crossboard.record.model import Record
from crossboard.referee.check import check
from crossboard.rules.position_matcher import Keys
from crossboard.styles import registry
from crossboard.styles.schema import Style

MOST_POSITIONS = 2**16
"""Of one game, so that a ply takes two bytes."""
WINNERS = "first", "none", "second", None

COLUMNS = np.dtype([("names", "<u4", 2), ("ratings", "<u2", 2), ("rules", "<u4"), ("winner", "u1")])
"""What a search needs of every game. Names and rules are there as their `code_of`."""


class Listed(Struct, array_like=True, gc=False):
    summary: Summary
    title: str | None
    fault: str | None


class Extract(Struct):
    """`keys` has those of each game's main line in turn, and `lengths` says how many each has."""

    block: bytes
    listed: list[bytes]
    columns: bytes
    names: list[tuple[str, int]]
    keys: bytes
    lengths: list[int]
    encodings: list[str]
    """Those of its games that are not all ASCII."""


LISTED = msgspec.msgpack.Decoder(Listed)
_ENCODER = msgspec.msgpack.Encoder()


def extract(block: Block) -> tuple[int, Extract]:
    keys, lengths, listed, columns = array("Q"), [], [], []
    names, encodings = dict[str | None, int](), set[str]()
    for record, text, encoding in read_block(block):
        visited, rules = Keys(MOST_POSITIONS), 0
        if record.setup and (board := lines.board_at_start(record)):
            lines.follow(record, board, visited)
            rules = code_of_rules(board.styles)
        keys += (own := visited.keys)
        lengths.append(len(own))
        fault = _fault(record)  # This is quicker while the headers are unread.
        game, title = summary_of(record), record.facts.get("name")
        listed.append(_encoded(Listed(game, title if isinstance(title, str) else None, fault)))
        for name in game.first, game.second:
            if name not in names:
                names[name] = code_of(name or "")
        ratings = _rating(game.first_rating), _rating(game.second_rating)
        pair = names[game.first], names[game.second]
        columns.append((pair, ratings, rules, WINNERS.index(game.winner)))
        if not text.isascii():
            encodings.add(encoding)
    return len(listed), Extract(
        packed(block),
        listed,
        np.array(columns, COLUMNS).tobytes(),
        [(name, code) for name, code in names.items() if name],
        keys.tobytes(),
        lengths,
        sorted(encodings),
    )


def code_of(text: str) -> int:
    return crc32(text.encode(errors="replace"))


@registry.cached
def code_of_rules(styles: tuple[Style, Style]) -> int:
    """A position's key does not tell its styles, so this is compared too."""
    return code_of("/".join(game_of(styles)))


def packed(block: Block) -> bytes:
    """A path need not be valid Unicode, so the source is left for the index to keep."""
    fields = isinstance(block, BinaryBlock), msgspec.structs.replace(block, source="")
    return zstandard.ZstdCompressor(-1, write_checksum=True).compress(_ENCODER.encode(fields))


def unpacked(data: bytes, source: str) -> Block:
    is_binary, fields = msgspec.msgpack.decode(zstandard.decompress(data))
    return msgspec.convert(fields | {"source": source}, BinaryBlock if is_binary else Block)


def _encoded(listed: Listed) -> bytes:
    try:
        return _ENCODER.encode(listed)
    except (UnicodeError, OverflowError):  # JSON may hold a lone surrogate, or any number.
        nothing = Summary(None, None, None, None, None, None, None, None, None, None, None, True)
        return _ENCODER.encode(Listed(nothing, None, "its tags cannot be listed"))


def _rating(rating: int | None) -> int:
    return rating if type(rating) is int and 0 < rating < 2**16 else 0


def _fault(record: Record) -> str | None:
    for error in check(record).errors:
        return (f"ply {error.ply}: " if error.ply else "") + error.message
    return None
