"""The engines that tests run: ours, Debian's, and small ones that misbehave."""

import shlex
import shutil
import sys
from pathlib import Path

import pytest

OURS = [sys.executable, "-m", "crossboard", "engine"]

_FAKE = """
import os, subprocess, sys, time
with open(sys.argv[0] + ".pids", "a") as pids:
    print(os.getpid(), file=pids)
    if {has_child}:
        print(subprocess.Popen(["sleep", "600"], stdout=-3, stderr=-3).pid, file=pids)
for line in sys.stdin:
    if line.startswith("uci\\n"):
        print("id name Fake\\nuciok", flush=True)
    elif line.startswith("isready"):
        print("readyok", flush=True)
    elif line.startswith("go"):
        {on_go}
"""

# As YaneuraOu does, it loads from its own folder at `isready`. As Lesserkai does, it answers no
# `isready` within a game.
_USI = """
import os, sys, time
options, is_in_game = {{"EvalDir": "eval"}}, False
def note(text):
    with open(sys.argv[0] + ".heard", "a") as heard:
        print(text, file=heard)
note("started")
for line in sys.stdin:
    note(line.strip())
    word, *rest = line.split()
    if word == "usi":
        print("id name Shogi\\noption name EvalDir type string default eval\\nusiok")
    elif word == "setoption":
        options[rest[1]] = " ".join(rest[3:])
    elif word == "isready" and not is_in_game:
        if not os.path.exists(options["EvalDir"] + "/nn.bin"):
            print("Error! : failed to read nn.bin\\ninfo string leaving")
            sys.exit(1)
        {on_load}
        print("readyok")
    elif word in ("usinewgame", "gameover"):
        is_in_game = word == "usinewgame"
    elif word == "go":
        print("bestmove resign")
"""


def installed(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    return path or pytest.skip(f"{name} is not installed")


def fake(folder, on_go, has_child=False):
    """The command of a UCI engine that runs one line of Python at each `go`."""
    script = folder / "fake.py"
    script.write_text(_FAKE.format(on_go=on_go, has_child=has_child))
    return shlex.join([sys.executable, "-S", str(script)])


def usi_engine(folder, on_load="pass", has_network=True):
    """The command of a USI engine that resigns. `heard` gives what its processes were told."""
    (folder / "eval").mkdir(parents=True)
    if has_network:
        (folder / "eval/nn.bin").touch()
    script = folder / "usi.py"
    script.write_text(_USI.format(on_load=on_load))
    return shlex.join([sys.executable, "-Su", str(script)])


def heard(folder):
    return (folder / "usi.py.heard").read_text().splitlines()


def still_running(folder):
    """Those of the fake engines' processes that are not dead, or about to be."""
    if not Path("/proc/self").exists():
        pytest.skip("processes are looked for in /proc")
    return [pid for pid in (folder / "fake.py.pids").read_text().split() if _lives(pid)]


def _lives(pid):
    try:
        status = dict(
            line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
        )
    except OSError:
        return False
    is_killed = (int(status["SigPnd"], 16) | int(status["ShdPnd"], 16)) & 1 << 8
    return status["State"].split()[0] not in "ZX" and not is_killed
