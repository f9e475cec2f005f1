"""Endings that turn on whether a side could still mate."""

from crossboard.kernel import codes
from crossboard.notation import SIDES, Side, Status
from crossboard.notation.side import opponent
from crossboard.rules.board import BaseBoard
from crossboard.rules.endings.outcome import Outcome


def insufficient(board: BaseBoard) -> Outcome | None:
    if (
        not board.setup.pairing.insufficient
        or board.machine.state.material >> codes.MAJORS & codes.COUNT
        or not all(map(board.royal_square, SIDES))
        or any(map(board.droppable, SIDES))
    ):
        return None
    if board.setup.pairing.insufficient == "minor-pieces" and any(
        _could_mate(board, side) for side in SIDES
    ):
        return None
    return Outcome(Status.INSUFFICIENT, "none", "neither side has the material to mate")


def flag_fall(board: BaseBoard) -> Outcome:
    """The result when the side to move runs out of time."""
    side = board.turn
    if _could_mate(board, opponent(side)):
        return Outcome(
            Status.TIME_LIMIT, opponent(side), f"{board.setup.name(side)} ran out of time"
        )
    reason = f"{board.setup.name(side)} ran out of time, but the other side could never mate"
    return Outcome(Status.TIME_LIMIT, "none", reason)


def _could_mate(board: BaseBoard, side: Side) -> bool:
    """Whether the side's material could mate, with the opponent's help (FIDE's article 6.9)."""
    pairing = board.setup.pairing
    pieces = [(s, p.side, pairing.rule_of(p)) for s, p in board.pieces().items()]
    royals = [rule for _, owner, rule in pieces if rule.royal and owner == side]
    pieces = [(square, owner, rule) for square, owner, rule in pieces if not rule.royal]
    ours = [rule for _, owner, rule in pieces if owner == side]
    theirs = [rule for _, owner, rule in pieces if owner != side]
    if board.droppable(side):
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
