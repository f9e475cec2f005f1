"""Writing a game as CSA."""

import re

from crossboard.errors import ConversionError
from crossboard.formats import exporting
from crossboard.formats.base import Written
from crossboard.formats.shogi import endings, headers
from crossboard.formats.shogi.clocks import figure
from crossboard.formats.shogi.csa import position
from crossboard.formats.shogi.csa.position import SIGNS
from crossboard.formats.shogi.endings import Ending
from crossboard.formats.shogi.export import Export, Words, safe_lines
from crossboard.formats.shogi.parsed import ENDING_SECONDS
from crossboard.formats.shogi.starts import CODE_OF_KEY, key_of
from crossboard.movetext.japanese import numbers_of
from crossboard.movetext.matching import mover_of
from crossboard.notation import Action, Side, Status
from crossboard.notation.side import Winner
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard


def write(record: Record) -> Written:
    export = Export(record, "csa")
    board = export.board
    if export.layout.size != 9:
        raise exporting.cannot_hold(board, "csa")
    lines = [*_header_lines(export), *position.write(export.layout)]
    lines += _comment_lines(export.main.comments)
    export.name_last_move(_write_move)
    for index, node in enumerate(export.main):
        if index < len(export.actions):
            lines += [_write_move(board, export.actions[index]), *_time_lines(export, node.seconds)]
            board.push(export.actions[index])
        elif export.foul:
            lines += [export.foul, *_time_lines(export, node.seconds)]
        lines += _comment_lines(node.comments)
    if word := export.ending(_spell)[0]:
        lines += [word, *_time_lines(export, export.ending_seconds) * bool(export.ending_seconds)]
    is_new = any(re.match(r"T[0-9]+\.|\$TIME[-+:]|%MAX", line) for line in lines)
    text = "\n".join(["'CSA encoding=UTF-8", "V3.0" if is_new else "V2.2", *lines, ""])
    return Written(text, export.left_out(["times", "comments", f"meta.{ENDING_SECONDS}"]))


def _header_lines(export: Export) -> list[str]:
    tags, held = headers.write(export.record, headers.CSA, False)
    export.held |= held
    lines = []
    for key in sorted(tags, key=lambda key: (key != "N+", key != "N-")):
        if key in ("N+", "N-"):
            lines += [key + value for value in safe_lines([tags[key]])]
        elif key.isprintable() and ":" not in key:
            lines += [f"${key}:{value}" for value in safe_lines([tags[key]])]
        else:
            export.held.discard(f"meta.{headers.CSA.key}")
    return lines


def _comment_lines(comments: list[str]) -> list[str]:
    return [f"'*{line}" for line in safe_lines(comments)]


def _time_lines(export: Export, seconds: float) -> list[str]:
    if round(seconds, 3) != seconds:
        export.lost.append("fractions of milliseconds")
    return [f"T{figure(seconds)}"] * export.is_timed


def _write_move(board: BaseBoard, action: Action) -> str:
    if action.target is None or action.kind not in ("move", "capture", "drop"):
        raise ConversionError(f"csa cannot hold the move {action}; pcn can")
    origin = numbers_of(board, action.origin) if action.origin else (0, 0)
    squares = "".join(map(str, origin + numbers_of(board, action.target)))
    piece = mover_of(board, action, "CSA")
    code = CODE_OF_KEY.get(key_of(action.becomes or piece))
    if code is None or (action.becomes and key_of(action.becomes) != f"+{key_of(piece)}"):
        raise ConversionError(f"CSA has no way to write {action}")
    return SIGNS[board.turn] + squares + code


def _spell(ending: Ending, winner: Winner | None, turn: Side) -> Words:
    if ending.status == Status.ILLEGAL_MOVE and (ending is endings.FOUL_WIN or winner == turn):
        return f"%{'-' if winner == 'first' else '+'}{endings.FOUL_WIN.csa}", ""
    return f"%{ending.csa}" * bool(ending.csa), ""
