"""Reading a move text into a game's tree: moves, comments, glyphs, variations and the result."""

import re

from crossboard.errors import CrossboardError, Problem, RecordError, TooLargeError, quote
from crossboard.formats import building
from crossboard.formats.line_endings import FOOTER, add_remark
from crossboard.formats.pgn import strict_moves, tokens, words, wrapping
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.glyphs import BEFORE_A_MOVE, glyphs_of
from crossboard.formats.pgn.lexer import Lexer
from crossboard.formats.pgn.patterns import MORE_MOVES, RESULT
from crossboard.formats.pgn.tag_reader import Declared, UnreadTags
from crossboard.kernel import native
from crossboard.kernel.tree import NO_MOVE
from crossboard.limits import MAX_ITEMS, MAX_NESTING, check_items, too_deep
from crossboard.patterns import lazy

_HOLDS_RESULT = lazy(rf"[^\n]*?[;\s]{RESULT}\s*+\Z")
_ENDING = lazy(r"\[%result ([^\]]++)\]")
_ESCAPED = lazy(r"(?<=\n)%[^\n]*+")
_HAS_WORDS = lazy(r"[^\W_]")
_COMMENT_AFTER = re.compile(r"[\s!?$0-9]*+\{([^}]*+)\}")


class Source:
    """One game's text, whose moves start where the lexer stands. `header` has its tags."""

    def __init__(
        self, lexer: Lexer, header: str, declared: Declared, line: int, is_careful: bool
    ) -> None:
        self.text, self.padded, self.index = lexer.text, lexer.padded, lexer.end
        self.header, self.declared, self.line, self.is_careful = header, declared, line, is_careful


class MoveReader:
    """An error in the main line is noted in the record, and ends it. The board is left after that
    line. `node` is the last move of the line in hand, or one with no move yet if it `is_opening`.

    With a `command`, which is [%clk or [%emt, the time that that gives becomes its move's seconds
    and leaves the comment, for as long as every move of the main line has been `timed`."""

    def __init__(self, source: Source, dialect: Dialect, command: bytes) -> None:
        self.source, self.dialect, self.command = source, dialect, command
        self._begin(source)
        # Added to the plies played and halved, `numbering` gives the number that is due.
        self.numbering = 2 + self.machine.state.side
        self.checks_numbers = not self.board.setup.numbers_plies
        self.node = self.timed = self.line_ends = self.counted = 0
        self.seconds, self.is_opening, self.spaces_letters = 0.0, False, False
        self.result: str | None = None
        self.glyphs_for_next: list[int] = []
        # For each open variation: its head, the node and the move that it replaces, and the
        # machine's two notes on whether the game may have ended.
        self.forks: list[tuple[int, int, int, bool, bool]] = []
        self._read()
        self._settle_glyphs()

    def _begin(self, source: Source) -> None:
        dialect, template = self.dialect, source.declared.template_in(self.dialect)
        self.record = template.record(source.line, UnreadTags(source.header, source.declared))
        self.board = template.board()
        self.tree, self.machine = self.record.game_tree, self.board.machine
        self.letters = None if source.is_careful else dialect.letters
        self.is_xiangqi, padded = dialect.as_wxf is not None, source.padded
        if self.is_xiangqi and not source.text.isascii():
            padded = native.padded(source.text.translate(dialect.as_wxf or {}))
        self.lexer = Lexer(source.text, padded, source.index)

    def _read(self) -> None:
        lexer, count = self.lexer, 0
        while kind := lexer.next():
            if (count := count + 1) > MAX_ITEMS:
                check_items(count, "moves, numbers and comments")
            if kind == tokens.WORD and self._play_strictly():
                self._add_move()
            elif kind == tokens.NUMBER:
                self._check_number()
            elif kind == tokens.COMMENT:
                self._take_comment(lexer.start + 1, lexer.end - 1)
            elif not self._take(lexer.reread() if kind in (tokens.WORD, tokens.BRACKET) else kind):
                return
        if self.forks:
            unclosed = RecordError("a variation is never closed, so moves may be lost")
            self._fail(unclosed, len(lexer.text.rstrip()))

    def _take(self, kind: int) -> bool:
        """Take any other token, and say whether the moves go on."""
        lexer = self.lexer
        if kind == tokens.OPEN:
            return self._open()
        if kind == tokens.CLOSE and self.forks:
            self._close()
        elif kind == tokens.NAG:
            self._add_glyphs([lexer.number], self.is_opening or not self.node)
        elif kind == tokens.SYMBOLS:
            self._add_glyphs(glyphs_of(lexer.token()), False)
        elif kind == tokens.NUMBER:
            self._check_number()
        elif kind == tokens.RESULT and self.forks:
            self._end_variation(words.plain_result(lexer.token()))
        elif kind == tokens.RESULT or (kind == tokens.WORD and self._is_tagged_result()):
            self.result = lexer.token().removesuffix(".")
            self._read_footer()
            return False
        elif kind == tokens.WORD:
            return self._take_word()
        elif kind == tokens.UNCLOSED:
            self._fail(RecordError("a comment is never closed, so moves may be lost"), lexer.start)
            return False
        elif kind == tokens.LINE_COMMENT:
            if _HOLDS_RESULT.match(lexer.text, lexer.start):
                self.warn("the result is inside a ; comment, so moves may be too")
            self._take_comment(lexer.start + 1, lexer.end)
        elif kind == tokens.ESCAPE:
            add_remark(self.record, self.tree, self.node, lexer.token()[1:])
        elif kind == tokens.ASIDE and lexer.token() == "(=)":  # A draw is offered.
            self._add_comment("(=)")
        elif kind == tokens.ASIDE:
            self._add_glyphs(
                glyphs_of(lexer.token()) or glyphs_of(lexer.token()[1:].rstrip(")")), False
            )
        elif kind in (tokens.CLOSE, tokens.STRAY):
            self.warn(f"this {lexer.token()[0]} closes nothing, and is skipped")
        return True

    # Moves

    def _play_strictly(self) -> bool:
        letters = self.letters
        return letters is not None and strict_moves.play(
            self.lexer, self.machine, letters, self.is_xiangqi
        )

    def _add_move(self) -> None:
        if self.is_opening:
            self.tree.set_played(self.node, self.machine)
        else:
            self.node = self.tree.add_played(self.node, self.machine, 0.0)
        self.is_opening = False
        if self.glyphs_for_next:
            self._settle_glyphs()

    def _take_word(self) -> bool:
        start = self.lexer.start
        text = words.with_its_square(self)
        try:
            word = words.read_or_prose(self, text)
        except TooLargeError:
            raise
        except CrossboardError as error:
            ply = self.board.ply + 1
            if not self.forks or isinstance(error, RecordError):
                self._fail(error, start, ply, text)
                return False
            self.lexer.end = start
            self.lexer.skip_variation()
            self.tree.unread[self.node] = self.lexer.text[start : self.lexer.end].strip()
            head = self.forks[len(self.forks) - 1][0]
            message = f"in a variation from ply {self.tree.ply(head)}: {error}"
            warning = Problem("warning", error.code, ply, message, None, error.reason, text)
            building.add_warning(self.record, warning, self._line_at(start))
            return True
        if word.repair:
            self.warn(f"{quote(text)} is not written as a move is; {word.repair}")
        self._add_comment(word.prose)
        if word.action:
            self.board.push(word.action)
            self.glyphs_for_next += word.before
            self._add_move()
            if word.action.kind == "pass" and not all(s.actions.pass_ for s in self.board.styles):
                self.record._facts["allow_pass"] = True
        self._add_glyphs(word.after, not word.action)
        return True

    def _check_number(self) -> None:
        """The numbers tell of moves that are missing, even where the rest can be played."""
        number, ply = self.lexer.number, self.machine.state.ply
        if not self.checks_numbers or number == (ply + self.numbering) >> 1:
            return
        if "FEN" in self.source.declared.tags and ply <= 2 and not self.forks:
            # Few programs number on from a FEN's own counter, or agree on who starts a pair.
            self.numbering = 2 * number + self.lexer.has_ellipsis() - ply
            return
        self.checks_numbers = False
        self.warn(f"this move is numbered {number}, where {(ply + self.numbering) >> 1} is due")

    def _is_tagged_result(self) -> bool:
        return not self.forks and words.is_forfeit(self)

    # Notes

    def _add_glyphs(self, glyphs: list[int], may_lead: bool) -> None:
        """Where there is no move for them, the token that gave them is a comment."""
        for glyph in glyphs:
            if may_lead and glyph in BEFORE_A_MOVE:
                self.glyphs_for_next.append(glyph)
            elif self.node and not self.is_opening:
                self.tree.glyphs.setdefault(self.node, []).append(glyph)
            else:
                self._add_comment(self.lexer.token())
                return

    def _settle_glyphs(self) -> None:
        """Give the last move those that were waiting for one."""
        if self.glyphs_for_next:
            waiting, self.glyphs_for_next = self.glyphs_for_next, []
            if self.node and not self.is_opening:
                self._add_glyphs(waiting, False)
            else:
                self._add_comment(" ".join([f"${glyph}" for glyph in waiting]))

    def _take_comment(self, start: int, end: int) -> None:
        text, data = self.lexer.text, self.lexer.data
        if self.forks and data[start + 1] == ord("[") and data[start + 3] == ord("r"):
            ending = _ENDING.fullmatch(text, start + 1, end - 1)
            if ending and self._end_variation(ending[1]):
                return
        is_wrapped = text[start] == " " and data[end - 1] not in b" \n"
        # Only a promoted line leaves times in a variation, and then they are written as [%emt].
        command = b"[%emt" if self.forks and self.command else self.command
        is_due = not self.is_opening if self.forks else self.timed + 1 == self.tree.length
        at = native.find_between(data, start, end, command) if command and is_due else -1
        past = self._time_at(at + len(command)) if at >= 0 else 0
        if not past or (self.forks and not self.seconds):
            self._add_comment(wrapping.part(text, data, start, end, is_wrapped))
            return
        self.tree.set_seconds(self.node, self.seconds)
        self.timed += not self.forks
        if at == start + 1 and past == end - 1 and data[start] == data[past] == ord(" "):
            return
        before = wrapping.part(text, data, start, at, is_wrapped)
        after = wrapping.part(text, data, past, end, is_wrapped)
        self._add_comment(f"{before} {after}" if before and after else before or after)

    def _time_at(self, index: int) -> int:
        """Read h:mm:ss.f] into `seconds`, and give its end, or 0 if it is no such time."""
        data, seconds, scale, parts = self.lexer.data, 0.0, 1.0, 0
        while data[index] in b" \n":
            index += 1
        while not parts or (parts < 3 and data[index] == ord(":")):
            start, parts = index + (parts > 0), parts + 1
            if (index := self.lexer.read_digits(start)) == start:
                return 0
            seconds = seconds * 60 + self.lexer.number
        if data[index] == ord("."):
            start, index = index + 1, self.lexer.read_digits(index + 1)
            for _ in range(start, index):
                scale *= 10
            seconds = (seconds * scale + self.lexer.number) / scale
        while data[index] in b" \n":
            index += 1
        self.seconds = seconds
        return index + 1 if data[index] == ord("]") else 0

    def _add_comment(self, text: str) -> None:
        if text:
            table = self.tree.openings if self.is_opening else self.tree.comments
            table.setdefault(self.node, []).append(text)

    # Variations

    def _open(self) -> bool:
        """A variation replaces the last move. One that opens another's has the same parent."""
        if not self.node:
            error = RecordError("a variation comes before any move that it could replace")
            self._fail(error, self.lexer.start)
            return False
        if len(self.forks) == MAX_NESTING:
            raise too_deep()
        machine, head = self.machine, self.tree.add(self.tree.parent(self.node), NO_MOVE, 0.0)
        replaced = 0 if self.is_opening else machine.pop()
        self.forks.append(
            (head, self.node, replaced, machine.may_have_ended, machine.may_have_ended_before)
        )
        self.node, self.is_opening = head, True
        return True

    def _close(self) -> None:
        self._settle_glyphs()
        machine = self.machine
        head, self.node, replaced, may_have_ended, may_have_ended_before = self.forks.pop()
        while machine.state.ply >= self.tree.ply(head):
            machine.pop()
        self.is_opening = not self.tree.is_move(self.node)
        if not self.is_opening:
            machine.push(replaced)
        machine.may_have_ended, machine.may_have_ended_before = (
            may_have_ended,
            may_have_ended_before,
        )

    def _end_variation(self, word: str) -> bool:
        is_kept = word != "*" and not self.is_opening
        if is_kept:
            self.tree.endings[self.node] = word
        return is_kept

    # The end

    def _read_footer(self) -> None:
        """After the result, comments are the game's. Other text is kept, unless it is moves."""
        lexer, lines = self.lexer, []
        while (kind := lexer.next()) in (tokens.COMMENT, tokens.LINE_COMMENT, tokens.ESCAPE):
            if kind == tokens.ESCAPE:
                lines.append(lexer.token()[1:])
            else:
                self._take_comment(lexer.start + 1, lexer.end - (kind == tokens.COMMENT))
        if kind:
            start = lexer.previous_end
            footer = lexer.text[start:]
            kept = [each.strip().removeprefix("%") for each in footer.split("\n")]
            lines += filter(_HAS_WORDS.search, kept)
            footer = _ESCAPED.sub(_blank, footer)
            if match := MORE_MOVES.search(footer):
                reason = "moves follow the result; if they are another game, give it tags"
                self._fail(RecordError(reason), start + match.end())
            elif "{" in footer and "}" not in footer:
                self._fail(RecordError("a comment is never closed, so games may be lost"), start)
        if lines:
            self.record._facts[FOOTER] = lines

    def _fail(
        self, error: CrossboardError, index: int, ply: int | None = None, move: str | None = None
    ) -> None:
        while self.forks:
            self._close()
        after = _COMMENT_AFTER.match(self.lexer.text, self.lexer.end) if move else None
        comment = " ".join(after[1].split()) if after else None
        building.fail(self.record, error, ply, self._line_at(index), move, comment)

    def warn(self, message: str) -> None:
        building.warn(self.record, "notation", None, self._line_at(self.lexer.start), message)

    def _line_at(self, index: int) -> int:
        self.line_ends += self.lexer.text.count("\n", self.counted, index)
        self.counted = max(index, self.counted)
        return self.source.line + self.line_ends


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
