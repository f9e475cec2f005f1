"""The list and the dictionaries that a game hands out as `moves` and `meta`. Programs change them
in place, and the game's tree and fields follow."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from crossboard.api import results
from crossboard.api.main_line import set_main_line
from crossboard.api.node_view import Nodes
from crossboard.api.warning import warn_of_losses
from crossboard.errors import CrossboardError
from crossboard.limits import check_plies
from crossboard.record import pcn_annotations
from crossboard.record.fields import wrong_field
from crossboard.record.model import Record
from crossboard.record.pcn_annotations import KEY
from crossboard.record.schema import TimedMove, validated

_HEADERS = "pgn_tags", "kif_tags", "csa_tags"
_LIST_EDITS = (
    "append extend insert pop remove clear sort reverse __setitem__ __delitem__ __iadd__ __imul__"
)
_DICT_EDITS = "pop popitem clear update setdefault __setitem__ __delitem__ __ior__"
_DICT_READS = "get keys values items copy __getitem__ __contains__ __iter__ __len__ __repr__"
_OF_TWO_DICTS = "__eq__ __ne__ __or__ __ror__ __reversed__"
_BY_KEY = "get", "pop", "setdefault", "__getitem__", "__setitem__", "__delitem__", "__contains__"


def _watched(kind: Any, names: str, watcher: str) -> Any:
    """A subclass in which these methods are called through one of `Views`. Its copies are plain."""

    def method(name: str) -> Callable[..., Any]:
        plain, reads_a_key = getattr(kind, name), name in ("get", "__getitem__", "__contains__")

        def call(self: Any, *arguments: Any, **keywords: Any) -> Any:
            views = self._views
            is_plain_read = reads_a_key and not views.nodes.is_stale and arguments[:1] != (KEY,)
            if is_plain_read or views.is_paused:
                return plain(self, *arguments, **keywords)
            watch = getattr(views, watcher)
            return watch(self, name, arguments, lambda: plain(self, *arguments, **keywords))

        return call

    members: dict[str, Any] = {name: method(name) for name in names.split()}
    members |= {"__slots__": ("_views",), "__reduce__": lambda self: (kind, (self.copy(),))}
    return type(kind.__name__, (kind,), members)


_Moves = _watched(list, _LIST_EDITS, "_edit_moves")
_Meta = _watched(dict, f"{_DICT_EDITS} {_DICT_READS} {_OF_TWO_DICTS}", "_use_meta")
_Headers = _watched(dict, _DICT_EDITS, "_edit_headers")


class Views:
    """An edit of the moves reaches the tree when that is next used, so that several in a row count
    as one. The annotations appear among the facts only once a program asks for them, and are read
    back whenever they have changed."""

    def __init__(self, game: Record) -> None:
        self._game = game
        self._moves: Any = None
        self.has_edited_moves = self.is_paused = False
        self.nodes = Nodes(game)
        self.tags: Any = None
        """`Tags` keeps here what it has last worked out."""
        self._note_annotations(self._describe_annotations())

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For the game's own changes, which need no following."""
        was_paused, self.is_paused = self.is_paused, True
        try:
            yield
        finally:
            self.is_paused = was_paused

    def catch_up(self) -> None:
        """Bring the tree and the result up to date. While the moves are malformed, they wait."""
        if self.is_paused or not self.nodes.is_stale:
            return
        game, lost = self._game, list[str]()
        with self.paused():
            if self._annotations and self._annotations != (now := self._describe_annotations()):
                self._note_annotations(now)
                self.nodes.cursor = None
                if isinstance(facts := game._facts, dict):
                    game.game_tree.assign(pcn_annotations.main_line_with(facts, game.game_tree)[0])
            if self.has_edited_moves:
                try:
                    pairs = self._sound_moves()
                except CrossboardError:
                    return
                self.has_edited_moves, self.nodes.cursor = False, None
                self._note_annotations(self._annotations)
                with results.following(game, lost):
                    lost += set_main_line(game.game_tree, pairs)
        warn_of_losses(lost)

    def before_edit(self) -> None:
        """Of the tree. The flat annotations would go out of date, so they go."""
        self.catch_up()
        if self._annotations and not pcn_annotations.is_custom(self._game._facts):
            with self.paused():
                lost = pcn_annotations.misfits(self._game._facts, self._game.game_tree)
                self._game._facts.pop(KEY, None)
            self._note_annotations("")
            warn_of_losses(lost)

    def _view(self, kind: Any, content: Any) -> Any:
        view = kind(content)
        self.nodes.has_moves_view |= kind is _Moves
        view._views = self
        return view

    # Moves

    def moves(self) -> Any:
        if self._moves is None and not self.has_edited_moves:
            self._moves = self._view(_Moves, self._game.game_tree.main_line())
        return self._moves

    def set_moves(self, moves: Any) -> None:
        """What is no run of moves stays as it is, for `check` to report."""
        if moves is not self._moves or moves is None:
            self._edit_moves(moves, "", (), lambda: None)
            is_run = hasattr(moves, "__iter__") and not isinstance(moves, str | bytes)
            self._moves = self._view(_Moves, moves) if is_run else moves

    def _edit_moves(self, view: Any, name: str, _: object, edit: Callable[[], Any]) -> Any:
        if not self.has_edited_moves and (view is self._moves or not name):
            self.before_edit()
            self.has_edited_moves = self.nodes.is_stale = True
        return edit()

    def _sound_moves(self) -> list[tuple[str, float]]:
        if not isinstance(self._moves, list):
            raise wrong_field("moves", "a list", self._moves)
        check_plies(len(self._moves))
        return validated(self._moves, list[TimedMove], "moves")

    def require_sound_moves(self) -> None:
        self.catch_up()
        if self.has_edited_moves:
            self._sound_moves()

    def follow_main_line(self, ply: int) -> None:
        """The tree's main line has changed after so many plies."""
        if self._moves is not None:
            list.__setitem__(self._moves, slice(ply, None), self._game.game_tree.main_line(ply))

    # Facts

    def meta(self) -> Any:
        game = self._game
        if type(game.facts) is dict:
            game._facts = self._view(_Meta, game._facts)
            self._watch_headers({key: game._facts.get(key) for key in _HEADERS}, is_edit=False)
        return game._facts

    def set_meta(self, meta: Any, is_edit: bool) -> None:
        old = self.meta()
        if meta is not old:
            self.catch_up()
            before = {key: old.get(key) for key in _HEADERS} if isinstance(old, dict) else {}
            self._game._facts = self._view(_Meta, meta) if isinstance(meta, dict) else meta
            self._note_annotations("replaced")
            if isinstance(meta, dict):
                self._watch_headers(before, is_edit)

    def _use_meta(
        self, meta: Any, name: str, arguments: tuple[Any, ...], use: Callable[[], Any]
    ) -> Any:
        if meta is not self._game._facts:
            return use()
        self.catch_up()
        if name not in _BY_KEY or arguments[:1] == (KEY,):
            self._show_annotations()
        if arguments and isinstance(arguments[0], _Meta):  # Another game's is being compared.
            arguments[0]._views._show_annotations()
        if name not in _DICT_EDITS.split():
            return use()
        before = {key: dict.get(meta, key) for key in _HEADERS}
        answer = use()
        if not self._annotations and dict.__contains__(meta, KEY):
            self._note_annotations("added")
        self._watch_headers(before, is_edit=True)
        return answer

    def _show_annotations(self) -> None:
        game = self._game
        with self.paused():
            has_notes = KEY not in game._facts and game.game_tree.has_notes()
            if has_notes and (flat := pcn_annotations.flat(game.game_tree)):
                game._facts[KEY] = flat
                self._note_annotations(self._describe_annotations())

    def _note_annotations(self, description: str) -> None:
        self._annotations = description
        self.nodes.is_stale = self.has_edited_moves or bool(description)

    def _describe_annotations(self) -> str:
        """Edits deep inside them cannot be watched, so this text is compared instead."""
        facts = self._game._facts
        is_shown = isinstance(facts, dict) and dict.__contains__(facts, KEY)
        return repr(dict.__getitem__(facts, KEY)) if is_shown else ""

    def _watch_headers(self, before: dict[str, Any], is_edit: bool) -> None:
        meta = self._game._facts
        for key in _HEADERS:
            table, old = dict.get(meta, key), before.get(key)
            if isinstance(table, dict) and (table is not old or not isinstance(table, _Headers)):
                dict.__setitem__(meta, key, self._view(_Headers, table))
                if is_edit:
                    self._follow_headers(key, old if isinstance(old, dict) else {})

    def _edit_headers(self, table: Any, name: str, _: object, edit: Callable[[], Any]) -> Any:
        self.catch_up()
        before, answer = dict(table), edit()
        for key in _HEADERS:
            if dict.get(self._game._facts, key) is table:
                self._follow_headers(key, before)
        return answer

    def _follow_headers(self, key: str, before: dict[str, str]) -> None:
        from crossboard.formats.kept_headers import carry_over_edit

        self.catch_up()
        with self.paused():
            refused = carry_over_edit(self._game, key, before)
        warn_of_losses(refused)


def views_of(game: Record) -> Views:
    if game._views is None:
        game._views = Views(game)
    views: Views = game._views
    return views
