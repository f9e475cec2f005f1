"""Waiting for a worker's answer."""

from typing import TYPE_CHECKING, TypeVar

from crossboard.errors import CrossboardError

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")


class WorkerError(CrossboardError):
    """A worker died, or a cluster does not answer."""

    code = "worker"


def result_of(future: "Future[T]") -> T:
    from concurrent.futures import BrokenExecutor, CancelledError

    try:
        return future.result()
    except (BrokenExecutor, CancelledError) as error:
        reason = str(error) or "its task was cancelled"
        raise WorkerError(f"a worker was lost, so the run is not complete: {reason}") from error
