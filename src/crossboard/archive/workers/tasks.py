"""Doing one piece of work on each block of the input: here, on every core, or on a cluster."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from crossboard.archive.input.notes import Note
from crossboard.archive.input.sources import InputFile, Inputs
from crossboard.archive.workers.errors import reporting_lost_workers
from crossboard.archive.workers.work_items import (
    Declined,
    FileRange,
    StoredFile,
    WholeFile,
    WorkItem,
    run_task,
)
from crossboard.archive.workers.work_items import Part as Part
from crossboard.archive.workers.work_items import Work as Work
from crossboard.formats.stream.cutting import BLOCK_BYTES, Block
from crossboard.styles import registry

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
_Task = list[WorkItem]

_ITEMS_IN_A_TASK = 200
_LEAST_TASK_BYTES = BLOCK_BYTES // 2
_MOST_TASK_BYTES = 4 * BLOCK_BYTES
# A cluster spends about as long on handing out one block as a worker does on refereeing it.
_MOST_BYTES_FOR_AN_EXECUTOR = 8 * BLOCK_BYTES
_LARGEST_WHOLE_FILE = 8 * BLOCK_BYTES
_USUAL_PACKING = 4
_PACKED_SUFFIXES = ".zip", ".7z", ".tgz", ".gz", ".bz2", ".xz", ".zst"
_TASKS_IN_FLIGHT_FOR_A_WORKER = 3
# Starting processes takes about this long, so a run that is over sooner has lost nothing.
_SECONDS_ALONE = 0.05


class Workers(NamedTuple):
    """With no `jobs`, every core is used, once the input has proved large enough to gain."""

    jobs: int | None = None
    executor: "Executor | None" = None


def run(work: Work[T], inputs: Inputs, workers: Workers) -> Generator[Part[T], None, None]:
    """The parts, in the order of the input. Close the generator to stop the workers early."""
    index = 0
    with closing(_Run(work, inputs, workers).in_order()) as done:
        for part in inputs.noting(done):
            part.index = 0 if part.is_first else index
            index = part.index + part.games
            yield part


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _Run(Generic[T]):
    def __init__(self, work: Work[T], inputs: Inputs, workers: Workers) -> None:
        self._run_task = partial(run_task, work, registry.user_style_texts())
        self._inputs, self._workers, self._jobs = inputs, workers, workers.jobs or cores()
        self._most_bytes = _MOST_BYTES_FOR_AN_EXECUTOR if workers.executor else _MOST_TASK_BYTES
        self._workers_read = bool(workers.executor)
        self._bytes_met = 0

    def in_order(self) -> Generator[Part[T] | Note, None, None]:
        tasks = _tasks(self._inputs.contents(self._items_of), self._most_bytes)
        if executor := self._workers.executor:
            yield from self._windowed(executor, tasks)
            return
        # The first task is always done here: it builds the tables that forked workers then share.
        patience, spent = 0 if self._workers.jobs else _SECONDS_ALONE, 0.0
        for task in tasks:
            if self._jobs > 1 and spent > patience and any(map(_size, task)):
                from crossboard.archive.workers.pool import local_pool

                with local_pool(self._jobs) as pool:
                    self._workers_read = True
                    yield from self._windowed(pool, chain([task], tasks))
                return
            start = perf_counter()
            parts = self._run_task(task)
            spent += perf_counter() - start
            assert not isinstance(parts, Declined)
            yield from parts

    def _items_of(self, file: InputFile) -> Iterator[WorkItem]:
        """A file that is large beside the input so far would leave the other workers idle, so it
        is cut here. That also tells each range's first line, which a worker could not know."""
        stored = StoredFile.at(file.source) if file.stream is None else None
        if stored and self._workers_read:
            is_packed = file.source.lower().endswith(_PACKED_SUFFIXES)
            size = stored.size * _USUAL_PACKING if is_packed else stored.size
            self._bytes_met += size
            if size <= min(max(self._bytes_met // 16, BLOCK_BYTES), _LARGEST_WHOLE_FILE):
                yield WholeFile(stored, size, file, self._inputs.options)
                return
        for each in self._inputs.read(file):
            if stored and self._workers_read and isinstance(each, Block) and each.is_in_file:
                yield FileRange(stored, len(each.data), each)
            else:
                yield each

    def _windowed(self, executor: "Executor", tasks: Iterator[_Task]) -> Iterator[Part[T] | Note]:
        """Unlike `Executor.map`, this reads no further ahead than keeps the workers busy."""
        window: deque[tuple[_Task, Future[list[Part[T] | Note] | Declined]]] = deque()
        try:
            with reporting_lost_workers():
                for task in tasks:
                    # It is one callable, since Dask would search arguments for tasks of its own.
                    call = partial(self._run_task, list(map(_without_data, task)))
                    window.append((task, executor.submit(call)))
                    if len(window) >= _TASKS_IN_FLIGHT_FOR_A_WORKER * self._jobs:
                        yield from self._finished(executor, *window.popleft())
                while window:
                    yield from self._finished(executor, *window.popleft())
        finally:
            # Our own pool is about to be stopped, but the caller's executor lives on.
            for _, future in window if self._workers.executor else ():
                future.cancel()

    def _finished(
        self, executor: "Executor", task: _Task, future: "Future[list[Part[T] | Note] | Declined]"
    ) -> Iterator[Part[T] | Note]:
        parts = future.result()
        if isinstance(parts, Declined):
            self._workers_read &= parts.sees_the_files
            yield from self._windowed(executor, _tasks(self._with_data(task), self._most_bytes))
        else:
            whole = (item.stored.size for item in task if isinstance(item, WholeFile))
            self._inputs.bytes_of_finished_files += sum(whole)
            yield from parts

    def _with_data(self, task: _Task) -> Iterator[Block | Note]:
        for item in task:
            if isinstance(item, WholeFile):
                yield from self._inputs.read(item.input)
            else:
                yield item.block if isinstance(item, FileRange) else item


def _without_data(item: WorkItem) -> WorkItem:
    if isinstance(item, FileRange):
        return replace(item, block=replace(item.block, data=b""))
    return item


def _tasks(items: Iterable[WorkItem], most_bytes: int) -> Iterator[_Task]:
    """Small items travel together, and tasks grow as the input proves long."""
    task: _Task = []
    size = total = 0
    for item in items:
        task.append(item)
        size, total = size + _size(item), total + _size(item)
        is_full = size >= min(max(_LEAST_TASK_BYTES, total // 16), most_bytes)
        if is_full or len(task) == _ITEMS_IN_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _size(item: WorkItem) -> int:
    if isinstance(item, WholeFile | FileRange):
        return item.size
    return len(item.data) if isinstance(item, Block) else 0
