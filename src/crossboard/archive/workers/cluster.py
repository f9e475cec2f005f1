"""Workers on a Dask cluster."""

import logging
import pkgutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic, sleep
from typing import Any, TypeVar

from crossboard.archive.workers.errors import WorkerError
from crossboard.archive.workers.tasks import Workers
from crossboard.errors import import_extra

T = TypeVar("T")

_SECONDS_TO_CONNECT = 5
# This is how long a scheduler may say nothing, or have no worker.
_SECONDS_OF_PATIENCE = 60
_SECONDS_BETWEEN_LOOKS = 1
_VERSION = "crossboard:__version__"


@contextmanager
def dask_workers(address: str, jobs: int | None) -> Iterator[Workers]:
    """The scheduler gives a dead worker's tasks to another, so no game is lost or doubled."""
    distributed = import_extra("distributed", "dask", "A Dask scheduler")
    # Dask logs what it also raises, or recovers from. Its loggers have levels of their own, but
    # share this one's handlers.
    for handler in logging.getLogger("distributed").handlers:
        handler.setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        reason = "" if isinstance(error, OSError) else f" ({error})"
        raise WorkerError(
            f"no Dask scheduler answers at {address}{reason}; start one with: dask scheduler"
        ) from None
    try:
        with _Cluster(client, address) as cluster:
            yield Workers(jobs or cluster.threads, cluster)
    except distributed.KilledWorker:
        raise WorkerError(
            "Dask's workers keep dying on one task; see that each has enough memory"
        ) from None
    finally:
        with suppress(OSError):  # A scheduler that is lost cannot answer.
            client.close(timeout=_SECONDS_TO_CONNECT)


class _Cluster(Executor):
    """Dask's own executor waits for ever if no worker is left, or if the scheduler falls silent.
    This one watches for both, and then fails every task."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._lost = f"the Dask scheduler at {address} was lost, so the run is not complete"
        try:
            self.threads = self._await_workers()
            _require_same_version(client)
        except OSError:
            raise WorkerError(self._lost) from None
        self._executor = client.get_executor(pure=False)
        self._unanswered: set[Future[Any]] = set()
        self._fault = ""
        self._is_done = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., T], /, *args: Any, **keywords: Any) -> Future[T]:
        answer: Future[T] = Future()
        # To cancel a task waits on the scheduler, and closing the client drops them all anyway.
        answer.set_running_or_notify_cancel()
        self._unanswered.add(answer)
        if self._fault or self._client.status != "running":
            raise WorkerError(self._fault or self._lost)
        task = self._executor.submit(function, *args, **keywords)
        task.add_done_callback(partial(self._relay, answer))
        return answer

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._is_done.set()

    def _relay(self, answer: Future[T], task: Future[T]) -> None:
        self._unanswered.discard(answer)
        error = WorkerError(self._lost) if task.cancelled() else task.exception()
        with suppress(InvalidStateError):  # The watching thread has already failed it.
            if error:
                answer.set_exception(error)
            else:
                answer.set_result(task.result())

    def _await_workers(self) -> int:
        """Gives the number of their threads."""
        deadline = monotonic() + _SECONDS_OF_PATIENCE
        while not (threads := self._client.nthreads(callback_timeout=_SECONDS_OF_PATIENCE)):
            if monotonic() > deadline:
                advice = f"start some with: dask worker {self._address}"
                raise WorkerError(f"the Dask scheduler has no workers; {advice}")
            sleep(_SECONDS_BETWEEN_LOOKS / 10)
        return int(sum(threads.values()))

    def _watch(self) -> None:
        try:
            while not self._is_done.wait(_SECONDS_BETWEEN_LOOKS):
                self._await_workers()
        except Exception as error:
            self._fault = str(error) if isinstance(error, WorkerError) else self._lost
        for answer in self._unanswered.copy() if self._fault else ():
            with suppress(InvalidStateError):
                answer.set_exception(WorkerError(self._fault))


def _require_same_version(client: Any) -> None:
    """The scheduler needs it too, since it unpickles each task."""
    ours = pkgutil.resolve_name(_VERSION)
    found = client.run(pkgutil.resolve_name, _VERSION, on_error="return")
    try:
        found["the scheduler"] = client.run_on_scheduler(pkgutil.resolve_name, _VERSION)
    except ImportError as error:
        found["the scheduler"] = error
    for where, theirs in found.items():
        if isinstance(theirs, ImportError | str) and theirs != ours:
            has = f"crossboard {theirs}" if isinstance(theirs, str) else "no crossboard"
            raise WorkerError(f"in the Dask cluster, {where} has {has}; install {ours} there")
