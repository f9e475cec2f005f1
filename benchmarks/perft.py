"""Counting lines of legal moves, beside Fairy-Stockfish."""

import subprocess
from collections.abc import Iterator
from functools import partial

from peers import program
from timing import Row, best_times

import crossboard as cb

COUNTS = ("chess", 6, 119_060_324), ("shogi", 5, 19_861_490), ("xiangqi", 5, 133_312_995)


def ours(style: str, depth: int, nodes: int) -> None:
    if cb.Board.start(style).perft(depth) != nodes:
        raise AssertionError(style)


def theirs(engine: str, style: str, depth: int, nodes: int) -> None:
    script = (
        f"setoption name UCI_Variant value {style}\nposition startpos\ngo perft {depth}\nquit\n"
    )
    if f"Nodes searched: {nodes}" not in subprocess.check_output(engine, input=script, text=True):
        raise AssertionError(style)


def rows() -> Iterator[Row]:
    engine = program("fairy-stockfish")
    for style, depth, nodes in COUNTS if engine else ():
        case = style, depth, nodes
        times = best_times(partial(ours, *case), partial(theirs, engine, *case), rounds=1)
        own, other = (f"{nodes / seconds / 1e6:.1f}M nodes/s" for seconds in times)
        yield Row(
            f"{style} perft {depth}", own, f"Fairy-Stockfish, {other}", times[1] / times[0], 2
        )
