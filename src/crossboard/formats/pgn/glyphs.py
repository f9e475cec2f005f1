"""The symbols that Scid, ChessBase and Lichess write for PGN's numeric annotation glyphs.

Where programs give one symbol different numbers, it has the one of Lichess and ChessBase.
"""

import re

from crossboard.patterns import lazy

JUDGEMENTS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
"""The usual sign of each glyph that judges a move."""

_SYMBOLS = {
    1: "!",
    2: "?",
    3: "!! ‼",
    4: "?? ⁇",
    5: "!? ⁉",
    6: "?! ⁈",
    7: "□ ☐ [] forced",
    9: "worst",
    10: "=",
    12: "↹",
    13: "∞ ~ & oo",
    14: "⩲ += +/=",
    15: "⩱ =+ =/+",
    16: "± +/-",
    17: "∓ -/+",
    18: "+-",
    19: "-+",
    20: "+--",
    21: "--+",
    22: "⨀ ⊙ ʘ (.) zz ZZ",
    24: "○ ◯ O",
    26: "◯◯",
    28: "◯◯◯",
    30: "↻",
    31: "↺",
    32: "⟳ ↑↑ ↻↻ @",
    33: "↺↺",
    34: "↻↻↻",
    35: "↺↺↺",
    36: "↑ ^ |^",
    37: "↓",
    38: "⇑",
    39: "⇓",
    40: "→ ->",
    41: "←",
    42: "&/-",
    43: "&/+",
    44: "=∞ =/∞ ∞= ∞/= ⯹ ≅ ~= ~/= =/~ =/& &/=",
    46: "+/&",
    47: "-/&",
    48: "⊞ [+]",
    50: "⊞⊞",
    52: "⊞⊞⊞",
    54: "⟩",
    56: "⟫ » >>",
    58: "⋙",
    60: "⟨",
    62: "⟪ « <<",
    64: "⋘",
    92: "↗",
    93: "↖",
    96: "⇈",
    97: "⇊",
    132: "⇆ ⇄ ⇄⇄ <=> ->/<-",
    133: "⇆⇆",
    134: "⇄⇄⇄",
    135: "⇆⇆⇆",
    137: "⊖",
    138: "⊕ ⨁ ⊕⊕ (+)",
    139: "⊖⊖",
    140: "∆ △ Δ /\\",
    141: "∇ ▽ \\/",
    142: "⌓ ≥ >=",
    143: "≤ <=",
    144: "R",
    145: "RR",
    146: "N TN",
    147: "× ✕ ><",
    148: "⊥ _|_",
    149: "⟺ ⇔ <->",
    150: "⇗",
    151: "◫ ^^",
    153: "◨ ^_",
    154: "⊶ ^=",
    190: "ǁ ||",
    191: "⡁",
    192: "⚯ o..o",
    193: "⚮ o.o",
    201: "D",
    212: "⚨ o^",
    214: "⌊ |_",
    215: "⌋ _|",
}
NUMBERS = {symbol: number for number, symbols in _SYMBOLS.items() for symbol in symbols.split()}
_SYMBOL = lazy("|".join(map(re.escape, sorted(NUMBERS, key=len, reverse=True))))

BEFORE_A_MOVE = 140, 141, 142, 143, 145
"""These speak of the move that follows: "with the idea", "better is" and so on."""


def glyphs_of(text: str) -> list[int]:
    """What a run of symbols stands for; nothing, if any of it is no symbol or it is a word."""
    if text in NUMBERS:
        return [NUMBERS[text]]
    symbols = _SYMBOL.findall(text)
    is_word = len(symbols) > 1 and text.isascii() and text.isalpha() and text not in ("ND", "DN")
    return [NUMBERS[each] for each in symbols] if "".join(symbols) == text and not is_word else []
