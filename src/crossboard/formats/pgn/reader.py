"""Reading one game of PGN."""

from crossboard.errors import CrossboardError
from crossboard.formats import building
from crossboard.formats.base import Boundaries, ReadOptions
from crossboard.formats.pgn import game, prefiltering, splitting, tag_reader
from crossboard.formats.pgn.lexer import lexer_of
from crossboard.formats.pgn.move_reader import Source
from crossboard.formats.pgn.patterns import POSITION
from crossboard.kernel import native
from crossboard.patterns import lazy
from crossboard.record.model import Record

BOUNDARIES = Boundaries(
    start=rb'(?:\r\n|\r(?!\n)|\n)[ \t]*+(?:\r\n?|\n)(?=\[Event ")',
    end=rb"\s(?:1-0|0-1|1/2-1/2|\*)[ \t]*+(?:[\r\n]++|\Z)",
)
split = splitting.split

_POSITION_FIRST = lazy(rf"\s*+(?:FEN:?\s*+)?{POSITION.pattern}")


def read(text: str, line: int, options: ReadOptions) -> Record:
    """A game whose setup cannot be read keeps its players, so that it can be found."""
    try:
        return _read(text, line, options)
    except CrossboardError as error:
        if error.code != "bad-feen":
            raise
        error.ply = 0
        record = Record.unreadable(error.at_line(line).as_problem())
        tags = tag_reader.header_in(text).tags
        for side, name in ("first", "White"), ("second", "Black"):
            if tags.get(name, "?") != "?":
                record.sides[side] = {"name": tags[name]}
        return record


def _read(text: str, line: int, options: ReadOptions) -> Record:
    lexer, prefilter = lexer_of(text), options.prefilter
    outline = tag_reader.outline(lexer)
    index = lexer.end
    if prefilter is not None and prefiltering.lacks_a_word(lexer, prefilter.words):
        return prefilter.unwanted
    declared = tag_reader.declared_by(outline, options.style)
    # A FEN may stand before the moves, in place of a tag. Its first rank is followed by a /.
    may_be_position = native.find_between(lexer.data, index, min(index + 200, len(text)), b"/") >= 0
    position = _POSITION_FIRST.match(text, index) if may_be_position else None
    if position and "FEN" not in declared.tags:
        declared = tag_reader.declared_by(f'{outline}\n[FEN "{position[1]}"]', options.style)
        lexer.end = position.end()
    source = Source(lexer, text[:index], declared, line, options.careful)
    if prefilter is not None and (record := prefiltering.settled(source, prefilter)) is not None:
        return record
    record = game.read_game(source)
    for start, message in tag_reader.header_in(source.header).slips if declared.has_slips else ():
        building.warn(record, "notation", None, line + text.count("\n", 0, start), message)
    return record
