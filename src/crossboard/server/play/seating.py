"""Who plays a game, and what they have offered each other. It is saved with the game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from crossboard.notation import SIDES, Side
from crossboard.search.levels import LEVELS
from crossboard.server.folder import GAME_ID
from crossboard.server.visitors import Visitor

GameId = Annotated[str, Meta(pattern=rf"^{GAME_ID}\Z")]
Level = Annotated[int, Meta(ge=LEVELS[0], le=LEVELS[-1])]
Name = Annotated[str, Meta(max_length=40, pattern=r"^[^\x00-\x1f\x7f-\x9f]*\Z")]
Opponent = Literal["computer", "engine", "same-screen", "friend", "two-friends"]
Offer = Literal["draw", "takeback", "rematch"]


class Seating(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The host is whoever started the game. Players are known by `Visitor.id`. Where the host
    seats two friends, `deputy` is the one who has the host's side and name."""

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
    follows: GameId | None = None
    """The game of which this is the rematch."""
    deputy: str | None = None

    @property
    def other_side(self) -> Side:
        return SIDES[self.host_side == "first"]

    @property
    def computers(self) -> tuple[Side, ...]:
        return (self.other_side,) if self.opponent in ("computer", "engine") else ()

    @property
    def guests(self) -> dict[Side, str | None]:
        """The seats that are taken by invitation, and who has each."""
        seats = {self.other_side: self.friend, self.host_side: self.deputy}
        return dict(list(seats.items())[: {"friend": 1, "two-friends": 2}.get(self.opponent, 0)])

    @property
    def is_waiting(self) -> bool:
        return None in self.guests.values()

    @property
    def starter(self) -> Visitor:
        """Whose allowance and engine the game uses."""
        return Visitor(self.is_owners, self.host)

    def is_hosted_by(self, visitor: Visitor) -> bool:
        """The owner is the host of their games in any of their browsers."""
        return visitor.id == self.host or (visitor.is_owner and self.is_owners)

    def sides_of(self, visitor: Visitor) -> tuple[Side, ...]:
        """None for a watcher."""
        seats = tuple(side for side, guest in self.guests.items() if guest and guest == visitor.id)
        if seats or self.host_side in self.guests or not self.is_hosted_by(visitor):
            return seats
        return tuple(SIDES) if self.opponent == "same-screen" else (self.host_side,)

    def seated(self, side: Side, guest: str, name: str) -> "Seating":
        if side == self.host_side:
            return replace(self, deputy=guest, host_name=name)
        return replace(self, friend=guest, opponent_name=name)

    def name_of(self, side: Side) -> str:
        return self.host_name if side == self.host_side else self.opponent_name
