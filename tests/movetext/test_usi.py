import pytest
from games import random_game

import crossboard as cb
from crossboard.errors import IllegalMoveError, NotationError
from crossboard.movetext import usi
from crossboard.notation import Action


def test_moves_promotions_and_drops():
    board = cb.Board.start("shogi")
    for text in ["7g7f", "3C3D", "8h2b+", "3a2b", "b*4e"]:
        board.push(usi.read(board._base, text))
    assert board.feen().startswith("lnsgkg1nl/1r5s1/pppppp1pp/6p2/5B3/2P6/")


@pytest.mark.parametrize("text", ["7g7e", "7g7f+", "P*5e", "7g7g", "7g0f", "5e5d+"])
def test_illegal_moves(text):
    with pytest.raises(IllegalMoveError):
        usi.read(cb.Board.start("shogi")._base, text)


def test_other_notations_are_not_usi():
    with pytest.raises(NotationError):
        usi.read(cb.Board.start("shogi")._base, "e2e4")


@pytest.mark.parametrize("style", ["shogi", "minishogi", "ogi"])
def test_what_is_written_reads_back(style):
    board = cb.Board.start(style)
    for text, _ in random_game(style, plies=200).moves:
        action = Action.parse(text)
        assert usi.read(board._base, usi.write(board._base, action)) == action
        board.push(action)
