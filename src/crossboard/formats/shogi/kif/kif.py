"""KIF, the format of Kifu for Windows: a numbered line for each move, with its time."""

from unicodedata import east_asian_width

from crossboard.formats.base import Written
from crossboard.formats.shogi import endings
from crossboard.formats.shogi.endings import Ending
from crossboard.formats.shogi.export import Words
from crossboard.formats.shogi.kif.writer import Writer
from crossboard.formats.shogi.parsed import ENDING_SECONDS
from crossboard.movetext import japanese
from crossboard.notation import Action, Side
from crossboard.notation.side import Winner
from crossboard.record.annotations import Node
from crossboard.record.model import Record

_MOVE_COLUMNS = 13


def write(record: Record) -> Written:
    return _KifWriter(record).write()


class _KifWriter(Writer):
    name = "kif"
    move_lines = "numbered", "ending"
    holds = "times", f"meta.{ENDING_SECONDS}"
    heading = "手数----指手---------消費時間--"

    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.spent: dict[int, int] = {}
        """By a move's number, the seconds that its side has used so far in the current line."""

    def name_move(self, action: Action) -> str:
        return japanese.write(self.board, action, with_origin=True)

    def add_move(self, text: str, number: int, side: Side, node: Node) -> None:
        line = f"{number:4} {text}"
        if self.export.is_timed:
            columns = sum(1 + (east_asian_width(letter) in "WF") for letter in text)
            minutes, seconds = divmod(int(node.seconds), 60)
            spent = self.spent[number] = self.spent.get(number - 2, 0) + int(node.seconds)
            total = f"{spent // 3600:02}:{spent // 60 % 60:02}:{spent % 60:02}"
            line += f"{' ' * (_MOVE_COLUMNS - columns)}({minutes:2}:{seconds:02}/{total})"
            if node.seconds % 1:
                self.export.lost.append("fractions of seconds")
        self.lines.append(line + "+" * bool(node.variations))

    def spell(self, ending: Ending, winner: Winner | None, turn: Side) -> Words:
        """The word gives the cause, so the summary can be one that every program knows."""
        summed = ending
        if ending in (endings.MATE, endings.TIME_UP):
            summed = endings.WIN
        elif ending.kif and ending.mover is None:
            summed = endings.INTERRUPTION
        return ending.kif, self.summary(summed, winner)
