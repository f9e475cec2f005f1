"""Which reader a text goes to, whatever stands above it, and a mail's quoting."""

import io
from pathlib import Path

import pytest

import crossboard as cb
from crossboard.errors import RecordError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream import cutting
from crossboard.formats.stream.detection import detect

FIXTURES = Path(__file__).parent.parent / "fixtures"
NAMES = sorted(path.name for path in FIXTURES.glob("*.*") if path.name != "style.toml")
FEN = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
SFEN = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1"
TITLES = [
    "27/01/2025",
    "2025/01/27 b team",
    "1/2-1/2",
    "N-E Counties League",
    "N+1 games",
    "V2",
    "PI day",
    "P1 - P2",
    "+1200 rated",
    "startpos notes",
    "Position of the week",
    "[Club games]",
    "[1] Openings",
    "{draft}",
    '"Best" games',
    "1. Round one",
    "1. e4 openings to learn",
    "home/ada/games",
    "w/d/l",
    "Format notes",
    "第1局",
    "▲甲 △乙",
    "> Thanks",
]


def read(text):
    return list(cb.read(io.BytesIO(text.encode())))


def text_of(name):
    return (FIXTURES / name).read_text("utf-8")


@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("name", ["game.pgn", "game.kif", "game.csa", "game.wxf", "game.usi"])
@pytest.mark.parametrize("is_named", [False, True])
def test_no_title_decides_the_format(name, title, is_named):
    head = f"{title}\n\n{text_of(name)}".encode()
    assert detect(head, name * is_named, None) == name[-3:]
    assert len(list(cutting.blocks(io.BytesIO(head), name * is_named, ReadOptions()))) == 1


@pytest.mark.parametrize(
    ("text", "name", "reader"),
    [
        ("1. e4 e5 2. Nf3 Nc6\n1/2-1/2\n", "", "pgn"),
        ("[White “Ada”]\n", "", "pgn"),
        ("[White 'Ada']\n", "", "pgn"),
        ('[White\xa0"Ada"]\n', "", "pgn"),
        ("[White Ada]\n[Black Ben]\n", "", "pgn"),
        ("1. Sf3 Sf6 2. Lg5\n", "", "pgn"),
        ("1. Кf3 Кf6\n", "", "pgn"),
        ("1. ♘f3 ♞f6\n", "", "pgn"),
        ("Opening: 1. Nf3 Nf6\n", "", "pgn"),
        ("e4 e5 Nf3", "", "pgn"),
        ('{"Best" by test} 1. e4 e5 *\n', "", "pgn"),
        (f"{FEN}\n1. Rh8+ Ke7\n", "a.txt", "pgn"),
        (f"{FEN}\n\n1. Rh8+ Ke7\n", "a.fen", "pgn"),
        (f"{FEN} 1. Rh8+ Ke7\n", "", "pgn"),
        (f"{FEN} Rh8+ Ke7\n", "", "pgn"),
        (f"{FEN}\nh1h8 e8e7\n", "", "pgn"),
        (f"{FEN} moves h1h8 e8e7\n", "", "pgn"),
        (f"{FEN.replace(' w ', ' b ')}\n1... Ke7\n", "", "pgn"),
        (f"{SFEN} moves 7g7f\n", "", "usi"),
        (f"{SFEN} 7g7f 3c3d", "a.sfen", "usi"),
        (f"{SFEN}\n7g7f 3c3d\n", "", "usi"),
        (f"{SFEN}\n{SFEN}\n", "", "fen"),
        (f"{FEN}\n{FEN}\n", "a.pgn", "fen"),
        (f"{FEN}\nb3k3/8/8/8/8/8/8/4K3 w - - 0 1\n", "", "fen"),
        (f'{FEN[:-4]} bm Rh8+; c0 "1. Rh8+";\n', "", "fen"),
        (f"{FEN[:-4]} am e4;\n", "", "fen"),
        ("1. C2.5 H8+7\n2. H2+3 R9.8\n", "a.wxf", "wxf"),
        ("1. C2.5 H8+7\n2. H2+3 R9.8\n", "", "pgn"),
        ("1. 炮二平五 马８进７\n", "", "pgn"),
        ("初手から ▲７六歩 △３四歩\n", "", "ki2"),
        ("1. e4 e5 2. Ke3\n", "a.kif", "pgn"),
        ("V2.2\nN+Aoki\n", "", "csa"),
        ("nonsense\n", "a.csa", "csa"),
    ],
)
def test_where_a_text_goes(text, name, reader):
    assert detect(text.encode(), name, None) == reader
    blocks = cutting.blocks(io.BytesIO(text.encode()), name, ReadOptions())
    assert [block.reader for block in blocks] == [reader]


@pytest.mark.parametrize("text", ["27/01/2025\n", "1. Buy milk\n2. Rest\n", "and/or/both\n"])
def test_prose_is_no_game(text):
    with pytest.raises(RecordError, match="--from"):
        detect(text.encode(), "", None)


@pytest.mark.parametrize("mark", ["> ", ">", ">> ", "> > "])
@pytest.mark.parametrize("name", NAMES)
def test_a_quoted_game_is_read_with_a_warning(name, mark):
    clean = read(text_of(name))
    games = read("".join(mark + line for line in text_of(name).splitlines(keepends=True)))
    assert [(game.to_dict(), game.line) for game in games] == [(g.to_dict(), g.line) for g in clean]
    assert [[p.code for p in game.problems] for game in games] == [
        [*(p.code for p in game.problems), "notation"] for game in clean
    ]


@pytest.mark.parametrize("name", [name for name in NAMES if name != "later.toml"])
def test_a_mails_own_words_above_the_game(name):
    quoted = "".join(f"> {line}\r\n" for line in text_of(name).splitlines())
    games = read(f"Hello Ben,\r\n\r\nOn Monday, Ada wrote:\r\n{quoted}")
    assert [game.moves for game in games] == [game.moves for game in read(text_of(name))]


def test_only_the_quoted_games_are_warned_of_wherever_the_cuts_fall(monkeypatch):
    monkeypatch.setattr(cutting, "BLOCK_BYTES", 301)
    game = '[Event "A"]\n[Site "B"]\n\n1. e4 e5\n2. d4 *\n\n'
    quoted = "".join(f"> {line}\n" for line in game.splitlines())
    games = read(game * 20 + quoted * 20 + game * 20)
    assert [len(game.problems) for game in games] == [0] * 20 + [1] * 20 + [0] * 20
    assert [(game.line, len(game.moves)) for game in games] == [(1 + 6 * n, 3) for n in range(60)]
