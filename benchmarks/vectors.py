"""Time the evaluation with and without a network, over the positions of some games.

Run it on a build with CFLAGS="-DCROSSBOARD_SCALAR -fno-tree-vectorize" to compare vector code with
scalar code. The sum of the scores must be the same.
"""

import time
from random import Random

import crossboard as cb
from crossboard.search.evaluation import Evaluator
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.network import network_for

GAMES, PLIES = 20, 100


def walk(board: cb.Board, games: list[list[cb.Action]], judge) -> tuple[float, int]:
    """The seconds for each position, and the sum of what `judge` says."""
    machine, total = board._base.machine, 0
    began = time.process_time()
    for moves in games:
        for move in moves:
            machine.push(move)
            total += judge()
        for _ in moves:
            machine.pop()
    return (time.process_time() - began) / sum(map(len, games)), total


def main() -> None:
    for styles in ("shogi",), ("chess", "shogi"), ("xiangqi",):
        board, games, chance = cb.Board.start(*styles), [], Random(0)
        for _ in range(GAMES):
            played, moves = board.copy(), []
            while played.ply < PLIES and not played.outcome():
                action = chance.choice(played.legal_moves())
                moves.append(played._base.machine.fit(str(action)))
                played.push(action)
            games.append(moves)
        setup, results = board._base.setup, []
        for network in None, network_for(setup):
            evaluator = Evaluator(board._base.machine.state)
            evaluator.prepare(evaluation_tables_of(setup, network))
            results.append(min(walk(board, games, evaluator.evaluate) for _ in range(200)))
        (without, _), (with_it, total) = results
        print(
            f"{'/'.join(styles)}: the network adds {1e9 * (with_it - without):.0f} ns; sum {total}"
        )


if __name__ == "__main__":
    main()
