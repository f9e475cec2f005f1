"""What users expect of a board."""

import copy
import pickle
import random

import pytest
from games import FIVE

import crossboard as cb


def played(style, seed, plies=80):
    """Each position of a random game."""
    rng, board = random.Random(seed), cb.Board.start(style)
    while board.ply < plies and (moves := board.legal_moves()):
        yield board
        board.push(rng.choice(moves))


def test_with_no_position_it_stands_at_the_start():
    assert cb.Board() == cb.Board.start("chess")
    assert cb.Board(first_style="shogi") == cb.Board.start("shogi")
    assert cb.Board(None, "chess", "xiangqi") == cb.Board.start("chess", "xiangqi")


@pytest.mark.parametrize(
    ("style", "texts", "pan"),
    [
        ("chess", ["g1-f3", "Nf3", "g1f3", " Ng1-f3 ", "g1+f3"], "g1-f3"),
        ("shogi", ["c3-c4", "7g7f", "７六歩", "▲76歩"], "c3-c4"),
        ("xiangqi", ["h3-e3", "C2=5", "炮二平五", "h2e2"], "h3-e3"),
    ],
)
def test_a_move_is_taken_in_any_of_its_notations(style, texts, pan):
    board = cb.Board.start(style)
    legal = board.legal_moves()
    for text in texts:
        assert board.is_legal(text)
        assert board.name_move(text, "pan") == pan
        assert str(board.copy().push(text)) == pan
    board.push(pan)
    assert all(text in legal for text in texts)


@pytest.mark.parametrize("move", ["e2-e5", "Nf6", "", "junk", "...", None, 5, [], b"e4"])
def test_what_is_no_legal_move_is_not_listed_or_played(move):
    board = cb.Board()
    assert move not in board.legal_moves()
    assert not board.is_legal(move)
    for method in board.push, board.is_capture, board.gives_check, board.name_move:
        with pytest.raises(cb.CrossboardError):
            method(move)
    assert board.ply == 0


def test_the_legal_moves_are_a_list_that_may_be_changed_copied_and_pickled():
    moves = cb.Board().legal_moves()
    assert isinstance(moves, list)
    assert pickle.loads(pickle.dumps(moves)) == copy.copy(moves) == list(moves)
    moves.remove(cb.Action.parse("e2-e4"))
    assert "e4" not in moves


@pytest.mark.parametrize("style", ["chess", "crazyhouse", "makruk", "shogi", "xiangqi"])
def test_a_board_equals_the_one_that_its_fen_gives(style):
    for board in played(style, 1, 150):
        assert cb.Board(board.fen(), style) == board
        assert style == "makruk" or cb.Board(board.fen()) == board
    assert board != cb.Board.start(style)


@pytest.mark.parametrize("style", FIVE)
def test_its_root_and_its_moves_lead_to_it(style):
    *_, board = played(style, 2)
    again = board.root()
    assert (again, again.ply) == (cb.Board.start(style), 0)
    for move in board.moves:
        again.push(move)
    assert again.feen() == board.feen()


def test_the_root_keeps_the_counters():
    board = cb.Board("4k3/8/8/8/8/8/8/R3K3 b Q - 7 40")
    board.push("Ke7")
    assert board.root().fen() == "4k3/8/8/8/8/8/8/R3K3 b Q - 7 40"


@pytest.mark.parametrize("seed", range(4))
def test_python_chess_agrees_on_captures_checks_kings_and_names(seed):
    chess = pytest.importorskip("chess")
    for board in played("chess", seed):
        theirs = chess.Board(board.fen())
        assert str(board.royal_square("black")) == chess.square_name(theirs.king(chess.BLACK))
        for move in theirs.legal_moves:
            assert board.is_capture(move) == theirs.is_capture(move)
            assert board.gives_check(move) == theirs.gives_check(move)
            assert board.name_move(move) == theirs.san(move)


def test_chess960_by_number():
    chess = pytest.importorskip("chess")
    for number in range(0, 960, 7):
        assert cb.Board.chess960(number).fen() == chess.Board.from_chess960_pos(number).fen()
    assert cb.Board.chess960(518).styles[0].name == "chess960"
    for wrong in -1, 960, "5":
        with pytest.raises(cb.SetupError, match="0 to 959"):
            cb.Board.chess960(wrong)


@pytest.mark.parametrize("text", ["7g", "77", "７七", "7七", "c3"])
def test_shogi_has_its_own_squares(text):
    board = cb.Board.start("shogi")
    assert (str(board.parse_square(text)), str(board[text])) == ("c3", "P")
    assert [board.name_square(text, each) for each in (None, "usi", "pan")] == ["７七", "7g", "c3"]


def test_other_games_have_no_such_squares():
    with pytest.raises(cb.NotationError, match="not a square"):
        cb.Board()["7g"]
    with pytest.raises(cb.NotationError, match="off the 5×5 board"):
        cb.Board.start("minishogi")["7g"]


def test_a_side_is_understood_by_its_styles_name_for_it_or_refused():
    board = cb.Board.start("chess", "shogi")
    assert board.attackers("f3", "White") == board.attackers("f3", "first") != []
    assert board.royal_square("gote") == board.royal_square("second") != board.royal_square()
    for wrong in "black", "w", True, 0:
        with pytest.raises(cb.NotationError, match="one of white, gote, first, second"):
            board.attackers("f3", wrong)


@pytest.mark.parametrize("counter", ["halfmove_clock", "move_number"])
@pytest.mark.parametrize("value", [-1, "3", 1.5])
def test_a_counter_is_a_count(counter, value):
    with pytest.raises(cb.SetupError, match=counter):
        cb.Board(**{counter: value})


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        ("perft", ["3"], "depth: expected a whole number"),
        ("parse_move", ["e4", 5], "notation: expected"),
        ("name_square", ["e4", ["usi"]], "notation: expected"),
        ("rule_of", ["Z"], "chess has no piece Z"),
        ("moves_to", ["e4", None], "not a piece"),
        ("actor", [5], "not a square"),
    ],
)
def test_a_wrong_argument_is_named(method, arguments, words):
    with pytest.raises((TypeError, cb.CrossboardError), match=words):
        getattr(cb.Board(), method)(*arguments)


def test_an_illegal_move_in_pan_is_not_taken_for_another_notation():
    board = cb.Board.start("xiangqi")
    assert board.is_legal("H2-E2")
    assert "h2-e2" not in board.legal_moves()
    with pytest.raises(cb.IllegalMoveError):
        board.push("h2-e2")


@pytest.mark.parametrize(("text", "pan"), [("b1=Q", "b2-b1=q"), ("bxa1=N", "b2+a1=n")])
def test_a_promotion_in_san_is_not_taken_for_a_transform(text, pan):
    board = cb.Board("4k3/8/8/8/8/8/1p6/R3K3 b - -")
    assert board.is_legal(text) and text in board.legal_moves()
    assert str(board.push(text)) == pan


def test_a_pair_may_be_named_as_on_the_command_line():
    assert cb.Board.start("chess/shogi") == cb.Board.start("chess", "shogi")
    with pytest.raises(cb.StyleError, match="there is no style ''"):
        cb.Board.start("chess/")
