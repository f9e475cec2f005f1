"""A square in a tradition's own words: shogi's 7g, 76 and ７六 beside CELL's c3."""

from unicodedata import normalize

from crossboard.errors import NotationError, quote
from crossboard.movetext.japanese import FULL_WIDTH, NUMERALS, numbers_of
from crossboard.notation import Square
from crossboard.notation.square import file_name
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Size

_NUMBERED = lazy("(1[0-6](?![0-9]|$)|[1-9])(?:([1-9])|([a-p])|([一二三四五六七八九十]{1,2}))")


def read(board: BaseBoard, text: str) -> Square:
    """Shogi's squares start with a digit and CELL's with a letter, so no text is both."""
    is_shogi = any(style.notation == "japanese" for style in board.styles)
    match = _NUMBERED.fullmatch(normalize("NFKC", text)) if is_shogi else None
    if not match or (match[4] and match[4] not in NUMERALS):
        return Square.parse(text)
    file, (digit, letter, numeral) = int(match[1]), match.groups()[1:]
    rank = int(digit) if digit else ord(letter) - ord("`") if letter else NUMERALS.index(numeral)
    if file > board.width or rank > board.height:
        size = f"{board.width}×{board.height}"
        raise NotationError(f"{quote(text)} is off the {size} board", "off-board")
    return Square(board.width - file, board.height - rank)


def write(square: Square, notation: str, size: Size) -> str:
    if notation == "iccs":
        return f"{file_name(square.file)}{square.rank}"
    if notation not in ("japanese", "western", "usi"):
        return str(square)
    file, rank = numbers_of(size, square)
    if notation == "western":
        return f"{file},{rank}" if max(file, rank) > 9 else f"{file}{rank}"
    if notation == "usi":
        return f"{file}{file_name(rank - 1)}"
    return str(file).translate(FULL_WIDTH) + NUMERALS[rank]
