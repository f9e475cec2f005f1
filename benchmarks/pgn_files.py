"""PGN checked, replayed and converted, beside pgn-extract and python-chess."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import peers
from one_core import referee_file
from samples import samples
from scale import PROGRAM, run
from timing import Row, best_times

import crossboard as cb

GAMES_FOR_PROGRAMS = 30_000
GAMES_FOR_PYTHON = 500


def rows(folder: Path, files: list[Path]) -> Iterator[Row]:
    for name, text in texts_of(files).items():
        yield from _beside_python_chess(name, *repeated(folder, text, GAMES_FOR_PYTHON))
        if extract := peers.program("pgn-extract"):
            yield from _beside_extract(name, extract, *repeated(folder, text, GAMES_FOR_PROGRAMS))


def texts_of(files: list[Path]) -> dict[str, bytes]:
    """Of the `files` given, or else of games made here."""
    texts = {path.name: path.read_bytes() for path in files}
    for name, with_clocks in () if files else (("tournament PGN", False), ("online PGN", True)):
        games = enumerate(samples("chess", "chess", 80)[:GAMES_FOR_PYTHON])
        texts[name] = "\n".join(game.pgn(number, with_clocks) for number, game in games).encode()
    return texts


def repeated(folder: Path, text: bytes, least: int) -> tuple[Path, int]:
    path = folder / "games.pgn"
    path.write_bytes(text)
    games = sum(1 for _ in cb.read(path))
    copies = -(-least // games)
    path.write_bytes((text + b"\n") * copies)
    return path, games * copies


def _replay(path: Path) -> None:
    for game in cb.read(path):
        for _ in game.replay():
            pass


def row(work: str, peer: str, games: int, times: list[float], mark: float) -> Row:
    ours, theirs = (f"{games / seconds:,.0f} games/s" for seconds in times)
    return Row(work, ours, f"{peer}, {theirs}", times[1] / times[0], mark)


def _beside_python_chess(name: str, path: Path, games: int) -> Iterator[Row]:
    for work, ours, theirs, mark in (
        ("read and checked", referee_file, peers.python_chess_pgn, 25),
        ("read and replayed", _replay, peers.python_chess_replay, 10),
    ):
        times = best_times(partial(ours, path), partial(theirs, path), rounds=3)
        yield row(f"{name}, {work}", "python-chess", games, times, mark)


def _beside_extract(name: str, extract: str, path: Path, games: int) -> Iterator[Row]:
    """Whole programs, so their times include start-up."""
    out = path.with_name("out")
    for work, ours, flags, mark in (
        ("`check`", ["check"], ["-r"], 1.5),
        ("to PGN", ["convert", "-o", f"{out}.pgn"], [], 1),
        ("to Parquet plies", ["convert", "--rows", "plies", "-o", f"{out}.parquet"], ["-Wepd"], 1),
    ):
        times = best_times(
            partial(run, *PROGRAM, *ours, "--jobs", 1, path),
            partial(run, extract, "--quiet", *flags, "-o", out, path),
            rounds=3,
        )
        yield row(f"{name}, {work}", f"`{' '.join(['pgn-extract', *flags])}`", games, times, mark)
