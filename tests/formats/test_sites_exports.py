"""Spellings that sites and boards use for games and positions."""

import pytest

import crossboard as cb

SHUFFLED = "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w KQkq - 0 1"
USUAL = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MOVED = "r2k3r/8/8/8/8/8/8/4K3 w KQkq - 0 1"


def game_of(variant, fen, moves):
    game = cb.loads(f'[Variant "{variant}"]\n[FEN "{fen}"]\n[SetUp "1"]\n\n{moves} *')
    assert cb.check(game).valid
    return game


@pytest.mark.parametrize("variant", ["Atomic", "King of the Hill", "Three-check", "Crazyhouse"])
def test_a_shuffled_start_is_told_by_its_castling_rights(variant):
    name = variant.lower().replace(" ", "").replace("-", "")
    game = game_of(variant, SHUFFLED, "1. e3 e6 2. Bf3 Be7 3. O-O-O")
    assert game.sides["second"]["style"] == f"{name}960"
    assert cb.loads(cb.dumps(game, "pgn")).board() == game.board()
    for fen in USUAL, MOVED:
        assert game_of(variant, fen, "").sides["second"]["style"] == name


@pytest.mark.parametrize(
    ("variant", "name"), [("wild/5", "chess"), ("wild/8a", "chess"), ("suicide", "suicide")]
)
def test_names_from_fics(variant, name):
    assert game_of(variant, USUAL, "1. e4").sides["second"]["style"] == name


def test_winboards_janggi_counts_ranks_from_0():
    fen = cb.Board.start("janggi").fen()
    theirs, ours = (
        game_of("janggi", fen, moves) for moves in ("1. Nc2 pass 2. Pab3", "1. Hc3 Ke9 2. Pab4")
    )
    assert theirs.board() == ours.board()


@pytest.mark.parametrize(("control", "start"), [("0+1", 3), ("0+5", 5), ("7+2", 7)])
def test_a_clock_of_0_starts_with_some_time(control, start):
    clock = f"{{ [%clk 0:00:0{start}] }}"
    game = cb.loads(f'[TimeControl "{control}"]\n\n1. e4 {clock} e5 {clock} *')
    assert (game.sides["first"]["periods"][0]["time"], game.problems) == (start, ())
    assert f'[TimeControl "{control}"]' in cb.dumps(game, "pgn")


def test_a_tsume_diagram_may_give_the_defender_all_the_rest():
    rows = ["| ・ ・ ・ ・v玉 ・ ・ ・ ・|", *["|" + " ・" * 9 + "|"] * 8]
    frame = f"+{'-' * 27}+"
    diagram = "\n".join([frame, *map(str.__add__, rows, "一二三四五六七八九"), frame])
    game = cb.loads(f"後手の持駒：残り全部\n{diagram}\n先手の持駒：金二\n")
    assert game.board(0).fen() == "4k4/9/9/9/9/9/9/9/9 b 2G2r2b2g4s4n4l18p 1"
