"""What the server takes on. docs/server.md states these, and a test holds it to them."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from crossboard.limits import MAX_GAME_BYTES


class Allowance(NamedTuple):
    """The owner has one, and all guests together have another, so no guest can use up the
    owner's. Guests are not told apart: through a tunnel they all have one address."""

    requests_a_second: int
    upload_bytes: int
    open_games: int
    searches: int
    waiting_searches: int
    unsaved_studies: int
    undo_steps: int


OWNER = Allowance(200, MAX_GAME_BYTES, 500, 8, 32, 500, 200)
GUESTS = Allowance(50, 256 * 1024, 50, 2, 8, 50, 20)

MESSAGE_BYTES = 16 * 1024
STUDY_MESSAGE_BYTES = 128 * 1024
MESSAGES_A_SECOND = 20
"""On one WebSocket."""
BURST_SECONDS = 3
"""A rate may be passed for a moment, by this many seconds' worth."""
GUESTS_GAMES = 1000
"""In the folder, over or not."""
WATCHERS = 300
CONNECTIONS_TO_A_SEAT = 8
PLIES = 2000
SECONDS_TO_THINK = 2


class Rate:
    """A token bucket."""

    def __init__(self, a_second: int, now: Callable[[], float] = monotonic) -> None:
        self.a_second, self._now = a_second, now
        self._left, self._counted = float(a_second * BURST_SECONDS), now()

    def allows(self) -> bool:
        """Counts one more, if there is room for it."""
        now = self._now()
        earned = (now - self._counted) * self.a_second
        self._left, self._counted = min(self._left + earned, self.a_second * BURST_SECONDS), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
