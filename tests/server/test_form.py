"""What the form for a new game shows, and the guide to the pieces."""

import pytest
from serving import refusal

import crossboard as cb
from crossboard.present.web import stage_json
from crossboard.server.play.guide import guide_json
from crossboard.styles import betza
from crossboard.styles.describe_moves import move_notes
from crossboard.styles.registry import game_named, get_style


def test_a_preview_has_the_named_starts(shared):
    preview = shared.guest.ask("/api/preview", {"second": "shogi", "fair": True})
    assert preview["frame"]["feen"] == cb.Board.start("chess", "shogi", fair=True).feen()
    assert preview["starts"][2]["about"].startswith("shōgi has ")
    preview = shared.guest.ask("/api/preview", {"second": "atomic", "fair": True})
    assert preview["frame"]["feen"] == cb.Board.start("chess", "atomic").feen()
    assert preview["starts"] == []
    assert refusal(shared.guest.post("/api/preview", json={"position": "8/8"}))[0] == 400


def test_a_style_with_a_game_of_its_own_names_it(shared):
    games = {style["name"]: style["game"] for style in shared.guest.ask("/api/styles")}
    assert (games["chess"], games["orda"]) == (None, ["kingdom", "orda"])


def test_a_clock_is_read_back_in_words(shared):
    words = shared.guest.ask("/api/clock", {"control": "5m 3x30s"})["words"]
    assert words == "5 min, then 3 × 30 s a move"


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        ("Q", "moves any distance in any direction"),
        ("WfF", "moves one square in a straight line or diagonally forward"),
        ("fmW", "moves, without capturing, one square forward"),
        ("cFsR", "captures one square diagonally|moves any distance sideways"),
        ("ffN", "moves two squares forward and one across, jumping over any piece"),
        ("nA", "moves two squares diagonally, unless a piece is in the way"),
        ("cpR", "captures any distance in a straight line, over exactly one piece"),
        ("B3", "moves up to 3 squares diagonally"),
    ],
)
def test_a_move_in_words(moves, words):
    assert "|".join(move_notes(betza.parse(moves))) == words


def guide(first, second):
    return guide_json(first, second, stage_json(first, second, 10, 10)["figures"])


def test_the_guide_says_what_a_capture_becomes():
    pieces = guide(get_style("chess"), get_style("shogi"))["pieces"]
    assert (pieces["Q"]["heldAs"], pieces["+r"]["heldAs"]) == ("p", None)
    assert (pieces["s"]["promotesTo"], len(pieces["s"]["squares"])) == (["+s"], 5)
    assert pieces["s"]["promotion"].endswith("leaving the enemy camp (the last 3 ranks).")
    assert guide(*game_named("shogi"))["pieces"]["+r"]["heldAs"] == "R"


@pytest.mark.parametrize("name", cb.style_names())
def test_the_guide_explains_every_piece(name):
    told = guide(*game_named(name))
    for token in (token for army in told["armies"] for token in army["pieces"]):
        piece = told["pieces"][token]
        assert piece["notes"] and (piece["squares"] or piece["notes"] == ["never moves"])
