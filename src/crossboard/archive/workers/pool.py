"""Worker processes on this machine, which never outlive their run."""

import gc
import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing import util
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Thread, Timer
from time import monotonic
from typing import Any, NoReturn, TypeVar

T = TypeVar("T")

_SECONDS_TO_STOP = 2

# A forked worker starts at once, and does not run the user's script again.
_CONTEXT = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
if sys.platform != "win32":
    _HELD_BACK = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}


@contextmanager
def local_pool(jobs: int) -> Iterator[Executor]:
    pool: Any = None
    # Another pool's worker may have no children, and some systems have no semaphores.
    if not multiprocessing.current_process().daemon:
        with suppress(OSError, NotImplementedError):
            pool = _Pool(jobs, _CONTEXT, _start_worker)
    if pool is None:
        with ThreadPoolExecutor(1) as thread:
            yield thread
        return
    try:
        with _signals_held_back(), warnings.catch_warnings():
            # Python warns of any other thread, such as NumPy's, but workers use none of its locks.
            warnings.filterwarnings("ignore", ".* use of fork", DeprecationWarning)
            pool._launch_processes()
            # The executor waits for ever on a worker that dies with a task or a result half sent.
            # Without this process's own ends of the pipes, they break once the others are stopped.
            pool._call_queue._reader.close()
            pool._result_queue._writer.close()
            # Threads that start here take no signal, which would not wake this one from a read.
            workers = list(pool._processes.values())
            Thread(target=_stop_if_one_dies, args=[workers], daemon=True).start()
            pool.submit(int)
        yield pool
    finally:
        _stop([*pool._processes.values()])
        pool.shutdown()


class _Pool(ProcessPoolExecutor):
    def submit(self, function: Callable[..., T], /, *args: Any, **keywords: Any) -> Future[T]:
        return super().submit(_run_until_stopped, function, *args, **keywords)


def _stop_if_one_dies(workers: list[BaseProcess]) -> None:
    wait([worker.sentinel for worker in workers])
    _stop(workers)


def _stop(workers: list[BaseProcess]) -> None:
    """A worker is asked first, since it may have an engine to end."""
    for worker in workers:
        worker.terminate()
    deadline = monotonic() + _SECONDS_TO_STOP
    for worker in workers:
        if not wait([worker.sentinel], max(deadline - monotonic(), 0)):
            worker.kill()


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """A signal may reach the whole process group, and a new worker has its parent's handlers."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _HELD_BACK)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """What a terminal sends is for the parent to act on."""
    Thread(target=_stop_with_parent, daemon=True).start()
    sys.unraisablehook = _unwind_again
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _exit)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _HELD_BACK)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _run_until_stopped(function: Callable[..., T], /, *args: Any, **keywords: Any) -> T:
    """SIGTERM unwinds a task before the worker exits, so that the task closes what it has open."""
    with suppress(SystemExit):
        try:
            signal.signal(signal.SIGTERM, _unwind)
            return function(*args, **keywords)
        finally:
            if signal.getsignal(signal.SIGTERM) is _ignore:
                sys.exit()  # The task may have caught the first.
            signal.signal(signal.SIGTERM, _exit)
    # An engine that was only half started ends when it is freed, with the exception's frames.
    gc.collect()
    return _exit()


def _ignore(*_: object) -> None:
    """With SIG_IGN, Python would print an error for a second signal that had already come."""


def _unwind(*_: object) -> None:
    signal.signal(signal.SIGTERM, _ignore)
    sys.exit()


def _unwind_again(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops an exception that is raised while a finalizer happens to be running."""
    if isinstance(dropped.exc_value, SystemExit):
        signal.signal(signal.SIGTERM, _unwind)
        Timer(0.01, os.kill, (os.getpid(), signal.SIGTERM)).start()
    else:
        sys.__unraisablehook__(dropped)


def _exit(*_: object) -> NoReturn:
    """The executor would catch sys.exit and go on, so this runs the finalizers itself."""
    signal.signal(signal.SIGTERM, _ignore)
    util._exit_function()  # type: ignore[attr-defined]
    os._exit(0)
