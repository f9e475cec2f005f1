"""What a word means that is no strict move: a loosely written one, symbols for glyphs, both
joined, a forfeit or prose."""

from typing import TYPE_CHECKING

from msgspec import Struct

from crossboard.errors import CrossboardError, NotationError, RecordError, quote
from crossboard.formats.line_endings import RESULTS
from crossboard.formats.pgn import tokens
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.glyphs import BEFORE_A_MOVE, glyphs_of
from crossboard.formats.pgn.lexer import Lexer
from crossboard.formats.pgn.patterns import HYPHENS
from crossboard.formats.pgn.tags import winner_of
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard

if TYPE_CHECKING:
    from crossboard.formats.pgn.move_reader import MoveReader

_NO_MOVE = r"[^\W\d]{2}[^\s\d{}();]*+|[^\w\s{}();]++|[AI]"
_PROSE = lazy(rf"(?>(?:{_NO_MOVE})\s++){{1,200}}+(?=(\d{{1,9}})\s?\.)")
_LAST_WORDS = lazy(
    r"(?i)(?:and\s++)?(?:(?:white|black|red)\s++)?"
    r"(?:resign(?:s|ed)|(?:check|stale)?mate|drawn?(?:\s++agreed)?|wins|won|lost on time)"
    r"[.!]?(?!\S)"
)
_SQUARE = lazy(r"[^\S\n]([a-h]?[1-8]?[x:]?[a-h][1-8][+#]?)(?![^\s{}();$!?,])")
_LONGEST = 40
_CAPITAL_FILE = lazy("[A-P](?:[x:][a-p])?[0-9]")


class Word(Struct):
    action: Action | None = None
    before: list[int] = []
    """Glyphs that stand before the move."""
    after: list[int] = []
    repair: str = ""
    """What had to be changed to read it."""
    prose: str = ""


def plain_result(text: str) -> str:
    return RESULTS[winner_of(text.removesuffix("."))]


def is_forfeit(reader: "MoveReader") -> bool:
    """A forfeit's 0-0 or +/- is a result if it comes last, and the tag says the same."""
    lexer, tags = reader.lexer, reader.source.declared.tags
    is_double = lexer.token() == "0-0" and not reader.board.ply and "FEN" not in tags
    if not (is_double or lexer.token() == tags.get("Result")) or _follows_number(lexer):
        return False
    following = Lexer(lexer.text, lexer.padded, lexer.end).next()
    return following in (tokens.END, tokens.COMMENT, tokens.LINE_COMMENT, tokens.ESCAPE)


def with_its_square(reader: "MoveReader") -> str:
    """The word in hand, with the next if they are as "N f3". But N is also a novelty, D a diagram,
    and f3 a pawn's move."""
    lexer, letter = reader.lexer, reader.lexer.token()
    square = _SQUARE.match(lexer.text, lexer.end) if len(letter) <= 2 and letter.isupper() else None
    if not square or not _is_legal(reader, letter + square[1]):
        return letter
    is_sure = reader.spaces_letters or _follows_number(lexer) or not glyphs_of(letter)
    if not is_sure and _is_legal(reader, square[1]):
        both = f"{letter} {square[1]} is read as a glyph and a pawn's move"
        reader.warn(f"{both}, not as {letter}{square[1]}")
        return letter
    reader.spaces_letters, lexer.end = True, square.end()
    return letter + square[1]


def read_or_prose(reader: "MoveReader", text: str) -> Word:
    try:
        return read(reader.board, reader.dialect, text.translate(HYPHENS))
    except NotationError:
        if text.startswith("["):
            raise RecordError(f'the tag {quote(text)} is not written [Name "value"]') from None
        if not (prose := _prose(reader)):
            raise
    reader.warn(f"{quote(prose.strip())} is not a move, and is kept as a comment")
    reader.lexer.end = reader.lexer.start + len(prose)
    return Word(prose=prose.strip())


def _prose(reader: "MoveReader") -> str:
    """Words that stand where no move is missing: before the number that is due, or last."""
    lexer, ply = reader.lexer, reader.board.ply
    if match := _LAST_WORDS.match(lexer.text, lexer.start):
        return match[0]
    match = _PROSE.match(lexer.text, lexer.start)
    is_due = match and reader.checks_numbers and 2 * int(match[1]) == ply + reader.numbering
    is_first = not ply and not _follows_number(lexer)
    return match[0] if match and (is_due or is_first) else ""


def _is_legal(reader: "MoveReader", text: str) -> bool:
    try:
        reader.dialect.read(reader.board, text)
    except CrossboardError:
        return False
    return True


def _follows_number(lexer: Lexer) -> bool:
    return lexer.text[max(lexer.start - 20, 0) : lexer.start].rstrip().endswith((".", "…"))


def read(board: BaseBoard, dialect: Dialect, text: str) -> Word:
    """Raises what the word gives as a move, if it is nothing else either."""
    if text.startswith("--") and glyphs_of(text):  # It is no null move that checks.
        return Word(after=glyphs_of(text))
    try:
        return Word(dialect.read(board, text))
    except CrossboardError as error:
        refusal = error
    if len(text) > _LONGEST:
        raise refusal
    if glyphs := glyphs_of(text):
        return Word(after=glyphs)
    if text.endswith(".") and len(text) > 2:
        word = read(board, dialect, text.rstrip("."))
        word.repair = "the full stop after it is skipped"
        return word
    start = next((at for at in (2, 1) if _leads(text[:at])), 0)
    before = glyphs_of(text[:start])
    # The longest move first, so that a mark of check is not taken for half a symbol.
    for end in range(len(text), start + 1, -1):
        move, after = text[start:end], glyphs_of(text[end:])
        if not after and (end < len(text) or not before):
            continue
        try:
            action = dialect.read(board, move)
        except CrossboardError as error:
            refusal = error if isinstance(refusal, NotationError) else refusal
            continue
        if not (move.endswith("+") and glyphs_of(text[end - 1 :]) and not board.check_mark(action)):
            return Word(action, before, after)
    if isinstance(refusal, NotationError) and _CAPITAL_FILE.match(text) and text[0] not in "KQRBN":
        try:
            action = dialect.read(board, text[0].lower() + text[1:])
        except CrossboardError:
            raise refusal from None
        return Word(action, repair="it is read as a pawn's move")
    raise refusal


def _leads(text: str) -> bool:
    glyphs = glyphs_of(text)
    return (
        len(glyphs) == 1 and glyphs[0] in BEFORE_A_MOVE and not (text.isascii() and text.isalpha())
    )
