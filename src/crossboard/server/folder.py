"""The folder that the server keeps its games and the owner's key in."""

import os
import re
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from crossboard.errors import CrossboardError

_KEY_FILE = ".key"
_KEY = re.compile(b"[0-9a-f]{32}")


@contextmanager
def claim(folder: Path) -> Iterator[str]:
    """Keeps any other server out of the folder, and gives the owner's key. That outlives the
    server, so that the owner's browser is still known after a restart."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder / _KEY_FILE, os.O_RDWR | os.O_CREAT, 0o600)
    except OSError as error:
        reason = f"cannot keep games in {folder}: {error.strerror}; choose a folder with --games"
        raise CrossboardError(reason, "folder") from None
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        if not _lock(descriptor):
            reason = f"another server is using {folder}; stop it, or choose a folder with --games"
            raise CrossboardError(reason, "folder")
        if not _KEY.fullmatch(key := file.read(64)):
            key = secrets.token_hex(16).encode()
            file.seek(0)
            file.write(key)
            file.truncate()
        yield key.decode()


def _lock(descriptor: int) -> bool:
    """The system lifts it when the process ends, in whatever way."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
