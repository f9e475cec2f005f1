"""Workers on a Dask cluster."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from crossboard.archive.workers.results import WorkerError
from crossboard.archive.workers.tasks import Workers
from crossboard.errors import import_extra

_SECONDS_TO_CONNECT = 5
_SECONDS_FOR_A_FIRST_WORKER = 60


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
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_FIRST_WORKER)
        except TimeoutError:
            raise WorkerError(
                f"the Dask scheduler has no workers; start some with: dask worker {address}"
            ) from None
        try:
            yield Workers(jobs or sum(client.nthreads().values()), client.get_executor(pure=False))
        except distributed.KilledWorker:
            raise WorkerError(
                "Dask's workers keep dying on one task; see that each has crossboard, and memory"
            ) from None
        except Exception as error:
            if client.status == "running":
                raise
            raise WorkerError(f"the Dask scheduler at {address} was lost mid-run") from error
