"""Text as paths, so that a picture looks the same whatever fonts are installed."""

import unicodedata
from functools import cache
from importlib.resources import files

import msgspec

from crossboard.view.svg.markup import Symbols, element, placed

EM = 1000


class Outlines(msgspec.Struct, frozen=True):
    """Path data by character, as scripts/trace_glyphs.py writes it."""

    latin: dict[str, tuple[str, int]]
    """The path and its advance. The origin is at the left, half way up a capital."""
    kanji: dict[str, str]
    """The origin is at the centre."""
    chess: dict[str, tuple[str, str]]
    """The drawing and its silhouette. The origin is at the middle of the foot."""


@cache
def outlines() -> Outlines:
    data = files("crossboard.view.svg").joinpath("outlines.json").read_bytes()
    return msgspec.json.decode(data, type=Outlines)


def spelling(text: str) -> str:
    """The text in the Latin characters that have outlines: "ōgi" becomes "ogi"."""
    return "".join(c for c in unicodedata.normalize("NFD", text) if c in outlines().latin)


def text_width(text: str, size: float) -> float:
    return sum(outlines().latin[c][1] for c in spelling(text)) * size / EM


def fitting_size(text: str, size: float, width: float) -> float:
    """The font size, up to `size`, at which the text is no wider than `width`."""
    return size * width / max(width, text_width(text, size))


def latin(symbols: Symbols, text: str, x: float, y: float, size: float) -> str:
    """Latin text centred on (x, y), in the fill of the group around it."""
    letters = []
    pen = 0
    for character in spelling(text):
        path, advance = outlines().latin[character]
        if path:
            letters.append(symbols.use(_shape(path), x=pen))
        pen += advance
    left = x - text_width(text, size) / 2
    return element("g", "".join(letters), transform=placed(left, y, size / EM))


def kanji(symbols: Symbols, character: str, x: float, y: float, size: float) -> str:
    """One Chinese or Japanese character centred on (x, y)."""
    return symbols.use(_shape(outlines().kanji[character]), transform=placed(x, y, size / EM))


@cache
def _shape(path: str) -> str:
    return element("path", d=path)
