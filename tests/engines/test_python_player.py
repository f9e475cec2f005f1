import json

import pytest

import crossboard as cb

BOT = """
from helper import first_of

def choose(board):
    return first_of(board.legal_moves())

def fail(board):
    return 1 / 0
"""


@pytest.fixture
def bot(tmp_path):
    (folder := tmp_path / "my bots").mkdir()
    (folder / "helper.py").write_text("def first_of(moves):\n    return moves[0]\n")
    (folder / "bot.py").write_text(BOT)
    return "my bots/bot.py"


@pytest.mark.parametrize(
    "function",
    [lambda b: "e4", lambda b: "e2e4", lambda b: b.parse_move("e4"), lambda b: b.push("e4")],
)
def test_a_function_gives_a_move_in_any_form_and_cannot_change_the_board(function):
    board = cb.Board()
    with cb.Engine(function) as engine:
        assert str(engine.play(board).action) == str(engine.analyse(board)[0].moves[0]) == "e2-e4"
    assert board.ply == 0


def test_none_resigns():
    assert cb.Engine(lambda board: None).play(cb.Board()).resigns


@pytest.mark.parametrize(
    ("function", "code", "message"),
    [
        (lambda board: "e5", "engine-illegal-move", "e5"),
        (lambda board: 4, "engine-illegal-move", "gave int, not a move"),
        (lambda board: {}["key"], "engine-crash", "raised KeyError"),
    ],
)
def test_a_failure_is_an_engine_s(function, code, message):
    with pytest.raises(cb.EngineError, match=message) as caught:
        cb.Engine(function).play(cb.Board())
    assert caught.value.code == code


def test_it_plays_any_pair_in_the_arena_on_workers(cli, bot):
    terms = "--style", "chess/shogi", "--games", 2, "--nodes", 200, "--jobs", 2, "--json"
    result = json.loads(cli("arena", f"{bot}:choose", "builtin", *terms).stdout)
    assert (result["a"], result["losses"], result["forfeits"]) == ("choose", 2, [0, 0])


def test_one_that_raises_forfeits(cli, bot):
    done = cli("arena", f"{bot}:fail", "builtin", "--games", 2, "--nodes", 50)
    assert "fail lost 2 games by forfeit" in done.stdout
    assert "ZeroDivisionError" in done.stderr


def test_it_plays_at_the_terminal(cli, bot):
    done = cli("play", "chess", "--engine", f"{bot}:choose", input="e4\nquit\n")
    assert "choose" in done.stdout


@pytest.mark.parametrize(
    ("command", "message"),
    [("my bots/bot.py:chose", "has no function chose"), ("no.py:f", "cannot start no.py:f")],
)
def test_a_wrong_name_is_told(cli, bot, command, message):
    done = cli("arena", command, "builtin", "--games", 2, "--nodes", 50)
    assert (done.returncode, message in done.stderr) == (2, True)
