import json

import pytest

import crossboard as cb
from crossboard.cli.positions import board_of


def test_moves_with_their_names_from_a_feen_that_starts_with_a_minus(cli):
    done = cli("moves", "-r1k/3/K2 / W/w", "--names")
    assert (done.returncode, done.stdout) == (0, "a1-b1\tKb1\n")


def test_moves_says_when_the_game_is_over(cli):
    done = cli("moves", "k7/8/8/8/8/8/PP6/K6r w - - 0 1")
    assert (done.returncode, done.stdout) == (0, "")
    assert "first (chess) is checkmated" in done.stderr


def test_perft_divides(cli):
    rows = cli("perft", "chess", 3, "--divide").stdout.splitlines()
    assert (len(rows), rows[0], rows[-1]) == (21, "a2-a3\t380", "8902")


def test_a_bad_position(cli):
    done = cli("perft", "8/8 / C/C", 1)
    assert done.returncode == 2
    assert "one letter of each case" in done.stderr


@pytest.mark.parametrize(
    ("position", "option", "styles"),
    [
        ("chess/shogi", None, ["chess", "shogi"]),
        ("chess960", None, ["chess960", "chess960"]),
        ("k2/3/2K / C/c", "makruk/shogi", ["makruk", "shogi"]),
        ("k7/8/8/8/8/8/8/7K w", "makruk", ["makruk", "makruk"]),
    ],
)
def test_which_styles_are_meant(position, option, styles):
    assert [style.name for style in board_of(position, option).styles] == styles


def test_an_unknown_style_is_led_to_the_list():
    with pytest.raises(cb.StyleError, match="`crossboard styles` lists them"):
        board_of("startpos")


def test_moves_and_perft_as_json(cli):
    assert json.loads(cli("moves", "-r1k/3/K2 / W/w", "--json").stdout) == {
        "move": "a1-b1",
        "name": "Kb1",
    }
    assert json.loads(cli("perft", "chess", 2, "--json").stdout) == {"depth": 2, "count": 400}
    divided = json.loads(cli("perft", "chess", 3, "--divide", "--json").stdout)
    assert (divided["count"], divided["moves"]["a2-a3"]) == (8902, 380)


def test_a_fair_start_is_listed_counted_and_shown(cli):
    board = cb.Board.start("chess", "shogi", fair=True)
    listed = cli("moves", "chess/shogi", "--fair").stdout.split()
    assert listed == sorted(map(str, board.legal_moves()))
    assert cli("perft", "chess/shogi", 2, "--fair").stdout == f"{board.perft(2)}\n"
    assert board.feen() in cli("show", "chess/shogi", "--fair").stdout


@pytest.mark.parametrize("command", ["moves", "show"])
def test_only_styles_have_a_fair_start(cli, command):
    done = cli(command, "-r1k/3/K2 / W/w", "--fair")
    assert (done.returncode, "--fair go with the names of two styles" in done.stderr) == (2, True)
