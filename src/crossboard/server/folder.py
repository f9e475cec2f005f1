"""The folder that the server keeps its games and the owner's key in, closed to other users."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from html import escape
from pathlib import Path

from crossboard.archive.atomic import atomic_write
from crossboard.archive.locking import lock
from crossboard.errors import CrossboardError

GAME_ID = "[0-9a-f]{20}"
STUDY_ID = "(?:[0-9a-f]{32}-)?[0-9a-f]{24}"
STUDIES, GUESTS_STUDIES = "studies", "guests-studies"
UPLOADS, COLLECTION, PROGRESS, INDEX = (
    "uploads",
    ".collection.json",
    ".progress.json",
    ".index.sqlite",
)

_KEY_FILE, _REDIRECT_FILE = ".key", ".key.html"
_KEY = re.compile(b"[0-9a-f]{32}")
_OUR_FILE = re.compile(rf"\.key(?:\.html)?|\.crossboard-\w+\.part|(?:{GAME_ID}|{STUDY_ID})\.pcn")


@contextmanager
def claim(folder: Path) -> Iterator[str]:
    """Keeps any other server out of the folder, and gives the owner's key. That outlives the
    server, so that the owner's browser is still known after a restart."""
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder / _KEY_FILE, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        raise _unusable(folder, str(error.strerror)) from None
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        if sys.platform != "win32" and os.fstat(descriptor).st_uid != os.geteuid():
            raise _unusable(folder, f"its {_KEY_FILE} belongs to another user")
        if not lock(descriptor):
            reason = f"another server is using {folder}; stop it, or choose a folder with --games"
            raise CrossboardError(reason, "folder")
        _make_private(folder)
        if not _KEY.fullmatch(key := file.read(64)):
            key = secrets.token_hex(16).encode()
            file.seek(0)
            file.write(key)
            file.truncate()
        yield key.decode()


@contextmanager
def redirect_to(url: str, folder: Path) -> Iterator[str]:
    """The address of a private file that leads to `url`. A browser is started with that, since any
    user can read its command line. It is not in /tmp, which a sandboxed browser cannot see."""
    path, link = folder.resolve() / _REDIRECT_FILE, escape(url)
    with atomic_write(path, is_private=True) as file:
        file.write(
            '<!doctype html><meta charset="utf-8"><title>crossboard</title>'
            f'<meta http-equiv="refresh" content="0;url={link}">'
            f'<a href="{link}">Open crossboard</a>\n'.encode()
        )
    try:
        yield path.as_uri()
    finally:
        path.unlink(missing_ok=True)


def _make_private(path: Path) -> bool:
    """Whether it is the server's own, which a folder is if all that it holds is. The user may keep
    games in a folder of other things too, and those stay as they are."""
    if path.is_dir() and path.name != UPLOADS:
        owned = [_is_named_by_us(each) and _make_private(each) for each in path.iterdir()]
        if not all(owned):
            return False
    with suppress(OSError):  # Some file systems have no permissions.
        path.chmod(path.stat().st_mode & 0o700)
    return True


def _is_named_by_us(path: Path) -> bool:
    names = STUDIES, GUESTS_STUDIES, COLLECTION, PROGRESS, INDEX, f"{INDEX}-journal"
    if path.name == UPLOADS:
        return path.is_dir() and all(each.name.isdecimal() for each in path.iterdir())
    return path.name in names or bool(_OUR_FILE.fullmatch(path.name))


def _unusable(folder: Path, why: str) -> CrossboardError:
    reason = f"cannot keep games in {folder}: {why}; choose a folder with --games"
    return CrossboardError(reason, "folder")
