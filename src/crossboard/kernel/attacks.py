"""Which piece reaches which square."""

from crossboard.kernel import codes
from crossboard.kernel.state import State


def reaches(state: State, piece: int, origin: int, target: int, ability: int) -> bool:
    """Whether a pattern with this ability takes the piece there, whatever is on the target."""
    index = state.tables.patterns_to[state.tables.delta_base[piece] + target - origin]
    while state.tables.lists[index]:
        pattern = state.tables.lists[index]
        index += 1
        flags = state.tables.pattern_flags[pattern]
        if not flags & ability:
            continue
        if flags & codes.CONDITIONS:
            if meets_conditions(state, pattern, piece, origin, target):
                return True
            continue
        step = state.tables.pattern_step[pattern]
        square = origin + step
        while square != target and not state.cells[square]:
            square += step
        if square == target:
            return True
    return False


def meets_conditions(state: State, pattern: int, piece: int, origin: int, target: int) -> bool:
    """The full test of a pattern that points at the target: zones, legs and screens."""
    flags = state.tables.pattern_flags[pattern]
    if (
        not state.tables.zones[state.tables.pattern_from[pattern] + origin]
        or not state.tables.zones[state.tables.pattern_to[pattern] + target]
        or (flags & codes.NEEDS_UNMOVED and not state.tables.flags[piece] & codes.UNMOVED)
        or (
            flags & codes.FACES and not state.tables.flags[state.cells[target]] & codes.MAY_NOT_FACE
        )
    ):
        return False
    step = state.tables.pattern_step[pattern]
    square = origin
    screen = 0
    while square != target:
        if square != origin and state.cells[square]:
            if screen or not flags & codes.HOPS:
                return False
            screen = square
        index = state.tables.pattern_legs[pattern]
        while state.tables.lists[index]:
            if state.cells[square + state.tables.lists[index]]:
                return False
            index += 1
        square += step
    if flags & codes.LANDS_BEHIND:
        return screen + step == target and screen != 0
    return screen != 0 or not flags & codes.HOPS


def is_attacked(state: State, square: int, side: int, ability: int) -> bool:
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        origin = state.cells[slot]
        piece = state.cells[origin]
        is_in_line = state.tables.attack_groups[state.tables.delta_base[piece] + square - origin]
        if is_in_line and reaches(state, piece, origin, square, ability):
            return True
    return False


def in_check(state: State, side: int) -> bool:
    royal = state.cells[codes.ROYAL_SQUARE + side]
    return (
        state.attackers[side ^ 1] != 0
        and royal != 0
        and is_attacked(state, royal, side ^ 1, codes.ATTACKS)
    )


def attackers(state: State, target: int, side: int) -> list[int]:
    """The squares of a side's pieces that attack or defend a square, pinned or not."""
    return [
        origin
        for origin in state.army(side)
        if reaches(state, state.cells[origin], origin, target, codes.ATTACKS)
    ]


def takes_en_passant(state: State, piece: int, origin: int, target: int) -> bool:
    """Whether stepping onto the empty target takes a pawn that has just passed over it."""
    pawn = target - codes.forward(state.side)
    # A setup may mark several pawns, and ones that cannot be taken legally.
    if pawn != state.passant and (
        state.ply
        or not state.tables.flags[state.cells[pawn]] & codes.JUST_PASSED
        or codes.side_of(state.cells[pawn]) == state.side
    ):
        return False
    return reaches(state, piece, origin, target, codes.PASSING)
