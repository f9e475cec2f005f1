"""Levels, strictness, each error code, and the declared result against the board."""

import json
import warnings
from io import BytesIO

import pytest

import crossboard as cb

CHESS = cb.Board.start("chess").feen()
KINGS = "4k3/8/8/8/8/8/8/4K3 / C/c"
MATED = "R3k3/8/4K3/8/8/8/8/8 / c/C"
STALEMATE = "k7/8/1Q6/8/8/8/8/4K3 / c/C"
FIVE_SECONDS = {"first": {"periods": [{"time": 5}]}}


def verdict(setup=CHESS, moves="", level="rules", strict=False, seconds=0, **keys):
    record = {"setup": setup, "moves": [[move, seconds] for move in moves.split()], **keys}
    (game,) = cb.read(BytesIO(json.dumps(record).encode()))
    return cb.check(game, level, strict=strict)


FAULTS = {
    "schema": ("none", None, {"winner": "nobody"}),
    "bad-feen": ("none", 0, {"setup": "8/8"}),
    "too-large": ("none", None, {"setup": "999999999 / C/c"}),
    "bad-action": ("none", 2, {"moves": "e2-e4 e7e5"}),
    "operator": ("format", 1, {"moves": "P*e4"}),
    "time": ("format", 1, {"moves": "e2-e4 e7-e5", "seconds": 6, "sides": FIVE_SECONDS}),
    "unknown-piece": ("style", 0, {"setup": "4k3/8/X3K3 / C/c"}),
    "illegal-setup": ("style", 0, {"setup": "k3k3/8/4K3 / C/c"}),
    "game-over": ("style", 1, {"setup": MATED, "moves": "e8-d8"}),
    "pass": ("style", 1, {"moves": "..."}),
    "off-board": ("style", 1, {"moves": "h2-i3"}),
    "no-piece": ("style", 2, {"moves": "e2-e4 d2-d4"}),
    "not-in-hand": ("style", 1, {"setup": "2k/3/3/3/K2 / S/s", "moves": "G*b3"}),
    "ambiguous": ("style", 1, {"setup": "4k3/8/1p6/P1P5/4K3 / C/c", "moves": "+b3"}),
    "illegal-move": ("style", 1, {"moves": "e2-e5"}),
    "illegal-drop": ("style", 1, {"setup": "2k/3/3/3/K2 P/ S/s", "moves": "P*a5"}),
    "self-check": ("style", 1, {"setup": "3rk3/8/4K3 / C/c", "moves": "e1-d1"}),
    "promotion": ("style", 1, {"setup": "4k3/P7/8/8/8/8/8/4K3 / C/c", "moves": "a7-a8"}),
    "status": ("style", None, {"status": "checkmate"}),
}


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_has_its_code_its_ply_and_its_level(code):
    passed, ply, record = FAULTS[code]
    report = verdict(**record)
    assert (report.valid, report.passed) == (False, passed)
    assert (report.errors[0].code, report.errors[0].ply) == (code, ply)
    levels = ["none", "format", "style", "rules"]
    for level in levels[1:]:
        is_let_through = levels.index(level) <= levels.index(passed)
        assert verdict(**record, level=level).valid == is_let_through


def test_below_the_rules_there_is_no_position():
    report = verdict(moves="e2-e5", level="style")
    assert (report.plies, report.position, report.to_move) == (1, None, "second")


def test_an_unknown_level_is_refused():
    with pytest.raises(ValueError, match="format, style, rules"):
        verdict(level="all")


@pytest.mark.parametrize(
    ("code", "record"),
    [
        ("unknown-key", {"colour": "red"}),
        ("notation", {"moves": "e2+e4"}),
        ("unknown-style", {"setup": "k/K / U/u"}),
        ("game-over", {"setup": KINGS, "moves": "e1-e2"}),
        ("status", {"setup": MATED, "status": "resignation"}),
    ],
)
def test_strictness_makes_an_error_of_each_warning(code, record):
    lenient, strict = verdict(**record), verdict(**record, strict=True)
    assert (lenient.valid, lenient.warnings[0].code) == (True, code)
    assert (strict.valid, strict.errors[0].code, strict.warnings) == (False, code, [])


@pytest.mark.parametrize(
    ("setup", "declared", "result"),
    [
        (MATED, {}, ("checkmate", "first")),
        (MATED, {"status": "in_progress"}, ("checkmate", "first")),
        (MATED, {"status": "agreement"}, ("checkmate", "first")),
        (STALEMATE, {"status": "stalemate"}, ("stalemate", "none")),
        (KINGS, {}, ("insufficient", "none")),
        (KINGS, {"status": "in_progress"}, ("insufficient", "none")),
        (KINGS, {"status": "resignation", "winner": "second"}, ("resignation", "second")),
        (KINGS, {"winner": "first"}, (None, "first")),
        (CHESS, {}, ("in_progress", None)),
        (CHESS, {"winner": "none"}, (None, "none")),
        (CHESS, {"status": "agreement"}, ("agreement", "none")),
        (CHESS, {"status": "time_limit"}, ("time_limit", "second")),
        (CHESS, {"status": "illegal_move"}, ("illegal_move", "second")),
        (CHESS, {"status": "resignation"}, ("resignation", None)),
    ],
)
def test_the_result(setup, declared, result):
    report = verdict(setup, **declared)
    assert (report.valid, report.status, report.winner) == (True, *result)


@pytest.mark.parametrize(
    ("setup", "declared", "reason"),
    [
        (CHESS, {"status": "checkmate"}, "is not in check"),
        (CHESS, {"status": "stalemate"}, "still has a legal move"),
        (CHESS, {"status": "insufficient"}, "could still win"),
        (CHESS, {"status": "repetition"}, "1 of the 3 times"),
        (CHESS, {"status": "move_limit"}, "0 of the 100 quiet plies"),
        (CHESS, {"meta": {"declaration": 27}}, "has no declaration"),
        ("4k3/8/R7 / C/c", {"status": "checkmate"}, "no royal piece"),
        (MATED, {"status": "stalemate"}, "is checkmated"),
        (MATED, {"winner": "second"}, "so first wins"),
        (STALEMATE, {"winner": "first"}, "so it is a draw"),
    ],
)
def test_a_false_result_is_told_why(setup, declared, reason):
    (error,) = verdict(setup, **declared).errors
    assert error.code == "status"
    assert reason in error.message


def test_the_move_on_which_a_flag_falls_is_recorded_but_not_played():
    report = verdict(moves="e2-e4", seconds=5.000001, sides=FIVE_SECONDS)
    assert (report.valid, report.plies, report.position) == (True, 0, CHESS)
    assert (report.status, report.winner) == ("time_limit", "second")
    assert report.clocks == {"first": 0, "second": None}


def test_a_misspelt_style_is_replayed_with_a_suggestion():
    report = verdict(moves="e2-e5", sides={"first": {"style": "CHES"}})
    assert (report.valid, report.passed, report.plies) == (True, "style", 1)
    assert "did you mean 'chess'" in report.warnings[0].message


def with_variation(setup, main, *variation):
    game = cb.Game(setup, moves=[(move, 0.0) for move in main.split()])
    tree = game.tree()
    tree[1].variations.append(cb.Line([cb.Node(move) for move in variation]))
    with warnings.catch_warnings(action="ignore", category=cb.EditWarning):
        game.set_tree(tree)
    return game


@pytest.mark.parametrize("setup", [CHESS, CHESS.replace("C/c", "U/u")])
def test_a_fault_in_a_variation_is_a_warning_at_its_ply(setup):
    sound = cb.check(with_variation(setup, "e2-e4 e7-e5 g1-f3", "c7-c5", "g1-f3"))
    faulty = cb.check(with_variation(setup, "e2-e4 e7-e5 g1-f3", "c7-c5", "e2-e3"))
    assert [each for each in sound.problems if each.ply] == []
    assert (faulty.valid, faulty.position) == (True, sound.position)
    assert (faulty.warnings[-1].code, faulty.warnings[-1].ply) == ("no-piece", 3)
    assert "in a variation from ply 2" in faulty.warnings[-1].message


def test_a_variation_that_fits_no_move_is_a_warning():
    game = with_variation(CHESS, "e2-e4 e7-e5", "c7-c5")
    stored = game.to_dict()
    stored["moves"].pop()
    report = cb.check(cb.Game.from_dict(stored))
    assert (report.valid, report.warnings[0].code) == (True, "schema")
