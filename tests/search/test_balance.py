import json
from collections import Counter
from itertools import permutations

import pytest

import crossboard as cb
from crossboard.arena.balance import Balancer, Tally
from crossboard.arena.candidates import forced_loss
from crossboard.kernel.native import COMPILED
from crossboard.styles.registry import styles_named
from crossboard.styles.reinforcing import Gain, reinforced, whole_start

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
PAIRS = list(permutations(["chess", "makruk", "ogi", "shogi", "xiangqi"], 2))


def army(board, side):
    held = Counter({piece.letter: count for piece, count in board.hands[side].items()})
    return held + Counter(piece.letter for piece in board.pieces().values() if piece.side == side)


@pytest.mark.parametrize("pair", PAIRS, ids="/".join)
def test_each_pair_has_a_ladder_of_starts_with_whole_armies(pair):
    usual, *ladder = cb.named_starts(*pair)
    first, second = pair
    names = [f"{first}+2", f"{first}+1", "fair", f"{second}+1", f"{second}+2"]
    assert [each.name for each in ladder] == names
    assert [each.score for each in ladder] == sorted((each.score for each in ladder), reverse=True)
    assert cb.Match.start(*pair, fair=True).board.feen() == ladder[2].feen
    for name in names:
        board, turned = (cb.Board.start(*each, named=name) for each in (pair, pair[::-1]))
        for side, other, style in ("first", "second", first), ("second", "first", second):
            assert army(board, side) >= army(cb.Board(usual.feen), side)
            assert army(board, side) == army(turned, other)
            assert style == "xiangqi" or army(board, side)["P"] >= board.width
            assert board.width == 8 or board.royal_square(side).file == 4


@compiled_only
@pytest.mark.parametrize("pair", PAIRS, ids="/".join)
def test_no_piece_is_lost_by_force_from_a_start_of_a_ladder(pair):
    for start in cb.named_starts(*pair)[1:]:
        assert forced_loss(cb.Board(start.feen)) is None, start.name


def test_on_a_wider_board_chess_keeps_its_bishops_colours_and_can_castle():
    start = whole_start(*styles_named("chess/shogi"))
    assert str(start).split("/")[8].startswith("+RNBQ+KB1N+R ")
    board = cb.Board(str(start))
    for square in "b1", "c1", "d1", "f1", "h1":
        board.remove_piece_at(square)
    assert {"O-O", "O-O-O"} <= set(map(board.name_move, board.legal_moves()))


@pytest.mark.parametrize(
    ("pair", "gains", "expected"),
    [
        ("shogi/makruk", [(1, "R", 2), (1, "M", 1)], "rnsmkmsnr/r7r/ppppppppp/"),
        ("xiangqi/ogi", [(0, "H", 2), (0, "P", 2)], "/PPP1P1PPP/1C5C1/2H3H2/RHEAGAEHR"),
        ("ogi/chess", [(1, "N", 2)], "/2n2n2/"),
        ("chess/shogi", [(1, "G", 1), (1, "S", 2)], " /2sg "),
    ],
)
def test_pieces_are_added_in_the_manner_of_the_style(pair, gains, expected):
    styles = styles_named(pair)
    assert expected in str(
        reinforced(whole_start(*styles), styles, [Gain(*each) for each in gains])
    )


@compiled_only
def test_the_cannon_wins_a_piece_from_the_usual_start():
    assert forced_loss(cb.Board.start("xiangqi", "shogi")).target.rank in (8, 9)


@compiled_only
def test_even_a_shogi_knight_counts_as_a_piece():
    feen = "ln2ksnl1/6b2/pppppppp1/9/9/9/P1P1P1P1P/1C5C1/9/RHEAGAEHR / X/o"
    assert str(forced_loss(cb.Board(feen))) == "b3+b10"


def test_a_game_of_two_armies_keeps_its_order():
    assert len(Balancer(styles_named("orda"), 1).boards(())) == 1
    assert len(Balancer(styles_named("chess/shogi"), 1).boards(())) == 2


def test_a_game_of_one_style_is_fair_already():
    assert cb.Board.start("shogi", fair=True) == cb.Board.start("shogi")


def test_an_unknown_pair_says_how_to_find_its_start():
    with pytest.raises(cb.StyleError, match="crossboard balance atomic shogi"):
        cb.Board.start("atomic", "shogi", fair=True)


def test_a_position_and_a_fair_start_exclude_each_other():
    with pytest.raises(ValueError, match="not both"):
        cb.Match.start(position=cb.Board(), fair=True)


def test_a_tally_s_interval():
    assert str(Tally(50, 0, 50)) == "50% ± 10 (+50 =0 -50)"
    assert Tally(10, 0, 0).margin > 0.1


@compiled_only
def test_the_command_gives_to_the_weaker_side(cli):
    done = cli("balance", "chess", "makruk", "--games", 20, "--nodes", 150)
    assert done.returncode == ("not fair yet" in done.stderr)
    assert "makruk has " in done.stdout
    assert "chess has " not in done.stdout
    board = cb.Board(done.stdout.splitlines()[-1])
    assert [style.name for style in board.styles] == ["chess", "makruk"]


@compiled_only
def test_the_number_of_workers_changes_nothing(cli):
    one, two = (
        cli("balance", "minishogi", "--games", 4, "--nodes", 50, "--json", "--jobs", jobs).stdout
        for jobs in (1, 2)
    )
    assert one == two
    usual = json.loads(one)["usual"]
    assert usual["wins"] + usual["draws"] + usual["losses"] == 4


def test_the_command_refuses_an_unknown_style(cli):
    done = cli("balance", "chess", "shoggi")
    assert done.returncode == 2
    assert "shogi" in done.stderr
