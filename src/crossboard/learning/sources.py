"""What the user gives to train from: the game, and files of positions."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from crossboard.api.board import Board
from crossboard.api.files import read
from crossboard.errors import CrossboardError, SetupError
from crossboard.learning.starts import turned_round
from crossboard.notation import Position
from crossboard.rules.setup import Setup, prepare, start_feen
from crossboard.search.network import game_name
from crossboard.styles import registry

_MOST_POSITIONS = 200_000


def usual_start(first: str, second: str | None, position: str | None) -> Setup:
    """Two styles that have no game of their own always sit in the order of their names, so that
    the games of one training serve the next."""
    styles = registry.styles_named(first, second)
    board = Board(position or start_feen(*styles), *styles)
    if outcome := board.outcome():
        raise SetupError(f"there is nothing to learn from that position: {outcome.reason}")
    if board._base.setup.has_foreign_pieces:
        raise SetupError("a network cannot be trained from a start with the other style's pieces")
    one, other = styles
    if not registry.game_of(one, other) and (registry.game_of(other, one) or one.name > other.name):
        return prepare(str(turned_round(Position.parse(board.feen()))), other, one)
    return prepare(board.feen(), one, other)


def positions_of(paths: list[Path], usual: Setup, seed: int) -> list[str]:
    """An even sample of those on the main lines, as FEENs."""
    chance, found, count = Random(seed), list[str](), 0
    for path in paths:
        before = count
        for feen in _feens_in(path, usual):
            count += 1
            if len(found) < _MOST_POSITIONS:
                found.append(feen)
            elif (place := chance.randrange(count)) < _MOST_POSITIONS:
                found[place] = feen
        if count == before:
            raise SetupError(f"{path} has no position of {game_name(usual)}")
    return found


def _feens_in(path: Path, usual: Setup) -> Iterator[str]:
    """Games of other styles or boards are passed over."""
    for game in read(path):
        try:
            board = game.board()
        except CrossboardError as error:
            raise SetupError(f"{path}, game {game.index + 1}: {error}") from None
        setup = board._base.setup
        if game_name(setup) != game_name(usual) or setup.has_foreign_pieces:
            continue
        for back in range(board.ply + 1):
            if back:
                board.pop()
            if not board.outcome():
                feen, is_turned = board.feen(), setup.styles != usual.styles
                yield str(turned_round(Position.parse(feen))) if is_turned else feen
