"""Past a limit the verdict is `too-large`, and getting it takes less than 1 GiB of memory."""

import gzip
import json
import zipfile

import pytest

resource = pytest.importorskip("resource")

MIB = 2**20
DIGITS = "9" * 5000
CHESS = "+rnbq+kbn+r/pppppppp/8/8/8/8/PPPPPPPP/+RNBQ+KBN+R / C/c"
PCN = f'{{"setup": "{CHESS}", '
LATER = f'{{"setup": {{"feen": "{CHESS}"}}, '
TOML = f'[setup]\nfeen = "{CHESS}"\n'
JKF = '{"header": {}, "moves": [{}, '
PGN = '[Event "?"]\n\n'
GIB = '[초차림 "마상상마"]\n[한차림 "마상상마"]\n\n'
WXF = "FORMAT WXF\nSTART{\n"
KIF = "手合割：平手\n手数----指手---------消費時間--\n"
KI2 = "手合割：平手\n▲７六歩 "
CSA = "V2.2\nPI\n+\n"
KNIGHTS = "g1-f3", "g8-f6", "f3-g1", "f6-g8"
KINGS = (59, 58), (51, 52), (58, 59), (52, 51)
WIDE_BOARD = "/".join(["300"] * 300)


def plies(words, between=" "):
    """One more than a game may have. A # is the ply's number."""
    return between.join(words[n % 4].replace("#", str(n + 1)) for n in range(100_001))


def jkf_move(origin, target):
    squares = ({"x": each // 10, "y": each % 10} for each in (origin, target))
    return json.dumps({"move": {"piece": "OU", **dict(zip(("from", "to"), squares, strict=True))}})


CASES = {
    "brackets.json": lambda: "[" * 10**6,
    "brackets.pcn": lambda: PCN + '"meta": ' + "[" * 10**6,
    "closed-brackets.pcn": lambda: PCN + '"meta": {"a": ' + "[" * 10**6 + "]" * 10**6 + "}}",
    "brackets.jsonl": lambda: PCN + '"meta": ' + '{"a":' * 10**6,
    "brackets.jkf": lambda: JKF + "[" * 10**6,
    "brackets.toml": lambda: TOML + "a = " + "[" * 10**6,
    "dotted-keys.toml": lambda: TOML + "a." * 10**6 + "a = 1",
    "tables.toml": lambda: TOML + "".join(f"[a{number}]\n" for number in range(10**6)),
    "brackets.pgn": lambda: PGN + "1. e4 " + "(" * 10**6,
    "brackets.wxf": lambda: WXF + "1. C2.5 " + "(" * 10**6 + " }END",
    "variations.pgn": lambda: PGN + "1. e4 " + "( 1. d4 " * 100_000,
    "variations.json": lambda: LATER + '"plies": [{"pmn": "e2-e4", "variations": [{' * 100_000,
    "variations.jkf": lambda: JKF + '{"forks": [[' * 100_000,
    "variations.kif": lambda: KIF + "1 ７六歩(77)\n" + "変化：1手\n1 ２六歩(27)\n" * 100_000,
    "variations.ki2": lambda: KI2 + "\n" + "変化：1手\n▲２六歩\n" * 100_000,
    "comment.pgn": lambda: PGN + "1. e4 {" + "some words\n" * 4 * MIB,
    "comment.gib": lambda: GIB + "1. 79졸78 {" + "x" * 40 * MIB,
    "comment.wxf": lambda: WXF + "1. C2.5 {" + "x" * 40 * MIB,
    "comment.pcn": lambda: PCN + '"meta": {"comment": "' + "x" * 40 * MIB,
    "comment.jsonl": lambda: PCN + '"meta": {"comment": "' + "x" * 40 * MIB,
    "comment.toml": lambda: TOML + 'a = """' + "x" * 40 * MIB,
    "comment.kif": lambda: KIF + "*" + "x" * 40 * MIB,
    "comment.ki2": lambda: KI2 + "\n*" + "x" * 40 * MIB,
    "comment.csa": lambda: CSA + "'" + "x" * 40 * MIB,
    "lines.kif": lambda: KIF + "1 ７六歩(77)\n" + "*\n" * 600_000,
    "lines.csa": lambda: CSA + "+7776FU\n" + "T1\n" * 600_000,
    "glyphs.pgn": lambda: PGN + "1. e4 " + "$1 " * 600_000,
    "statements.csa": lambda: CSA + "+7776FU" + ",T1" * 600_000,
    "line.usi": lambda: "position startpos moves " + "x" * 40 * MIB,
    "line.fen": lambda: "8/" * 20 * MIB,
    "seconds.pcn": lambda: PCN + f'"moves": [["e2-e4", {DIGITS}]]}}',
    "number.pcn": lambda: PCN + f'"meta": {{"round": {DIGITS}}}}}',
    "square.pcn": lambda: PCN + f'"moves": [["e2-e{DIGITS}", 0]]}}',
    "number.json": lambda: LATER + f'"plies": [{{"pmn": "e2-e4", "elapsed_ms": {DIGITS}}}]}}',
    "number.toml": lambda: TOML + f"[meta]\na = {DIGITS}",
    "number.jkf": lambda: JKF + f'{{"time": {{"now": {{"m": {DIGITS}}}}}}}]}}',
    "number.pgn": lambda: PGN + f"1. e4 ${DIGITS} *",
    "number.kif": lambda: KIF + f"1 ７六歩(77) ({DIGITS}:00/00:00:00)\n",
    "branch-number.kif": lambda: KIF + f"1 ７六歩(77)\n変化：{DIGITS}手\n",
    "number.csa": lambda: CSA + f"+7776FU\nT{DIGITS}\n",
    "number.usi": lambda: f"position sfen 4k4/9/9/9/9/9/9/9/4K4 b - {DIGITS}",
    "number.fen": lambda: f"k7/8/8/8/8/8/8/K7 w - - 0 {DIGITS}",
    "plies.pcn": lambda: PCN + '"moves": [' + plies([f'["{m}", 0]' for m in KNIGHTS], ",") + "]}",
    "plies.json": lambda: (
        LATER + '"plies": [' + plies([f'{{"pmn": "{m}"}}' for m in KNIGHTS], ",") + "]}"
    ),
    "plies.toml": lambda: TOML + plies([f'[[plies]]\npmn = "{m}"\n' for m in KNIGHTS]),
    "plies.jkf": lambda: JKF + plies([jkf_move(*each) for each in KINGS], ",") + "]}",
    "plies.pgn": lambda: PGN + plies(["Nf3", "Nf6", "Ng1", "Ng8"]),
    "plies.wxf": lambda: WXF + plies(["H2+3", "H2+3", "H3-2", "H3-2"]) + " }END",
    "plies.gib": lambda: GIB + plies(["08마87", "12마33", "87마08", "33마12"]),
    "plies.kif": lambda: KIF + plies([f"# {to}玉({at})" for at, to in KINGS], "\n"),
    "plies.ki2": lambda: "手合割：平手\n" + plies(["▲５八玉", "△５二玉", "▲５九玉", "△５一玉"]),
    "plies.csa": lambda: CSA + plies(["+5958OU", "-5152OU", "+5859OU", "-5251OU"], "\n"),
    "plies.usi": lambda: "position startpos moves " + plies(["5i5h", "5a5b", "5h5i", "5b5a"]),
    "board.pcn": lambda: f'{{"setup": "{WIDE_BOARD} / C/c"}}',
    "rank.pcn": lambda: '{"setup": "99999999999/8 / C/c"}',
    "board.toml": lambda: f'[setup]\nfeen = "{WIDE_BOARD} / C/c"',
    "board.pgn": lambda: f'[FEN "{WIDE_BOARD} w - - 0 1"]\n\n*',
    "board.usi": lambda: f"position sfen {WIDE_BOARD} b - 1",
    "board.fen": lambda: f"{WIDE_BOARD} w",
    "hand.pcn": lambda: '{"setup": "4k4/9/9/9/9/9/9/9/4K4 99999999P/ S/s"}',
    "hand.pgn": lambda: f'[FEN "k7/8/8/8/8/8/8/K7[{"P" * 65_536}] w - - 0 1"]\n\n*',
    "hand.usi": lambda: "position sfen 4k4/9/9/9/9/9/9/9/4K4 b 65536P 1",
    "hand.kif": lambda: "先手の持駒：歩65536\n" + KIF,
    "hand.csa": lambda: "V2.2\nPI\nP+" + "00FU" * 65_536 + "\n+\n",
    "hand.jkf": lambda: json.dumps(
        {
            "header": {},
            "initial": {
                "preset": "OTHER",
                "data": {"color": 0, "board": [[{}] * 9] * 9, "hands": [{"FU": 65_536}, {}]},
            },
            "moves": [],
        }
    ),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MIB, 1024 * MIB))


def errors_of(cli, path, low_limits=True):
    """The codes of each game's errors."""
    done = cli("check", "--json", path, low_limits=low_limits, preexec_fn=cap_memory)
    path.unlink()
    reports = map(json.loads, done.stdout.splitlines())
    return [[p["code"] for p in r["problems"] if p["severity"] == "error"] for r in reports]


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit(cli, tmp_path, name):
    (tmp_path / name).write_text(CASES[name](), encoding="utf-8")
    assert errors_of(cli, tmp_path / name)[0] == ["too-large"]


@pytest.mark.parametrize(
    "command", ["find --unique", "openings", "arrays -o out", "analyse --nodes 1"]
)
def test_other_commands_keep_to_the_limits(cli, tmp_path, command):
    names = "brackets.pcn", "plies.pgn", "hand.usi"
    for name in names:
        (tmp_path / name).write_text(CASES[name](), encoding="utf-8")
    done = cli(*command.split(), *names, low_limits=True)
    lines = [line for line in done.stderr.splitlines() if "past the limit" in line]
    assert done.returncode == 1
    assert [line.count(name) for line, name in zip(lines, names, strict=True)] == [1, 1, 1]


@pytest.mark.parametrize("suffix", ["pgn", "jsonl", "kif"])
def test_a_small_gzip_of_one_line_of_gigabytes(cli, tmp_path, suffix):
    path = tmp_path / f"bomb.{suffix}.gz"
    path.write_bytes(gzip.compress(b"x" * 4 * MIB) * 1024)
    assert errors_of(cli, path, low_limits=False) == [["too-large"]]


def test_a_small_zip_of_bzip2_and_one_line_of_gigabytes(cli, tmp_path):
    path = tmp_path / "bomb.zip"
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_BZIP2) as archive,
        archive.open("a.pgn", "w") as file,
    ):
        file.writelines([b"x" * MIB] * 1100)
    assert errors_of(cli, path) == [["too-large"]]


@pytest.mark.parametrize(
    ("name", "neighbour"),
    [
        ("glyphs.pgn", f"\n\n{PGN}1. e4 *\n"),
        ("lines.kif", f"#KIF version=2.0\n{KIF}1 ７六歩(77)\n"),
        ("lines.csa", f"/\n{CSA}+7776FU\n"),
    ],
    ids=["pgn", "kif", "csa"],
)
def test_a_game_past_a_limit_costs_no_neighbour(cli, tmp_path, name, neighbour):
    (tmp_path / name).write_text(CASES[name]() + neighbour, encoding="utf-8")
    assert errors_of(cli, tmp_path / name) == [["too-large"], []]
