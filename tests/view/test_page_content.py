"""What the page makes of real records, and how it is got about in, in a real browser."""

import io

import pytest
from browser import PHONE, assert_accessible, press
from playwright.sync_api import expect

import crossboard as cb
from crossboard.present.replay import replay_of
from crossboard.view.page.document import page

CURRENT = ".move[aria-current]"
PGN = '[White "Anna"]\n[Black "Ben"]\n\n'
KIF = "先手：Anna\n後手：Ben\n手合割：平手\n手数----指手---------消費時間--\n"
BRANCHES = f"""{KIF}1 ７六歩(77)
2 ３四歩(33)
3 ２六歩(27)
*{"A long comment. " * 30}
4 中断

変化：3手
3 ２二角成(88)
4 投了

変化：3手
3 ６六歩(67)
4 ８四歩(83)
5 千日手

変化：2手
2 切れ負け
"""


def page_of(text):
    return page(map(replay_of, cb.read(io.BytesIO(text.encode()))))


def many_games():
    names = [f"Player {number}" for number in range(109)] + ["Réti"]
    return "".join(
        f'[Event "Club"]\n[White "{name}"]\n[Black "Ben"]\n\n1. e4 e5 2. Nf3 *\n\n'
        for name in names
    )


def test_games_are_searched_by_player(visit):
    games = list(cb.read(io.BytesIO(many_games().encode())))
    games[0].meta["name"] = "A title of its own"
    tab = visit(page(map(replay_of, games)))
    press(tab, "/")
    expect(tab.locator(".entry", has_text=" v Ben")).to_have_count(110)
    tab.keyboard.type("ben reti")
    expect(tab.locator("#count")).to_have_text("1 of 110 games")
    assert_accessible(tab)
    press(tab, "Enter")
    expect(tab.locator("h1")).to_have_text("Réti v Ben")


def test_the_keys_are_the_boards_after_choosing_a_game(visit):
    tab = visit(page_of(many_games()))
    tab.get_by_role("button", name="Find a game").click()
    tab.get_by_role("button", name="Player 7 v Ben").click()
    press(tab, "End", "f", "ArrowDown", "ArrowDown")
    expect(tab.locator("h1")).to_have_text("Player 7 v Ben")
    expect(tab.locator(CURRENT)).to_contain_text("Nf3")
    expect(tab.locator(".player.near")).to_contain_text("Ben")
    tab.evaluate("addEventListener('keydown', event => window.kept = event.defaultPrevented)")
    press(tab, "ArrowDown")
    assert tab.evaluate("[kept, scrollY]") == [True, 0]


def test_the_focus_stays_in_sight_and_a_new_game_is_announced(visit):
    tab = visit(page_of(f"{PGN}{'1. Nf3 Nf6 2. Ng1 Ng8 ' * 20}*\n\n{PGN}1. d4 1-0"))
    for key in "Home", "]", "[":
        tab.locator(".move").last.click()
        press(tab, key)
        expect(tab.locator(".moves:focus")).to_be_in_viewport()
    press(tab, "]")
    expect(tab.locator("#announcement")).to_have_text("Game 2 of 2: Anna v Ben. Anna wins.")


def test_a_phone_shows_the_board_the_move_and_its_branches(visit):
    tab = visit(page_of(BRANCHES))
    tab.set_viewport_size(PHONE)
    for key in "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown":
        press(tab, key)
        for part in tab.locator(f".board, {CURRENT}, .branch, .controls").all():
            expect(part).to_be_in_viewport(ratio=0.99)
    expect(tab.locator(".branch")).to_have_text(["２六歩", "２二角成", "６六歩"])
    assert tab.locator(".board").bounding_box()["height"] >= 380
    for scheme in "light", "dark":
        tab.emulate_media(color_scheme=scheme)
        assert_accessible(tab)


def test_each_branch_has_its_ending_and_latin_letters(visit):
    tab = visit(page_of(BRANCHES))
    expect(tab.locator(".ending")).to_have_text(["Anna wins: resignation", "draw: repetition"])
    expect(tab.locator(".variation").first).to_have_text("Anna wins: time limit")
    expect(tab.locator(".result")).to_have_text("adjourned")
    press(tab, "l")
    expect(tab.locator(".move .name")).to_have_text(
        ["P-76", "P-34", "P-26", "Bx22+", "P-66", "P-84"]
    )


def test_readings_arrows_symbols_and_bare_comments(visit):
    moves = """1. e4 {[%clk 0:05:00]} e5 {[%clk 0:04:58] [%emt 0:00:02]}
        2. Nf3! $146 {[%clk 0:04:51] [%cal Gf3e5, Rb8c6]} ({Anything else loses.}) *"""
    tab = visit(page_of(PGN + moves), "#ply=3")
    expect(tab.locator(".time")).to_have_text(["4:58", "4:51"])
    expect(tab.locator(".spent")).to_have_text("2s")
    expect(tab.locator(".board .mark")).to_have_count(2)
    expect(tab.locator(f"{CURRENT} .name")).to_have_text("Nf3! N")
    expect(tab.locator(".comment")).to_have_text("Anything else loses.")


def test_illegal_moves_are_shown_as_written(visit):
    moves = "1. e4 e5 2. Nf3 (2. Bc4 Bc4 {and a long comment after it} 3. Qh5) Nc6 3. O-O Nf6 *"
    tab = visit(page_of(PGN + moves))
    expect(tab.locator(".faulty .name")).to_have_text(["Bc4", "O-O"])
    variation, main = tab.locator("#errors li").all_text_contents()
    assert variation == "In a variation, ply 4, 2… Bc4 by Ben: the bishop on c8 cannot move to c4"
    assert main.startswith("Ply 5, 3. O-O by Anna: ")
    assert "f1" in main
    assert_accessible(tab)


@pytest.mark.parametrize(
    ("text", "move", "fault"),
    [
        (f"{PGN}1. e4 e5 2. Xy9 *", "Xy9", "'Xy9' is not a move in SAN"),
        (f"{PGN}1. Nf3 d5 2. Rg1 e5 3. Rh1 e4 4. O-O *", "O-O", "Anna has no right to castle"),
        (f"{PGN}1. e4 e5 (1... Qxh2!! 2. a3) *", "Qxh2", "the queen on d8 cannot move to h2"),
        (f"{KIF}1 ７五歩(77)\n", "７五歩(77)", "the pawn on c3 cannot move to c5"),
        (f"{KIF}1 ７六歩(77)\n\n変化：1手\n1 ２五歩(27) ( 0:01/00:00:01)", "２五歩(27)", "to h5"),
        ('[Game "Chinese Chess"]\n\n1. 车一进五 *', "车一进五", "blocked by the soldier"),
    ],
)
def test_each_reader_gives_the_move_and_the_reason(text, move, fault):
    game = next(cb.read(io.BytesIO(text.encode())))
    converted = [] if replay_of(game).errors else [cb.loads(cb.dumps(game))]
    for each in game, *converted:
        last = replay_of(each).frames[-1]
        assert last.move == move
        assert fault in last.fault


@pytest.mark.parametrize(
    ("sfen", "move", "latin"),
    [
        ("4k4/9/9/9/9/9/9/3G1G3/4K4 b - 1", "d2-e2", "G68-58"),
        ("4k4/9/9/4S4/9/9/9/9/4K4 b P 1", "e6-e7", "S-53="),
        ("4k4/9/9/4+S4/9/9/9/9/4K4 b P 1", "e6-e7", "+S-53"),
        ("4k4/9/9/4S4/9/9/9/9/4K4 b P 1", "P*a5", "P*95"),
    ],
)
def test_shogi_moves_in_latin_letters(sfen, move, latin):
    assert replay_of(cb.Game(cb.Board(sfen).feen(), [(move, 0)])).frames[1].latin == latin
