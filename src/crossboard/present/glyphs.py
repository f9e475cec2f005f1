"""Which drawing a piece gets: the one that its style names, or else one from how it moves."""

from functools import cache, lru_cache
from itertools import combinations

from crossboard.styles import betza
from crossboard.styles.schema import DRAWINGS, Art, Style

_CHESSMEN = "♚♛♜♝♞♟"
_CHARACTERS: dict[Art, str] = {
    "shogi": "玉王飛角金銀桂香歩龍竜全圭杏と姫妃太鵬鷹鶴雉左右燕鷲雁",
    "xiangqi": "帥仕相傌俥炮兵將士象馬車砲卒熊旗",
    "janggi": "楚漢包",
}
_PLAIN = {"Q": "♛", "R": "♜", "B": "♝", "K": "♚", "N": "♞"}
_NAMED = {
    "BN": "archbishop",
    "RN": "chancellor",
    "KN": "kheshig",
    "K": "guard",
    "F": "ferz",
    "A": "alfil",
    "FA": "alfil",
    "mNcR": "lancer",
    "mNcB": "archer",
    "mRcpR": "cannon",
    "pR": "cannon",
    "fmWfcF": "♟",
    "fmWfceF": "♟",
    "fW": "♟",
    "fsW": "hoplite",
}


@lru_cache(maxsize=4096)
def look_of(style: Style, key: str, side: int) -> tuple[Art, str]:
    """The art and the glyph. One that belongs to another art brings that with it."""
    rule = style.pieces[key]
    glyph = rule.glyph[side] if isinstance(rule.glyph, tuple) else rule.glyph
    art = rule.art or style.art
    if not glyph:
        return art, (_by_moves(style, key) if art in ("chess", "shatranj") else "") or key
    if rule.art or (art == "shatranj" and glyph.isascii()):
        return art, glyph
    if glyph in DRAWINGS or (art not in ("token", "shatranj") and set(glyph) <= set(_CHESSMEN)):
        return "chess", glyph
    others = (other for other, own in _CHARACTERS.items() if glyph in own)
    return art if art in ("token", *_CHARACTERS) else next(others, art), glyph


def _by_moves(style: Style, key: str) -> str:
    """Nothing, if that is the drawing of a piece that moves otherwise."""
    rule = style.pieces[key]
    moves = frozenset(betza.parse(rule.moves))
    glyph = "♚" if rule.royal else _drawings().get(moves, "")
    for other in style.pieces.values():
        own = frozenset(betza.parse(other.moves))
        if own != moves and glyph == (other.glyph or _drawings().get(own)):
            return ""
    return glyph


@cache
def _drawings() -> dict[frozenset[betza.MovePattern], str]:
    both = {one + other: _PLAIN[one] + _PLAIN[other] for one, other in combinations("QRBN", 2)}
    both |= {"RF": "♜♚", "BW": "♝♚"}
    return {
        frozenset(betza.parse(moves)): glyph for moves, glyph in (both | _PLAIN | _NAMED).items()
    }
