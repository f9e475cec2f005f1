"""Seeded random games, as PCN and in the words of each peer."""

import json
import random
from dataclasses import dataclass
from functools import cache

import crossboard as cb

GAMES = 1000
ANALYSED = 0.06  # of online games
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
        """With clocks, as a server exports it: some games have evaluations, glyphs and comments.
        Without, as a tournament's bulletin has it."""
        rng, periods = random.Random(number), {"periods": PERIODS[:1]} if with_clocks else {}
        moves = [(action, seconds // 1) for action, seconds in self.game.moves]
        game = cb.Game(
            self.game.setup,
            moves,
            meta={"untimed": not with_clocks},
            sides={"first": dict(periods), "second": dict(periods)},
        )
        game.tags.update(_tags(rng, number, with_clocks))
        if with_clocks and rng.random() < ANALYSED:
            main = game.tree()
            for node in main:
                node.comments.append(f"[%eval {rng.randrange(-300, 300) / 100}]")
                if rng.random() < 0.1:
                    node.glyphs.append(rng.choice((2, 4, 6)))
                    node.comments.append("Another move was better here.")
            game.set_tree(main)
        outcome = game.board().outcome()
        game.winner = outcome.winner if outcome else rng.choice(("first", "second", "none"))
        tags, _, text = cb.dumps(game, "pgn").partition("\n\n")
        if with_clocks:
            text = " ".join(text.split()).replace("] } { [", "] [") + "\n"
            text = text.replace(" $2 ", "? ").replace(" $4 ", "?? ").replace(" $6 ", "?! ")
        return f"{tags}\n\n{text}"


def _tags(rng: random.Random, number: int, is_online: bool) -> dict[str, str]:
    day = f"2025.01.{1 + number // 100 % 28:02}"
    tags = {"Event": f"Benchmark {number // 50}", "Site": "Here", "Date": day}
    tags |= {"Round": f"{number // 6 % 9 + 1}.{number % 6 + 1}"}
    tags |= {"ECO": f"B{rng.randrange(100):02}", "Opening": f"Opening {rng.randrange(300)}"}
    for side in "White", "Black":
        tags |= {
            side: f"Player {rng.randrange(10**6)}",
            f"{side}Elo": str(rng.randrange(900, 2800)),
        }
        if is_online:
            tags[f"{side}RatingDiff"] = f"{rng.randrange(-9, 9):+}"
        else:
            tags[f"{side}FideId"] = str(rng.randrange(10**8))
        if rng.random() < (0.02 if is_online else 0.7):
            tags[f"{side}Title"] = rng.choice(("GM", "IM", "FM"))
    if not is_online:
        return tags | {"EventDate": "2025.01.01", "Variation": f"Line {rng.randrange(99)}"}
    return tags | {
        "Site": f"https://example.org/{rng.getrandbits(32):08x}",
        "Round": "-",
        "UTCDate": day,
        "UTCTime": f"12:{number // 60 % 60:02}:{number % 60:02}",
        "Termination": rng.choice(("Normal", "Normal", "Abandoned")),
    }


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
