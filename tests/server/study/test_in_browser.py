from browser import PHONE, assert_accessible, pieces, press, watched_tab
from playwright.sync_api import expect
from serving import serving
from study_page import play

import crossboard as cb

expect.set_options(timeout=20_000)

MARKUP = "<img src=x onerror=alert(1)> & <b>so</b>"


def test_a_study_is_edited_saved_and_read_back(chromium, tmp_path, club):
    others = club.read_text().partition('\n[Event "Club night"]')[1:]
    with serving(tmp_path / "games", [club]) as served, watched_tab(chromium) as tab:
        tab.goto(served.site.owners_url)
        expect(tab.locator("#game-rows li")).to_have_count(3)
        tab.get_by_role("button", name="Filters").click()
        tab.get_by_label("Pieces on squares").fill("Bc4 bg4")
        expect(tab.locator("#game-rows li")).to_have_count(1)
        assert_accessible(tab)
        tab.locator("#game-rows button").click()
        expect(tab.locator(".move[aria-current] .name")).to_have_text("Bg4")

        play(tab, "h2", "h3", "h3")
        play(tab, "g4", "f3", "Bxf3")
        press(tab, "c")
        tab.keyboard.type(MARKUP)
        tab.get_by_role("button", name="Interesting").click()
        expect(tab.locator(".move[aria-current] .name")).to_have_text("Bxf3!?")
        tab.get_by_role("tab", name="Tags").click()
        tab.locator("#tags").get_by_label("White", exact=True).fill(MARKUP)
        press(tab, "Enter")
        expect(tab.locator("#title")).to_have_text(f"{MARKUP} v Black")
        tab.locator(".move[aria-current]").click(button="right")
        tab.get_by_role("button", name="Make it the main line").click()
        expect(tab.locator(".variation .move[aria-current]")).to_have_count(0)
        tab.get_by_role("button", name="Undo").click()
        expect(tab.locator(".variation .move[aria-current]")).to_be_visible()

        tab.reload()
        expect(tab.locator(".move[aria-current] .name")).to_have_text("Bxf3!?")
        expect(tab.locator(".comment", has_text=MARKUP)).to_be_visible()
        expect(tab.locator("#saving")).to_have_text("Unsaved")
        assert tab.locator("main img, main b").count() == 0

        tab.get_by_role("button", name="Save", exact=True).click()
        with tab.expect_download() as download:
            tab.get_by_role("button", name="Download as PCN, .pcn").click()
        downloaded = cb.load(download.value.path())
        expect(tab.locator("#saving")).to_have_text("Downloaded")
        tab.get_by_role("button", name="Save", exact=True).click()
        tab.get_by_role("button", name="Write back").wait_for()
        assert_accessible(tab)
        tab.get_by_role("button", name="Write back").click()
        tab.get_by_role("button", name="Replace").click()
        expect(tab.locator("#saving")).to_be_empty()

    assert club.read_text().endswith("".join(others))
    for game in downloaded, next(cb.read(club)):
        added = game.mainline()[5].variations[1].end()
        assert (str(added.action), added.comment, added.glyphs) == ("g4+f3", MARKUP, (5,))
        assert (game.tags["White"], game.winner) == (MARKUP, "first")


def test_a_position_is_set_up_and_analysed_on_a_phone(chromium, tmp_path):
    with (
        serving(tmp_path) as served,
        watched_tab(chromium, viewport=PHONE, color_scheme="dark") as tab,
    ):
        tab.goto(f"{served.url}/study")
        tab.get_by_role("button", name="Set up").click()
        tab.get_by_label("FEN, SFEN or FEEN").fill("4k4/9/4P4/9/9/9/9/9/4K4 b - 1")
        press(tab, "Enter")
        tab.get_by_role("button", name="sente king").click()
        tab.locator("#editor-board").click()
        expect(tab.locator("#editor-problem")).to_contain_text("two royal pieces")
        tab.locator("#editor-board").click()
        tab.get_by_label("gold in sente’s hand").fill("1")
        press(tab, "Enter")
        expect(tab.get_by_label("FEN, SFEN or FEEN")).to_have_value("4k4/9/4P4/9/9/9/9/9/4K4 b G 1")
        assert_accessible(tab)
        tab.get_by_role("button", name="Study it").click()

        tab.get_by_role("switch", name="Engine").click()
        expect(tab.locator("#engine-score")).to_have_text("#1")
        assert_accessible(tab)
        tab.locator(".line button").first.click()
        expect(tab.locator("#engine-score")).to_have_text("1-0")
        assert pieces(tab)["e8"] == "G"
        assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
