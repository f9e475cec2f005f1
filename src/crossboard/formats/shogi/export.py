"""What the shogi writers share: the moves to write, the word to end on, and what is left out."""

from collections.abc import Callable, Iterable

from crossboard.errors import ConversionError
from crossboard.formats import exporting
from crossboard.formats.shogi import endings, starts
from crossboard.formats.shogi.endings import Ending
from crossboard.formats.shogi.parsed import ENDING_SECONDS
from crossboard.formats.text import one_line
from crossboard.movetext import fen
from crossboard.notation import SIDES, Action, Side, Status
from crossboard.notation.side import Winner, opponent
from crossboard.record.annotations import main_line
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import automatic

Words = tuple[str, str]
"""The word in place of a move, and the summary after it. Either may be empty."""
Speller = Callable[[Ending, Winner | None, Side], Words]
"""Is given the ending, the winner and the side to move."""
Result = tuple[Status | None, Winner | None, bool]

_SIZES = {"shogi": 9, "minishogi": 5}


class Export:
    """A record on its way out. `board` stands at the setup, for the writer to play on."""

    def __init__(self, record: Record, format_name: str) -> None:
        self.record = record
        self.board, self._report = exporting.playable(record, format_name)
        if not _is_plain_shogi(self.board):
            raise exporting.cannot_hold(self.board, format_name)
        self.layout = starts.layout_of(self.board)
        self.main = main_line(record)
        self.is_timed = exporting.is_timed(record)
        self.held: set[str] = set()
        self.lost: list[str] = []
        self.end = self.board.copy()
        self.end.push_all(record.moves, self._report.plies)
        self.actions = list(map(Action.parse, self.end.played()))
        """The moves that were played, as the rules spell them."""
        seconds = record.meta.get(ENDING_SECONDS)
        self.ending_seconds = (
            seconds if isinstance(seconds, int | float) and 0 < seconds < 1e9 else 0
        )
        self.foul = ""

    def name_last_move(self, write: Callable[[BaseBoard, Action], str] | None) -> None:
        """Set `foul` to the illegal move that lost the game, if there is one and it has a name.
        A move on which the flag fell was never made, and no format has a place for it."""
        if len(self.actions) == len(self.main):
            return
        last = self.main[-1]
        if write and self._report.status == Status.ILLEGAL_MOVE:
            try:
                self.foul = write(self.end, Action.parse(last.action))
                return
            except ConversionError:
                pass
        self.ending_seconds = last.seconds
        self.lost.append(f"the last move, {last.action}, which was not played")

    def ending(self, spell: Speller) -> Words:
        """The words that read back as the record's result; the file's own, if they still do."""
        record, report, turn = self.record, self._report, self.end.turn
        status = None if report.status == Status.IN_PROGRESS else report.status
        declares = record.meta.get("declaration") in (24, 27)
        if self.foul:
            self.held.add("result")
            return spell(endings.FOUL_WIN, report.winner, opponent(turn))
        word = record.meta.get("ending")
        kept = endings.claim_of(word) if isinstance(word, str) else None
        wanted, stated = (status, report.winner, declares), (record.status, record.winner, declares)
        likely = [e for e in endings.ENDINGS if e.status == status and (status or report.winner)]
        for ending in [kept.ending, *likely] if kept else likely:
            words = spell(ending, report.winner or ending.winner(turn), turn)
            if any(words) and self._read_back(words) in (wanted, stated):
                self.held |= {"result", "meta.declaration"}
                return words
        shown = automatic(self.end)
        if self._read_back(("", "")) == wanted or (shown and status == shown.status):
            self.held.add("result")
        elif report.winner:
            plain = endings.DRAW if report.winner == "none" else endings.WIN
            if any(words := spell(plain, report.winner, turn)):
                self.held.add("result")
                self.lost += ["the cause of the result"] * bool(status)
                return words
            self.lost.append("result")
        return "", ""

    def _read_back(self, words: Words) -> Result:
        scratch = Record(self.record.setup)
        rule = 24 if self.record.meta.get("declaration") == 24 else 27
        endings.settle(scratch, self.end, endings.claim_of(*words), rule)
        return scratch.status, scratch.winner, "declaration" in scratch.meta

    def left_out(self, held: Iterable[str]) -> list[str]:
        parts = exporting.left_out(self.record, {*held, *self.held})
        return list(dict.fromkeys(parts + self.lost))


def _is_plain_shogi(board: BaseBoard) -> bool:
    size = _SIZES.get(board.styles[0].name)
    return (
        fen.has_fen(board)
        and board.width == board.height == size
        and all(
            piece.side == side and str(piece).upper() in starts.HAND_ORDER
            for side in SIDES
            for piece in board.hand(side)
        )
    )


def safe_lines(texts: Iterable[str]) -> list[str]:
    """A user's texts as lines, none of which can end early."""
    return [
        "\t".join(map(one_line, line.split("\t"))).rstrip()
        for text in texts
        for line in text.split("\n")
    ]
