from io import BytesIO
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.formats import writing

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_a_whole_game():
    game = cb.load(FIXTURES / "game.usi")
    assert (len(game.moves), game.status, game.meta["untimed"]) == (7, "resignation", True)
    text = cb.dumps(game, "usi")
    assert text == "position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e 6a5b 4e3d resign\n"


def test_a_game_on_each_line():
    text = (
        "My games\nposition startpos\ngo\n\nSTARTPOS MOVES 7G7F \nstartpos moves 7g7f 7g7f 3c3d\n"
    )
    games = list(cb.read(BytesIO(text.encode())))
    assert [len(game.moves) for game in games] == [0, 1, 1]
    (problem,) = games[2].problems
    assert (problem.ply, problem.message[:7]) == (2, "line 6:")


@pytest.mark.parametrize("rest", ["2b2g 1 moves B*5e", "2b2g moves B*5e", "2b2g B*5e"])
def test_a_hand_that_looks_like_a_move(rest):
    assert cb.loads(f"sfen k8/9/9/9/9/9/9/9/K8 w {rest}").moves == [("b*e5", 0)]


def test_it_holds_only_moves():
    written = writing.write(cb.load(FIXTURES / "game.kif"), "usi")
    lost = {"the moves' times", "the result", "comments", "variations", "the players' names"}
    assert lost <= set(written.left_out)
