"""Playing a record's lines past a visitor."""

from crossboard.errors import CrossboardError
from crossboard.kernel.tree import ROOT, Visitor
from crossboard.record.model import Record
from crossboard.referee.start import start_of
from crossboard.referee.walk import MOVE, Walk
from crossboard.rules.board import BaseBoard
from crossboard.rules.position_matcher import PositionMatcher
from crossboard.rules.setup import Setup


def board_at_start(record: Record) -> BaseBoard | None:
    """None if no rules apply to the game."""
    try:
        setup = start_of(record).setup
    except CrossboardError:
        return None
    return BaseBoard(setup, allow_pass=True) if setup else None


def follow(record: Record, board: BaseBoard, visitor: Visitor) -> bool:
    """Visit the board's position and the main line's after it, until the visitor is done.
    False if a move could not be played before then."""
    try:
        if visitor.visit(board.machine, 0.0):
            board.play_main_line(record.game_tree, record.game_tree.length, visitor)
    except CrossboardError:
        return False
    return True


def node_in_variations(record: Record, setup: Setup, matcher: PositionMatcher) -> int | None:
    """Where a new matcher first finds what it waits for, in reading order."""
    board, tree = BaseBoard(setup, allow_pass=True), record.game_tree
    matcher.visit(board.machine, 0.0)
    walk, steps = Walk(board, tree), {ROOT: matcher.step}
    for event in walk:
        if event == MOVE and walk.is_playable:
            matcher.step = steps[tree.parent(walk.node)]
            walk.play()
            matcher.visit(board.machine, 0.0)
            if matcher.is_found:
                return walk.node
            steps[walk.node] = matcher.step
    return None
