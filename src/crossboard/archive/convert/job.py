"""One run of converting: what the workers are to do, where it goes, and what came of it."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Literal

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.checking import Referee
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.outputs import Joined, Output, Write
from crossboard.archive.convert.rejects import Rejects
from crossboard.archive.convert.worker import SHIFT_JIS, Converted, TextConverter
from crossboard.archive.input.compression import without_suffix
from crossboard.archive.input.sources import Inputs
from crossboard.archive.parquet.files import TableFiles
from crossboard.archive.parquet.tables import Shards, TableMaker
from crossboard.archive.workers.tasks import Part, Work
from crossboard.errors import ConversionError
from crossboard.formats.registry import format_of_suffix, writer_of

PARQUET = "parquet"
SHARD_ROWS = 10_000_000


class Conversion:
    """With no `output`, the games go to standard output."""

    work: Work[Converted[Any]]
    _output: Joined | Shards
    _publish: Callable[[], None]

    def __init__(
        self,
        inputs: Inputs,
        destinations: Destinations,
        output: str | None,
        to: str | None,
        referee: Referee,
        print_bytes: Write = lambda _: None,
        *,
        valid_only: bool = False,
        rejects: Path | None = None,
        rows: Literal["games", "plies"] | None = None,
        shard_rows: int | None = None,
    ) -> None:
        sources, to_folder = list(inputs.paths()), names_a_folder(output, inputs)
        name = "" if to_folder else without_suffix(output or "").lower()
        self.to = (to or format_by_suffix(name)).lower()
        self.games = self.written = self.refused = 0
        self.left_out: Counter[str] = Counter()
        self.folder: OutputFolder | None = None
        self.shards: TableFiles | None = None
        self._cleanup = cleanup = ExitStack()
        self.rejects = Rejects(rejects, sources, destinations, cleanup) if rejects else None
        valid_only = valid_only or rejects is not None
        if self.to == PARQUET:
            path = _first_shard(output, to_folder, rows or "games")
            self.work = TableMaker(rows or "games", referee, valid_only)
            self.shards = TableFiles(path, destinations, sources if to_folder else None)
            writer = cleanup.enter_context(AtomicWriter())
            self._output = Shards(self.shards, shard_rows or SHARD_ROWS, writer, cleanup)
            self._publish = partial(self.shards.publish, writer)
        elif rows or shard_rows:
            raise ConversionError("--rows and --shard-rows go with --to parquet")
        else:
            writer_of(self.to)
            encoding = encoding_by_suffix(self.to, name)
            self.work = TextConverter(self.to, encoding, referee if valid_only else None)
            files = Output(output, to_folder, destinations, "convert", print_bytes)
            cleanup.enter_context(files.opened())
            self._output = Joined(files, self.to, encoding)
            self.folder, self._publish = files.folder, files.publish

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Files appear only if the block ends well, and the output only if it has a game."""
        with self._cleanup:
            yield
            self._output.finish()
            if self.rejects:
                self.rejects.finish()
            if self.written:
                self._publish()
            if self.games and self.rejects:
                self.rejects.publish()

    def add(self, part: Part[Converted[Any]]) -> None:
        converted = part.result
        self.games += part.games
        self.written += converted.written
        self.refused += len(converted.refusals)
        self.left_out.update(converted.left_out)
        self._output.add(part)
        if self.rejects:
            for refusal in converted.refusals:
                self.rejects.add(converted.reader, refusal)


def _first_shard(output: str | None, to_folder: bool, rows: str) -> Path:
    if output is None:
        raise ConversionError("Parquet goes to a file or a folder; name one with -o")
    if not to_folder:
        return Path(output)
    Path(output).mkdir(parents=True, exist_ok=True)
    return Path(output, f"{rows}.parquet")


def names_a_folder(output: str | None, inputs: Inputs) -> bool:
    if output is None:
        return False
    path = Path(output)
    return is_folder(output) or (inputs.are_many() and not path.suffix and not path.exists())


def is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or Path(output).is_dir()


def encoding_by_suffix(to: str, name: str) -> str:
    return SHIFT_JIS if to in ("kif", "ki2") and name.endswith((".kif", ".ki2")) else "utf-8"


def format_by_suffix(name: str) -> str:
    if name.endswith(".parquet"):
        return PARQUET
    known = format_of_suffix(name)
    return known.name if known else "pcn"
