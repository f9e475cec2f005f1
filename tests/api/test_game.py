"""Loading, writing, replaying and drawing a game."""

from io import BytesIO
from pathlib import Path

import pytest
from games import FIVE, random_game

import crossboard as cb
from crossboard.present.replay import replay_of

EXAMPLES = Path(__file__).parents[2] / "examples"


def chess(moves, **keys):
    return cb.Game(cb.Board.start().feen(), moves=[(move, 0.0) for move in moves.split()], **keys)


def test_a_path_a_stream_a_text_and_bytes_give_one_game():
    path = EXAMPLES / "chess-shogi.pcn"
    data = path.read_bytes()
    games = [cb.load(path), cb.load(str(path)), cb.load(BytesIO(data))]
    games += [cb.loads(data), cb.loads(data.decode())]
    assert {cb.dumps(game) for game in games} == {data.decode()}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[]", "no game"),
        ('{"setup": "k/K / U/u"}\n' * 2, "more than one"),
        ('{"setup": ', "line 1"),
    ],
)
def test_loads_wants_one_whole_game(text, reason):
    with pytest.raises(cb.RecordError, match=reason):
        cb.loads(text)


def test_read_yields_a_broken_game_between_the_others():
    line = cb.dumps(chess("e2-e4"), "jsonl")
    games = cb.read(BytesIO(f'{line}{{"setup": 5}}\n{line}'.encode()))
    assert [(game.index, cb.check(game).valid) for game in games] == [
        (0, True),
        (1, False),
        (2, True),
    ]


def test_dumps_says_what_a_format_cannot_hold():
    with pytest.warns(cb.ConversionWarning, match="no place for"):
        assert "7g7f" in cb.dumps(cb.load(EXAMPLES / "shogi.pcn"), "usi")
    with pytest.raises(cb.ConversionError):
        cb.dumps(cb.load(EXAMPLES / "chess.pcn"), "kif")


@pytest.mark.parametrize("first", FIVE)
@pytest.mark.parametrize("second", FIVE)
def test_replay_board_and_story_agree_with_the_referee(first, second):
    game = random_game(first, second, plies=30, timed=True)
    game.sides["second"]["periods"] = [{"time": 20}, {"time": 10, "moves": 1}]
    report, plies = cb.check(game), list(game.replay())
    assert (plies[-1].position, plies[-1].clocks) == (report.position, report.clocks)
    assert (game.board().feen(), game.board(7).feen()) == (report.position, plies[6].position)
    assert [frame.scene.feen for frame in replay_of(game).frames[1:]] == [
        ply.position for ply in plies
    ]
    board = game.board(0)
    for ply in plies:
        assert board.push(board.parse_move(ply.name)).action == ply.action


def test_a_ply_tells_what_it_took_and_what_that_became():
    game = cb.Game("2k/3/q2/R2/1K1 / O/c", moves=[("a2+a3", 1.5)])
    (ply,) = game.replay()
    assert (ply.number, ply.side, ply.seconds) == (1, "first", 1.5)
    assert list(map(str, (ply.actor, ply.captured, ply.held))) == ["OGI:R", "chess:q", "OGI:P"]


def test_a_replay_goes_as_far_as_the_fault_and_then_raises():
    game = chess("e2-e4 e7-e4")
    plies = game.replay()
    assert next(plies).name == "e4"
    with pytest.raises(cb.IllegalMoveError) as refusal:
        next(plies)
    assert (refusal.value.code, refusal.value.ply) == ("illegal-move", 2)
    assert game.board(1).turn == "second"
    with pytest.raises(cb.IllegalMoveError):
        game.board()


@pytest.mark.parametrize(
    ("setup", "error"), [("kk1/3/K2 / C/c", cb.SetupError), ("nonsense", cb.RecordError)]
)
def test_a_bad_setup_has_no_replay_and_no_board(setup, error):
    with pytest.raises(error):
        list(cb.Game(setup).replay())
    with pytest.raises(error):
        cb.Game(setup).board()


def test_a_false_result_does_not_stop_a_replay():
    assert len(list(chess("e2-e4", status=cb.Status.CHECKMATE).replay())) == 1


@pytest.mark.parametrize("ply", [-1, 2])
def test_a_ply_that_is_not_there_has_no_board(ply):
    with pytest.raises(IndexError, match="has 1 plies"):
        chess("e2-e4").board(ply)


def test_an_unknown_style_is_replayed_mechanically():
    (ply,) = cb.Game("a/1/A / U/u", moves=[("a1+a3", 0.0)]).replay()
    assert (ply.position, ply.name, ply.actor) == ("A/1/1 a/ u/U", "a1+a3", None)


def test_a_tree_is_a_copy_until_it_is_set_and_then_survives_the_file():
    game = chess("e2-e4 e7-e5")
    tree = game.tree()
    tree[1].comments.append("Solid.")
    tree[1].variations.append(cb.Line([cb.Node("c7-c5")]))
    assert game.tree()[1].comments == []
    game.set_tree(tree)
    for kind in "pcn", "pgn":
        reply = cb.loads(cb.dumps(game, kind)).tree()[1]
        assert (reply.comments, reply.variations[0][0].action) == (["Solid."], "c7-c5")


def test_a_story_has_evaluations_in_place_of_commands():
    replay = replay_of(cb.loads("1. e4 {[%eval 0.31] [%cal Ge2e4] Best.} e5 {[%eval #-2]} *"))
    notes = [(frame.evaluation, frame.comments) for frame in replay.frames[1:]]
    assert notes == [("+0.3", ["Best."]), ("#-2", [])]


def test_a_story_tells_a_fault_from_a_loss():
    faulty = replay_of(chess("e2-e4 d2-d4")).frames[-1]
    assert faulty.fault.startswith("second (chess) has no piece on d2")
    assert not faulty.loses
    assert replay_of(cb.load(EXAMPLES / "loss-on-time.pcn")).frames[-1].loses


def test_a_game_that_cannot_be_drawn_says_so():
    game = cb.Game("k1/2//2/K1 / U/u")
    assert "layers cannot be drawn" in game.html()
    with pytest.raises(cb.ConversionError, match="layers cannot be drawn"):
        game.gif()


def test_games_boards_and_pieces_draw_themselves_in_a_notebook():
    game = cb.load(EXAMPLES / "shogi-drop.pcn")
    assert game._repr_html_().startswith("<iframe")
    assert game.board()._repr_svg_().startswith("<svg")
    assert 'width="120" height="120"' in cb.Actor.parse("shogi:+p")._repr_svg_()
    assert game.meta["name"] in game.html()
    assert game.gif(size=100).startswith(b"GIF89a")
