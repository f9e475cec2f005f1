"""Joined files of one format give all their games, and a second format is an error."""

import io
import json
import random
from itertools import product
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.formats.stream import cutting

FIXTURES = Path(__file__).parent.parent / "fixtures"
TEXTS = {
    **{
        path.name: path.read_text("utf-8")
        for path in sorted(FIXTURES.glob("*.*"))
        if path.name not in ("style.toml", "chess960.pgn", "crazyhouse.pgn", "playok.pgn")
    },
    "tagless.pgn": "1. d4 d5 2. c4 e6\n3. Nc3 Nf6 1/2-1/2\n",
    "plain.kif": "先手：山本\n後手：森\n   1 ７六歩(77)\n   2 ３四歩(33)\nまで2手で後手の勝ち\n",
    "plain.csa": "V2.2\nN+Aoki\nN-Mori\nPI\n+\n+7776FU\nT3\n%TORYO\n",
}
CHINESE = "xiangqi.pgn", "game.dhtmlxq"
CODE_PAGES = {".kif": "cp932", ".ki2": "cp932", ".csa": "cp932", ".jkf": "cp932", ".gib": "cp949"}


def saved(name, encoding):
    legacy = "gbk" if name in CHINESE else CODE_PAGES.get(Path(name).suffix, "cp1252")
    if encoding == "utf-16-be with a mark":
        return f"\ufeff{TEXTS[name]}".encode("utf-16-be")
    if encoding == "windows":
        return TEXTS[name].replace("\n", "\r\n").encode(legacy)
    return TEXTS[name].encode(encoding)


def read(data):
    return list(cb.read(io.BytesIO(data)))


def summary(games):
    return [(game.to_dict(), [p.code for p in game.problems]) for game in games]


def assert_joins(parts, lines=None):
    apart = [read(part) for part in parts]
    games = read(b"".join(parts))
    assert summary(games) == summary(game for each in apart for game in each)
    if lines:
        expected = [game.line + sum(lines[:i]) for i, each in enumerate(apart) for game in each]
        assert [game.line for game in games] == expected


def format_of(name):
    suffix = Path(name).suffix[1:]
    return {"pcn": "json", "jkf": "json", "ki2": "kif"}.get(suffix, suffix)


def is_one_format(first, second):
    """JSON Lines may follow other JSON, but other JSON is not one record a line."""
    formats = format_of(first), format_of(second)
    return formats[0] == formats[1] or formats == ("json", "jsonl")


# A TOML file holds one game, and where PGN with no tags starts is for its reader to say.
ALIKE = [
    (first, second)
    for first, second in product(TEXTS, TEXTS)
    if is_one_format(first, second) and second not in ("later.toml", "tagless.pgn")
]
UNLIKE = [pair for pair in product(TEXTS, TEXTS) if not is_one_format(*pair)]


def second_formats(games):
    return [game.line for game in games if "only one format" in str(game.problems)]


@pytest.mark.parametrize(("first", "second"), ALIKE)
def test_two_files_of_one_format(first, second):
    texts = TEXTS[first], TEXTS[second]
    assert_joins([text.encode() for text in texts], [text.count("\n") for text in texts])


@pytest.mark.parametrize(("first", "second"), [each for each in ALIKE if each[0] != "game.kif"])
def test_two_files_of_one_format_with_no_line_end_between_them(first, second):
    assert_joins([TEXTS[first].rstrip().encode(), TEXTS[second].encode()])


@pytest.mark.parametrize("second", ["game.kif", "game.ki2"])
def test_a_last_comment_does_not_swallow_a_sure_start(second):
    assert_joins([saved("game.kif", "windows").rstrip(), TEXTS[second].encode()])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "windows"])
@pytest.mark.parametrize(("first", "second"), UNLIKE)
def test_a_second_format_is_one_error_that_names_its_line(first, second, encoding):
    *games, error = read(saved(first, encoding) + saved(second, encoding))
    assert summary(games) == summary(read(saved(first, encoding)))
    line = TEXTS[first].count("\n") + 1
    assert second_formats([error]) == [line]
    assert error.problems[0].message.startswith(f"line {line}: ")
    assert not cb.check(error).valid


@pytest.mark.parametrize(("first", "second"), sorted({*UNLIKE} - {("game.kif", "game.usi")}))
def test_a_second_format_with_no_line_end_before_it_is_an_error(first, second):
    """The KIF ends in a comment, and a comment may quote one line of USI."""
    games = read((TEXTS[first].rstrip() + TEXTS[second]).encode())
    assert not all(cb.check(game).valid for game in games)


@pytest.mark.parametrize("second", ["game.pgn", "game.kif", "game.csa", "game.pcn", "game.usi"])
@pytest.mark.parametrize("own", ["game.pgn", "game.kif", "game.csa", "games.jsonl", "game.wxf"])
def test_the_games_after_a_second_format_are_read(own, second):
    data = (TEXTS[own] + TEXTS[second] + TEXTS[own]).encode()
    games, apart = read(data), read(TEXTS[own].encode())
    if own != second:
        assert second_formats([games.pop(len(apart))]) == [TEXTS[own].count("\n") + 1]
    assert summary(games) == summary(apart * (3 if own == second else 2))


@pytest.mark.parametrize("name", ["game.pgn", "game.kif", "game.csa", "game.usi", "game.pcn"])
@pytest.mark.parametrize(
    "encodings", [("utf-8", "utf-16"), ("utf-16", "utf-8"), ("utf-16", "utf-16-be with a mark")]
)
def test_utf16_joined_to_another_encoding_is_an_error(name, encodings):
    games = read(b"".join(saved(name, encoding) for encoding in encodings))
    assert "utf-16" in cb.check(games[-1]).errors[0].message.lower()


@pytest.mark.parametrize("seed", range(100))
def test_one_format_in_any_encodings_wherever_the_blocks_are_cut(monkeypatch, seed):
    rng = random.Random(seed)
    format = rng.choice(["pgn", "kif", "csa", "json", "wxf", "dhtmlxq", "usi", "fen"])
    alike = [name for name in TEXTS if format_of(name) == format and name != "tagless.pgn"]
    names = rng.choices(alike, k=rng.randint(2, 12))
    ways = rng.choice([["utf-16"], *[["utf-8", "utf-8-sig", "windows", "windows"]] * 4])
    monkeypatch.setattr(cutting, "BLOCK_BYTES", rng.choice([1500, 4001, 512 * 1024]))
    parts = [saved(name, rng.choice(ways)) for name in names]
    assert_joins(parts, [TEXTS[name].count("\n") for name in names])


def test_kif_in_all_of_its_encodings():
    assert_joins([TEXTS["plain.kif"].encode(each) for each in ("cp932", "euc_jp", "utf-8") * 2])


@pytest.mark.parametrize(
    "quotation",
    [
        "\n+7776FU\n-3334FU\n",
        "\n4k3/8/8/8/8/8/8/4K2R w K - 0 1\n",
        "\nposition startpos moves 7g7f\n",
        "\n▲７六歩 △３四歩\n",
        "\n> 1. d4 d5\n",
    ],
)
@pytest.mark.parametrize("ending", ["*", "* {The end}"])
def test_what_a_comment_quotes_is_no_game(quotation, ending):
    (game,) = read(f'[Event "A"]\n\n1. e4 {{As in{quotation}}} e5 {ending}\n'.encode())
    assert (len(game.moves), game.problems) == (2, ())


@pytest.mark.parametrize("suffixes", [".pgn", ".kif .kifu .ki2 .ki2u", ".csa", ".jkf", ".wxf"])
def test_real_files(corpus, suffixes):
    paths = [path for path in sorted(corpus.glob("*/*")) if path.suffix in suffixes.split()]
    files = map(Path.read_bytes, paths)
    # One that has no tags would run on from the PGN before it.
    parts = [
        data.rstrip(b"\x1a") + b"\n"
        for data in files
        if b"[" in data[:99] or b"\n1." not in b"\n" + data
    ]
    random.Random(1).shuffle(parts)
    apart = [game for part in parts for game in read(part)]
    assert [(game.moves, game.sides) for game in read(b"".join(parts))] == [
        (game.moves, game.sides) for game in apart
    ]


def test_workers_and_rejects_past_the_first_block(cli, tmp_path):
    other = saved("game.kif", "windows")
    many = (saved("game.pgn", "utf-8") + b"\n") * 2000
    (tmp_path / "all.pgn").write_bytes(many + other + many)
    done = cli("convert", "all.pgn", "-o", "out.jsonl", "--rejects", "bad.txt", "--jobs", "2")
    games = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert [len(game["moves"]) for game in games] == [7] * 4000
    assert (done.returncode, (tmp_path / "bad.txt").read_bytes()) == (1, other)
    assert f"line {many.count(10) + 1}: KIF starts here" in done.stderr
