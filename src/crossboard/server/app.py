"""The application: its routes, behind the guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from crossboard.errors import CrossboardError
from crossboard.server.guard import Guard
from crossboard.server.messages import RequestError, refuse, reply
from crossboard.server.pages import static_file
from crossboard.server.play.routes import Play
from crossboard.server.site import Site
from crossboard.server.study.routes import StudyRoutes
from crossboard.server.visitors import visitor_of


def create_app(site: Site) -> ASGIApp:
    play, study = Play(site), StudyRoutes(site)

    async def session(request: Request) -> Response:
        is_owner = visitor_of(request).is_owner
        return reply(
            {
                "isOwner": is_owner,
                "engine": site.searches.engine_name if is_owner else None,
                "guestsUrl": site.address.guests_url,
            }
        )

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        play.sessions.resume()
        with study.running():
            yield
        await play.sessions.leave()

    routes = [
        Route("/server/{name:path}", static_file),
        Route("/shared/{name:path}", static_file),
        Route("/api/session", session),
        *play.routes(),
        *study.routes(),
    ]
    handlers = dict.fromkeys([CrossboardError, HTTPException, ClientDisconnect], _refuse)
    return Guard(Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan), site)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, CrossboardError):
        return refuse(error)
    if isinstance(error, HTTPException) and error.status_code == 405:
        return refuse(RequestError(f"this address does not take {request.method}", "wrong-method"))
    return refuse(RequestError("there is nothing at this address", "not-found"))
