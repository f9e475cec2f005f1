# cython: boundscheck=True, wraparound=True
"""The one record that every format is read into and written from."""

from copy import copy
from typing import Any, Protocol, Self

from crossboard.errors import Problem, RecordError, TooLargeError
from crossboard.kernel.tree import Tree
from crossboard.limits import check_nesting, check_plies
from crossboard.notation.side import Side, Winner
from crossboard.notation.status import SPELLINGS, Status
from crossboard.record import pcn_annotations
from crossboard.record.schema import Pcn, validate_meta, validated

PCN_KEYS = ("meta", "sides", "setup", "moves", "status", "winner", "draw_offered_by")
_FIELDS = "setup", "status", "winner", "draw_offered_by", "game_tree"
_OF_THE_FILE = "extra", "problems", "source", "index", "line"

Object = dict[str, Any]


class UnreadHeaders(Protocol):
    """A file's headers, which become `facts` and `sides` only when somebody asks for either. Until
    then nobody can have changed them, so what the reader learnt from them still holds."""

    terms: Any
    """What the referee needs of them, as `referee.start.terms_of` gives it."""

    def fill_in(self, facts: Object) -> dict[str, Object]:
        """Add to the facts, and give the sides."""


class Record:
    """A PCN record. `facts` is its `meta` without the annotations, which are in `game_tree` with
    the moves. That and `sides` are as in the JSON, so custom keys need no special place."""

    __slots__ = (*_FIELDS, *_OF_THE_FILE, "_facts", "_sides", "_unread", "_views")

    def __init__(
        self,
        setup: str,
        game_tree: Tree | None = None,
        status: Status | None = None,
        winner: Winner | None = None,
        facts: Object | None = None,
        sides: dict[str, Object] | None = None,
    ) -> None:
        self._views: Any = None  # A `Game` keeps here what it has handed out.
        self._unread: UnreadHeaders | None = None
        self.setup, self.game_tree = setup, game_tree or Tree()
        self.status, self.winner = status, winner
        self.draw_offered_by: Side | None = None
        self._facts = {} if facts is None else facts
        self._sides = {} if sides is None else sides
        # Unknown top-level keys, and known ones that were written out empty.
        self.extra: Object = {}
        # What the reader found. After an error, the record holds only what came before it.
        self.problems: tuple[Problem, ...] = ()
        self.source = ""
        self.index = 0
        self.line = 0  # The game starts on this line of `source`, if that is known.

    @property
    def facts(self) -> Object:
        if self._unread is not None:
            self._read_headers()
        return self._facts

    @property
    def sides(self) -> dict[str, Object]:
        if self._unread is not None:
            self._read_headers()
        return self._sides

    @sides.setter
    def sides(self, sides: dict[str, Object]) -> None:
        self._read_headers()
        self._sides = sides

    def _read_headers(self) -> None:
        if (unread := self._unread) is not None:
            self._sides, self._unread = unread.fill_in(self._facts), None

    def player(self, side: Side) -> Object:
        return self.sides.get(side) or {}

    @staticmethod
    def of_pcn(data: Any) -> "Record":
        """Validate decoded JSON and make a record of it."""
        if isinstance(data, dict) and isinstance(data.get("moves"), list):
            check_plies(len(data["moves"]))
        pcn = validated(data, Pcn)
        validate_meta(data.get("meta", {}))
        check_nesting(data)
        status, tree = SPELLINGS[pcn.status] if pcn.status else None, Tree()
        tree.extend(pcn.moves)
        facts, sides = dict(data.get("meta") or {}), data.get("sides") or {}
        record = Record(pcn.setup, pcn_annotations.taken(facts, tree), status, pcn.winner, facts)
        record.draw_offered_by, record.sides = pcn.draw_offered_by, sides
        record.extra = {key: each for key, each in data.items() if key not in PCN_KEYS or not each}
        return record

    @staticmethod
    def unreadable(problem: Problem) -> "Record":
        record = Record("")
        record.problems = (problem,)
        return record

    def to_dict(self) -> Object:
        """The record as PCN's JSON object."""
        tree = self.game_tree
        fields = {key: getattr(self, key) for key in PCN_KEYS if key not in ("meta", "moves")}
        fields["meta"] = _plain(self.facts)
        if pcn_annotations.KEY not in fields["meta"] and tree.has_notes():
            flat = pcn_annotations.flat(tree)
            fields["meta"] |= {pcn_annotations.KEY: flat} if flat else {}
        fields["moves"] = list(map(list, tree.main_line()))
        known = {
            key: fields[key] or self.extra.get(key)
            for key in PCN_KEYS
            if fields[key] or key in self.extra
        }
        return known | {key: value for key, value in self.extra.items() if key not in known}

    def require_whole(self) -> None:
        """Raise the reader's error, if part of the game could not be read."""
        for problem in self.problems:
            if problem.severity == "error":
                kind = TooLargeError if problem.code == TooLargeError.code else RecordError
                error = kind(problem.message, problem.code, problem.ply)
                error.line = problem.line
                raise error.about(self.source) if self.source else error

    def __eq__(self, other: object) -> bool:
        """Records are equal when they say the same, wherever they were read from."""
        return isinstance(other, Record) and self._content() == other._content()

    def _content(self) -> object:
        return self.to_dict()

    def __getstate__(self) -> Object:
        state = {key: getattr(self, key) for key in (*_FIELDS, *_OF_THE_FILE)}
        return state | {"_facts": _plain(self.facts), "_sides": self.sides}

    def __setstate__(self, state: Object) -> None:
        self._views = self._unread = None
        for key, value in state.items():
            setattr(self, key, value)

    def __copy__(self) -> Self:
        """One that shares only what `sides` and `extra` hold."""
        other, state = Record.__new__(type(self)), self.__getstate__()
        other.__setstate__(state | {"game_tree": copy(self.game_tree)})
        return other

    @classmethod
    def _of(cls, record: "Record") -> Self:
        """One of this class that takes over all that a new record holds."""
        other = Record.__new__(cls)
        other._views = None
        other._take(record)
        return other

    def _take(self, other: "Record") -> None:
        self.setup, self.status, self.winner = other.setup, other.status, other.winner
        self.draw_offered_by, self.game_tree = other.draw_offered_by, other.game_tree
        self.extra, self.problems, self.source = other.extra, other.problems, other.source
        self._facts, self._sides, self._unread = other._facts, other._sides, other._unread
        self.index, self.line = other.index, other.line

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.game_tree.length} plies from {self.setup!r}>"


def _plain(facts: Object) -> Object:
    """A copy, in which none of a game's views is left."""
    if not isinstance(facts, dict):
        return facts
    return {key: dict(each) if isinstance(each, dict) else each for key, each in dict.items(facts)}


def is_cut_short(record: Record) -> bool:
    """Whether the reader could not read all of the game."""
    return bool(record.problems) and "error" in [each.severity for each in record.problems]
