"""What a file says is still there when it is written in its own format."""

import io

import pytest

import crossboard as cb

pytestmark = pytest.mark.filterwarnings("error")

TAGS = '[Event "E"]\n[Result "0-1"]\n'
KIF = """#KIF version=2.0 encoding=UTF-8
# ---- 棋譜ファイル ----
手合割：平手
手数----指手---------消費時間--
   1 ７六歩(77)   ( 0:01/00:00:01)
# after the first
   2 ３四歩(33)   ( 0:02/00:00:02)+
   3 投了         ( 0:03/00:00:04)
まで2手で後手の勝ち

変化：2手
   2 ８四歩(83)   ( 0:04/00:00:04)
# in a branch
   3 反則勝ち     ( 0:07/00:00:08)
まで2手で先手の反則勝ち
"""


def rewritten(text, to):
    """Each way to it gives one text, which is stable."""
    written = cb.dumps(cb.loads(text), to)
    assert cb.dumps(cb.loads(cb.dumps(cb.loads(text))), to) == written
    assert cb.dumps(cb.loads(written), to) == written
    return written


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        (f"%BOOKTITLE=Mine\n{TAGS}\n1. e4 0-1", "\n%BOOKTITLE=Mine\n"),
        (f"; saved today\n{{a note}}\n{TAGS}\n1. e4 0-1", "\n% saved today\n%a note\n"),
        ('[Event "E"]\n% among\n[Result "0-1"]\n\n1. e4 0-1', "\n% among\n"),
        (f"{TAGS}\n1. e4\n% 2. Nf3 is next\ne5 0-1", "1. e4\n% 2. Nf3 is next\n1... e5"),
        (f"{TAGS}\n1. e4 (1. d4\n%aside\n) 0-1", "1. d4\n%aside\n)"),
        (f"{TAGS}\n1. e4 0-1\nWhite lost heart.\n\n% 1. e4 again", "0-1\n%White lost heart.\n% 1."),
        (f'[Note "a"]\n[Note "b"]\n{TAGS}\n1. e4 0-1', '[Note "a"]\n[Note "b"]\n'),
        (f"{TAGS}\n1. e4 (1. d4 d5 1-0) 0-1", "d5 { [%result 1-0] } )"),
    ],
)
def test_pgn_keeps_what_stands_outside_its_moves_and_comments(text, kept):
    written = rewritten(text, "pgn")
    assert kept in written
    theirs = pytest.importorskip("chess.pgn").read_game(io.StringIO(written))
    assert (theirs.errors, theirs.headers["Result"]) == ([], "0-1")


def test_a_repeated_tag_that_is_edited_has_one_value():
    game = cb.loads('[White "a"]\n[White "b"]\n\n*')
    game.tags["White"] = "c"
    assert cb.dumps(game, "pgn").count("[White ") == 1


@pytest.mark.parametrize(
    ("tags", "moves"),
    [
        ("", "1. 炮二平五 马８进７ 2. 马二进三"),
        ("", "1. 炮二平五 馬８進７ 2. 馬二進三"),
        ('[Variant "Xiangqi"]', "1. C2=5 H8+7"),
        ('[Variant "Xiangqi"]', "1. Che2 Hg7 2. Ke1 e5 3. Ri1 Ri8 4. Ke0"),
        ('[Variant "Xiangqi"] [Site "https://www.pychess.org/x"]', "1. Che3 Hg8 2. Ke2"),
        ('[Site "PlayOK"]', "1. e4 d5 2. exd5 Qc7 3. dxc6=P Bb7 4. Pd7+"),
    ],
)
def test_pgn_keeps_its_notation(tags, moves):
    assert rewritten(f"{tags}\n{moves} *", "pgn").endswith(f"\n{moves} *\n")


def test_kif_keeps_its_remarks_and_the_time_of_each_ending():
    assert rewritten(KIF, "kif") == KIF


def test_each_line_of_a_kif_keeps_its_ending_whichever_is_the_main_one():
    game = cb.loads(KIF)
    game.mainline()[0].promote(1)
    assert (game.status, game.winner, game.meta["ending_seconds"]) == ("illegal_move", "first", 7)
    game = cb.loads(cb.dumps(game, "kif"))
    game.mainline()[0].promote(1)
    assert cb.dumps(game, "kif") == KIF


@pytest.mark.parametrize("to", ["pgn", "pcn", "pcn-plies"])
def test_a_result_waits_with_its_line_in_a_file_too(to):
    game = cb.loads(f'{TAGS}[Termination "Time forfeit"]\n1. e4 e5 (1... c5) 0-1')
    game.mainline()[0].promote("c5")
    assert (game.winner, game.tags["Result"]) == (None, "*")
    game = cb.loads(cb.dumps(game, to))
    game.mainline()[0].promote("e5")
    assert (game.status, game.winner, game.tags["Result"]) == ("time_limit", "second", "0-1")


def test_the_times_of_a_line_that_was_the_main_one_are_in_its_pgn():
    game = cb.loads("1. e4 {[%emt 0:00:03]} e5 {[%emt 0:00:04]} (1... c5) *")
    game.mainline()[0].promote("c5")
    game = cb.loads(cb.dumps(game, "pgn"))
    game.mainline()[0].promote("e5")
    assert game.moves == [("e2-e4", 3.0), ("e7-e5", 4.0)]


def test_another_format_names_what_it_cannot_hold_in_a_player_s_words():
    with pytest.warns(cb.ConversionWarning) as caught:
        cb.dumps(cb.loads(KIF), "usi")
    lost = "the moves' times, the result, remarks, variations, variation endings"
    assert str(caught[0].message) == f"usi has no place for: {lost}"


def test_a_book_of_many_moves_is_read_walked_and_written():
    shuffle = "Nf3 Nf6 Ng1 Ng8 " * 5
    game = cb.loads(f"1. e4 {f'(1. {shuffle}) ' * 6000} *")
    assert len(game.root().variations) == 6001
    assert cb.check(game).valid
    assert cb.loads(cb.dumps(game, "pgn")).game_tree.count == 120_001
    assert cb.loads(cb.dumps(game)) == game
