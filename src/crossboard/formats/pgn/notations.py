"""The notations that a PGN's moves are written in. A game keeps the one that it was read in."""

import re
from functools import lru_cache

from crossboard import movetext
from crossboard.formats.pgn import cross_style, dialects, tokens
from crossboard.formats.pgn.lexer import lexer_of
from crossboard.kernel.san import SanWriter
from crossboard.movetext import fen, san
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard

KEY = "pgn_notation"
"""The key of `meta` for a notation that the tags do not name."""
FORMATS = {"iccs": "ICCS", "wxf": "WXF", "chinese": "Chinese", "traditional": "Chinese"}
"""Xiangqi's, each with what the Format tag calls it."""

_LETTERS = {"playok": dialects.PLAYOK, "winboard": dialects.WINBOARD, "fairy": dialects.FAIRY}
_TRADITIONAL = str.maketrans("车马进后帅将", "車馬進後帥將")
_XIANGQI_MOVE = lazy(
    r"(?P<chinese>.*[进進退平])|(?P<iccs>(?i:[a-i]\d+-?[a-i]\d))|(?P<wxf>..[-+=.＋－＝]\d)|"
)


def to_keep(dialect: dialects.Dialect, tags: dict[str, str], moves: str) -> str | None:
    """The notation of a move text, unless it is the one that the tags would have it written in."""
    if dialect.san_dialect is dialects.PLAYOK:
        return "playok"
    if dialect.style.notation != "wxf" or dialect.is_cross_style:
        return None
    lexer = lexer_of(moves)
    while (kind := lexer.next()) and not (kind == tokens.WORD and lexer.reread() == tokens.WORD):
        pass
    match = _XIANGQI_MOVE.match(lexer.token())
    name = match.lastgroup if match else None
    if name == "chinese" and re.search("[車馬進]", moves) and not re.search("[车马进]", moves):
        return "traditional"
    if kind and not name:
        is_from_0 = dialect.san_dialect is dialects.WINBOARD
        # Ranks from 1 are kept only where the site will tell the next reader so.
        return "winboard" if is_from_0 else "fairy" if dialects.counts_from_1(tags) else None
    return name if name != "iccs" and "Format" not in tags else None


def _stated(tags: dict[str, str]) -> str:
    name = tags.get("Format", "").lower()
    return name if name in ("wxf", "chinese") else "iccs"


def to_write(board: BaseBoard, tags: dict[str, str], kept: object) -> str:
    style = board.styles[0]
    if style.notation == "japanese" or not fen.has_fen(board):
        return "cross-style"
    if style.notation != "wxf":
        return "playok" if kept == "playok" and style.name == "makruk" else "san"
    is_sound = kept in (*FORMATS, "winboard") or (kept == "fairy" and dialects.counts_from_1(tags))
    stated = tags.get("Format", "").lower()
    is_overruled = stated in FORMATS and stated != FORMATS.get(str(kept), "").lower()
    return str(kept) if is_sound and not is_overruled else _stated(tags)


def san_writer(board: BaseBoard, notation: str) -> SanWriter | None:
    """The kernel's own writer, where that needs no help."""
    return san.writer_for(board.setup.pairing) if notation == "san" else None


def move_name(board: BaseBoard, action: Action, notation: str) -> str:
    """A legal action as the move text has it."""
    if notation == "cross-style":
        return cross_style.write(board, action)
    if letters := _LETTERS.get(notation):
        name = _writer_in(letters).name(board.machine, action) or san.write(board, action)
        if notation == "winboard" and name[0] == "P" and action.origin and action.target:
            file, sign = str(action.origin)[0], "x" if "x" in name else ""
            is_plain = not sign and action.origin.file == action.target.file
            name = f"{'' if is_plain else file}{sign}{name[name.rindex(str(action.target)) :]}"
        return re.sub(r"\d+", lambda rank: str(int(rank[0]) - 1 + letters.first_rank), name)
    if notation == "traditional":
        return movetext.write_move(board, action, "chinese").translate(_TRADITIONAL)
    name = movetext.write_move(board, action, notation)  # type: ignore[arg-type]
    if notation == "iccs":  # xqbase's reader takes only H2-E2.
        cut = 2 + name[2].isdigit()
        return f"{name[:cut]}-{name[cut:]}".upper()
    return name


@lru_cache(maxsize=8)
def _writer_in(dialect: san.Dialect) -> SanWriter:
    letters = {keys[0]: letter for letter, keys in dialect.pieces.items() if letter}
    return SanWriter(
        lambda piece: letters.get(f"{piece.state}{piece.letter}") or letters.get(piece.letter, "P")
    )
