import random
from itertools import combinations_with_replacement

import pytest
from games import FIVE
from msgspec.structs import replace

import crossboard as cb
from crossboard.errors import NetworkWarning
from crossboard.search import network
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.network_layout import name_of

SHIPPED = [pair for pair in combinations_with_replacement(FIVE, 2) if pair != ("ogi", "ogi")]


def by_chance(setup, width=64):
    """A network whose every row tells in the score."""
    tables, chance = evaluation_tables_of(setup), random.Random(1)
    terms = [{name: {} for name in names} for names in tables.layout.names]
    for kind in tables.kinds.values():
        terms[tables.layout.army[kind.side]][name_of(kind)] = {"value": (round(kind.value), 100)}
    size = len(terms) * tables.layout.table_size * width
    rows = chance.randbytes(size).translate(bytes((byte % 31 - 14) % 256 for byte in range(256)))
    outputs = [[chance.randint(-300, 300) for _ in range(4 * width)] for _ in terms]
    names = network.game_name(setup), network.rules_digest(setup)
    return network.Network(*names, width, terms, rows, outputs, 0)


def evaluator_of(board, net):
    evaluator = Evaluator(board._base.machine.state)
    evaluator.prepare(evaluation_tables_of(board._base.setup, net))
    return evaluator


def points(board, **options):
    with cb.Engine(options=options) as engine:
        return engine.analyse(board, depth=1)[0].points


@pytest.mark.parametrize(
    "game",
    [
        *("chess/shogi", "shogi/chess", "xiangqi/makruk", "crazyhouse", "atomic", "threecheck"),
        *("kingofthehill", "horde", "sittuyin", "antichess", "janggi"),
    ],
)
def test_updating_gives_what_starting_afresh_does(game):
    board, chance = cb.Board.start(*game.split("/")), random.Random(2)
    net = by_chance(board._base.setup)
    kept, scores = evaluator_of(board, net), set()
    for _ in range(120):
        if board.outcome() or (board.ply and chance.random() < 0.2):
            board.pop()
        else:
            captures = [move for move in board.legal_moves() if board.is_capture(move)]
            board.push(chance.choice(board.legal_moves() + 5 * captures))
        scores.add(score := kept.evaluate())
        assert score == evaluator_of(board, net).evaluate()
    assert len(scores) > 40


@pytest.mark.parametrize(
    ("style", "one", "other"),
    [
        ("shogi", "4k4/9/9/9/9/9/9/9/4K4 b 2P 1", "4k4/9/9/9/9/9/9/9/4K4 b 3P 1"),
        (
            "threecheck",
            "4k3/p7/8/8/8/8/P7/4K3 w - - 3+3 0 1",
            "4k3/p7/8/8/8/8/P7/4K3 w - - 2+3 0 1",
        ),
    ],
)
def test_hands_and_checks_are_inputs(style, one, other):
    boards = [cb.Board(fen, style, style) for fen in (one, other)]
    net = by_chance(boards[0]._base.setup)
    assert len({evaluator_of(board, net).evaluate() for board in boards}) == 2


def test_one_network_serves_either_side_first():
    from crossboard.learning.starts import turned_round

    board, chance = cb.Board.start("chess", "shogi"), random.Random(3)
    net = by_chance(board._base.setup)
    while board.ply < 60:
        board.push(chance.choice(board.legal_moves()))
        turned = cb.Board(str(turned_round(cb.Position.parse(board.feen()))), "shogi", "chess")
        assert evaluator_of(board, net).evaluate() == evaluator_of(turned, net).evaluate()


@pytest.mark.parametrize("pair", SHIPPED, ids="/".join)
def test_each_shipped_network_is_used_and_knows_a_piece_more_is_good(pair):
    for styles in {pair, pair[::-1]}:
        board = cb.Board.start(*styles, fair=True)
        net = network.network_for(board._base.setup)
        assert evaluation_tables_of(board._base.setup, net).network is net is not None
        before = evaluator_of(board, net).evaluate()
        board.set_piece_at("d4", "R")
        assert evaluator_of(board, net).evaluate() > before + 150


def test_the_shipped_networks_are_small():
    assert 0 < sum(path.stat().st_size for path in network.SHIPPED.iterdir()) < 10_000_000


def test_the_user_s_network_comes_first_and_evalfile_before_that(networks, tmp_path):
    board = cb.Board.start("shogi")
    shipped, plain = points(board), points(board, EvalFile="none")
    networks.mkdir()
    own = networks / network.file_name(board._base.setup)
    own.write_bytes(by_chance(board._base.setup).encoded())
    assert len({shipped, plain, points(board)}) == 3
    assert points(board, EvalFile=str(network.SHIPPED / own.name)) == shipped


def test_a_board_of_another_size_and_a_foreign_piece_have_none():
    for feen in "4k4/9/9/9/9/4K3R / C/c", "4k3/p7/8/8/8/8/P7/S'3K3 / C/m":
        assert points(cb.Board(feen)) == points(cb.Board(feen), EvalFile="none")


def test_only_rules_change_the_digest(load_style, networks):
    def board_of(more):
        load_style(f'name = "mine"\nletter = "T"\ninherits = "minishogi"\n{more}')
        return cb.Board.start("mine")

    board = board_of("")
    networks.mkdir()
    (path := networks / network.file_name(board._base.setup)).write_bytes(
        by_chance(board._base.setup).encoded()
    )
    learnt = points(board)
    assert points(board_of('about = "Mine."\n[pieces.G]\nname = "general"')) == learnt
    changed = board_of('[pieces.G]\nmoves = "K"')
    with pytest.warns(NetworkWarning, match="other rules"):
        assert points(changed) == points(changed, EvalFile="none")
    with pytest.raises(cb.EngineError, match="trained for other rules of mine-5x5"):
        points(changed, EvalFile=str(path))


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda net: b"", "is not a network"),
        (lambda net: net.encoded()[:-9], "is damaged"),
        (lambda net: net.encoded() + b"\n", "is damaged"),
        (lambda net: net.encoded()[:900] + b"????" + net.encoded()[904:], "is damaged"),
        (lambda net: net.encoded().replace(b"network 1", b"network 2", 1), "needs a later"),
        (lambda net: replace(net, rows=net.rows[1:]).encoded(), "is damaged"),
        (lambda net: replace(net, width=48).encoded(), "is damaged"),
        (lambda net: replace(net, terms=[{}]).encoded(), "is damaged"),
        (lambda net: replace(net, outputs=[[9999] * 256]).encoded(), "is damaged"),
        (lambda net: replace(net, game="shogi-9x9").encoded(), "for shogi-9x9, not for minishogi"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, spoil, message):
    board, path = cb.Board.start("minishogi"), tmp_path / "bad.network"
    path.write_bytes(spoil(by_chance(board._base.setup)))
    with pytest.raises(cb.EngineError, match=message):
        points(board, EvalFile=str(path))


def test_the_engine_names_a_missing_file_as_it_was_typed_and_still_answers(cli):
    said = cli("engine", input="uci\nsetoption name EvalFile value My Net\ngo depth 1\n").stdout
    assert "error: My Net cannot be read" in said
    assert said.splitlines()[-1].startswith("bestmove")


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_game_of_many_kinds_stays_within_the_search_s_tables():
    """This runs on the build that checks every index too."""
    board = cb.Board.start("cannonshogi")
    with cb.Engine(options={"Hash": 1}) as engine:
        while board.ply < 30 and not board.outcome():
            board.push(engine.play(board, nodes=300).action)
    assert board.ply > 10
