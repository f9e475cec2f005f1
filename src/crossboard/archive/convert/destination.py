"""Where output may go: never over an input, and never twice to one file."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from crossboard.archive.atomic import require_writable
from crossboard.archive.input.sources import Inputs
from crossboard.errors import ConversionError

_LONGEST_STEM_BYTES = 200


class Destinations:
    def __init__(self, inputs: Inputs | None, also_read: Iterable[Path] | None = None) -> None:
        """`also_read` are the files that hold no games, such as styles."""
        found = [path.stat() for path in also_read or ()]
        if inputs:
            inputs.freeze()
            found += inputs.file_stats()
        # Files are known by their inodes, which neither kind of link can disguise.
        self._inputs = {(each.st_dev, each.st_ino) for each in found if stat.S_ISREG(each.st_mode)}
        self._claimed: set[str] = set()
        self._last_numbers: dict[str, int] = {}

    def claim(self, path: Path) -> Path:
        if self.is_input(path):
            raise ConversionError(f"{path} is one of the inputs; write to another file")
        if (key := _key(path)) in self._claimed:
            raise ConversionError(f"{path} is named for two outputs; give each its own file")
        self._claimed.add(key)
        return path

    def try_claim(self, path: Path) -> bool:
        with suppress(ConversionError):
            return bool(self.claim(path))
        return False

    def claim_named(self, path: Path) -> Path:
        """A file that the user named, who should hear at once if it cannot be written."""
        require_writable(self.claim(path))
        return path

    def claim_standard_output(self) -> None:
        if self.is_input(1):
            raise ConversionError("standard output is one of the inputs; write to another file")

    def unclaimed_like(self, path: Path) -> Iterator[Path]:
        """Gives stem.suffix, stem-2.suffix and so on, but none that was offered before."""
        stem = path.stem
        while len(os.fsencode(stem)) > _LONGEST_STEM_BYTES:
            stem = stem[:_LONGEST_STEM_BYTES][:-1]
        wanted = _key(path.with_stem(stem))
        for number in count(self._last_numbers.get(wanted, 0) + 1):
            self._last_numbers[wanted] = number
            like = path.with_stem(f"{stem}-{number}" if number > 1 else stem)
            if not (self.is_input(like) or _key(like) in self._claimed):
                yield like

    def is_input(self, file: Path | int) -> bool:
        try:
            found = os.fstat(file) if isinstance(file, int) else file.stat()
        except OSError:
            return False
        return (found.st_dev, found.st_ino) in self._inputs


def in_the_way(path: Path) -> ConversionError:
    return ConversionError(
        f"{path} would be taken for a shard of this output, and nothing shows that it is one; "
        "move or delete it, or write elsewhere"
    )


def _key(path: Path) -> str:
    """Many file systems ignore letter case."""
    return os.path.realpath(path).casefold()
