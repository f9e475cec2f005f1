"""One file of output, while it is being written."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import IO, BinaryIO

from crossboard.archive.atomic import naming
from crossboard.archive.input.compression import compressing

Create = Callable[[Path], AbstractContextManager[BinaryIO]]


class OutputFile:
    """A file that is opened by its first write, and compressed if its name says so. If `cleanup`
    ends before it is closed, it is abandoned."""

    def __init__(self, path: Path, create: Create, cleanup: ExitStack) -> None:
        self.path, self._create, self._cleanup = path, create, cleanup
        self._stack = ExitStack()
        self._file: IO[bytes] | None = None

    def open(self) -> IO[bytes]:
        if self._file is None:
            self._cleanup.enter_context(self._stack)
            file = self._stack.enter_context(self._create(self.path))
            self._file = self._stack.enter_context(compressing(file, self.path.name))
        return self._file

    def write(self, data: bytes) -> None:
        with naming(self.path):
            self.open().write(data)

    def close(self) -> None:
        self._stack.close()
