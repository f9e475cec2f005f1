"""Who plays a game, and what they have offered each other. It is saved with the game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from crossboard.notation import SIDES, Side
from crossboard.search.opponent import LEVELS
from crossboard.server.folder import GAME_ID
from crossboard.server.visitors import Visitor

GameId = Annotated[str, Meta(pattern=rf"^{GAME_ID}\Z")]
Level = Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]
Name = Annotated[str, Meta(max_length=40, pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]
Opponent = Literal["computer", "engine", "same-screen", "friend"]
Offer = Literal["draw", "takeback", "rematch"]


class Seating(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The host is whoever started the game. Players are known by `Visitor.id`."""

    opponent: Opponent
    host: str
    host_side: Side
    is_owners: bool = False
    level: Level | None = None
    friend: str | None = None
    host_name: Name = ""
    opponent_name: Name = ""
    takeback_offered_by: Side | None = None
    rematch_offered_by: Side | None = None
    rematch: GameId | None = None

    @property
    def other_side(self) -> Side:
        return SIDES[self.host_side == "first"]

    @property
    def computers(self) -> tuple[Side, ...]:
        return (self.other_side,) if self.opponent in ("computer", "engine") else ()

    @property
    def is_waiting(self) -> bool:
        return self.opponent == "friend" and self.friend is None

    @property
    def starter(self) -> Visitor:
        """Whose allowance and engine the game uses."""
        return Visitor(self.is_owners, self.host)

    def sides_of(self, visitor: Visitor) -> tuple[Side, ...]:
        """None for a watcher. The owner is the host of their games in any of their browsers."""
        if self.friend and visitor.id == self.friend:
            return (self.other_side,)
        if visitor.id == self.host or (visitor.is_owner and self.is_owners):
            return tuple(SIDES) if self.opponent == "same-screen" else (self.host_side,)
        return ()

    def name_of(self, side: Side) -> str:
        return self.host_name if side == self.host_side else self.opponent_name
