"""Files whose names we choose. One replaces only what the manifest shows to be an earlier file of
the same output, and otherwise takes a name that is free."""

import re
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path, PurePath
from typing import BinaryIO, Self

from crossboard.archive import atomic
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.manifest import Manifest, digest_of, output_id
from crossboard.archive.convert.output_file import OutputFile
from crossboard.archive.input.compression import without_suffix

# Windows refuses these marks in a file's name, and the name of a device.
_NOT_ON_WINDOWS = r'(?i)[\1-\37<>:"|?*]|(?:(?<=^(?:con|prn|aux|nul))|(?<=^(?:com|lpt)\d))(?=\.|$)'


class OutputFolder:
    """`arguments` say what is asked of the inputs. Any file that is not published is deleted."""

    def __init__(self, path: Path, destinations: Destinations, arguments: object) -> None:
        self._path, self._destinations, self._arguments = path, destinations, arguments
        self._manifest = Manifest(path)
        self._earlier = self._manifest.files_by_output()
        self._unpublished: list[tuple[Path, Path, str | None]] = []
        self.replaced: list[Path] = []
        """The files of an earlier run that now hold something else."""
        self.numbered: list[Path] = []
        """The files that have a number because another that was there has their name."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for temporary, *_rest in self._unpublished:
            temporary.unlink(missing_ok=True)

    def file_for(self, source: str, suffix: str, cleanup: ExitStack) -> OutputFile:
        return self.file(_stem_of(source) + suffix, [source], cleanup)

    def file(self, name: str, sources: Sequence[str], cleanup: ExitStack) -> OutputFile:
        def create(wanted: Path) -> AbstractContextManager[BinaryIO]:
            self._path.mkdir(parents=True, exist_ok=True)
            temporary = atomic.temporary_beside(wanted)
            self._unpublished.append(
                (temporary, wanted, output_id(self._path, self._arguments, sources))
            )
            return atomic.create(temporary, wanted)

        return OutputFile(self._path / name, create, cleanup)

    def publish(self) -> list[Path]:
        """The names are settled only now, since another run may be writing to the folder too."""
        paths = [self._publish(*each) for each in self._unpublished]
        self._unpublished.clear()
        return paths

    def remove_earlier(self, sources: Sequence[str]) -> None:
        """Deletes those files of this output that have not been written again."""
        output = output_id(self._path, self._arguments, sources) or ""
        for path in self._earlier[output]:
            if self._manifest.shows(path, output) and self._destinations.try_claim(path):
                path.unlink()

    def _publish(self, temporary: Path, wanted: Path, output: str | None) -> Path:
        digest = digest_of(temporary)
        output = output or digest  # Standard input is known only by what comes of it.
        with atomic.naming(wanted, temporary):
            earlier = self._replace_earlier(temporary, wanted.suffix, output)
            path = earlier or self._take_free_name(temporary, wanted, digest)
        if self._manifest.add(path, output, digest) and earlier:
            self.replaced.append(path)
        return path

    def _replace_earlier(self, temporary: Path, suffix: str, output: str) -> Path | None:
        earlier = self._earlier[output]
        while path := next((each for each in earlier if each.suffix == suffix), None):
            earlier.remove(path)
            if self._manifest.shows(path, output) and self._destinations.try_claim(path):
                atomic.replace(temporary, path)
                return path
        return None

    def _take_free_name(self, temporary: Path, wanted: Path, digest: str) -> Path:
        """A file of no output that has the very same bytes will do, as if it had been written."""
        names = self._destinations.unclaimed_like(wanted)
        path = first = next(names)
        while not atomic.rename_if_free(temporary, path):
            if not self._manifest.lists(path) and digest and digest_of(path) == digest:
                temporary.unlink()
                break
            path = next(names)
        if path != first:
            self.numbered.append(path)
        return self._destinations.claim(path)


def _stem_of(source: str) -> str:
    stem = PurePath(without_suffix(source)).stem.replace("\0", "").lstrip(".")
    if sys.platform == "win32":  # An archive's member may have any name.
        stem = re.sub(_NOT_ON_WINDOWS, "_", stem)
    return "games" if stem in ("", "-") else stem
