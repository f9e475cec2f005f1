"""FEN and SFEN: a position in its own tradition's words, with the counters that FEEN lacks."""

import re
from collections import Counter
from functools import lru_cache
from typing import NoReturn

from msgspec import Struct
from msgspec.structs import replace

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.kernel import codes
from crossboard.limits import read_number
from crossboard.notation import Piece, Position, Side, Square
from crossboard.notation.side import SIDES, in_case, opponent
from crossboard.notation.square import file_name
from crossboard.rules.board import Board, kernel_of
from crossboard.rules.setup import start_feen
from crossboard.styles import registry
from crossboard.styles.schema import Style

Grid = dict[Square, Piece]

_FROM_XIANGQI = str.maketrans("KBNSkbns", "GEHPgehp")
_TO_XIANGQI = str.maketrans("GEHSgehs", "KBNPkbnp")
_HAND_ORDER = {"chess": "QRBNP", "shogi": "RBGSNLP"}
_TURNS: dict[str, Side] = {"w": "first", "r": "first", "b": "second"}


class Start(Struct, frozen=True):
    """A FEEN with what the text said besides. `style` is None where the FEEN's letters decide."""

    feen: str
    style: Style | None = None
    halfmove_clock: int = 0
    move_number: int = 1


def is_feen(text: str) -> bool:
    """Whether the text is meant as a FEEN, well-formed or not: its hands or turn have a /."""
    return "/" in "".join(text.strip().removeprefix("sfen ").split(maxsplit=3)[1:3])


def read(text: str, style: Style | str | None = None) -> Start:
    """A FEEN, FEN or SFEN. Unless it is given, a FEN's style is told by its shape and letters."""
    if is_feen(text):
        return Start(text)
    fields = text.strip().removeprefix("sfen ").split(maxsplit=12)
    if not fields:
        _refuse(text, "it is empty")
    placement, pocket = _split_pocket(fields[0])
    try:
        # FEN marks a promoted piece with a ~ after it; a prefix lets FEEN's grammar read it.
        ranks = Position.parse(re.sub("([A-Za-z])~", r"-\1", placement) + " / A/a").layers[-1]
    except NotationError as error:
        _refuse(text, str(error).partition("is not a FEEN: ")[2])
    width, height = len(ranks[0]), len(ranks)
    if "//" in placement or any(len(rank) != width for rank in ranks):
        _refuse(text, "its ranks are not all of one length")
    grid = {Square(f, r): p for r, rank in enumerate(ranks) for f, p in enumerate(rank) if p}
    style = registry.get_style(style or _guess_style(text, fields, pocket, grid, (width, height)))
    if style.fen is None:
        _refuse(text, f"{style.name} has no FEN; give a FEEN")
    turn = _TURNS.get(fields[1].lower()) if len(fields) > 1 else None
    if len(fields) > 1 and turn is None:
        _refuse(text, f"the side to move is w or b, not {quote(fields[1])}")
    rest = fields[2:]
    if style.fen == "shogi":
        turn = turn and opponent(turn)
        pocket = rest.pop(0) if rest and not rest[0].isdigit() else ""
        rest.insert(0, "0")
    elif style.fen == "chess":
        rights = [*(field for field in rest[:2] if not field.isdigit()), "-", "-"]
        grid = _marked(text, grid, style, height, *rights[:2])
    elif style.fen == "makruk":
        grid = {at: Piece("P", p.side, "+") if p.state else p for at, p in grid.items()}
        rest = rest[2:] if len(rest) > 3 else rest  # the en passant field may hold a count
    else:
        grid = {at: Piece.parse(str(p).translate(_FROM_XIANGQI)) for at, p in grid.items()}
    counters = [read_number(field) for field in rest if re.fullmatch("[0-9]+", field)]
    rows = [[grid.get(Square(file, rank)) for file in range(width)] for rank in range(height)]
    position = Position([rows], _hands(text, pocket), (style.letter,) * 2, turn or "first")
    if any(piece.state == "-" and piece.letter == "P" for piece in grid.values()):
        position = _without_idle_mark(position, style)
    halfmove_clock, move_number = (*counters, 0, 0)[:2]
    return Start(str(position), style, min(halfmove_clock, 10**9), min(move_number or 1, 10**9))


def _split_pocket(field: str) -> tuple[str, str | None]:
    if match := re.fullmatch(r"([^[]*)\[([^]]*)\]", field):
        return match[1], match[2]
    # Lichess writes the pocket as a ninth rank.
    if match := re.fullmatch(r"((?:[^/]+/){7}[^/]+)/([PNBRQpnbrq]*)", field):
        first_rank = re.sub("[1-9]", lambda run: "1" * int(run[0]), match[1].partition("/")[0])
        if len(first_rank.replace("~", "").replace("+", "")) == 8:
            return match[1], match[2]
    return field, None


def _guess_style(
    text: str, fields: list[str], pocket: str | None, grid: Grid, size: tuple[int, int]
) -> str:
    by_size = {(9, 10): "xiangqi", (9, 9): "shogi", (5, 5): "minishogi"}
    if size in by_size:
        return by_size[size]
    if size != (8, 8):
        _refuse(text, f"no built-in style with a FEN has a {size[0]}×{size[1]} board")
    if re.search("[MSms]", fields[0]):
        return "makruk"
    if pocket is not None or "~" in fields[0]:
        return "crazyhouse"
    return "chess960" if _is_shuffled(grid, "".join(fields[2:3])) else "chess"


def _is_shuffled(grid: Grid, castling: str) -> bool:
    """Whether the rights make sense only in Chess960. Stale ones in plain chess are common, so
    KQkq counts only if all four have their king and rook, on like files for both sides."""
    if castling != "KQkq":
        return bool(re.search("[A-Ha-h]", castling))
    style = registry.get_style("chess960")
    files = [[at.file for at in _castlers(grid, flag, style, 8)] for flag in castling]
    if not all(files) or files[:2] != files[2:] or files[:2] == [[4, 7], [4, 0]]:
        return False
    # With the kings at home, a rook has more likely moved, unless nothing has.
    return files[0][0] != 4 or sum(at.rank in (0, 7) for at in grid) == 16


def _hands(text: str, pocket: str | None) -> tuple[Counter[Piece], Counter[Piece]]:
    try:
        held = Position.parse(f"1 {(pocket or '').strip('-')}/ A/a").hands[0]
    except NotationError:
        _refuse(text, f"cannot read the pieces in hand, {quote(pocket or '')}")
    first, second = (Counter({p: n for p, n in held.items() if p.side == side}) for side in SIDES)
    return first, second


def _marked(text: str, grid: Grid, style: Style, height: int, castling: str, passant: str) -> Grid:
    """Chess's rights, as FEEN's prefixes."""
    if not re.fullmatch("-|[A-Qa-q]+", castling):
        _refuse(text, f"cannot read the castling rights, {quote(castling)}")
    if not re.fullmatch("-|[a-p][1-9][0-9]?", passant):
        _refuse(text, f"cannot read the en passant square, {quote(passant)}")
    marks = {
        at: "+"
        for at, piece in grid.items()
        if piece.letter == "P" and at.rank == (1 if piece.side == "first" else height - 2)
    }
    for flag in castling.strip("-"):
        marks |= dict.fromkeys(_castlers(grid, flag, style, height), "+")
    if passant != "-":
        skipped = Square.parse(passant)
        side: Side = "first" if skipped.rank < height // 2 else "second"
        pawn = Square(skipped.file, skipped.rank + (1 if side == "first" else -1))
        if grid.get(pawn) == Piece("P", side) and skipped.rank in (2, height - 3):
            marks[pawn] = "-"
    return grid | {at: replace(grid[at], state=mark) for at, mark in marks.items()}


def _castlers(grid: Grid, flag: str, style: Style, height: int) -> tuple[Square, ...]:
    """The king and the rook that a castling flag speaks of, if both are at home."""
    side: Side = "first" if flag.isupper() else "second"
    home = [at for at in grid if at.rank == (0 if side == "first" else height - 1)]
    kings, rooks = ([at for at in home if grid.get(at) == Piece(p, side)] for p in "KR")
    if style.castling == "two-files":
        start = _start_files(style, side)
        kings = [at for at in kings if (at.file, "K") in start]
        rooks = [at for at in rooks if (at.file, "R") in start]
    if not kings:
        return ()
    if flag in "Kk":
        rooks = [at for at in reversed(rooks) if at.file > kings[0].file]
    elif flag in "Qq":
        rooks = [at for at in rooks if at.file < kings[0].file]
    else:
        rooks = [at for at in rooks if file_name(at.file) == flag.lower()]
    return (kings[0], rooks[0]) if rooks else ()


@lru_cache(maxsize=64)
def _start_files(style: Style, side: Side) -> frozenset[tuple[int, str]]:
    army = Position.parse(start_feen(style, style)).pieces()
    return frozenset((at.file, piece.letter) for at, piece in army if piece.side == side)


def _without_idle_mark(position: Position, style: Style) -> Position:
    """FEN gives an en passant square after any double step; FEEN only if the pawn can be taken."""
    if kernel_of(Board(str(position), style, style))[1].state.passant:
        return position
    return Position.parse(re.sub("-([Pp])", r"\1", str(position)))


def _refuse(text: str, reason: str) -> NoReturn:
    raise NotationError(f"{quote(text, 100)} is not a FEEN, FEN or SFEN: {reason}", "bad-feen")


def has_fen(board: Board) -> bool:
    first, second = board.styles
    return first is second and first.fen is not None and "'" not in board.feen()


def write(board: Board) -> str:
    """The FEN of the board's tradition, which for shogi is an SFEN."""
    style = board.styles[0]
    if not has_fen(board):
        pair = " against ".join(each.name for each in board.styles)
        raise ConversionError(f"{pair} has no FEN or SFEN; use the FEEN")
    placement = board.feen().partition(" ")[0].replace("^", "")
    turn = "w" if board.turn == "first" else "b"
    letters = dict.fromkeys([*_HAND_ORDER.get(style.fen or "", ""), *(k[-1] for k in style.pieces)])
    hand = [
        (in_case(letter, side), board.hands[side].get(Piece(letter, side), 0))
        for side in SIDES
        for letter in letters
        if style.drops
    ]
    if style.fen == "shogi":
        held = "".join(f"{count if count > 1 else ''}{name}" for name, count in hand if count)
        turn = "b" if board.turn == "first" else "w"
        return f"{placement.replace('-', '')} {turn} {held or '-'} {board.move_number}"
    if style.fen == "makruk":
        placement = placement.replace("+P", "M").replace("+p", "m")
    elif style.fen == "xiangqi":
        placement = placement.translate(_TO_XIANGQI)
    elif style.drops:
        placement = re.sub("-([QRBNqrbn])", r"\1~", placement)
        placement += f"[{''.join(name * count for name, count in hand)}]"
    rights = f"{_castling_field(board)} {_passant_field(board)}"
    counters = f"{board.halfmove_clock} {board.move_number}"
    return f"{re.sub('[-+]', '', placement)} {turn} {rights} {counters}"


def _castling_field(board: Board) -> str:
    """K and Q for the outermost rooks, and a file's letter for an inner one, as in X-FEN."""
    state, flags = kernel_of(board)[1].state, []
    pieces = board.pieces()
    for rook in map(codes.square_at, reversed(state.castling_rooks())):
        side = pieces[rook].side
        way = 1 if rook.file > codes.square_at(state.royal_square(SIDES.index(side))).file else -1
        is_inner = any(
            (piece.letter, piece.side, at.rank) == ("R", side, rook.rank)
            and (at.file - rook.file) * way > 0
            for at, piece in pieces.items()
        )
        flags.append(in_case(file_name(rook.file) if is_inner else "K" if way > 0 else "Q", side))
    return "".join(sorted(flags, key=str.islower)) or "-"


def _passant_field(board: Board) -> str:
    state = kernel_of(board)[1].state
    skipped = state.passant + (-codes.ROW if state.side else codes.ROW)
    return str(codes.square_at(skipped)) if state.passant else "-"
