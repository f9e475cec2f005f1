"""What a player may do, and when. The rules of the game itself are `LiveGame`'s."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from crossboard.errors import TooLargeError
from crossboard.notation import Action, Side
from crossboard.notation.side import opponent
from crossboard.server import limits
from crossboard.server.messages import Message, RequestError
from crossboard.server.play.seating import Offer
from crossboard.server.play.table import Table
from crossboard.server.play.tables import Tables
from crossboard.server.visitors import Visitor


class _Deed(Message, frozen=True, tag_field="do", tag=str.lower):
    ply: int
    """How many moves the page had seen. So nothing is done twice, or to a game that has moved
    on, except to resign or decline."""


class Move(_Deed, frozen=True):
    move: Annotated[str, Meta(max_length=40)]


class Resign(_Deed, frozen=True):
    pass


class Cancel(_Deed, frozen=True):
    pass


class Claim(_Deed, frozen=True):
    pass


class Declare(_Deed, frozen=True):
    rule: Literal[24, 27]


class Propose(_Deed, frozen=True):
    what: Offer


class Accept(_Deed, frozen=True):
    what: Offer


class Decline(_Deed, frozen=True):
    """Or withdraw one's own."""

    what: Offer


Deed = Move | Resign | Cancel | Claim | Declare | Propose | Accept | Decline


async def do(deed: Deed, visitor: Visitor, table: Table, tables: Tables) -> None:
    if not (sides := table.seating.sides_of(visitor)):
        raise RequestError("you are watching this game, not playing it", "no-seat")
    if isinstance(deed, Cancel):
        await tables.cancel(table)
        return
    async with table.changing():
        _require_timely(deed, table)
        live = table.live
        side = live.match.turn if live.match.turn in sides else sides[0]
        match deed:
            case Move(move=move):
                _move(table, side, move)
            case Resign():
                live.resign(side)
            case Claim():
                live.claim_draw(side)
            case Declare(rule=rule):
                live.declare(rule, side)
            case Decline(what=what):
                _set_offer(table, what, None)
            case Propose(what=what) if _needs_consent(table, what, side):
                _require_possible(table, what, side)
                _set_offer(table, what, side)
            case Accept(what=what) if _offerer(table, what) != opponent(side):
                raise RequestError(f"no {what} is on offer", "stale")
            case Propose(what=what) | Accept(what=what):
                await _agree(table, tables, what, side)


def _require_timely(deed: Deed, table: Table) -> None:
    if table.seating.is_waiting:
        raise RequestError("the game begins when your friend has joined", "stale")
    if deed.ply != table.live.ply and not isinstance(deed, Resign | Decline):
        raise RequestError(f"that was for ply {deed.ply}; the game is at {table.live.ply}", "stale")


def _move(table: Table, side: Side, move: str) -> None:
    if table.live.ply >= limits.PLIES:
        raise TooLargeError(f"the game is at the limit of {limits.PLIES:,} plies; draw or resign")
    if not table.live.check_flag():
        table.live.play(Action.parse(move), side)
        _set_offer(table, "takeback", None)


def _offerer(table: Table, what: Offer) -> Side | None:
    if what == "draw":
        return table.live.match.draw_offered_by
    seating = table.seating
    return seating.takeback_offered_by if what == "takeback" else seating.rematch_offered_by


def _set_offer(table: Table, what: Offer, side: Side | None) -> None:
    if what == "takeback":
        table.seating = replace(table.seating, takeback_offered_by=side)
    elif what == "rematch":
        table.seating = replace(table.seating, rematch_offered_by=side)
    elif side:
        table.live.offer_draw(side)
    else:
        table.live.match.decline_draw()


def _needs_consent(table: Table, what: Offer, side: Side) -> bool:
    """The computer grants anything but a draw, and two at one screen have agreed already."""
    if _offerer(table, what) == opponent(side):
        return False
    return table.seating.opponent == "friend" or (what == "draw" and bool(table.seating.computers))


def _require_possible(table: Table, what: Offer, side: Side) -> None:
    if what != "rematch":
        table.live.match._require_play()
    elif not table.live.match.outcome or table.seating.rematch:
        raise RequestError("a rematch follows a game that is over, and only once", "stale")
    if what == "takeback" and not table.live.plies_to_take_back(side):
        raise RequestError("there is no move to take back", "stale")


async def _agree(table: Table, tables: Tables, what: Offer, side: Side) -> None:
    live, asker = table.live, _offerer(table, what) or side
    if table.seating.opponent == "same-screen":
        asker = opponent(side)  # The side that moved last asks.
    _require_possible(table, what, asker)
    if what == "draw":
        live.offer_draw(asker)
        if not live.match.outcome:
            live.accept_draw(opponent(asker))
        return
    if what == "takeback":
        live.take_back(asker)
    else:
        table.seating = replace(table.seating, rematch=(await tables.rematch(table)).id)
    _set_offer(table, what, None)
