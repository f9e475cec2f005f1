"""Each command over many games, and over ten times as many."""

from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from samples import GAMES, samples
from scale import PROGRAM, peak_mebibytes
from timing import Row

# With the usual number of games for each. A file of them is added to the line, or their number.
COMMANDS = {
    "check --jobs 1": 20_000,
    "check --jobs 2": 20_000,
    "convert --jobs 1 -o {out}.jsonl": 5_000,
    "find --jobs 1 --moves e4 --count": 20_000,
    "find --jobs 1 --unique -o {out}.pgn": 20_000,
    "openings --jobs 1 --depth 4": 20_000,
    "report --jobs 1 --player e": 20_000,
    "puzzles --jobs 1 --nodes 200 -o {out}.pgn": 10,
    "arrays --jobs 1 --unfinished -o {out}": 2_000,
    "analyse --jobs 1 --nodes 100 -o {out}.pgn": 20,
    "arena builtin builtin --jobs 1 --nodes 100 --random-plies 2 -o {out}.jsonl --games": 10,
}


def rows(folder: Path) -> Iterator[Row]:
    for number, (line, usual) in enumerate(COMMANDS.items()):
        sizes = usual, 10 * usual
        (short, less), (long, more) = (
            _cost(line.format(out=folder / f"grown-{number}-{games}"), games, folder)
            for games in sizes
        )
        name = line.split(" -o")[0]
        few, work = f"{usual:,} games", f"`{name}`, {10 * usual:,} games"
        yield Row(f"time: {work}", f"{long:.1f} s", f"{few}, {short:.1f} s", long / short, most=12)
        beside = f"{few}, {less:.0f} MiB"
        yield Row(f"memory: {work}", f"{more:.0f} MiB", beside, more / less, most=1.2)


def _cost(line: str, games: int, folder: Path) -> tuple[float, float]:
    """Seconds, and the mebibytes of the largest process."""
    last = games if line.endswith("--games") else _archive(folder, games)
    began = perf_counter()
    peak = peak_mebibytes(*PROGRAM, *line.split(), last)
    return perf_counter() - began, peak


def _archive(folder: Path, games: int) -> Path:
    path = folder / f"growth-{games}.pgn"
    if not path.exists():
        texts = [game.pgn(n, True) + "\n" for n, game in enumerate(samples("chess", "chess", 80))]
        with path.open("w", encoding="utf-8") as file:
            file.writelines(texts[number % GAMES] for number in range(games))
    return path
