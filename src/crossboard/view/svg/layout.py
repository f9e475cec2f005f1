"""Where things go in a picture: a tray for each hand, and the board between them."""

from math import inf
from numbers import Real
from typing import TypedDict

from crossboard.errors import ConversionError
from crossboard.view.scene import Point, Scene
from crossboard.view.svg.caption import LINE_HEIGHT, wrapped

CELL = 100
TRAY_HEIGHT = 80

_NARROWEST_TRAY = 500
_WIDEST_TRAY = 1000
_GAP = 12
_COORDINATE_MARGIN = 38
_PIXELS_PER_CELL = 64
_LONGEST_DEFAULT_SIDE = 2400
_CAPTION_SIZE = 32


class Options(TypedDict, total=False):
    """How a picture is drawn, as `Layout` takes it."""

    flipped: bool
    letters: bool
    size: int | None
    caption: str | None
    monochrome: bool
    trays: bool
    coordinates: bool


class Layout:
    """Of a scene it takes only the board's size and the armies, so it holds for a whole game."""

    def __init__(
        self,
        scene: Scene,
        *,
        flipped: bool = False,
        letters: bool = False,
        size: int | None = None,
        caption: str | None = None,
        monochrome: bool = False,
        trays: bool = True,
        coordinates: bool = True,
    ) -> None:
        """`size` is the width in pixels. `flipped` puts the second side at the bottom."""
        if size is not None and not (isinstance(size, Real) and 1 <= size < inf):
            raise ConversionError(
                f"a picture's size is its width in pixels, and cannot be {size!r}"
            )
        self._size = size
        self.letters = letters
        self.monochrome = monochrome
        self.files = scene.width
        self.ranks = scene.height
        self.armies = scene.armies
        self.flipped = flipped
        self.coordinates = coordinates
        self.shogi_coordinates = coordinates and any(a.notation == "japanese" for a in scene.armies)
        # One bare square is the portrait of a piece, and no game.
        self.has_trays = trays and (coordinates or self.files * self.ranks > 1)
        self.on_intersections = all(
            army.art in ("xiangqi", "janggi") and army.palace is not None for army in scene.armies
        )

        self.board_width = self.files * CELL
        self.board_height = self.ranks * CELL
        inner_width = max(self.board_width, _NARROWEST_TRAY if self.has_trays else 0)
        # Beside a very wide board the trays are magnified, or they would shrink out of sight.
        self.tray_width = min(inner_width, _WIDEST_TRAY)
        self.tray_scale = inner_width / self.tray_width
        tray_height = round(TRAY_HEIGHT * self.tray_scale) if self.has_trays else -_GAP

        self.margin = _COORDINATE_MARGIN if coordinates else _GAP
        self.width = inner_width + 2 * self.margin
        self.left = (self.width - self.board_width) // 2
        above = self.margin if self.shogi_coordinates or not self.has_trays else _GAP
        self.top = _GAP + tray_height + above
        near_tray_top = self.top + self.board_height + self.margin
        self.height = near_tray_top + tray_height + _GAP
        self.caption_size = _CAPTION_SIZE * self.tray_scale
        self.caption = wrapped(caption, inner_width / self.caption_size)
        self.caption_top = self.height + _GAP / 2
        if self.caption:
            self.height += round(len(self.caption) * LINE_HEIGHT * self.caption_size) + 2 * _GAP
        self.tray_tops = (_GAP, near_tray_top) if flipped else (near_tray_top, _GAP)

    def x(self, file: float) -> float:
        column = self.files - 1 - file if self.flipped else file
        return self.left + (column + 0.5) * CELL

    def y(self, rank: float) -> float:
        row = rank if self.flipped else self.ranks - 1 - rank
        return self.top + (row + 0.5) * CELL

    def centre(self, point: Point) -> tuple[float, float]:
        return self.x(point[0]), self.y(point[1])

    def pixels(self) -> tuple[int, int]:
        """The picture's width and height."""
        size = self._size
        if size is None:
            longest = max(self.width, self.height)
            scale = min(_PIXELS_PER_CELL / CELL, _LONGEST_DEFAULT_SIDE / longest)
            size = round(self.width * scale)
        return size, max(1, round(size * self.height / self.width))
