"""Counting the moves that games played from one position on. Positions are known by their keys,
which joins transpositions."""

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from crossboard import movetext
from crossboard.archive.find import conditions, lines
from crossboard.archive.find.filters import Filters
from crossboard.archive.find.matcher import matcher_for
from crossboard.archive.find.opening_names import Lists, names_in
from crossboard.archive.find.summary import with_result
from crossboard.archive.find.worker import Candidate, Searcher
from crossboard.errors import CrossboardError, TooLargeError
from crossboard.notation import SIDES, Side
from crossboard.notation.side import Winner
from crossboard.record.model import Record
from crossboard.referee.start import counter
from crossboard.rules.board import BaseBoard
from crossboard.rules.position_matcher import Keys
from crossboard.rules.setup import prepare, start_feen
from crossboard.styles.schema import Style

MAX_DEPTH = 100


class Opening(Struct):
    """A move and the games in which it was played there; or, with no move, the tree's root."""

    move: str | None
    """In PAN."""
    name: str | None
    """In the mover's own notation."""
    position: str
    """The FEEN after it."""
    games: int
    first_wins: int
    draws: int
    second_wins: int
    score: float | None
    """From 0 to 1, of the finished games, for the mover; at the root, for the side to move."""
    rating: float | None
    """That side's mean, over the games that give one."""
    moves: list["Opening"] = []
    """What was played next, the commonest first."""
    transposes: bool = False
    """Whether the tree has this position in another place, which has its `moves`."""
    share: float | None = None
    """From 0 to 1, of the games that made a move in the position before; None at the root."""
    opening: str | None = None
    """The name of the position after it, if that has one."""


class Root(Struct, frozen=True):
    feen: str
    styles: tuple[str, str]
    move_number: int

    def board(self) -> BaseBoard:
        return BaseBoard(prepare(self.feen, *self.styles), 0, self.move_number, True)


class Played(Struct, gc=False):
    """What one game adds to a tree. Each move has the key of the position before it."""

    root: Root
    keys: list[int]
    moves: list[str]
    winner: Winner | None
    ratings: tuple[int | None, int | None]
    side: Side | None = None
    """That of the player who was asked for."""


class LineTaker(Struct, frozen=True):
    """Takes `depth` plies of a main line from its root, which `leading_there` finds."""

    leading_there: Filters
    depth: int
    filters: Filters

    def __call__(self, candidate: Candidate) -> Played | None:
        """None if the main line never gets to the root."""
        record = candidate.record
        board = lines.board_at_start(record)
        if board is None or not self._go_to_root(record, board):
            return None
        first, second = board.styles
        number = board.move_number + counter(record.facts, "move_number", 1) - 1
        root = Root(board.feen(), (first.name, second.name), number)
        start, visited = board.ply, Keys(self.depth + 1)
        lines.follow(record, board, visited)
        game = with_result(record)
        ratings = game.first_rating, game.second_rating
        side = conditions.side_of(self.filters, game)
        return Played(root, visited.keys.tolist(), board.played(start), game.winner, ratings, side)

    def _go_to_root(self, record: Record, board: BaseBoard) -> bool:
        matcher = matcher_for(self.leading_there)
        if not matcher.needs_board:
            return board.key() == _start_key(*board.styles)
        positions = matcher.matcher_from(board.setup)
        lines.follow(record, board, positions)
        return positions.is_found


def searcher_for(filters: Filters, depth: int) -> Searcher[Played | None]:
    if depth > MAX_DEPTH:
        raise TooLargeError(f"a tree's depth is limited to {MAX_DEPTH} plies")
    if depth < 1:
        raise ValueError(f"depth must be 1 or more, not {depth}")
    leading_there = Filters(moves=filters.moves, position=filters.position, style=filters.style)
    return Searcher(filters, LineTaker(leading_there, depth, filters))


@lru_cache(maxsize=64)
def _start_key(first: Style, second: Style) -> int | None:
    try:
        return BaseBoard(prepare(start_feen(first, second), first, second)).key()
    except CrossboardError:
        return None


class _Tally(Struct, gc=False):
    games: int = 0
    first_wins: int = 0
    draws: int = 0
    second_wins: int = 0
    rated: int = 0
    ratings: int = 0

    def add(self, winner: Winner | None, rating: int | None) -> None:
        self.games += 1
        self.first_wins += winner == "first"
        self.draws += winner == "none"
        self.second_wins += winner == "second"
        self.rated += bool(rating)
        self.ratings += rating or 0

    def opening(self, move: str | None, name: str | None, feen: str, mover: Side) -> Opening:
        results = self.first_wins, self.draws, self.second_wins
        points = (self.first_wins if mover == "first" else self.second_wins) + self.draws / 2
        score = points / sum(results) if any(results) else None
        rating = self.ratings / self.rated if self.rated else None
        return Opening(move, name, feen, self.games, *results, score, rating)


class Tree:
    """The games from one root."""

    def __init__(self, root: Root) -> None:
        self.root, self._side = root, int(root.board().turn == "second")
        self._all = _Tally()
        self.ended = 0
        """The games that made no move from the root. They are in none of its figures."""
        self._moves: defaultdict[int, dict[str, _Tally]] = defaultdict(dict)

    @property
    def games(self) -> int:
        return self._all.games

    def add(self, game: Played) -> None:
        """A game that comes back to a position counts there only the first time."""
        if not game.moves:
            self.ended += 1
            return
        self._all.add(game.winner, game.ratings[self._side])
        seen = set()
        for ply, (key, move) in enumerate(zip(game.keys, game.moves, strict=False), self._side):
            if key not in seen:
                seen.add(key)
                tallies = self._moves[key]
                tally = tallies.get(move) or tallies.setdefault(move, _Tally())
                tally.add(game.winner, game.ratings[ply % 2])

    def opening(self, depth: int, min_games: int = 1, lists: Lists = ()) -> Opening:
        """A position has its moves once: where it is nearest the root, and else comes first."""
        board = self.root.board()
        top = self._all.opening(None, None, self.root.feen, board.turn)
        names = names_in(board.styles, lists)
        top.opening = names.get(board.key())
        seen, waiting = {board.key()}, deque([(top, list[str]())])
        while waiting:
            node, path = waiting.popleft()
            for move in path:
                board.push(move)
            for child, key in self._children(board, min_games):
                node.moves.append(child)
                child.transposes, child.opening = key in seen, names.get(key)
                seen.add(key)
                if not child.transposes and len(path) + 1 < depth:
                    waiting.append((child, [*path, str(child.move)]))
            for _ in path:
                board.pop()
        return top

    def _children(self, board: BaseBoard, min_games: int) -> Iterable[tuple[Opening, int]]:
        tallies, mover = self._moves.get(board.key(), {}), board.turn
        total = sum(tally.games for tally in tallies.values())
        for move in sorted(tallies, key=lambda move: (-tallies[move].games, move)):
            if tallies[move].games >= min_games:
                name = movetext.write_move(board, board.resolve(move))
                board.push(move)
                child, key = tallies[move].opening(move, name, board.feen(), mover), board.key()
                child.share = child.games / total
                board.pop()
                yield child, key


def largest_tree(
    games: Iterable[Played | None], by_side: dict[Side, Tree] | None = None
) -> tuple[Tree | None, int]:
    """Games of other styles, or from other setups, have other roots. The number is that of all the
    games, with those that got to no root. `by_side` is given that tree's games again, apart for
    each side of the player who was asked for."""
    trees: dict[tuple[object, Side | None], Tree] = {}
    count = 0
    for game in games:
        count += 1
        for side in {None, None if by_side is None else game.side} if game else ():
            assert game
            place = (game.root.styles, game.keys[0]), side
            (trees.get(place) or trees.setdefault(place, Tree(game.root))).add(game)
    whole = (place for place in trees if place[1] is None)
    best = max(whole, key=lambda place: (trees[place].games, trees[place].ended), default=None)
    if best and by_side is not None:
        by_side.update({side: trees[best[0], side] for side in SIDES if (best[0], side) in trees})
    return best and trees[best], count
