"""The whole program: start-up, and workers."""

import gzip
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import sub
from pathlib import Path
from unittest.mock import patch

import zstandard
from distributed import LocalCluster
from samples import GAMES, samples
from timing import Row, best_times

from crossboard.archive.checking import Referee, Verdicts
from crossboard.archive.input.sources import Inputs
from crossboard.archive.workers import tasks
from crossboard.formats.base import ReadOptions

COPIES = 20
PROGRAM = [sys.executable, "-m", "crossboard"]

# A child's peak counts from its parent's size at the fork, so a small parent starts it.
_MEASURE_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def peak_mebibytes(*command: object) -> float:
    measure = [sys.executable, "-c", _MEASURE_MEMORY, *map(str, command)]
    peak = int(subprocess.run(measure, check=True, capture_output=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def start_up_rows(folder: Path) -> Iterator[Row]:
    path = folder / "small.pcn"
    path.write_text(samples("chess", "chess", 80)[0].pcn(), encoding="utf-8")
    ours, theirs = best_times(
        partial(run, *PROGRAM, "check", path),
        partial(run, sys.executable, "-c", "import chess"),
        rounds=25,
    )
    beside = f"`import chess`, {theirs * 1000:.0f} ms"
    yield Row("`check` on one small file", f"{ours * 1000:.0f} ms", beside, ours / theirs, most=3)


def archive(folder: Path, copies: int, with_clocks: bool) -> Path:
    games = enumerate(samples("chess", "chess", 80))
    text = "".join(game.pgn(number, with_clocks) + "\n" for number, game in games).encode()
    path = folder / f"{copies}-{with_clocks}.pgn"
    with path.open("wb") as file:
        file.writelines([text] * copies)
    return path


def check(path: Path, jobs: int) -> list[object]:
    return [*PROGRAM, "check", "--jobs", jobs, path]


def side_by_side(*commands: list[object]) -> None:
    with ThreadPoolExecutor(len(commands)) as threads:
        list(threads.map(lambda command: run(*command), commands))


def worker_rows(folder: Path) -> Iterator[Row]:
    """Two programs with half of the games each show what the machine's second core can give."""
    games = 10 * COPIES * GAMES
    for name, with_clocks in ("PGN", False), ("PGN with clocks", True):
        whole, half = (archive(folder, count * COPIES, with_clocks) for count in (10, 5))
        one, two, apart = best_times(
            partial(run, *check(whole, 1)),
            partial(run, *check(whole, 2)),
            partial(side_by_side, check(half, 1), check(half, 1)),
            rounds=9,  # both cores are seldom left alone for a whole run
        )
        title, ours = f"two workers, {games:,} games of {name}", f"{games / two:,.0f} games/s"
        yield Row(title, ours, f"one worker, {games / one:,.0f} games/s", one / two, 1.7)
        yield Row(title, ours, f"two programs, {games / apart:,.0f} games/s", apart / two)


def main_process_rows(folder: Path) -> Iterator[Row]:
    """The workers' CPU time over the main process's is how many of them it can keep busy."""
    plain, one_copy = archive(folder, 10 * COPIES, True), archive(folder, 1, True).read_bytes()
    packed = many_files(folder / "packed", [gzip.compress(one_copy)] * 10 * COPIES, ".pgn.gz")
    games = [game.pgn(0, True).encode() for game in samples("chess", "chess", 80)]
    single = many_files(folder / "single", games * COPIES, ".pgn")
    inputs = {"one plain file": plain, "gzipped files": packed, "files of one game": single}
    for name, path in inputs.items():
        main, workers = cpu_seconds_of_check(path)
        title = f"CPU time of the workers, PGN with clocks in {name}"
        yield Row(title, f"{workers:.1f} s", f"the main process, {main:.2f} s", workers / main)


def many_files(folder: Path, contents: list[bytes], suffix: str) -> Path:
    folder.mkdir()
    for number, content in enumerate(contents):
        (folder / f"{number}{suffix}").write_bytes(content)
    return folder


def cpu_seconds_of_check(path: Path) -> tuple[float, float]:
    """Of this process and of its workers."""
    before, work = os.times(), Verdicts(Referee(), are_few=False)
    for _ in tasks.run(work, Inputs([path], ReadOptions()), tasks.Workers(2)):
        pass
    spent = list(map(sub, os.times(), before))
    return sum(spent[:2]), sum(spent[2:4])


def cut_into_blocks(path: Path) -> None:
    for _ in Inputs([path], ReadOptions()).blocks():
        pass


def cluster_rows(folder: Path) -> Iterator[Row]:
    """One process unpacks a large file for all the workers, so its rate is the most they reach."""
    games, plain, path = 5 * COPIES * GAMES, archive(folder, 5 * COPIES, True), folder / "a.zst"
    # A window smaller than one copy of the games keeps the copies from costing nothing.
    parameters = zstandard.ZstdCompressionParameters(window_log=20)
    with plain.open("rb") as source, path.open("wb") as target:
        zstandard.ZstdCompressor(compression_params=parameters).copy_stream(source, target)
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with patch.dict(os.environ):  # Dask leaves settings there that slow every later process
        cluster = LocalCluster(n_workers=2, threads_per_worker=1, **loopback)
    with cluster:
        on_dask = [*PROGRAM, "check", "--scheduler", cluster.scheduler_address, path]
        commands = partial(run, *check(path, 1)), partial(run, *on_dask)
        cutting, one, dask = best_times(partial(cut_into_blocks, path), *commands, rounds=3)
    alone = f"one worker, {games / one:,.0f} games/s"
    for title, seconds in ("unpacking and cutting", cutting), ("two Dask workers", dask):
        rate = f"{games / seconds:,.0f} games/s"
        yield Row(f"{title}, {games:,} games of .pgn.zst with clocks", rate, alone, one / seconds)
