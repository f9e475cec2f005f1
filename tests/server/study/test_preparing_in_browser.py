import pytest
from browser import PHONE, assert_accessible, press, watched_tab
from games import yearly_pgn
from playwright.sync_api import expect
from serving import serving
from study_page import play

import crossboard as cb

expect.set_options(timeout=20_000)

GAMES = yearly_pgn(
    ("Ann", "Bo", "1. e4 c5 2. Nf3 1-0"),
    ("Ann", "Cy", "1. e4 c5 2. Ke2?? 0-1"),
    ("Bo", "Ann", "1. d4 f5 1-0"),
    ("Bo", "Cy", "1. e4 e6 0-1"),
)


@pytest.fixture
def games(tmp_path):
    (path := tmp_path / "games.pgn").write_text(GAMES)
    return path


def choose(tab, name):
    tab.get_by_role("tab", name=name).click()


def saved_comment(tab):
    return tab.locator(".moves .comment")


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 800}], ids=["phone", "desk"])
def test_preparing_against_a_player(chromium, tmp_path, games, viewport):
    with (
        serving(tmp_path / "f", [games]) as served,
        watched_tab(chromium, viewport=viewport) as tab,
    ):
        tab.goto(served.site.owners_url)
        tab.get_by_role("searchbox", name="Player").fill("ann")
        choose(tab, "Player")
        expect(tab.locator("#report tr", has_text="Sicilian Defence")).to_contain_text("50%")
        expect(tab.locator("#report li")).to_contain_text("Move 2, Ke2??")
        assert_accessible(tab)
        tab.get_by_role("button", name="Dutch Defence").click()
        expect(tab.locator("#game-rows li")).to_have_count(1)

        tab.get_by_role("button", name="Show all").click()
        tab.get_by_role("searchbox", name="Player").fill("ann")
        tab.get_by_label("The player’s side").select_option("second")
        choose(tab, "Openings")
        expect(tab.locator("#openings-rows tr")).to_have_count(1)
        expect(tab.locator(".results")).to_have_attribute(
            "title", "The player won 0, drew 0 and lost 1"
        )
        for move in "d4", "f5":
            tab.locator("#openings:not(.stale)").get_by_role("button", name=move).click()
        expect(tab.locator("#openings-name")).to_have_text("Dutch Defence")
        expect(tab.locator("#saving")).to_be_empty()
        assert_accessible(tab)
        tab.locator(".table > .board").scroll_into_view_if_needed()
        play(tab, "c2", "c4", "c4")
        expect(tab.locator("#saving")).to_have_text("Unsaved")


def test_the_games_that_the_tree_counts_are_those_that_it_lists(chromium, tmp_path, games):
    with serving(tmp_path / "f", [games]) as served, watched_tab(chromium) as tab:
        tab.goto(served.site.owners_url)
        tab.get_by_role("button", name="Filters").click()
        tab.get_by_label("First moves").fill("d4")
        expect(tab.locator("#game-rows li")).to_have_count(1)
        tab.locator(".move").first.click()
        choose(tab, "Openings")
        expect(tab.locator("#openings-count")).to_have_text("3 games with this position")
        tab.get_by_role("button", name="List them").click()
        expect(tab.locator("#game-rows li")).to_have_count(3)


@pytest.mark.parametrize("has_file", [True, False])
def test_words_arrive_across_a_restart_and_a_reload(chromium, tmp_path, games, has_file):
    with chromium.new_context() as context:
        tab = context.new_page()
        with serving(tmp_path / "f", [games] * has_file) as served:
            tab.goto(f"{served.url}/study#key={served.site.key}")
            expect(tab.locator("#title")).not_to_have_text("Study")
            press(tab, "c")
            port = served.site.address.port
        tab.keyboard.type("typed meanwhile")
        expect(tab.locator("#toast")).to_contain_text("does not answer")
        with serving(tmp_path / "f", port=port):
            expect(saved_comment(tab)).to_have_text("typed meanwhile")
            choose(tab, "Tags")
            tab.locator("#tags").get_by_label("Event").press_sequentially("Half ty")
            tab.wait_for_url("**/study?*")
            tab.reload()
            choose(tab, "Tags")
            expect(tab.locator("#tags").get_by_label("Event")).to_have_value("Half ty")


def test_two_tabs_show_one_game(chromium, tmp_path, games):
    with serving(tmp_path / "f", [games]) as served, chromium.new_context() as context:
        one, two = context.new_page(), context.new_page()
        for tab in one, two:
            tab.goto(served.site.owners_url)
            expect(tab.locator("#title")).to_have_text("Ann v Bo")
            press(tab, "c")
        one.keyboard.type("first ")
        expect(two.get_by_role("textbox", name="Comment")).to_have_value("first")
        expect(one.get_by_role("textbox", name="Comment")).to_have_value("first ")
        with watched_tab(chromium) as elsewhere:
            elsewhere.goto(served.site.owners_url)
            elsewhere.get_by_role("button", name="Comment").click()
            elsewhere.get_by_role("textbox", name="Comment").fill("theirs")
            expect(saved_comment(elsewhere)).to_have_text("theirs")
        two.get_by_role("textbox", name="Comment").fill("mine")
        for tab in one, two:
            expect(tab.get_by_role("textbox", name="Comment")).to_have_value("theirs\nmine")


def test_a_shift_jis_file_is_offered_utf_8(chromium, tmp_path):
    (path := tmp_path / "a.kif").write_bytes("先手：甲\n1 ７六歩(77)\n".encode("cp932"))
    with serving(tmp_path / "f", [path]) as served, watched_tab(chromium) as tab:
        tab.goto(served.site.owners_url)
        choose(tab, "Tags")
        tab.locator("#tags").get_by_label("Gote", exact=True).fill("René")
        press(tab, "Enter")
        tab.get_by_role("button", name="Save", exact=True).click()
        tab.get_by_role("button", name="Save as UTF-8").click()
        tab.get_by_role("button", name="Replace").click()
        expect(tab.locator("#saving")).to_be_empty()
    assert [side["name"] for side in cb.load(path).sides.values()] == ["甲", "René"]


def test_space_plays_the_best_move_and_all_is_legible(chromium, tmp_path, club):
    with serving(tmp_path / "f", [club]) as served, watched_tab(chromium) as tab:
        tab.set_viewport_size({"width": 1280, "height": 800})
        tab.goto(served.site.owners_url)
        tab.get_by_role("switch", name="Engine").click()
        expect(tab.locator(".line button").first).to_be_visible()
        press(tab, "Space")
        expect(tab.locator(".move[aria-current]")).to_be_visible()
        expect(tab.get_by_role("switch", name="Engine")).to_be_checked()
        tab.locator(".block > .move").last.click()
        assert tab.locator("#graph-words").evaluate("each => each.scrollWidth <= each.clientWidth")
        press(tab, "c")
        tab.keyboard.type("x")
        expect(tab.locator("#saving")).to_have_text("Unsaved")
        tab.set_viewport_size({"width": 320, "height": 640})
        badge, buttons = (tab.locator(each).bounding_box() for each in ("#saving", "#actions"))
        assert badge["height"] < 24 and badge["x"] + badge["width"] <= buttons["x"]
        assert tab.evaluate("document.documentElement.scrollWidth") == 320


def test_puzzles_are_solved_and_printed(chromium, tmp_path):
    fork = '[FEN "q3k3/7p/8/3N4/8/8/6PP/6K1 w - - 0 1"]\n\n1. Nc7+ Kd7 2. Nxa8 *\n\n'
    (path := tmp_path / "puzzles.pgn").write_text(fork)
    with serving(tmp_path / "f", [path]) as served, watched_tab(chromium, viewport=PHONE) as tab:
        tab.goto(served.site.owners_url)
        tab.get_by_role("link", name="Practise these").click()
        expect(tab.locator("#status")).to_have_text("White to move. Find the best move.")
        assert "Nc7" not in tab.content()
        assert_accessible(tab)
        play(tab, "h2", "h3", None)
        expect(tab.locator("#status")).to_have_text("That is not it. Try again.")
        play(tab, "d5", "c7", "Kd7")
        play(tab, "c7", "a8", "Nxa8")
        expect(tab.locator("#status")).to_contain_text("will come back")
        tab.get_by_role("button", name="Next", exact=True).click()
        expect(tab.locator("#counts")).to_have_text("0 of 1 solved, 1 to try again")

        tab.goto(f"{served.url}/practice?sheet")
        expect(tab.locator("#answer-list li")).to_contain_text("Nc7+ Kd7 Nxa8")
        tab.wait_for_function("() => document.querySelector('figure img').naturalWidth > 0")
        assert_accessible(tab)
