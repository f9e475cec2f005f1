"""The generator against the plain one in reference.py, and running totals against fresh ones."""

import random
from itertools import product

import pytest
import reference
from games import BUILT_IN, FURTHER, can_play

import crossboard as cb
from crossboard.kernel import machine as machines
from crossboard.kernel import pan

# Every key that bears on which moves are legal, and that no built-in style has.
ODD = """
name = "odd"
letter = "O"
inherits = "chess"
army = ["+RNBQ+KCA+R", "PPPPPPPP"]
actions = { drop = true, drop_capture = true, pass = true }
captures = { change_side = true, foreign_becomes = "N" }
promotion = { zone = "far", optional = true, on_leaving = true }
zones = { far = { ranks = [-3, -1] } }
[pieces]
K = { moves = "KmD" }
Q = { moves = "gQK", drop_may_mate = false }
B = { moves = "nAAnZF", transforms_to = ["A"], transforms_in = "far" }
N = { moves = "nNNW", drop_may_mate = false }
C = { name = "cannon", moves = "pQmW", one_per_file = true }
A = { name = "archer", moves = "mKmD", captures_in_place = "B2nN" }
P = { moves = "fmWmsWfceF" }
"""

# The keys of the built-in variants, mixed with those and with each other.
MIXTURES = {
    "blasts": """
        captures.explode = true
        endings.checks = 9
        promotion = { limits = { Q = 1, R = 2, B = 2 }, may_attack = false }
        pieces.C = { never_hops = ["C", "P"], never_takes = ["R"], per_file = 2 }
    """,
    "duties": """
        army = ["+RNBQ1CA+R", "PPPPPPPP"]
        hand = "KN"
        captures.compulsory = true
        actions = { must_drop = true, may_check = false }
        promotion = { own_turn = true, last_anywhere = true }
        pieces.K.drop_zone = "far"
        pieces.P.drop_may_be_stuck = true
    """,
    "mortal": """
        castling = "to-file"
        castling_files = ["b", "g"]
        zones.cross = { squares = ["c3", "d4", "e5", "f6", "c6", "d5", "e4", "f3"] }
        pieces.K.may_be_taken = true
        pieces.R.moves_within = { cross = "B" }
    """,
}


def random_play(board, seed, plies):
    """Yields each position. Checks and captures are favoured, since that is where faults hide."""
    rng = random.Random(seed)
    for _ in range(plies):
        yield board
        actions = board.legal_moves()
        if not actions:
            return
        tried = rng.sample(actions, min(len(actions), 4))
        lively = [
            a for a in tried if a.kind not in ("move", "drop") or board._base.check_mark(a) == "+"
        ]
        board.push((lively or tried)[0])


def generated(board, stage):
    return [pan.spell(move) for move in board._base.machine.generate(stage)]


def assert_generates_as_the_reference(board):
    legal = generated(board, machines.LEGAL)
    if board._base.machine.ending():
        assert not legal
        return
    assert sorted(legal) == sorted(reference.legal_moves(board)), board
    captures = [text for text in legal if board.copy().push(text).captured]
    assert generated(board, machines.CAPTURES) == captures, board
    is_forced = len(legal) <= 3 or captures == legal
    assert board._base.machine.is_forced() == is_forced, board
    assert board._base.has_move() == bool(legal), board


def totals(board):
    state = board._base.machine.state
    running = state.material, state.attackers, state.checked, state.passant, state.key()
    armies = [(state.army(side), state.royal_square(side), state.hand(side)) for side in (0, 1)]
    return running, armies, board._base.castling_rooks(), board.legal_moves()


def assert_totals_stay_true(board, seed):
    past = []
    for _ in random_play(board, seed, 120):
        past.append((totals(board), board.halfmove_clock))
        if board.legal_moves() or str(board.last_action) != "...":  # a FEEN shows no passes
            assert totals(board) == totals(cb.Board(board.feen(), *board.styles)), board
    for ply in reversed(range(board.ply)):
        board.pop()
        assert (totals(board), board.halfmove_clock) == past[ply], board


def sampled_pairs():
    """Every pair of the first ten styles; each other style against itself and two more."""
    rng, first, variants = random.Random(0), BUILT_IN[:10], BUILT_IN[10:]
    pairs = [*product(first, first), *zip(variants, variants, strict=True)]
    for name in variants:
        pairs += [(name, rng.choice(first)), (rng.choice(variants), name)]
    return [pair for pair in dict.fromkeys(pairs) if can_play(*pair)]


@pytest.mark.parametrize("pair", sampled_pairs(), ids="-".join)
def test_pairs_of_styles(pair):
    """The reference lacks the keys of the further games, which are held to pyffish instead."""
    plies = 0 if set(pair) & set(FURTHER) else 100
    for board in random_play(cb.Board.start(*pair), str(pair), plies):
        if board.ply % 25 == 24 or (board.is_check() and board.ply % 3 == 0):
            assert_generates_as_the_reference(board)
    assert_totals_stay_true(cb.Board.start(*pair), str(pair))


@pytest.mark.parametrize("other", ["odd", "shogi", "xiangqi", "crazyhouse"])
def test_a_style_with_every_key(other, load_style, request):
    load_style(ODD)
    for board in random_play(cb.Board.start("odd", other), request.node.name, 60):
        if board.ply % 4 == 0 or board.is_check():
            assert_generates_as_the_reference(board)
    assert_totals_stay_true(cb.Board.start(other, "odd"), request.node.name)


@pytest.mark.parametrize("other", ["mixed", "atomic", "janggi"])
@pytest.mark.parametrize("mixture", MIXTURES)
def test_the_keys_combine(mixture, other, load_style, request):
    load_style(ODD)
    load_style(f'name = "mixed"\nletter = "U"\ninherits = "odd"\n{MIXTURES[mixture]}')
    for board in random_play(cb.Board.start("mixed", other), request.node.name, 60):
        if board.ply % 5 == 0 or board.is_check():
            assert_generates_as_the_reference(board)
    assert_totals_stay_true(cb.Board.start(other, "mixed"), request.node.name)


@pytest.mark.parametrize(
    ("position", "styles"),
    [
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", ()),
        ("8/8/8/K1Pp3r/8/8/8/7k w - d6", ()),
        ("8/8/8/2k5/3Pp3/8/8/4K3 b - d3", ()),
        ("4k3/8/8/P-p1-pP3/8/8/8/4K3 / C/c", ()),
        ("1r2k1r1/8/8/8/8/8/8/qR1K3R w HBgb -", ()),
        ("4k3/8/8/8/8/8/8/RK5R w HA -", ()),
        ("3k5/9/9/4c4/9/9/9/3n5/3R5/4K4 w", ()),
        ("4k4/9/9/4c4/4c4/9/4N4/9/4A4/4K4 w", ()),
        ("8k/6G2/7G1/9/9/9/9/9/K8 b P", ()),
        ("4k^3/8/2n'5/8/8/2S'5/8/4K^3 / C/s", ("chess", "shogi")),
    ],
)
def test_positions_with_pins_screens_and_rights(position, styles):
    board = cb.Board(position, *styles)
    assert_generates_as_the_reference(board)
    for action in board.legal_moves()[:12]:
        board.push(action)
        assert_generates_as_the_reference(board)
        board.pop()


def test_more_moves_than_the_buffer_first_holds():
    board = cb.Board("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1")
    assert board.perft(3) == 53_393_368  # the position with the most moves, and its known count
    assert len(board.legal_moves()) == 593


def test_a_long_game_is_undone_to_its_start():
    board = cb.Board.start()
    for action in ["g1-f3", "g8-f6", "f3-g1", "f6-g8"] * 2000:
        board.push(action)
    while board.ply:
        board.pop()
    assert totals(board) == totals(cb.Board.start())


def test_a_rook_that_keeps_its_prefix_still_loses_its_right(load_style):
    load_style('name = "kept"\nletter = "K"\ninherits = "chess"\nprefixes = "kept"')
    board = cb.Board("4k3/8/8/8/8/8/8/+R3+K2+R / K/k")
    for action in "h1-h2", "e8-d8", "h2-h1", "d8-e8":
        board.push(action)
    assert [str(a) for a in board.legal_moves() if a.kind == "special"] == ["e1~c1"]
