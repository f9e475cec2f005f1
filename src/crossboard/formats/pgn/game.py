"""One game from its tags and its move text."""

from crossboard.errors import NotationError, quote
from crossboard.formats import building
from crossboard.formats.pgn import dialects, notations
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.cross_style import DECLARATION
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.move_reader import MoveReader, Source
from crossboard.formats.pgn.tag_reader import UnreadTags
from crossboard.kernel import native
from crossboard.record.model import Record, is_cut_short
from crossboard.rules.endings import automatic


def read_game(source: Source) -> Record:
    """Of the dialects that the game may be in, the best reading wins."""
    declared, dialect = source.declared, source.declared.dialect
    is_narrow = native.find_between(source.padded, source.index, len(source.text), b"\x80") < 0
    if dialect.as_wxf is not None or not is_narrow:
        tags = _all_tags(source) if dialect.as_wxf else declared.tags
        dialect = dialects.likeliest(tags, source.text[source.index :], declared.style)
    record = _read_as(source, dialect)
    if record.problems:
        record, dialect = _best_reading(source, record, dialect)
    if dialect.style.notation == "wxf" or dialect.san_dialect is dialects.PLAYOK:
        _note_notation(source, record, dialect)
    if declared.has_bad_counter:
        _warn(record, "a move counter in the FEN tag is negative, and is not read")
    if declared.tags.get("SetUp") == "1" and "FEN" not in declared.tags:
        promise = "the SetUp tag promises a FEN tag, but there is none"
        if is_cut_short(record):
            raise NotationError(promise, "bad-feen")
        _warn(record, f"{promise}; the usual start is taken")
    return record


def _all_tags(source: Source) -> dict[str, str]:
    return UnreadTags(source.header, source.declared).header().tags


def _warn(record: Record, message: str) -> None:
    building.warn(record, "notation", None, record.line, message)


def _best_reading(source: Source, record: Record, dialect: Dialect) -> tuple[Record, Dialect]:
    also, moves = "", source.text[source.index :]
    for other in dialects.others(_all_tags(source), moves, dialect, source.declared.style):
        if not record.problems and not (dialect.language and other.language):
            break
        reading = _read_as(source, other)
        if _is_better(reading, record, other.style is dialect.style):
            record, dialect = reading, other
        elif other.language and not reading.problems and _differ(reading, record):
            also = f", though {other.language.name} ones give legal moves too"
    if dialect.language:
        _warn(record, f"the pieces' letters are read as {dialect.language.name} ones{also}")
    return record, dialect


def _is_better(reading: Record, best: Record, is_same_game: bool) -> bool:
    if not is_cut_short(reading):
        return is_cut_short(best) or len(reading.problems) < len(best.problems)
    # A move or two can be legal in the wrong game by chance.
    lead = 0 if is_same_game else 2
    return is_cut_short(best) and reading.game_tree.length > best.game_tree.length + lead


def _differ(one: Record, other: Record) -> bool:
    return one.game_tree.main_line() != other.game_tree.main_line()


def _note_notation(source: Source, record: Record, dialect: Dialect) -> None:
    tags, moves = _all_tags(source), source.text[source.index :]
    if name := notations.to_keep(dialect, tags, moves):
        record._facts[notations.KEY] = name
    if rival := dialects.rival(tags, moves, dialect):
        other = _read_as(source, rival)
        if not is_cut_short(other) and _differ(other, record):
            _warn(record, "the moves are legal whether ranks count from 0 or from 1; 0 is taken")


def _read_as(source: Source, dialect: Dialect) -> Record:
    """Times that the moves do not bear out stay in the comments, which takes another reading."""
    declared, reader, misfit = source.declared, None, 0
    has_elapsed = native.find_text(source.padded, source.index, b"[%emt") >= 0
    if has_elapsed:
        reader = _timed_by_elapsed(source, dialect)
    if reader is None and declared.has_readable_clocks:
        reader = MoveReader(source, dialect, b"[%clk")
        if reader.timed:
            misfit = _time_by_readings(reader)
        if misfit or (has_elapsed and not reader.timed):
            reader = None
    if reader is None:
        reader = MoveReader(source, dialect, b"")
    record = reader.record
    if not reader.timed:
        record._facts["untimed"] = True
    if not (record.problems and is_cut_short(record)):
        if misfit > 0:
            building.disown_clocks(record, misfit, declared.controls)
        _conclude(reader)
    reader.board.release()
    return record


def _timed_by_elapsed(source: Source, dialect: Dialect) -> MoveReader | None:
    reader = MoveReader(source, dialect, b"[%emt")
    if not 0 < reader.timed == reader.tree.length or is_cut_short(reader.record):
        return None
    building.set_clocks(reader.record, source.declared.controls)
    return reader


def _time_by_readings(reader: MoveReader) -> int:
    """Work out the moves' times from what their clocks showed. Returns 0 if that is done, the ply
    whose clock belies the time control, or -1 if some moves have no reading."""
    controls = reader.source.declared.controls
    if reader.timed < reader.tree.length:
        return -1
    fitted = controls.clocks(reader.record).time_by_readings(reader.tree)
    if fitted < reader.timed:
        return fitted + 1
    building.give_periods(reader.record, controls)
    return 0


def _conclude(reader: MoveReader) -> None:
    record, declared, ended = reader.record, reader.source.declared, reader.result
    tagged, winner = declared.result, declared.winner
    if ended == "0-0":
        record._facts["ending"] = ended  # Both sides have forfeited.
    if ended != tagged:
        if ended is None and winner and not automatic(reader.board):
            message = f"the moves stop with no result, though the Result tag has {quote(tagged)}"
            _warn(record, f"{message}; some may be missing")
        elif ended and winner and tag_fields.winner_of(ended) != winner:
            message = f"the moves end with {ended}, but the Result tag has {quote(tagged)}"
            building.warn(record, "status", None, record.line, f"{message}, which is taken")
        winner = winner or tag_fields.winner_of(ended or "")
    if declared.tags.get(DECLARATION) in ("24", "27") and reader.dialect.is_cross_style:
        record._facts["declaration"] = int(declared.tags[DECLARATION])
    if declared.status is not None:
        record._facts["ending"] = declared.ending
    word = declared.ending or tagged or ended or ""
    building.conclude(record, reader.board, declared.status, winner, word)
