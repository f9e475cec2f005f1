"""Reading one game of PGN."""

from crossboard.errors import quote
from crossboard.formats import building
from crossboard.formats.base import Boundaries, ReadOptions
from crossboard.formats.pgn import plain, skim
from crossboard.formats.pgn.game import read_game
from crossboard.formats.pgn.moves import Source
from crossboard.formats.pgn.scan import padded, read_tags
from crossboard.formats.pgn.splitting import POSITION
from crossboard.formats.pgn.splitting import split as split
from crossboard.formats.pgn.tags import with_usual_names
from crossboard.patterns import lazy
from crossboard.record.model import Record

BOUNDARIES = Boundaries(
    start=rb'(?:\r\n|\r(?!\n)|\n)[ \t]*+(?:\r\n?|\n)(?=\[Event ")',
    end=rb"\s(?:1-0|0-1|1/2-1/2|\*)[ \t]*+(?:[\r\n]++|\Z)",
)


_POSITION_FIRST = lazy(rf"\s*+(?:FEN:?\s*+)?{POSITION.pattern}")
# Not just any line end, since a stray mark may stand on the line above its tag.
_END_OF_TAG = lazy(r'(?<=[\w\]"])\s*\n')
_MOST_REPAIRS_NAMED = 20


def read(text: str, line: int, options: ReadOptions) -> Record:
    data = padded(text)
    if options.sieve and (record := skim.read(text, data, options.sieve, options.style)):
        return record
    careful = options.careful or "\0" in text  # which the fast readers take for a space
    if not careful and (record := plain.read(text, data, options.style)) is not None:
        return record
    written, count, repaired, index = read_tags(text, data)
    tags = with_usual_names(written)
    is_doubled = count > len(tags)
    may_be_position = "FEN" not in tags and "/" in text[index : index + 200]
    if may_be_position and (position := _POSITION_FIRST.match(text, index)):
        tags["FEN"], index = position[1], position.end()
    record = read_game(Source(tags, text, data, index, line, careful), options.style)
    for start in repaired[:_MOST_REPAIRS_NAMED]:
        tag = quote(" ".join(_END_OF_TAG.split(text[start : start + 200])[0].split()))
        message = f'{tag} is not written [Name "value"], but is read as a tag'
        building.warn(record, "notation", None, line + text.count("\n", 0, start), message)
    if is_doubled:
        building.warn(record, "notation", None, line, "a tag is given twice; the last is taken")
    return record
