"""FEN and SFEN: a position in its own tradition's words, with the counters that FEEN lacks."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial

from msgspec import Struct

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.kernel.fen import FenWriter
from crossboard.limits import read_number
from crossboard.movetext.fen import checks, chess
from crossboard.movetext.fen.chess import Grid
from crossboard.notation import Piece, Position, Side, Square
from crossboard.notation.side import SIDES, in_case, opponent
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.styles import registry
from crossboard.styles.schema import Style

_FROM_XIANGQI = str.maketrans("KBNSkbns", "GEHPgehp")
_TO_XIANGQI = str.maketrans("GEHSgehs", "KBNPkbnp")
_HAND_ORDER = {"chess": "QRBNP", "shogi": "RBGSNLP"}
# This matches up to where a word, a semicolon or a move's number stands in place of a later field.
_SEQUEL = re.compile(
    r"\S++\s++\S++\s++(?:[^\s;]++\s*+(?:(?:-|[a-p][0-9]++)(?![^\s;])\s*+)?)"
    r"(?>[+\d][+\d]*+(?![^\s;])\s*+){0,4}+(?=[;\"]|[A-Za-z]{2}|[A-Za-z]\d\s++\S*[\";]|\d++\.)"
)
_NEGATIVE = lazy("-0*[1-9][0-9]*")
_TURNS: dict[str, Side] = {"w": "first", "r": "first", "b": "second"}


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


def is_feen(text: str) -> bool:
    """Whether the text is meant as a FEEN, well-formed or not: its hands or turn have a /."""
    return "/" in "".join(text.strip().removeprefix("sfen ").split(maxsplit=3)[1:3])


def read(text: str, style: Style | str | None = None, second: Style | str | None = None) -> Start:
    """A FEEN, FEN or SFEN. Unless it is given, a FEN's style is told by its shape and letters. The
    `second` side's counts only where the two make a game of two armies."""
    if is_feen(text):
        return Start(text)
    try:
        return _read_fen(text, style, second)
    except NotationError as error:
        subject = f"{quote(text, 100)} is not a FEEN, FEN or SFEN"
        raise NotationError(error.reason, "bad-feen").about(subject) from None


def has_negative_counter(text: str) -> bool:
    return any(map(_NEGATIVE.fullmatch, parts(text)[0].split()[2:]))


def refuse_negative_counters(fields: Iterable[str]) -> None:
    if any(map(_NEGATIVE.fullmatch, fields)):
        raise NotationError("a move counter cannot be negative", "bad-feen")


def without_negative_counters(text: str) -> str:
    return " ".join("0" if _NEGATIVE.fullmatch(field) else field for field in text.split())


def parts(text: str) -> tuple[str, str]:
    """A FEN's or SFEN's own fields, and what follows them, such as EPD's operations."""
    text = text.strip().removeprefix("sfen ")
    match = _SEQUEL.match(text)
    return (text[: match.end()].rstrip(), text[match.end() :]) if match else (text, "")


def needs_shuffled_castling(text: str) -> bool:
    """Whether a FEN with pockets has rights that only Chess960's castling could use."""
    try:
        style = read(text).style
    except NotationError:
        return False
    return bool(style and style.drops and style.castling == "onto-rook")


def _styles(style: Style | str, second: Style | str | None) -> tuple[Style, Style]:
    if second is None:
        return registry.game_named(style)
    both = registry.get_style(style), registry.get_style(second)
    return both if registry.game_of(*both) else (both[0], both[0])


def _read_fen(text: str, style: Style | str | None, second: Style | str | None) -> Start:
    fields = parts(text)[0].split(maxsplit=12)
    if not fields:
        raise NotationError("it is empty")
    placement, pocket = _split_pocket(fields[0])
    # FEN marks a promoted piece with a ~ after it; a prefix lets FEEN's grammar read it.
    ranks = Position.parse(re.sub("([A-Za-z])~", r"-\1", placement) + " / A/a").layers[-1]
    width, height = len(ranks[0]), len(ranks)
    if "//" in placement or any(len(rank) != width for rank in ranks):
        raise NotationError("its ranks are not all of one length")
    grid = {Square(f, r): p for r, rank in enumerate(ranks) for f, p in enumerate(rank) if p}
    styles = _styles(style or _guess_style(fields, pocket, grid, (width, height)), style and second)
    style = styles[0]
    if style.fen is None:
        raise NotationError(f"{style.name} has no FEN; give a FEEN")
    turn = _TURNS.get(fields[1].lower()) if len(fields) > 1 else None
    if len(fields) > 1 and turn is None:
        raise NotationError(f"the side to move is w or b, not {quote(fields[1])}")
    rest, limit = fields[2:], 0
    refuse_negative_counters(rest)
    if style.fen == "shogi" and pocket is not None:
        # In Fairy-Stockfish's FEN, w is sente and moves count in pairs.
        pairs = read_number(rest[-1]) if rest and rest[-1].isdecimal() else 1
        rest = ["0", str(2 * max(pairs, 1) - (turn != "second"))]
    elif style.fen == "shogi":
        turn = turn and opponent(turn)
        pocket = rest.pop(0) if rest and not rest[0].isdigit() else ""
        rest.insert(0, "0")
    elif style.fen == "chess":
        rights = [*(field for field in rest[:2] if not re.fullmatch(r"[+\d]+", field)), "-", "-"]
        grid = chess.marked(grid, styles, height, *rights[:2])
    elif style.fen == "makruk":
        if "+P" in style.pieces:
            grid = {at: Piece("P", p.side, "+") if p.state else p for at, p in grid.items()}
        # As in Fairy-Stockfish, the en passant field holds the limit of a running count.
        if len(rest) > 3 and re.fullmatch("[0-9]+", rest[1]):
            limit = min(read_number(rest[1]), 10**9)
        rest = rest[2:] if len(rest) > 3 else rest
    else:
        grid = {at: Piece.parse(str(p).translate(_FROM_XIANGQI)) for at, p in grid.items()}
    counters = [read_number(field) for field in rest if re.fullmatch("[0-9]+", field)]
    rows = [[grid.get(Square(file, rank)) for file in range(width)] for rank in range(height)]
    hands = _hands(pocket)
    checks.add_trophies(hands, rest, styles)
    position = Position([rows], hands, (style.letter, styles[1].letter), turn or "first")
    if any(piece.state == "-" and _steps_twice(styles, piece) for piece in grid.values()):
        position = chess.without_idle_mark(position, styles)
    halfmove_clock, move_number = (*counters, 0, 0)[:2]
    halfmove_clock, move_number = min(halfmove_clock, 10**9), min(move_number or 1, 10**9)
    other = None if styles[1] is style else styles[1]
    return Start(str(position), style, halfmove_clock, move_number, other, limit)


def _steps_twice(styles: tuple[Style, Style], piece: Piece) -> bool:
    rule = styles[piece.side == "second"].rule_of(piece)
    return bool(rule and rule.double_step)


def _split_pocket(field: str) -> tuple[str, str | None]:
    if match := re.fullmatch(r"([^[]*)\[([^]]*)\]", field):
        return match[1], match[2]
    # Lichess writes the pocket as a ninth rank.
    if match := re.fullmatch(r"((?:[^/]+/){7}[^/]+)/([PNBRQpnbrq]*)", field):
        first_rank = re.sub("[1-9]", lambda run: "1" * int(run[0]), match[1].partition("/")[0])
        if len(first_rank.replace("~", "").replace("+", "")) == 8:
            return match[1], match[2]
    return field, None


def _guess_style(fields: list[str], pocket: str | None, grid: Grid, size: tuple[int, int]) -> str:
    by_size = {(9, 10): "xiangqi", (9, 9): "shogi", (5, 5): "minishogi", (10, 8): "capablanca"}
    if size in by_size:
        return by_size[size]
    if size != (8, 8):
        raise NotationError(f"no built-in style with a FEN has a {size[0]}×{size[1]} board")
    has_count = len(fields) == 6 and fields[2] == "-" and re.fullmatch("[1-9][0-9]+", fields[3])
    castling, letters = "".join(fields[2:3]), set(fields[0].upper())
    is_burmese = "F" in letters or (pocket is not None and ("S" in letters or has_count))
    if is_burmese and letters.isdisjoint("MQB"):
        return "sittuyin"
    if re.search("[MSms]", fields[0]) or (has_count and not re.search("[QBqb]", fields[0])):
        return "makruk"
    if re.search("[Hahly]", fields[0]):
        return "orda"
    if pocket is not None or "~" in fields[0]:
        return "crazyhouse960" if chess.needs_any_files(grid, castling) else "crazyhouse"
    if checks.has_field(fields[2:]):
        return "threecheck"
    return "chess960" if chess.is_shuffled(grid, castling) else "chess"


def _hands(pocket: str | None) -> tuple[Counter[Piece], Counter[Piece]]:
    try:
        held = Position.parse(f"1 {(pocket or '').strip('-')}/ A/a").hands[0]
    except NotationError:
        raise NotationError(f"cannot read the pieces in hand, {quote(pocket or '')}") from None
    first, second = (Counter({p: n for p, n in held.items() if p.side == side}) for side in SIDES)
    return first, second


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
        if own.drops
    ]
    return FenWriter(partial(_letters_of, style), pocket, style.fen == "shogi")


def _letters_of(style: Style, piece: Piece) -> str:
    letter = in_case(piece.letter, piece.side)
    if style.fen == "shogi":
        return f"+{letter}" if piece.state == "+" else letter
    if style.fen == "makruk":
        return in_case("M", piece.side) if piece.state + piece.letter == "+P" else letter
    if style.fen == "xiangqi":
        return letter.translate(_TO_XIANGQI)
    was_pawn = style.drops and piece.state == "-" and piece.letter in "QRBN"
    return f"{letter}~" if was_pawn else letter
