"""The members of tar, zip and 7z archives, in the order in which they are stored."""

import struct
from collections.abc import Iterator
from types import SimpleNamespace
from typing import IO, TYPE_CHECKING, Any

from crossboard.archive.input.compression import frame
from crossboard.archive.input.streams import PeekableStream, chunks_of, unpacked, unpacking
from crossboard.errors import RecordError

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

Members = Iterator[tuple[str, PeekableStream]]
"""Each member must be read, if at all, before the next is asked for."""

_TAR_BLOCK = 512
_LONGEST_TAR_HEADER = 2**20
_ZIP_MEMBER = b"PK\3\4"
_ZIP_HEADER = struct.Struct("<6xHH8xI4xHH")
_ZIP_END_IS_MARKED, _ZIP_SIZES_FOLLOW = 2, 8
_ZIP_DEFLATED, _ZIP_BZIP2, _ZIP_LZMA = 8, 12, 14


def members(stream: PeekableStream) -> Members | None:
    """None if the stream is no archive."""
    head = stream.peek(_TAR_BLOCK)
    if head.startswith((_ZIP_MEMBER, b"PK\5\6")):
        return _zip_members(stream)
    if head.startswith(b"7z\xbc\xaf\x27\x1c"):
        from crossboard.archive.input import seven_zip

        return seven_zip.members(stream)
    return _tar_members(stream) if head.startswith((b"ustar\0", b"ustar  \0"), 257) else None


def _tar_members(stream: PeekableStream) -> Members:
    from tarfile import TarFile

    # tarfile keeps every header, and complains of a broken one only if it is the first. So each
    # is shown to it as the first of an archive.
    headers: Any = SimpleNamespace(
        read=lambda size: b"".join(stream.exactly(min(size, _LONGEST_TAR_HEADER))), tell=lambda: 0
    )
    has_ended = False
    with unpacking("tar"):
        while block := stream.read(_TAR_BLOCK):
            has_ended = not block.strip(b"\0")
            if has_ended:
                continue
            stream.unread(len(block))
            header = TarFile(fileobj=headers).next()
            if header and header.isfile():
                member = unpacked("tar", stream.exactly(header.size))
                yield header.name, member
                if member.has_raised:
                    return
                member.drain()
                stream.read(-header.size % _TAR_BLOCK)
        if not has_ended:
            raise EOFError


def _zip_members(stream: PeekableStream) -> Members:
    from zipfile import BadZipFile, ZipFile

    with stream.as_file() as file, unpacking("zip"):
        try:
            archive = ZipFile(file)
        except BadZipFile:
            archive = None
        # The directory that is found in a zip that is cut short may be that of a zip within it.
        if archive is None or min((e.header_offset for e in archive.infolist()), default=0):
            yield from _salvaged_zip_members(file)
            return
        for entry in archive.infolist():
            if not entry.is_dir():
                yield entry.filename, unpacked("zip", _zip_chunks(archive, entry))


def _zip_chunks(archive: "ZipFile", entry: "ZipInfo") -> Iterator[bytes]:
    if entry.flag_bits & 1:
        raise RecordError("the file needs a password; unpack the archive first")
    if entry.compress_type in (_ZIP_BZIP2, _ZIP_LZMA):
        yield from _zip_chunks_in_steps(archive, entry)
        return
    with archive.open(entry) as file:
        yield from chunks_of(file)


def _zip_chunks_in_steps(archive: "ZipFile", entry: "ZipInfo") -> Iterator[bytes]:
    """zipfile unpacks these two methods with no limit, and a kilobyte can hold gigabytes."""
    import bz2
    import lzma
    import zlib
    from copy import copy

    packed = copy(entry)
    packed.compress_type, packed.file_size = 0, entry.compress_size
    del packed.CRC
    with archive.open(packed) as file:
        stream, checksum = PeekableStream(chunks_of(file)), 0
        decompressor: Any = bz2.BZ2Decompressor()
        if entry.compress_type == _ZIP_LZMA:  # its properties and a size are a .lzma file's header
            decompressor = lzma.LZMADecompressor(lzma.FORMAT_ALONE)
            size = -1 if entry.flag_bits & _ZIP_END_IS_MARKED else entry.file_size
            decompressor.decompress(stream.read(9)[4:] + struct.pack("<q", size))
        for chunk in frame(stream, decompressor):
            checksum = zlib.crc32(chunk, checksum)
            yield chunk
    if checksum != entry.CRC:
        raise ValueError("its checksum is wrong")


def _salvaged_zip_members(file: IO[bytes]) -> Members:
    """A zip that is cut short has lost its directory, but each member has a header too."""
    import zlib

    file.seek(0)
    stream = PeekableStream.of(file)
    while len(head := stream.read(_ZIP_HEADER.size)) == _ZIP_HEADER.size:
        flags, method, size, name_size, extra_size = _ZIP_HEADER.unpack(head)
        if not head.startswith(_ZIP_MEMBER) or method not in (0, _ZIP_DEFLATED):
            break
        name = stream.read(name_size).decode(errors="surrogateescape")
        stream.read(extra_size)
        chunks = frame(stream, zlib.decompressobj(-15)) if method else stream.exactly(size)
        member = unpacked("zip", chunks)
        if not name.endswith("/"):
            yield name, member
        if member.has_raised:
            return
        member.drain()
        if flags & _ZIP_SIZES_FOLLOW:
            stream.read(max(stream.peek(28).find(_ZIP_MEMBER), 0))
    raise EOFError
