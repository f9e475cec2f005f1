"""The pages in a second browser."""

from browser import CENTRE
from firefox import firefox_tab
from seats import start

import crossboard as cb


def test_a_game_is_played_and_replayed_in_firefox(served, tmp_path):
    watcher = start(served.guest)
    with firefox_tab(tmp_path / "profile") as tab:
        tab.goto(f"http://127.0.0.1:{served.port}/shared/base.css")  # for the origin's storage
        tab.evaluate(f"localStorage.setItem('crossboard-token', '{served.guest.token}')")
        tab.goto(f"http://127.0.0.1:{served.port}/game/{watcher.id}")
        tab.wait_for(".piece[data-square=e2]")
        tab.drag(*(tab.evaluate(f"({CENTRE})('{square}')") for square in ("e2", "e4")))
        watcher.until(ply=1)
        assert watcher.moves == ["e2-e4"]
        tab.wait_for(".last-move[data-square=e4]")

        # The policy forbids sending forms, and yet a dialog's form must close it.
        tab.goto(f"http://127.0.0.1:{served.port}/study")
        tab.wait_for("#study:not([hidden])")
        tab.evaluate("document.querySelector('#open-button').click()")
        tab.wait_for("#open[open]")
        tab.evaluate("document.querySelector('#open form button').click()")
        tab.wait_for("#open:not([open])")

        path = tmp_path / "game.html"
        path.write_text(cb.loads("1. d4 d5 *").html(), encoding="utf-8")
        tab.goto(f"{path.as_uri()}#ply=2")
        tab.wait_for(".last-move[data-square=d5]")
