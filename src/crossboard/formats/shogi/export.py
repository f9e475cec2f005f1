"""What the shogi writers share: the moves to write, the word to end on, and what is left out."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from crossboard.errors import ConversionError
from crossboard.formats import exporting
from crossboard.formats.line_endings import ENDING_SECONDS
from crossboard.formats.shogi import endings, starts
from crossboard.formats.shogi.endings import Ending, Words
from crossboard.kernel import numbering
from crossboard.movetext import fen
from crossboard.movetext.japanese import numbers_of
from crossboard.movetext.matching import mover_of
from crossboard.notation import SIDES, Action, Side, Square, Status
from crossboard.notation.side import Winner, opponent
from crossboard.record.model import Record
from crossboard.referee.walk import MOVE, Walk
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings import automatic
from crossboard.rules.setup import Setup
from crossboard.styles import registry

T = TypeVar("T")

Speller = Callable[[Ending, Winner | None, Side], Words]
"""Is given the ending, the winner and the side to move."""
Result = tuple[Status | None, Winner | None, bool]

_SIZES = {"shogi": 9, "minishogi": 5}


class Export:
    """A record on its way out. `board` stands at the setup until the `walk` takes it to the end
    of the main line, where the other methods need it."""

    def __init__(self, record: Record, format_name: str) -> None:
        self.record = record
        self.board, self._report = exporting.playable(record, format_name)
        if not _is_plain_shogi(self.board.setup):
            raise exporting.cannot_hold(self.board, format_name)
        self.is_timed = exporting.is_timed(record)
        self.held: set[str] = set()
        self.lost: list[str] = []
        self.ending_seconds, self.has_foul = seconds_in(record.facts), False
        self.tree = record.game_tree
        self.walk = Walk(self.board, self.tree, self._report.plies, variations_last=True)

    def name_moves(self, write: Callable[[BaseBoard, Action], str]) -> list[str]:
        """Those of the main line."""
        walk, names = self.walk, []
        while walk.step() == MOVE and walk.is_playable:
            names.append(write(self.board, walk.action))
        return names

    def name_foul(self, write: Callable[[BaseBoard, Action], T] | None) -> tuple[T, float] | None:
        """The illegal move that lost the game, if there is one and it has a name, and its seconds.
        A move on which the flag fell was never made, and no format has a place for it."""
        if self._report.plies == self.tree.length:
            return None
        text, seconds = self.tree.main_line(self._report.plies)[0]
        if write and self._report.status == Status.ILLEGAL_MOVE:
            with suppress(ConversionError):
                name = write(self.board, Action.parse(text))
                self.has_foul = True
                return name, seconds
        self.ending_seconds = seconds
        self.lost.append(f"the last move, {text}, which was not played")
        return None

    def ending(self, spell: Speller) -> Words:
        """The words that read back as the record's result; the file's own, if they still do."""
        record, report, turn = self.record, self._report, self.board.turn
        status = None if report.status == Status.IN_PROGRESS else report.status
        declares = record.facts.get("declaration") in (24, 27)
        if self.has_foul:
            self.held.add("result")
            return spell(endings.FOUL_WIN, report.winner, opponent(turn))
        if status == Status.REPETITION and (words := perpetual_check(self.board, spell)):
            self.held.add("result")
            return words
        word = record.facts.get("ending")
        kept = endings.claim_of(word) if isinstance(word, str) else None
        wanted, stated = (status, report.winner, declares), (record.status, record.winner, declares)
        likely = endings.giving(status) if status or report.winner else ()
        for ending in [kept.ending, *likely] if kept else likely:
            words = spell(ending, report.winner or ending.winner(turn), turn)
            if any(words) and self._read_back(words) in (wanted, stated):
                self.held |= {"result", "meta.declaration"}
                return words
        shown = automatic(self.board)
        if self._read_back(Words()) == wanted or (shown and status == shown.status):
            self.held.add("result")
        elif report.winner:
            plain = endings.DRAW if report.winner == "none" else endings.WIN
            if any(words := spell(plain, report.winner, turn)):
                self.held.add("result")
                self.lost += ["the cause of the result"] if status else []
                return words
            self.lost.append("the result")
        return Words()

    def _read_back(self, words: Words) -> Result:
        scratch = Record(self.record.setup)
        rule = 24 if self.record.facts.get("declaration") == 24 else 27
        endings.settle(scratch, self.board, endings.claim_of(*words), rule)
        return scratch.status, scratch.winner, "declaration" in scratch.facts

    def left_out(self, held: Iterable[str]) -> list[str]:
        parts = exporting.left_out(self.record, self.held.union(held))
        return list(dict.fromkeys(parts + self.lost)) if self.lost else parts


def seconds_in(notes: dict[str, Any]) -> float:
    """The time of a line's ending, if the notes have one."""
    seconds = notes.get(ENDING_SECONDS)
    return seconds if isinstance(seconds, int | float) and 0 < seconds < 1e9 else 0


def perpetual_check(board: BaseBoard, spell: Speller) -> Words | None:
    """The words for a loss by it. They are a foul's, as other programs take 千日手 for a draw."""
    shown = automatic(board)
    if not shown or shown.status != Status.REPETITION or shown.winner == "none":
        return None
    words = spell(endings.FOUL_WIN, shown.winner, board.turn)
    return words._replace(remark=endings.PERPETUAL_CHECK)


@registry.cached
def _is_plain_shogi(setup: Setup) -> bool:
    board = BaseBoard(setup)
    return (
        fen.has_fen(board)
        and board.width == board.height == _SIZES.get(board.styles[0].name)
        and all(
            piece.side == side and str(piece).upper() in starts.HAND_ORDER
            for side in SIDES
            for piece in board.hand(side)
        )
    )


def in_numbers(board: BaseBoard, action: Action) -> tuple[int, int, int, bool]:
    """As `numbering.last_move` gives it, an action that is yet to be played and may be illegal."""
    if action.target is None:
        return 0, 0, 0, False
    key = starts.key_of(mover_of(board, action, "shogi"))
    arrives = starts.key_of(action.becomes) if action.becomes else key
    is_named = arrives in starts.CODE_OF_KEY and (not action.becomes or arrives == f"+{key}")
    if action.kind not in ("move", "capture", "drop") or not is_named:
        raise ConversionError(f"shogi has no way to write {action}")
    origin, target = number_of(board, action.origin), number_of(board, action.target)
    return origin, target, numbering.kind_named(arrives), bool(action.becomes)


def number_of(board: BaseBoard, square: Square | None) -> int:
    file, rank = numbers_of(board, square) if square else (0, 0)
    return 10 * file + rank
