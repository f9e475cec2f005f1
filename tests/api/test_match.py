"""A game being played."""

import copy
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from games import FIVE
from hypothesis import given
from hypothesis import strategies as st

import crossboard as cb
from crossboard.record.time_control import parse_time_control

KNIGHTS_OUT_AND_BACK = "Nf3 Nf6 Ng1 Ng8"
# Small boards, on which a few moves reach mate, stalemate, bare kings or a repetition.
SETUPS = [
    *(cb.Board.start(first, second).feen() for first in FIVE for second in ("chess", "shogi")),
    "k3/4/1Q2/3K / C/c",
    "k3/4/1n2/K3 / c/C",
    "2k/3/3/3/K2 G/p S/s",
    "k2/3/1R1/2K / M/o",
]


def played(moves, *styles, **options):
    match = cb.Match.start(*styles, **options)
    for move in moves.split():
        match.play(move)
    return match


def play_nth(match, number, seconds):
    actions = match.board.legal_moves() or ["..."]
    match.play(actions[number % len(actions)], seconds)


SECONDS = st.sampled_from([0, 0.1, 1, 2, 7])
SIDE = st.sampled_from([None, "first", "second"])
MOVE = st.tuples(st.just(play_nth), st.integers(0, 99), SECONDS)
DEED = st.one_of(
    st.tuples(st.just(cb.Match.flag), st.none() | SECONDS),
    st.tuples(st.sampled_from([cb.Match.resign, cb.Match.offer_draw]), SIDE),
    st.tuples(st.just(cb.Match.declare), st.sampled_from([24, 27])),
    st.tuples(st.sampled_from([cb.Match.accept_draw, cb.Match.decline_draw, cb.Match.claim_draw])),
)
UNDO = st.tuples(st.just(cb.Match.undo))
ROUND = st.tuples(
    st.lists(MOVE, max_size=6), st.lists(DEED, max_size=2), st.lists(UNDO, max_size=2)
)
CONTROL = st.sampled_from([None, "6s+1", "3s 2x2s", "2/5s", "1/5s", "2s d1", "1s 2/1s d1"])


def state(match):
    result = match.outcome and (match.outcome.status, match.outcome.winner)
    clocks = match.time_left(), match.periods_left(), match.time_to_flag()
    return match.board.feen(), clocks, match.draw_offered_by, result


@given(st.sampled_from(SETUPS), CONTROL, CONTROL, st.lists(ROUND, min_size=1, max_size=5))
def test_whatever_is_done_the_record_is_valid_and_resumes_the_same(setup, first, second, rounds):
    controls = {"first": first, "second": second}
    sides = {side: {"periods": parse_time_control(it)} for side, it in controls.items() if it}
    match = cb.Match(cb.Game(setup, sides=sides))
    for deed, *arguments in (step for parts in rounds for part in parts for step in part):
        before = cb.dumps(match.record)
        try:
            deed(match, *arguments)
        except cb.IllegalMoveError:
            assert cb.dumps(match.record) == before
        saved = cb.loads(cb.dumps(match.record))
        report = cb.check(saved, strict=True)
        position, _, _, result = state(match)
        assert (report.problems, report.position) == ([], position)
        assert (report.status, report.winner) == (result or ("in_progress", None))
        assert report.clocks == match.time_left()
        resumed = cb.Match(saved)
        assert state(resumed) == state(match) == state(copy.copy(match))
        if deed is not cb.Match.undo:
            continue
        # Taking back must not depend on whether the game was saved in between.
        with suppress(cb.IllegalMoveError):
            resumed.undo()
            match.undo()
        assert state(resumed) == state(match)


def test_each_side_moves_in_its_own_notation_against_its_own_clock():
    match = cb.Match.start("chess", "shogi", time=("3+2", "1m 30s"), names=("White", None))
    assert str(match.play("Nf3", 10).actor) == "CHESS:N"
    assert match.time_left(70) == {"first": 172, "second": 20}
    match.play("７四歩", 70)
    assert match.time_left() == {"first": 172, "second": 30}
    assert match.record.moves == [("g1-f3", 10), ("c7-c6", 70)]


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf")])
def test_a_move_takes_a_real_time(seconds):
    with pytest.raises(cb.RecordError, match="finite"):
        cb.Match.start().play("e4", seconds)


def test_a_late_move_loses_and_can_be_taken_back():
    match = cb.Match.start(time="5s")
    assert match.flag(5) is None
    assert match.play("e4", 5.1) is None
    assert (match.outcome.status, match.outcome.winner, match.board.ply) == (
        "time_limit",
        "second",
        0,
    )
    with pytest.raises(cb.IllegalMoveError, match="the game is over"):
        match.play("e5")
    match.undo()
    assert (match.outcome, match.record.moves, match.time_left()["first"]) == (None, [], 5)


def test_an_offer_outlasts_the_offerers_move_but_not_the_reply():
    match = cb.Match.start()
    match.offer_draw()
    match.play("e4")
    assert match.draw_offered_by == "first"
    match.play("e5")
    with pytest.raises(cb.IllegalMoveError, match="no draw is on offer"):
        match.accept_draw()


def test_a_repetition_is_claimed_at_three_and_automatic_at_five():
    with pytest.raises(cb.IllegalMoveError):
        played(KNIGHTS_OUT_AND_BACK).claim_draw()
    match = played(f"{KNIGHTS_OUT_AND_BACK} " * 2)
    assert match.claim_draw().status == cb.check(match.record).status == "repetition"
    match.undo()
    assert (match.outcome, match.board.ply) == (None, 8)
    assert played(f"{KNIGHTS_OUT_AND_BACK} " * 4).outcome.status == "repetition"


def test_undo_takes_back_a_mate_with_its_move_and_a_resignation_alone():
    match = played("f3 e5 g4 Qh4")
    match.undo()
    assert match.resign("first").winner == "second"
    match.undo()
    assert (match.outcome, match.board.ply) == (None, 3)


def test_undo_drops_a_moves_notes_and_keeps_custom_keys():
    match = cb.Match(cb.loads("1. e4 {Best.} e5 {Solid.} (1... c5) *"))
    match.undo()
    assert [node.comments for node in match.record.tree()] == [["Best."]]
    game = played("e4").record
    game.meta["annotations"] = "my own"
    match = cb.Match(game)
    match.undo()
    assert (match.record.meta, len(game.moves)) == ({"annotations": "my own"}, 1)


def test_a_false_declaration_loses():
    match = cb.Match.start("shogi")
    assert match.declare().winner == cb.check(match.record).winner == "second"


def test_only_a_valid_game_of_known_styles_goes_on():
    with pytest.raises(cb.IllegalMoveError):
        cb.Match(cb.Game(cb.Board.start().feen(), moves=[("e2-e5", 0.0)]))
    with pytest.raises(cb.StyleError):
        cb.Match(cb.Game("k/K / U/u"))


@pytest.mark.parametrize(
    "copied", [copy.copy, copy.deepcopy, lambda match: pickle.loads(pickle.dumps(match))]
)
def test_a_copy_has_the_same_past_and_a_future_of_its_own(copied):
    match = played(f"{KNIGHTS_OUT_AND_BACK} " * 2, time="5m+3d")
    match.offer_draw("second")
    before, other = state(match), copied(match)
    assert state(other) == before
    assert other.claim_draw().status == "repetition"
    other.undo()
    other.play("e4", 10)
    assert (state(match), len(match.record.moves)) == (before, 8)


def test_a_pickle_brings_a_users_style_to_another_process():
    style = Path(__file__).parents[2] / "docs/veterans/veterans.toml"
    start = "import crossboard as cb, pickle, sys; "
    write = "cb.load_style(sys.argv[1]); pickle.dump(cb.Match.start('veterans'), sys.stdout.buffer)"
    read = "m = pickle.load(sys.stdin.buffer); m.resign(); print(cb.check(m.record).passed)"
    data = subprocess.check_output([sys.executable, "-c", start + write, style])
    assert subprocess.check_output([sys.executable, "-c", start + read], input=data) == b"rules\n"


@pytest.mark.parametrize(
    "text",
    [
        "r3k2r/8/8/3pP3/8/8/8/R3K2R w Kq d6 0 31",
        "4k3/8/8/8/8/8/8/R3K3 b - - 99 70",
        "4k4/9/4P4/9/9/9/9/9/4K4 w G2p 42",
        "4k4/9/9/9/9/9/9/9/4A4/3K1R3 w - - 3 9",
    ],
)
def test_a_match_starts_from_any_position_with_its_counters(text):
    board = cb.Board(text)
    for position in text, board:
        match = cb.Match.start(position=position)
        saved = cb.loads(cb.dumps(match.record))
        assert match.board.fen() == saved.board().fen() == board.fen()
        assert cb.check(saved, strict=True).valid


def test_a_board_gives_its_present_position_and_is_left_alone():
    board = cb.Board(cb.Board.start("chess", "shogi").feen(), allow_pass=True)
    board.push("g1-f3")
    match = cb.Match.start(position=board)
    match.play("...")
    assert (board.ply, match.record.setup, match.board.styles) == (1, board.feen(), board.styles)
    with pytest.raises(cb.StyleError, match="the board has chess where xiangqi"):
        cb.Match.start("xiangqi", position=board)
    with pytest.raises(cb.NotationError, match="a position is"):
        cb.Match.start(position=5)


def test_a_side_does_only_what_is_its_to_do():
    match = played(f"{KNIGHTS_OUT_AND_BACK} " * 2)
    match.offer_draw("second")
    before = state(match)
    for deed in (
        lambda side: match.play("e4", side=side),
        lambda side: match.declare(side=side),
        *(match.accept_draw, match.decline_draw, match.claim_draw),
    ):
        with pytest.raises(cb.IllegalMoveError, match=r"second \(chess\) cannot") as refusal:
            deed("second")
        with pytest.raises(ValueError, match="a side is"):
            deed("black")
        assert (refusal.value.code, state(match)) == ("wrong-side", before)
    assert match.accept_draw("first").status == "agreement"


@pytest.mark.parametrize(
    ("control", "longest"),
    [("5m+2", 300), ("5m+3d", 303), ("1m 3x30s", 150), ("2/1m 5m", 60), ("1m 2/1m 5m", 120)],
)
def test_the_flag_falls_just_after_the_time_to_it(control, longest):
    match = cb.Match.start(time=control)
    assert [match.time_to_flag(each) for each in (0, 10, 999)] == [longest, longest - 10, 0]
    assert match.flag(longest) is None
    assert match.flag(longest + 1e-6).winner == "second"
    assert (match.time_to_flag(), match.periods_left()["first"]) == (None, 0)
    for level in "style", "rules":
        assert cb.check(match.record, level).clocks == match.time_left()
    assert match.time_left()["first"] == 0


def test_periods_are_counted_down():
    match = cb.Match.start(time=("1m 3x30s", None))
    assert [match.periods_left(each)["first"] for each in (0, 61, 91, 121, 151)] == [4, 3, 2, 1, 0]
    assert match.periods_left()["second"] is None


def test_a_side_with_no_clock_has_no_flag():
    match = cb.Match.start(time=(None, "1m"))
    assert (match.flag(), match.flag(10**6), match.time_to_flag()) == (None, None, None)
    match.play("e4")
    assert match.flag().winner == "first"


def delayed(style="chess", delay=3):
    match = cb.Match.start(style, time="10s delay 3")
    for seconds in 2, 13, 5:
        play_nth(match, 0, seconds)
    game = match.record
    game.sides["second"]["periods"][0]["delay"] = delay
    return cb.loads(cb.dumps(game))


def test_a_delay_is_not_charged_and_not_saved_up():
    assert cb.check(delayed(), strict=True).clocks == {"first": 8, "second": 0}
    assert [error.code for error in cb.check(delayed(delay=2.9)).errors] == ["time"]


@pytest.mark.parametrize("value", ["3s", -1, None, True, [3], 10**400])
def test_a_delay_that_is_not_seconds_is_kept_and_ignored(value):
    game = delayed(delay=value)
    assert game.sides["second"]["periods"][0]["delay"] == value
    report = cb.check(game)
    assert (report.errors[0].code, report.warnings[0].code) == ("time", "unknown-key")


@pytest.mark.parametrize(("style", "to"), [("chess", "pgn"), ("shogi", "kif"), ("shogi", "csa")])
def test_a_format_with_no_delay_says_so(style, to):
    with pytest.warns(cb.ConversionWarning, match="the time control"):
        game = cb.loads(cb.dumps(delayed(style), to))
    assert [seconds for _, seconds in game.moves] == [2, 13, 5]
    assert cb.check(game).valid
