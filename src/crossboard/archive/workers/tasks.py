"""Doing one piece of work on each block of the input: here, on every core, or on a cluster."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from crossboard.archive.input.notes import Note
from crossboard.archive.input.sources import Inputs
from crossboard.archive.workers.results import result_of
from crossboard.archive.workers.sharing import Shared, Sharing
from crossboard.archive.workers.work_items import Answer, WorkItem, run_task
from crossboard.archive.workers.work_items import Part as Part
from crossboard.archive.workers.work_items import Work as Work
from crossboard.formats.stream.cutting import BLOCK_BYTES, Block
from crossboard.styles import registry

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
_Piece = Block | Note | Shared
_Task = list[_Piece]

_PIECES_IN_A_TASK = 200
_TASK_BYTES = BLOCK_BYTES // 2
# A cluster spends about as long on handing out one block as a worker does on refereeing it.
_MOST_BYTES_FOR_AN_EXECUTOR = 8 * BLOCK_BYTES
# Where workers read for themselves, handing out tasks is nearly all that this process does.
_MOST_BYTES_SHARED = 4 * _TASK_BYTES
_TASKS_IN_FLIGHT_FOR_A_WORKER = 3
# About what it costs to start processes, so a run that is over sooner has lost nothing.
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
        self._sharing = Sharing(inputs, self._jobs)
        self._most_bytes = _MOST_BYTES_FOR_AN_EXECUTOR if workers.executor else _TASK_BYTES

    def in_order(self) -> Generator[Part[T] | Note, None, None]:
        tasks = _tasks(self._inputs.contents(self._sharing), self._most_bytes)
        if executor := self._workers.executor:
            self._sharing.executor = executor
            yield from self._windowed(executor, tasks)
            return
        # The first task is always done here: it builds the tables that forked workers then share.
        patience, spent = 0 if self._workers.jobs else _SECONDS_ALONE, 0.0
        for task in tasks:
            if (work_items := _work_items(task)) and self._jobs > 1 and spent > patience:
                from crossboard.archive.workers.pool import local_pool

                with local_pool(self._jobs) as pool:
                    self._sharing.executor = pool
                    yield from self._windowed(pool, chain([task], tasks))
                return
            start = perf_counter()
            answers = self._run_task(work_items)
            spent += perf_counter() - start
            yield from chain.from_iterable(filter(None, _for_each_piece(task, answers)))

    def _windowed(self, executor: "Executor", tasks: Iterator[_Task]) -> Iterator[Part[T] | Note]:
        """Unlike `Executor.map`, this reads no further ahead than keeps the workers busy."""
        window: deque[tuple[_Task, Future[list[Answer[T]]]]] = deque()
        try:
            for task in tasks:
                # As one callable, since Dask would search the arguments for tasks of its own.
                window.append((task, executor.submit(partial(self._run_task, _work_items(task)))))
                if len(window) >= _TASKS_IN_FLIGHT_FOR_A_WORKER * self._jobs:
                    yield from self._finished(executor, *window.popleft())
            while window:
                yield from self._finished(executor, *window.popleft())
        finally:
            for _, future in window:
                future.cancel()

    def _finished(
        self, executor: "Executor", task: _Task, future: "Future[list[Answer[T]]]"
    ) -> Iterator[Part[T] | Note]:
        """What the worker has declined to read is read here, and sent after all."""
        unread: list[Shared] = []
        for piece, answer in zip(task, _for_each_piece(task, result_of(future)), strict=True):
            if isinstance(piece, Shared):
                self._sharing.count(is_declined=answer is None)
                if answer is None:
                    unread.append(piece)
            if answer is not None:
                yield from self._sent(executor, unread)
                yield from answer
        yield from self._sent(executor, unread)

    def _sent(self, executor: "Executor", unread: list[Shared]) -> Iterator[Part[T] | Note]:
        if unread:
            pieces = chain.from_iterable(each.reread() for each in unread)
            yield from self._windowed(executor, _tasks(pieces, self._most_bytes))
            unread.clear()


def _tasks(pieces: Iterable[_Piece], most_bytes: int) -> Iterator[_Task]:
    """Small pieces travel together, and tasks grow as the input proves long."""
    task: _Task = []
    size = total = 0
    for piece in pieces:
        task.append(piece)
        size, total = size + _size(piece), total + _size(piece)
        most = max(most_bytes, _MOST_BYTES_SHARED) if isinstance(piece, Shared) else most_bytes
        is_full = size >= min(max(_TASK_BYTES, total // 16), most)
        if is_full or len(task) == _PIECES_IN_A_TASK:
            yield task
            task, size = [], 0
    if task:
        yield task


def _size(piece: _Piece) -> int:
    if isinstance(piece, Shared):
        return piece.stored.size
    return len(piece.data) if isinstance(piece, Block) else 0


def _work_items(task: _Task) -> list[WorkItem]:
    """Notes stay here."""
    return [
        each.stored if isinstance(each, Shared) else each
        for each in task
        if not isinstance(each, Note)
    ]


def _for_each_piece(task: _Task, answers: list[Answer[T]]) -> Iterator[Answer[T]]:
    in_turn = iter(answers)
    return ([each] if isinstance(each, Note) else next(in_turn) for each in task)
