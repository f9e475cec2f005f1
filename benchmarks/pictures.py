"""The time that a game takes to animate."""

import random
from collections.abc import Iterator

from timing import Row, best_times

import crossboard as cb

PLIES = 84
MOST_SECONDS = 1


def random_game(style: str) -> cb.Game:
    chance, match = random.Random(3), cb.Match.start(style)
    for _ in range(PLIES):
        match.play(chance.choice(sorted(match.board.legal_moves(), key=str)))
    return match.record


def rows() -> Iterator[Row]:
    for style in "chess", "shogi":
        [seconds] = best_times(random_game(style).gif, rounds=3)
        work = f"time for a GIF of {PLIES} plies of {style}"
        yield Row(work, f"{seconds:.2f} s", f"{MOST_SECONDS} s", seconds / MOST_SECONDS, most=1)
