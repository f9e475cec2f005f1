"""The further styles through FEN, PGN and PCN."""

import pytest
from games import BUILT_IN, random_game

import crossboard as cb

KINGS = "4k3/8/8/8/8/8/8/R3K3 w - -"
SHUFFLED = "bb3rkr/pppppppp/8/8/8/8/PPPPPPPP/BB3RKR[] w KQkq - 0 1"


def verdict(game):
    report = cb.check(game)
    return (
        report.valid,
        report.plies,
        report.position,
        report.status,
        report.winner,
        report.problems,
    )


@pytest.mark.parametrize("format", ["pgn", "pcn"])
@pytest.mark.parametrize("style", BUILT_IN[10:])
def test_a_game_to_its_end_survives(style, format):
    game = random_game(style, plies=400, seed=5)
    expected = verdict(game)
    game.winner = expected[4]
    if game.winner == "none":  # A draw that names no cause may have been agreed.
        game.status = expected[3]
    again = cb.loads(cb.dumps(game, to=format))
    assert [action for action, _ in again.moves] == [action for action, _ in game.moves]
    assert again.setup == game.setup
    assert verdict(again) == expected


@pytest.mark.parametrize(
    ("style", "variant"),
    [
        ("threecheck", "Three-check"),
        ("kingofthehill", "King of the Hill"),
        ("racingkings", "Racing Kings"),
        ("atomic", "Atomic"),
        ("orda", "Orda"),
    ],
)
def test_the_variant_tag(style, variant):
    text = cb.dumps(random_game(style, plies=2), to="pgn")
    assert f'[Variant "{variant}"]' in text
    assert "FEN" not in text


@pytest.mark.parametrize("fields", ["1+2 4 9", "4 9 +2+1"])
def test_checks_in_either_form(fields):
    board = cb.Board(f"{KINGS} {fields}")
    assert (board.feen().split()[1:], board.fen()) == (["2k/K", "T/t"], f"{KINGS} 1+2 4 9")
    game = cb.loads(f'[Variant "Three-check"]\n[FEN "{KINGS} {fields}"]\n\n9. Ra8# 1-0')
    for format in "pgn", "pcn":
        assert verdict(cb.loads(cb.dumps(game, to=format)))[3:] == (None, "first", [])


@pytest.mark.parametrize(
    ("field", "reason"), [("5+5", "more checks than the 3"), ("3+", "like 3+3")]
)
def test_a_wrong_count_of_checks(field, reason):
    with pytest.raises(cb.NotationError) as caught:
        cb.Board(f"{KINGS} {field} 0 1", "threecheck")
    assert reason in str(caught.value)


@pytest.mark.parametrize("style", ["capablanca", "sittuyin", "orda", "threecheck"])
def test_a_fen_that_tells_its_style(style):
    assert cb.Board(cb.Board.start(style).fen()) == cb.Board.start(style)


@pytest.mark.parametrize("variant", ["Crazyhouse", "Crazyhouse960"])
def test_crazyhouse_from_a_shuffled_start(variant):
    game = cb.loads(f'[Variant "{variant}"]\n[FEN "{SHUFFLED}"]\n\n1. O-O-O *')
    assert (game.moves[0][0], game.sides["second"]["style"]) == ("g1~f1", "crazyhouse960")


def test_janggi_with_a_chosen_set_up_and_passes():
    fen = "rbna1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ANBR w - - 0 1"
    game = cb.loads(f'[Variant "Janggi"]\n[FEN "{fen}"]\n\n1. Hf3 Ed7 2. Ke2 Ke9 0-1')
    assert [action for action, _ in game.moves] == ["g1-f3", "b10-d7", "...", "..."]
    assert "allow_pass" not in game.meta
    assert verdict(game)[3:] == (None, "second", [])
    text = cb.dumps(game, to="pgn")
    assert fen in text
    assert "2. Ke2 Ke9# 0-1" in text


def test_a_result_that_the_goal_belies():
    game = cb.loads('[Variant "KOTH"]\n[FEN "4k3/8/8/8/8/4K3/8/8 w - - 0 1"]\n\n1. Ke4 0-1')
    report = cb.check(game)
    assert (report.valid, report.winner, report.warnings[0].code) == (True, "first", "status")
