"""JSON in and out, and the one shape of a refusal."""

import re
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from crossboard.errors import CrossboardError, TooLargeError, plain_words
from crossboard.server import limits
from crossboard.styles import registry

T = TypeVar("T")

_STATUSES = {
    "wrong-host": 403,
    "wrong-origin": 403,
    "owner-only": 403,
    "no-seat": 403,
    "not-found": 404,
    "wrong-method": 405,
    "stale": 409,
    "seat-taken": 409,
    "too-large": 413,
    "too-fast": 429,
    "busy": 503,
    "not-saved": 507,
}


class RequestError(CrossboardError):
    """The server will not do what is asked."""

    code = "bad-request"


class Message(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of whatever a page sends."""


def decode(data: bytes | str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        raise RequestError(f"the request is wrong: {plain_words(str(error))}") from None
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise RequestError("the request is not JSON") from None


async def body_of(request: Request, limit: int = limits.MESSAGE_BYTES) -> bytes:
    """No more than `limit` is ever held, whatever length the request claims."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        require_size(len(body), limit)
    return bytes(body)


async def read(request: Request, kind: type[T], limit: int = limits.MESSAGE_BYTES) -> T:
    return decode(await body_of(request, limit), kind)


def require_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError(f"the request is past the limit of {limit // 1024:,} KiB")


def reply(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def refusal_of(error: CrossboardError) -> dict[str, object]:
    return {"error": {"code": error.code, "message": in_players_words(str(error))}}


def in_players_words(message: str) -> str:
    """The rules call a side "first (chess)", and a player calls it White."""

    def name(found: re.Match[str]) -> str:
        if not registry.known_name(found[2]):
            return found[0]
        return registry.get_style(found[2]).sides[found[1] == "second"].capitalize()

    return re.sub(r"\b(first|second) \(([-\w]+)\)", name, message)


def refuse(error: CrossboardError) -> Response:
    return reply(refusal_of(error), _STATUSES.get(error.code, 400))
