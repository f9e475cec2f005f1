"""Long tasks, each given to the next worker that is free: here, on every core, or on a cluster."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from crossboard.archive.workers.errors import reporting_lost_workers
from crossboard.archive.workers.tasks import cores
from crossboard.styles import registry

Task = TypeVar("Task")
T = TypeVar("T")


def map_unordered(
    work: Callable[[Task], T], tasks: Iterable[Task], jobs: int | None, scheduler: str | None
) -> Generator[T, None, None]:
    """The results, as they come. Close the generator to stop the workers early."""
    tasks, do = iter(tasks), partial(_with_styles, work, registry.user_style_texts())
    if scheduler is not None:
        from crossboard.archive.workers.cluster import dask_workers

        with dask_workers(scheduler, jobs) as workers:
            assert workers.executor and workers.jobs
            yield from _shared(workers.executor, do, tasks, workers.jobs)
        return
    first = list(islice(tasks, jobs or cores()))
    if len(first) < 2:
        yield from map(work, chain(first, tasks))
        return
    from crossboard.archive.workers.pool import local_pool

    with local_pool(len(first)) as pool:
        yield from _shared(pool, do, chain(first, tasks), len(first))


def _with_styles(work: Callable[[Task], T], style_texts: tuple[str, ...], task: Task) -> T:
    registry.define_styles(style_texts)
    return work(task)


def _shared(
    executor: Executor, work: Callable[[Task], T], tasks: Iterable[Task], jobs: int
) -> Generator[T, None, None]:
    running: set[Future[T]] = set()
    tasks = iter(tasks)
    with reporting_lost_workers():
        while True:
            for task in islice(tasks, jobs - len(running)):
                running.add(executor.submit(partial(work, task)))
            if not running:
                return
            done, running = wait(running, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
