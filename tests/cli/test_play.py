"""`crossboard play`, through a real pseudo-terminal."""

import os
import signal
import sys

import pexpect
import pytest
from engine_programs import fake

import crossboard as cb


@pytest.fixture
def play(tmp_path):
    """Starts the program at a terminal in an empty folder, and returns once it has a board up."""
    terminals = []

    def start(*arguments):
        terminal = pexpect.spawn(
            sys.executable,
            ["-m", "crossboard", "play", *arguments],
            cwd=tmp_path,
            env={**os.environ, "TERM": "dumb", "PYTHONUTF8": "1"},
            encoding="utf-8",
            timeout=30,
        )
        terminal.delaybeforesend = None
        terminals.append(terminal)
        terminal.expect_exact("a  b  c")
        return terminal

    yield start
    for terminal in terminals:
        terminal.close(force=True)


def say(terminal, line, *replies):
    terminal.sendline(line)
    for reply in replies:
        terminal.expect(reply)


def exit_status(terminal):
    terminal.expect(pexpect.EOF)
    assert "Traceback" not in terminal.before
    return terminal.wait()


def actions(path):
    return [action for action, _ in cb.load(path).moves]


def test_a_game_is_saved_after_every_move_and_resumed(play, tmp_path):
    saved = tmp_path / "chess-shogi.pcn"
    clocks = "--first-time", "3+2", "--second-time", "10m 30s"
    terminal = play("chess", "shogi", *clocks, "--first-name", "White", "--second-name", "Gote")
    say(terminal, "Nf3", r"White plays Nf3 \(g1-f3\)", r"Gote +\d+:\d\d> ")
    assert actions(saved) == ["g1-f3"]
    say(terminal, "moves c7", "c7-c6 ７四歩")
    say(terminal, "７四歩", r"Gote plays ７四歩 \(c7-c6\)")
    say(terminal, "e2-e5", "e2-e5: .*pawn")
    say(terminal, "hello", "type help")
    say(terminal, "help", "resign")
    say(terminal, "e2-e4", "White plays e4")
    say(terminal, "3c3d", r"\(g7-g6\)")
    say(terminal, "undo")
    say(terminal, "quit", "To go on: crossboard play chess-shogi.pcn")
    assert exit_status(terminal) == 0
    assert actions(saved) == ["g1-f3", "c7-c6", "e2-e4"]
    assert cb.load(saved).sides["second"]["periods"] == [{"time": 600}, {"time": 30, "moves": 1}]

    terminal = play(saved.name)
    say(terminal, "flip", "i  h  g")
    say(terminal, "resign", r"Resign for Gote\? \[y/n\] ")
    say(terminal, "n", "Gote .*> ")
    say(terminal, "resign", "Resign for")
    say(terminal, "y", "White wins: Gote resigns")
    assert exit_status(terminal) == 0
    report = cb.check(cb.load(saved), strict=True)
    assert (report.valid, report.plies, report.status) == (True, 3, "resignation")


def test_a_flag_falls_while_the_prompt_waits(play, tmp_path):
    terminal = play("xiangqi", "--first-time", "1.2s", "-o", "game.pcn")
    terminal.expect("second wins: .* ran out of time")
    assert "0:01> " in terminal.before
    assert exit_status(terminal) == 0
    report = cb.check(cb.load(tmp_path / "game.pcn"))
    assert (report.status, report.winner) == ("time_limit", "second")


def test_a_draw_is_offered_and_accepted(play, tmp_path):
    terminal = play("makruk/xiangqi")
    say(terminal, "draw", "make your move")
    say(terminal, "accept", "your own")
    say(terminal, "e3-e4", "First offers a draw")
    say(terminal, "accept", "draw: the players agree")
    assert exit_status(terminal) == 0
    assert cb.load(tmp_path / "makruk-xiangqi.pcn").status == "agreement"


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_control_keys_leave_the_game_saved(play, tmp_path, key, status):
    terminal = play("chess")
    say(terminal, "e4", "Second> ")
    terminal.sendcontrol(key)
    terminal.expect("\nSaved. To go on")
    assert exit_status(terminal) == status
    assert actions(tmp_path / "chess-chess.pcn") == ["e2-e4"]


def test_closing_the_terminal_refunds_no_time(play, tmp_path):
    terminal = play("chess", "--time", "5m")
    terminal.expect(r"4:\d\d> ")
    terminal.kill(signal.SIGHUP)
    exit_status(terminal)
    terminal = play("chess-chess.pcn")
    say(terminal, "e4", "Second 5:00> ")
    assert cb.load(tmp_path / "chess-chess.pcn").moves[0][1] >= 1


def test_moves_may_be_piped_in_and_no_file_is_written_over(cli, tmp_path):
    pgn = tmp_path / "game.pgn"
    pgn.write_text("1. f3 e5 *")
    assert "is checkmated" in cli("play", pgn, input="g4\nQh4\n").stdout
    finished = (tmp_path / "game.pcn").read_text()
    assert "Type a move" not in cli("play", "game.pcn", input="e4\n").stdout
    assert "game.pcn exists" in cli("play", "chess", "-o", "game.pcn").stderr
    assert (pgn.read_text(), (tmp_path / "game.pcn").read_text()) == ("1. f3 e5 *", finished)


def test_a_finished_game_is_reopened_to_undo(cli, tmp_path):
    assert "second wins" in cli("play", "chess", "-o", "g.pcn", input="e4\ne5\nresign\n").stdout
    cli("play", "g.pcn", input="undo\nNf3\n")
    assert (actions(tmp_path / "g.pcn")[-1], cb.load(tmp_path / "g.pcn").status) == ("g1-f3", None)


def test_a_promotion_is_asked_about(play, cli, tmp_path):
    start = "--position", "4k4/9/9/P3P4/9/9/9/9/4K4 b - 1"
    terminal = play(*start, "-o", "asked.pcn")
    say(terminal, "e6-e7", r"Promote\? \[y/n\] ")
    say(terminal, "what", "Nothing is done")
    say(terminal, "e6e7", "Promote")
    say(terminal, "y", r"\(e6-e7=\+P\)", "Second> ")
    assert actions(tmp_path / "asked.pcn") == ["e6-e7=+P"]
    # A script that does not expect the question means what it says.
    cli("play", *start, "-o", "piped.pcn", input="a6-a7\ne9-d9\ne6-e7\ny\n")
    assert actions(tmp_path / "piped.pcn") == ["a6-a7", "e9-d9", "e6-e7=+P"]


def test_the_computer_plays_either_side_and_gives_hints(cli, tmp_path):
    weak = "--strength", 1, "--nodes", 100
    done = cli("play", "chess", "shogi", "--computer", "first", *weak, input="hint\n7c7d\n")
    assert (done.stdout.count("crossboard level 1 plays"), "Hint: " in done.stdout) == (2, True)
    assert "play chess-shogi.pcn --computer first --strength 1 --nodes 100" in done.stdout
    assert len(actions(tmp_path / "chess-shogi.pcn")) == 3
    mate = "--position", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "--computer", "both", "--strength", 10
    assert "is checkmated" in cli("play", *mate, "--depth", 2, input="").stdout


def test_an_engine_that_fails_leaves_the_game_saved(cli, tmp_path):
    engine = "--computer", "second", "--engine", fake(tmp_path, "sys.exit(1)")
    done = cli("play", "chess", *engine, input="e4\n")
    assert (done.returncode, "Fake ended" in done.stderr, "To go on" in done.stdout) == (
        2,
        True,
        True,
    )
    assert actions(tmp_path / "chess-chess.pcn") == ["e2-e4"]


def test_what_a_newcomer_is_told(cli, tmp_path):
    (tmp_path / "my.toml").write_text('name = "mine"\ninherits = "shogi"\nletter = "U"')
    game = "xiangqi", "mine", "--style-file", "my.toml", "--time", "10m 3x30s"
    said = cli("play", *game, input="b2c2\nb3c3\nmoves 5c\npiece 4a\nrules\n").stdout
    for words in (
        "no piece on b2",
        "10 min, then 3 × 30 s a move",
        " 9  8  7  6  5  4  3  2  1",
        "e8-e7",
        "gote's mine gold",
        "xiangqi against mine",
        "To go on: crossboard play xiangqi-mine.pcn --style-file my.toml",
    ):
        assert words in said
    assert "thinking_seconds" in cb.load(tmp_path / "xiangqi-mine.pcn").meta


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["chess", "shoggi"], "did you mean 'shogi'"),
        (["chess", "--time", "soon"], "is not a time control"),
        (["chess", "-o", "game.pgn"], "saved as PCN"),
        (["chess", "--time", "0"], "no time on it"),
        (["chess", "janggi", "--fair"], "no fair start is known"),
        (["--position", "chess/shogi", "--fair"], "not both"),
        (["chess", "--strength", "11"], "from 1 to 10"),
        (["--position", "k7/8/8/8/8/8/8/K7 w - - 0 1"], "no game can start there"),
    ],
)
def test_a_game_that_cannot_start_leaves_no_file(cli, tmp_path, arguments, reason):
    done = cli("play", *arguments)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert reason in done.stderr
