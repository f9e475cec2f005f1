"""Searches of PGN for a position and for a player, beside pgn-extract. Both are whole programs on
one core, and both write the games that they find."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import peers
from pgn_files import repeated, row, texts_of
from scale import PROGRAM, run
from timing import Row, best_times

import crossboard as cb

GAMES = 100_000
PLIES = {"an opening": 6, "a middlegame": 40}


def rows(folder: Path, files: list[Path]) -> Iterator[Row]:
    if not (extract := peers.program("pgn-extract")):
        return
    out = folder / "found.pgn"
    for name, text in texts_of(files).items():
        path, games = repeated(folder, text, GAMES)
        game = next(cb.find(path, plies=(max(PLIES.values()), None), jobs=1)).game
        player = game.tags["White"]
        searches = {"a player": (["--player", player], f"-Tp{player}", 2)}
        for stage, ply in PLIES.items():
            fen, criteria = game.board(ply).fen(), folder / f"ply-{ply}"
            criteria.write_text(f'FEN "{fen}"\n')
            searches[f"{stage} position"] = ["--position", fen], f"-t{criteria}", 1.5
        for sought, (ours, theirs, mark) in searches.items():
            times = best_times(
                partial(run, *PROGRAM, "find", *ours, "--jobs", 1, "-o", out, path),
                partial(run, extract, "--quiet", theirs, "-o", out, path),
                rounds=3,
            )
            peer = f"`pgn-extract {'-Tp' if theirs.startswith('-T') else '-t'}`"
            yield row(f"{name}, searched for {sought}", peer, games, times, mark)
