from io import BytesIO
from pathlib import Path

import pytest

import crossboard as cb

TEXT = (Path(__file__).parents[1] / "fixtures" / "game.gib").read_text(encoding="utf-8")
HEAD = '[초차림 "마상상마"]\n[한차림 "마상상마"]\n\n'


@pytest.mark.parametrize("encoding", ["cp949", "utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_known_by_its_content(encoding):
    games = list(cb.read(BytesIO((TEXT * 2).replace("\n", "\r\n").encode(encoding))))
    assert len(games) == 2
    for game in games:
        assert (game.status, game.winner, game.problems) == ("resignation", "first", ())
        assert (game.sides["first"]["name"], game.meta["started_at"]) == ("초", "2026-03-01")
        assert (
            game.board(0)
            .fen()
            .startswith("rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RBNA1ABNR")
        )
        assert [str(move[0]) for move in game.moves[4:]] == ["h3-e3", "...", "e3+e7", "c8+e7"]
        assert "마가 나온다" in cb.dumps(game, "pgn")


def test_hanja_and_the_sides_names_mean_the_same():
    assert (
        cb.loads(f"{HEAD}1. 79楚卒78 2. 12漢馬33").moves
        == cb.loads(f"{HEAD}1. 79졸78 2. 12마33").moves
    )


def test_a_game_that_plays_on_through_bikjang_has_rules_without_it():
    moves = "1. 75졸76 2. 45병46"
    assert cb.loads(f"{HEAD}{moves} 3. 95장94").sides["second"]["style"] == "janggi"
    game = cb.loads(f"{HEAD}{moves} 3. 71졸72 4. 41병42")
    assert (game.sides["second"]["style"], cb.check(game).valid) == ("janggimodern", True)


def test_a_game_at_odds():
    game = cb.loads('[판 "차/4장////4兵///3將/ 한 접장기"]\n\n1. 24장14')
    assert game.board(0).fen() == "9/3k5/9/9/4p4/9/9/9/4K4/R8 b - - 0 1"


def test_a_wrong_piece_is_an_error_on_its_line():
    [game] = cb.read(BytesIO(f"{HEAD}1. 79졸78\n2. 12상33".encode()))
    assert [(each.ply, each.line) for each in cb.check(game).errors] == [(2, 5)]


def test_a_game_with_no_set_up_is_refused():
    with pytest.raises(cb.CrossboardError, match="한차림"):
        cb.loads('[초차림 "마상상마"]\n\n1. 79졸78')


def test_real_files(corpus):
    games = [game for path in corpus.glob("janggi/*.gib") for game in cb.read(path)]
    assert len(games) > 50 and not any(cb.check(game).problems for game in games)
