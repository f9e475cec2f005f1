"""What holds of a board in every style."""

import ast
import copy
import pickle
import random
from itertools import product
from pathlib import Path

import pytest
from games import BUILT_IN, FIVE, can_play

import crossboard as cb

OTHERS = [name for name in BUILT_IN if name not in FIVE]
PAIRS = [
    *product(FIVE, FIVE),
    *((name, name) for name in OTHERS),
    *zip(OTHERS, FIVE, strict=False),
    *zip(OTHERS, OTHERS[1:] + OTHERS[:1], strict=True),
]


def seen(board):
    return board.feen(), board.is_check(), sorted(map(str, board.legal_moves()))


@pytest.mark.parametrize("pair", [pair for pair in PAIRS if can_play(*pair)], ids="-".join)
def test_a_random_game_forwards_and_back(pair):
    rng, board, past = random.Random(str(pair)), cb.Board.start(*pair), []
    while board.ply < 100 and (actions := board.legal_moves()):
        before = seen(board)
        assert len(set(actions)) == len(actions)
        assert str(cb.Position.parse(board.feen())) == board.feen()
        if board.ply % 2 or board.is_check():
            assert seen(cb.Board(board.feen(), *pair)) == before
        action = rng.choice(actions)
        assert board.parse_move(board.name_move(action)) == action
        past.append((before, board.halfmove_clock, board.push(action)))
    for other in board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board)):
        assert type(other) is cb.Board
        assert (other, other.ply, other.outcome()) == (board, board.ply, board.outcome())
        assert other.pop() == past[-1][2]
    for before, halfmove_clock, move in reversed(past):
        assert board.pop() == move
        assert (seen(board), board.halfmove_clock) == (before, halfmove_clock)
    with pytest.raises(IndexError, match="no move to take back"):
        board.pop()


def test_looking_at_a_board():
    board = cb.Board("4k3/8/8/3p4/4P3/2N5/8/4K3 q/ c/C")
    assert (str(board["e4"]), board["e5"], board.turn) == ("P", None, "second")
    assert board.hands == {"first": {cb.Piece.parse("q"): 1}, "second": {}}
    assert list(map(str, board.attackers("e4"))) == ["c3", "d5"]
    assert list(map(str, board.attackers("e4", "second"))) == ["d5"]
    with pytest.raises(cb.NotationError, match="i1 is off the 8×8 board"):
        board["i1"]


def test_a_pass_is_listed_and_counted_where_it_is_allowed():
    board = cb.Board("k7/8/8/8/8/8/8/7K / C/c", allow_pass=True)
    assert list(map(str, board.legal_moves()))[3:] == ["..."]
    assert (board.perft(1), board.perft(2)) == (4, 16)
    assert board.copy().push("...").actor is None


@pytest.mark.parametrize(
    ("feen", "action", "actors", "hands"),
    [
        ("k3/4/p3/R2K / C/c", "a1+a2", "CHESS:R chess:p chess:p", "p/"),
        ("k3/4/4/+p3/R2K / S/s", "a1+a2", "SHOGI:R shogi:+p SHOGI:P", "P/"),
        ("k3/4/4/q3/R2K / O/c", "a1+a2", "OGI:R chess:q OGI:P", "P/"),
        ("k3/4/+r3/R2K / C/s", "a1+a2", "CHESS:R shogi:+r shogi:r", "r/"),
        ("k3/4/-q3/R2K / Z/z", "a1+a2", "CRAZYHOUSE:R crazyhouse:-q CRAZYHOUSE:P", "P/"),
        ("k3/4/-pP2/4/3K / C/c", "b3~a4", "CHESS:P chess:-p chess:p", "p/"),
        ("k3/4/s'3/R2K / M/s", "a1+a2", "MAKRUK:R makruk:s makruk:s", "s'/"),
    ],
)
def test_what_a_capture_becomes(feen, action, actors, hands):
    board = cb.Board(feen)
    move = board.push(action)
    assert f"{move.actor} {move.captured} {move.held}" == actors
    assert board.feen().split()[1] == hands


@pytest.mark.parametrize(
    ("actor", "words"),
    [
        ("CHESS:K", "white chess king"),
        ("CHESS:+R", "white chess rook that may castle"),
        ("chess:-p", "black chess pawn that may be taken en passant"),
        ("chess:+p", "black chess pawn that may step twice"),
        ("SHOGI:+R", "sente's promoted shogi rook"),
        ("shogi:+p", "gote's promoted shogi pawn"),
        ("XIANGQI:S", "red xiangqi soldier"),
        ("crazyhouse:-r", "black promoted crazyhouse rook"),
    ],
)
def test_an_actor_says_what_it_is(actor, words):
    assert cb.Actor.parse(actor).describe() == words


@pytest.mark.parametrize(
    ("actor", "message"), [("SHOGI:+G", r"shogi has no piece \+G"), ("SHOGY:P", "mean 'shogi'")]
)
def test_an_actor_that_is_nothing(actor, message):
    with pytest.raises(cb.StyleError, match=message):
        cb.Actor.parse(actor).describe()


@pytest.mark.parametrize(
    ("feen", "code", "message"),
    [
        ("k2/K3 / C/c", "illegal-setup", "no rectangle: rank 2 has 3 squares, and rank 1 has 4"),
        ("k2/3/K1K / C/c", "illegal-setup", "two royal pieces, on a1 and c1"),
        ("k2/3/R1K / C/c", "illegal-setup", "second (chess) is in check, but is not to move"),
        ("k2/3/G1K / C/c", "unknown-piece", "G on a1, but chess has no such piece"),
        ("k16/16K / C/c", "too-large", "the limit of 16×16"),
        ("k2/2K / Y/y", "unknown-style", "no style has the letter Y"),
    ],
)
def test_a_setup_that_cannot_be_played(feen, code, message):
    with pytest.raises(cb.CrossboardError) as caught:
        cb.Board(feen)
    assert caught.value.code == code
    assert message in str(caught.value)


def style_names_in(tree):
    """Styles named in code, but for defaults, types, and a style's kind of `art` or `fen`."""
    excused = set()
    for node in ast.walk(tree):
        words = ast.unparse(node) if isinstance(node, ast.Compare | ast.Subscript) else ""
        if isinstance(node, ast.arguments) or any(
            sign in words for sign in ("Literal[", ".fen ", ".art ")
        ):
            excused.update(ast.walk(node))
        elif isinstance(node, ast.ClassDef):
            excused.update(field.value for field in node.body if isinstance(field, ast.AnnAssign))
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [node.value for node in constants if node.value in BUILT_IN and node not in excused]


def test_no_code_decides_a_rule_by_a_style_s_name():
    # Formats and protocols belong to their games, and the import contract bars pictures from rules.
    package = Path(cb.__file__).parent
    excused = "formats/", "view/", "present/glyphs", "movetext/fen/", "engines/", "styles/fairy/"
    for path in package.rglob("*.py"):
        name = path.relative_to(package).as_posix()
        if not name.startswith(excused):
            assert not style_names_in(ast.parse(path.read_text(encoding="utf-8"))), name
    assert style_names_in(ast.parse("if style.name == 'shogi': pass")) == ["shogi"]
