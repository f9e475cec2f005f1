"""The endings that a position shows with moves still left on the board: a goal reached, a royal
piece lost, and their like. Nothing here needs the game's past, allocates, or needs the GIL."""

from crossboard.kernel import attacks, codes, legality, make, moves
from crossboard.kernel.state import State


def ending(state: State) -> int:
    """0, or a cause plus the winner, as `codes` names them. Then no move is legal."""
    rules = state.tables.rules
    if not rules:
        return 0
    for turn in range(2):
        side = state.side ^ turn ^ 1  # the side that has just moved comes first
        own = state.tables.side_rules[side]
        if own & codes.MAY_LOSE_ROYAL and state.has_lost_royal(side):
            return codes.ROYAL_LOST + (side ^ 1)
        if own & (codes.LOSES_WITH_A_KIND | codes.WINS_WITH_A_KIND) and lost_kind(state, side):
            return codes.KIND_LOST + (side if own & codes.WINS_WITH_A_KIND else side ^ 1)
    for turn in range(2):
        side = state.side ^ turn ^ 1
        own = state.tables.side_rules[side]
        if 0 < state.tables.checks_to_win[side] <= state.checks_given(side):
            return codes.CHECKS_GIVEN + side
        if own & codes.WINS_BY_BARING and _has_bared(state, side):
            return codes.BARED + side
        if own & codes.HAS_GOAL and arrival(state, side):
            if rules & codes.GOAL_MAY_BE_EQUALLED and arrival(state, side ^ 1):
                return codes.GOAL_REACHED + codes.DRAWN
            if not (rules & codes.GOAL_MAY_BE_EQUALLED and state.side > side and _may_equal(state)):
                return codes.GOAL_REACHED + side
    if state.cells[codes.PASSES] and state.cells[codes.FACING]:
        return codes.BIKJANG + winner_of_a_draw(state)
    if state.cells[codes.PASSES] > 1 and rules & codes.ENDS_ON_PASSES:
        return codes.BOTH_PASSED + winner_of_a_draw(state)
    return 0


def side_with_fewer(state: State) -> int:
    """DRAWN if they have as many pieces."""
    lead = _strength(state, 0) - _strength(state, 1)
    return codes.DRAWN if not lead else 1 if lead > 0 else 0


def winner_of_a_draw(state: State) -> int:
    """DRAWN, unless the styles count points and one side has more."""
    lead = half_points(state, 0) - half_points(state, 1) if state.tables.counts_points else 0
    return codes.DRAWN if not lead else 0 if lead > 0 else 1


def half_points(state: State, side: int) -> int:
    total = state.tables.second_half_points * side
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        total += 2 * state.tables.points[state.cells[state.cells[slot]]]
    return total


def lost_kind(state: State, side: int) -> int:
    """One of the side's vital kinds of which it has too few left, or 0."""
    index = state.tables.vital_kinds[side]
    while state.tables.lists[index]:
        kind = state.tables.lists[index]
        if kind == codes.ALL_KINDS:
            left = _strength(state, side)
        else:
            left = state.count_of(side, kind) + state.droppable(side, kind)
        if left <= state.tables.vital_floor[side]:
            return kind
        index += 1
    return 0


def arrival(state: State, side: int) -> int:
    """The square in its goal on which the side has a piece that counts, or 0."""
    for slot in range(codes.army_start(side), state.cells[codes.ARMY_END + side]):
        square = state.cells[slot]
        if (
            state.tables.flags[state.cells[square]] & codes.SEEKS_GOAL
            and state.tables.zones[state.tables.goal_zone[side] + square]
            and not (
                state.tables.side_rules[side] & codes.GOAL_MUST_BE_SAFE
                and attacks.is_attacked(state, square, side ^ 1, codes.ATTACKS)
            )
        ):
            return square
    return 0


def _may_equal(state: State) -> bool:
    """Whether the side to move has a move into its own goal."""
    side = state.side
    for origin in range(codes.CORNER, codes.cell(0, state.tables.height)):
        piece = state.cells[origin]
        if not (codes.is_of(piece, side) and state.tables.flags[piece] & codes.SEEKS_GOAL):
            continue
        for target in range(codes.CORNER, codes.cell(0, state.tables.height)):
            if not state.tables.zones[state.tables.goal_zone[side] + target]:
                continue
            move = legality.resolve(state, moves.pack(moves.STEP, origin, target, 0))
            if move >= 0 and make.make(state, move):
                square = arrival(state, side)
                make.undo(state)
                if square:
                    return True
    return False


def _has_bared(state: State, side: int) -> bool:
    """A king that has just been bared has one move in which to bare the other, if one could."""
    enemy = side ^ 1
    return (
        state.cells[codes.ROYAL_SQUARE + enemy] != 0
        and _strength(state, enemy) == 1
        and _strength(state, side) > 1 + (state.side == enemy)
    )


def _strength(state: State, side: int) -> int:
    return state.cells[codes.ARMY_END + side] - codes.army_start(side) + state.droppable(side, 0)
