"""PGN checked, replayed and converted, beside pgn-extract and python-chess."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import peers
from game_calls import made_game
from one_core import referee_file
from samples import samples
from scale import PROGRAM, run
from timing import Row, best_times

import crossboard as cb

BYTES_FOR_PROGRAMS = 100 * 10**6
BYTES_FOR_PYTHON = 200 * 10**3
MADE_GAMES = 500


def rows(folder: Path, files: list[Path]) -> Iterator[Row]:
    for name, text in (texts_of(files) | ({} if files else _annotated())).items():
        yield from _beside_python_chess(name, *of_size(folder, text, BYTES_FOR_PYTHON))
        if extract := peers.program("pgn-extract"):
            size = BYTES_FOR_PROGRAMS if files else BYTES_FOR_PROGRAMS // 4
            yield from _beside_extract(name, extract, *of_size(folder, text, size))


def _annotated() -> dict[str, bytes]:
    game = made_game("chess", "small", True)
    with_variations, game = cb.dumps(game, "pgn"), cb.Game.from_board(game.board())
    for node in game.mainline():
        node.comment = ", ".join(f"field{number}={node.ply * number}" for number in range(30))
    texts = {
        "PGN with variations": with_variations,
        "PGN with long comments": cb.dumps(game, "pgn"),
    }
    return {name: text.encode() for name, text in texts.items()}


def of_size(folder: Path, text: bytes, size: int) -> tuple[Path, int]:
    games = repeated(folder, text, 1)[1]
    return repeated(folder, text, games * size // len(text) or 1)


def texts_of(files: list[Path]) -> dict[str, bytes]:
    """Of the `files` given, or else of games made here."""
    texts = {path.name: path.read_bytes() for path in files}
    for name, with_clocks in () if files else (("tournament PGN", False), ("online PGN", True)):
        games = enumerate(samples("chess", "chess", 80)[:MADE_GAMES])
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
    is_plain = not any(game.game_tree.has_notes() for game in islice(cb.read(path), 2))
    for work, ours, flags, mark in (
        ("`check`", ["check"], ["-r"], 2.5 if is_plain else 1),
        ("to PGN", ["convert", "-o", f"{out}.pgn"], [], 2 if is_plain else 1),
        ("to Parquet plies", ["convert", "--rows", "plies", "-o", f"{out}.parquet"], ["-Wepd"], 1),
    ):
        times = best_times(
            partial(run, *PROGRAM, *ours, "--jobs", 1, path),
            partial(run, extract, "--quiet", *flags, "-o", out, path),
            rounds=2,
        )
        yield row(f"{name}, {work}", f"`{' '.join(['pgn-extract', *flags])}`", games, times, mark)
