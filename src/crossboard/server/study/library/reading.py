"""Bringing files into the index, of which only those that have changed are read."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from hashlib import sha256
from itertools import groupby
from pathlib import Path

from crossboard import __version__
from crossboard.archive.input.sources import InputFile, Inputs
from crossboard.archive.workers.tasks import Workers, run
from crossboard.archive.workers.work_items import StoredFile
from crossboard.formats.base import ReadOptions
from crossboard.server.study.library.extracts import extract
from crossboard.server.study.library.index import Index, Stored
from crossboard.styles import registry


class Reader:
    """It keeps what it has read of files that are not open now, until they change or go."""

    def __init__(self, index: Index, on_failure: Callable[[str, str], None]) -> None:
        self._index, self._on_failure, self._known = index, on_failure, index.files()
        self._options: dict[str, ReadOptions] = {}
        self._failed: set[str] = set()
        self.unfinished: set[int] = set()
        """The files of which more blocks are to come."""
        self.progress: Callable[[], float] = float

    def stamp_of(self, path: str) -> str | None:
        """It changes with the file, and with anything else that bears on how that is read."""
        stored = StoredFile.at(path)
        return f"{stored.size} {stored.stamp} {_digest(self._options[path])}" if stored else None

    def read(
        self, paths: Sequence[Path], options: ReadOptions
    ) -> Generator[list[Stored], None, None]:
        """The blocks in order, some at a time. A file that is named twice is read once."""
        inputs = Inputs([each.absolute() for each in paths], options, self._note_failure)
        files = []
        for file in inputs.noting(inputs.contents(lambda file: [file])):
            if isinstance(file, InputFile) and file.source not in self._options:
                self._options[file.source] = options
                files.append(file)
        for is_known, run_of_files in groupby(files, self._is_known):
            if is_known:
                known = (self._known[file.source][0] for file in run_of_files)
                yield [block for id in known for block in self._index.blocks_of(id)]
            else:
                yield from self._read_anew(list(run_of_files), options)
        self._index.commit()

    def tidy(self) -> None:
        for path, (id, stamp) in self._known.items():
            if path not in self._options:
                stored = StoredFile.at(path)
                if not (stored and stamp and stamp.startswith(f"{stored.size} {stored.stamp} ")):
                    self._index.forget_file(id)
        self._known = self._index.files()
        self._index.tidy()

    def _is_known(self, file: InputFile) -> bool:
        stamp = self._known.get(file.source, (0, None))[1]
        return stamp is not None and stamp == self.stamp_of(file.source)

    def _read_anew(self, files: list[InputFile], options: ReadOptions) -> Iterator[list[Stored]]:
        """A file is stamped as it was before it was read, in case it changes meanwhile."""
        stamps = {file.source: self.stamp_of(file.source) for file in files}
        for file in files:
            if known := self._known.pop(file.source, None):
                self._index.forget_file(known[0])
        self._index.tidy()
        ids = {path: self._index.begin_file(path) for path in stamps}
        self.unfinished.update(ids.values())
        inputs = Inputs(files, options, self._note_failure)
        size = sum(stored.size for path in stamps if (stored := StoredFile.at(path))) or 1
        self.progress = lambda: min(inputs.bytes_read() / size, 1.0)
        waiting = list(stamps)[::-1]

        def finish() -> None:
            path = waiting.pop()
            self._index.stamp(ids[path], None if path in self._failed else stamps[path])
            self.unfinished.remove(ids[path])

        with closing(run(extract, inputs, Workers())) as parts:
            for place, part in enumerate(parts):
                while not is_from(part.source, waiting[-1]):
                    finish()
                yield [self._index.add(ids[waiting[-1]], place, part.source, part.result)]
        while waiting:
            finish()

    def _note_failure(self, source: str, reason: str) -> None:
        self._failed.add(source)
        self._on_failure(source, reason)


def is_from(source: str, path: str) -> bool:
    """Whether it is that file, or a member of that archive."""
    return source == path or source.startswith(f"{path}/")


@registry.cached
def _digest(options: ReadOptions) -> str:
    facts = __version__, options, registry.user_style_texts()
    return sha256(ascii(facts).encode()).hexdigest()[:16]
