import json
from pathlib import Path

import pytest

import crossboard as cb
from fuzz.both_paths import assert_paths_agree

TEXT = (Path(__file__).parent.parent / "fixtures" / "game.jkf").read_text(encoding="utf-8")


def test_a_whole_game():
    game = cb.loads(TEXT)
    main = game.tree()
    assert [node.action for node in main] == ["c3-c4", "g7-g6", "b2+h8=+B", "g9+h8", "B*f5"]
    assert (game.status, game.winner, game.sides["first"]["name"]) == ("resignation", "first", "甲")
    assert (main.comments, main[0].seconds) == (["対局開始"], 5)
    assert main[1].variations[0].ending == "CHUDAN"
    assert cb.loads(cb.dumps(game, "kif")).moves == game.moves


def test_a_handicap_and_a_move_with_no_origin():
    move = {"color": 1, "to": {"x": 5, "y": 2}, "piece": "KI", "relative": "R"}
    pawn = {"color": 0, "to": {"x": 7, "y": 6}, "piece": "FU"}
    game = {"initial": {"preset": "2"}, "moves": [{}, {"move": move}, {"move": pawn}]}
    assert cb.loads(json.dumps(game)).moves == [("d9-e8", 0), ("c3-c4", 0)]


def test_a_position():
    board = [[{} for _ in range(9)] for _ in range(9)]
    board[0][1], board[8][8] = {"color": 1, "kind": "OU"}, {"color": 0, "kind": "TO"}
    data = {"color": 1, "board": board, "hands": [{"FU": 2, "KY": 0}, {"HI": 1}]}
    game = cb.loads(json.dumps({"header": {}, "initial": {"preset": "OTHER", "data": data}}))
    assert game.setup == "9/8k/9/9/9/9/9/9/+P8 2P/r s/S"


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ('"x": 7, "y": 6', '"x": 17, "y": 6', r"moves\[1\]\.move\.to\.x"),
        ('"GI"', '"XX"', r"moves\[4\]\.move\.piece"),
        ("HIRATE", "OTHER", r"initial\.preset"),
    ],
)
def test_a_wrong_shape_names_its_key(old, new, path):
    with pytest.raises(cb.RecordError, match=path) as caught:
        cb.loads(TEXT.replace(old, new))
    assert caught.value.code == "schema"


def test_a_drop_where_a_piece_on_the_board_could_go():
    game = json.loads(TEXT)
    game["moves"][-1] = {"move": {"from": {"x": 8, "y": 3}, "to": {"x": 8, "y": 4}, "piece": "FU"}}
    game["moves"][-2:-1] = [
        {"move": {"to": {"x": 4, "y": 5}, "piece": "KA"}},
        {"move": {"to": {"x": 3, "y": 6}, "piece": "KA"}},
        {"move": {"from": {"x": 3, "y": 7}, "to": {"x": 3, "y": 6}, "piece": "FU"}},
    ]
    game["moves"].append({"move": {"to": {"x": 5, "y": 6}, "piece": "KA"}})
    assert cb.loads(json.dumps(game)).moves[-1][0] == "B*e4"


def test_pcn_that_is_said_to_be_jkf_is_read_the_same_by_both_paths():
    text = cb.dumps(cb.loads("1. e4 e5 *"))
    assert_paths_agree(text.encode(), "jkf")
    assert len(cb.loads(f"// a comment\n{text}", format="jkf").moves) == 2
