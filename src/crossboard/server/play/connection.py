"""A page's WebSocket: its deeds come in, and the game goes out."""

import asyncio
from contextlib import suppress
from typing import cast

from starlette.websockets import WebSocket, WebSocketDisconnect

from crossboard.errors import CrossboardError
from crossboard.server import limits
from crossboard.server.messages import Message, RequestError, decode, refusal_of, require_size
from crossboard.server.play.audience import Page
from crossboard.server.play.deeds import Deed, do
from crossboard.server.play.table import Table
from crossboard.server.play.tables import Tables
from crossboard.server.visitors import SUBPROTOCOL, visitor_of


class Ping(Message, frozen=True, tag_field="do", tag="ping"):
    """A page cannot otherwise tell that its connection has died."""


class Connections:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._watchers = tables, 0

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept(SUBPROTOCOL if SUBPROTOCOL in socket.scope["subprotocols"] else None)
        page = Page(visitor_of(socket))
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(_send_all(socket, page))
            try:
                await self._attend(socket, page, self._tables.get(socket.path_params["id"]))
            except CrossboardError as error:
                page.send(refusal_of(error))
            page.unsent.put_nowait(None)

    async def _attend(self, socket: WebSocket, page: Page, table: Table) -> None:
        is_counted = not (page.visitor.is_owner or table.seating.sides_of(page.visitor))
        if is_counted and self._watchers >= limits.WATCHERS:
            raise RequestError(f"the server has its limit of {limits.WATCHERS} watchers", "busy")
        self._watchers += is_counted
        try:
            await table.admit(page)
            await self._receive_all(socket, page, table)
        finally:
            self._watchers -= is_counted
            table.dismiss(page)

    async def _receive_all(self, socket: WebSocket, page: Page, table: Table) -> None:
        rate = limits.Rate(limits.MESSAGES_A_SECOND)
        while (received := await socket.receive())["type"] == "websocket.receive":
            if not rate.allows():
                raise RequestError(f"the limit is {rate.a_second} messages a second", "too-fast")
            try:
                text = received.get("text")
                message = read_message(text.encode() if text else received.get("bytes") or b"")
                if isinstance(message, Ping):
                    page.send({})
                else:
                    await do(message, page.visitor, table, self._tables)
            except CrossboardError as error:
                page.send(refusal_of(error))


def read_message(data: bytes) -> Deed | Ping:
    require_size(len(data), limits.MESSAGE_BYTES)
    return decode(data, cast(type[Deed | Ping], Deed | Ping))


async def _send_all(socket: WebSocket, page: Page) -> None:
    # Starlette and Uvicorn raise RuntimeError for a socket that has closed.
    with suppress(WebSocketDisconnect, RuntimeError):
        while (text := await page.unsent.get()) is not None:
            await socket.send_text(text)
        await socket.close()
