"""How a game has ended."""

from msgspec import Struct

from crossboard.notation import Status
from crossboard.notation.side import Winner


class Outcome(Struct, frozen=True):
    """`status` is None where CGSN has no word for it. A `claim` holds only if a player makes it."""

    status: Status | None
    winner: Winner | None
    reason: str
    claim: bool = False
