import pytest
from browser import watched_tab


@pytest.fixture
def visit(chromium, tmp_path):
    """Open HTML from a file. Any error in it, or any request that it makes, fails the test."""
    path, trouble = tmp_path / "game.html", []
    with watched_tab(chromium, reduced_motion="reduce") as tab:
        tab.on("console", lambda message: trouble.append(message.text))
        tab.on("request", lambda sent: sent.url.startswith(path.as_uri()) or trouble.append(sent))

        def visit(html, fragment=""):
            path.write_text(html, encoding="utf-8")
            tab.goto(path.as_uri() + fragment)
            return tab

        yield visit
    assert trouble == []
