import pytest

import crossboard as cb
from crossboard.server.study.position_editor import (
    Castling,
    Clear,
    Hold,
    PositionEditor,
    Put,
    Setting,
    Turn,
    Typed,
)

CHESS = "chess", "chess"


def after(styles, *changes):
    editor = PositionEditor(Setting(styles))
    for change in changes:
        editor = editor.changed(change)
    return editor.describe()


@pytest.mark.parametrize("name", cb.style_names())
def test_a_piece_that_goes_away_and_back_leaves_the_start_as_it_was(name):
    start = cb.Board.start(name)
    square, piece = next(
        (str(at), str(piece))
        for at, piece in start.pieces().items()
        if not (start.rule_of(piece).royal or start.rule_of(piece).castles)
    )
    styles = tuple(style.name for style in start.styles)
    changed = after(styles, Put(piece, origin=square), Put(piece, target=square))
    assert (changed["setting"].board(), changed["problem"]) == (start, None)


def test_a_position_is_built_from_nothing():
    placed = {"e1": "K", "h1": "R", "a2": "P", "e8": "k"}
    puts = [Put(piece, target=square) for square, piece in placed.items()]
    built = after(CHESS, Clear(), *puts, Castling("h1", True), Turn(1))
    assert built["fen"] == "4k3/8/8/8/8/8/P7/4K2R b K - 0 1"
    assert built["setting"].feen == "4k3/8/8/8/8/8/+P7/4+K2+R / c/C"
    assert built["sides"][0]["castlings"] == [{"rook": "h1", "name": "O-O", "may": True}]


def test_rights_go_with_the_pieces_that_had_them():
    moved = after(CHESS, Put("+K", "e1", "e3"), Put("+P", "a2", "a4"), Castling("a8", False))
    assert moved["setting"].feen.startswith("rnbq+kbn+r/")
    assert moved["fen"] == "rnbqkbnr/pppppppp/8/8/P7/4K3/1PPPPPPP/RNBQ1BNR w k - 0 1"


def test_chess_may_castle_on_the_board_of_another_style():
    sides = after(("chess", "shogi"))["sides"]
    assert [each["may"] for each in sides[0]["castlings"]] == [True, True]
    assert (sides[0]["droppable"], sides[1]["droppable"]) == ([], list("rbgsnlp"))


def test_hands_and_promoted_pieces():
    changed = after(("shogi", "shogi"), Hold("G", 2), Hold("p", 1), Put("+R", "h2", "e5"))
    assert changed["fen"] == "lnsgkgsnl/1r5b1/ppppppppp/9/4+R4/9/PPPPPPPPP/1B7/LNSGKGSNL b 2Gp 1"


@pytest.mark.parametrize(
    ("chosen", "text", "styles"),
    [
        (CHESS, "4k4/9/9/9/9/9/9/9/4K4 w G 7", ("shogi", "shogi")),
        (CHESS, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9", CHESS),
        (("atomic", "atomic"), "4k3/8/8/8/8/8/8/4K3 b - - 3 9", ("atomic", "atomic")),
    ],
)
def test_a_typed_position_comes_out_as_it_went_in(chosen, text, styles):
    typed = after(chosen, Typed(text))
    assert (typed["fen"], typed["setting"].styles) == (text, styles)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (Put("K", target="e4"), "two royal pieces"),
        (Put("Q", target="e7"), "is in check, but is not to move"),
        (Typed("4k3/4Q3/8/8/8/8/8/4K3 w - - 0 1"), "is in check, but is not to move"),
    ],
)
def test_an_illegal_position_is_shown_with_its_reason(change, reason):
    assert reason in after(CHESS, change)["problem"]


@pytest.mark.parametrize(
    "change", [Put("G", target="e4"), Put("Q", target="z9"), Typed("no"), Typed("8/7 / C/c")]
)
def test_what_cannot_be_drawn_is_refused(change):
    with pytest.raises(cb.CrossboardError):
        after(CHESS, change)
