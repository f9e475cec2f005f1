"""The study page's list of 100,000 games, through `crossboard serve`. Beside it is pgn-extract,
which has no index, and reads the file for each question."""

import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter, sleep

import httpx
import peers
from pgn_files import repeated, texts_of
from scale import PROGRAM, run
from timing import Row

import crossboard as cb

GAMES = 100_000
PLIES = {"an opening": 6, "a middlegame": 40}


class Page:
    def __init__(self, http: httpx.Client) -> None:
        self._http = http

    def ask(self, path: str, **body: object) -> dict:
        return self._http.post(f"/api/study/{path}", json=body).raise_for_status().json()

    def wait_for_list(self, is_enough: Callable[[dict], object]) -> None:
        while not is_enough(self.ask("games")):
            sleep(0.2)

    def search(self, **filters: str) -> None:
        """To the end of the list. The page shows the first games sooner."""
        while (listing := self.ask("games", filters=filters))["searched"] < listing["games"]:
            pass
        assert listing["found"]


@contextmanager
def _serving(folder: Path, path: Path) -> Iterator[tuple[Page, int]]:
    command = [*PROGRAM, "serve", path, "--port", "0", "--no-browser", "--games", folder / "study"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, key = re.search(r"(http\S+)/study#key=(\w+)", server.stdout.readline()).groups()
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


def rows(folder: Path, files: list[Path]) -> Iterator[Row]:
    if extract := peers.program("pgn-extract"):
        for name, text in texts_of(files).items():
            path, games = repeated(folder, text, GAMES)
            yield from _rows_of(f"Study, {games:,} games of {name}", path, extract)


def _rows_of(name: str, path: Path, extract: str) -> Iterator[Row]:
    def row(work: str, ours: float, flag: str, argument: object = "") -> Row:
        out = path.with_name("found.pgn")
        theirs = _seconds(partial(run, extract, "--quiet", f"{flag}{argument}", "-o", out, path))
        beside = f"`pgn-extract {flag}`, {theirs:.2f} s"
        return Row(f"{name}: {work}", f"{ours:.2f} s", beside, theirs / ours)

    game = next(cb.find(path, plies=(max(PLIES.values()), None), jobs=1)).game
    began = perf_counter()
    with _serving(path.parent, path) as (page, pid):
        page.wait_for_list(lambda listing: listing["rows"])
        first = perf_counter() - began
        page.wait_for_list(lambda listing: listing["reading"] is None)
        whole = perf_counter() - began
        yield (read := row("from the command to the whole list", whole, "-r"))
        ratio = read.ratio * whole / first
        yield Row(f"{name}: to the first games", f"{first:.2f} s", read.beside, ratio)

        player = game.tags["White"]
        yield row("a player", _seconds(partial(page.search, player=player)), "-Tp", player)
        id = page.ask("open", number=game.index)["id"]
        for stage, ply in {"the start": 0, **PLIES}.items():
            fen, criteria = game.board(ply).fen(), path.with_name("criteria")
            criteria.write_text(f'FEN "{fen}"\n')
            steps = [(move, 0) for move, _ in game.moves[:ply]]
            tree = _seconds(partial(page.ask, f"{id}/openings", steps=steps))
            yield row(f"the opening tree at {stage}", tree, "-t", criteria)
            if ply:
                found = _seconds(partial(page.search, position=fen))
                yield row(f"{stage} position", found, "-t", criteria)
        if sys.platform == "linux":
            peak, size = _peak_mebibytes(pid), path.stat().st_size / 2**20
            beside = f"the file, {size:.0f} MiB"
            yield Row(f"{name}: both processes' memory", f"{peak:.0f} MiB", beside, peak / size)
