"""Help, offers and slips of the finger during a game, in a real Chromium."""

from contextlib import contextmanager

import pytest
from browser import assert_accessible, pieces, tap, watched_tab
from playing import answer, await_turn, begin, click
from serving import serving

import crossboard as cb
from crossboard.styles import registry

expect = pytest.importorskip("playwright.sync_api").expect

SMALL, SIDEWAYS = {"width": 320, "height": 640}, {"width": 844, "height": 340}
LONG_NAME = "W" * 40
FOOLS_MATE = ("f2", "f3"), ("e7", "e5"), ("g2", "g4"), ("d8", "h4")


def start(tab, served, **settings):
    begin(tab, served.site.owners_url)
    game = served.owner.ask("/api/games", settings)["id"]
    tab.goto(f"{served.url}/game/{game}")
    tab.wait_for_selector(".board .piece")
    return game


def join(tab, link, name):
    tab.goto(link)
    tab.get_by_label("Your name").fill(name)
    click(tab, "Join the game")


@contextmanager
def friends(served, chromium, viewport=SMALL, **settings):
    with (
        watched_tab(chromium, viewport=viewport, has_touch=True) as host,
        watched_tab(chromium) as friend,
    ):
        start(host, served, opponent="friend", **settings)
        join(friend, host.get_by_label("The invitation").input_value(), LONG_NAME)
        await_turn(host, 0)
        yield host, friend


def play(tabs, *moves):
    for ply, move in enumerate(moves):
        await_turn(tabs[ply % 2], ply)
        tap(tabs[ply % 2], *move)
    for tab in tabs:
        expect(tab.locator(".move")).to_have_count(len(moves))


def tap_twice(tab, name, pause):
    box = tab.get_by_role("button", name=name, exact=True).bounding_box()
    for _ in range(2):
        tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.wait_for_timeout(pause)


def marks(tab, colour):
    return tab.locator(f".board .mark.{colour}")


@pytest.mark.parametrize("viewport", [SMALL, SIDEWAYS], ids=["small", "sideways"])
def test_a_second_tap_does_no_harm(served, chromium, viewport):
    with watched_tab(chromium, viewport=viewport, has_touch=True) as tab:
        start(tab, served, opponent="same-screen")

        def is_harmless(name):
            for pause in 50, 700:
                tap_twice(tab, name, pause)
                if tab.locator("#commands.asking").count():
                    answer(tab, "Play on")
                expect(tab.locator("#status")).to_contain_text("to move")

        is_harmless("Cancel the game")
        for ply, move in enumerate(FOOLS_MATE[:3], 1):
            tap(tab, *move)
            expect(tab.locator(".move")).to_have_count(ply)
        is_harmless("Resign")
        is_harmless("Offer a draw")
        tap_twice(tab, "Take back a move", 200)
        expect(tab.get_by_role("button", name="Take back a move")).to_be_enabled()
        expect(tab.locator(".move")).to_have_count(2)


@pytest.mark.parametrize("viewport", [SMALL, SIDEWAYS], ids=["small", "sideways"])
def test_an_offer_and_its_buttons_are_in_view(served, chromium, viewport):
    settings = {"first": "shogi", "second": "shogi", "times": ["5+3", "5+3"]}
    with friends(served, chromium, viewport, **settings) as (host, friend):
        play((host, friend), ("c3", "c4"), ("g7", "g6"))
        click(friend, "Take back a move")
        expect(host.locator("#status")).to_contain_text("asks to take back")
        parts = [
            host.locator("#answers button").first,
            host.locator("#status span"),
            host.locator("#answers button").last,
        ]
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99)
        accept, words, decline = (part.bounding_box() for part in parts)
        assert accept["x"] + accept["width"] <= words["x"]
        assert words["x"] + words["width"] <= decline["x"]
        assert words["height"] <= host.locator("#commands").bounding_box()["height"]


def test_the_other_side_is_told_of_a_refusal_and_may_ask_again(served, chromium):
    with friends(served, chromium) as (host, friend):
        play((host, friend), *FOOLS_MATE[:3])
        click(host, "Take back a move")
        answer(friend, "Decline")
        expect(host.locator("#toast")).to_have_text("The take-back was declined.")
        await_turn(friend, 3)
        tap(friend, *FOOLS_MATE[3])
        click(host, "Rematch")
        answer(friend, "Decline")
        expect(host.locator("#toast")).to_have_text("The rematch was declined.")
        first_game = host.url
        click(host, "Rematch")
        answer(friend, "Accept")
        await_turn(friend, 0)
        expect(host.locator("#status")).to_contain_text("to move")
        click(friend, "Cancel the game")
        answer(friend, "Delete")
        expect(host.locator("#toast")).to_have_text("The rematch was cancelled.")
        assert host.url == first_game
        click(host, "Rematch")
        answer(friend, "Accept")
        await_turn(friend, 0)


def test_a_premove_is_played_if_it_is_legal(served, chromium):
    with friends(served, chromium) as (host, friend):
        play((host, friend), ("e2", "e4"))
        tap(host, "e4", "d5")
        expect(marks(host, "green")).to_have_count(1)
        tap(friend, "d7", "d5")
        await_turn(friend, 3)
        assert pieces(friend)["d5"] == "P"
        tap(host, "d5", "e6")
        tap(friend, "a7", "a6")
        await_turn(host, 4)
        expect(marks(host, "green")).to_have_count(0)
        tap(host, "a2", "a3")
        await_turn(friend, 5)
        tap(host, "h2", "h3", "e5")  # A tap elsewhere cancels it.
        tap(friend, "a6", "a5")
        await_turn(host, 6)


def test_a_pass_is_shown_as_one_and_a_second_is_confirmed(served, chromium):
    with friends(served, chromium, first="janggi", second="janggi") as (host, friend):
        click(host, "Pass")
        expect(friend.locator(".move .name")).to_have_text(["pass"])
        expect(friend.locator("#toast")).to_have_text("Cho passes.")
        expect(friend.locator("#status")).to_contain_text("A pass would end the game")
        click(friend, "Pass")
        expect(friend.locator("#status")).to_have_text("Pass, and end the game?")
        answer(friend, "Pass")
        expect(host.locator(".result")).to_contain_text("both sides have passed")


def test_a_hint_and_the_pieces_that_are_attacked(served, chromium):
    with watched_tab(chromium) as tab:
        start(tab, served, position="4k3/8/8/3q4/8/2N5/P7/R3K2N w - - 0 1")
        click(tab, "Hint")
        expect(tab.locator("#toast")).to_have_text("Try Nxd5.")
        expect(marks(tab, "blue")).to_have_count(1)
        click(tab, "Rules and pieces")
        tab.get_by_label("Frame my pieces").check()
        click(tab, "Close")
        expect(marks(tab, "red")).to_have_count(1)
        expect(marks(tab, "yellow")).to_have_count(1)


def test_the_turning_points_can_be_tried_again(served, chromium):
    with friends(served, chromium) as (host, friend):
        play((host, friend), *FOOLS_MATE)
        click(host, "Review")
        while "g4" not in (words := host.locator("#status:has-text('Find better')").inner_text()):
            answer(host, "Skip")
        assert "2. g4 was a blunder" in words
        assert_accessible(host)
        tap(host, "g2", "g4")
        expect(host.locator("#status")).to_have_text("g4 is a blunder too. Try again.")
        tap(host, "b1", "c3")
        expect(host.locator("#status")).to_have_text("Yes, Nc3 is good.")
        answer(host, "Done")
        expect(host.locator("#status")).to_have_text("You lost")


def test_two_others_are_seated_and_the_game_is_listed_when_it_is_over(tmp_path, chromium):
    with watched_tab(chromium) as host, watched_tab(chromium) as ann, watched_tab(chromium) as bo:
        with serving(tmp_path) as served:
            begin(host, served.site.owners_url, "Two others")
            click(host, "Chess")
            click(host, "Invite two players")
            links = [
                host.get_by_label(f"{side} side, Chess").input_value()
                for side in ("First", "Second")
            ]
            assert_accessible(host)
            join(bo, links[1], "Bo")
            expect(bo.locator("#status")).to_have_text("Waiting for a player")
            join(ann, links[0], "Ann")
            play((ann, bo), *FOOLS_MATE[:3])
            host.goto(served.url)
            expect(host.locator("#games")).to_contain_text("Bo to move, move 2")
            tap(bo, *FOOLS_MATE[3])
            expect(bo.locator("#status")).to_have_text("You won")
        with serving(tmp_path, port=served.port):
            for tab, words in (host, "Ann v BoBo won"), (ann, "against BoYou lost"):
                tab.goto(served.url)
                tab.get_by_text("Finished games (1)").click()
                expect(tab.locator("#finished-games")).to_contain_text(words)
            assert_accessible(ann)


def test_a_game_whose_style_is_missing_names_it_and_is_kept(tmp_path, chromium):
    style = tmp_path / "mine.toml"
    style.write_text('name = "mine"\nletter = "Z"\ninherits = "chess"\n')
    cb.load_style(style)
    with serving(tmp_path / "games") as served:
        game = served.owner.ask("/api/games", {"first": "mine", "second": "mine"})["id"]
    registry.forget_user_styles()
    with serving(tmp_path / "games") as served, watched_tab(chromium) as tab:
        assert "--style-file" in served.warnings[0]
        tab.goto(f"{served.url}/game/{game}")
        expect(tab.locator("#no-game-title")).to_contain_text(
            "'mine' is not known; give its file with --style-file"
        )


def test_pieces_can_be_marked_and_the_labels_follow_the_moves(served, chromium):
    with watched_tab(chromium) as tab:
        start(tab, served, first="shogi", second="xiangqi", opponent="same-screen")
        tap(tab, "c3", "c4")
        expect(tab.locator(".move .name")).to_have_text(["７七歩"])

        def drawings():
            return [
                tab.locator(each).first.get_attribute("href")
                for each in (".board > svg > use", ".piece use")
            ]

        own = drawings()
        click(tab, "Latin letters")
        expect(tab.locator(".move .name")).to_have_text(["P-77"])
        letters = drawings()
        click(tab, "Mark pieces with how they move")
        marked = drawings()
        assert own[0] != letters[0] == marked[0]
        assert len({own[1], letters[1], marked[1]}) == 3
