"""Writing a game as PGN."""

from crossboard.formats import exporting
from crossboard.formats.base import Written
from crossboard.formats.line_endings import FOOTER, REMARKS, RESULTS, texts_under
from crossboard.formats.pgn import header
from crossboard.formats.pgn.clocks import readings_give_times
from crossboard.formats.pgn.move_writer import MoveWriter
from crossboard.record.clock import Clocks
from crossboard.record.model import Record
from crossboard.referee.start import clocks_of

_HELD = frozenset(
    (
        *("times", "comments", "glyphs", "variations", "variation endings", "remarks"),
        *("meta.halfmove_clock", "meta.move_number"),
    )
)


def write(record: Record) -> Written:
    board, report = exporting.playable(record, "pgn")
    section, tree = header.TagSection(record, board, report), record.game_tree
    held, is_timed = section.held | _HELD, exporting.is_timed(record)
    clocks = _clocks_to_read(record) if is_timed and "sides.periods" in held else None
    writer = MoveWriter(board, tree, section.notation, is_timed, clocks)
    remarks, footer = texts_under(record._facts, REMARKS), texts_under(record._facts, FOOTER)
    writer.remarks(section.remarks + remarks)
    writer.moves(report.plies)
    if remarks or footer:
        held |= {f"meta.{key}" for key, texts in ((REMARKS, remarks), (FOOTER, footer)) if texts}
    lost = exporting.left_out(record, held, section.is_as_read) + section.lost + writer.lost
    if report.plies < tree.length:
        lost.append("the unplayed last move")
    text = f"{section.text}\n{writer.finish(RESULTS[report.winner], footer)}"
    return Written(text, list(dict.fromkeys(lost)))


def _clocks_to_read(record: Record) -> Clocks | None:
    """The clocks, if what they show after each move gives its time."""
    clocks, tree = clocks_of(record), record.game_tree
    if clocks.first is None or clocks.second is None:
        return None
    for node, comments in tree.comments.items():
        if "[%clk" in "".join(comments) and tree.is_main(node):
            return None
    return clocks if readings_give_times(clocks.first.periods + clocks.second.periods) else None
