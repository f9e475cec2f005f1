import gzip
import json
from io import BytesIO
from pathlib import Path

import pytest
from archive.samples import game_text, jsonl, pgn
from typer.testing import CliRunner
from xiangqi_files import cbl, cbr, line, xqf

import crossboard as cb
from crossboard.archive.find.filters import Filters
from crossboard.cli import _app, filters

FIXTURES = Path(__file__).parent.parent / "fixtures"
ANN = b'[Event "A"]\n[White "Ann"]\n[WhiteElo "1500"]\n[Result "1-0"]\n\n1.e4   e5 {ok}  1-0\n\n'
BOB = b'[Event "B"]\n[Date "2024.03.??"]\n[Black "Bob"]\n[Result "0-1"]\n\n1. d4 d5 0-1\n\n'
KIF = "#KIF version=2.0 encoding=Shift_JIS\r\n先手：羽生\r\n1 ７六歩(77)\r\n2 投了\r\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """In this process, with the files given."""
    monkeypatch.chdir(tmp_path)

    def run(command, files=None, **options):
        for name, data in (files or {}).items():
            Path(name).write_bytes(data)
        words = command.split() if isinstance(command, str) else command
        return CliRunner().invoke(_app(words[0]), words, catch_exceptions=False, **options)

    return run


def test_each_filter_is_an_option():
    assert tuple(filters._OPTIONS) == Filters.__struct_fields__


def test_games_are_listed_counted_or_given_as_json(run):
    assert run("find a.pgn", {"a.pgn": ANN + BOB}).stdout == (
        "a.pgn, game 1: Ann (1500) v ?  1-0  A\na.pgn, game 2: ? v Bob  0-1  2024-03  B\n"
    )
    assert run("find a.pgn --pattern pd5").stdout.endswith("  B  ply 2\n")
    assert run("find a.pgn --count").stdout == "2\n"
    assert json.loads(run("find a.pgn --player bob --json").stdout) == {
        "source": "a.pgn",
        "index": 1,
        "line": 8,
        "ply": None,
        "in_variation": False,
        "first_style": "chess",
        "first_name": None,
        "first_elo": None,
        "second_style": "chess",
        "second_name": "Bob",
        "second_elo": None,
        "winner": "second",
        "date": "2024-03",
        "event": "B",
    }


def test_the_exit_status_says_whether_anything_was_found(run):
    done = run("find a.pgn --player nobody --count", {"a.pgn": ANN, "old.pgn": BOB})
    assert (done.exit_code, done.stdout) == (1, "0\n")
    assert run("find a.pgn --player nobody -o old.pgn").exit_code == 1
    assert Path("old.pgn").read_bytes() == BOB
    done = run("find missing.pgn a.pgn --count")
    assert (done.exit_code, done.stdout) == (2, "1\n")
    assert run("openings a.pgn --moves d4").exit_code == 1


def test_names_cannot_act_on_a_terminal(run):
    done = run("find a.pgn", {"a.pgn": ANN.replace(b"Ann", "\x1b[2J\u202e".encode())})
    assert "\\x1b[2J\\u202e" in done.stdout


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pgn", ANN.replace(b"e5", b"Ke3")),
        ("a.pgn", b'[Red "Ann"]\n[Result "1-0"]\n\n1. h2e2 a0a9 1-0\n'),
        ("a.kifu", "先手：Ann\n手合割：平手\n1 ７五歩(77)\n2 ３四歩(33)\n".encode()),
        ("a.csa", b"V2.2\nN+Ann\nPI\n+\n+7775FU\n-3334FU\n"),
        ("a.wxf", b"FORMAT WXF\nRED Ann\nSTART{\n1. R1+9\n}END"),
        (
            "a.ubb",
            b"[DhtmlXQ][DhtmlXQ_red]Ann[/DhtmlXQ_red][DhtmlXQ_movelist]0900[/DhtmlXQ_movelist][/DhtmlXQ]",
        ),
    ],
)
def test_a_search_by_tags_plays_no_move(run, name, data):
    done = run(f"find {name} --player ann -o -", {name: data})
    assert (done.stdout_bytes.rstrip(), done.stderr) == (data.rstrip(), "")
    assert "game 1: line" in run(f"find {name} --plies 0..").stderr


@pytest.mark.parametrize(
    "path",
    sorted(set(FIXTURES.glob("*.*")) - {FIXTURES / "style.toml"}),
    ids=lambda path: path.name,
)
def test_every_format_is_copied_so_that_it_reads_the_same(run, path):
    run(["find", str(path), str(path), "-o", "out.txt"])
    assert [game.moves for game in cb.read("out.txt")] == [game.moves for game in cb.read(path)] * 2
    run(["find", str(path), "-o", "folder/"])
    (copy,) = Path("folder").glob("[!.]*")
    if path.name.startswith("game") and path.suffix != ".dhtmlxq":
        assert copy.read_bytes() == path.read_bytes()


def test_line_ends_and_encodings_are_kept(run):
    latin = ANN.replace(b"Ann", b"M\xfcller, J\xfcrgen").replace(b"\n", b"\r\n")
    utf8 = BOB.replace(b"Bob", "Müller".encode()).rstrip()
    done = run(
        "find a.pgn b.pgn a.pgn --player muller -o c.pgn.gz",
        {"a.pgn": BOB + latin + BOB, "b.pgn": b"\xef\xbb\xbf" + utf8},
    )
    assert gzip.decompress(Path("c.pgn.gz").read_bytes()) == latin + utf8 + b"\n\n" + latin
    assert "keep their own encodings" in done.stderr
    assert run("find c.pgn.gz --count --player müller").stdout == "3\n"
    wide = run("find d.pgn -o -", {"d.pgn": utf8.decode().encode("utf-16")})
    assert wide.stdout_bytes == utf8
    lines = b"position startpos moves 7g7f\r\nposition startpos\r\n"
    assert run("find e.usi -o -", {"e.usi": lines}).stdout_bytes == lines


def test_shift_jis_stays_unless_the_name_promises_utf8(run):
    for output in "b.kif", "b.kifu", "out/":
        run(f"find a.kif --player 羽生 -o {output}", {"a.kif": KIF.encode("cp932")})
    assert Path("b.kif").read_bytes() == Path("out/a.kif").read_bytes() == KIF.encode("cp932")
    assert Path("b.kifu").read_bytes() == KIF.replace("Shift_JIS", "UTF-8").encode()


def test_json_records_keep_their_text_in_an_array(run):
    record = game_text(1).strip().replace(b'"moves":', b'"moves" :  ')
    run("find a.json -o b.pcn", {"a.json": b"[%s,\n// note\n%s]" % (record, record)})
    assert len(json.loads(Path("b.pcn").read_bytes())) == 2
    assert record in Path("b.pcn").read_bytes()
    assert run("find a.json --limit 1 --to jsonl").stdout_bytes == record + b"\n"


def test_jkf_with_a_comment_keeps_its_moves(run):
    text = (FIXTURES / "game.jkf").read_bytes().replace(b"{", b"{ // note\n", 1)
    assert run("find a.jkf -o -", {"a.jkf": text}).stdout_bytes == text


def test_other_formats_are_converted_or_named_as_left_out(run):
    files = {"a.pgn": ANN, "b.jsonl": jsonl(1), "c.kif": KIF.encode("cp932")}
    done = run("find a.pgn b.jsonl c.kif -o d.pgn", files)
    assert Path("d.pgn").read_bytes() == ANN + game_text(0, "pgn")
    assert (done.exit_code, "c.kif, game 1: pgn cannot hold shogi" in done.stderr) == (1, True)
    done = run("find a.pgn b.jsonl -o -")
    assert (done.exit_code, done.stdout_bytes, "--to" in done.stderr) == (1, ANN, True)


def test_binary_games_get_a_file_each(run):
    records = [cbr(line(moves)) for moves in ("h2e2", "b2e2 h9g7")]
    files = {"a.xqf": xqf(line("h2e2")), "b.xqf": xqf(line("b2e2")), "c.cbl": cbl(records)}
    done = run("find a.xqf b.xqf -o one.xqf", files)
    assert (done.exit_code, Path("one.xqf").read_bytes()) == (1, files["a.xqf"])
    run("find c.cbl -o out/")
    assert [len(cb.load(f"out/{name}.cbr").moves) for name in ("c", "c-2")] == [1, 2]


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("find a.pgn -o ./a.pgn", "one of the inputs"),
        ("openings a.pgn -o a.pgn", "one of the inputs"),
        ("find a.pgn -o b.parquet", "for Parquet"),
        ("find a.pgn --count --json", "only one of"),
        ("openings a.pgn --depth 101", "limited to 100"),
        ("openings a.pgn -o b.xqf", "not written"),
    ],
)
def test_what_cannot_be_done_changes_nothing(run, command, words):
    with pytest.raises(cb.CrossboardError, match=words):
        run(command, {"a.pgn": ANN})
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"a.pgn": ANN}


def test_unique_reads_standard_input_once(run):
    richer = BOB.replace(b"d5", b"d5 {solid}")
    assert run("find - --unique -o -", input=BOB + ANN + richer).stdout_bytes == ANN + richer


@pytest.mark.parametrize("command", ["find --count", "openings", "arrays -o out"])
def test_the_copies_that_are_dropped_are_counted(run, command):
    files = {"a.pgn": ANN * 3 + ANN.replace(b"Ann", b"Cy")}
    done = run(f"{command} a.pgn --unique", files)
    assert (done.exit_code, "dropped 2 duplicates\n" in done.stderr) == (0, True)
    assert "dropped 3 duplicates\n" in run(f"{command} a.pgn --unique-moves").stderr


def test_many_broken_games_are_counted_and_few_named(run):
    done = run("find a.pgn --moves e4 --count", {"a.pgn": ANN.replace(b"e5", b"e4") * 30})
    assert (done.stdout, done.stderr.count("\n")) == ("30\n", 21)
    assert "30 games in all" in done.stderr


def test_two_workers_find_what_one_does(cli, tmp_path):
    (tmp_path / "a.pgn").write_bytes(pgn(3000) + b"\n" + ANN.replace(b"e5", b"e4"))
    options = "--pattern", "Pe4", "--sample", 40, "--seed", 3, "--json"
    one, two = (cli("find", "a.pgn", *options, "--jobs", jobs) for jobs in (1, 2))
    assert (one.stdout, one.stderr) == (two.stdout, two.stderr)
    assert (one.stdout.count("\n"), "game 3001" in one.stderr) == (40, True)


def test_shares_are_of_the_games_that_made_a_move(run):
    forfeit, short = b'[WhiteElo "2500"]\n[Result "0-1"]\n\n0-1\n\n', ANN.replace(b"e5", b"")
    done = run("openings a.pgn --depth 2", {"a.pgn": ANN + forfeit * 2 + short + BOB * 2})
    assert done.stdout.splitlines()[2:] == [
        "d4        2    50%    0      0    2     0%       -  Queen's Pawn Opening",
        "  d5      2   100%    0      0    2   100%       -  Queen's Pawn Game",
        "e4        2    50%    2      0    0   100%    1500  King's Pawn Opening",
        "  e5      1   100%    1      0    0     0%       -  Open Game",
        "all       4   100%    2      0    2    50%    1500",
    ]
    assert done.stderr == "crossboard: left out 2 games with no move from this position\n"
    assert json.loads(run("openings a.pgn --moves e4 --json").stdout)["games"] == 1
    assert run(["openings", "a.pgn", "--moves", "d4 d5"]).stdout.split()[-11:-8] == [
        "all",
        "0",
        "-",
    ]
    tree = cb.openings(BytesIO(ANN * 3 + BOB + forfeit), min_games=2)
    assert (tree.games, [each.share for each in tree.moves]) == (4, [0.75])


def test_the_tree_as_a_table_as_json_and_as_a_game(run):
    done = run(
        "openings a.pgn b.kif --depth 2", {"a.pgn": ANN * 2 + BOB, "b.kif": KIF.encode("cp932")}
    )
    assert done.stdout.splitlines()[1:] == [
        "Move  Games  Share  1-0  Draws  0-1  Score  Rating",
        "e4        2    67%    2      0    0   100%    1500  King's Pawn Opening",
        "  e5      2   100%    2      0    0     0%       -  Open Game",
        "d4        1    33%    0      0    1     0%       -  Queen's Pawn Opening",
        "  d5      1   100%    0      0    1   100%       -  Queen's Pawn Game",
        "all       3   100%    2      0    1    67%    1500",
    ]
    assert "left out 1 game of other styles" in done.stderr
    tree = json.loads(run("openings a.pgn --moves e4 --json").stdout)
    assert (tree["styles"], tree["games"], tree["moves"][0]["move"]) == (["chess"] * 2, 2, "e7-e5")
    run("openings a.pgn -o tree.pgn")
    main = cb.load("tree.pgn").tree()
    assert [node.action for _, node in main.walk()] == ["e2-e4", "d2-d4", "d7-d5", "e7-e5"]
    assert main[0].comments == ["2 games, +2 =0 -0, score 100%, rating 1500"]
    assert "1... d5" in run("openings a.pgn --moves d4 --to pgn").stdout
    assert "７六歩" in run("openings b.kif --to kif").stdout
