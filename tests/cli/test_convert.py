import json
import resource
import signal
import subprocess
import sys

import pytest
from archive.samples import COMPRESSORS, ILLEGAL, codes, game_text, jsonl, pgn
from games import random_game

import crossboard as cb

BAD_PGN = b'[Event "Caf\xe9"]\r\n\r\n1. e4   e4 *\r\n'


@pytest.fixture
def files(tmp_path):
    def write(contents):
        for name, data in contents.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(data)

    return write


def moves(path):
    return [game.moves for game in cb.read(path)]


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def test_by_default_pcn_goes_to_standard_output(cli, files):
    files({"a.pgn": pgn(1), "b.jsonl": jsonl(2)})
    assert json.loads(cli("convert", "a.pgn").stdout)["meta"]["event"] == "Game 0"
    assert len(json.loads(cli("convert", "a.pgn", "b.jsonl").stdout)) == 3


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_the_suffix_picks_the_format_and_the_compression(cli, files, tmp_path, suffix):
    files({"a.jsonl": jsonl(3)})
    done = cli("convert", "a.jsonl", "-o", f"b.pgn.{suffix}")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert (tmp_path / f"b.pgn.{suffix}").read_bytes()[:2] == COMPRESSORS[suffix](b"")[:2]
    assert moves(tmp_path / f"b.pgn.{suffix}") == moves(tmp_path / "a.jsonl")


def test_two_workers_write_what_one_does(cli, files):
    files({"a.jsonl": (jsonl(999) + b"{\n") * 3})
    one, two = (cli("convert", "a.jsonl", "--to", "jsonl", "--jobs", jobs) for jobs in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert "a.jsonl, game 3000: line 3000" in two.stderr


def test_a_folder_gets_a_file_for_each_input(cli, files, tmp_path):
    files({"in/a.pgn": pgn(1), "in/b/A.jsonl": jsonl(2), "in/c.pcn": b"{", "in/z/d.pgn": pgn(3)})
    assert cli("convert", "in", "--to", "pgn", "-o", "in/z").returncode == 1
    written = {path.name: len(moves(path)) for path in (tmp_path / "in/z").glob("*.pgn")}
    assert written == {"a.pgn": 1, "A-2.pgn": 2, "d.pgn": 3, "d-2.pgn": 3}


@pytest.mark.parametrize(
    "arguments",
    [
        "in/a.pgn -o in/../in/a.pgn",
        "in/a.pgn -o soft.pgn",
        "in/a.pgn -o hard.pgn",
        "in -o in/a.pgn",
        "- -o in/a.pgn",
        "in/a.pgn --rejects soft.pgn",
        "in/a.pgn --rejects b.pgn -o b.pgn",
    ],
)
def test_an_input_is_never_overwritten(cli, files, tmp_path, arguments):
    files({"in/a.pgn": b"1. e4 *\n"})
    (tmp_path / "soft.pgn").symlink_to("in/a.pgn")
    (tmp_path / "hard.pgn").hardlink_to(tmp_path / "in/a.pgn")
    with (tmp_path / "in/a.pgn").open() as file:
        assert cli("convert", *arguments.split(), stdin=file).returncode == 2
    assert (tmp_path / "in/a.pgn").read_bytes() == b"1. e4 *\n"


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


@pytest.mark.parametrize(
    ("data", "limit", "status", "message"),
    [(b"{", None, 1, "nothing was written"), (jsonl(200), fill_the_disk, 2, "good.jsonl: File")],
    ids=["nothing to convert", "full disk"],
)
def test_a_failure_leaves_a_good_file_alone(cli, files, tmp_path, data, limit, status, message):
    files({"a.jsonl": data, "good.jsonl": b"good"})
    done = cli("convert", "a.jsonl", "-o", "good.jsonl", preexec_fn=limit)
    assert (done.returncode, message in done.stderr) == (status, True)
    assert (tmp_path / "good.jsonl").read_bytes() == b"good"
    assert names(tmp_path) == ["a.jsonl", "good.jsonl"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_a_good_file_alone(files, tmp_path, stop):
    files({"good.jsonl": b"good"})
    command = [sys.executable, "-m", "crossboard", "convert", "-", "-o", "good.jsonl", "-j", "1"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        process.stdin.write(jsonl(3000))
        assert len(names(tmp_path)) == 2
        process.send_signal(stop)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 128 + stop)
    assert (names(tmp_path), (tmp_path / "good.jsonl").read_bytes()) == (["good.jsonl"], b"good")


def test_every_loss_is_told(cli, files):
    custom = jsonl(2).replace(b'{"meta"', b'{"colour":"red","meta"')
    files({"a.jsonl": custom + cb.dumps(random_game("shogi"), "jsonl").encode()})
    done = cli("convert", "a.jsonl", "--to", "pgn")
    assert (done.returncode, done.stdout.count("[Event ")) == (1, 2)
    refusal, *notes = done.stderr.splitlines()
    assert refusal.startswith("crossboard: a.jsonl, game 3: line 3: pgn cannot hold shogi")
    assert notes == [
        "crossboard: pgn has no place for: the custom key 'colour' (2 games)",
        "crossboard: 1 of 3 games not converted",
    ]


def test_rejects_are_untouched_and_can_be_read_again(cli, files, tmp_path):
    files({"a.pgn": BAD_PGN + b"\r\n" + pgn(1) + b"\n" + BAD_PGN, "b.jsonl": ILLEGAL + jsonl(1)})
    done = cli("convert", "a.pgn", "b.jsonl", "-o", "good.pcn", "--rejects", "bad.pgn")
    assert (done.returncode, codes(cb.read(tmp_path / "good.pcn"))) == (1, [None, None])
    assert (tmp_path / "bad.pgn").read_bytes().count(BAD_PGN.rstrip()) == 2
    assert codes(cb.read(tmp_path / "bad.pgn")) == ["illegal-move"] * 2
    assert (tmp_path / "bad.jsonl").read_bytes() == ILLEGAL
    assert "1 game put in bad.jsonl" in done.stderr


def test_an_illegal_game_is_kept_unless_only_valid_ones_are_wanted(cli, files):
    files({"a.jsonl": ILLEGAL + jsonl(1)})
    for flags, count in ([], 2), (["--valid-only"], 1), (["--valid-only", "--level", "style"], 2):
        assert cli("convert", "a.jsonl", "--to", "jsonl", *flags).stdout.count("\n") == count


def test_only_kif_and_ki2_files_are_shift_jis(cli, files, tmp_path):
    game = game_text(0, "jsonl", "shogi")
    files({"a.jsonl": game, "accent.jsonl": game.replace(b"Game", "Café".encode())})
    assert cli("convert", "a.jsonl", "-o", "a.kif").returncode == 0
    text = (tmp_path / "a.kif").read_text("cp932")
    assert ("手数" in text, "UTF-8" in text) == (True, False)
    assert moves(tmp_path / "a.kif") == moves(tmp_path / "a.jsonl")
    done = cli("convert", "accent.jsonl", "-o", "b.kif")
    assert (done.returncode, ".kifu" in done.stderr) == (1, True)
    assert cli("convert", "accent.jsonl", "-o", "b.kifu").returncode == 0
    assert "Café" in (tmp_path / "b.kifu").read_text("utf-8")


@pytest.mark.parametrize("flags", ["--to pdf", "--to wxf", "--to parquet", "--rows plies"])
def test_a_request_that_cannot_be_met_is_refused_at_once(cli, flags):
    done = cli("convert", "missing.pgn", *flags.split())
    assert (done.returncode, done.stderr.count("\n"), "missing" in done.stderr) == (2, 1, False)
