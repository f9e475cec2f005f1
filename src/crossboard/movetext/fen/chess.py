"""What chess adds to a FEN: castling rights and an en passant square. FEEN has them as marks."""

import re
from functools import lru_cache

from msgspec.structs import replace

from crossboard.errors import NotationError, quote
from crossboard.notation import Piece, Position, Side, Square
from crossboard.notation.square import file_name
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup, start_feen
from crossboard.styles import registry
from crossboard.styles.schema import Style

Grid = dict[Square, Piece]


def is_shuffled(grid: Grid, castling: str) -> bool:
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


def needs_any_files(grid: Grid, castling: str) -> bool:
    """Whether some of the rights would be lost unless king and rooks may start on any file."""
    usual = registry.get_style("chess")
    return is_shuffled(grid, castling) and not all(_castlers(grid, f, usual, 8) for f in castling)


def marked(
    grid: Grid, styles: tuple[Style, Style], height: int, castling: str, passant: str
) -> Grid:
    """Chess's rights, as FEEN's prefixes."""
    if not re.fullmatch("-|[A-Qa-q]+", castling):
        raise NotationError(f"cannot read the castling rights, {quote(castling)}")
    if not re.fullmatch("-|[a-p][1-9][0-9]?", passant):
        raise NotationError(f"cannot read the en passant square, {quote(passant)}")
    marks = {
        at: "+"
        for at, piece in grid.items()
        if _is_at_home(styles[piece.side == "second"], piece, _rank(at, piece.side, height))
    }
    for flag in castling.strip("-"):
        marks |= dict.fromkeys(_castlers(grid, flag, styles[flag.islower()], height), "+")
    if passant != "-":
        marks |= dict.fromkeys(_passers(grid, styles, height, Square.parse(passant)), "-")
    return grid | {at: replace(grid[at], state=mark) for at, mark in marks.items()}


def _rank(square: Square, side: Side, height: int) -> int:
    """From 0 at the side's own edge."""
    return square.rank if side == "first" else height - 1 - square.rank


@lru_cache(maxsize=1024)
def _is_at_home(style: Style, piece: Piece, rank: int) -> bool:
    """Whether it is a pawn on the rank from which it may step twice."""
    rule = style.rule_of(piece)
    if not (rule and rule.double_step) or piece.state:
        return False
    if rule.double_step == "marked":
        return any(each[1:] == (rank, piece.letter) for each in _start(style, piece.side))
    return any(each == rank for _, each in style.zones[rule.double_step].points(0, *style.board))


def _passers(grid: Grid, styles: tuple[Style, Style], height: int, passed: Square) -> list[Square]:
    """The pawn that may have just stepped over this square, if there is one."""
    found = []
    for at, piece in grid.items():
        style, turn = styles[piece.side == "second"], 1 if piece.side == "first" else -1
        step = (at.file - passed.file) * turn, (at.rank - passed.rank) * turn
        if step[1] == 1 and _is_at_home(style, piece, _rank(at, piece.side, height) - 2):
            rule = style.rule_of(piece)
            found += [at for each in (rule.double_steps() if rule else ()) if each.legs[0] == step]
    # Of two that step diagonally, it is the one whose starting square is now empty.
    return sorted(
        found,
        key=lambda at: Square(max(2 * passed.file - at.file, 0), 2 * passed.rank - at.rank) in grid,
    )[:1]


def _castlers(grid: Grid, flag: str, style: Style, height: int) -> tuple[Square, ...]:
    """The king and the rook that a castling flag speaks of, if both are at home."""
    side: Side = "first" if flag.isupper() else "second"
    start = _start(style, side)
    ranks = {rank for _, rank, letter in start if letter == style.royal_key} or {0}
    home = [
        (at, rule)
        for at, piece in grid.items()
        if piece.side == side and not piece.state and (rank := _rank(at, side, height)) in ranks
        if style.castling == "onto-rook" or (at.file, rank, piece.letter) in start
        if (rule := style.rule_of(piece))
    ]
    kings = [at for at, rule in home if rule.royal]
    rooks = [at for at, rule in home if rule.castles and not rule.royal]
    if not (kings and style.castling):
        return ()
    if flag in "Kk":
        rooks = [at for at in reversed(rooks) if at.file > kings[0].file]
    elif flag in "Qq":
        rooks = [at for at in rooks if at.file < kings[0].file]
    else:
        rooks = [at for at in rooks if file_name(at.file) == flag.lower()]
    return (kings[0], rooks[0]) if rooks else ()


@lru_cache(maxsize=64)
def _start(style: Style, side: Side) -> frozenset[tuple[int, int, str]]:
    """The file, the rank from the side's own edge, and the letter of each piece at the start."""
    army, height = Position.parse(start_feen(style, style)).pieces(), style.board[1]
    return frozenset(
        (at.file, _rank(at, side, height), p.letter) for at, p in army if p.side == side
    )


def without_idle_mark(position: Position, styles: tuple[Style, Style]) -> Position:
    """FEN gives an en passant square after any double step; FEEN only if the pawn can be taken."""
    if BaseBoard(Setup(position, *styles)).en_passant_square():
        return position
    letters = "".join(
        key for style in styles for key, rule in style.pieces.items() if rule.double_step
    )
    return Position.parse(re.sub(f"(?i)-([{re.escape(letters)}P])", r"\1", str(position)))
