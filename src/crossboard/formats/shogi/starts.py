"""Where a shogi game starts: a named handicap, or pieces placed one by one."""

import re
from collections import Counter
from functools import cache

from msgspec import Struct, field

from crossboard.movetext import fen
from crossboard.movetext.fen import Start
from crossboard.notation import Piece, Side
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup, prepare, start_feen, usual_setup
from crossboard.styles import registry
from crossboard.styles.named_starts import feen_named
from crossboard.styles.registry import get_style

EVEN = "平手"
MINISHOGI = "5五将棋"

_KEYS = "P", "L", "N", "S", "G", "B", "R", "K", "+P", "+L", "+N", "+S", "+B", "+R"
_CODES = "FU KY KE GI KI KA HI OU TO NY NK NG UM RY"
KEY_OF_CODE = dict(zip(_CODES.split(), _KEYS, strict=True))
CODE_OF_KEY = {key: code for code, key in KEY_OF_CODE.items()}
GLYPH_OF_KEY = dict(zip(_KEYS, "歩香桂銀金角飛玉と杏圭全馬龍", strict=True))
KEY_OF_GLYPH = {glyph: key for key, glyph in GLYPH_OF_KEY.items()}
KEY_OF_GLYPH |= {"王": "K", "竜": "+R", "个": "+P", "成銀": "+S", "成桂": "+N", "成香": "+L"}
HAND_ORDER = "RBGSNLP"

# KIF's name, JKF's name, and that of the style's odds.
HANDICAPS = (
    (EVEN, "HIRATE", "usual"),
    ("香落ち", "KY", "lance"),
    ("右香落ち", "KY_R", "right-lance"),
    ("両香落ち", "", "two-lances"),
    ("角落ち", "KA", "bishop"),
    ("飛車落ち", "HI", "rook"),
    ("飛香落ち", "HIKY", "rook-and-lance"),
    ("二枚落ち", "2", "two-pieces"),
    ("三枚落ち", "3", "three-pieces"),
    ("四枚落ち", "4", "four-pieces"),
    ("五枚落ち", "5", "five-pieces"),
    ("左五枚落ち", "5_L", "five-pieces-left"),
    ("六枚落ち", "6", "six-pieces"),
    ("左七枚落ち", "7_L", "seven-pieces-left"),
    ("右七枚落ち", "7_R", "seven-pieces-right"),
    ("八枚落ち", "8", "eight-pieces"),
    ("十枚落ち", "10", "ten-pieces"),
)
UNNAMED_IN_KIF = ("両香落ち",)
"""Some programs write these names, but the format has none for them."""
_ODDS = {name: odds for name, _, odds in HANDICAPS}
_OTHER_NAMES = {
    "左香落ち": "香落ち",
    "飛落ち": "飛車落ち",
    "飛車香落ち": "飛香落ち",
    "飛角落ち": "二枚落ち",
    "飛車角落ち": "二枚落ち",
    "右五枚落ち": "五枚落ち",
    **dict.fromkeys(("五五将棋", "五々将棋"), MINISHOGI),
}
_NUMERALS = str.maketrans("2345678２３４５６７８", "二三四五六七八" * 2)


_SETS = {9: Counter(P=18, L=4, N=4, S=4, G=4, B=2, R=2), 5: Counter(P=2, S=2, G=2, B=2, R=2)}


class Layout(Struct):
    """A position as shogi files give it. The square 7六 is the number 76."""

    pieces: dict[int, Piece] = {}
    hands: Counter[Piece] = field(default_factory=Counter)
    turn: Side = "first"
    size: int = 9

    def rows(self) -> list[list[Piece | None]]:
        """From the top left, as they are printed."""
        numbers = range(1, self.size + 1)
        return [[self.pieces.get(10 * file + rank) for file in numbers[::-1]] for rank in numbers]

    def give_the_rest(self, side: Side) -> None:
        """As in a tsume problem, the side holds each piece of the set that is nowhere else."""
        used = Counter(piece.letter for piece in self.pieces.values())
        for piece, count in self.hands.items():
            used[piece.letter] += count
        whole = _SETS.get(self.size, _SETS[9])
        self.hands.update({piece_of(key, side): count for key, count in (whole - used).items()})

    def start(self, style: str | None, move_number: int = 1) -> Start:
        ranks = "/".join("".join(str(piece or 1) for piece in row) for row in self.rows())
        ranks = re.sub("1+", lambda run: str(len(run[0])), ranks)
        held = "".join(f"{n if n > 1 else ''}{piece}" for piece, n in self.hands.items() if n)
        turn = "b" if self.turn == "first" else "w"
        return fen.read(f"{ranks} {turn} {held or '-'} {move_number}", own_style(style))


def piece_of(key: str, side: Side) -> Piece:
    return Piece.parse(key).for_side(side)


def key_of(piece: Piece) -> str:
    return ("+" if piece.state == "+" else "") + piece.letter


def layout_of(board: BaseBoard) -> Layout:
    pieces = {
        10 * (board.width - at.file) + board.height - at.rank: piece_of(key_of(piece), piece.side)
        for at, piece in board.pieces().items()
    }
    hands = Counter(board.hand("first")) + Counter(board.hand("second"))
    return Layout(pieces, hands, board.turn, board.width)


def own_style(style: str | None) -> str | None:
    """The style that the user named, if it is one that a shogi file could hold."""
    return style if style and get_style(style).notation == "japanese" else None


@registry.cached
def usual_start(style: str | None) -> Start:
    both = get_style(own_style(style) or "shogi")
    return Start(start_feen(both, both), both)


def handicap_named(text: str) -> str | None:
    """The usual spelling of a handicap's name, if it is one."""
    if text in _ODDS:
        return text
    name = re.sub("10|１０", "十", "".join(text.split())).translate(_NUMERALS)
    name += "ち" if name.endswith("落") else ""
    return name if name in _ODDS else _OTHER_NAMES.get(name)


def handicap_layout(name: str) -> Layout:
    """The giver of a handicap is the second side, and moves first."""
    if name in (EVEN, MINISHOGI):
        return layout_of(BaseBoard(usual_setup("minishogi" if name == MINISHOGI else "shogi")))
    shogi = get_style("shogi")
    return layout_of(BaseBoard(prepare(feen_named(shogi, shogi, _ODDS[name]), shogi, shogi)))


@registry.cached
def handicap_at(setup: Setup) -> str | None:
    layout = layout_of(BaseBoard(setup))
    return next((name for name in (*_ODDS, MINISHOGI) if _layout_named(name) == layout), None)


_layout_named = cache(handicap_layout)
