"""Reading one game of KIF or KI2."""

import re
from collections import Counter
from unicodedata import normalize

from crossboard.errors import RecordError, quote
from crossboard.formats.base import Boundaries, ReadOptions
from crossboard.formats.shogi import headers, starts
from crossboard.formats.shogi.builder import JAPANESE, build
from crossboard.formats.shogi.endings import (
    REMARKS,
    SIDE_OF_TITLE,
    TITLE,
    claim_of,
    claim_of_comments,
    claim_of_word,
    with_remark,
)
from crossboard.formats.shogi.kif import diagram
from crossboard.formats.shogi.kif.lines import (
    HEADER,
    MOVE,
    NUMBER,
    Kind,
    kind_of,
    moves_start,
    word_in,
)
from crossboard.formats.shogi.kif.lines import split as split
from crossboard.formats.shogi.kif.scan import KifScanner
from crossboard.formats.shogi.parsed import Branch, ParsedGame
from crossboard.formats.shogi.scan import Step
from crossboard.formats.text import LINE
from crossboard.limits import MAX_NESTING, check_plies, read_number, too_deep
from crossboard.movetext.fen import Start
from crossboard.movetext.japanese import MARKS
from crossboard.notation import SIDES, Piece, Side
from crossboard.record.model import Record

BOUNDARIES = Boundaries()

HANDICAP = "手合割"
OTHER_START = "その他"

_TIME = re.compile(
    r"[(（]\s*+(\d++(?:\s*+[:：]\s*+\d++){1,2})([.．]\d++)?\s*+(?:[/／][\s\d:：.．]*+)?[)）]"
)
_DIGITS = re.compile(r"\d+")
_INNER_SPACE = rf"(?<=[同仝一二三四五六七八九]) (?![\d{MARKS}同仝])| (?=[左右直上引寄打成不])"
_TOKEN = re.compile(rf"(?:[{MARKS}] ?)?(?>[^\s{MARKS}]|{_INNER_SPACE})++")
_SUMMARY = re.compile(r"まで[、,\s]*+(?:(\d++)\s*+手)?\s*+(?:で|にて)?[、,\s]*+(.*)")


def read(text: str, line: int, options: ReadOptions) -> Record:
    reader = _Reader(text, line)
    reader.take_all(text, options.careful)
    return build(reader.parsed(line, options), options)


class _Reader:
    def __init__(self, text: str, line: int) -> None:
        self.scanner, self.line = KifScanner(text, line), line
        self.open = [Branch()]
        """The latest branch, after those that it leaves."""
        self.plies = 0
        self.is_under_way = self.is_misnumbered = False
        self.tags = self.scanner.tags
        self.remark = ""
        self.doubts: list[tuple[int, str]] = []
        self.handicap, self.handicap_line = "", line
        self.rows: list[tuple[int, str]] = []
        self.hands: list[Counter[Piece]] = []
        self.holds_the_rest: Side | None = None
        self.turn: Side | None = None
        self.move_number = 1

    @property
    def branch(self) -> Branch:
        return self.open[-1]

    def take_all(self, text: str, careful: bool) -> None:
        scanner = self.scanner
        while True:
            branch = self.open[-1]
            before = len(branch.steps)
            if not (branch.claim or careful) and scanner.take_usual(
                branch.steps, branch.comments, branch.number
            ):
                self.is_under_way = True
                self._count(len(branch.steps) - before)
            if not (match := LINE.search(text, scanner.at)):
                return
            scanner.move_to(match.start())
            scanner.count("lines")
            content, self.line = match[0].rstrip("\x1a").rstrip(), scanner.line
            self.take(content, kind_of(content))
            scanner.move_to(match.end())

    def parsed(self, line: int, options: ReadOptions) -> ParsedGame:
        start, tags = self._start(options.style), headers.gathered(self.tags)
        main = self.open[0]
        if main.comments and not main.claim:
            main.claim = claim_of_comments(main.comments.get(len(main.steps), []))
        return ParsedGame(start, main, line, JAPANESE, tags, doubts=self.doubts)

    def take(self, text: str, kind: Kind) -> None:
        if kind == "comment":
            self.branch.comment(text[1:])
        elif kind == "bookmark":
            self.branch.bookmarks.setdefault(len(self.branch.steps), []).append(text[1:])
        elif kind in ("numbered", "moves") or (kind == "doubtful" and self.is_under_way):
            self._moves(text, kind)
        elif kind == "worded":
            start = moves_start(text)
            self.doubts.append((self.line, f"{quote(text[:start].strip())} is kept as a comment"))
            self.branch.comment(text[:start].strip())
            self.take(text[start:], kind_of(text[start:]))
        elif kind == "ending":
            self._ending(text)
        elif kind == "summary":
            self._summary(text)
        elif kind == "fork":
            self._fork(_number_in(text))
        elif kind == "text":
            self._stray(text)
        elif kind == "remark" and (remark := text[1:].strip()) in REMARKS:
            self.remark, self.branch.claim = remark, with_remark(self.branch.claim, remark)
        elif kind == "remark":
            self.branch.remarks.setdefault(len(self.branch.steps), []).append(text[1:])
        elif kind not in ("version", "heading"):
            self._preamble(text, kind)
        may_be_title = kind in ("version", "remark", "text", "doubtful", "header")
        self.is_under_way |= not may_be_title or (kind == "header" and "：" in text)

    # Before the moves

    def _preamble(self, text: str, kind: Kind) -> None:
        header = HEADER.match(text)
        key, value = (header[1].strip(), header[2].strip()) if header else ("", "")
        if kind == "header" and self.plies and re.search(MOVE, key):
            self._stray(text)
        elif kind == "header":
            self.tags.append((key, value))
        elif kind == "handicap":
            self.handicap, self.handicap_line = value, self.line
            if value not in ("", OTHER_START) and not starts.handicap_named(value):
                self.tags.append((HANDICAP, value))
        elif kind == "hand" and diagram.is_the_rest(value):
            self.holds_the_rest = SIDE_OF_TITLE[text[:2]]
        elif kind == "hand":
            self.hands.append(diagram.read_hand(value, SIDE_OF_TITLE[text[:2]], self.line))
        elif kind == "row":
            self.rows.append((self.line, text))
        elif kind == "turn":
            self.turn = SIDE_OF_TITLE[re.findall(TITLE, text)[0]]
        elif kind == "count":
            self.move_number = self.open[0].number = _number_in(text) + 1

    def _start(self, style: str | None) -> Start:
        name, main = starts.handicap_named(self.handicap or starts.EVEN), self.open[0]
        if self.rows:
            marked = main.steps[0].side if main.steps else None
            turn = self.turn or marked or starts.handicap_layout(name or starts.EVEN).turn
            layout = diagram.read_rows(self.rows, sum(self.hands, Counter()), turn)
            if self.holds_the_rest:
                layout.give_the_rest(self.holds_the_rest)
            return layout.start(style, max(self.move_number, main.number))
        if self.holds_the_rest:
            raise RecordError("残り全部 needs a diagram of the board", ply=0).at_line(self.line)
        if name is None:
            reason = f"the handicap {quote(self.handicap)} needs a diagram of the board"
            raise RecordError(reason, ply=0).at_line(self.handicap_line)
        if name == starts.EVEN and self.turn != "second" and not any(self.hands):
            return starts.usual_start(style)
        layout = starts.handicap_layout(name)
        layout.turn, layout.hands = self.turn or layout.turn, sum(self.hands, Counter())
        return layout.start(style)

    # The moves

    def _moves(self, text: str, kind: Kind) -> None:
        rest = text if kind == "moves" else self._after_number(text)
        seconds = _seconds(rest)
        rest = " ".join(_TIME.sub("", rest).rstrip("+＋ \t\u3000").split())
        if kind != "moves" and len(re.findall(f"[{MARKS}]", rest)) < 2:
            self._add(rest, text, seconds)
            return
        for token in map(re.Match.group, _TOKEN.finditer(rest)):
            if token.rstrip(".．").isdecimal():
                continue
            if claim_of_word(word_in(token)):
                self._ending(token)
            else:
                self._add(token, token, seconds)
                seconds = 0.0

    def _add(self, move: str, source: str, seconds: float = 0.0) -> None:
        self._count()
        side = SIDES[MARKS.index(move[0]) % 2] if move and move[0] in MARKS else None
        self.branch.add(Step(move, self.line, source, side, seconds))

    def _count(self, plies: int = 1) -> None:
        self.plies += plies
        check_plies(self.plies)

    def _after_number(self, text: str) -> str:
        """The numbers tell of moves that are missing, even where the rest can be played."""
        match = NUMBER.match(text)
        if not match:
            return text
        number, branch = read_number(match[1]), self.branch
        if self.rows and not self.plies:
            branch.number = number or 1
        due = branch.number + len(branch.steps)
        if number != due and not self.is_misnumbered:
            self.is_misnumbered = True
            self.doubts.append((self.line, f"this line is numbered {number}, where {due} is due"))
        return text[match.end() :]

    def _ending(self, text: str) -> None:
        branch = self.branch
        rest = text if branch.claim and NUMBER.match(text) is None else self._after_number(text)
        if branch.claim is None:
            branch.claim, branch.ending_seconds = claim_of_word(word_in(rest)), _seconds(rest)
        branch.ending_source.append(text)

    def _summary(self, text: str) -> None:
        branch, match = self.branch, _SUMMARY.match(text)
        assert match
        branch.claim = claim_of(branch.claim.word if branch.claim else "", match[2], self.remark)
        self.remark = ""
        branch.ending_source.append(text)
        if match[2] and branch.claim is None:
            self.doubts.append((self.line, f"the ending {quote(match[2])} is not understood"))
        count = len(branch.steps)
        if match[1] and len(self.open) == 1 and not self.is_misnumbered:
            # Programs differ on whether to count an illegal move, or the moves before a diagram.
            stated, fewer = read_number(match[1]), int("反則" in match[2])
            if not (
                0 <= count - stated <= fewer or 0 < count + branch.number - stated <= fewer + 1
            ):
                self.doubts.append((self.line, f"{stated} moves are stated, but {count} are given"))

    def _fork(self, number: int) -> None:
        """A branch leaves the latest line that began before it and reaches it."""
        if not self.branch.steps:
            self._count()
        fork, self.remark = Branch(number, self.line), ""
        while len(self.open) > 1 and not 0 < number - self.branch.number <= len(self.branch.steps):
            self.open.pop()
        if len(self.open) > MAX_NESTING:
            raise too_deep()
        index = number - self.branch.number
        if 0 <= index <= len(self.branch.steps):
            self.branch.forks.setdefault(index, []).append(fork)
        else:
            doubt = f"there is no move {number} for this variation to replace, so it is left out"
            self.doubts.append((self.line, doubt))
        self.open.append(fork)

    def _stray(self, text: str) -> None:
        """Text before the moves is a title. Among them, it may be a move that was mangled."""
        if not self.plies:
            return
        if re.search(rf"{MOVE}|[(（]\d\d[)）]", text) and not self.branch.claim:
            self._add(text, text)
        else:
            self.doubts.append((self.line, f"{quote(text)} is not understood, and is skipped"))


def _number_in(text: str) -> int:
    return read_number(_DIGITS.findall(text)[0])


def _seconds(text: str) -> float:
    match = _TIME.search(text)
    if not match:
        return 0.0
    seconds = 0.0
    for part in _DIGITS.findall(match[1]):
        seconds = 60 * seconds + read_number(part)
    return seconds + float(normalize("NFKC", match[2][:7])) if match[2] else seconds
