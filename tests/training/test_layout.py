"""The layout of each version stays as it was released."""

import json
from hashlib import sha256
from pathlib import Path

import pytest

import crossboard as cb

PINNED = Path(__file__).parents[1] / "released" / f"layout-{cb.Encoder.version}.txt"


def digest(encoder):
    """Of the names, and of every position and legal move in a game that the numbers choose."""
    board, seen = cb.Board.start(*encoder.styles), sha256()
    seen.update(json.dumps([encoder.plane_names, encoder.move_types]).encode())
    while board.ply < 80 and not board.outcome():
        numbers = encoder.mask(board).nonzero()[0].tolist()
        move = encoder.move_of(board, numbers[board.ply**3 % len(numbers)])
        seen.update(encoder.planes(board).tobytes() + f"{numbers} {move}".encode())
        board.push(move)
    return seen.hexdigest()[:16]


def described(styles):
    """For each view: the planes' shape, how many numbers there are, and the digest."""
    views = (cb.Encoder(*styles.split(), mover_view=view) for view in (False, True))
    return " ; ".join([styles, *(f"{e.shape} {e.move_count} {digest(e)}" for e in views)])


@pytest.mark.parametrize("line", PINNED.read_text().splitlines(), ids=lambda x: x.split(" ;")[0])
def test_the_layout_has_not_drifted(line):
    assert described(line.split(" ; ")[0]) == line
