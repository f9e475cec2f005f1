"""`report`, `puzzles`, the names of openings, and the filters and output that go with them."""

import json

import pytest
from games import yearly_pgn

import crossboard as cb
from crossboard.archive.find.opening_names import names_in, opening_of
from crossboard.styles.registry import game_named

GAMES = yearly_pgn(
    *[("Ann", "Bo", "1. e4 c5 2. c3 1-0")] * 3,
    *[("Ann", "Cy", "1. e4 c5 2. Ke2?? 0-1")] * 2,
    ("Ann", "Bo", "1. d4 d5?? 1/2-1/2"),
    ("Bo", "Ann", "1. d4 f5 1-0"),
    ("Bo", "Cy", "1. e4 e6 0-1"),
)


@pytest.fixture
def games(tmp_path):
    (path := tmp_path / "games.pgn").write_text(GAMES)
    return path


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"player": "ann", "outcome": "loss"}, [3, 4, 6]),
        ({"player": "ann", "outcome": ["win", "draw"]}, [0, 1, 2, 5]),
        ({"player": ["bo", "ann"], "outcome": "win"}, [6]),
        ({"second": "cy", "outcome": "win"}, [3, 4, 7]),
        ({"player": "ann", "side": "black"}, [6]),
        ({"glyph": "??"}, [3, 4, 5]),
        ({"glyph": "??", "player": "ann"}, [3, 4]),
        ({"glyph": "??", "moves": "d4"}, [5]),
        ({"opening": "sicilian"}, [0, 1, 2, 3, 4]),
        ({"opening": "alapin", "invert": True}, [3, 4, 5, 6, 7]),
    ],
    ids=str,
)
def test_filters(games, filters, expected):
    assert [each.game.index for each in cb.find(games, **filters)] == expected


@pytest.mark.parametrize(
    "filters", [{"outcome": "win"}, {"player": "a", "side": "up"}, {"glyph": "x"}]
)
def test_a_filter_that_could_match_nothing_is_refused(games, filters):
    with pytest.raises(cb.NotationError):
        cb.find(games, **filters)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1. c4 e6 2. Nc3 Nf6 3. d4 Bb4 4. h4 *", "Nimzo-Indian Defence"),
        ("position startpos moves 7g7f 3c3d 7f7e 8c8d", "Third File Rook (三間飛車): Ishida"),
        ('[Game "Chinese Chess"]\n\n1. B2-E2 B7-E7 *', "Same Direction Cannons (顺炮)"),
        ('[Variant "Atomic"]\n\n1. e4 c5 *', None),
    ],
)
def test_an_opening_is_named_by_its_positions(text, name):
    assert opening_of(cb.loads(text)) == name


def test_each_line_of_our_lists_can_be_played():
    sizes = [len(names_in(game_named(name))) for name in ("chess", "shogi", "xiangqi")]
    assert sizes[0] > 300 and min(sizes) > 35


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffeco\tname\tpgn\r\nB22\tSicilian: Ours\t1. e4 c5 2. c3\r\n\r\n",
        '{About}\n\n[ECO "B22"]\n[Opening "Sicilian"]\n[Variation "Ours"]\n\n1. e4 c5 2. c3 *\n',
    ],
)
def test_a_user_s_list(cli, games, tmp_path, data):
    (tmp_path / "list").write_bytes(data.encode())
    assert len(list(cb.find(games, opening="b22", opening_list=tmp_path / "list"))) == 3
    printed = cli("openings", games, "--moves", "e4 c5", "--opening-list", "list").stdout
    assert "B22 Sicilian: Ours" in printed


def test_a_list_with_a_fault_names_its_line(games, tmp_path):
    (tmp_path / "list").write_text("eco\tname\tpgn\nA00\tGood\t1. e4\nA00\tBad\t1. e5\n")
    with pytest.raises(cb.NotationError, match="opening list: line 3: e5"):
        cb.find(games, opening_list=tmp_path / "list")


def test_the_tree_has_the_player_s_score_for_each_colour(cli, games):
    white, black = cli("openings", games, "--player", "ann").stdout.split("As black")
    assert "60%" in white and "100%" not in white.split("all")[0]
    assert black.splitlines()[2].split()[:7] == ["d4", "1", "100%", "1", "0", "0", "0%"]


def test_the_report(cli, games):
    report = json.loads(cli("report", games, "--player", "ann", "--json").stdout)
    sicilian = report["sides"]["first"]["lines"][0]
    keys = "name", "games", "score", "earlier_score", "later_score", "mistakes"
    assert [sicilian[key] for key in keys] == ["Sicilian Defence", 5, 0.6, 1, 0, 2]
    assert [(each["mistake"]["move"], each["games"]) for each in report["mistakes"]] == [
        ("Ke2??", 2)
    ]
    assert "move 2, Ke2??, 2 times" in cli("report", games, "--player", "ann").stdout
    assert cli("report", games).returncode == 2


def test_puzzles_are_the_clear_moves_that_were_missed(cli, tmp_path):
    missed = '[White "Ann"]\n[Black "Bo"]\n\n1. e4 e5 2. Nf3 Qh4 3. d3 Qe7 *\n'
    (tmp_path / "a.pgn").write_text(missed)
    assert (
        cli("puzzles", "a.pgn", "--player", "ann", "--nodes", "20000", "-o", "b.pgn").returncode
        == 0
    )
    [puzzle] = cb.read(tmp_path / "b.pgn")
    board = puzzle.board(0)
    assert [board.name_move(each.action) for each in puzzle.root().variations] == ["Nxh4", "d3"]
    assert (board.move_number, puzzle.tags["White"], cb.check(puzzle).valid) == (3, "Ann", True)
    assert cli("puzzles", "a.pgn", "--player", "bo", "--nodes", "20000").returncode == 1


def test_show_convert_and_arrays_speak_json(cli, games):
    shown = json.loads(cli("show", games, "--ply", "2", "--json").stdout)
    assert (shown["moves"], shown["position"]) == (
        ["e4", "c5"],
        next(cb.read(games)).board(2).feen(),
    )
    converted = json.loads(cli("convert", games, "-o", "a.jsonl", "--json").stdout)
    assert converted == {"to": "jsonl", "games": 8, "written": 8, "refused": 0, "left_out": {}}
    assert json.loads(cli("arrays", games, "-o", "shards", "--json").stdout)["rows"] == 21
    assert cli("convert", games, "--json").returncode == 2
