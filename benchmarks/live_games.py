"""Many games at once on `crossboard serve`, played over loopback from this process."""

import asyncio
import random
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from time import perf_counter

import httpx
from msgspec import json
from timing import Row
from websockets.asyncio.client import ClientConnection, connect

import crossboard as cb

GAMES = 200
PLIES = 40
SECONDS_A_MOVE = 1
"""On average, which is the pace of bullet chess."""
MOST_MILLISECONDS = 50
PAIRS = ("chess", "chess"), ("shogi", "shogi"), ("chess", "shogi"), ("xiangqi", "xiangqi")


class Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.moves, self.state = socket, [], {"ply": -1}

    async def see(self, ply: int) -> None:
        while self.state["ply"] < ply:
            update = json.decode(await self.socket.recv())
            self.state = update["state"]
            self.moves += [frame["pan"] for frame in update["frames"] if frame.get("pan")]


@asynccontextmanager
async def seated(http: httpx.AsyncClient, key: str, number: int):
    """A new game's id, and its two players."""
    tokens = secrets.token_hex(16), secrets.token_hex(16)
    host, friend = ({"Crossboard-Token": each, "Crossboard-Key": key} for each in tokens)
    first, second = PAIRS[number % len(PAIRS)]
    settings = {"first": first, "second": second, "opponent": "friend", "times": ["10+5"] * 2}
    game_id = (await http.post("/api/games", json=settings, headers=host)).json()["id"]
    invitation = (await http.get(f"/api/games/{game_id}/invitation", headers=host)).json()
    await http.post(f"/api/games/{game_id}/join", json=invitation, headers=friend)
    url = f"ws://127.0.0.1:{http.base_url.port}/api/games/{game_id}/socket"
    async with (
        connect(url, additional_headers=host, proxy=None) as one,
        connect(url, additional_headers=friend, proxy=None) as other,
    ):
        players = Player(one), Player(other)
        for player in players:
            await player.see(0)
        yield game_id, players


async def play(players: tuple[Player, Player], chance: random.Random) -> list[float]:
    """How long each move took from being sent until both players had it."""
    waits = []
    for ply in range(PLIES):
        mover = players[ply % 2]
        if not mover.state["choices"]:
            break
        await asyncio.sleep(chance.uniform(0.1, 1.9) * SECONDS_A_MOVE)
        move, sent = chance.choice(mover.state["choices"]["moves"])["pan"], perf_counter()
        await mover.socket.send(json.encode({"do": "move", "ply": ply, "move": move}), text=True)
        for player in players:
            await player.see(ply + 1)
        waits.append(perf_counter() - sent)
        assert players[0].moves[ply:] == players[1].moves[ply:] == [move]
    return waits


async def play_all(port: int, key: str) -> tuple[dict[str, list[str]], list[float]]:
    """The moves that were confirmed in each game, and all the waits."""
    everybody, confirmed, waits = asyncio.Barrier(GAMES), {}, []

    async def one_game(http: httpx.AsyncClient, number: int) -> None:
        await asyncio.sleep(number / 25)  # within the server's limit on requests
        async with seated(http, key, number) as (game_id, players):
            await everybody.wait()
            waits.extend(await play(players, random.Random(number)))
            confirmed[game_id] = players[0].moves
            await everybody.wait()

    url = f"http://127.0.0.1:{port}"
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=120) as http:
        await asyncio.gather(*(one_game(http, number) for number in range(GAMES)))
    return confirmed, sorted(waits)


def rows(scratch: Path) -> Iterator[Row]:
    folder = scratch / "live"
    options = "--port", "0", "--no-browser", "--games", folder
    command = sys.executable, "-m", "crossboard", "serve", *options
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            port, key = re.search(r":(\d+)/#key=(\w+)", server.stdout.readline()).groups()
            confirmed, waits = asyncio.run(play_all(int(port), key))
        finally:
            server.kill()  # so that only what was saved before it was confirmed is found
    for game_id, moves in confirmed.items():
        saved = [move for move, _ in cb.load(folder / f"{game_id}.pcn").moves]
        assert saved == moves, f"game {game_id} has lost a move"
    median, slow = (1000 * waits[int(len(waits) * share)] for share in (0.5, 0.99))
    work = f"99th percentile of a move's round trip, in {GAMES} live games"
    ours = f"{slow:.1f} ms (median {median:.1f} ms; {len(waits):,} moves, none lost)"
    yield Row(work, ours, f"{MOST_MILLISECONDS} ms", slow / MOST_MILLISECONDS, most=1)
