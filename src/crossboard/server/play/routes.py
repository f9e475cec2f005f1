"""The addresses of Play."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from crossboard.record.time_control import describe_period, parse_time_control
from crossboard.server import exports
from crossboard.server.messages import Message, RequestError, read, reply
from crossboard.server.pages import page
from crossboard.server.play.connection import Connections
from crossboard.server.play.guide import guide_json
from crossboard.server.play.seating import Name
from crossboard.server.play.session import Session
from crossboard.server.play.sessions import Sessions
from crossboard.server.play.settings import (
    Control,
    Settings,
    Start,
    game_on,
    preview_json,
    styles_json,
)
from crossboard.server.site import Site
from crossboard.server.visitors import Visitor, visitor_of
from crossboard.view.words import periods_in_words


class _Clock(Message, frozen=True):
    control: Control


class _Join(Message, frozen=True):
    invitation: str
    name: Name = ""


class Play:
    def __init__(self, site: Site) -> None:
        self._searches, self.sessions = site.searches, Sessions(site)
        self._connections = Connections(self.sessions)

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/", page("play/static/lobby", "Play", "play")),
            Route("/game/{id}", page("play/static/game", "A game", "play")),
            Route("/api/styles", self._styles),
            Route("/api/preview", self._preview, methods=["POST"]),
            Route("/api/clock", self._clock, methods=["POST"]),
            Route("/api/games", self._games, methods=["GET"]),
            Route("/api/games", self._start, methods=["POST"]),
            Route("/api/games/{id}/invitation", self._invitation),
            Route("/api/games/{id}/join", self._join, methods=["POST"]),
            Route("/api/games/{id}/guide", self._guide),
            Route("/api/games/{id}/formats", self._formats),
            Route("/api/games/{id}/record", self._record),
            WebSocketRoute("/api/games/{id}/socket", self._connections.serve),
        ]

    async def _styles(self, request: Request) -> Response:
        return reply(await self._searches.run(visitor_of(request), styles_json))

    async def _preview(self, request: Request) -> Response:
        work = partial(preview_json, await read(request, Start))
        return reply(await self._searches.run(visitor_of(request), work))

    async def _clock(self, request: Request) -> Response:
        periods = parse_time_control((await read(request, _Clock)).control)
        return reply({"words": periods_in_words(map(describe_period, periods))})

    async def _games(self, request: Request) -> Response:
        visitor = visitor_of(request)
        return reply([_summary(session, visitor) for session in self.sessions.played_by(visitor)])

    async def _start(self, request: Request) -> Response:
        visitor = visitor_of(request)
        work = partial(game_on, await read(request, Settings), visitor, self._searches)
        session = await self.sessions.start(*await self._searches.run(visitor, work))
        return reply({"id": session.id}, 201)

    async def _invitation(self, request: Request) -> Response:
        session = self._session(request)
        if session.seating.host_side not in session.seating.sides_of(visitor_of(request)):
            raise RequestError("only whoever started a game may invite to it", "no-seat")
        return reply({"invitation": self.sessions.invitation(session)})

    async def _join(self, request: Request) -> Response:
        join, session = await read(request, _Join), self._session(request)
        await self.sessions.join(session, visitor_of(request), join.invitation, join.name)
        return reply({"id": session.id})

    async def _guide(self, request: Request) -> Response:
        report = self._session(request).report
        work = partial(guide_json, *report.styles, report.stage["figures"])
        return reply(await self._searches.run(visitor_of(request), work))

    async def _formats(self, request: Request) -> Response:
        work = partial(exports.offers, await self._session(request).record())
        return reply(await self._searches.run(visitor_of(request), work))

    async def _record(self, request: Request) -> Response:
        game, key = await self._session(request).record(), request.query_params.get("format", "pcn")
        return await self._searches.run(visitor_of(request), partial(exports.download, game, key))

    def _session(self, request: Request) -> Session:
        return self.sessions.get(request.path_params["id"])


def _summary(session: Session, visitor: Visitor) -> dict[str, object]:
    told = "ply", "turn", "players", "opponent", "isWaiting"
    sides = [int(side == "second") for side in session.seating.sides_of(visitor)]
    return {"id": session.id, "sides": sides} | {key: session.report.state[key] for key in told}
