"""The error for a worker that is lost."""

from collections.abc import Iterator
from contextlib import contextmanager

from crossboard.errors import CrossboardError


class WorkerError(CrossboardError):
    """A worker died, or a cluster does not answer."""

    code = "worker"


@contextmanager
def reporting_lost_workers() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor, CancelledError

    try:
        yield
    except BrokenExecutor as error:
        advice = "if memory ran out, try fewer jobs"
        raise WorkerError(f"a worker died, so the run is not complete; {advice}") from error
    except CancelledError as error:
        raise WorkerError("a worker's task was cancelled, so the run is not complete") from error
