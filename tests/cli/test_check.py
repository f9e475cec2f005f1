import gzip
import json
import os
import re
import signal
import subprocess
import sys

import pexpect
import psutil
import pytest
from archive.samples import ILLEGAL, jsonl, pgn, zip_of

CHECK = [sys.executable, "-m", "crossboard", "check"]


@pytest.fixture(scope="module")
def endless(tmp_path_factory):
    """More games than any test waits for."""
    path = tmp_path_factory.mktemp("check") / "endless.jsonl.gz"
    path.write_bytes(gzip.compress(jsonl(1000)) * 300)
    return path


def test_a_few_games_each_get_a_verdict(cli, tmp_path):
    (tmp_path / "one.pgn").write_bytes(pgn(1))
    (tmp_path / "two.pgn").write_bytes(pgn(2))
    done = cli("check", "one.pgn", "two.pgn")
    titles = re.findall(r"^\w+\.pgn(?:, game \d)?", done.stdout, re.MULTILINE)
    assert titles == ["one.pgn", "two.pgn, game 1", "two.pgn, game 2"]
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "3 games: 3 valid")


@pytest.mark.parametrize(("valid", "shown"), [(18, 20), (19, 2)])
def test_of_many_games_only_the_faults_are_shown(cli, tmp_path, valid, shown):
    (tmp_path / "a.jsonl").write_bytes(ILLEGAL + jsonl(valid))
    (tmp_path / "b.jsonl").write_bytes(ILLEGAL)
    done = cli("check", ".")
    assert (done.returncode, done.stdout.count(".jsonl")) == (1, shown)


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_two_workers_print_what_one_does(cli, flags):
    text = ((jsonl(999) + ILLEGAL) * 4).decode()
    one, two = (cli("check", "-", *flags, "--jobs", jobs, input=text) for jobs in (1, 2))
    assert (one.returncode, one.stdout, one.stderr) == (two.returncode, two.stdout, "")
    assert '{"source": "-", "index": 3999, "valid": false' in two.stdout or not flags
    assert "-, game 4000" in two.stdout or flags


@pytest.mark.parametrize(("valid", "shown"), [(19, 20), (20, 1), (900, 1)])
def test_files_of_one_game_are_counted_together(cli, tmp_path, valid, shown):
    (tmp_path / "games").mkdir()
    for number in range(valid):
        (tmp_path / "games" / f"{number}.pgn").write_bytes(pgn(1))
    (tmp_path / "games" / "z.pgn").write_text("1. e4 e5 2. Ke3 *")
    printed = cli("check", tmp_path / "games", "--jobs", 2).stdout
    assert printed.count("format ok") == shown
    assert "z.pgn" in printed
    assert f"{valid} valid, 1 invalid" in printed


def test_what_cannot_be_opened_hides_nothing(cli, tmp_path):
    (tmp_path / "a.zip").write_bytes(zip_of({"inner.pgn": pgn(1), "README": b"Hello"}))
    (tmp_path / "empty").mkdir()
    done = cli("check", "--json", "missing.pgn", "empty", "a.zip")
    assert (done.returncode, json.loads(done.stdout)["source"]) == (2, "a.zip/inner.pgn")
    assert done.stderr.splitlines() == [
        "crossboard: missing.pgn: No such file or directory",
        "crossboard: empty: there is no file of games in it",
        "crossboard: skipped 1 file that holds no game: a.zip/README",
    ]


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_odd_names_never_reach_the_terminal_raw(cli, tmp_path, locale):
    names = [b"\x1b[2J\n", b"100%d", b', "index": 0, ', b"del\x7f", b"\xc2\x9b", b"\xff"]
    for name in names:
        (tmp_path / os.fsdecode(name + b".pgn")).write_bytes(pgn(1))
    env = {**os.environ, "LC_ALL": locale, "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    plain, as_json = (cli("check", ".", "gone\x1b", *flags, env=env) for flags in ([], ["--json"]))
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f]", plain.stdout + plain.stderr + as_json.stdout)
    sources = {os.fsencode(json.loads(line)["source"]) for line in as_json.stdout.splitlines()}
    assert sources == {b"./" + name + b".pgn" for name in names}


def test_a_small_input_imports_nothing_heavy(cli, tmp_path):
    (tmp_path / "a.jsonl").write_bytes(jsonl(3))
    done = cli("check", "a.jsonl", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    heavy = "multiprocessing|concurrent|zstandard|tarfile|pyarrow|distributed|rich.progress"
    assert not re.findall(heavy, done.stderr)


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda process: os.killpg(process.pid, signal.SIGINT), 130),
        (lambda process: process.stdout.close(), 141),
        (lambda process: process.kill(), -signal.SIGKILL),
    ],
    ids=["interrupted", "pipe closed", "killed"],
)
def test_a_run_that_is_stopped_leaves_no_traceback_or_worker(endless, stop, status):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*CHECK, "--json", "--jobs", "2", endless]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdout.read(1_000_000)
        assert len(psutil.Process(process.pid).children()) == 2
        stop(process)
        # The workers share these pipes, which therefore end only when they all have.
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", status)


def test_a_terminal_shows_progress_and_gets_its_cursor_back(endless):
    env = {**os.environ, "TERM": "xterm"}
    with pexpect.spawn(CHECK[0], [*CHECK[1:], str(endless)], env=env, timeout=60) as terminal:
        terminal.expect(r"games, [\d,]+ a second.*\d:\d\d:\d\d.* left")
        terminal.sendintr()
        rest = terminal.read()
    assert (terminal.exitstatus, b"Traceback" in rest, b"\x1b[?25h" in rest) == (130, False, True)
