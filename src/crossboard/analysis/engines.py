"""A worker keeps its engine from one task to the next, since loading one may take minutes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.util import Finalize
from uuid import uuid4

from crossboard.api.engine import Engine
from crossboard.live.engine_config import EngineConfig

# A cluster's worker outlives the run, and is not told of its end.
_SECONDS_IDLE_ON_A_CLUSTER = 3

# This process's engines that await a task, by their run and a mark of this wait. Threads share it
# with no lock: an engine belongs to whoever has popped it.
_idle: dict[tuple[str, object], tuple[Engine, Finalize]] = {}


class KeptEngines:
    """The engines of one run. It goes to the workers with each task, and the engines stay there."""

    def __init__(self, config: EngineConfig, is_on_cluster: bool) -> None:
        self.config, self._is_on_cluster, self._run = config, is_on_cluster, uuid4().hex

    @contextmanager
    def use(self) -> Iterator[Engine]:
        """It has forgotten its earlier tasks, so it does not matter which worker has had them."""
        engine = next(filter(None, map(_take, self._keys())), None) or self.config.start()
        try:
            engine.new_game()
            yield engine
        except BaseException:
            engine.close()
            raise
        key = self._run, object()
        # A worker process ends without `atexit`, but it does run these.
        _idle[key] = engine, Finalize(None, _close, (key,), exitpriority=0)
        if self._is_on_cluster:
            timer = threading.Timer(_SECONDS_IDLE_ON_A_CLUSTER, _close, (key,))
            timer.daemon = True
            timer.start()

    def close(self) -> None:
        """End those of this process."""
        for key in self._keys():
            _close(key)

    def _keys(self) -> list[tuple[str, object]]:
        return [key for key in list(_idle) if key[0] == self._run]


def _take(key: tuple[str, object]) -> Engine | None:
    engine, finalizer = _idle.pop(key, (None, None))
    if finalizer:
        finalizer.cancel()
    return engine


def _close(key: tuple[str, object]) -> None:
    if engine := _take(key):
        engine.close()
