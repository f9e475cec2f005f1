"""Games as engines are told them, one a line: `position startpos moves 7g7f 3c3d`."""

import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile

from crossboard.errors import RecordError, quote
from crossboard.formats.base import Boundaries, ReadOptions, Span, Written
from crossboard.formats.shogi import endings, starts, strict_moves
from crossboard.formats.shogi.builder import build
from crossboard.formats.shogi.endings import Ending, Words
from crossboard.formats.shogi.export import Export
from crossboard.formats.shogi.parsed import Branch, Notation, ParsedGame
from crossboard.formats.shogi.scan import Step
from crossboard.formats.text import lines_of
from crossboard.limits import MAX_PLIES, check_plies
from crossboard.movetext import fen, usi
from crossboard.notation import Side
from crossboard.notation.side import Winner
from crossboard.record.model import Record

_MOVE = r"(?:[1-9][a-i]|[a-z]\*)[1-9][a-i]"
_MOVES_AFTER_MARKS = re.compile(rf"\W++{_MOVE}", re.IGNORECASE)
_SFEN = r"[+\w]++(?:/[+\w]++){4}"
_GAME = re.compile(
    rf"(?:position|startpos|sfen)\b|{_SFEN}|(?P<moves>moves\b|{_MOVE})", re.IGNORECASE
)
_AFTER_WORDS = re.compile(
    rf"(?<![\w/+])(?:(?:position )?(?:startpos moves |sfen {_SFEN})|{_SFEN}\S* [bw] )(?P<moves>)"
)
_MOST_OTHER_WORDS = 20


BOUNDARIES = Boundaries(start=rb"[\r\n](?=position |startpos|sfen )")


def split(text: str) -> Iterator[Span]:
    """Other lines are titles, or the rest of a talk with an engine. A line of bare moves goes on
    from a position above it; with none, it is a game."""
    last: Span | None = None
    has_position = False
    for start, end in lines_of(text):
        match = _GAME.match(text, start, end) or _AFTER_WORDS.search(text, start, end)
        is_moves = match["moves"] if match else _MOVES_AFTER_MARKS.match(text, start, end)
        if last and is_moves and (has_position or not match):
            last = last[0], end
        elif match:
            yield from [last] if last else []
            last, has_position = (match.start(), end), not is_moves
    yield from [last] if last else []


def read(text: str, line: int, options: ReadOptions) -> Record:
    words = text.strip("\x1a").split(maxsplit=MAX_PLIES + _MOST_OTHER_WORDS)
    words = list(dropwhile(lambda word: word.lower() in ("position", "sfen"), words))
    length = _position_length(words)
    start, main = _start(words[:length], options.style), Branch()
    for word in dropwhile(lambda word: word.lower() == "moves", words[length:]):
        # Every move has a digit third, and no word for an ending does.
        if word[2:3].isdigit() or main.claim or not (claim := endings.claim_of_word(word)):
            main.add(Step(word, line))
        else:
            main.claim = claim
    check_plies(len(main.steps))
    notation = Notation(strict_moves.USI, usi.read, usi.as_written)
    return build(ParsedGame(start, main, line, notation), options)


def _position_length(words: list[str]) -> int:
    """How many words give the position. An SFEN may lack its last fields."""
    if not words or "/" not in words[0]:
        return int(bool(words) and words[0].lower() == "startpos")
    fields = list(takewhile(lambda word: word.lower() != "moves", words[:4]))
    return len(fields) - (len(fields) == 4 and not fields[3].isdecimal())


def _start(words: list[str], style: str | None) -> fen.Start:
    text = " ".join(words)
    if "/" not in text:
        return starts.usual_start(style)
    if fen.is_feen(text):
        raise RecordError(f"{quote(text, 100)} is not an SFEN", "bad-feen")
    by_size = "minishogi" if words[0].count("/") == 4 else "shogi"
    return fen.read(text, starts.own_style(style) or by_size)


def write(record: Record) -> Written:
    export = Export(record, "usi")
    board = export.board
    is_usual = starts.handicap_at(board.setup) == starts.EVEN and board.move_number == 1
    words = ["position", "startpos" if is_usual else f"sfen {fen.write(board)}"]
    if moves := export.name_moves(usi.write):
        words += ["moves", *moves]
    export.name_foul(None)

    def spell(ending: Ending, winner: Winner | None, turn: Side) -> Words:
        """Engines take no ending word, so only one that the file came with is written."""
        word = str(record.facts.get("ending"))
        return Words(word if endings.USI_WORDS.get(word) is ending else "")

    words.append(export.ending(spell).word)
    return Written(" ".join(words).rstrip() + "\n", export.left_out(["meta.move_number"]))
