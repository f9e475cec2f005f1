"""Long work, done in threads so that it holds up no game, and only so much of it at once."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import TypeVar

from crossboard.api.engine import Engine
from crossboard.live.engine_config import EngineConfig
from crossboard.server import limits
from crossboard.server.messages import RequestError
from crossboard.server.visitors import Visitor

T = TypeVar("T")

_HASH_MEGABYTES = 4  # This is enough for a search of a few seconds.


class Searches:
    def __init__(self, config: EngineConfig | None = None) -> None:
        """`config` is the owner's own engine. It is started now, so that a fault shows at once."""
        self._config = config
        self._idle = [config.start()] if config else []
        self.engine_name = self._idle[0].name if config else None
        self._queues = {each: _Queue(each) for each in (limits.OWNER, limits.GUESTS)}

    async def run(self, visitor: Visitor, work: Callable[[], T], *, must: bool = False) -> T:
        """Refuses if too many are waiting, unless it `must` be done. Cancelling it drops work that
        has not begun. Work that has goes on to its end, so give it a limit."""
        return await self._queues[visitor.allowance].run(work, must)

    @contextmanager
    def engine(self, visitor: Visitor, level: int | None = None) -> Iterator[Engine]:
        """For use within `run`. With no `level` it is the best that the visitor may use: for the
        owner their own engine, if they gave one."""
        if level is not None or not self._config or not visitor.is_owner:
            options = {"Hash": _HASH_MEGABYTES, "Seed": secrets.randbelow(2**31)}
            yield Engine(level=level, options=options)
            return
        try:
            engine = self._idle.pop()
        except IndexError:
            engine = self._config.start()
        try:
            yield engine
        except BaseException:
            engine.close()
            raise
        self._idle.append(engine)

    def close(self) -> None:
        """An engine that is still thinking ends with the process, when its input closes."""
        with suppress(IndexError):
            while True:
                self._idle.pop().close()


class _Queue:
    def __init__(self, allowance: limits.Allowance) -> None:
        self._allowance, self._waiting = allowance, 0
        self._places = asyncio.Semaphore(allowance.searches)

    async def run(self, work: Callable[[], T], must: bool) -> T:
        if not must and self._waiting >= self._allowance.waiting_searches:
            reason = f"the server is busy with {self._allowance.searches} searches; try again soon"
            raise RequestError(reason, "busy")
        self._waiting += 1
        try:
            await self._places.acquire()
        finally:
            self._waiting -= 1
        loop, result = asyncio.get_running_loop(), Future[T]()

        def run() -> None:
            try:
                if result.set_running_or_notify_cancel():
                    result.set_result(work())
            except Exception as error:
                result.set_exception(error)
            with suppress(RuntimeError):  # The server has stopped meanwhile.
                loop.call_soon_threadsafe(self._places.release)

        # Not an executor's thread, which the program would wait for when it is told to stop.
        threading.Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(result)
