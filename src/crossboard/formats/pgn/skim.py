"""Reading no more of a game than a search needs: its tags, or its moves while they may yet match.

Where that does not settle the matter this gives None, and the game is read in full.
"""

from crossboard.errors import CrossboardError
from crossboard.formats.base import Sieve, Span
from crossboard.formats.pgn import dialects, plain, scan
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.fast import FastReader
from crossboard.kernel import native
from crossboard.kernel.text import Text
from crossboard.limits import MAX_PLIES
from crossboard.record.model import Record
from crossboard.rules.board import BaseBoard
from crossboard.rules.watch import Watch


def lacking_words(text: str, spans: list[Span], words: tuple[bytes, ...]) -> set[int]:
    """Where each of a block's games starts that `Sieve.words` rules out."""
    kept = scan.padded(text)
    data = kept  # compiled, this is a pointer into the bytes
    lacking = set()
    for start, end in spans:
        moves = _past_tag_lines(data, start)
        is_usual = moves < end and data[moves] == ord("1") and _ends_with_result(data, end)
        is_lacking = is_usual and _lacks_any(data, start, moves, words)
        if is_lacking and text[start:moves].isascii():
            lacking.add(start)
    return lacking


def read(text: str, data: bytes, sieve: Sieve, style: str | None) -> Record | None:
    """`data` is the text as `scan.padded` gives it."""
    # A game that stops short may have another file's text after it, which the reader finds out.
    if not _ends_with_result(data, len(text)):
        return None
    outline = Text()
    end = start = plain._outline(text, data, outline)
    while data[start] == ord("\n"):
        start += 1
    is_chess_like = end > 0 and _opens_like_chess(data, start)
    is_chess_like = is_chess_like and not _has_word(data, 0, end, b"playok")  # its makruk does too
    if is_chess_like and sieve.watches_moves and not (sieve.watches_variations and "(" in text):
        terms = plain._terms(outline.take(), style)
        if terms is not None and _never_finds(
            sieve.watch_from(terms.setup), terms, text, data, end
        ):
            return sieve.unwanted
    if not sieve.reads_tags:
        return None
    tags = tag_fields.with_usual_names(scan.read_tags(text, data)[0])
    heading = heading_of(tags, _style(tags, style, is_chess_like))
    return heading if sieve.is_settled_by(heading) else None


def heading_of(tags: dict[str, str], style: str | None) -> Record:
    """A record of the tags alone, with no setup."""
    heading = Record("", sides={"first": {"style": style}, "second": {"style": style}})
    tag_fields.keep(heading.meta, heading.sides, tags, False)
    heading.winner = tag_fields.winner_of(tags.get("Result", ""))
    return heading


def _style(tags: dict[str, str], told: str | None, is_chess_like: bool) -> str | None:
    """The style of both sides, unless it would take the moves to be sure of it."""
    if not is_chess_like or "FEN" in tags:
        return None
    try:
        dialect = dialects.likeliest(tags, "", 0, told)
    except CrossboardError:
        return None
    return None if dialect.start.second_style else dialect.style.name


def _ends_with_result(data: bytes, end: int) -> bool:
    while end and data[end - 1] <= ord(" "):
        end -= 1
    if end < 3 or data[end - 1] == ord("*"):
        return end >= 3
    return data[end - 2] in b"-/" and data[end - 1] in b"012" and data[end - 3] in b"01"


def _opens_like_chess(data: bytes, index: int) -> bool:
    """With 1. and a pawn's or a knight's move. Untagged xiangqi does not."""
    if data[index] != ord("1") or data[index + 1] != ord("."):
        return False
    index += 2 + (data[index + 2] == ord(" "))
    index += data[index] == ord("N")
    is_square = ord("a") <= data[index] <= ord("h") and data[index + 1] in b"34"
    return is_square and data[index + 2] in b" \n"


def _past_tag_lines(data: bytes, index: int) -> int:
    while data[index] in b"[ \n":
        index = native.find_any(data, index, b"\n") if data[index] == ord("[") else index + 1
    return index


def _lacks_any(data: bytes, start: int, end: int, words: tuple[bytes, ...]) -> bool:
    for word in words:  # noqa: SIM110, since a generator is slow
        if not _has_word(data, start, end, word):
            return True
    return False


def _has_word(data: bytes, start: int, end: int, word: bytes) -> bool:
    """In either case. It may also find the word where a sign differs by as much as a capital."""
    length, initial = len(word), word[0] | 32
    for at in range(start, end - length + 1):
        if data[at] | 32 == initial:
            matched = 1
            while matched < length and data[at + matched] | 32 == word[matched] | 32:
                matched += 1
            if matched == length:
                return True
    return False


def _never_finds(watch: Watch, terms: plain.Terms, text: str, data: bytes, index: int) -> bool:
    """False also at any doubt about the main line."""
    board = BaseBoard(terms.setup, 0, 1, True)
    reader = FastReader(board.machine, terms.letters, False)
    reader.text = text
    while watch.visit(board.machine, 0.0):
        index = _next_move(data, index)
        if data[index] in b"01*":
            return len(text) < index + 12 and text[index:].rstrip() == terms.result
        is_castling = data[index] == ord("O")
        is_played = reader._castling(data, index) if is_castling else reader._movement(data, index)
        if not is_played or board.machine.state.ply > MAX_PLIES:
            return False
        index = reader.end
        while data[index] in b"!?" and text[index] in "!?":  # in the data, ? is also any non-ASCII
            index += 1
    return not watch.is_found


def _next_move(data: bytes, index: int) -> int:
    """Past spaces, numbers, glyphs, comments and variations."""
    depth = 0
    while data[index] not in b";%\0":
        character, end = data[index], index + 1
        if character == ord("{"):
            end = native.find_any(data, index, b"}")
            end += data[end] != 0
        elif character == ord("("):
            depth += 1
        elif depth:
            depth -= character == ord(")")
        elif character == ord("$") or ord("1") <= character <= ord("9"):
            while ord("0") <= data[end] <= ord("9"):
                end += 1
            if character != ord("$") and data[end] != ord("."):
                break
        elif character not in b" \n.":
            break
        index = end
    return index
