"""`game.tags`: the headers of every format as one mapping, under PGN's names."""

import re
from collections.abc import Iterator, MutableMapping
from copy import copy, deepcopy

from crossboard.api.edits import require_game
from crossboard.api.views import views_of
from crossboard.errors import ConversionError, CrossboardError, RecordError, quote
from crossboard.formats import kept_headers, writing
from crossboard.formats.all_tags import BY_FIELD, FIELD_OF, all_tags, tables_of
from crossboard.formats.kept_headers import SHOGI, Table
from crossboard.formats.pgn import tag_values
from crossboard.formats.pgn import tags as pgn
from crossboard.formats.shogi.headers import clock_keys
from crossboard.record.model import Record
from crossboard.referee.start import start_of

_KIF, _CSA = SHOGI
_SAME = [("White", "Red"), ("WhiteElo", "RedElo"), ("Opening", "戦型", "OPENING")]
_SAME += zip(SHOGI[_KIF].common, SHOGI[_CSA].common, strict=True)
_OF_THE_START = "FEN", "SetUp", "Variant", "Game", "Format", "手合割"


class Tags(MutableMapping[str, str]):
    """A view: an edit is made in the game at once."""

    def __init__(self, game: Record) -> None:
        self._game = game
        self._premises: tuple[object, ...] | None = None
        self._facts: dict[str, object] = {}
        self._known: dict[str, Table] = {}

    def __getitem__(self, name: str) -> str:
        tables = self._tables()
        if type(name) is str and name in tables[pgn.KEY]:
            return tables[pgn.KEY][name]
        key, found = self._place(name, tables)
        if found not in tables.get(key, ()):
            raise KeyError(name)
        return tables[key][found]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and super().__contains__(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())

    def __repr__(self) -> str:
        return f"Tags({self._listed()})"

    def __setitem__(self, name: str, value: str) -> None:
        tables = self._tables()
        key, found = self._place(name, tables)
        if not isinstance(value, str):
            raise TypeError(f"tags[{name!r}]: expected text, got {type(value).__name__}")
        try:
            if tables.get(key, {}).get(found) != value:
                self._edit(tables, key, found, self._checked(key, found, value))
        except CrossboardError as error:
            refusal = RecordError(str(error), error.code, error.ply)
            raise refusal.about(f"the tag {quote(name)} cannot be {quote(value)}") from None

    def __delitem__(self, name: str) -> None:
        tables = self._tables()
        key, found = self._place(name, tables)
        if found not in tables.get(key, ()):
            raise KeyError(name)
        try:
            self._edit(tables, key, found, None)
        except RecordError as error:
            raise error.about(f"the tag {quote(name)} cannot be deleted") from None

    def clear(self) -> None:
        """Delete all but a result that the board shows."""
        for name in self._listed():
            try:
                self.pop(name, None)
            except RecordError:
                continue

    def _tables(self) -> dict[str, Table]:
        """They are worked out again only if anything that they rest on has changed."""
        game = self._game
        premises = game.status, game.winner, game.problems, game.sides
        if premises != self._premises or self._facts.__eq__(game.facts) is not True:
            self._known = tables_of(require_game(game))
            self._facts = {key: copy(each) for key, each in dict.items(game.facts)}
            # A status with no winner is the referee's to complete, which rests on the moves too.
            is_settled = game.winner or not game.status
            self._premises = (*premises[:3], deepcopy(game.sides)) if is_settled else None
        return self._known

    def _listed(self) -> Table:
        return all_tags(self._game, self._tables())

    def _place(self, name: str, tables: dict[str, Table]) -> tuple[str, str]:
        """The table in which a tag is or would be, and its name there."""
        if not isinstance(name, str):
            raise TypeError(f"tags: expected text for a tag's name, got {type(name).__name__}")
        if name in FIELD_OF and name not in tables[pgn.KEY]:
            key, field = FIELD_OF[name]
            if field not in BY_FIELD:
                return key, name
            name = BY_FIELD[field]
        usual = pgn.usual_name(name)
        same = next((each for each in _SAME if (usual or name) in each), (usual or name,))
        for each in name, *same:
            for key, table in tables.items():
                if each in table:
                    return key, each
        if not usual and name.upper() in tables.get(_CSA, ()):  # CSA is read in capitals
            return _CSA, name.upper()
        if usual and len(same) > 1:
            is_red = "Red" in tables[pgn.KEY] or self._notations() == {"wxf"}
            return pgn.KEY, same[is_red]
        if usual or self._notations() != {"japanese"}:
            return pgn.KEY, usual or name
        if len(same) > 1:
            return (_CSA, same[-1]) if _CSA in tables else (_KIF, same[-2])
        is_csa = name in clock_keys(SHOGI[_CSA]) or (_CSA in tables and name.isascii())
        return _CSA if is_csa else _KIF, name

    def _notations(self) -> set[str]:
        return {style.notation if style else "" for style in start_of(self._game).styles}

    def _checked(self, key: str, name: str, value: str) -> str:
        if re.search("[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]", value):
            raise RecordError("it has a control character", "schema")
        if "\n" in value and (key == pgn.KEY or name in FIELD_OF):
            raise RecordError("it has more than one line", "schema")
        if name in _OF_THE_START:
            self._require_true_of_start(name, value)
        elif key == pgn.KEY:
            return tag_values.checked(name, value)
        elif not re.fullmatch(r"[^\W\d_][^\s:：]*", name) or not name.isprintable():
            raise RecordError("a header's name is a word with no colon in it", "schema")
        elif name in FIELD_OF and not kept_headers.said_by(key, {name: value})[FIELD_OF[name][1]]:
            raise RecordError("expected a date, like 2025/01/27 15:00:00", "schema")
        return value

    def _require_true_of_start(self, name: str, value: str) -> None:
        """It is, if PGN's writer lets it stand."""
        game = self._game
        meta = {key: each for key, each in dict.items(game.facts) if type(each) is int}
        start = Record(game.setup, facts=meta | {pgn.KEY: {name: value}}, sides=game.sides)
        start.facts.pop("declaration", None)
        try:
            is_true = f'[{name} "{value}"]' in writing.write(start, "pgn").text
        except ConversionError:
            is_true = False
        if name == "Format" and not is_true:
            raise RecordError("xiangqi's moves are written as ICCS, WXF or Chinese", "schema")
        if not is_true or not name.isascii():
            raise RecordError(
                "the start and the styles are the game's `setup` and `sides`", "schema"
            )

    def _edit(self, tables: dict[str, Table], key: str, name: str, value: str | None) -> None:
        self._premises = None
        with views_of(self._game).paused():
            self._change(tables, key, name, value)

    def _change(self, tables: dict[str, Table], key: str, name: str, value: str | None) -> None:
        game, before = self._game, tables.get(key, {})
        if key in game.facts and kept_headers.kept(game, key) is None:
            raise RecordError(f"meta.{key} is not a table of texts", "schema")
        after = tag_values.edited(before, name, value)
        changes = kept_headers.differences(key, before, after)
        if name == "Site" and changes.get(("meta", "href")) and self._notations() == {"japanese"}:
            changes = {("meta", "location"): value}  # KIF and CSA have only that
        kept_headers.change(game, changes, key, after)
        if key in game.facts:
            _replace(game.facts[key], after)
        elif (kept_headers.up_to_date(game, key).get(name) or "?") != (value or "?"):
            game.facts[key] = {name: value} if value else after  # The fields cannot say all of it.
        for other in pgn.KEY, *SHOGI:
            if other != key and (table := kept_headers.kept(game, other)):
                current = kept_headers.up_to_date(game, other)
                _replace(table, {each: current[each] for each in table if each in current})


def _replace(table: Table, new: Table) -> None:
    """In place, since a program may hold the table."""
    table.clear()
    table.update(new)
