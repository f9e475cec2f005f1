import json
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from low_limits import LOW_LIMITS
from xiangqi_files import START, Move, cbr, line, random_tree, tree_of

import crossboard as cb
from crossboard.limits import MAX_NESTING

GAME = (Path(__file__).parent.parent / "fixtures" / "game.dhtmlxq").read_text("utf-8")
MOVES = "77477062"


def bare(**fields):
    return "".join(f"[DhtmlXQ_{name}]{text}[/DhtmlXQ_{name}]\n" for name, text in fields.items())


def ubb(**fields):
    return f"[DhtmlXQ]\n{bare(**fields)}[/DhtmlXQ]\n"


def read(text, encoding="utf-8"):
    return list(cb.read(BytesIO(text.encode(encoding))))


def test_a_game_is_read_whole_and_written_as_it_was():
    game = cb.loads(GAME)
    root = line("h2e2 h9g7 h0g2 i9h9")
    root.comment, root.replies[0].comment = "开局", "中炮\n当头炮"
    root.replies[0].replies.append(Move("h7e7", "顺炮", [Move("h0g2"), Move("i0i1")]))
    assert (tree_of(game), game.winner, game.problems) == (root, "first", ())
    assert game.sides["first"] == {"style": "XIANGQI", "name": "红方", "elo": 2500}
    assert game.meta["started_at"] == "2024-05-01"
    assert cb.dumps(game, "dhtmlxq") == GAME
    through_pgn = cb.dumps(cb.loads(cb.dumps(game, "pgn")), "dhtmlxq")  # which sorts its tags
    assert sorted(through_pgn.splitlines()) == sorted(GAME.splitlines())


@pytest.mark.parametrize("position", [f"{START} b", "3ak4/4a4/9/9/9/9/9/4C4/4p4/3K1R3 b - - 0 9"])
@pytest.mark.parametrize("plies", [0, 12])
def test_positions_and_trees_come_back(position, plies):
    board = cb.Board(position)
    root = random_tree(Random(plies), board, plies)
    game = cb.loads(cbr(root, 2, position.split()[0], turn=2, move_number=board.move_number))
    again = cb.loads(cb.dumps(game, "dhtmlxq"))
    assert (again.board(0).fen(), tree_of(again)) == (board.fen(), root)


WORDS = "[/DhtmlXQ_comment1]", "[/DhtmlXQ]", "[dhtmlxq_movelist]", "[0_1_0]", "|", "\n", "<br>"


@given(st.lists(st.sampled_from([*WORDS, "&lt;", "&", "#124;", "x", " ", "\t", "\x1b"])))
def test_a_users_text_stays_text(words):
    text = f"|{''.join(words)}|"
    game = cb.loads(cbr(Move(replies=[Move("h2e2", text)])))
    game.meta["event"] = text
    written = cb.dumps(game, "dhtmlxq")
    again = cb.loads(written)
    assert (tree_of(again), again.meta["event"], again.problems) == (tree_of(game), text, ())
    assert "<" not in written


def test_a_tag_cannot_pass_for_the_moves():
    game = cb.loads('[Game "Chinese Chess"]\n[DhtmlXQ_movelist "1747"]\n\n1. h2e2 $1 *')
    with pytest.warns(
        cb.ConversionWarning, match=r"marks such as ! and \?, the tag DhtmlXQ_movelist"
    ):
        assert cb.loads(cb.dumps(game, "dhtmlxq")).moves == game.moves


@pytest.mark.parametrize("text", ["1. e4 *", "3k5/9/9/9/9/9/9/9/RRR6/4K4 w"])
def test_what_it_cannot_hold_is_refused(text):
    with pytest.raises(cb.ConversionError, match="dhtmlxq cannot hold"):
        cb.dumps(cb.loads(text), "dhtmlxq")


@pytest.mark.parametrize(
    ("words", "winner"),
    {
        **dict.fromkeys(("红胜", "紅勝", "红先胜", "先胜", "黑负", "1-0"), "first"),
        **dict.fromkeys(("黑胜", "红先负", "先負", "红方超时负"), "second"),
        **dict.fromkeys(("和棋", "先和"), "none"),
        **dict.fromkeys(("未知", "", "多种结果"), None),
    }.items(),
)
def test_results(words, winner):
    game = cb.loads(ubb(movelist=MOVES, result=words))
    assert (game.winner, game.problems) == (winner, ())


HEADER = f"[DhtmlXQiFrame]<br>{bare(title='甲', binit='', movelist='')}[/DhtmlXQiFrame]"
SCRIPTS = (
    f"[DhtmlXQ_movelist]{MOVES}[/DhtmlXQ_movelist][DhtmlXQ_move_0_2_1]7242[/DhtmlXQ_move_0_2_1]",
    f"[0_1_0]{MOVES}[/0_1_0][0_2_1]7242[/0_2_1]",
    f"'+'[DhtmlXQ_move'+'list]{MOVES}[/DhtmlXQ_move'+'list][0_2_1]7242[/0_2_1]",
)


@pytest.mark.parametrize("moves", SCRIPTS)
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("repeated", ["", MOVES])
def test_the_moves_of_a_page_may_be_in_a_script(moves, order, repeated):
    header = HEADER.replace("movelist][/", f"movelist]{repeated}[/")
    parts = [f"<script>var DhtmlXQ_movelist = '{moves}';</script>", f"<div>{header}</div>"]
    (game,) = read("<html>" + "\n".join(parts[::order]))
    assert (game.meta["name"], len(game.moves), game.problems) == ("甲", 2, ())
    assert len(game.tree()[1].variations) == 1


@pytest.mark.parametrize("form", [ubb, bare, lambda **fields: ubb(**fields).replace("\n", "<br>")])
@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "big5", "utf-16"])
def test_a_page_has_several_games(form, encoding):
    games = "<p>1. e4</p>".join(form(title=title, movelist=MOVES) for title in "甲乙丙")
    page = f'<meta charset="{encoding}"><style>{"p {} " * 200_000}</style>\n{games}</html>'
    assert [(g.meta["name"], len(g.moves), g.problems) for g in read(page, encoding)] == [
        (title, 2, ()) for title in "甲乙丙"
    ]


@pytest.mark.parametrize("between", ["", "<p>words</p>"])
def test_a_long_file_is_cut_between_its_games(between):
    games = read((GAME + between) * 1500)
    assert [(len(game.moves), game.line) for game in games] == [
        (4, 1 + GAME.count("\n") * index) for index in range(1500)
    ]


def test_a_folder_has_its_pages_read_only_if_they_have_games(cli, tmp_path):
    (tmp_path / "a.htm").write_text(f"<html><body>{GAME}{GAME}", "gbk")
    (tmp_path / "b.html").write_text("<html>\n1. e4 e5 *\n")
    (tmp_path / "c.txt").write_text(f"看这一局：{GAME}", "utf-8")
    done = cli("check", "--json", ".")
    sources = [Path(json.loads(each)["source"]).name for each in done.stdout.splitlines()]
    assert (sources, done.returncode) == (["a.htm", "a.htm", "c.txt"], 0)


def test_rejects_can_be_read_again(cli, tmp_path):
    bad = ubb(title="坏棋", movelist="77477074")
    (tmp_path / "a.html").write_text(f"<html>{bad}<p>{GAME}<p>{bad}", "gbk")
    done = cli("convert", "a.html", "--to", "dhtmlxq", "--rejects", "bad.ubb")
    assert (done.stdout, (tmp_path / "bad.ubb").read_text("gbk")) == (GAME, f"{bad}\n{bad}")


def test_ccbridges_wrong_closing_mark_is_no_fault():
    game = cb.loads(f"[DhtmlXQ_blacktime]5分[/DhtmlXQ_time]\n{bare(movelist=MOVES)}")
    assert (game.meta["pgn_tags"]["BlackTime"], game.problems) == ("5分", ())


def test_a_variation_from_the_games_end_is_no_part_of_the_game():
    game = cb.loads(ubb(movelist=MOVES, move_0_3_1="7967"))
    assert (len(game.moves), len(game.tree()[1].variations[0])) == (2, 2)


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (ubb(movelist=MOVES, move_0_2_1="7074"), "line 3: in a variation from ply 2"),
        (ubb(movelist=MOVES, move_0_2_1="724"), "four digits"),
        (ubb(movelist=MOVES, move_0_9_1="7242"), "no place"),
        (ubb(movelist=MOVES, move_2_2_1="7242"), "no place"),
        (ubb(movelist=MOVES, move_1_2_1="7242"), "no place"),
        (ubb(movelist=MOVES, comment3="x"), "on no move"),
        (ubb(movelist=MOVES, comment1_2_3="x"), "not understood"),
        (ubb(movelist=MOVES, result="x"), "not known"),
        (ubb(movelist=MOVES, length=3), "its length is 3"),
        (ubb(movelist=MOVES, red="a", RED="b"), "comes twice"),
        (ubb(movelist=MOVES)[:-11], "no [/DhtmlXQ]"),
        (ubb(movelist=MOVES, red="a").replace("[/DhtmlXQ_red]", ""), "never closed"),
        (ubb(movelist=""), "neither moves nor"),
    ],
)
def test_a_repair_or_a_loss_is_warned_of(text, warning):
    (problem,) = cb.check(cb.loads(text)).problems
    assert (problem.severity, warning in problem.message) == ("warning", True)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (ubb(movelist="77477074"), "line 2: h9h5"),
        (ubb(movelist="77479999"), "off the board"),
        (ubb(movelist="774770"), "line 2: a move is four digits"),
        (f"[DhtmlXQ]\n[DhtmlXQ_movelist]{MOVES}", "never closed"),
        (ubb(binit="1234"), "line 2: the position '1234' is not 64 digits"),
        (ubb(binit="00" * 32), "two pieces on a9"),
        (ubb(title="x"), "neither"),
        (GAME + "[DhtmlXQ]\n[Dht", "neither"),
    ],
)
def test_what_is_not_plain_is_an_error(text, error):
    assert error in cb.check(read(text)[-1]).errors[0].message


def nested(depth):
    moves = "7967", "7062", "6779", "6270"
    lines = {f"move_{n}_{n + 1}_{n + 1}": moves[n % 4] + moves[(n + 1) % 4] for n in range(depth)}
    return ubb(movelist=moves[0], **lines)


def test_the_limits_hold(low_limits):
    assert cb.loads(cb.dumps(cb.loads(nested(MAX_NESTING)), "dhtmlxq")).problems == ()
    long = ubb(movelist="7967706267796270" * (LOW_LIMITS["MAX_PLIES"] // 4), move_0_1_1="7747")
    crowded = ubb(movelist=MOVES, a="[DhtmlXQ_a]1" * LOW_LIMITS["MAX_ITEMS"])
    for text in nested(MAX_NESTING + 1), long, crowded, ubb(comment0="x" * 20 * 2**20):
        with pytest.raises(cb.TooLargeError):
            cb.loads(text)
