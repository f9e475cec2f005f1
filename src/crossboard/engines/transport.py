"""Lines to and from an engine's process."""

import os
import queue
import signal
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from io import BufferedReader
from pathlib import Path
from time import monotonic
from typing import IO, Protocol

_LONGEST_LINE = 1 << 16
_MOST_UNREAD_LINES = 256
_SECONDS_TO_LEAVE = 1
_PR_SET_PDEATHSIG = 1


class Transport(Protocol):
    def send(self, line: str) -> None:
        """Never blocks, and never fails: `receive` tells of an engine that has gone."""

    def receive(self, seconds: float) -> str | None:
        """None if no line comes in time. Raises EOFError if none ever will. An empty line also
        stands for any other sign of life: a part of a line, or words on standard error."""

    def close(self, patience: float) -> str:
        """End the engine, once it has had that long to leave. Says how it ended."""


class Pipes:
    """Threads do the reading and writing, so that no engine can block its client."""

    def __init__(self, command: Sequence[str], folder: Path | None = None) -> None:
        # In a session of its own, Ctrl-C is ours to handle, and a script's children can be ended.
        self._process = process = subprocess.Popen(
            command,
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            preexec_fn=_ending_with_us(),
        )
        self._kill = weakref.finalize(self, _kill, process, os.getpid())
        self._outgoing: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._incoming: queue.Queue[str | None] = queue.Queue(_MOST_UNREAD_LINES)
        self._last_error: deque[str] = deque(maxlen=1)
        self._has_ended = False
        weakref.finalize(self, self._outgoing.put, None)
        _start(_write, process.stdin, self._outgoing)
        _start(_read, process.stdout, self._incoming.put)
        note = partial(_note_error, self._last_error, self._incoming)
        self._error_reader = _start(_read, process.stderr, note)

    def send(self, line: str) -> None:
        self._outgoing.put(line)

    def receive(self, seconds: float) -> str | None:
        if not self._has_ended:
            try:
                line = self._incoming.get(timeout=min(max(seconds, 0), threading.TIMEOUT_MAX))
            except queue.Empty:
                return None
            if line is not None:
                return line
            self._has_ended = True
        raise EOFError

    def close(self, patience: float) -> str:
        self._outgoing.put(None)
        try:
            self._skip_output(patience)
        finally:
            self._kill()
        self._skip_output(_SECONDS_TO_LEAVE)  # This frees the thread that reads it.
        self._error_reader.join(_SECONDS_TO_LEAVE)
        status = self._process.returncode
        how = f"status {status}" if status >= 0 else f"signal {-status}"
        return f"{how}, saying {self._last_error[0][:200]!r}" if self._last_error else how

    def _skip_output(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        with suppress(EOFError):
            while (left := deadline - monotonic()) > 0:
                self.receive(left)


def _start(job: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread


def _write(pipe: IO[bytes], lines: "queue.SimpleQueue[str | None]") -> None:
    with suppress(OSError), pipe:
        while (line := lines.get()) is not None:
            pipe.write(line.encode(errors="replace") + b"\n")
            pipe.flush()


def _read(pipe: BufferedReader, put: Callable[[str | None], None]) -> None:
    rest = b""
    with suppress(OSError), pipe:
        while data := pipe.read1(_LONGEST_LINE):
            *lines, rest = (rest + data).replace(b"\r", b"\n").split(b"\n")
            if len(rest) >= _LONGEST_LINE:
                lines, rest = [*lines, rest], b""
            for line in lines or [b""]:
                put(line.decode(errors="replace").strip())
    put(rest.decode(errors="replace").strip())
    put(None)


def _note_error(last: deque[str], incoming: "queue.Queue[str | None]", line: str | None) -> None:
    if line:
        last.append(line)
    if incoming.empty():
        with suppress(queue.Full):
            incoming.put_nowait("")


def _kill(process: "subprocess.Popen[bytes]", owner: int) -> None:
    if os.getpid() != owner:  # This is a forked copy of the client.
        return
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def _ending_with_us() -> Callable[[], object] | None:
    """Linux can end an engine even when its client is killed. It does so when the thread that
    started the engine ends, so only the main one may ask."""
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return None
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
