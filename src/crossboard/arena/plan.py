"""What a run of the arena is: who plays, on what terms, and from which openings."""

import random
import tomllib
from hashlib import sha256

import msgspec
from msgspec import Struct

from crossboard.api.board import Board
from crossboard.arena.openings import sound_opening
from crossboard.live.engine_config import EngineConfig
from crossboard.styles import registry
from crossboard.styles.fairy.sections import is_ini


class Entrant(Struct, frozen=True, rename={"config": "recipe"}):
    """Its JSON goes into the digest that stored games carry, so the keys must not change."""

    name: str
    config: EngineConfig
    time: str | None


class Plan(Struct, frozen=True):
    """Games count from 1. Each odd one and the next share an opening, and A moves first in the
    odd one. An opening is one of the `starts`, and then `plies` moves chosen by chance."""

    a: Entrant
    b: Entrant
    starts: list[Board]
    plies: int
    seed: int
    most_plies: int
    plies_when_reused: int = 0
    """The least of those moves after a start that an earlier pair has had, since engines that are
    limited by nodes or depth would play the same games again."""

    def event(self) -> str:
        """The same for two plans only if their games belong in one score."""
        starts = [(repr(board.root()), list(map(str, board.moves))) for board in self.starts]
        terms = self.a, self.b, starts, self.plies, self.seed, self.most_plies
        return f"crossboard arena {sha256(msgspec.json.encode(terms)).hexdigest()[:12]}"

    def rules(self) -> str:
        """A digest of the style files, if a start is in a style of the user's. Else it is empty."""
        if not any(registry.is_users(style) for board in self.starts for style in board.styles):
            return ""
        tables = [
            text if is_ini(text) else tomllib.loads(text) for text in registry.user_style_texts()
        ]
        texts = sorted(msgspec.json.encode(table, order="sorted") for table in tables)
        return sha256(b"".join(texts)).hexdigest()[:12]

    def opening(self, number: int) -> Board:
        pair = (number - 1) // 2
        start = self.starts[pair % len(self.starts)]
        is_reused = any(each.key() == start.key() for each in self.starts[:pair])
        chance = random.Random(f"{self.seed} {pair}")
        return sound_opening(start, max(self.plies, self.plies_when_reused * is_reused), chance)
