"""Print the table of fair starts in docs/opponent.md. Name pairs to measure only those."""

import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

from crossboard.arena.balance import Balancer, Tally
from crossboard.rules.setup import Setup, prepare, start_feen
from crossboard.search.fair_starts import shipped
from crossboard.styles import registry

NODES, USUAL_GAMES, FAIR_GAMES = 1000, 100, 200
SEED = 1000
"""No start was chosen with this one, so its games are fresh."""


def changes(usual: Setup, fair: Setup) -> Iterator[str]:
    before, after = (set(each.position.pieces()) for each in (usual, fair))
    for words, pieces in ("has no", before - after), ("has a", after - before):
        by_style: dict[str, list[str]] = {}
        for square, piece in sorted(pieces, key=lambda each: str(each[0])):
            named = f"{usual.pairing.rule_of(piece).name} {square}"
            by_style.setdefault(usual.pairing.style_of(piece).name, []).append(named)
        for style, named in by_style.items():
            yield f"{style} {words} {', '.join(named)}"


def row(pair: str) -> str:
    styles = registry.styles_named(*pair.split("/"))
    usual, fair = (prepare(feen, *styles) for feen in (start_feen(*styles), shipped()[pair]))
    balancer = Balancer(usual, NODES, SEED)
    tallies = balancer.measure(usual, USUAL_GAMES), balancer.measure(fair, FAIR_GAMES)
    scores = map(Tally.percentage, tallies)
    cells = *pair.split("/"), *scores, "; ".join(changes(usual, fair)) or "none"
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    print("| First | Second | Usual start | Fair start | Changes |\n|---|---|---|---|---|")
    with ProcessPoolExecutor() as workers:
        for line in workers.map(row, sys.argv[1:] or shipped()):
            print(line, flush=True)
