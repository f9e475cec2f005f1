# cython: boundscheck=True, wraparound=True
"""One game from its tags and its move text."""

import re

from msgspec.structs import replace

from crossboard.errors import NotationError, quote
from crossboard.formats import building
from crossboard.formats.base import ReadOptions
from crossboard.formats.pgn import clocks, dialects
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.fast import FastReader
from crossboard.formats.pgn.moves import RESULT, MoveText
from crossboard.formats.pgn.scan import padded
from crossboard.kernel.packed import PackedMoves
from crossboard.movetext import fen
from crossboard.record.model import Record, is_cut_short


def read_game(
    tags: dict[str, str], text: str, data: bytes, index: int, line: int, options: ReadOptions
) -> Record:
    """The move text is `text[index:]`, and `data` is `padded(text)`. Of the dialects that it may
    be in, the best reading wins."""
    game = _Game(tags, text, data, index, line, options.careful)
    likeliest = dialects.likeliest(tags, text, index, options.style)
    record = game.read_as(likeliest)
    if not (record.problems and is_cut_short(record)):
        return record
    for dialect in dialects.others(tags, likeliest, options.style):
        other = game.read_as(dialect)
        # A move or two can be legal in the wrong game by chance.
        if not is_cut_short(other) or len(other.moves) > len(record.moves) + 2:
            record = other
        if not is_cut_short(record):
            break
    return record


class _Game:
    def __init__(
        self, tags: dict[str, str], text: str, data: bytes, index: int, line: int, careful: bool
    ) -> None:
        self.tags, self.text, self.data, self.index, self.line = tags, text, data, index, line
        self.careful = careful

    def read_as(self, dialect: Dialect) -> Record:
        tags = self.tags
        moves, packed = self._play(dialect, take_clocks=True)
        record, is_timed = moves.record, False
        has_elapsed = moves.comments and "[%emt" in self.text
        if moves.readings:
            misfit = (
                0 if has_elapsed else clocks.time_by_readings(record, packed, tags, moves.readings)
            )
            is_timed = misfit is None
            if not is_timed:
                # The readings cannot become times, so they stay in the comments.
                moves.board.release()
                moves, _ = self._play(dialect, take_clocks=False)
                record = moves.record
            if misfit and not is_cut_short(record):
                building.disown_clocks(record, misfit, clocks.controls_of(tags)[0])
        if has_elapsed and not is_cut_short(record):
            is_timed = clocks.time_by_elapsed(record, tags, moves)
        if moves.comments or moves.branches:
            moves.annotate()
        tag_fields.fill_in(record.meta, record.sides, tags)
        if not is_timed:
            record.meta["untimed"] = True
        if tags:
            record.meta[tag_fields.KEY] = tags
        if not (record.problems and is_cut_short(record)):
            _conclude(record, moves, tags)
        moves.board.release()
        return record

    def _play(self, dialect: Dialect, take_clocks: bool) -> tuple[MoveText, PackedMoves]:
        tags, start = self.tags, dialect.start
        if "FEN" in tags and tags["FEN"].strip():
            start = fen.read(tags["FEN"], dialect.style)
            start = replace(start, style=dialect.style)
        elif "FEN" not in tags and tags.get("SetUp") == "1":
            raise NotationError("the SetUp tag promises a FEN tag, but there is none", "bad-feen")
        record, board = building.begin(start, self.line)
        fast, data = None, self.data
        if dialect.letters and not self.careful:
            fast = FastReader(board.machine, dialect.letters, dialect.as_wxf is not None)
            if dialect.as_wxf and not self.text.isascii():
                data = padded(self.text.translate(dialect.as_wxf))
        moves = MoveText(record, board, fast, dialect)
        moves.read(self.text, data, self.index, take_clocks)
        return moves, building.take_moves(record, board)


def _conclude(record: Record, moves: MoveText, tags: dict[str, str]) -> None:
    tagged, ended = tags.get("Result", ""), moves.result
    winner = tag_fields.winner_of(tagged)
    if ended != tagged:
        if ended is None and re.fullmatch(RESULT, tagged):
            message = f"the moves stop with no result, though the Result tag has {quote(tagged)}"
            building.warn(record, "notation", None, record.line, f"{message}; some may be missing")
        elif ended and winner and tag_fields.winner_of(ended) != winner:
            message = f"the moves end with {ended}, but the Result tag has {quote(tagged)}"
            building.warn(record, "status", None, record.line, f"{message}, which is taken")
        winner = winner or tag_fields.winner_of(ended or "")
    status = tag_fields.cause_of(tags["Termination"]) if "Termination" in tags else None
    if status:
        record.meta["ending"] = tags["Termination"]
    word = tags["Termination"] if status else tagged or ended or ""
    building.set_result(record, moves.board, status, winner, word)
