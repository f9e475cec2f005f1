"""The moves that the games of a search make in one position, and the report on its player."""

import numpy as np
from msgspec import Struct

from crossboard.archive.find import conditions
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.opening_names import names_in
from crossboard.archive.find.openings import Root
from crossboard.archive.find.preparation import Report, Sampler, report_of
from crossboard.server.study.library.extracts import WINNERS, code_of_rules
from crossboard.server.study.library.library import Library


class Continuation(Struct):
    """`results` are the wins, draws and losses of the player who was asked for, or else of the
    first side. `rating` is the mover's mean."""

    move: str
    games: int
    results: list[int]
    rating: int | None
    opening: str | None


class Openings(Struct):
    moves: list[Continuation]
    games: int
    """With those that end in the position."""
    is_reading: bool


def openings_at(library: Library, root: Root, filters: Filters) -> Openings:
    """The index has no moves, but the key that follows a position tells which was made."""
    board, games, is_reading = root.board(), library.games, library.reading() is not None
    _, numbers, _, following = games.visits(board.key(), code_of_rules(board.styles))
    winners = games.column("winner")
    if filters != Filters(opening_list=filters.opening_list):
        search = library.search(filters)
        numbers, own, places = np.intersect1d(numbers, search.found[0], True, return_indices=True)
        following, winners = following[own], winners[numbers]
        if conditions.names_a_player(filters):
            winners = np.where(
                search.found[2, places] & (winners < 3), 2 - winners.astype(int), winners
            )
        is_reading |= search.searched < len(games)
    else:
        winners = winners[numbers]
    ratings = games.column("ratings")[:, int(board.turn == "second")][numbers]
    keys = {}
    for action in board.legal_moves():
        board.push(action)
        keys[board.key() % 2**32] = str(action), board.key()
        board.pop()
    # Each game is counted under its move's place among these. The last stands for no move.
    halves = np.array([*sorted(keys), 2**32 - 1], "u4")
    places = halves.searchsorted(following)
    places[halves[places] != following] = len(keys)
    cells = places * len(WINNERS) + winners
    results = np.bincount(cells, minlength=len(halves) * len(WINNERS)).reshape(len(halves), -1)
    sums = np.bincount(places, ratings, len(halves))
    rated = results.sum(1) - np.bincount(places[ratings == 0], minlength=len(halves))
    names, moves = names_in(board.styles, filters.opening_list), []
    for place in np.flatnonzero(results[:-1].sum(1)):
        (move, key), counts = keys[int(halves[place])], results[place].tolist()
        rating = round(sums[place] / rated[place]) if rated[place] else None
        moves.append(Continuation(move, sum(counts), counts[:3], rating, names.get(key)))
    moves.sort(key=lambda each: (-each.games, each.move))
    return Openings(moves, len(numbers), is_reading)


def report_on(library: Library, filters: Filters) -> tuple[Report, bool]:
    """Of the games so far, and whether there are more to come."""
    search = library.search(filters, Sampler(filters))
    is_reading = library.reading() is not None or search.searched < len(library.games)
    return report_of(search.values), is_reading
