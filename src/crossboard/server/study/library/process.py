"""The library in a process of its own, since reading games in a thread would slow every live one.

It is a fresh interpreter, and not a fork, which would hold on to the server's port and its lock.
"""

import os
import pickle
import sqlite3
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar, TypeVarTuple

import msgspec
import zstandard

from crossboard.errors import CrossboardError
from crossboard.formats.base import ReadOptions
from crossboard.server.folder import INDEX
from crossboard.server.study.collection import uploads_in
from crossboard.server.study.library.library import Library
from crossboard.styles import registry

Arguments = TypeVarTuple("Arguments")
T = TypeVar("T")


class LibraryProcess:
    """It reads the files whenever nothing is asked of it. It ends when its input does."""

    def __init__(self, paths: Sequence[Path], options: ReadOptions, folder: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,  # Ctrl-C is for the server
        )
        self._lock = threading.Lock()
        self._send((registry.user_style_texts(), list(paths), options, folder))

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


class _Keeper:
    """A damaged index is made again. If that fails too, as on a full disk, it is kept in memory."""

    def __init__(self, paths: list[Path], options: ReadOptions, folder: Path) -> None:
        self._paths, self._options, self._folder = paths, options, folder
        self._library: Library | None = None
        self._faults: list[Exception] = []

    def do(self, function: Callable[..., T], *args: object) -> T:
        while True:
            try:
                return function(self._library or self._open(), *args)
            except (sqlite3.Error, zstandard.ZstdError, msgspec.DecodeError) as error:
                if len(self._faults) > 1:
                    raise
                self._faults.append(error)
                if library := self._library:
                    self._library = None
                    library.close()
                for name in INDEX, f"{INDEX}-journal":
                    with suppress(OSError):
                        (self._folder / name).unlink()
                if function is Library.write:  # The file may have been written already.
                    reason = "the index had to be made again; reload the page, and look at the game"
                    raise CrossboardError(reason, "stale") from None

    def _open(self) -> Library:
        index = self._folder / INDEX if len(self._faults) < 2 else None
        self._library = Library(self._paths, self._options, index, uploads_in(self._folder))
        if not index:
            self._library.failures.append(f"the index cannot be kept on disk: {self._faults[-1]}")
        self._library.read_on()
        return self._library


def _serve() -> None:
    # A forked worker closes sys.stdin, and would wait for ever if a thread were reading that.
    requests = os.fdopen(os.dup(0), "rb")
    style_texts, *arguments = pickle.load(requests)
    registry.define_styles(style_texts)
    keeper, calls = _Keeper(*arguments), SimpleQueue[Any]()

    def listen() -> None:
        with suppress(EOFError):
            while True:
                calls.put(pickle.load(requests))
        calls.put(None)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        while calls.empty() and keeper.do(Library.read_on):
            pass
        if (call := calls.get()) is None:
            return
        sys.stdout.buffer.write(_answer(keeper, *call))
        sys.stdout.buffer.flush()


def _answer(keeper: _Keeper, function: Callable[..., object], args: Any) -> bytes:
    try:
        return pickle.dumps((keeper.do(function, *args), None))
    except Exception as error:
        return pickle.dumps((None, error))


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        _serve()
