"""Who a request is from.

Nothing is kept in cookies, which a browser would also send to other ports of the same host. A page
sends two secrets itself: a token that its browser made up, and the owner's key if it has that."""

import hashlib
import hmac
import re

from msgspec import Struct
from starlette.requests import HTTPConnection

from crossboard.server import limits
from crossboard.server.messages import RequestError

SUBPROTOCOL = "crossboard"
_TOKEN = re.compile("[A-Za-z0-9_-]{22,128}")


class Visitor(Struct, frozen=True):
    is_owner: bool
    id: str | None = None
    """A hash of the browser's token. It may be stored, since the token cannot be had from it."""

    @property
    def allowance(self) -> limits.Allowance:
        return limits.OWNER if self.is_owner else limits.GUESTS

    def require_id(self) -> str:
        if self.id is None:
            reason = "send a random token of 22 to 128 letters and digits as Crossboard-Token"
            raise RequestError(reason, "no-seat")
        return self.id

    def require_owner(self) -> None:
        if not self.is_owner:
            reason = "only the server's owner may do that: open the link that it printed"
            raise RequestError(reason, "owner-only")


def identify(connection: HTTPConnection, key: str) -> Visitor:
    token = _secret(connection, "token")
    hashed = hashlib.sha256(token.encode()).hexdigest()[:32] if _TOKEN.fullmatch(token) else None
    return Visitor(is_same_secret(_secret(connection, "key"), key), hashed)


def visitor_of(connection: HTTPConnection) -> Visitor:
    """As the guard identified it."""
    visitor: Visitor = connection.scope["visitor"]
    return visitor


def is_same_secret(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _secret(connection: HTTPConnection, name: str) -> str:
    """A page cannot give a WebSocket headers, so there it is a subprotocol: `name.SECRET`."""
    offered: list[str] = connection.scope.get("subprotocols", [])
    for each in offered:
        if each.startswith(f"{name}."):
            return each.removeprefix(f"{name}.")
    return connection.headers.get(f"crossboard-{name}", "")
