import random

import pytest

import crossboard as cb
from crossboard.kernel import codes
from crossboard.notation import Piece
from crossboard.search import units
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.tracing import Tracer
from crossboard.styles import terms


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


@pytest.mark.parametrize(
    ("style", "piece", "term", "position"),
    [
        ("chess", "B", "one_between", "4k3/3p4/8/1B6/8/8/7P/4K3 w"),
        ("chess", "B", "two_between", "4k3/3p4/2p5/1B6/8/8/7P/4K3 w"),
        ("chess", "B", "trapped", "4k3/3p4/8/8/8/8/6P1/4K2B w"),
        ("chess", "B", "attacked", "4k3/3p4/8/r7/B7/1P6/8/4K3 w"),
        ("chess", "B", "en_prise", "4k3/3p4/8/r7/B7/8/7P/4K3 b"),
        ("xiangqi", "C", "none_between", "3aka3/9/9/9/9/4C4/9/9/R8/3K5 w"),
    ],
)
def test_a_term_counts_where_it_should(load_style, style, piece, term, position):
    def score(weight, text):
        head = f'name = "mine"\nletter = "H"\ninherits = "{style}"\n'
        mine = load_style(f"{head}[weights.{piece}]\n{term} = [{weight}, {weight}]")
        board = cb.Board(text, mine, mine)
        return evaluator_of(board).evaluate() * (1 if board.turn == "first" else -1)

    assert score(100, position) - score(0, position) == pytest.approx(100, abs=1)
    bare = "4k3/p7/8/8/3B4/8/7P/4K3 w" if style == "chess" else position.replace("4C4", "2C6")
    assert score(100, bare) == score(0, bare)


@pytest.mark.parametrize("game", ["chess/shogi", "xiangqi", "janggi", "chak", "cannonshogi"])
def test_the_evaluation_counts_the_attacks_that_the_board_has(game):
    for board in positions(game):
        tables = evaluation_tables_of(board._base.setup)
        (tracer := Tracer(tables)).trace([board.feen()])
        defended = [
            square
            for square, piece in board.pieces().items()
            if square != board.royal_square(piece.side) and board.attackers(square, piece.side)
        ]
        assert sum(tracer.counts[terms.DEFENDED :: terms.COUNT]) == units.ONE * len(defended)
