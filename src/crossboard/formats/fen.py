"""Positions, one a line, as FEN, EPD, SFEN or FEEN. Of a game, the last position is written."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from crossboard.errors import quote
from crossboard.formats import building, exporting
from crossboard.formats.base import ONE_A_LINE, ReadOptions, Span, Written
from crossboard.formats.text import lines_of
from crossboard.movetext import fen
from crossboard.notation import Position
from crossboard.record.model import Record

_DATE_OR_DRAW = r"(?!8/8/)[\d/]++(?:\s*+$|\s++[^wbr\s/]|-)"
_BOARD = re.compile(rf"sfen |(?!{_DATE_OR_DRAW})\S*/")
_MOVES = re.compile(
    r"moves\b|\d{1,9}\s?\.[.\s]*+[^\W\d]\S{0,3}\d|[1-9][a-i][1-9][a-i]|[a-i]\d[a-i]\d"
)
_OPERATION = re.compile(r'([^\s;"]++)((?>[^;"]++|"[^"]*+"?)*+)')
_COUNTERS = {"hmvc": "halfmove_clock", "fmvn": "move_number"}

BOUNDARIES = ONE_A_LINE


def split(text: str) -> Iterator[Span]:
    """Lines with no board on them are titles or comments. One of moves goes with the position
    before it, so that it is not lost in silence."""
    last: Span | None = None
    for start, end in lines_of(text):
        if _BOARD.match(text, start, end):
            yield from [last] if last else []
            last = start, end
        elif last and _MOVES.match(text, start, end):
            last = last[0], end
    yield from [last] if last else []


def read(text: str, line: int, options: ReadOptions) -> Record:
    first_line, _, moves = text.strip().partition("\n")
    start, rest = fen.read(first_line, options.style), ""
    if start.style:
        rest = fen.parts(first_line)[1]
        operations = _operations(rest) if not _MOVES.match(rest) else {}
        counters = {name: operations.get(code, "") for code, name in _COUNTERS.items()}
        fen.refuse_negative_counters(counters.values())
        start = replace(
            start, **{n: int(v) for n, v in counters.items() if re.fullmatch(r"\d{1,9}", v)}
        )
        record = building.template_at(start).record(line, None)
        if operations:
            record.facts["epd"], rest = operations, ""
        if "id" in operations:
            record.facts["name"] = operations["id"]
    else:
        Position.parse(start.feen)  # This raises if it is malformed. The referee judges its styles.
        record = Record(start.feen)
    if unread := f"{rest} {moves}".strip():
        message = f"{quote(unread)} follows the position, and is not read; try --from pgn or usi"
        building.warn(record, "notation", None, line, message)
    return record


def _operations(text: str) -> dict[str, str]:
    """EPD's: each is a code and its operands, and ends at a semicolon that is not quoted."""
    found: dict[str, list[str]] = {}
    for code, operands in _OPERATION.findall(text):
        value = re.sub(r'^"([^"]*)"$', r"\1", operands.strip())
        found.setdefault(code, []).append(value)
    return {code: " ".join(values) for code, values in found.items()}


def write(record: Record) -> Written:
    board, report = exporting.playable(record, "fen")
    if not fen.has_fen(board):
        raise exporting.cannot_hold(board, "fen")
    lost = ["the moves"] if record.game_tree.length else exporting.lost_hands(board)
    board.play_main_line(record.game_tree, report.plies)
    counters = "meta.halfmove_clock", "meta.move_number", "meta.count_limit"
    left_out = exporting.left_out(record, counters)
    return Written(fen.write(board) + "\n", lost + left_out)
