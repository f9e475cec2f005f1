"""Run each command of an installed crossboard, and use each extra, in an empty folder.

It needs nothing else, so it can test a wheel on any system and with any versions of its
dependencies. It fails unless the kernel is compiled.
"""

import gzip
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, build_opener

import crossboard as cb
from crossboard.cli import COMMANDS

PROGRAM = [sys.executable, "-I", "-X", "utf8", "-m", "crossboard"]
EXAMPLES = Path(__file__).resolve().parent.parent / "examples"
TYPED = {"play": "e4\nquit\n", "engine": "uci\nposition startpos\ngo depth 2\n"}

# Each line of arguments, in order, and a pattern for what it must print.
LINES = {
    "--version": "compiled kernel",
    "check club.pgn chess-shogi.pcn": "rules ok",
    "check cyrillic.pgn": "cp1251",
    "convert club.pgn -o club.jsonl.zst": "",
    "check club.jsonl.zst club.7z club.pgn.gz --json": '"valid": true',
    "check large.pgn --jobs 2": "3,000 valid",
    "check large.pgn --scheduler {scheduler}": "3,000 valid",
    "convert shogi.pcn --to kif": "手数",
    "convert club.pgn -o games.parquet": "",
    "convert club.pgn -o plies.parquet --rows plies": "",
    "find club.pgn --unique --count": r"[1-9]",
    "openings club.pgn": "e4",
    "report club.pgn --player white": "As white",
    "puzzles club.pgn --nodes 20000 -o puzzles.pgn": "puzzle",
    "arrays club.pgn -o arrays --masks": "",
    "show chess-shogi.pcn --ply 2": "a +b +c",
    "show chess-shogi.pcn -o game.html": "",
    "show chess-shogi.pcn -o game.png": "",
    "show promotion.pcn -o game.gif": "",
    "moves chess/shogi": "e2-e4",
    "perft chess 3": "8,?902",
    "play chess --computer second --nodes 50": "e4",
    "styles xiangqi": "cannon",
    "analyse capture.pcn --nodes 50 -o analysed.pgn": "",
    "arena builtin builtin --games 2 --nodes 50 --max-plies 6 --jobs 2": "%",
    "engine": "bestmove",
    "train minishogi --minutes 0.05 --nodes 50 --folder networks": "a new network scores",
    "balance makruk --games 2 --nodes 20": "",
}
SERVERS = {"serve"}


def untried() -> set[str]:
    return set(COMMANDS) - {line.split()[0] for line in LINES} - SERVERS


def run(line: str, pattern: str) -> None:
    print(f"crossboard {line}", flush=True)
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300}
    words = line.split()
    done = subprocess.run([*PROGRAM, *words], input=TYPED.get(words[0], ""), **options)
    said = done.stdout + done.stderr
    if done.returncode or re.search("Traceback|Warning:", said) or not re.search(pattern, said):
        sys.exit(f"{said}\nstatus {done.returncode}; expected 0 and {pattern!r}")


def make_files() -> None:
    import py7zr

    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    game = b'[Event "A"]\n\n1. e4 {' + b"so " * 300 + b"} e5 *\n\n"
    Path("large.pgn").write_bytes(game * 3000)
    Path("cyrillic.pgn").write_bytes('[Event "Первенство города"]\n\n1. e4 *\n'.encode("cp1251"))
    Path("club.pgn.gz").write_bytes(gzip.compress(Path("club.pgn").read_bytes()))
    with py7zr.SevenZipFile("club.7z", "w") as archive:
        archive.write("club.pgn")


@contextmanager
def scheduler() -> Iterator[str]:
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp"}
    with LocalCluster(n_workers=1, processes=False, **loopback) as cluster:
        yield cluster.scheduler_address


def serve() -> None:
    print("crossboard serve", flush=True)
    command = [*PROGRAM, "serve", "--port", "0", "--no-browser", "club.pgn"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            link = server.stdout.readline().split()[-1]
            with build_opener(ProxyHandler({})).open(link, timeout=60) as page:
                assert b"<html" in page.read()
        finally:
            server.terminate()


def use_library() -> None:
    print("the shipped networks", flush=True)
    board, engines = cb.Board.start("shogi"), (cb.Engine(), cb.Engine(options={"EvalFile": "none"}))
    assert len({engine.analyse(board, depth=2)[0].points for engine in engines}) == 2
    print("crossboard.environment", flush=True)
    environment = cb.environment("chess", "shogi")
    environment.reset(seed=0)
    environment.step(int(environment.last()[0]["action_mask"].argmax()))
    assert environment.last()[0]["action_mask"].any()


def main() -> None:
    if untried():
        sys.exit(f"add a line to {__file__} for: {', '.join(untried())}")
    with TemporaryDirectory() as folder, chdir(folder), scheduler() as address:
        make_files()
        for command in COMMANDS:
            run(f"{command} --help", "Usage")
        for line, pattern in LINES.items():
            run(line.format(scheduler=address), pattern)
        serve()
        use_library()
    print("Every command ran.")


if __name__ == "__main__":
    main()
