"""`cb.Engine`: the built-in opponent, and real processes that misbehave."""

import gc
import subprocess
import sys

import pytest
from engine_programs import fake, heard, still_running, usi_engine

import crossboard as cb


def test_the_built_in_one_plays_and_analyses():
    board = cb.Board("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    with cb.Engine(options={"hash": 1}) as engine:
        best, other = engine.analyse(board, depth=2, lines=2)
        assert (board.name_move(best.moves[0]), best.mate, other.mate) == ("Ra8#", 1, None)
        assert str(engine.analyse(board, depth=1, only="Ra2")[0].moves[0]) == "a1-a2"
        board.push(engine.play(board, depth=2).action)
        assert engine.analyse(board) == []
        with pytest.raises(cb.IllegalMoveError, match=r"the game is over: .* checkmated"):
            engine.play(board)
        match = cb.Match.start("chess", "shogi", time="1s")
        assert match.board.is_legal(engine.play(match).action)
    with pytest.raises(cb.EngineError, match="has been closed"):
        engine.play(match)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: cb.Engine(level=11), cb.EngineError, "from 1 to 10"),
        (lambda: cb.Engine("x", level=1), cb.EngineError, "for the built-in engine"),
        (lambda: cb.Engine("./no-such-engine"), cb.EngineError, "cannot start ./no-such-engine"),
        (lambda: cb.Engine(""), cb.EngineError, "is not a command"),
        (lambda: cb.Engine("'x"), cb.EngineError, "No closing quotation"),
        (lambda: cb.Engine(7), TypeError, "command: expected"),
        (lambda: cb.Engine(protocol="xboard"), ValueError, "a protocol is"),
        (lambda: cb.Engine().end_game("win", "first"), ValueError, "a winner is a side"),
        (lambda: cb.Engine().play("e4"), TypeError, "a Board or a Match"),
        (lambda: cb.Engine().play(cb.Board(), nodes=0), ValueError, "nodes must be above 0"),
        (lambda: cb.Engine().play(cb.Board(), seconds=float("nan")), ValueError, "seconds must"),
        (lambda: cb.Engine().analyse(cb.Board(), only=["e5"]), cb.IllegalMoveError, "e5"),
    ],
)
def test_wrong_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_program_that_is_no_engine():
    with pytest.raises(cb.EngineError, match=r"no UCI, USI or UCCI .*status 1, saying 'no net'"):
        cb.Engine([sys.executable, "-S", "-c", "raise SystemExit('no net')"])


@pytest.mark.parametrize(
    ("on_go", "code", "words"),
    [
        ("sys.exit('out of memory')", "crash", "status 1, saying 'out of memory'"),
        ("print('info string no GPU'); sys.exit(2)", "crash", "it had said 'no GPU'"),
        ("os.write(1, b'no GPU'); sys.exit(2)", "crash", "it had said 'no GPU'"),
        ("os.kill(os.getpid(), 9)", "crash", "signal 9"),
        ("time.sleep(600)", "timeout", "sent no bestmove"),
        ("while True: print('info string la la')", "timeout", "last line was 'info string la"),
        ("while True: os.write(1, b'\\xff' * 99999)", "timeout", "sent no bestmove"),
        ("print('bestmove e1e8', flush=True)", "illegal-move", "plays 'e1e8'"),
    ],
)
def test_a_failing_engine_leaves_no_process(tmp_path, on_go, code, words):
    engine = cb.Engine(fake(tmp_path, on_go, has_child=True), timeout=60)
    if code == "timeout":  # only now, since a busy machine is slow to start a program
        engine.new_game(cb.Board())
        engine._player._connection.timeout = 0.3
    with pytest.raises(cb.EngineError, match=f"Fake .*{words}") as raised:
        engine.play(cb.Board(), nodes=10)
    assert (raised.value.code, still_running(tmp_path)) == (f"engine-{code}", [])


def test_an_engine_that_ignores_quit_or_is_forgotten_is_ended(tmp_path):
    command = fake(tmp_path, "pass", has_child=True)
    with cb.Engine(command, timeout=60):
        assert len(still_running(tmp_path)) == 2
    cb.Engine(command, timeout=60)
    gc.collect()
    assert still_running(tmp_path) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can do it")
def test_an_engine_ends_with_a_client_that_is_killed(tmp_path):
    command = fake(tmp_path, "os.kill(os.getppid(), 9); time.sleep(600)")
    code = f"import crossboard as cb; cb.Engine({command!r}, timeout=60).play(cb.Board())"
    assert subprocess.run([sys.executable, "-c", code]).returncode == -9
    assert still_running(tmp_path) == []


def test_the_engines_are_not_imported_at_the_start():
    code = "import sys; from crossboard.cli import app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if name in ("crossboard.engines", "crossboard.search")] == []


def test_a_usi_engine_loads_once_in_its_own_folder_and_is_told_each_result(tmp_path):
    with cb.Engine(usi_engine(tmp_path), timeout=60) as engine:
        for loser in "first", "second":
            engine.play(match := cb.Match.start("shogi"))
            match.resign(loser)
            if loser == "first":
                engine.analyse(match.board)
                engine.new_game()
    told = [line for line in heard(tmp_path) if line.startswith(("st", "is", "usin", "game"))]
    games = [["isready", "usinewgame", f"gameover {each}"] for each in ("lose", "draw", "win")]
    assert told == ["started", *games[0], *games[1], *games[2]]


def test_a_file_is_looked_for_in_the_users_folder_too(tmp_path, monkeypatch):
    command = usi_engine(tmp_path / "engine", has_network=False)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(cb.EngineError, match=r"status 1.*failed to read nn\.bin / leaving"):
        cb.Engine(command, protocol="usi", timeout=60)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/nn.bin").touch()
    relative = command.replace(f"{tmp_path}/", "")
    cb.Engine(relative, options={"EvalDir": "mine"}, timeout=60).close()


@pytest.mark.parametrize(
    "sign", ["print('info string loading')", "print()", "print(end='.')", "os.write(2, b'\\r1%')"]
)
def test_an_engine_that_shows_that_it_is_loading_is_waited_for(tmp_path, sign):
    on_load = f"[({sign}, time.sleep(0.05)) for _ in range(30)]; print()"
    with cb.Engine(usi_engine(tmp_path, on_load), protocol="usi", timeout=60) as engine:
        engine.new_game(board := cb.Board.start("shogi"))
        engine._player._connection.timeout = 1  # only now, as above
        engine.new_game(board)
    assert heard(tmp_path).count("usinewgame") == 2


@pytest.mark.parametrize("pause", [0, 0.001])
def test_a_program_that_prints_for_ever_is_given_up_on(pause):
    code = f"import time\nwhile True: print('y'); time.sleep({pause})"
    with pytest.raises(cb.EngineError, match="sent no uciok"):
        cb.Engine([sys.executable, "-Su", "-c", code], protocol="uci", timeout=0.1)
