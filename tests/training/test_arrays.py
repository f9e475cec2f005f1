"""`crossboard arrays`."""

import json

import numpy as np
import pytest
from archive.samples import ILLEGAL, jsonl, pgn
from games import random_game
from typer.testing import CliRunner

import crossboard as cb
from crossboard.cli import app


@pytest.fixture
def arrays(tmp_path, monkeypatch):
    """Runs the command in this process, on games or texts, into the folder `out`."""
    monkeypatch.chdir(tmp_path)

    def run(games, *options):
        lines = [
            each if isinstance(each, bytes) else cb.dumps(each, "jsonl").encode() for each in games
        ]
        (tmp_path / "a.jsonl").write_bytes(b"".join(lines))
        arguments = ["arrays", "a.jsonl", "-o", "out", "-j", "1", *map(str, options)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


def won(*pair, winner="first", **options):
    game = random_game(*pair, **options)
    game.winner = cb.check(game).winner or winner
    return game


def read(folder):
    manifest = json.loads((folder / "shards.json").read_text())
    shards = [dict(np.load(folder / shard["file"])) for shard in manifest["shards"]]
    assert [len(each["move"]) for each in shards] == [each["rows"] for each in manifest["shards"]]
    return manifest, {name: np.concatenate([each[name] for each in shards]) for name in shards[0]}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(("pair", "view"), [(["xiangqi"], False), (["chess", "shogi"], True)])
def test_each_row_is_a_position_with_its_move_and_result(pair, view, arrays, tmp_path):
    games = [won(*pair, plies=300), won(*pair, plies=9, winner="none"), won(*pair, seed=1)]
    games[2] = cb.Game(games[2].board(1).feen(), games[2].moves[1:], winner=games[2].winner)
    done = arrays(games, "--masks", "--shard-rows", 20, *["--mover-view"] * view)
    assert done.exit_code == 0, done.output
    manifest, found = read(tmp_path / "out")
    encoder = cb.Encoder(*manifest["styles"], size=manifest["size"], mover_view=view)
    assert (manifest["layout"], manifest["mover_view"], manifest["games"]) == (1, view, 3)
    assert manifest["plane_names"] == list(encoder.plane_names)
    assert [shard["games"] for shard in manifest["shards"]] == [1, 2]
    row = 0
    for number, game in enumerate(games):
        board = game.board(0)
        for move, _ in game.moves:
            assert (found["planes"][row] == encoder.planes(board)).all()
            assert (found["mask"][row] == encoder.mask(board)).all()
            assert str(encoder.move_of(board, found["move"][row])) == move
            assert found["result"][row] == {board.turn: 1, "none": 0}.get(game.winner, -1)
            assert found["game"][row] == number
            board.push(move)
            row += 1
    assert row == manifest["rows"] == len(found["planes"])


def test_what_is_left_out_is_counted_and_told(arrays, tmp_path):
    unheard, passing, empty = won("chess", plies=2), won("chess", plies=0), won("chess", plies=0)
    unheard.sides["first"]["style"] = "UNHEARD"
    passing.moves, passing.meta = [("...", 0.0)], {"allow_pass": True}
    games = [ILLEGAL, won("chess"), won("shogi"), random_game("chess"), unheard, passing, empty]
    done = arrays(games)
    reasons = "invalid no-moves no-number no-result other-game unknown-style"
    assert read(tmp_path / "out")[0]["left_out"] == dict.fromkeys(reasons.split(), 1)
    assert done.exit_code == 1
    assert "a.jsonl, game 1: line 1: e2-e5" in done.output
    assert done.output.count("left out 1 game") == 6
    assert "1 game of chess on 8×8 put in out: 60 rows in 1 shard" in done.output
    assert arrays([won("chess"), b"{}\n"]).exit_code == 1


def test_filters_choose_and_unfinished_games_may_stay(arrays, tmp_path):
    games = [won("chess"), random_game("shogi", plies=3), won("shogi", plies=2), won("shogi")]
    assert arrays(games, "--style", "shogi", "--plies", "..5", "--unfinished").exit_code == 0
    np.testing.assert_array_equal(read(tmp_path / "out")[1]["result"], [np.nan] * 3 + [1, -1])


def test_a_run_replaces_an_earlier_one_only_if_it_has_games(arrays, tmp_path, monkeypatch):
    games, folder = [won("chess", seed=seed, plies=4) for seed in range(3)], tmp_path / "out"
    arrays(games, "--shard-rows", 1)
    before = files(folder)
    assert len(before) == 4
    assert "nothing was written" in arrays(games, "--player", "nobody").output
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("crossboard.training.shards.Shards._manifest", lambda _: 1 / 0)
        arrays(games[::-1], "--shard-rows", 1)
    assert files(folder) == before
    arrays(games)
    assert files(folder).keys() == {"shard-00001.npz", "shards.json"}


def test_any_number_of_jobs_writes_the_same_bytes(cli, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(jsonl(300))
    (tmp_path / "b.pgn").write_bytes(pgn(300))
    for jobs in 1, 2:
        options = "-o", jobs, "-j", jobs, "--unfinished", "--shard-rows", 4000
        done = cli("arrays", "a.jsonl", "b.pgn", *options)
        assert done.returncode == 0, done.stderr
    assert files(tmp_path / "1") == files(tmp_path / "2")
    assert read(tmp_path / "2")[0]["games"] == 600
    assert cli("arrays", "a.jsonl", "-o", "a.jsonl").returncode == 2
