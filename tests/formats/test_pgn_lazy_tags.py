"""A game's tags are read only when they are asked for, and nobody can tell but by the time."""

import copy
import pickle
import random
from io import BytesIO

import pytest
from games import BUILT_IN, random_game

import crossboard as cb
from crossboard.formats import writing
from fuzz.both_paths import assert_paths_agree

GAME = (
    '[Event "Club"]\n[Site "https://example.org/1"]\n[White "Å"]\n[Black "B"]\n[Result "0-1"]\n'
    '[TimeControl "60+1"]\n[Termination "Normal"]\n\n'
    "1. f3?! { [%eval -0.5] [%clk 0:01:00] } 1... e5 { [%clk 0:00:59] } "
    "2. g4?? { [%clk 0:00:50] } 2... Qh4# { Mate. } { [%clk 0:00:58] } 0-1\n"
)
ODD_TAGS = (
    'Result "1-0"|result "0-1"|White "again"|Variant "Standard"|Variant "Crazyhouse"|Variant "?"|'
    'Variant "Chess960"|Variant "x"|Game "Chinese Chess"|Red "R"|Format "WXF"|SetUp "1"|Note "[a]"|'
    'Note "a\\"b"|WhiteTimeControl "5"|BlackTimeControl "40/60:30"|TerminationDetails "resigned"|'
    'TerminationDetails "time\xa0out"|TerminationDetails "repetition"|Date "27.1.2025"|My_Tag ""|'
    'UTCDate "2025.01.27"|Round "3.1"|WhiteElo "x"|Title "T"|Note "\t"'
)
SLIPS = (
    ("Normal", "Time forfeit"),
    ("Normal", "B won by checkmate"),
    ("60+1", "-"),
    ("60+1", "1/60"),
    ("0:00:59", "0:09:00"),
    ("0-1", "1-0"),
    ("0-1", "*"),
    ("Qh4#", "d5"),
    ("Mate.", "[%emt 0:00:02]"),
    ("Mate.", "[%clk 0:00:02]"),
    ("??", "???"),
    ("{ [%clk 0:00:50] }", ""),
    ("\n\n", "\n"),
)


def read():
    return cb.loads(GAME)


def test_its_tags_are_not_read_for_a_verdict_or_to_write_it_again():
    game = read()
    report = cb.check(game)
    assert (report.status, report.winner, report.plies) == ("checkmate", "second", 4)
    assert report.clocks == {"first": 50, "second": 58}
    assert "1. f3 $6 { [%eval -0.5] } { [%clk 0:01:00] }" in writing.write(game, "pgn").text
    assert game._unread is not None
    assert game.sides["first"]["name"] == "Å"


@pytest.mark.parametrize("seed", range(10))
def test_odd_tags_and_slips_are_read_and_written_as_on_the_careful_path(seed):
    rng = random.Random(seed)
    for _ in range(40):
        text = "".join(f"[{tag}]\n" for tag in rng.sample(ODD_TAGS.split("|"), rng.randrange(3)))
        text += GAME
        for old, new in rng.sample(SLIPS, rng.randrange(3)):
            text = text.replace(old, new)
        assert_paths_agree(text.encode())
        assert_written_alike(text.encode())


def test_other_people_s_games_are_written_alike(corpus):
    for path in corpus.glob("pgn/*.pgn"):
        assert_written_alike(path.read_bytes())


def assert_written_alike(data):
    for game, looked_at in zip(cb.read(BytesIO(data)), cb.read(BytesIO(data)), strict=True):
        if looked_at.meta and cb.check(looked_at).valid:
            assert writing.write(game, "pgn") == writing.write(looked_at, "pgn")


@pytest.mark.parametrize(
    ("field", "value", "code"),
    [
        ("winner", "first", "status"),
        ("status", cb.Status.STALEMATE, "status"),
        ("moves", [("e2-e5", 0.0)], "illegal-move"),
        ("setup", "x", "bad-feen"),
        ("meta", {"round": 0}, "schema"),
        ("sides", {"first": {"elo": -1}}, "schema"),
    ],
)
def test_an_edit_is_seen_by_the_referee(field, value, code):
    game = read()
    setattr(game, field, value)
    assert [error.code for error in cb.check(game).errors] == [code]


def test_setting_one_field_keeps_the_other_and_copies_are_whole():
    game = read()
    game.meta = {}
    assert game.sides == read().sides
    assert pickle.loads(pickle.dumps(read())) == copy.copy(read()) == read()


@pytest.mark.parametrize("style", BUILT_IN)
def test_parquet_has_each_ply_as_the_board_has_it(style, tmp_path, cli):
    parquet = pytest.importorskip("pyarrow.parquet")
    game = random_game(style, plies=300)
    cb.write(game, tmp_path / "game.pcn")
    cli("convert", "game.pcn", "--rows", "plies", "-o", "plies.parquet")
    board, rows = game.board(0), parquet.read_table(tmp_path / "plies.parquet").to_pylist()
    assert len(rows) == len(game.moves)
    for row in rows:
        board.push(row["pan"])
        assert (row["feen"], row["fen"]) == (board.feen(), board.styles[0].fen and board.fen())
