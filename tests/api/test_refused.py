"""A negative move counter and a tree that contains itself, by every way in."""

import json

import pytest

import crossboard as cb
from crossboard.engines.server import Server

FEN = "4k3/8/8/8/8/8/8/R3K3 w - -"
FEEN = "4k3/8/8/8/8/8/8/R3K3 / C/c"
SFEN = "4k4/9/9/9/9/9/9/9/4K4 b -"
NESTED = "1. e4 e5 (1... c5 2. Nf3 (2. c3)) 2. Nf3 *"


@pytest.mark.parametrize(
    "give",
    [
        lambda: cb.Board(FEN, halfmove_clock=-1),
        lambda: cb.Board(FEN, move_number=-1),
        lambda: cb.Match.start(position=f"{FEN} -3 1"),
        lambda: cb.loads(f'{FEN} -1 1; id "a";'),
        lambda: cb.loads(f"{FEN} hmvc -3;"),
        lambda: cb.loads(f"{FEN} fmvn -3;"),
        lambda: cb.loads(f"{FEEN} -3 1", format="fen"),
        lambda: cb.loads(f"position sfen {SFEN} -2 moves 5i5h"),
        lambda: cb.loads("1. e4 *").tags.update(FEN=f"{FEN} -3 1"),
    ],
)
def test_a_negative_counter_is_refused(give):
    with pytest.raises(cb.CrossboardError, match=r"negative|-\d"):
        give()


@pytest.mark.parametrize("position", [FEN, FEEN])
def test_the_engine_refuses_a_negative_counter(position):
    said = []
    Server(said.append, "engine").hear(f"position fen {position} -3 1")
    assert said[0].endswith("a move counter cannot be negative")


def edited(key):
    game = cb.loads("1. e4 *")
    game.meta[key] = -3
    return game


@pytest.mark.parametrize("key", ["halfmove_clock", "move_number", "count_limit"])
@pytest.mark.parametrize(
    "make",
    [
        edited,
        lambda key: cb.loads(json.dumps({"setup": FEEN, "meta": {key: -3}})),
        lambda key: cb.loads(json.dumps({"setup": {"feen": FEEN}, "meta": {key: -3}, "plies": []})),
        lambda _: cb.loads(f'[FEN "{FEN} -3 1"]\n\n1. Ra2 *'),
        lambda _: cb.loads(f'[Variant "Chess v Makruk"]\n[FEN "{FEEN[:-1]}m -3 1"]\n\n*'),
    ],
)
def test_a_negative_counter_costs_no_game_but_fails_a_strict_check(make, key):
    game = make(key)
    (problem,) = cb.check(game).problems
    assert problem.severity == "warning" and "negative, and is not read" in problem.message
    assert (game.board(0).halfmove_clock, game.board(0).move_number) == (0, 1)
    assert not cb.check(game, strict=True).valid


@pytest.mark.parametrize("parents", [(1, 1), (0, 2), (2, 1)])
def test_a_stored_variation_cannot_branch_from_itself(parents):
    record = cb.loads(NESTED).to_dict()
    for variation, parent in zip(record["meta"]["annotations"]["variations"], parents, strict=True):
        variation["line"] = parent
    game = cb.loads(json.dumps(record))
    assert not cb.check(game, strict=True).valid
    with pytest.warns(cb.EditWarning, match="variation"):
        assert len(list(game.tree().walk())) == (3 if parents[0] else 5)


@pytest.mark.parametrize(
    "close_the_loop",
    [
        lambda game: game.meta["annotations"]["variations"].append(game.meta["annotations"]),
        lambda game: (moves := game.meta["annotations"]["variations"][0]["moves"]).append(moves),
        lambda game: game.meta.update(custom=game.meta),
        lambda game: game.sides.update(first={"custom": game.sides}),
        lambda game: game.extra.update(custom=game.extra),
        lambda game: game.moves.append(game.moves),
    ],
)
def test_a_record_that_contains_itself_is_not_written_or_copied(close_the_loop):
    close_the_loop(game := cb.loads(NESTED))
    for use in cb.dumps, lambda each: cb.Game.from_dict(each.to_dict()):
        with pytest.raises(cb.CrossboardError, match=r"nested past|expected an action"):
            use(game)
