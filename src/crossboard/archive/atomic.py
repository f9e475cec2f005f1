"""Writing files so that they appear whole or not at all."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Self


class AtomicWriter:
    """Files that are written under hidden names. Any that is not published is deleted, and then
    whatever was at its path stays as it was."""

    def __init__(self) -> None:
        self._unpublished: dict[Path, Path] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for temporary in self._unpublished:
            temporary.unlink(missing_ok=True)

    @contextmanager
    def write(self, path: Path, is_private: bool = False) -> Iterator[BinaryIO]:
        if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
            with naming(path), path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        temporary = temporary_beside(target)
        self._unpublished[temporary] = target
        # If others may not read the file, they must not read its temporary copy either.
        mode = 0o600 if is_private or target.exists() else 0o666
        with create(temporary, path, mode) as file:
            yield file

    def publish(self) -> None:
        for temporary, target in self._unpublished.items():
            with naming(target, temporary):
                replace(temporary, target)
        self._unpublished.clear()


def temporary_beside(path: Path) -> Path:
    return path.with_name(f".crossboard-{os.urandom(6).hex()}.part")


@contextmanager
def create(temporary: Path, known_as: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A new file, which is on the disk when the block ends."""
    with (
        naming(known_as, temporary),
        open(temporary, "xb", opener=partial(os.open, mode=mode)) as file,
    ):
        yield file
        file.flush()
        os.fsync(file.fileno())


def replace(temporary: Path, target: Path) -> None:
    if target.exists():
        take_owner(temporary, target)
        temporary.chmod(target.stat().st_mode)
    temporary.replace(target)


def take_owner(temporary: Path, target: Path) -> bool:
    """Whether it now has the target's owner and group, which only some users may give it."""
    own, wanted = ((each.st_uid, each.st_gid) for each in (temporary.stat(), target.stat()))
    try:
        if sys.platform != "win32" and own != wanted:
            os.chown(temporary, *wanted)
    except OSError:
        return False
    return True


def rename_if_free(temporary: Path, target: Path) -> bool:
    """Of two processes that want one name, only one gets it."""
    try:
        target.hardlink_to(temporary)
    except OSError:  # The name is taken, or the file system has no hard links.
        try:
            target.touch(exist_ok=False)
        except FileExistsError:
            return False
        temporary.replace(target)
    else:
        temporary.unlink()
    return True


@contextmanager
def atomic_write(path: Path, is_private: bool = False) -> Iterator[BinaryIO]:
    """On any error or interrupt, whatever was at `path` stays as it was."""
    with AtomicWriter() as writer:
        with writer.write(path, is_private) as file:
            yield file
        writer.publish()


def require_writable(path: Path) -> None:
    """Raises now what writing would raise only after the work is done."""
    # To open and close a pipe would tell its reader that there is nothing more.
    if path.is_file() or path.is_dir() or not path.exists():
        with AtomicWriter() as writer, writer.write(path):
            pass


@contextmanager
def naming(path: Path, temporary: Path | None = None) -> Iterator[None]:
    """Makes an error such as a full disk name the file that the user knows."""
    try:
        yield
    except OSError as error:
        if error.errno and error.filename in (None, str(temporary)):
            error.filename = str(path)
        raise
