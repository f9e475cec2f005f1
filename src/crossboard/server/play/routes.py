"""The addresses of Play."""

from collections.abc import Callable
from copy import copy
from functools import partial
from typing import Annotated

from msgspec import Meta
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.notation import SIDES
from crossboard.record.time_control import describe_period, parse_time_control
from crossboard.search.levels import LEVELS
from crossboard.server import exports
from crossboard.server.messages import Message, RequestError, read, reply
from crossboard.server.pages import page
from crossboard.server.play import advice
from crossboard.server.play.connection import Connections
from crossboard.server.play.guide import guide_json
from crossboard.server.play.seating import Name
from crossboard.server.play.session import Session
from crossboard.server.play.sessions import Sessions
from crossboard.server.play.settings import (
    Control,
    Preview,
    Settings,
    game_on,
    preview_json,
    styles_json,
)
from crossboard.server.site import Site
from crossboard.server.visitors import visitor_of
from crossboard.view.words import periods_in_words


class _Clock(Message, frozen=True):
    control: Control


class _Join(Message, frozen=True):
    invitation: str
    name: Name = ""


class _Retry(Message, frozen=True):
    ply: int
    move: Annotated[str, Meta(max_length=40)]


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
            Route("/api/games/{id}/hint", self._hint),
            Route("/api/games/{id}/review", self._review, methods=["GET"]),
            Route("/api/games/{id}/review", self._retry, methods=["POST"]),
            Route("/api/games/{id}/formats", self._formats),
            Route("/api/games/{id}/record", self._record),
            WebSocketRoute("/api/games/{id}/socket", self._connections.serve),
        ]

    async def _styles(self, request: Request) -> Response:
        return reply(await self._searches.run(visitor_of(request), styles_json))

    async def _preview(self, request: Request) -> Response:
        work = partial(preview_json, await read(request, Preview))
        return reply(await self._searches.run(visitor_of(request), work))

    async def _clock(self, request: Request) -> Response:
        periods = parse_time_control((await read(request, _Clock)).control)
        return reply({"words": periods_in_words(map(describe_period, periods))})

    async def _games(self, request: Request) -> Response:
        visitor = visitor_of(request)
        games = self.sessions.played_by(visitor, "finished" in request.query_params)
        return reply([each.json(visitor) for each in games])

    async def _start(self, request: Request) -> Response:
        visitor = visitor_of(request)
        work = partial(game_on, await read(request, Settings), visitor, self._searches)
        session = await self.sessions.start(*await self._searches.run(visitor, work))
        return reply({"id": session.id}, 201)

    async def _invitation(self, request: Request) -> Response:
        session = self._session(request)
        if not session.seating.is_hosted_by(visitor_of(request)):
            raise RequestError("only whoever started a game may invite to it", "no-seat")
        side = {"0": SIDES[0], "1": SIDES[1]}.get(request.query_params.get("side", ""))
        return reply(
            {"invitation": self.sessions.invitation(session, side or session.seating.other_side)}
        )

    async def _join(self, request: Request) -> Response:
        join, session = await read(request, _Join), self._session(request)
        await self.sessions.join(session, visitor_of(request), join.invitation, join.name)
        return reply({"id": session.id})

    async def _guide(self, request: Request) -> Response:
        report = self._session(request).report
        work = partial(guide_json, *report.styles, report.stage["figures"])
        return reply(await self._searches.run(visitor_of(request), work))

    async def _hint(self, request: Request) -> Response:
        session = self._session(request)
        live, seating = copy(session.live), session.seating
        if seating.guests or live.match.turn not in seating.sides_of(visitor_of(request)):
            raise RequestError("a hint is for your own turn, and not against a friend", "no-seat")
        live.match = copy(live.match)
        return await self._advise(
            request, lambda engine: advice.frame_after(live.match.board, live.hint(engine).moves[0])
        )

    async def _review(self, request: Request) -> Response:
        sides = self._session(request).seating.sides_of(visitor_of(request)) or SIDES
        end = self._end_of(request)
        return await self._advise(request, lambda engine: advice.review_json(engine, end, sides))

    async def _retry(self, request: Request) -> Response:
        retry, end = await read(request, _Retry), self._end_of(request)
        work = partial(advice.retry_json, end=end, ply=retry.ply, move=retry.move)
        return await self._advise(request, work)

    def _end_of(self, request: Request) -> Board:
        match = self._session(request).live.match
        if not match.outcome:
            raise RequestError("a game is reviewed once it is over", "stale")
        return match.board

    async def _advise(self, request: Request, work: Callable[[Engine], object]) -> Response:
        def run() -> object:
            with self._searches.engine(visitor, LEVELS[-1]) as engine:
                return work(engine)

        visitor = visitor_of(request)
        return reply(await self._searches.run(visitor, run))

    async def _formats(self, request: Request) -> Response:
        work = partial(exports.offers, await self._session(request).record())
        return reply(await self._searches.run(visitor_of(request), work))

    async def _record(self, request: Request) -> Response:
        game, key = await self._session(request).record(), request.query_params.get("format", "pcn")
        return await self._searches.run(visitor_of(request), partial(exports.download, game, key))

    def _session(self, request: Request) -> Session:
        return self.sessions.get(request.path_params["id"])
