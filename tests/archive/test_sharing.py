"""Workers that read files for themselves give just what one process does."""

import gzip
import os
import random
import shutil
from collections import Counter
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest
from archive.samples import game_text, jsonl, pgn, seven_zip_of, zip_of

import crossboard as cb
from crossboard.archive.input import seven_zip
from crossboard.archive.input.sources import Inputs
from crossboard.archive.workers import tasks, work_items
from crossboard.archive.workers.tasks import Workers, run
from crossboard.errors import MissingExtraError
from crossboard.formats.base import ReadOptions
from crossboard.formats.stream import cutting
from crossboard.formats.stream.reading import read_block

FIXTURES = Path(__file__).parent.parent / "fixtures"
BLOCK = 6000


def shogi(to, between):
    return between.join(game_text(seed % 10, to, "shogi") for seed in range(300))


def amid(data):
    return b"\n\n".join([pgn(120), data, pgn(120)])


QUOTES_A_GAME = b'[Event "A"]\n\n1. e4 {as in\n[Event "B"]\n[Site "C"]\n1. d4 1-0\n} e5 *\n'
REGULAR = {
    "pgn": lambda: pgn(400),
    "pgn with CRLF": lambda: pgn(400).replace(b"\n", b"\r\n"),
    "pgn with CR": lambda: pgn(400).replace(b"\n", b"\r"),
    "pgn with no empty lines": lambda: pgn(400).replace(b"\n\n", b"\n"),
    "pgn with arrows": lambda: pgn(400).replace(b"2. ", b"{a\n> b -> c} 2. "),
    "pgn in two code pages": lambda: (
        pgn(400).replace(b"Game 1", b"\xe8ech").replace(b"Ga", b"\xe9")
    ),
    "pgn with faults": lambda: pgn(400).replace(b"7. ", b"7. Ke9 "),
    "pgn that quotes games": lambda: (QUOTES_A_GAME + b"\n") * 2000,
    "jsonl": lambda: jsonl(300),
    "pcn": lambda: b"".join(game_text(seed % 10, "pcn") for seed in range(200)),
    "kif in Shift_JIS": lambda: shogi("kif", b"\n").decode().encode("cp932"),
    "csa": lambda: shogi("csa", b"/\n"),
    "array": lambda: b"[" + b",\n".join(jsonl(200).splitlines()) + b"]",
    "quoted games and no empty lines": lambda: QUOTES_A_GAME.replace(b"\n\n", b"\n") * 2000,
    "a comment across ranges": lambda: amid(b"1. e4 {" + b"[Event x]\n" * 9000 + b"} *"),
    "a second format in the middle": lambda: amid(shogi("csa", b"/\n")),
    "UTF-16 in the middle": lambda: amid(pgn(50).decode().encode("utf-16")),
    "a mail in the middle": lambda: amid(b"> " + pgn(9).replace(b"\n", b"\n> ")),
}
IRREGULAR = {
    "UTF-16": lambda: pgn(200).decode().encode("utf-16"),
    "gzip": lambda: gzip.compress(pgn(400), 0),
    "no game": lambda: b"hello\n" * 20_000,
}


class Worker(Executor):
    """Does each task at once, and counts the kinds of item that it is given."""

    def __init__(self, before=lambda: None):
        self.before, self.work_items = before, Counter()

    def submit(self, task):
        self.before()
        self.work_items.update(type(item).__name__ for item in task.args[-1])
        del self.work_items["Ended"]
        future = Future()
        future.set_result(task())
        return future


@pytest.fixture(autouse=True)
def _small_ranges(monkeypatch):
    monkeypatch.setattr(cutting, "BLOCK_BYTES", BLOCK)
    monkeypatch.setattr(tasks, "BLOCK_BYTES", BLOCK)
    monkeypatch.setattr(tasks, "_LARGEST_WHOLE_FILE", 8 * BLOCK)
    monkeypatch.setattr(tasks, "_LEAST_TASK_BYTES", BLOCK // 2)
    monkeypatch.setattr(tasks, "_MOST_BYTES_FOR_AN_EXECUTOR", 2 * BLOCK)


def itself(block):
    return 1, block


def outcome(paths, workers, **options):
    """The blocks, which are all that any work can see, with the complaints in their places."""
    seen = []
    inputs = Inputs(paths, ReadOptions(**options), lambda *complaint: seen.append(complaint))
    for part in run(itself, inputs, workers):
        seen.append(part)
    return seen, inputs.failures, inputs.skipped, inputs.first_skipped, inputs.bytes_read()


def assert_same(paths, worker=None, **options):
    worker = worker or Worker()
    alone = outcome(paths, Workers(1), **options)
    assert outcome(paths, Workers(2, worker), **options) == alone
    return worker.work_items


def saved(folder, data, name="games"):
    (folder / name).write_bytes(data)
    return folder / name


@pytest.mark.parametrize("name", REGULAR)
def test_workers_read_all_of_a_large_file(tmp_path, name):
    given = assert_same([saved(tmp_path, REGULAR[name]())])
    assert given["FileRange"] > 5 and not given["Block"]


@pytest.mark.parametrize("name", [*REGULAR, *IRREGULAR])
def test_ranges_lose_no_game_and_move_no_line(tmp_path, monkeypatch, name):
    path = saved(tmp_path, (REGULAR | IRREGULAR)[name]())
    assert_same([path])
    parts = outcome([path], Workers(2, Worker()))[0]
    games = [(game.line, game) for part in parts for game, _, _ in read_block(part.result)]
    monkeypatch.setattr(cutting, "BLOCK_BYTES", 2**30)
    assert games == [(game.line, game) for game in cb.read(path)]


@pytest.mark.parametrize("options", [{"format": "pgn"}, {"encoding": "cp1251"}])
def test_what_the_user_has_told_reaches_the_workers(tmp_path, options):
    assert assert_same([saved(tmp_path, pgn(400))], **options)["FileRange"]


def joined_at_random(folder, tmp_path):
    files = [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]
    text = [data for data in files if b"\0" not in data and len(data) < 5 * BLOCK]
    return saved(tmp_path, b"\n".join(random.Random(1).choices(text, k=60)))


def test_the_fixtures_apart_and_joined(tmp_path):
    given = assert_same([FIXTURES, joined_at_random(FIXTURES, tmp_path)])
    assert given["WholeFile"]


def test_the_corpus_apart_and_joined(corpus, tmp_path):
    given = assert_same([corpus, joined_at_random(corpus, tmp_path)])
    assert given["WholeFile"] and given["FileRange"]


@pytest.fixture
def folder(tmp_path):
    (games := tmp_path / "games").mkdir()
    for number in range(30):
        saved(games, pgn(1 + number % 3), f"{number:02}.pgn")
    saved(games, b"words", "05.txt")
    saved(games, b"words", "06.md")
    saved(games, gzip.compress(pgn(3)), "07.pgn.gz")
    saved(games, zip_of({"a.txt": b"words", "b.pgn": pgn(2)}), "08.zip")
    saved(games, pgn(400), "09.large.pgn")
    (games / "10.broken.pgn").symlink_to("nowhere")
    return games


def test_complaints_and_skipped_files_keep_their_places(folder, tmp_path):
    (empty := tmp_path / "empty").mkdir()
    saved(empty, b"words", "a.txt")
    given = assert_same([folder, tmp_path / "missing", empty, folder / "01.pgn"])
    assert given["WholeFile"] > 30 > 5 > given["Block"]


def test_real_processes_read_for_themselves(folder, monkeypatch):
    monkeypatch.chdir(folder)
    assert outcome(["."], Workers(2)) == outcome(["."], Workers(1))


@pytest.mark.parametrize("there", ["nothing", "a copy", "another file", "a pipe"])
def test_a_worker_that_sees_something_else_is_sent_the_bytes(folder, tmp_path, monkeypatch, there):
    theirs = shutil.copytree(folder, tmp_path / "theirs", symlinks=True)
    for path in theirs.glob("[012]?.*pgn"):
        if path.exists() and there == "another file":
            before = path.stat()
            path.write_bytes(path.read_bytes().replace(b"Game", b"Fake"))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        elif there != "a copy":
            path.unlink()
            os.mkfifo(path) if there == "a pipe" else None

    class Elsewhere(Worker):
        def submit(self, task):
            folder.rename(tmp_path / "ours"), theirs.rename(folder)
            future = super().submit(task)
            folder.rename(theirs), (tmp_path / "ours").rename(folder)
            return future

    assert assert_same([folder / "09.large.pgn"], Elsewhere())["FileRange"] < 10
    given = assert_same([folder, folder], Elsewhere())
    assert given["WholeFile"] < 40  # It is soon asked no more.


def test_a_file_that_is_deleted_meanwhile_is_still_read_whole(tmp_path):
    path = saved(tmp_path, pgn(400))
    alone = outcome([path], Workers(1))
    worker = Worker(lambda: worker.work_items["FileRange"] and path.unlink(missing_ok=True))
    assert outcome([path], Workers(2, worker)) == alone
    assert not path.exists()


def test_a_small_file_that_unpacks_to_much_is_streamed(tmp_path, monkeypatch):
    monkeypatch.setattr(work_items, "_MOST_BYTES_UNPACKED", 4 * BLOCK)
    given = assert_same([saved(tmp_path, gzip.compress(b"1. e4 *\n\n" * 9000), "a.pgn.gz")])
    assert (given["WholeFile"], given["Block"] > 4) == (1, True)


def test_a_worker_that_lacks_an_extra_is_sent_the_bytes(tmp_path, monkeypatch):
    def missing(*_):
        raise MissingExtraError("it is not installed")

    class Lacking(Worker):
        def submit(self, task):
            with monkeypatch.context() as there:
                there.setattr(seven_zip, "import_extra", missing)
                return super().submit(task)

    path = saved(tmp_path, seven_zip_of({"a.pgn": pgn(1)}), "a.7z")
    assert assert_same([path], Lacking()) == {"WholeFile": 1, "Block": 1}
