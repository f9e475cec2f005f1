"""The application under Uvicorn."""

import socket
from collections.abc import Callable

import uvicorn

from crossboard.server import limits
from crossboard.server.app import create_app
from crossboard.server.site import Site


class Server(uvicorn.Server):
    """`run([listener])` serves until a signal comes, or `should_exit` is set."""

    def __init__(self, site: Site, on_ready: Callable[[], object]) -> None:
        config = uvicorn.Config(
            create_app(site),
            ws="websockets-sansio",
            # A message a little too long gets a refusal in words. One past this ends its socket.
            ws_max_size=4 * limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,
            lifespan="on",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()
