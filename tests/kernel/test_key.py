"""What a position's key tells apart, and what it does not."""

import pytest
from games import FIVE, random_game

import crossboard as cb

ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R w {} -"


def key(position, *styles):
    return cb.Board(position, *styles).key()


def after(style, *actions):
    board = cb.Board.start(style)
    for action in actions:
        board.push(action)
    return board.key()


def test_each_castling_right_counts():
    rights = ["".join(r for i, r in enumerate("KQkq") if n >> i & 1) or "-" for n in range(16)]
    assert len({key(ROOKS.format(each)) for each in rights}) == 16


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("4k3/8/8/8/8/8/8/4K3 q2p/N C/c", "4k3/8/8/8/8/8/8/4K3 / C/c"),  # trophies
        ("4k^3/8/8/8/8/8/+P7/4+K^2R / C/c", "4k3/8/8/8/8/8/P7/4K2R / C/c"),  # idle marks
        ("4k3/8/8/8/8/7+R/8/4+K3 / C/c", "4k3/8/8/8/8/7R/8/4K3 / C/c"),  # off the king's rank
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6", "4k3/8/8/3p4/8/8/8/4K3 w - -"),  # nothing can take
        ("8/8/8/K1P-p3r/8/8/8/7k / C/c", "8/8/8/K1Pp3r/8/8/8/7k / C/c"),  # the taker is pinned
        ("4k3/8/8/3+P4/8/8/8/4K3 / M/m", "4k3/8/8/3M4/8/8/8/4K3 / M/m"),  # both are mets
        ("3g5/9/9/9/9/9/S8/9/9/4G4 / X/x", "3g5/9/9/9/9/9/P8/9/9/4G4 / X/x"),  # two spellings
        ("4k3/8/8/8/8/8/8/R3K3 / C/c", "4k3/8/8/8/8/8/8/R3K3 / C/m"),  # another pairing
    ],
)
def test_equal(one, other):
    assert key(one) == key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("4k3/8/8/8/8/8/8/4K3 / C/c", "4k3/8/8/8/8/8/8/4K3 / c/C"),
        ("4k3/8/8/2Pp4/8/8/8/4K3 w - d6", "4k3/8/8/2Pp4/8/8/8/4K3 w - -"),
        ("4k3/8/8/P-p1-pP3/8/8/8/4K3 / C/c", "4k3/8/8/P-p1pP3/8/8/8/4K3 / C/c"),
        ("4k4/9/9/9/9/9/9/9/4K4 b 2P", "4k4/9/9/9/9/9/9/9/4K4 b -"),
        ("4k4/9/9/9/9/9/9/9/4K4 b P", "4k4/9/9/9/9/9/9/9/4K4 b p"),
        ("4k4/9/9/9/4+P4/9/9/9/4K4 b -", "4k4/9/9/9/4G4/9/9/9/4K4 b -"),
        ("4k3/8/8/8/8/8/8/Q~3K3[] w", "4k3/8/8/8/8/8/8/Q3K3[] w"),
        ("4k^3/8/8/8/8/8/+F7/4K^3 / J/j", "4k^3/8/8/8/8/8/F7/4K^3 / J/j"),
        ("4k3/8/8/8/8/8/8/N'3K3 / C/s", "4k3/8/8/8/8/8/8/N3K3 / C/s"),
        ("k2/3/2K / C/c", "k3/4/2K1 / C/c"),
    ],
)
def test_different(one, other):
    assert key(one) != key(other)


def test_transpositions_meet():
    assert after("chess", "e2-e4", "e7-e5", "g1-f3") == after("chess", "g1-f3", "e7-e5", "e2-e4")
    assert after("chess", "g1-f3", "g8-f6", "f3-g1", "f6-g8") == after("chess")


@pytest.mark.parametrize("style", FIVE)
def test_different_positions_have_different_keys(style):
    seen = {}
    for seed in range(10):
        board = random_game(style, seed=seed, plies=100).board()
        while board.ply:
            assert 0 <= board.key() < 2**64
            assert seen.setdefault(board.key(), board.feen()) == board.feen()
            board.pop()
