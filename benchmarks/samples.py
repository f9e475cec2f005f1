"""Seeded random games, as PCN and in the words of each peer."""

import json
import random
from dataclasses import dataclass
from functools import cache

import crossboard as cb

GAMES = 1000
FORKS, VARIATION_PLIES = (20, 50, 80), 10
PERIODS = [{"time": 600, "inc": 5}, {"time": 30, "moves": 1}]
_ENGINE_NOTATIONS = {"chess": "uci", "makruk": "uci", "xiangqi": "uci", "shogi": "usi"}


@dataclass
class Sample:
    game: cb.Game
    engine_moves: list[str]

    def pcn(self) -> str:
        return json.dumps(self.game.to_dict())

    def pcn_with_clocks(self) -> str:
        sides = {"first": {"periods": PERIODS}, "second": {"periods": PERIODS}}
        return json.dumps(self.game.to_dict() | {"sides": sides})

    def for_peer(self) -> str:
        """The same JSON with the moves as the peer spells them, so that it converts nothing."""
        times = (seconds for _, seconds in self.game.moves)
        moves = list(zip(self.engine_moves, times, strict=True))
        return json.dumps({"setup": self.game.setup, "moves": moves})

    def shogi_text(self, to: str, with_variations: bool = False) -> str:
        """These formats count whole seconds, and KI2 has no times."""
        moves = [(action, seconds // 1 * (to != "ki2")) for action, seconds in self.game.moves]
        game = cb.Game(self.game.setup, moves)
        main = game.tree()
        for ply in FORKS if with_variations else ():
            again = [cb.Node(action) for action, _ in moves[ply : ply + VARIATION_PLIES]]
            main[ply].variations.append(cb.Line(again))
        game.set_tree(main)
        return cb.dumps(game, to)

    def pgn(self, number: int, with_clocks: bool) -> str:
        """With the tags of an online game, and perhaps a clock after each move."""
        periods = {"periods": PERIODS[:1]} if with_clocks else {}
        meta = {"event": "Benchmark", "location": "Here", "round": number + 1}
        meta |= {"started_at": "2025-01-27T15:00:00Z", "untimed": not with_clocks}
        sides = {
            "first": {"name": f"White {number}", "elo": 1500 + number, **periods},
            "second": {"name": f"Black {number}", "elo": 2500 - number, **periods},
        }
        return cb.dumps(cb.Game(self.game.setup, self.game.moves, meta=meta, sides=sides), "pgn")


@cache
def samples(first: str, second: str, plies: int, count: int = GAMES) -> list[Sample]:
    """Different games of exactly this many plies. Those that end sooner are passed over."""
    rng = random.Random(f"{first} {second}")
    notation = _ENGINE_NOTATIONS[first] if first == second else None
    found: list[Sample] = []
    while len(found) < count:
        board = cb.Board.start(first, second)
        sample = Sample(cb.Game(board.feen()), [])
        while board.ply < plies and not board.outcome():
            action = rng.choice(board.legal_moves())
            if notation:
                sample.engine_moves.append(board.name_move(action, notation))
            sample.game.moves.append((str(action), rng.randrange(1, 100) / 10))
            board.push(action)
        if board.ply == plies:
            found.append(sample)
    return found
