"""The pages that have a game open, and what each has yet to be sent."""

import asyncio

import msgspec

from crossboard.errors import CrossboardError
from crossboard.server import limits
from crossboard.server.messages import RequestError, refusal_of
from crossboard.server.play.report import Report
from crossboard.server.play.seating import Seating
from crossboard.server.visitors import Visitor

_MOST_UNSENT = 200


class Page:
    """Nothing waits for it, so a slow one holds up no game."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.frames = 0
        """How many of the game's frames it has been sent."""
        self.unsent: asyncio.Queue[str | None] = asyncio.Queue()
        """None closes the connection."""

    def send(self, message: object) -> None:
        """One that is far behind is dropped instead. It will connect again, and start afresh."""
        if self.unsent.qsize() < _MOST_UNSENT:
            self.unsent.put_nowait(msgspec.json.encode(message).decode())
        elif self.unsent.qsize() == _MOST_UNSENT:
            self.unsent.put_nowait(None)


class Audience:
    def __init__(self) -> None:
        self._pages: set[Page] = set()

    def add(self, page: Page, seating: Seating) -> None:
        if sides := seating.sides_of(page.visitor):
            alike = sum(seating.sides_of(each.visitor) == sides for each in self._pages)
            if alike >= limits.CONNECTIONS_TO_A_SEAT:
                raise RequestError(f"you have this game open {alike} times; close one", "busy")
        self._pages.add(page)

    def remove(self, page: Page) -> None:
        self._pages.discard(page)

    def tell(self, report: Report, only: Page | None = None) -> None:
        seating = report.seating
        present = {side for page in self._pages for side in seating.sides_of(page.visitor)}
        for page in [only] if only else self._pages:
            page.send(report.message(seating.sides_of(page.visitor), page.frames, present))
            page.frames = len(report.frames)

    def send_away(self, error: CrossboardError) -> None:
        for page in self._pages:
            page.send(refusal_of(error))
            page.unsent.put_nowait(None)
