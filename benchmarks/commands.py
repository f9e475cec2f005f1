"""Each command that reads games, on each format, plain and annotated, sorted by the gap to a peer.

The cost of a game is the difference between a file of many and a file of one. The peer is
python-chess reading a game of chess of the same shape, which is the least that a script would do.
"""

import io
import os
import subprocess
import warnings
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import chess.pgn
from game_calls import FORMATS, ONLY_READ, made_game, text_of
from scale import PROGRAM
from timing import Row, micro, seconds_each

import crossboard as cb

GAMES = 1000
COMMANDS = "check", "convert --to jsonl", "find --unique", "openings", "arrays --unfinished -o out"
BETWEEN = {"csa": "/\n"}


def cpu_seconds(folder: Path, command: str, path: Path) -> float:
    before = sum(os.times()[2:4])
    words = [*PROGRAM, *command.split(), "--jobs", "1", str(path)]
    subprocess.run(words, check=True, capture_output=True, cwd=folder)
    return sum(os.times()[2:4]) - before


def samples() -> Iterator[tuple[str, str, str, bool]]:
    """A name, a suffix, a game's text, and whether it is annotated."""
    for style, is_annotated in product(FORMATS, (False, True)):
        for form in FORMATS[style]:
            if not (is_annotated and form in ONLY_READ):
                text = text_of(made_game(style, "small", is_annotated), form)
                name = f"{style}, {'annotated' if is_annotated else 'plain'} {form}"
                yield name, form.partition(" in ")[0], text, is_annotated
    shuffle = "Nf3 Nf6 Ng1 Ng8 " * 20
    yield "chess, played on after its end, pgn", "pgn", f'[Event "?"]\n\n{shuffle}*\n', False


def peer_seconds(is_annotated: bool) -> float:
    text = cb.dumps(made_game("chess", "small", is_annotated), "pgn")
    return seconds_each([(lambda: chess.pgn.read_game(io.StringIO(text)), 1)], 0.1)[0]


def rows(folder: Path) -> Iterator[Row]:
    found, peer = [], {each: peer_seconds(each) for each in (False, True)}
    with warnings.catch_warnings(action="ignore"):
        texts = list(samples())
    for (name, suffix, text, is_annotated), command in product(texts, COMMANDS):
        times = []
        for games in 1, GAMES + 1:
            (path := folder / f"games.{suffix}").write_text(
                BETWEEN.get(suffix, "\n").join([text] * games), encoding="utf-8"
            )
            times.append(cpu_seconds(folder, command, path))
        each, beside = max(times[1] - times[0], 0.01) / GAMES, peer[is_annotated]
        ours = f"{times[0]:.2f} s, then {micro(each)} a game"
        work = f"{name}: `{command.partition(' -o')[0]}`"
        found.append(Row(work, ours, f"python-chess, {micro(beside)}", beside / each, 1))
    yield from sorted(found, key=lambda row: row.ratio)
