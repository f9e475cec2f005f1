"""One shard as NumPy's compressed .npz, made without ever holding its planes."""

from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from math import nan
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from crossboard.notation import SIDES
from crossboard.rules.board import BaseBoard
from crossboard.training.arrays import Array
from crossboard.training.encoder import Encoder
from crossboard.training.episodes import reward
from crossboard.training.examples import Example
from crossboard.training.replaying import write_masks, write_planes

_PLIES_AT_ONCE = 256


def shard_of(games: list[Example], first_game: int, encoder: Encoder, has_masks: bool) -> bytes:
    """A row for each ply. `first_game` is how many games the earlier shards have."""
    plies = [game.plies for game in games]
    columns = {
        "move": np.frombuffer(b"".join(game.numbers for game in games), "int32"),
        "result": np.concatenate(list(map(_results, games))),
        "game": np.arange(first_game, first_game + len(games), dtype="int64").repeat(plies),
    }
    file = BytesIO()
    # Higher levels take several times as long, and this is most of a run's time.
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        planes = _replayed(games, write_planes, encoder._writer)
        _add(archive, "planes", "|u1", (sum(plies), *encoder.shape), planes)
        if has_masks:
            masks = _replayed(games, write_masks, encoder._numbering)
            _add(archive, "mask", "|b1", (sum(plies), encoder.move_count), masks)
        for name, column in columns.items():
            _add(archive, name, column.dtype.str, column.shape, [column.data.cast("B")])
    return file.getvalue()


def _results(game: Example) -> Array:
    """For the side to move."""
    results: Array = np.empty(game.plies, "float32")
    first = reward(game.winner, "first") if game.winner else nan
    offset = SIDES.index(game.start().turn)
    results[offset::2], results[1 - offset :: 2] = first, 0.0 - first
    return results


def _replayed(
    games: list[Example], write: Callable[[BaseBoard, memoryview, Any, memoryview], None], by: Any
) -> Iterator[memoryview]:
    """Each part is overwritten by the next. `by.size` is the bytes in a row."""
    out = memoryview(bytearray(_PLIES_AT_ONCE * by.size))
    for game in games:
        board, played = game.start(), memoryview(game.played).cast("q")
        for start in range(0, len(played), _PLIES_AT_ONCE):
            part = played[start : start + _PLIES_AT_ONCE]
            write(board, part, by, out)
            yield out[: len(part) * by.size]


def _add(
    archive: ZipFile, name: str, kind: str, shape: tuple[int, ...], parts: Iterable[memoryview]
) -> None:
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        header = {"descr": kind, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(member, header)
        for part in parts:
            member.write(part)
