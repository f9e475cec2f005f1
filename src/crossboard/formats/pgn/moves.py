"""Reading a move text: moves, comments, glyphs, variations and the result."""

import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from crossboard.errors import CrossboardError, RecordError, TooLargeError, quote
from crossboard.formats import building
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.fast import FastReader
from crossboard.formats.pgn.scan import padded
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
from crossboard.record.annotations import Line, Node, set_main_line, set_notes
from crossboard.record.commands import take_time

SUFFIX_GLYPHS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
_GLYPHS = SUFFIX_GLYPHS | {"□": 7, "=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15}
_GLYPHS |= {"=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19}
_GLYPHS |= {"N": 146}

RESULT = r"(?:1 ?[-–:] ?0|0 ?[-–:] ?1|1/2(?: ?[-–:] ?1/2)?|½(?: ?[-–:] ?½)?|0\.5-0\.5|\*)"
_PLAIN_RESULTS = "1-0", "0-1", "1/2-1/2", "*"
_END = r"(?![^\s{}();])"
_TOKEN = re.compile(
    r"[\s\ufeff\x1a\x00]*+(?:"
    r"\{(?P<comment>[^}]*+)(?P<closed>\})?"
    r"|;(?P<remark>[^\n]*+)"
    r"|(?P<open>\()|(?P<close>\))"
    rf"|(?P<result>{RESULT}){_END}"
    r"|\$(?P<number>[0-9]++)"
    rf"|(?P<glyph>[!?]{{1,2}}|(?:{'|'.join(map(re.escape, _GLYPHS))}){_END})"
    # WXF's 17.6 is a move, though it starts as a move's number does.
    rf"|(?P<idle>(?!\d\d\.\d{_END}|0000)\d++(?:[.．…、]++|{_END})|[.…]++|e\.p\.|[,+#†‡]{_END}|(?<![^\n])%[^\n]*+)"
    r"|(?P<move>[^\s{}();]{2}[进進退平].|[^\s{}();$!?,□∞⩲⩱±∓…½\ufeff\x00]++(?:(?<=[18])\([QRBN]\)[+#]?)?|.)"
    r"|\Z)",
    re.DOTALL,
)
# A numbered move in any notation, to tell moves from a title or a footer.
NUMBERED_MOVE = (
    r"\d{1,9}\s?[.．][.…\s]{0,40}"
    r"(?:[A-Za-z]?[a-i]?[0-9]?[-x@]?[a-iA-I][0-9]|[O0]-[O0]|.{2}[进進退平]|\S\S[-+=.＋－＝]\d)"
)
_PARENTHESIS = re.compile(r"\{[^}]*+|;[^\n]*+|([()])")
_MORE_MOVES = re.compile(rf"(?<!\S){NUMBERED_MOVE}|\A\s*+(?:[KQRBN]x?[a-h][1-8]|[a-h][1-8]){_END}")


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
        self.fast = None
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
        if len(text) <= index + 12 and (ending := text[index:].rstrip()) in _PLAIN_RESULTS:
            check_plies(self.board.ply)
            self.result = ending
            return
        depths = (depth for _, depth in _parentheses(text, index))
        if text.count("(") > MAX_NESTING and max(depths, default=0) > MAX_NESTING:
            raise too_deep()
        if len(text) - index > 2 * MAX_PLIES:  # counting is quicker than playing up to the limit
            tokens = islice(_TOKEN.finditer(text, index), MAX_ITEMS)
            check_plies(sum(token.lastgroup == "move" for token in tokens))
        self._plies_in_variations = self._tokens = self._counted = self._lines = 0
        self.branches.append(_Branch(1, self.comments))
        self._read_tokens(index)

    def annotate(self) -> None:
        """Store the comments and variations, once the moves have their times."""
        if self.branches and self.branches[0].variations:
            set_main_line(self.record, self.branches[0].finished(self.record.moves))
        else:
            set_notes(self.record, self.comments, self.branches[0].glyphs if self.branches else {})

    def _read_fast(
        self, index: int, readings: list[float] | None, comments: dict[int, list[str]]
    ) -> int:
        if self.fast is None:
            return index
        # The fast reader does not count comments, so it takes them only where they must be few.
        few = comments if len(self.text) <= MAX_ITEMS else None
        return self.fast.run(self.text, self.data, index, readings, few)

    def _read_tokens(self, index: int) -> None:
        while True:
            branch = self.branches[-1]
            is_main = len(self.branches) == 1
            index = self._read_fast(index, self.readings if is_main else None, branch.comments)
            branch.length = self.board.ply + 1 - branch.first_ply
            check_plies(self.board.ply + self._plies_in_variations)
            token = self._token_at(index)
            if token is None or token.lastgroup is None:
                break
            kind, index = token.lastgroup, token.end()
            try:
                if kind == "result" and is_main:
                    self.result = token["result"]
                    self._read_footer(index)
                    return
                self._take(kind, token, branch)
            except TooLargeError:
                raise
            except CrossboardError as error:
                start, ply = token.start(kind), branch.first_ply + branch.length
                if is_main or isinstance(error, RecordError):
                    self._fail(error, ply if kind == "move" else None, start)
                    return
                index = _variation_end(self.text, start)
                branch.line.unread = self.text[start:index].strip()
                message = f"in a variation from ply {branch.first_ply}: {error}"
                building.warn(self.record, error.code, ply, self._line_at(start), message)
        if len(self.branches) > 1:
            unclosed = RecordError("a variation is never closed, so moves may be lost")
            self._fail(unclosed, None, len(self.text.rstrip()))

    def _token_at(self, index: int) -> re.Match[str] | None:
        self._tokens += 1
        check_items(self._tokens, "moves, numbers and comments")
        return _TOKEN.match(self.text, index)

    def _take(self, kind: str, token: re.Match[str], branch: _Branch) -> None:
        if kind == "move":
            if token[kind].startswith("["):
                raise RecordError(f'the tag {quote(token[kind])} is not written [Name "value"]')
            action = self.dialect.read(self.board, token[kind])
            self.board.push(action)
            if action.kind == "pass":
                self.record.meta["allow_pass"] = True
        elif kind == "comment":
            raise RecordError("a comment is never closed, so moves may be lost")
        elif kind in ("closed", "remark"):
            self._comment(token["comment" if kind == "closed" else kind], branch)
        elif kind in ("glyph", "number") and branch.length:
            glyph = _GLYPHS[token[kind]] if kind == "glyph" else read_number(token[kind])
            branch.glyphs.setdefault(branch.last_ply, []).append(glyph)
        elif kind in ("glyph", "number"):
            self._comment(token[0], branch)
        elif kind == "open":
            self._open(branch)
        elif kind == "close":
            self._close()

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
        if len(self.branches) == 1:
            raise RecordError("a ) closes no variation")
        branch = self.branches.pop()
        moves = [(str(self.board.pop()), 0.0) for _ in range(branch.length)]
        self._plies_in_variations += len(branch.finished(moves[::-1])) or 1
        if branch.replaced is not None:
            self.board.push(branch.replaced)

    def _read_footer(self, index: int) -> None:
        """After the result, comments are the game's. Other text is not, unless it is moves."""
        while (token := self._token_at(index)) and token.lastgroup in ("closed", "remark"):
            self._take(token.lastgroup, token, self.branches[0])
            index = token.end()
        footer = self.text[index:]
        if match := _MORE_MOVES.search(footer):
            error = RecordError("moves follow the result; if they are another game, give it tags")
            self._fail(error, None, index + match.end())
        elif "{" in footer and "}" not in footer:
            self._fail(RecordError("a comment is never closed, so games may be lost"), None, index)

    def _fail(self, error: CrossboardError, ply: int | None, index: int) -> None:
        while len(self.branches) > 1:
            self._close()
        building.fail(self.record, error, ply, self._line_at(index))

    def _line_at(self, index: int) -> int:
        self._lines += self.text.count("\n", self._counted, index)
        self._counted = max(index, self._counted)
        return self.record.line + self._lines


def _parentheses(text: str, index: int) -> Iterator[tuple[int, int]]:
    """Where each one is outside comments, and how deep the text is after it."""
    depth = 0
    for match in _PARENTHESIS.finditer(text, index):
        if match[1]:
            depth += 1 if match[1] == "(" else -1
            yield match.start(), depth


def _variation_end(text: str, index: int) -> int:
    return next((at for at, depth in _parentheses(text, index) if depth < 0), len(text))


def is_closed(text: str) -> bool:
    """Whether a stretch of move text could stand inside a variation and leave it open."""
    return _variation_end(text + "\n)", 0) == len(text) + 1 and not re.search(r'\[\s*\w+\s*"', text)
