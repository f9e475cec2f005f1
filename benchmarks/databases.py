"""Why Study's index is in SQLite: three ways to keep the positions of many games, and find one.

python benchmarks/databases.py --games 50000
"""

import argparse
import sqlite3
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import duckdb
import numpy as np

PLIES, PAGE = 80, 2048
Finder = Callable[[int], int]


def sqlite_rows(path: Path, keys: np.ndarray, games: np.ndarray) -> Finder:
    db, order = sqlite3.connect(path), keys.argsort()
    db.execute("CREATE TABLE visits (key, game, PRIMARY KEY (key, game)) WITHOUT ROWID")
    with db:
        rows = zip(keys[order].tolist(), games[order].tolist(), strict=True)
        db.executemany("INSERT INTO visits VALUES (?, ?)", rows)
    return lambda key: len(db.execute("SELECT game FROM visits WHERE key = ?", [key]).fetchall())


def sqlite_pages(path: Path, keys: np.ndarray, games: np.ndarray) -> Finder:
    db, order = sqlite3.connect(path), keys.argsort()
    db.executescript(
        "CREATE TABLE pages (low, high, keys, games); CREATE INDEX i ON pages (low, high)"
    )
    pairs = (np.array_split(each[order], len(keys) // PAGE) for each in (keys, games))
    with db:
        rows = ((int(k[0]), int(k[-1]), k.data, g.data) for k, g in zip(*pairs, strict=True))
        db.executemany("INSERT INTO pages VALUES (?, ?, ?, ?)", rows)

    def find(key: int) -> int:
        pages = db.execute("SELECT keys, games FROM pages WHERE low <= ?1 AND ?1 <= high", [key])
        return sum(len(np.frombuffer(g, "i4")[np.frombuffer(k, "i8") == key]) for k, g in pages)

    return find


def duckdb_rows(path: Path, keys: np.ndarray, games: np.ndarray) -> Finder:
    db = duckdb.connect(path, config={"threads": 1})
    db.register("arrays", {"key": keys, "game": games})
    db.execute("CREATE TABLE visits AS SELECT * FROM arrays ORDER BY key; CHECKPOINT")
    return lambda key: len(
        db.execute("SELECT game FROM visits WHERE key = ?", [key]).fetchnumpy()["game"]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50_000)
    count = parser.parse_args().games
    keys = np.random.default_rng(0).integers(-(2**63), 2**63, count * PLIES)
    games, keys[::PLIES] = np.arange(count, dtype="i4").repeat(PLIES), 0
    print("| Kept in | µs a game | Bytes a game | A rare position, ms | The start, ms |")
    for way in sqlite_rows, sqlite_pages, duckdb_rows:
        with TemporaryDirectory() as folder:
            path, began = Path(folder, "index"), perf_counter()
            find = way(path, keys, games)
            figures = [(perf_counter() - began) / count * 1e6, path.stat().st_size / count]
            for key, expected in (int(keys[1]), 1), (0, count):
                began = perf_counter()
                assert find(key) == expected
                figures.append((perf_counter() - began) * 1e3)
            print(f"| {way.__name__} | {' | '.join(f'{each:.1f}' for each in figures)} |")


if __name__ == "__main__":
    main()
