"""Files that were joined together give all the games that they give apart."""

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
CODE_PAGES = {".kif": "cp932", ".ki2": "cp932", ".csa": "cp932", ".jkf": "cp932"}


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


def pairs():
    """A TOML file holds one game, and where PGN with no tags starts is for its reader to say."""
    return [
        (first, second)
        for first, second in product(TEXTS, TEXTS)
        if {first, second} != {"later.toml"}
        and not (first.endswith(".pgn") and second == "tagless.pgn")
    ]


@pytest.mark.parametrize(("first", "second"), pairs())
def test_any_two_formats(first, second):
    texts = TEXTS[first], TEXTS[second]
    assert_joins([text.encode() for text in texts], [text.count("\n") for text in texts])


@pytest.mark.parametrize(("first", "second"), [pair for pair in pairs() if pair[0] != "game.kif"])
def test_with_no_line_end_between_them(first, second):
    assert_joins([TEXTS[first].rstrip().encode(), TEXTS[second].encode()])


@pytest.mark.parametrize("second", ["game.kif", "game.csa", "game.pgn", "game.pcn", "game.wxf"])
def test_a_last_comment_does_not_swallow_a_sure_start(second):
    assert_joins([saved("game.kif", "windows").rstrip(), TEXTS[second].encode()])


@pytest.mark.parametrize("seed", range(150))
def test_any_encodings_wherever_the_blocks_are_cut(monkeypatch, seed):
    rng = random.Random(seed)
    names = rng.choices(
        [name for name in TEXTS if name not in ("later.toml", "tagless.pgn")], k=rng.randint(2, 12)
    )
    ways = "utf-8", "utf-8-sig", "windows", "windows", "utf-16", "utf-16-be with a mark"
    monkeypatch.setattr(cutting, "BLOCK_BYTES", rng.choice([1500, 4001, 512 * 1024]))
    parts = [saved(name, rng.choice(ways)) for name in names]
    assert_joins(parts, [TEXTS[name].count("\n") for name in names])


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
def test_what_a_comment_quotes_is_no_game(quotation):
    (game,) = read(f'[Event "A"]\n\n1. e4 {{As in{quotation}}} e5 *\n'.encode())
    assert (len(game.moves), game.problems) == (2, ())


@pytest.mark.parametrize(
    "first",
    [
        '[Game "Chinese Chess"]\n\n1. Ｃ２＝５\nＨ８＋７\n',
        '[Event "A"]\n\n1. e4 e5 1-0\nSaved by: my program\n',
    ],
)
def test_the_last_lines_of_a_file_are_no_title_for_the_next(first):
    assert_joins([first.encode(), TEXTS["plain.kif"].encode()])


@pytest.mark.parametrize("first", ["game.pcn", "plain.csa", "plain.kif", "game.usi", "game.wxf"])
def test_the_second_file_may_have_a_title(first):
    assert_joins([TEXTS[first].encode(), f"Club games\n\n{TEXTS['game.pgn']}".encode()])


def test_real_files(corpus):
    suffixes = ".pgn", ".kif", ".kifu", ".ki2", ".ki2u", ".csa", ".jkf", ".wxf"
    files = [path.read_bytes() for path in sorted(corpus.glob("*/*")) if path.suffix in suffixes]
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
    bad = "先手：甲\n手合割：平手\n   1 ７五歩(77)\n".encode("cp932")
    many = saved("game.pgn", "utf-8") + b"\n"
    data = many * 1000 + saved("game.kif", "windows") + bad + saved("game.csa", "utf-16")
    (tmp_path / "all.pgn").write_bytes(data)
    done = cli("convert", "all.pgn", "-o", "out.jsonl", "--rejects", "bad.kif", "--jobs", "2")
    games = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert [len(game["moves"]) for game in games] == [7] * 1001 + [4]
    assert (tmp_path / "bad.kif").read_bytes() == bad
    assert f"line {data[: data.index(bad)].count(10) + 3}:" in done.stderr
