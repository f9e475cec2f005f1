"""A position as PNG. It needs the `images` extra."""

import unicodedata
from io import BytesIO
from types import ModuleType
from typing import Any, Unpack

from crossboard.errors import ConversionError, import_extra, quote
from crossboard.view.scene import Scene
from crossboard.view.svg import caption
from crossboard.view.svg.backdrop import PAPER
from crossboard.view.svg.drawing import Drawing
from crossboard.view.svg.layout import Layout, Options
from crossboard.view.svg.markup import NAMESPACE, element

MAX_SIDE = 8192
"""The most pixels across or down."""

_IN_NO_FONT = "\u0378"  # Unicode has not assigned it
_PROBE_SIZE = 20

Image = Any
"""A Pillow image. Pillow is imported only when it is needed."""


def png(scene: Scene, **options: Unpack[Options]) -> bytes:
    return whole_png(Drawing(scene, **options), scene)


def whole_png(drawing: Drawing, scene: Scene | None) -> bytes:
    """With no scene, the background alone."""
    layout = drawing.layout
    width, height = layout.pixels()
    if max(width, height) > MAX_SIDE:
        raise ConversionError(
            f"the picture would be {width}×{height} pixels; the most is {MAX_SIDE} each way"
        )
    outlined = caption.has_outlines("".join(layout.caption))
    if not outlined:
        _require_fonts(layout)
    layers = [each.markup for each in drawing.layers(scene)] if scene else []
    svg = drawing.document([drawing.background(outlined=outlined), *layers])
    return render(svg, "#ffffff" if layout.monochrome else PAPER, fonts=not outlined)


def render(svg: str, background: str | None = None, *, fonts: bool = False) -> bytes:
    resvg = import_extra("resvg_py", "images", "Drawing a PNG or a GIF")
    return bytes(
        resvg.svg_to_bytes(svg_string=svg, background=background, skip_system_fonts=not fonts)
    )


def pillow(module: str) -> ModuleType:
    return import_extra(f"PIL.{module}", "images", "Drawing a PNG or a GIF")


def opened(data: bytes, mode: str) -> Image:
    return pillow("Image").open(BytesIO(data), formats=["PNG"]).convert(mode)


def _require_fonts(layout: Layout) -> None:
    """The renderer does not say when no font has a character. So each is drawn by itself, and is
    missing if it comes out blank, or just as one that no font has."""
    characters = [
        each
        for each in dict.fromkeys("".join(layout.caption))
        if unicodedata.category(each) not in ("Zs", "Cf") and not "\ufe00" <= each <= "\ufe0f"
    ]
    # A line each, with room above and below for the tallest, on a whole number of pixels.
    side, probes = 3 * _PROBE_SIZE, [" ", _IN_NO_FONT, *characters]
    texts = (
        caption.as_text([each], side / 2, row * side + _PROBE_SIZE, _PROBE_SIZE)
        for row, each in enumerate(probes)
    )
    width, height = side, side * len(probes)
    svg = element("svg", "".join(texts), xmlns=NAMESPACE, width=width, height=height)
    sheet = opened(render(svg, "#ffffff", fonts=True), "L").tobytes()
    blank, absent, *cells = (sheet[at : at + side**2] for at in range(0, len(sheet), side**2))
    missing = [c for c, cell in zip(characters, cells, strict=True) if cell in (blank, absent)]
    if missing:
        raise ConversionError(
            f"no installed font has the caption's {quote(''.join(missing))}: "
            "install one that does, such as Noto, or draw an SVG"
        )
