"""A reader's verdict, and the one-pass reading of PCN's moves, agree with the careful ways."""

import json
import pickle

import pytest
from games import FIVE, random_game
from hypothesis import given
from hypothesis import strategies as st

import crossboard as cb
from crossboard.formats.pcn.first_edition import read_fast

START = cb.Board.start().feen()


def validated(game):
    game.game_tree.verdict = None
    return cb.check(game)


@pytest.mark.parametrize("first", FIVE)
@pytest.mark.parametrize("second", FIVE)
def test_a_game_is_judged_the_same_after_a_round_trip(first, second):
    game = random_game(first, second, plies=150, timed=True)
    game.sides["second"]["periods"] = [{"time": 20, "inc": 1}, {"time": 30, "moves": 1}]
    back = cb.loads(cb.dumps(game))
    assert cb.check(back) == cb.check(game)
    assert back == game == pickle.loads(pickle.dumps(back))


@pytest.mark.parametrize("seed", range(10))
def test_a_pgn_readers_word_is_as_good_as_a_replay(seed):
    text = cb.dumps(random_game("chess", seed=seed, plies=300), "pgn")
    assert cb.check(cb.loads(text)) == validated(cb.loads(text))


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda game: game.moves.append(("e2-e4", 0.0)), "no-piece"),
        (lambda game: setattr(game, "setup", cb.Board.start("makruk").feen()), "unknown-piece"),
        (lambda game: game.sides["first"].update(style="shogi"), "unknown-piece"),
        (lambda game: setattr(game, "status", cb.Status.CHECKMATE), "status"),
        (lambda game: game.sides["first"].update(elo=-1), "schema"),
    ],
)
def test_a_game_that_is_changed_after_reading_is_judged_as_it_stands(change, code):
    game = cb.loads("1. e4 e5 *")
    change(game)
    assert cb.check(game).errors[0].code == code


@given(st.text("0123456789.eE+- ", min_size=1, max_size=20))
def test_seconds_are_read_as_json_reads_them(number):
    text = f'{{"setup": "{START}", "moves": [["e2-e4", {number}]]}}'
    if game := read_fast(text.encode()):
        assert game.game_tree.main_line() == [("e2-e4", float(json.loads(number)))]


@pytest.mark.parametrize("action", ["*e5", "P*e5=+P", "+p^'*e5", "e4=+P", "+e5", "...", "a17-a1"])
def test_actions_come_back_as_written(action):
    assert cb.loads(json.dumps({"setup": START, "moves": [[action, 0.1]]})).moves == [(action, 0.1)]


def test_only_the_records_own_moves_are_taken():
    meta = {"name": 'a "moves": [', "moves": [["a2-a3", 1]]}
    game = cb.loads(json.dumps({"meta": meta, "setup": START, "moves": [["e2-e4", 2]]}))
    assert (game.moves, game.meta) == ([("e2-e4", 2.0)], meta)
