"""Networks, and the games that they are trained on, in files whose checksum is right and whose
contents are not."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import msgspec
import zstandard

import crossboard as cb
from crossboard.learning.selfplay import Batch, Sample
from crossboard.learning.store import Store
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.search.network import network_for
from crossboard.search.tracing import Tracer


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


def training_games(rng: Random, path: Path) -> None:
    board = cb.Board.start(rng.choice(["chess", "chess/shogi", "xiangqi"]))
    for _ in range(rng.randint(0, 3)):
        board.push(rng.choice(board.legal_moves()))
    batch = Batch(1, 5, [Sample([20, -7], [board.feen(), None], 0.5)], [])
    data = bytearray(msgspec.msgpack.encode(batch))
    for _ in range(rng.randint(0, 3)):
        data[rng.randrange(len(data))] = rng.choice([rng.randrange(256), *b"KkPp19/+ "])
    path.write_bytes(zstandard.compress(bytes(data)))
    with TemporaryDirectory() as folder:
        Path(folder, "000001.games").write_bytes(path.read_bytes())
        [batch] = Store(Path(folder)).newest_first()
    feens = [feen for sample in batch.samples for feen in sample.feens if feen]
    Tracer(evaluation_tables_of(board._base.setup)).trace(feens)
