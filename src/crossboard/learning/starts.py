"""Where games of self-play start: from many sets of armies, so that a network learns them all."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from crossboard.api.board import Board
from crossboard.api.engine import Engine
from crossboard.arena.candidates import gainable
from crossboard.errors import SetupError
from crossboard.live.game import points_of
from crossboard.notation import SIDES, Piece, Position, Square
from crossboard.notation.side import opponent
from crossboard.rules.setup import Setup, start_feen
from crossboard.search.evaluation_tables import evaluation_tables_of
from crossboard.styles import registry
from crossboard.styles.reinforcing import Gain, reinforced, whole_start

_GLANCE = 200  # nodes
_LEVEL_ENOUGH, _MOST_CHANGES = 200, 16
_MOST_RANDOM_PLIES = 10


class Starts:
    """`given` are the FEENs of positions from the user's games. Without `may_add`, no side has more
    than its own set of pieces, since more would crash many a program."""

    def __init__(self, usual: Setup, given: Sequence[str], judge: Engine, may_add: bool) -> None:
        self._usual, self._given, self._judge, self._may_add = usual, given, judge, may_add
        self._mirrors = evaluation_tables_of(usual).layout.mirrors
        is_usual = usual.feen() == start_feen(*usual.styles)
        self._whole = whole_start(*usual.styles) if is_usual else usual.position

    def choose(self, chance: Random) -> Board:
        """Two styles that have no game of their own seldom start level, so most of their games
        start from armies that have been evened. Either may move first."""
        position, is_mixed = self._usual.position, not registry.game_of(*self._usual.styles)
        if self._given and chance.random() < 0.5:
            return self._with_random_moves(Position.parse(chance.choice(self._given)), 1, chance)
        is_evened = chance.random() < (0.9 if is_mixed else 0.2)
        if is_mixed:
            position = replace(self._whole if is_evened else position, turn=chance.choice(SIDES))
            if self._mirrors and chance.random() < 0.5:
                position = replace(position, layers=[[rank[::-1] for rank in position.layers[0]]])
        if is_evened:
            position = self._evened(position, chance)
        return self._with_random_moves(position, chance.randint(2, _MOST_RANDOM_PLIES), chance)

    def _board(self, position: Position) -> Board:
        return Board(str(position), *self._usual.styles)

    def _lead(self, board: Board) -> int:
        """The first side's."""
        best = next(iter(self._judge.analyse(board, nodes=_GLANCE)), None)
        return points_of(best) * (1 if board.turn == "first" else -1)

    def _with_random_moves(self, position: Position, plies: int, chance: Random) -> Board:
        """One that throws much away is taken back."""
        board = self._board(position)
        lead = self._lead(board)
        for _ in range(2 * plies):
            if board.ply < plies and not board.outcome():
                board.push(chance.choice(board.legal_moves()))
                if board.outcome() or abs(self._lead(board) - lead) > _LEVEL_ENOUGH:
                    board.pop()
        return board

    def _evened(self, position: Position, chance: Random) -> Position:
        """The weaker side gains pieces, or the stronger loses some, or both."""
        share_of_gains, least = chance.choice((0.5, 1, 1)) * self._may_add, chance.randint(1, 3)
        lead = self._lead(self._board(position))
        for changes in range(_MOST_CHANGES):
            if changes >= least and abs(lead) < _LEVEL_ENOUGH:
                break
            weaker = int(lead > 0)
            with suppress(SetupError):
                if chance.random() < share_of_gains:
                    tried = self._with_gain(position, weaker, chance)
                else:
                    tried = self._with_loss(position, 1 - weaker, chance)
                board = self._board(tried)
                if not board.outcome() and abs(after := self._lead(board)) < abs(lead) + 500:
                    position, lead = tried, after
        return position

    def _with_loss(self, position: Position, side: int, chance: Random) -> Position:
        squares = [
            square
            for square, piece in position.pieces()
            if piece.side == SIDES[side] and not self._usual.pairing.rule_of(piece).royal
        ]
        return _without(position, chance.choice(squares)) if squares else position

    def _with_gain(self, position: Position, side: int, chance: Random) -> Position:
        if not (kinds := list(gainable(self._usual, side))):
            return position
        gain = Gain(side, chance.choice(kinds).key, chance.randint(1, 2))
        return reinforced(position, self._usual.styles, [gain])


def _without(position: Position, square: Square) -> Position:
    ranks = [list(rank) for rank in position.layers[0]]
    ranks[square.rank][square.file] = None
    return replace(position, layers=[ranks])


def turned_round(position: Position) -> Position:
    """With each army on the other's side of the board."""

    def swapped(piece: Piece) -> Piece:
        return piece.for_side(opponent(piece.side))

    ranks = [
        [piece and swapped(piece) for piece in rank[::-1]] for rank in position.layers[0][::-1]
    ]
    second, first = ({swapped(piece): n for piece, n in hand.items()} for hand in position.hands)
    return Position([ranks], (first, second), position.styles[::-1], opponent(position.turn))
