"""A player's report: what they open with, how that goes, and where they go wrong."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

from crossboard import movetext
from crossboard.archive.find import conditions, lines
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.opening_names import family_of, opening_of
from crossboard.archive.find.summary import with_result
from crossboard.archive.find.worker import Candidate
from crossboard.errors import CrossboardError, NotationError
from crossboard.formats.pgn.glyphs import JUDGEMENTS
from crossboard.notation import SIDES, Side
from crossboard.record import commands
from crossboard.record.model import Record

UNNAMED = "Other"
_GLYPHS = {number: sign for number, sign in JUDGEMENTS.items() if sign in ("?", "??")}
_STAGES = {"moves 1–15": 15, "moves 16–40": 40, "after move 40": 1 << 30}
_LEAST_FOR_A_TREND, _MOST_MISTAKES = 6, 10


class Mistake(Struct, frozen=True):
    """A move that is marked ? or ??, and the position before it."""

    position: str
    styles: tuple[str, str]
    move_number: int
    move: str


class Sample(Struct, frozen=True):
    """What one game adds to a report. `points` are the player's, if it has a result."""

    name: str
    side: Side
    side_name: str
    opening: str
    points: float | None
    date: str
    mistakes: list[Mistake] | None
    """None unless it has been analysed."""


class Line(Struct):
    """The games of one opening. A trend compares those in the later half of the player's dated
    games with that side to those in the earlier half."""

    name: str
    games: int
    wins: int
    draws: int
    losses: int
    score: float | None
    earlier_games: int | None
    later_games: int | None
    earlier_score: float | None
    later_score: float | None
    mistakes: int
    lines: list["Line"] = []


class Repeated(Struct):
    mistake: Mistake
    opening: str
    games: int


class Report(Struct):
    names: dict[str, int]
    """How many games each name has, since a search may match several people."""
    sides: dict[Side, Line]
    analysed: int
    stages: dict[str, int]
    mistakes: list[Repeated]
    """The commonest first, and then the earliest."""


class Sampler(Struct, frozen=True):
    filters: Filters

    def __post_init__(self) -> None:
        if not conditions.names_a_player(self.filters):
            raise NotationError("a report is of one player, so name one")

    def __call__(self, candidate: Candidate) -> Sample | None:
        record, game = candidate.record, with_result(candidate.record)
        board, side = lines.board_at_start(record), conditions.side_of(self.filters, game)
        if board is None or side is None:
            return None
        points = None if not game.winner else 0.5 if game.winner == "none" else game.winner == side
        return Sample(
            getattr(game, side) or "?",
            side,
            board.styles[SIDES.index(side)].side_name(side),
            opening_of(record, self.filters.opening_list) or UNNAMED,
            None if points is None else float(points),
            game.date or "",
            _mistakes(record, side),
        )


def _mistakes(record: Record, side: Side) -> list[Mistake] | None:
    tree, board, found = record.game_tree, lines.board_at_start(record), list[Mistake]()
    evaluated = (commands.evaluation(each) != (None, None) for each in tree.comments.values())
    if board is None or not (tree.glyphs or any(evaluated)):
        return None
    styles, node = (board.styles[0].name, board.styles[1].name), tree.child(0)
    try:
        for text, _ in tree.main_line():
            action = board.resolve(text)
            for glyph in _GLYPHS.keys() & tree.glyphs.get(node, ()) if board.turn == side else ():
                move = movetext.write_move(board, action) + _GLYPHS[glyph]
                found.append(Mistake(board.feen(), styles, board.move_number, move))
            board.push(action)
            node = tree.child(node)
    except CrossboardError:
        pass  # The search has named the fault.
    return found


def report_of(samples: Iterable[Sample | None]) -> Report:
    games = sorted(filter(None, samples), key=lambda each: each.date)
    made = [(mistake, game) for game in games for mistake in game.mistakes or ()]
    stages = Counter(
        next(name for name, last in _STAGES.items() if mistake.move_number <= last)
        for mistake, _ in made
    )
    counts = Counter((mistake, game.opening) for mistake, game in made)
    worst = sorted(counts, key=lambda each: (-counts[each], each[0].move_number))
    return Report(
        dict(Counter(game.name for game in games).most_common()),
        {s: _side(own) for s in SIDES if (own := [game for game in games if game.side == s])},
        sum(game.mistakes is not None for game in games),
        {name: stages[name] for name in _STAGES},
        [Repeated(*each, counts[each]) for each in worst[:_MOST_MISTAKES]],
    )


def _side(games: list[Sample]) -> Line:
    dates = [game.date for game in games if game.date]
    breaks = [place for place in range(1, len(dates)) if dates[place - 1] < dates[place]]
    middle = None
    if breaks and len(dates) >= _LEAST_FOR_A_TREND:
        middle = dates[min(breaks, key=lambda place: abs(2 * place - len(dates)))]
    families: defaultdict[str, defaultdict[str, list[Sample]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for game in games:
        families[family_of(game.opening)][game.opening].append(game)
    top = _line(games[-1].side_name, games, middle)
    for family, variations in families.items():
        line = _line(family, [game for own in variations.values() for game in own], middle)
        if list(variations) != [family]:
            own = (_line(name, each, middle) for name, each in variations.items())
            line.lines = sorted(own, key=lambda each: (-each.games, each.name))
        top.lines.append(line)
    top.lines.sort(key=lambda each: (-each.games, each.name))
    return top


def _line(name: str, games: list[Sample], middle: str | None) -> Line:
    points = [game.points for game in games]
    earlier = [game for game in games if middle and "" < game.date < middle]
    later = [game for game in games if middle and game.date >= middle]
    return Line(
        name,
        len(games),
        points.count(1),
        points.count(0.5),
        points.count(0),
        _score(games),
        len(earlier) if middle else None,
        len(later) if middle else None,
        _score(earlier),
        _score(later),
        sum(len(game.mistakes or ()) for game in games),
    )


def _score(games: list[Sample]) -> float | None:
    points = [game.points for game in games if game.points is not None]
    return sum(points) / len(points) if points else None
