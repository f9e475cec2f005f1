"""The members of tar, zip and 7z archives, in the order in which they are stored."""

from collections.abc import Iterator
from typing import IO, TYPE_CHECKING, Self, cast

from crossboard.archive.input.streams import PeekableStream, chunks_of, unpacked, unpacking
from crossboard.errors import RecordError, TooLargeError

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

Members = Iterator[tuple[str, PeekableStream]]
"""Each member must be read, if at all, before the next is asked for."""

_TAR_BLOCK = 512
# Deflate reaches about 1,030. zipfile unpacks bzip2 and LZMA with no limit on memory.
_HIGHEST_ZIP_RATIO = 2000


def members(stream: PeekableStream) -> Members | None:
    """Gives None if the stream is no archive."""
    head = stream.peek(_TAR_BLOCK)
    if head.startswith((b"PK\3\4", b"PK\5\6")):
        return _zip_members(stream)
    if head.startswith(b"7z\xbc\xaf\x27\x1c"):
        from crossboard.archive.input import seven_zip

        return seven_zip.members(stream)
    return _tar_members(stream) if head.startswith((b"ustar\0", b"ustar  \0"), 257) else None


def _tar_members(stream: PeekableStream) -> Members:
    import tarfile

    class CheckedHeader(tarfile.TarInfo):
        """tarfile would pass over a broken header, and so over its member, in silence."""

        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
            try:
                return super().fromtarfile(archive)
            except (tarfile.InvalidHeaderError, tarfile.TruncatedHeaderError) as error:  # type: ignore[attr-defined]
                raise ValueError(error) from None

    file, end = cast(IO[bytes], stream), 0
    with unpacking("tar"):
        archive = tarfile.open(None, "r|", file, tarinfo=CheckedHeader, ignore_zeros=True)  # noqa: SIM115
        while header := archive.next():
            # Memory must not grow with the number of members.
            archive.members.clear()  # type: ignore[attr-defined]
            end = archive.offset
            if header.isfile() and (content := archive.extractfile(header)):
                yield header.name, (member := unpacked("tar", chunks_of(content)))
                if member.has_raised:
                    return
        if archive.offset == end:  # A whole archive ends with blocks of zeros.
            raise EOFError


def _zip_members(stream: PeekableStream) -> Members:
    from zipfile import ZipFile, is_zipfile

    with stream.as_file() as file, unpacking("zip"):
        entries = (archive := ZipFile(file)).infolist() if is_zipfile(file) else None
        # The directory that is found in a zip that is cut short may be that of a zip within it.
        if entries is None or min((entry.header_offset for entry in entries), default=0):
            raise RecordError("the zip data is cut short, so its list of files is lost")
        for entry in entries:
            if not entry.is_dir():
                yield entry.filename, unpacked("zip", _zip_chunks(archive, entry))


def _zip_chunks(archive: "ZipFile", entry: "ZipInfo") -> Iterator[bytes]:
    if entry.flag_bits & 1:
        raise RecordError("the file needs a password; unpack the archive first")
    if entry.file_size > _HIGHEST_ZIP_RATIO * entry.compress_size:
        limit = f"the limit of {_HIGHEST_ZIP_RATIO:,} to 1"
        raise TooLargeError(f"the file is packed past {limit}; unpack the archive first")
    with archive.open(entry) as file:
        yield from chunks_of(file)
