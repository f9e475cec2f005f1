"""A whole game at once, if it is as plain as most in an archive are: from the usual start, with
well-formed tags, no variations and no fault. Its tags become objects only when they are asked for.

For any other game this gives None, and `game.py` reads it.
"""

from typing import Any

from crossboard.errors import CrossboardError
from crossboard.formats import building
from crossboard.formats.pgn import clocks as time_tags
from crossboard.formats.pgn import dialects, scan
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.fast import FastReader
from crossboard.formats.pgn.tokens import PLAIN_RESULTS
from crossboard.kernel import native, packed
from crossboard.kernel.text import Text
from crossboard.limits import MAX_ITEMS, MAX_PLIES
from crossboard.notation import SIDES
from crossboard.record.annotations import set_notes
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.referee import result
from crossboard.referee.fast import Vouched
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import automatic
from crossboard.rules.endings.winning import can_win
from crossboard.rules.setup import prepare
from crossboard.styles import registry

_MOST_TAGS = 100
# Each name of a tag has one of these codes, which others may share.
_CODES = 1024
if not native.IS_C:
    _is_deciding = native.zeros(_CODES)


def _with_letter(code: int, letter: int) -> int:
    return code * 31 + letter & _CODES - 1


def _note_deciding(name: bytes) -> None:
    code = 0
    for letter in name:
        code = _with_letter(code, letter)
    _is_deciding[code] = True


for _name in tag_fields.DECIDING:
    _note_deciding(_name.encode())


class Terms:
    """What a game's tags say of how it is played and how it ends."""

    def __init__(self, tags: dict[str, str], style: str | None) -> None:
        dialect = dialects.likeliest(tags, "", 0, style)
        self.feen, self.letters = dialect.start.feen, dialect.letters or ()
        self.setup = prepare(self.feen, dialect.style, dialect.start.second_style or dialect.style)
        self.played_from = self.feen, self.setup.pairing.styles, 0
        self.result, self.controls = tags["Result"], time_tags.readable_controls(tags)
        self.clocks = None
        if self.controls:
            self.clocks = Clocks(self.controls[0][1], self.controls[1][1], "first")
        self.winner = tag_fields.winner_of(self.result)
        self.status, self.ending = tag_fields.ending_of(tags)
        self.outcomes = [result.on_trust(self.status, self.winner, side) for side in SIDES]
        """By the side to move at the end, if the board shows no ending."""
        self.is_plain = (
            dialect.letters is not None
            and dialect.as_wxf is None
            and self.result in PLAIN_RESULTS
            and not result.needs_board(Record("", None, self.status, self.winner))
        )


@registry.cached
def _terms(outline: str, style: str | None) -> Terms | None:
    pairs = [line.split(" ", 1) for line in outline.split("\n") if line]
    tags = dict(pairs)
    is_well_named = len(tags) == len(pairs) and tag_fields.with_usual_names(tags) is tags
    if not is_well_named or "Result" not in tags or "FEN" in tags or "SetUp" in tags:
        return None
    try:
        terms = Terms(tags, style)
    except CrossboardError:
        return None
    return terms if terms.is_plain else None


def _outline(text: str, data: bytes, outline: Text) -> int:
    """Write each tag's name, and its value if that may decide something. Few games of an archive
    differ in those. Return where the tags end, or 0 unless each has a line to itself."""
    index = count = 0
    while data[index] == ord("[") and count < _MOST_TAGS:
        name = index = index + 1
        code = 0
        while ord("a") <= data[index] | 32 <= ord("z") or ord("0") <= data[index] <= ord("9"):
            code = _with_letter(code, data[index])
            index += 1
        if index == name or data[index] != ord(" ") or data[index + 1] != ord('"'):
            return 0
        outline.add_part(data, name, index + 1)
        value = index = index + 2
        while data[index] >= ord(" ") and data[index] not in b'"[\\':
            index += 1
        if data[index] != ord('"') or data[index + 1] != ord("]") or data[index + 2] != ord("\n"):
            return 0
        if _is_deciding[code]:
            for at in range(value, index):
                if ord(text[at]) != data[at]:
                    return 0
            outline.add_part(data, value, index)
        outline.put(ord("\n"))
        index, count = index + 3, count + 1
    return index


class PlainGame(Vouched):
    terms: Terms
    header: str
    glyphs: dict[int, list[int]]

    def tags(self) -> dict[str, str]:
        return scan.read_tags(self.header, scan.padded(self.header))[0]

    def meta_and_sides(self) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
        meta: dict[str, Any] = {}
        sides, is_timed = building.sides_of(self.start), self.first_clocks is not None
        if is_timed and self.terms.controls:
            time_tags.give_periods(sides, self.terms.controls)
        if self.comments or self.glyphs:
            set_notes(meta, self.comments, self.glyphs)
        tag_fields.keep(meta, sides, self.tags(), is_timed)
        if self.terms.status:
            meta["ending"] = self.terms.ending
        return meta, sides

    def _play(self, text: str, data: bytes, index: int, board: BaseBoard) -> bool:
        readings: list[float] = []
        self.comments, self.glyphs = {}, {}
        reader = FastReader(board.machine, self.terms.letters, False)
        index = reader.run(text, data, index, 2, readings, self.comments, self.glyphs)
        if (
            len(text) > index + 12
            or text[index:].rstrip() != self.terms.result
            or board.machine.may_have_ended_before
            or board.machine.state.ply > MAX_PLIES
            or self._has_times_in_comments()
        ):
            return False
        self.moves = packed.played_by(board.machine, self.terms.played_from)
        if not readings:
            self.first_clocks, self.clocks = None, _NO_CLOCKS
            return True
        if self.terms.clocks is None or len(readings) < self.moves.length:
            return False
        self.first_clocks, self.clocks = self.terms.clocks, self.terms.clocks.copy()
        return self.clocks.time_by_readings(self.moves, readings) == len(readings)

    def _has_times_in_comments(self) -> bool:
        for comments in self.comments.values():
            for comment in comments:
                if "[%clk" in comment or "[%emt" in comment:
                    return True
        return False

    def _conclude(self, board: BaseBoard) -> bool:
        terms, side = self.terms, board.machine.state.side
        self.setup, self.status, self.winner = terms.feen, terms.status, terms.winner
        self.to_move, self.outcome = SIDES[side], terms.outcomes[side]
        self.position = self.moves.position
        if not self.position:  # the game may have ended by the rules
            self.position = board.machine.feen()
            if (
                terms.winner != "none"
                and terms.status in result.CONCEDED
                and not can_win(board, SIDES[terms.winner == "second"])
            ):
                return False
            if shown := automatic(board):
                if (
                    terms.status
                    or shown.winner != terms.winner
                    or shown.status not in result.CHECKABLE
                ):
                    return False
                self.status, self.outcome = shown.status, shown
        return True


_NO_CLOCKS = Clocks((), (), "first")


def read(text: str, data: bytes, style: str | None) -> Record | None:
    """`data` is the text as `scan.padded` gives it."""
    outline = Text()
    index = start = _outline(text, data, outline)
    while data[start] == ord("\n"):
        start += 1
    if not index or data[start] != ord("1") or len(text) > MAX_ITEMS:
        return None
    terms = _terms(outline.take(), style)
    if terms is None:
        return None
    game, board = PlainGame(), BaseBoard(terms.setup, 0, 1, True)
    game.terms, game.start, game.header = terms, terms.setup, text[:index]
    if not (game._play(text, data, start, board) and game._conclude(board)):
        return None
    record = Record(game.setup, None, game.status, game.winner)
    record.packed, record._deferred = game.moves, game
    return record
