"""What the browser is told of a board, in every style."""

import random
import re

import pytest

import crossboard as cb
from crossboard.notation.piece import EPIN
from crossboard.present.web import frame_json, game_json, legal_json, stage_json
from crossboard.styles.registry import game_named, style_names

PAIRS = [tuple(each.name for each in game_named(name)) for name in style_names()]
PAIRS += [("chess", "shogi"), ("ogi", "xiangqi")]


def figure_of(stage, token):
    """As position.js finds it."""
    plain = token.replace("^", "")
    return stage["figures"].get(plain) or stage["figures"][plain.lstrip("+-")]


@pytest.mark.parametrize(("first", "second"), PAIRS)
def test_a_live_game_is_told_as_its_record_is(first, second):
    board, chance = cb.Board.start(first, second), random.Random(1)
    base, setup = board._base, board.feen()
    stage = stage_json(*base.styles, base.width, base.height)
    frames = [frame_json(base)]
    while board.ply < 120 and not board.outcome():
        moves = legal_json(base)
        looks = {(m.get("from"), m.get("drop"), m.get("to"), m["label"]) for m in moves}
        assert len(looks) == len(moves), "the user could not tell two moves apart"
        move = chance.choice(moves)
        board.push(move["pan"])
        frames.append(frame_json(base))
        # A piece may explode, and one that is gated stands where the mover stood.
        at = move.get("from" if "~" in move["pan"] and "=" in move["pan"] else "to")
        if at and "also" not in move and board[at]:
            assert figure_of(stage, move["piece"])["name"] == base.rule_of(board[at]).name

    sides = cb.Game.from_board(board).sides
    game = game_json(cb.Game(setup, [(pan, 0) for pan in base.played()], sides=sides))
    assert (game["frames"], game["stage"]) == (frames, stage)
    tokens = {t for frame in frames for t in re.findall(EPIN, frame["feen"].rpartition(" ")[0])}
    links = {link for t in tokens for pair in figure_of(stage, t)["links"] for link in pair}
    assert all(f'id="{link[1:]}"' in stage["symbols"] for link in links)


def test_pieces_of_an_unknown_style_are_drawn_too():
    game = game_json(cb.Game("z2/3/W2 / Y/z", [("a1-a2=V", 0)]))
    assert game["stage"]["figures"].keys() >= {"z", "W", "V"}


def test_a_side_with_no_name_has_its_style_s_word():
    match = cb.Match.start("shogi", "chess", names=(None, "Ada"))
    match.resign("second")
    game = game_json(match.record)
    assert (game["title"], game["result"].split(":")[0]) == ("Sente v Ada", "Sente wins")
