"""Play in a real Chromium."""

import pytest
from browser import PHONE, assert_accessible, drag, pieces, tap, watched_tab
from playing import await_turn, begin, click
from serving import serving

import crossboard as cb
from crossboard.server import folder

expect = pytest.importorskip("playwright.sync_api").expect


def test_only_the_link_makes_an_owner_and_the_browser_stays_one(served, chromium):
    with watched_tab(chromium) as tab:
        begin(tab, served.url)
        expect(tab.locator("#guest")).to_be_visible()
        with folder.redirect_to(served.site.owners_url, served.site.folder) as page:
            begin(tab, page)
        assert tab.url == f"{served.url}/"
        begin(tab, served.url)
        expect(tab.locator("#guest")).to_be_hidden()


def test_a_game_against_the_computer(served, chromium):
    with watched_tab(chromium) as tab:
        begin(tab, served.site.owners_url, "1")
        expect(tab.locator("#start-note")).to_contain_text("shōgi has")
        tab.locator("#first-clock select").select_option("own")
        tab.locator("#first-clock input").fill("50s/move")
        expect(tab.locator("#first-clock .note")).to_have_text("50 s a move.")
        assert_accessible(tab)
        click(tab, "Play")
        await_turn(tab, 0)
        drag(tab, "e2", "e4")
        await_turn(tab, 2)
        expect(tab.locator(".near .clock.running")).to_have_attribute("data-note", "byoyomi")
        tap(tab, next(at for at, piece in pieces(tab).items() if piece == "s"))
        expect(tab.locator("#piece-help")).to_contain_text("one square diagonally or forward")
        assert_accessible(tab)

        click(tab, "Take back a move")
        await_turn(tab, 0)
        tap(tab, "d2", "d4")
        await_turn(tab, 2)
        click(tab, "Resign")
        tab.locator("#answers").get_by_text("Resign").click()
        expect(tab.locator("#status")).to_have_text("You lost")
        click(tab, "Share, download or study")
        with tab.expect_download() as download:
            click(tab, "Download as PCN, .pcn")
        game = cb.load(download.value.path())
        assert (game.moves[0][0], game.status, game.winner) == ("d2-d4", "resignation", "second")


def test_two_browsers_play_through_a_restart(tmp_path, chromium):
    phone = {"viewport": PHONE, "color_scheme": "dark"}
    with watched_tab(chromium) as host, watched_tab(chromium, **phone) as friend:
        with serving(tmp_path) as served:
            begin(host, served.site.owners_url, "Friend by link")
            click(host, "Chess")
            expect(host.locator("#fair")).to_be_hidden()
            click(host, "Invite a friend")
            friend.goto(host.get_by_label("The invitation").input_value())
            friend.get_by_label("Your name").fill("<b>Guest</b>")
            assert_accessible(friend)
            click(friend, "Join the game")
            expect(host.locator(".far .name")).to_have_text("<b>Guest</b>")
            await_turn(host, 0)
            drag(host, "f2", "f3")
            await_turn(friend, 1)
            tap(friend, "e7", "e5")
            await_turn(host, 2)
        expect(host.locator("#status")).to_have_text("Reconnecting…")

        with serving(tmp_path, port=served.port):
            await_turn(host, 2)
            drag(host, "g2", "g4")
            friend.reload()
            await_turn(friend, 3)
            drag(friend, "d8", "h4")
            expect(friend.locator("#status")).to_have_text("You won")
            assert pieces(host) == pieces(friend)
            click(host, "Rematch")
            expect(friend.locator("#status")).to_have_text("White offers a rematch")
            assert_accessible(friend)
            click(friend, "Accept")
            await_turn(friend, 0)
            expect(host.locator("#status")).to_have_text("<b>Guest</b> to move")
