"""Reading no more of a game than a search needs: its tags, or its moves while they may match."""

from crossboard.formats.base import Prefilter
from crossboard.formats.pgn import strict_moves, tokens
from crossboard.formats.pgn import tags as tag_fields
from crossboard.formats.pgn.lexer import Lexer
from crossboard.formats.pgn.move_reader import Source
from crossboard.formats.pgn.tag_reader import header_in
from crossboard.limits import MAX_PLIES
from crossboard.record.model import Record
from crossboard.rules.position_matcher import PositionMatcher


def lacks_a_word(lexer: Lexer, words: tuple[bytes, ...]) -> bool:
    """Whether `Prefilter.words` rule the game out. The lexer stands after its tags."""
    for word in words:
        if not _has_word(lexer.data, lexer.end, word):
            is_whole = _ends_with_result(lexer.data, len(lexer.text))
            return is_whole and lexer.text[: lexer.end].isascii()
    return False


def settled(source: Source, prefilter: Prefilter) -> Record | None:
    """What to give for the game, unless it has to be read in full."""
    declared, lexer = source.declared, Lexer(source.text, source.padded, source.index)
    # Only a full reading can say what is wrong with a game that stops short.
    if not _ends_with_result(lexer.data, len(source.text)):
        return None
    # Untagged xiangqi does not open like chess, but PlayOK's makruk does.
    is_sure = "FEN" not in declared.tags and _opens_like_chess(lexer)
    is_sure = is_sure and not _has_word(lexer.data, source.index, b"playok")
    dialect = declared.dialect
    if is_sure and prefilter.matches_moves and dialect.letters and dialect.as_wxf is None:
        lexer.end = source.index
        if _never_finds(source, lexer, prefilter):
            return prefilter.unwanted
    if not prefilter.reads_tags:
        return None
    style = dialect.style.name if is_sure and not dialect.start.second_style else None
    heading = tag_fields.heading_of(header_in(source.header).tags, style)
    return heading if prefilter.is_settled_by(heading) else None


def _ends_with_result(data: bytes, end: int) -> bool:
    while end and data[end - 1] in b" \n":
        end -= 1
    if end < 3 or data[end - 1] == ord("*"):
        return end >= 3
    return data[end - 2] in b"-/" and data[end - 1] in b"012" and data[end - 3] in b"01"


def _opens_like_chess(lexer: Lexer) -> bool:
    """Whether the first move is numbered, and is a pawn's or a knight's."""
    while (kind := lexer.next()) == tokens.COMMENT:
        pass
    if kind != tokens.NUMBER or lexer.next() != tokens.WORD:
        return False
    file = lexer.start + (lexer.data[lexer.start] == ord("N"))
    is_square = ord("a") <= lexer.data[file] <= ord("h") and lexer.data[file + 1] in b"34"
    return is_square and lexer.end == file + 2


def _has_word(data: bytes, end: int, word: bytes) -> bool:
    """In either case. It may also find the word where a sign differs by as much as a capital."""
    length, initial = len(word), word[0] | 32
    for at in range(end - length + 1):
        if data[at] | 32 == initial:
            matched = 1
            while matched < length and data[at + matched] | 32 == word[matched] | 32:
                matched += 1
            if matched == length:
                return True
    return False


def _never_finds(source: Source, lexer: Lexer, prefilter: Prefilter) -> bool:
    """It is False also at any doubt about the main line."""
    dialect = source.declared.dialect
    board, letters = source.declared.template_in(dialect).board(), dialect.letters or ()
    matcher: PositionMatcher = prefilter.matcher_from(board.setup)
    if prefilter.matches_variations and "(" in source.text:
        return False
    while matcher.visit(board.machine, 0.0):
        if (kind := _past_notes(lexer)) == tokens.RESULT:
            return lexer.next() == tokens.END
        is_played = kind == tokens.WORD and strict_moves.play(lexer, board.machine, letters, False)
        if not is_played or board.machine.state.ply > MAX_PLIES:
            return False
    return not matcher.is_found


def _past_notes(lexer: Lexer) -> int:
    while True:
        kind = lexer.next()
        if kind == tokens.OPEN and lexer.skip_variation():
            lexer.next()
        elif kind not in (tokens.NUMBER, tokens.COMMENT, tokens.NAG, tokens.SYMBOLS):
            return kind
