"""One run of converting: what the workers are to do, where it goes, and what came of it."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.checking import Referee
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.output_file import OutputFile
from crossboard.archive.convert.outputs import ConversionOutput, FileForEachInput, Joined
from crossboard.archive.convert.rejects import Rejects
from crossboard.archive.convert.worker import SHIFT_JIS, Converted, TextConverter
from crossboard.archive.input.compression import without_suffix
from crossboard.archive.input.sources import Inputs
from crossboard.archive.parquet.files import TableFiles
from crossboard.archive.parquet.tables import Shards, TableMaker
from crossboard.archive.workers.tasks import Part, Work
from crossboard.errors import ConversionError
from crossboard.formats.registry import format_named, format_of_suffix, writer_of

PARQUET = "parquet"
SHARD_ROWS = 10_000_000


class ConversionRequest(Struct, frozen=True):
    """With no `output`, the games go to standard output."""

    to: str | None
    output: str | None
    referee: Referee
    valid_only: bool = False
    rejects: Path | None = None
    rows: Literal["games", "plies"] | None = None
    shard_rows: int | None = None


@contextmanager
def converting(
    request: ConversionRequest,
    inputs: Inputs,
    destinations: Destinations,
    print_bytes: Callable[[bytes], None],
) -> Iterator["Conversion"]:
    """Files appear only if the block ends well, and the output only if it has a game."""
    with ExitStack() as unpublished:
        with ExitStack() as open_files:
            conversion = Conversion(request, inputs, destinations, unpublished, open_files)
            conversion.plan(print_bytes)
            yield conversion
            conversion.finish()
        conversion.publish()


class Conversion:
    work: Work[Converted[Any]]
    _output: ConversionOutput

    def __init__(
        self,
        request: ConversionRequest,
        inputs: Inputs,
        destinations: Destinations,
        unpublished: ExitStack,
        open_files: ExitStack,
    ) -> None:
        self._request, self._destinations, self._open_files = request, destinations, open_files
        self._writer, self._sources = (
            unpublished.enter_context(AtomicWriter()),
            list(inputs.paths()),
        )
        self._valid_only = request.valid_only or request.rejects is not None
        self._is_folder = names_a_folder(request.output, inputs)
        self._name = "" if self._is_folder else without_suffix(request.output or "").lower()
        self.to = (request.to or format_by_suffix(self._name)).lower()
        self.games = self.written = self.refused = 0
        self.left_out: Counter[str] = Counter()
        self.folder: OutputFolder | None = None
        self.shards: TableFiles | None = None
        self.rejects: Rejects | None = None
        if request.rejects:
            self.rejects = Rejects(
                request.rejects, self._sources, destinations, unpublished, open_files
            )

    def plan(self, print_bytes: Callable[[bytes], None]) -> None:
        if self.to == PARQUET:
            self._plan_table()
        elif self._request.rows or self._request.shard_rows:
            raise ConversionError("--rows and --shard-rows go with --to parquet")
        else:
            self._plan_text(print_bytes)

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

    def finish(self) -> None:
        self._output.finish()
        if self.rejects:
            self.rejects.finish()

    def publish(self) -> None:
        if self.written and self.shards:
            self.shards.publish(self._writer)
        elif self.written:
            self._writer.publish()
        if self.games and self.rejects:
            self.rejects.publish()

    def _plan_text(self, print_bytes: Callable[[bytes], None]) -> None:
        to, output = format_named(self.to), self._request.output
        writer_of(to.name)
        encoding = encoding_by_suffix(to.name, self._name)
        referee = self._request.referee if self._valid_only else None
        self.work = TextConverter(to.name, encoding, referee)
        if output is None:
            self._destinations.claim_standard_output()
            self._output = Joined(to, encoding, print_bytes)
        elif self._is_folder:
            self.folder = OutputFolder(Path(output), self._destinations, "convert")
            self._output = FileForEachInput(self.folder, to, self._open_files)
        else:
            path = self._destinations.claim_named(Path(output))
            file = OutputFile(path, self._writer.write, self._open_files)
            self._output = Joined(to, encoding, file.write)

    def _plan_table(self) -> None:
        request, rows = self._request, self._request.rows or "games"
        if request.output is None:
            raise ConversionError("Parquet goes to a file or a folder; name one with -o")
        path = Path(request.output)
        if self._is_folder:
            path.mkdir(parents=True, exist_ok=True)
            path /= f"{rows}.parquet"
        self.work = TableMaker(rows, request.referee, self._valid_only)
        sources = self._sources if self._is_folder else None
        self.shards = TableFiles(path, self._destinations, sources)
        shard_rows = request.shard_rows or SHARD_ROWS
        self._output = Shards(self.shards, shard_rows, self._writer, self._open_files)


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
