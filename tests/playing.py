"""What the tests of Play's pages share."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=15_000)


def begin(tab, url, *choices):
    tab.goto(url)
    tab.wait_for_selector(".board .piece")
    for choice in choices:
        tab.get_by_role("radio", name=choice, exact=True).check()


def click(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def answer(tab, name):
    tab.locator("#answers").get_by_text(name).click()


def await_turn(tab, plies):
    expect(tab.locator(".move")).to_have_count(plies)
    expect(tab.locator("#status")).to_contain_text("Your turn")
