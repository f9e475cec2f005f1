"""How many Elo each level is above the one below it, and how chess's compare with Stockfish's.

    python benchmarks/levels.py chess shogi xiangqi makruk chess/shogi --games 100
    python benchmarks/levels.py chess --levels 3 4 --stockfish /usr/games/stockfish --elo 1500

The games start from the fair start, since the levels vary their own openings.
"""

import argparse
from math import log

import crossboard as cb
from crossboard.arena.game import play
from crossboard.arena.tally import Tally
from crossboard.live.game import Computer


def at_level(level: int, seed: int) -> Computer:
    return Computer(cb.Engine(level=level, options={"Hash": 1, "Seed": seed}), seconds=10)


def match(game: str, level: int, other: Computer | None, games: int) -> Tally:
    """The level's results against the other, or else against the level below."""
    tally, styles = Tally(), game.split("/")
    for number in range(games):
        pair = at_level(level, number), other or at_level(level - 1, games + number)
        start = cb.Board.start(*styles[:: -1 if number & 2 else 1], fair=True)
        score = play(start, pair[:: -1 if number % 2 else 1], adjudicates=level > 5).score
        tally.add(1 - score if number % 2 else score)
    return tally


def elo(tally: Tally) -> int:
    return round(tally.logit()[0] * 400 / log(10))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="+", help="styles, or pairs such as chess/shogi")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--levels", type=int, nargs="+", default=range(2, 10))
    parser.add_argument("--stockfish", help="its command")
    parser.add_argument("--elo", type=int, default=1500, help="its UCI_Elo")
    args = parser.parse_args()
    other = None
    if args.stockfish:
        options = {"UCI_LimitStrength": True, "UCI_Elo": args.elo, "Hash": 1}
        other = Computer(cb.Engine(args.stockfish, options=options), seconds=0.02)
    for name in args.names:
        steps = (elo(match(name, level, other, args.games)) for level in args.levels)
        print(
            f"| {name} | {' | '.join(str(step + args.elo * bool(other)) for step in steps)} |",
            flush=True,
        )
    if other:
        other.engine.close()


if __name__ == "__main__":
    main()
