"""The drawing of a board, with its two hands, that opens a KIF or KI2 file."""

import re
from collections import Counter
from unicodedata import normalize

from crossboard.errors import RecordError, quote
from crossboard.formats.shogi.starts import (
    GLYPH_OF_KEY,
    HAND_ORDER,
    KEY_OF_GLYPH,
    Layout,
    key_of,
    piece_of,
)
from crossboard.limits import read_number
from crossboard.movetext.japanese import FULL_WIDTH, NUMERALS
from crossboard.notation import SIDES, Piece, Side

_EMPTY = "・", ".", "*", "□"
_HELD = re.compile("([飛角金銀桂香歩])(?:[x×]?([0-9]++)|(十?[一二三四五六七八九]?))")
_LONGEST_ROW = 200


def read_rows(rows: list[tuple[int, str]], hands: Counter[Piece], turn: Side) -> Layout:
    """`rows` has each row's line number and text."""
    layout = Layout({}, hands, turn, len(rows))
    if layout.size not in (5, 9):
        raise _refusal(rows[0][0], f"the diagram has {len(rows)} rows, not 9")
    for rank, (line, text) in enumerate(rows, 1):
        inside = _plain(text[:_LONGEST_ROW]).split("|")[1]
        cells = re.findall(r"(?:(v)|\^)?(成?.)", inside)
        if len(cells) != layout.size:
            raise _refusal(line, f"this row has {len(cells)} squares, not {layout.size}")
        for file, (is_second, glyph) in enumerate(reversed(cells), 1):
            if glyph in KEY_OF_GLYPH:
                layout.pieces[10 * file + rank] = piece_of(
                    KEY_OF_GLYPH[glyph], SIDES[bool(is_second)]
                )
            elif glyph not in _EMPTY:
                raise _refusal(line, f"{quote(glyph)} in the diagram is not a piece")
    return layout


def is_the_rest(text: str) -> bool:
    """Whether a hand is given as all the pieces that are left."""
    return bool(re.fullmatch("(残り駒?|残駒|のこり)(全部|全て|すべて|ぜんぶ)?", _plain(text)))


def read_hand(text: str, side: Side, line: int) -> Counter[Piece]:
    plain = re.sub("[、,]|なし|無し", "", _plain(text))
    if _HELD.sub("", plain):
        raise _refusal(line, f"cannot read the pieces in hand, {quote(text)}")
    hand: Counter[Piece] = Counter()
    for glyph, digits, numeral in map(re.Match.groups, _HELD.finditer(plain)):
        count = read_number(digits) if digits else NUMERALS.index(numeral) or 1
        hand[piece_of(KEY_OF_GLYPH[glyph], side)] += count
    return hand


def _plain(text: str) -> str:
    return "".join(normalize("NFKC", text).lower().split())


def _refusal(line: int, reason: str) -> RecordError:
    return RecordError(reason, ply=0).at_line(line)


def write(layout: Layout, titles: dict[Side, str]) -> list[str]:
    frame = f"+{'---' * layout.size}+"
    files = " ".join(map(str, range(layout.size, 0, -1))).translate(FULL_WIDTH)
    rows = [
        f"|{''.join(map(_cell, row))}|{NUMERALS[rank]}" for rank, row in enumerate(layout.rows(), 1)
    ]
    first, second = (f"{titles[side]}の持駒：{_hand(layout, side)}" for side in SIDES)
    return [second, f"  {files}", frame, *rows, frame, first, f"{titles[layout.turn]}番"]


def _cell(piece: Piece | None) -> str:
    if piece is None:
        return " ・"
    return ("v" if piece.side == "second" else " ") + GLYPH_OF_KEY[key_of(piece)]


def _hand(layout: Layout, side: Side) -> str:
    held = [
        GLYPH_OF_KEY[key] + (NUMERALS[count] * (count > 1) if count < len(NUMERALS) else str(count))
        for key in HAND_ORDER
        if (count := layout.hands[piece_of(key, side)])
    ]
    return "\u3000".join(held) or "なし"
