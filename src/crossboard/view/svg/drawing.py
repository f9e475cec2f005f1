"""One position as SVG: a background that holds for a whole game, and layers on it."""

from collections.abc import Hashable, Iterable
from functools import cache
from typing import NamedTuple, Unpack

from crossboard.view import words
from crossboard.view.scene import Held, Mark, Point, Scene
from crossboard.view.svg import caption, trays
from crossboard.view.svg.backdrop import backdrop, check_mark, last_move_mark
from crossboard.view.svg.layout import CELL, Layout, Options
from crossboard.view.svg.marks import mark_shape
from crossboard.view.svg.markup import NAMESPACE, Symbols, element, escape, number, placed
from crossboard.view.svg.monochrome import in_monochrome
from crossboard.view.svg.pieces import PieceSet

_REACH = CELL / 2 + 1
_CHECKS_REACH = 60


class Layer(NamedTuple):
    """It paints nothing outside its box. Layers with one `look` differ only in where they are."""

    markup: str
    look: Hashable
    left: float
    top: float
    width: float
    height: float


def draw(scene: Scene, **options: Unpack[Options]) -> str:
    return Drawing(scene, **options).svg(scene)


class Drawing:
    """Draws any position that has the board and the armies of `scene`."""

    def __init__(self, scene: Scene, **options: Unpack[Options]) -> None:
        layout = self.layout = Layout(scene, **options)
        # Pictures in one page share their ids, and the same shape now has other colours.
        self._symbols = Symbols("cbm" if layout.monochrome else "cb")
        self._pieces = PieceSet(
            self._symbols,
            scene.armies,
            flipped=layout.flipped,
            letters=layout.letters,
            monochrome=layout.monochrome,
        )
        self._on_square, self._tray = cache(self._make_on_square), cache(self._make_tray)

    def svg(self, scene: Scene) -> str:
        title = element("title", escape(" ".join(self.layout.caption) or words.title(scene)))
        description = element("desc", escape(words.description(scene)))
        layers = [self.background(), *(each.markup for each in self.layers(scene))]
        return self.document(layers, heading=f"{title}\n{description}")

    def document(
        self,
        layers: Iterable[str],
        view: tuple[float, float, float, float] | None = None,
        pixels: tuple[int, int] | None = None,
        heading: str = "",
    ) -> str:
        """The whole picture, or the part of it in `view`."""
        layout, body = self.layout, "\n".join(layers)
        width, height = pixels or layout.pixels()
        body = f"{self._symbols.definitions(used_by=body)}\n{body}"
        return element(
            "svg",
            f"\n{heading}\n{in_monochrome(body) if layout.monochrome else body}\n",
            xmlns=NAMESPACE,
            viewBox=" ".join(map(number, view or (0, 0, layout.width, layout.height))),
            width=width,
            height=height,
            role="img",
        )

    def background(self, *, outlined: bool = False) -> str:
        """With `outlined`, the caption is paths and not text."""
        layout, symbols = self.layout, self._symbols
        markup = backdrop(symbols, layout) + trays.empty_trays(symbols, layout)
        if not layout.caption:
            return markup
        text = layout.caption, layout.width / 2, layout.caption_top, layout.caption_size
        return markup + (
            caption.as_outlines(symbols, *text) if outlined else caption.as_text(*text)
        )

    def layers(self, scene: Scene) -> list[Layer]:
        """From the lowest."""
        layout, link = self.layout, self._symbols.link
        layers = [
            self._on_square(link(last_move_mark(layout)), point, "cb-last-move")
            for point in dict.fromkeys(scene.last_move)
        ]
        if scene.check is not None:
            glow = link(check_mark(layout))
            layers.append(self._on_square(glow, scene.check, "cb-check", _CHECKS_REACH))
        for point, figure in sorted(scene.pieces.items()):
            layers.append(self._on_square(self._pieces.link(figure), point, "cb-piece"))
        if layout.has_trays:
            for side, hand in enumerate(scene.hands):
                layers += self._tray(
                    side, tuple(hand), scene.turn == side, scene.checks_given[side]
                )
        return layers + [self._mark(mark) for mark in scene.marks]

    def _make_on_square(self, link: str, point: Point, kind: str, reach: float = _REACH) -> Layer:
        (x, y), square = self.layout.centre(point), words.square_name(point)
        markup = element("use", class_=kind, href=link, transform=placed(x, y), data_square=square)
        return Layer(markup, link, x - reach, y - reach, 2 * reach, 2 * reach)

    def _mark(self, mark: Mark) -> Layer:
        (x, y), (to_x, to_y) = self.layout.centre(mark.origin), self.layout.centre(mark.target)
        return Layer(
            mark_shape(self.layout, mark),
            (to_x - x, to_y - y, mark.colour),
            min(x, to_x) - _REACH,
            min(y, to_y) - _REACH,
            abs(to_x - x) + 2 * _REACH,
            abs(to_y - y) + 2 * _REACH,
        )

    def _make_tray(
        self, side: int, hand: tuple[Held, ...], has_turn: bool, checks: int
    ) -> list[Layer]:
        layout, symbols = self.layout, self._symbols
        items = [trays.turn_mark(layout)] if has_turn else []
        if layout.armies[side].checks_to_win:
            items.append(trays.checks(symbols, layout, side, checks))
        items += trays.held_pieces(symbols, self._pieces, layout, side, hand)
        return [self._in_tray(side, *item) for item in items]

    def _in_tray(self, side: int, markup: str, look: Hashable, x: float, reach: float) -> Layer:
        layout, scale = self.layout, self.layout.tray_scale
        return Layer(
            element("g", markup, transform=trays.tray_transform(layout, side)),
            look,
            layout.margin + (x - reach) * scale,
            layout.tray_tops[side] + (trays.MIDDLE - reach) * scale,
            2 * reach * scale,
            2 * reach * scale,
        )
