"""Attacks, pins, kinds, edits and null moves: beside python-chess, and in every style."""

import pickle
import random
import weakref
from collections import Counter

import chess
import chess.variant
import pytest
from games import BUILT_IN

import crossboard as cb

COLOURS = {"white": chess.WHITE, "black": chess.BLACK}


def names(squares):
    return [chess.square_name(at) if isinstance(at, int) else str(at) for at in squares]


def games_beside_python_chess(style, games=6):
    """Each position of some games that take the rare moves where they can."""
    rng = random.Random(style)
    for _ in range(games):
        peer = chess.variant.CrazyhouseBoard() if style == "crazyhouse" else chess.Board()
        if style == "chess960":
            peer = chess.Board.from_chess960_pos(rng.randrange(960))
        board = cb.Board(peer.fen(), style)
        while peer.ply() < 120 and (moves := list(peer.legal_moves)):
            yield board, peer
            rare = [m for m in moves if peer.is_castling(m) or peer.is_en_passant(m) or m.promotion]
            homely = chess.KING, chess.ROOK
            calm = [m for m in moves if peer.piece_type_at(m.from_square) not in homely]
            move = rng.choice((rare if rng.random() < 0.5 else calm) or moves)
            board.push(peer.uci(move))
            peer.push(move)


def played(*styles, plies=60):
    rng, board = random.Random(str(styles)), cb.Board.start(*styles)
    while board.ply < plies and (moves := board.legal_moves()):
        yield board
        board.push(rng.choice(moves))


@pytest.mark.parametrize("style", ["chess", "chess960", "crazyhouse"])
def test_squares_are_as_in_python_chess(style):
    seen = Counter()
    for board, peer in games_beside_python_chess(style, 3):
        assert names(board.checkers()) == names(peer.checkers())
        for at, name in enumerate(chess.SQUARE_NAMES):
            piece = peer.piece_at(at)
            assert str(board.piece_at(name)) == str(piece)
            assert board.piece_type_at(name) == (piece and piece.symbol().upper())
            assert names(board.attacks(name)) == names(peer.attacks(at))
            for side, colour in COLOURS.items():
                assert names(board.attackers(name, side)) == names(peer.attackers(colour, at))
                assert board.is_attacked_by(side, name) == peer.is_attacked_by(colour, at)
                is_pinned = bool(piece) and peer.is_pinned(colour, at)
                assert board.is_pinned(name, side) == is_pinned
                if is_pinned:
                    assert {*names(board.pinners(name, side))} < {*names(peer.pin(colour, at))}
                    assert board.is_pinned(name) or piece.color != colour
                    seen[piece.color == colour] += 1
        for kind in chess.PIECE_TYPES:
            for side, colour in COLOURS.items():
                ours = board.pieces(chess.piece_symbol(kind), side)
                assert names(ours) == names(peer.pieces(kind, colour))
    assert seen[True] and seen[False]


@pytest.mark.parametrize("style", ["chess", "chess960", "crazyhouse"])
def test_kinds_of_move_are_as_in_python_chess(style):
    seen = Counter()
    for board, peer in games_beside_python_chess(style, 12):
        for move in peer.legal_moves:
            kinds = peer.is_castling(move), peer.is_en_passant(move), peer.is_capture(move)
            text = peer.uci(move)
            ours = board.is_castling(text), board.is_en_passant(text), board.is_capture(text)
            assert ours == kinds
            seen[kinds] += 1
    assert len(seen) == 4


def test_edits_are_as_in_python_chess():
    rng, seen = random.Random(0), Counter()
    for board, peer in games_beside_python_chess("chess"):
        board, peer = board.copy(), peer.copy()
        at, symbol = rng.randrange(64), rng.choice([*"QBNqbn", None, None])
        before = board.feen(), board.moves
        peer.set_piece_at(at, symbol and chess.Piece.from_symbol(symbol))
        if peer.was_into_check():
            with pytest.raises(cb.SetupError, match="is in check, but is not to move"):
                board.set_piece_at(chess.square_name(at), symbol)
            assert (board.feen(), board.moves) == before
        else:
            board.set_piece_at(chess.square_name(at), symbol)
            assert (board.fen(), board.moves) == (peer.fen(), [])
        seen[peer.was_into_check()] += 1
    assert len(seen) == 2


def test_null_moves_are_as_in_python_chess():
    seen = Counter()
    for board, peer in games_beside_python_chess("chess"):
        seen[peer.is_check()] += 1
        if peer.is_check():
            with pytest.raises(cb.IllegalMoveError, match="in check"):
                board.push_null()
        else:
            peer.push(chess.Move.null())
            assert str(board.push_null()) == "..."
            assert board.fen() == peer.fen()
            assert len(board.legal_moves()) == peer.legal_moves.count()
            peer.pop()
            assert str(board.pop()) == "..."
        assert board.fen() == peer.fen()
        assert not board.is_legal("...")
    assert len(seen) == 2


def test_a_board_with_a_null_move_is_copied_and_recorded():
    board = cb.Board()
    board.push("e4")
    board.push_null()
    board.push("d4")
    for other in board.copy(), pickle.loads(pickle.dumps(board)):
        assert (other.fen(), other.moves) == (board.fen(), board.moves)
        assert not other.is_legal("...")
    assert not board.root().is_legal("...")
    assert cb.check(cb.Game.from_board(board)).valid
    with pytest.raises(cb.IllegalMoveError, match="may not pass"):
        cb.Match.start(position=board).play("...")


def test_a_pass_that_the_style_has_is_no_null_move():
    board = cb.Board.start("janggi")
    board.push_null()
    assert "allow_pass" not in cb.Game.from_board(board).meta


@pytest.mark.parametrize("styles", [*zip(BUILT_IN), ("chess", "shogi"), ("xiangqi", "makruk")])
def test_every_style(styles):
    for board in played(*styles):
        if board.ply % 12:
            continue
        pieces = board.pieces()
        squares = [cb.Square(f, r) for r in range(board.height) for f in range(board.width)]
        reach = {at: board.attacks(at) for at in pieces}
        for target in squares:
            assert board.attackers(target) == [at for at in pieces if target in reach[at]]
        for move in board.legal_moves():
            assert move.kind != "capture" or move.target in reach[move.origin]
        for at, piece in pieces.items():
            kind = board.piece_type_at(at)
            fellows = [s for s in board.pieces(side=piece.side) if board.piece_type_at(s) == kind]
            assert list(board.pieces(kind, piece.side)) == fellows
            assert at in fellows
            assert_is_taken_off_and_put_back(board, at)


def assert_is_taken_off_and_put_back(board, square):
    """Pins tell beforehand which checks come of it."""
    edited, waiting = board.copy(), "second" if board.turn == "first" else "first"
    if board.is_pinned(square, waiting):
        with pytest.raises(cb.SetupError):
            edited.remove_piece_at(square)
    elif not board.rule_of(board[square]).royal:
        piece = edited.remove_piece_at(square)
        assert edited[square] is None
        fresh = [at for at in edited.checkers() if at not in board.checkers()]
        assert fresh == board.pinners(square, board.turn)
        edited.set_piece_at(square, piece)
        assert edited.pieces().keys() == board.pieces().keys()
        assert (edited.hands, edited.move_number) == (board.hands, board.move_number)


@pytest.mark.parametrize(
    ("position", "square", "pinners"),
    [
        ("3k5/9/9/4c4/9/4P4/9/4N4/9/4K4 w", "e5", ["e7"]),  # One screen of two is left.
        ("3k5/9/9/9/9/9/9/3n5/3R5/4K4 w", "d2", ["d3"]),  # The chariot holds the horse's leg.
        ("4k4/9/9/9/9/9/9/4N4/9/4K4 w", "e3", ["e10"]),  # The generals would face each other.
        ("k3l4/9/9/9/9/9/9/4G4/4K4 b - 1", "5h", ["e9"]),
        ("k3p4/9/9/9/9/9/9/4G4/4K4 b - 1", "5h", []),
    ],
)
def test_pins_of_other_games(position, square, pinners):
    assert names(cb.Board(position).pinners(square)) == pinners


def test_a_promotion_is_a_kind_only_where_it_moves_differently():
    shogi = cb.Board("k8/9/4+P4/9/9/9/P8/9/8K b - 1")
    assert (shogi.piece_type_at("5c"), names(shogi.pieces("P"))) == ("+P", ["a3"])
    assert cb.Board("4k3/8/+P7/8/8/8/8/4K3 / M/m").piece_type_at("a6") == "M"


def test_castling_rights_follow_the_marks():
    board = cb.Board("4k3/8/8/8/8/8/8/R3K2R w KQ - 3 9")
    board.set_piece_at("e1", board.remove_piece_at("e1"))
    assert board.fen() == "4k3/8/8/8/8/8/8/R3K2R w KQ - 3 9"
    board.remove_piece_at("e1")
    board.set_piece_at("f1", "K")
    assert board.fen() == "4k3/8/8/8/8/8/8/R4K1R w - - 3 9"


@pytest.mark.parametrize(
    ("call", "arguments", "error", "reason"),
    [
        ("set_piece_at", ("e4", "K"), cb.SetupError, "two royal pieces, on e1 and e4"),
        ("set_piece_at", ("e4", "G"), cb.SetupError, "chess has no such piece"),
        ("set_piece_at", ("e4", "queen"), cb.NotationError, "is not a piece"),
        ("set_piece_at", ("e4", cb.Piece("Q", "white")), cb.NotationError, "'first' or 'second'"),
        ("set_piece_at", ("e9", "Q"), cb.NotationError, "off the 8×8 board"),
        ("attacks", (cb.Square(-1, 0),), cb.NotationError, "off the 8×8 board"),
        ("pinners", ([],), cb.NotationError, "is not a square"),
        ("pieces", ("G",), cb.StyleError, "has a piece G"),
        ("is_attacked_by", (True, "e4"), cb.NotationError, "one of white, black"),
        ("is_castling", ("e1-g1",), cb.IllegalMoveError, "cannot take its own knight"),
    ],
)
def test_refusals(call, arguments, error, reason):
    board = cb.Board()
    with pytest.raises(error, match=reason):
        getattr(board, call)(*arguments)
    assert board == cb.Board()


@pytest.mark.parametrize("style", ["chess", "shogi", "makruk", "atomic"])
def test_a_copy_takes_back_every_move(style):
    past = [(board.feen(), board.key(), board.legal_moves()) for board in played(style, plies=400)]
    *_, board = played(style, plies=400)
    copy = board.copy()
    while copy.ply:
        copy.pop()
        assert (copy.feen(), copy.key(), copy.legal_moves()) == past[copy.ply]


def test_a_list_of_moves_keeps_its_position():
    board = cb.Board()
    board.push("e4")
    after_e4 = board.legal_moves()
    board.push("d5")
    after_d5 = board.legal_moves()
    board.pop()
    board.push("a6")
    after_a6 = board.legal_moves()
    assert ("d5" in after_e4, "exd5" in after_d5, "exd5" in after_a6) == (True, True, False)


class Annotated(cb.Board):
    def material(self):
        return len(self.pieces())


def test_a_board_is_an_ordinary_object():
    board = Annotated.start()
    for other in board.copy(), board.root(), pickle.loads(pickle.dumps(board, 0)):
        assert other.material() == 32
    plain = cb.Board()
    plain.note = "mine"
    assert weakref.ref(plain)().note == "mine"
    with pytest.raises(AttributeError):
        cb.Board.__new__(cb.Board).legal_moves()
