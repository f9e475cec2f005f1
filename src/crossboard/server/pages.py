"""The pages, and their scripts and styles."""

from collections.abc import Awaitable, Callable
from functools import cache
from pathlib import Path
from string import Template
from zlib import crc32

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from crossboard.server.messages import RequestError

_HERE = Path(__file__).parent
_FOLDERS = {"server": _HERE, "shared": _HERE.parent / "view" / "page" / "shared"}
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def page(path: str, title: str, section: str) -> Callable[[Request], Awaitable[Response]]:
    """The endpoint of a page. `path` is within this package and lacks a suffix: the .html there
    follows the top bar, and the .js and the .css beside it are loaded."""
    html = Template(_text("static/shell.html")).substitute(
        title=title,
        path=path,
        main=_text(f"{path}.html"),
        **{each: "page" if each == section else "false" for each in ("play", "study")},
    )

    async def endpoint(_: Request) -> Response:
        return HTMLResponse(html)

    return endpoint


async def static_file(request: Request) -> Response:
    path = _static_files().get(request.scope["path"])
    if path is None:
        raise RequestError("there is no such file", "not-found")
    content = path.read_bytes()
    headers = {"etag": f'"{crc32(content):x}"', "cache-control": "no-cache"}
    if request.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    return Response(content, headers=headers, media_type=_MEDIA_TYPES[path.suffix])


@cache
def _static_files() -> dict[str, Path]:
    """A request only ever picks from this list. Addresses mirror the folders, so that a module's
    relative imports hold on disk as well."""
    return {
        f"/{prefix}/{path.relative_to(folder).as_posix()}": path
        for prefix, folder in _FOLDERS.items()
        for path in folder.rglob("*.*")
        if path.suffix in _MEDIA_TYPES
    }


def _text(path: str) -> str:
    return (_HERE / path).read_text(encoding="utf-8")
