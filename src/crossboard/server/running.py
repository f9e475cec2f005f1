"""The application under Uvicorn."""

import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType

import uvicorn

from crossboard.server import limits
from crossboard.server.app import create_app
from crossboard.server.site import Site

_OPEN_FILES = 8192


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
        _allow_many_files()
        await super().startup(sockets)
        if self.started:
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Each request that is cut short would be logged with a traceback.
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stopping takes a second at most, so a second Ctrl-C need not cut it short."""
        super().handle_exit(sig, frame)
        self.force_exit = False


def _allow_many_files() -> None:
    """The usual limit, of 256 or 1,024, is below the sockets that the server's own limits allow."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            most = min(hard, _OPEN_FILES) if hard >= 0 else _OPEN_FILES
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
