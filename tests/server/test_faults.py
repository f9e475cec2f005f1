"""Restarts, full disks, damaged files and failing engines."""

import errno
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from seats import Seat, friends, invitation, play, start
from serving import Client, refusal, serving

import crossboard as cb
from crossboard.errors import EngineError
from crossboard.live.engine_config import EngineConfig
from crossboard.server import limits
from crossboard.server.play.session import Session


@contextmanager
def program(folder, *arguments, browser=None):
    """The real command, and the owner's client for it."""
    command = [sys.executable, "-m", "crossboard", "serve", "--port", "0"]
    command += ["--no-browser"] * (browser is None)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    pipes["env"] = os.environ | {"BROWSER": browser or ""}
    # A shell starts a job in the background with SIGINT ignored, and children inherit that.
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with (
        subprocess.Popen([*command, *arguments], cwd=folder, **pipes) as process,
        ExitStack() as stack,
    ):
        stack.callback(process.kill)
        port, key = re.search(r"localhost:(\d+)/\w*#key=(\w+)", process.stdout.readline()).groups()
        yield process, stack.enter_context(Client(port, key))


def test_every_game_goes_on_after_kill_9_and_signals_stop_it_cleanly(tmp_path):
    token = "f" * 32
    with program(tmp_path) as (process, owner):
        host = start(owner, opponent="friend", times=["1h", "1h"])
        with Client(owner.port, token=token) as guest:
            guest.ask(f"/api/games/{host.id}/join", invitation(host))
            host.until(isWaiting=False)
            play("e2-e4 e7-e5 g1-f3", host, Seat(guest, host.id))
        thinking = start(owner, opponent="computer", level=10)
        play("d2-d4", thinking)
        process.kill()
    with program(tmp_path) as (process, owner), Client(owner.port, token=token) as guest:
        again = Seat(owner, host.id), Seat(guest, host.id)
        assert again[1].moves == host.moves
        play("b8-c6", *again)
        resumed = Seat(owner, thinking.id)
        resumed.until(ply=2)
        play("g1-f3", resumed)
        process.terminate()
        assert (process.wait(30), process.stderr.read()) == (128 + signal.SIGTERM, "")
    assert cb.load(tmp_path / "crossboard-games" / f"{host.id}.pcn").meta["thinking_seconds"] > 0
    with program(tmp_path) as (process, owner):
        half_sent = socket.create_connection(("127.0.0.1", owner.port))
        half_sent.send(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        owner.ask("/api/games")
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (128 + signal.SIGINT, "")
        half_sent.close()


def test_the_key_is_not_in_the_browsers_command_line(tmp_path):
    with program(tmp_path, browser="echo browser %s") as (process, owner):
        opened = next(line for line in process.stdout if line.startswith("browser"))
        page = tmp_path / "crossboard-games" / ".key.html"
        assert opened == f"browser {page.as_uri()}\n"
        assert (owner.key in page.read_text(), page.stat().st_mode & 0o077) == (True, 0)
        process.terminate()
        process.wait(30)
    assert not page.exists()


def test_no_other_program_can_be_localhost_at_the_same_port(tmp_path, cli):
    try:
        other = socket.create_server(("::1", 0), family=socket.AF_INET6)
    except OSError:
        pytest.skip("this machine has no IPv6")
    with other:
        assert "is in use" in cli("serve", "--no-browser", "--port", other.getsockname()[1]).stderr
    with program(tmp_path) as (_, owner):
        assert owner.ask(f"http://[::1]:{owner.port}/api/session")["isOwner"]


def test_the_files_are_read_as_the_options_say(tmp_path):
    (tmp_path / "a.pgn").write_bytes('[White "Ян"]\n\n1. e4 e5 *'.encode("koi8-r"))
    with program(tmp_path, "a.pgn", "--encoding", "koi8-r", "--style", "makruk") as (_, owner):
        opened = owner.ask("/api/study/open", {"number": 0})
        setting = owner.ask(f"/api/study/{opened['id']}/position", {"steps": []})["setting"]
    assert (opened["tags"]["White"], setting["styles"]) == ("Ян", ["makruk", "makruk"])


def test_a_busy_port_a_busy_folder_and_a_missing_file_are_named(served, cli):
    for arguments, words in (
        (["--port", served.port], f"port {served.port} is in use"),
        (["--port", 0, "--games", served.site.folder], "another server is using"),
        (["nosuch.pgn"], "nosuch.pgn: No such file"),
    ):
        done = cli("serve", "--no-browser", *arguments)
        assert done.returncode == 2 and words in done.stderr


def test_a_move_that_cannot_be_saved_is_not_made(served, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    host, friend = friends(served)
    play("e2-e4", host, friend)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert friend.refused("move", move="e7-e5") == "not-saved"
        assert refusal(served.owner.post("/api/games", json={})) == (507, "not-saved")
    assert "no space left" in host.until(fault=bool)["fault"] and host.moves == ["e2-e4"]
    assert str(served.site.folder) not in friend.heard and len(served.warnings) == 1
    assert sorted(path.name for path in served.site.folder.iterdir()) == [".key", f"{host.id}.pcn"]
    play("c7-c5", host, friend)
    assert (host.moves, host.state["fault"]) == (["e2-e4", "c7-c5"], "")
    assert len(served.owner.ask("/api/games")) == 1


def test_damaged_files_are_named_and_left_alone(tmp_path):
    with serving(tmp_path) as served:
        good, over = start(served.owner), start(served.owner)
        play("e2-e4", good)
        over.send("resign")
        over.until(result=bool)
    text = (tmp_path / f"{good.id}.pcn").read_text()
    faults = "", text[:90], text.replace("e2-e4", "e2-e5"), text.replace("host_side", "x"), "\0["
    damaged = {tmp_path / f"{number:020}.pcn": each for number, each in enumerate(faults)}
    for path, each in damaged.items():
        path.write_text(each)
    (tmp_path / f"{'a' * 20}.pcn").mkdir()
    (tmp_path / ".crossboard-0.part").touch()
    (tmp_path / ".crossboard-1.part").touch()
    os.utime(tmp_path / ".crossboard-0.part", (0, 0))
    with serving(tmp_path) as served:
        assert len(served.warnings) == len(faults) + 1
        assert [game["id"] for game in served.owner.ask("/api/games")] == [good.id]
        assert Seat(served.owner, over.id).state["winner"] == 1
    assert {path: path.read_text() for path in damaged} == damaged
    assert [path.name for path in tmp_path.glob(".*.part")] == [".crossboard-1.part"]


def test_open_games_are_limited_for_guests_apart(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GUESTS", limits.GUESTS._replace(open_games=1))
    with serving(tmp_path) as served:
        seat = start(served.guest)
        assert refusal(served.client().post("/api/games", json={})) == (503, "busy")
        start(served.owner)
        seat.send("resign")
        seat.until(result=bool)
        assert start(served.guest).state["ply"] == 0


def test_the_owners_engine_plays_only_for_the_owner(tmp_path):
    config = EngineConfig(f"{sys.executable} -m crossboard engine", {"Level": "1"})
    with serving(tmp_path, config=config) as served:
        name = served.owner.ask("/api/session")["engine"]
        seat = start(served.owner, opponent="engine", side="second")
        assert seat.until(ply=1)["players"][0]["name"] == name
        assert served.guest.ask("/api/session")["engine"] is None
        response = served.guest.post("/api/games", json={"opponent": "engine"})
        assert refusal(response) == (403, "owner-only")


def test_a_computer_that_fails_tries_again(served):
    def fail(*_):
        raise EngineError("/secret/engine died")

    with pytest.MonkeyPatch.context() as broken:
        broken.setattr(Session, "_think", fail)
        seat = start(served.guest, opponent="computer", level=1, side="second")
        seat.until(fault=bool)
    assert not seat.until(ply=1)["fault"]
    assert "secret" not in seat.heard and "/secret/engine died" in served.warnings[0]
