"""The requests of the study page. Each is done in a thread, and none names a path or a command."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from crossboard.server import limits
from crossboard.server.folder import GUESTS_STUDIES, STUDIES
from crossboard.server.messages import body_of, read, reply
from crossboard.server.pages import page
from crossboard.server.site import Site
from crossboard.server.study.calls import Call
from crossboard.server.study.handlers import editing, looking, opening, practising
from crossboard.server.study.workspace import Workspace
from crossboard.server.visitors import visitor_of

_LONGEST_NAME = 100
_ANSWERS: dict[str, Callable[[Call, Any], object]] = {
    "overview": opening.overview,
    "games": opening.games,
    "report": opening.report,
    "practice/start": practising.start,
    "practice/attempt": practising.attempt,
    "practice/sheet": practising.sheet,
    "open": opening.open_game,
    "new": opening.new,
    "set-up": opening.set_up,
    "{id}/position": looking.position,
    "{id}/glyphs": looking.glyphs,
    "{id}/lines": looking.lines,
    "{id}/evaluate": looking.evaluate,
    "{id}/openings": looking.openings,
    "{id}/state": editing.state,
    "{id}/edit": editing.edit,
    "{id}/annotate": editing.annotate,
    "{id}/undo": editing.undo,
    "{id}/redo": editing.redo,
    "{id}/discard": editing.discard,
    "{id}/offers": editing.offers,
    "{id}/download": editing.download,
    "{id}/write-back": editing.write_back,
}


class StudyRoutes:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._owners = Workspace(site, limits.OWNER, site.folder / STUDIES)
        self._guests = Workspace(site, limits.GUESTS, site.folder / GUESTS_STUDIES)

    @contextmanager
    def running(self) -> Iterator[None]:
        self._owners.open_files()
        with closing(self._owners):
            yield

    def routes(self) -> list[Route]:
        post = ["POST"]
        return [
            Route("/study", page("study/static/study", "Study", "study")),
            Route("/practice", page("study/static/practice", "Practice", "study")),
            Route("/api/study/upload", self._upload, methods=post),
            *(
                Route(f"/api/study/{path}", self._endpoint(action), methods=post)
                for path, action in _ANSWERS.items()
            ),
        ]

    def _endpoint(self, action: Callable[..., object]) -> Callable[[Request], Awaitable[Response]]:
        kind = action.__annotations__["asked"]

        async def endpoint(request: Request) -> Response:
            asked = await read(request, kind, limits.STUDY_MESSAGE_BYTES)
            return await self._answer(request, lambda call: action(call, asked))

        return endpoint

    async def _upload(self, request: Request) -> Response:
        data = await body_of(request, visitor_of(request).allowance.upload_bytes)
        name = re.sub(r"[/\\\0]", "_", request.query_params.get("name", ""))[-_LONGEST_NAME:]
        return await self._answer(request, lambda call: opening.upload(call, name, data))

    async def _answer(self, request: Request, work: Callable[[Call], object]) -> Response:
        visitor = visitor_of(request)
        workspace = self._owners if visitor.is_owner else self._guests
        call = Call(workspace, visitor, request.path_params.get("id", ""))

        def respond() -> Response:
            answer = work(call)
            return answer if isinstance(answer, Response) else reply(answer)

        return await self._site.searches.run(visitor, respond)
