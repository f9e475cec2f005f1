"""A page's WebSocket: its commands come in, and the game goes out."""

import asyncio
from contextlib import suppress
from typing import cast

from starlette.websockets import WebSocket, WebSocketDisconnect

from crossboard.errors import CrossboardError
from crossboard.server import limits
from crossboard.server.messages import Message, RequestError, decode, refusal_of, require_size
from crossboard.server.play.commands import Command, do
from crossboard.server.play.session import Session
from crossboard.server.play.sessions import Sessions
from crossboard.server.play.subscribers import Client
from crossboard.server.visitors import SUBPROTOCOL, visitor_of


class Ping(Message, frozen=True, tag_field="do", tag="ping"):
    """A page cannot otherwise tell that its connection has died."""


class Connections:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions, self._watchers = sessions, 0

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept(SUBPROTOCOL if SUBPROTOCOL in socket.scope["subprotocols"] else None)
        client = Client(visitor_of(socket))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_send_all(socket, client))
            try:
                await self._attend(socket, client, self._sessions.get(socket.path_params["id"]))
            except CrossboardError as error:
                client.send(refusal_of(error))
            client.unsent.put_nowait(None)

    async def _attend(self, socket: WebSocket, client: Client, session: Session) -> None:
        is_counted = not (client.visitor.is_owner or session.seating.sides_of(client.visitor))
        if is_counted and self._watchers >= limits.WATCHERS:
            raise RequestError(f"the server has its limit of {limits.WATCHERS} watchers", "busy")
        self._watchers += is_counted
        try:
            await session.admit(client)
            await self._receive_all(socket, client, session)
        finally:
            self._watchers -= is_counted
            session.dismiss(client)

    async def _receive_all(self, socket: WebSocket, client: Client, session: Session) -> None:
        rate = limits.Rate(limits.MESSAGES_A_SECOND)
        while (received := await socket.receive())["type"] == "websocket.receive":
            if not rate.allows():
                raise RequestError(f"the limit is {rate.a_second} messages a second", "too-fast")
            try:
                text = received.get("text")
                message = read_message(text.encode() if text else received.get("bytes") or b"")
                if isinstance(message, Ping):
                    client.send({})
                else:
                    await do(message, client.visitor, session, self._sessions)
            except CrossboardError as error:
                client.send(refusal_of(error))


def read_message(data: bytes) -> Command | Ping:
    require_size(len(data), limits.MESSAGE_BYTES)
    return decode(data, cast(type[Command | Ping], Command | Ping))


async def _send_all(socket: WebSocket, client: Client) -> None:
    # Starlette and Uvicorn raise RuntimeError for a socket that has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await client.unsent.get()) is not None:
            await socket.send_text(text)
        await socket.close()
