import gzip
import io
import struct
import sys
import threading
import tracemalloc
import zipfile
import zlib

import pytest
import zstandard
from archive.samples import COMPRESSORS, codes, jsonl, pgn, seven_zip_of, tar_of, zip_of

import crossboard as cb
from crossboard.formats.stream import cutting

PACKERS = {
    "tar": tar_of,
    "tar.gz": lambda files: gzip.compress(tar_of(files)),
    "tar.zst": lambda files: zstandard.compress(tar_of(files)),
    "zip": zip_of,
    "stored.zip": lambda files: zip_of(files, zipfile.ZIP_STORED),
    "7z": seven_zip_of,
}


class Pipe(io.RawIOBase):
    """It cannot seek, and gives little at a time."""

    def __init__(self, data):
        self._data = io.BytesIO(data)

    def read(self, size):
        return self._data.read(min(size, 100))


def read(data):
    return list(cb.read(io.BytesIO(data)))


def places(games):
    return [(game.source, game.index) for game in games]


@pytest.mark.parametrize("kind", COMPRESSORS)
def test_every_frame_is_read_whatever_the_name(tmp_path, kind):
    path = tmp_path / "misnamed.txt"
    path.write_bytes(COMPRESSORS[kind](jsonl(3)) * 2 + bytes(8))
    assert list(cb.read(path)) == read(jsonl(3) * 2)


def test_zstd_with_skippable_frames_and_the_longest_window():
    parameters = zstandard.ZstdCompressionParameters(window_log=31)
    compressor = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    frame = compressor.compress(jsonl(3)) + compressor.flush()
    assert zstandard.get_frame_parameters(frame).window_size == 2**31
    skippable = struct.pack("<III", 0x184D2A50, 4, len(frame))
    assert codes(read((skippable + frame) * 2)) == [None] * 6


@pytest.mark.parametrize("kind", COMPRESSORS)
@pytest.mark.parametrize("damage", [lambda frame: frame[:12], lambda frame: b"junk" + frame])
def test_a_broken_frame_follows_the_whole_games(kind, damage):
    frame = COMPRESSORS[kind](jsonl(3))
    assert codes(read(frame + damage(frame))) == [None] * 3 + ["syntax"]


def test_a_gzip_cut_anywhere_gives_every_game_that_it_still_has():
    packed = gzip.compress(jsonl(40))
    for length in [*range(2, len(packed), 211), len(packed) - 1]:
        whole = zlib.decompressobj(31).decompress(packed[:length]).count(b"}\n")
        assert codes(read(packed[:length])) == [None] * whole + ["syntax"]


def test_a_zstd_without_its_last_byte_is_an_error():
    packed = zstandard.ZstdCompressor(write_checksum=True).compress(pgn(3))
    assert codes(read(packed[:-1])) == [None] * 3 + ["syntax"]


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_s_other_methods_are_read_and_checked(method):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        archive.writestr("a.pgn", pgn(300))
    assert codes(read(packed.getvalue())) == [None] * 300
    checksum = zlib.crc32(pgn(300)).to_bytes(4, "little")
    assert codes(read(packed.getvalue().replace(checksum, bytes(4))))[-1] == "syntax"


@pytest.mark.parametrize("kind", PACKERS)
def test_members_are_named_and_counted_apart(tmp_path, kind):
    files = {
        "in/a.pgn": pgn(2),
        "README.md": pgn(1),
        "__MACOSX/._a.pgn": b"\0\5",
        "b.jsonl.gz": gzip.compress(jsonl(1)),
        "c.zip": zip_of({"d.txt": pgn(1)}),
    }
    path = tmp_path / "pack"
    path.write_bytes(PACKERS[kind](files))
    expected = [("in/a.pgn", 0), ("in/a.pgn", 1), ("b.jsonl.gz", 0), ("c.zip/d.txt", 0)]
    assert places(cb.read(Pipe(path.read_bytes()))) == expected
    assert places(cb.read(path)) == [(f"{path}/{name}", index) for name, index in expected]
    assert codes(cb.read(path)) == [None] * 4


@pytest.mark.parametrize("kind", ["tar", "tar.gz"])
def test_a_tar_cut_anywhere_ends_with_one_error(kind):
    packed = PACKERS[kind]({"a.jsonl": jsonl(90), "README": pgn(3), "b.jsonl": jsonl(90)})
    counts, end = [], len(packed.rstrip(b"\0"))
    for length in [*range(1024, end, 1536 if kind == "tar" else 199), end - 1]:
        *whole, last = codes(read(packed[:length]))
        assert (any(whole), last) == (False, "syntax"), length
        counts.append(len(whole))
    assert counts == sorted(counts)
    assert counts[-1] > 90


def test_a_tar_cut_between_members_or_with_a_broken_header_is_an_error():
    packed = tar_of({"a.pgn": pgn(2), "b.pgn": pgn(1)})
    second = packed.index(b"b.pgn")
    for damaged in packed[:second], packed[: second + 99], packed.replace(b"b.pgn", b"c.pgn"):
        assert codes(read(damaged)) == [None, None, "syntax"]


def test_joined_tars_are_all_read():
    assert codes(read(tar_of({"a.pgn": pgn(2)}) * 2)) == [None] * 4


@pytest.mark.parametrize("kind", ["zip", "stored.zip"])
def test_a_zip_cut_anywhere_is_one_error_even_if_it_holds_a_zip(kind):
    packed = PACKERS[kind]({"a.jsonl": jsonl(9), "b.zip": zip_of({"c.pgn": pgn(1)})})
    for length in [*range(600, len(packed), 37), len(packed) - 1]:
        assert codes(read(packed[:length])) == ["syntax"], length


def test_a_7z_that_cannot_be_opened_gets_a_verdict():
    assert codes(read(seven_zip_of({"a.pgn": pgn(3)})[:-20])) == ["syntax"]
    (game,) = read(seven_zip_of({"a.pgn": pgn(3)}, password="secret"))
    assert "password" in game.problems[0].message


def test_leaving_a_7z_early_stops_its_thread():
    before = set(threading.enumerate())
    games = cb.read(io.BytesIO(seven_zip_of({f"{n}.pgn": pgn(1) for n in range(40)})))
    next(games)
    (thread,) = set(threading.enumerate()) - before
    del games
    thread.join(30)
    assert not thread.is_alive()


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    packed = seven_zip_of({"a.pgn": pgn(1)})
    monkeypatch.setitem(sys.modules, "py7zr", None)
    with pytest.raises(cb.MissingExtraError, match=r"crossboard\[7z\]"):
        read(packed)


def test_packing_without_end_is_too_large():
    data = pgn(1)
    for _ in range(20):
        data = gzip.compress(data)
    assert codes(read(data)) == ["too-large"]


@pytest.mark.parametrize("kind", ["gz", "zst"])
def test_a_line_of_gigabytes_is_too_large_in_little_memory(monkeypatch, kind):
    monkeypatch.setattr(cutting, "MAX_BLOCK_BYTES", 2**24)
    bomb = COMPRESSORS[kind](b"a" * 2**24) * 256
    tracemalloc.start()
    try:
        assert codes(read(bomb)) == ["too-large"]
        assert tracemalloc.get_traced_memory()[1] < 200 * 2**20
    finally:
        tracemalloc.stop()


def test_a_folder_is_read_in_order_without_what_is_no_game(tmp_path):
    files = {
        "b/no-suffix": pgn(1),
        "b/wide.txt": pgn(1).decode().encode("utf-16"),
        "a.pgn": pgn(1),
        "broken.pcn": b"{",
        "c.json": jsonl(1),
        "README": b"1. Unpack it\n",
        "notes.txt": b"Nothing here\n",
        "package.json": b'{"name": "site"}',
        "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\r",
        ".git/d.pgn": pgn(1),
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "b" / "circle").symlink_to(tmp_path)
    (tmp_path / "broken-link.pgn").symlink_to("nowhere")
    games = list(cb.read(tmp_path))
    names = [game.source.removeprefix(f"{tmp_path}/") for game in games]
    assert list(zip(names, codes(games), strict=True)) == [
        ("a.pgn", None),
        ("b/no-suffix", None),
        ("b/wide.txt", None),
        ("broken-link.pgn", "io"),
        ("broken.pcn", "syntax"),
        ("c.json", None),
    ]


def test_the_path_that_was_asked_for_raises(tmp_path):
    with pytest.raises(FileNotFoundError):
        cb.load(tmp_path / "missing.pgn")
    with pytest.raises(TypeError, match="binary"):
        cb.load(io.StringIO("1. e4"))
