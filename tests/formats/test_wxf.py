import io
from pathlib import Path

import pytest

import crossboard as cb

FIXTURES = Path(__file__).parent.parent / "fixtures"
TEXT = (FIXTURES / "game.wxf").read_text(encoding="utf-8")


def test_the_header_and_the_moves():
    game = cb.loads(TEXT)
    assert game.moves == cb.load(FIXTURES / "xiangqi.pgn").moves
    assert game.sides["first"] == {"style": "XIANGQI", "name": "Red player", "elo": 1200}
    assert (game.meta["started_at"], game.winner) == ("2025-01-27T15:00:00", "first")
    assert game.problems == ()


def test_it_is_written_as_pgn_in_the_same_notation():
    written = cb.dumps(cb.loads(TEXT), "pgn")
    assert "1. C2=5" in written
    assert cb.loads(written).moves == cb.loads(TEXT).moves


def test_a_game_with_no_end_gets_a_warning_and_costs_no_neighbour():
    cut, whole = cb.read(io.BytesIO((TEXT.replace("}END", "") + TEXT).encode()))
    assert any("}END" in problem.message for problem in cut.problems)
    assert (len(whole.moves), whole.problems) == (9, ())


def test_an_illegal_move_has_its_line_and_ply():
    with pytest.raises(cb.RecordError, match="line 9") as caught:
        cb.loads(TEXT.replace("r1+1", "r1+5"))
    assert caught.value.ply == 8


def test_a_header_alone_is_no_game():
    with pytest.raises(cb.RecordError, match="START"):
        cb.loads(TEXT.partition("START")[0])


def test_the_chinese_for_forward_is_no_mark_of_check():
    with pytest.raises(cb.RecordError):
        cb.loads('[Game "Chinese Chess"]\n\n1. 炮八平五进 *')
