"""Network files whose checksum is right and whose contents are not."""

from pathlib import Path
from random import Random

import msgspec
import zstandard

import crossboard as cb
from crossboard.search.network import network_for


def network_file(rng: Random, path: Path) -> None:
    board = cb.Board.start(rng.choice(["makruk", "chess/makruk"]))
    network = network_for(board._base.setup)
    assert network
    fields = msgspec.structs.asdict(network)
    key = rng.choice(list(fields))
    value = fields[key]
    odd = [None, -1, 32, 96, 1 << 40, "", [], [[]], [{}], {"chess K": {"value": [1]}}]
    if isinstance(value, bytes | list | str):
        odd += [value[: rng.randrange(len(value) + 1)], value * 2, value[::-1]] * 4
    data = bytearray(msgspec.msgpack.encode(fields | {key: rng.choice([*odd, *[value] * 8])}))
    for _ in range(rng.randint(0, 2)):
        data[rng.randrange(min(len(data), 8000))] = rng.randrange(256)
    path.write_bytes(b"crossboard network 1\n" + zstandard.compress(bytes(data), 1))
    with cb.Engine(options={"Hash": 1, "EvalFile": str(path)}) as engine:
        assert board.is_legal(engine.play(board, nodes=200).action or "")
