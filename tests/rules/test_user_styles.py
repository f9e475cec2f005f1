"""Styles from a user's file: Betza, the unusual actions, and mistakes."""

import pickle
import random
import re
from pathlib import Path

import pyffish
import pytest
from msgspec.structs import fields

import crossboard as cb
from crossboard.styles.schema import Section

PAGE = (Path(__file__).parents[2] / "docs" / "styles.md").read_text(encoding="utf-8")
HEAD = 'name = "mine"\nletter = "Y"\ninherits = "chess"\n'
UNUSUAL = """
[actions]
pass = true
drop_capture = true

[pieces]
A = { name = "archer", moves = "mW", captures_in_place = "D" }
N = { transforms_to = ["B"], transforms_in = "pawn-rank" }
"""


def with_piece(betza):
    return f'{HEAD}[pieces]\nA = {{ name = "fairy", moves = "{betza}" }}'


def targets(board, origin):
    return " ".join(sorted(str(a.target) for a in board.legal_moves() if str(a.origin) == origin))


@pytest.mark.parametrize(
    ("betza", "squares"),
    [
        ("W", "c4 d3 d5 e4"),
        ("mW", "c4 d3 e4"),
        ("cW", "d5"),
        ("fsW", "c4 d5 e4"),
        ("lW", "c4"),
        ("frF", "e5"),
        ("bF", "c3 e3"),
        ("vD", "d2 d6"),
        ("vnD", "d2"),
        ("fN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("fhN", "b5 c6 e6 f5"),
        ("fhnN", "b5 f5"),
        ("rbN", "e2"),
        ("fC", "c7 e7"),
        ("ffZ", "b7 f7"),
        ("rH", "g4"),
        ("frG", "g7"),
        ("sR2", "b4 c4 e4 f4"),
        ("rWW", "e4 f4 g4 h4"),
        ("fDD", "d6 d8"),
        ("ffNN", "b8 c6 e6 f8"),
        ("pR", "d6 d7 d8"),
        ("cpR", "d8"),
        ("gQ", "d6"),
    ],
)
def test_betza(load_style, betza, squares):
    load_style(with_piece(betza))
    assert targets(cb.Board("3n4/8/8/3p4/3A4/8/8/8 / Y/c"), "d4") == squares
    # The second side's piece is the same one, turned about.
    turned = squares.translate(str.maketrans("abcdefgh12345678", "hgfedcba87654321"))
    board = cb.Board("8/8/8/4a3/4P3/8/8/4N3 / y/C")
    assert targets(board, "e5").split() == sorted(turned.split())


FAIRIES = ["NN", "mRcpR", "gQ", "nN", "nAW", "fRbB", "R2B3", "mNcK", "CZ", "HG", "fsWbF", "pB"]


@pytest.mark.parametrize("betza", FAIRIES)
def test_betza_against_fairy_stockfish(load_style, betza):
    style, variant = load_style(with_piece(betza)), f"fairy{FAIRIES.index(betza)}"
    pyffish.load_variant_config(f"[{variant}:chess]\ncustomPiece1 = a:{betza}")
    rng, board = random.Random(betza), cb.Board("aa2k1na/2pppp2/8/8/8/8/2PPPP2/AN2K1AA w", style)
    while board.ply < 25 and (actions := board.legal_moves()):
        ours = sorted(board.name_move(action, "uci") for action in actions)
        assert ours == sorted(pyffish.legal_moves(variant, board.fen(), [])), board.fen()
        board.push(rng.choice(actions))


@pytest.mark.parametrize("other", ["y", "s", "c"])
@pytest.mark.parametrize(
    ("action", "after"),
    [
        ("...", "k3/3r/4/N2A/1K2 R/"),
        ("+d4", "k3/4/4/N2A/1K2 Rr/"),
        ("R.d4", "k3/3R/4/N2A/1K2 r/"),
        (".d4", "k3/3R/4/N2A/1K2 r/"),
        ("a2=B", "k3/3r/4/B2A/1K2 R/"),
    ],
)
def test_the_unusual_actions(load_style, other, action, after):
    load_style(HEAD + UNUSUAL)
    setup = f"k3/3r/4/N2A/1K2 R/ Y/{other}"
    board = cb.Board(setup)
    assert board.push(action).action in cb.Board(setup).legal_moves()
    assert board.feen() == f"{after} {other}/Y"
    report = cb.check(cb.Game(setup, [(action, 0.0)]))
    assert (report.valid, report.position) == (True, board.feen())
    board = pickle.loads(pickle.dumps(board))
    board.pop()
    assert board.feen() == setup


@pytest.mark.parametrize(
    ("feen", "action", "reason"),
    [
        ("k2r/4/4/3A/1K2 / Y/c", "+d5", "cannot take the rook on d5 in place"),
        ("k3/4/4/N3/1K2 / Y/c", "a2=Q", "transforms only to B, in the zone pawn-rank"),
        ("k3/4/4/4/1K2 R/ Y/c", "R.a5", "there is nothing on a5 that a drop could take"),
        ("k3/4/4/4/1K2 R/ Y/c", "R*a1", "first (mine) has no drops"),
        ("kr2/4/4/4/1K2 / Y/c", "...", "would still be in check, from the rook on b5"),
        ("k3/4/4/A3/1K2 / c/Y", "a5-a4", "would be in check, from the archer on a2"),
        ("k3/4/4/4/1K2 / c/Y", "...", "second (chess) may not pass"),
    ],
)
def test_the_unusual_actions_refused(load_style, feen, action, reason):
    load_style(HEAD + UNUSUAL)
    with pytest.raises(cb.IllegalMoveError, match=re.escape(reason)):
        cb.Board(feen).push(action)


def test_a_grasshopper_lands_just_behind_its_screen(load_style):
    load_style(with_piece("gQ"))
    with pytest.raises(cb.IllegalMoveError, match="must land just behind the pawn on b1"):
        cb.Board("Ap3 / Y/c").push("a1-d1")


def test_fen_follows_an_inherited_style_onto_its_own_board_and_hands(load_style):
    style = load_style(
        'name = "wide"\nletter = "Y"\ninherits = "crazyhouse"\nboard = [10, 10]\n'
        'army = ["+RNABQ+KBAN+R"]\npieces.A = { name = "archbishop", moves = "BN" }'
    )
    fen = "r4k3r/10/10/8pP/10/10/10/10/10/R4K3R[Aa] w KQkq i8 0 1"
    board = cb.Board(fen, style)
    assert board.feen() == "+r4+k3+r/10/10/8-pP/10/10/10/10/10/+R4+K3+R A/a Y/y"
    assert board.fen() == fen


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name = ", "it is not TOML"),
        ('name = "mine"', "letter: this key is missing"),
        (HEAD.replace("mine", "Mine"), "name: expected lower-case letters"),
        (HEAD.replace("mine", "shogi"), "name: shogi is built in; choose another"),
        (HEAD.replace("chess", "ches"), "inherits: there is no style 'ches'; did you mean 'chess'"),
        (HEAD + "bord = [8, 8]", "bord: there is no key 'bord'; did you mean 'board'?"),
        (HEAD + "board = [17, 8]", "board: expected a whole number <= 16"),
        (HEAD + "board = [9, 8]", "has 8 squares; make it 9"),
        (HEAD + 'army = ["KK6"]', "army: an army has at most one royal piece"),
        (HEAD + 'army = ["KX6"]', "army: there is no piece 'X'; use one of K, Q"),
        (HEAD + 'army = ["k7"]', "army: write 'k7' as one rank of capitals"),
        (HEAD + 'endings.stalemate = "lose"', "endings.stalemate: there is no choice 'lose'; did"),
        (HEAD + 'pieces.N.move = "W"', "pieces.N.move: there is no key 'move'; did you mean"),
        (HEAD + 'pieces.A.name = "a"', "pieces.A.moves: this key is missing"),
        (HEAD + 'pieces.a = { name = "a", moves = "W" }', "pieces: expected each piece's key"),
        (HEAD + "pieces.Q = false", "pieces.P.promotes_to: there is no piece 'Q'"),
        (HEAD + 'pieces.K.stays_in = "last_rank"', "did you mean 'last-rank'?"),
        (HEAD + 'pieces.K.glyph = "\\u001b"', "pieces.K.glyph: give 1 to 4 printable"),
        (HEAD + "zones.far.ranks = [-1, -3]", "zones.far.ranks: no square is in the zone; give"),
        (HEAD + "zones.far.ranks = [0, 3]", "zones.far.ranks: there is no rank 0"),
        (HEAD + "captures.change_side = true", "captures.foreign_becomes: name the piece"),
        (with_piece("X"), "pieces.A.moves: 'X': X is no atom; use one of W F"),
        (with_piece("xW"), "pieces.A.moves: 'xW': x is no modifier; use one of m c"),
        (with_piece("ifmnD"), "use the key double_step"),
        (with_piece("KO2"), "use the keys castling and castles"),
        (with_piece("W F"), "a term is like fmW or R4"),
        (with_piece("pN"), "try pR or gQ"),
        (with_piece("hN"), "h must follow f, b, l or r"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_mistake_names_its_key_and_what_to_do(load_style, text, message):
    with pytest.raises(cb.StyleError, match=r"style\.toml: ") as caught:
        load_style(text)
    assert message in str(caught.value)
    assert "mine" not in cb.style_names()


def test_the_style_that_the_docs_build(load_style):
    text = ""
    for block in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL):
        text += block
        cb.Board.start(load_style(text), "shogi").perft(2)
    setup, listed = re.search(
        r'moves --style-file \S+ "(.*)"\n```\s*```text\n([^`]*)', PAGE
    ).groups()
    assert sorted(map(str, cb.Board(setup).legal_moves())) == listed.split()


def test_the_docs_have_every_key():
    documented = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", PAGE))))
    keys = {key.encode_name for section in Section.__subclasses__() for key in fields(section)}
    assert keys <= documented


BEROLINA = 'name = "bero"\nletter = "G"\ninherits = "chess"\n[pieces.P]\nmoves = "fmFfceW"\n'


def test_a_diagonal_pawn_steps_twice_diagonally(load_style):
    style = load_style(BEROLINA)
    assert [cb.Board.start(style).perft(depth) for depth in (1, 2, 3, 4)] == [
        30,
        900,
        28328,
        882717,
    ]
    board = cb.Board("4k3/8/8/8/1p1p4/8/P7/4K3 w - - 0 1", style)
    assert sorted(str(m) for m in board.legal_moves() if str(m)[0] == "a") == ["a2-b3", "a2-c4"]
    board.push("a2-c4")
    assert [str(m) for m in board.legal_moves() if m.kind == "special"] == ["b4~b3"]
    assert board.fen().split()[3] == "b3"
    for each in board, cb.Board(board.fen(), style):
        assert str(each.push("b4~b3").captured) == "BERO:-P"
        assert each["c4"] is None


def test_rights_off_the_usual_ranks_survive_fen(load_style):
    style = load_style(
        'name = "forward"\nletter = "G"\ninherits = "chess"\nboard = [8, 10]\n'
        'army = ["8", "+R3+K2+R", "+P+P+P+P+P+P+P+P"]\n[pieces.P]\ndouble_step = "marked"\n'
    )
    board = cb.Board.start(style)
    for move in "a3-a5", "h8-h6", "a5-a6", "b8-b6", "a6~b7", "e9~g9", "e2~c2":
        again = cb.Board(board.fen(), style)
        assert (again.fen(), again.legal_moves()) == (board.fen(), board.legal_moves())
        board.push(move)


def test_a_fen_s_other_letters_do_not_replace_a_style_s_own(load_style):
    style = load_style('name = "odd"\nletter = "G"\ninherits = "chess"\nfen = "xiangqi"')
    board = cb.Board.start(style)
    assert cb.Board(board.fen(), style, style) == board
