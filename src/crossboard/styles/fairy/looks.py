"""How a section's pieces are drawn, which its keys do not say."""

import re

from crossboard.styles.fairy.army import Army, Table

# Each art has the types that tell it, and a glyph for some types, or one for each side.
_ARTS = {
    "janggi": (
        "janggiElephant",
        "king 楚漢  wazir 士  janggiElephant 象  horse 馬  rook 車  janggiCannon 包  soldier 卒兵",
    ),
    "xiangqi": (
        "soldier horse cannon",
        "king 帥將  fers 仕士  elephant 相象  horse 傌馬  rook 俥車  "
        "cannon 炮砲  soldier 兵卒  banner 旗",
    ),
    "shogi": (
        "silver gold",
        "king 玉王  commoner 玉王  rook 飛  bishop 角  gold 金  silver 銀  shogiKnight 桂  "
        "lance 香  shogiPawn 歩  bers 龍  dragonHorse 馬",
    ),
    "makruk": ("pawn silver fers", "king K  fers M  silver S  knight N  rook R  pawn P"),
    "chess": ("", "king ♚  pawn ♟  cannon 炮砲  janggiCannon 包  soldier 兵卒"),
}
_AS_GOLDS = {"shogiPawn": "と", "lance": "杏", "shogiKnight": "圭", "silver": "全"}


def add_glyphs(army: Army, pieces: dict[str, Table]) -> str:
    """Return the art. A piece that gets no glyph is drawn from its moves."""
    kinds = set(army.kinds.values())
    art = next(art for art, (signs, _) in _ARTS.items() if kinds.issuperset(signs.split()))
    glyphs = dict(re.findall(r"(\S+) (\S+)", _ARTS[art][1]))
    for key, kind in army.kinds.items():
        glyph = glyphs.get(kind)
        if art == "shogi" and kind == "gold" and key[0] == "+":
            glyph = _AS_GOLDS.get(army.kinds[key[1]], glyph)
        pieces[key]["glyph"] = list(glyph) if glyph and len(glyph) > 1 else glyph
    return art
