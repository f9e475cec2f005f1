"""Long mates of shōgi, found beside cshogi's DfPn."""

import json
import time
from pathlib import Path

import cshogi

import crossboard as cb

PROBLEMS = Path(__file__).parents[1] / "tests" / "search" / "tsume.jsonl"


def main() -> None:
    ours = theirs = 0.0
    with cb.Engine() as engine:
        for problem in map(json.loads, PROBLEMS.read_text(encoding="utf-8").splitlines()):
            board, peer = cb.Board(problem["sfen"]), cshogi.DfPn(depth=63, nodes=10_000_000)
            engine.new_game(board)
            began = time.process_time()
            [line] = engine.analyse(board, mate=32, seconds=5)
            between = time.process_time()
            is_solved = peer.search(cshogi.Board(problem["sfen"]))
            own, other = between - began, time.process_time() - between
            ours, theirs = ours + own, theirs + other
            plies = len(line.moves) if line.mate else None
            print(
                f"{plies} plies in {1000 * own:.1f} ms ({line.nodes:,} nodes); "
                f"cshogi {is_solved and problem['at_most']} in {1000 * other:.1f} ms"
            )
    print(f"{ours:.2f} s; cshogi {theirs:.2f} s; {theirs / ours:.2f}×")


if __name__ == "__main__":
    main()
