"""The user's words below a picture."""

import re
import unicodedata
from collections.abc import Sequence

from crossboard.errors import ConversionError
from crossboard.view.svg.lettering import EM, latin, outlines
from crossboard.view.svg.markup import Symbols, element, escape

LONGEST = 2000
LINE_HEIGHT = 1.35
_FONTS = "'Noto Sans', 'DejaVu Sans', 'Segoe UI', Helvetica, Arial, 'Liberation Sans', sans-serif"
# DejaVu, the widest of those, against the outlines that the text is measured by.
_WIDEST_FONT = 1.13
_INK = "#2b2218"


def wrapped(caption: str | None, ems: float) -> list[str]:
    """Its lines, none wider than `ems`. They break at spaces, or else anywhere, as kanji do."""
    if caption is None:
        return []
    if not isinstance(caption, str):
        raise ConversionError(f"a caption is text, not {type(caption).__name__}")
    if len(caption) > LONGEST:
        raise ConversionError(f"a caption has at most {LONGEST:,} characters, not {len(caption):,}")
    lines = []
    for paragraph in caption.strip().splitlines():
        line = ""
        for word in re.findall(r" ?[^ ]+", paragraph.replace("\t", " ")):
            for part in [word] if _width(word) <= ems else word:
                if _width(part) and _width(line + part) > ems:
                    lines.append(line.strip())
                    line = ""
                line += part
        lines.append(line.strip())
    return lines


def _width(text: str) -> float:
    return sum(map(_advance, text))


def _advance(character: str) -> float:
    if character in outlines().latin:
        return outlines().latin[character][1] / EM * _WIDEST_FONT
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.8


def has_outlines(text: str) -> bool:
    """Whether it can be drawn with no font."""
    return all(character in outlines().latin for character in text)


def as_text(lines: Sequence[str], x: float, top: float, size: float) -> str:
    """Centred on `x`, in the reader's fonts."""
    texts = (
        element("text", escape(line), x=x, y=top + (row * LINE_HEIGHT + 1) * size)
        for row, line in enumerate(lines)
    )
    return element(
        "g",
        "".join(texts),
        class_="cb-legend",
        fill=_INK,
        font_family=_FONTS,
        font_size=size,
        font_weight="bold",
        text_anchor="middle",
    )


def as_outlines(symbols: Symbols, lines: Sequence[str], x: float, top: float, size: float) -> str:
    texts = (
        latin(symbols, line, x, top + (row * LINE_HEIGHT + 0.64) * size, size)
        for row, line in enumerate(lines)
    )
    return element("g", "".join(texts), fill=_INK)
