# cython: boundscheck=True, wraparound=True
"""What can be known of a record before its moves: its position, its styles and its counters."""

from collections.abc import Collection, Iterable
from typing import Any

from crossboard.errors import CrossboardError, Problem, StyleError, quote, suggest
from crossboard.notation import SIDES, Position, Side
from crossboard.notation.side import opponent
from crossboard.record.clock import Clocks
from crossboard.record.model import PCN_KEYS, Record
from crossboard.record.schema import Period, Sides, is_seconds, validate_meta, validated
from crossboard.referee.mechanical import MechanicalBoard
from crossboard.rules.board import BaseBoard
from crossboard.rules.setup import Setup, has_foreign_pieces, prepare, style_of
from crossboard.styles import registry
from crossboard.styles.pairing import action_kinds
from crossboard.styles.schema import Style

NO_SIDES = Sides()
_PERIOD_KEYS = frozenset(Period.__struct_fields__)
_MOST_UNKNOWN_KEYS = 20
# Whether these are legal, or mean another action, shows only on the board.
_ALWAYS_LET_THROUGH = {"pass", "static-capture", "transform"}


class GameStart:
    """Shared by all records with one setup and pair of style names. Pairs are (first, second)."""

    def __init__(self, feen: str, names: tuple[str | None, str | None]) -> None:
        self.feen, self.position = feen, Position.parse(feen)
        self.turns = self.position.turn, opponent(self.position.turn)
        self.warnings: list[Problem] = []
        first, second = self.styles = (
            self._style("first", names[0]),
            self._style("second", names[1]),
        )
        self.names = [
            style.name if style else (name or letter).lower()
            for style, name, letter in zip(self.styles, names, self.position.styles, strict=True)
        ]
        borrows = has_foreign_pieces(self.position)
        self.kinds = {
            side: action_kinds(own, other if borrows else None) | _ALWAYS_LET_THROUGH
            for side, own, other in zip(SIDES, self.styles, self.styles[::-1], strict=True)
            if own and (other or not borrows)
        }
        """The kinds of action that each side has, if that is known."""
        self.setup: Setup | None = None
        self.fault: Problem | None = None
        """Why there is no `setup`, if both styles are known."""
        if first and second:
            try:
                self.setup = Setup(self.position, first, second)
            except CrossboardError as error:
                self.fault = error.as_problem()

    def side_at(self, plies: int) -> Side:
        """Who is to move after this many plies."""
        return self.turns[plies & 1]

    def name(self, side: Side) -> str:
        return f"{side} ({self.names[side == 'second']})"

    def _style(self, side: Side, name: str | None) -> Style | None:
        letter = self.position.styles[side == "second"]
        try:
            style = style_of(self.position, side, name)
        except StyleError as error:
            message = f"{side}'s moves are replayed, but not refereed: {error}"
            self.warnings.append(Problem("warning", "unknown-style", None, message))
            return None
        if letter != style.letter and letter not in style.other_letters:
            message = (
                f"{side}'s style is {quote(name or '')}, but its letter in the setup is {letter}, "
                f"not {style.letter}; the name is taken"
            )
            self.warnings.append(Problem("warning", "notation", 0, message))
        return style


@registry.cached
def game_start(feen: str, first: str | None, second: str | None) -> GameStart:
    return GameStart(feen, (first, second))


def terms_of(record: Record) -> tuple[Sides, GameStart]:
    """The sides and the start. A game may have been changed since it was read, so raises if
    any of it but the moves is malformed."""
    if (unread := record._unread) is not None and unread.terms[1].feen == record.setup:
        terms: tuple[Sides, GameStart] = unread.terms
        return terms
    if record.facts:
        validate_meta(record._facts)
    if not record._sides:
        return NO_SIDES, game_start(record.setup, None, None)
    sides = validated(record._sides, Sides, "sides")
    return sides, game_start(record.setup, sides.first.style, sides.second.style)


def start_of(record: Record) -> GameStart:
    return terms_of(record)[1]


def oddities(record: Record) -> list[tuple[str, str]]:
    """A code and a message for each of the first few keys that stand where PCN allows no custom
    ones, and for each of ours whose value is not read."""
    messages = _unknown(record.extra, PCN_KEYS, "") if record.extra else []
    for side, player in record._sides.items():
        for period in player.get("periods", ()):
            if not _PERIOD_KEYS.issuperset(period) and len(messages) < _MOST_UNKNOWN_KEYS:
                messages += _unknown(period, _PERIOD_KEYS, f"sides.{side}.periods: ")
            is_odd = "delay" in period and not is_seconds(period["delay"])
            if is_odd and len(messages) < _MOST_UNKNOWN_KEYS:
                messages.append(f"sides.{side}.periods: delay is ignored, as it is not seconds")
    found = [("unknown-key", message) for message in messages]
    for key in ("halfmove_clock", "move_number", "count_limit") if record._facts else ():
        if type(count := record._facts.get(key)) is int and count < 0:
            found.append(("schema", f"meta.{key} is negative, and is not read"))
    return found


def _unknown(keys: Iterable[str], known: Collection[str], place: str) -> list[str]:
    unknown = [key for key in keys if key not in known][:_MOST_UNKNOWN_KEYS]
    return [f"{place}the key {quote(key)} is unknown{suggest(key, known)}" for key in unknown]


def counter(meta: dict[str, Any], key: str, default: int) -> int:
    """One of FEN's counters. Under that key, anything but a count is somebody's custom value."""
    value = meta.get(key)
    return min(value, 10**9) if type(value) is int and value >= 0 else default


def start_board(record: Record, allow_pass: bool = False) -> BaseBoard:
    """A board at the record's setup. Raises if its styles are unknown or the setup is illegal."""
    setup = start_of(record).setup if record._unread is not None else None
    if setup is None:
        first, second = record.player("first"), record.player("second")
        setup = prepare(record.setup, first.get("style"), second.get("style"))
    return board_at(setup, record._facts, allow_pass)


def board_at(setup: Setup, meta: dict[str, Any], allow_pass: bool) -> BaseBoard:
    halfmove_clock = counter(meta, "halfmove_clock", 0) if "halfmove_clock" in meta else 0
    number = counter(meta, "move_number", 1) if "move_number" in meta else 1
    may_pass = allow_pass or meta.get("allow_pass") is True
    limit = counter(meta, "count_limit", 0) if "count_limit" in meta else 0
    return BaseBoard(setup, halfmove_clock, number, may_pass, limit)


def replay_board(record: Record, allow_pass: bool) -> BaseBoard | MechanicalBoard:
    """A board at the setup: with rules where they apply, and else without."""
    start = start_of(record)
    if start.setup:
        return board_at(start.setup, record._facts, allow_pass)
    return MechanicalBoard(start.position)


def clocks_of(record: Record) -> Clocks:
    """As they stand before the first move."""
    sides, start = terms_of(record)
    return Clocks(sides.first.periods, sides.second.periods, start.position.turn)
