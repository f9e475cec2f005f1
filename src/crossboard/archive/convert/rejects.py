"""The games that were left out, kept as their files had them."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from crossboard.archive.atomic import AtomicWriter
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.output_file import OutputFile
from crossboard.archive.convert.worker import Refusal
from crossboard.formats.registry import FORMATS, reader_named

_FORMATS_BY_READER = {each.reader: each for each in reversed(FORMATS.values())}


class Rejects:
    """No file of two formats could be read again, so a second format goes to a file beside the
    first. So does a second encoding, in a format whose games cannot each have their own. A binary
    game has a file to itself, and one from a library becomes a CBR file."""

    def __init__(
        self, path: Path, sources: list[str], destinations: Destinations, cleanup: ExitStack
    ) -> None:
        """What is not published when `cleanup` ends is deleted."""
        destinations.claim_named(path)
        beside = OutputFolder(path.parent, destinations, ("rejects", path.name))
        self._sources, self._beside = sources, cleanup.enter_context(beside)
        self._writer = cleanup.enter_context(AtomicWriter())
        self._open_files = cleanup.enter_context(ExitStack())
        self._first = OutputFile(path, self._writer.write, self._open_files)
        self._files: dict[tuple[str, str], OutputFile] = {}
        self._counts: Counter[OutputFile] = Counter()
        self.counts: dict[Path, int] = {}
        """The games in each file, once they are published."""

    def add(self, reader: str, refusal: Refusal) -> None:
        if not refusal.original.strip():
            return  # The game was too large to hold, or stands for a break in an archive.
        format = _FORMATS_BY_READER.get(reader)
        if format and format.is_binary:
            file = self._new_file(format.suffixes[0])
            file.write(refusal.original)
            file.close()
            self._counts[file] = 1
            return
        kind = reader, "" if reader_named(reader).BOUNDARIES.start else refusal.encoding
        if format and kind in self._files:
            file = self._files[kind]
            file.write(format.between.encode())
        else:  # A TOML file has no format of its own, and holds one game.
            file = self._files[kind] = self._new_file(format.suffixes[0] if format else ".toml")
        file.write(refusal.original.removesuffix(b"\n") + b"\n")
        self._counts[file] += 1

    def finish(self) -> None:
        """With no rejects the file is empty, so that an earlier run's are not taken for ours."""
        self._first.open()
        self._open_files.close()

    def publish(self) -> None:
        self._writer.publish()
        paths = self._first.path, *self._beside.publish()
        self._beside.remove_earlier(self._sources)
        self.counts = dict(zip(paths, self._counts.values(), strict=False))

    def _new_file(self, suffix: str) -> OutputFile:
        if not self._counts:
            return self._first
        stem = self._first.path.name.lstrip(".").partition(".")[0] or "rejects"
        return self._beside.file(stem + suffix, self._sources, self._open_files)
