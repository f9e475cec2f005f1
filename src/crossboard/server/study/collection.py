"""Which files are open in Study, kept so that they are open again the next time."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from crossboard.archive.atomic import atomic_write
from crossboard.formats.base import ReadOptions
from crossboard.server.folder import COLLECTION, UPLOADS
from crossboard.server.messages import RequestError

_PASTED = "pasted"


class Opened(Struct):
    paths: list[str] = []
    format: str | None = None
    encoding: str | None = None
    style: str | None = None
    version: int = 1


def files_to_open(
    folder: Path, paths: Sequence[Path], options: ReadOptions, warn: Callable[[str], None]
) -> tuple[list[Path], ReadOptions]:
    """Those that are given, which are then remembered; or else those that were given last."""
    path = folder / COLLECTION
    names = [str(each.absolute()) for each in paths]
    opened = Opened(names, options.format, options.encoding, options.style)
    try:
        if paths:
            # Unlike msgspec, this module can hold a path that is not valid Unicode.
            with atomic_write(path, is_private=True) as file:
                file.write(json.dumps(msgspec.structs.asdict(opened), indent=2).encode())
        elif path.exists():
            opened = msgspec.convert(json.loads(path.read_bytes()), Opened)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        warn(f"{path}: the open files cannot be remembered: {error}")
    return list(map(Path, opened.paths)), ReadOptions(opened.format, opened.encoding, opened.style)


def uploads_in(folder: Path) -> list[Path]:
    """Oldest first. Each has a numbered folder, so that it keeps its own name."""
    return sorted(each for each in (folder / UPLOADS).glob("[0-9]*/[!.]*") if each.is_file())


def keep_upload(folder: Path, name: str, data: bytes) -> Path:
    """What has been kept before is not kept twice."""
    try:
        for each in uploads_in(folder):
            if each.stat().st_size == len(data) and each.read_bytes() == data:
                return each
        (folder / UPLOADS).mkdir(0o700, exist_ok=True)
        numbers = (int(each.name) for each in (folder / UPLOADS).iterdir() if each.name.isdecimal())
        path = folder / UPLOADS / f"{max(numbers, default=0) + 1:06}" / _file_name(name)
        path.parent.mkdir()
        with atomic_write(path, is_private=True) as file:
            file.write(data)
    except OSError as error:
        raise RequestError(f"it cannot be kept on disk: {error.strerror}", "not-saved") from None
    return path


def _file_name(name: str) -> str:
    """Short enough for any file system, and with its suffix, which hints at the format."""
    plain = "".join(
        each if each.isprintable() and each not in '<>:"/\\|?*' else "_" for each in name
    )
    return plain.encode()[-200:].decode(errors="ignore").strip(". ") or _PASTED
