import json
from itertools import permutations

import pytest

import crossboard as cb
from crossboard.arena.balance import Balancer, Tally
from crossboard.arena.changes import Change, changed
from crossboard.kernel.native import COMPILED
from crossboard.notation import Square

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
PAIRS = list(permutations(["chess", "makruk", "ogi", "shogi", "xiangqi"], 2))


def setup_of(*styles, fair=False):
    return cb.Board.start(*styles, fair=fair)._base.setup


@pytest.mark.parametrize("pair", PAIRS, ids="/".join)
def test_each_pair_has_a_fair_start_near_its_usual_one(pair):
    usual, fair = cb.Board.start(*pair), cb.Board.start(*pair, fair=True)
    assert (fair.styles, fair.width, fair.height) == (usual.styles, usual.width, usual.height)
    assert len(usual.pieces().items() - fair.pieces().items()) <= 8
    assert len(fair.pieces().items() - usual.pieces().items()) <= 2
    assert cb.Match.start(*pair, fair=True).board == fair


@compiled_only
@pytest.mark.parametrize("pair", PAIRS, ids="/".join)
def test_no_piece_is_lost_by_force_from_a_fair_start(pair):
    setup = setup_of(*pair, fair=True)
    assert Balancer(setup, 1).forced_loss(setup) is None


@compiled_only
def test_the_cannon_wins_a_piece_from_the_usual_start():
    usual = setup_of("xiangqi", "chess")
    assert Balancer(usual, 1).forced_loss(usual).target.rank == 9


@compiled_only
def test_even_a_shogi_knight_counts_as_a_piece():
    feen = "ln2ksnl1/6b2/pppppppp1/9/9/9/P1P1P1P1P/1C5C1/9/RHEAGAEHR / X/o"
    setup = cb.Board(feen)._base.setup
    assert str(Balancer(setup, 1).forced_loss(setup)) == "b3+b10"


def test_a_game_of_one_style_is_fair_already():
    assert cb.Board.start("shogi", fair=True) == cb.Board.start("shogi")


def test_an_unknown_pair_says_how_to_find_its_start():
    with pytest.raises(cb.StyleError, match="crossboard balance atomic shogi"):
        cb.Board.start("atomic", "shogi", fair=True)


def test_a_position_and_a_fair_start_exclude_each_other():
    with pytest.raises(ValueError, match="not both"):
        cb.Match.start(position=cb.Board(), fair=True)


def test_each_kind_of_change():
    usual, at = setup_of("shogi", "chess"), Square.parse
    changes = Change(at("a1"), "hand"), Change(at("d9")), Change(at("h9"), at("i9"))
    assert str(changed(usual, changes).position) == (
        "+rnb1+kbn1+r/+p+p+p+p+p+p+p+p1/9/9/9/9/PPPPPPPPP/1B5R1/1NSGKGSNL L/ S/c"
    )
    assert [change.described(usual) for change in changes] == [
        "shogi's lance on a1 is put in hand",
        "chess's queen on d9 is removed",
        "chess's rook on h9 is shifted to i9",
    ]


def test_a_tally_s_interval():
    assert str(Tally(50, 0, 50)) == "50% ± 10 (+50 =0 -50)"
    assert Tally(10, 0, 0).margin > 0.1


@compiled_only
def test_the_command_takes_from_the_stronger_side(cli):
    done = cli("balance", "chess", "makruk", "--games", 20, "--nodes", 150)
    assert done.returncode == ("not fair yet" in done.stderr)
    assert "  chess's " in done.stdout
    assert "  makruk's " not in done.stdout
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
