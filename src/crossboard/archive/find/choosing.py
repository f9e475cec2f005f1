"""Choosing among the games that match, in the order of the input, however the work was shared."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from crossboard.archive.find.duplicates import Copies
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.worker import Fault, Hit, Searched
from crossboard.archive.workers.tasks import Part

T = TypeVar("T")

_HITS_IN_A_BATCH = 64
_MOST_FAULTS_NAMED = 20


def chosen(
    parts: Iterable[Part[Searched[T]]],
    filters: Filters,
    complain: Callable[[str], None],
    on_copies: Callable[[int], None] = lambda _: None,
) -> Iterator[Hit[T]]:
    """Each with its source, and its index there. No more parts are taken than the limit needs.
    `complain` is told of the games that could not be read or played as far as was needed, and
    `on_copies` how many were dropped as copies."""
    hits = _in_order(parts, complain)
    if filters.drops_copies:
        hits = _unique(hits, filters.unique_moves, on_copies)
    if filters.sample is not None:
        hits = _sample(hits, filters.sample, filters.seed)
    return islice(hits, filters.limit)


def _in_order(
    parts: Iterable[Part[Searched[T]]], complain: Callable[[str], None]
) -> Iterator[Hit[T]]:
    """Faults take their turn among the hits, so that a limit cuts them off at the same game."""
    faults = 0
    for part in parts:
        both: list[Fault | Hit[T]] = [*part.result.faults, *part.result.hits]
        for each in sorted(both, key=attrgetter("index")):
            index = part.index + each.index
            if isinstance(each, Hit):
                each.source, each.index = part.source, index
                yield each
            elif (faults := faults + 1) <= _MOST_FAULTS_NAMED:
                ply = f" (ply {each.problem.ply})" if each.problem.ply else ""
                complain(f"{place_of(part.source, index)}: {each.problem.message}{ply}")
    if faults > _MOST_FAULTS_NAMED:
        complain(f"{faults:,} games in all could not be read to their end; `check` names them")


def place_of(source: str, index: int) -> str:
    return f"{source}, game {index + 1}".removeprefix(", ")


def _unique(
    hits: Iterable[Hit[T]], by_moves_alone: bool, on_copies: Callable[[int], None]
) -> Iterator[Hit[T]]:
    from tempfile import TemporaryFile

    def noted(copies: Copies) -> Iterator[Hit[T]]:
        for hit in hits:
            copies.add(hit.fingerprint, hit.statement)
            yield replace(hit, statement=b"")

    with TemporaryFile() as file, _held(noted(copies := Copies(file))) as again:
        on_copies(copies.decide(by_moves_alone))
        yield from (hit for hit in again if copies.is_kept(hit.fingerprint))


def _sample(hits: Iterable[Hit[T]], size: int, seed: int) -> Iterator[Hit[T]]:
    """Reservoir sampling. Only the games that are in the reservoir at some time are held."""
    from random import Random

    reservoir, random = array("Q"), Random(str(seed))

    def entering() -> Iterator[Hit[T]]:
        entered = 0
        for seen, hit in enumerate(hits):
            place = seen if seen < size else random.randrange(seen + 1)
            if place < size:
                reservoir[place : place + 1] = array("Q", [entered])
                entered += 1
                yield hit

    with _held(entering()) as again:
        has_stayed = bytearray(max(reservoir, default=-1) + 1)
        for number in reservoir:
            has_stayed[number] = True
        yield from (hit for hit, stayed in zip(again, has_stayed, strict=True) if stayed)


@contextmanager
def _held(hits: Iterator[Hit[T]]) -> Iterator[Iterator[Hit[T]]]:
    """Takes them all, and gives them again. They wait on disk, so a pipe is as good as a file."""
    import pickle
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        batches = 0
        while batch := list(islice(hits, _HITS_IN_A_BATCH)):
            pickle.dump(batch, file)
            batches += 1
        file.seek(0)
        yield (hit for _ in range(batches) for hit in pickle.load(file))
