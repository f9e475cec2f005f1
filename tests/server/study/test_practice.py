import pytest
from serving import serving
from study_page import Page

import crossboard as cb
from crossboard.server.study.solving import Exercise

BACK_RANK = '[FEN "6k1/5ppp/8/8/8/8/5PPP/R3R1K1 w - - 0 1"]\n\n1. Ra8# *\n\n'
FORK = '[FEN "q3k3/7p/8/3N4/8/8/6PP/6K1 w - - 0 1"]\n\n1. Nc7+ Kd7 2. Nxa8 *\n\n'
TSUME = "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1"
REPERTOIRE = "1. e4 e5 (1... c5 2. c3) 2. Nf3 *"


def verdicts(text, *moves, side=None):
    exercise, found = Exercise(cb.loads(text), side), []
    board = exercise.start.copy()
    with cb.Engine() as engine:
        for move in moves:
            answer = exercise.answer(engine, board, board.parse_move(move), [])
            found.append(answer.verdict)
            if answer.verdict == "right":
                board.push(move)
                board.push(answer.reply)
    return found


@pytest.mark.parametrize(
    ("text", "moves", "expected"),
    [
        (BACK_RANK, ["h3", "Re8#"], ["wrong", "solved"]),
        (FORK, ["Nf6+", "Nc7+", "h3", "Nxa8"], ["wrong", "right", "wrong", "solved"]),
        ("q3k3/7p/8/3N4/8/8/6PP/6K1 w - - bm Nc7+;", ["h3", "Nc7+"], ["wrong", "solved"]),
        ("4k3/8/8/3q4/2P1P3/8/8/3QK3 w - - bm cxd5;", ["exd5"], ["solved"]),
        ("4k3/8/8/3q4/2P1P3/8/8/3QK3 w - - am exd5;", ["exd5"], ["wrong"]),
        (TSUME, ["S*5b", "1f5b+"], ["wrong", "right"]),
        ("1. e4 e5 2. Nf3 *", ["g4", "d4", "e4", "Nf3"], ["wrong", "other", "right", "solved"]),
    ],
)
def test_any_equally_good_move_is_accepted(text, moves, expected):
    assert verdicts(text, *moves) == expected


def test_the_other_side_varies_but_comes_back_to_a_failed_line():
    exercise = Exercise(cb.loads(REPERTOIRE))
    board = exercise.board_after(["e2-e4"])
    assert {str(exercise.reply(board, [])) for _ in range(60)} == {"e7-e5", "c7-c5"}
    assert {str(exercise.reply(board, ["e2-e4", "c7-c5"])) for _ in range(20)} == {"c7-c5"}


def test_a_failed_puzzle_comes_back_even_after_a_restart(tmp_path):
    def attempt(given, move, has_failed=False):
        number = given["counts"]["number"]
        body = {"id": given["id"], "number": number, "side": "first", "has_failed": has_failed}
        return page.ask("practice/attempt", moves=[], move=move, **body)["verdict"]

    (path := tmp_path / "puzzles.pgn").write_text(FORK + BACK_RANK)
    with serving(tmp_path / "games", [path]) as served:
        page = Page(served.owner)
        fork = page.ask("practice/start")
        assert len(fork["game"]["frames"]) == 1
        assert attempt(fork, "h2-h3") == "wrong"
        assert attempt(page.ask("practice/start", last=0), "a1-a8") == "solved"
        assert Page(served.guest).post("practice/start").status_code == 403
    with serving(tmp_path / "games") as served:
        again = Page(served.owner).ask("practice/start", last=1)
    assert again["id"] == fork["id"]
    assert again["counts"] == {"number": 0, "games": 2, "solved": 1, "failed": 1}
