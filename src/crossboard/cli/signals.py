"""Leaving in good order when the program is told to end."""

import signal
import sys
from time import monotonic

# A closed terminal and `timeout` both signal twice, and the second would cut the tidying short.
_SECONDS_TO_TIDY = 3
_ENDING = "SIGTERM", "SIGHUP", "SIGBREAK"  # the last is Windows' Ctrl-Break


def exit_on_signals() -> None:
    """By default they leave no time to save a game, end an engine or delete an unfinished file."""
    deaf_until = monotonic()

    def leave(number: int, _: object) -> None:
        nonlocal deaf_until
        if monotonic() >= deaf_until:
            deaf_until = monotonic() + _SECONDS_TO_TIDY
            sys.exit(128 + number)

    for name in _ENDING:
        which = getattr(signal, name, None)
        if which and signal.getsignal(which) == signal.SIG_DFL:  # under nohup it is not
            signal.signal(which, leave)
