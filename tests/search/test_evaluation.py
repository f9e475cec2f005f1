import random
import subprocess
import sys
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.kernel import codes
from crossboard.kernel.native import COMPILED
from crossboard.notation import Piece
from crossboard.search import units, weights
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of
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


@pytest.mark.parametrize("style", ["chess", "shogi", "xiangqi"])
def test_the_counts_for_tuning_add_up_to_the_score(style):
    for board in positions(style):
        evaluator, evaluation_tables = evaluator_of(board), evaluation_tables_of(board._base.setup)
        total = 0
        for index, count in enumerate(evaluator.trace()):
            if count:
                early, late = divmod(
                    evaluation_tables.weights[index] + units.OPENING // 2, units.OPENING
                )
                late -= units.OPENING // 2
                weight = early * evaluator.opening + late * (units.ONE - evaluator.opening)
                is_movers = evaluation_tables.kinds[index // terms.COUNT].side == (
                    board.turn == "second"
                )
                total += count * weight * (1 if is_movers else -1)
        assert evaluator.evaluate() == int(total * evaluator.scale / units.ONE**3)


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


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
def test_the_tuner_corrects_a_wrong_weight_and_its_output_loads(load_style, tmp_path):
    pytest.importorskip("numpy")
    head = 'name = "small"\nletter = "T"\ninherits = "minishogi"\n'
    path = tmp_path / "small.toml"
    path.write_text(f"{head}[weights.R]\nvalue = [20, 20]\n", encoding="utf-8")
    script = Path(__file__).parents[2] / "scripts" / "tune.py"
    options = "--games", "40", "--rounds", "1", "--nodes", "100"
    printed = subprocess.check_output([sys.executable, script, path, *options], text=True)
    assert min(load_style(head + printed).weights["R"]["value"]) > 200


@pytest.mark.parametrize("style", ["chess", "shogi", "xiangqi"])
def test_the_shipped_weights_suit_a_style_file_and_are_used(load_style, style):
    tables = (Path(weights.__file__).with_name("tuned") / f"{style}.toml").read_text("utf-8")
    head = f'letter = "T"\ninherits = "{style}"\n'
    load_style(f'name = "tuned"\n{head}{tables}')
    load_style(f'name = "plain"\n{head}')

    def scores(name):
        return [evaluator_of(board).evaluate() for board in positions(name)]

    assert scores(style) == scores("tuned") != scores("plain")
