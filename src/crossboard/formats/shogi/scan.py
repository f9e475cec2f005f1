"""What the scanners of CSA and KIF share.

They take a text's usual lines just as the careful readers would, and stop at any other. No string
is made for a move until somebody asks for it.
"""

from crossboard.limits import MAX_ITEMS, MAX_PLIES, check_items
from crossboard.notation import SIDES, Side

_PADDING = "\0" * 8
UNMARKED = -1


class Step:
    """A move that is yet to be played: `within[start:end]`. `mover` is the index of the side that
    it is marked for, and `fault` says why it is wrong whatever the board shows."""

    def __init__(
        self, text: str, line: int, source: str = "", side: Side | None = None, seconds: float = 0.0
    ) -> None:
        self.within, self.start, self.end = text + source, 0, len(text)
        self.source_start, self.source_end = len(text), len(self.within)
        self.line, self.seconds, self.fault = line, seconds, ""
        self.mover = UNMARKED if side is None else SIDES.index(side)

    @property
    def text(self) -> str:
        return self.within[self.start : self.end].replace("\u3000", " ")

    @property
    def source(self) -> str:
        """How to write it back if it cannot be played."""
        return self.within[self.source_start : self.source_end]

    @property
    def side(self) -> Side | None:
        return None if self.mover == UNMARKED else SIDES[self.mover]


class Scanner:
    """A place in a game's text, which ends in zeros, at which every scan stops. `items` counts the
    lines that were taken, moves aside, and `tags` has the headers among them."""

    def __init__(self, text: str, line: int) -> None:
        self.text, self.length, self.at, self.line = text + _PADDING, len(text), 0, line
        self.items = 0
        self.tags: list[tuple[str, str]] = []

    def move_to(self, at: int) -> None:
        while self.at < at and self.at < self.length:
            self.line += self.text[self.at] == "\n"
            self.at += 1

    def count(self, what: str) -> None:
        self.items += 1
        if self.items > MAX_ITEMS:
            check_items(self.items, what)

    def has_room(self, steps: list[Step]) -> bool:
        """If not, the careful reader says so."""
        return len(steps) < MAX_PLIES and self.items < MAX_ITEMS

    def step(self, start: int, end: int, mover: int, seconds: float) -> Step:
        step = Step.__new__(Step)
        step.within, step.start, step.end = self.text, start, end
        step.source_start = step.source_end = 0
        step.line, step.mover, step.seconds, step.fault = self.line, mover, seconds, ""
        return step

    def comment(self, comments: dict[int, list[str]], steps: int, start: int, end: int) -> None:
        earlier = comments.get(steps)
        if earlier is None:
            comments[steps] = [self.text[start:end]]
        else:
            earlier.append(self.text[start:end])

    def words_end(self, at: int) -> int:
        """Where the line's last word ends; or 0 if that takes more than dropping white space."""
        end = line_end(self.text, at)
        if end > self.length:
            return 0
        while end > at and self.text[end - 1].isspace():
            end -= 1
        return 0 if end == at or self.text[end - 1] in "\ufeff\x1a" else end

    def next_line(self, at: int) -> None:
        """Go on from a line that was no move. `at` is on it."""
        self.at, self.line, self.items = line_end(self.text, at) + 1, self.line + 1, self.items + 1


def line_end(text: str, at: int) -> int:
    for near in range(at, min(at + 8, len(text))):  # A search costs more than a short line does.
        if text[near] == "\n":
            return near
    end = text.find("\n", at)
    return end if end >= 0 else len(text)


def digits_end(text: str, start: int) -> int:
    """Of nine at the most."""
    at, stop = start, min(start + 9, len(text))
    while at < stop and "0" <= text[at] <= "9":
        at += 1
    return at


def number(text: str, start: int, end: int) -> int:
    value = 0
    for at in range(start, end):
        value = value * 10 + (ord(text[at]) - ord("0"))
    return value
