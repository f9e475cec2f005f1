"""KI2: moves as newspapers print them, several to a line, with no times."""

from crossboard.formats.base import Written
from crossboard.formats.shogi.endings import Ending
from crossboard.formats.shogi.export import Words
from crossboard.formats.shogi.kif.writer import Writer
from crossboard.movetext import japanese
from crossboard.notation import Action, Side
from crossboard.notation.side import Winner
from crossboard.record.annotations import Node
from crossboard.record.model import Record

_MARKS = {"first": "▲", "second": "△"}
_MOVES_ON_A_LINE = 6


def write(record: Record) -> Written:
    return _Ki2Writer(record).write()


class _Ki2Writer(Writer):
    name = "ki2"
    move_lines = ("moves",)
    heading = ""

    def name_move(self, action: Action) -> str:
        return japanese.write(self.board, action)

    def add_move(self, text: str, number: int, side: Side, node: Node) -> None:
        last = self.lines[-1]
        if last[:1] in _MARKS.values() and sum(map(last.count, "▲△")) < _MOVES_ON_A_LINE:
            self.lines[-1] += f" {_MARKS[side]}{text}"
        else:
            self.lines.append(_MARKS[side] + text)

    def spell(self, ending: Ending, winner: Winner | None, turn: Side) -> Words:
        return "", self.summary(ending, winner)
