"""What counts towards the declaration of an entered king. The referee and the search both ask
here. It allocates nothing and needs no GIL."""

from crossboard.kernel import codes
from crossboard.kernel.state import State


def has_entered(state: State, side: int) -> bool:
    """Whether the side's style may declare, and its royal piece is in the enemy's camp."""
    camp = state.tables.declaration_zone[side]
    return camp != 0 and state.tables.zones[camp + state.cells[codes.ROYAL_SQUARE + side]] != 0


def entered(state: State, side: int) -> tuple[int, int]:
    """How many of the side's other pieces are in the camp, and their points with the hand's."""
    count = points = 0
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        square = state.cells[slot]
        is_royal = square == state.cells[codes.ROYAL_SQUARE + side]
        if state.tables.zones[state.tables.declaration_zone[side] + square] and not is_royal:
            count += 1
            points += state.tables.points[state.cells[square]]
    index = state.tables.droppable[side]
    while state.tables.lists[index]:
        piece = state.tables.lists[index]
        points += state.tables.points[piece] * state.cells[codes.hand_cell(side, piece)]
        index += 1
    return count, points


def points_to_win(side: int) -> int:
    """By the 27-point rule."""
    return 28 - side


def has_enough(state: State, side: int, points_given: int) -> bool:
    """Whether the side would win by the 27-point rule, on its turn and out of check."""
    if not has_entered(state, side):
        return False
    count, points = entered(state, side)
    return count >= codes.PIECES_TO_DECLARE and points + points_given >= points_to_win(side)
