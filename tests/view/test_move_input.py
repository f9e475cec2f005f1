"""The shared modules as a server's page uses them, in a real browser."""

import json
from pathlib import Path

import pytest
from browser import PHONE, assert_accessible, centre, drag, pieces, press, squares, tap, watched_tab
from playwright.sync_api import expect

import crossboard as cb
from crossboard.present.web import frame_json, legal_json, stage_json
from crossboard.view.page import inline

PROMOTION = "7k/P7/8/8/8/8/8/K7 w - - 0 1"
BASE_STYLE = Path(inline.__file__).with_name("shared") / "base.css"
SHOGI = "4k4/9/9/4S4/9/9/9/9/4K4 b 2Pg 1"


@pytest.fixture(scope="module")
def tab(chromium):
    with watched_tab(chromium, viewport=PHONE, has_touch=True, reduced_motion="reduce") as tab:
        tab.set_content(
            f"<!doctype html><html lang=en><title>Test</title>"
            f"<style>{inline.stylesheet(BASE_STYLE)}</style><div class=screen>"
            f"<header class=bar><h1>Test</h1></header><main class=game></main></div>"
            f"<script>{inline.script(Path(__file__).with_name('move_input.js'))}</script>"
        )
        yield tab


def run(tab, code, argument=None):
    return tab.evaluate(
        f"text => {{ const given = JSON.parse(text); {code} }}", json.dumps(argument)
    )


def show(tab, board):
    base = board._base
    game = {
        "players": [{"name": "", "style": s.name, "elo": None, "periods": []} for s in base.styles],
        "result": "",
        "frames": [frame_json(base)],
        "stage": stage_json(*base.styles, base.width, base.height),
    }
    code = """input.setMoves([]); view.setFlipped(false); view.open(given[0]);
        input.setMoves(given[1]); for (const key in seen) seen[key] = []"""
    run(tab, code, [game, legal_json(base)])


def seen(tab, kind="moves"):
    return tab.evaluate(f"seen.{kind}")


@pytest.mark.parametrize("flipped", [False, True])
def test_two_taps_or_a_drag_make_a_move(tab, flipped):
    show(tab, cb.Board())
    run(tab, "view.setFlipped(given)", flipped)
    tap(tab, "g1", "e2")
    assert (squares(tab, "selected"), squares(tab, "target")) == ({"e2"}, {"e3", "e4"})
    tap(tab, "e2")
    drag(tab, "e2", "e5")
    drag(tab, "e7", "e5")
    assert (squares(tab, "target"), seen(tab)) == (set(), [])
    drag(tab, "g1", "f3")
    tap(tab, "e2", "e4")  # not until it is given moves again
    assert seen(tab) == ["g1-f3"]
    assert pieces(tab)["f3"] == "N"
    run(tab, "view.redraw()")
    assert "f3" not in pieces(tab)


def test_a_finger_drags_without_scrolling(tab):
    show(tab, cb.Board())
    session = tab.context.new_cdp_session(tab)
    for kind, square in ("Start", "e2"), ("Move", "e3"), ("Move", "e4"), ("End", None):
        points = [dict(zip("xy", centre(tab, square), strict=True))] if square else []
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    assert seen(tab) == ["e2-e4"]
    expect(tab.locator(".dragged")).to_have_count(0)


def test_the_keyboard_makes_a_move_and_is_spoken(tab):
    show(tab, cb.Board())
    speech = tab.locator(".board [aria-live]")
    tab.get_by_role("application").focus()
    press(tab, "ArrowDown", "ArrowUp")
    expect(speech).to_have_text("e2, first side's pawn")
    press(tab, "Enter", "Escape")
    assert squares(tab, "target") == set()
    press(tab, " ")
    expect(speech).to_contain_text("e3, e4")
    press(tab, "ArrowUp", "ArrowUp")
    expect(speech).to_have_text("e4, empty, a legal move")
    assert squares(tab, "cursor") == {"e4"}
    press(tab, "Enter")
    assert seen(tab) == ["e2-e4"]


def test_a_promotion_is_asked_about(tab):
    show(tab, cb.Board(PROMOTION))
    drag(tab, "a7", "a8")
    expect(tab.locator(".choice button")).to_have_text(["queen", "rook", "bishop", "knight"])
    assert_accessible(tab)
    press(tab, "Escape")
    expect(tab.locator(".choice")).to_be_hidden()
    assert (seen(tab), pieces(tab)["a7"]) == ([], "P")
    for square in "a7", "a8":  # the touch that opens the dialog must not answer it
        tab.touchscreen.tap(*centre(tab, square))
    tab.get_by_role("button", name="knight").tap()
    assert seen(tab) == ["a7-a8=N"]


def test_shogi_may_decline_to_promote(tab):
    show(tab, cb.Board(SHOGI))
    tap(tab, "e6", "e7")
    tab.locator('.choice [data-piece="S"]').click()
    assert seen(tab) == ["e6-e7"]


def test_drops_by_drag_tap_and_keyboard(tab):
    for act in drag, tap:
        show(tab, cb.Board(SHOGI))
        act(tab, "g", "c5")
        act(tab, "P", "c5")
        assert seen(tab) == ["P*c5"]
    show(tab, cb.Board(SHOGI))
    assert_accessible(tab)
    tab.get_by_role("button", name="pawn ×2, in hand").press("Enter")
    (square,) = squares(tab, "cursor")
    press(tab, "Enter")
    assert seen(tab) == [f"P*{square}"]


@pytest.mark.parametrize(
    ("style", "target", "move"),
    [("chess", "g1", "e1~g1"), ("chess", "a1", "e1~c1"), ("chess960", "h1", "e1~h1")],
)
def test_castling_by_either_square(tab, style, target, move):
    show(tab, cb.Board("4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", style))
    tap(tab, "e1", target)
    assert seen(tab) == [move]


def test_promotion_in_place_and_a_pass(tab):
    show(tab, cb.Board("7k/8/8/3P4/8/8/8/K7 w - - 0 1", "sittuyin"))
    expect(tab.get_by_role("button", name="Pass")).to_have_count(0)
    tap(tab, "d5", "d5")
    tab.locator(".choice button").click()
    assert seen(tab) == ["d5=F"]
    show(tab, cb.Board(None, "janggi"))
    tab.get_by_role("button", name="Pass").click()
    assert seen(tab) == ["..."]


def test_an_editor_hears_of_taps_and_drags(tab):
    show(tab, cb.Board(SHOGI))
    run(tab, "input.setMoves([]); input.handlers.onDrag = (...both) => seen.drags.push(both)")
    tap(tab, "e9", "g")
    drag(tab, "e9", "a1")
    run(tab, "delete input.handlers.onDrag; view.board.setTargets(['a2', 'e6'])")
    assert seen(tab, "taps") == [{"square": "e9", "piece": "k"}, {"hand": 1, "piece": "g"}]
    assert seen(tab, "drags") == [[{"square": "e9", "piece": "k"}, "a1"]]
    assert squares(tab, "target") == {"a2", "e6"}


def test_a_slide_outlasts_the_servers_answer(tab):
    board = cb.Board()
    show(tab, board)
    tab.emulate_media(reduced_motion="no-preference")
    board.push("e4")
    code = """view.board.put("P", "e2", "e4", {animate: true});
        const [slide] = document.getAnimations();
        view.append(given);
        return [document.getAnimations().length, slide.effect.target.isConnected]"""
    assert run(tab, code, frame_json(board._base)) == [1, True]
    tab.emulate_media(reduced_motion="reduce")


def test_a_live_game_grows_a_frame_at_a_time(tab):
    board = cb.Board(None, "chess", "shogi")
    show(tab, board)
    for _ in range(3):
        board.push(next(iter(board.legal_moves())))
        run(tab, "view.append(given)", frame_json(board._base))
    assert pieces(tab) == {str(at): str(piece) for at, piece in board.pieces().items()}
    tab.locator(".move").first.click(button="right")
    assert seen(tab, "menus") == board._base.played()[:1]
    run(tab, "view.setLiveClocks([[61, 0, null], [0.3, 0, null]], 1)")
    expect(tab.locator(".time")).to_have_text(["0:00.0", "1:01"])
