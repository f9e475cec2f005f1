"""Reading lines from a person while a clock runs."""

import queue
import sys
import threading
from collections.abc import Callable

from crossboard.cli.common import console
from crossboard.view.terminal import safe

TICK = 0.1


class Prompt:
    """Lines arrive on a queue, so that the clock can run, and a flag fall, while we wait."""

    def __init__(self) -> None:
        self._lines: queue.Queue[str] = queue.Queue()
        self._unused: str | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def ask(self, words: Callable[[], str], gives_up: Callable[[], bool]) -> str | None:
        """The next line; None at the end of the input, or once `gives_up` says so."""
        shown = words()
        print(shown, end="", flush=True)
        line, self._unused = self._unused, None
        while line is None:
            try:
                line = self._lines.get(timeout=TICK)
            except queue.Empty:
                if gives_up():
                    print()
                    return None
                if _can_redraw() and (now := words()) != shown:
                    # Write over the prompt, and put the cursor back in what is being typed.
                    print(f"\0337\r{now}\0338", end="", flush=True)
                    shown = now
        if not line:
            self._unused = line
        if not line or not sys.stdin.isatty():
            print(safe(line.strip()))
        return line or None

    def put_back(self, line: str) -> None:
        self._unused = line

    def _listen(self) -> None:
        # Unbuffered, since Python cannot exit while a thread holds sys.stdin's lock.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            try:
                for line in stream:
                    self._lines.put(line.decode(sys.stdin.encoding, "replace"))
            except OSError:
                pass  # The terminal has gone, which is the end of the input too.
        self._lines.put("")


def _can_redraw() -> bool:
    """Windows' old console would print the escape codes."""
    return sys.stdout.isatty() and not console().legacy_windows
