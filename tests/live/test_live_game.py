"""A live game, on a clock that the test turns."""

import pytest

import crossboard as cb
from crossboard.live.game import Computer, LiveGame
from crossboard.live.typed import meanings


class Now:
    seconds = 0

    def __call__(self):
        return self.seconds


def live(game=None, computer=None, untimed_plies=0, **terms):
    now, game = Now(), game or cb.Match.start(**terms).record
    return LiveGame(game, [computer] if computer else [], now, untimed_plies), now


def reply(game):
    return game.follow(Computer(cb.Engine(options={"Hash": 1}), nodes=50).think(game.match))


def test_leaving_refunds_no_time():
    game, now = live(time="1m")
    now.seconds = 25
    saved = cb.loads(cb.dumps(game.record(is_leaving=True)))
    assert cb.check(saved, strict=True).valid
    game, now = live(saved)
    now.seconds = 5
    game.play("e4")
    assert game.record().moves == [("e2-e4", 30)]
    assert "thinking_seconds" not in game.record().meta


def test_untimed_plies_take_no_time():
    game, now = live(time="1m", untimed_plies=2)
    for move in "e4", "e5":
        now.seconds += 100
        assert not game.is_clock_running and not game.check_flag()
        game.play(move)
    now.seconds += 61
    assert game.check_flag()
    assert game.record().moves == [("e2-e4", 0), ("e7-e5", 0)]


@pytest.mark.parametrize(("side", "ply"), [("first", 2), ("second", 1)])
def test_a_side_takes_back_its_own_last_move(side, ply):
    game, now = live(time="1m")
    assert not game.plies_to_take_back(side)
    for move in "e4", "e5", "Nf3":
        now.seconds += 5
        game.play(move)
    game.take_back(side)
    assert (game.ply, game.match.turn, game.elapsed()) == (ply, side, 0)


def test_an_increment_alone_leaves_time_for_the_first_move():
    game, now = live(time="0+5")
    now.seconds = 4
    assert not game.check_flag()
    game.play("e4")
    assert game.match.time_left() == {"first": 6, "second": 5}


@pytest.mark.parametrize("deed", ["resign", "offer_draw", "accept_draw", "claim_draw", "declare"])
def test_nothing_is_done_after_the_flag(deed):
    game, now = live(time="1m")
    now.seconds = 61
    getattr(game, deed)()
    assert game.match.outcome.status == "time_limit"


def test_undo_takes_back_the_computers_reply_too():
    game, _ = live(computer="second")
    game.play("e4")
    assert game.is_computers_turn
    assert reply(game)
    game.resign()
    game.undo()
    assert game.match.board.ply == 2
    game.undo()
    assert (game.match.board.ply, game.is_computers_turn) == (0, False)


@pytest.mark.parametrize(
    ("position", "status"),
    [
        ("4k3/8/8/8/8/8/PPPP4/RQ2K3 w - - 0 1", "agreement"),
        ("4k3/pp6/8/8/8/8/PP6/4K3 w - - 0 1", None),
    ],
)
def test_the_computer_takes_a_draw_only_when_it_is_worse(position, status):
    game, _ = live(computer="second", position=position)
    game.offer_draw()
    game.play("a3")
    reply(game)
    assert (game.record().status, game.match.draw_offered_by) == (status, None)


SHOGI = "4k4/9/9/4P4/9/9/9/9/4K4 b G 1"


@pytest.mark.parametrize(
    ("position", "texts", "meant"),
    [
        ("xiangqi", "b3c3 B3-C3 b3xc3 C8.7", "b3-c3"),
        ("xiangqi", "b3b10 b3+b10 b3b10+", "b3+b10"),
        (SHOGI, "e6-e7 e6e7 5d5c ５三歩", "e6-e7 e6-e7=+P"),
        (SHOGI, "e6e7+ e6-e7=+P 5d5c+ ５三歩成", "e6-e7=+P"),
        (SHOGI, "e6-e7= 5d5c= ５三歩不成", "e6-e7"),
        (SHOGI, "G*5e G*e5", "G*e5"),
        ("chess", "e4 e2e4 e2-e4", "e2-e4"),
    ],
)
def test_what_a_typed_move_means(position, texts, meant):
    board = cb.Board(position) if "/" in position else cb.Board.start(position)
    for text in texts.split():
        assert " ".join(map(str, meanings(board, text))) == meant, text


@pytest.mark.parametrize("text", ["b2c2", "b2-c2", "a0a1"])
def test_xiangqis_ranks_count_from_1(text):
    with pytest.raises(cb.CrossboardError, match=r"no piece on b2|not a move"):
        meanings(cb.Board.start("xiangqi"), text)
