"""What the tests in a browser share."""

from contextlib import contextmanager
from pathlib import Path

import pytest

AXE = Path(__file__).parent.parent / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 390, "height": 720}
QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@contextmanager
def watched_tab(chromium, **context_options):
    """A tab with storage of its own. An uncaught error in it fails the test."""
    tab, errors = chromium.new_page(**context_options), []
    tab.set_default_timeout(15_000)
    tab.on("pageerror", lambda error: errors.append(error.stack))
    try:
        yield tab
    finally:
        tab.close()
    assert errors == []


def assert_accessible(tab):
    """By all of axe-core's default rules, as the page stands."""
    if not AXE.exists():
        pytest.skip("the accessibility check needs axe-core: run `npm ci`")
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(AXE.read_text(encoding="utf-8") + ";0")
    results = tab.evaluate("axe.run({preload: false, resultTypes: ['violations']})")
    faults = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in results["violations"]
        for node in violation["nodes"]
    ]
    assert not faults, "\n".join(faults)


def pieces(tab):
    """The token on each square."""
    pairs = "nodes => nodes.map(({dataset}) => [dataset.square, dataset.piece])"
    return dict(tab.locator(".board .piece").evaluate_all(pairs))


def squares(tab, kind):
    """Where the board has a "piece", "target", "selected", "last-move", "check" or "cursor"."""
    names = "nodes => nodes.map(node => node.dataset.square)"
    return set(tab.locator(f".board .{kind}").evaluate_all(names))


CENTRE = """place => {
  const held = document.querySelector(`.hand [data-piece="${place}"]`)?.getBoundingClientRect();
  if (held) return [held.x + held.width / 2, held.y + held.height / 2];
  const board = document.querySelector(".board > svg");
  const { width, height } = board.viewBox.baseVal;
  const [x, y] = [100 * (place.charCodeAt(0) - 97) + 50, 100 * place.slice(1) - 50];
  const flipped = board.parentElement.classList.contains("flipped");
  const point = flipped ? new DOMPoint(width - x, y) : new DOMPoint(x, height - y);
  const seen = point.matrixTransform(board.getScreenCTM());
  return [seen.x, seen.y];
}"""


def centre(tab, place):
    """Of a square, or of a piece in a hand, given by its token."""
    return tab.evaluate(CENTRE, place)


def tap(tab, *places):
    for place in places:
        tab.mouse.click(*centre(tab, place))


def drag(tab, origin, target):
    tab.mouse.move(*centre(tab, origin))
    tab.mouse.down()
    tab.mouse.move(*centre(tab, target), steps=2)
    tab.mouse.up()


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)
