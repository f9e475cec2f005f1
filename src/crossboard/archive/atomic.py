"""Writing files so that they appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Self


class Drafts:
    """Files that are written under hidden names. Any that is not published is deleted, and then
    whatever was at its path stays as it was."""

    def __init__(self) -> None:
        self._unpublished: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for draft in self._unpublished:
            draft.unlink(missing_ok=True)

    @contextmanager
    def write(self, path: Path) -> Iterator[BinaryIO]:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with naming(path), path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".crossboard-{os.urandom(6).hex()}.part")
        self._unpublished[draft] = target
        with naming(path, draft), draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())

    def publish(self) -> None:
        for draft, target in self._unpublished.items():
            with naming(target, draft):
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                draft.replace(target)
        self._unpublished.clear()


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """On any error or interrupt, whatever was at `path` stays as it was."""
    with Drafts() as drafts:
        with drafts.write(path) as file:
            yield file
        drafts.publish()


def require_writable(path: Path) -> None:
    """Raises now what writing would raise only after the work is done."""
    # To open and close a pipe would tell its reader that there is nothing more.
    if path.is_file() or path.is_dir() or not path.exists():
        with Drafts() as drafts, drafts.write(path):
            pass


@contextmanager
def naming(path: Path, draft: Path | None = None) -> Iterator[None]:
    """Makes an error such as a full disk name the file that the user knows."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
