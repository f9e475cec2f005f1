"""gzip, bzip2, xz and Zstandard: read as their first bytes say, written as a suffix says."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from typing import IO, Any, BinaryIO, cast

from crossboard.archive.input.streams import STEP, PeekableStream, chunks_of, unpacked

_SUFFIX = re.compile(r"\.(gz|bz2|xz|zst)\Z", re.IGNORECASE)
_SIGNATURE = re.compile(
    rb"(?P<gzip>\x1f\x8b)|(?P<bzip2>BZh[1-9])|(?P<xz>\xfd7zXZ\0)"
    rb"|(?P<zstd>\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)"  # The second is a skippable frame.
)
_LONGEST_ZSTD_WINDOW = 2**31
# zstandard cannot limit its output, but this much input unpacks to 32 MiB at the most.
_INPUT_STEP = 1024


def without_suffix(name: str) -> str:
    return _SUFFIX.sub("", name)


def decompressed(stream: PeekableStream) -> PeekableStream | None:
    """What the stream holds, if it is compressed."""
    match = _SIGNATURE.match(stream.peek(6))
    if not match:
        return None
    kind = str(match.lastgroup)
    return unpacked(kind, _chunks(kind, stream))


def _chunks(kind: str, stream: PeekableStream) -> Iterator[bytes]:
    if kind == "gzip":
        return chunks_of(import_module("gzip").GzipFile(fileobj=stream, mode="rb"))
    if kind == "zstd":
        zstd = import_module("zstandard").ZstdDecompressor(max_window_size=_LONGEST_ZSTD_WINDOW)
        return _frames(stream, zstd.decompressobj)
    if kind == "bzip2":
        return _frames(stream, import_module("bz2").BZ2Decompressor)
    return _frames(stream, import_module("lzma").LZMADecompressor)


def _frames(stream: PeekableStream, new_decompressor: Callable[[], Any]) -> Iterator[bytes]:
    """These libraries' own readers end in silence at a broken frame, so they will not do."""
    while data := stream.read(_INPUT_STEP):
        if not (unpadded := data.lstrip(b"\0")):
            continue
        stream.unread(len(unpadded))
        decompressor = new_decompressor()
        limit = [STEP] if hasattr(decompressor, "needs_input") else []
        while not decompressor.eof:
            if limit and not decompressor.needs_input:
                yield decompressor.decompress(b"", *limit)
            elif data := stream.read(_INPUT_STEP):
                yield decompressor.decompress(data, *limit)
            else:
                raise EOFError
        stream.unread(len(decompressor.unused_data))


def compressing(file: BinaryIO, name: str) -> AbstractContextManager[IO[bytes]]:
    """A writer into `file`, which stays open afterwards."""
    match = _SUFFIX.search(name)
    writer: Any
    match match and match[1].lower():
        case "gz":
            writer = import_module("gzip").GzipFile("", "wb", 6, file, mtime=0)
        case "bz2":
            writer = import_module("bz2").BZ2File(file, "wb")
        case "xz":
            writer = import_module("lzma").LZMAFile(file, "wb")
        case "zst":
            zstd = import_module("zstandard").ZstdCompressor(write_checksum=True)
            writer = zstd.stream_writer(file, closefd=False)
        case _:
            writer = nullcontext(file)
    return cast(AbstractContextManager[IO[bytes]], writer)
