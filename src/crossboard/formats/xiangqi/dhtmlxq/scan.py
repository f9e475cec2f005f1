"""Finding DhtmlXQ's fields in a text or a web page, and which of them make one game."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from msgspec import Struct

from crossboard.formats.base import Span

MAIN = "move_0_1_0"
OPEN, CLOSE = "[", "]"
"""The names of the marks around a game."""

# dpxq.com's scripts cut a name in two, as move'+'list, or shorten a line's name to its numbers.
_MARK = re.compile(
    r"\[(?P<end>/)?(?:DhtmlXQ(?:_(?P<name>\w{1,40}(?:'\+'\w{1,40})?)|[A-Z]{0,9} ?)"
    r"|(?P<line>\d{1,9}_\d{1,9}_\d{1,9}))\]",
    re.IGNORECASE | re.ASCII,
)
_SCRIPT = re.compile(r"DhtmlXQ_movelist\s{0,9}=[\s'\"+]{1,20}\Z", re.IGNORECASE)


class Field(Struct):
    name: str
    start: int
    end: int
    value: str = ""
    is_closed: bool = True


def fields(text: str) -> Iterator[Field]:
    """A value ends at the next mark, whatever its name: CCBridge closes some with the wrong one."""
    for mark, following in pairwise(chain(_marks(text), [None])):
        assert mark
        if not (mark["name"] or mark["line"]):
            yield Field(CLOSE if mark["end"] else OPEN, *mark.span())
        elif not mark["end"]:
            name = (mark["name"] or f"move_{mark['line']}").lower().replace("'+'", "")
            name = MAIN if name == "movelist" else name
            value = text[mark.end() : following.start() if following else len(text)]
            if following and following["end"] and (following["name"] or following["line"]):
                yield Field(name, mark.start(), following.end(), value.strip())
            elif (value := value.partition("\n")[0]).strip() or not following:
                yield Field(name, mark.start(), mark.end() + len(value), value.strip(), False)


def never_opened(text: str) -> Iterator[str]:
    """The names of closing marks that follow no field's opening one."""
    is_open = False
    for mark in _marks(text):
        if mark["end"] and mark["name"] and not is_open:
            yield mark["name"]
        is_open = not mark["end"] and bool(mark["name"] or mark["line"])


def _marks(text: str) -> Iterator[re.Match[str]]:
    is_in_comment = False
    for mark in _MARK.finditer(text):
        if not (mark["line"] and is_in_comment):
            is_in_comment = not mark["end"] and (mark["name"] or "").lower().startswith("comment")
            yield mark


def split(text: str) -> Iterator[Span]:
    """Pages often leave out the marks around a game, and dpxq.com's have the moves in a script,
    before or after the rest."""
    game = _Game(0)
    for field in fields(text):
        script = _SCRIPT.search(text, max(field.start - 60, 0), field.start)
        start = script.start() if script else field.start
        if game.is_over_at(field, bool(script)):
            yield game.start, game.end
            game = _Game(start)
        game.add(field, start, bool(script))
    # A mark with no fields is only talk about the format, unless the text breaks off there.
    if game.values or (game.mark == OPEN and len(text) - game.end < 40):
        yield game.start, game.end


class _Game:
    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.values: dict[str, str] = {}
        self.mark = ""
        self.is_in_script = self.has_more_than_script = False

    def is_over_at(self, field: Field, opens_script: bool) -> bool:
        known = self.values.get(field.name)
        if opens_script:
            return bool(known) and (self.is_in_script or known != field.value)
        if field.name == CLOSE or self._goes_on_with_script(field):
            return False
        if field.name == OPEN or self.mark == CLOSE:
            return self.has_more_than_script
        if self.mark == OPEN:
            return field.name == MAIN and bool(known and field.value and known != field.value)
        return bool(known and field.value) and (field.name != MAIN or known != field.value)

    def add(self, field: Field, start: int, opens_script: bool) -> None:
        if not self.values and (field.name == OPEN or self.mark != OPEN):
            self.start = start
        self.is_in_script = opens_script or self._goes_on_with_script(field)
        self.end = field.end
        if field.name in (OPEN, CLOSE):
            self.mark = field.name
        else:
            self.values[field.name] = self.values.get(field.name) or field.value
            self.has_more_than_script |= not self.is_in_script

    def _goes_on_with_script(self, field: Field) -> bool:
        return self.is_in_script and field.name != MAIN and field.name.startswith("move_")
