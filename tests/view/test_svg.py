import re
from itertools import product
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from view.scenes import STYLES, figure, held, moved, point, start

from crossboard.errors import ConversionError
from crossboard.view.scene import Army, Figure, Scene
from crossboard.view.svg.drawing import draw
from crossboard.view.words import file_name

SVG = "{http://www.w3.org/2000/svg}"


def parse(scene, **options):
    return ElementTree.fromstring(draw(scene, **options))


def of_class(root, name):
    return [node for node in root.iter() if node.get("class") == name]


def squares(root, name):
    return {node.get("data-square"): node for node in of_class(root, name)}


def position(node):
    x, y = re.match(r"translate\((\S+) (\S+)\)", node.get("transform")).groups()
    return float(x), float(y)


def shape(piece, style="chess", **options):
    """The link to a piece's drawing, which is the same only if the drawing is."""
    root = parse(start(style, pieces={(0, 0): piece}), **options)
    return squares(root, "cb-piece")["a1"].get("href")


@pytest.mark.parametrize(("first", "second"), list(product([*STYLES, "unknown"], repeat=2)))
def test_every_pair_is_drawn_whole_and_without_fonts(first, second):
    scene = start(first, second)
    root = parse(scene)
    assert len(of_class(root, "cb-piece")) == len(scene.pieces)
    ids = {f"#{node.get('id')}" for node in root.iter() if node.get("id")}
    assert {node.get("href") for node in root.iter(f"{SVG}use")} == ids
    assert not list(root.iter(f"{SVG}text"))
    has_xiangqi = "xiangqi" in (first, second)
    assert bool(of_class(root, "cb-palace")) == bool(of_class(root, "cb-river")) == has_xiangqi


@pytest.mark.parametrize(
    ("art", "glyphs"),
    [
        ("chess", "♚♛♜♝♞♟"),
        ("makruk", "KMSNRP"),
        ("shogi", "玉王飛角金銀桂香歩龍馬全圭杏と姫妃"),
        ("xiangqi", "帥仕相傌俥炮兵將士象馬車砲卒龍熊"),
    ],
)
def test_each_glyph_of_each_side_has_its_own_drawing(art, glyphs):
    pieces = [Figure(art, glyph, "X", "x", side) for glyph in glyphs + "?" for side in (0, 1)]
    assert len({shape(piece, art) for piece in pieces}) == len(pieces)


@pytest.mark.parametrize("style", ["chess", "makruk", "shogi", "unknown"])
def test_promotion_shows(style):
    pawn = figure(style, "P", 0)
    assert shape(pawn, style) != shape(replace(pawn, promoted=True), style)


def test_letters_replace_only_kanji():
    for style in STYLES:
        pawn = figure(style, "P", 0)
        changed = shape(pawn, style) != shape(pawn, style, letters=True)
        assert changed == (style in ("shogi", "ogi", "xiangqi"))


def test_an_unknown_glyph_shows_its_label():
    lion = Figure("shogi", "獅", "Ln", "lion", 0)
    assert shape(lion, "shogi") == shape(lion, "shogi", letters=True)
    assert shape(lion, "shogi") != shape(replace(lion, label="Q"), "shogi")


def test_flipping_turns_the_board_and_its_wedges():
    upright, flipped = (
        squares(parse(start("shogi"), flipped=f), "cb-piece") for f in (False, True)
    )
    (left, bottom), (right, top) = position(upright["a1"]), position(upright["i9"])
    assert left < right and top < bottom
    assert position(flipped["a1"]) == position(upright["i9"])
    assert flipped["a1"].get("href") == upright["i9"].get("href") != upright["a1"].get("href")


def test_last_move_and_check_are_marked():
    root = parse(moved(start(), "e2-e4", check=point("e8")))
    assert set(squares(root, "cb-last-move")) == {"e2", "e4"}
    assert set(squares(root, "cb-check")) == {"e8"}


def test_a_full_hand_fits_and_does_not_change_the_size():
    hand = [held("shogi", label, 0, 18) for label in "RBGSNLP"]
    empty, full = parse(start("minishogi")), parse(start("minishogi", hands=(hand, ())))
    assert empty.attrib == full.attrib
    lefts = [position(node)[0] for node in of_class(full, "cb-held")]
    assert len(lefts) == 7 and max(lefts) < float(of_class(full, "cb-tray")[0].get("width"))


def test_trophies_are_fainter_and_follow_the_pieces_to_drop():
    hand = [held("chess", "Q", 1, droppable=False), held("chess", "P", 0)]
    droppable, trophy = of_class(parse(start(hands=(hand, ()))), "cb-held")
    assert float(trophy[0].get("opacity")) < float(droppable[0].get("opacity")) == 1


def test_the_position_is_described():
    hands = ((), [held("shogi", "P", 1, 2)])
    root = parse(moved(start("chess", "shogi"), "e2-e4", hands=hands))
    assert root.get("role") == "img"
    assert root.findtext(f"{SVG}title") == "A position in chess against shogi, second side to move"
    for words in ("rook a1, h1", "In hand: pawn ×2.", "Last move: e2, e4.", "FEEN: "):
        assert words in root.findtext(f"{SVG}desc")


def test_any_name_stays_text():
    name = '</desc><script>"&\0\x1b\ud800\uffff将'
    army = Army(name, "token")
    piece = Figure("token", name, name, name, 0)
    svg = draw(start(armies=(army, army), pieces={(0, 0): piece}))
    assert "<script>" in ElementTree.fromstring(svg.encode()).findtext(f"{SVG}desc")


def test_pictures_share_an_id_only_for_the_same_shape():
    shapes = {}
    for style, flipped, letters in product(STYLES, (False, True), (False, True)):
        for node in parse(start(style), flipped=flipped, letters=letters).find(f"{SVG}defs"):
            drawing = ElementTree.tostring(node)
            assert shapes.setdefault(node.get("id"), drawing) == drawing


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 256), (256, 1), (256, 256)])
def test_boards_of_extreme_size(width, height):
    army = Army("unknown", "token")
    pieces = {(width - 1, height - 1): figure("unknown", "K", 0)}
    svg = draw(Scene(width, height, (army, army), pieces, ((), ()), 0, ""))
    root = ElementTree.fromstring(svg)
    assert list(squares(root, "cb-piece")) == [f"{file_name(width - 1)}{height}"]
    assert max(int(root.get("width")), int(root.get("height"))) < 2500
    assert len(svg) < 100_000


def test_file_names():
    assert [file_name(file) for file in (0, 25, 26, 27, 255)] == ["a", "z", "aa", "ab", "iv"]


def test_size_and_coordinates():
    assert parse(start(), size=300).get("width") == "300"
    assert of_class(parse(start()), "cb-caption")
    assert not of_class(parse(start(), coordinates=False), "cb-caption")
    with pytest.raises(ConversionError, match="width in pixels"):
        draw(start(), size=0)
