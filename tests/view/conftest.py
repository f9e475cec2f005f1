import pytest
from browser import watched_tab

DESKTOP = {"width": 1100, "height": 720}


@pytest.fixture(scope="module")
def file_tab(chromium):
    """A tab, and a list of all that it has logged or has fetched besides its page."""
    trouble = []
    with watched_tab(chromium, reduced_motion="reduce") as tab:
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("pageerror", lambda error: trouble.append(error.stack))
        tab.on("request", lambda sent: "/game.html" in sent.url or trouble.append(sent.url))
        yield tab, trouble


@pytest.fixture
def visit(file_tab, tmp_path):
    """Open HTML from a file. Any error in it, or any request that it makes, fails the test."""
    (tab, trouble), path = file_tab, tmp_path / "game.html"
    trouble.clear()
    tab.set_viewport_size(DESKTOP)
    tab.emulate_media(color_scheme="light")

    def visit(html, fragment=""):
        path.write_text(html, encoding="utf-8")
        tab.goto(path.as_uri() + fragment)
        return tab

    yield visit
    assert trouble == []
