import json
import random
import subprocess
import sys
import time
from collections import Counter
from math import exp

import pytest
import torch
from msgspec.structs import replace

import crossboard as cb
from crossboard.kernel.native import COMPILED
from crossboard.learning import fitting, rounds, selfplay, sources, store
from crossboard.learning.starts import Starts
from crossboard.learning.targets import Targets, returns
from crossboard.search import network
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of

pytestmark = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")

# Its rook is said to be worth next to nothing, so there is plenty to learn.
MISJUDGED = (
    'name = "small"\nletter = "T"\ninherits = "minishogi"\n[weights.R]\nvalue = [-500, -500]'
)


def samples_of(setup, games, **more):
    names = [style.name for style in setup.styles]
    tasks = (
        selfplay.Task(0, (setup.feen(), *names), [], None, 100, 0, str(seed), **more)
        for seed in range(games)
    )
    return [sample for task in tasks for sample in selfplay.run(task).samples]


def targets_of(samples, setup):
    return Targets(samples, fitting.spread_of(setup), 10**6)


def score_of(feen, setup, net):
    board = cb.Board(feen, *setup.styles)
    evaluator = Evaluator(board._base.machine.state)
    evaluator.prepare(evaluation_tables_of(setup, net))
    return evaluator.evaluate() * (1 if board.turn == "first" else -1)


@pytest.mark.parametrize("game", ["chess/shogi", "xiangqi", "threecheck", "kingofthehill", "horde"])
def test_the_opponent_judges_as_the_fitted_model_does(game):
    setup = sources.usual_start(game, None, None)
    positions = targets_of(samples_of(setup, 4), setup)
    net = fitting.fit(setup, None, positions, 1, lambda _: None)
    feens = positions.feens[::5]
    for feen, lead in zip(feens, fitting.Model(setup, net)(feens)[0].tolist(), strict=True):
        assert score_of(feen, setup, net) == pytest.approx(lead, abs=3)


def test_a_fit_learns_what_the_terms_cannot_say():
    def is_won(feen):
        board = cb.Board(feen, "minishogi", "minishogi")
        ranks_apart = board.royal_square("first").rank - board.royal_square("second").rank
        return ranks_apart % 2 == (board.turn == "first")

    setup = sources.usual_start("minishogi", None, None)
    feens = targets_of(samples_of(setup, 60), setup).feens
    unseen, seen = feens[:200], feens[200:]
    plain = {feen: score_of(feen, setup, None) for feen in feens}
    leads = {feen: plain[feen] + 300 * is_won(feen) - 150 for feen in seen}
    taught = [
        selfplay.Sample([n], [feen], 1 / (1 + exp(-n / 300)), True) for feen, n in leads.items()
    ]
    net = fitting.fit(setup, None, targets_of(taught * 100, setup), 1, str)
    assert sum((score_of(feen, setup, net) > plain[feen]) == is_won(feen) for feen in unseen) > 170


def test_a_lead_that_only_the_results_show_is_learnt():
    setup = sources.usual_start("chess", "makruk", None)
    samples = [replace(each, score=0) for each in samples_of(setup, 20)]
    level = [replace(each, leads=[0] * len(each.leads)) for each in samples]
    positions = targets_of(level * 20, setup)
    net = fitting.fit(setup, None, positions, 1, str)
    assert net.terms[0]["chess K"]["value"][0] < -100


def test_a_fit_corrects_a_wrong_weight(load_style):
    load_style(MISJUDGED)
    setup = sources.usual_start("small", None, None)
    positions = targets_of(samples_of(setup, 300), setup)
    net = fitting.fit(setup, None, positions, 1, lambda _: None)
    assert sum(net.terms[0]["small R"]["value"]) > -900


@pytest.mark.parametrize(("score", "is_kept"), [(1, True), (0, False)])
def test_only_a_network_that_wins_its_match_is_kept(networks, monkeypatch, score, is_kept):
    def run(task):
        batch = selfplay.run(task)
        return replace(batch, scores=[score] * len(batch.scores))

    monkeypatch.setattr(rounds, "map_unordered", lambda _, tasks, *__: (run(t) for t in tasks))
    setup = sources.usual_start("minishogi", None, None)
    path = networks / network.file_name(setup)
    with store.opened(path.with_suffix("")) as games:
        training = rounds.Training(rounds.Terms(setup, 50, 0, [], None, 1, None), path, games, str)
        [done] = training.rounds(0.1)
    assert done.tally.games >= 40
    assert done.is_kept == is_kept == (network.network_for(setup) is not None)


def test_a_target_leans_towards_what_came_after():
    setup = sources.usual_start("chess", None, None)
    sample = selfplay.Sample([0, 0, 0, 9000], ["a", None, "c", "d"], 1)
    targets = targets_of([sample], setup)
    assert targets.feens == ["c", "a"]
    assert 1 > targets.latest()[0] > targets.latest()[1] > 0.5


@pytest.mark.parametrize("is_taught", [False, True])
def test_a_target_follows_the_model_s_later_judgement_unless_it_is_a_teacher_s(is_taught):
    targets = Targets([selfplay.Sample([0, 0], ["a", "b"], 0.5, is_taught)], 170, 10)
    targets.judged[0] = 0.9
    assert (targets.latest()[1] > 0.52) != is_taught


def test_returns_stay_within_their_games():
    chance, lengths, wanted = random.Random(1), [3, 0, 90, 1, 40], []
    values = [[chance.random() for _ in range(length)] for length in lengths]
    memories, scores = [0.4, 0.7, 0.92, 0.7, 0.9], [1, 0, 0.5, 0, 1]
    for game, memory, last in zip(values, memories, scores, strict=True):
        for value in game:
            wanted.append(last := memory * last + (1 - memory) * value)
    flat = [value for game in values for value in game]
    found = returns(*map(torch.tensor, (flat, memories, scores, lengths)))
    assert found.tolist() == pytest.approx(wanted, abs=1e-5)


def test_a_teacher_is_given_no_more_pieces_than_a_set_has():
    setup = sources.usual_start("chess", None, None)
    usual = Counter(cb.Board().pieces().values())
    with cb.Engine(options={"Hash": 1}) as engine:
        starts = Starts(setup, [], engine, may_add=False)
        armies = [
            Counter(starts.choose(random.Random(n)).root().pieces().values()) for n in range(40)
        ]
    assert all(army <= usual for army in armies) and any(army < usual for army in armies)


def test_starts_have_pieces_added_and_either_side_first():
    setup = sources.usual_start("shogi", "chess", None)
    with cb.Engine(options={"Hash": 1}) as engine:
        starts = Starts(setup, [], engine, may_add=True)
        roots = [starts.choose(random.Random(seed)).root() for seed in range(40)]
    assert {board.turn for board in roots} == {"first", "second"}
    assert any(cb.Position.parse(board.feen()).hands[1] for board in roots)
    assert min(len(board.pieces()) for board in roots) < len(
        cb.Board.start("chess", "shogi").pieces()
    )


def test_games_of_either_order_give_positions(tmp_path):
    games = []
    for styles in ("chess", "shogi"), ("shogi", "chess"), ("chess",):
        board = cb.Board.start(*styles)
        board.push(board.legal_moves()[0])
        games.append(cb.Game.from_board(board))
    cb.write(games, tmp_path / "games.jsonl")
    setup = sources.usual_start("shogi", "chess", None)
    feens = sources.positions_of([tmp_path / "games.jsonl"], setup, 0)
    assert [cb.Board(feen).styles for feen in feens] == [setup.styles] * 4
    with pytest.raises(cb.SetupError, match="has no position of xiangqi-9x10"):
        sources.positions_of(
            [tmp_path / "games.jsonl"], sources.usual_start("xiangqi", None, None), 0
        )


def test_a_teacher_must_give_scores():
    from crossboard.live.engine_config import EngineConfig

    setup = sources.usual_start("chess", None, None)
    assert samples_of(setup, 1, teacher=EngineConfig(depth=1))[0].is_taught
    with pytest.raises(cb.EngineError, match="no scores"):
        samples_of(setup, 1, teacher=EngineConfig("games:first_move"))


def test_a_killed_training_goes_on(cli, tmp_path, networks, load_style):
    load_style(MISJUDGED)
    terms = "train", "small", "--style-file", "style.toml", "--nodes", "100", "--json"
    command = [sys.executable, "-m", "crossboard", *terms, "--minutes", "10", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path) as running:
        try:
            while not list(networks.glob("small-5x5-*/*.games")):
                assert running.poll() is None
                time.sleep(0.1)
            rival = cli(*terms, "--minutes", 0.01)
        finally:
            running.kill()
    assert (rival.returncode, "another training is using" in rival.stderr) == (2, True)
    while "another training" in (done := cli(*terms, "--minutes", 0.01)).stderr:
        pass  # Its workers hold the lock until they have seen it die.
    before = int(done.stderr.split("going on from ")[1].split()[0].replace(",", ""))
    assert json.loads(done.stdout)["games"] > before > 0

    (damaged := min(networks.glob("*/*.games"))).write_bytes(b"not games")
    assert f"{damaged} is damaged" in cli(*terms).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--minutes", "nan"], "must be a number"),
        (["--option", "Hash=1"], "the program that --engine names"),
        (["--position", "4k3/8/8/8/8/8/8/4K3 w - - 0 1"], "nothing to learn"),
        (["makruk", "--position", "4k3/p7/8/8/8/8/P7/S'3K3 / C/m"], "the other style's pieces"),
    ],
)
def test_what_cannot_work_is_refused_at_once(cli, arguments, message):
    done = cli("train", "chess", *arguments)
    assert (done.returncode, message in done.stderr) == (2, True)
