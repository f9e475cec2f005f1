"""What one word of a move text means: a move, symbols for glyphs, or both joined."""

from msgspec import Struct

from crossboard.errors import CrossboardError, NotationError
from crossboard.formats.pgn.dialects import Dialect
from crossboard.formats.pgn.glyphs import BEFORE_A_MOVE, glyphs_of
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard

_LONGEST = 40
_CAPITAL_FILE = lazy("[A-P](?:[x:][a-p])?[0-9]")


class Word(Struct):
    action: Action | None = None
    before: list[int] = []
    """Glyphs that stand before the move."""
    after: list[int] = []
    repair: str = ""
    """What had to be changed to read it."""


def read(board: BaseBoard, dialect: Dialect, text: str) -> Word:
    """Raises what the word gives as a move, if it is nothing else either."""
    if text.startswith("--") and glyphs_of(text):  # and not a null move that checks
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
