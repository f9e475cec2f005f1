"""Each tradition's pieces, drawn about the origin to fill a square of side 100."""

from typing import NamedTuple

from crossboard.view.scene import Army, Figure
from crossboard.view.svg import chessmen, makruk, sittuyin
from crossboard.view.svg.compass import compass
from crossboard.view.svg.lettering import fitting_size, kanji, latin, outlines, spelling
from crossboard.view.svg.markup import Symbols, element, placed


class Wood(NamedTuple):
    face: str
    rim: str
    edge: str
    ink: str
    red: str


BOXWOOD = Wood("#fdeec6", "#d6ac68", "#5c3d17", "#1c140c", "#c4161c")
ROSEWOOD = Wood("#54392a", "#2f1e15", "#170e09", "#fff3d6", "#ff9b85")
WHITE = Wood("#ffffff", "#cfc8bb", "#1a1714", "#1a1714", "#c4161c")
BLACK = Wood("#35312e", "#161412", "#0b0a09", "#ffffff", "#ff9b85")

_CHO_BLUE = "#0b5c9e"
# As in a real set, the lesser pieces are smaller, which helps to tell them apart.
_WEDGE_SCALES = {**dict.fromkeys("歩と", 0.89), **dict.fromkeys("香杏桂圭", 0.94)}
_WEDGE = "M0-44L28-33L38 41H-38L-28-33Z"
# Janggi's come in three sizes: the general, the guards and soldiers, and the rest between.
_OCTAGON_SCALES = {**dict.fromkeys("楚漢", 1.15), **dict.fromkeys("士卒兵", 0.8)}
_OCTAGON = "M-16.6-40H16.6L40-16.6V16.6L16.6 40H-16.6L-40 16.6V-16.6Z"


class PieceSet:
    """The pieces of two armies, as seen from one side."""

    def __init__(
        self,
        symbols: Symbols,
        armies: tuple[Army, Army],
        *,
        flipped: bool,
        letters: bool,
        marked: bool = False,
        monochrome: bool = False,
    ) -> None:
        """With `marked`, each piece shows how it moves."""
        self._symbols, self._marked = symbols, marked
        self._armies = armies
        self._far_side = 0 if flipped else 1
        self._letters = letters
        self._monochrome = monochrome
        self._mixed = armies[0].art != armies[1].art
        self._links: dict[Figure, str] = {}

    def link(self, figure: Figure) -> str:
        """The `href` of a figure's drawing."""
        if figure not in self._links:
            self._links[figure] = self._symbols.link(self._draw(figure))
        return self._links[figure]

    def _draw(self, figure: Figure) -> str:
        if figure.image and not self._marked:
            return element("image", href=figure.image, x=-46, y=-46, width=92, height=92)
        if not self._marked and (carving := self._carving(figure)):
            return carving
        # A piece with no art of its own takes its army's shape, which shows whose it is.
        shape = self._armies[figure.side].art if figure.art == "token" else figure.art
        if shape == "shogi":
            return self._wedge(figure)
        if shape == "xiangqi":
            return self._disc(figure)
        if shape == "janggi":
            return self._octagon(figure)
        return self._token(figure)

    def _carving(self, figure: Figure) -> str:
        """Nothing, for a piece that is flat."""
        if figure.is_chessman and figure.glyph in chessmen.GLYPHS:
            return chessmen.chessman(figure.glyph, figure.side) + _promotion_mark(figure)
        if figure.art == "sittuyin" and figure.glyph in sittuyin.GLYPHS:
            piece = sittuyin.sittuyin_piece(figure.glyph, figure.side, monochrome=self._monochrome)
            return piece + _promotion_mark(figure)
        if figure.art == "makruk" and figure.glyph in makruk.GLYPHS:
            return makruk.makruk_piece(figure.glyph, figure.side, figure.promoted)
        return ""

    def _wedge(self, figure: Figure) -> str:
        # Wedges show their side by pointing. That is too little among other traditions' pieces,
        # or under upright letters, so there the second side is dark, as it is in chess.
        wood = ROSEWOOD if figure.side and (self._is_apart(figure) or self._letters) else BOXWOOD
        ink = wood.red if figure.promoted else wood.ink
        far = figure.side == self._far_side
        turn = "rotate(180)" if far else "rotate(0)"
        body = _slab(wood, _WEDGE, f"{placed(0, 2.5)} {turn}", f"{placed(0, -2)} {turn}")
        y = -7 if far else 3
        face = self._kanji(figure, ink, 58, f"{placed(0, y)} {turn}")
        face = face or self._label(figure, ink, y, size=48, width=52)
        scale = _WEDGE_SCALES.get(figure.glyph, 1)
        return element("g", body + face, transform=placed(0, 0, scale))

    def _disc(self, figure: Figure) -> str:
        wood = self._inked_wood(figure)
        ink = wood.ink if figure.side else wood.red
        ring = element("circle", cy=-2, r=36.5, fill="none", stroke=ink, stroke_width=2.2)
        body = _counter(wood, 43) + ring * (not self._shows_moves(figure))
        face = self._kanji(figure, ink, 56, placed(0, -2))
        return body + (face or self._label(figure, ink, -2, size=50, width=54))

    def _octagon(self, figure: Figure) -> str:
        wood = self._inked_wood(figure)
        ink = wood.red if figure.side else _CHO_BLUE
        if self._monochrome:
            ink = wood.ink
        body = _slab(wood, _OCTAGON, placed(0, 2), placed(0, -2))
        face = self._kanji(figure, ink, 62, placed(0, -2))
        face = face or self._label(figure, ink, -2, size=54, width=58)
        scale = _OCTAGON_SCALES.get(figure.glyph, 1)
        return element("g", body + face, transform=placed(0, 0, scale))

    def _is_apart(self, figure: Figure) -> bool:
        """Whether it stands among pieces of another tradition."""
        return self._mixed or figure.art not in ("token", self._armies[figure.side].art)

    def _shows_moves(self, figure: Figure) -> bool:
        """So does a piece that has no drawing, since its letter says nothing to a player."""
        return bool(figure.ways) and (self._marked or figure.glyph not in outlines().kanji)

    def _inked_wood(self, figure: Figure) -> Wood:
        """Ink alone does not tell the sides apart in print, or beside other traditions' pieces."""
        return ROSEWOOD if figure.side and (self._is_apart(figure) or self._monochrome) else BOXWOOD

    def _token(self, figure: Figure) -> str:
        wood = BLACK if figure.side else WHITE
        ink = wood.red if figure.promoted else wood.ink
        return _counter(wood, 42 if self._shows_moves(figure) else 38) + self._label(
            figure, ink, -2, size=48, width=54
        )

    def _kanji(self, figure: Figure, ink: str, size: float, transform: str) -> str:
        """Nothing, if the piece is to be shown in letters."""
        if self._letters or figure.glyph not in outlines().kanji:
            return ""
        # The stroke thickens the font's pen to the weight of a carved character.
        character = kanji(self._symbols, figure.glyph, 0, 0, size)
        return element("g", character, fill=ink, stroke=ink, stroke_width=14, transform=transform)

    def _label(self, figure: Figure, ink: str, y: float, *, size: float, width: float) -> str:
        label = spelling(figure.label) or "?"
        marks = ""
        if self._shows_moves(figure):
            transform = (
                f"{placed(0, y, width / 55)} rotate({180 * (figure.side == self._far_side)})"
            )
            size, width = 24, 25
            marks = element("g", compass(figure.ways, ink), transform=transform)
        text = latin(self._symbols, label, 0, y, fitting_size(label, size, width))
        return element("g", text, fill=ink) + marks


def _slab(wood: Wood, outline: str, below: str, above: str) -> str:
    """A blank with corners. The transforms place its underside and its face."""
    rim = element("path", d=outline, fill=wood.rim, transform=below)
    face = element("path", d=outline, fill=wood.face, transform=above)
    return element("g", rim + face, stroke=wood.edge, stroke_width=1.8, stroke_linejoin="round")


def _counter(wood: Wood, radius: float) -> str:
    """A round blank, with its thickness showing below."""
    rim = element("circle", cy=2, r=radius, fill=wood.rim)
    face = element("circle", cy=-2, r=radius, fill=wood.face)
    return element("g", rim + face, stroke=wood.edge, stroke_width=1.8)


def _promotion_mark(figure: Figure) -> str:
    if not figure.promoted:
        return ""
    return element("circle", cx=35, cy=-35, r=8, fill=WHITE.red, stroke="#fff", stroke_width=2)
