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


class Client:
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


class Subscribers:
    def __init__(self) -> None:
        self._clients: set[Client] = set()

    def add(self, client: Client, seating: Seating) -> None:
        if sides := seating.sides_of(client.visitor):
            alike = sum(seating.sides_of(each.visitor) == sides for each in self._clients)
            if alike >= limits.CONNECTIONS_TO_A_SEAT:
                raise RequestError(f"you have this game open {alike} times; close one", "busy")
        self._clients.add(client)

    def remove(self, client: Client) -> None:
        self._clients.discard(client)

    def tell(self, report: Report, only: Client | None = None) -> None:
        seating = report.seating
        present = {side for client in self._clients for side in seating.sides_of(client.visitor)}
        for client in [only] if only else self._clients:
            client.send(report.message(client.visitor, client.frames, present))
            client.frames = len(report.frames)

    def send_away(self, error: CrossboardError) -> None:
        for client in self._clients:
            client.send(refusal_of(error))
            client.unsent.put_nowait(None)
