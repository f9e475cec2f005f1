"""What the opponent's evaluation counts about a piece. A style's `weights` name these in lower
case, and docs/opponent.md explains each. The build makes C constants of the numbers."""

# Where it stands.
VALUE = 0
ADVANCE = 1
CENTRAL_FILE = 2
CENTRAL_RANK = 3
MIDDLE_FILE = 4
BACK_RANK = 5
FAR_HALF = 6
NEAR_GOAL = 7

# In hand.
IN_HAND = 8
FIRST_IN_HAND = 9
DROP_CHECK = 10

# Among the other pieces.
MOBILITY = 11
TRAPPED = 12
PAIR = 13
OPEN_FILE = 14
DEFENDED = 15
ATTACKED = 16
HANGING = 17
THREATENED = 18
EN_PRISE = 19
NEAR_OWN_ROYAL = 20
SHIELDS_ROYAL = 21
NEAR_ENEMY_ROYAL = 22
ATTACKS_ROYAL = 23
IN_LINE = 24
NONE_BETWEEN = 25
ONE_BETWEEN = 26
TWO_BETWEEN = 27
SAFE_CHECK = 28

# A pawn.
DOUBLED = 29
ISOLATED = 30
CONNECTED = 31
PASSED = 32
PASSED_FREE = 33
PASSED_ESCORTED = 34

# A royal piece.
TO_MOVE = 35
MAY_CASTLE = 36
FLIGHTS = 37
WEAK_SQUARES = 38
SIEGE = 39
SIEGE_WITH_HAND = 40
OPEN_TO_DROPS = 41
CORNERED = 42
CHECKS_TAKEN = 43

COUNT = 44


def names() -> list[str]:
    """In the order of their numbers."""
    return [name.lower() for name in globals() if name.isupper() and name != "COUNT"]
