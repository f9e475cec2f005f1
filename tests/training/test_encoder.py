"""Planes against what a board says of itself, and moves' numbers against its legal moves."""

import pickle
import random
import sys

import numpy as np
import pytest
from games import BUILT_IN, can_play
from kernel.test_movegen import MIXTURES, ODD, random_play

import crossboard as cb

WIDE = """
name = "wide"
letter = "W"
inherits = "capablanca"
board = [16, 16]
army = ["+RNABQ+KBCN+RRRNNBB", "+P+P+P+P+P+P+P+P+P+P+P+P+P+P+P+P"]
pieces.N.moves = "NNlhZ"
"""


def pairs():
    """Each style's own game, and each as the first and the second side against another."""
    rng = random.Random(0)
    mixed = [(name, rng.choice(BUILT_IN)) for name in BUILT_IN]
    mixed += [(rng.choice(BUILT_IN), name) for name in BUILT_IN]
    return [*zip(BUILT_IN), *(pair for pair in mixed if can_play(*pair))]


def encoders(board):
    size = board.width, board.height
    return [cb.Encoder(*board.styles, size=size, mover_view=view) for view in (False, True)]


def shown(encoder, board):
    """The planes that are not empty, by name."""
    named = zip(encoder.plane_names, encoder.planes(board), strict=True)
    return {name: plane for name, plane in named if plane.any()}


def squares(plane):
    return " ".join(str(cb.Square(int(file), int(rank))) for rank, file in np.argwhere(plane))


def assert_numbers_its_moves(encoder, board):
    legal = board.legal_moves()
    numbers = [encoder.number_of(board, move) for move in legal]
    assert sorted(numbers) == np.flatnonzero(encoder.mask(board)).tolist(), board
    assert [encoder.move_of(board, number) for number in numbers] == legal, board


def assert_shows_its_pieces(encoder, board):
    """For an encoder that does not turn the board."""
    planes = shown(encoder, board)
    on_board = {}
    for name, plane in planes.items():
        if len(words := name.split()) == 2 and words[0] in ("first", "second"):
            on_board |= dict.fromkeys(squares(plane).split() * (words[1] != "checks"), words)
    assert on_board.keys() == set(map(str, board.pieces())), board
    for square, piece in board.pieces().items():
        side, name = on_board[str(square)]
        style, _, key = name.rpartition(":")
        mover = board.styles[(piece.side == "second") != piece.foreign]
        assert (side, style or mover.name) == (piece.side, mover.name), board
        assert mover.pieces[key].moves == board.rule_of(piece).moves, board
    for side in "first", "second":
        held = [p[0, 0] for name, p in planes.items() if name.startswith(side) and "hand" in name]
        assert sum(map(int, held)) == sum(board._base.droppable(side).values()), board


def assert_encodes_a_game(start, seed, plies, every):
    both = encoders(start)
    for board in random_play(start, seed, plies):
        if board.ply % every == 0:
            assert_shows_its_pieces(both[0], board)
            for encoder in both:
                assert_numbers_its_moves(encoder, board)


@pytest.mark.parametrize("pair", pairs(), ids="-".join)
def test_pairs_of_styles(pair):
    assert_encodes_a_game(cb.Board.start(*pair), str(pair), 150, 17)


@pytest.mark.parametrize("name", ["odd", "wide", *MIXTURES])
def test_users_styles(name, load_style):
    load_style(ODD)
    load_style(WIDE)
    if name in MIXTURES:
        load_style(f'name = "{name}"\nletter = "U"\ninherits = "odd"\n{MIXTURES[name]}')
    for pair in (name, name), ("shogi", name):
        assert_encodes_a_game(cb.Board.start(*pair), str(pair), 100, 9)


@pytest.mark.parametrize(
    ("position", "styles"),
    [
        ("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6", ["chess"]),
        ("r3k2r/8/8/8/3pP3/8/1p6/R3K2R b KQkq e3", ["chess"]),
        ("rk5r/8/8/8/8/8/8/1K6 b ha -", ["chess960"]),
        ("6k1/8/8/8/8/8/8/R5KR w HA -", ["chess960"]),
        ("r4k3r/10/10/10/10/10/10/R4K3R b KQkq -", ["capablanca"]),
        ("4k3/8/8/8/3p4/8/8/4K3 / y/Y", ["sittuyin"]),
        ("4k4/9/1r'7/9/9/9/7B'1/9/4K4 /pq' s/C", ["chess", "shogi"]),
        ("k2/3/1p1/3/1K1 / c/C", ["chess"]),
    ],
)
def test_rare_moves_and_odd_setups(position, styles):
    board = cb.Board(position, *styles)
    for encoder in encoders(board):
        assert_numbers_its_moves(encoder, board)
    assert_shows_its_pieces(encoders(board)[0], board)


def test_a_number_is_a_type_of_move_and_a_square():
    def parts(encoder, board, move):
        shape = len(encoder.move_types), *encoder.shape[1:]
        kind, rank, file = map(int, np.unravel_index(encoder.number_of(board, move), shape))
        return encoder.move_types[kind], str(cb.Square(file, rank))

    chess = cb.Board("4k3/8/8/8/8/8/1p6/R3K3 b - -")
    assert [parts(each, chess, "bxa1=N") for each in encoders(chess)] == [
        ("-1,-1=4", "b2"),
        ("-1,+1=4", "b7"),
    ]
    shogi = cb.Board("4k4/9/9/9/9/9/9/9/4K4 w p 1")
    assert [parts(each, shogi, "p*a5") for each in encoders(shogi)] == [
        ("drop P", "a5"),
        ("drop P", "i5"),
    ]


def test_a_second_spelling_is_the_same_piece_and_the_same_move():
    encoder, board = cb.Encoder("makruk"), cb.Board("4k3/8/8/P7/8/8/8/3K3R / M/m")
    other = board.copy()
    assert encoder.number_of(board, "a5-a6=M") == encoder.number_of(board, "a5-a6")
    board.push("a5-a6=M")
    other.push("a5-a6")
    assert board.feen() != other.feen()
    assert (encoder.planes(board) == encoder.planes(other)).all()


@pytest.mark.parametrize("style", ["chess", "shogi", "xiangqi", "makruk", "sittuyin", "janggi"])
def test_both_sides_see_the_same_start(style):
    encoder, board = cb.Encoder(style, mover_view=True), cb.Board.start(style)
    assert (encoder.planes(board, "first") == encoder.planes(board, "second")).all()


def test_an_army_looks_the_same_to_its_player_whichever_side_it_has():
    pair = "chess", "shogi"
    boards = cb.Board.start(*pair), cb.Board.start(*pair[::-1])
    one, other = (cb.Encoder(*board.styles, mover_view=True) for board in boards)
    assert one.plane_names == other.plane_names
    own = [name.startswith("own") for name in one.plane_names]
    for side, opposite in ("first", "second"), ("second", "first"):
        assert (one.planes(boards[0], side) == other.planes(boards[1], opposite))[own].all()


def test_rights_are_squares():
    board = cb.Board("r3k2r/8/8/8/3pP3/8/8/R3K2R b Kq e3")
    plain, turned = (shown(encoder, board) for encoder in encoders(board))
    assert [squares(plain[name]) for name in ("castling", "en passant")] == ["h1 a8", "e3"]
    assert [squares(turned[name]) for name in ("castling", "en passant")] == ["a1 h8", "e6"]
    board = cb.Board("4k^3/+ff6/8/8/8/8/8/4K^3 / J/j", "sankiogi")
    assert squares(shown(encoders(board)[0], board)["unmoved"]) == "a7"


@pytest.mark.parametrize(
    ("style", "position", "moves", "expected"),
    [
        ("chess", None, "Nf3 Nf6 Ng1 Ng8", {"halfmove clock": 4, "repetitions": 1}),
        ("threecheck", None, "e4 f5 Qh5+", {"other checks": 1, "halfmove clock": 1}),
        ("janggi", None, "...", {"passes": 1, "halfmove clock": 1}),
        ("makruk", "4k3/8/8/8/8/8/8/3K3R / M/m", "h1-h2", {"count": 27}),
        ("shogi", "k2/3/2K 300P/s S/s", "", {"own P in hand": 255, "other S in hand": 1}),
    ],
)
def test_counts_fill_their_planes(style, position, moves, expected):
    board = cb.Board(position, style)
    for move in moves.split():
        board.push(move)
    planes = shown(encoders(board)[1], board)
    counts = {name: plane[0, 0] for name, plane in planes.items() if plane.all()}
    assert counts.pop("second to move", 0) == board.ply % 2
    assert counts == expected


def test_what_does_not_fit_is_refused():
    encoder, board = cb.Encoder(), cb.Board(allow_pass=True)
    for other in cb.Board.start("makruk"), cb.Board("k2/3/2K / C/c"):
        with pytest.raises(cb.ConversionError, match="the encoder is for chess on 8×8"):
            encoder.planes(other)
    for number in -1, 0, encoder.move_count, 10**30:
        with pytest.raises(cb.IllegalMoveError, match=str(number)):
            encoder.move_of(board, number)
    with pytest.raises(cb.IllegalMoveError):
        encoder.number_of(board, "e2-e5")
    with pytest.raises(cb.ConversionError, match="no number"):
        encoder.number_of(board, "...")
    assert encoder.mask(board).sum() == 20
    with pytest.raises(TypeError, match="expected a Board"):
        encoder.mask(board.feen())
    with pytest.raises(ValueError, match="size"):
        cb.Encoder(size=(8, 17))


def test_an_encoder_is_pickled_for_a_data_loader():
    encoder = cb.Encoder("xiangqi", "chess", size=(9, 12), mover_view=True)
    assert repr(pickle.loads(pickle.dumps(encoder))) == repr(encoder)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(cb.MissingExtraError, match=r"pip install 'crossboard\[pettingzoo\]'"):
        cb.environment()
