import pytest

import crossboard as cb
from crossboard.kernel.native import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")


def choices(board, level, seeds=range(40)):
    for seed in seeds:
        with cb.Engine(level=level, options={"Seed": seed, "Hash": 1}) as engine:
            yield engine.play(board).action


def after(*moves):
    board = cb.Board()
    for move in moves:
        board.push(move)
    return board


def test_a_beginner_takes_a_free_queen():
    board = after("e4", "e5", "Qh5", "Nf6", "Nc3")
    assert set(map(board.name_move, choices(board, 1))) == {"Nxh5"}


def test_a_beginner_may_fall_for_scholars_mate_and_a_club_player_does_not():
    board = after("e4", "e5", "Bc4", "Nc6", "Qh5")

    def falls(action):
        following = board.copy()
        following.push(action)
        following.push("Qxf7") if following.is_legal("Qxf7") else None
        return following.outcome() is not None

    assert 4 <= sum(map(falls, choices(board, 1))) <= 32
    assert not any(map(falls, choices(board, 8, range(5))))


@pytest.mark.parametrize("level", [1, 4, 7])
def test_first_moves_are_varied_and_natural(level):
    names = set(map(cb.Board().name_move, choices(cb.Board(), level)))
    assert len(names) > 1
    assert names <= {"e4", "d4", "c4", "Nf3", "Nc3", "e3", "d3", "g3", "c3"}


@pytest.mark.parametrize("level", [1, 3])
@pytest.mark.parametrize("piece", "QR")
def test_a_won_ending_is_finished(level, piece):
    board = cb.Board(f"8/8/8/4k3/8/8/8/{piece}6K b - - 0 1")
    with cb.Engine(level=level) as engine, cb.Engine() as defender:
        while not board.outcome(claim=True):
            board.push(
                (engine if board.turn == "first" else defender).play(board, nodes=20_000).action
            )
    assert board.outcome().winner == "first"
