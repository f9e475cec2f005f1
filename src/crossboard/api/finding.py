"""Searching archives: for games, and for the moves that were played in a position."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

from msgspec import Struct

from crossboard.api.archives import checked_workers, each_source
from crossboard.api.board import Board
from crossboard.api.files import Source
from crossboard.api.game import Game
from crossboard.api.warning import warn
from crossboard.archive.find.choosing import chosen
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import parse_filters
from crossboard.archive.find.openings import Opening, largest_tree, searcher_for
from crossboard.archive.find.worker import Hit, Searcher
from crossboard.archive.input.sources import Inputs
from crossboard.archive.workers.tasks import run
from crossboard.errors import NotationError, quote, require_type
from crossboard.formats.base import ReadOptions
from crossboard.formats.registry import checked_options
from crossboard.record.model import Record
from crossboard.styles.schema import Style

if TYPE_CHECKING:
    from concurrent.futures import Executor


T = TypeVar("T")


class Found(Struct, frozen=True):
    """A game that matches. If a filter asks for a position, `game.board(ply)` is that position,
    unless it is `in_variation`."""

    game: Game
    ply: int | None
    in_variation: bool


def find(
    sources: Source | Iterable[Source],
    *,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    format: str | None = None,
    encoding: str | None = None,
    read_as: str | None = None,
    **filters: object,
) -> Iterator[Found]:
    """The games that pass the filters, in input order. Those are the options of `crossboard find`,
    as in `player="Morphy", rating=(2000, None)`. The rest is as for `check_all`, whose `style` is
    `read_as` here. A game that cannot be read to its end gives a warning."""
    searcher = Searcher(filters_of(filters), attrgetter("record"))
    hits = search(searcher, sources, checked_options(format, encoding, read_as), jobs, executor)
    return (_found(hit) for hit in hits)


def openings(
    sources: Source | Iterable[Source],
    *,
    depth: int = 1,
    min_games: int = 1,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    format: str | None = None,
    encoding: str | None = None,
    read_as: str | None = None,
    **filters: object,
) -> Opening | None:
    """The moves played for `depth` plies, in the games that `find` would give, from the start or
    from where `position` or `moves` leads. None if no game gets there."""
    for name, number in ("depth", depth), ("min_games", min_games):
        require_type(name, number, SupportsIndex, "a whole number")
    searcher = searcher_for(filters_of(filters), depth)
    hits = search(searcher, sources, checked_options(format, encoding, read_as), jobs, executor)
    tree, _ = largest_tree(hit.value for hit in hits)
    return tree.opening(depth, min_games, searcher.filters.opening_list) if tree else None


def filters_of(keywords: dict[str, object]) -> Filters:
    """A style may be a Style, and a position a Board, which also says what its styles are."""
    if isinstance(style := keywords.get("style"), Style):
        keywords = keywords | {"style": style.name}
    if isinstance(board := keywords.get("position"), Board):
        style = keywords.get("style") or "/".join(each.name for each in board.styles)
        keywords = keywords | {"position": board.feen(), "style": style}
    if paths := keywords.get("opening_list"):
        paths = paths if isinstance(paths, list | tuple) else [paths]
        keywords = keywords | {"opening_list": list(map(_contents, paths))}
    return parse_filters(keywords)


def _contents(path: Any) -> bytes:
    require_type("opening_list", path, str | os.PathLike, "a path")
    try:
        return Path(path).read_bytes()
    except ValueError:
        raise NotationError(f"opening list: {quote(str(path))} cannot be a file's name") from None


def search(
    searcher: Searcher[T],
    sources: Source | Iterable[Source],
    options: ReadOptions,
    jobs: int | None,
    executor: "Executor | None",
) -> Iterator[Hit[T]]:
    """The arguments are checked at once, and the sources are read as the hits are taken."""
    workers, inputs = checked_workers(jobs, executor), Inputs(each_source(sources), options)

    def hits() -> Iterator[Hit[T]]:
        with closing(run(searcher, inputs, workers)) as parts:
            yield from chosen(parts, searcher.filters, partial(warn, category=UserWarning))

    return hits()


def _found(hit: Hit[Record]) -> Found:
    hit.value.index = hit.index
    return Found(Game._of(hit.value), hit.match.ply, hit.match.in_variation)
