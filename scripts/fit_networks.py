"""Fit the shipped networks together, to all the games that `crossboard train` has left in a folder.

python scripts/fit_networks.py FOLDER
"""

import argparse
from pathlib import Path

from crossboard.learning import fitting, sources
from crossboard.learning.store import Store
from crossboard.search.network import SHIPPED, file_name

WIDTH, MOST_POSITIONS = 64, 10_000_000


def game_in(folder: Path) -> fitting.Game:
    """A folder's name starts with those of its styles, and ends with its board and rules."""
    *styles, _, _ = folder.name.split("-")
    setup = sources.usual_start(styles[0], styles[-1], None)
    samples = (sample for batch in Store(folder).newest_first() for sample in batch.samples)
    return fitting.Game(setup, None, fitting.positions_in(samples, setup, MOST_POSITIONS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--to", type=Path, default=SHIPPED)
    args = parser.parse_args()
    games = [game_in(each) for each in sorted(args.folder.iterdir()) if each.is_dir()]
    networks = fitting.fit(games, 1, lambda share: print(f"{share:.0%}", end="\r"), WIDTH)
    for game, network in zip(games, networks, strict=True):
        (args.to / file_name(game.setup)).write_bytes(network.encoded())
        print(f"{network.game}: {network.positions:,} positions")


if __name__ == "__main__":
    main()
