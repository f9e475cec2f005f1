"""How the page names a position in a game's tree, and finding it there."""

from typing import Annotated

from msgspec import Meta

from crossboard.api.board import Board
from crossboard.api.game import Game
from crossboard.api.game_node import GameNode
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.lines import board_at_start, node_in_variations
from crossboard.archive.find.matcher import matcher_for
from crossboard.errors import RecordError, quote
from crossboard.limits import MAX_PLIES
from crossboard.referee.start import start_board

Move = Annotated[str, Meta(max_length=40)]
Step = tuple[Move, Annotated[int, Meta(ge=0)]]
"""A move in PAN, and which is meant of the variations that start with it: nearly always 0."""
Steps = Annotated[list[Step], Meta(max_length=MAX_PLIES)]
"""The way from the start of a game to a position."""


def node_at(game: Game, steps: Steps) -> GameNode:
    node = game.root()
    for ply, step in enumerate(steps, 1):
        if not (child := child_of(game, node, step)):
            raise RecordError(
                f"ply {ply}: the game has no move {quote(step[0])} there", "schema", ply
            )
        node = child
    return node


def child_of(game: Game, node: GameNode, step: Step) -> GameNode | None:
    twins = [each for each in node.variations if game.game_tree.action(each._id) == step[0]]
    return twins[step[1]] if step[1] < len(twins) else None


def steps_to(game: Game, node: int) -> Steps:
    tree, steps = game.game_tree, []
    while node:
        move, parent = tree.action(node), tree.parent(node)
        twins = [each for each in tree.children(parent) if tree.action(each) == move]
        steps.append((move, twins.index(node)))
        node = parent
    return steps[::-1]


def board_at(game: Game, steps: Steps) -> Board:
    """The moves need only be legal, and need not be in the game."""
    board = start_board(game)
    for move, _ in steps:
        board.push(board.resolve(move))
    return Board._on(board)


def steps_to_match(game: Game, filters: Filters) -> Steps:
    """To where a game meets the filters' moves or position; or else none."""
    matcher, board = matcher_for(filters), board_at_start(game)
    match = matcher.test(game) if board else None
    if board is None or match is None or not match.ply:
        return []
    if not match.in_variation:
        return steps_to(game, game.game_tree.node_at(match.ply))
    return steps_to(
        game, node_in_variations(game, board.setup, matcher.matcher_from(board.setup)) or 0
    )
