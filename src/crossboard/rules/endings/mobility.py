"""The squares on which each piece could ever stand. It may list too many, but never too few."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import starmap

from crossboard.kernel import codes, material
from crossboard.kernel.state import State
from crossboard.kernel.tables import Tables

Placement = tuple[int, int]
"""A piece and a square, in the kernel's codes."""
Region = frozenset[Placement]
"""All that may become of one piece. It has several kinds if the piece can promote."""
Army = tuple[Region, ...]
Ray = tuple[int, tuple[int, ...]]
"""A move pattern's flags, and the squares that it leads to, the nearest first."""


class Mobility:
    """How pieces move on a board that is empty but for `locked` pawns, which stay for good."""

    def __init__(self, tables: Tables, locked: Region) -> None:
        self.tables, self.locked = tables, {square: piece for piece, square in locked}
        # Compiled, each of these is copied whenever it is read.
        self.flags, self.kind, self.after_move = tables.flags, tables.kind, tables.after_move
        self._first, self._end = tables.first_pattern, tables.end_pattern
        self._changes = (
            (tables.promotions, tables.promotion_zone),
            (tables.transforms, [0] * codes.PIECES),
        )
        self.rays, self.attacks = lru_cache(None)(self._rays), lru_cache(None)(self._attacks)
        self._regions: dict[Region, Region] = {}
        self.region, self._squares = lru_cache(None)(self._region), lru_cache(None)(self._flood)

    def _rays(self, piece: int, origin: int) -> list[Ray]:
        tables = self.tables
        return [
            (tables.pattern_flags[pattern], tuple(self._ray(pattern, origin)))
            for pattern in range(self._first[piece], self._end[piece])
            if tables.zones[tables.pattern_from[pattern] + origin]
        ]

    def _ray(self, pattern: int, square: int) -> Iterator[int]:
        tables = self.tables
        for _ in range(tables.pattern_reach[pattern]):
            if any(square + leg in self.locked for leg in self._list(tables.pattern_legs[pattern])):
                return
            square += tables.pattern_step[pattern]
            is_on_file = square >= codes.CORNER and codes.file_of(square) < tables.width
            if not is_on_file or codes.rank_of(square) >= tables.height:
                return
            if tables.zones[tables.pattern_to[pattern] + square]:
                yield square
            if square in self.locked and not tables.pattern_flags[pattern] & codes.HOPS:
                return

    def _attacks(self, piece: int, origin: int) -> dict[int, tuple[int, ...]]:
        """Each square that it may attack, with those on the way. Generals that face each other
        count as attacking."""
        return {
            square: () if flags & codes.HOPS else ray[:distance]
            for flags, ray in self.rays(piece, origin)
            if flags & codes.ATTACKS
            for distance, square in enumerate(ray)
        }

    def _region(self, piece: int, origin: int) -> Region:
        found: set[Placement] = set()
        waiting = [(self.after_move[piece], origin)]
        while waiting:
            piece, origin = placement = waiting.pop()
            if placement not in found:
                squares = self._squares(piece, origin)
                found.update((piece, square) for square in squares if self._may_stay(piece, square))
                found.add(placement)
                waiting += self._changes_on(piece, squares)
        # Equal regions are one object, so that a cache need not compare their squares.
        return self._regions.setdefault(frozenset(found), frozenset(found))

    def _may_stay(self, piece: int, square: int) -> bool:
        """A piece must promote where it could never move again."""
        is_mobile = self.tables.zones[self.tables.mobile_zone[piece] + square]
        return bool(is_mobile or not self._changes[0][0][piece])

    def _changes_on(self, piece: int, squares: set[int]) -> Iterator[Placement]:
        anywhere = self.flags[piece] & codes.PROMOTES_ON_LEAVING
        for results, zones in self._changes:
            for result in self._list(results[piece]):
                zone = 0 if anywhere else zones[piece]
                yield from ((result, at) for at in squares if self.tables.zones[zone + at])

    def _flood(self, piece: int, origin: int) -> set[int]:
        """Among locked pawns no piece captures; `regions` makes sure that none could."""
        ability = codes.MOVES if self.locked else codes.MOVES | codes.CAPTURES
        barred = {*self.locked, *self.guarded_against(piece)}
        found, waiting = {origin}, [origin]
        while waiting:
            for flags, ray in self.rays(piece, waiting.pop()):
                if flags & ability:
                    fresh = [at for at in ray if at not in found and at not in barred]
                    found.update(fresh)
                    waiting += fresh
        return found

    def guarded_against(self, piece: int) -> set[int]:
        """The squares on which a royal piece would be in check from a locked pawn."""
        if not self.flags[piece] & codes.NEVER_TAKEN or self.tables.rules & codes.EXPLODES:
            return set()
        return {
            target
            for square, pawn in self.locked.items()
            if codes.side_of(pawn) != codes.side_of(piece)
            for flags, ray in self.rays(pawn, square)
            if flags & codes.CAPTURES and not flags & codes.CONDITIONS
            for target in ray[:1]
        }

    def attacked_from(self, region: Region) -> set[int]:
        return {square for piece, origin in region for square in self.attacks(piece, origin)}

    def _list(self, index: int) -> Iterator[int]:
        while item := self.tables.lists[index]:
            yield item
            index += 1


_mobility = lru_cache(maxsize=256)(Mobility)


def regions(state: State) -> tuple[Mobility, list[Army]]:
    """For each side, the region of each of its pieces, as if no pawn were locked."""
    return _regions(state, frozenset())


def locked_regions(state: State) -> tuple[Mobility, list[Army]] | None:
    """The same without the pawns that are locked for good, if there are any."""
    if not material.may_be_locked(state):
        return None
    squares = state.army(0) + state.army(1)
    pawns = frozenset([(state.shown_at(at), at) for at in squares if _is_blocked(state, at)])
    mobility, (first, second) = found = _regions(state, pawns)
    is_kept = _keeps_the_lock(mobility, 0, first, second)
    return found if is_kept and _keeps_the_lock(mobility, 1, second, first) else None


def _regions(state: State, locked: Region) -> tuple[Mobility, list[Army]]:
    mobility = _mobility(state.tables, locked)
    armies = [{(state.shown_at(at), at) for at in state.army(side)} for side in (0, 1)]
    return mobility, [tuple(starmap(mobility.region, sorted(army - locked))) for army in armies]


def _is_blocked(state: State, square: int) -> bool:
    """Whether it is a pawn with only pawns between it and one of the other side's."""
    side, ahead = codes.side_of(state.shown_at(square)), square
    while material.is_pawn(state, ahead):
        if codes.side_of(state.shown_at(ahead)) != side:
            return True
        ahead += codes.forward(side)
    return False


@lru_cache(maxsize=1024)
def _keeps_the_lock(mobility: Mobility, side: int, ours: Army, theirs: Army) -> bool:
    """Whether the side's locked pawns can never move, and it can never take a locked pawn. A piece
    that moves otherwise than it captures, as a pawn does, must have nothing at all to take."""
    locked = mobility.locked
    pawns = {square for square, pawn in locked.items() if codes.side_of(pawn) != side}
    prey = pawns | {
        square
        for region in theirs
        for piece, square in region
        if not mobility.flags[piece] & codes.NEVER_TAKEN
    }
    for square in locked.keys() - pawns:
        if mobility.region(locked[square], square) != {
            (mobility.after_move[locked[square]], square)
        }:
            return False
    own_pawns = frozenset((locked[square], square) for square in locked.keys() - pawns)
    for region in own_pawns, *ours:
        guarded = mobility.guarded_against(min(region)[0]) if region else set()
        for piece, origin in region:
            for flags, ray in mobility.rays(piece, origin):
                victims = pawns if flags & codes.MOVES else prey
                if flags & (codes.ATTACKS | codes.PASSING) and (victims - guarded) & {*ray}:
                    return False
    return True
