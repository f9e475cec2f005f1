"""Queries that change nothing, and the hook that visits each ply."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from games import random_game

import crossboard as cb
from crossboard.kernel.tree import Visitor
from crossboard.referee.start import start_board


def answers(board):
    actions = board.legal_moves()
    with pytest.raises(cb.IllegalMoveError):
        board.parse_move("a1-h7")
    names = [board.name_move(action) for action in actions]
    return board.feen(), board.key(), board.outcome(claim=True), board.perft(2), actions, names


def repeated_chase():
    board = cb.Board("3k5/9/9/c8/9/1R7/9/9/9/4K4 w")
    for action in ["b5-a5", "a7-b7", "a5-b5", "b7-a7"] * 2:
        board.push(action)
    assert "perpetual chase" in board.outcome().reason
    return board


@pytest.mark.parametrize("make", [repeated_chase, lambda: random_game("chess", "shogi").board()])
def test_threads_read_one_board_together(make):
    board, interval = make(), sys.getswitchinterval()
    alone = answers(board)
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(answers, [board] * 24)) == [alone] * 24
    finally:
        sys.setswitchinterval(interval)


class Positions(Visitor):
    def __init__(self, most):
        self.most, self.seen = most, []

    def visit(self, machine, seconds):
        self.seen.append((machine.feen(), seconds))
        return len(self.seen) < self.most


@pytest.mark.parametrize("most", [10, 200])
def test_a_visitor_sees_each_ply_until_it_says_stop(most):
    game, visitor = random_game("shogi", plies=150, timed=True), Positions(most)
    played = game.game_tree.play(start_board(game).machine, 1000, visitor)
    assert visitor.seen == [(ply.position, ply.seconds) for ply in game.replay()][:most]
    assert played == len(visitor.seen)
