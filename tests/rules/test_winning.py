"""Whether a side can still win, which decides a dead position, a flag and a resignation."""

import random
from collections import deque

import chess
import chess.variant
import pytest

import crossboard as cb
from crossboard.rules.endings.winning import can_win, has_means

LOCKED = "8/3k4/8/1p2p2p/1P2P2P/3K4/8/8 w"


@pytest.mark.parametrize(
    ("position", "style", "first", "second"),
    [
        (LOCKED, "chess", False, False),
        ("2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/2B1K3 w", "chess", False, False),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/P7/4K3 w", "chess", False, False),
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4KB2 w", "chess", True, True),  # It takes b5.
        ("4k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K1N1 w", "chess", True, True),
        ("4k3/8/8/1p2p3/1P2P3/8/8/4K3 w", "chess", True, True),  # The kings walk round.
        ("4k3/8/8/1p1p1p1p/1P1PP2P/8/8/4K3 w", "chess", True, True),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/1P6/4K3 w", "chess", True, True),
        ("6Rk/8/7K/8/8/8/8/8 b", "chess", False, False),  # The rook must be taken.
        ("6Rk/7p/8/8/8/8/8/K7 b", "chess", False, True),
        ("5R1k/8/8/8/8/8/8/K7 b", "chess", True, False),
        ("7k/6pP/6P1/5K2/8/8/8/8 w", "chess", True, True),
        ("7r/2PR4/6pk/6q1/5P1K/r7/8/8 w", "chess", True, False),  # The only move mates.
        ("4k3/8/8/8/8/8/8/4KM2 w", "makruk", False, False),
        ("4k3/8/8/8/8/8/8/4KN2 w", "makruk", False, False),
        ("4k3/8/8/8/8/8/8/3MKM2 w", "makruk", False, False),
        ("4k3/8/8/8/8/8/8/4KMM1 w", "makruk", True, False),
        ("4k3/8/8/8/8/8/8/4KS2 w", "makruk", True, False),
        ("3sk3/8/8/8/8/8/8/4KM2 w", "makruk", True, True),
        ("2bakab2/9/9/9/9/9/9/9/4A4/2BAK1B2 w", "xiangqi", False, False),
        ("rnbakabnr/9/9/9/9/9/9/9/4A4/2BAK1B2 w", "xiangqi", False, True),
        ("3k5/9/9/9/9/9/P8/9/9/4K4 w", "xiangqi", True, False),
        ("8/8/8/4k3/8/b7/B7/KB6 b", "atomic", False, True),
        ("8/8/8/4k3/8/8/8/KR6 w", "atomic", False, False),
        ("8/8/8/4k3/8/8/8/KQ6 w", "atomic", True, False),
        ("1n6/8/8/8/8/8/5N2/8 b", "antichess", False, True),
        ("1n6/8/8/8/8/8/5N2/8 w", "antichess", True, False),
        ("4k3/8/8/8/8/8/Q7/8 b", "horde", False, True),
        ("4k2r/8/8/8/8/8/Q7/8 b", "horde", True, True),
        ("4k3/8/8/8/8/8/8/4KN2 w", "threecheck", True, False),
        ("4k3/8/8/8/8/8/8/4K3 w", "kingofthehill", True, True),
        ("4k3/8/8/8/8/8/8/4KN2[] w", "crazyhouse", True, True),
        ("4k/5/5/5/K4 b -", "minishogi", False, True),  # The first side loses a repetition.
        ("4k3/8/8/8/8/8/8/4KN2 / C/m", None, False, False),
        ("3g5/9/9/9/9/9/9/9/9/4K4 / C/x", None, True, False),  # A stalemated general loses.
    ],
)
def test_who_can_still_win(position, style, first, second):
    board = cb.Board(position, style)
    assert (can_win(board._base, "first"), can_win(board._base, "second")) == (first, second)
    outcome = board.outcome()
    assert (outcome and outcome.status) == (None if first or second else "insufficient")


def random_ending(kind, rng):
    peer, squares = kind(None), rng.sample(range(8, 56), 8)
    for colour in chess.COLORS:
        pieces = rng.choices([1, 2, 2, 3, 3, 3, 4, 5], k=rng.choice([0, 1, 1, 2]))
        has_king = kind is not chess.variant.AntichessBoard and (
            kind is not chess.variant.HordeBoard or not colour
        )
        for piece in pieces + [chess.KING] * has_king:
            peer.set_piece_at(squares.pop(), chess.Piece(piece, colour))
    peer.turn = rng.random() < 0.5
    return peer if peer.is_valid() and any(peer.legal_moves) else random_ending(kind, rng)


@pytest.mark.parametrize("name", ["chess", "atomic", "antichess", "horde", "threecheck"])
def test_material_is_judged_as_on_lichess(name):
    """python-chess has Lichess's rules, which are rough where there are two bishops, or a bishop
    and a knight."""
    kind, rng, differences, hopeless = chess.variant.find_variant(name), random.Random(1), [], 0
    for _ in range(120):
        peer = random_ending(kind, rng)
        board = cb.Board(peer.fen(), name)._base
        for side, colour in enumerate((chess.WHITE, chess.BLACK)):
            ours = has_means(board.machine.state, board.setup.pairing, side)
            hopeless += not ours
            is_rough = (
                name != "chess" and peer.bishops and chess.popcount(peer.bishops | peer.knights) > 1
            )
            if ours == peer.has_insufficient_material(colour) and not is_rough:
                differences.append(peer.fen())
    assert hopeless > 10
    assert not differences


def winners(board):
    """By trying every series of moves."""
    found, seen, waiting = set(), {board.key()}, deque([board.feen()])
    while waiting and len(found) < 2:
        here = cb.Board(waiting.popleft(), *board.styles)
        actions = here.legal_moves()
        if not actions:
            found |= {here.outcome().winner} - {"none"}
        for action in actions:
            here.push(action)
            if here.key() not in seen:
                seen.add(here.key())
                waiting.append(here.feen())
            here.pop()
    return found


@pytest.mark.parametrize(
    ("pair", "letters"), [("C/c", "NBP"), ("M/m", "NMS"), ("B/b", "NBR"), ("C/m", "NNN")]
)
def test_no_side_that_could_win_is_said_not_to(pair, letters):
    """On a board so small that every position can be visited."""
    names = {"C": "chess", "M": "makruk", "B": "atomic"}
    rng, refused = random.Random(2), 0
    while refused < 12:
        men = rng.choice(letters) + rng.choice(letters).lower() * rng.randrange(2)
        cells = [*"Kk", *men, *"1" * (10 - len(men))]
        rng.shuffle(cells)
        ranks = ["".join(cells[at : at + 3]) for at in range(0, 12, 3)]
        feen = "/".join(ranks).replace("111", "3").replace("11", "2")
        try:
            board = cb.Board(f"{feen} / {pair}", names[pair[0]], names[pair[2].upper()])
        except cb.SetupError:
            continue
        hopeless = {side for side in ("first", "second") if not can_win(board._base, side)}
        refused += len(hopeless)
        assert not hopeless or not hopeless & winners(board), board


def test_a_flag_or_a_resignation_is_a_draw_against_a_side_that_cannot_win():
    for end in cb.Match.flag, cb.Match.resign:
        match = cb.Match.start(position="4k3/8/8/8/8/8/8/R3K3 w", time="1m")
        assert end(match).winner == "none"
        assert cb.check(match.record, strict=True).winner == "none"
        match = cb.Match.start(position="4k3/8/8/8/8/8/8/R3K3 b", time="1m")
        assert end(match).winner == "first"


@pytest.mark.parametrize("status", ["time_limit", "resignation"])
def test_a_record_that_gives_such_a_side_the_win_gets_a_warning(status):
    game = cb.Game("4k3/8/8/8/8/8/8/R3K3 / C/c", [], cb.Status(status), "second")
    for each in game, cb.loads(cb.dumps(game, "pgn")):
        report = cb.check(each)
        assert (report.valid, report.winner) == (True, "second")
        assert [warning.code for warning in report.warnings] == ["status"]


def test_a_plain_pgn_gets_that_warning_too():
    board, rng = cb.Board(), random.Random(5)
    while sum(piece.side == "second" for piece in board.pieces().values()) > 1:
        captures = [each for each in board.legal_moves() if board.is_capture(each)]
        quiet = [each for each in board.legal_moves() if each not in captures]
        board.push(
            rng.choice((captures if board.turn == "first" else quiet) or board.legal_moves())
        )
        board = cb.Board() if board.outcome() else board
    game = cb.Game.from_board(board)
    game.status, game.winner = cb.Status.TIME_LIMIT, "second"
    assert [each.code for each in cb.check(cb.loads(cb.dumps(game, "pgn"))).warnings] == ["status"]


def test_a_forced_capture_may_be_played_out_with_no_warning():
    report = cb.check(cb.loads('[FEN "7k/8/8/8/8/8/1r6/K1N5 b - - 0 1"] 1... Rb1+ 2. Kxb1 1/2-1/2'))
    assert (report.status, report.problems) == ("insufficient", [])


@pytest.mark.parametrize(
    ("fen", "moves", "status"),
    [
        (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1", "repetition"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 98 80", "Ra2", "move_limit"),
    ],
)
def test_a_draw_may_be_claimed_by_the_next_move(fen, moves, status):
    match = cb.Match.start(position=fen)
    for move in moves.split():
        assert match.board.outcome(claim=True) is None
        match.play(move)
    assert match.board.outcome() is None
    assert match.claim_draw().status == cb.check(match.record, strict=True).status == status


def test_an_automatic_repetition_cannot_be_claimed_early():
    board = cb.Board.start("shogi")
    for move in ("5i5h 5a5b 5h5i 5b5a " * 3).split()[:-1]:
        board.push(move)
    assert board.outcome(claim=True) is None
