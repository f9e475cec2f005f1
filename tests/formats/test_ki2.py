from io import BytesIO
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.formats import writing

FIXTURES = Path(__file__).parent.parent / "fixtures"
TEXT = (FIXTURES / "game.ki2").read_text(encoding="utf-8")


def test_a_problem_with_its_diagram():
    game = cb.loads(TEXT)
    assert game.setup.startswith("4k4/9/9/3S1S3/9/9/9/9/4K3+L G/")
    assert (game.status, game.winner, game.meta["name"]) == ("checkmate", "first", "寄せの例")
    assert game.tree()[1].comments == ["逃げる"]
    assert cb.dumps(game, "ki2") == TEXT


@pytest.mark.parametrize(
    "text",
    [
        "▲７六歩△３四歩▲２二角成△同　銀",
        "☗76歩 ☖34歩\n☗22角成 ☖同 銀",
        "1 ▲７六歩 2 △３四歩\n3 ▲２二角成 4 △同銀",
        "手合割：平手\n７六歩　３四歩　２二角成　同　銀",
        "▲甲 △乙\n▲ ７六歩 △ ３四歩 ▲２二角 成 △２二同銀",
    ],
)
def test_loose_layouts(text):
    game = cb.loads(text)
    assert [action for action, _ in game.moves] == ["c3-c4", "g7-g6", "b2+h8=+B", "g9+h8"]


@pytest.mark.parametrize(
    "game", ["先手：甲\n▲７六歩 △３四歩\n", "▲７六歩 △３四歩\nまで2手で中断\n"]
)
def test_games_follow_one_another(game):
    assert list(cb.read(BytesIO((game * 3).encode("cp932")))) == [cb.loads(game)] * 3


@pytest.mark.parametrize(("move", "code"), [("▲５八金", "ambiguous"), ("▲ほげ", "bad-action")])
def test_a_bad_move_is_placed(move, code):
    with pytest.raises(cb.RecordError, match=r"^line 2: ") as caught:
        cb.loads(f"▲７六歩 △３四歩\n{move} △８四歩")
    assert (caught.value.code, caught.value.ply) == (code, 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("| ・ ・ ・ 銀 ・ 銀", "| ・ ・ 銀 ・ 銀", "line 11: this row has 8 squares"),
        ("杏", "象", "line 16: '象'"),
        ("持駒：金", "持駒：金と玉", "line 18: cannot read the pieces in hand"),
    ],
)
def test_a_bad_diagram_is_placed(old, new, message):
    with pytest.raises(cb.RecordError, match=message):
        cb.loads(TEXT.replace(old, new))


def test_times_and_resignation_are_owned_up_to():
    written = writing.write(cb.load(FIXTURES / "game.kif"), "ki2")
    assert {"the moves' times", "the cause of the result"} <= set(written.left_out)
    assert cb.loads(written.text).winner == "first"
