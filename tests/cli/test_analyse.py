import gc
import io
import json
import time

import chess.pgn
import pytest
from engine_programs import fake, installed, still_running

import crossboard as cb
from crossboard.analysis import engines
from crossboard.analysis.judgement import Evaluation, judge
from crossboard.analysis.run import evaluate
from crossboard.live.engine_config import EngineConfig
from crossboard.record.commands import evaluation

MATED = """[White "A"]\n[Black "B"]\n
{Before.} 1. e4 e5 2. Bc4 {Mine.} (2. Nf3) Nc6 3. Qh5 Nf6 {Oh.} 4. Qxf7# 1-0\n
"""
SHOGI = "手数----指手--\n1 ７六歩(77)\n*私の\n2 ３四歩(33)\n3 ６八銀(79)\n4 ８八角成(22)\n"


def test_a_game_is_annotated_and_keeps_what_it_had(cli, tmp_path):
    (tmp_path / "in.pgn").write_text(MATED)
    done = cli("analyse", "in.pgn", "--depth", 3, "-o", "out.pgn")
    assert "ply 6, B: Nf6?? (" in done.stdout
    assert "Blunders" in done.stdout
    game = chess.pgn.read_game(io.StringIO((tmp_path / "out.pgn").read_text()))
    nodes = list(game.mainline())
    assert (game.errors, game.headers["Result"]) == ([], "1-0")
    assert all(node.eval() is not None for node in nodes[:-1])
    assert nodes[1].has_variation(chess.Move.from_uci("g1f3"))
    blunder, better = nodes[4].variations
    assert (blunder.nags, blunder.eval().white().mate()) == ({4}, 1)
    tree = cb.load(tmp_path / "out.pgn").tree()
    assert (tree.comments, "Mine." in tree[2].comments) == (["Before."], True)
    assert tree[5].comments == ["[%eval #1]", "Oh.", f"Blunder. {better.san()} was best."]
    cli("analyse", "out.pgn", "--depth", 3, "-o", "again.pgn")
    assert (tmp_path / "again.pgn").read_text() == (tmp_path / "out.pgn").read_text()


@pytest.mark.parametrize(("suffix", "own"), [("kifu", "\n**解析 0 "), ("csa", "\n'** ")])
def test_shogis_formats_get_their_own_evaluations(cli, tmp_path, suffix, own):
    (tmp_path / "in.kifu").write_text(SHOGI, encoding="utf-8")
    done = cli("analyse", "in.kifu", "--depth", 2, "-o", f"out.{suffix}", "--json")
    assert (done.stderr, json.loads(done.stdout)["first"]["blunders"]) == ("", 1)
    assert (tmp_path / f"out.{suffix}").read_text("utf-8").count(own) == 4
    tree = cb.load(tmp_path / f"out.{suffix}").tree()
    assert "私の" in "".join(tree[0].comments)
    assert evaluation(tree[3].comments)[0] < -300


@pytest.mark.parametrize("engine", ["builtin", "stockfish"])
def test_any_number_of_workers_gives_the_same(cli, tmp_path, engine):
    terms = "--nodes", 1000, "--engine", engine if engine == "builtin" else installed(engine)
    shuffle = "1. " + "Nf3 Nf6 Ng1 Ng8 Nc3 Nc6 Nb1 Nb8 a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 "
    (tmp_path / "in.pgn").write_text(f'[Event "?"]\n\n{shuffle} h3 h6 a4 a5 b4 b5 *\n\n{MATED}')
    for jobs in 1, 3:
        cli("analyse", "in.pgn", *terms, "-j", jobs, "-o", f"{jobs}.jsonl")
    assert (tmp_path / "1.jsonl").read_text() == (tmp_path / "3.jsonl").read_text()
    long, short = cb.read(tmp_path / "3.jsonl")
    assert [evaluation(n.comments) != (None, None) for n in long.tree()] == [True] * 28
    assert len(short.moves) == 7


def test_stockfish_analyses_what_it_can_and_no_game_is_lost(cli, tmp_path):
    (tmp_path / "a.kifu").write_text(SHOGI, encoding="utf-8")
    (tmp_path / "b.pgn").write_text(MATED)
    engine = "--engine", installed("stockfish"), "--option", "Hash=1", "--depth", 6
    done = cli("analyse", "a.kifu", "b.pgn", *engine, "-o", "out.pcn", "--json")
    assert (done.returncode, "does not play shogi" in done.stderr) == (1, True)
    assert json.loads(done.stdout)["faults"][-1]["move"] == "Nf6"
    assert [len(game.moves) for game in cb.read(tmp_path / "out.pcn")] == [4, 7]


def test_an_engine_that_crashes(cli, tmp_path):
    (tmp_path / "in.pgn").write_text(MATED)
    done = cli("analyse", "in.pgn", "--engine", fake(tmp_path, "sys.exit(3)"))
    assert (done.returncode, still_running(tmp_path)) == (1, [])
    assert "game 1, not analysed: Fake ended without answering (status 3)" in done.stderr


def test_a_position_gets_its_best_line(cli):
    done = cli("analyse", "-", "--depth", 2, input="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n")
    assert "#1 Ra8#" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["-o", "in.pgn"], "is one of the inputs"),
        (["-o", "out.usi"], "no place for analysis"),
        (["-o", "out.pgn", "--engine", "no-such-engine"], "cannot start"),
        (["-o", "nowhere/out.pgn"], "No such file"),
    ],
)
def test_refusals(cli, tmp_path, arguments, reason):
    (tmp_path / "in.pgn").write_text(MATED)
    done = cli("analyse", "in.pgn", "--depth", 1, *arguments)
    assert (done.returncode, reason in done.stderr) == (2, True)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("in.pgn", MATED)]


@pytest.mark.parametrize(
    ("had", "has", "style", "fault"),
    [
        (0, 30, "chess", None),
        (0, 70, "chess", "inaccuracy"),
        (0, 130, "chess", "mistake"),
        (0, 200, "chess", "blunder"),
        (0, 200, "shogi", "inaccuracy"),
        (900, 1500, "chess", None),
        (0, -300, "chess", None),
    ],
)
def test_a_fault_is_measured_in_expected_score(had, has, style, fault):
    best, played = map(cb.Action.parse, ["e7-e5", "a7-a5"])
    before, after = Evaluation("second", [best], had), Evaluation("first", [], has)
    styles = cb.Board.start(style).styles
    assert getattr(judge(before, played, after, styles)[1], "name", None) == fault
    assert judge(before, best, after, styles) == (0, None)


def test_a_long_game_needs_one_board_at_a_time():
    def boards():
        return sum(issubclass(type(each), cb.Board) for each in gc.get_objects())

    def stop(_):
        raise InterruptedError(boards())

    game, before = cb.loads("Nf3 Nf6 Ng1 Ng8 " * 500 + "*"), boards()
    with pytest.raises(InterruptedError) as stopped:
        next(evaluate([game], EngineConfig(nodes=1), 1, None, stop))
    assert stopped.value.args[0] - before <= 3


@pytest.mark.parametrize(
    "command",
    [
        ["analyse", "--depth=1"],
        ["convert"],
        ["convert", "--to=parquet"],
        ["find", "--player=nobody"],
        ["openings", "--player=nobody"],
    ],
    ids=" ".join,
)
def test_an_output_that_cannot_be_written_is_refused_before_the_work(cli, tmp_path, command):
    (tmp_path / "in.pgn").write_text(f'[Event "?"]\n\n1. e5 *\n\n{MATED}')
    done = cli(*command, "in.pgn", "-o", "nowhere/out.pgn")
    complaint = "crossboard: nowhere/out.pgn: No such file or directory\n"
    assert (done.returncode, done.stdout, done.stderr) == (2, "", complaint)


def test_an_empty_command_is_not_the_built_in_engine(cli, tmp_path):
    (tmp_path / "in.pgn").write_text(MATED)
    done = cli("analyse", "in.pgn", "--engine", "")
    assert (done.returncode, done.stderr) == (2, "crossboard: '' is not a command\n")


# It plays one of two moves that are legal throughout SHUFFLE, and may first say something.
SHUFFLE = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nc3 Nc6 *"
PAWN = "print({}'bestmove ' + ('a2a3', 'a7a6')[ply % 2], flush=True)"


def counting(tmp_path, said=""):
    command, script = fake(tmp_path, PAWN.format(said), has_child=True), tmp_path / "fake.py"
    counts = "    if line.startswith('position'): ply = max(len(line.split()) - 3, 0)\n"
    script.write_text(script.read_text().replace("sys.stdin:\n", f"sys.stdin:\n{counts}"))
    return command


def test_an_engine_that_gives_no_score_gives_no_figures(cli, tmp_path):
    arguments = "analyse", "-", "--engine", counting(tmp_path)
    text = cli(*arguments, input=SHUFFLE).stdout
    assert ("6 of 6 moves not judged" in text, "no faults" in text) == (True, False)
    assert text.splitlines()[-1].split() == ["Second", "3", "-", "-", "-", "-"]
    first = json.loads(cli(*arguments, "--json", input=SHUFFLE).stdout)["first"]
    assert (first["judged"], first["average_loss"], first["blunders"]) == (0, None, None)


def test_the_average_is_of_the_moves_that_have_scores(cli, tmp_path):
    command = counting(tmp_path, "'info score cp 20\\n' * (ply < 3) + ")
    first = json.loads(cli("analyse", "-", "--engine", command, "--json", input=SHUFFLE).stdout)[
        "first"
    ]
    assert (first["moves"], first["judged"], first["average_loss"]) == (3, 1, 40)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_worker_has_one_engine_and_leaves_none(tmp_path, jobs):
    games = [cb.loads(SHUFFLE) for _ in range(6)]
    done = list(
        evaluate(games, EngineConfig(counting(tmp_path), nodes=1), jobs, None, lambda _: None)
    )
    assert [each.failure for each in done] == [None] * 6
    assert len((tmp_path / "fake.py.pids").read_text().split()) <= 2 * jobs  # each has a child
    assert still_running(tmp_path) == []


def test_a_clusters_worker_does_not_keep_its_engine_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(engines, "_SECONDS_IDLE_ON_A_CLUSTER", 0)
    with engines.KeptEngines(EngineConfig(counting(tmp_path)), is_on_cluster=True).use():
        assert still_running(tmp_path)
    deadline = time.monotonic() + 60
    while still_running(tmp_path):
        assert time.monotonic() < deadline
        time.sleep(0.02)
