"""The library in a process of its own, since reading games in a thread would slow every live one.

It is a fresh interpreter, and not a fork, which would hold on to the server's port and its lock.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar, TypeVarTuple

from crossboard.errors import CrossboardError
from crossboard.formats.base import ReadOptions
from crossboard.server.study.library.library import Library
from crossboard.styles import registry

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class LibraryProcess:
    """It reads the files whenever nothing is asked of it. It ends when its input does."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the server
        )
        self._lock = threading.Lock()
        self._send((registry.user_style_texts(), list(paths), options))

    def call(self, function: Callable[[Library, *Arguments], T], *args: *Arguments) -> T:
        """Threads take turns. What the function raises there is raised here."""
        try:
            with self._lock:
                self._send((function, args))
                result, error = pickle.load(self._process.stdout)  # type: ignore[arg-type]
        except (EOFError, OSError, ValueError):
            reason = "the process that reads the open files has ended; start the server again"
            raise CrossboardError(reason, "worker") from None
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def close(self) -> None:
        """A game that is being written back is finished first."""
        with self._lock, suppress(OSError), self._process:
            self._process.kill()

    def _send(self, message: object) -> None:
        assert self._process.stdin
        self._process.stdin.write(pickle.dumps(message))
        self._process.stdin.flush()


def _serve() -> None:
    style_texts, paths, options = pickle.load(sys.stdin.buffer)
    registry.define_styles(style_texts)
    library, calls = Library(paths, options), SimpleQueue[Any]()

    def listen() -> None:
        with suppress(EOFError):
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        calls.put(None)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        while calls.empty() and library.read_on():
            pass
        if (call := calls.get()) is None:
            return
        sys.stdout.buffer.write(_answer(library, *call))
        sys.stdout.buffer.flush()


def _answer(library: Library, function: Callable[..., object], args: Any) -> bytes:
    try:
        return pickle.dumps((function(library, *args), None))
    except Exception as error:
        return pickle.dumps((None, error))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
