"""The study page's list of many different games, through `crossboard serve`. Beside it is
pgn-extract, which has no index, and reads the file for each question.

    python benchmarks/studying.py --games 1000000 --folder FOLDER
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random
from time import perf_counter, sleep

import httpx
import peers
from scale import PROGRAM, run
from timing import Row

import crossboard as cb

GAMES = 100_000
RESULTS = {"first": "1-0", "second": "0-1", "none": "1/2-1/2"}
PLIES = {"an opening": 6, "a middlegame": 40}


class Page:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http

    def ask(self, path: str, **body: object) -> dict:
        return self._http.post(f"/api/study/{path}", json=body).raise_for_status().json()

    def wait_for_list(self, is_enough: Callable[[dict], object]) -> None:
        while not is_enough(self.ask("games")):
            sleep(0.05)

    def search(self, **filters: str) -> None:
        """To the end of the list. The page shows the first games sooner."""
        while (listing := self.ask("games", filters=filters))["searched"] < listing["games"]:
            pass
        assert listing["found"]


@contextmanager
def _serving(folder: Path, *paths: Path) -> Iterator[tuple[Page, int]]:
    command = [
        *PROGRAM,
        "serve",
        *paths,
        "--port",
        "0",
        "--no-browser",
        "--games",
        folder / "study",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, key = re.search(r"(http://[^/]+)/\w*#key=(\w+)", server.stdout.readline()).groups()
            headers = {"Crossboard-Key": key}
            with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=600) as http:
                yield Page(http), server.pid
        finally:
            server.terminate()


def _seconds(job: Callable[[], object]) -> float:
    """Once only, since the server remembers a search."""
    began = perf_counter()
    job()
    return perf_counter() - began


def _peak_mebibytes(pid: int) -> float:
    """With its children's."""
    own = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for each in lists for child in each.read_text().split()]
    return int(own[1]) / 1024 + sum(map(_peak_mebibytes, children))


def write_games(path: Path, count: int) -> None:
    """Each has 80 plies, of which the last 12 are its own. One player in five games is among 200
    who have played often, and the others are among a fifth as many names as there are games."""
    chance = Random(0)

    def extend(board: cb.Board, plies: int) -> str:
        words = []
        while board.ply < plies and (moves := board.legal_moves()):
            move = chance.choice(moves[:3] if board.ply < 8 else moves)
            words.append(f"{board.ply // 2 + 1}. " * (board.ply % 2 == 0) + board.name_move(move))
            board.push(move)
        return " ".join(words)

    def player() -> str:
        number = chance.randrange(200 if chance.random() < 0.2 else max(count // 5, 1))
        return f"Player{number:06}, {'ABCDEFGH'[number % 8]}"

    stems: list[tuple[str, cb.Board]] = []
    while len(stems) < max(count // 50, 1):
        text = extend(board := cb.Board(), 68)
        stems += [] if board.outcome() else [(text, board)]
    with path.open("w") as file:
        for number in range(count):
            text, board = chance.choice(stems)
            text += " " + extend(board := board.copy(), 80)
            outcome = board.outcome()
            winner = outcome.winner if outcome else chance.choice(list(RESULTS))
            tags = {"Event": f"Open {number // 500}", "Site": "Here", "Round": number % 9 + 1}
            tags |= {"Date": f"{2000 + 25 * number // count}.{number % 12 + 1:02}.15"}
            tags |= {"White": player(), "Black": player(), "Result": RESULTS[winner]}
            tags |= {f"{side}Elo": chance.randrange(1500, 2700) for side in ("White", "Black")}
            file.writelines(f'[{name} "{value}"]\n' for name, value in tags.items())
            file.write(f"\n{text} {RESULTS[winner]}\n\n")


def rows(folder: Path, files: list[Path], games: int = GAMES) -> Iterator[Row]:
    """Its games are its own, since copies of the `files` would all be the same."""
    if extract := peers.program("pgn-extract"):
        if not (path := folder / f"study-{games}.pgn").exists():
            write_games(path, games)
        shutil.rmtree(folder / "study", ignore_errors=True)
        yield from _rows_of(f"Study, {games:,} games", path, extract)


def _rows_of(name: str, path: Path, extract: str) -> Iterator[Row]:
    @cache
    def theirs(flag: str, argument: object) -> float:
        out = path.with_name("found.pgn")
        return _seconds(partial(run, extract, "--quiet", f"{flag}{argument}", "-o", out, path))

    def row(work: str, ours: float, flag: str, argument: object = "") -> Row:
        beside = f"`pgn-extract {flag}`, {theirs(flag, argument):.2f} s"
        return Row(f"{name}: {work}", f"{ours:.3f} s", beside, theirs(flag, argument) / ours)

    began = perf_counter()
    with _serving(path.parent, path) as (page, _):
        page.wait_for_list(lambda listing: listing["rows"])
        first = perf_counter() - began
        page.wait_for_list(lambda listing: listing["reading"] is None)
        whole = perf_counter() - began
    yield row("to the first games", first, "-r")
    yield row("to the whole list", whole, "-r")

    game = next(cb.find(path, plies=80, jobs=1)).game
    criteria = path.with_name("criteria")
    criteria.write_text(f'FEN "{game.board(PLIES["a middlegame"]).fen()}"\n')
    began = perf_counter()
    with _serving(path.parent) as (page, pid):
        page.wait_for_list(lambda listing: listing["reading"] is None)
        yield row("to the whole list after a restart", perf_counter() - began, "-r")
        id = page.ask("open", number=game.index)["id"]
        for player in "Player000007", "Player000123":
            seconds = _seconds(partial(page.search, player=player))
            yield row(f"the player {player}", seconds, "-Tp", "Player000007")
        for stage, ply in {**PLIES, "the start": 0}.items():
            steps = [(move, 0) for move, _ in game.moves[:ply]]
            tree = _seconds(partial(page.ask, f"{id}/openings", steps=steps))
            yield row(f"the opening tree at {stage}", tree, "-t", criteria)
            if ply:
                found = _seconds(partial(page.search, position=game.board(ply).fen()))
                yield row(f"{stage} position", found, "-t", criteria)
        tree = _seconds(partial(page.ask, f"{id}/openings", steps=[], filters={"player": player}))
        yield row("a player's tree at the start", tree, "-t", criteria)
        size = path.stat().st_size / 2**20
        sizes = {"the index": (path.parent / "study" / ".index.sqlite").stat().st_size / 2**20}
        if sys.platform == "linux":
            sizes["both processes' memory"] = _peak_mebibytes(pid)
        for what, own in sizes.items():
            yield Row(f"{name}: {what}", f"{own:.0f} MiB", f"the file, {size:.0f} MiB", own / size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--folder", type=Path, required=True, help="for the games and the index")
    args = parser.parse_args()
    for each in rows(args.folder, [], args.games):
        print(each, flush=True)
