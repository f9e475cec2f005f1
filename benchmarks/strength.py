"""Play the built-in opponent against another engine, or against one of its own levels.

    python benchmarks/strength.py shogi /usr/games/sjaakii --seconds 0.1 --games 100
    python benchmarks/strength.py chess /usr/games/fairy-stockfish --nodes 50000 --their-nodes 5000
    python benchmarks/strength.py chess 3 --level 4

One engine thinks at a time. Each opening is played twice, with the sides swapped. A game ends by
the rules, at a draw that could be claimed, or when both engines have agreed on it for a while.
One in which an engine fails is reported, and counts as a draw.
"""

import argparse
import time

import crossboard as cb
from crossboard.notation.side import first_sides_score
from crossboard.search.balance import Tally
from crossboard.search.opponent import Limit, Opponent
from crossboard.search.selfplay import adjudicated, points_of

OPENING_PLIES = 8


def opening(styles: list[str], seed: int) -> cb.Board:
    """A few plies of noisy play that leave the game about level."""
    opponent = Opponent(1)
    for attempt in range(1000):
        board, opponent.noise = cb.Board.start(*styles), 80
        opponent.seed = 1000 * seed + attempt
        opponent.new_game()
        for _ in range(OPENING_PLIES):
            board.push(opponent.search(board._base, Limit(nodes=500))[0].moves[0])
        opponent.noise = 0
        opponent.new_game()
        if abs(points_of(opponent.search(board._base, Limit(nodes=10_000))[0])) < 100:
            break
    return board


def play(board: cb.Board, players: list[tuple[cb.Engine, dict]], spent: dict) -> tuple[float, str]:
    """The first side's score, and why."""
    leads = []
    for engine, _ in players:
        engine.new_game(board)
    while not (outcome := board.outcome(claim=True)):
        engine, limit = players[board.turn == "second"]
        started = time.perf_counter()
        best = engine.analyse(board, **limit)[0]
        spent.setdefault(engine, []).append((time.perf_counter() - started, best.nodes))
        leads.append(points_of(best) * (1 if board.turn == "first" else -1))
        if (score := adjudicated(leads)) is not None:
            return score, "adjudicated"
        board.push(best.moves[0])
    return first_sides_score(outcome.winner), outcome.reason


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", help="a style, or a pair such as chess/shogi")
    parser.add_argument("other", help="a UCI engine's command, or a level")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--nodes", type=int, help="ours, in place of --seconds")
    parser.add_argument("--their-nodes", type=int)
    parser.add_argument("--level", type=int)
    parser.add_argument("--seed", type=int, default=0, help="the number of the first opening")
    args = parser.parse_args()
    limits = [
        {"nodes": nodes} if nodes else {"seconds": args.seconds}
        for nodes in (args.nodes, args.their_nodes)
    ]
    is_level = args.other.isdigit()
    other = cb.Engine(level=int(args.other)) if is_level else cb.Engine(args.other, protocol="uci")
    tally, spent = Tally(), {}
    with cb.Engine(level=args.level) as ours, other:
        players = list(zip((ours, other), limits, strict=True))
        for game in range(args.games):
            board, is_second = opening(args.game.split("/"), args.seed + game // 2), game % 2
            try:
                score, why = play(board, players[::-1] if is_second else players, spent)
            except cb.EngineError as error:
                score, why = 0.5, f"not finished; {error}; {board.fen()}"
            tally.add(1 - score if is_second else score)
            print(f"{game + 1}: {tally}; {board.ply} plies, {why}", flush=True)
        for engine, moves in spent.items():
            seconds, nodes = (sum(each) / len(moves) for each in zip(*moves, strict=True))
            print(f"{engine.name}: {1000 * seconds:.0f} ms and {nodes:,.0f} nodes a move")


if __name__ == "__main__":
    main()
