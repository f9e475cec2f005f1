"""The search ends games as the referee does."""

import random

import pytest

import crossboard as cb
from crossboard.rules.endings import reached

DECLARER = "+P+P+P+P+P+P+P+PK/R8/B8/9/9/9/9/9/4k4 b RB 1"


def analysed(board, **limits):
    with cb.Engine(options={"Hash": 1, "EvalFile": "none"}) as engine:
        return engine.analyse(board, **limits)


def verdict(line):
    """1 if the line is said to win by the rules, -1 if to lose, 0 for a draw, and else None."""
    if line.mate or abs(line.points) > 15_000:
        return 1 if (line.mate or line.points) > 0 else -1
    return 0 if line.points == 0 else None


def test_a_count_that_a_fen_gives_runs_out():
    assert analysed(cb.Board("4k3/8/8/8/8/8/R1K5/1R6 w - - 0 5", "makruk"), depth=5)[0].mate == 2
    for limit in {"depth": 5}, {"mate": 2}:
        assert analysed(cb.Board("4k3/8/8/8/8/8/R1K5/1R6 w - 16 15 5"), **limit)[0].mate is None


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/8/4KN2 w",
        "4k3/8/8/8/8/8/8/4KM2 w",
        "2bakab2/9/9/9/9/9/9/9/4A4/4K4 w",
        "2b1k3/8/8/1p1p1p1p/1P1P1P1P/8/8/4K3 w",
        "4k3/8/8/8/8/8/4r3/4KB2 w",
    ],
)
def test_a_dead_position_is_worth_nothing(fen):
    assert analysed(cb.Board(fen), depth=6)[0].points == 0


def test_a_declaration_is_foreseen():
    board = cb.Board(DECLARER.replace("/B8/9/", "/9/B8/"))
    assert board.declaration().winner == "second"
    [best] = analysed(board, depth=3)
    assert verdict(best) == 1
    board.push(best.moves[0])
    board.push(best.moves[1])
    assert board.declaration().winner == "first"


def shuffled(start, rng):
    """A position of few pieces, in which both sides have gone to and fro until one more move may
    end the game."""
    board = cb.Board.start(start)
    while len(board.pieces()) > 12 and not board.outcome() and board.ply < 60:
        board.push(
            rng.choice(
                [m for m in board.legal_moves() if board.is_capture(m)] or board.legal_moves()
            )
        )
    if board.outcome():
        return None
    board = cb.Board(board.feen(), *board.styles)
    cycle = []
    for ply in range(20):
        if reached(board._base):
            board.pop() if board.ply else None
            return board if board.ply > 4 else None
        if ply < 2:
            actions = [m for m in board.legal_moves() if m.kind == "move" and not m.becomes]
            cycle.append(
                max(
                    rng.sample(actions, len(actions)), key=lambda m: threats(board, m), default=None
                )
            )
        elif ply < 4:
            cycle.append(f"{cycle[ply - 2].target}-{cycle[ply - 2].origin}")
        if cycle[ply % 4] is None or not board.is_legal(cycle[ply % 4]):
            return None
        board.push(cycle[ply % 4])
    return None


def threats(board, action):
    """Whether the moved piece attacks something, both where it stands and where it goes."""

    def attacks(square, side):
        enemies = (at for at, piece in board.pieces().items() if piece.side != side)
        return any(square in board.attackers(at, side) for at in enemies)

    side = board.turn
    before = attacks(action.origin, side)
    board.push(action)
    after = attacks(action.target, side)
    board.pop()
    return before + after


@pytest.mark.parametrize(
    ("start", "least_decisive"),
    [("xiangqi", 3), ("minishogi", 10), ("janggi", 10), ("chess", 0), ("xiangqi/chess", 0)],
)
def test_a_move_that_ends_the_game_is_scored_as_the_referee_rules(start, least_decisive):
    rng, results = random.Random(3), []
    for _ in range(250):
        board = shuffled(start, rng)
        for action in board.legal_moves() if board else ():
            mover = board.turn
            board.push(action)
            outcome = reached(board._base)
            board.pop()
            if outcome and outcome.status == "repetition":
                results.append({mover: 1, "none": 0}.get(outcome.winner, -1))
                assert verdict(analysed(board, depth=1, only=[action])[0]) == results[-1], board
    assert len(results) > 20 and sum(map(abs, results)) >= least_decisive


def test_a_line_that_is_called_a_draw_is_no_perpetual_chase():
    """Where the opponent's line repeats, it is played once more, and the referee rules."""
    rng, drawn = random.Random(1), 0
    starts = (
        "1n2ka3/4a4/3nb4/9/9/6R2/9/4B4/3cA4/3AK4 w",
        "4k4/9/9/4r4/9/9/3R5/9/4A4/3K5 w",
        "3k5/9/9/r8/9/9/1R7/9/9/4K4 w",
    )
    for start in starts * 10:
        board = cb.Board(start)
        for _ in range(rng.randrange(12)):
            if moves := board.legal_moves():
                board.push(rng.choice(moves))
        for line in analysed(board, depth=9, lines=3):
            after, keys = board.copy(), [board.key()]
            for action in line.moves:
                after.push(action)
                keys.append(after.key())
            if keys[-1] in keys[:-1] and line.points == 0:
                for action in line.moves[keys.index(keys[-1]) :]:
                    after.push(action)
                assert after.outcome().winner == "none", (board, line)
                drawn += 1
    assert drawn


def test_a_chase_inside_the_search_is_lost():
    board = cb.Board("5k3/9/9/c8/9/9/1R7/9/9/3K5 w")
    for move in "b4-a4", "a7-b7", "a4-b4", "b7-a7", "b4-a4", "a7-b7":
        board.push(move)
    assert verdict(analysed(board, depth=3, only=["a4-b4"])[0]) == -1
