"""What a page might send the server, put to a real game with no network between."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import crossboard as cb
from crossboard.server.address import LOOPBACK, Address, host_name
from crossboard.server.messages import decode
from crossboard.server.play import saved
from crossboard.server.play.commands import do
from crossboard.server.play.connection import Ping, read_message
from crossboard.server.play.sessions import Sessions
from crossboard.server.play.settings import Preview, Settings, game_on, preview_json
from crossboard.server.site import Site
from crossboard.server.visitors import Visitor
from fuzz.mutations import mutated

_SETTINGS = (
    '{"first": "chess", "second": "shogi", "opponent": "friend", "times": ["3+2", "5m 3x30s"]}',
    '{"first": "xiangqi", "fair": true, "opponent": "same-screen", "name": "A", "level": 2}',
    '{"position": "4k3/P7/8/8/8/8/8/4K3 b - - 98 70", "opponent": "friend", "side": "second"}',
)
_COMMANDS = (
    *({"do": each} for each in ("resign", "claim", "cancel", "ping")),
    {"do": "declare", "rule": 24},
    *(
        {"do": command, "what": what}
        for command in ("propose", "propose", "accept", "decline")
        for what in ("draw", "takeback", "takeback", "rematch")
    ),
)
_HOSTS = "localhost:8064", "[::1]:80", "127.0.0.1", "a@example.org/b"
_HOST, _FRIEND = Visitor(True, "host"), Visitor(False, "friend")


def server_requests(rng: Random, path: Path) -> None:
    def sent(text: str, samples: tuple[str, ...], chance: float) -> bytes:
        text = mutated(text, samples, rng) if rng.random() < chance else text
        with path.open("ab") as log:
            log.write(data := text.encode(errors="surrogatepass") + b"\n")
        return data

    async def play(site: Site) -> None:
        settings, sessions = (
            decode(sent(rng.choice(_SETTINGS), _SETTINGS, 0.6), Settings),
            Sessions(site),
        )
        with suppress(cb.CrossboardError):
            preview_json(
                Preview(first=settings.first, second=settings.second, position=settings.position)
            )
        session = await sessions.start(*game_on(settings, _HOST, site.searches))
        if session.seating.is_waiting:
            invitation = sessions.invitation(session, session.seating.other_side)
            await sessions.join(session, _FRIEND, invitation, "")
        for _ in range(16):
            moves = [{"do": "move", "move": str(m)} for m in session.live.match.board.legal_moves()]
            command = rng.choice(moves if moves and rng.random() < 0.6 else _COMMANDS)
            text = json.dumps(command | {"ply": session.live.ply})
            with suppress(cb.CrossboardError):
                if not isinstance(message := read_message(sent(text, _SETTINGS, 0.15)), Ping):
                    await do(message, rng.choice([_HOST, _FRIEND]), session, sessions)
        await sessions.leave()
        if session.path.exists():
            report = cb.check(saved.read(session.path)[0], strict=True)
            assert report.valid, "the server has saved a game that is not valid"
            assert report.plies == len(session.report.frames) - 1, "the pages and the file differ"

    path.write_bytes(b"")
    host_name(sent(rng.choice(_HOSTS), _HOSTS, 1).decode("latin-1").strip())
    with TemporaryDirectory() as folder:
        asyncio.run(play(Site(Address(LOOPBACK, 0), "key", Path(folder))))
