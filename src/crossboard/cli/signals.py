"""Leaving in good order when the program is told to end."""

import _thread
import signal
import sys
import threading
from time import monotonic

# A closed terminal and `timeout` both signal twice, and the second would cut the tidying short.
_SECONDS_TO_TIDY = 3
_SECONDS_TO_RETRY = 0.01
_ENDING = "SIGTERM", "SIGHUP", "SIGBREAK"  # The last is Windows' Ctrl-Break.


def exit_on_signals() -> None:
    """By default they leave no time to save a game, end an engine or delete an unfinished file."""
    deaf_until, heard, report = monotonic(), signal.SIGTERM, sys.unraisablehook

    def leave(number: int, _: object) -> None:
        nonlocal deaf_until, heard
        if monotonic() >= deaf_until:
            deaf_until, heard = monotonic() + _SECONDS_TO_TIDY, signal.Signals(number)
            sys.exit(128 + number)

    def retry(dropped: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised while a finalizer happens to be running."""
        nonlocal deaf_until
        if isinstance(dropped.exc_value, KeyboardInterrupt):
            _signal_soon(signal.SIGINT)
        elif isinstance(dropped.exc_value, SystemExit) and dropped.exc_value.code == 128 + heard:
            _signal_soon(heard)
            deaf_until = monotonic()
        else:
            report(dropped)

    sys.unraisablehook = retry
    for name in _ENDING:
        which = getattr(signal, name, None)
        if which and signal.getsignal(which) == signal.SIG_DFL:  # Under nohup it is ignored.
            signal.signal(which, leave)


def _signal_soon(which: signal.Signals) -> None:
    """To this thread, which may by then be waiting for input."""
    main = threading.get_ident()

    def send() -> None:
        if sys.platform == "win32":
            _thread.interrupt_main(which)
        else:
            signal.pthread_kill(main, which)

    timer = threading.Timer(_SECONDS_TO_RETRY, send)
    timer.daemon = True
    timer.start()
