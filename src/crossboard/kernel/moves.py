"""A move as one integer. Only this file knows its bits; the build makes its functions inline."""

STEP = 0
CAPTURE = 1
CASTLE = 2  # Any ~ is read as this, until the board says what the move is.
EN_PASSANT = 3
STRIKE = 4  # a capture in place
DROP = 5
DROP_CAPTURE = 6
TRANSFORM = 7
PASS = 8
GATED = 9  # Added to one of the first three, it says that `becomes` enters on the origin.

CAPTURING = 1 << CAPTURE | 1 << EN_PASSANT | 1 << STRIKE | 1 << DROP_CAPTURE | 1 << GATED + CAPTURE

# These stand in place of a move, and say why there is none.
UNREADABLE = -1
REFUSED = -2
BAD_PROMOTION = -3
AMBIGUOUS = -4


def pack(kind: int, start: int, end: int, piece: int) -> int:
    return kind << 30 | piece << 20 | end << 10 | start


def operator(move: int) -> int:
    return move >> 30


def origin(move: int) -> int:
    """A drop has its piece here."""
    return move & 1023


def target(move: int) -> int:
    return move >> 10 & 1023


def becomes(move: int) -> int:
    return move >> 20 & 1023


def is_drop(move: int) -> bool:
    return operator(move) == DROP or operator(move) == DROP_CAPTURE


def is_capture(move: int) -> bool:
    return CAPTURING >> operator(move) & 1 != 0


def is_gating(move: int) -> bool:
    return operator(move) >= GATED


def ungated(move: int) -> int:
    """The same move with no piece entering."""
    return pack(operator(move) - GATED, origin(move), target(move), 0) if is_gating(move) else move


def promotion(move: int) -> int:
    """What a piece on the board turns into, or 0."""
    return 0 if is_gating(move) or is_drop(move) else becomes(move)


def as_written(move: int) -> int:
    """PAN writes en passant and gating with the same ~ as castling."""
    return (
        pack(CASTLE, origin(move), target(move), becomes(move))
        if operator(move) == EN_PASSANT or is_gating(move)
        else move
    )
