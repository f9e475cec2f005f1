"""The server's side of each protocol, with no pipes."""

import queue
import random
import subprocess
import sys
import threading

import pyffish
import pytest
from engine_programs import OURS

import crossboard as cb
from crossboard.engines import moves, positions, variants
from crossboard.engines.server import Server
from crossboard.search.opponent import Opponent

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
TSUME = "4k4/9/4P4/9/9/9/9/9/9 b G 1"


def talk(*lines):
    said = []
    server = Server(said.append, "ours")
    for line in lines:
        server.hear(line)
    server.finish()
    return said


@pytest.mark.parametrize(
    ("word", "option"),
    [
        ("uci", "option name Hash type spin default 16 min 1 max 4096"),
        ("usi", "option name USI_Hash type spin default 16 min 1 max 4096"),
        ("ucci", "option usemillisec type check default true"),
    ],
)
def test_the_first_word_chooses_the_protocol(word, option):
    said = talk(f"  what\t{word}\r\n", "", "nonsense", "stop", "isready")
    assert (said[0], said[-2:], option in said) == ("id name ours", [f"{word}ok", "readyok"], True)


@pytest.mark.parametrize(
    ("lines", "score", "answer"),
    [
        (["uci", f"position fen {MATE_IN_ONE}", "go mate 1"], "mate 1 ", "bestmove a1a8"),
        (["usi", f"position sfen {TSUME}", "go depth 2"], "mate 1 ", "bestmove G*5b"),
        (["usi", f"position sfen {TSUME}", "go mate 60000"], "mate 1 ", "checkmate G*5b"),
        (
            [
                "ucci",
                "position fen 3k5/9/9/9/9/9/9/9/3p5/R3K4 w - - 0 1",
                "banmoves e0d0",
                "go nodes 300",
            ],
            "",
            "bestmove ",
        ),
        (["uci", "position startpos", "go nodes 99 searchmoves a2a3"], "cp ", "bestmove a2a3"),
        (["uci", "go nodes 99 searchmoves e2e5 a2a3 ?"], "cp ", "bestmove a2a3"),
        (["usi", "go nodes 99 searchmoves 1a1b"], "cp ", "bestmove "),
        (["uci", "go wtime -5 btime 1000"], "cp ", "bestmove "),
    ],
)
def test_searches(lines, score, answer):
    *_, info, last = talk(*lines)
    assert f" score {score}" in info
    assert last.startswith(answer)
    assert last not in ("bestmove (none)", "bestmove resign")


def test_ucci_bans_moves_and_says_goodbye():
    board = cb.Board.start("xiangqi")
    banned = {board.name_move(each, "iccs") for each in board.legal_moves()} - {"a0a1"}
    lines = "ucci", "setoption hashsize 1", "position startpos", f"banmoves a0a5 {' '.join(banned)}"
    said = talk(*lines, "go time 50 movestogo 1", "quit")
    assert (said[-2].split()[:2], said[-1]) == (["bestmove", "a0a1"], "bye")
    assert talk("ucci", "go depth 0")[-1] == "nobestmove"


def test_a_game_that_is_over_or_won_by_declaring():
    assert talk("uci", f"position fen {MATE_IN_ONE} moves a1a8", "go")[-1] == "bestmove (none)"
    assert talk("usi", f"position sfen {TSUME} moves G*5b", "go")[-1] == "bestmove resign"
    entered = "RRBBKGGGG/SS7/9/9/9/9/9/9/4k4 b 2P 1"
    assert talk("usi", f"position sfen {entered}", "go byoyomi 50")[-1] == "bestmove win"


def test_a_mate_under_usi_is_by_checks():
    assert talk("usi", "position startpos", "go mate infinite")[-1] == "checkmate nomate"


def test_multipv():
    said = talk("uci", "setoption name multipv value 3", "position startpos", "go depth 2")
    last = [line.split() for line in said[-4:-1]]
    assert [words[words.index("multipv") + 1] for words in last] == ["1", "2", "3"]
    assert len({words[words.index("pv") + 1] for words in last}) == 3


@pytest.mark.parametrize(("go", "end"), [("infinite", "stop"), ("ponder movetime 10", "ponderhit")])
def test_no_answer_comes_before_its_time(go, end):
    said = queue.Queue()
    server = Server(said.put, "ours")
    server.hear(f"position fen {MATE_IN_ONE}")
    server.hear(f"go {go} depth 1")
    assert said.get(timeout=60).startswith("info")
    server.hear("isready")
    while (line := said.get(timeout=60)) != "readyok":
        assert line.startswith("info")
    server.hear(end)
    while (line := said.get(timeout=60)).startswith("info"):
        pass
    assert line == "bestmove a1a8"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("position startpos moves e2e4 e7e4", "e7e4"),
        ("position fen 8/7 w", "FEN"),
        ("position", "takes startpos or fen"),
        ("setoption name UCI_Variant value shoggi", "did you mean 'shogi'"),
    ],
)
def test_no_move_is_given_for_a_position_that_was_not_understood(line, words):
    *_, error, answer = talk("uci", "position startpos", line, "go nodes 10")
    assert (error[:18], words in error, answer) == ("info string error:", True, "bestmove (none)")


def test_a_wrong_option_changes_nothing():
    said = talk("setoption name Hash value lots", "setoption name Elo value 1", "go nodes 50")
    assert "takes a whole number" in said[0]
    assert "has no option 'elo'" in said[1]
    assert said[-1].startswith("bestmove") and "none" not in said[-1]


def test_a_pair_and_a_style_of_the_users(load_style):
    load_style('name = "mine"\ninherits = "shogi"\nletter = "U"')
    board = cb.Board.start("chess", "mine")
    board.push("e4")
    for position in "startpos moves e2e4", f"fen {board.feen()} 0 1":
        lines = "uci", "setoption name UCI_Variant value chess/mine", f"position {position}"
        said = talk(*lines, "go nodes 50")
        assert board.is_legal(moves.read(board._base, said[-1].split()[1]))
    assert " var mine " in "".join(said)


def random_game(variant, plies):
    """Each position of a game that prefers the rarer kinds of move."""
    board, chance = positions.usual_start(variants.styles_named(variant)), random.Random(variant)
    while board.ply < plies and (legal := board.legal_moves()):
        yield board, legal
        rare = [each for each in legal if each.kind not in ("move", "pass") or each.becomes]
        board.push(chance.choice((chance.random() < 0.5 and rare) or legal))


@pytest.mark.parametrize("variant", variants.listed())
def test_every_move_has_a_name_of_its_own_and_every_position_a_text(variant):
    for board, legal in random_game(variant, 60):
        if board.ply % 6 == 5:
            assert [moves.read(board, moves.write(board, each)) for each in legal] == legal
            told = positions.read(positions.write_for_uci(board), board.styles)
            assert set(told.legal_moves()) == set(legal)


@pytest.mark.parametrize("variant", sorted({*variants.listed()} & {*pyffish.variants()}))
def test_moves_and_positions_are_fairy_stockfishs(variant):
    for board, legal in random_game(variant, 90):
        if board.ply % 6 == 5:
            fen, is_shuffled = positions.write_for_uci(board), variant == "fischerandom"
            theirs = pyffish.legal_moves(variant, fen, [], is_shuffled)
            assert sorted(moves.write(board, each) for each in legal) == sorted(theirs), fen


def test_isready_sets_the_game_up_and_complains_of_nothing_twice(monkeypatch):
    prepared = []
    monkeypatch.setattr(Opponent, "prepare", lambda _, board: prepared.append(board.feen()))
    talk("uci", "setoption name UCI_Variant value chess/shogi", "isready")
    assert prepared == [cb.Board.start("chess", "shogi").feen()]
    said = talk("uci", "setoption name UCI_Variant value nothing", "isready")
    assert (said[-1], sum("error" in line for line in said)) == ("readyok", 1)


@pytest.mark.parametrize(
    ("protocol", "position", "score"),
    [
        ("uci", f"fen {MATE_IN_ONE} moves a1a8", "mate 0"),
        ("uci", "fen 7k/5Q2/8/8/8/8/8/K7 b - - 0 1", "cp 0"),
        ("usi", f"sfen {TSUME} moves G*5b", "mate 0"),
        ("ucci", "fen 3k5/9/9/9/9/9/9/9/3R5/4K4 b - - 0 1", "-10000"),
    ],
)
def test_a_position_with_no_move_has_a_score(protocol, position, score):
    assert talk(protocol, f"position {position}", "go depth 3")[-2] == f"info depth 0 score {score}"


@pytest.mark.parametrize("prefix", ["USI_", ""])
def test_usis_names_for_options_and_ucis(prefix):
    variant = f"setoption name {prefix or 'UCI_'}Variant value minishogi"
    said = talk("usi", variant, f"setoption name {prefix}MultiPV value 2", "go depth 1")
    listed = {line.split()[2] for line in said if line.startswith("option")}
    assert listed > {"USI_MultiPV", "USI_Variant", "USI_Ponder"}
    assert " multipv 2 " in said[-2]
    assert cb.Board.start("minishogi").parse_move(said[-1].split()[1], "usi")


@pytest.mark.parametrize(("protocol", "least", "most"), [("usi", 5, 10), ("uci", 0, 0.1)])
def test_the_increment_is_for_this_move_only_under_usi(monkeypatch, protocol, least, most):
    limits = []
    monkeypatch.setattr(Opponent, "search", lambda _, __, limit, **___: limits.append(limit) or [])
    talk(protocol, "go btime 100 wtime 100 binc 10000 winc 10000")
    assert least < limits[0].seconds < most


@pytest.mark.parametrize("go", ["go ponder", "go ponder btime 99000000 wtime 99000000"])
def test_the_times_that_come_with_ponderhit_count(monkeypatch, go):
    timers, timer = [], threading.Timer
    monkeypatch.setattr(
        threading, "Timer", lambda *given: timers.append(given[0]) or timer(0, given[1])
    )
    said = talk("usi", go, "ponderhit btime 0 wtime 0 byoyomi 2000")
    assert (len(timers), 1 < timers[0] < 2, said[-1][:9]) == (1, True, "bestmove ")


def test_under_ucci_a_horse_is_about_100_and_a_draw_is_taken_when_behind():
    start = "position fen r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
    *_, info, answer = talk("ucci", f"{start} w", "go draw depth 4")
    assert (50 < int(info.split()[4]) < 150, "draw" in answer) == (True, False)
    for lines in ["go draw depth 4"], ["go ponder depth 4", "ponderhit draw"]:
        assert talk("ucci", f"{start.replace('r1b', '2b')} b", *lines)[-1].endswith(" draw")


@pytest.mark.skipif(sys.platform != "linux", reason="the limit on memory is Linux's")
def test_a_hash_that_does_not_fit_in_memory():
    def run(command, text):
        limited = ["sh", "-c", 'ulimit -v 3000000; exec "$@"', "sh", *command]
        return subprocess.run(limited, input=text, capture_output=True, text=True, check=False)

    reason = "there is not enough memory for a Hash of 4096 MiB"
    done = run(OURS, "setoption name Hash value 4096\nisready\ngo nodes 50\n")
    assert (done.stderr, done.stdout.count(reason), "pv" in done.stdout) == ("", 1, True)
    done = run([*OURS[:-1], "analyse", "-", "--option", "Hash=4096"], "1. e4 *")
    assert (done.returncode, done.stderr) == (2, f"crossboard: {reason}\n")
