# cython: boundscheck=True, wraparound=True
"""One game from its tags and its move text."""

import re

from crossboard.errors import quote
from crossboard.formats import building
from crossboard.formats.pgn import clocks, dialects
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.moves import RESULT, MoveText, Source
from crossboard.record.model import Record, is_cut_short


def read_game(source: Source, style: str | None) -> Record:
    """Of the dialects that the game may be in, the best reading wins."""
    likeliest = dialects.likeliest(source.tags, source.text, source.index, style)
    record = _read_as(source, likeliest)
    if not (record.problems and is_cut_short(record)):
        return record
    for dialect in dialects.others(source.tags, likeliest, style):
        other = _read_as(source, dialect)
        # A move or two can be legal in the wrong game by chance.
        if not is_cut_short(other) or len(other.moves) > len(record.moves) + 2:
            record = other
        if not is_cut_short(record):
            break
    return record


def _read_as(source: Source, dialect: Dialect) -> Record:
    tags, moves = source.tags, MoveText(source, dialect, take_clocks=True)
    record, is_timed = moves.record, False
    has_elapsed = moves.comments and "[%emt" in source.text
    if moves.readings:
        misfit = 0 if has_elapsed else clocks.time_by_readings(moves, tags, moves.readings)
        is_timed = misfit is None
        if not is_timed:
            # The readings cannot become times, so they stay in the comments.
            moves.board.release()
            moves = MoveText(source, dialect, take_clocks=False)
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
