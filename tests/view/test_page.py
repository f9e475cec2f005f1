"""The replay page, in a real browser."""

import re
from io import BytesIO

import pytest
from browser import press, squares
from msgspec.structs import replace
from playwright.sync_api import expect
from view.scenes import annotated, extend, replay, shuffle, start

import crossboard as cb
from crossboard.errors import ConversionError
from crossboard.limits import MAX_NESTING
from crossboard.present.replay import replay_of
from crossboard.view.page.document import notebook, page
from crossboard.view.scene import ClockFace, Frame, Player
from crossboard.view.words import clock_time

CURRENT = ".move[aria-current]"


def test_every_frame_shows_its_position(visit):
    game = annotated()
    tab = visit(page([game]))
    for index, frame in reversed(list(enumerate(game.frames))[1:]):
        tab.locator(f'.move[value="{index}"]').dispatch_event("click")
        names = {f"{'abcdefghi'[file]}{rank + 1}" for file, rank in frame.scene.pieces}
        assert squares(tab, "piece") == names
        assert tab.locator("#feen").text_content() == frame.scene.feen


def test_arrows_show_at_their_ply_and_turn_with_the_board(visit):
    tab = visit(cb.loads("1. a4 {[%cal Ra1a3][%csl Ga4]} e5 *").html(), "#ply=1")
    expect(tab.locator(".board .mark")).to_have_count(2)
    left = tab.locator(".board .mark").last.bounding_box()["x"]
    press(tab, "f")
    assert tab.locator(".board .mark").last.bounding_box()["x"] > left + 100
    press(tab, "ArrowRight")
    expect(tab.locator(".board .mark")).to_have_count(0)


def test_keys_walk_the_game_and_its_variations(visit):
    tab = visit(page([annotated()]))
    press(tab, "ArrowLeft", "ArrowRight")
    assert squares(tab, "last-move") == {"e2", "e4"}
    expect(tab.get_by_role("status")).to_have_text("1. e4.")
    press(tab, "ArrowRight", "ArrowRight", "ArrowDown")
    expect(tab.get_by_role("status")).to_have_text("Variation. Safer is 2. d4.")
    press(tab, "End", "ArrowDown")
    expect(tab.locator(f".variation .variation {CURRENT}")).to_contain_text("５四歩")
    press(tab, "ArrowLeft", "ArrowUp")
    expect(tab.locator(CURRENT)).to_contain_text("Bb5?!")
    press(tab, "Home")
    assert squares(tab, "last-move") == set()


def test_clocks_hands_and_check(visit):
    tab = visit(page([annotated()], ply=3))
    far = tab.locator(".player.far")
    expect(far.locator(".time")).to_have_text("9:46")
    expect(far.locator("[aria-current=true]")).to_have_text("10 min")
    tab.get_by_role("button", name="Next move").click()
    expect(far.locator(".time")).to_have_text("0:30")
    expect(far.locator("[aria-current=true]")).to_have_text("30 s a move")
    expect(tab.locator(".hand .held")).to_have_count(1)
    assert squares(tab, "check") == {"e1"}
    expect(tab.get_by_role("img", name="Board")).to_have_accessible_description(
        re.compile("king e1.*In hand: pawn")
    )


def test_a_fault_is_marked_with_its_reason(visit):
    tab = visit(page([annotated()]))
    tab.locator("#errors button").click()
    expect(tab.locator(f"{CURRENT}.faulty + .fault")).to_have_text("the pawn on a2 is in the way")
    expect(tab.get_by_role("status")).to_contain_text("Fault: the pawn on a2")
    expect(tab.locator(".result")).to_have_text("Not valid after 4 plies")


def test_flip_and_letters(visit):
    tab = visit(page([annotated()], flipped=True))
    rook, lance = (tab.locator(f'[data-square="{square}"] use') for square in ("a1", "a9"))
    assert rook.bounding_box()["y"] < lance.bounding_box()["y"]
    expect(tab.locator(".player.near")).to_contain_text("Second player")
    press(tab, "f")
    assert rook.bounding_box()["y"] > lance.bounding_box()["y"]
    in_kanji = lance.get_attribute("href")
    tab.get_by_role("button", name="Latin letters").click()
    assert lance.get_attribute("href") != in_kanji


def test_autoplay_stops_at_the_end(visit):
    tab = visit(page([replay(shuffle(2))]))
    press(tab, " ")
    expect(tab.get_by_label("Autoplay")).to_have_attribute("aria-pressed", "true")
    expect(tab.locator(CURRENT)).to_contain_text("g8-f6")
    expect(tab.get_by_label("Autoplay")).to_have_attribute("aria-pressed", "false")


def test_the_address_links_to_a_game_and_a_move(visit):
    tab = visit(page([replay(shuffle(4)), annotated()], ply=1), "#game=2&ply=3")
    expect(tab.locator(CURRENT)).to_contain_text("Bb5")
    press(tab, "ArrowDown")
    expect(tab).to_have_url(re.compile("#game=2&frame=6$"))
    tab.reload()
    expect(tab.locator(CURRENT)).to_contain_text("d4")
    for fragment, move in (("ply=999", "f6-g8"), ("game=9&ply=2", "g8-f6"), ("frame=x", "g1-f3")):
        tab.evaluate("fragment => { location.hash = fragment }", fragment)
        expect(tab.locator(CURRENT)).to_contain_text(move)


def test_the_chooser_includes_games_that_could_not_be_read(visit):
    games = [
        replay([], errors=["not JSON"]),
        replay([Frame(start("xiangqi"))], warnings=["no date"]),
    ]
    tab = visit(page(games))
    expect(tab.locator("#errors")).to_have_text("not JSON")
    expect(tab.locator(".board")).to_be_hidden()
    press(tab, "ArrowRight", "]")
    assert "e10" in squares(tab, "piece")
    expect(tab.locator("#warnings")).to_have_text("Warning: no date")
    press(tab, "/", "ArrowDown", "Enter")
    expect(tab).to_have_url(re.compile("#game=1$"))


def awkward_story(text):
    frames = shuffle(0)
    fields = dict.fromkeys(["move", "number", "glyphs", "fault"], text)
    extend(frames, 0, "e2-e4", comments=[text], comments_before=[text], **fields)
    player = Player(text, text, None, [text])
    return replay(frames, title=text, players=(player, player), result=text, details=[(text, text)])


def test_names_and_comments_stay_text(visit):
    text = "</script></title><!--<script><img src=x onerror=alert(1)>\"'&amp;$data\u2028\0\x1b"
    game = awkward_story(text + "\ud800")
    tab = visit(page([replace(game, errors=[text + "!"], warnings=[text])], ply=1))
    expect(tab.locator("img")).to_have_count(0)
    for selector in ("h1", ".comment", ".fault", ".who .name", ".result", "#details dd"):
        assert tab.locator(selector).first.text_content().startswith(text)


def test_a_phone_needs_no_sideways_scrolling_and_has_a_dark_look(visit):
    tab = visit(page([awkward_story("W" * 200), annotated()], ply=1))
    tab.set_viewport_size({"width": 320, "height": 640})
    assert tab.evaluate("document.documentElement.scrollWidth") == 320
    assert tab.locator(".board").bounding_box()["width"] == 320
    background = "getComputedStyle(document.body).backgroundColor"
    light = tab.evaluate(background)
    tab.emulate_media(color_scheme="dark")
    assert tab.evaluate(background) != light


def test_a_long_game_with_deep_variations(visit):
    plies = 15_000  # More than a browser's stack has room for.
    frames = shuffle(plies)
    parent, scene = 0, frames[1].scene
    for _ in range(MAX_NESTING):
        parent = extend(frames, parent, "g1-f3", scene, variation=True)
        extend(frames, parent, "g1-f3", scene, variation=True)
    tab = visit(page([replay(frames)]))
    press(tab, "End")
    expect(tab.locator(CURRENT)).to_have_attribute("value", str(plies))
    expect(tab.locator(CURRENT)).to_be_in_viewport()
    expect(tab.locator(".variation")).to_have_count(MAX_NESTING)


def test_games_in_one_notebook_are_independent(visit):
    text = '"></iframe><b>&quot;'
    tab = visit("<meta charset=utf-8>" + notebook(annotated()) + notebook(awkward_story(text)))
    first, second = (tab.locator("iframe").nth(index).content_frame for index in (0, 1))
    first.get_by_role("button", name="Next move").click()
    expect(first.locator(CURRENT)).to_contain_text("e4")
    expect(second.locator("h1")).to_have_text(text)
    expect(second.locator(CURRENT)).to_have_count(0)


def test_clocks_read_the_same_as_in_the_terminal(visit):
    times = {5400: "1:30:00", 59.9: "0:59", 8.3: "0:08.3", 8: "0:08", -2: "0:00", float("inf"): "∞"}
    frames = shuffle(len(times) - 1)
    timed = zip(frames, times, strict=True)
    tab = visit(page([replay([replace(f, clocks=(ClockFace(s, 0), None)) for f, s in timed])]))
    for seconds, shown in times.items():
        assert tab.locator(".near .time").text_content() == clock_time(seconds) == shown
        press(tab, "ArrowRight")


def test_a_ply_adds_little_to_the_page():
    game = replay(shuffle(100))
    assert len(page([game] * 21)) - len(page([game])) < 20 * 100 * 180


def test_a_page_needs_a_game():
    with pytest.raises(ConversionError):
        page([])


def test_the_count_of_checks_follows_the_moves(visit):
    tab = visit(cb.loads('[Variant "Three-check"] 1. e4 f5 2. Qh5+ *').html())
    expect(tab.locator(".checks")).to_have_text(["checks 0/3", "checks 0/3"])
    tab.keyboard.press("End")
    expect(tab.locator("#position-words")).to_contain_text("Checks given: 1 of 3.")
    expect(tab.locator(".checks")).to_have_text(["checks 0/3", "checks 1/3"])
    expect(tab.locator(".held")).to_have_count(0)


def page_of(text):
    return page(list(map(replay_of, cb.read(BytesIO(text.encode())))))


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("1-0", [0]),
        ("1/2-1/2", [2]),
        ("2025.06.24", [1]),
        ("Jorgen", [0, 1]),
        ("jørgen wins", [0]),
        ("jorgen lost", [1]),
        ("ann wins 2025-06", [1]),
    ],
)
def test_searching_by_result_date_and_name(visit, text, numbers):
    games = [
        ("Jørgen", "Ann", "2024.01.10", "1-0"),
        ("Jørgen", "Ann", "2025.06.24", "0-1"),
        ("Bo", "Ann", "2021.01.01", "1/2-1/2"),
    ]
    form = '[White "{}"]\n[Black "{}"]\n[Date "{}"]\n\n1. e4 {}\n\n'
    tab = visit(page_of("".join(form.format(*each) for each in games)))
    press(tab, "/")
    tab.get_by_role("searchbox").fill(text)
    assert [
        int(each.get_attribute("data-index")) for each in tab.locator(".entry").all()
    ] == numbers


def test_the_focus_stays_in_a_hand_that_changes(visit):
    game = cb.loads("position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e")
    tab = visit(game.html(), "#ply=4")
    tab.locator(".near .held").focus()
    press(tab, "ArrowRight")
    expect(tab.locator(".near .hand:focus-visible")).to_have_count(1)


def test_a_faulty_game_keeps_its_comment_and_its_players(visit):
    bad_fen = '[White "Ann"]\n[Black "Bo"]\n[FEN "8/8"]\n\n1. e4 *\n'
    tab = visit(page_of(f"1. e4 e5 2. Ke3?! {{a bold try}} *\n\n{bad_fen}"))
    expect(tab.locator(".moves .comment")).to_have_text("a bold try")
    press(tab, "]")
    expect(tab.locator("#title")).to_have_text("Ann v Bo")


def test_on_paper_every_move_is_in_view(visit):
    tab = visit(cb.loads("Nf3 Nf6 Ng1 Ng8 " * 60 + "*").html())
    tab.emulate_media(media="print")
    try:
        expect(tab.locator(".controls")).to_be_hidden()
        board, moves, last = (
            tab.locator(each).last.bounding_box() for each in (".board", ".moves", ".move")
        )
        assert 0 < board["y"] + board["height"] <= moves["y"]
        assert last["y"] + last["height"] <= moves["y"] + moves["height"] + 1
    finally:
        tab.emulate_media(media="screen")
