"""Where an engine runs, and what becomes of the paths that the user gave."""

import os
import sys

import pytest

from crossboard.engines.folder import Folder
from crossboard.engines.messages import Option


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    names = "e/engine e/main.py e/own.bin e/both.bin both.bin net.bin weights uci/a tb/a bin/ssh"
    for name in names.split():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch(0o755)
    (tmp_path / "bin/linked").symlink_to(tmp_path / "e/engine")
    (tmp_path / "bin/python3").symlink_to(sys.executable)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(
    ("command", "there"),
    [
        ("e/engine", "@e/engine"),
        ("linked", "@bin/linked"),
        ("python3 -u e/main.py net.bin own.bin", "@bin/python3 -u @e/main.py @net.bin own.bin"),
        ("bin/python3 e/main.py heard.log", "@bin/python3 @e/main.py @heard.log"),
        ("e/engine -w weights --net=net.bin", "@e/engine -w @weights --net=@net.bin"),
        ("e/engine --dir tb tb/ PYTHONPATH=tb", "@e/engine --dir @tb @tb/ PYTHONPATH=@tb"),
        ("e/engine uci --mode uci --host a.org", "@e/engine uci --mode uci --host a.org"),
        ("e/engine --log debug --log-file out", "@e/engine --log debug --log-file @out"),
        ("python3 -m engine net.bin", None),
        ("sh -c e/engine", None),
        ("ssh host weights", None),
        ("e/missing", None),
    ],
)
def test_commands(tmp_path, command, there):
    folder = Folder(command.split())
    assert folder.path == (there and tmp_path / "e")
    assert folder.command == (there or command).replace("@", f"{tmp_path}/").split()


@pytest.mark.parametrize(
    ("name", "given", "sent"),
    [
        ("EvalFile", "net.bin", "@net.bin"),
        ("EvalFile", "both.bin", "@both.bin"),
        ("EvalFile", "own.bin", "own.bin"),
        ("EvalFile", "nn-built-in.nnue", "nn-built-in.nnue"),
        ("EvalFile", "/a//b/", "/a//b/"),
        ("SyzygyPath", f"tb/{os.pathsep}uci", f"@tb/{os.pathsep}@uci"),
        ("Debug Log File", "talk.txt", "@talk.txt"),
        ("Debug Log File", "<empty>", "<empty>"),
        ("Anything", "net.bin", "@net.bin"),
        ("UCI_Opponent", "weights", "weights"),
        ("LogLevel", "debug", "debug"),
        ("BookFile", "\0" + "x" * 999, "\0" + "x" * 999),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_settings(tmp_path, name, given, sent):
    value = Folder(["e/engine"]).setting(Option(name, "string"), given)
    assert value == sent.replace("@", f"{tmp_path}/")


def test_a_default_is_the_users_file_only_if_the_engine_has_none(tmp_path):
    folder, names = Folder(["e/engine"]), ["net.bin", "both.bin", "log.txt", ""]
    sent = [folder.default(Option("File", "string", name)) for name in names]
    assert sent == [str(tmp_path / "net.bin"), *names[1:]]
