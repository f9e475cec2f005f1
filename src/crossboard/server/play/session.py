"""One game on the server. Every change to it is saved, and only then told to the pages."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from copy import copy
from functools import partial
from pathlib import Path

from crossboard.api.engine import Choice
from crossboard.api.game import Game
from crossboard.api.match import Match
from crossboard.errors import CrossboardError
from crossboard.live.game import Computer, LiveGame
from crossboard.notation import SIDES
from crossboard.server import limits
from crossboard.server.messages import RequestError
from crossboard.server.play import saved
from crossboard.server.play.listing import Listing
from crossboard.server.play.report import Report, seconds_to_next_reading
from crossboard.server.play.seating import Seating
from crossboard.server.play.subscribers import Client, Subscribers
from crossboard.server.site import Site

UNTIMED_PLIES = 2
SECONDS_TO_REPLY = 0.4
"""A reply that came sooner would be easy to miss."""
SECONDS_TO_RETRY = 5


class Session:
    def __init__(
        self,
        path: Path,
        game: Game,
        seating: Seating,
        site: Site,
        on_end: Callable[["Session"], None],
    ) -> None:
        self.path, self.id, self._site, self._on_end = path, path.stem, site, on_end
        self._restore(game, seating)
        self.report, self.subscribers = Report(self.live, seating), Subscribers()
        self._lock, self._is_closed, self._fault = asyncio.Lock(), False, ""
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._is_thinking = False

    def _restore(self, game: Game, seating: Seating) -> None:
        self._saved = game, seating
        self.live = LiveGame(game, seating.computers, untimed_plies=UNTIMED_PLIES)
        self.seating = seating

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Change `live` and `seating` only within it, and raise before changing them or not at
        all. If they cannot be saved, the game goes on from its file as after a crash."""
        async with self._lock:
            self._require_open()
            yield
            try:
                await self._save()
            except RequestError as error:
                self._restore(*self._saved)
                self._note_fault(error)
                raise
            finally:
                self.go_on()

    async def begin(self) -> None:
        async with self._lock:
            await self._save()
            self.go_on()

    async def _save(self, is_leaving: bool = False) -> None:
        game = self._record(is_leaving)
        await asyncio.to_thread(saved.write, self.path, game, self.seating)
        self._saved, self._fault = (game, self.seating), ""

    def go_on(self) -> None:
        """Tell the pages how things stand, and see to what comes next with nobody asking."""
        self._publish()
        if self.live.match.outcome:
            self._on_end(self)
        if self._timer:
            self._timer.cancel()
        if (seconds := seconds_to_next_reading(self.live)) is not None:
            self._timer = asyncio.get_running_loop().call_later(
                seconds, lambda: self._spawn(self._read_clock())
            )
        if self.live.is_computers_turn and not self._is_thinking:
            self._is_thinking = True
            self._spawn(self._play_computer())

    async def record(self) -> Game:
        """The game as it is saved, without its seating."""
        async with self._lock:
            return self._record()

    def listing(self) -> Listing:
        return Listing.of(self.id, *self._saved)

    def _record(self, is_leaving: bool = False) -> Game:
        game = self.live.record(is_leaving=is_leaving)
        for side in SIDES:
            if name := self.seating.name_of(side):
                game.sides.setdefault(side, {})["name"] = name
        return game

    # Pages

    async def admit(self, client: Client) -> None:
        async with self._lock:
            self._require_open()
            self.subscribers.add(client, self.seating)
            self._publish(None if self.seating.sides_of(client.visitor) else client)

    def dismiss(self, client: Client) -> None:
        self.subscribers.remove(client)
        if self.seating.sides_of(client.visitor):
            self._spawn(self._publish_in_turn())

    async def _publish_in_turn(self) -> None:
        async with self._lock:
            self._publish()

    def _publish(self, only: Client | None = None) -> None:
        if not self._is_closed:
            self.report.update(self.live, self.seating, self._fault)
            self.subscribers.tell(self.report, only)

    def _note_fault(self, error: CrossboardError) -> None:
        """Only the owner is told an engine's error, which may hold a path or a command."""
        fault = str(error) if error.code == "not-saved" else "the computer failed, and tries again"
        if fault != self._fault:
            self._site.warn(f"{self.path}: {error}")
        self._fault = fault

    # What happens by itself

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _read_clock(self) -> None:
        async with self._lock:
            if self.live.match.time_to_flag(self.live.elapsed()) != 0:
                self.go_on()
                return
        with suppress(RequestError):  # The pages have been told.
            async with self.changing():
                self.live.check_flag()

    async def _play_computer(self) -> None:
        while self.live.is_computers_turn and not self._is_closed:
            try:
                await self._play_one_move()
            except CrossboardError as error:
                if not self._is_closed:
                    self._note_fault(error)
                    await self._publish_in_turn()
                    await asyncio.sleep(SECONDS_TO_RETRY)
        self._is_thinking = False

    async def _play_one_move(self) -> None:
        async with self._lock:
            if not self.live.is_computers_turn:
                return
            match = copy(self.live.match)
        has_time = (match.time_to_flag() or float("inf")) > 50 * SECONDS_TO_REPLY
        choice, _ = await asyncio.gather(
            self._site.searches.run(self.seating.starter, partial(self._think, match), must=True),
            asyncio.sleep(SECONDS_TO_REPLY * has_time),
        )
        async with self.changing():
            # Meanwhile its opponent may have resigned, or taken a move back.
            if self.live.is_computers_turn and self.live.match.board == match.board:
                self.live.follow(choice)

    def _think(self, match: Match) -> Choice:
        with self._site.searches.engine(self.seating.starter, self.seating.level) as engine:
            return Computer(engine, limits.SECONDS_TO_THINK).think(match)

    # Ends

    async def cancel(self) -> None:
        """Delete a game that has not really begun."""
        async with self._lock:
            self._require_open()
            if self.live.has_begun or self.live.match.outcome:
                raise RequestError("the game has begun, so it cannot be cancelled", "stale")
            try:
                self.path.unlink(missing_ok=True)
            except OSError as error:
                raise saved.not_saved(error) from None
            self._close()
            self._on_end(self)
            self.subscribers.send_away(RequestError("the game was cancelled", "not-found"))

    async def leave(self) -> None:
        """As the server stops. The time already spent on the next move stays spent."""
        async with self._lock:
            self._close()
            if self.live.is_clock_running:
                with suppress(RequestError):  # Every move is on the disk already.
                    await self._save(is_leaving=True)

    def _close(self) -> None:
        self._is_closed = True
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()

    def _require_open(self) -> None:
        if self._is_closed:
            raise RequestError("there is no such game", "not-found")
