"""Repeated positions: confirming what the hash suggests, and who is to blame."""

from collections.abc import Iterator
from contextlib import contextmanager

from crossboard.kernel import codes
from crossboard.kernel.machine import Machine
from crossboard.kernel.state import State
from crossboard.notation import SIDES, Side
from crossboard.rules.setup import Setup


@contextmanager
def _looking_back(state: State) -> Iterator[list[int]]:
    """Yields the moves that `_step_back` undoes, and plays them again at the end."""
    undone: list[int] = []
    try:
        yield undone
    finally:
        for move in reversed(undone):
            state.play(move)


def _step_back(state: State, undone: list[int]) -> None:
    undone.append(state.move_at(state.ply - 1))
    state.undo()


def occurrences(setup: Setup, machine: Machine, most: int) -> list[int]:
    """The plies after which the board stood as it does now, latest first."""
    state = machine.state
    identity, essence, plies = state.identity(), _essence(setup, state), [state.ply]
    with _looking_back(state) as undone:
        while state.ply and len(plies) < min(most, machine.history.seen):
            _step_back(state, undone)
            if state.identity() == identity and _essence(setup, state) == essence:
                plies.append(state.ply)
    return plies


def _essence(setup: Setup, state: State) -> tuple[object, ...]:
    """All that makes a position the same as another."""
    keys, droppable = state.tables.piece_key, state.tables.drop_zone
    hands = [
        {piece: count for piece, count in state.hand(side).items() if droppable[piece]}
        for side in (0, 1)
    ]
    board = [keys[state.piece_at(cell)] for cell in setup.cells]
    return board, hands, state.side, state.passant, state.castling_rooks()


def offence(setup: Setup, machine: Machine, since: int) -> tuple[Side, str] | None:
    """The one side whose every move since that ply was a check, or else a chase, against its
    own style's rules."""
    state = machine.state
    checks = [style.endings.perpetual_check for style in setup.pairing.styles]
    chases = [style.endings.perpetual_chase for style in setup.pairing.styles]
    quarry: list[set[int] | None] = [None, None]
    with _looking_back(state) as undone:
        while state.ply > since:
            mover = state.side ^ 1
            checks[mover] &= state.checked
            threats = _threats_of_waiting_side(setup, machine) if chases[mover] else set()
            _step_back(state, undone)
            origin, target = undone[-1] & codes.FIELD, undone[-1] >> codes.TARGET & codes.FIELD
            if chases[mover]:
                victims = _newly_threatened(setup, machine, origin, target, threats)
                quarry[mover] = victims & (quarry[mover] or victims)
                chases[mover] = bool(quarry[mover])
            # Follow the other side's quarry back to where it stood before this move.
            if hunted := quarry[mover ^ 1]:
                quarry[mover ^ 1] = {origin if cell == target else cell for cell in hunted}
    for what, offenders in ("check", checks), ("chase", chases):
        if any(offenders):
            return None if all(offenders) else (SIDES[offenders.index(True)], what)
    return None


def _newly_threatened(
    setup: Setup, machine: Machine, origin: int, target: int, after: set[tuple[int, int]]
) -> set[int]:
    """The victims of those threats after a move that do not stand now, before it."""
    state = machine.state
    if state.checked:  # which puts off every capture, but ends no threat
        before = {(attacker, victim) for _, victim in after for attacker in state.attackers(victim)}
    else:
        before = _threats(setup, machine)
    # A piece that closes in along its line keeps its threat. One that draws back makes it anew,
    # which the AXF rules leave open and Fairy-Stockfish holds.
    kept = {(target, v) for a, v in before if a == origin and abs(target - v) < abs(origin - v)}
    return {victim for _, victim in after - before - kept}


def _threats_of_waiting_side(setup: Setup, machine: Machine) -> set[tuple[int, int]]:
    machine.state.skip_turn()
    try:
        return _threats(setup, machine)
    finally:
        machine.state.undo()


def _threats(setup: Setup, machine: Machine) -> set[tuple[int, int]]:
    """The captures, as (attacker, victim), that count as a chase under the AXF rules."""
    return {
        (move & codes.FIELD, move >> codes.TARGET & codes.FIELD)
        for move in _captures(machine)
        if _is_chase(setup, machine, move)
    }


def _captures(machine: Machine) -> list[int]:
    moves: list[int] = []
    machine.mover.search(1, moves)
    return [move for move in moves if move >> codes.OPERATOR == codes.CAPTURE]


def _is_chase(setup: Setup, machine: Machine, capture: int) -> bool:
    state, pairing = machine.state, setup.pairing
    origin, target = capture & codes.FIELD, capture >> codes.TARGET & codes.FIELD
    attacker = pairing.rule_of(codes.piece_of(state.piece_at(origin)))
    prey = codes.piece_of(state.piece_at(target))
    victim = pairing.rule_of(prey)
    if attacker.chase_rank is None or victim.royal:  # generals and soldiers may chase
        return False
    if victim.chased_only_in:
        zone, square = pairing.style_of(prey).zones[victim.chased_only_in], codes.square_at(target)
        if (square.file, square.rank) not in zone.points(state.side ^ 1, setup.width, setup.height):
            return False
    if (victim.chase_rank or 0) > attacker.chase_rank:  # worth taking even if it is protected
        return True
    in_check = state.in_check(state.side ^ 1)
    if victim is attacker:  # an offer to exchange, if the victim could take first
        state.skip_turn()
        offered = target in _takers(machine, origin, in_check)
        state.undo()
        if offered:
            return False
    state.play(capture)
    protected = bool(_takers(machine, target, in_check))
    state.undo()
    return not protected


def _takers(machine: Machine, target: int, in_check: bool) -> list[int]:
    """The mover's pieces that could take on a square. A check that was given along with the
    threat will have been answered by then, so it stops none of them."""
    state = machine.state
    if in_check:
        attackers = state.attackers(target)
        return [
            at for at in attackers if state.piece_at(at) & codes.SECOND == state.side * codes.SECOND
        ]
    captures = _captures(machine)
    return [move & codes.FIELD for move in captures if move >> codes.TARGET & codes.FIELD == target]
