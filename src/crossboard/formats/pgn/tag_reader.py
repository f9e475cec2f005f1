"""Reading a game's tags. Few of them bear on how it is played, and few games of an archive differ
in those. So they are worked out once, and the others become objects only when somebody asks."""

from typing import Any

from msgspec import Struct

from crossboard.errors import quote
from crossboard.formats import building
from crossboard.formats.line_endings import REMARKS
from crossboard.formats.pgn import clocks, dialects, tokens
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.cross_style import DECLARATION
from crossboard.formats.pgn.lexer import Lexer, lexer_of
from crossboard.kernel import native
from crossboard.kernel.text import Text
from crossboard.movetext import fen
from crossboard.patterns import lazy
from crossboard.styles import registry

_DECIDING = (
    *("Result", "Termination", tag_fields.DETAILS, "Variant", "Game", "Format", "FEN", "SetUp"),
    *(DECLARATION, *clocks.TAGS),
)
# A stray mark may stand on the line above its tag, so not every line end ends one.
_END_OF_TAG = lazy(r'(?<=[\w\]"])\s*\n')
_MOST_REPAIRS_NAMED = 20
_LONGEST_CACHED = 4096
# Each name of a tag has one of these codes, which others may share.
_CODES = 1024
if not native.IS_C:
    _may_decide = native.zeros(_CODES)


def _code(data: bytes, start: int, end: int) -> int:
    code = 0
    for index in range(start, end):
        code = code * 31 + (data[index] | 32) & _CODES - 1
    return code


for _name in _DECIDING:
    _may_decide[_code(_name.encode(), 0, len(_name))] = True


class Header(Struct):
    """All that a tag section says. Of a tag that is `repeated`, `tags` has the last value."""

    tags: dict[str, str] = {}
    repeated: dict[str, list[str]] = {}
    remarks: list[str] = []
    slips: list[tuple[int, str]] = []
    """Each is a place in the text and a warning."""


def _next_tag(lexer: Lexer, count: int, remarks: list[str] | None) -> bool:
    """Comments in braces end the section, unless they come before it."""
    end = lexer.end
    while kind := lexer.next():
        if lexer.take_tag(count > 0):
            return True
        if kind not in (tokens.LINE_COMMENT, tokens.ESCAPE) and (count or kind != tokens.COMMENT):
            break
        if remarks is not None:
            remarks += lexer.text[lexer.start + 1 : lexer.end - (kind == tokens.COMMENT)].split(
                "\n"
            )
    lexer.end = end
    return False


def header_in(text: str, respells: bool = True) -> Header:
    """The text ends with its last tag."""
    lexer, header, count = lexer_of(text), Header(), 0
    tags, remarks = header.tags, header.remarks
    while _next_tag(lexer, count, remarks):
        name, count = lexer.tag_name(), count + 1
        name = tag_fields.spelt_as_usual(name) if respells else name
        if name in tags:
            header.repeated.setdefault(name, [tags[name]]).append(lexer.tag_value())
        tags[name] = lexer.tag_value()
        if lexer.repaired is not None and len(header.slips) < _MOST_REPAIRS_NAMED:
            tag = quote(" ".join(_END_OF_TAG.split(text[lexer.start :][:200])[0].split()))
            message = f'{tag} is not written [Name "value"], but is read as a tag'
            header.slips.append((lexer.start, message))
    if header.repeated:
        header.slips.append((0, "a tag is given twice; the last is taken"))
    return header


def outline(lexer: Lexer) -> str:
    """Pass over the tags, and give them again without the values that decide nothing."""
    text, data, count, is_whole = Text(), lexer.data, 0, True
    while _next_tag(lexer, count, None):
        count += 1
        if lexer.repaired is not None:
            is_whole = False
        elif _may_decide[_code(data, lexer.name_start, lexer.name_end)]:
            text.add_part(data, lexer.start, lexer.end)
            for index in range(lexer.value_start, lexer.value_end):
                is_whole &= ord(lexer.text[index]) == data[index]
        else:
            text.add_part(data, lexer.start, lexer.value_start)
            text.spell(ord('"') | ord("]") << 8)
    # The data has no letters but ASCII's.
    is_whole = is_whole and native.find_between(text.data, 0, text.length, b"\x80") < 0
    return text.take() if is_whole else lexer.text[: lexer.end]


class Declared:
    """What a game's tags say of how it is played and how it ends."""

    def __init__(self, text: str, style: str | None) -> None:
        header = header_in(text)
        self.tags = tags = header.tags
        self.has_odd_names = header != header_in(text, False)
        self.has_slips, self.has_bad_counter = bool(header.slips), False
        if fen.has_negative_counter(tags.get("FEN", "")):  # That is not worth the game.
            tags["FEN"], self.has_bad_counter = fen.without_negative_counters(tags["FEN"]), True
        self.style, self.dialect = style, dialects.likeliest(tags, "", style)
        self.result = tags.get("Result", "")
        self.winner = tag_fields.winner_of(self.result)
        self.status, self.ending = tag_fields.ending_of(tags)
        self.controls = clocks.controls_in(*clocks.controls_of(tags))
        self.has_readable_clocks = clocks.are_readable(self.controls)
        self.statements: dict[object, Any] = {}
        """The writer keeps here what it has worked out from these tags."""
        self._templates: dict[dialects.Dialect, building.Template] = {}

    def template_in(self, dialect: dialects.Dialect) -> building.Template:
        if dialect not in self._templates:
            self._templates[dialect] = building.template_at(dialect.start_of(self.tags))
        return self._templates[dialect]


_cached = registry.cached(Declared)


def declared_by(tag_section: str, style: str | None) -> Declared:
    return (_cached if len(tag_section) < _LONGEST_CACHED else Declared)(tag_section, style)


class UnreadTags(building.UnreadHeaders):
    def __init__(self, text: str, declared: Declared) -> None:
        self.text, self.declared = text, declared

    def header(self) -> Header:
        header = header_in(self.text, self.declared.has_odd_names)
        if "FEN" in self.declared.tags:  # It may have been mended, or have stood with no tag.
            header.tags["FEN"] = self.declared.tags["FEN"]
        return header

    def add_headers(self, facts: dict[str, Any], sides: dict[str, dict[str, Any]]) -> None:
        header = self.header()
        tag_fields.fill_in(facts, sides, header.tags)
        if header.tags:
            facts[tag_fields.KEY] = header.tags
        if header.repeated:
            facts[tag_fields.REPEATED] = header.repeated
        if header.remarks:
            facts[REMARKS] = header.remarks + facts.get(REMARKS, [])
