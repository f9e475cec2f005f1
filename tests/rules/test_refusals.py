"""Why an action is refused, word for word."""

import pickle
from io import BytesIO

import pytest

import crossboard as cb

CHESS, SHOGI, XIANGQI = (cb.Board.start(name).feen() for name in ("chess", "shogi", "xiangqi"))
PROMOTING = "7k/P7/8/8/8/8/4P3/K7 / C/c"
DROPPING = "4k4/9/9/9/9/9/P8/9/4K4 NP/ S/s"
WHITE, SENTE = "first (chess)", "first (shogi)"


def castling(second_rank="8", first_rank="+R3K2+R", turn="C/c"):
    return f"1k6/8/8/8/8/8/{second_rank}/{first_rank} / {turn}"


REFUSALS = {
    "game-over": [
        ("k7/8/8/8/8/8/PP6/K6r / C/c", "a2-a3", f"the game is over: {WHITE} is checkmated"),
    ],
    "pass": [(CHESS, "...", f"{WHITE} may not pass; --allow-pass or meta.allow_pass lets it")],
    "off-board": [
        (CHESS, "h2-i3", "i3 is off the 8×8 board"),
        (CHESS, "zz99-e4", "zz99 is off the 8×8 board"),
        (CHESS, "e2-e4B", "e4B is off the 8×8 board"),
    ],
    "no-piece": [
        (CHESS, "e4-e5", f"{WHITE} has no piece on e4"),
        (CHESS, "e7-e5", f"{WHITE} has no piece on e7; the pawn there is second's"),
    ],
    "operator": [
        (CHESS, "P*e4", f"{WHITE} has no drops"),
        (DROPPING, "P.e5", f"{SENTE} has no drops that capture"),
    ],
    "not-in-hand": [
        (DROPPING, "G*e5", f"{SENTE} has no gold in hand"),
        (SHOGI, "*e5", f"{SENTE} has no piece in hand"),
    ],
    "ambiguous": [
        (DROPPING, "*e5", "it could drop a knight or a pawn"),
        (
            "k7/8/8/4p3/3P4/5N2/8/K7 / C/c",
            "+e5",
            "the knight on f3 or the pawn on d4 could take on e5",
        ),
    ],
    "illegal-move": [
        (CHESS, "g1-g3", "the knight on g1 cannot move to g3"),
        (CHESS, "f1-c4", "the bishop on f1 is blocked by the pawn on e2"),
        (CHESS, "d1+d2", "the queen on d1 cannot take its own pawn on d2"),
        (
            CHESS,
            "e2~d3",
            "the pawn on e2 only captures that way, and there is nothing to take en passant",
        ),
        (CHESS, "e2=Q", "the pawn on e2 cannot transform in place"),
        (CHESS, "+e7", f"{WHITE} has no legal move that takes the pawn on e7"),
        (CHESS, "+e5", f"{WHITE} has no legal move that takes anything on e5"),
        (CHESS, "+e2", f"{WHITE} cannot take the pawn on e2, which is its own"),
        ("k7/8/8/8/4p3/4P3/8/K7 / C/c", "e3+e4", "the pawn on e3 does not capture that way"),
        ("k7/8/8/8/8/4P3/8/K7 / C/c", "e3-e5", "the pawn on e3 has no right to a double step"),
        (CHESS, "e1~g1", "castling is blocked by the bishop on f1"),
        (castling(first_rank="+R3K2R"), "e1~g1", f"{WHITE} has no right to castle on that side"),
        (castling("4r3"), "e1~g1", f"{WHITE} may not castle out of check"),
        (castling("5r2"), "e1-g1", f"{WHITE} may not castle across f1, which is attacked"),
        (castling(), "e1-h1", "castling is written as the king's move of two files, e1~g1"),
        (castling(turn="F/f"), "e1-g1", "castling is written as the king onto its rook, e1~h1"),
        (
            castling("8", "+RK1N4", "F/f"),
            "b1~a1",
            "the king or the rook has no free and safe way to its square",
        ),
        (XIANGQI, "b1-d2", "the horse on b1 is blocked by the elephant on c1"),
        (XIANGQI, "b3+b8", "the cannon on b3 must jump exactly one piece to reach b8, not 0"),
        (XIANGQI, "b3-b9", "the cannon on b3 is blocked by the cannon on b8"),
        (XIANGQI, "d1-c2", "the advisor on d1 may not leave its palace"),
        (XIANGQI, "a4-b4", "the soldier on a4 moves that way only from the far bank"),
        (
            "3g5/9/9/9/9/2E6/9/9/9/4G4 / X/x",
            "c5-e7",
            "the elephant on c5 may not leave its own bank",
        ),
    ],
    "illegal-drop": [
        (DROPPING, "N*a3", "the pawn on a3 is in the way"),
        (DROPPING, "N*a8", "a knight on a8 could never move"),
        (DROPPING, "P*a5", f"{SENTE} has an unpromoted pawn on that file already"),
        ("k2/3/2K +P/ S/s", "+P*b1", "the promoted pawn in hand, +P, is never dropped"),
        ("k7/8/8/8/8/8/8/K7 P/ Z/z", "P*e1", "a pawn may not be dropped on e1"),
        ("kl7/1l7/G8/9/9/9/9/9/8K P/ S/s", "P*a8", "a dropped pawn may not give mate"),
    ],
    "self-check": [
        (
            "k7/8/8/8/1b6/8/3N4/4K3 / C/c",
            "d2-f3",
            f"the king of {WHITE} would be in check, from the bishop on b4",
        ),
        (
            "k3r3/8/8/8/8/5n2/P7/4K3 / C/c",
            "a2-a3",
            f"the king of {WHITE} would still be in check, "
            "from the knight on f3 and the rook on e8",
        ),
        (
            "k7/8/8/K2-pP2r/8/8/8/8 / C/c",
            "e5~d6",
            f"the king of {WHITE} would be in check, from the rook on h5",
        ),
        (castling("6r1"), "e1~g1", f"the king of {WHITE} would be in check, from the rook on g2"),
        (
            "4k3/8/8/8/8/8/8/q+R2K3 / F/f",
            "e1~b1",
            "the king of first (chess960) would be in check, from the queen on a1",
        ),
        (
            "3g5/9/9/9/9/9/9/9/9/4G4 / X/x",
            "e1-d1",
            "the general of first (xiangqi) would be in check, from the general on d10",
        ),
        (
            "k1r/3/3/2K G/ S/s",
            "G*a1",
            f"the king of {SENTE} would still be in check, from the rook on c4",
        ),
    ],
    "promotion": [
        (PROMOTING, "a7-a8", "the pawn on a7 must promote on a8, to Q, R, B or N"),
        (PROMOTING, "a7-a8=K", "the pawn on a7 promotes only to Q, R, B or N"),
        (PROMOTING, "e2-e4=Q", "the pawn on e2 cannot promote on a move to e4"),
        (PROMOTING, "a1-a2=Q", "the king on a1 does not promote"),
        ("k2/2P/3/K2 / S/s", "c3-c4", "the pawn on c3 must promote on c4, to +P"),
        (DROPPING, "P*c7=+P", "a piece cannot promote as it is dropped"),
    ],
}


@pytest.mark.parametrize(
    ("code", "feen", "action", "reason"),
    [(code, *case) for code, cases in REFUSALS.items() for case in cases],
)
def test_a_refusal_says_why_and_changes_nothing(code, feen, action, reason):
    board = cb.Board(feen)
    with pytest.raises(cb.IllegalMoveError) as caught:
        board.push(action)
    assert (caught.value.code, str(caught.value)) == (code, f"{action}: {reason}")
    assert isinstance(caught.value, cb.AmbiguousMoveError) == (code == "ambiguous")
    assert (board.feen(), board.ply) == (feen, 0)


@pytest.mark.parametrize(
    ("feen", "written", "played"),
    [
        (CHESS, "e2+e4", "e2-e4"),
        (CHESS, "e2A-e4A", "e2-e4"),
        (castling(), "e1-c1", "e1~c1"),
        (XIANGQI, "+b10", "b3+b10"),
        (DROPPING, "*a5", "N*a5"),
        (DROPPING, "p*b5", "P*b5"),
        ("k7/8/8/4P3/8/8/8/K7 / M/m", "e5-e6", "e5-e6=+P"),
    ],
)
def test_a_loose_action_is_played_as_the_rules_spell_it(feen, written, played):
    assert str(cb.Board(feen).push(written)) == played


def test_an_error_keeps_its_reason_apart_from_its_subject():
    with pytest.raises(cb.IllegalMoveError) as caught:
        cb.Board.start().parse_move("Nd2")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.reason == "the knight on b1 cannot take its own pawn on d2"
    assert (str(error), error.code) == (f"Nd2 (b1-d2): {error.reason}", "illegal-move")
    (game,) = cb.read(BytesIO(b"\n1. Nd2 *"))
    (problem,) = cb.check(game).errors
    assert (problem.line, problem.reason) == (2, error.reason)
    assert (problem.code, problem.ply, problem.message) == ("illegal-move", 1, f"line 2: {error}")
