"""Turn the glyphs that pictures use into SVG paths, so that a picture needs no font.

Run it again only to add a character. It needs fonttools, and the fonts from Debian's
fonts-noto-core and fonts-lxgw-wenkai:

    python scripts/trace_glyphs.py [FOLDER_OF_FONTS]
"""

# fontTools ships no type information.
# mypy: disable-error-code="import-untyped"

import argparse
import json
import string
from pathlib import Path
from typing import Any

from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, replayRecording
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

OUTPUT = Path(__file__).parent.parent / "src/crossboard/view/svg/outlines.json"

LATIN = string.ascii_letters + string.digits + string.punctuation + " …"
SHOGI = "玉王飛角金銀桂香歩龍竜馬全圭杏と姫妃太鵬鷹鶴雉左右燕鷲雁"
XIANGQI = "帥仕相傌俥炮兵將士象馬車砲卒熊旗"
JANGGI = "包"  # the rest are xiangqi's, or on its board
BOARD_MARKINGS = "一二三四五六七八九十楚河漢界"
CHESS = "♔♕♖♗♘♙♚♛♜♝♞♟"

Strokes = list[tuple[str, tuple[Any, ...]]]


def open_font(folder: Path, name: str) -> TTFont:
    for path in folder.rglob(name):
        return TTFont(path)
    raise SystemExit(f"{name} is not under {folder}")


def trace(font: TTFont, character: str) -> tuple[Strokes, int]:
    """A character's pen strokes and its advance, on an em of 1000."""
    glyphs = font.getGlyphSet()
    glyph = glyphs[font.getBestCmap()[ord(character)]]
    pen = DecomposingRecordingPen(glyphs)
    glyph.draw(pen)
    return pen.value, glyph.width


def centre(strokes: Strokes) -> tuple[float, float]:
    pen = BoundsPen(None)
    replayRecording(strokes, pen)
    left, bottom, right, top = pen.bounds
    return (left + right) / 2, (bottom + top) / 2


def path_data(strokes: Strokes, x: float, y: float) -> str:
    """The strokes as an SVG path, with (x, y) as its origin and the y axis pointing down."""
    pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
    replayRecording(strokes, TransformPen(pen, (1, 0, 0, -1, -x, y)))
    return str(pen.getCommands()).replace(" -", "-")


def silhouette(strokes: Strokes) -> Strokes:
    """The contours that are not holes. TrueType winds those clockwise."""
    kept: Strokes = []
    contour: Strokes = []
    for stroke in strokes:
        contour.append(stroke)
        if stroke[0] == "closePath":
            area = AreaPen()
            replayRecording(contour, area)
            if area.value < 0:
                kept += contour
            contour = []
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(description="Turn font glyphs into SVG paths.")
    parser.add_argument("fonts", nargs="?", type=Path, default=Path("/usr/share/fonts"))
    folder = parser.parse_args().fonts
    outlines: dict[str, dict[str, object]] = {"latin": {}, "kanji": {}, "chess": {}}

    font = open_font(folder, "NotoSans-Bold.ttf")
    for character in LATIN:
        strokes, advance = trace(font, character)
        outlines["latin"][character] = [path_data(strokes, 0, font["OS/2"].sCapHeight / 2), advance]

    font = open_font(folder, "LXGWWenKai-Bold.ttf")
    for character in SHOGI + XIANGQI + JANGGI + BOARD_MARKINGS:
        strokes, _ = trace(font, character)
        outlines["kanji"][character] = path_data(strokes, *centre(strokes))

    font = open_font(folder, "NotoSansSymbols2-Regular.ttf")
    for character in CHESS:
        strokes, _ = trace(font, character)
        x, _ = centre(strokes)
        outlines["chess"][character] = [
            path_data(strokes, x, 0),
            path_data(silhouette(strokes), x, 0),
        ]

    OUTPUT.write_text(json.dumps(outlines, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
