import json
import os
import random
import re
import subprocess
import sys

import pytest
from engine_programs import fake, installed, still_running

import crossboard as cb
from crossboard.arena.score import Score, Sprt, elo
from crossboard.cli.arena import arena

QUICK = "--nodes", 50, "--random-plies", 2, "--max-plies", 8, "--json"


def games_in(path):
    games = sorted(cb.read(path), key=lambda game: game.meta["round"])
    assert all(cb.check(game, strict=True).valid for game in games)
    return games


@pytest.mark.parametrize("name", ["games.jsonl", "games.pgn"])
def test_colours_are_swapped_and_a_run_is_resumed(cli, tmp_path, name):
    run = (
        "arena",
        "builtin",
        "builtin",
        "-b",
        "Level=1",
        "--style",
        "chess/shogi",
        *QUICK,
        "-o",
        name,
    )
    assert json.loads(cli(*run, "--games", 3, "-j", 2).stdout)["games"] == 3
    before = (tmp_path / name).read_text()
    summary = json.loads(cli(*run, "--games", 6, "-j", 1).stdout)
    assert (summary["games"], summary["draws"], summary["elo"]) == (6, 6, 0)
    assert (tmp_path / name).read_text().startswith(before)
    games = games_in(tmp_path / name)
    assert [game.meta["round"] for game in games] == [1, 2, 3, 4, 5, 6]
    assert [g.sides["first"]["name"] for g in games] == ["crossboard", "crossboard level 1"] * 3
    openings = [tuple(action for action, _ in game.moves[:2]) for game in games]
    assert openings[::2] == openings[1::2]
    assert len(set(openings)) > 1

    whole = (tmp_path / name).read_text()
    assert "is not of this run" in cli(*run, "--seed", 1).stderr
    (tmp_path / name).write_text(whole[:-30])
    assert "game 6 is damaged" in cli(*run).stderr


def moves_of(game):
    return tuple(action for action, _ in game.moves)


def test_openings_that_come_round_again_are_varied_and_repeats_do_not_count(cli, tmp_path):
    (tmp_path / "book.pgn").write_text("1. e4 e5 *\n\n1. d4 d5 *\n\n1. e4 e5 *\n")
    run = "arena", "builtin", "builtin", "--openings", "book.pgn", "--nodes", 50, "-j", 1
    run += "--max-plies", 12, "--games", 10
    summary = json.loads(cli(*run, "--json", "-o", "varied.pgn").stdout)
    played = list(map(moves_of, games_in(tmp_path / "varied.pgn")))[::2]
    assert [each[0] for each in played] == ["e2-e4", "d2-d4", "e2-e4", "e2-e4", "d2-d4"]
    assert (len(set(played)), summary["games"], summary["repeats"]) == (5, 10, 0)

    run += "--random-plies", 0, "-o", "same.pgn"
    assert "+0 =4 -0" in (printed := cli(*run).stdout)
    assert "Not counted: 6 games that repeated earlier ones.\n10 games in same.pgn" in printed
    assert list(map(moves_of, games_in(tmp_path / "same.pgn")))[:4:2] == played[:2]
    again = json.loads(cli(*run, "--json").stdout)
    assert (again["games"], again["repeats"], len(games_in(tmp_path / "same.pgn"))) == (4, 6, 10)


def test_repeats_change_no_figure_and_leave_the_sides_even():
    def score(*games):
        total = Score()
        for number, text in reversed(list(enumerate(games, 1))):
            game = cb.loads(text)
            game.meta["round"] = number
            total.add(game)
        return total

    games = "1. e4 1-0", "1. e4 0-1", "1. d4 1-0", "1. d4 1-0"
    once, often = score(*games), score(*games * 25, games[0])
    assert (often.points, often.interval(), often.repeats) == (once.points, once.interval(), 97)
    assert (often.share(), often.first_sides_share()) == (0.75, 0.75)
    assert score("1. e4 1-0", "1. d4 1-0", "1. e4 1-0", "1. c4 1-0").share() == 0.5


def test_a_second_run_is_kept_from_the_file(cli, tmp_path):
    engine = fake(tmp_path, "open('thinking', 'w').write('now'); time.sleep(600)")
    os.mkfifo(tmp_path / "thinking")
    run = "arena", engine, "builtin", "--time", "1h", "--random-plies", "0", "-j", "1"
    run += "-o", "a.jsonl"
    with subprocess.Popen([sys.executable, "-m", "crossboard", *run], cwd=tmp_path) as first:
        try:
            (tmp_path / "thinking").read_text()
            second = cli(*run)
            assert (second.returncode, "another arena is using" in second.stderr) == (2, True)
            assert (tmp_path / "a.jsonl").exists()
        finally:
            first.terminate()


@pytest.mark.parametrize("name", ["games.jsonl", "games.pgn"])
def test_a_run_is_resumed_only_with_the_same_style_files(cli, tmp_path, name):
    base, own, path = tmp_path / "base.toml", tmp_path / "own.toml", tmp_path / name
    base.write_text(text := 'name = "base"\ninherits = "chess"\nletter = "U"\n')
    own.write_text('name = "own"\ninherits = "base"\nletter = "V"\n')
    run = "arena", "builtin", "builtin", "--style", "own", *QUICK, "-j", 1, "-o", name
    run += "--style-file", base, "--style-file", own, "--games"
    assert cli(*run, 1).returncode == 0
    base.write_text(text + '[endings]\nstalemate = "loss"\n')
    assert "game 1 was played with other style files" in cli(*run, 2).stderr
    base.write_text("# A comment changes no rule.\n" + text)
    # As release 0.2.0 wrote it, and as an editor may leave it.
    older, count = re.subn(r", styles \w+", "", path.read_text().rstrip())
    assert (cli(*run, 2).returncode, count) == (0, 1)
    path.write_text(older)
    assert cli(*run, 2).returncode == 0
    assert json.loads(cli(*run, 3).stdout)["games"] == 3


def test_a_failing_engine_forfeits(cli, tmp_path):
    command = fake(tmp_path, "print('bestmove a1a1', flush=True)")
    done = cli("arena", command, "builtin", *QUICK[:-1], "--games", 2, "-j", 2)
    assert "Fake v crossboard: +0 =0 -2, 0.0%\nElo -inf" in done.stdout
    assert "Fake lost 2 games by forfeit" in done.stdout
    assert "game 2 is forfeit: Fake plays 'a1a1'" in done.stderr
    assert [game.winner for game in games_in(tmp_path / "arena.jsonl")] == ["second", "first"]
    assert still_running(tmp_path) == []


def test_arena_and_what_reads_its_games_on_a_cluster(cli, tmp_path):
    distributed = pytest.importorskip("distributed")
    (tmp_path / "my.toml").write_text('name = "mine"\ninherits = "makruk"\nletter = "U"')
    with distributed.LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as local:
        there = "--scheduler", local.scheduler_address, "--style-file", "my.toml"
        cli("arena", "builtin", "builtin", "--style", "mine/chess", "--games", 2, *QUICK, *there)
        done = cli("analyse", "arena.jsonl", "--nodes", 50, "--json", *there)
        found = cli("find", "arena.jsonl", "--style", "mine/*", "--count", *there)
        tree = cli("openings", "arena.jsonl", "--json", *there)
        arrays = cli("arrays", "arena.jsonl", "-o", "shards", *there)
    assert (found.stdout, json.loads(tree.stdout)["games"]) == ("2\n", 2)
    assert "2 games of mine against chess" in arrays.stderr
    assert [json.loads(line)["first"]["moves"] for line in done.stdout.splitlines()] == [4, 4]


def test_the_fair_start_is_the_one_that_is_played(tmp_path):
    feen = cb.Board.start("chess", "makruk", fair=True).feen()
    terms = {"games": 1, "limits": {"nodes": 50}, "max_plies": 2, "random_plies": 0}
    arena("builtin", "builtin", "chess/makruk", start="fair", output=tmp_path / "a.jsonl", **terms)
    assert cb.load(tmp_path / "a.jsonl").board(0) == cb.Board(feen)


def test_clocks_are_real(cli, tmp_path):
    command = fake(tmp_path, "time.sleep(0.3); print('bestmove e2e4', flush=True)")
    terms = "--games", 1, "--random-plies", 0, "-a", "time=0.1s", "--json"
    assert json.loads(cli("arena", command, "builtin", *terms).stdout)["losses_on_time"] == [1, 0]
    assert games_in(tmp_path / "arena.jsonl")[0].moves[0][1] >= 0.3


def test_a_real_engine_from_a_file_of_openings(cli, tmp_path):
    (tmp_path / "book.usi").write_text("startpos moves 7g7f\nstartpos moves 2g2f\n")
    engines = installed("fairy-stockfish"), "builtin", "-a", "protocol=usi"
    cli("arena", *engines, "--nodes", 50, "--max-plies", 6, "--games", 3, "--openings", "book.usi")
    games = games_in(tmp_path / "arena.jsonl")
    assert [(g.moves[0][0], len(g.moves)) for g in games] == [("c3-c4", 6)] * 2 + [("h3-h4", 6)]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["no-such-engine"], "cannot start no-such-engine"),
        (["builtin", "-a", "Levle=1"], "did you mean 'Level'"),
        (["builtin", "-a", "nodes=many"], "is not a setting"),
        (["builtin", "--style", "chess/janggi", "--fair"], "no fair start is known"),
        (["builtin", "--seconds", "0"], "must be above 0"),
        (["builtin", "--time", "soon"], "is not a time control"),
        (["builtin", "-o", "games.kif"], "added to a .jsonl or a .pgn"),
    ],
)
def test_a_run_that_cannot_start_leaves_no_file(cli, tmp_path, arguments, reason):
    done = cli("arena", "builtin", *arguments)
    assert (done.returncode, reason in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def score_of(pairs):
    score = Score()
    score.points = dict(enumerate((points for pair in pairs for points in pair), 1))
    return score


def test_the_interval():
    assert (elo(0.5), elo(0.76), elo(0.24), elo(1)) == (0, 200, -200, None)
    # Independent games, a half of them won: 1.96 × √(¼ / 400) is 0.049.
    low, high = score_of([(1, 1), (1, 0), (0, 1), (0, 0)] * 50).interval()
    assert (low, high) == pytest.approx((0.451, 0.549), abs=0.001)
    # Where the opening decides the game, pairs show that the engines are equal.
    assert score_of([(1, 0)] * 200).interval() == pytest.approx((0.5, 0.5), abs=0.01)
    low, high = score_of([(1, 1)] * 5).interval()
    assert (low < 0.7, high) == (True, 1)


def test_a_sequential_test_stops_at_its_verdict_and_stays_there(cli):
    terms = "builtin", "builtin", "--nodes", 300, "--sprt", "0,200", "--jobs", 1, "--json"
    passed, again = (cli("arena", *terms, "-b", "Level=1", "-o", "a.jsonl") for _ in range(2))
    result = json.loads(passed.stdout)
    assert (passed.returncode, result["sprt"]["verdict"]) == (0, "passed")
    assert result["games"] < 40
    assert again.stdout == passed.stdout
    failed = cli("arena", *terms, "-a", "Level=1")
    assert (failed.returncode, json.loads(failed.stdout)["sprt"]["verdict"]) == (1, "failed")


@pytest.mark.parametrize("bounds", ["5", "5,0", "a,b", "0,inf", "nan,5"])
def test_a_sequential_test_needs_two_bounds(cli, bounds):
    assert "a lower Elo and a higher" in cli("arena", "builtin", "builtin", "--sprt", bounds).stderr


@pytest.mark.parametrize(("elo", "right"), [(0, "failed"), (60, "passed")])
def test_a_sequential_test_is_seldom_wrong(elo, right):
    test, chance, verdicts = Sprt(0, 60), random.Random(0), []
    share = 1 / (1 + 10 ** (-elo / 400))
    for _ in range(200):
        pairs = []
        while not (verdict := test.verdict(pairs)):
            pairs.append(((chance.random() < share) + (chance.random() < share)) / 2)
        verdicts.append(verdict)
    assert 182 <= verdicts.count(right) < 200
