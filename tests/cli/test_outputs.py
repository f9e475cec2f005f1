"""No command replaces or deletes a file that the user did not name, unless it is that output's."""

import errno
import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import duckdb
import pyarrow.parquet as pq
import pytest
from archive.samples import ILLEGAL, jsonl, zip_of
from typer.testing import CliRunner

import crossboard as cb
from crossboard.archive.convert.destination import Destinations
from crossboard.archive.convert.folder import OutputFolder
from crossboard.archive.convert.manifest import MANIFEST
from crossboard.cli import _app

RELEASED = Path(__file__).parent.parent / "released" / "0.2.0"
STYLE = b'name = "mine"\ninherits = "makruk"\nletter = "U"\n'
TO_A_FOLDER = "find", "convert --to pgn", "analyse --to pgn --depth 1 -j 1"


def game(name, moves="1. e4 e5"):
    return f'[White "{name}"]\n[Result "1-0"]\n\n{moves} 1-0\n\n'.encode()


def put(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def contents(folder="."):
    return {str(path): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def players(folder="out"):
    return {Path(each.source).name: each.sides["first"]["name"] for each in cb.read(folder)}


def run(command, **options):
    words = command.split()
    return CliRunner().invoke(_app(words[0]), words, catch_exceptions=False, **options)


def assert_refused(command, words):
    before = contents()
    with pytest.raises(cb.CrossboardError, match=words):
        run(command)
    assert contents() == before


@pytest.fixture(autouse=True)
def _two_inputs_of_one_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    put({"a/x.pgn": game("Ann"), "b/x.pgn": game("Bob")})


@pytest.mark.parametrize("command", TO_A_FOLDER)
def test_a_folders_file_is_replaced_only_from_its_own_input(command):
    assert "wrote" not in run(f"{command} a -o out/").stderr
    assert "wrote out/x-2.pgn" in run(f"{command} b -o out/").stderr
    before = contents()
    assert "replaced" not in run(f"{command} b ./a/x.pgn -o out/").stderr
    assert (contents(), players()) == (before, {"x.pgn": "Ann", "x-2.pgn": "Bob"})
    put({"b/x.pgn": game("Cy")})
    assert "replaced out/x-2.pgn" in run(f"{command} b -o out/").stderr
    assert players() == {"x.pgn": "Ann", "x-2.pgn": "Cy"}
    checked = run("check out")
    assert (checked.exit_code, checked.stderr) == (0, "")


@pytest.mark.parametrize("command", TO_A_FOLDER)
def test_the_users_files_stay_and_so_does_an_output_that_was_edited(command):
    put({"out/x.pgn": game("Mine"), "out/x-2.pgn/y.pgn": game("Inside")})
    Path("out/x-3.pgn").symlink_to("../nowhere")
    run(f"{command} a -o out/")
    put({"out/x-4.pgn": game("Edited")})
    run(f"{command} a -o out/")
    Path("out/x-3.pgn").unlink()
    assert players() == {"x.pgn": "Mine", "y.pgn": "Inside", "x-4.pgn": "Edited", "x-5.pgn": "Ann"}
    assert not Path("nowhere").exists()


def test_other_filters_members_and_piped_games_are_other_outputs():
    put({"c.zip": zip_of({"1/y.pgn": game("Cy"), "2/y.pgn": game("Di")})})
    for _ in range(2):
        for name in "Cy", "Di":
            run(f"find - -o piped/ --player {name}", input=game(name))
            run("convert - --to pgn -o zipped/", input=zip_of({"y.pgn": game(name)}))
        run("convert c.zip --to pgn -o members/")
        put({"both.pgn": game("Cy") + game("Di")})
        run("find both.pgn --player Cy -o filtered/")
        run("find both.pgn --player Di -o filtered/")
    for folder in "piped", "zipped", "members", "filtered":
        assert sorted(players(folder).values()) == ["Cy", "Di"]


@pytest.mark.parametrize("manifest", [b"", b'\xff[\n["../a/x.pgn", "", ""]\n[1]\n' + b"[" * 9999])
def test_without_a_manifest_a_file_that_is_just_the_same_is_not_doubled(manifest):
    run("find a -o out/")
    put({f"out/{MANIFEST}": manifest})
    run("find a -o out/")
    assert players() == {"x.pgn": "Ann"}


def test_a_folder_that_moves_with_its_inputs_is_still_theirs(monkeypatch):
    run("find a -o out/")
    for name in "a", "out":
        shutil.copytree(name, f"moved/{name}")
    monkeypatch.chdir("moved")
    put({"a/x.pgn": game("Cy")})
    run("find a -o out/")
    assert players() == {"x.pgn": "Cy"}


@pytest.mark.parametrize("has_links", [True, False])
def test_two_runs_at_once_take_two_names(has_links, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EPERM, "no hard links")

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    folders = {
        name: OutputFolder(Path("out"), Destinations(None), "find") for name in ("Ann", "Bob")
    }
    for name, folder in folders.items():
        with ExitStack() as cleanup:
            folder.file_for(f"{name}/x.pgn", ".pgn", cleanup).write(game(name))
    for folder in folders.values():
        folder.publish()
    assert players() == {"x.pgn": "Ann", "x-2.pgn": "Bob"}
    assert len(contents("out")) == 3


def test_rejects_beside_the_named_file():
    put({"a/x.pgn": game("Ann", "1. e4 e4"), "a/y.jsonl": ILLEGAL + jsonl(1), "bad.jsonl": b"mine"})
    put({"b/x.pgn": game("Bob", "1. e4 e4"), "b/y.jsonl": ILLEGAL * 2})
    for _ in range(2):
        assert "1 game put in bad-2.jsonl" in run("convert a --rejects bad.pgn").stderr
    assert "2 games put in bad-3.jsonl" in run("convert b --rejects bad.pgn").stderr
    put({"a/y.jsonl": jsonl(1)})
    run("convert a --rejects bad.pgn")
    left = {str(path): path.read_bytes() for path in Path().glob("*.jsonl")}
    assert left == {"bad.jsonl": b"mine", "bad-3.jsonl": ILLEGAL * 2}


@pytest.mark.parametrize("name", ["t[1].part-00002.parquet", "t[1].part-00009.parquet"])
def test_a_file_named_as_a_parquet_shard_is_not_taken_for_one(name):
    run("convert a b -o t[1].parquet --shard-rows 1")
    put({name: b"mine"})
    for options in "", "--shard-rows 1":
        assert_refused(f"convert a b -o t[1].parquet {options}", "nothing shows")
    with pytest.raises(cb.ConversionError, match="nothing shows"):
        cb.write(cb.read("a"), "t[1].parquet")


def test_a_shard_that_was_rewritten_or_renamed_is_the_users():
    run("convert a b -o t.parquet --shard-rows 1")
    shutil.copy("t.part-00002.parquet", "u.part-00002.parquet")
    pq.write_table(pq.read_table("t.part-00002.parquet"), "t.part-00002.parquet")
    for name in "t", "u":
        assert_refused(f"convert a -o {name}.parquet", "nothing shows")


def test_a_folders_table_is_replaced_only_from_its_own_inputs():
    def names():
        return duckdb.sql(
            "SELECT first_name FROM read_parquet('out/*') ORDER BY game_id"
        ).fetchall()

    run("convert a b --to parquet -o out/ --shard-rows 1")
    assert names() == [("Ann",), ("Bob",)]
    assert_refused("convert b --to parquet -o out/", "made from these inputs")
    put({"b/x.pgn": game("Cy")})
    run("convert a b --to parquet -o out/ --shard-rows 1")
    assert names() == [("Ann",), ("Cy",)]
    run("convert b -o out/games.parquet")
    assert names() == [("Cy",)]
    assert_refused("convert a b --to parquet -o out/", "made from these inputs")


@pytest.mark.parametrize("name", ["shard-00001.npz", "shard-00007.npz", "shards.json"])
@pytest.mark.parametrize("is_after_a_run", [False, True])
def test_a_file_named_as_one_of_arrays_is_not_taken_for_one(name, is_after_a_run):
    if is_after_a_run:
        run("arrays a -o out")
    put({f"out/{name}": b'{"shards": []}'})
    assert_refused("arrays a -o out", f"{name} .*; move or delete it")


def test_arrays_replace_those_that_a_manifest_lists_and_say_so():
    shutil.copytree(RELEASED / "arrays", "out")
    put({"out/shard-notes.npz": b"mine"})
    assert "in place of the 1 shard of an" in run("arrays a b -o out --shard-rows 1").stderr
    assert "in place of the 2 shards of an" in run("arrays a -o out").stderr
    assert contents("out").keys() == {
        f"out/{name}" for name in ("shard-00001.npz", "shards.json", "shard-notes.npz")
    }


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("convert a -o", "my.toml"),
        ("convert a --rejects", "my.toml"),
        ("convert a -o", "my.parquet"),
        ("find a -o", "my.toml"),
        ("openings a -o", "my.toml"),
        ("analyse a -o", "my.toml"),
        ("show a/x.pgn -o", "my.svg"),
        ("play -o", "my.pcn"),
        ("arena builtin builtin -o", "my.pgn"),
    ],
)
def test_a_style_file_is_an_input(command, name):
    put({name: STYLE})
    Path("link.toml").symlink_to(name)
    assert_refused(f"{command} {name} --style-file link.toml", "one of the inputs")


@pytest.mark.parametrize(
    "command", ["convert", "find -o -", "openings -o -", "analyse -o -", "show -o a.html -"]
)
def test_a_redirection_does_not_lead_to_an_input_either(command, cli):
    put({"a.html": game("Ann")})
    words = command.split() + ["a.html"] * (not command.startswith("show"))
    with Path("a.html").open("r+") as file:
        done = cli(*words, stdin=file, stdout=file, stderr=subprocess.PIPE, capture_output=False)
    assert (done.returncode, "one of the inputs" in done.stderr) == (2, True)
    assert Path("a.html").read_bytes() == game("Ann")


@pytest.mark.parametrize(
    "command",
    [
        *("convert a --rejects -", "convert a --rejects new/", "openings a -o new/"),
        *("arrays a -o -", "show a -o new.svg/", "play -o -", "play -o new/"),
        "arena builtin builtin -o new.pgn/",
    ],
)
def test_a_dash_or_a_folder_is_never_taken_for_a_files_name(command):
    done = run(command)
    assert (done.exit_code, sorted(map(str, Path().iterdir()))) == (2, ["a", "b"])


def test_analyse_prints_the_games_and_reports_beside_them(cli):
    done = cli("analyse", "a", "b", "--depth", 1, "-j", 1, "-o", "-")
    games = list(map(cb.Game.from_dict, json.loads(done.stdout)))
    assert [each.end().comment[:6] for each in games] == ["[%eval"] * 2
    assert ("Average loss" in done.stderr, Path("-").exists()) == (True, False)
    assert_refused("analyse a -o - --json", "only one of")
    assert_refused("analyse a -o new/ --to parquet", "name a file")


def test_two_players_of_one_file_keep_both_games(cli):
    cli("play", "chess", "-o", "g.pcn", input="e4\n")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-u", "-m", "crossboard", "play", "g.pcn"]
    with subprocess.Popen(command, text=True, **pipes) as first:
        assert "Saving to g.pcn" in first.stdout.readline()
        cli("play", "g.pcn", input="e5\n")
        printed, notes = first.communicate("c5\n", timeout=60)
    assert "goes on in g-2.pcn" in notes and "crossboard play g-2.pcn" in printed
    assert [cb.load(name).moves[1][0] for name in ("g.pcn", "g-2.pcn")] == ["e7-e5", "c7-c5"]
