"""Writing a game as CSA."""

from functools import partial

from crossboard.errors import ConversionError
from crossboard.formats import exporting
from crossboard.formats.base import Written
from crossboard.formats.shogi import clocks, endings, headers, starts
from crossboard.formats.shogi.csa import position
from crossboard.formats.shogi.csa.position import SIGNS
from crossboard.formats.shogi.endings import Ending, Words
from crossboard.formats.shogi.export import Export, in_numbers
from crossboard.formats.shogi.output import CsaOutput, comments_by_node, marked
from crossboard.notation import Action, Side, Status
from crossboard.notation.side import Winner
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup
from crossboard.styles import registry

_HELD = "times", "comments"
_RESIGNATION = f"%{endings.RESIGNATION.csa}"
_NAMES = "N+", "N-"
_KEYS_OF_VERSION_3 = frozenset(("TIME", "TIME+", "TIME-", "MAX_MOVES", "JISHOGI", "NOTE"))


def write(record: Record) -> Written:
    export = Export(record, "csa")
    board, output = export.board, CsaOutput(export.tree, export.is_timed)
    if board.width != 9:
        raise exporting.cannot_hold(board, "csa")
    output.notes = comments_by_node("'*", export.tree)
    output.add_notes(0)
    output.add_moves(export.walk, board.machine)
    if output.has_pass:
        raise ConversionError("csa cannot hold a pass; pcn can")
    if foul := export.name_foul(_foul):
        numbers, seconds = foul
        output.add_move(board.turn == "second", *numbers)
        output.add_time(seconds)
    if board.ply < export.tree.length:
        output.add_notes(export.tree.end())
    word, _, remark = export.ending(partial(_spell, export))
    if word:
        output.add(f"{word}\n")
        if export.ending_seconds:
            output.add_time(export.ending_seconds)
        if remark:
            output.add(f"'{remark}\n")
    head = _head(export, output.has_fractions or word == f"%{endings.MOVE_LIMIT.csa}")
    export.lost += output.lost
    return Written(head + _position(board.setup) + output.text.take(), export.left_out(_HELD))


def _head(export: Export, needs_version_3: bool) -> str:
    """The older version, which more programs read, is declared wherever it is enough."""
    tags, held = headers.write(export.record, headers.CSA, False)
    export.held |= held
    version = "V2.2"
    if needs_version_3 or not _KEYS_OF_VERSION_3.isdisjoint(tags):
        version = "V3.0"
        if "TIME" not in tags and (control := clocks.read(tags.get("TIME_LIMIT", ""))).periods():
            tags["TIME"] = control.in_figures()
            del tags["TIME_LIMIT"]
    lines = [f"'CSA encoding=UTF-8\n{version}\n"]
    for key in _NAMES:
        if key in tags:
            lines.append(marked(key, [tags.pop(key)]))
    for key, value in tags.items():
        if key.isprintable() and ":" not in key:
            lines.append(marked(f"${key}:", [value]))
        else:
            export.held.discard(f"meta.{headers.CSA.key}")
    return "".join(lines)


@registry.cached
def _position(setup: Setup) -> str:
    return "\n".join(position.write(starts.layout_of(BaseBoard(setup)))) + "\n"


def _foul(board: BaseBoard, action: Action) -> tuple[int, int, int]:
    origin, target, kind, _ = in_numbers(board, action)
    if not target:
        raise ConversionError("CSA has no way to write a pass")
    return origin, target, kind


def _foul_word(winner: Winner | None) -> str:
    return f"%{'-' if winner == 'first' else '+'}{endings.FOUL_WIN.csa}"


def _spell(export: Export, ending: Ending, winner: Winner | None, turn: Side) -> Words:
    if ending.status == Status.ILLEGAL_MOVE and (ending is endings.FOUL_WIN or winner == turn):
        return Words(_foul_word(winner))
    if ending is endings.WIN and winner in SIGNS:
        # Only a foul by the other side lets the side to move win.
        word = _foul_word(winner) if winner == turn else _RESIGNATION
        return Words(word, remark=endings.NO_CAUSE)
    word = f"%{ending.csa}" if ending.csa else ""
    is_kept = export.record.facts.get("ending") == word
    if ending is endings.MATE and not is_kept and not export.board.has_move():
        return Words(_RESIGNATION)  # Not every program takes a winner from %TSUMI.
    return Words(word)
