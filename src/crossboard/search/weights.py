"""The evaluation's weights: worked out from the rules, unless a style sets its own."""

from crossboard.search.piece_values import Kind
from crossboard.styles.pairing import Pairing
from crossboard.styles.schema import Style

Weights = dict[str, tuple[float, float]]
"""By term: its worth in the opening, and in the ending."""


def weights_of(kind: Kind, pairing: Pairing) -> Weights:
    """Weights for a style's own game do not hold against another style."""
    first, second = pairing.styles
    tuned = first.weights if first is second else {}
    return from_rules(kind, pairing) | dict(tuned.get(kind.key, {}))


def wants_to_lose_pieces(style: Style) -> bool:
    endings = style.endings
    is_by_kind = endings.losing_all and endings.losing_all.result == "win"
    return bool(is_by_kind) or (endings.stalemate == "win" and not style.royal_key)


def from_rules(kind: Kind, pairing: Pairing) -> Weights:
    own, enemy = pairing.styles[kind.side], pairing.styles[1 - kind.side]
    if wants_to_lose_pieces(own):
        return {"value": (-40, -80), "in_hand": (-40, -80), "mobility": (15, 25)}
    if kind.rule.royal:
        weights = _royal(enemy)
        if own.royals in ("last", "duple"):
            weights |= {"pair": (kind.value, kind.value)}
    else:
        weights = _soldier(kind, own) if kind.rule.is_soldier else _officer(kind, own)
        value = kind.value
        weights |= {
            "far_half": (kind.far_gain * 0.6, kind.far_gain * 0.8),
            "hanging": (-8 - value / 40, -10 - value / 40),
            "threatened": (-20 - value / 30, -20 - value / 40),
        }
        if own.plays_from_hand:
            weights |= {
                "in_hand": (value * 1.1, value * 1.1),
                "first_in_hand": (20, 20),
                "drop_check": (20, 40),
            }
    goal = own.endings.goal
    if goal and kind.key in goal.pieces:
        pull = 400 if own.actions.may_check else 2000
        weights |= {"near_goal": (pull, pull * 1.5), "advance": (0, 0), "back_rank": (0, 0)}
    return weights


def _soldier(kind: Kind, own: Style) -> Weights:
    value, gain = kind.value, kind.promotion_gain
    weights: Weights = {
        "value": (value * 0.85, value * (0.85 if own.drops else 1.15)),
        "advance": (10, 15),
        "central_file": (10, 0),
        "near_goal": (gain / 20, gain / 15),
        "mobility": (4, 6),
        "defended": (3, 4),
        "shields_royal": (16, 12 if own.drops else 2),
        "attacks_royal": (6, 6),
        "near_enemy_royal": (40, 40) if kind.far_gain else (0, 0),
    }
    if kind.rule.pawn:
        weights |= {
            "doubled": (-8, -16),
            "isolated": (-10, -10),
            "connected": (14, 16),
            "passed": (gain / 12, gain / 8),
            "passed_free": (gain / 30, gain / 9),
            "passed_escorted": (0, gain / 20),
        }
    return weights


def _officer(kind: Kind, own: Style) -> Weights:
    value = kind.value
    if kind.rule.stays_in:
        return {"value": (value * 1.1, value), "defended": (12, 8), "shields_royal": (12, 8)}
    weights: Weights = {
        "value": (value, value * (1.08 if kind.rule.is_rider else 1)),
        "defended": (6, 4),
        "attacks_royal": (5, 3),
        "safe_check": (25, 15),
        "in_line": (10, 5),
    }
    if kind.rule.is_rider:
        is_straight = any(pattern.step == (0, 1) for pattern, _ in kind.rule.patterns())
        return weights | {
            "mobility": (18, 28),
            "central_file": (8, 5),
            "back_rank": (0, 0) if is_straight else (-12, -5),
            "open_file": (20, 8) if is_straight and value < 800 else (0, 0),
            "pair": (25, 45) if kind.rule.minor == "colour-bound" else (0, 0),
            "near_enemy_royal": (20, 30),
            "near_goal": (kind.promotion_gain / 10, kind.promotion_gain / 10),
        }
    return weights | {
        "mobility": (16, 16),
        "advance": (15, 10),
        "central_file": (20, 20),
        "central_rank": (5, 5) if own.drops else (20, 20),
        "near_own_royal": (60, 60) if own.drops else (15, 10),
        "near_enemy_royal": (100, 140) if own.drops else (40, 40),
    }


def _royal(enemy: Style) -> Weights:
    weights: Weights = {
        "to_move": (14, 10),
        "may_castle": (18, 0),
        "advance": (-120, 20),
        "central_file": (-45, 45),
        "central_rank": (-10, 35),
        "open_file": (-25, 0),
        "flights": (6, 4),
        "weak_squares": (-14, -2),
        "siege": (-22, -2),
        "cornered": (-100, -200),
        "checks_taken": (-350, -350),
    }
    if enemy.drops:  # An attack with drops never runs out of pieces.
        weights |= {
            "advance": (-120, -40),
            "central_file": (-50, -20),
            "central_rank": (-30, -30),
            "flights": (10, 35),
            "weak_squares": (-20, -30),
            "siege": (-20, -20),
            "siege_with_hand": (-25, -25),
            "open_to_drops": (-12, -12),
        }
    return weights
