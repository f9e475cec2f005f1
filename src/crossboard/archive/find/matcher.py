"""Testing games against filters."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crossboard.archive.find import conditions, lines, names, opening_names, pieces, targets
from crossboard.archive.find.conditions import Test
from crossboard.archive.find.filters import Filters, filters_from
from crossboard.archive.find.summary import Summary, as_recorded, judged, known_tags
from crossboard.archive.find.targets import Plan, Step
from crossboard.errors import CrossboardError, NotationError, quote
from crossboard.formats.pgn.glyphs import JUDGEMENTS
from crossboard.notation.side import opponent
from crossboard.record.model import Record
from crossboard.referee.start import start_of
from crossboard.rules.position_matcher import PositionMatcher
from crossboard.rules.setup import Setup, prepare, start_feen
from crossboard.styles import registry
from crossboard.styles.schema import Style

# Each filter that a summary answers has its reader, and the field that may not be known yet.
_CONDITIONS: dict[str, tuple[Callable[[Any], Test], str | None]] = {
    "player": (conditions.players, None),
    "first": (partial(conditions.named, "first"), None),
    "second": (partial(conditions.named, "second"), None),
    "event": (partial(conditions.named, "event"), None),
    "rating": (partial(conditions.rated, ("first_rating", "second_rating")), None),
    "first_rating": (partial(conditions.rated, ("first_rating",)), None),
    "second_rating": (partial(conditions.rated, ("second_rating",)), None),
    "date": (conditions.dated, None),
    "time_control": (conditions.time_control, None),
    "style": (conditions.style, "styles"),
    "result": (conditions.result, "winner"),
    "ending": (conditions.ending, "ending"),
    "plies": (conditions.length, "plies"),
    "tag": (conditions.tagged, "tags"),
}
_GLYPHS = {sign: number for number, sign in JUDGEMENTS.items()}
_MOST_SETUPS_KEPT = 128


class Match(Struct, frozen=True):
    """`ply` counts the moves before the position that matched, if a filter asks for one."""

    ply: int | None = None
    in_variation: bool = False


_BY_TAGS = Match()


class Matcher:
    """All of the filters but those from `unique` on, which `choosing` applies."""

    def __init__(self, filters: Filters) -> None:
        self.filters = filters
        self._tests: list[tuple[Test, str | None]] = []
        of_the_player = {
            "side": (partial(conditions.seated, filters), None),
            "outcome": (partial(conditions.outcome, filters), "winner"),
        }
        for name, (read, field) in (_CONDITIONS | of_the_player).items():
            if (value := getattr(filters, name)) not in (None, ()):
                with _naming(name, value):
                    self._tests.append((read(value), field))
        with _naming("opening", filters.opening):
            self._opening = filters.opening and conditions.part_of_name(filters.opening)
        with _naming("glyph", filters.glyph):
            self._glyphs = _glyphs(filters.glyph) if filters.glyph else set()
        with _naming("opening_list", None):
            opening_names.read_lists(filters.opening_list)
        self.needs_game = bool(self._opening or self._glyphs)
        """Whether the whole game must be read, with its notes."""
        self.position: targets.PositionQuery | None = None
        self._has_result_tag = any(tag.strip().lower().startswith("result") for tag in filters.tag)
        self._plans = dict(self._read_plans())
        self._steps: dict[Setup, list[Step]] = {}
        self.has_conditions, self.needs_board = bool(self._tests), bool(self._plans)
        if filters.swapped and self._plans.keys() <= {"moves"}:
            raise NotationError("swapping the sides goes with a position, a pattern or material")
        if filters.variations and not self._plans:
            raise NotationError(
                "variations are searched for moves, positions, patterns or material"
            )

    def test(self, record: Record, on_fault: Callable[[], object] | None = None) -> Match | None:
        """A game is searched as far as it can be played. If that proves short of its end,
        `on_fault` is called."""
        match = None
        if not self._tests or self._passes_in_full(record):
            match = self._search(record, on_fault) if self._plans else _BY_TAGS
        if match and self._opening:
            name = opening_names.opening_of(record, self.filters.opening_list)
            match = match if self._opening in names.folded(name or "") else None
        if match and self._glyphs:
            marked = self._first_marked(record)
            match = marked and (match if self._plans else marked)
        return (None if match else _BY_TAGS) if self.filters.invert else match

    def verdict(self, summary: Summary) -> bool | None:
        """Whether the game matches, or None if that takes the game itself and `test`."""
        passes = self._passes(summary)
        if passes is None or (passes and (self._plans or self.needs_game)):
            return None
        return passes != self.filters.invert

    def recorded(self, record: Record) -> Summary:
        """A summary with all that these filters can learn without the moves."""
        summary = as_recorded(record)
        if self.filters.tag and (summary.winner or not self._has_result_tag):
            summary.tags = known_tags(record, summary.winner)
        return summary

    def words(self) -> tuple[bytes, ...]:
        """The words that a game's tags must have, for `Prefilter.words`."""
        filters = self.filters
        texts = filter(None, (*filters.player, filters.first, filters.second, filters.event))
        words = {word for text in texts for word in names.plain_words(names.folded(text))}
        return () if filters.invert else tuple(sorted(words, key=len, reverse=True))

    def matcher_from(self, setup: Setup) -> PositionMatcher:
        steps = self._steps.get(setup)
        if steps is None:
            if len(self._steps) == _MOST_SETUPS_KEPT:
                self._steps.clear()
            try:
                steps = [step for plan in self._plans.values() for step in plan(setup)]
            except CrossboardError:
                steps = [[]]
            self._steps[setup] = steps
        return PositionMatcher(steps)

    def require_possible(self) -> None:
        """Moves and pieces mean something only in some style, and a slip would just match none."""
        for name in sorted(self._plans.keys() - {"position"}):
            errors = []
            for setup in self._usual_setups():
                try:
                    self._plans[name](setup)
                    break
                except CrossboardError as error:
                    errors.append(error)
            else:
                with _naming(name, getattr(self.filters, name)):
                    raise max(errors, key=lambda error: error.ply or 0)

    def _read_plans(self) -> Iterator[tuple[str, Plan]]:
        """The plans come in the order in which a game must meet them."""
        filters = self.filters
        if filters.moves is not None:
            with _naming("moves", filters.moves):
                yield "moves", targets.first_moves(filters.moves)
        if filters.position is not None:
            with _naming("position", None):
                self.position = targets.PositionQuery(filters.position, self._told_styles())
            yield "position", partial(self.position.plan, swapped=filters.swapped)
        with _naming("pattern", filters.pattern):
            placed = [] if filters.pattern is None else pieces.read_pattern(filters.pattern)
        with _naming("material", filters.material):
            armies = () if filters.material is None else pieces.read_material(filters.material)
        if placed or armies:
            name = "pattern" if placed else "material"
            yield name, targets.arrangement(placed, armies, filters.swapped)

    def _first_marked(self, record: Record) -> Match | None:
        """At the first move of the main line that has one of the glyphs, and is the player's."""
        tree = record.game_tree
        marked = (node for node, own in tree.glyphs.items() if not self._glyphs.isdisjoint(own))
        plies = sorted(tree.ply(node) for node in marked if tree.is_main(node))
        if plies and (side := conditions.side_of(self.filters, as_recorded(record))):
            plies = [ply for ply in plies if start_of(record).side_at(ply - 1) == side]
        return Match(plies[0]) if plies else None

    def _told_styles(self) -> tuple[Style, Style] | None:
        text = (self.filters.style or "*").strip().lower()
        if "*" in text or "," in text:
            return None
        return registry.styles_named(*conditions.styles_named(text))

    def _usual_setups(self) -> Iterator[Setup]:
        """The starts have either side to move, since in a game at odds the second side starts."""
        told = self._told_styles()
        for styles in [told] if told else map(registry.game_named, registry.style_names()):
            try:
                setup = prepare(start_feen(*styles), *styles)
            except CrossboardError:
                if told:
                    raise
                continue
            yield setup
            if styles[0].notation == "japanese":
                yield Setup(replace(setup.position, turn=opponent(setup.position.turn)), *styles)

    def _passes(self, summary: Summary) -> bool | None:
        passes: bool | None = True
        for test, field in self._tests:
            is_open = field and getattr(summary, field) is None
            if is_open and (field == "tags" or not summary.is_judged):
                passes = None
            elif not test(summary):
                return False
        return passes

    def _passes_in_full(self, record: Record) -> bool:
        summary = self.recorded(record)
        if (passes := self._passes(summary)) is not None:
            return passes
        judged(summary, record)
        if self._has_result_tag:
            summary.tags = known_tags(record, summary.winner)
        return bool(self._passes(summary))

    def _search(self, record: Record, on_fault: Callable[[], object] | None) -> Match | None:
        if (board := lines.board_at_start(record)) is None:
            return None
        setup, positions = board.setup, self.matcher_from(board.setup)
        if not lines.follow(record, board, positions) and on_fault:
            on_fault()
        if positions.is_found:
            return Match(board.ply)
        if not (self.filters.variations and record.game_tree.has_variations()):
            return None
        node = lines.node_in_variations(record, setup, self.matcher_from(setup))
        return None if node is None else Match(record.game_tree.ply(node), True)


def _glyphs(text: str) -> set[int]:
    if not (signs := {each.strip() for each in text.split(",")}) <= _GLYPHS.keys():
        raise NotationError(f"write {', '.join(_GLYPHS)}, or several with commas")
    return {_GLYPHS[sign] for sign in signs}


matcher_for = registry.cached(Matcher)


def parse_filters(values: Mapping[str, object]) -> Filters:
    """Raises an error that names any filter which, as it is written, could match no game."""
    filters = filters_from(values)
    matcher_for(filters).require_possible()
    return filters


@contextmanager
def _naming(name: str, value: str | tuple[str, ...] | None) -> Iterator[None]:
    try:
        yield
    except CrossboardError as error:
        texts = [value] if isinstance(value, str) else value or ()
        subject = " ".join([name.replace("_", " "), *map(quote, texts)])
        raise NotationError(str(error), error.code).about(subject) from None
