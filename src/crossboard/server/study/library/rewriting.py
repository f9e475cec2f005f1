"""Replacing a file with its blocks, of which one has changed, if they are truly what it holds."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from crossboard.archive.atomic import create, replace, take_owner, temporary_beside
from crossboard.archive.input import compression
from crossboard.archive.input.streams import PeekableStream
from crossboard.errors import ConversionError, CrossboardError
from crossboard.formats.stream.cutting import BLOCK_BYTES
from crossboard.formats.stream.detection import HEAD
from crossboard.formats.stream.encoding import wide_encoding

Stamp = tuple[int, int]
"""A file's size, and when it last changed."""


def stamp_of(source: str) -> Stamp | None:
    """None for what is not a file of its own, such as a member of an archive."""
    try:
        status = Path(source).stat()
    except (OSError, ValueError):
        return None
    return (status.st_size, status.st_mtime_ns) if Path(source).is_file() else None


def require_rewritable(path: Path, stamp: Stamp | None, blocks: Iterable[bytes]) -> None:
    if stamp is None:
        raise ConversionError("it is inside an archive, or is not a file")
    if stamp_of(str(path)) is None:
        raise CrossboardError("the file has been moved or deleted since it was opened", "stale")
    if not os.access(path, os.W_OK):
        raise ConversionError("the file is read-only")
    try:
        if _holds(path, blocks):
            return
    except CrossboardError:
        pass  # Its compression is damaged, which the lines below put into words.
    if stamp_of(str(path)) != stamp:
        raise CrossboardError("the file has changed on disk since it was opened", "stale")
    raise ConversionError("the rest of the file could not be kept byte for byte")


def rewrite(path: Path, stamp: Stamp | None, old: Iterable[bytes], new: Iterable[bytes]) -> None:
    """The old blocks are compared last, just before the new file takes the place of the old."""
    target = path.resolve()
    draft = temporary_beside(target)
    try:
        with create(draft, path, 0o600) as written, path.open("rb") as file:
            wide = wide_encoding(_unpacked(file, path).peek(HEAD))
            with compression.compressing(written, path.name) as packed:
                for data in _widened(new, wide):
                    packed.write(data)
        require_rewritable(path, stamp, old)
        if target.stat().st_nlink == 1 and take_owner(draft, target):
            replace(draft, target)
        else:
            _copy_into(draft, target)
    except OSError as error:
        raise CrossboardError(
            f"{path.name} is left as it was: {error.strerror}", "not-saved"
        ) from None
    finally:
        draft.unlink(missing_ok=True)


def _copy_into(draft: Path, target: Path) -> None:
    """A new file would lose the old one's owner, or its other names. The room is taken first, and
    if the copy fails all the same, the whole of the new text is kept beside the file."""
    size, wanted = target.stat().st_size, draft.stat().st_size
    with target.open("ab", buffering=0) as file:
        try:
            while file.tell() < wanted:
                file.write(b"\n" * min(wanted - file.tell(), BLOCK_BYTES))
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise
    try:
        with target.open("r+b") as file, draft.open("rb") as source:
            shutil.copyfileobj(source, file)
            file.truncate()
            os.fsync(file.fileno())
    except OSError as error:
        kept = draft.rename(target.with_name(f"{draft.stem[1:]}-{target.name}"))
        reason = (
            f"{target.name} is only half written: {error.strerror}; all of it is in {kept.name}"
        )
        raise CrossboardError(reason, "not-saved") from None


def _holds(path: Path, blocks: Iterable[bytes]) -> bool:
    with path.open("rb") as file:
        stream = _unpacked(file, path)
        expected = _digest(_widened(blocks, wide_encoding(stream.peek(HEAD))))
        return expected == _digest(iter(lambda: stream.read(BLOCK_BYTES), b""))


def _unpacked(file: BinaryIO, path: Path) -> PeekableStream:
    """As its name says, since that is how it would be packed again."""
    stream = PeekableStream.of(file)
    if compression.without_suffix(path.name) == path.name:
        return stream
    return compression.decompressed(stream) or PeekableStream(iter(()))


def _widened(blocks: Iterable[bytes], wide: str | None) -> Iterator[bytes]:
    """Blocks are in UTF-8 where the file is in UTF-16 or UTF-32."""
    return (data.decode(errors="replace").encode(wide) if wide else data for data in blocks)


def _digest(chunks: Iterable[bytes]) -> bytes:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.digest()
