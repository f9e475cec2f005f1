"""The quick way through a usual game, whose moves are one unbroken run of plain lines.

The careful reader still takes the text around the run. At any doubt it gets the whole game again.
"""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from crossboard.errors import CrossboardError
from crossboard.formats import building
from crossboard.formats.shogi import fast
from crossboard.formats.shogi.parsed import ParsedGame, Step, read_head, read_tail, settle
from crossboard.kernel.machine import Machine
from crossboard.limits import MAX_ITEMS, MAX_PLIES
from crossboard.record.annotations import set_notes
from crossboard.record.model import Record
from crossboard.referee.script import transcribe
from crossboard.rules.board import board_on
from crossboard.rules.setup import prepare

_idle_machines: list[Machine] = []


class Run(Struct):
    """`last` stands for the moves in the draft, and gathers what the tail says of the last one."""

    notation: int
    head: str
    tail: str
    tail_line: int
    moves: Sequence[str]
    seconds: list[float]
    comments: dict[int, list[str]]
    last: Step


class Pattern:
    """How a format writes a run."""

    def __init__(
        self, notation: int, opening: str, entry: str, comment: Callable[[str], str] = str
    ) -> None:
        """`opening` ends where the first move starts. `entry` has a group for a move, one for its
        time, and one for its lines of comment, each of which follows a separator."""
        self._notation, self._comment = notation, comment
        self._opening = re.compile(opening, re.MULTILINE)
        self._entries = re.compile(f"{entry}|((?s:.+))")

    def find(self, text: str, line: int) -> Run | None:
        opening, lines = self._opening.search(text), text.count("\n")
        if not opening or lines > MAX_ITEMS // 2 or len(text) > 40 * MAX_PLIES:
            return None
        entries = self._entries.findall(text, opening.end())
        tail = entries.pop()[-1] if entries and entries[-1][-1] else ""
        if not 0 < len(entries) <= MAX_PLIES:
            return None
        moves, times, notes, _ = zip(*entries, strict=True)
        seconds = list(map(fast.seconds_of, times))
        comments = {
            ply: list(map(self._comment, each[1:].split("\n")))
            for ply, each in enumerate(notes if any(notes) else (), 1)
            if each
        }
        last = Step("", line, seconds=seconds[-1], comments=comments.setdefault(len(moves), []))
        head, tail_line = text[: opening.end()], line + lines - tail.count("\n")
        return Run(self._notation, head, tail, tail_line, moves, seconds, comments, last)


def play(draft: ParsedGame, run: Run) -> Record | None:
    start, main, last = draft.start, draft.main, run.last
    style = start.style
    if len(main.steps) > 1 or last.fault or last.bookmarks or not style or style.name != "shogi":
        return None
    try:
        setup = prepare(start.feen, style, style)
    except CrossboardError:
        return None
    machine = _idle_machines.pop() if _idle_machines else Machine()
    try:
        machine.start(setup.machine, start.halfmove_clock, True)
        if not (setup.width == setup.height == 9 and fast.play(machine, run.moves, run.notation)):
            return None
        board = board_on(setup, machine)
        record = building.empty_record(start, board, draft.line)
        read_head(draft, record)
        script = transcribe(machine, (start.feen, (style, style), start.halfmove_clock))
        run.seconds[-1] = last.seconds
        script.set_seconds(run.seconds)
        record.packed = script
        settle(draft, record, board)
    finally:
        _idle_machines.append(machine)
    set_notes(record, {0: main.comments} | run.comments, {})
    read_tail(draft, record, any(run.seconds))
    return record
