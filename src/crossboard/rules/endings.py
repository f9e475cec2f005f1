"""How a game ends by the rules, and what a player could claim."""

from collections.abc import Iterator

from msgspec import Struct

from crossboard.kernel import codes
from crossboard.kernel.machine import Machine
from crossboard.notation import SIDES, Piece, Side, Square, Status
from crossboard.notation.side import Winner, opponent
from crossboard.rules import repetition
from crossboard.rules.setup import Setup

DECLARATION_RULES = (24, 27)
_PIECES_TO_DECLARE = 10


class Outcome(Struct, frozen=True):
    """`status` is None where CGSN has no word for it. A `claim` holds only if a player makes it."""

    status: Status | None
    winner: Winner | None
    reason: str
    claim: bool = False


def outcomes(setup: Setup, machine: Machine) -> list[Outcome]:
    """Every ending that the board bears out: the one that stands first, and claims last."""
    found = (
        without_moves(setup, machine),
        _insufficient(setup, machine),
        _repetition(setup, machine),
        _move_limit(setup, machine),
    )
    return sorted(filter(None, found), key=lambda outcome: outcome.claim)


def automatic(setup: Setup, machine: Machine) -> Outcome | None:
    """The ending that needs no claim, if there is one."""
    found = outcomes(setup, machine) if machine.may_be_over() else []
    return found[0] if found and not found[0].claim else None


def without_moves(setup: Setup, machine: Machine) -> Outcome | None:
    state = machine.state
    if not state.royal_square(state.side) or machine.mover.has_move():
        return None
    side = SIDES[state.side]
    if state.checked:
        return Outcome(Status.CHECKMATE, opponent(side), f"{setup.name(side)} is checkmated")
    draws = setup.pairing.styles[state.side].endings.stalemate == "draw"
    reason = f"{setup.name(side)} is stalemated"
    return Outcome(Status.STALEMATE, "none" if draws else opponent(side), reason)


def flag_fall(setup: Setup, machine: Machine) -> Outcome:
    """The result when the side to move runs out of time."""
    side = SIDES[machine.state.side]
    if _could_mate(setup, machine, opponent(side)):
        return Outcome(Status.TIME_LIMIT, opponent(side), f"{setup.name(side)} ran out of time")
    reason = f"{setup.name(side)} ran out of time, but the other side could never mate"
    return Outcome(Status.TIME_LIMIT, "none", reason)


def declaration(setup: Setup, machine: Machine, rule: int) -> Outcome | None:
    """What comes of the side to move declaring an entered king, or None if its style cannot."""
    state, side = machine.state, SIDES[machine.state.side]
    style = setup.pairing.styles[state.side]
    if not style.endings.declaration or not style.promotion.zone:
        return None
    camp = style.zones[style.promotion.zone].points(state.side, setup.width, setup.height)
    entered = [
        setup.pairing.rule_of(piece)
        for square, piece in _pieces(setup, machine)
        if piece.side == side and (square.file, square.rank) in camp
    ]
    others = [piece for piece in entered if not piece.royal]
    points = sum(piece.points for piece in others) + sum(
        setup.pairing.rule_of(piece).points * count for piece, count in _droppable(machine, side)
    )
    to_win = 31 if rule == 24 else 28 if side == "first" else 27
    to_draw = 24 if rule == 24 else to_win
    faults = (
        (len(others) == len(entered), "its king has not entered the enemy's camp"),
        (state.checked, "it is in check"),
        (len(others) < _PIECES_TO_DECLARE, f"it has {len(others)} of 10 pieces in the camp"),
        (points < to_draw, f"it has {points} of the {to_draw} points needed"),
    )
    who = f"{setup.name(side)} declares under the {rule}-point rule"
    for holds, fault in faults:
        if holds:
            return Outcome(None, opponent(side), f"{who}, but {fault}", claim=True)
    winner: Winner = side if points >= to_win else "none"
    return Outcome(None, winner, f"{who} with {points} points", claim=True)


def _repetition(setup: Setup, machine: Machine) -> Outcome | None:
    rule = setup.pairing.repetition
    if not rule.claim or machine.history.seen < min(rule.claim, rule.automatic or rule.claim):
        return None
    plies = repetition.occurrences(setup, machine, rule.automatic or rule.claim)
    is_automatic = len(plies) == rule.automatic
    if not is_automatic and len(plies) < rule.claim:
        return None
    reason = f"the position has occurred {len(plies)} times"
    since = plies[-1] if is_automatic else plies[rule.claim - 1]
    if offence := repetition.offence(setup, machine, since):
        offender, what = offence
        reason += f", by {setup.name(offender)}'s perpetual {what}"
        return Outcome(Status.REPETITION, opponent(offender), reason, not is_automatic)
    return Outcome(Status.REPETITION, "none", reason, not is_automatic)


def _move_limit(setup: Setup, machine: Machine) -> Outcome | None:
    rule, history = setup.pairing.move_limit, machine.history
    if 0 < history.deadline <= machine.state.ply:
        return Outcome(Status.MOVE_LIMIT, "none", "the count has run out")
    is_automatic = history.quiet >= (rule.automatic or history.quiet + 1)
    if not is_automatic and history.quiet < (rule.claim or history.quiet + 1):
        return None
    pawns = any(piece.pawn for style in setup.pairing.styles for piece in style.pieces.values())
    reason = f"{history.quiet} plies have had no capture{' or pawn move' * pawns}"
    return Outcome(Status.MOVE_LIMIT, "none", reason, not is_automatic)


def _insufficient(setup: Setup, machine: Machine) -> Outcome | None:
    state = machine.state
    if (
        not setup.pairing.insufficient
        or state.census >> codes.MAJORS & codes.COUNT
        or not (state.royal_square(0) and state.royal_square(1))
        or any(_droppable(machine, side) for side in SIDES)
    ):
        return None
    if setup.pairing.insufficient == "minor-pieces" and any(
        _could_mate(setup, machine, side) for side in SIDES
    ):
        return None
    return Outcome(Status.INSUFFICIENT, "none", "neither side has the material to mate")


def _could_mate(setup: Setup, machine: Machine, side: Side) -> bool:
    """Whether the side's material could mate, with the opponent's help (FIDE's article 6.9)."""
    pairing = setup.pairing
    pieces = [(s, p.side, pairing.rule_of(p)) for s, p in _pieces(setup, machine)]
    royals = [rule for _, owner, rule in pieces if rule.royal and owner == side]
    pieces = [(square, owner, rule) for square, owner, rule in pieces if not rule.royal]
    ours = [rule for _, owner, rule in pieces if owner == side]
    theirs = [rule for _, owner, rule in pieces if owner != side]
    if _droppable(machine, side):
        return True
    if not ours:
        style = pairing.styles[side == "second"]
        could_take_and_drop = style.drops and style.captures.change_side
        checks_from_afar = any(g.captures and g.reach > 1 for r in royals for g, _ in r.patterns())
        return bool(theirs) and (could_take_and_drop or checks_from_afar)
    if pairing.insufficient != "minor-pieces" or not all(rule.minor for rule in ours):
        return True
    if any(rule.minor == "leaper" for rule in ours):
        # A lone knight mates a king that its own piece hems in, unless that piece can take it.
        return len(ours) > 1 or any(rule.moves != "Q" for rule in theirs)
    # A bishop needs a blocker on the other colour that cannot interpose as a rook or queen can.
    colours = {(s.file + s.rank) % 2 for s, _, rule in pieces if rule.minor == "colour-bound"}
    return len(colours) > 1 or any(rule.pawn or rule.minor == "leaper" for rule in theirs)


def _pieces(setup: Setup, machine: Machine) -> Iterator[tuple[Square, Piece]]:
    for cell in setup.cells:
        if code := machine.state.piece_at(cell):
            yield codes.square_at(cell), codes.piece_of(code)


def _droppable(machine: Machine, side: Side) -> list[tuple[Piece, int]]:
    hand, drop_zone = machine.state.hand(SIDES.index(side)), machine.state.tables.drop_zone
    held = [(codes.piece_of(code), count) for code, count in hand.items() if drop_zone[code]]
    return [(piece, count) for piece, count in held if piece.side == side]
