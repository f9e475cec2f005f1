"""Choosing among the games of a search the next to practise, or those to print."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from time import time

from msgspec import Struct

from crossboard.api.game import Game
from crossboard.archive.find.filters import Filters
from crossboard.errors import CrossboardError
from crossboard.notation import Side
from crossboard.server.study.library.index import Array
from crossboard.server.study.library.library import Library
from crossboard.server.study.progress import Attempts
from crossboard.server.study.solving import Exercise


class Chosen(Struct):
    """`solved` and `failed` count those before the first that is new."""

    number: int | None
    games: int
    solved: int
    failed: int


def next_exercise(
    library: Library, filters: Filters, side: Side, attempts: dict[str, Attempts], last: int | None
) -> Chosen:
    """One that is due, or else a new one, or else one that was failed a moment ago."""
    numbers, tried, new = _numbers(library, filters), [], None
    for number, exercise in _exercises(library, numbers, side):
        if exercise.id not in attempts:
            new = number
            break
        tried.append((attempts[exercise.id].due, attempts[exercise.id].streak, number))
    tried.sort()
    due = [number for when, _, number in tried if when <= time() and number != last]
    failed = [number for _, streak, number in tried if not streak]
    order = *due, *([] if new is None else [new]), *sorted(failed, key=lambda each: each == last)
    return Chosen(next(iter(order), None), len(numbers), len(tried) - len(failed), len(failed))


def first_exercises(library: Library, filters: Filters, most: int) -> list[Game]:
    found = _exercises(library, _numbers(library, filters), "first")
    return [exercise.game for _, exercise in islice(found, most)]


def _numbers(library: Library, filters: Filters) -> Array:
    while not len(library.games) and library.read_on():
        pass
    return library.search(filters).found[0]  # type: ignore[no-any-return]


def _exercises(library: Library, numbers: Array, side: Side) -> Iterator[tuple[int, Exercise]]:
    for number, game in library.each_game(numbers):
        with suppress(CrossboardError):  # The list says what is wrong with such a game.
            game.require_whole()
            if (exercise := Exercise(game, side)).can_be_solved():
                yield number, exercise
