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
        or (flags & codes.NEEDS_UNMOVED and not _has_first_move(state, piece))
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
    if not flags & (codes.HOPS | codes.SPARES):
        return True
    if flags & codes.SPARES and (
        _is_among(state, state.tables.never_hops[piece], state.cells[screen])
        or _is_among(state, state.tables.never_takes[piece], state.cells[target])
    ):
        return False
    if flags & codes.LANDS_BEHIND:
        return screen + step == target and screen != 0
    return screen != 0 or not flags & codes.HOPS


def _has_first_move(state: State, piece: int) -> bool:
    """Like castling, a royal piece's is no way out of check."""
    flags = state.tables.flags[piece]
    is_in_check = flags & codes.ROYAL != 0 and state.checked and codes.side_of(piece) == state.side
    return flags & codes.UNMOVED != 0 and not is_in_check


def _is_among(state: State, index: int, piece: int) -> bool:
    return is_listed(state, index, state.tables.kind[piece])


def is_listed(state: State, index: int, item: int) -> bool:
    while state.tables.lists[index] and state.tables.lists[index] != item:
        index += 1
    return state.tables.lists[index] != 0


def is_attacked(state: State, square: int, side: int, ability: int) -> bool:
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        if _attacks(state, state.cells[slot], square, ability):
            return True
    return False


def _attacks(state: State, origin: int, target: int, ability: int) -> bool:
    piece = state.cells[origin]
    is_in_line = state.tables.attack_groups[state.tables.delta_base[piece] + target - origin]
    return is_in_line != 0 and reaches(state, piece, origin, target, ability)


def in_check(state: State, side: int) -> bool:
    if state.tables.rules & codes.SEVERAL_ROYALS:
        return checked_royal(state, side) != 0
    royal = state.cells[codes.ROYAL_SQUARE + side]
    return (
        state.attackers[side ^ 1] != 0
        and royal != 0
        and is_attacked(state, royal, side ^ 1, codes.ATTACKS)
        and not (state.tables.rules and ignores_attacks(state, state.cells[royal], royal))
    )


def checked_royal(state: State, side: int) -> int:
    """Of a side's royal pieces, the square of one that is in check, or 0."""
    royals = attacked = found = 0
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        square = state.cells[slot]
        if state.tables.flags[state.cells[square]] & codes.ROYAL:
            royals += 1
            if is_attacked(state, square, side ^ 1, codes.ATTACKS):
                if not ignores_attacks(state, state.cells[square], square):
                    return square
                attacked, found = attacked + 1, max(found, square)
    is_duple = state.tables.side_rules[side] & codes.DUPLE_CHECK != 0 and attacked == royals > 1
    return found if is_duple else 0


def ignores_attacks(state: State, royal: int, square: int) -> bool:
    """Whether an attack on this royal piece, if it stood there, would be no check: it may be
    taken, or the game is won, or taking it would blow up the attacker's own."""
    enemy = codes.side_of(royal) ^ 1
    other = state.cells[codes.ROYAL_SQUARE + enemy]
    flags = state.tables.flags[royal]
    return (
        not flags & (codes.NEVER_TAKEN | codes.LAST_NEVER_TAKEN)
        or (flags & codes.LAST_NEVER_TAKEN != 0 and state.has_other_royal(enemy ^ 1, square))
        or state.has_lost_royal(enemy)
        or (
            state.tables.side_rules[enemy] & codes.EXPLODES != 0
            and (abs(other - square) <= 1 or abs(abs(other - square) - codes.ROW) <= 1)
        )
    )


def are_facing(state: State) -> bool:
    """Whether the two royal pieces stand on one file with nothing between them."""
    square, other = state.cells[codes.ROYAL_SQUARE], state.cells[codes.ROYAL_SQUARE + 1]
    if not square or not other:
        return False
    step = codes.ROW if other > square else -codes.ROW
    square += step
    while not state.cells[square]:
        square += step
    return square == other


def attacks_any(state: State, origin: int) -> bool:
    """Whether the piece on this square attacks one of the other side's."""
    enemy = codes.side_of(state.cells[origin]) ^ 1
    for slot in range(codes.army_start(enemy), state.cells[codes.ARMY_END + enemy]):
        if reaches(state, state.cells[origin], origin, state.cells[slot], codes.ATTACKS):
            return True
    return False


def attackers(state: State, target: int, sides: int) -> list[int]:
    """Where the pieces stand, from a1, that attack or defend a square, pinned or not. `sides` has
    a bit for each side that counts."""
    found = []
    for side in range(2):
        end = state.cells[codes.ARMY_END + side] if sides >> side & 1 else 0
        for slot in range(codes.army_start(side), end):
            if _attacks(state, state.cells[slot], target, codes.ATTACKS):
                found.append(state.cells[slot])
    if len(found) > 1:
        found.sort()
    return found


def attacked_by(state: State, origin: int) -> list[int]:
    """The squares, from a1, that a piece attacks or defends, pinned or not."""
    found = []
    for rank in range(state.tables.height):
        for target in range(codes.cell(0, rank), codes.cell(state.tables.width, rank)):
            if _attacks(state, origin, target, codes.ATTACKS):
                found.append(target)
    return found


def pinners(state: State, square: int, side: int) -> list[int]:
    """The pieces that would check the side's royal one only if this square were emptied. It is
    emptied meanwhile, so the position must be a copy."""
    royal, piece = state.cells[codes.ROYAL_SQUARE + side], state.cells[square]
    if not royal or square == royal or ignores_attacks(state, state.cells[royal], royal):
        return []
    checkers = attackers(state, royal, 1 << (side ^ 1))
    state.cells[square] = 0
    found = attackers(state, royal, 1 << (side ^ 1))
    state.cells[square] = piece
    return [at for at in found if at not in checkers]


def takes_en_passant(state: State, piece: int, origin: int, target: int) -> bool:
    """Whether stepping onto the empty target takes a pawn that has just passed over it."""
    return passed_by(state, target) != 0 and reaches(state, piece, origin, target, codes.PASSING)


def passed_by(state: State, square: int) -> int:
    """Where the pawn stands that has just passed over this square, or 0."""
    if state.ply:
        return state.passant if state.passed == square else 0
    # A setup may mark several pawns, and does not say which way a diagonal double step came.
    for aside in range(-1, 2):
        pawn = square - codes.forward(state.side) + aside
        piece = state.cells[pawn]
        if (
            state.tables.flags[piece] & codes.JUST_PASSED
            and codes.side_of(piece) != state.side
            and is_listed(state, state.tables.double_steps[piece], pawn - square)
            and not (aside and state.cells[2 * square - pawn])
        ):
            return pawn
    return 0
