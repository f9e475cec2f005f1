import sys
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence, ImageStat
from view.scenes import annotated, point, start, unlikeness

from crossboard.errors import ConversionError, MissingExtraError
from crossboard.view.animation import gif
from crossboard.view.raster import png
from crossboard.view.svg.layout import Layout


def opened(data):
    return Image.open(BytesIO(data))


def test_png_shows_the_board():
    scene = start()
    layout = Layout(scene, flipped=False)
    image = opened(png(scene, size=layout.width))
    assert (image.format, image.size) == ("PNG", (layout.width, layout.height))

    def brightness(square):
        x, y = layout.centre(point(square))
        return image.convert("L").getpixel((x, y + 20))

    assert brightness("e7") < brightness("a3") < brightness("b3") < brightness("e2")


def test_kanji_and_letters_need_no_fonts():
    kanji, letters = (opened(png(start("xiangqi"), letters=each)) for each in (False, True))
    assert ImageChops.difference(kanji.convert("RGB"), letters.convert("RGB")).getbbox()


def test_each_frame_of_a_gif_looks_like_its_png():
    # The last two are the same position, as a faulty move leaves it.
    scenes = [frame.scene for frame in annotated().frames[:6]]
    animation = opened(gif(scenes, size=300, flipped=True, seconds_per_move=0.5))
    assert animation.info["loop"] == 0
    durations = []
    for scene, frame in zip(scenes, ImageSequence.Iterator(animation), strict=True):
        durations.append(frame.info["duration"])
        still = opened(png(scene, size=300, flipped=True)).convert("RGB")
        error = unlikeness(frame, still)
        assert ImageStat.Stat(error).mean[0] < 2
        assert error.getextrema()[1] < 60
    assert durations == [500] * 5 + [2500]


def test_a_gif_of_one_position():
    assert opened(gif([start()], size=100)).n_frames == 1


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: gif([]), "at least one position"),
        (lambda: gif([start(), start("xiangqi")]), "one board"),
        (lambda: gif([start()], seconds_per_move=0), "seconds"),
        (lambda: gif([start()], seconds_per_move=float("nan")), "seconds"),
        (lambda: png(start(), size=100_000), "the most is"),
        (lambda: png(start(), size=-1), "width in pixels"),
    ],
)
def test_refusals_say_why(attempt, reason):
    with pytest.raises(ConversionError, match=reason):
        attempt()


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(MissingExtraError, match="images"):
        png(start())
