from io import BytesIO
from pathlib import Path

import pytest
from games import random_game

import crossboard as cb
from crossboard.formats import writing
from crossboard.formats.shogi import clocks, starts
from crossboard.record.lines import Line, Node
from crossboard.referee.check import check

TEXT = (Path(__file__).parent.parent / "fixtures" / "game.kif").read_text(encoding="utf-8")
OPENING = "手合割：平手\n1 ７六歩(77)\n2 ３四歩(33)\n"
ENTERED = "LNSGKGSNL/1R5B1/P8/9/9/9/9/9/4k4 b 9P 1"


def read(text, encoding="utf-8"):
    return list(cb.read(BytesIO(text.encode(encoding))))


def faults(game):
    return [(problem.severity, problem.code, problem.ply) for problem in game.problems]


def test_a_whole_game():
    game = cb.loads(TEXT)
    main = game.tree()
    assert (game.status, game.winner, game.meta["ending"]) == ("resignation", "first", "投了")
    assert game.meta["started_at"] == "2025-01-27T15:00:00"
    assert game.meta["kif_tags"]["戦型"] == "筋違い角"
    assert game.sides["second"]["name"] == "乙"
    assert game.sides["first"]["periods"] == [{"time": 60}, {"time": 30, "moves": 1}]
    assert game.moves[2] == ("b2+h8=+B", 70)
    assert (main[2].comments, main[2].extra) == (["角交換"], {"bookmarks": ["急所"]})
    assert main[3].variations[0][1].variations[0][0].action == "c1-b2"
    assert cb.dumps(game, "kif") == TEXT


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig", "utf-16"])
def test_as_people_save_it(encoding):
    text = "2025 練習の棋譜\n\n" + TEXT.replace("\n", " \u3000\r\n\r\n")
    assert read(text * 2, encoding) == [cb.loads(TEXT)] * 2


@pytest.mark.parametrize("start", ["", "先手：甲\n", "手合割：平手\n", "手数----指手--\n"])
def test_games_follow_one_another(start):
    games = read(f"{start}1 ７六歩(77)\n2 ３四歩(33)\n" * 3)
    assert [(len(game.moves), game.problems) for game in games] == [(2, ())] * 3


def test_a_header_after_the_moves_is_no_new_game():
    assert cb.loads(OPENING + "3 投了\n備考：なし\n").meta["kif_tags"] == {"備考": "なし"}


@pytest.mark.parametrize(
    ("ending", "status", "winner"),
    [
        ("3 投了", "resignation", "second"),
        ("3 投了\nまで2手で先手の勝ち", "resignation", "first"),
        ("3 切れ負け", "time_limit", "second"),
        ("3 Time-up", "time_limit", "second"),
        ("3 反則勝ち", "illegal_move", "first"),
        ("3 反則負け", "illegal_move", "second"),
        ("3 不戦勝", None, "first"),
        ("3 持将棋", None, "none"),
        ("3 最大手数", "move_limit", "none"),
        ("3 封じ手", None, None),
        ("まで2手で後手の勝ち", None, "second"),
        ("まで2手で時間切れにより後手の勝ち", "time_limit", "second"),
        ("まで2手で先手の時間切れ", "time_limit", "second"),
        ("まで2手で先手の反則負け", "illegal_move", "second"),
        ("", None, None),
    ],
)
def test_endings(ending, status, winner):
    game = cb.loads(OPENING + ending)
    for each in game, cb.loads(cb.dumps(game, "kif")):
        assert (each.status, each.winner, each.problems) == (status, winner, ())


@pytest.mark.parametrize(
    ("word", "winner"), [("詰み", None), ("千日手", "none"), ("入玉勝ち", "first")]
)
def test_an_ending_that_the_board_does_not_bear_out(word, winner):
    game = cb.loads(f"{OPENING}3 {word}")
    assert (game.status, game.winner, faults(game)) == (None, winner, [("warning", "status", None)])
    assert check(game).valid
    assert cb.loads(cb.dumps(game, "kif")) == game


@pytest.mark.parametrize("to", ["kif", "ki2", "csa"])
@pytest.mark.parametrize(("rule", "winner"), [(27, "first"), (24, "none")])
def test_declarations(to, rule, winner):
    game = cb.loads(f"position sfen {ENTERED}")
    game.winner, game.meta["declaration"] = winner, rule
    again = cb.loads(cb.dumps(game, to))
    assert (again.winner, again.meta["declaration"]) == (winner, rule)


@pytest.mark.parametrize("to", ["kif", "ki2", "csa"])
def test_an_illegal_move_that_lost_the_game_is_kept(to):
    game = cb.loads(OPENING + "3 ７四歩(76)\n4 反則勝ち")
    for each in game, cb.loads(cb.dumps(game, to)):
        assert (each.moves[-1][0], each.status, each.winner) == ("c4-c6", "illegal_move", "second")
        assert check(each).valid


@pytest.mark.parametrize(
    "rest",
    [
        "3 ７四歩(76)",
        "3 ２六ほ(27)",
        "3 ???",
        "三 ２六歩(27)",
        "3 △２六歩(27)",
        "3 投了\n3 ２六歩(27)",
    ],
)
def test_no_move_is_lost_in_silence(rest):
    game, following = read(f"{OPENING}{rest}\n{TEXT}")
    (problem,) = game.problems
    assert (problem.severity, problem.ply, len(game.moves)) == ("error", 3, 2)
    assert problem.message.startswith(f"line {4 + rest.count(chr(10))}: ")
    assert following == cb.loads(TEXT)


@pytest.mark.parametrize("rest", ["5 ２六歩(27)", "まで4手で中断", "変化：9手\n9 ２六歩(27)"])
def test_numbers_tell_of_missing_moves(rest):
    assert faults(cb.loads(OPENING + rest)) == [("warning", "notation", None)]


def test_a_fault_in_a_branch_is_a_warning_and_its_text_is_kept():
    unread = "3 ７四歩(76)\n*悪手\n4 ８五歩(84)\n変化：4手\n4 ９四歩(93)"
    game = cb.loads(f"{OPENING}変化：2手\n2 ８四歩(83)\n{unread}\n変化：1手\n1 ２六歩(27)")
    assert faults(game) == [("warning", "illegal-move", 3)]
    assert game.tree()[1].variations[0].unread == unread
    assert game.tree()[0].variations[0][0].action == "h3-h4"
    assert cb.loads(cb.dumps(game, "kif")).meta["annotations"] == game.meta["annotations"]


def test_a_branch_from_the_ending_repeats_the_last_move():
    game = cb.loads(OPENING + "3 投了\n変化：3手\n3 ２六歩(27)")
    assert [node.action for node in game.tree()[1].variations[0]] == ["g7-g6", "h3-h4"]
    assert cb.loads(cb.dumps(game, "kif")) == game


@pytest.mark.parametrize(
    ("text", "byoyomi", "control"),
    [
        ("各５時間", "", (18000, 0, 0)),
        ("各三時間半", "1分", (12600, 60, 0)),
        ("1時間30分", "30", (5400, 30, 0)),
        ("二十五分切れ負け", "", (1500, 0, 0)),
        ("60分 切れたら1分将棋", "", (3600, 60, 0)),
        ("10分 30秒", "", (600, 30, 0)),
        ("5分＋1手5秒加算", "", (300, 0, 5)),
        ("一手10秒", "", (0, 10, 0)),
        ("なし", "30秒", (0, 30, 0)),
        (" 0:10+30", "", (600, 30, 0)),
        ("30+0+5", "", (30, 0, 5)),
        ("▲10分△20分", "", (0, 0, 0)),
        ("早指し", "30秒", (0, 0, 0)),
    ],
)
def test_time_controls(text, byoyomi, control):
    assert clocks.read(text, byoyomi) == clocks.Control(*control)


def test_times_that_do_not_fit_leave_the_control_among_the_tags():
    game = cb.loads(TEXT.replace("1分+30秒", "1分"))
    assert faults(game) == [("warning", "time", 3)]
    assert "periods" not in game.sides["first"]
    assert "持ち時間：1分\n" in cb.dumps(game, "kif")


def test_unknown_time_is_not_zero():
    game = cb.loads("持ち時間：10分\n" + OPENING)
    assert game.meta["untimed"] and "periods" not in game.sides["first"]
    assert "0:00" not in cb.dumps(game, "kif")


def test_the_record_s_own_fields_win_over_kept_tags():
    game = cb.loads(TEXT)
    game.sides["first"] |= {"name": "丙", "periods": [{"time": 600, "inc": 5}]}
    game.status, game.winner = "time_limit", "first"
    del game.meta["event"]
    again = cb.loads(cb.dumps(game, "kif"))
    assert (again.sides, again.status, again.meta.get("event")) == (game.sides, "time_limit", None)


@pytest.mark.parametrize("to", ["kif", "ki2", "csa"])
def test_a_user_s_text_stays_on_its_line(to):
    text = "a\n手合割：角落ち\r1 ２六歩(27)\u2028/\n+2726FU,%TORYO"
    game = random_game("shogi", plies=1)
    game.sides["first"]["name"] = game.meta["event"] = text
    game.meta["kif_tags"] = game.meta["csa_tags"] = {text: text, "備考": text, "変化": "1手"}
    node = Node(game.moves[0][0], comments=[text], variations=[Line(unread=text)])
    game.set_tree(Line([node]))
    again = cb.loads(writing.write(game, to).text)
    assert (again.setup, again.moves, again.problems) == (game.setup, game.moves, ())


def test_what_cannot_be_held_is_named():
    game = random_game("shogi", plies=2)
    game.moves[0] = game.moves[0][0], 1.5
    game.sides["first"] |= {"elo": 1500, "periods": [{"time": 600, "moves": 40}]}
    game.status = "agreement"
    assert set(writing.write(game, "kif").left_out) == {
        "the ratings",
        "the time control",
        "fractions of seconds",
        "the cause of the result",
    }
    with pytest.raises(cb.ConversionError, match="pcn can"):
        cb.dumps(random_game("shogi", "chess"), "kif")


@pytest.mark.parametrize(
    "text",
    [
        OPENING + "3 ２六歩(27)\n" * 100_000,
        OPENING + "9" * 5000 + " ２六歩(27)",
        OPENING + "".join(f"変化：{n}手\n{n} ２六歩(27)\n0 ２五歩(26)\n" for n in range(2, 300)),
    ],
    ids=["plies", "digits", "nesting"],
)
def test_limits(text, low_limits):
    assert faults(read(text)[0]) == [("error", "too-large", None)]


@pytest.mark.parametrize("name", [name for name, _, _ in starts.HANDICAPS if name != starts.EVEN])
def test_the_giver_of_a_handicap_moves_first(name):
    game = cb.loads(f"手合割：{name}\n上手：乙\n1 ３四歩(33)\n2 投了")
    assert (game.winner, game.sides["second"]["name"]) == ("second", "乙")
    text = cb.dumps(game, "kif")
    has_diagram = name == "両香落ち"
    assert f"手合割：{'その他' if has_diagram else name}\n" in text
    assert ("上手の持駒" in text) == has_diagram
    assert cb.loads(text) == game


@pytest.mark.parametrize("to", ["kif", "ki2", "usi"])
@pytest.mark.parametrize("style", ["shogi", "minishogi"])
def test_random_games_and_their_positions_read_back(style, to):
    game = random_game(style, seed=3, plies=150)
    again = cb.loads(cb.dumps(game, to))
    assert (again.setup, again.moves, again.sides) == (game.setup, game.moves, game.sides)
    board = cb.Board.start(style)
    for action, _ in game.moves[:-5]:
        board.push(action)
    rest = cb.Game(board.feen(), game.moves[-5:], meta={"move_number": 40}, sides=game.sides)
    again = cb.loads(cb.dumps(rest, to))
    assert (again.setup, again.moves, again.problems) == (rest.setup, rest.moves, ())
    assert again.meta["move_number"] == 40


def test_a_variation_is_written_as_the_same_moves_are_in_the_main_line():
    game = random_game("shogi", seed=5, plies=150, timed=True)
    main = game.tree()
    main[0].variations.append(game.tree())
    game.set_tree(main)
    first, second = writing.write(game, "kif").text.split("\n変化：1手\n")
    moves = [line.rstrip("+") for line in first.splitlines() if "(" in line]
    assert moves[: len(main)] == second.splitlines()


@pytest.mark.parametrize(
    ("seconds", "kif", "csa", "lost"),
    [
        (0, "( 0:00/00:00:00)", "T0", []),
        (6001, "(100:01/01:40:01)", "T6001", []),
        (400_000, "(6666:40/111:06:40)", "T400000", []),
        (1.5, "( 0:01/00:00:01)", "T1.5", ["fractions of seconds"]),
        (1e12, "(16666666:39/277777:46:39)", "T1000000000000", ["times of decades"]),
    ],
)
def test_long_and_short_times(seconds, kif, csa, lost):
    game = cb.loads(OPENING)
    game.moves, game.meta = [("c3-c4", seconds), ("g7-g6", 1)], {"move_number": 9999}
    written = writing.write(game, "kif")
    assert written.text.endswith(f"9999 ７六歩(77)   {kif}\n10000 ３四歩(33)   ( 0:01/00:00:01)\n")
    assert written.left_out == lost
    assert f"+7776FU\n{csa}\n-3334FU\n" in writing.write(game, "csa").text


@pytest.mark.parametrize(
    ("to", "drop"), [("kif", "５五歩打"), ("ki2", "５五歩"), ("csa", "+0055FU")]
)
def test_a_drop_that_names_no_piece(to, drop):
    game = cb.loads("position sfen 4k4/9/9/9/9/9/9/9/4K4 b P 1")
    game.moves = [("e1-e2", 1), ("e9-e8", 2), ("*e5", 3), ("e8-e9", 4)]
    text = writing.write(game, to).text
    assert drop in text
    assert [move for move, _ in cb.loads(text).moves] == ["e1-e2", "e9-e8", "P*e5", "e8-e9"]
