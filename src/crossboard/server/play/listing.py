"""A game's line in the lobby. A finished game's is kept, so that its file need not be read."""

from typing import Self

from msgspec import Struct

from crossboard.api.game import Game
from crossboard.notation import SIDES
from crossboard.referee.start import start_of
from crossboard.server.play.seating import Seating
from crossboard.server.visitors import Visitor
from crossboard.styles.describe_pair import game_title


class Listing(Struct, frozen=True):
    id: str
    seating: Seating
    title: str
    names: list[str]
    plies: int
    turn: int
    winner: str | None
    started_at: object

    @classmethod
    def of(cls, game_id: str, game: Game, seating: Seating) -> Self:
        start, plies = start_of(game), game.game_tree.length
        first, second = start.styles
        title = game_title(first, second) if first and second else " v ".join(start.names)
        names = [
            seating.name_of(side) or (style.side_name(side) if style else side).capitalize()
            for side, style in zip(SIDES, start.styles, strict=True)
        ]
        turn = SIDES.index(start.side_at(plies))
        return cls(
            game_id, seating, title, names, plies, turn, game.winner, game.meta.get("started_at")
        )

    def json(self, visitor: Visitor) -> dict[str, object]:
        return {
            "id": self.id,
            "title": self.title,
            "names": self.names,
            "moves": self.plies // 2,
            "turn": self.turn,
            "sides": [SIDES.index(side) for side in self.seating.sides_of(visitor)],
            "isWaiting": self.seating.is_waiting,
            "isOver": self.winner is not None,
            "winner": SIDES.index(self.winner) if self.winner in SIDES else None,
            "startedAt": self.started_at,
        }
