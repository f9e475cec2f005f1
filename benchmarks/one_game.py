"""Time and memory as one game grows: in its plies, and in its variations."""

import gc
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path

from one_core import referee_file
from scale import check, peak_mebibytes
from timing import Row, best_times

import crossboard as cb

STYLE_OF_FORMAT = {"pcn": "chess", "pgn": "chess", "kif": "shogi"}
SHUFFLES = {
    "chess": ("g1-f3", "g8-f6", "f3-g1", "f6-g8"),
    "shogi": ("e1-e2", "e9-e8", "e2-e1", "e8-e9"),
}


def long_game(style: str, plies: int) -> cb.Game:
    moves = [(action, 0.0) for action in islice(cycle(SHUFFLES[style]), plies)]
    return cb.Game(cb.Board.start(style).feen(), moves, meta={"untimed": True})


def branching_game(style: str, variations: int) -> cb.Game:
    game = long_game(style, 4)
    lines = [{"line": 0, "ply": 1, "moves": list(game.moves)}] * variations
    return cb.Game.from_dict(game.to_dict() | {"meta": {"annotations": {"variations": lines}}})


def rows(folder: Path) -> Iterator[Row]:
    """Timed within this process, since start-up would hide a cost that grows too fast."""
    shapes = (long_game, 200_000, "plies"), (branching_game, 45_000, "variations of 4 plies")
    for (make, size, unit), (to, style) in product(shapes, STYLE_OF_FORMAT.items()):
        paths = {count: folder / f"{count}.{to}" for count in (size, 10 * size)}
        for count, path in paths.items():
            path.write_text(cb.dumps(make(style, count), to), encoding="utf-8")
        gc.freeze()  # so that collections do not go through the other benchmarks' games
        gc.collect()
        jobs = (partial(referee_file, path) for path in paths.values())
        short, long = best_times(*jobs, rounds=1)
        less, more = (peak_mebibytes(*check(path, 1)) for path in paths.values())
        yield Row(
            f"time for one {to.upper()} game of {10 * size:,} {unit}",
            f"{long * 1000:,.0f} ms, {more:.0f} MiB",
            f"{size:,}: {short * 1000:,.0f} ms, {less:.0f} MiB",
            long / short,
        )
