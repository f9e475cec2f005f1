"""Pixels that go from one position to the next by painting only what has changed."""

from collections.abc import Hashable
from math import ceil

from crossboard.view.raster import Image, opened, render, whole_png
from crossboard.view.scene import Scene
from crossboard.view.svg.drawing import Drawing, Layer

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

# A layer is placed to a quarter of a pixel, so that one rendering serves on many squares.
_STEPS = 4
_MOST_KEPT_PIXELS = 32_000_000


class Canvas:
    """Rendering SVG is slow, so each piece is rendered once and then pasted."""

    def __init__(self, drawing: Drawing) -> None:
        self._drawing, layout = drawing, drawing.layout
        self._background = opened(whole_png(drawing, None), "RGB")
        self.image: Image = self._background.copy()
        # As SVG fits a drawing to a whole number of pixels.
        width, height = self.image.size
        self._scale = min(width / layout.width, height / layout.height)
        self._left = (width - layout.width * self._scale) / 2
        self._top = (height - layout.height * self._scale) / 2
        self._shown: dict[Layer, Box] = {}
        self._sprites: dict[Hashable, Image] = {}
        self._kept_pixels = 0

    def show(self, scene: Scene) -> list[Box]:
        """Paint a position, and return the parts that may have changed."""
        before, layers = self._shown, self._drawing.layers(scene)
        self._shown = shown = {layer: before.get(layer) or self._box(layer) for layer in layers}
        changed = [box for layer, box in before.items() if layer not in shown]
        changed += [box for layer, box in shown.items() if layer not in before]
        if [each for each in before if each in shown] != [each for each in shown if each in before]:
            changed += shown.values()  # The arrows are the same, but another is on top.
        boxes = list(dict.fromkeys(changed))
        for box in boxes:
            self._paint(box)
        return boxes

    def _paint(self, box: Box) -> None:
        left, top, right, bottom = box
        part = self._background.crop(box)
        for layer, (x, y, to_x, to_y) in self._shown.items():
            if x < right and left < to_x and y < bottom and top < to_y:
                sprite = self._sprite(layer)
                part.paste(sprite, (x - left, y - top), sprite)
        self.image.paste(part, box)

    def _corner(self, layer: Layer) -> tuple[int, int]:
        """In steps."""
        x, y = self._left + layer.left * self._scale, self._top + layer.top * self._scale
        return round(x * _STEPS), round(y * _STEPS)

    def _size(self, layer: Layer) -> tuple[int, int]:
        return ceil(layer.width * self._scale) + 1, ceil(layer.height * self._scale) + 1

    def _box(self, layer: Layer) -> Box:
        (x, y), (width, height) = self._corner(layer), self._size(layer)
        return x // _STEPS, y // _STEPS, x // _STEPS + width, y // _STEPS + height

    def _sprite(self, layer: Layer) -> Image:
        x, y = (steps % _STEPS / _STEPS for steps in self._corner(layer))
        key = layer.look, x, y
        if key not in self._sprites:
            if self._kept_pixels > _MOST_KEPT_PIXELS:
                self._sprites, self._kept_pixels = {}, 0
            scale, (width, height) = self._scale, self._size(layer)
            view = layer.left - x / scale, layer.top - y / scale, width / scale, height / scale
            svg = self._drawing.document([layer.markup], view, (width, height))
            self._sprites[key] = opened(render(svg), "RGBA")
            self._kept_pixels += width * height
        return self._sprites[key]
