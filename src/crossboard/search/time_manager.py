"""When a search must stop."""

import threading
from time import perf_counter

_INTERVAL = 0.008  # seconds between two looks
_FIRST_STEP = 200  # nodes that are searched however late it is, so that no move is played blind


class TimeManager:
    def __init__(
        self, seconds: float | None, nodes: int | None, stop: threading.Event | None
    ) -> None:
        self._seconds, self._nodes, self._stop = seconds, nodes, stop
        self._started = self._looked = perf_counter()
        self._step = 0

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    def limit_nodes(self, nodes: int | None) -> None:
        self._nodes = min((each for each in (self._nodes, nodes) if each is not None), default=None)

    def poll(self, nodes: int) -> int:
        """How many more nodes may be searched before it is asked again; 0 to stop. Each look
        takes the GIL, so they are spaced by time, whatever a node costs."""
        now = perf_counter()
        if self._step:
            left = _INTERVAL if self._seconds is None else self._started + self._seconds - now
            if left <= 0 or (self._stop is not None and self._stop.is_set()):
                return 0
            speed = self._step / max(now - self._looked, 1e-6)
            self._step = max(int(min(speed * min(left, _INTERVAL), 4 * self._step)), 16)
        else:
            self._step = _FIRST_STEP
        self._looked = now
        return self._step if self._nodes is None else max(min(self._step, self._nodes - nodes), 0)
