"""Worker processes on this machine.

ProcessPoolExecutor's workers share one pipe: it hangs if one dies while answering, and they
outlive a parent that is killed. Here each has its own, so either end sees the other go.
"""

import multiprocessing
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from time import monotonic
from typing import Any, TypeVar

from crossboard.formats.stream.cutting import BLOCK_BYTES

T = TypeVar("T")

_SECONDS_TO_STOP = 2

# A forked worker starts at once, and does not run the user's script again.
_CONTEXT: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
if sys.platform != "win32":
    _HELD_BACK = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor]:
    if multiprocessing.current_process().daemon:  # another pool's worker may have no children
        with ThreadPoolExecutor(1) as thread:
            yield thread
        return
    pool = _Pool()
    try:
        for _ in range(jobs):
            with _deaf_to_signals():
                worker = _Worker()
                worker.start()
                pool.workers.append(worker)
        yield pool
    finally:
        for worker in pool.workers:
            worker.ask_to_stop()
        deadline = monotonic() + _SECONDS_TO_STOP
        for worker in pool.workers:
            worker.stop(deadline)


class _Pool(Executor):
    def __init__(self) -> None:
        self.workers: list[_Worker] = []

    def submit(self, function: Callable[..., T], /, *args: Any, **keywords: Any) -> Future[T]:
        least_busy = min(self.workers, key=lambda worker: worker.backlog())
        return least_busy.submit(partial(function, *args, **keywords))


class _Worker:
    """One thread sends it tasks and another takes its answers, in the same order. Its next task
    is thus already waiting when it finishes one."""

    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        with suppress(OSError):  # the system may allow less
            ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * BLOCK_BYTES)
        self._connection, self._their_end = Connection(ours.detach()), Connection(theirs.detach())
        # Only a forked worker has our end too, and must close it to see us go.
        ends = self._their_end, self._connection if _CONTEXT.get_start_method() == "fork" else None
        self._process = _CONTEXT.Process(target=_serve, args=ends, daemon=True)
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._sent = self._answered = 0

    def start(self) -> None:
        with self._their_end:
            self._process.start()

    def backlog(self) -> int:
        return self._sent - self._answered

    def submit(self, task: Callable[[], Any]) -> Future[Any]:
        self._sent += 1
        answer: Future[Any] = Future()
        answer.set_running_or_notify_cancel()  # a task that is sent must have its answer taken
        self._receiver.submit(
            self._receive, self._sender.submit(self._connection.send, task), answer
        )
        return answer

    def ask_to_stop(self) -> None:
        """It may have an engine to end, and the engine may have processes of its own."""
        self._process.terminate()

    def stop(self, deadline: float) -> None:
        self._process.join(max(deadline - monotonic(), 0))
        self._process.kill()
        self._process.join()
        self._sender.shutdown()
        self._receiver.shutdown()
        self._connection.close()

    def _receive(self, sending: Future[None], answer: Future[Any]) -> None:
        try:
            sending.result()
            result, error = self._connection.recv()
        except (EOFError, OSError):
            error = BrokenExecutor("its process died; if memory ran out, try fewer jobs")
        except Exception as failure:
            error = failure
        self._answered += 1
        if error:
            answer.set_exception(error)
        else:
            answer.set_result(result)


@contextmanager
def _deaf_to_signals() -> Iterator[None]:
    """A signal may reach the whole process group, and a new worker has its parent's handlers."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _HELD_BACK)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _set_signals() -> None:
    """What a terminal sends is for the parent to act on."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, _leave)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HELD_BACK)


def _leave(number: int, _: object) -> None:
    signal.signal(number, signal.SIG_IGN)
    sys.exit()


def _serve(connection: Connection, parents_end: Connection | None) -> None:
    _set_signals()
    if parents_end:
        parents_end.close()
    with suppress(EOFError, OSError):
        while True:
            task = connection.recv()
            answer: tuple[Any, Exception | None]
            try:
                answer = task(), None
            except Exception as error:
                answer = None, error
            connection.send(answer)
