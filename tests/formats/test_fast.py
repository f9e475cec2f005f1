"""The fast readers give just what the careful ones do, for clean files and for slips."""

import random
from io import BytesIO
from pathlib import Path

import pytest
from games import random_game

import crossboard as cb
from crossboard.formats import writing
from crossboard.formats.shogi import builder
from crossboard.formats.shogi.csa import reader as csa
from fuzz.both_paths import assert_paths_agree

FIXTURES = Path(__file__).parent.parent / "fixtures"
COMMENTS = "a, b", "[%eval 0.3]", "変化あり", "* x"


def commented(style, seed):
    rng = random.Random(seed)
    game = random_game(style, seed=seed, plies=rng.choice((1, 30, 140)), timed=True)
    for player in game.sides.values():
        player["periods"] = [{"time": 900, "inc": 5}]
    line = game.tree()
    for node in line:
        node.comments = rng.sample(COMMENTS, rng.choice((0, 0, 0, 1, 2)))
    game.set_tree(line)
    if not game.board().outcome():
        game.status, game.winner = cb.Status.RESIGNATION, ("second", "first")[len(line) % 2]
    return game


def with_slips(text, seed):
    """The text, and copies with one digit or one line wrong."""
    rng, lines = random.Random(seed), text.splitlines(True)
    digits = [at for at, character in enumerate(text) if character.isdecimal()]
    yield text
    for at in rng.choices(digits, k=12):
        yield text[:at] + text[rng.choice(digits)] + text[at + 1 :]
    for at in rng.choices(range(len(lines)), k=4):
        yield "".join(lines[:at] + lines[at + 1 :])
        yield "".join(lines[: at + 1] + lines[at:])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("style", ["shogi", "minishogi"])
@pytest.mark.parametrize("to", ["kif", "ki2", "usi", "csa"])
def test_shogi(to, style, seed):
    game = commented("shogi" if to == "csa" else style, seed)
    text = writing.write(game, to).text
    assert [move for move, _ in cb.loads(text).moves] == [move for move, _ in game.moves]
    for each in with_slips(text, seed):
        assert_paths_agree(each.encode())


@pytest.mark.parametrize("to", ["kif", "ki2"])
def test_the_careful_reader_takes_few_moves_even_with_variations(to, monkeypatch):
    game = random_game("shogi", plies=120)
    main = game.tree()
    for ply in 0, 30, 31, 90:
        board, rng = game.board(ply), random.Random(ply)
        moves = [str(board.push(rng.choice(board.legal_moves()))) for _ in range(10)]
        main[ply].variations.append(cb.Line(list(map(cb.Node, moves))))
    game.set_tree(main)
    text = writing.write(game, to).text
    for each in with_slips(text, 0):
        assert_paths_agree(each.encode())
    taken, action = [], builder._Builder._action
    monkeypatch.setattr(builder._Builder, "_action", lambda *a: taken.append(a) or action(*a))
    assert cb.loads(text).meta["annotations"] == game.meta["annotations"]
    assert len(taken) <= text.count("不成")


ODD_LINES = {
    "csa": "|'|'*|' c|'* x |'x\x1a|'CSA encoding=UTF-8|' encoding=x|$A:b, c |$a:b|$A|N+|N-x'y|n+x|"
    "V2.2|V2.'|PI|P1 * ,+|P+00FU|+|-|+ |T5|/|/ |%TORYO|'理由不明| |\ufeff|+7776FU",
    "kif": "|*|* x\u3000|*x\x1a| *x|先手：|先手： 甲 |先手:甲|備考：▲７六歩|棋戦 ：x|"
    "手合割：平手|# 連続王手|&x|1 ７六歩(77)|まで| |\u3000|\ufeff|変化：1手",
}


@pytest.mark.parametrize("to", ODD_LINES)
def test_odd_lines_anywhere_in_shogi(to):
    rng, odd = random.Random(to), ODD_LINES[to].split("|")
    game = random_game("shogi", plies=3, timed=True)
    lines = ("/\n" * (to == "csa")).join([writing.write(game, to).text] * 2).splitlines()
    for _ in range(300):
        changed = lines.copy()
        for line in rng.choices(odd, k=2):
            changed.insert(rng.randrange(len(changed) + 1), line)
        text = "\n".join(changed) + rng.choice(("", "\n"))
        assert_paths_agree(text.encode(), to)
        if to == "csa":
            assert list(csa.split(text)) == list(csa._split_carefully(text, 0))


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.*")), ids=lambda path: path.name)
def test_fixtures(path):
    assert_paths_agree(path.read_bytes())


def test_other_people_s_files(corpus):
    for path in corpus.glob("*/*"):
        if path.parent.name != "cases":
            assert_paths_agree(path.read_bytes())


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("notation", ["SAN", "ICCS", "WXF", "Chinese"])
def test_pgn(notation, seed):
    game = commented("chess" if notation == "SAN" else "xiangqi", seed)
    game.meta["pgn_tags"] = {} if notation == "SAN" else {"Format": notation}
    text = writing.write(game, "pgn").text
    assert cb.loads(text).moves == game.moves
    for each in with_slips(text, seed):
        assert_paths_agree(each.encode())


@pytest.mark.parametrize(
    ("comment", "kept"),
    [
        ("[%clk 0:00:58]", []),
        (" [%eval 0.2] [%clk 0:00:58] ", ["[%eval 0.2]"]),
        ("[%clk 0:00:58]\ngood", ["good"]),
        ("so [%clk 0:00:58] good", ["so good"]),
    ],
)
def test_a_clock_anywhere_in_its_comment(comment, kept):
    (node,) = cb.loads(f'[TimeControl "60"]\n\n1. e4 {{{comment}}} *').tree()
    assert (node.seconds, node.comments) == (2.0, kept)


def test_a_move_of_soldiers_in_tandem_is_not_taken_for_a_move_s_number():
    fen = "4k4/9/9/2P6/2P6/9/9/9/9/3K5 w"
    game = cb.loads(f'[Game "Chinese Chess"]\n[FEN "{fen}"]\n\n1. 17.6 K5+1 *')
    assert [move for move, _ in game.moves] == ["c7-d7", "e10-e9"]


def test_a_comma_after_a_promotion_is_a_bad_move():
    (game,) = cb.read(BytesIO("手合割：平手\n1 ７六歩成,(77)\n".encode()))
    assert cb.check(game).errors[0].code == "bad-action"


@pytest.mark.parametrize(
    "text",
    [
        '[Game "Chinese Chess"]\n\n1. 炮二平五 马８进７ 2. H二进三 车９=８ *',
        "1. e4 {\0 so} e5 *",
        "手合割：平手\n▲７六歩 △３四歩\n\n変化：2手\n△５五歩 ▲同\u3000歩\n",
    ],
    ids=["mixed notations", "a NUL", "an unread recapture"],
)
def test_oddities(text):
    assert_paths_agree(text.encode())
