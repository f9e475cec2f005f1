"""The form for a new game, in a real Chromium."""

import pytest
from browser import assert_accessible, pieces, watched_tab
from playing import await_turn, begin, click

import crossboard as cb

expect = pytest.importorskip("playwright.sync_api").expect

ENDING = "8/5k2/8/8/8/8/3Q4/4K3 w - - 0 1"


@pytest.fixture
def lobby(served, chromium):
    with watched_tab(chromium) as tab:
        begin(tab, served.site.owners_url)
        yield tab


def choose(tab, style, side="first"):
    with tab.expect_response("**/api/preview"):
        tab.locator(f"select[name={side}]").select_option(style)


def expect_styles(tab, first, second):
    expect(tab.locator("select[name=first]")).to_have_value(first)
    expect(tab.locator("select[name=second]")).to_have_value(second)


def expect_board(tab, board):
    wanted = {str(square): str(piece) for square, piece in board.pieces().items()}
    for square, piece in wanted.items():
        tab.wait_for_selector(f'.piece[data-square="{square}"][data-piece$="{piece[-1]}"]')
    assert pieces(tab).keys() == wanted.keys()


def paste(tab, text):
    tab.get_by_role("radio", name="Any position").check()
    tab.locator("#position").fill(text)


def test_chess960_is_shuffled_or_numbered(lobby):
    numbers = set()
    choose(lobby, "chess960")
    for _ in range(4):
        numbers.add(int(lobby.locator("#number").input_value()))
        click(lobby, "Shuffle again")
    assert len(numbers) > 1
    lobby.locator("#number").fill("960")
    expect(lobby.locator("#start-note")).to_have_text(
        "Chess960's starts are numbered 0 to 959, not 960."
    )
    lobby.locator("#number").fill("7")
    assert_accessible(lobby)
    click(lobby, "Play")
    await_turn(lobby, 0)
    expect_board(lobby, cb.Board.chess960(7))


def test_each_side_of_janggi_chooses_its_set_up(lobby):
    choose(lobby, "janggi")
    lobby.get_by_label("Cho sets up").select_option("outer")
    lobby.get_by_label("Han sets up").select_option("left")
    click(lobby, "Play")
    await_turn(lobby, 0)
    expect_board(lobby, cb.Board.start("janggi", named="outer/left"))


@pytest.mark.parametrize(("chip", "name"), [("Chess v Shōgi", "shogi+1"), ("Shōgi", "two-pieces")])
def test_odds_are_chosen_by_name(lobby, chip, name):
    with lobby.expect_response("**/api/preview"):
        click(lobby, chip)
    lobby.get_by_role("radio", name="Odds").check()
    lobby.get_by_label("The odds").select_option(name)
    board = cb.Board.start(*{"Shōgi": ["shogi"]}.get(chip, ["chess", "shogi"]), named=name)
    about = next(each.about for each in cb.named_starts(*board.styles) if each.name == name)
    expect(lobby.locator("#start-note")).to_contain_text(about[1:])
    assert_accessible(lobby)
    lobby.get_by_role("radio", name="Same screen").check()
    click(lobby, "Play")
    expect(lobby.locator("#status")).to_contain_text("to move")
    expect_board(lobby, board)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", "has 7 ranks, but chess has 8"),
        ("rnbq1bnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", "Black has no king"),
        ("rnbqkbnr/ppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1", "rank 7 has 7 squares"),
        ("4k3/8/8/8/8/8/4Q3/4K3 w - - 0 1", "Black is in check, but is not to move"),
    ],
)
def test_a_faulty_position_says_what_is_wrong(lobby, text, fault):
    paste(lobby, text)
    expect(lobby.locator("#start-note")).to_contain_text(fault)
    click(lobby, "Chess")
    click(lobby, "Play")
    expect(lobby.locator("#fault")).to_contain_text(fault)


def test_a_pasted_position_is_kept_and_the_styles_follow_it(lobby):
    paste(lobby, ENDING)
    expect_styles(lobby, "chess", "chess")
    for chip in "Shōgi", "Xiangqi v Chess", "Chess":
        with lobby.expect_response("**/api/preview"):
            click(lobby, chip)
        expect_styles(lobby, "chess", "chess")
        expect(lobby.locator("#position")).to_have_value(ENDING)
    paste(lobby, cb.Board.start("xiangqi", "makruk").feen())
    expect_styles(lobby, "xiangqi", "makruk")


def test_a_variant_is_for_both_sides_under_its_own_name(lobby):
    choose(lobby, "atomic")
    expect_styles(lobby, "atomic", "atomic")
    choose(lobby, "shogi", "second")
    expect_styles(lobby, "atomic", "shogi")
    choose(lobby, "kingofthehill")
    expect(lobby.locator("#about")).to_contain_text("King of the Hill: ")
    click(lobby, "Play")
    expect(lobby).to_have_title("Your turn · King of the Hill · crossboard")


def test_sittuyin_asks_for_a_piece_to_be_placed(lobby):
    choose(lobby, "sittuyin")
    click(lobby, "Play")
    expect(lobby.locator("#status")).to_have_text("Your turn: place a piece")
