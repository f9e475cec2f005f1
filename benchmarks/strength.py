"""Play the built-in opponent against another engine, or against one of its own levels.

    python benchmarks/strength.py shogi /usr/games/sjaakii --seconds 0.1 --games 100
    python benchmarks/strength.py chess /usr/games/fairy-stockfish --nodes 50000 --their-nodes 5000
    python benchmarks/strength.py chess/shogi "old/bin/crossboard engine"
    python benchmarks/strength.py chess 10 --option Threads=2

One engine thinks at a time. Each opening is played twice, with the sides swapped. A pair plays from
its fair starts, with each style first in turn. A game ends by the rules, at a draw that could be
claimed, or when both engines have agreed on it for a while. One in which an engine fails is
reported, and counts as a draw.
"""

import argparse
from random import Random
from statistics import fmean

import crossboard as cb
from crossboard.arena.game import FORFEIT, play
from crossboard.arena.openings import sound_opening
from crossboard.arena.tally import Tally
from crossboard.live.game import Computer

OPENING_PLIES = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", help="a style, or a pair such as chess/shogi")
    parser.add_argument("other", help="a UCI engine's command, or a level")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--nodes", type=int, help="ours, in place of --seconds")
    parser.add_argument("--their-nodes", type=int)
    parser.add_argument("--option", action="append", default=[], help="ours, as NAME=VALUE")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first opening")
    args = parser.parse_args()
    is_level, styles = args.other.isdigit(), args.game.split("/")
    other = cb.Engine(level=int(args.other)) if is_level else cb.Engine(args.other, protocol="uci")
    tally, thoughts = Tally(), ([], [])
    with cb.Engine(options=dict(each.split("=", 1) for each in args.option)) as ours, other:
        computers = tuple(
            Computer(engine, None if nodes else args.seconds, nodes)
            for engine, nodes in ((ours, args.nodes), (other, args.their_nodes))
        )
        for game in range(args.games):
            start = cb.Board.start(*styles[:: -1 if game & 2 else 1], fair=True)
            board, is_second = (
                sound_opening(start, OPENING_PLIES, Random(args.seed + game // 2)),
                game % 2,
            )
            played = play(board, computers[:: -1 if is_second else 1], adjudicates=True)
            score = 0.5 if played.note.startswith(FORFEIT) else played.score
            tally.add(1 - score if is_second else score)
            for ply, thought in enumerate(played.thoughts, board.ply + is_second):
                thoughts[ply % 2].extend(filter(None, [thought]))
            why = played.note or played.match.outcome.reason
            print(f"{game + 1}: {tally}; {played.match.board.ply} plies; {why}", flush=True)
        for computer, own in zip(computers, thoughts, strict=True):
            print(f"{computer.engine.name}: {fmean(each.nodes for each in own):,.0f} nodes a move")


if __name__ == "__main__":
    main()
