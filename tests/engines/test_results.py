"""The commands that play games tell a USI engine how each has ended."""

from engine_programs import heard, usi_engine


def results(folder):
    return [line for line in heard(folder) if line.startswith("gameover")]


def test_the_arena_tells_both_even_if_one_has_not_moved(cli, tmp_path):
    a, b = usi_engine(tmp_path / "a"), usi_engine(tmp_path / "b")
    terms = "--style=shogi", "--games=2", "--nodes=1", "--random-plies=0", "--jobs=1"
    assert cli("arena", a, b, *terms).returncode == 0
    assert results(tmp_path / "a") == ["gameover lose", "gameover win"]
    assert results(tmp_path / "b") == ["gameover win", "gameover lose"]


def test_play_tells_it(cli, tmp_path):
    cli("play", "shogi", "--engine", usi_engine(tmp_path / "a"), input="resign\n")
    assert results(tmp_path / "a") == ["gameover win"]
