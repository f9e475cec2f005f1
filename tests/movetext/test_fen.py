import random
from collections import Counter

import pytest

import crossboard as cb

STARTS = {
    "chess": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "crazyhouse": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[] w KQkq - 0 1",
    "makruk": "rnsmksnr/8/pppppppp/8/8/PPPPPPPP/8/RNSKMSNR w - - 0 1",
    "shogi": "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "minishogi": "rbsgk/4p/5/P4/KGSBR b - 1",
    "xiangqi": "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",
}


@pytest.mark.parametrize("style", STARTS)
def test_a_start_is_written_and_its_style_is_found(style):
    assert cb.Board.start(style).fen() == STARTS[style]
    assert cb.Board(STARTS[style]) == cb.Board.start(style)


@pytest.mark.parametrize(
    ("text", "feen"),
    [
        ("r3k3/8/8/8/8/8/P7/R3K2R b Kq - 7 30", "+r3+k3/8/8/8/8/8/+P7/R3+K2+R / c/C"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3-pP3/8/8/8/4K3 / C/c"),
        ("3k4/8/8/8/8/8/8/1K2R2R w E - 0 1", "3k4/8/8/8/8/8/8/1+K2+R2R / F/f"),
        ("rk5r/8/8/8/8/8/8/RK5R w KQkq - 0 1", "+r+k5+r/8/8/8/8/8/8/+R+K5+R / F/f"),
        ("4k3/8/8/8/8/8/8/Q~3K3[QPPn] w - - 0 1", "4k3/8/8/8/8/8/8/-Q3K3 2PQ/n Z/z"),
        ("4k4/9/4+P4/9/9/9/9/9/4K4 w R2Pb10p 42", "4k4/9/4+P4/9/9/9/9/9/4K4 2PR/10pb s/S"),
    ],
)
def test_both_ways(text, feen):
    board = cb.Board(text)
    assert (board.feen(), board.fen()) == (feen, text)


@pytest.mark.parametrize(
    ("text", "feen"),
    [
        ("4k3/8/8/8/8/8/8/4K3", "4k3/8/8/8/8/8/8/4K3 / C/c"),
        (' 4k3/8/8/8/8/8/8/4K3  b - - c0 "1/2-1/2";\n', "4k3/8/8/8/8/8/8/4K3 / c/C"),
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6 0 2", "4k3/8/8/3p4/8/8/8/4K3 / C/c"),
        ("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1", "r4rk1/8/8/8/8/8/8/R4RK1 / C/c"),
        ("r3k1r1/8/8/8/8/8/8/R3K1R1 w KQkq", "+r3+k1r1/8/8/8/8/8/8/+R3+K1R1 / C/c"),
        ("nrbqkbrn/8/8/8/8/8/8/NRBQKBRN w KQkq", "n+rbq+kb+rn/8/8/8/8/8/8/N+RBQ+KB+RN / F/f"),
        ("4k3/8/8/8/8/8/8/3K3R w K - 0 1", "4k3/8/8/8/8/8/8/3K3R / C/c"),
        ("4k3/8/8/8/8/8/8/4K3/Nq w - - 0 1", "4k3/8/8/8/8/8/8/4K3 N/q Z/z"),
        ("4k3/8/M~7/8/8/8/8/4K3 w - 128 4 9", "4k3/8/+P7/8/8/8/8/4K3 / M/m"),
        ("sfen 4k/5/5/5/K4 b - 1", "4k/5/5/5/K4 / N/n"),
        ("3k5/9/9/9/9/9/9/9/9/1HE1K4 r", "3g5/9/9/9/9/9/9/9/9/1HE1G4 / X/x"),
    ],
)
def test_loose_spellings_and_stale_rights(text, feen):
    assert cb.Board(text).feen() == feen


def test_the_counters_go_on():
    board = cb.Board("4k3/8/8/8/8/8/P7/4K3 b - - 7 30")
    board.push("e8-e7")
    assert board.fen().endswith(" 8 31")
    board.push("a2-a4")
    assert board.copy().fen().endswith(" b - - 0 31")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "it is empty"),
        ("4k3/7/8/8/8/8/8/4K3 w", "rank 7 has 7 squares, and the others have 8"),
        ("4k3/8/8/8/8/8/8/4K2? w", "'?' has no place"),
        ("k16/16K w", "larger than 16×16"),
        ("k2/2K w", "a 3×2 board"),
        ("4k3/8/8/8/8/8/8/4K3 x", "the side to move is w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w XY -", "cannot read the castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - z9", "cannot read the en passant square"),
        ("4k/5/5/5/K4 b P2 1", "cannot read the pieces in hand"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(cb.NotationError) as caught:
        cb.Board(text)
    assert reason in str(caught.value)
    assert caught.value.code == "bad-feen"


def test_games_that_have_no_fen():
    for board in cb.Board.start("ogi"), cb.Board.start("chess", "shogi"):
        with pytest.raises(cb.ConversionError, match="use the FEEN"):
            board.fen()
    with pytest.raises(cb.ConversionError, match="chess has no SFEN"):
        cb.Board.start().sfen()


def test_the_kernel_reads_a_feen_as_the_grammar_does():
    rng, seen = random.Random(0), Counter()
    sound = "4k4/9/4+P4/9/9/9/9/9/4K^4 2PR/10pb' s/S", "/".join(["16"] * 15 + ["K14k"]) + " / C/c"
    for _ in range(3000):
        text = rng.choice(sound)
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice(["", *"Pp+-^'/ 019~é\0"]) + text[at + rng.randrange(2) :]
        try:
            expected = str(cb.Position.parse(text))
        except cb.CrossboardError as error:
            with pytest.raises(type(error)):
                cb.Board(text, "shogi", "shogi")
            seen["malformed"] += 1
            continue
        try:
            assert cb.Board(text, "shogi", "shogi").feen() == expected
            seen["read"] += 1
        except (cb.SetupError, cb.TooLargeError) as error:
            assert "in check" not in str(error)  # That is the reason when no other is found.
            seen["refused"] += 1
    assert min(seen.values()) > 100 and len(seen) == 3
