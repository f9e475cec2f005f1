"""The variants' pieces and boards, and the marks that a style's keys put on a board."""

import random
import re
from functools import cache
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import get_args
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence
from view.scenes import point, unlikeness

import crossboard as cb
from crossboard.api.board import scene_of
from crossboard.styles import schema
from crossboard.view import scene as scenes
from crossboard.view.raster import opened, render
from crossboard.view.svg import chessmen
from crossboard.view.svg.drawing import Drawing, draw
from crossboard.view.svg.layout import Layout
from crossboard.view.terminal import board_text

WITH_OWN_PIECES = "janggi", "sittuyin", "shatranj", "capablanca", "orda"
TWO_CHECKS = '[Variant "Three-check"] 1. e4 e5 2. Bc4 Nf6 3. Bxf7+ Kxf7 4. Qh5+ *'
STYLES = Path(__file__).parents[1] / "fixtures" / "styles"


def start(first, second=None):
    return cb.Board.start(first, second or first)


def of_class(svg, name):
    return [node for node in ElementTree.fromstring(svg).iter() if node.get("class") == name]


def figures(board):
    scene = scene_of(board)
    return {*scene.pieces.values(), *(held.figure for hand in scene.hands for held in hand)}


def portrait(board, figure, **options):
    """A piece alone, a pixel a unit, with its square from 20 to 120 each way."""
    drawing = Drawing(scene_of(board), **options)
    layer = drawing.layers(replace(scene_of(board), pieces={(0, 0): figure}, last_move=()))[0]
    x, y = drawing.layout.centre((0, 0))
    return opened(
        render(drawing.document([layer.markup], (x - 70, y - 70, 140, 140), (140, 140))), "RGBA"
    )


@cache
def picture(svg):
    return opened(render(svg), "RGB")


def pixel(board, square, across=0, down=0, **options):
    layout = Layout(scene_of(board), **options)
    x, y = layout.centre(point(square))
    return picture(board.svg(size=layout.width, **options)).getpixel((x + across, y + down))


def test_a_style_may_name_just_what_can_be_drawn():
    assert get_args(schema.Art) == get_args(scenes.Art)
    assert set(schema.DRAWINGS) == set(filter(str.isascii, chessmen.GLYPHS))


@pytest.mark.parametrize(("style", "monochrome"), list(product(WITH_OWN_PIECES, (False, True))))
def test_every_piece_has_a_drawing_of_its_own_within_its_square(style, monochrome):
    board, seen = start(style), set()
    for figure in figures(board):
        image = portrait(board, figure, monochrome=monochrome)
        left, top, right, bottom = image.getbbox()
        assert min(left, top) >= 20 and max(right, bottom) <= 120, figure
        # A piece with no drawing would show its label.
        assert image == portrait(board, replace(figure, label="?"), monochrome=monochrome), figure
        seen.add(image.tobytes())
    assert len(seen) == len(figures(board))


@pytest.mark.parametrize(("style", "other"), list(product(WITH_OWN_PIECES, ("chess", "xiangqi"))))
def test_in_print_the_second_side_is_the_darker(style, other):
    for board in start(style), start(style, other), start(other, style):
        for figure in figures(board):
            if figure.name in ("pawn", "soldier"):
                tones = portrait(board, figure, monochrome=True).convert("LA").tobytes()
                solid = [grey for grey, alpha in zip(tones[::2], tones[1::2], strict=True) if alpha]
                assert (sum(solid) / len(solid) < 110) == bool(figure.side), figure


def test_janggi_has_three_sizes_and_two_inks():
    board, widths = start("janggi"), {}
    for figure in figures(board):
        image = portrait(board, figure)
        left, _, right, _ = image.getbbox()
        widths.setdefault(right - left, set()).add(figure.name)
        inks = {colour[:3] for _, colour in image.getcolors(140 * 140) if colour[3] == 255}
        assert any(blue > red + 100 for red, _, blue in inks) == (figure.side == 0)
        assert any(red > green + 150 for red, green, _ in inks) == (figure.side == 1)
    assert [widths[width] for width in sorted(widths)] == [
        {"guard", "soldier"},
        {"chariot", "cannon", "horse", "elephant"},
        {"general"},
    ]


def test_janggi_is_played_on_lines_with_palaces_and_no_river():
    board = start("janggi")
    assert Layout(scene_of(board)).on_intersections
    assert of_class(board.svg(), "cb-palace") and not of_class(board.svg(), "cb-river")
    assert of_class(start("janggi", "xiangqi").svg(), "cb-river")


@pytest.mark.parametrize("style", cb.style_names())
def test_a_board_as_a_string_is_the_terminals_board_in_letters(style):
    board, rng = cb.Board.start(style), random.Random(style)
    while board.ply < 60 and (moves := board.legal_moves()):
        assert str(board) == board_text(scene_of(board), letters=True).plain
        board.push(rng.choice(moves))


def test_janggi_in_a_terminal():
    board = start("janggi")
    text = board_text(scene_of(board))
    assert "v漢" in text.plain and "~" not in text.plain
    assert str(board).splitlines()[-2].split() == ["1", *"RHEA:AEHR"]
    styles = {text.plain[span.start : span.end]: span.style for span in text.spans}
    assert "blue" in styles["楚"] and "red" in styles["v漢"]


@pytest.mark.parametrize("flipped", [False, True])
def test_sittuyin_has_two_long_diagonals(flipped):
    board = start("sittuyin")
    wood = pixel(board, "b1", 25, 25, flipped=flipped)
    for square, down in ("a1", -25), ("g7", -25), ("h1", 25), ("b7", 25):
        assert pixel(board, square, 25, down, flipped=flipped) != wood
        assert pixel(board, square, 25, -down, flipped=flipped) == wood
    rows = board_text(scene_of(board), flipped=flipped).plain.splitlines()
    assert rows[1].split()[1:] == list(".\\..../.")


def test_against_another_style_only_sittuyins_own_lines_are_drawn():
    lines = scenes.slopes(scene_of(start("sittuyin", "makruk")).armies)
    assert set(lines) == set(map(point, ["a8", "b7", "c6", "d5", "e5", "f6", "g7", "h8"]))


def test_the_pieces_to_place_are_in_the_trays():
    held = of_class(start("sittuyin").svg(), "cb-held")
    assert [node[0].get("opacity") for node in held] == ["1"] * 10


def test_shatranj_is_not_chequered():
    assert pixel(start("shatranj"), "a4") == pixel(start("shatranj"), "b4")
    assert pixel(start("capablanca"), "i4") != pixel(start("capablanca"), "j4")
    assert "♖  ♘  ♗  ♔  ♕" in board_text(scene_of(start("shatranj"))).plain


@pytest.mark.parametrize(
    ("styles", "goals"),
    [
        (("kingofthehill",) * 2, ["d4, d5, e4, e5"] * 2),
        (("racingkings",) * 2, ["a8, b8, c8, d8, e8, f8, g8, h8"] * 2),
        (("chess", "orda"), ["a1, b1, c1, d1, e1, f1, g1, h1"]),
        (("xiangqi", "kingofthehill"), ["d5, d6, e5, e6"]),
        (("chess", "chess"), []),
    ],
)
def test_a_goal_is_marked_and_described(styles, goals):
    svg = start(*styles).svg()
    assert re.findall(r"Goal: (.*?)\.", svg) == goals
    assert bool(of_class(svg, "cb-goal")) == bool(goals)


@pytest.mark.parametrize("flipped", [False, True])
def test_a_users_goal_is_marked_by_its_key(load_style, flipped):
    style = load_style(
        'name = "corner"\nletter = "J"\ninherits = "chess"\n'
        'zones.den = { squares = ["b4"], shared = true }\n'
        'endings.goal = { zone = "den", pieces = ["K"] }'
    )
    board, plain = start(style), start("chess")
    assert pixel(board, "b4", flipped=flipped) != pixel(plain, "b4", flipped=flipped)
    assert pixel(board, "g5", flipped=flipped) == pixel(plain, "g5", flipped=flipped)
    border = [pixel(each, "b4", 48, monochrome=True, flipped=flipped) for each in (board, plain)]
    assert border[0] != border[1]
    assert str(board).splitlines()[4].split() == ["4", *".*......"]


def test_checks_are_counted_and_are_no_trophies():
    board = cb.loads(TWO_CHECKS).board()
    svg = board.svg()
    assert re.findall(r"Checks given: (.*?)\.", svg) == ["2 of 3", "0 of 3"]
    assert re.findall(r"Captured: (.*?)\.", svg) == ["pawn", "bishop"]
    assert len(of_class(svg, "cb-checks")) == 2
    assert "first has given 2 of 3 checks" in str(board)


@pytest.mark.parametrize(("other", "counts"), [("shogi", 1), ("threecheck", 2)])
def test_only_a_side_that_can_win_by_checks_has_a_count(other, counts):
    assert len(of_class(start(other, "threecheck").svg(), "cb-checks")) == counts


def test_a_mechanical_replay_shows_no_count(cli, tmp_path):
    (tmp_path / "game.pgn").write_text(TWO_CHECKS)
    assert "has given 2 of 3" in cli("show", "game.pgn").stdout
    shown = cli("show", "game.pgn", "--mechanical").stdout
    assert "has taken" in shown and "has given" not in shown


def test_a_full_tray_leaves_room_for_the_checks():
    scene = scene_of(start("threecheck", "shogi"))
    hand = [scenes.Held(figure, 2, True) for figure in figures(start("shogi"))]
    svg = draw(replace(scene, hands=(hand, ())))
    *held, count = (
        float(re.match(r"translate\((\S+)", node.get("transform"))[1])
        for node in of_class(svg, "cb-held") + of_class(svg, "cb-checks")
    )
    assert max(held) + 100 < count


@pytest.mark.parametrize("options", [{}, {"flipped": True, "monochrome": True}])
@pytest.mark.parametrize(
    "text",
    [
        TWO_CHECKS,
        '[Variant "Janggi"] 1. Hc3 Hc8 *',
        '[Variant "Sittuyin"] 1. K@e2 K@d7 2. R@a1 *',
        '[Variant "Capablanca"] 1. Ad3 Cg6 *',
    ],
)
def test_each_frame_of_a_gif_is_that_plys_png(text, options):
    game = cb.loads(text)
    frames = ImageSequence.Iterator(Image.open(BytesIO(game.gif(size=400, **options))))
    for ply, frame in enumerate(frames):
        still = opened(game.png(ply, size=400, **options), "RGB")
        assert unlikeness(frame, still).getextrema()[1] < 60
    assert ply == len(game.moves)


def test_users_pieces_with_no_drawing_can_be_told_apart(load_style):
    names = "dobutsu", "tori", "realm", "shinobi"
    texts = [(STYLES / f"{name}.toml").read_text("utf-8") for name in names]
    dobutsu, tori, realm, shinobi = map(load_style, texts)
    choose = random.Random(1).choice
    for board in start(dobutsu), start(tori), start(shinobi, realm):
        shown = figures(board)
        while board.ply < 60 and board.legal_moves():
            board.push(choose(board.legal_moves()))
            shown |= figures(board)
        assert len({portrait(board, figure).tobytes() for figure in shown}) == len(shown)


def test_a_users_piece_may_take_a_drawing_by_name(load_style):
    head = 'name = "mine"\nletter = "J"\ninherits = "chess"\n'
    with pytest.raises(cb.StyleError, match="or one of archbishop, chancellor"):
        load_style(head + 'pieces.Q.glyph = "cardinal"')
    mine = start(load_style(head + 'pieces.Q.glyph = "archbishop"'))
    ours, theirs = (
        portrait(board, scene_of(board).pieces[point(square)])
        for board, square in ((mine, "d1"), (start("capablanca"), "c1"))
    )
    assert ours == theirs
