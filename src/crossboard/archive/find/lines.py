"""Playing a record's lines past a visitor."""

from crossboard.errors import CrossboardError
from crossboard.kernel import packed
from crossboard.record.annotations import main_line
from crossboard.record.model import Record
from crossboard.referee.fast import vouched_for
from crossboard.referee.start import start_of
from crossboard.referee.walk import Enter, Leave, walk
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup
from crossboard.rules.watch import Follower, Watch


def board_at_start(record: Record) -> BaseBoard | None:
    """None if no rules apply to the game."""
    if (known := vouched_for(record)) is not None:
        return known.start_board()
    try:
        setup = start_of(record).setup
    except CrossboardError:
        return None
    return BaseBoard(setup, allow_pass=True) if setup else None


def follow(record: Record, board: BaseBoard, follower: Follower) -> bool:
    """Visit the board's position and the main line's after it, until the follower is done.
    False if a move could not be played before then."""
    moves, plies = record.packed or packed.pack(record.moves), record.count_moves()
    while follower.visit(board.machine, 0.0):
        if moves is not None:
            moves.play(board.machine, follower)
        if follower.is_done or board.ply == plies:
            break
        try:
            board.push(record.moves[board.ply][0])  # which is too loosely written for the kernel
        except CrossboardError:
            return False
    return True


def ply_in_variations(record: Record, setup: Setup, watch: Watch) -> int | None:
    """Where a new watch first finds what it waits for, in reading order."""
    board, steps_at_forks = BaseBoard(setup, allow_pass=True), []
    for event in walk(board, main_line(record)):
        watch.visit(board.machine, 0.0)
        if watch.is_found:
            return board.ply
        if isinstance(event, Enter):
            steps_at_forks.append(watch.step)
        elif isinstance(event, Leave):
            watch.step = steps_at_forks.pop()
    return None
