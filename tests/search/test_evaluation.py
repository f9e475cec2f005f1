import random

import pytest

import crossboard as cb
from crossboard.kernel import codes
from crossboard.notation import Piece
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of


def evaluator_of(board):
    evaluator = Evaluator(board._base.machine.state)
    evaluator.prepare(evaluation_tables_of(board._base.setup))
    return evaluator


def positions(*styles):
    board, rng = cb.Board.start(*styles), random.Random(4)
    while not board.outcome() and board.ply < 100:
        board.push(rng.choice(board.legal_moves()))
        if board.ply % 9 == 0:
            yield board


def value_of(style, letter):
    force = evaluation_tables_of(cb.Board.start(style)._base.setup).force
    return force[codes.piece_code(Piece.parse(letter))]


@pytest.mark.parametrize(
    ("style", "rising"),
    [("chess", "PNRQ"), ("shogi", "PLSGBR"), ("xiangqi", "PHR"), ("makruk", "PMSNR")],
)
def test_the_rules_put_pieces_in_their_known_order(style, rising):
    values = [value_of(style, letter) for letter in rising]
    assert values == sorted(set(values))


@pytest.mark.parametrize("styles", [("chess",), ("shogi",), ("xiangqi",), ("makruk", "shogi")])
def test_the_sides_are_judged_alike(styles):
    for board in positions(*styles):
        ranks, hands, letters = board.feen().split()
        turned = "/".join(reversed(ranks.swapcase().split("/")))
        held = "/".join(reversed(hands.swapcase().split("/")))
        other = cb.Board(f"{turned} {held} {letters.swapcase()}", *board.styles[::-1])
        assert evaluator_of(board).evaluate() == evaluator_of(other).evaluate()


def test_a_style_s_own_weights_are_used_and_not_inherited(load_style):
    load_style(
        'name = "horses"\nletter = "H"\ninherits = "chess"\n[weights.N]\nvalue = [2000, 2000]'
    )
    load_style('name = "foals"\nletter = "F"\ninherits = "horses"')

    def knight_against_queen(style):
        return evaluator_of(cb.Board("3qk3/p7/8/8/8/8/P7/1N2K3 w - - 0 1", style, style)).evaluate()

    assert knight_against_queen("horses") > 500 > -500 > knight_against_queen("foals")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("[weights.Z]\nvalue = [1, 1]", "no piece"),
        ("[weights.N]\nmobilty = [1, 1]", "mobility"),
        ("[weights.N]\nvalue = [1, 99999]", "weights"),
        ("[weights.N]\nvalue = 3", "weights"),
    ],
)
def test_bad_weights_are_refused(load_style, table, message):
    with pytest.raises(cb.StyleError, match=message):
        load_style(f'name = "heavy"\nletter = "H"\ninherits = "chess"\n{table}')
