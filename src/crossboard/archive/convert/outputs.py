"""Writing games: to standard output, to one file, or to a folder's file for each input."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.output_file import OutputFile
from crossboard.archive.convert.worker import Converted
from crossboard.archive.input.compression import without_suffix
from crossboard.archive.workers.tasks import Part
from crossboard.formats.registry import format_named
from crossboard.formats.writing import Joiner

Write = Callable[[bytes], None]


class Output:
    """Makes no file until there is something to put in it."""

    def __init__(
        self,
        name: str | None,
        is_folder: bool,
        destinations: Destinations,
        arguments: object,
        print_bytes: Write,
    ) -> None:
        """With no `name` it is standard output. `arguments` are those of an `OutputFolder`."""
        self._writer, self._open_file, self._print = AtomicWriter(), ExitStack(), print_bytes
        self.folder: OutputFolder | None = None
        self.path: Path | None = None
        if name is None:
            destinations.claim_standard_output()
        elif is_folder:
            self.folder = OutputFolder(Path(name), destinations, arguments)
        else:
            self.path = destinations.claim_named(Path(name))
        self.file_name = without_suffix(self.path.name).lower() if self.path else ""

    @contextmanager
    def opened(self) -> Iterator[None]:
        """What is not published when the block ends is deleted."""
        with self.folder or self._writer, self._open_file:
            yield

    def start_file(self, source: str, suffix: str) -> Write:
        """Only a folder has more than one, and names it by the two arguments."""
        if self.folder:
            return self.folder.file_for(source, suffix, self._open_file).write
        if self.path:
            return OutputFile(self.path, self._writer.write, self._open_file).write
        return self._print

    def end_file(self) -> None:
        self._open_file.close()

    def publish(self) -> None:
        (self.folder or self._writer).publish()


class Joined:
    """Games' texts, joined. A folder's file appears as soon as its input is done."""

    def __init__(self, output: Output, to: str, encoding: str) -> None:
        self._output, self._to, self._encoding = output, to, encoding
        self._joiner: Joiner | None = None

    def add(self, part: Part[Converted[list[str]]]) -> None:
        if part.is_first and self._output.folder:
            self.finish()
        if part.result.output:
            self.write(part.source, part.result.output)

    def write(self, source: str, texts: list[str]) -> None:
        if not self._joiner:
            self._joiner = Joiner(self._to)
            self._write = self._output.start_file(source, format_named(self._to).suffixes[0])
        self._write("".join(map(self._joiner.add, texts)).encode(self._encoding))

    def finish(self) -> None:
        if self._joiner:
            self._write(self._joiner.finish().encode(self._encoding))
            self._output.end_file()
        if self._output.folder:
            self._output.publish()
        self._joiner = None
