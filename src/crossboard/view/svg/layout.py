"""Where things go in a picture: a tray for each hand, and the board between them."""

from crossboard.errors import ConversionError
from crossboard.view.scene import Point, Scene

CELL = 100
TRAY_HEIGHT = 80

_NARROWEST_TRAY = 500
_WIDEST_TRAY = 1000
_GAP = 12
_COORDINATE_MARGIN = 38
_PIXELS_PER_CELL = 64
_LONGEST_DEFAULT_SIDE = 2400


class Layout:
    """It depends on the board's size and the armies alone, so it holds for a whole game."""

    def __init__(self, scene: Scene, *, flipped: bool, coordinates: bool = True) -> None:
        self.files = scene.width
        self.ranks = scene.height
        self.armies = scene.armies
        self.flipped = flipped
        self.coordinates = coordinates
        self.shogi_coordinates = coordinates and scene.has_shogi_coordinates
        # One bare square is the portrait of a piece, and no game.
        self.has_trays = coordinates or self.files * self.ranks > 1
        self.on_intersections = all(
            army.art == "xiangqi" and army.palace is not None for army in scene.armies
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
        self.top = _GAP + tray_height + (self.margin if self.shogi_coordinates else _GAP)
        near_tray_top = self.top + self.board_height + self.margin
        self.height = near_tray_top + tray_height + _GAP
        self.tray_tops = (_GAP, near_tray_top) if flipped else (near_tray_top, _GAP)

    def x(self, file: float) -> float:
        column = self.files - 1 - file if self.flipped else file
        return self.left + (column + 0.5) * CELL

    def y(self, rank: float) -> float:
        row = rank if self.flipped else self.ranks - 1 - rank
        return self.top + (row + 0.5) * CELL

    def centre(self, point: Point) -> tuple[float, float]:
        return self.x(point[0]), self.y(point[1])

    def pixels(self, size: int | None) -> tuple[int, int]:
        """The picture's width and height in pixels, where `size` is the width asked for."""
        if size is None:
            longest = max(self.width, self.height)
            scale = min(_PIXELS_PER_CELL / CELL, _LONGEST_DEFAULT_SIDE / longest)
            size = round(self.width * scale)
        if size < 1:
            raise ConversionError(f"a picture's size is its width in pixels, and cannot be {size}")
        return size, max(1, round(size * self.height / self.width))
