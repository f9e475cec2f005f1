"""Find the ladders of starts, or measure those that are shipped. Name pairs to take only those.

    python benchmarks/fair_starts.py find >> src/crossboard/styles/fair_starts.toml
    python benchmarks/fair_starts.py measure chess/shogi --level 3

`measure` prints the first side's score, with each style first.
"""

import argparse
from itertools import combinations

import crossboard as cb
from crossboard.arena.balance import Balancer, ladder
from crossboard.styles.named_starts import FAIR
from crossboard.styles.registry import styles_named

PAIRS = list(map("/".join, combinations(["chess", "makruk", "ogi", "shogi", "xiangqi"], 2)))
ODDS_GAMES, ODDS_NODES = 100, 1000
MEASURING_SEED = 1000
"""No start was chosen with this one, so its games are fresh."""


def find(pair: str, args: argparse.Namespace) -> None:
    """The odds are found first, by a short search. Their games say where the fair start lies."""
    styles = styles_named(pair)
    quick, fresh = (Balancer(styles, ODDS_NODES, seed) for seed in (args.seed, MEASURING_SEED))
    aims, careful = ladder(*styles), Balancer(styles, args.nodes, args.seed + 1)
    found = {name: quick.find(args.games // 4, aim) for name, aim in aims.items()}
    careful.tallies = {gains: quick.tallies[gains] for gains in found.values()}
    aims[FAIR], found[FAIR] = 0, careful.find(args.games)
    print(f'\n["{pair}"]')
    for name in sorted(aims, key=lambda name: -aims[name]):
        score = fresh.measure(fresh.boards(found[name]), ODDS_GAMES).score
        keys = [
            f'{style.name} = "{text}"'
            for side, style in enumerate(styles)
            if (
                text := " ".join(
                    f"{n}{key}".removeprefix("1") for s, key, n in found[name] if s == side
                )
            )
        ]
        print(f'"{name}" = {{ {", ".join([*keys, f"score = {score:.2f}"])} }}', flush=True)


def measure(pair: str, args: argparse.Namespace) -> None:
    for styles in styles_named(pair), styles_named(pair)[::-1]:
        balancer = Balancer(styles, args.nodes, MEASURING_SEED + args.seed)
        tally = balancer.measure(
            [cb.Board.start(*styles, named=args.start)], args.games, level=args.level
        )
        print(f"| {styles[0].name} | {styles[1].name} | {tally.percentage()} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=["find", "measure"])
    parser.add_argument("pairs", nargs="*", default=PAIRS)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--level", type=int, default=10)
    parser.add_argument("--start", default=FAIR)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    for pair in args.pairs:
        (find if args.job == "find" else measure)(pair, args)


if __name__ == "__main__":
    main()
