# cython: boundscheck=True, wraparound=True, infer_types=False
"""Reading a move text: moves, comments, glyphs, variations and the result."""

import re
from itertools import islice

from msgspec import Struct

from crossboard.errors import (
    CrossboardError,
    NotationError,
    Problem,
    RecordError,
    TooLargeError,
    quote,
)
from crossboard.formats import building
from crossboard.formats.pgn import words
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.fast import FastReader
from crossboard.formats.pgn.glyphs import BEFORE_A_MOVE, glyphs_of
from crossboard.formats.pgn.scan import padded
from crossboard.formats.pgn.tokens import (
    HYPHENS,
    MORE_MOVES,
    PLAIN_RESULTS,
    RESULT,
    TOKEN,
    parentheses,
    variation_end,
)
from crossboard.formats.pgn.wrapping import unwrapped
from crossboard.limits import (
    MAX_ITEMS,
    MAX_NESTING,
    MAX_PLIES,
    check_items,
    check_plies,
    read_number,
    too_deep,
)
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.record.annotations import Line, Node, set_main_line, set_notes
from crossboard.record.commands import take_time

_NO_MOVE = r"[^\W\d]{2}[^\s\d{}();]*+|[^\w\s{}();]++|[AI]"
_PROSE = lazy(rf"(?>(?:{_NO_MOVE})\s++){{1,200}}+(?=(\d{{1,9}})\s?\.)")
_LAST_WORDS = lazy(
    r"(?i)(?:and\s++)?(?:(?:white|black|red)\s++)?"
    r"(?:resign(?:s|ed)|(?:check|stale)?mate|drawn?(?:\s++agreed)?|wins|won|lost on time)"
    r"[.!]?(?!\S)"
)
_HOLDS_RESULT = lazy(rf"[^\n]*?[;\s]{RESULT}\s*+\Z")
_SQUARE = lazy(r"[^\S\n]([a-h]?[1-8]?[x:]?[a-h][1-8][+#]?)(?![^\s{}();$!?,])")


class Source(Struct, gc=False):
    """The move text is `text[index:]`, and `data` is `padded(text)`."""

    tags: dict[str, str]
    text: str
    data: bytes
    index: int
    line: int
    careful: bool


class _Branch:
    """A line being read. Its notes are kept by ply, and become a tree only if they must."""

    def __init__(self, first_ply: int, comments: dict[int, list[str]]) -> None:
        self.first_ply, self.length = first_ply, 0
        self.line = Line(first_ply=first_ply)
        self.comments = comments
        self.glyphs: dict[int, list[int]] = {}
        self.variations: dict[int, list[Line]] = {}
        self.replaced: Action | None = None

    @property
    def last_ply(self) -> int:
        return self.first_ply + self.length - 1

    def finished(self, moves: list[tuple[str, float]]) -> Line:
        comments, glyphs, variations = self.comments.get, self.glyphs.get, self.variations.get
        self.line.comments = comments(self.first_ply - 1, [])
        self.line.nodes = [
            Node(action, seconds, comments(ply, []), glyphs(ply, []), variations(ply, []))
            for ply, (action, seconds) in enumerate(moves, self.first_ply)
        ]
        return self.line


class MoveText:
    """Plays the main line on the board, which is then the list of its moves."""

    def __init__(self, source: Source, dialect: Dialect, take_clocks: bool) -> None:
        """An error in the main line is noted in the record, and ends it. With `take_clocks`, each
        [%clk] goes to `readings` instead of its comment, for as long as every move has had one."""
        self.dialect, self.text, self.data = dialect, source.text, source.data
        self.record, self.board = building.begin(dialect.start_of(source.tags), source.line)
        self.tags, self.fast = source.tags, None
        self.numbering: int | None = 2 + (self.board.turn == "second")
        """Added to the plies played and halved, it gives the number that is due."""
        if dialect.is_cross_style and self.board.setup.numbers_plies:
            self.numbering = None
        if dialect.letters and not source.careful:
            self.fast = FastReader(self.board.machine, dialect.letters, dialect.as_wxf is not None)
            if dialect.as_wxf and not self.text.isascii():
                self.data = padded(self.text.translate(dialect.as_wxf))
        self.result: str | None = None
        self.readings: list[float] | None = [] if take_clocks else None
        self.branches: list[_Branch] = []
        self.comments: dict[int, list[str]] = {}
        """The main line's, by ply."""
        self._read(self.text, source.index)
        self.packed = building.take_moves(self.record, self.board)

    def _read(self, text: str, index: int) -> None:
        index = self._read_fast(index, self.readings, self.comments)
        if len(text) <= index + 12 and (ending := text[index:].rstrip()) in PLAIN_RESULTS:
            check_plies(self.board.ply)
            self.result = ending
            return
        depths = (depth for _, depth in parentheses(text, index))
        if text.count("(") > MAX_NESTING and max(depths, default=0) > MAX_NESTING:
            raise too_deep()
        if len(text) - index > 2 * MAX_PLIES:  # counting is quicker than playing up to the limit
            tokens = islice(TOKEN.finditer(text, index), MAX_ITEMS)
            check_plies(sum(token.lastgroup == "word" for token in tokens))
        self._plies_in_variations = self._tokens = self._counted = self._lines = 0
        self._glyphs_for_next: list[int] = []
        self._spaces_letters = False
        self.branches.append(_Branch(1, self.comments))
        self._read_tokens(index)
        self._settle_glyphs()

    def annotate(self) -> None:
        """Store the comments and variations, once the moves have their times."""
        if self.branches and self.branches[0].variations:
            set_main_line(self.record, self.branches[0].finished(self.record.moves))
        else:
            set_notes(
                self.record.meta, self.comments, self.branches[0].glyphs if self.branches else {}
            )

    def _read_fast(
        self, index: int, readings: list[float] | None, comments: dict[int, list[str]]
    ) -> int:
        if self.fast is None:
            return index
        # The fast reader does not count comments, so it takes them only where they must be few.
        few = comments if len(self.text) <= MAX_ITEMS else None
        return self.fast.run(self.text, self.data, index, self.numbering, readings, few, None)

    def _read_tokens(self, index: int) -> None:
        while True:
            branch, is_main = self.branches[-1], len(self.branches) == 1
            if not self._glyphs_for_next:
                index = self._read_fast(index, self.readings if is_main else None, branch.comments)
            branch.length = self.board.ply + 1 - branch.first_ply
            check_plies(self.board.ply + self._plies_in_variations)
            token = self._token_at(index)
            if token is None or token.lastgroup is None:
                break
            kind, index = token.lastgroup, token.end()
            start = index - len(token[0].lstrip())
            try:
                if is_main and (kind == "result" or self._is_tagged_result(token, start)):
                    self.result = token["result"] or token["word"]
                    self._read_footer(index)
                    return
                if kind == "word":
                    index = self._take_word(token["word"], start, index, branch)
                else:
                    self._take(kind, token, start, branch)
            except TooLargeError:
                raise
            except CrossboardError as error:
                ply = branch.first_ply + branch.length
                move = token["word"] if kind == "word" else None
                if is_main or isinstance(error, RecordError):
                    self._fail(error, ply if move else None, start, move)
                    return
                index = variation_end(self.text, start)
                branch.line.unread = self.text[start:index].strip()
                message = f"in a variation from ply {branch.first_ply}: {error}"
                warning = Problem("warning", error.code, ply, message, None, error.reason, move)
                building.add_warning(self.record, warning, self._line_at(start))
        if len(self.branches) > 1:
            unclosed = RecordError("a variation is never closed, so moves may be lost")
            self._fail(unclosed, None, len(self.text.rstrip()))

    def _token_at(self, index: int) -> re.Match[str] | None:
        self._tokens += 1
        check_items(self._tokens, "moves, numbers and comments")
        return TOKEN.match(self.text, index)

    def _take(self, kind: str, token: re.Match[str], start: int, branch: _Branch) -> None:
        if kind == "comment":
            raise RecordError("a comment is never closed, so moves may be lost")
        if kind == "remark" and self.result is None and _HOLDS_RESULT.match(self.text, start):
            self._warn(start, "the result is inside a ; comment, so moves may be too")
        if kind in ("closed", "remark"):
            span = token.span("comment" if kind == "closed" else kind)
            self._comment(unwrapped(self.text, *span), branch)
        elif kind in ("number", "dots"):
            self._check_number(read_number(token["number"]), token["dots"] or ".", start)
        elif kind == "nag":
            self._glyphs([read_number(token[kind])], token[0], branch, may_lead=not branch.length)
        elif kind == "symbols":
            self._glyphs(glyphs_of(token[kind]), token[0], branch)
        elif kind == "aside" and token[kind] == "(=)":  # a draw is offered
            self._comment(token[kind], branch)
        elif kind == "aside":
            self._glyphs(glyphs_of(token[kind]) or glyphs_of(token[kind][1:-1]), "", branch)
        elif kind == "open":
            self._open(branch)
        elif kind == "close" and len(self.branches) > 1:
            self._close()
        elif kind in ("close", "stray"):
            self._warn(start, f"this {token[kind][0]} closes nothing, and is skipped")

    def _take_word(self, text: str, start: int, end: int, branch: _Branch) -> int:
        """Return where it ends, which is later if it takes the next words with it."""
        square = _SQUARE.match(self.text, end) if len(text) <= 2 and text.isupper() else None
        if square and self._is_piece_letter(text, square[1], start):
            text, end = text + square[1], square.end()
        try:
            word = words.read(self.board, self.dialect, text.translate(HYPHENS))
        except NotationError:
            if text.startswith("["):
                raise RecordError(f'the tag {quote(text)} is not written [Name "value"]') from None
            prose = self._prose_at(start)
            if not prose:
                raise
            self._warn(start, f"{quote(prose.strip())} is not a move, and is kept as a comment")
            self._comment(prose, branch)
            return start + len(prose)
        if word.repair:
            self._warn(start, f"{quote(text)} is not written as a move is; {word.repair}")
        if word.action:
            self.board.push(word.action)
            branch.length += 1
            word.after[:0], self._glyphs_for_next = self._glyphs_for_next + word.before, []
            if word.action.kind == "pass" and not all(s.actions.pass_ for s in self.board.styles):
                self.record.meta["allow_pass"] = True
        self._glyphs(word.after, text, branch, may_lead=not word.action)
        return end

    def _is_piece_letter(self, letter: str, square: str, start: int) -> bool:
        """In "N f3". But N is also a novelty, D a diagram, and f3 a pawn's move."""
        if not self._is_legal(letter + square):
            return False
        is_sure = self._spaces_letters or self._follows_number(start) or not glyphs_of(letter)
        if not is_sure and self._is_legal(square):
            both = f"{letter} {square} is read as a glyph and a pawn's move"
            self._warn(start, f"{both}, not as {letter}{square}")
            return False
        self._spaces_letters = True
        return True

    def _is_legal(self, text: str) -> bool:
        try:
            self.dialect.read(self.board, text)
        except CrossboardError:
            return False
        return True

    def _follows_number(self, start: int) -> bool:
        return self.text[max(start - 20, 0) : start].rstrip().endswith((".", "…"))

    def _prose_at(self, start: int) -> str:
        """Words that stand where no move is missing: before the number that is due, or last."""
        if match := _LAST_WORDS.match(self.text, start):
            return match[0]
        match = _PROSE.match(self.text, start)
        is_due = match and self.numbering and 2 * int(match[1]) == self.board.ply + self.numbering
        is_first = not self.board.ply and not self._follows_number(start)
        return match[0] if match and (is_due or is_first) else ""

    def _is_tagged_result(self, token: re.Match[str], start: int) -> bool:
        """A forfeit's 0-0 or +/- is a result if it comes last, and the tag says the same."""
        word = token["word"]
        is_forfeit = word == "0-0" and not self.board.ply and "FEN" not in self.tags
        if not word or not (word == self.tags.get("Result") or is_forfeit):
            return False
        following = TOKEN.match(self.text, token.end())
        is_last = not following or following.lastgroup in (None, "closed", "remark")
        return is_last and not self._follows_number(start)

    def _check_number(self, number: int, dots: str, start: int) -> None:
        """The numbers tell of moves that are missing, even where the rest can be played."""
        ply = self.board.ply
        if self.numbering is None or number == (ply + self.numbering) // 2:
            return
        if "FEN" in self.tags and ply <= 2 and len(self.branches) == 1:
            # Few programs number on from a FEN's own counter, or agree on who starts a pair.
            self.numbering = 2 * number + (len(dots) > 1 or dots == "…") - ply
            return
        due, self.numbering = (ply + self.numbering) // 2, None
        self._warn(start, f"this move is numbered {number}, where {due} is due")

    def _glyphs(
        self, glyphs: list[int], text: str, branch: _Branch, may_lead: bool = False
    ) -> None:
        for glyph in glyphs:
            if may_lead and glyph in BEFORE_A_MOVE:
                self._glyphs_for_next.append(glyph)
            elif branch.length:
                branch.glyphs.setdefault(branch.last_ply, []).append(glyph)
            else:
                self._comment(text, branch)
                break

    def _settle_glyphs(self) -> None:
        """Those that no move followed belong to the last."""
        waiting, self._glyphs_for_next = self._glyphs_for_next, []
        self._glyphs(waiting, " ".join(f"${glyph}" for glyph in waiting), self.branches[-1])

    def _warn(self, index: int, message: str) -> None:
        building.warn(self.record, "notation", None, self._line_at(index), message)

    def _comment(self, text: str, branch: _Branch) -> None:
        readings = self.readings if branch is self.branches[0] else None
        if readings is not None and "[%clk" in text and len(readings) + 1 == branch.length:
            text, seconds = take_time(text, "clk")
            if seconds is not None:
                readings.append(seconds)
        if text := text.strip():
            branch.comments.setdefault(branch.last_ply, []).append(text)

    def _open(self, parent: _Branch) -> None:
        """A variation replaces the last move. One that opens another's has the same parent."""
        host = next((each for each in reversed(self.branches) if each.length), None)
        if host is None:
            raise RecordError("a variation comes before any move that it could replace")
        branch = _Branch(host.last_ply, {})
        host.variations.setdefault(host.last_ply, []).append(branch.line)
        if host is parent:
            branch.replaced = self.board.pop()
        self.branches.append(branch)

    def _close(self) -> None:
        self._settle_glyphs()
        branch = self.branches.pop()
        moves = [(str(self.board.pop()), 0.0) for _ in range(branch.length)]
        self._plies_in_variations += len(branch.finished(moves[::-1])) or 1
        if branch.replaced is not None:
            self.board.push(branch.replaced)

    def _read_footer(self, index: int) -> None:
        """After the result, comments are the game's. Other text is not, unless it is moves."""
        while (token := self._token_at(index)) and token.lastgroup in ("closed", "remark"):
            self._take(token.lastgroup, token, index, self.branches[0])
            index = token.end()
        footer = self.text[index:]
        if match := MORE_MOVES.search(footer):
            error = RecordError("moves follow the result; if they are another game, give it tags")
            self._fail(error, None, index + match.end())
        elif "{" in footer and "}" not in footer:
            self._fail(RecordError("a comment is never closed, so games may be lost"), None, index)

    def _fail(
        self, error: CrossboardError, ply: int | None, index: int, move: str | None = None
    ) -> None:
        while len(self.branches) > 1:
            self._close()
        building.fail(self.record, error, ply, self._line_at(index), move)

    def _line_at(self, index: int) -> int:
        self._lines += self.text.count("\n", self._counted, index)
        self._counted = max(index, self._counted)
        return self.record.line + self._lines
