"""Finding the games in a CSA text, and reading one."""

import re
from collections.abc import Iterator

from crossboard.errors import IllegalMoveError, NotationError, quote
from crossboard.formats.base import Boundaries, ReadOptions, Span
from crossboard.formats.shogi import endings, headers, strict_moves
from crossboard.formats.shogi.builder import build
from crossboard.formats.shogi.csa import position, scan
from crossboard.formats.shogi.csa.position import SIDE_OF_SIGN
from crossboard.formats.shogi.endings import Claim
from crossboard.formats.shogi.parsed import Branch, Notation, ParsedGame
from crossboard.formats.shogi.scan import Step
from crossboard.formats.shogi.starts import KEY_OF_CODE, key_of, piece_of
from crossboard.formats.text import past_long_game
from crossboard.limits import MAX_ITEMS, check_plies, read_number
from crossboard.movetext.japanese import square_at
from crossboard.movetext.matching import legal
from crossboard.notation import Action, Side
from crossboard.notation.side import opponent
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard

_MOVE = re.compile(rf"([-+])([0-9])([0-9])([0-9])([0-9])({'|'.join(KEY_OF_CODE)})")
BOUNDARIES = Boundaries(
    start=rb"[\r\n]/[ \t]*+(?:\r\n|\r(?=[^\n])|\n)", end=rb"[\r\n]%[-+A-Z_]++[^\r\n]*+[\r\n]++"
)

_TIME = re.compile(r"T\s*+([0-9]++)(\.[0-9]*+)?", re.IGNORECASE)
_POSITION = re.compile(r"P(?:I(?![A-Z])|[1-9]\s*+[-+*]|[-+])", re.IGNORECASE)
_VERSION = re.compile(r"V[0-9.]++$", re.IGNORECASE)
_NEXT_GAME = re.compile(r"\n/ *+\n")
_WINNERS: dict[str, Side] = {"SENTE_WIN": "first", "GOTE_WIN": "second"}
_NAME = re.compile("N[-+]", re.IGNORECASE)
_LIKE_A_MOVE = re.compile(r"[-+]\s*+\w|[-+]?[0-9]{4}[A-Z]{2}", re.IGNORECASE)
_OPENING = re.compile(f"{_VERSION.pattern}|{_NAME.pattern}|{_POSITION.pattern}", re.IGNORECASE)
_ENCODING = re.compile(r"'[^\S\n]*+(?i:(?:CSA )?encoding=)")
# A name, a header or a comment runs to the end of its line, commas and all.
_STATEMENT = re.compile(r"(?:['$]|[NI][-+]).*|[^,\s\ufeff\x1a][^,'\n]*+", re.IGNORECASE)
# What the floodgate server writes where CSA has no word.
_SERVER_SUMMARY = re.compile(r"summary:([^:]{1,40}):([^:]{1,200}) (win|lose|draw):")
_SERVER_FOULS = "uchifuzume", "oute_kaihimore", "illegal move", "oute_sennichite"


# What follows a move or a row of the board has no bearing on where games start, while it is alike.
_LINE = re.compile(
    rf"(?P<move>[-+][0-9]{{4}}|%[-+A-Za-z]).*+(?>\n(?:[-+T]|(?!{_ENCODING.pattern})').*+)*+"
    r"|(?P<row>P[1-9] *+[-+*]).*+(?>\nP.*+)*+"
    r"|[^\s\ufeff\x1a].*+"
)


def split(text: str) -> Iterator[Span]:
    start = 0
    while end := scan.usual_game_end(text, start):
        yield start, end
        start = end + len("/\n")
    yield from _split_carefully(text, start)


def _split_carefully(text: str, start: int) -> Iterator[Span]:
    """Files that were joined with no "/" are told apart by their version, names or position."""
    count, is_game, is_played = 0, False, False
    after = None  # This is where the encoding is named, which is before the version.
    for match in _LINE.finditer(text, start):
        begin, is_move = match.start(), match.lastgroup == "move"
        line = match.lastgroup or match[0].rstrip()
        count += 1
        if count > MAX_ITEMS:
            yield from past_long_game(text, start, _NEXT_GAME.search(text, begin), split)
            return
        is_opening = match.lastgroup == "row" or bool(_OPENING.match(line))
        if line == "/" or (is_opening and is_played):
            cut = begin if after is None else after
            if is_game:
                yield start, cut
            start = min(match.end() + 1, len(text)) if line == "/" else cut
            count, is_game, is_played = 0, False, False
        after = None if line[0] != "'" else begin if _ENCODING.match(line) else after
        is_game, is_played = is_game or is_opening or is_move, is_played or is_move
    if is_game:
        yield start, len(text)


def read(text: str, line: int, options: ReadOptions) -> Record:
    reader = _Reader(text, line)
    reader.take_all(text, options.careful)
    return build(reader.parsed(line, options), options)


class _Reader:
    def __init__(self, text: str, line: int) -> None:
        self.main, self.found = Branch(), scan.CsaScanner(text, line)
        self.doubts: list[tuple[int, str]] = []

    def take_all(self, text: str, careful: bool) -> None:
        found, main = self.found, self.main
        while True:
            if not (main.claim or careful):
                found.take_usual(main.steps, main.comments)
            if not (match := _STATEMENT.search(text, found.at)):
                return
            found.move_to(match.start())
            found.count("statements")
            self.take(match[0].rstrip("\ufeff\x1a").rstrip(), found.line)
            found.move_to(match.end())

    def take(self, text: str, line: int) -> None:
        main, found = self.main, self.found
        is_under_way = bool(main.steps or found.turn or found.position)
        if text[0] == "%" and (claim := endings.claim_of_word(text)):
            main.claim = main.claim or claim
        elif text[0] == "'":
            if (claim := endings.with_remark(main.claim, text[1:])) is not main.claim:
                main.claim = claim
            elif not _ENCODING.match(text):
                main.comment(text[1:].removeprefix("*"))
        elif text[0] == "$":
            key, _, value = text[1:].partition(":")
            found.tags.append((key.strip().upper(), value))
        elif text[0] == "#" and is_under_way:
            self._take_verdict(text, line)
        elif text.startswith("To_Move:") and text[8:] in SIDE_OF_SIGN:
            found.turn = SIDE_OF_SIGN[text[8:]]
        elif _NAME.match(text) or text[:2] in ("I+", "I-"):  # 81Dojo's facts about a player
            found.tags.append((text[:2].upper(), text[2:]))
        elif _POSITION.match(text) and not main.steps:
            found.position.append((line, text))
        elif text in SIDE_OF_SIGN and not main.steps:
            found.turn = SIDE_OF_SIGN[text]
        elif time := _TIME.fullmatch(text):
            seconds = read_number(time[1]) + float("0" + (time[2] or "")[:7])
            if main.claim:
                main.ending_seconds = seconds
            elif main.steps:
                main.steps[-1].seconds = round(seconds, 6)
        elif _MOVE.match(text.upper()) or (is_under_way and _LIKE_A_MOVE.match(text)):
            main.add(Step(text, line, side=SIDE_OF_SIGN.get(text[0])))
            check_plies(len(main.steps))
        elif is_under_way or _MOVE.search(text):
            self.doubts.append((line, f"{quote(text)} is not understood, and is skipped"))

    def _take_verdict(self, text: str, line: int) -> None:
        """A server gives the cause on one line, and the winner on the next."""
        main, word = self.main, text[1:].upper()
        if word in _WINNERS:
            cause = main.claim or Claim(text, endings.WIN)
            main.claim = Claim(cause.word, cause.ending, _WINNERS[word])
        elif claim := endings.claim_of_word(word):
            main.claim = main.claim or claim
        elif not main.claim:  # #WIN and #LOSE are about whoever was sent them
            self.doubts.append((line, f"{quote(text)} is not understood, and is skipped"))

    def parsed(self, line: int, options: ReadOptions) -> ParsedGame:
        main, found = self.main, self.found
        tags = headers.gathered(found.tags)
        main.claim = main.claim or _server_claim(main.comments.get(len(main.steps), []), tags)
        turn = found.turn or (main.steps[0].side if main.steps else None)
        start = position.start(found.position, turn, options.style)
        return ParsedGame(start, main, line, _NOTATION, tags, headers.CSA, self.doubts)


def _server_claim(comments: list[str], tags: headers.Tags) -> Claim | None:
    match = next(filter(None, map(_SERVER_SUMMARY.match, comments)), None)
    if not match:
        return None
    cause, name, fate = match.groups()
    claim = endings.claim_of_word(cause.replace(" ", "_"))
    ending = endings.FOUL_WIN if cause in _SERVER_FOULS else claim.ending if claim else endings.WIN
    sides = [side for sign, side in SIDE_OF_SIGN.items() if tags.get(f"N{sign}") == name]
    if fate == "draw":
        return claim
    if len(sides) != 1:
        return None
    return Claim(cause, ending, sides[0] if fate == "win" else opponent(sides[0]))


def _read_move(board: BaseBoard, text: str) -> Action:
    return legal(board, _as_written(board, text), text)


def _as_written(board: BaseBoard, text: str) -> Action:
    """A move names its piece as it is afterwards, so a promotion shows as another name."""
    match = _MOVE.fullmatch(text.upper())
    if not match:
        raise NotationError(f"{quote(text)} is not a move in CSA", "bad-action")
    target = square_at(board, int(match[4]), int(match[5]), text)
    named = piece_of(KEY_OF_CODE[match[6]], board.turn)
    if match[2] == match[3] == "0":
        return Action("drop", None, target, named)
    origin = square_at(board, int(match[2]), int(match[3]), text)
    piece = board[origin]
    if origin == target:
        raise IllegalMoveError("it starts and ends on one square").about(text)
    if (
        piece
        and piece.side == board.turn
        and key_of(named) not in (key_of(piece), f"+{key_of(piece)}")
    ):
        name = board.rule_of(piece).name
        raise IllegalMoveError(f"the piece on {origin} is a {name}", "no-piece").about(text)
    becomes = named if piece and named.state and not piece.state else None
    return Action("capture" if board[target] else "move", origin, target, None, becomes)


_NOTATION = Notation(strict_moves.CSA, _read_move, _as_written)
