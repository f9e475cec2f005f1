"""Xiangqi's move text in Chinese: 炮二平五, 马８进７, 前車退一. We write simplified characters."""

import re
from contextlib import suppress
from functools import lru_cache
from string import ascii_letters, digits
from unicodedata import normalize

from msgspec.structs import replace

from crossboard.errors import ConversionError, NotationError, quote
from crossboard.movetext import relative, wxf
from crossboard.movetext.matching import remembered, style_of
from crossboard.movetext.relative import BACKWARD, FORWARD, SIDEWAYS, SOLDIER, Phrase, Place
from crossboard.notation import Action
from crossboard.patterns import lazy
from crossboard.rules.board import BaseBoard
from crossboard.styles.schema import Style

# Each piece has red's character, black's, and then the others in use.
_PIECES = {
    "G": "帅将帥將",
    "A": "仕士",
    "E": "相象",
    "H": "马马馬傌㐷",
    "R": "车车車俥伡",
    "C": "炮炮砲包",
    SOLDIER: "兵卒",
}
_WAYS = {"进": FORWARD, "進": FORWARD, "退": BACKWARD, "平": SIDEWAYS}
_PLACES: dict[str, Place] = {"前": "front", "中": "middle", "后": "rear", "後": "rear"}
_WAY_NAMES = {way: name for name, way in reversed(_WAYS.items())}
_PLACE_NAMES = {place: name for name, place in reversed(_PLACES.items())}
_NUMERALS = [*"一二三四五六七八九十", *(f"十{unit}" for unit in "一二三四五六")]
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")

_NUMBER = "十[一二三四五六]?|1[0-6]|[一二三四五六七八九1-9]"
_PIECE = r"(?P<piece>[^\x00-\x7f前中后後一二三四五六七八九十])"
_FILE = f"(?P<file>{_NUMBER})"
_PLACE = "(?P<place>[前中后後一二三四五六七八九1-9])"
_WXF_SIGN = lazy("[A-Za-z+=.-]")
_FORMS = [
    lazy(f"{start}(?P<way>[进進退平])(?P<number>{_NUMBER})[!?]{{0,2}}")
    for start in (
        _PIECE + _FILE,
        _PLACE + _PIECE + _FILE + "?",
        _PIECE + "(?P<place>[前中后後])",
        _PLACE + _FILE,  # soldiers in tandem on two files
    )
]


@remembered
def parse(text: str) -> Phrase | str | None:
    """A phrase whose key is the character as written; or the plain text, if it may mix this
    notation with WXF, as 车9=8 does."""
    plain = "".join(normalize("NFKC", text).split())
    match = next(filter(None, (form.fullmatch(plain) for form in _FORMS)), None)
    if not match:
        return plain if not plain.isascii() and _WXF_SIGN.search(plain) else None
    piece, file, place = map(match.groupdict().get, ("piece", "file", "place"))
    return Phrase(
        piece or SOLDIER,
        _number(file) if file else None,
        _PLACES.get(place) or _number(place) if place else None,
        _WAYS[match["way"]],
        _number(match["number"]),
    )


def read(board: BaseBoard, text: str) -> Action:
    parsed = parse(text)
    if isinstance(parsed, Phrase):
        key = _keys(style_of(board)).get(parsed.key, parsed.key)
        return relative.find(board, text, replace(parsed, key=key))
    if parsed:
        with suppress(NotationError):
            return wxf.read(board, parsed.translate(wxf_characters(style_of(board))))
    raise NotationError(f"{quote(text)} is not a move in Chinese", "bad-action")


def _number(text: str) -> int:
    return _NUMERALS.index(text) + 1 if text in _NUMERALS else int(text)


@lru_cache(maxsize=64)
def _keys(style: Style) -> dict[str, str]:
    """The piece that each character names. A style's own pieces go by their glyphs."""
    glyphs = {
        glyph: key
        for key, rule in style.pieces.items()
        for glyph in ([rule.glyph] if isinstance(rule.glyph, str) else rule.glyph or ())
        if re.fullmatch(_PIECE, glyph)
    }
    return {name: key for key, names in _PIECES.items() for name in names} | glyphs


@lru_cache(maxsize=64)
def wxf_characters(style: Style) -> dict[int, int]:
    """A table for `str.translate`, by which 炮二平五 and Ｃ２＝５ become C2=5."""
    table = {name: key for name, key in _keys(style).items() if len(key) == 1}
    table |= dict(zip("进進前退后後平", "+++---=", strict=True))
    table |= dict(zip("一二三四五六七八九", "123456789", strict=True))
    table |= {chr(ord(narrow) + 0xFEE0): narrow for narrow in f"{ascii_letters}{digits}+-=."}
    return {ord(name): ord(character) for name, character in table.items()}


def write(board: BaseBoard, action: Action) -> str:
    phrase = relative.describe(board, action, "Chinese")
    is_black = board.turn == "second"

    def numeral(number: int) -> str:
        return str(number).translate(_FULL_WIDTH) if is_black else _NUMERALS[number - 1]

    piece = _character(style_of(board), phrase.key, is_black)
    if piece is None or (isinstance(phrase.place, int) and phrase.place > 9):
        raise ConversionError(f"Chinese has no way to write {action}")
    place = ""
    if phrase.place:
        is_count = isinstance(phrase.place, int)
        place = _NUMERALS[int(phrase.place) - 1] if is_count else _PLACE_NAMES[phrase.place]
    if phrase.place and phrase.file and phrase.key == SOLDIER:
        piece = ""
    file = numeral(phrase.file) if phrase.file else ""
    return f"{place}{piece}{file}{_WAY_NAMES[phrase.way]}{numeral(phrase.number)}"


def _character(style: Style, key: str, is_black: bool) -> str | None:
    glyph = style.pieces[key].glyph
    own = glyph[is_black] if isinstance(glyph, tuple) else glyph
    usual = _PIECES.get(key, "")
    name = usual[is_black] if usual and (own or "") in usual else own
    return name if name and _keys(style).get(name) == key else None
