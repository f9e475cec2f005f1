"""All the plies of one game, in one compiled call. The moves must be legal, and `out` have room."""

from crossboard.kernel.tree import Tree
from crossboard.rules.board import BaseBoard
from crossboard.training.numbering import Numbering
from crossboard.training.planes import PlaneWriter
from crossboard.training.stepping import Slot


def number_game(board: BaseBoard, tree: Tree, numbering: Numbering, out: memoryview) -> bytes:
    """Play as many moves as `out` is long. Gives them as the next two take them."""
    for ply in range(len(out)):
        move = board.fit_node(tree, tree.node_at(ply + 1), True)
        out[ply] = numbering.number_of(board.machine.state, move)
        board.machine.push(move)
    return bytes(board.machine.history.all_moves())


def write_planes(
    board: BaseBoard, played: memoryview, writer: PlaneWriter, out: memoryview
) -> None:
    """Of the position before each move."""
    for ply in range(len(played)):
        writer.write(board.machine, board.machine.state.side, out, ply * writer.size)
        board.machine.push(played[ply])


def write_masks(
    board: BaseBoard, played: memoryview, numbering: Numbering, out: memoryview
) -> None:
    slot = Slot(numbering)
    slot.start(board, len(played))
    for ply in range(len(played)):
        slot.write_mask(out, ply * numbering.size)
        slot.chosen = played[ply]
        slot.play()
