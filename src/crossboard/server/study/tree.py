"""How the page names a position in a game's tree, and finding it there."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.api.game_node import GameNode
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.lines import board_at_start
from crossboard.archive.find.matcher import matcher_for
from crossboard.errors import RecordError, quote
from crossboard.limits import MAX_PLIES
from crossboard.record.branches import START, Branches
from crossboard.referee.start import start_board

_OF_POSITIONS = "moves", "position", "pattern", "material", "swapped", "style"

Move = Annotated[str, Meta(max_length=40)]
Step = tuple[Move, Annotated[int, Meta(ge=0)]]
"""A move in PAN, and which is meant of the variations that start with it: nearly always 0."""
Steps = Annotated[list[Step], Meta(max_length=MAX_PLIES)]
"""The way from the start of a game to a position."""
Fork = tuple[int, list[str]]
"""Which move is taken, of those that may follow a position."""


def forks_along(game: Game, steps: Steps) -> list[Fork]:
    game.root()  # which fits the annotations to the moves
    branches, place, forks = Branches(game), START, []
    for ply, (move, twin) in enumerate(steps, 1):
        places = branches.after(place)
        moves = [branches.move(each)[0] for each in places]
        twins = [index for index, each in enumerate(moves) if each == move]
        if twin >= len(twins):
            raise RecordError(f"ply {ply}: the game has no move {quote(move)} there", "schema", ply)
        forks.append((twins[twin], moves))
        place = places[twins[twin]]
    return forks


def node_after(game: Game, forks: list[Fork]) -> GameNode:
    """A node's step costs as much as its whole line, so this goes from branch to branch."""
    line = [game.root(), *game.mainline()]
    for ply, (index, _) in enumerate(forks):
        if index:
            branch = line[ply].variations[index]
            line[ply + 1 :] = [branch, *branch.mainline()]
    return line[len(forks)]


def node_at(game: Game, steps: Steps) -> GameNode:
    return node_after(game, forks_along(game, steps))


def steps_of(forks: list[Fork]) -> Steps:
    return [(moves[index], moves[:index].count(moves[index])) for index, moves in forks]


def board_at(game: Game, steps: Steps) -> Board:
    """The moves need only be legal, and need not be in the game."""
    board = start_board(game)
    for move, _ in steps:
        board.push(board.resolve(move))
    return Board._on(board)


def has_rules(game: Game) -> bool:
    """Whether its styles are known, and its setup is legal."""
    return board_at_start(game) is not None


def steps_to_match(game: Game, filters: Filters) -> Steps:
    """To where a game meets the filters' moves or position; or else none."""
    match = matcher_for(filters).test(game) if has_rules(game) else None
    if match is None or not match.ply:
        return []
    if not match.in_variation:
        return [(move, 0) for move, _ in game.moves[: match.ply]]
    # The match tells only its ply, so each line that is so long is tried as a game by itself.
    for steps in _lines_of_length(game, match.ply):
        line = Game(game.setup, [(move, 0.0) for move, _ in steps], sides=game.sides)
        on_board = {name: getattr(filters, name) for name in _OF_POSITIONS}
        if matcher_for(Filters(**on_board)).test(line):
            return steps
    return []


def _lines_of_length(game: Game, plies: int) -> Iterator[Steps]:
    game.root()
    branches, waiting = Branches(game), [(START, list[Step]())]
    while waiting:
        place, steps = waiting.pop()
        if place.ply == plies:
            yield steps
            continue
        places = branches.after(place)
        moves = [branches.move(each)[0] for each in places]
        for index in reversed(range(len(places))):
            waiting.append((places[index], steps + steps_of([(index, moves)])))
