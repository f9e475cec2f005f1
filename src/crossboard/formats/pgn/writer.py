"""Writing a game as PGN."""

from crossboard.formats import exporting
from crossboard.formats.base import Written
from crossboard.formats.line_endings import FOOTER, REMARKS, RESULTS, texts_under
from crossboard.formats.pgn.clocks import readings_give_times
from crossboard.formats.pgn.header import TagSection
from crossboard.formats.pgn.move_writer import MoveWriter
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.referee.start import clocks_of


def write(record: Record) -> Written:
    board, report = exporting.playable(record, "pgn")
    section, tree = TagSection(record, board, report), record.game_tree
    statement, is_timed = section.statement, exporting.is_timed(record)
    held = statement.held
    clocks = _clocks_to_read(record) if is_timed and "sides.periods" in held else None
    writer = MoveWriter(board, tree, statement.notation, is_timed, clocks)
    remarks = texts_under(record._facts, REMARKS) if REMARKS in record._facts else []
    footer = texts_under(record._facts, FOOTER) if FOOTER in record._facts else []
    writer.remarks(section.remarks + remarks)
    writer.moves(report.plies)
    if remarks or footer:
        held |= {f"meta.{key}" for key, texts in ((REMARKS, remarks), (FOOTER, footer)) if texts}
    lost = exporting.left_out(record, held, section.is_as_read) + statement.lost + writer.lost
    if report.plies < tree.length:
        lost.append("the unplayed last move")
    text = f"{section.text}\n{writer.finish(RESULTS[report.winner], footer)}"
    return Written(text, list(dict.fromkeys(lost)) if lost else lost)


def _clocks_to_read(record: Record) -> Clocks | None:
    """The clocks, if what they show after each move gives its time."""
    clocks, tree = clocks_of(record), record.game_tree
    if clocks.first is None or clocks.second is None:
        return None
    for node, comments in tree.comments.items():
        if "[%clk" in "".join(comments) and tree.is_main(node):
            return None
    return clocks if readings_give_times(clocks.first.periods + clocks.second.periods) else None
