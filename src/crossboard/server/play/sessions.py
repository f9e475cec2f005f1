"""All the games in the folder. Those that go on are in memory, and the others while in use."""

import asyncio
import hmac
import re
import secrets
import time
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec.structs import replace

from crossboard.api.game import Game
from crossboard.api.match import Match
from crossboard.errors import CrossboardError, StyleError
from crossboard.live.game import new_game
from crossboard.notation import SIDES, Side
from crossboard.notation.side import opponent
from crossboard.server import limits
from crossboard.server.folder import GAME_ID
from crossboard.server.messages import RequestError
from crossboard.server.play import saved
from crossboard.server.play.listing import Listing
from crossboard.server.play.seating import Seating
from crossboard.server.play.session import Session
from crossboard.server.site import Site
from crossboard.server.visitors import Visitor, is_same_secret

_MOST_FINISHED = 200
_SECONDS_TO_KEEP_A_DRAFT = 7 * 24 * 3600


class Sessions:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._open: dict[str, Session] = {}
        self._in_use: WeakValueDictionary[str, Session] = WeakValueDictionary()
        self._is_owners: dict[str, bool] = {}
        """For each game in the folder. A request only ever picks from these."""
        self._finished: dict[str, Listing] = {}
        self._unknown_styles: dict[str, StyleError] = {}

    def resume(self) -> None:
        """A file that cannot be read is left as it is."""
        for draft in self._site.folder.glob(".crossboard-*.part"):
            # An old one is from a write that was cut short. A new one may be another command's.
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _SECONDS_TO_KEEP_A_DRAFT:
                    draft.unlink()
        for path in sorted(self._site.folder.glob("*.pcn"), key=lambda path: path.lstat().st_mtime):
            try:
                if re.fullmatch(GAME_ID, path.stem):
                    self._resume(path)
            except (CrossboardError, OSError) as error:
                if isinstance(error, StyleError):
                    self._unknown_styles[path.stem] = error
                self._site.warn(f"{path} is left out: {getattr(error, 'strerror', error)}")

    def _resume(self, path: Path) -> None:
        game, seating = saved.read(path)
        if not game.winner:
            session = self._open[path.stem] = self._session(path, game, seating)
            session.go_on()
        else:
            self._finished[path.stem] = Listing.of(path.stem, game, seating)
        self._is_owners[path.stem] = seating.is_owners

    async def leave(self) -> None:
        await asyncio.gather(*(session.leave() for session in list(self._open.values())))

    def get(self, game_id: str) -> Session:
        if error := self._unknown_styles.get(game_id):
            raise RequestError(f"this game is kept, but {error}", "not-found")
        if game_id not in self._is_owners:
            raise RequestError("there is no such game", "not-found")
        if session := self._in_use.get(game_id):
            return session
        try:
            game, seating = saved.read(self._path(game_id))
            if seating.rematch not in self._is_owners:  # It was cancelled.
                seating = replace(seating, rematch=None)
            return self._session(self._path(game_id), game, seating)
        except StyleError as error:
            raise RequestError(f"this game is kept, but {error}", "not-found") from None
        except (CrossboardError, OSError):
            raise RequestError("that game's file is gone or damaged", "not-found") from None

    def played_by(self, visitor: Visitor, are_over: bool) -> list[Listing]:
        """Or started by. The newest come first."""
        games = self._finished.values() if are_over else map(Session.listing, self._open.values())
        theirs = [
            g for g in games if g.seating.sides_of(visitor) or g.seating.is_hosted_by(visitor)
        ]
        return theirs[::-1][: _MOST_FINISHED if are_over else None]

    async def start(self, game: Game, seating: Seating) -> Session:
        self._require_room(seating.starter)
        session = self._session(self._path(secrets.token_hex(10)), game, seating)
        # It takes its place now, so that games started together cannot pass the limit.
        self._open[session.id] = session
        self._is_owners[session.id] = seating.is_owners
        try:
            await session.begin()
        except RequestError:
            del self._open[session.id], self._is_owners[session.id]
            raise
        return session

    async def rematch(self, session: Session) -> Session:
        """The players change sides, and the start and the clocks stay with the sides."""
        old, seating = session.live.record(), session.seating
        game = Match.start(position=session.live.match.board.root()).record
        for side in SIDES:
            if periods := old.player(side).get("periods"):
                game.sides[side]["periods"] = periods
        if seating.opponent != "same-screen":
            seating = replace(seating, host_side=seating.other_side)
        seating = replace(
            seating, takeback_offered_by=None, rematch_offered_by=None, follows=session.id
        )
        return await self.start(new_game(Match(game)), seating)

    async def cancel(self, session: Session) -> None:
        await session.cancel()
        del self._is_owners[session.id]
        if earlier := self._in_use.get(session.seating.follows or ""):
            async with earlier.changing():
                earlier.seating = replace(earlier.seating, rematch=None)

    def invitation(self, session: Session, side: Side) -> str:
        """Made from the owner's key, so that it need not be stored."""
        seat = session.id + " deputy" * (side == session.seating.host_side)
        return hmac.new(self._site.key.encode(), seat.encode(), "sha256").hexdigest()[:32]

    async def join(self, session: Session, visitor: Visitor, invitation: str, name: str) -> None:
        """The friend may ask again, as after an answer that was lost."""
        friend, seats = visitor.require_id(), session.seating.guests
        side = next(
            (s for s in seats if is_same_secret(invitation, self.invitation(session, s))), None
        )
        if side is None:
            raise RequestError("that is not this game's invitation; ask for it again", "no-seat")
        async with session.changing():
            seating = session.seating
            if friend == seating.guests.get(opponent(side), seating.host):
                reason = (
                    "you have the other seat: send this invitation, or open it in another browser"
                )
                raise RequestError(reason, "seat-taken")
            if seating.guests[side] is None:
                session.seating = seating.seated(side, friend, name.strip())
            elif seating.guests[side] != friend:
                raise RequestError("somebody has taken that seat; you can watch", "seat-taken")

    def _session(self, path: Path, game: Game, seating: Seating) -> Session:
        session = Session(path, game, seating, self._site, self._end)
        self._in_use[session.id] = session
        return session

    def _end(self, session: Session) -> None:
        if self._open.pop(session.id, None) and session.live.match.outcome:
            self._finished[session.id] = session.listing()

    def _path(self, game_id: str) -> Path:
        return self._site.folder / f"{game_id}.pcn"

    def _require_room(self, starter: Visitor) -> None:
        most = starter.allowance.open_games
        if sum(self._is_owners[each] == starter.is_owner for each in self._open) >= most:
            raise RequestError(f"{most} games go on, which is the limit; end one first", "busy")
        if not starter.is_owner and [*self._is_owners.values()].count(False) >= limits.GUESTS_GAMES:
            reason = f"the server keeps {limits.GUESTS_GAMES:,} games of guests, and has that many"
            raise RequestError(reason, "busy")
