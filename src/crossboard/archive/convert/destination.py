"""Where converted games may go: never over an input, and never twice to one file."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from crossboard.archive.atomic import require_writable
from crossboard.errors import ConversionError

_LONGEST_STEM_BYTES = 200


class Destinations:
    def __init__(self, inputs: Iterable[os.stat_result]) -> None:
        # By identity, which neither kind of link can disguise.
        self._inputs = {(each.st_dev, each.st_ino) for each in inputs if stat.S_ISREG(each.st_mode)}
        self._claimed: set[str] = set()
        self._last_numbers: dict[str, int] = {}

    def claim(self, path: Path) -> Path:
        if self.is_input(path):
            raise ConversionError(f"{path} is one of the inputs; write to another file")
        if _key(path) in self._claimed:
            raise ConversionError(f"{path} is named for two outputs; give each its own file")
        self._claimed.add(_key(path))
        return path

    def claim_named(self, path: Path) -> Path:
        """A file that the user named, who should hear at once if it cannot be written."""
        require_writable(self.claim(path))
        return path

    def claim_like(self, folder: Path, stem: str, suffix: str) -> Path:
        """The first that is free of stem.suffix, stem-2.suffix and so on."""
        while len(os.fsencode(stem)) > _LONGEST_STEM_BYTES:
            stem = stem[:_LONGEST_STEM_BYTES][:-1]
        wanted = _key(folder / (stem + suffix))
        numbers = count(self._last_numbers.get(wanted, 0) + 1)
        while True:
            number = self._last_numbers[wanted] = next(numbers)
            with suppress(ConversionError):
                return self.claim(folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}")

    def is_input(self, file: Path | int) -> bool:
        try:
            found = os.fstat(file) if isinstance(file, int) else file.stat()
        except OSError:
            return False
        return (found.st_dev, found.st_ino) in self._inputs


def _key(path: Path) -> str:
    """Many file systems ignore letter case."""
    return os.path.realpath(path).casefold()
