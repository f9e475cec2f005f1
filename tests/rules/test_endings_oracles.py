"""Endings, against python-chess, cshogi and Fairy-Stockfish, on games steered towards them."""

import random
from collections import Counter
from itertools import islice

import chess
import cshogi
import pyffish
import pytest

from crossboard import Board
from crossboard.errors import IllegalMoveError, SetupError
from crossboard.movetext import fen
from crossboard.notation import Action
from crossboard.notation.side import opponent
from crossboard.rules.endings.winning import flag_fall


def board_at(text, style):
    start = fen.read(text, style)
    return Board(start.feen, start.style, start.style, halfmove_clock=start.halfmove_clock)


def placement(pieces, width, height):
    """A FEN's first field, from letters by (file, rank)."""
    ranks = ([pieces.get((f, r), "1") for f in range(width)] for r in reversed(range(height)))
    text = "/".join(map("".join, ranks))
    for run in range(width, 1, -1):
        text = text.replace("1" * run, str(run))
    return text


def scattered(rng, letters, style, size=8):
    """A board with these pieces anywhere that the rules allow, and pawns in its middle."""
    while True:
        pieces = {}
        for letter in letters:
            ranks = (3, 4) if letter in "Pp" else range(size)
            pieces[rng.randrange(size), rng.choice(ranks)] = letter
        if len(pieces) == len(letters):
            try:
                return board_at(f"{placement(pieces, size, size)} {rng.choice('wb')}", style)
            except SetupError:
                continue


def squares(move):
    return f"{move.origin}{move.target}"


def back(move):
    return Action("move", move.target, move.origin)


def result(outcome):
    return outcome and (outcome.status, outcome.winner)


def gives_check(board, move):
    board.push(move)
    try:
        return board.is_check()
    finally:
        board.pop()


def is_playable(board, moves):
    trial = board.copy()
    try:
        return all(trial.push(move).captured is None for move in moves)
    except IllegalMoveError:
        return False


def quiet_moves(rng, board):
    moves = [move for move in board.legal_moves() if move.kind == "move" and not move.becomes]
    return rng.sample(moves, len(moves))


def find_cycle(rng, board, is_wanted):
    """Four plies that come back to this position, starting with a move of the wanted kind."""
    for move in quiet_moves(rng, board):
        if is_wanted(board, move):
            board.push(move)
            # The piece that is attacked is the likeliest to run, and to be run after.
            replies = quiet_moves(rng, board)
            replies.sort(key=lambda reply: move.target not in board.attackers(reply.origin))
            board.pop()
            for reply in replies[:3]:
                if is_playable(board, cycle := [move, reply, back(move), back(reply)]):
                    return cycle
    return None


# Chess


def ruling_of_python_chess(oracle, claim):
    if oracle.is_checkmate():
        return "checkmate", "second" if oracle.turn else "first"
    draws = {
        "stalemate": oracle.is_stalemate(),
        "insufficient": oracle.is_insufficient_material(),
        "repetition": oracle.is_fivefold_repetition(),
        "move_limit": oracle.is_seventyfive_moves(),
    }
    if claim and not any(draws.values()):
        draws = {"repetition": oracle.is_repetition(3), "move_limit": oracle.is_fifty_moves()}
    if claim and not any(draws.values()):  # by the next move, with a repetition first
        draws = {
            "repetition": oracle.can_claim_threefold_repetition(),
            "move_limit": oracle.can_claim_fifty_moves(),
        }
    return next(((status, "none") for status, holds in draws.items() if holds), None)


def test_chess_repetitions_and_move_limits_agree_with_python_chess():
    seen = Counter()
    starts = [
        chess.STARTING_FEN,
        "r3k2r/2p3p1/8/1P5P/p3p3/8/1P1P4/R3K2R w KQkq - 0 1",
        "8/8/4k3/3r4/8/2N5/1B2K3/8 w - - 0 1",
    ]
    for seed in range(24):
        rng, start = random.Random(seed), starts[seed % 3]
        board, oracle, played = board_at(start, "chess"), chess.Board(start), []
        repeats = 0.9 * (seed % 2)
        while board.ply < 220 and not board.outcome():
            moves = board.legal_moves()
            quiet = [m for m in moves if m.kind == "move" and board[m.origin].letter != "P"]
            move = rng.choice(moves if rng.random() < repeats / 2 else quiet or moves)
            if len(played) > 1 and rng.random() < repeats and back(played[-2]) in moves:
                move = back(played[-2])
            played.append(board.push(move).action)
            oracle.push_uci(squares(move) + (move.becomes.letter.lower() if move.becomes else ""))
            for claim in False, True:
                ours = result(board.outcome(claim=claim))
                assert ours == ruling_of_python_chess(oracle, claim), oracle.fen()
                seen[ours and ours[0], claim] += 1
    assert all(seen[end, claim] for end in ("repetition", "move_limit") for claim in (False, True))


def test_chess_material_agrees_with_python_chess():
    rng, seen = random.Random(0), Counter()
    for _ in range(600):
        board = scattered(
            rng, ["K", "k", *rng.choices("BBBbbbNNnnRrQqPp", k=rng.randrange(4))], "chess"
        )
        oracle = chess.Board(board.fen())
        if board._base.machine.is_forced():
            continue  # python-chess does not look at the moves.
        assert result(board.outcome()) == ruling_of_python_chess(oracle, False), oracle.fen()
        is_drawn = flag_fall(board._base).winner == "none"
        assert is_drawn == oracle.has_insufficient_material(not oracle.turn), oracle.fen()
        seen[is_drawn, oracle.is_insufficient_material()] += 1
    assert len(seen) == 3


# Shogi


def usi(move):
    return "".join(f"{9 - at.file}{'ihgfedcba'[at.rank]}" for at in (move.origin, move.target))


def test_sennichite_and_perpetual_check_agree_with_cshogi():
    rng, seen = random.Random(0), Counter()
    for number in range(120):
        board = scattered(rng, "KkRrBbGs", "shogi", 9)
        cycle = find_cycle(rng, board, gives_check if number % 4 else lambda *_: True)
        if not cycle:
            continue
        # Start anywhere in the cycle, so that either side may complete the repetition.
        for move in cycle[: number % 3]:
            board.push(move)
        board, oracle = board_at(board.fen(), "shogi"), cshogi.Board(board.fen())
        for move in (cycle * 4)[number % 3 :][:12]:
            assert board.outcome(claim=True) is None
            board.push(move)
            oracle.push_usi(usi(move))
        winner = {
            cshogi.REPETITION_DRAW: "none",
            cshogi.REPETITION_WIN: board.turn,
            cshogi.REPETITION_LOSE: opponent(board.turn),
        }[oracle.is_draw()]
        assert result(board.outcome()) == ("repetition", winner), oracle.sfen()
        seen[oracle.is_draw()] += 1
    assert len(seen) == 3


def test_the_27_point_declaration_agrees_with_cshogi():
    rng, seen = random.Random(0), Counter()
    for _ in range(400):
        camp = rng.sample([(file, rank) for file in range(9) for rank in (6, 7, 8)], 13)
        army = rng.sample(["+R", "B", "R", *"GGGSSS", *["+P"] * 6], rng.randrange(9, 12))
        pieces = dict(zip(camp, ["K", *army, *rng.choice(["", "", "g"])], strict=False))
        if rng.random() < 0.2:  # one piece, perhaps the king, is still outside
            pieces[4, 5] = pieces.pop(rng.choice(camp[:3]))
        pieces[4, 0], hand, turn = "k", f"{rng.choice(['', 'B'])}{rng.randrange(2, 11)}P", "b"
        if rng.random() < 0.5:
            pieces = {(8 - f, 8 - r): piece.swapcase() for (f, r), piece in pieces.items()}
            hand, turn = hand.swapcase(), "w"
        text = f"{placement(pieces, 9, 9)} {turn} {hand} 1"
        try:
            board = board_at(text, "shogi")
        except SetupError:
            continue
        wins = board.declaration(27).winner == board.turn
        assert wins == cshogi.Board(text).is_nyugyoku(), text
        seen[wins, turn] += 1
    assert len(seen) == 4


# Makruk


def play_out_the_count(rng, board):
    """Play without repeating a position until the game ends. Gives the moves, for pyffish."""
    played, met = [], set()
    while not board.outcome():
        moves = board.legal_moves()
        rng.shuffle(moves)
        eager = rng.random() < 0.3
        moves.sort(key=lambda move: (move.kind == "capture") != eager)
        for move in moves:
            board.push(move)
            if board.feen() not in met or move is moves[-1]:
                break
            board.pop()
        met.add(board.feen())
        played.append(squares(move) + "m" * bool(move.becomes))
    return played


@pytest.mark.parametrize(
    "army", ["RR", "RM", "SS", "NN", "SM", "MMM", "NP", "Rp", "Rm", "RNsm", "MMmm", "SPp", "Pp"]
)
def test_makruks_counts_agree_with_pyffish(army):
    for seed in range(5):
        rng = random.Random(f"{army} {seed}")
        board = scattered(rng, "Kk" + (army.swapcase() if seed % 2 else army), "makruk")
        start, played = board.fen(), play_out_the_count(rng, board)
        assert not played or not pyffish.is_optional_game_end("makruk", start, played[:-1])[0]
        if board.outcome().status == "move_limit":
            assert pyffish.is_optional_game_end("makruk", start, played) == (True, 0)


# Xiangqi


def rulings(start, moves):
    """Our winner and Fairy-Stockfish's, once these moves have repeated a position twice."""
    board = board_at(start, "xiangqi")
    for move in moves:
        assert not board.outcome()
        board.push(move)
    assert board.outcome().status == "repetition"
    is_over, value = pyffish.is_optional_game_end("xiangqi", start, list(map(squares, moves)))
    assert is_over
    theirs = "none" if value == 0 else board.turn if value > 0 else opponent(board.turn)
    return board.outcome().winner, theirs


def is_pursuit(board, cycle):
    """Whether both of the first side's moves check, or attack the piece that moves next."""
    trial = board.copy()
    for move, reply in cycle[:2], cycle[2:]:
        trial.push(move)
        if not trial.is_check() and move.target not in trial.attackers(reply.origin):
            return False
        trial.push(reply)
    return True


def pursuits(rng):
    """Positions from random games, each with a cycle in which one side keeps attacking."""
    while True:
        game = Board.start("xiangqi")
        while game.ply < 160 and not game.outcome():
            board = Board(game.feen())
            cycle = find_cycle(rng, board, gives_check if game.ply % 7 == 0 else lambda *_: True)
            if cycle and is_pursuit(board, cycle):
                yield board.fen(), cycle
            game.push(rng.choice(game.legal_moves()))


def test_perpetual_checks_and_chases_agree_with_pyffish_but_for_a_few():
    found = [rulings(start, cycle * 2) for start, cycle in islice(pursuits(random.Random(0)), 200)]
    assert all(count > 20 for count in Counter(ours for ours, _ in found).values())
    assert sum(ours != theirs for ours, theirs in found) <= 2  # of the kinds in DIFFERENCES


def rulings_of_cycle(position, moves):
    """The last two of the moves are taken back, played again and taken back again."""
    played = [Action.parse(move) for move in moves.split()]
    there, home = played[-2:], [back(move) for move in played[-2:]]
    return rulings(position + " - - 0 1", played + home + there + home)


# Each has a position, the moves, and the winner.
AGREEMENTS = {
    "a chariot chases a loose cannon": ("5k3/9/9/c8/9/9/1R7/9/9/3K5 w", "b4-a4 a7-b7", "second"),
    "the cannon is protected once": ("r4k3/9/9/c8/9/9/1R7/9/9/3K5 w", "b4-a4 a7-b7", "none"),
    "a soldier may chase": ("5k3/9/9/c8/1P7/9/9/9/9/3K5 w", "b6-a6 a7-b7", "none"),
    "drawing back renews a threat": ("5k3/9/2n6/2R6/9/9/9/9/9/3K5 w", "c7-c6 c8-e7", "second"),
    "a check takes away no protection": (
        "2ba5/4a4/1n2k4/1r6C/p1P3b2/1N2c4/8R/2n1B1p2/4AK3/N2A5 b",
        "b7-f7 e2-f3",
        "none",
    ),
    "an answer to check renews no threat": (
        "3a5/4k1C2/b2an3n/4N4/2p3p1p/1pB1P1P1P/1N2R4/9/9/2BA1K3 w",
        "e7-g8 e9-d9",
        "none",
    ),
}

# We try each capture and recapture on the board; Fairy-Stockfish goes by lines of attack and pins.
# Each has a position, the moves, our winner, and its winner.
DIFFERENCES = {
    "cutting off a protector is a chase": (
        "9/4k4/9/9/9/2r6/3R5/9/2c5R/3K5 w",
        "d4-c4 c2-d2",
        "second",
        "none",
    ),
    "unpinning an attacker is a chase": (
        "9/4k4/9/9/4n4/2B6/2r6/9/4K4/9 b",
        "c4-e4 e2-d2",
        "first",
        "none",
    ),
    "a pinned piece chases nothing": (
        "3a1k3/5n3/3C1a3/9/9/9/5C3/9/4K4/2B6 b",
        "d10-e9 c1-a3",
        "none",
        "first",
    ),
    "a general that may not take back protects nothing": (
        "4k4/9/9/9/9/9/4p4/2r1B4/4K4/9 b",
        "c3-a3 e3-c1",
        "first",
        "none",
    ),
    "the only piece between the generals protects nothing off their file": (
        "5a3/9/5k3/9/9/3c1n3/4N4/9/5K3/9 w",
        "e4-c3 d5-d6",
        "second",
        "none",
    ),
    "one of two pieces between the generals still protects": (
        "2ba5/4k4/4b3C/9/4P4/9/9/9/9/4K4 w",
        "i8-i10 c10-a8",
        "none",
        "second",
    ),
    "a pinned piece protects along its pin": (
        "9/9/4k4/9/4r4/9/1c2R4/4n4/4A4/3K5 b",
        "e3-c4 e4-g4",
        "first",
        "none",
    ),
    "an offer to exchange is no chase though taking would uncover check": (
        "9/4k4/9/9/9/5r3/9/5c3/1C5r1/3A1K3 w",
        "d1-e2 f3-f2",
        "second",
        "none",
    ),
    "the move that leads into the cycle need not chase": (
        "5k3/9/9/c8/9/9/R8/9/9/3K5 w",
        "d1-d2 a7-b7 a4-b4",
        "second",
        "none",
    ),
}


@pytest.mark.parametrize("name", AGREEMENTS)
def test_a_ruling_shared_with_pyffish(name):
    position, moves, winner = AGREEMENTS[name]
    assert rulings_of_cycle(position, moves) == (winner, winner)


@pytest.mark.parametrize("name", DIFFERENCES)
def test_a_known_difference_from_pyffish(name):
    position, moves, ours, theirs = DIFFERENCES[name]
    assert rulings_of_cycle(position, moves) == (ours, theirs)
