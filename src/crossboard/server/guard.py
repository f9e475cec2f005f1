"""What every request passes through: who may ask, how often, and the headers of the answer."""

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from crossboard.errors import quote
from crossboard.server import limits
from crossboard.server.messages import RequestError, refuse
from crossboard.server.site import Site
from crossboard.server.visitors import identify

_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._rates = {
            each: limits.Rate(each.requests_a_second) for each in (limits.OWNER, limits.GUESTS)
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        try:
            if scope["type"] != "lifespan":
                self._admit(HTTPConnection(scope))
        except RequestError as error:
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await refuse(error)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)

    def _admit(self, connection: HTTPConnection) -> None:
        address, scope = self._site.address, connection.scope
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not address.answers_to(host):
            reason = f"the server is not {quote(host)}; name a tunnel with --public-url"
            raise RequestError(reason, "wrong-host")
        if origin is not None and not address.is_own_origin(origin, host):
            raise RequestError(f"a page of {quote(origin)} may not use this server", "wrong-origin")
        visitor = scope["visitor"] = identify(connection, self._site.key)
        # A browser asks for pages and scripts without the key, so they are not counted.
        rate = self._rates[visitor.allowance]
        if scope["path"].startswith("/api/") and not rate.allows():
            reason = f"the limit is {rate.a_second} requests a second; try again soon"
            raise RequestError(reason, "too-fast")
