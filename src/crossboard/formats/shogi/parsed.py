"""A game as its file tells it, before any move is played."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from crossboard.errors import quote
from crossboard.formats.shogi import endings, headers
from crossboard.formats.shogi.endings import Claim
from crossboard.formats.shogi.headers import Dialect, Tags
from crossboard.formats.shogi.scan import Step
from crossboard.movetext.fen import Start
from crossboard.notation import Action
from crossboard.rules.board import BaseBoard

BOOKMARKS = "bookmarks"

_PAUSES = endings.INTERRUPTION, endings.SEALED, endings.DISCONNECTION

MoveReader = Callable[[BaseBoard, str], Action]


class Notation(Struct, frozen=True):
    """The ways to read a format's moves."""

    strict: int
    """One of those that `strict_moves.play` knows."""
    read: MoveReader
    as_written: MoveReader
    """Reads a move whether or not it is legal."""


class Branch(Struct):
    """The main line or a variation. `number` is the file's own for its first move."""

    number: int = 1
    line: int = 0
    steps: list[Step] = []
    comments: dict[int, list[str]] = {}
    """By how many steps come before them. So are the bookmarks and the remarks."""
    bookmarks: dict[int, list[str]] = {}
    remarks: dict[int, list[str]] = {}
    forks: dict[int, list["Branch"]] = {}
    """By the index of the step that they replace; one past the last, they replace the ending."""
    claim: Claim | None = None
    ending_seconds: float = 0.0
    ending_source: list[str] = []

    def add(self, step: Step) -> None:
        if self.claim and self.claim.ending in _PAUSES:
            self.claim, self.ending_source = None, []  # The game was taken up again.
        elif self.claim:
            step.fault = f"it comes after the ending, {quote(self.claim.word)}"
        self.steps.append(step)

    def comment(self, text: str) -> None:
        self.comments.setdefault(len(self.steps), []).append(text)

    def notes_after(self, steps: int) -> Iterator[str]:
        yield from (f"*{comment}" for comment in self.comments.get(steps, ()))
        yield from (f"&{name}" for name in self.bookmarks.get(steps, ()))
        yield from (f"#{remark}" for remark in self.remarks.get(steps, ()))

    def source_from(self, index: int) -> Iterator[str]:
        """The rest, as KIF or KI2, with the branches that cannot be reached without it."""
        for count, step in enumerate(self.steps[index:], index + 1):
            yield step.source.replace("同 ", "同\u3000")
            yield from self.notes_after(count)
        yield from self.ending_source
        for at in sorted((at for at in self.forks if at > index), reverse=True):
            for fork in self.forks[at]:
                yield f"変化：{fork.number}手"
                yield from fork.notes_after(0)
                yield from fork.source_from(0)


class ParsedGame(Struct):
    start: Start
    main: Branch
    line: int
    notation: Notation
    tags: Tags = {}
    dialect: Dialect = headers.KIF
    doubts: list[tuple[int, str]] = []
    """Warnings about the text, each with its line."""
