"""The lines of UCI, USI and UCCI, as the engine hears them and as the client does."""

from collections import deque
from contextlib import suppress
from pathlib import Path
from random import Random

import crossboard as cb
from crossboard.engines.client import Client
from crossboard.engines.server import Server
from crossboard.record.clock import Clock
from crossboard.record.schema import Period
from crossboard.search.opponent import Limit
from fuzz.mutations import mutated

_COMMANDS = {
    "uci": """setoption name MultiPV value 3
        setoption name Level value 2
        setoption name Seed value 7
        setoption name UCI_Chess960 value true
        setoption name UCI_Variant value crazyhouse
        setoption name UCI_Variant value chess/shogi
        ucinewgame
        position startpos moves e2e4 e7e5 g1f3
        position fen r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9 moves e1g1 e8e7 b7b8q
        position fen 4k^3/8/8/8/8/8/8/R3K^3 / C/c 3 9 moves a1a2
        go wtime 900 btime 900 winc 10 binc 10 movestogo 3
        go depth 2 nodes 90 mate 1 movetime 9 searchmoves e2e4 d2d4
        go ponder infinite""",
    "usi": """setoption name USI_Ponder value true
        setoption name UCI_Variant value minishogi
        usinewgame
        position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e
        position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G2p 1 moves G*5b
        go btime 900 wtime 900 byoyomi 100
        go ponder btime 0 wtime 0 binc 90 winc 90 searchmoves 7g7f 1a1b
        ponderhit btime 9 wtime 9 byoyomi 9
        setoption name USI_MultiPV value 2
        go mate 100
        go mate infinite
        gameover win""",
    "ucci": """setoption usemillisec false
        setoption newgame
        position startpos moves h2e2 h9g7
        position fen 3k5/9/9/9/9/9/9/9/4R4/4K4 w - - 0 1 moves e1d1
        banmoves h0g2 b0c2
        go draw time 900 increment 9 opptime 900 oppincrement 9
        go ponder depth 2
        ponderhit draw
        go nodes 90""",
}
_ANY_TIME = "isready", "stop", "ponderhit", "setoption name Hash value 1"
_ANSWERS = "bestmove", "nobestmove", "checkmate"

_GREETING = """id name Some Engine 1
option name Hash type spin default 16 min 1 max 64
option name MultiPV type spin default 1 min 1 max 3
option name UCI_Variant type combo default chess var chess var shogi var xiangqi
option usemillisec type check default true
option name Clear Hash type button
option name NetworkDelay2 type spin default 1120 min 0 max 10000
option name USI_OwnBook type check default true
{protocol}ok"""
_SEARCH = """info depth 2 seldepth 3 multipv 1 score cp 20 nodes 90 time 12 pv {0} {1} string a b
info depth 2 multipv 2 score mate -3 upperbound wdl 1 2 3 pv {0}
info depth 3 score mate + pv {0} {1}
info depth 3 score 15 pv {0} {1}
info depth 4 score cp 9
bestmove {0} ponder {1}"""
_GAMES = {
    "uci": ("chess", "e2e4", "e7e5"),
    "usi": ("shogi", "7g7f", "3c3d"),
    "ucci": ("xiangqi", "h2e2", "h9g7"),
}


def engine_server(rng: Random, path: Path) -> None:
    protocol = rng.choice(list(_COMMANDS))
    known = [*map(str.strip, _COMMANDS[protocol].splitlines()), *_ANY_TIME]
    lines = [
        mutated(line, list(_COMMANDS.values()), rng) if rng.random() < 0.4 else line
        for line in rng.choices(known, k=8)
    ]
    path.write_text("\n".join(lines := [protocol, _ANY_TIME[-1], *lines]), encoding="utf-8")
    said: list[str] = []
    server = Server(said.append, "fuzzed")
    for line in lines:
        said.clear()
        server.hear(line)
        server.finish(at_once=True)  # or else a search might last for ever
        answers = sum(each.startswith(_ANSWERS) for each in said)
        assert answers == 1 or line.split()[:1] != ["go"], "a go has no answer, or several"
        assert all(each.splitlines() == [each] for each in said), "an answer is not one line"


class _Scripted:
    """An engine that has one reply to each command. Its silence takes no time."""

    def __init__(self, replies: dict[str, str]) -> None:
        self._replies, self._lines = replies, deque[str]()

    def send(self, line: str) -> None:
        assert "\n" not in line, "an engine's words become a command of their own"
        self._lines += self._replies.get(line.split()[0], "").split("\n")

    def receive(self, seconds: float) -> str | None:
        return self._lines.popleft() if self._lines else None

    def close(self, patience: float) -> str:
        return "status 0"


def engine_client(rng: Random, path: Path) -> None:
    protocol, (style, *moves) = rng.choice(list(_GAMES.items()))
    replies = {protocol: _GREETING.format(protocol=protocol), "go": _SEARCH.format(*moves)}
    command = rng.choice([protocol, "go", "go"])
    replies[command] = mutated(replies[command], list(replies.values()), rng)
    path.write_text("\n".join(replies.values()), encoding="utf-8")
    settings = rng.choice([{}, {"Hash": "8"}])
    engine = _Scripted({**replies, "isready": "readyok"})
    client = Client(lambda: engine, "fuzzed", rng.choice([protocol, None]), settings)
    board = cb.Board.start(style)._base
    clock = Clock((Period(60, inc=1),)) if rng.random() < 0.5 else None
    with suppress(cb.EngineError):
        action = client.play(board, Limit(nodes=100), clock, clock).action
        assert action in (None, *board.legal_moves()), "an engine's illegal move is taken"
    for variation in client.analyse(board, Limit(depth=3), rng.randint(1, 2), ()):
        assert variation.moves[0] in board.legal_moves(), "an engine's illegal line is taken"
