import io
import re

import pytest
from archive.samples import codes, game_text, jsonl, pgn

from crossboard.errors import RecordError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream import cutting, reading
from crossboard.formats.stream.reading import read_stream

TAG_IN_A_COMMENT = b'[Event "A"]\n\n1. e4 {see\n[Event "B"]\n} e5 *\n\n'
TEXTS = {
    "jsonl": lambda: jsonl(30),
    "pcn": lambda: b"".join(game_text(seed, "pcn") for seed in range(30)),
    "array": lambda: b"[" + b",".join(jsonl(30).splitlines()) + b"]",
    "arrays": lambda: (b"[" + b",".join(jsonl(10).splitlines()) + b"]") * 3,
    "kif with no version": lambda: re.sub(rb"#.*\n", b"", TEXTS["kif"]()),
    "pgn": lambda: pgn(30),
    "pgn with a tag in a comment": lambda: TAG_IN_A_COMMENT * 30,
    "pgn with no empty lines": lambda: pgn(30).replace(b"\n\n", b"\n"),
    "pgn with CRLF": lambda: pgn(30).replace(b"\n", b"\r\n"),
    "pgn with CR": lambda: pgn(30).replace(b"\n", b"\r"),
    "pgn in UTF-16": lambda: pgn(30).decode().encode("utf-16"),
    "pgn in Latin-1": lambda: pgn(30).replace(b"\n\n", b"\n").replace(b"Game", b"Op\xe9ra"),
    "kif": lambda: b"\n".join(game_text(seed, "kif", "shogi") for seed in range(30)),
    "kif in Shift_JIS": lambda: TEXTS["kif"]().decode().encode("cp932"),
    "csa": lambda: b"/\n".join(game_text(seed, "csa", "shogi") for seed in range(30)),
}


class Breaking(io.BytesIO):
    def read(self, size):
        if data := super().read(size):
            return data
        raise RecordError("it breaks")


def read(data, kind=io.BytesIO, name="", **options):
    return list(read_stream(kind(data), name, ReadOptions(**options)))


@pytest.mark.parametrize("size", [1500, 4001])
@pytest.mark.parametrize("name", TEXTS)
def test_where_the_cuts_fall_changes_nothing(monkeypatch, name, size):
    data = TEXTS[name]()
    whole = read(data)
    monkeypatch.setattr(cutting, "BLOCK_BYTES", size // 4 if "comment" in name else size)
    assert len(list(cutting.blocks(io.BytesIO(data), "", ReadOptions()))) > 1
    assert [(game, game.line) for game in read(data)] == [(game, game.line) for game in whole]
    assert codes(whole) == [None] * 30


@pytest.mark.parametrize("to", ["jsonl", "pcn", "pgn"])
def test_a_break_anywhere_keeps_the_whole_games(to):
    two = game_text(0, to) + b"\n" + game_text(1, to)
    third = b"\n" + game_text(2, to)
    for length in [*range(12), *range(12, len(third) - 3, 37)]:
        assert codes(read(two + third[:length], Breaking)) == [None, None, "syntax"], length


def test_a_byte_order_mark_in_the_encodings_name_moves_no_cut(monkeypatch):
    monkeypatch.setattr(cutting, "BLOCK_BYTES", 1500)
    assert codes(read(b"\xef\xbb\xbf" + TEXTS["pcn"](), encoding="utf-8-sig")) == [None] * 30


def test_the_game_after_one_that_is_too_large_is_read(monkeypatch):
    monkeypatch.setattr(reading, "MAX_GAME_BYTES", 2**20)
    comment = b'[Event "Long"]\n\n1. e4 {' + (b"word " * 20 + b"\n") * 30_000
    games = read(pgn(1) + b"\n" + comment + b"\n" + pgn(1))
    assert codes(games) == [None, "too-large", None]
    assert games[2].line == pgn(1).count(b"\n") + comment.count(b"\n") + 3


@pytest.mark.parametrize("name", ["", "a.pgn", "a.jsonl", "a.pcn"])
def test_an_endless_line_is_one_game_that_is_too_large(monkeypatch, name):
    monkeypatch.setattr(cutting, "MAX_BLOCK_BYTES", 2**21)
    assert codes(read(b"a" * 2**23, name=name)) == ["too-large"]


@pytest.mark.parametrize("data", [b"", b" \n", b"\xef\xbb\xbf", b"hello\n" * 200_000], ids=len)
def test_a_text_with_no_game_gets_one_verdict(data):
    (block,) = cutting.blocks(io.BytesIO(data), "", ReadOptions())
    assert (block.is_first, block.is_last, block.problem.code) == (True, True, "syntax")
