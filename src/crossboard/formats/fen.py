"""Positions, one a line, as FEN, SFEN or FEEN. Of a game, the last position is written."""

from collections.abc import Iterator

from crossboard.formats import building, exporting
from crossboard.formats.base import ONE_A_LINE, ReadOptions, Span, Written
from crossboard.formats.text import lines_of
from crossboard.movetext import fen
from crossboard.notation import Position
from crossboard.record.model import Record

BOUNDARIES = ONE_A_LINE


def split(text: str) -> Iterator[Span]:
    """Lines with no board on them are titles or comments."""
    return (
        span
        for span in lines_of(text)
        if "/" in text[slice(*span)].split()[0] or text.startswith("sfen ", span[0])
    )


def read(text: str, line: int, options: ReadOptions) -> Record:
    start = fen.read(text.strip(), options.style)
    if start.style:
        return building.begin(start, line)[0]
    Position.parse(start.feen)  # raises if it is malformed; its styles are for the referee
    return Record(start.feen)


def write(record: Record) -> Written:
    board, report = exporting.playable(record, "fen")
    if not fen.has_fen(board):
        raise exporting.cannot_hold(board, "fen")
    board.push_all(record.moves, report.plies)
    left_out = exporting.left_out(record, ("meta.halfmove_clock", "meta.move_number"))
    return Written(fen.write(board) + "\n", ["moves"] * bool(record.moves) + left_out)
