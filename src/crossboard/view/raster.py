"""A position as PNG and a game as GIF. Both need the `images` extra."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from types import ModuleType
from typing import Any

from crossboard.errors import ConversionError, import_extra
from crossboard.view.scene import Scene
from crossboard.view.svg.backdrop import PAPER
from crossboard.view.svg.drawing import draw
from crossboard.view.svg.layout import Layout

MAX_SIDE = 8192
"""The most pixels across or down."""

_UNCHANGED = 255
"""The palette's last entry, which is transparent: the frame before shows through."""
_FINAL_PAUSE_SECONDS = 2
# A GIF counts hundredths of a second in 16 bits, and browsers slow down anything under two.
_SHORTEST_SECONDS = 0.02
_LONGEST_SECONDS = 600

Image = Any
"""A Pillow image. Pillow is imported only when it is needed."""


def png(
    scene: Scene, *, flipped: bool = False, letters: bool = False, size: int | None = None
) -> bytes:
    """Draw a position, `size` pixels wide."""
    resvg = import_extra("resvg_py", "images", "Drawing a PNG or a GIF")
    width, height = Layout(scene, flipped=flipped).pixels(size)
    if max(width, height) > MAX_SIDE:
        raise ConversionError(
            f"the picture would be {width}×{height} pixels; the most is {MAX_SIDE} each way"
        )
    svg = draw(scene, flipped=flipped, letters=letters, size=size)
    return bytes(resvg.svg_to_bytes(svg_string=svg, background=PAPER, skip_system_fonts=True))


def gif(
    scenes: Sequence[Scene],
    *,
    flipped: bool = False,
    letters: bool = False,
    size: int | None = None,
    seconds_per_move: float = 1.0,
) -> bytes:
    """Animate the positions of one game. It pauses on the last, then starts again."""
    if not scenes:
        raise ConversionError("a GIF needs at least one position")
    if not _SHORTEST_SECONDS <= seconds_per_move <= _LONGEST_SECONDS:
        raise ConversionError(
            f"a GIF shows a move for {_SHORTEST_SECONDS} to {_LONGEST_SECONDS} seconds, "
            f"not {seconds_per_move}"
        )
    if len({Layout(scene, flipped=flipped).pixels(size) for scene in scenes}) > 1:
        raise ConversionError("the positions in a GIF must all be on one board")
    images, encoder = _pillow("Image"), _pillow("GifImagePlugin")

    def render(scene: Scene) -> Image:
        data = png(scene, flipped=flipped, letters=letters, size=size)
        return images.open(BytesIO(data)).convert("RGB")

    palette = _palette([render(scene) for scene in _most_colourful(scenes)])
    frames = (
        render(scene).quantize(palette=palette, dither=images.Dither.NONE) for scene in scenes
    )
    # Image.save would keep every frame in memory, so each is encoded as it is drawn.
    output = BytesIO()
    for index, (patch, corner) in enumerate(_patches(frames)):
        if index == 0:
            header, _ = encoder.getheader(patch, info={"loop": 0, "optimize": False})
            output.writelines(header)
        seconds = seconds_per_move + (_FINAL_PAUSE_SECONDS if index == len(scenes) - 1 else 0)
        options = {"duration": round(seconds * 1000), "disposal": 1, "transparency": _UNCHANGED}
        output.writelines(encoder.getdata(patch, corner, **options))
    output.write(b";")
    return output.getvalue()


def _pillow(module: str) -> ModuleType:
    return import_extra(f"PIL.{module}", "images", "Drawing a GIF")


def _most_colourful(scenes: Sequence[Scene]) -> list[Scene]:
    """A few scenes that between them show every colour of the game."""
    chosen = []
    seen: set[object] = set()
    for scene in scenes:
        shown: set[object] = {(f.art, f.side, f.promoted) for f in scene.pieces.values()}
        shown |= {("last move", bool(scene.last_move)), ("check", scene.check is not None)}
        shown |= {("hand", held.droppable) for hand in scene.hands for held in hand}
        if not shown <= seen:
            seen |= shown
            chosen.append(scene)
    return chosen


def _palette(samples: list[Image]) -> Image:
    """One palette for all frames, so that no colour flickers."""
    images = _pillow("Image")
    width, height = samples[0].size
    sheet = images.new("RGB", (width, height * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * height))
    return sheet.quantize(_UNCHANGED)


def _patches(frames: Iterable[Image]) -> Iterator[tuple[Image, tuple[int, int]]]:
    """The first frame whole, then what changed in each, with the corner where it goes."""
    images, operations = _pillow("Image"), _pillow("ImageChops")
    before = None
    for frame in frames:
        indices = images.frombytes("L", frame.size, frame.tobytes())
        box = (0, 0, *frame.size)
        if before is None:
            # A full palette, so that the transparent entry is within it.
            frame.putpalette(bytes(frame.getpalette()).ljust(3 * 256, b"\0"))
        else:
            difference = operations.difference(indices, before)
            frame.paste(_UNCHANGED, mask=difference.point([255] + [0] * 255))
            box = difference.getbbox() or (0, 0, 1, 1)
        yield frame.crop(box), (box[0], box[1])
        before = indices
