"""Every format as people and Windows save it gives the clean file's result."""

import io
import random
import re
from pathlib import Path

import pytest

import crossboard as cb

FIXTURES = Path(__file__).parent.parent / "fixtures"
NAMES = sorted(path.name for path in FIXTURES.glob("*.*") if path.name != "style.toml")
SAVINGS = {
    "mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be with a mark": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "empty lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


def text_of(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def read(data):
    """With no name to hint at the format."""
    games = list(cb.read(io.BytesIO(data)))
    assert [
        problem for game in games for problem in game.problems if problem.severity == "error"
    ] == []
    return games


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", NAMES)
def test_ways_of_saving(name, saving):
    assert read(SAVINGS[saving](text_of(name))) == list(cb.read(FIXTURES / name))


@pytest.mark.parametrize(
    "name", [name for name in NAMES if name.endswith((".pgn", ".wxf", ".fen"))]
)
@pytest.mark.parametrize("title", ["My games", "Club games, 2024/25", "Exported 27/01/2025"])
def test_a_title_above_the_first_game(name, title):
    assert read(f"{title}\n\n{text_of(name)}".encode()) == list(cb.read(FIXTURES / name))


@pytest.mark.parametrize(
    ("encoding", "player"),
    [
        ("cp1252", "Grünfeld"),
        ("cp1252", "Šárka’s café"),
        ("latin-1", "Peña Ibáñez"),
        ("gbk", "红方棋手"),
        ("big5", "紅方棋手"),
        ("shift_jis", "先手の棋士"),
    ],
)
@pytest.mark.parametrize("name", ["game.pgn", "game.wxf", "game.pcn"])
def test_names_in_older_encodings(name, encoding, player):
    text = re.sub("(White|Red|First) player", player, text_of(name).replace("ü", "u"))
    (game,) = read(text.encode(encoding))
    assert game.player("first")["name"] == player


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("xiangqi.pgn", "gbk"), ("game.kif", "cp932"), ("game.ki2", "cp932"), ("game.csa", "cp932")],
)
def test_moves_in_older_encodings(name, encoding):
    assert read(text_of(name).encode(encoding)) == [cb.load(FIXTURES / name)]


def test_traditional_moves_in_big5():
    (game,) = read('[Red "紅方"]\n\n1. 炮二平五 馬８進７ *\n'.encode("big5"))
    assert (game.player("first")["name"], len(game.moves)) == ("紅方", 2)


def test_joined_files_keep_their_own_encodings():
    data = text_of("game.pgn").encode("cp1252") + b"\n" + text_of("game.pgn").encode()
    assert [game.meta["location"] for game in read(data)] == ["Zürich"] * 2


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize("name", ["game.pgn", "chess960.pgn", "xiangqi.pgn", "game.wxf"])
def test_tags_in_any_case(name, case):
    text = re.sub(r"(?m)^\[?[A-Za-z]+", lambda match: case(match[0]), text_of(name))
    (game,), clean = read(text.encode()), cb.load(FIXTURES / name)
    assert (game.setup, game.moves, game.sides) == (clean.setup, clean.moves, clean.sides)
    assert (game.meta["event"], game.winner) == (clean.meta["event"], clean.winner)


@pytest.mark.parametrize(
    ("date", "started_at"),
    [
        ("2025-01-27", "2025-01-27"),
        ("2025/1/27", "2025-01-27"),
        ("2025年1月27日", "2025-01-27"),
        ("2025.01.??", "2025-01"),
        ("2025.??.??", "2025"),
        ("????.??.??", None),
        ("01/02/2025", None),
        ("2025.02.30", None),
    ],
)
def test_a_date_is_never_guessed_and_never_lost(date, started_at):
    game = cb.loads(text_of("game.pgn").replace("2025.01.27", date))
    assert game.meta.get("started_at") == started_at
    again = cb.loads(cb.dumps(game, "pgn"))
    assert again.meta.get("started_at") == started_at
    assert started_at or date in (again.tags["Date"], again.tags.get("DateText"))


def chess(name, comment="Good"):
    return f'[Event "Club"]\n[White "{name}"]\n\n1. e4 {{{comment}}} e5 *\n\n'


def warnings_of(game):
    return [(problem.code, "--encoding" in problem.message) for problem in game.problems]


GUESSES = [
    ("cp1251", "Карпов"),
    ("cp1251", "Карпов, Анатолий"),
    ("cp1251", "Іванчук, Василь"),
    ("koi8-r", "Ботвинник, Михаил"),
    ("cp866", "Смыслов, Василий"),
    ("cp1252", "Lagrève"),
    ("cp1252", "Sørensen, Bjørn"),
    ("cp1250", "Dvořák, Jiří"),
    ("cp1250", "Woźniak, Paweł"),
    ("iso8859-2", "Wiśniewski, Błażej"),
    ("cp874", "สมชาย ใจดี"),
    ("cp949", "김민준"),
    ("cp932", "前田"),
    ("gbk", "王小明 北京"),
    ("big5", "陳大文 台北"),
]


@pytest.mark.parametrize(("encoding", "name"), GUESSES)
def test_a_guess_is_right_and_says_that_it_is_one(encoding, name):
    (game,) = read(chess(name).encode(encoding))
    assert (game.player("first")["name"], warnings_of(game)) == (name, [("notation", True)])
    told = cb.loads(chess(name).encode(encoding), encoding=encoding)
    assert (told.player("first")["name"], told.problems) == (name, ())


@pytest.mark.parametrize(
    ("text", "encoding", "name"),
    [
        (chess("Müller", "Café – ½ point"), "cp1252", "Müller"),
        ('[Red "李"]\n\n1. 炮二平五 马８进７ *\n', "gbk", "李"),
        ('[Red "李"]\n\n1. 炮二平五 馬８進７ *\n', "big5", "李"),
        ("先手：森\n▲７六歩\n", "cp932", "森"),
        ("先手：森\n▲７六歩\n", "euc_jp", "森"),
        ("#KIF version=2.0\n先手：森\n1 ７六歩(77)\n", "gbk", "森"),
        ("#KIF version=2.0 encoding=UTF-8\n先手：森\n▲７六歩\n", "cp932", "森"),
        ("V2.2\nN+森\nPI\n+\n+7776FU\n", "cp932", "森"),
        (chess("Peña Ibáñez"), "cp1252", "Peña Ibáñez"),
        ('[White "Ada"]\n\n1. e4 e5 ½-½\n', "cp1252", "Ada"),
        ('[White "Таль"]\n\n1. Кf3 Кf6\n', "cp1251", "Таль"),
        ('[White "Таль"]\n\n1. Кf3 Кf6\n', "koi8-r", "Таль"),
        ('[Red "李"]\n\n1. Ｃ２＝５ Ｈ８＋７\n', "gbk", "李"),
    ],
)
def test_what_is_no_guess_gets_no_warning(text, encoding, name):
    (game,) = read(text.encode(encoding))
    assert (game.player("first")["name"], "--encoding" in str(game.problems)) == (name, False)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp1252", "Gérard Lagrève"), ("gbk", "王小明 北京"), ("cp949", "김민준")],
)
def test_csa_is_not_taken_for_shift_jis_because_it_decodes(encoding, name):
    (game,) = read(f"V2.2\nN+{name}\nPI\n+\n+7776FU\n".encode(encoding))
    assert (game.player("first")["name"], warnings_of(game)) == (name, [("notation", True)])


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_a_stray_byte_among_japanese_moves_costs_only_itself(encoding):
    (game,) = read("先手：森?\n▲７六歩\n".encode(encoding).replace(b"?", b"\x81"))
    assert (game.player("first")["name"], len(game.moves)) == ("森\ufffd", 1)
    assert "some bytes are not, and are lost" in game.problems[0].message


def test_a_stray_byte_in_western_utf8_is_warned_of():
    (game,) = read(chess("Müller", "tr?s").encode().replace(b"?", b"\xe8"))
    assert (len(game.moves), warnings_of(game)) == (2, [("notation", True)])


def test_a_game_that_is_not_in_the_told_encoding_costs_no_other():
    data = chess("Müller").encode() + chess("Müller").encode("cp1252") + chess("Ada").encode()
    games = list(cb.read(io.BytesIO(data), encoding="utf-8"))
    assert [[problem.message for problem in game.problems] for game in games] == [
        [],
        ["line 7: the text is not utf-8"],
        [],
    ]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_wide_text_that_is_nearly_all_japanese(encoding, mark):
    rng, letters = (
        random.Random(1),
        "上不」《　一のはにをミ" + "".join(map(chr, range(0x672C, 0x6771))),
    )
    comments = ["".join(rng.choices(letters, k=60)).strip() for _ in range(2000)]
    text = mark + text_of("game.ki2") + "".join(f"*{each}\n" for each in comments)
    assert read(text.encode(encoding)) == [cb.loads(text)]


def test_only_the_game_that_is_in_doubt_is_warned_of():
    games = read(
        chess("Müller").encode() + chess("Ada").encode() + chess("Карпов").encode("cp1251")
    )
    assert [len(game.problems) for game in games] == [0, 0, 1]


@pytest.mark.parametrize("seed", range(20))
def test_each_of_joined_games_has_its_own_code_page(seed):
    certain = [("utf-8", "Таль"), ("cp1252", "Grün")]
    picks = random.Random(seed).choices([*GUESSES, *certain], k=6)
    games = read(b"".join(chess(name).encode(encoding) for encoding, name in picks))
    assert [(game.player("first")["name"], len(game.moves)) for game in games] == [
        (name, 2) for _, name in picks
    ]
    assert [bool(game.problems) for game in games] == [pick in GUESSES for pick in picks]
