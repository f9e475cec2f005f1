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
from crossboard.server.play.session import Session
from crossboard.server.play.sessions import Sessions
from crossboard.server.visitors import Visitor


class _Command(Message, frozen=True, tag_field="do", tag=str.lower):
    ply: int
    """How many moves the page had seen. So nothing is done twice, or to a game that has moved
    on, except to resign or decline."""


class Move(_Command, frozen=True):
    move: Annotated[str, Meta(max_length=40)]


class Resign(_Command, frozen=True):
    pass


class Cancel(_Command, frozen=True):
    pass


class Claim(_Command, frozen=True):
    pass


class Declare(_Command, frozen=True):
    rule: Literal[24, 27]


class Propose(_Command, frozen=True):
    what: Offer


class Accept(_Command, frozen=True):
    what: Offer


class Decline(_Command, frozen=True):
    """Or withdraw one's own."""

    what: Offer


Command = Move | Resign | Cancel | Claim | Declare | Propose | Accept | Decline


async def do(command: Command, visitor: Visitor, session: Session, sessions: Sessions) -> None:
    sides = session.seating.sides_of(visitor)
    if isinstance(command, Cancel) and (sides or session.seating.is_hosted_by(visitor)):
        await sessions.cancel(session)
        return
    if not sides or isinstance(command, Cancel):
        raise RequestError("you are watching this game, not playing it", "no-seat")
    async with session.changing():
        _require_timely(command, session)
        live = session.live
        side = live.match.turn if live.match.turn in sides else sides[0]
        match command:
            case Move(move=move):
                _move(session, side, move)
            case Resign():
                live.resign(side)
            case Claim():
                live.claim_draw(side)
            case Declare(rule=rule):
                live.declare(rule, side)
            case Decline(what=what):
                _set_offer(session, what, None)
            case Propose(what=what) if _needs_consent(session, what, side):
                _require_possible(session, what, side)
                _set_offer(session, what, side)
            case Accept(what=what) if _offerer(session, what) != opponent(side):
                raise RequestError("that is no longer on offer", "stale")
            case Propose(what=what) | Accept(what=what):
                await _agree(session, sessions, what, side)


def _require_timely(command: Command, session: Session) -> None:
    if session.seating.is_waiting:
        raise RequestError("the game begins when both players have joined", "stale")
    if command.ply != session.live.ply and not isinstance(command, Resign | Decline):
        raise RequestError("the game had moved on, so that was not done", "stale")


def _move(session: Session, side: Side, move: str) -> None:
    if session.live.ply >= limits.PLIES:
        raise TooLargeError(
            f"the game is at the limit of {limits.PLIES // 2:,} moves each; draw or resign"
        )
    if not session.live.check_flag():
        session.live.play(Action.parse(move), side)
        _set_offer(session, "takeback", None)


def _offerer(session: Session, what: Offer) -> Side | None:
    if what == "draw":
        return session.live.match.draw_offered_by
    seating = session.seating
    return seating.takeback_offered_by if what == "takeback" else seating.rematch_offered_by


def _set_offer(session: Session, what: Offer, side: Side | None) -> None:
    if what == "takeback":
        session.seating = replace(session.seating, takeback_offered_by=side)
    elif what == "rematch":
        session.seating = replace(session.seating, rematch_offered_by=side)
    elif side:
        session.live.offer_draw(side)
    else:
        session.live.match.decline_draw()


def _needs_consent(session: Session, what: Offer, side: Side) -> bool:
    """The computer grants anything but a draw, and two at one screen have agreed already."""
    if _offerer(session, what) == opponent(side):
        return False
    return bool(session.seating.guests) or (what == "draw" and bool(session.seating.computers))


def _require_possible(session: Session, what: Offer, side: Side) -> None:
    if what != "rematch":
        session.live.match._require_play()
    elif not session.live.match.outcome or session.seating.rematch:
        raise RequestError("a rematch follows a game that is over, and only once", "stale")
    if what == "takeback" and not session.live.plies_to_take_back(side):
        raise RequestError("there is no move to take back", "stale")


async def _agree(session: Session, sessions: Sessions, what: Offer, side: Side) -> None:
    live, asker = session.live, _offerer(session, what) or side
    if session.seating.opponent == "same-screen":
        asker = opponent(side)  # The side that moved last asks.
    _require_possible(session, what, asker)
    if what == "draw":
        live.offer_draw(asker)
        if not live.match.outcome:
            live.accept_draw(opponent(asker))
        return
    if what == "takeback":
        live.take_back(asker)
    else:
        session.seating = replace(session.seating, rematch=(await sessions.rematch(session)).id)
    _set_offer(session, what, None)
