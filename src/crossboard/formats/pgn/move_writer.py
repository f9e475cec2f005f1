"""Writing a move text, in the export form of PGN's standard."""

import re

from crossboard.formats.line_endings import REMARKS, texts_under
from crossboard.formats.pgn import notations, wrapping
from crossboard.formats.pgn.lexer import lexer_of
from crossboard.formats.pgn.wrapping import WIDTH
from crossboard.formats.text import one_line
from crossboard.kernel.text import Text
from crossboard.kernel.tree import Tree
from crossboard.record.clock import Clocks
from crossboard.referee.walk import ENTER, MOVE, Walk
from crossboard.rules import actions
from crossboard.rules.board import BaseBoard


class MoveWriter:
    """If the game `is_timed`, each move of its main line gets what its clock then showed, or with
    no `clocks` the time that it took. `lost` names what could not be written."""

    def __init__(
        self, board: BaseBoard, tree: Tree, notation: str, is_timed: bool, clocks: Clocks | None
    ) -> None:
        self.board, self.tree, self.is_timed, self.clocks = board, tree, is_timed, clocks
        self.notation, self.text = notation, Text()
        self.san_writer = notations.san_writer(board, notation)
        self.column = self.word_start = 0
        self.needs_number = True
        self.lost: list[str] = []

    def moves(self, stop: int) -> None:
        """All that the tree holds, but for the main line's moves after the first `stop`."""
        tree, walk = self.tree, Walk(self.board, self.tree, stop)
        self._comments(tree.comments_after(0))
        while event := walk.step():
            node = walk.node
            if event == MOVE and walk.is_playable:
                self._move(walk.move)
                self._notes(node, walk.head != 0)
            elif event == MOVE:
                walk.skip_variations()  # They would pass for those of the move before.
            elif event == ENTER:
                self._word("(")
                self.needs_number = True
                self._comments(tree.openings.get(node, []))
            elif walk.head:
                self._end_variation(node, walk.is_playable)

    def remarks(self, texts: list[str]) -> None:
        for text in texts:
            for line in text.split("\n"):
                self.text.add_text(
                    f"\n%{one_line(line)}\n" if self.column else f"%{one_line(line)}\n"
                )
                self.column, self.needs_number = 0, True

    def finish(self, result: str, footer: list[str]) -> str:
        self._word(result)
        self.remarks(footer)
        if self.column:
            self.text.put(ord("\n"))
        return self.text.take()

    def _move(self, move: int) -> None:
        """Write it and play it."""
        machine, side = self.board.machine, self.board.machine.state.side
        self._begin_word()
        if self.needs_number or not side:
            self.text.number(self.board._move_number())
            self.text.add(b"... " if side else b". ")
        self.needs_number, wide = False, 0
        if self.san_writer is None or not self.san_writer.play(machine, move, self.text):
            wide = self.text.add_text(
                notations.move_name(self.board, actions.action_of(move), self.notation)
            )
            machine.push(move)
        self._end_word(wide)

    def _notes(self, node: int, is_variation: bool) -> None:
        tree = self.tree
        if tree.glyphs and node in tree.glyphs:
            for glyph in tree.glyphs[node]:
                self._word(f"${glyph}")
        if tree.openings or (tree.comments and node in tree.comments):
            self._comments(tree.comments_after(node))
        if tree.seconds(node) if is_variation else self.is_timed:
            self._time(tree.seconds(node), None if is_variation else self.clocks)
        if tree.extra and node in tree.extra:
            self.remarks(texts_under(tree.extra[node], REMARKS))

    def _time(self, seconds: float, clocks: Clocks | None) -> None:
        self._begin_word()
        if clocks is None:
            self.text.add(b"{ [%emt ")
        else:
            self.text.add(b"{ [%clk ")
            clock = clocks.running()
            clocks.spend(seconds)
            seconds = 0 if clock is None else clock.left / 1e6
        micros = int(min(seconds, 1e9) * 1e6 + 0.5)
        self.text.number(micros // 3_600_000_000)
        self.text.spell(_sixtieths(micros // 60_000_000 % 60))
        self.text.spell(_sixtieths(micros // 1_000_000 % 60))
        micros %= 1_000_000
        if micros:
            self.text.put(ord("."))
        while micros:
            self.text.put(ord("0") + micros // 100_000)
            micros = micros % 100_000 * 10
        self.text.add(b"] }")
        self._end_word(0)
        self.needs_number = True

    def _comments(self, comments: list[str]) -> None:
        for comment in comments:
            safe = comment.replace("}", ")")
            has_lines = "\n" in safe
            if has_lines or "\r" in safe:
                # The start of a new game cannot stand in a comment either.
                safe = re.sub(r'(?<=[\r\n])(?=\[Event ")', " ", safe)
            if safe != comment:
                self.lost.append("braces or tags within comments")
            longest = max(map(len, safe.split("\n"))) if has_lines else len(safe)
            if longest + len("{  }") > WIDTH:
                self._wrap(f"{{ {safe.strip()}}}")
            elif has_lines:
                self._lines(f"{{ {safe} }}".split("\n"))
            else:
                self._begin_word()
                self.text.add(b"{ ")
                wide = self.text.add_text(safe)
                self.text.add(b" }")
                self._end_word(wide)
            self.needs_number = True

    def _end_variation(self, node: int, is_whole: bool) -> None:
        text = self.tree.unread.get(node) if self.tree.unread else None
        if text and is_whole and _is_closed(text):
            self._wrap(re.sub(r"(\{[^}]*+)|(?:;|^%)([^\n]*+)", _braced, text, flags=re.MULTILINE))
        elif text or not is_whole:
            self.lost.append("the illegal end of a variation")
        if is_whole and self.tree.endings and node in self.tree.endings:
            # Other programs take a bare result there for a move, or for the end of the game.
            self._comments([f"[%result {one_line(self.tree.endings[node]).replace(']', ')')}]"])
        self._word(")")
        self.needs_number = True

    def _wrap(self, text: str) -> None:
        lines = wrapping.lines(text, self.column and self.column + 1)
        if self.column and self.column + 1 + len(lines[0]) > WIDTH:
            self.text.put(ord("\n"))
            self.column, lines = 0, wrapping.lines(text, 0)
        self._lines(lines)

    def _lines(self, lines: list[str]) -> None:
        self._word(lines[0])
        for line in lines[1:]:
            self.text.put(ord("\n"))
            self.text.add_text(line)
            self.column = len(line)

    def _word(self, word: str) -> None:
        self._begin_word()
        self._end_word(self.text.add_text(word))

    def _begin_word(self) -> None:
        if self.column:
            self.text.put(ord(" "))
        self.word_start = self.text.length

    def _end_word(self, extra_bytes: int) -> None:
        """If it does not fit, the space before it becomes a line's end."""
        width = self.text.length - self.word_start - extra_bytes
        if self.column and self.column + 1 + width > WIDTH:
            self.text.data[self.word_start - 1] = ord("\n")
            self.column = 0
        self.column += width + (self.column != 0)


def _sixtieths(number: int) -> int:
    """The `spelling` of a colon and two digits."""
    return ord(":") | ord("0") + number // 10 << 8 | ord("0") + number % 10 << 16


def _is_closed(text: str) -> bool:
    """Whether a stretch of move text could stand inside a variation and leave it open."""
    lexer = lexer_of(f"{text}\n)")
    is_closed = lexer.skip_variation() and lexer.end == len(text) + 1
    return is_closed and not re.search(r'\[\s*\w+\s*"', text)


def _braced(match: re.Match[str]) -> str:
    return match[1] or f"{{{match[2].replace('}', ')')} }}"
