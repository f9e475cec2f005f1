from io import BytesIO
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.formats import writing

FIXTURES = Path(__file__).parent.parent / "fixtures"
TEXT = (FIXTURES / "game.csa").read_text(encoding="utf-8")
OPENING = "V2.2\nN+Sente\nN-Gote\nPI\n+\n+7776FU,T1\n-3334FU,T2\n"


def test_a_whole_game():
    game = cb.loads(TEXT)
    assert game.setup == "lnsgkgsnl/1r7/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL P/ s/S"
    assert game.moves[0] == ("d9-e8", 4.25)
    assert game.sides["first"]["periods"] == [{"time": 300, "inc": 5}]
    assert (game.status, game.winner) == ("resignation", "first")
    assert game.tree()[1].comments == ["* 120 -3334FU"]
    assert cb.loads(cb.dumps(game, "csa")) == game


@pytest.mark.parametrize("between", ["/\n", "\n/ \r\n\n", ""])
def test_several_games(between):
    text = "My games\n" + between.join([TEXT] * 3) + between
    assert list(cb.read(BytesIO(text.encode()))) == [cb.loads(TEXT)] * 3


def test_letter_case():
    game = cb.loads((OPENING + "$time_limit:00:25+30\n%toryo").lower())
    assert (len(game.moves), game.winner) == (2, "second")
    assert game.sides["second"]["periods"] == [{"time": 1500}, {"time": 30, "moves": 1}]


def test_pieces_placed_one_by_one():
    game = cb.loads("P-51OU\nP+53FU00KI\nP-00AL\n+\n+0052KI\n%TSUMI")
    assert game.status == "checkmate"
    assert sum(cb.Board(game.setup).hands["second"].values()) == 36


@pytest.mark.parametrize(
    ("ending", "status", "winner"),
    [
        ("%TIME_UP", "time_limit", "second"),
        ("%ILLEGAL_MOVE", "illegal_move", "second"),
        ("%+ILLEGAL_ACTION", "illegal_move", "second"),
        ("%-ILLEGAL_ACTION", "illegal_move", "first"),
        ("%KACHI", None, "second"),
        ("%HIKIWAKE", None, "none"),
        ("%JISHOGI", None, "none"),
        ("%MAX_MOVES", "move_limit", "none"),
        ("%ERROR", None, None),
        ("'summary:uchifuzume:Sente lose:Gote win", "illegal_move", "second"),
        ("'summary:time up:Sente lose:Gote win", "time_limit", "second"),
    ],
)
def test_endings(ending, status, winner):
    game = cb.loads(OPENING + ending)
    for each in game, cb.loads(cb.dumps(game, "csa")):
        assert (each.status, each.winner, each.problems) == (status, winner, ())


@pytest.mark.parametrize("move", ["+2726KI", "-8384FU", "+27X6FU", "2726FU", "+0055FU", "+2726TO"])
def test_no_move_is_lost_in_silence(move):
    with pytest.raises(cb.CrossboardError, match=r"^line 8: ") as caught:
        cb.loads(f"{OPENING}{move}\n%TORYO")
    assert caught.value.ply == 3


@pytest.mark.parametrize("position", ["PI22HI", "P1-KY-KE", "P+00OU", "P1" + " * " * 9])
def test_a_bad_position_is_placed(position):
    with pytest.raises(cb.RecordError, match=r"^line 2: "):
        cb.loads(f"V2.2\n{position}\n+\n")


@pytest.mark.parametrize(
    ("header", "ending", "version", "control"),
    [
        ("", "%TORYO", "V2.2", "$TIME_LIMIT:00:25+30"),
        ("$NOTE:a", "", "V3.0", "$TIME:1500+30+0"),
        ("$MAX_MOVES:320", "", "V3.0", "$TIME:1500+30+0"),
        ("$JISHOGI:24", "", "V3.0", "$TIME:1500+30+0"),
        ("", "%MAX_MOVES", "V3.0", "$TIME:1500+30+0"),
        ("", "+2726FU,T0.25", "V3.0", "$TIME:1500+30+0"),
    ],
)
def test_the_keys_are_those_of_the_version(header, ending, version, control):
    game = cb.loads(OPENING.replace("PI", f"$TIME_LIMIT:00:25+30\n{header}\nPI") + ending)
    lines = cb.dumps(game, "csa").splitlines()
    assert lines[1] == version
    assert [line for line in lines if line.startswith("$TIME")] == [control]
    assert cb.loads("\n".join(lines)).sides == game.sides


def test_a_pass_is_refused():
    with pytest.raises(cb.ConversionError, match="pass"):
        cb.dumps(cb.loads("1 ７六歩(77)\n2 パス\n3 ２六歩(27)"), "csa")


def test_from_kif():
    game = cb.load(FIXTURES / "game.kif")
    written = writing.write(game, "csa")
    assert set(written.left_out) == {"variations", "variation endings", "bookmarks"}
    assert "$OPENING:筋違い角\n" in written.text
    again = cb.loads(written.text)
    assert (again.moves, again.sides, again.status) == (game.moves, game.sides, game.status)


def test_a_position_of_no_known_kind_is_named():
    with pytest.raises(cb.RecordError, match="cannot set out"):
        cb.loads("V2.2\nPİ82HI\n+\n+7776FU\n", format="csa")
