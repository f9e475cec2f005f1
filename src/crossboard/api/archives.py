"""Refereeing many games at once."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, SupportsIndex, cast

from crossboard.api.files import Source, require_source
from crossboard.errors import kind_of, require_type
from crossboard.formats.registry import checked_options
from crossboard.referee.report import Level, Report, check_level

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from crossboard.archive.workers.tasks import Workers


def check_all(
    sources: Source | Iterable[Source],
    level: Level = "rules",
    *,
    strict: bool = False,
    allow_pass: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    format: str | None = None,
    encoding: str | None = None,
    style: str | None = None,
) -> Iterator[Report]:
    """The verdict on every game of files, folders, archives or binary streams, in input order.

    The work is shared among `jobs` processes: by default one a core, if the input is large. With
    an `executor` it runs there, and `jobs` says how many of its workers to keep busy. A source
    that cannot be opened raises OSError, after the games of all the others.
    """
    from crossboard.archive.checking import Referee
    from crossboard.archive.input.sources import Inputs
    from crossboard.archive.workers.tasks import run

    check_level(level)
    workers = checked_workers(jobs, executor)
    inputs = Inputs(each_source(sources), checked_options(format, encoding, style))
    work = Referee(level, strict, allow_pass).reports

    def reports() -> Iterator[Report]:
        with closing(run(work, inputs, workers)) as parts:
            for part in parts:
                for index, report in enumerate(part.result, part.index):
                    report.index = index
                    yield report

    return reports()


def checked_workers(jobs: int | None, executor: "Executor | None") -> "Workers":
    from crossboard.archive.workers.tasks import Workers

    require_type("jobs", jobs, SupportsIndex | None, "a whole number")
    if executor is not None and not hasattr(executor, "submit"):
        raise TypeError(f"executor: expected an Executor, got {kind_of(executor)}")
    if jobs is not None and jobs < 1:
        raise ValueError(f"jobs must be 1 or more, not {jobs}")
    return Workers(jobs, executor)


def each_source(sources: Source | Iterable[Source]) -> Iterable[Source]:
    """A list is checked now; what makes its sources one by one is left lazy."""
    is_many = isinstance(sources, Iterable) and not isinstance(sources, str | bytes)
    many = cast(
        Iterable[Source], sources if is_many and not hasattr(sources, "read") else [sources]
    )
    checked = (require_source(each, "sources") for each in many)
    return list(checked) if isinstance(many, Collection) else checked
