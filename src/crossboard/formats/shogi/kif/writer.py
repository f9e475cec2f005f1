"""Writing KIF, which has a numbered line for each move, with its time, and KI2, which has
moves as newspapers print them, several to a line."""

from collections.abc import Iterable
from typing import Any
from unicodedata import east_asian_width

from crossboard.formats.base import Written
from crossboard.formats.shogi import endings, headers, starts
from crossboard.formats.shogi.endings import Ending
from crossboard.formats.shogi.export import Export, Words, safe_lines
from crossboard.formats.shogi.kif import diagram
from crossboard.formats.shogi.kif.lines import HEADER, kind_of
from crossboard.formats.shogi.kif.reader import HANDICAP, OTHER_START
from crossboard.formats.shogi.parsed import BOOKMARKS, ENDING_SECONDS, note_lines
from crossboard.formats.text import one_line
from crossboard.movetext import japanese
from crossboard.notation import Side, Status
from crossboard.notation.side import Winner, opponent
from crossboard.record.annotations import Node
from crossboard.record.model import Record
from crossboard.referee.walk import Enter, Leave, walk

_KIF_MOVE_COLUMNS = 13
_KI2_MOVES_ON_A_LINE = 6
_HELD = "comments", "variations", "variation endings", "move notes", "meta.move_number"


def write_kif(record: Record) -> Written:
    return _Writer(record, "kif").write()


def write_ki2(record: Record) -> Written:
    return _Writer(record, "ki2").write()


class _Writer:
    def __init__(self, record: Record, name: str) -> None:
        self.export, self.is_kif = Export(record, name), name == "kif"
        self.board = self.export.board
        self.lines = [f"#{name.upper()} version=2.0 encoding=UTF-8"]
        self.handicap = starts.handicap_of(self.export.layout)
        self.is_handicap = bool(self.handicap) and self.board.turn == "second"
        first, second = (keys[self.is_handicap] for keys in headers.KIF.players.values())
        self.titles: dict[Side, str] = {"first": first, "second": second}
        self.spent: dict[int, int] = {}
        """By a move's number, the seconds that its side has used so far in the current line."""

    def _summary(self, ending: Ending, winner: Winner | None) -> str:
        if winner is None or winner == "none":
            return "" if "{" in ending.summary else ending.summary
        return ending.summary.format(
            winner=self.titles[winner], loser=self.titles[opponent(winner)]
        )

    def write(self) -> Written:
        export = self.export
        self._headers()
        self.lines.append("手数----指手---------消費時間--" * self.is_kif)
        export.name_last_move(lambda board, move: japanese.write(board, move, with_origin=True))
        for step in walk(self.board, export.main, len(export.actions), variations_last=True):
            if isinstance(step, Enter):
                self._enter(step)
            elif isinstance(step, Leave):
                if step.is_main:
                    self._end_game()
                else:
                    self._end_variation(step)
            elif step.action:
                self._move(
                    japanese.write(self.board, step.action, with_origin=self.is_kif), step.node
                )
            elif not step.is_main:
                export.lost.append("the moves of a variation from an illegal one on")
            elif export.foul:
                self._move(export.foul, step.node)
            else:
                self._notes(step.node.comments, _bookmarks(step.node.extra))
        held = _HELD + ("times", f"meta.{ENDING_SECONDS}") * self.is_kif
        return Written("\n".join(self.lines) + "\n", export.left_out(held))

    def _enter(self, step: Enter) -> None:
        bookmarks = _bookmarks(self.export.record.meta) if step.is_main else []
        if bookmarks:
            self.export.held.add(f"meta.{BOOKMARKS}")
        if not step.is_main:
            self.lines += ["", f"変化：{self.board.move_number}手"]
        self._notes(step.line.comments, bookmarks)

    def _end_game(self) -> None:
        export, number, turn = self.export, self.board.move_number, self.board.turn
        if export.foul:
            number, turn = number + 1, opponent(turn)
        words = export.ending(self._spell)
        if not any(words) and any(node.variations for node in export.main):
            # Some programs would read on into the branches.
            words = "", endings.INTERRUPTION.summary
        self._close(words, number, turn, export.ending_seconds)

    def _end_variation(self, step: Leave) -> None:
        line = step.line
        if step.is_whole and line.unread:
            self._unread(line.unread)
        elif step.is_whole and line.ending:
            claim, turn = endings.claim_of(line.ending), self.board.turn
            words = "", ""
            if claim:
                words = self._spell(claim.ending, claim.winner or claim.ending.winner(turn), turn)
            self._close(words, self.board.move_number, turn)
            self.export.lost += ["variation endings"] * (not any(words))

    def _headers(self) -> None:
        export = self.export
        tags, held = headers.write(export.record, headers.KIF, self.is_handicap)
        export.held |= held
        other = one_line(tags.pop(HANDICAP, "")).strip()
        for key, value in tags.items():
            lines = [f"{one_line(key)}：{each}" for each in safe_lines([value])]
            header = HEADER.match(lines[0])
            if header and header[1] == key.strip() and {*map(kind_of, lines)} == {"header"}:
                self.lines += lines
            else:
                export.held.discard(f"meta.{headers.KIF.key}")
        if self.handicap and self.board.move_number == 1:
            self.lines.append(f"{HANDICAP}：{self.handicap}")
            return
        self.lines.append(f"{HANDICAP}：{other or OTHER_START}")
        self.lines += diagram.write(export.layout, self.titles)
        if self.board.move_number > 1:
            self.lines.append(f"手数＝{self.board.move_number - 1}")

    def _spell(self, ending: Ending, winner: Winner | None, turn: Side) -> Words:
        if ending.status == Status.ILLEGAL_MOVE:
            ending = endings.FOUL_WIN if winner == turn else endings.FOUL_LOSS
        elif ending is endings.DECLARATION and winner == turn:
            ending = endings.ENTERED_KING
        # KIF's word gives the cause, so its summary can be one that every program knows.
        summed = ending
        if self.is_kif and ending in (endings.MATE, endings.TIME_UP):
            summed = endings.WIN
        elif self.is_kif and ending.kif and ending.mover is None:
            summed = endings.INTERRUPTION
        return ending.kif * self.is_kif, self._summary(summed, winner)

    def _add_move(self, text: str, number: int, side: Side, node: Node) -> None:
        """Add a move, or an ending word, to `lines`."""
        mark, last = "▲△"[side == "second"], self.lines[-1]
        if self.is_kif:
            time = self._time(text, number, node.seconds) if self.export.is_timed else ""
            self.lines.append(f"{number:4} {text}{time}{'+' * bool(node.variations)}")
        elif last.startswith(("▲", "△")) and sum(map(last.count, "▲△")) < _KI2_MOVES_ON_A_LINE:
            self.lines[-1] += f" {mark}{text}"
        else:
            self.lines.append(mark + text)

    def _time(self, text: str, number: int, seconds: float) -> str:
        if seconds % 1:
            self.export.lost.append("fractions of seconds")
        columns = sum(1 + (east_asian_width(letter) in "WF") for letter in text)
        spent = self.spent[number] = self.spent.get(number - 2, 0) + int(seconds)
        taken = "{:2}:{:02}".format(*divmod(int(seconds), 60))
        total = f"{spent // 3600:02}:{spent // 60 % 60:02}:{spent % 60:02}"
        return f"{' ' * (_KIF_MOVE_COLUMNS - columns)}({taken}/{total})"

    def _notes(self, comments: Iterable[str], bookmarks: Iterable[str] = ()) -> None:
        self.lines += note_lines(safe_lines(comments), safe_lines(bookmarks))

    def _move(self, text: str, node: Node) -> None:
        self._add_move(text, self.board.move_number, self.board.turn, node)
        self._notes(node.comments, _bookmarks(node.extra))
        if node.extra.keys() - {BOOKMARKS} or bool(node.extra) != bool(_bookmarks(node.extra)):
            self.export.lost.append("move notes")

    def _close(self, words: Words, number: int, turn: Side, seconds: float = 0) -> None:
        word, summary = words
        if word:
            self._add_move(word, number, turn, Node("", seconds))
        if summary:
            self.lines.append(f"まで{number - 1}手で{summary}")

    def _unread(self, text: str) -> None:
        """Only what this format's own reader kept: anything else could pass for a header."""
        lines = [line for line in map(str.strip, safe_lines([text])) if line]
        allowed = {"doubtful", "comment", "bookmark", "summary", "fork"}
        allowed |= {"numbered", "ending"} if self.is_kif else {"moves"}
        if allowed.issuperset(map(kind_of, lines)):
            self.lines += lines
        else:
            self.export.lost.append("the unread text of a variation")


def _bookmarks(notes: dict[str, Any]) -> list[str]:
    names = notes.get(BOOKMARKS)
    return names if isinstance(names, list) and all(isinstance(n, str) for n in names) else []
