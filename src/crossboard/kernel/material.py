"""Quick signs that a side may be unable to win. `rules/endings/winning.py` gives the ruling."""

from crossboard.kernel import codes
from crossboard.kernel.state import State

_MOST_WITHOUT_A_ROYAL = 3  # Horde's last three pieces may be too few to mate with.


def majors(state: State) -> int:
    """How many pieces on the board are neither royal nor minor. Pawns are among them."""
    return state.material >> codes.MAJORS & codes.COUNT


def may_be_too_little(state: State, side: int) -> bool:
    start, end = codes.army_start(side), state.cells[codes.ARMY_END + side]
    if not state.cells[codes.ROYAL_SQUARE + side] and end - start <= _MOST_WITHOUT_A_ROYAL:
        return True
    for slot in range(start, end):
        if not state.tables.flags[state.cells[state.cells[slot]]] & (codes.ROYAL | codes.MINOR):
            return False
    return True


def is_pawn(state: State, square: int) -> bool:
    return state.tables.flags[state.cells[square]] & codes.PAWN != 0


def may_be_locked(state: State) -> bool:
    """Whether only pawns and minor pieces are left, and each pawn stands right before one of the
    other side's, or somewhere behind one of its own."""
    pawns = state.material >> codes.PAWNS & codes.COUNT
    if pawns < 2 or majors(state) != pawns or state.passant:
        return False
    for side in range(2):
        for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
            if is_pawn(state, state.cells[slot]) and not _is_held_up(
                state, state.cells[slot], side
            ):
                return False
    return True


def _is_held_up(state: State, pawn: int, side: int) -> bool:
    ahead = pawn + codes.forward(side)
    while state.cells[ahead] != codes.WALL and not is_pawn(state, ahead):
        ahead += codes.forward(side)
    return is_pawn(state, ahead) and (
        ahead == pawn + codes.forward(side) or codes.side_of(state.cells[ahead]) == side
    )
