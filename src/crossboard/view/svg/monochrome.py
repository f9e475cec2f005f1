"""Any picture in black, white and a light grey, for print."""

import re

_PAINT = re.compile('(fill|stroke)="#([0-9a-f]{6})"')
# Paper, wood and light squares take no ink. Dark squares stay pale, so that black shows on them.
_DARKEST_WHITE, _LIGHTEST_BLACK = 190, 120
_GREY = "cccccc"


def in_monochrome(markup: str) -> str:
    """What is grey already stays as it is."""
    return _PAINT.sub(lambda paint: f'{paint[1]}="#{_tone(paint[2])}"', markup)


def _tone(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour)
    if red == green == blue:
        return colour
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    return "ffffff" if luma >= _DARKEST_WHITE else _GREY if luma > _LIGHTEST_BLACK else "000000"
