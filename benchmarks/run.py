"""Print the tables of benchmarks/README.md. With no name this is the quick round. Name parts to run
only those, or `all`, and PGN files to use in the parts `pgn`, `find` and `study`."""

import platform
import sys
import tempfile
from functools import partial
from importlib.metadata import version
from pathlib import Path

import board_calls
import commands
import finding
import game_calls
import growth
import live_games
import one_core
import one_game
import page
import perft
import pgn_files
import pictures
import playouts
import scale
import selfplay
import shogi_files
import studying

from crossboard.kernel.native import COMPILED

QUICK = "pcn", "pgn", "shogi-peers", "playouts", "small-games", "start"


def main(arguments: list[str]) -> None:
    files = [Path(each) for each in arguments if each.endswith(".pgn")]
    names = [each for each in arguments if not each.endswith(".pgn")]
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "pcn": one_core.pcn_rows,
            "mixed": one_core.mixed_rows,
            "pgn": partial(pgn_files.rows, Path(scratch), files),
            "boards": board_calls.rows,
            "games": game_calls.rows,
            "small-games": partial(game_calls.rows, ["small"]),
            "commands": partial(commands.rows, Path(scratch)),
            "find": partial(finding.rows, Path(scratch), files),
            "study": partial(studying.rows, Path(scratch), files),
            "playouts": playouts.rows,
            "selfplay": selfplay.rows,
            "shogi": partial(one_core.shogi_file_rows, Path(scratch)),
            "shogi-peers": partial(shogi_files.rows, Path(scratch)),
            "perft": perft.rows,
            "page": partial(page.rows, Path(scratch)),
            "gif": pictures.rows,
            "live": partial(live_games.rows, Path(scratch)),
            "start": partial(scale.start_up_rows, Path(scratch)),
            "workers": partial(scale.worker_rows, Path(scratch)),
            "reading": partial(scale.main_process_rows, Path(scratch)),
            "cluster": partial(scale.cluster_rows, Path(scratch)),
            "growth": partial(growth.rows, Path(scratch)),
            "length": partial(one_game.rows, Path(scratch)),
        }
        names = [each for each in parts if each != "small-games"] if names == ["all"] else names
        if not set(names) <= set(parts):
            sys.exit(f"the parts are: {', '.join(parts)}")
        peers = ", ".join(
            f"{name} {version(name)}"
            for name in ("chess", "cshogi", "rsshogi", "rust-chess", "pyffish", "open-spiel")
        )
        kernel = "compiled" if COMPILED else "interpreted"
        print(f"Python {platform.python_version()}, {kernel} kernel; {peers}\n")
        print("| Work | crossboard | Beside | Ratio | Mark |\n|---|---|---|---|---|")
        for name in names or QUICK:
            for row in parts[name]():
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
