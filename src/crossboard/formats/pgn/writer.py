"""Writing a game as PGN."""

import re
from collections.abc import Iterator

from crossboard import movetext
from crossboard.errors import CrossboardError
from crossboard.formats import exporting
from crossboard.formats.base import Written
from crossboard.formats.pgn import clocks, dialects
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.tokens import is_closed
from crossboard.formats.text import one_line
from crossboard.movetext import fen
from crossboard.notation import SIDES, Status
from crossboard.record.annotations import Line, main_line
from crossboard.record.commands import time_command
from crossboard.record.model import Record
from crossboard.referee.report import Report
from crossboard.referee.start import clocks_of
from crossboard.referee.walk import Enter, Leave, walk
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import usual_setup
from crossboard.styles.schema import Style

WIDTH = 80

_HELD = {"times", "comments", "glyphs", "variations", "meta.halfmove_clock", "meta.move_number"}
_SHOWN_BY_THE_BOARD = Status.CHECKMATE, Status.STALEMATE, Status.INSUFFICIENT
_XIANGQI_FORMATS: dict[str, movetext.Notation] = {"WXF": "wxf", "CHINESE": "chinese"}


def write(record: Record) -> Written:
    board, report = exporting.playable(record, "pgn")
    style = board.styles[0]
    if not fen.has_fen(board) or style.notation == "japanese":
        raise exporting.cannot_hold(board, "pgn")
    is_xiangqi = style.notation == "wxf"
    tags, held = tag_fields.tags_of(record, "Red" if is_xiangqi else "White")
    held |= _result_tags(tags, record, report) | _clock_tags(tags, record)
    _position_tags(tags, board, style)
    notation: movetext.Notation = "san"
    if is_xiangqi:
        notation = _XIANGQI_FORMATS.get(tags.get("Format", "").upper(), "iccs")
        tags["Format"] = tags["Format"] if notation != "iccs" else "ICCS"
    main = main_line(record)
    writer = _MoveWriter(board, notation, _time_commands(record, main, "sides.periods" in held))
    if report.plies < len(main):
        writer.lost.append("the unplayed last move")
        del main.nodes[report.plies :]
    words = [*writer.words(main), tag_fields.RESULTS[report.winner]]
    header = "".join(f'[{_name(name)} "{_escaped(value)}"]\n' for name, value in tags.items())
    left_out = exporting.left_out(record, held | _HELD) + list(dict.fromkeys(writer.lost))
    return Written(f"{header}\n{_wrapped(words)}\n", left_out)


def _name(name: str) -> str:
    return re.sub(r'[\s"\[\]]', "_", one_line(name)) or "_"


def _escaped(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _result_tags(tags: dict[str, str], record: Record, report: Report) -> set[str]:
    if "Result" not in tags or tag_fields.winner_of(tags["Result"]) != report.winner:
        tags["Result"] = tag_fields.RESULTS[report.winner]
    status = report.status
    if status in tag_fields.TERMINATIONS and (record.status or status == Status.TIME_LIMIT):
        is_plain_to_see = (
            report.reason
            and status in (Status.REPETITION, Status.MOVE_LIMIT)
            and record.meta.get(tag_fields.KEY)
        )
        if tag_fields.cause_of(tags.get("Termination", "")) != status and not is_plain_to_see:
            tags["Termination"] = tag_fields.TERMINATIONS[status]
    is_said = status in (None, Status.IN_PROGRESS, *_SHOWN_BY_THE_BOARD, *tag_fields.TERMINATIONS)
    return {"result"} if is_said else set()


def _clock_tags(tags: dict[str, str], record: Record) -> set[str]:
    periods = [record.player(side).get("periods") for side in SIDES]
    if not any(periods):
        return set()
    first, second = (clocks.control_text(each) if each else "-" for each in periods)
    said = [clocks.parse_control(text) for text in clocks.controls_of(tags)]
    if (
        not first
        or not second
        or said != [clocks.parse_control(first), clocks.parse_control(second)]
    ):
        for name in "TimeControl", *clocks.SIDE_TAGS:
            tags.pop(name, None)
        if not first or not second:
            return set()
        tags |= (
            {"TimeControl": first}
            if first == second
            else dict(zip(clocks.SIDE_TAGS, (first, second), strict=True))
        )
    return {"sides.periods"}


def _position_tags(tags: dict[str, str], board: BaseBoard, style: Style) -> None:
    """Say where the game starts and in which style, unless the tags say so already."""
    position = fen.write(board)
    is_usual = position == fen.write(BaseBoard(usual_setup(style)))
    try:
        stated = fen.read(tags["FEN"], style) if "FEN" in tags else None
    except CrossboardError:
        stated = None
    if stated != fen.read(position, style):
        tags.pop("FEN", None)
        if not is_usual or style.castling == "onto-rook":
            tags |= {"SetUp": "1", "FEN": position}
        elif tags.get("SetUp") == "1":
            del tags["SetUp"]
    try:
        is_clear = dialects.likeliest(tags, "", 0, None).style is style
    except CrossboardError:
        is_clear = False
    if style.name == "xiangqi" and "Variant" not in tags:
        tags.setdefault("Game", "Chinese Chess")
    elif not is_clear or (style.name != "chess" and "Variant" not in tags):
        tags["Variant"] = style.name.capitalize()


def _time_commands(record: Record, main: Line, has_control: bool) -> list[str]:
    """What the clock showed after each move, where that gives its time; else the time itself."""
    if not exporting.is_timed(record):
        return []
    pair = clocks_of(record)
    both = [clock for clock in (pair.first, pair.second) if clock]
    has_caps = any(period.moves == 1 for clock in both for period in clock.periods)
    has_readings = any("[%clk" in comment for node in main for comment in node.comments)
    if not has_control or len(both) < 2 or has_caps or has_readings:
        return [time_command("emt", seconds) for _, seconds in record.moves]
    commands = []
    for _, seconds in record.moves:
        clock = pair.running()
        pair.spend(seconds)
        commands.append(time_command("clk", clock.seconds if clock else 0))
    return commands


class _MoveWriter:
    def __init__(self, board: BaseBoard, notation: movetext.Notation, times: list[str]) -> None:
        self.board, self.notation, self.times = board, notation, times
        self.lost: list[str] = []

    def words(self, main: Line) -> Iterator[str]:
        board, needs_number = self.board, True
        for step in walk(board, main):
            if isinstance(step, Enter):
                yield from ["("] * (not step.is_main) + list(map(self._comment, step.line.comments))
            elif isinstance(step, Leave):
                yield from self._unread(step) + [")"] * (not step.is_main)
            elif step.action:
                node, name = step.node, movetext.write_move(board, step.action, self.notation)
                if board.turn == "first" or needs_number:
                    name = f"{board.move_number}{'.' if board.turn == 'first' else '...'} {name}"
                comments = node.comments + self.times[step.ply - 1 : step.ply] * step.is_main
                yield from (name, *(f"${glyph}" for glyph in node.glyphs))
                yield from map(self._comment, comments)
                if node.seconds and not step.is_main:
                    self.lost.append("times in variations")
                needs_number = bool(comments)
                continue
            else:
                step.node.variations = []  # they would pass for those of the move before
            needs_number = True

    def _unread(self, end: Leave) -> list[str]:
        text = end.line.unread
        if text and end.is_whole and is_closed(text):
            return [text + "\n" * (";" in text)]
        if text or not end.is_whole:
            self.lost.append("the illegal end of a variation")
        return []

    def _comment(self, text: str) -> str:
        if "}" in text and "\n" not in text and "\r" not in text:
            return f"; {text}\n"
        # Neither a brace nor the start of a new game can stand in a comment.
        safe = re.sub(r'(?<=[\r\n])(?=\[Event ")', " ", text.replace("}", ")"))
        if safe != text:
            self.lost.append("braces or tags within comments")
        return f"{{ {safe} }}"


def _wrapped(words: list[str]) -> str:
    """Comments are never broken, so that they read back as they are."""
    parts, column = [], 0
    for word in words:
        if column:
            fits = column + 1 + len(word.partition("\n")[0]) <= WIDTH
            parts.append(" " if fits else "\n")
            column = column + 1 if fits else 0
        parts.append(word)
        column = len(word.rpartition("\n")[2]) + column * ("\n" not in word)
    return "".join(parts)
