"""The time and memory that the command takes to make a page of 1,000 games."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from samples import GAMES, samples
from scale import PROGRAM, archive, peak_mebibytes, run
from timing import Row, best_times

MOST_SECONDS, MOST_MEGABYTES = 3, 150


def rows(folder: Path) -> Iterator[Row]:
    shogi = folder / "shogi.jsonl"
    shogi.write_text("".join(f"{game.pcn()}\n" for game in samples("shogi", "shogi", 80)))
    files = {"chess, with clocks": archive(folder, 1, with_clocks=True), "shogi": shogi}
    for style, path in files.items():
        command = *PROGRAM, "show", path, "-o", folder / "games.html"
        [seconds] = best_times(partial(run, *command), rounds=3)
        megabytes = peak_mebibytes(*command) * 2**20 / 1e6
        work = f"for a page of {GAMES:,} games of 80 plies of {style}"
        for what, ours, most, unit in (
            ("time", seconds, MOST_SECONDS, "s"),
            ("memory", megabytes, MOST_MEGABYTES, "MB"),
        ):
            yield Row(f"{what} {work}", f"{ours:.3g} {unit}", f"{most} {unit}", ours / most, most=1)
