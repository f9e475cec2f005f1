"""FEN and SFEN: a position in its own tradition's words, with the counters that FEEN lacks."""

from functools import lru_cache, partial

from msgspec import Struct

from crossboard.errors import ConversionError, CrossboardError
from crossboard.kernel.fen import FenWriter
from crossboard.movetext.fen.fields import has_negative_counter as has_negative_counter
from crossboard.movetext.fen.fields import parts as parts
from crossboard.movetext.fen.fields import refuse_negative_counters as refuse_negative_counters
from crossboard.movetext.fen.fields import without_negative_counters as without_negative_counters
from crossboard.movetext.fen.reader import is_feen as is_feen
from crossboard.movetext.fen.reader import read_fen
from crossboard.notation import Piece
from crossboard.notation.side import SIDES, in_case
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import prepare
from crossboard.styles import registry
from crossboard.styles.schema import Style

TO_XIANGQI = str.maketrans("GEHSgehs", "KBNPkbnp")
_HAND_ORDER = {"chess": "QRBNP", "shogi": "RBGSNLP"}


class Start(Struct, frozen=True):
    """A FEEN with what the text said besides. `style` is None where the FEEN's letters decide."""

    feen: str
    style: Style | None = None
    halfmove_clock: int = 0
    move_number: int = 1
    second_style: Style | None = None
    """Where the second side's is not `style`."""
    count_limit: int = 0
    """In plies, if makruk's count is running. `halfmove_clock` is then the count."""


def read(text: str, style: Style | str | None = None, second: Style | str | None = None) -> Start:
    """A FEEN, FEN or SFEN. Unless it is given, a FEN's style is told by its shape and letters. The
    `second` side's counts only where the two make a game of two armies."""
    fen = read_fen(text, style, second)
    if fen is None:
        return Start(text)
    first, other = fen.setup.styles
    counters = fen.halfmove_clock, fen.move_number
    return Start(fen.setup.feen(), first, *counters, None if other is first else other, fen.limit)


def needs_shuffled_castling(text: str, style: str) -> bool:
    """Whether a FEN has rights that the style would lose, and its twin with Chess960's castling
    would keep. Stale ones are common, so the twin must have use for them all."""
    fields = text.split()
    if len(fields) < 3 or not fields[2].isalpha() or not registry.known_name(f"{style}960"):
        return False
    try:
        usual, shuffled = (read(text, name).feen.split()[0] for name in (style, f"{style}960"))
        rights = BaseBoard(
            prepare(read(text, f"{style}960").feen, *[f"{style}960"] * 2)
        ).castling_rooks()
    except CrossboardError:
        return False
    return usual != shuffled and len(rights) >= min(len(fields[2]), 4)


def has_fen(board: BaseBoard) -> bool:
    first, second = board.styles
    is_native = not board.setup.has_foreign_pieces or "'" not in board.feen()
    return registry.game_of(first, second) is not None and first.fen is not None and is_native


def write(board: BaseBoard) -> str:
    """The FEN of the board's tradition, which for shogi is an SFEN."""
    if not has_fen(board):
        pair = " against ".join(each.name for each in board.styles)
        raise ConversionError(f"{pair} has no FEN or SFEN; use the FEEN")
    text = writer_for(*board.styles).text_of(board.machine, board.move_number)
    if board.styles[0].fen == "makruk" and (count := board.counters())[0]:
        return f"{text.rsplit(' ', 3)[0]} {count[0]} {count[1]} {board.move_number}"
    return text


def is_plain(board: BaseBoard) -> bool:
    """Whether `writer_for` writes the whole of its FEN."""
    return board.styles[0].fen != "makruk"


@lru_cache(maxsize=64)
def writer_for(style: Style, second: Style) -> FenWriter:
    order = _HAND_ORDER.get(style.fen or "", "")
    pocket = [
        Piece(letter, side)
        for side, own in zip(SIDES, (style, second), strict=True)
        for letter in dict.fromkeys([*order, *(key[-1] for key in own.pieces)])
        if style.plays_from_hand or second.plays_from_hand
    ]
    return FenWriter(partial(_letters_of, (style, second)), pocket, style.fen == "shogi")


def _letters_of(styles: tuple[Style, Style], piece: Piece) -> str:
    style, letter = styles[piece.side == "second"], in_case(piece.letter, piece.side)
    key = style.key_of(piece) or ""
    if style.fen == "shogi":
        return f"+{letter}" if piece.state == "+" else letter
    if style.fen == "makruk" and key == "+P":
        return in_case("M", piece.side) + ("~" if style.captures.change_side else "")
    if style.fen == "xiangqi":
        return letter.translate(TO_XIANGQI)
    return f"+{letter}" if key.startswith("+") else f"{letter}~" if key.startswith("-") else letter
