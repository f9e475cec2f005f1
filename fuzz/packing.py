"""Compressed files and archives with a few wrong bytes."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from unittest.mock import patch

import py7zr
import zstandard

import crossboard as cb

_GAME = (Path(__file__).parent.parent / "tests" / "fixtures" / "game.pgn").read_bytes()


def _tar(data: bytes, format: int) -> bytes:
    with tarfile.open(fileobj=(file := BytesIO()), mode="w", format=format) as archive:
        header = tarfile.TarInfo("長い/" * 20 + "a.pgn")
        header.size = len(data)
        archive.addfile(header, BytesIO(data))
    return file.getvalue().rstrip(b"\0") + bytes(1536)


def _zip(data: bytes, method: int) -> bytes:
    with zipfile.ZipFile(file := BytesIO(), "w") as archive:
        for name in "a.pgn", "b.pgn":
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return file.getvalue()


def _seven_zip(data: bytes) -> bytes:
    file = BytesIO()
    # It would store the time, and no input would repeat.
    with patch("time.time", return_value=0), py7zr.SevenZipFile(file, "w") as archive:
        archive.writestr(data, "a.pgn")
    return file.getvalue()


@cache
def _samples() -> list[bytes]:
    methods = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA
    tars = [_tar(_GAME, format) for format in (tarfile.GNU_FORMAT, tarfile.PAX_FORMAT)]
    packers = bz2.compress, lzma.compress, zstandard.compress, _seven_zip
    return [
        *(pack(_GAME) for pack in packers),
        *(gzip.compress(data, mtime=0) for data in (_GAME, *tars)),
        *(_zip(data, method) for method in methods for data in (_GAME, tars[0])),
        *tars,
    ]


def packed_file(rng: Random, path: Path) -> None:
    data = bytearray(rng.choice(_samples()))
    for _ in range(rng.randint(1, 3)):
        # Headers and directories are at the two ends.
        at = rng.choice([rng.randint(-120, 120), rng.randint(0, len(data))])
        new = rng.choice([rng.randbytes(1), b"\0", b"\xff\xff\xff\xff", b""])
        data[at : at + rng.choice([len(new)] * 8 + [1, len(data)])] = new
    path.write_bytes(data)
    reports = list(cb.check_all(path, jobs=1))
    assert reports or b"pgn" in data, "a damaged file gives no verdict at all"
