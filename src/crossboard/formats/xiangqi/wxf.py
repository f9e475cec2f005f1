"""The WXF's own record of a xiangqi game, as PlayOK saves it: a header, then START{ … }END."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from crossboard.errors import RecordError
from crossboard.formats import building
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.pgn import export_form
from crossboard.formats.pgn import reader as pgn
from crossboard.formats.pgn.game import read_game
from crossboard.formats.pgn.lexer import lexer_of
from crossboard.formats.pgn.move_reader import Source
from crossboard.formats.pgn.tag_reader import declared_by
from crossboard.formats.pgn.tags import RESULTS, heading_of, spelt_as_usual, winner_of
from crossboard.record.model import Record

_START = re.compile(r"^[^\S\n]*+START\s*+\{", re.IGNORECASE | re.MULTILINE)
_END = re.compile(r"\}\s*+END", re.IGNORECASE)
_FORMAT = re.compile(r"^[^\S\n]*+\ufeff?FORMAT\b", re.IGNORECASE | re.MULTILINE)
_FIELD = re.compile(r"^[^\S\n]*+\ufeff?([A-Za-z]++)[^\S\n]++([^\n]++)", re.MULTILINE)


BOUNDARIES = Boundaries()


def split(text: str) -> Iterator[Span]:
    """A game starts at its FORMAT line, or else right after the one before."""
    if not _START.search(text) and not _FORMAT.search(text):
        yield from pgn.split(text)
        return
    ends = [match.end() for match in _END.finditer(text)]
    for start, end in pairwise([0, *ends, len(text)]):
        heads = [match.start() for match in _FORMAT.finditer(text, start, end)]
        if heads or _START.search(text, start, end):
            yield from pairwise([*(heads or [start]), end])


def read(text: str, line: int, options: ReadOptions) -> Record:
    start, end = _START.search(text), _END.search(text)
    if not start and not _FORMAT.search(text):  # The text has only moves.
        return pgn.read(text, line, replace(options, style=options.style or "xiangqi"))
    if not start or (end and end.start() < start.end()):
        raise RecordError("the moves must stand between START{ and }END")
    fields = _FIELD.findall(text, 0, start.start())
    tags = {spelt_as_usual(name.capitalize()): value.strip() for name, value in fields}
    for side in filter(tags.get, ("Red", "Black")):
        tags[side], rating, *_ = map(str.strip, f"{tags[side]};".split(";"))
        if rating:
            tags[f"{side}Elo"] = rating
    tags["Format"] = "WXF"
    if options.prefilter:
        heading = heading_of(tags, options.style or "xiangqi")
        if options.prefilter.is_settled_by(heading):
            return heading
    # The moves end with }END, where PGN's end with the result.
    moves = f"{text[: end.start()]} {RESULTS[winner_of(tags.get('Result', ''))]}" if end else text
    lexer, header = lexer_of(moves), export_form.in_order(tags)
    lexer.end, declared = start.end(), declared_by(header, options.style or "xiangqi")
    record = read_game(Source(lexer, header, declared, line, options.careful))
    if not end:
        building.warn(record, "notation", None, line, "there is no }END; moves may be missing")
    return record
