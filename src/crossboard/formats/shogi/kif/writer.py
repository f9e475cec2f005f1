"""Writing KIF, which has a numbered line for each move, with its time, and KI2, which has
moves as newspapers print them, several to a line."""

import re
from contextlib import suppress
from typing import Any

from crossboard.errors import CrossboardError
from crossboard.formats import line_endings
from crossboard.formats.base import Written
from crossboard.formats.line_endings import REMARKS, RESULT, texts_under
from crossboard.formats.shogi import endings, headers, starts
from crossboard.formats.shogi.endings import Claim, Ending, Words
from crossboard.formats.shogi.export import (
    Export,
    in_numbers,
    number_of,
    perpetual_check,
    seconds_in,
)
from crossboard.formats.shogi.kif import diagram
from crossboard.formats.shogi.kif.lines import HEADER, kind_of
from crossboard.formats.shogi.kif.reader import HANDICAP, OTHER_START
from crossboard.formats.shogi.kif.scan import USUAL_KEYS
from crossboard.formats.shogi.output import (
    KifOutput,
    comments_by_node,
    kif_move,
    marked,
    safe_lines,
)
from crossboard.formats.shogi.parsed import BOOKMARKS
from crossboard.formats.text import one_line
from crossboard.kernel.tree import ROOT
from crossboard.movetext import japanese
from crossboard.notation import Action, Side, Status
from crossboard.notation.side import Winner, opponent
from crossboard.record.model import Record
from crossboard.referee.walk import ENTER, MOVE
from crossboard.rules.board import BaseBoard

_KI2_MOVES_ON_A_LINE = 6
_HELD = "comments", "variations", "variation endings", "bookmarks", "remarks", "meta.move_number"


def write_kif(record: Record) -> Written:
    return _Writer(record, "kif").write()


def write_ki2(record: Record) -> Written:
    return _Writer(record, "ki2").write()


class _Writer:
    def __init__(self, record: Record, name: str) -> None:
        self.export, self.is_kif = Export(record, name), name == "kif"
        self.board = self.export.board
        self.output = KifOutput(self.export.tree, self.export.is_timed, self.board.move_number)
        self.ki2_moves = 0
        """How many are on the line, which is yet to be ended."""
        self._add(f"#{name.upper()} version=2.0 encoding=UTF-8\n{_remarks(record.facts)}")
        self.handicap = starts.handicap_at(self.board.setup)
        self.is_handicap = bool(self.handicap) and self.board.turn == "second"
        first, second = (keys[self.is_handicap] for keys in headers.KIF.players.values())
        self.titles: dict[Side, str] = {"first": first, "second": second}

    def write(self) -> Written:
        export = self.export
        self._headers()
        self._add("手数----指手---------消費時間--\n" if self.is_kif else "\n")
        self._take_notes()
        self._moves()
        if foul := export.name_foul(_with_origin):
            self._add_move(*foul)
        self._end_game()
        while event := export.walk.step():
            if event == ENTER:
                self._variation()
        self._end_ki2_line()
        export.lost += sorted(self.output.lost)
        held = (*_HELD, "times") if self.is_kif else _HELD
        return Written(self.output.text.take(), export.left_out(held))

    # Before the moves

    def _headers(self) -> None:
        export, board = self.export, self.board
        tags, held = headers.write(export.record, headers.KIF, self.is_handicap)
        export.held |= held
        other = tags.pop(HANDICAP, "")
        for key, value in tags.items():
            if key in USUAL_KEYS:
                self.output.add(marked(f"{key}：", [value]))
                continue
            lines = [f"{one_line(key)}：{each}" for each in safe_lines(value)]
            header = HEADER.match(lines[0])
            if header and header[1] == key.strip() and {*map(kind_of, lines)} == {"header"}:
                self._add_lines(lines)
            else:
                export.held.discard(f"meta.{headers.KIF.key}")
        if self.handicap not in (None, *starts.UNNAMED_IN_KIF) and board.move_number == 1:
            self._add(f"{HANDICAP}：{self.handicap}\n")
            return
        self._add(f"{HANDICAP}：{one_line(other).strip() or OTHER_START}\n")
        self._add_lines(diagram.write(starts.layout_of(board), self.titles))
        if board.move_number > 1:
            self._add(f"手数＝{board.move_number - 1}\n")

    def _add(self, lines: str) -> None:
        if lines:
            self._end_ki2_line()
            self.output.add(lines)

    def _add_lines(self, lines: list[str]) -> None:
        self._add("".join(f"{line}\n" for line in lines))

    # The moves

    def _take_notes(self) -> None:
        tree, facts = self.export.tree, self.export.record.facts
        notes = self.output.notes = comments_by_node("*", tree)
        for node, extra in (ROOT, {BOOKMARKS: facts.get(BOOKMARKS)}), *tree.extra.items():
            bookmarks = marked("&", texts_under(extra, BOOKMARKS))
            notes[node] = notes.get(node, "") + bookmarks + _remarks(extra)
        self.export.held |= {f"meta.{k}" for k in (BOOKMARKS, REMARKS) if texts_under(facts, k)}
        self.output.add_notes(ROOT)

    def _moves(self) -> None:
        """Those of the line in hand."""
        walk, board = self.export.walk, self.board
        if self.is_kif:
            self.output.add_moves(walk, board.machine)
            return
        while walk.step() == MOVE and walk.is_playable:
            self._add_to_ki2(japanese.write(board, walk.action), board.turn)
            self._add(self.output.notes.get(walk.node, ""))

    def _variation(self) -> None:
        walk, tree, number = self.export.walk, self.export.tree, self.board.move_number
        self._add(f"\n変化：{number}手\n{marked('*', tree.openings.get(walk.node, []))}")
        self._moves()
        node, turn = walk.node, self.board.turn
        claim = line_endings.claim_of(tree.endings[node]) if node in tree.endings else None
        if not walk.is_playable:
            if claim and claim.ending.status == Status.ILLEGAL_MOVE and self._add_foul(node):
                words = self._spell(endings.FOUL_WIN, opponent(turn), opponent(turn))
                self._close(words, self.board.move_number + 1)
            else:
                self.export.lost.append("the moves of a variation from an illegal one on")
        elif node in tree.unread:
            self._unread(tree.unread[node])
        elif node in tree.endings:
            self._end_variation(claim, tree.extra.get(node, {}))

    def _add_foul(self, node: int) -> bool:
        """A line that was once the main one may end with the illegal move that lost it."""
        tree = self.export.tree
        with suppress(CrossboardError):
            text = _with_origin(self.board, Action.parse(tree.action(node)))
            if not tree.child(node):
                self._add_move(text, tree.seconds(node))
                self._add(self.output.notes.get(node, ""))
                return True
        return False

    def _add_move(self, text: str, seconds: float) -> None:
        """The board stands before it, and the walk at it."""
        if self.is_kif:
            has_fork = self.export.tree.sibling(self.export.walk.node) != 0
            self.output.add_line(self.board.move_number, text, seconds, has_fork)
        else:
            self._add_to_ki2(text, self.board.turn)

    def _add_to_ki2(self, text: str, side: Side) -> None:
        if self.ki2_moves == _KI2_MOVES_ON_A_LINE:
            self._end_ki2_line()
        self.output.add(f"{' ' if self.ki2_moves else ''}{'▲△'[side == 'second']}{text}")
        self.ki2_moves += 1

    def _end_ki2_line(self) -> None:
        if self.ki2_moves:
            self.output.add("\n")
            self.ki2_moves = 0

    # After the moves

    def _end_game(self) -> None:
        export = self.export
        if not export.walk.is_playable:
            self._add(self.output.notes.get(export.walk.node, ""))
        words = export.ending(self._spell)
        if not any(words) and export.tree.has_variations():
            # Some programs would read on into the branches.
            words = Words(summary=endings.INTERRUPTION.summary)
        self._close(words, self.board.move_number + export.has_foul, export.ending_seconds)

    def _end_variation(self, claim: Claim | None, extra: dict[str, Any]) -> None:
        words, turn = Words(), self.board.turn
        if claim:
            words = self._spell(claim.ending, claim.winner or claim.ending.winner(turn), turn)
        if claim and claim.ending is endings.REPETITION:
            words = perpetual_check(self.board, self._spell) or words
        result = extra.get(RESULT)
        seconds = seconds_in(result if isinstance(result, dict) else extra)
        self._close(words, self.board.move_number, seconds)
        if not any(words):
            self.export.lost.append("variation endings")

    def _spell(self, ending: Ending, winner: Winner | None, turn: Side) -> Words:
        if ending.status == Status.ILLEGAL_MOVE:
            ending = endings.FOUL_WIN if winner == turn else endings.FOUL_LOSS
        elif ending in endings.FORFEITS:
            ending = endings.FORFEITS[winner != turn]
        elif ending is endings.DECLARATION and winner == turn:
            ending = endings.ENTERED_KING
        if not self.is_kif:
            return Words(summary=self._summary(ending, winner))
        if ending in (endings.WIN, endings.DISCONNECTION) and winner == opponent(turn):
            # Some programs take the result from the word alone.
            return Words(endings.RESIGNATION.kif, self._summary(ending, winner), endings.NO_CAUSE)
        # KIF's word gives the cause, so its summary can be one that every program knows.
        summed = ending
        if ending in (endings.MATE, endings.TIME_UP, *endings.FORFEITS):
            summed = endings.WIN
        elif ending.kif and ending.mover is None:
            summed = endings.INTERRUPTION
        return Words(ending.kif, self._summary(summed, winner))

    def _summary(self, ending: Ending, winner: Winner | None) -> str:
        if winner is None or winner == "none":
            return "" if "{" in ending.summary else ending.summary
        return ending.summary.format(
            winner=self.titles[winner], loser=self.titles[opponent(winner)]
        )

    def _close(self, words: Words, number: int, seconds: float = 0) -> None:
        if words.word:
            self.output.add_line(number, words.word, seconds, False)
        if words.remark:
            self._add(f"# {words.remark}\n")
        if words.summary:
            self._add(f"まで{number - 1}手で{words.summary}\n")

    def _unread(self, text: str) -> None:
        """Only what this format's own reader kept: anything else could pass for a header."""
        lines = [line for line in map(str.strip, safe_lines(text)) if line]
        allowed = {"doubtful", "comment", "bookmark", "remark", "summary", "fork"}
        allowed |= {"numbered", "ending"} if self.is_kif else {"moves"}
        if allowed.issuperset(map(kind_of, lines)):
            self._add_lines(lines)
        else:
            self.export.lost.append("the unread text of a variation")


def _with_origin(board: BaseBoard, action: Action) -> str:
    """KIF's form of a move, in which the square that is left tells the pieces apart."""
    last = board.last_action
    return kif_move(*in_numbers(board, action), number_of(board, last.target if last else None))


def _remarks(notes: dict[str, Any]) -> str:
    """None of them may pass for the line that starts a file."""
    return re.sub("(?im)^#(?=KI[F2])", "# ", marked("#", texts_under(notes, REMARKS)))
