"""Arrows, marked squares, captions, black and white, and plain boards, as a user asks for them."""

import re
from io import BytesIO
from xml.etree import ElementTree

import pytest
from games import FIVE
from PIL import Image, ImageChops, ImageSequence
from view.scenes import unlikeness

import crossboard as cb

ANNOTATED = (
    '[Event "?"]\n\n{[%csl Ye4]} '
    "1. e4 {[%cal Gg1f3, Rd1h5,Oa2a4,Gz9z8,?] [%csl Bf7]} d5 {[%cal Rd5e4,Ge4d5]} "
    "2. exd5 {[%cal Ge4d5,Rd5e4]} Qxd5 3. Nc3 Qe5+ {[%csl Re1]} 4. Be2 *"
)


def marks(svg):
    return re.findall(r"(\w+) (?:arrow from|mark on) (\w+)(?: to (\w+))?\.", svg)


def pixels(data):
    return Image.open(BytesIO(data)).convert("RGB")


@pytest.mark.parametrize(
    "arrows",
    [
        "e2e4,Rg1f3",
        ["e2-e4", "Rg1f3"],
        [("e2", "e4"), (cb.Square.parse("g1"), "f3", "red")],
        [cb.Action.parse("e2-e4"), (cb.Action.parse("g1-f3"), "red")],
    ],
)
def test_the_ways_to_give_arrows(arrows):
    svg = cb.Board.start().svg(arrows=arrows, squares=[("d5", "blue")])
    assert marks(svg) == [("Blue", "d5", ""), ("Green", "e2", "e4"), ("Red", "g1", "f3")]
    assert (svg.count("cb-arrow"), svg.count("cb-mark")) == (2, 1)


def test_a_drop_is_a_marked_square():
    drop = cb.Action.parse("P*e5")
    for arrows in drop, [drop]:
        assert marks(cb.Board.start("shogi").svg(arrows=arrows)) == [("Green", "e5", "")]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"arrows": "e4"}, "not an arrow"),
        ({"arrows": [("e2", "e4", "pink")]}, "the colours are"),
        ({"arrows": [("e2", ["e4"], {})]}, "not an arrow"),
        ({"arrows": 5}, "not an arrow"),
        ({"arrows": "e2e9"}, "e9 is off the 8×8 board"),
        ({"squares": "e2e4"}, "not a square to mark"),
        ({"caption": 5}, "a caption is text"),
        ({"caption": "x" * 2001}, "at most 2,000"),
        ({"size": "big"}, "width in pixels"),
    ],
)
def test_wrong_arguments_say_why(options, reason):
    with pytest.raises(cb.CrossboardError, match=reason):
        cb.Board.start().svg(**options)


@pytest.mark.parametrize("style", FIVE)
def test_an_arrow_turns_with_the_board(style):
    board = cb.Board.start(style)
    for flipped in False, True:
        plain, marked = (pixels(board.png(flipped=flipped, arrows=it)) for it in (None, "a1a3"))
        left, top, _, _ = ImageChops.difference(plain, marked).getbbox()
        assert (left > plain.width / 2, top < plain.height / 2) == (flipped, flipped)


def test_a_games_commands_are_drawn_at_their_ply():
    game = cb.loads(ANNOTATED)
    assert marks(game.svg(0)) == [("Yellow", "e4", "")]
    assert marks(game.svg(1, arrows="Bg1f3")) == [
        *(("Blue", "f7", ""), ("Blue", "g1", "f3"), ("Red", "d1", "h5"), ("Green", "a2", "a4"))
    ]
    assert marks(game.svg()) == []
    for ply in -1, 8, "1":
        with pytest.raises(cb.RecordError, match="there is no ply"):
            game.svg(ply)


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 333, "flipped": True}, {"monochrome": True, "trays": False, "caption": "Hi"}],
)
def test_each_frame_of_a_gif_is_that_plys_png(options):
    drops = cb.loads("position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e B*6e 4e6c+ 6e4g+ 6c5c")
    for game in cb.loads(ANNOTATED), drops:
        animation = Image.open(BytesIO(game.gif(**options)))
        assert animation.n_frames == len(game.moves) + 1
        for ply, frame in enumerate(ImageSequence.Iterator(animation)):
            assert unlikeness(frame, pixels(game.png(ply, **options))).getextrema()[1] < 45


def test_a_caption_stays_text_and_is_wrapped():
    caption = "<b> & Ход белых " + "詰将棋" * 20
    root = ElementTree.fromstring(cb.Board.start().svg(caption=caption))
    lines = [node.text for node in root.findall(".//{*}text")]
    assert "".join(lines).replace(" ", "") == caption.replace(" ", "")
    assert len(lines) > 2 and max(map(len, lines)) <= 30


def test_a_caption_is_in_a_png_or_is_refused():
    board = cb.Board.start()
    image = pixels(board.png(caption="White wins"))
    below = image.crop((0, pixels(board.png()).height, *image.size))
    assert below.convert("L").getextrema()[0] < 60
    with pytest.raises(cb.ConversionError, match="no installed font"):
        board.png(caption="White wins \u0379")


@pytest.mark.parametrize("style", FIVE)
def test_monochrome_has_no_colour_and_ids_of_its_own(style):
    board = cb.Board.start(style, "xiangqi")
    board.push(board.legal_moves()[0])
    image = pixels(board.png(monochrome=True, arrows="a1a3,Yb1b3", squares="Re4,Bd4"))
    assert image.getchannel("R") == image.getchannel("G") == image.getchannel("B")
    coloured, grey = (set(re.findall('id="(.*?)"', board.svg(monochrome=it))) for it in (0, 1))
    assert coloured.isdisjoint(grey)


def test_a_plain_board_is_square_and_has_no_trays():
    board = cb.Board.start()
    assert "cb-tray" not in board.svg(trays=False)
    assert pixels(board.png(trays=False, size=292)).size == (292, 292)


def test_show_takes_the_same_options(cli, tmp_path):
    (tmp_path / "a.pgn").write_text(ANNOTATED)
    flags = "--arrows", "a1a3", "--arrows", "Rb1b3", "--squares", "c4", "--caption", "Hi"
    cli("show", "a.pgn", "--ply", "1", *flags, "--monochrome", "--no-trays", "-o", "a.svg")
    options = {"arrows": "a1a3,Rb1b3", "squares": "c4", "caption": "Hi"}
    expected = cb.loads(ANNOTATED).svg(1, monochrome=True, trays=False, **options)
    assert (tmp_path / "a.svg").read_text("utf-8") == expected
    for flags in ("--arrows", "a1a3", "-o", "a.gif"), ("--caption", "Hi"):
        assert "need -o with a .svg" in cli("show", "a.pgn", *flags).stderr
