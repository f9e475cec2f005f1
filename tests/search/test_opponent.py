import _thread
import gc
import random
import threading
import weakref

import pytest

import crossboard as cb
from crossboard.kernel.native import COMPILED
from crossboard.search.levels import LEVELS
from crossboard.search.opponent import Limit, Opponent
from crossboard.styles import registry

compiled_only = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
MIXED = [("chess", "shogi"), ("xiangqi", "makruk"), ("ogi", "xiangqi"), ("atomic", "shogi")]
GAMES = [
    *(tuple(s.name for s in registry.game_named(name)) for name in registry.style_names()),
    *MIXED,
]


def search(board, limit=None, opponent=None, **options):
    limit = limit or Limit(nodes=5000)
    return (opponent or Opponent(1)).search(board._base, limit, **options)


def after(board, moves):
    board = board.copy()
    for move in moves.split() if isinstance(moves, str) else moves:
        board.push(move)
    return board


@pytest.mark.parametrize("styles", GAMES, ids="/".join)
def test_every_line_is_legal_in_every_game(styles):
    board, opponent, rng = cb.Board.start(*styles), Opponent(1), random.Random(1)
    while not board.outcome() and board.ply < (120 if COMPILED else 6):
        before = board.feen(), board.moves
        found = search(board, Limit(nodes=300), opponent, lines=2)
        assert (board.feen(), board.moves) == before
        for variation in found:
            after(board, variation.moves)
            assert (variation.points is None) != (variation.mate is None)
        board.push(found[0].moves[0] if board.ply % 3 else rng.choice(board.legal_moves()))


@compiled_only
@pytest.mark.parametrize("styles", GAMES, ids="/".join)
def test_it_beats_random_play_in_every_game(styles):
    board, opponent, rng = cb.Board.start(*styles), Opponent(1), random.Random(2)
    while not (outcome := board.outcome()) and board.ply < 400:
        if board.turn == "first":
            board.push(rng.choice(board.legal_moves()))
        else:
            board.push(search(board, Limit(nodes=2000), opponent)[0].moves[0])
    assert outcome and outcome.winner == "second"


def test_a_limit_of_nodes_gives_the_same_lines_again():
    board, opponent = cb.Board.start("chess", "shogi"), Opponent(1)

    def lines():
        found = search(board, Limit(nodes=3000), opponent, lines=3)
        return [(each.moves, each.points, each.depth, each.nodes) for each in found]

    first = lines()
    search(cb.Board.start("xiangqi"), opponent=opponent)
    assert lines() == first
    opponent.new_game()
    assert lines() == first
    assert first[0][3] == 3000


def test_lines_are_distinct_and_best_first():
    found = search(cb.Board("7k/6pp/8/3r1n2/4P3/8/PP6/K5R1 w - - 0 1"), Limit(depth=3), lines=3)
    assert str(found[0].moves[0]) == "e4+d5"
    assert len({each.moves[0] for each in found}) == 3
    assert found[0].points > found[1].points >= found[2].points


def test_only_limits_the_first_move():
    board = cb.Board()
    only = [board.parse_move("a3"), board.parse_move("h4")]
    assert {each.moves[0] for each in search(board, lines=5, only=only)} == set(only)


def test_no_move_gives_no_line():
    assert search(after(cb.Board(), "f3 e5 g4 Qh4")) == []


def test_progress_is_told_at_each_depth():
    depths = []
    search(cb.Board(), Limit(depth=4), on_progress=lambda found: depths.append(found[0].depth))
    assert depths == [1, 2, 3, 4]


@pytest.mark.parametrize("limit", [Limit(nodes=0), Limit(seconds=0), Limit(depth=0)])
def test_the_least_limit_still_gives_a_move(limit):
    assert search(cb.Board(), limit)[0].moves[0] in cb.Board().legal_moves()


def test_another_thread_can_stop_it():
    stop = threading.Event()
    threading.Timer(0.05, stop.set).start()
    assert search(cb.Board.start("shogi"), Limit(), stop=stop)
    assert stop.is_set()


def test_ctrl_c_is_heard_and_leaves_it_usable():
    opponent = Opponent(1)
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(cb.Board.start("shogi"), Limit(mate=50), opponent)
    assert search(cb.Board(), Limit(depth=2), opponent)[0].depth == 2


def test_a_search_within_a_search_is_refused():
    opponent = Opponent(1)
    with pytest.raises(RuntimeError, match="searching already"):
        search(cb.Board(), None, opponent, on_progress=lambda _: search(cb.Board(), None, opponent))


@pytest.mark.parametrize("options", [{"level": 0}, {"level": 11}, {"hash_megabytes": 0}])
def test_bad_settings_are_refused(options):
    with pytest.raises(ValueError, match="from 1 to"):
        Opponent(**options)


@compiled_only
def test_a_higher_level_beats_a_lower():
    winners = []
    for low in LEVELS[:4]:
        board, players = cb.Board(), {"first": Opponent(1, low), "second": Opponent(1, low + 3)}
        while not (outcome := board.outcome()):
            board.push(search(board, Limit(), players[board.turn])[0].moves[0])
        winners.append(outcome.winner)
    assert winners.count("second") >= 3


# Mates


@pytest.mark.parametrize(
    ("position", "length"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", 2),  # a quiet sacrifice, and zugzwang
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - - 0 1", 2),
        ("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1", 1),
        ("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1", 2),
    ],
)
def test_the_shortest_mate_is_found_and_played_out(position, length):
    board = cb.Board(position)
    found = search(board, Limit(mate=4))[0]
    assert (found.mate, len(found.moves)) == (length, 2 * length - 1)
    assert after(board, found.moves).outcome().winner == "first"
    if length > 1:
        assert search(board, Limit(mate=length - 1))[0].mate is None


def test_tsume_allows_only_checks():
    with_king = cb.Board("8k/9/9/7G1/9/9/9/9/K8 b G 1")
    assert search(with_king, Limit(mate=2))[0].mate == 2
    assert search(cb.Board("8k/9/9/7G1/9/9/9/9/9 b G 1"), Limit(mate=2))[0].mate is None


def test_a_pawn_is_not_dropped_to_mate():
    board = cb.Board("7nk/9/7G1/9/9/9/9/9/9 b P 1")
    assert search(board, Limit(mate=1))[0].mate is None
    assert search(cb.Board("7nk/9/7G1/9/9/9/9/9/9 b L 1"), Limit(mate=1))[0].mate == 1


def test_being_mated_is_a_negative_count():
    assert search(cb.Board("k7/8/1K6/8/8/8/8/7R b - - 0 1"), Limit(depth=4))[0].mate == -1


@compiled_only
def test_mates_agree_with_a_plain_search():
    def mates(board, left):
        if not (moves := board.legal_moves()):
            return board.outcome().winner == board.turn
        return any(loses(after(board, [move]), left - 1) for move in moves)

    def loses(board, left):
        if not (moves := board.legal_moves()):
            return board.outcome().winner not in ("none", board.turn)
        return left > 0 and all(mates(after(board, [move]), left) for move in moves)

    rng, opponent, found = random.Random(3), Opponent(1), 0
    for name in "minishogi", "antichess", "threecheck", "atomic", "racingkings":
        board = cb.Board.start(name)
        while not board.outcome() and board.ply < 200:
            board.push(rng.choice(board.legal_moves()))
        for _ in range(4):
            board.pop()
            is_found = search(board, Limit(mate=2), opponent)[0].mate in (1, 2)
            assert is_found == mates(board, 2), board
            found += is_found
    assert found >= 5


# The rules that end a game


@pytest.mark.parametrize(
    ("style", "position", "moves"),
    [
        ("kingofthehill", "7k/8/8/8/8/8/3K4/n7 w - - 0 1", 2),
        ("racingkings", "8/8/K7/8/8/8/8/7k w - - 0 1", 2),
        ("atomic", "3qk3/8/8/8/8/8/8/3RK3 w - - 0 1", 1),
        ("antichess", "7r/8/8/8/8/8/8/R7 w - - 0 1", 1),
        ("xiangqi", "3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1", 1),
    ],
)
def test_it_plays_for_each_style_s_own_win(style, position, moves):
    assert search(cb.Board(position, style, style), Limit(depth=5))[0].mate == moves


def test_it_saves_a_lost_game_by_perpetual_check_in_chess():
    found = search(cb.Board("6k1/6p1/8/7Q/8/1q6/rr4PP/7K w - - 0 1"), Limit(depth=7))[0]
    assert found.points == 0


def test_it_gives_up_a_perpetual_check_in_shogi():
    board = cb.Board("8k/9/9/9/9/9/9/9/K6R1 b 4g4s 1")
    board = after(board, "2i1i 1a2a 1i2i 2a1a 2i1i 1a2a 1i2i 2a1a")
    check = board.parse_move("2i1i")
    assert search(board, Limit(depth=3), only=[check])[0].points < -10_000
    assert search(board, Limit(depth=3))[0].moves[0] != check


def test_it_gives_up_a_perpetual_chase_in_xiangqi():
    board = cb.Board("3k4r/8r/9/c8/9/9/9/9/1R7/4K4 w - - 0 1", "xiangqi", "xiangqi")
    board = after(board, "b2-a2 a7-b7 a2-b2 b7-a7")
    chase = board.parse_move("b2-a2")
    assert search(board, Limit(depth=3), only=[chase])[0].points < -10_000
    assert search(board, Limit(depth=3))[0].moves[0] != chase


def test_a_lead_is_nothing_when_the_move_limit_is_at_hand():
    assert search(cb.Board("7k/8/8/8/8/8/8/KQ6 w - - 98 90"), Limit(depth=4))[0].points == 0


@compiled_only
@pytest.mark.parametrize(
    ("style", "position"),
    [
        ("chess", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"),
        ("chess", "8/8/8/4k3/8/8/8/KBB5 w - - 0 1"),
        ("xiangqi", "3aka3/9/9/9/9/9/9/9/9/R2K5 w - - 0 1"),
    ],
)
def test_it_wins_a_plain_ending(style, position):
    board, opponent = cb.Board(position, style, style), Opponent(1)
    while not (outcome := board.outcome(claim=True)):
        board.push(search(board, Limit(nodes=10_000), opponent)[0].moves[0])
    assert outcome.winner == "first"


def test_a_search_with_no_time_left_still_looks_at_the_moves():
    board = cb.Board("3qk3/8/8/3p4/8/1b6/8/3QK3 w - - 0 1")
    [found] = search(board, Limit(seconds=1e-9))
    assert (board.name_move(found.moves[0]), found.depth > 0) == ("Qxb3", True)


def test_preparing_changes_no_result():
    board, opponent = cb.Board.start("xiangqi", "shogi"), Opponent(1)
    opponent.prepare(board._base)
    [prepared], [fresh] = search(board, opponent=opponent), search(board)
    assert (prepared.moves, prepared.points) == (fresh.moves, fresh.points)


def test_a_search_for_a_mate_that_runs_out_of_nodes_still_gives_a_searched_move():
    board = cb.Board("3qk3/5p2/8/3p4/8/1b6/8/3QK3 w - - 0 1")
    [found] = search(board, Limit(mate=20, nodes=500))
    assert (board.name_move(found.moves[0]), found.depth, found.mate) == ("Qxb3", 1, None)


@pytest.mark.parametrize("style", ["chess", "shogi"])
def test_threads_share_the_work_and_all_stop(style):
    board, before = cb.Board.start(style), threading.active_count()
    opponent = Opponent(1, threads=3)
    for _ in range(10):
        [found] = search(board, Limit(depth=4), opponent)
        assert board.is_legal(found.moves[0])
        assert threading.active_count() == before
        board.push(found.moves[0])
    [found] = search(board, Limit(nodes=20_000), opponent)
    assert found.nodes > opponent._stack.nodes


def test_threads_stop_when_a_report_raises():
    def fail(_):
        raise KeyError

    before = threading.active_count()
    with pytest.raises(KeyError):
        Opponent(1, threads=2).search(cb.Board()._base, Limit(), on_progress=fail)
    assert threading.active_count() == before


def test_an_opponent_s_memory_does_not_wait_for_the_cycle_collector():
    gc.disable()
    try:
        opponent = Opponent(1)
        opponent.search(cb.Board()._base, Limit(nodes=500))
        seen = weakref.ref(opponent)
        del opponent
        assert seen() is None
    finally:
        gc.enable()
