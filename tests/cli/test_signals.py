"""Whatever a command is doing, a signal to end leaves no unfinished file and no process."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from archive.samples import jsonl, pgn

from crossboard.cli.signals import exit_on_signals

# A script that starts a process of its own, which no end of input would stop.
ENGINE = f"sh -c 'sleep 600 & exec {sys.executable} -m crossboard engine'"
# Each stalls, or has hours of work. With it is how many processes it starts.
BUSY = {
    "convert": (["convert", "many.jsonl", "-", "-o", "a.pgn", "--rejects", "b.pgn", "-j", 2], 2),
    "analyse": (["analyse", "a.pgn", "-o", "b.pgn", "--engine", ENGINE, "--seconds", 99], 2),
    "arena": (["arena", ENGINE, "builtin", "--time", "99h", "--jobs", 2], 6),
    "balance": (["balance", "chess/shogi", "--nodes", 10**9, "--jobs", 2], 2),
}


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("name", "send", "which"),
    [
        ("convert", os.killpg, signal.SIGHUP),
        ("convert", os.killpg, signal.SIGTERM),
        ("analyse", os.kill, signal.SIGHUP),
        ("arena", os.kill, signal.SIGTERM),
        ("balance", os.kill, signal.SIGHUP),
    ],
)
def test_nothing_is_left_behind(tmp_path, name, send, which):
    arguments, processes = BUSY[name]
    (tmp_path / "many.jsonl").write_bytes(jsonl(3000))
    (tmp_path / "a.pgn").write_bytes(pgn(1))
    command = [sys.executable, "-m", "crossboard", *map(str, arguments)]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with psutil.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as run:
        try:
            wait_until(lambda: len(run.children(recursive=True)) >= processes)
            children = run.children(recursive=True)
        finally:
            send(run.pid, which)
        assert (run.wait(120), run.stderr.read()) == (128 + which, b"")
    wait_until(lambda: all(map(has_ended, children)))
    assert not list(tmp_path.glob(".*"))
    assert (tmp_path / "a.pgn").read_bytes() == pgn(1)


IN_A_FINALIZER = """
import signal, sys, time, weakref
from crossboard.cli.signals import exit_on_signals
signal.signal(signal.SIGINT, signal.default_int_handler)
exit_on_signals()
try:
    weakref.finalize(set(), signal.raise_signal, int(sys.argv[1]))
    time.sleep(60)
except KeyboardInterrupt:
    sys.exit(130)
"""


@pytest.mark.parametrize("which", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_that_comes_during_a_finalizer_is_not_lost(which):
    command = [sys.executable, "-c", IN_A_FINALIZER, str(which.value)]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (128 + which, b"")


def test_a_second_signal_does_not_cut_the_tidying_short_and_nohup_is_obeyed(monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", sys.unraisablehook)
    as_under_nohup = {signal.SIGTERM: signal.SIG_DFL, signal.SIGHUP: signal.SIG_IGN}
    before = {which: signal.signal(which, handler) for which, handler in as_under_nohup.items()}
    try:
        exit_on_signals()
        signal.raise_signal(signal.SIGHUP)
        with pytest.raises(SystemExit, match="143"):
            signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
    finally:
        for which, handler in before.items():
            signal.signal(which, handler)
